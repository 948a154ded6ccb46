// A soft dark disc under each character. It is drawn after the level and before the characters.

// Opacity at the middle.
const DARKNESS: f32 = 0.55;

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) offset: vec2f,
    @location(1) opacity: f32,
}

// `disc` is its centre and its radius.
@vertex
fn vertex(@builtin(vertex_index) index: u32, @location(0) disc: vec4f) -> Fragment {
    let corner = quad_corner(index);
    // Brought nearer, it is clear of slopes and steps.
    let from_eye = nearer(disc.xyz + vec3f(corner.x, 0.0, corner.y) * disc.w, disc.xyz, 1.5 * disc.w);
    // From below, it would show through the floor.
    let opacity = select(0.0, DARKNESS * clarity(disc.xyz), to_eye(disc.xyz).y > 0.0);
    return Fragment(to_clip(from_eye), corner, opacity);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let inside = saturate(1.0 - dot(in.offset, in.offset));
    return vec4f(0.0, 0.0, 0.0, in.opacity * inside * inside);
}
