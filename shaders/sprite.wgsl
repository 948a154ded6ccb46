// Unlit rectangles cut from a sheet, each drawn as a quad.

struct Sprite {
    // From the eye to its middle, and from there to its right and top edges.
    @location(0) middle: vec3f,
    @location(1) right: vec3f,
    @location(2) up: vec3f,
    // Its left, top, width and height on the sheet, in pixels.
    @location(3) region: vec4f,
    @location(4) tint: vec4f,
    // How much of what is behind it its alpha takes away: 0 for a glow.
    @location(5) cover: f32,
}

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) from_eye: vec3f,
    @location(1) pixel: vec2f,
    @location(2) @interpolate(flat, either) region: vec4f,
    @location(3) @interpolate(flat, either) tint: vec4f,
    @location(4) @interpolate(flat, either) cover: f32,
}

@group(1) @binding(0) var sheet: texture_2d<f32>;
@group(1) @binding(1) var sheet_sampler: sampler;
// As it was handed over: the device may hold a smaller copy.
@group(1) @binding(2) var<uniform> sheet_size: vec2f;

override BLENDED: bool = false;
// Its middle and edges are then in clip space.
override ON_SCREEN: bool = false;

@vertex
fn vertex(@builtin(vertex_index) index: u32, sprite: Sprite) -> Fragment {
    let corner = quad_corner(index);
    let from_eye = sprite.middle + sprite.right * corner.x + sprite.up * corner.y;
    let pixel = sprite.region.xy + sprite.region.zw * (0.5 + vec2f(0.5, -0.5) * corner);
    let clip = select(to_clip(from_eye), vec4f(from_eye.xy, 0.0, 1.0), ON_SCREEN);
    return Fragment(clip, from_eye, pixel, sprite.region, sprite.tint, sprite.cover);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    // Half a pixel inside the region, filtering takes nothing from the neighbours on the sheet.
    let pixel = clamp(in.pixel, in.region.xy + 0.5, in.region.xy + in.region.zw - 0.5);
    let slope_x = dpdx(in.pixel) / sheet_size;
    let slope_y = dpdy(in.pixel) / sheet_size;
    let color = textureSampleGrad(sheet, sheet_sampler, pixel / sheet_size, slope_x, slope_y) * in.tint;
    if !BLENDED && color.a < 0.5 {
        discard;
    }
    let light = mix(frame.horizon * in.cover, color.rgb, select(clarity(in.from_eye), 1.0, ON_SCREEN));
    return vec4f(to_target(light), in.cover) * select(1.0, saturate(color.a), BLENDED);
}
