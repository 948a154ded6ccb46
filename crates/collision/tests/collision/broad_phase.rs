//! The broad phase against every pair.

use throng_collision::BroadPhase;
use throng_math::simd::supported_levels;
use throng_math::{Aabb, Point3, Rng, Vector3};

use crate::specimens::vector;

fn scatter(rng: &mut Rng, count: usize, place: impl Fn(Vector3<f32>) -> Vector3<f32>) -> Vec<Aabb> {
    let corners = |rng: &mut Rng| {
        let corner = vector(rng, 15.0);
        Aabb::around([corner, corner + vector(rng, 2.0)].map(|corner| place(corner).into()))
    };
    (0..count).map(|_| corners(rng)).collect()
}

#[test]
fn every_level_finds_each_touching_pair_once_and_in_one_order() {
    let mut rng = Rng::new(1);
    let mut odd = scatter(&mut rng, 700, |point| point * 3.0);
    odd[0] = Aabb::new(Point3::from([f32::NEG_INFINITY; 3]), Point3::from([f32::INFINITY; 3]));
    odd[11] = Aabb::new(Point3::new(-1e6, -1.0, -1e6), Point3::new(1e6, 0.0, 1e6));
    (odd[22], odd[33].min.y) = (Aabb::EMPTY, f32::NAN);
    (odd[44], odd[55]) = (Aabb::around([Point3::from([1e30; 3])]), Aabb::around([Point3::from([1e30; 3])]));
    let scenes = [
        scatter(&mut rng, 1500, |point| point),
        scatter(&mut rng, 700, |point| point.xy().push(0.0)),
        scatter(&mut rng, 700, |point| point.map(f32::round)),
        scatter(&mut rng, 700, |point| point.add_scalar(1e5)),
        scatter(&mut rng, 200, |_| Vector3::zeros()),
        scatter(&mut rng, 2, |point| point),
        Vec::new(),
        odd,
    ];
    let mut phases: Vec<_> = supported_levels().into_iter().map(|level| BroadPhase::new().with_level(level)).collect();
    for boxes in scenes {
        let mut answers = vec![Vec::new(); phases.len()];
        for (phase, found) in phases.iter_mut().zip(&mut answers) {
            phase.for_each_pair(&boxes, |a, b| found.push((a, b)));
            assert_eq!(allocation_counter::measure(|| phase.for_each_pair(&boxes, |_, _| {})).count_total, 0);
        }
        assert!(answers.iter().all(|found| *found == answers[0]));
        answers[0].sort_unstable();
        let every = (0..boxes.len()).flat_map(|a| (a + 1..boxes.len()).map(move |b| (a, b)));
        let touch =
            |&(a, b): &(usize, usize)| boxes[a].intersects(&boxes[b]) && !boxes[a].is_empty() && !boxes[b].is_empty();
        assert_eq!(answers[0], every.filter(touch).collect::<Vec<_>>());
    }
}
