//! A camera, a light and props that make pixels easy to predict.
//!
//! The camera is at the origin, looks down -Z, and sees a quarter turn on 64 pixels. So on the plane `z = -32`, where
//! most props stand, a metre is a pixel. The light shows every colour as it is, against a black sky.

use std::f32::consts::FRAC_PI_2;
use std::io::Write;
use std::sync::LazyLock;

use throng_math::{Point3, Vector3};
use throng_model::{AlphaMode, Level, Material, Mesh, Texture};
use throng_render::{
    Camera, Environment, Frame, Gpu, Picture, Quality, RenderError, RenderSettings, Renderer, ToneMap, View,
};

pub(crate) const STAGE: f32 = -32.0;

pub(crate) const BLACK: [f32; 3] = [0.0; 3];
pub(crate) const WHITE: [f32; 3] = [1.0; 3];
pub(crate) const RED: [f32; 3] = [1.0, 0.0, 0.0];
pub(crate) const GREEN: [f32; 3] = [0.0, 1.0, 0.0];
pub(crate) const BLUE: [f32; 3] = [0.0, 0.0, 1.0];

/// The device that the tests share. With no adapter, the test is reported as skipped; in CI, it fails.
pub(crate) fn gpu() -> Option<Gpu> {
    static GPU: LazyLock<Result<Gpu, RenderError>> = LazyLock::new(Gpu::headless);
    let skip = |why: &&RenderError| {
        assert!(std::env::var("CI").as_deref() != Ok("true"), "CI must be able to draw, but {why}");
        // Unlike `eprintln!`, this isn't captured by the test harness.
        _ = writeln!(std::io::stderr(), "SKIPPED {}: {why}", std::thread::current().name().unwrap_or("a test"));
    };
    GPU.as_ref().inspect_err(skip).ok().cloned()
}

pub(crate) fn renderer() -> Option<Renderer> {
    gpu().map(|gpu| renderer_on(&gpu))
}

pub(crate) fn renderer_on(gpu: &Gpu) -> Renderer {
    Renderer::new(gpu, RenderSettings::default().with_quality(Quality::High).with_anti_aliasing(false)).unwrap()
}

pub(crate) fn plain_light() -> Environment {
    Environment::default()
        .with_sun(Vector3::y(), BLACK)
        .with_ambient(WHITE, WHITE)
        .with_sky(BLACK, BLACK)
        .with_haze(0.0)
        .with_clouds(0.0)
        .with_shadow_distance(0.0)
        .with_exposure(1.0, ToneMap::None)
}

/// The sun alone, at full strength.
pub(crate) fn sun_from(direction: Vector3<f32>) -> Environment {
    plain_light().with_ambient(BLACK, BLACK).with_sun(direction, WHITE)
}

pub(crate) fn frame_from<'a>(eye: Point3<f32>, direction: Vector3<f32>) -> Frame<'a> {
    let mut camera = Camera::default().with_field_of_view(FRAC_PI_2);
    (camera.eye, camera.direction) = (eye, direction);
    frame_of(&camera)
}

pub(crate) fn frame_of<'a>(camera: &Camera) -> Frame<'a> {
    Frame::new(View::new(camera, [64, 64]).unwrap()).with_environment(plain_light())
}

pub(crate) fn frame<'a>() -> Frame<'a> {
    frame_from(Point3::origin(), -Vector3::z())
}

pub(crate) fn shoot(renderer: &mut Renderer, frame: &Frame<'_>) -> Picture {
    renderer.capture(frame).unwrap().0
}

/// A rectangle from its middle to its right and top edges. Its front is the side of `right × up`.
pub(crate) fn rectangle(middle: Point3<f32>, right: Vector3<f32>, up: Vector3<f32>) -> Mesh {
    let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(x, y)| middle + right * x + up * y);
    let mut mesh = Mesh::new(corners.to_vec(), vec![[0, 1, 2], [0, 2, 3]]);
    mesh.uvs = vec![[0.0, 1.0], [1.0, 1.0], [1.0, 0.0], [0.0, 0.0]];
    mesh
}

/// A square that faces the camera.
pub(crate) fn square(middle: [f32; 3], side: f32) -> Mesh {
    rectangle(middle.into(), Vector3::x() * side / 2.0, Vector3::y() * side / 2.0)
}

/// A level square that faces up.
pub(crate) fn floor(middle: [f32; 3], side: f32) -> Mesh {
    rectangle(middle.into(), Vector3::x() * side / 2.0, -Vector3::z() * side / 2.0)
}

/// Glass that hides half of what is behind it, from either side.
pub(crate) fn glass([red, green, blue]: [f32; 3]) -> Material {
    let mut glass = Material::plain([red, green, blue, 0.5]);
    (glass.alpha, glass.double_sided) = (AlphaMode::Blend, true);
    glass
}

pub(crate) fn paint([red, green, blue]: [f32; 3]) -> Material {
    Material::plain([red, green, blue, 1.0])
}

/// Points each mesh at the material that it comes with.
pub(crate) fn unzip(props: impl IntoIterator<Item = (Mesh, Material)>) -> (Vec<Mesh>, Vec<Material>) {
    let numbered = props.into_iter().enumerate().map(|(index, (mut mesh, material))| {
        mesh.material = index;
        (mesh, material)
    });
    numbered.unzip()
}

pub(crate) fn level(props: impl IntoIterator<Item = (Mesh, Material)>, textures: Vec<Texture>) -> Level {
    let (meshes, materials) = unzip(props);
    Level::new(meshes, materials, textures)
}

/// Asserts the linear colour of the pixel whose bottom left corner is this far right of and above the middle.
#[track_caller]
pub(crate) fn assert_color(picture: &Picture, [right, up]: [i32; 2], expected: [f32; 3]) {
    let encode = |light: f32| match light {
        ..=0.003_130_8 => 12.92 * light,
        _ => 1.055 * throng_math::scalar::pow(light, 1.0 / 2.4) - 0.055,
    };
    let expected = expected.map(|light| (encode(light) * 255.0).round() as u8);
    let actual = picture.pixel((32 + right) as u32, (31 - up) as u32).unwrap();
    let near = actual.iter().zip(expected).all(|(actual, expected)| actual.abs_diff(expected) <= 2);
    assert!(near, "at {right}, {up} is {actual:?}, not {expected:?}");
}

/// The left, bottom, right and top edges of all that isn't black, in pixels from the middle.
pub(crate) fn outline(picture: &Picture) -> Option<[i32; 4]> {
    let lit = (0..64 * 64).filter(|index| picture.pixel(index % 64, index / 64) != Some([0; 3]));
    let boxes = lit.map(|index| (index as i32 % 64 - 32, 31 - index as i32 / 64)).map(|(x, y)| [x, y, x + 1, y + 1]);
    boxes.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])
}
