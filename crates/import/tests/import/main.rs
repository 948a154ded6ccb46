//! Import, tested on files that the tests write themselves.

mod accessors;
mod characters;
mod codecs;
mod damage;
mod detail;
mod findings;
mod gltf_file;
mod grids;
mod heightmaps;
mod levels;
mod limits;
mod map_entities;
mod map_file;
mod map_geometry;
mod map_syntax;
mod map_textures;
mod marks;
mod materials;
mod obj;
mod references;

use throng_import::{ImportError, Imported, LevelSettings, Source};
use throng_jobs::Jobs;
use throng_math::{Point3, Vector3};
use throng_model::Level;

fn read_level(source: &Source<'_>) -> Result<Imported<Level>, ImportError> {
    throng_import::level(source, &LevelSettings::default(), &Jobs::serial())
}

/// Twice the area of a triangle, along its normal.
fn facing([a, b, c]: [Point3<f32>; 3]) -> Vector3<f32> {
    (b - a).cross(&(c - a))
}

/// A picture of one pixel.
fn png(color: [u8; 4]) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    image::RgbaImage::from_pixel(1, 1, color.into()).write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

#[track_caller]
fn assert_near(actual: impl Into<[f32; 3]>, expected: [f32; 3]) {
    let actual = actual.into();
    assert!((Vector3::from(actual) - Vector3::from(expected)).norm() < 5e-3, "{actual:?} is not {expected:?}");
}

#[track_caller]
fn assert_says(message: impl ToString, words: &str) {
    assert!(message.to_string().contains(words), "{:?} doesn't say {words:?}", message.to_string());
}
