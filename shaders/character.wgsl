// Characters: each instance is morphed, skinned with its own joints, and placed.

struct MorphOffset {
    position: vec3f,
    // Which of the instance's weights scales it.
    weight: u32,
    normal: vec3f,
}

// The joints and morph weights of every instance. A joint is the three rows of a matrix; for dual quaternions, that is
// only its stretch, and the real and dual parts follow. Weights are packed four to a vector.
@group(2) @binding(0) var<storage> poses: array<vec4f>;
// For each vertex in turn, the morph targets that move it.
@group(3) @binding(0) var<storage> morph_offsets: array<MorphOffset>;

// The most joints that move one vertex, rounded up to 1, 2, 4 or 8.
override INFLUENCES: u32;
override MORPHED: bool;
override DUAL_QUATERNIONS: bool;

struct Binding {
    @location(4) joints: vec4u,
    @location(5) more_joints: vec4u,
    @location(6) weights: vec4f,
    @location(7) more_weights: vec4f,
    // The start and end of the vertex's run in `morph_offsets`.
    @location(8) morphs: vec2u,
}

struct Instance {
    // From the model's space to the eye's.
    @location(9) row_x: vec4f,
    @location(10) row_y: vec4f,
    @location(11) row_z: vec4f,
    @location(12) tint: vec3f,
    // In `poses`, counted in vectors.
    @location(13) first_joint: u32,
    // In `poses`, counted in numbers.
    @location(14) first_weight: u32,
}

struct Point {
    position: vec3f,
    normal: vec3f,
    // -1 once it has been mirrored, else 1.
    handedness: f32,
}

fn morph(rest: Point, run: vec2u, first_weight: u32) -> Point {
    var point = rest;
    for (var index = run.x; index < run.y; index++) {
        let offset = morph_offsets[index];
        let place = first_weight + offset.weight;
        let weight = poses[place / 4u][place % 4u];
        point.position += offset.position * weight;
        point.normal += offset.normal * weight;
    }
    return point;
}

// `rows` holds an affine map's rows as its columns.
fn transform(point: Point, rows: mat3x4f) -> Point {
    // The cofactors keep a normal square to its surface under any scale, and on the side that the winding says.
    let cofactors = mat3x3f(
        cross(rows[1].xyz, rows[2].xyz),
        cross(rows[2].xyz, rows[0].xyz),
        cross(rows[0].xyz, rows[1].xyz),
    );
    let normal = point.normal * cofactors;
    return Point(
        vec4f(point.position, 1.0) * rows,
        normal * inverseSqrt(max(dot(normal, normal), 1e-36)),
        select(point.handedness, -point.handedness, dot(rows[0].xyz, cofactors[0]) < 0.0),
    );
}

fn matrix_at(row: u32) -> mat3x4f {
    return mat3x4f(poses[row], poses[row + 1u], poses[row + 2u]);
}

fn joint(first: u32, index: u32) -> mat3x4f {
    return matrix_at(first + 3u * index);
}

fn blend_linearly(binding: Binding, first: u32) -> mat3x4f {
    var sum = joint(first, binding.joints.x) * binding.weights.x;
    if INFLUENCES > 1u {
        sum += joint(first, binding.joints.y) * binding.weights.y;
    }
    if INFLUENCES > 2u {
        sum += joint(first, binding.joints.z) * binding.weights.z;
        sum += joint(first, binding.joints.w) * binding.weights.w;
    }
    if INFLUENCES > 4u {
        for (var index = 0u; index < 4u; index++) {
            sum += joint(first, binding.more_joints[index]) * binding.more_weights[index];
        }
    }
    return sum;
}

// Kavan, Collins, Žára and O'Sullivan, 2008. It matches `throng_animation::skinning::dual_quaternion_blend`.
fn blend_dual_quaternions(binding: Binding, first: u32) -> mat3x4f {
    var stretch = mat3x4f();
    var real = vec4f();
    var dual = vec4f();
    for (var index = 0u; index < INFLUENCES; index++) {
        let row = first + 5u * select(binding.joints, binding.more_joints, index >= 4u)[index % 4u];
        let weight = select(binding.weights, binding.more_weights, index >= 4u)[index % 4u];
        let toward_sum = select(weight, -weight, dot(real, poses[row + 3u]) < 0.0);
        stretch += matrix_at(row) * weight;
        real += poses[row + 3u] * toward_sum;
        dual += poses[row + 4u] * toward_sum;
    }
    let shift = 2.0 * (real.w * dual.xyz - dual.w * real.xyz + cross(real.xyz, dual.xyz)) / dot(real, real);
    // The rows of a rotation are where its inverse takes the axes.
    let inverse = normalize(vec4f(-real.xyz, real.w));
    return mat3x4f(
        stretch * rotate(inverse, vec3f(1.0, 0.0, 0.0)) + vec4f(0.0, 0.0, 0.0, shift.x),
        stretch * rotate(inverse, vec3f(0.0, 1.0, 0.0)) + vec4f(0.0, 0.0, 0.0, shift.y),
        stretch * rotate(inverse, vec3f(0.0, 0.0, 1.0)) + vec4f(0.0, 0.0, 0.0, shift.z),
    );
}

fn rotate(rotation: vec4f, vector: vec3f) -> vec3f {
    return vector + 2.0 * cross(rotation.xyz, cross(rotation.xyz, vector) + rotation.w * vector);
}

@vertex
fn vertex(in: Vertex, binding: Binding, instance: Instance) -> Fragment {
    var point = Point(in.position, in.normal.xyz, 1.0);
    if MORPHED {
        point = morph(point, binding.morphs, instance.first_weight);
    }
    if DUAL_QUATERNIONS {
        point = transform(point, blend_dual_quaternions(binding, instance.first_joint));
    } else {
        point = transform(point, blend_linearly(binding, instance.first_joint));
    }
    point = transform(point, mat3x4f(instance.row_x, instance.row_y, instance.row_z));
    let color = in.color * vec4f(mix(vec3f(1.0), instance.tint, in.normal.w), 1.0);
    let normal = vec4f(point.normal, in.normal.w);
    return Fragment(to_clip(point.position), point.position, normal, in.uv, color, point.handedness, in.uv);
}

@fragment
fn fragment(in: Fragment, @builtin(front_facing) counter_clockwise: bool) -> @location(0) vec4f {
    return paint(in, counter_clockwise, 1.0);
}

// What an impostor keeps of a pixel, so that it can be tinted and lit later. Alpha is coverage, and then tint.
struct Still {
    @location(0) color: vec4f,
    @location(1) normal: vec4f,
}

@fragment
fn film(in: Fragment, @builtin(front_facing) counter_clockwise: bool) -> Still {
    let color = base_color(in, counter_clockwise);
    // A film is solid or clear, and a faint veil is better left out.
    if BLENDED && color.a < 0.25 {
        discard;
    }
    let normal = unit(in.normal.xyz) * select(-1.0, 1.0, counter_clockwise);
    return Still(vec4f(color.rgb, 1.0), vec4f(normal * 0.5 + 0.5, in.normal.w));
}
