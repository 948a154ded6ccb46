// Materials, for levels and characters alike.

struct Material {
    emissive: vec3f,
    // The alpha below which nothing is drawn.
    cutoff: f32,
    metallic: f32,
    roughness: f32,
    specular: f32,
    normal_scale: f32,
    occlusion_strength: f32,
    // Which of the level's mirrors it is.
    mirror: u32,
}

@group(0) @binding(5) var reflections: texture_2d_array<f32>;
@group(0) @binding(6) var reflection_sampler: sampler;

@group(1) @binding(0) var<uniform> material: Material;
@group(1) @binding(1) var base_map: texture_2d<f32>;
@group(1) @binding(2) var base_sampler: sampler;
@group(1) @binding(3) var normal_map: texture_2d<f32>;
@group(1) @binding(4) var normal_sampler: sampler;
@group(1) @binding(5) var finish_map: texture_2d<f32>;
@group(1) @binding(6) var finish_sampler: sampler;
@group(1) @binding(7) var emissive_map: texture_2d<f32>;
@group(1) @binding(8) var emissive_sampler: sampler;
@group(1) @binding(9) var occlusion_map: texture_2d<f32>;
@group(1) @binding(10) var occlusion_sampler: sampler;

override TEXTURED: bool;
override BUMPY: bool;
// Whether it has any of the last three maps. Those that it lacks are white.
override MAPPED: bool;
override MIRROR: bool;
override CUT_OUT: bool;
override BLENDED: bool;
override UNLIT: bool;
// A mirror turns a triangle's winding round, so the rasteriser can't cull for batches that hold one.
override CULL_IN_SHADER: bool;

// What a non-metal reflects head on.
const DIELECTRIC: f32 = 0.04;
// How far across the picture a reflection is moved, for each radian of a ripple's slope.
const RIPPLE: f32 = 0.12;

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
    // The pass that fills the z-buffer must give the very same depths.
    @builtin(position) @invariant clip: vec4f,
    @location(0) from_eye: vec3f,
    // On the side from which the triangle winds counter-clockwise, and in w as in `Vertex`.
    @location(1) @interpolate(perspective, centroid) normal: vec4f,
    @location(2) @interpolate(perspective, centroid) uv: vec2f,
    @location(3) @interpolate(perspective, centroid) color: vec4f,
    // -1 if the triangle has been mirrored, else 1.
    @location(4) @interpolate(flat, either) handedness: f32,
    // Centroids are unevenly spaced, so the mipmap is chosen by this.
    @location(5) uv_at_middle: vec2f,
}

fn unit(vector: vec3f) -> vec3f {
    return vector * inverseSqrt(max(dot(vector, vector), 1e-36));
}

fn read(map: texture_2d<f32>, map_sampler: sampler, in: Fragment) -> vec4f {
    if !MULTISAMPLED {
        return textureSample(map, map_sampler, in.uv);
    }
    return textureSampleGrad(map, map_sampler, in.uv, dpdx(in.uv_at_middle), dpdy(in.uv_at_middle));
}

// The surface's own colour. It discards what isn't there.
fn base_color(in: Fragment, counter_clockwise: bool) -> vec4f {
    var color = in.color;
    if TEXTURED {
        color *= read(base_map, base_sampler, in);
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
    return color;
}

// Tangents come from how places and texture coordinates change across the screen, so they follow any skinning.
fn bumped(in: Fragment, normal: vec3f) -> vec3f {
    let uv_x = dpdx(in.uv_at_middle);
    let uv_y = dpdy(in.uv_at_middle);
    let winding = sign(uv_x.x * uv_y.y - uv_y.x * uv_x.y);
    let along_u = (dpdx(in.from_eye) * uv_y.y - dpdy(in.from_eye) * uv_x.y) * winding;
    let along_v = (dpdy(in.from_eye) * uv_x.x - dpdx(in.from_eye) * uv_y.x) * winding;
    let tangent = unit(along_u - normal * dot(along_u, normal));
    let square = cross(normal, tangent);
    // A map's green points to the top of its picture, where v is least.
    let bitangent = select(square, -square, dot(square, along_v) > 0.0);
    let bump = read(normal_map, normal_sampler, in).xyz * 2.0 - 1.0;
    return unit((tangent * bump.x + bitangent * bump.y) * material.normal_scale + normal * max(bump.z, 1e-3));
}

// `ripple` is how far the normal strays from the mirror's plane.
fn mirror_image(in: Fragment, surface: Surface, ripple: vec3f) -> vec3f {
    if MIRROR {
        let layer = frame.mirror_layers[material.mirror / 4u][material.mirror % 4u];
        if layer >= 0.0 {
            let place = in.clip.xy / vec2f(textureDimensions(reflections));
            let slide = vec2f(dot(ripple, unit(frame.right)), dot(ripple, unit(frame.forward + frame.up))) * RIPPLE;
            // It was drawn with left and right swapped, which keeps every triangle's winding.
            let uv = vec2f(1.0 - place.x, place.y) + slide;
            return textureSampleLevel(reflections, reflection_sampler, uv, u32(layer), 0.0).rgb;
        }
    }
    return surroundings(surface);
}

// The colour times its alpha, and that alpha. `darken` scales the surface's own colour.
fn paint(in: Fragment, counter_clockwise: bool, darken: f32) -> vec4f {
    let side = select(-1.0, 1.0, counter_clockwise);
    let smooth_normal = unit(in.normal.xyz) * side;
    var normal = smooth_normal;
    if BUMPY {
        // glTF turns the whole bumped normal round on a back face.
        normal = bumped(in, smooth_normal * side * in.handedness) * side * in.handedness;
    }
    var finish = vec2f(material.roughness, material.metallic);
    var light = material.emissive;
    var openness = 1.0;
    if MAPPED {
        finish *= read(finish_map, finish_sampler, in).gb;
        light *= read(emissive_map, emissive_sampler, in).rgb;
        openness = mix(1.0, read(occlusion_map, occlusion_sampler, in).r, material.occlusion_strength);
    }
    let base = base_color(in, counter_clockwise);
    let color = base.rgb * darken;

    if UNLIT {
        light += color;
    } else {
        let facing = mix(vec3f(DIELECTRIC * material.specular), color, finish.y);
        let grazing = mix(material.specular, 1.0, finish.y);
        let surface = Surface(in.from_eye, normal, color * (1.0 - finish.y), facing, grazing, finish.x);
        var sun = 0.0;
        if dot(smooth_normal, frame.to_sun) > 0.0 {
            sun = sun_seen(in.from_eye, smooth_normal);
        }
        light += shade(surface, sun, openness, mirror_image(in, surface, normal - smooth_normal));
    }
    return vec4f(through_air(light, in.from_eye), 1.0) * select(1.0, base.a, BLENDED);
}

@fragment
fn shadow(in: Fragment) {
    if base_color(in, true).a < select(0.0, 0.5, BLENDED) {
        discard;
    }
}
