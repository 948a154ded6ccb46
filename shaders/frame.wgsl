// What every pass knows about the frame. Shaders work in world axes with the eye at the origin, so that a scene
// kilometres from the world's origin keeps its precision.

struct Frame {
    clip_from_eye: mat4x4f,
    eye: vec3f,
    // The distance to the near plane, in metres.
    near: f32,
    // The ray through the middle of the picture, and how it changes out to the right and top edges.
    forward: vec3f,
    // This and the height are in the units of a pen's width.
    width: f32,
    right: vec3f,
    height: f32,
    up: vec3f,
    // Extinction per metre.
    haze: f32,
    to_sun: vec3f,
    // How much the lines of the metre grid darken a level, in 0..1.
    grid: f32,
    sunlight: vec3f,
    sky_light: vec3f,
    ground_light: vec3f,
    zenith: vec3f,
    horizon: vec3f,
}

@group(0) @binding(0) var<uniform> frame: Frame;

// Set for targets that store sRGB values but don't encode them on writing.
override ENCODE_SRGB: bool = false;

fn to_clip(from_eye: vec3f) -> vec4f {
    return frame.clip_from_eye * vec4f(from_eye, 1.0);
}

// The share of a surface's light that reaches the eye through the haze.
fn clarity(from_eye: vec3f) -> f32 {
    return exp(-frame.haze * length(from_eye));
}

fn to_target(linear: vec3f, alpha: f32) -> vec4f {
    if !ENCODE_SRGB {
        return vec4f(linear, alpha);
    }
    let color = saturate(linear);
    let curve = 1.055 * pow(color, vec3f(1.0 / 2.4)) - 0.055;
    return vec4f(select(curve, color * 12.92, color <= vec3f(0.0031308)), alpha);
}

// The corners of a four-vertex strip over -1..1.
fn quad_corner(vertex: u32) -> vec2f {
    return vec2f(f32(vertex & 1u), f32(vertex >> 1u)) * 2.0 - 1.0;
}
