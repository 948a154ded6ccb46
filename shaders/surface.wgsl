// Materials and light, for levels and characters alike.

struct Material {
    emissive: vec3f,
    // The alpha below which nothing is drawn.
    cutoff: f32,
}

@group(1) @binding(0) var base_texture: texture_2d<f32>;
@group(1) @binding(1) var base_sampler: sampler;
@group(1) @binding(2) var<uniform> material: Material;

override TEXTURED: bool;
override CUT_OUT: bool;
override BLENDED: bool;
override UNLIT: bool;
// A mirror turns a triangle's winding round, so the rasteriser can't cull for batches that hold one.
override CULL_IN_SHADER: bool;

// The share of the sunlight that comes back level from the opposite side. Without it, all walls in shade would have
// one colour, and the corners between them would vanish.
const BOUNCE: f32 = 0.25;

struct Vertex {
    @location(0) position: vec3f,
    // In w, how much of the instance's tint it takes.
    @location(1) normal: vec4f,
    @location(2) uv: vec2f,
    // The material's colour times the vertex's own.
    @location(3) color: vec4f,
}

// With several samples a pixel, a triangle is shaded even where it misses the pixel's middle. Values carried on to there
// can be far outside the triangle's own, which makes a distant crowd sparkle, so they are taken at the centroid.
struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) from_eye: vec3f,
    // On the side from which the triangle winds counter-clockwise.
    @location(1) @interpolate(perspective, centroid) normal: vec3f,
    @location(2) @interpolate(perspective, centroid) uv: vec2f,
    @location(3) @interpolate(perspective, centroid) color: vec4f,
    // -1 if the triangle has been mirrored, else 1.
    @location(4) @interpolate(flat, either) handedness: f32,
    // Centroids are unevenly spaced, so the mipmap is chosen by this.
    @location(5) uv_at_middle: vec2f,
}

fn light(normal: vec3f) -> vec3f {
    let sun = max(dot(normal, frame.to_sun), 0.0);
    let bounce = max(-dot(normal.xz, frame.to_sun.xz), 0.0) * BOUNCE;
    return frame.sunlight * (sun + bounce) + mix(frame.ground_light, frame.sky_light, normal.y * 0.5 + 0.5);
}

// `shade` scales the surface's own colour.
fn paint(in: Fragment, counter_clockwise: bool, shade: f32) -> vec4f {
    let normal = select(-in.normal, in.normal, counter_clockwise) * inverseSqrt(max(dot(in.normal, in.normal), 1e-30));
    var color = in.color;
    if TEXTURED {
        color *= textureSampleGrad(base_texture, base_sampler, in.uv, dpdx(in.uv_at_middle), dpdy(in.uv_at_middle));
    }
    if CUT_OUT {
        if color.a < material.cutoff {
            discard;
        }
    }
    if CULL_IN_SHADER {
        if counter_clockwise != (in.handedness > 0.0) {
            discard;
        }
    }
    let lit = color.rgb * shade * select(light(normal), vec3f(1.0), UNLIT) + material.emissive;
    return to_target(mix(frame.horizon, lit, clarity(in.from_eye)), select(1.0, color.a, BLENDED));
}
