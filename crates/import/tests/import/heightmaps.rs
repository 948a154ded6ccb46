//! Terrain from pictures.

use std::io::Cursor;

use image::{DynamicImage, ImageBuffer, ImageFormat, Luma, LumaA, Rgb};
use throng_import::{ImportError, Imported, LevelSettings, Source};
use throng_jobs::Jobs;
use throng_math::Vector3;
use throng_model::Level;

use crate::{assert_near, assert_says, facing};

pub(crate) fn encoded(picture: impl Into<DynamicImage>) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.into().write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

pub(crate) fn read(bytes: &[u8], settings: &LevelSettings) -> Result<Imported<Level>, ImportError> {
    throng_import::level(&Source::bytes("hills.png", bytes), settings, &Jobs::serial())
}

#[test]
fn sixteen_bits_keep_every_step_and_the_chunks_cover_the_ground_once() {
    let slope = encoded(ImageBuffer::from_fn(70, 131, |column, row| Luma([(column + 3 * row) as u16])));
    let settings = LevelSettings::default().with_sample_spacing(2.0, 3.0).with_height_range(-5.0, 65_530.0);
    let level = read(&slope, &settings).unwrap().value;
    for mesh in &level.meshes {
        assert!(mesh.positions.iter().all(|at| (at.y - (at.x / 2.0 + at.z - 5.0)).abs() < 1e-3));
        mesh.normals.iter().for_each(|&normal| assert_near(normal, Vector3::new(-0.5, 1.0, -1.0).normalize().into()));
    }
    let from_above: f32 = level.solid_triangles().into_iter().map(|triangle| facing(triangle).y / 2.0).sum();
    assert_eq!((from_above, level.triangle_count()), (138.0 * 390.0, 2 * 69 * 130));
}

#[test]
fn the_usual_relief_is_a_twentieth_of_the_longer_side_in_grey_or_rgb() {
    let shade = |column: u32| 40 + column as u8;
    let grey = encoded(ImageBuffer::from_fn(11, 3, |column, _| Luma([shade(column)])));
    for bytes in [grey, encoded(ImageBuffer::from_fn(11, 3, |column, _| Rgb([shade(column); 3])))] {
        let imported = read(&bytes, &LevelSettings::default()).unwrap();
        assert_near(imported.value.bounds().max, [10.0, 0.5, 2.0]);
        assert_near(imported.value.bounds().min, [0.0; 3]);
        assert_eq!(imported.warnings, []);
    }
}

#[test]
fn a_transparent_sample_is_a_hole() {
    let holed = encoded(ImageBuffer::from_fn(3, 3, |x, y| LumaA([9u8, if (x, y) == (1, 1) { 0 } else { 255 }])));
    assert_eq!(read(&holed, &LevelSettings::default()).unwrap().value.triangle_count(), 2);
}

#[test]
fn what_is_no_heightmap_is_told_so() {
    let (usual, red) = (LevelSettings::default(), encoded(ImageBuffer::from_pixel(4, 4, Rgb([200u8, 0, 0]))));
    assert_says(&read(&red, &usual).unwrap().warnings[0], "it is in colour");
    assert_says(read(&red[..40], &usual).unwrap_err(), "hills.png: it can't be decoded");
    assert_says(read(&crate::png([0; 4]), &usual).unwrap_err(), "it is 1x1");
    assert_says(read(b"\xFF\xD8\xFF\xE0", &usual).unwrap_err(), "not a PNG");
    assert_says(read(&red, &usual.clone().with_sample_spacing(0.0, 1.0)).unwrap_err(), "above 0");
    assert_says(read(&red, &usual.with_height_range(0.0, f32::NAN)).unwrap_err(), "must be finite");
}
