use throng_math::{Aabb, Point3, Rng};
use throng_spatial::{Bvh, BvhError};

use crate::queries::{assert_matches_brute_force, numbered};
use crate::scenes::{self, cloud};

#[test]
fn a_refit_follows_boxes_anywhere_without_allocating() {
    let mut rng = Rng::new(1);
    let mut bvh = Bvh::new(&cloud(&mut rng, 900, Point3::origin(), 20.0, 1.0)).unwrap();
    for (center, reach) in [(Point3::new(500.0, 0.0, 0.0), 40.0), (Point3::origin(), 5.0)] {
        let moved = cloud(&mut rng, 900, center, reach, 1.0);
        assert_eq!(allocation_counter::measure(|| bvh.refit(&moved).unwrap()).count_total, 0);
        assert_eq!(bvh.bounds(), moved.iter().fold(Aabb::EMPTY, |all, bounds| all.union(bounds)));
        assert_matches_brute_force(&bvh, &numbered(&moved), &mut rng);
    }
}

#[test]
fn bad_boxes_are_refused_and_change_nothing() {
    let mut rng = Rng::new(2);
    let boxes = cloud(&mut rng, 3, Point3::origin(), 2.0, 1.0);
    let mut bvh = Bvh::new(&boxes).unwrap();
    for bad in scenes::unstorable() {
        let given = [boxes[2], boxes[0], bad];
        assert_eq!(Bvh::new(&given).unwrap_err(), BvhError::Item(2));
        assert_eq!(bvh.refit(&given), Err(BvhError::Item(2)));
    }
    assert_eq!(bvh.refit(&boxes[1..]), Err(BvhError::Count { built: 3, given: 2 }));
    assert_matches_brute_force(&bvh, &numbered(&boxes), &mut rng);
}

#[test]
fn each_cell_comes_after_one_that_holds_it() {
    let bvh = Bvh::new(&cloud(&mut Rng::new(9), 900, Point3::origin(), 20.0, 1.0)).unwrap();
    let (mut path, mut count) = (vec![bvh.bounds()], 0);
    bvh.for_each_cell(|bounds, depth| {
        path.truncate(depth);
        assert_eq!(path[depth - 1].union(bounds), path[depth - 1]);
        path.push(*bounds);
        count += 1;
    });
    assert!(count > 900 / 8);
}
