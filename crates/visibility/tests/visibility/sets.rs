//! The potentially visible sets.

use throng_jobs::{Jobs, Progress};
use throng_math::{Point3, Rng, scalar};
use throng_visibility::{Scene, Visibility};

use crate::house::{BOTH, House, Made, at, baked, block};

/// Of the pairs that rays join, how many are called hidden; and of the others, what share.
fn judge(house: &House, level: &Visibility, rng: &mut Rng) -> (usize, f32) {
    let (mut clear, mut lost, mut hidden, mut culled) = (0, 0, 0.0, 0.0);
    for pair in 0..12_000 {
        let (mut a, b) = (house.point(rng), house.point(rng));
        if pair % 2 == 0 {
            // On a portal, or on a line through one.
            let portal = &level.portals()[rng.below(level.portals().len() as u32) as usize];
            let inside = portal.corners().reduce(|mean, corner| mean.lerp(&corner, rng.unit())).unwrap();
            a = b.lerp(&house.placement.inverse_transform_point(&inside), 1.0 + rng.range(-1.0..1.5).max(0.0));
        }
        let said = level.may_see(house.placement * a, house.placement * b);
        if house.is_clear(a, b, |_| false) {
            clear += 1;
            lost += usize::from(!said);
        } else if pair % 2 == 1 {
            hidden += 1.0;
            culled += f32::from(!said);
        }
    }
    assert!(clear > 300, "only {clear} pairs are in view");
    (lost, culled / hidden)
}

fn check_maze(made: Made, place: fn(House) -> House, least_culled: f32) {
    for seed in 0..2 {
        let rng = &mut Rng::new(seed);
        let house = place(House::maze(4, rng));
        let (lost, culled) = judge(&house, &house.baked(made), rng);
        assert!(lost == 0 && culled > least_culled, "seed {seed}: {lost} lost, {culled} culled");
    }
}

#[test]
fn brushes_hide_much_and_nothing_that_a_ray_reaches() {
    check_maze(Made::OfBrushes, |house| house, 0.15);
}

#[test]
fn brushes_do_so_shifted_and_turned() {
    check_maze(Made::OfBrushes, House::askew, 0.15);
}

#[test]
fn soup_hides_much_and_nothing_that_a_ray_reaches() {
    check_maze(Made::OfSoup, |house| house, 0.3);
}

#[test]
fn soup_does_so_shifted_and_turned() {
    check_maze(Made::OfSoup, House::askew, 0.3);
}

#[test]
fn the_rays_notice_a_portal_that_is_too_small() {
    let house = |doorway| {
        let mut house = House::hall(3, 1);
        house.wall(0, 4.0, [0.0, 4.0], &[[0.2, 1.0]]);
        house.wall(0, 8.0, [0.0, 4.0], &[doorway]);
        house.wall(2, 2.0, [4.5, 8.0], &[]);
        house
    };
    let (lost, _) = judge(&house([0.2, 3.8]), &house([3.0, 3.8]).baked(Made::OfBrushes), &mut Rng::new(0));
    assert!(lost > 0);
}

#[test]
fn a_very_narrow_gap_passes_sight() {
    for (made, place) in BOTH.into_iter().flat_map(|made| [(made, (|house| house) as fn(_) -> _), (made, House::askew)])
    {
        let mut house = House::hall(4, 1);
        for across in [4.0, 8.0, 12.0] {
            house.wall(0, across, [0.0, 4.0], &[[2.0, 2.001]]);
        }
        let house = place(house);
        let [a, b] = [1.0, 15.0].map(|x| house.placement * at(x, 1.0, 2.0005));
        assert!(house.baked(made).may_see(a, b), "{made:?}");
    }
}

#[test]
fn a_sliver_of_a_cell_passes_sight() {
    for (made, thickness) in BOTH.into_iter().flat_map(|made| [1e-5, 1.2e-4, 3e-4, 2e-3].map(|thick| (made, thick))) {
        let mut scene = House::hall(3, 1).scene(made);
        for (x, lean) in [(6.0, 0.0), (6.0 + thickness, 0.0), (6.0 - thickness, 4.0 * thickness)] {
            scene.add_hint(&[at(x, 0.0, 0.0), at(x + lean, 3.0, 0.0), at(x + lean, 3.0, 4.0), at(x, 0.0, 4.0)]);
        }
        let level = baked(&scene);
        for (x, y) in [1.0, 6.0, 6.0 + 0.5 * thickness].into_iter().flat_map(|x| [(x, 0.2), (x, 0.75), (x, 2.8)]) {
            assert!(level.may_see(at(x, y, 1.0), at(11.0, y, 3.0)), "{made:?}, {thickness} m, from {x}");
        }
    }
}

/// A round tower of single triangles, with no floor or roof but flat lids, whose slats may be left out.
fn tower(missing: &[u8]) -> Scene {
    let rim = |slat: u8, y: f32| {
        let angle = f32::from(slat % 48) / 48.0 * std::f32::consts::TAU;
        at(5.0 * scalar::cos(angle), y, 5.0 * scalar::sin(angle))
    };
    let mut scene = Scene::new();
    for slat in 0..48 {
        let [a, b, c, d] = [rim(slat, 0.0), rim(slat + 1, 0.0), rim(slat + 1, 4.0), rim(slat, 4.0)];
        scene.add_triangles([[a, b, Point3::origin()], [c, d, at(0.0, 4.0, 0.0)], [a, a, b]]);
        if !missing.contains(&slat) {
            scene.add_triangles([[a, b, c], [a, d, c]]);
        }
    }
    scene
}

#[test]
fn a_curved_wall_of_soup_hides_until_it_has_a_hole() {
    let (inside, outside) = (at(-2.0, 2.0, 0.0), at(8.0, 2.0, 0.5));
    assert!(!baked(&tower(&[])).may_see(inside, outside));
    assert!(baked(&tower(&[0])).may_see(inside, outside));
}

#[test]
fn a_point_in_no_cell_sees_everything() {
    let mut house = House::hall(2, 1);
    house.solids.push(block([3.0, 0.0, 0.0], [5.0, 3.0, 4.0]).into());
    for made in BOTH {
        let level = house.baked(made);
        for nowhere in [at(1.0, 500.0, 1.0), at(f32::NAN, 0.0, 0.0), at(f32::INFINITY, 0.0, 0.0)] {
            assert!(level.may_see(nowhere, at(1.0, 1.0, 1.0)) && level.may_see(at(1.0, 1.0, 1.0), nowhere));
        }
    }
    assert!(baked(&Scene::new()).may_see(Point3::origin(), at(1.0, 0.0, 0.0)));
}

#[test]
fn any_number_of_threads_bakes_the_same_bytes() {
    for made in BOTH {
        let scene = House::maze(4, &mut Rng::new(5)).scene(made);
        let [one, three] = [Jobs::serial(), Jobs::new(3).unwrap()].map(|jobs| {
            let level = Visibility::build(&scene, &jobs).unwrap();
            level.bake_pvs(&jobs, &Progress::new()).unwrap();
            level.to_bytes()
        });
        assert!(one == three, "{made:?}");
    }
}

#[test]
fn a_cancelled_bake_leaves_a_level_that_works_and_can_be_baked_again() {
    let level = Visibility::build(&House::maze(4, &mut Rng::new(0)).scene(Made::OfBrushes), &Jobs::serial()).unwrap();
    let (a, b) = (at(0.2, 2.9, 0.2), at(15.8, 2.9, 15.8));
    let cancelled = Progress::new();
    cancelled.cancel();
    assert!(level.bake_pvs(&Jobs::serial(), &cancelled).is_err() && !level.has_pvs() && level.may_see(a, b));

    let progress = Progress::new();
    assert!(level.bake_pvs(&Jobs::serial(), &progress).is_ok() && !level.may_see(a, b));
    assert_eq!(progress.fraction(), 1.0);
}
