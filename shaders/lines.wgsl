// Lines of a constant width on screen, each drawn as a quad.

struct Line {
    @location(0) start: vec3f,
    @location(1) end: vec3f,
    // How far each end is moved on screen, in pixels right and up. Labels are made of these.
    @location(2) shifts: vec4f,
    @location(3) color: vec3f,
    // In pixels.
    @location(4) width: f32,
    @location(5) on_top: u32,
}

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) color: vec3f,
}

// The share of its distance by which a line is brought forward, so that one lying on a surface shows. In a
// parallel view, it is a share of the picture's height.
const DEPTH_BIAS: f32 = 0.002;

// Slides `end` along the line to the near plane if it is behind it. Projected from there it would be turned about.
fn clip_to_near(end: vec4f, other: vec4f) -> vec4f {
    if end.w >= end.z {
        return end;
    }
    return mix(end, other, (end.z - end.w) / (other.w - other.z + end.z - end.w));
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, line: Line) -> Fragment {
    let whole_start = to_clip(line.start - frame.eye);
    let whole_end = to_clip(line.end - frame.eye);
    if whole_start.w <= whole_start.z && whole_end.w <= whole_end.z {
        return Fragment(vec4f(0.0, 0.0, -1.0, 1.0), line.color);
    }
    let start = clip_to_near(whole_start, whole_end);
    let end = clip_to_near(whole_end, whole_start);

    let half_size = vec2f(frame.width, frame.height) * 0.5;
    let start_pixel = start.xy / start.w * half_size + line.shifts.xy;
    let end_pixel = end.xy / end.w * half_size + line.shifts.zw;
    let span = end_pixel - start_pixel;
    let along = select(vec2f(1.0, 0.0), normalize(span), dot(span, span) > 1e-6);

    let corner = quad_corner(index);
    let at_end = corner.x > 0.0;
    let outward = along * corner.x + vec2f(-along.y, along.x) * corner.y;
    let pixel = select(start_pixel, end_pixel, at_end) + outward * line.width * 0.5;
    let own_depth = select(start.z / start.w, end.z / end.w, at_end);
    let depth = min(own_depth + DEPTH_BIAS * select(own_depth, frame.parallel, frame.parallel > 0.0), 1.0);
    return Fragment(vec4f(pixel / half_size, select(depth, 1.0, line.on_top != 0u), 1.0), line.color);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    return vec4f(in.color / frame.exposure, 1.0);
}
