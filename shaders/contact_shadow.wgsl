// A soft dark disc under each character. It is drawn after the level and before the characters.

// Opacity at the middle.
const DARKNESS: f32 = 0.55;

struct Instance {
    // Its centre and its radius.
    @location(15) shadow: vec4f,
}

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) offset: vec2f,
    @location(1) opacity: f32,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, instance: Instance) -> Fragment {
    let radius = instance.shadow.w;
    let feet = instance.shadow.xyz;
    let corner = quad_corner(index);
    // Shrinking the disc toward the eye leaves it in the same place on screen, and lifts it clear of slopes and steps.
    let nearer = max(1.0 - 1.5 * radius / max(length(feet), 1e-6), 0.5);
    let from_eye = (feet + vec3f(corner.x, 0.0, corner.y) * radius) * nearer;
    // From below, it would show through the floor.
    let opacity = select(0.0, DARKNESS * clarity(feet), feet.y < 0.0);
    return Fragment(to_clip(from_eye), corner, opacity);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let inside = saturate(1.0 - dot(in.offset, in.offset));
    return vec4f(0.0, 0.0, 0.0, in.opacity * inside * inside);
}
