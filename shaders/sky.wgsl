// A gradient from horizon to zenith, behind everything else.

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) ray: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Fragment {
    let corner = quad_corner(index);
    return Fragment(vec4f(corner, 0.0, 1.0), frame.forward + frame.right * corner.x + frame.up * corner.y);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    // Below the horizon it keeps the colour of the haze, into which distant ground fades.
    let lowness = 1.0 - saturate(normalize(in.ray).y);
    return to_target(mix(frame.zenith, frame.horizon, lowness * lowness * lowness * lowness), 1.0);
}
