//! Sounds' ways, against lengths worked out on paper.

use throng_math::Rng;
use throng_visibility::Hearing;

use crate::house::{BOTH, House, Made, at};

#[test]
fn a_sound_in_plain_view_comes_straight_and_clear() {
    let rng = &mut Rng::new(4);
    let house = House::maze(3, rng);
    let (level, mut hearing) = (house.baked(Made::OfBrushes), Hearing::new());
    let pairs = std::iter::repeat_with(|| (house.point(rng), house.point(rng)));
    for (source, listener) in pairs.filter(|&(a, b)| house.is_clear(a, b, |_| false)).take(300) {
        let route = hearing.route(&level, source, listener, |_| false).unwrap();
        assert!((route.distance - (source - listener).norm()).abs() < 0.01, "{route:?}, {source} to {listener}");
        assert_eq!((route.muffling, route.heard_from), (0.0, source));
    }
}

#[test]
fn a_sound_goes_round_by_the_doorway_and_is_heard_from_its_jamb() {
    let mut house = House::hall(2, 1);
    house.wall(0, 4.0, [0.0, 4.0], &[[3.0, 3.8]]);
    let level = house.baked(Made::OfBrushes);
    let route = Hearing::new().route(&level, at(2.4, 1.0, 1.0), at(5.6, 1.0, 1.0), |_| false).unwrap();
    assert!((route.distance - (2.5 + 0.2 + 2.5)).abs() < 0.02, "{route:?}");
    assert!((route.heard_from - at(4.1, 1.0, 3.0)).norm() < 0.05 && route.muffling > 0.1, "{route:?}");
}

#[test]
fn each_shut_door_muffles_once() {
    for made in BOTH {
        let mut house = House::hall(3, 1);
        for across in [4.0, 8.0] {
            house.wall(0, across, [0.0, 4.0], &[[1.5, 2.5]]);
            house.door(0, across, [1.5, 2.5]);
        }
        let level = house.baked(made);
        let clarity = |shut: u32| {
            1.0 - Hearing::new()
                .route(&level, at(1.0, 1.0, 2.0), at(11.0, 1.0, 2.0), |door| door < shut)
                .unwrap()
                .muffling
        };
        assert!(
            [(0, 1.0), (1, 0.3), (2, 0.09)].iter().all(|&(shut, expected)| (clarity(shut) - expected).abs() < 1e-4)
        );
    }
}

#[test]
fn a_sound_prefers_an_open_doorway_to_a_shut_door() {
    let mut house = House::hall(2, 1);
    house.wall(0, 4.0, [0.0, 4.0], &[[0.5, 1.5], [3.0, 3.8]]);
    house.door(0, 4.0, [0.5, 1.5]);
    let level = house.baked(Made::OfBrushes);
    let distance =
        |shut| Hearing::new().route(&level, at(2.4, 1.0, 1.0), at(5.6, 1.0, 1.0), |_| shut).unwrap().distance;
    assert!((distance(false) - 3.2).abs() < 0.02 && (distance(true) - 5.2).abs() < 0.02);
}

#[test]
fn no_sound_passes_a_whole_wall() {
    let mut house = House::hall(2, 1);
    house.wall(0, 4.0, [0.0, 4.0], &[]);
    let (source, listener) = (at(2.0, 1.0, 1.0), at(6.0, 1.0, 1.0));
    for made in BOTH {
        let level = crate::house::baked(house.scene(made).add_inside(listener));
        assert_eq!(Hearing::new().route(&level, source, listener, |_| false), None, "{made:?}");
        assert!(!level.may_see(source, listener));
    }
}

#[test]
fn a_limit_on_the_way_loses_no_sound_that_is_within_it() {
    let rng = &mut Rng::new(5);
    let house = House::maze(3, rng);
    let (level, mut hearing, mut given_up) = (house.baked(Made::OfBrushes), Hearing::new(), 0);
    for _ in 0..300 {
        let (source, listener, reach) = (house.point(rng), house.point(rng), rng.range(1.0..15.0));
        let whole = hearing.route(&level, source, listener, |_| false);
        match hearing.route_within(&level, source, listener, reach, |_| false) {
            Some(route) => assert!(whole.is_some() && route.distance <= 1.3 * reach.max((source - listener).norm())),
            None => {
                assert!(whole.is_none_or(|whole| whole.distance > reach), "{whole:?} within {reach}");
                given_up += 1;
            }
        }
    }
    assert!(given_up > 50);
}
