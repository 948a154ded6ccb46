// What every pass knows about its view. Shaders work in world axes with the eye at the origin, so that a scene
// kilometres from the world's origin keeps its precision.

struct Frame {
    clip_from_eye: mat4x4f,
    eye: vec3f,
    // The share of the sky that they cover.
    clouds: f32,
    // The ray through the middle of the picture, and how it changes out to the right and top edges.
    forward: vec3f,
    // This and the height are in the units of a pen's width.
    width: f32,
    right: vec3f,
    height: f32,
    up: vec3f,
    // For a parallel projection, the depth that is as long as the picture is high; else 0.
    parallel: f32,
    to_sun: vec3f,
    // How much the lines of the metre grid darken a level, in 0..1.
    grid: f32,
    sunlight: vec3f,
    exposure: f32,
    sky_light: vec3f,
    // Extinction per metre, at any height.
    haze: f32,
    ground_light: vec3f,
    // Extinction per metre, below the top of the mist.
    mist: f32,
    zenith: vec3f,
    // The eye's height over the top of the mist, in fades.
    over_mist: f32,
    horizon: vec3f,
    // The height in metres over which mist thins by a factor of e.
    mist_fade: f32,
    shadows: Shadows,
    lamp_grid: LampGrid,
    // For each of the level's mirrors, its layer of `reflections`, or -1.
    mirror_layers: array<vec4f, 2>,
}

struct Shadows {
    // The axes that all cascades share.
    right: vec3f,
    cascade_count: f32,
    up: vec3f,
    // The side of a texel, as a share of a map's.
    texel: f32,
    // From a place to its depth in the maps.
    depth: vec4f,
    // The middle of each along the two axes, and half its side, in metres.
    cascades: array<vec4f, 4>,
}

struct LampGrid {
    corner: vec3f,
    cell_size: f32,
    // All 0 with no lamps.
    cells: vec3f,
}

@group(0) @binding(0) var<uniform> frame: Frame;

// Set for targets that store sRGB values but don't encode them on writing.
override ENCODE_SRGB: bool = false;
override CASTS_SHADOW: bool = false;
override MULTISAMPLED: bool = false;
// Whether the frame has any.
override LAMPS: bool = false;
override MIST: bool = false;
// For the lowest quality, which has one shadow map, read once.
override PLAIN: bool = false;

fn to_clip(from_eye: vec3f) -> vec4f {
    let clip = frame.clip_from_eye * vec4f(from_eye, 1.0);
    // What is nearer to the sun than a shadow map reaches is pressed flat against its front.
    return vec4f(clip.xy, select(clip.z, min(clip.z, 1.0), CASTS_SHADOW), clip.w);
}

fn to_eye(from_eye: vec3f) -> vec3f {
    return -normalize(select(from_eye, cross(frame.up, frame.right), frame.parallel > 0.0));
}

// Brings a corner of something around `middle` some metres nearer, and leaves it in the same place on screen.
fn nearer(corner: vec3f, middle: vec3f, metres: f32) -> vec3f {
    if frame.parallel > 0.0 {
        return corner + to_eye(corner) * metres;
    }
    return corner * max(1.0 - metres / max(length(middle), 1e-6), 0.5);
}

// The integral of the mist's density, as a share of its full one, from its top to a height in fades.
fn mist_below(height: f32) -> f32 {
    return select(1.0 - exp(-max(height, 0.0)), height, height < 0.0);
}

// The share of a surface's light that reaches the eye through the haze and the mist.
fn clarity(from_eye: vec3f) -> f32 {
    var extinction = frame.haze;
    if MIST {
        let slope = from_eye.y / frame.mist_fade;
        let rise = select(slope, 1e-2, abs(slope) < 1e-2);
        extinction += frame.mist * (mist_below(frame.over_mist + rise) - mist_below(frame.over_mist)) / rise;
    }
    return exp(-extinction * length(from_eye));
}

fn through_air(light: vec3f, from_eye: vec3f) -> vec3f {
    return mix(frame.horizon, light, clarity(from_eye));
}

// Below the horizon it keeps the colour of the haze, into which distant ground fades.
fn clear_sky(direction: vec3f) -> vec3f {
    let lowness = 1.0 - saturate(direction.y);
    return mix(frame.zenith, frame.horizon, lowness * lowness * lowness * lowness);
}

fn to_target(linear: vec3f) -> vec3f {
    if !ENCODE_SRGB {
        return linear;
    }
    let color = saturate(linear);
    return select(1.055 * pow(color, vec3f(1.0 / 2.4)) - 0.055, color * 12.92, color <= vec3f(0.0031308));
}

// The corners of a four-vertex strip over -1..1.
fn quad_corner(vertex: u32) -> vec2f {
    return vec2f(f32(vertex & 1u), f32(vertex >> 1u)) * 2.0 - 1.0;
}
