// Distant characters: each is a quad that shows one still of a film, tinted and lit as a mesh would be.

struct Card {
    // From the eye to its middle, and from there to its right and top edges.
    @location(0) middle: vec3f,
    @location(1) right: vec3f,
    @location(2) up: vec3f,
    // Its column and row on the film.
    @location(3) still: vec2f,
    @location(4) tint: vec3f,
}

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat, either) middle: vec3f,
    @location(2) @interpolate(flat, either) right: vec3f,
    @location(3) @interpolate(flat, either) up: vec3f,
    @location(4) @interpolate(flat, either) tint: vec3f,
    @location(5) @interpolate(flat, either) radius: f32,
}

// Both are multiplied by the share of the texel that the character covers, which is the colours' alpha.
@group(1) @binding(0) var colors: texture_2d<f32>;
@group(1) @binding(1) var normals: texture_2d<f32>;
@group(1) @binding(2) var film_sampler: sampler;

// In texels. `STILL` of `film.rs`.
const STILL: f32 = 32.0;
// Below a half, since limbs are thinner than the texels of the last mipmaps.
const SOLID_FROM: f32 = 0.4;

// How far toward the eye a corner goes, so that its card stands upright just before the body: the feet are then out of
// the ground, and behind a wall that the body is behind. From straight above, the card lies over the shoulders instead.
fn slide(offset: vec3f, back: vec3f, radius: f32) -> f32 {
    let cosine = max(length(back.xz), 0.1);
    let upright = (0.25 * radius - dot(offset.xz, back.xz) / cosine) / cosine;
    return mix(upright, 0.5 * radius, smoothstep(0.75, 0.92, abs(back.y)));
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, card: Card) -> Fragment {
    let corner = quad_corner(index);
    let radius = length(card.right);
    let offset = card.right * corner.x + card.up * corner.y;
    let from_eye = nearer(card.middle + offset, card.middle, slide(offset, to_eye(card.middle), radius));
    let uv = (card.still + 0.5 + vec2f(0.5, -0.5) * corner) * STILL / vec2f(textureDimensions(colors));
    return Fragment(to_clip(from_eye), uv, card.middle, card.right / radius, normalize(card.up), card.tint, radius);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let color = textureSample(colors, film_sampler, in.uv);
    let shape = textureSample(normals, film_sampler, in.uv) / max(color.a, 1e-3);
    // With several samples, alpha decides how many are covered.
    if color.a < select(SOLID_FROM, 0.1, MULTISAMPLED) {
        discard;
    }
    // A mirrored placement has the other handedness.
    let front = faceForward(cross(in.right, in.up), -to_eye(in.middle), cross(in.right, in.up));
    let normal = normalize(mat3x3f(in.right, in.up, front) * (shape.xyz * 2.0 - 1.0 + 1e-4));
    let diffuse = color.rgb / color.a * mix(vec3f(1.0), in.tint, saturate(shape.w));
    // The shadow is looked up beyond the card that stands for this character in the shadow map.
    let sun = sun_seen(in.middle + frame.to_sun * in.radius, frame.to_sun);
    let light = shade(Surface(in.middle, normal, diffuse, vec3f(), 0.0, 1.0), sun, 1.0, vec3f());
    return vec4f(through_air(light, in.middle), color.a);
}

@fragment
fn shadow(in: Fragment) {
    if textureSample(colors, film_sampler, in.uv).a < SOLID_FROM {
        discard;
    }
}
