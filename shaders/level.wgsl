// Static geometry, in world space.

override GRID: bool;

// Half the width of a grid line, in metres.
const GRID_LINE: f32 = 0.012;

@vertex
fn vertex(in: Vertex) -> Fragment {
    let from_eye = in.position - frame.eye;
    return Fragment(to_clip(from_eye), from_eye, in.normal, in.uv, in.color, 1.0, in.uv);
}

// How much of a pixel the lines of the metre grid cover.
fn grid_coverage(from_eye: vec3f) -> f32 {
    let across = dpdx(from_eye);
    let down = dpdy(from_eye);
    let pixel = abs(across) + abs(down) + 1e-6;
    let to_line = abs(fract(from_eye + fract(frame.eye) + 0.5) - 0.5);
    let on_line = saturate((GRID_LINE - to_line) / pixel + 0.5);
    // Lines fade before they crowd into a moiré, and a face gets none from the planes that it lies along.
    let face = cross(across, down);
    let crossing = step(face * face, vec3f(0.6 * dot(face, face)));
    let lines = on_line * saturate(1.0 - pixel * 4.0) * crossing;
    return max(lines.x, max(lines.y, lines.z));
}

@fragment
fn fragment(in: Fragment, @builtin(front_facing) counter_clockwise: bool) -> @location(0) vec4f {
    var darken = 1.0;
    if GRID {
        darken -= frame.grid * grid_coverage(in.from_eye);
    }
    return paint(in, counter_clockwise, darken);
}

// For the pass that only fills the z-buffer.
@fragment
fn unseen() -> @location(0) vec4f {
    return vec4f();
}
