// From the light that reached one or two eyes to what a display can show.

// With one eye, both are its picture.
@group(1) @binding(0) var left: texture_2d<f32>;
@group(1) @binding(1) var right: texture_2d<f32>;

override SOFT_HIGHLIGHTS: bool;
override ANAGLYPH: bool;

// The brightness up to which colours are left as they are.
const KNEE: f32 = 0.6;
// How fast light that is too bright to show turns white.
const BLEACH: f32 = 0.2;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(quad_corner(index), 0.0, 1.0);
}

// The shoulder of Khronos's PBR Neutral, with a lower knee and no toe. It scales all three channels alike, and so
// keeps the hue.
fn tone_mapped(light: vec3f) -> vec3f {
    // Half floats overflow to infinity.
    let color = clamp(light, vec3f(), vec3f(6e4)) * frame.exposure;
    let peak = max(color.r, max(color.g, color.b));
    if !SOFT_HIGHLIGHTS || peak <= KNEE {
        return color;
    }
    let room = 1.0 - KNEE;
    let shown = 1.0 - room * room / (peak - KNEE + room);
    return mix(vec3f(shown), color * (shown / peak), 1.0 / (1.0 + BLEACH * (peak - shown)));
}

@fragment
fn fragment(@builtin(position) place: vec4f) -> @location(0) vec4f {
    let pixel = vec2u(place.xy);
    let width = textureDimensions(left).x;
    var color: vec3f;
    if ANAGLYPH {
        // The left eye gets brightness alone, or a red coat would be black to the one eye and bright to the other.
        let brightness = dot(tone_mapped(textureLoad(left, pixel, 0).rgb), vec3f(0.2126, 0.7152, 0.0722));
        color = vec3f(brightness, tone_mapped(textureLoad(right, pixel, 0).rgb).gb);
    } else if pixel.x < width {
        color = tone_mapped(textureLoad(left, pixel, 0).rgb);
    } else {
        color = tone_mapped(textureLoad(right, pixel - vec2u(width, 0u), 0).rgb);
    }
    return vec4f(to_target(color), 1.0);
}
