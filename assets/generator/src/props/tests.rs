//! Tests of the stored files, as the importer reads them.

use throng_assets::{ARROW, BIRD, CRATE, CROWN, SHEEP, STONE};
use throng_import::{CharacterSettings, Source};
use throng_jobs::Jobs;
use throng_math::Aabb;
use throng_model::Character;

use crate::Point;

fn load(bytes: &[u8]) -> Character {
    let source = Source::bytes("prop.glb", bytes);
    let imported = throng_import::character(&source, &CharacterSettings::default(), &Jobs::serial()).unwrap();
    assert!(imported.warnings.is_empty(), "{:?}", imported.warnings);
    imported.value
}

#[test]
fn each_has_the_size_and_the_origin_that_are_documented() {
    let expected = [
        (SHEEP, [-0.29, 0.0, -0.6], [0.29, 0.87, 0.76]),
        (BIRD, [-0.25, -0.035, -0.15], [0.25, 0.035, 0.15]),
        (CROWN, [-0.125, 0.0, -0.125], [0.125, 0.15, 0.125]),
        (CRATE, [-0.5; 3], [0.5; 3]),
        (ARROW, [-0.035, -0.035, -0.8], [0.035, 0.035, 0.0]),
        (STONE, [-0.05, -0.04, -0.045], [0.05, 0.04, 0.045]),
    ];
    for (bytes, min, max) in expected {
        let (bounds, expected) = (load(bytes).posed(None).unwrap().bounds(), Aabb::new(min.into(), max.into()));
        let error = (bounds.min - expected.min).amax().max((bounds.max - expected.max).amax());
        assert!(error < 0.03 * expected.size().max(), "{bounds:?}");
    }
}

#[test]
fn clips_move_and_end_as_they_start() {
    for (bytes, name) in [(SHEEP, "Idle"), (SHEEP, "Walk"), (BIRD, "Fly")] {
        let animal = load(bytes);
        let clip = &animal.clips[animal.find_clip(name).unwrap()];
        let at = |phase: f32| -> Vec<Point> {
            animal.posed(Some((clip, phase * clip.duration()))).unwrap().vertices().flatten().collect()
        };
        let moved = |phase| at(0.0).iter().zip(at(phase)).map(|(from, to)| (to - from).norm()).fold(0.0, f32::max);
        assert!(moved(0.3) > 0.1 && moved(0.999) < 0.005, "{name}: {} and {}", moved(0.3), moved(0.999));
    }
}
