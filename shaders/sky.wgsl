// A gradient from horizon to zenith with the sun and clouds, behind everything else.

// The cosine of the sun's radius, which is twice the real one so that it reads.
const SUN_RIM: f32 = 0.99996;
// Puffs of cloud across the height of their layer.
const CLOUD_SCALE: f32 = 1.6;

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) ray: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Fragment {
    let corner = quad_corner(index);
    return Fragment(vec4f(corner, 0.0, 1.0), frame.forward + frame.right * corner.x + frame.up * corner.y);
}

fn random(cell: vec2i) -> f32 {
    var bits = (bitcast<u32>(cell.x) * 0x9e3779b1u) ^ (bitcast<u32>(cell.y) * 0x85ebca77u);
    bits = (bits ^ (bits >> 15u)) * 0x2c1b3c6du;
    return f32((bits ^ (bits >> 13u)) & 0xffffu) / 65535.0;
}

fn noise(place: vec2f) -> f32 {
    let cell = vec2i(floor(place));
    let share = smoothstep(vec2f(0.0), vec2f(1.0), fract(place));
    let low = mix(random(cell), random(cell + vec2i(1, 0)), share.x);
    return mix(low, mix(random(cell + vec2i(0, 1)), random(cell + vec2i(1, 1)), share.x), share.y);
}

fn cloud_depth(place: vec2f) -> f32 {
    var sum = 0.0;
    var weight = 0.52;
    var at = place;
    for (var octave = 0; octave < 5; octave++) {
        sum += noise(at) * weight;
        at = mat2x2f(1.7, 1.2, -1.2, 1.7) * at + 7.0;
        weight *= 0.5;
    }
    return sum - mix(0.8, 0.2, frame.clouds);
}

fn with_clouds(sky: vec3f, direction: vec3f) -> vec3f {
    // The layer curves down to the horizon, as the earth does.
    let place = direction.xz / (direction.y + 0.18) * CLOUD_SCALE;
    let depth = cloud_depth(place);
    let lit = saturate(0.75 + 2.5 * (depth - cloud_depth(place + frame.to_sun.xz * 0.15)) - 1.4 * depth);
    let color = frame.horizon * 0.8 + frame.sunlight * 0.4 * lit;
    return mix(sky, color, smoothstep(0.0, 0.12, depth) * smoothstep(0.0, 0.2, direction.y));
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let direction = normalize(in.ray);
    let toward_sun = max(dot(direction, frame.to_sun), 1e-6);
    let glare = 0.3 * pow(toward_sun, 24.0) + pow(toward_sun, 900.0) + 30.0 * smoothstep(SUN_RIM, 1.0, toward_sun);
    var sky = clear_sky(direction) + frame.horizon * frame.sunlight * glare * smoothstep(0.0, 0.1, direction.y);
    if frame.clouds > 0.0 && direction.y > 0.0 {
        sky = with_clouds(sky, direction);
    }
    return vec4f(sky, 1.0);
}
