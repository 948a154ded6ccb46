//! The walk through portals.

use throng_jobs::Jobs;
use throng_math::{Frustum, Matrix4, Point3, Rng, Vector3, projection};
use throng_visibility::{Sight, Visibility};

use crate::house::{BOTH, House, Made, at, block, camera, speck};

fn look(level: &Visibility, eye: Point3<f32>, target: Point3<f32>, shut: &[u32]) -> Sight {
    let mut sight = Sight::new();
    sight.look(level, &camera(eye, target), |door| shut.contains(&door));
    sight
}

/// Two rooms, parted at x = 4.
fn two_rooms(doorways: &[[f32; 2]]) -> House {
    let mut house = House::hall(2, 1);
    house.wall(0, 4.0, [0.0, 4.0], doorways);
    house
}

fn check_against_rays(house: &House, level: &Visibility, rng: &mut Rng) {
    let (mut sight, mut hidden, mut culled) = (Sight::new(), 0, 0);
    for view in 0..120 {
        let mut eye = house.point(rng);
        if view % 2 == 0 {
            let portal = &level.portals()[rng.below(level.portals().len() as u32) as usize];
            let inside = portal.corners().reduce(|mean, corner| mean.lerp(&corner, rng.unit())).unwrap();
            eye = house.placement.inverse_transform_point(&inside);
        }
        let doors = rng.next_u32();
        let is_shut = |door: u32| doors >> door & 1 == 1;
        let matrix = camera(house.placement * eye, house.placement * house.point(rng));
        sight.look(level, &matrix, is_shut);
        for _ in 0..200 {
            let point = house.point(rng);
            let (placed, bounds) = (house.placement * point, speck(house.placement * point));
            if !Frustum::from_view_projection(&matrix).intersects_aabb(&bounds) {
                assert!(!sight.sees(level, &bounds));
            } else if house.is_clear(eye, point, is_shut) {
                assert!(sight.sees(level, &bounds), "view {view}: {point} from {eye}");
                assert!(sight.sees_in(&level.cells_touching([[placed; 3]]), &bounds));
            } else {
                hidden += 1;
                culled += usize::from(!sight.sees(level, &bounds));
            }
        }
    }
    assert!(culled * 10 > hidden * 6, "{culled} of {hidden} culled");
}

#[test]
fn whatever_a_ray_reaches_is_seen_with_any_doors_shut() {
    for (made, seed) in [(Made::OfSoup, 8), (Made::OfBrushes, 8), (Made::OfBrushes, 11), (Made::OfBrushes, 17)] {
        let rng = &mut Rng::new(seed);
        let house = House::maze(4, rng).askew();
        check_against_rays(&house, &house.baked(made), rng);
    }
}

#[test]
fn the_walk_culls_before_there_is_a_pvs() {
    let rng = &mut Rng::new(9);
    for made in BOTH {
        let house = House::maze(4, rng);
        check_against_rays(&house, &Visibility::build(&house.scene(made), &Jobs::serial()).unwrap(), rng);
    }
}

#[test]
fn an_opening_at_the_edge_of_the_screen_shows_what_is_behind_it() {
    // The screen's edge is the line z = x - 0.5, so a millimetre of the doorway is on it.
    let level = two_rooms(&[[3.399, 3.9]]).baked(Made::OfBrushes);
    let sight = look(&level, at(1.0, 1.0, 0.5), at(4.0, 1.0, 0.5), &[]);
    assert!(sight.sees(&level, &speck(at(4.3, 1.0, 3.7995))));
    assert!(!sight.sees(&level, &speck(at(6.0, 1.0, 1.0))));
}

#[test]
fn a_cell_seen_through_several_portals_shows_the_union_of_the_views() {
    for made in BOTH {
        let level = two_rooms(&[[0.5, 1.2], [2.8, 3.5]]).baked(made);
        let sight = look(&level, at(0.5, 1.0, 2.0), at(4.0, 1.0, 2.0), &[]);
        assert!([0.3, 3.7].iter().all(|&z| sight.sees(&level, &speck(at(5.5, 1.0, z)))), "{made:?}");
    }
}

#[test]
fn a_camera_on_near_or_just_past_a_portal_sees_both_sides() {
    for made in BOTH {
        let level = two_rooms(&[[0.3, 3.7]]).baked(made);
        for (x, step) in
            [3.9, 4.1].into_iter().flat_map(|x| [-0.06, -1e-3, -1e-6, 0.0, 1e-6, 1e-3, 0.06].map(|by| (x, by)))
        {
            let sight = look(&level, at(x + step, 1.0, 1.0), at(x + step, 1.0, 4.0), &[]);
            assert!([2.5, 5.5].iter().all(|&x| sight.sees(&level, &speck(at(x, 1.0, 3.5)))), "{made:?}, {x} + {step}");
        }
    }
}

#[test]
fn a_shut_door_hides_the_next_room_but_not_who_stands_in_the_doorway() {
    for made in BOTH {
        let mut house = two_rooms(&[[1.5, 2.5]]);
        house.door(0, 4.0, [1.5, 2.5]);
        let level = house.baked(made);
        let (beyond, in_doorway) = (at(7.0, 1.0, 2.0), block([3.8, 0.0, 1.8], [4.8, 1.8, 2.2]));
        assert!(look(&level, at(1.0, 1.0, 2.0), beyond, &[]).sees(&level, &speck(beyond)));
        assert!(!look(&level, at(1.0, 1.0, 2.0), beyond, &[0]).sees(&level, &speck(beyond)), "{made:?}");
        assert!(
            [1.0, 7.0]
                .iter()
                .all(|&x| look(&level, at(x, 1.0, 2.0), at(4.0, 1.0, 2.0), &[0]).sees(&level, &in_doorway))
        );
        assert!(level.may_see(at(1.0, 1.0, 2.0), beyond));
    }
}

#[test]
fn a_door_blocks_only_what_it_covers() {
    let mut house = two_rooms(&[[1.0, 3.0]]);
    house.door(0, 4.0, [1.0, 2.0]);
    house.door(0, 4.0, [2.0, 3.0]);
    let level = house.baked(Made::OfBrushes);
    for (shut, expected) in [(&[0][..], [false, true]), (&[1], [true, false]), (&[0, 1], [false; 2])] {
        let sight = look(&level, at(1.0, 1.0, 2.0), at(4.0, 1.0, 2.0), shut);
        assert_eq!([1.0, 3.0].map(|z| sight.sees(&level, &speck(at(7.0, 1.0, z)))), expected);
    }
}

#[test]
fn a_near_plane_that_pokes_through_a_wall_sees_beyond_it() {
    for made in BOTH {
        let level = two_rooms(&[[0.1, 0.2]]).baked(made);
        let long_lens = projection::perspective(0.5, 1.0, 0.5, 50.0).unwrap();
        let mut sight = Sight::new();
        sight.look(
            &level,
            &(long_lens * Matrix4::look_at_rh(&at(3.8, 1.0, 3.0), &at(8.0, 1.0, 3.0), &Vector3::y())),
            |_| true,
        );
        assert!(sight.sees(&level, &speck(at(7.0, 1.0, 3.0))), "{made:?}");
    }
}

#[test]
fn a_camera_outside_every_cell_sees_all_of_its_frustum() {
    for made in BOTH {
        let level = two_rooms(&[[1.0, 2.0]]).baked(made);
        let sight = look(&level, at(4.0, 30.0, 10.0), at(4.0, 0.0, 2.0), &[]);
        assert!(sight.sees(&level, &speck(at(7.0, 1.0, 3.0))) && !sight.sees(&level, &speck(at(4.0, 40.0, 10.0))));
    }
}

#[test]
fn a_warm_walk_allocates_nothing() {
    let level = House::maze(3, &mut Rng::new(1)).baked(Made::OfBrushes);
    let (mut sight, matrix) = (Sight::new(), camera(at(1.0, 1.0, 1.0), at(9.0, 1.0, 9.0)));
    let mut frame = || {
        sight.look(&level, &matrix, |_| false);
        assert!(sight.sees(&level, &speck(at(1.2, 1.0, 1.2))));
    };
    frame();
    frame();
    assert_eq!(allocation_counter::measure(frame).count_total, 0);
}
