// The light that reaches a point, and how much of it goes on to the eye. Amounts are such that a white, matt surface
// which faces a light of 1 shows 1.

struct Lamp {
    position: vec3f,
    range: f32,
    // At one metre.
    light: vec3f,
    // Within its cone, the cosine to its axis times this, plus the next, runs from 0 at the rim to 1.
    cone_scale: f32,
    axis: vec3f,
    cone_offset: f32,
}

@group(0) @binding(1) var shadow_maps: texture_depth_2d_array;
@group(0) @binding(2) var shadow_sampler: sampler_comparison;
@group(0) @binding(3) var<storage> lamps: array<Lamp>;
// Where each cell's list of lamps starts in this same array, where the last ends, and then the lists.
@group(0) @binding(4) var<storage> lamp_lists: array<u32>;

// Without it, a surface only scatters.
override SHINY: bool = false;

// The share of the sunlight that comes back level from the opposite side. Without it, all walls in shade would have
// one colour, and the corners between them would vanish.
const BOUNCE: f32 = 0.25;
// In texels. Nearer to a cascade's edge than this, the next is used. `RIM` of `cascades.rs`.
const CASCADE_RIM: f32 = 4.0;
// In texels: how far off a surface its shadow is looked up, so that it doesn't shade itself.
const NORMAL_OFFSET: f32 = 1.5;
// In metres. A lamp is no brighter from nearer than this.
const LAMP_RADIUS: f32 = 0.25;

struct Surface {
    from_eye: vec3f,
    normal: vec3f,
    diffuse: vec3f,
    // What it reflects head on, and at a grazing angle.
    facing: vec3f,
    grazing: f32,
    roughness: f32,
}

// The share of the sun that a place sees. The first cascade whose square holds it has the answer.
fn sun_seen(from_eye: vec3f, normal: vec3f) -> f32 {
    let shadows = &frame.shadows;
    let across = vec2f(dot(from_eye, shadows.right), dot(from_eye, shadows.up));
    let count = u32(shadows.cascade_count);
    var chosen = count;
    var cascade = vec3f(1.0);
    for (var index = select(4u, 1u, PLAIN); index > 0u; index--) {
        let square = shadows.cascades[index - 1u].xyz;
        if index <= count && all(abs(across - square.xy) < vec2f(square.z * (1.0 - 2.0 * CASCADE_RIM * shadows.texel))) {
            chosen = index - 1u;
            cascade = square;
        }
    }
    if chosen == count {
        return 1.0;
    }

    let place = from_eye + normal * (NORMAL_OFFSET * 2.0 * cascade.z * shadows.texel);
    let within = (vec2f(dot(place, shadows.right), dot(place, shadows.up)) - cascade.xy) / cascade.z;
    let uv = within * vec2f(0.5, -0.5) + 0.5;
    let depth = saturate(dot(vec4f(place, 1.0), shadows.depth));
    let faded = select(0.0, smoothstep(0.85, 1.0, max(abs(within.x), abs(within.y))), chosen + 1u == count);
    return mix(filtered_sun(uv, chosen, depth), 1.0, faded);
}

fn filtered_sun(uv: vec2f, cascade: u32, depth: f32) -> f32 {
    if PLAIN {
        return textureSampleCompareLevel(shadow_maps, shadow_sampler, uv, 0u, depth);
    }
    let half = frame.shadows.texel * 0.5;
    let seen = textureSampleCompareLevel(shadow_maps, shadow_sampler, uv + vec2f(-half, -half), cascade, depth)
        + textureSampleCompareLevel(shadow_maps, shadow_sampler, uv + vec2f(half, -half), cascade, depth)
        + textureSampleCompareLevel(shadow_maps, shadow_sampler, uv + vec2f(-half, half), cascade, depth)
        + textureSampleCompareLevel(shadow_maps, shadow_sampler, uv + vec2f(half, half), cascade, depth);
    return seen * 0.25;
}

// Schlick's approximation.
fn fresnel(facing: vec3f, grazing: vec3f, cosine: f32) -> vec3f {
    let away = 1.0 - saturate(cosine);
    return mix(facing, grazing, away * away * away * away * away);
}

// What goes to the eye of a light of 1. It is the model of glTF's appendix B: GGX with Smith's correlated masking.
fn reflected(surface: Surface, to_light: vec3f) -> vec3f {
    let lit = max(dot(surface.normal, to_light), 0.0);
    if !SHINY {
        return surface.diffuse * lit;
    }
    let outward = to_eye(surface.from_eye);
    let between = to_light + outward;
    let halfway = between * inverseSqrt(max(dot(between, between), 1e-12));
    let seen = max(dot(surface.normal, outward), 1e-4);
    let aligned = saturate(dot(surface.normal, halfway));
    // A perfect mirror would show a point of light in no pixel at all.
    let spread = max(pow(surface.roughness, 4.0), 1e-5);
    let peak = aligned * aligned * (spread - 1.0) + 1.0;
    let masking = lit * sqrt(mix(seen * seen, 1.0, spread)) + seen * sqrt(mix(lit * lit, 1.0, spread));
    let gloss = min(0.5 * spread / (peak * peak * masking), 1e3);
    return mix(surface.diffuse, vec3f(gloss), fresnel(surface.facing, vec3f(surface.grazing), dot(outward, halfway))) * lit;
}

fn from_lamps(surface: Surface) -> vec3f {
    let grid = frame.lamp_grid;
    let cell = floor((surface.from_eye - grid.corner) / grid.cell_size);
    var sum = vec3f();
    if any(cell < vec3f()) || any(cell >= grid.cells) {
        return sum;
    }
    let list = u32(cell.x + grid.cells.x * (cell.y + grid.cells.y * cell.z));
    for (var entry = lamp_lists[list]; entry < lamp_lists[list + 1u]; entry++) {
        let lamp = lamps[lamp_lists[entry]];
        let offset = lamp.position - frame.eye - surface.from_eye;
        let squared = dot(offset, offset);
        let to_lamp = offset * inverseSqrt(max(squared, 1e-12));
        // The window and the cone are those that KHR_lights_punctual recommends.
        let way_out = squared / (lamp.range * lamp.range);
        let cone = saturate(-dot(to_lamp, lamp.axis) * lamp.cone_scale + lamp.cone_offset);
        let strength = saturate(1.0 - way_out * way_out) * cone * cone / max(squared, LAMP_RADIUS * LAMP_RADIUS);
        sum += lamp.light * strength * reflected(surface, to_lamp);
    }
    return sum;
}

fn ambient(normal: vec3f) -> vec3f {
    let bounce = max(-dot(normal.xz, frame.to_sun.xz), 0.0) * BOUNCE;
    return frame.sunlight * bounce + mix(frame.ground_light, frame.sky_light, normal.y * 0.5 + 0.5);
}

// What a surface reflects when no mirror image was drawn for it: the sky and the ground, blurred by its roughness.
fn surroundings(surface: Surface) -> vec3f {
    let direction = reflect(-to_eye(surface.from_eye), surface.normal);
    let sharp = mix(frame.ground_light, clear_sky(direction), smoothstep(-0.2, 0.0, direction.y));
    return mix(sharp, ambient(direction), surface.roughness);
}

// `sun` and `openness` are the shares of the sun and the ambient light that reach it, and `image` is what it mirrors.
fn shade(surface: Surface, sun: f32, openness: f32, image: vec3f) -> vec3f {
    var scattered = surface.diffuse * ambient(surface.normal);
    if SHINY {
        let grazing = max(vec3f(surface.grazing * (1.0 - surface.roughness)), surface.facing);
        scattered = mix(scattered, image, fresnel(surface.facing, grazing, dot(surface.normal, to_eye(surface.from_eye))));
    }
    var light = scattered * openness + frame.sunlight * sun * reflected(surface, frame.to_sun);
    if LAMPS {
        light += from_lamps(surface);
    }
    return light;
}
