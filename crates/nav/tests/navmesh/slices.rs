use throng_math::Rng;
use throng_nav::{Link, LinkKind, NavMesh, Path, PathError, PathRules, PathSearch};

use crate::edits::*;
use crate::levels::*;
use crate::paths::awkward_places;

#[test]
fn a_sliced_search_keeps_to_its_budget_and_finds_what_a_whole_one_does() {
    let (mut navmesh, mut rng) = (bake(&boxes(1, 25), &person()), Rng::new(1));
    navmesh.add_link(Link::new(at(-9.0, 0.0, 0.0), at(9.0, 0.0, 0.0), LinkKind::Jump)).unwrap();
    let (mut search, mut whole, mut sliced) = (PathSearch::new(), Path::new(), Path::new());
    for rules in [PathRules::default(), PathRules::default().with_area_cost(0, 2.0)] {
        for ends in awkward_places(&navmesh, 30, &mut rng).windows(2) {
            search.find_between_with(&navmesh, ends[0], ends[1], &rules, &mut whole).unwrap();
            let (work, mut slices) = (search.nodes_visited(), 1);
            search.begin(ends[0], ends[1]);
            while !search.resume(&navmesh, &rules, 3, &mut sliced).unwrap() {
                assert_eq!(search.nodes_visited(), 3 * slices);
                slices += 1;
            }
            assert_eq!((&sliced, search.nodes_visited()), (&whole, work));
        }
    }
    assert_eq!(search.resume(&navmesh, &PathRules::default(), 3, &mut sliced), Err(PathError::NotBegun));
}

/// Searches across [`two_doors`] a node at a time, with a change before each slice. Gives the path and the work.
fn search_during(mut change: impl FnMut(&mut NavMesh, usize)) -> (Path, usize) {
    let (mut navmesh, mut search, mut way) = (bake(&two_doors(), &person()), PathSearch::new(), Path::new());
    search.begin(navmesh.nearest(at(-8.0, 0.0, 0.0)).unwrap(), navmesh.nearest(at(8.0, 0.0, 0.0)).unwrap());
    let is_done = (0..100).any(|slice| {
        change(&mut navmesh, slice);
        search.resume(&navmesh, &PathRules::default(), 1, &mut way).unwrap()
    });
    assert!(is_done && !way.is_partial());
    assert_followable(&navmesh, &way);
    (way, search.nodes_visited())
}

#[test]
fn a_change_elsewhere_costs_a_sliced_search_nothing() {
    let elsewhere = |navmesh: &mut NavMesh, _| _ = navmesh.add_obstacle(&crate_on([7.0, -9.0, 7.5, -8.5]));
    assert_eq!(search_during(elsewhere), search_during(|_, _| {}));
}

#[test]
fn a_sliced_search_sees_a_door_that_is_blocked_under_it() {
    let (_, work) = search_during(|_, _| {});
    for when in 0..work {
        let (way, _) = search_during(|navmesh, slice| {
            if slice == when {
                navmesh.add_obstacle(&crate_on([-0.5, -0.5, 0.5, 0.5])).unwrap();
            }
        });
        assert!(way.length() > 19.0);
    }
}

#[test]
fn a_sliced_search_ends_though_its_start_changes_before_every_slice() {
    search_during(|navmesh, slice| {
        navmesh.add_area(&crate_on([-9.0, -1.0, -7.0 + slice as f32 / 100.0, 1.0]), 1 + slice as u8).unwrap();
    });
}

#[test]
fn a_sliced_search_sees_a_link_that_comes_on_behind_it() {
    let mut navmesh =
        bake(&[floor([-20.0, -5.0, -1.0, 5.0], 0.0), floor([1.0, -5.0, 20.0, 5.0], 0.0)].concat(), &person());
    let jump = |z: f32| Link::new(at(-1.5, 0.0, z), at(1.5, 0.0, z), LinkKind::Jump);
    navmesh.add_links(&[jump(-4.0), jump(4.0).with_cost(100.0)]).unwrap();
    let in_the_gap = navmesh.add_obstacle(&crate_on([-0.1, -5.0, 0.1, -3.0])).unwrap();
    let (mut search, mut way) = (PathSearch::new(), Path::new());
    search.begin(navmesh.nearest(at(-2.0, 0.0, -4.0)).unwrap(), navmesh.nearest(at(2.0, 0.0, -4.0)).unwrap());
    assert!(!search.resume(&navmesh, &PathRules::default(), 1, &mut way).unwrap());
    navmesh.remove_volume(in_the_gap).unwrap();
    assert!(search.resume(&navmesh, &PathRules::default(), 1000, &mut way).unwrap());
    assert!((way.length() - 4.0).abs() < 0.01, "{way:?}");
}

#[test]
fn a_rough_search_does_less_work_for_a_path_at_most_half_as_long_again() {
    let (navmesh, mut rng) = (bake(&boxes(2, 60), &person()), Rng::new(2));
    let (mut search, mut path) = (PathSearch::new(), Path::new());
    for rules in [PathRules::default(), PathRules::default().with_area_cost(0, 2.0)] {
        let mut work = [0, 0];
        for ends in awkward_places(&navmesh, 60, &mut rng).windows(2) {
            let [best, rough] = [(0, rules.clone()), (1, rules.clone().roughly())].map(|(side, rules)| {
                search.find_between_with(&navmesh, ends[0], ends[1], &rules, &mut path).unwrap();
                assert_followable(&navmesh, &path);
                work[side] += search.nodes_visited();
                (path.length(), path.is_partial())
            });
            assert!(rough.0 <= 1.5 * best.0 + 1e-3 && rough.1 == best.1, "{rough:?} and {best:?}");
        }
        assert!(5 * work[1] < 4 * work[0], "{work:?}");
    }
}
