use throng_math::Rng;
use throng_nav::{EditError, Link, LinkKind, Location, NavMesh, Path, PathRules, PathSearch};

use crate::edits::*;
use crate::levels::*;
use crate::oracle::*;

/// Three floors in a row along X: the largest, one across a gap, and a pit beyond that.
fn islands() -> NavMesh {
    let floors =
        [floor([-12.0, -5.0, -1.0, 5.0], 0.0), floor([1.0, -5.0, 6.0, 5.0], 0.0), floor([7.0, -5.0, 12.0, 5.0], -3.0)];
    let mut navmesh = bake(&floors.concat(), &person());
    navmesh.add_links(&[jump(), Link::new(at(5.5, 0.0, 0.0), at(7.5, -3.0, 0.0), LinkKind::Drop)]).unwrap();
    navmesh
}

fn jump() -> Link {
    Link::new(at(-1.5, 0.0, 3.0), at(1.5, 0.0, 3.0), LinkKind::Jump).two_way().with_rise(0.25)
}

fn places() -> [Point; 3] {
    [at(-5.5, 0.0, 0.0), at(5.5, 0.0, 0.0), at(10.0, -3.0, 0.0)]
}

#[test]
fn a_path_says_where_it_takes_each_link() {
    let ([home, _, pit], navmesh) = (places(), NavMesh::from_bytes(&islands().to_bytes()).unwrap());
    let way = path(&navmesh, home, pit);
    assert!(!way.is_partial() && (flat_length(way.points()) - (5.0 + 3.0 + 5.0 + 4.5)).abs() < 1e-4);
    assert!(way.links().iter().map(|link| link.leap.kind).eq([LinkKind::Jump, LinkKind::Drop]));
    for link in way.links() {
        let ends = [link.leap.from, link.leap.to];
        assert_eq!(way.points()[link.point..][..2], ends.map(|end| end.position()));
        assert_eq!(way.polygons()[link.polygon..][..2], ends.map(|end| end.polygon()));
        assert!(navmesh.links_from(link.leap.from.polygon()).any(|leap| leap == link.leap));
    }
    assert_eq!(navmesh.link(way.links()[0].leap.link), Some(&jump()));
    assert_followable(&navmesh, &way);
}

#[test]
fn a_one_way_link_makes_a_trap_that_is_known_without_a_search_and_can_be_avoided() {
    let (navmesh, [home, across, pit]) = (islands(), places());
    let regions = places().map(|place| navmesh.region(navmesh.nearest(place).unwrap()).unwrap());
    let reach = regions.map(|from| regions.map(|to| navmesh.can_reach(from, to)));
    assert_eq!(reach, [[true, true, true], [true, true, true], [false, false, true]]);
    assert_eq!(navmesh.traps(regions[0]), [regions[2]]);
    assert!(path(&navmesh, pit, home).is_partial() && !path(&navmesh, across, home).is_partial());

    let wary = path_with(&navmesh, home, pit, &PathRules::default().avoiding_traps());
    assert!(wary.is_partial() && navmesh.region(wary.end().unwrap()) == Some(regions[1]));
}

#[test]
fn a_forbidden_link_leaves_the_nearest_place_that_can_be_reached_without_it() {
    let (navmesh, [home, _, pit]) = (islands(), places());
    let no_drops = PathRules::default().with_link_factor(LinkKind::Drop, f32::INFINITY);
    for (rules, east) in [(no_drops, 5.65), (PathRules::default().without_links(), -1.35)] {
        let way = path_with(&navmesh, home, pit, &rules);
        assert!(way.is_partial() && (way.end().unwrap().position() - at(east, 0.0, 0.0)).norm() < 0.1, "{way:?}");
    }
}

#[test]
fn a_link_is_off_while_something_covers_an_end_or_stands_in_its_way() {
    let (mut navmesh, [home, across, _]) = (islands(), places());
    let way = path(&navmesh, home, across);
    let cases = [
        (crate_on([1.0, 2.5, 2.0, 3.5]), false),
        (crate_on([-0.1, 2.0, 0.1, 4.0]), false),
        (crate_between([-0.1, 2.0, 0.1, 4.0], [-3.0, 0.0]), true),
        (crate_on([2.0, 2.5, 3.0, 3.5]), true),
    ];
    for (corners, is_on) in cases {
        let id = navmesh.add_obstacle(&corners).unwrap();
        assert_eq!(navmesh.link_ends(way.links()[0].leap.link).is_some(), is_on);
        assert!(is_on || !navmesh.is_intact(&way));
        assert_eq!(path(&navmesh, home, across).is_partial(), !is_on);
        assert_followable(&navmesh, &path(&navmesh, home, across));
        navmesh.remove_volume(id).unwrap();
        assert_followable(&navmesh, &way);
    }
    assert_eq!(navmesh.remove_links(&[way.links()[0].leap.link; 2]), 1);
    assert!(!navmesh.is_intact(&way) && path(&navmesh, home, across).is_partial());
}

#[test]
fn a_link_is_blocked_by_what_the_body_would_touch_and_by_nothing_else() {
    let level = [floor([-6.0, -3.0, 6.0, 3.0], 0.0), floor([-6.0, -3.0, 0.0, 3.0], 4.0)].concat();
    let drop = Link::new(at(-0.5, 4.0, 0.0), at(1.0, 0.0, 0.0), LinkKind::Drop);
    let vault = Link::new(at(2.0, 0.0, 0.0), at(4.0, 0.0, 0.0), LinkKind::Vault).with_rise(1.2);
    let cases = [
        (drop, [-0.1, 0.0], [0.0, 3.0], true),  // a gate under the ledge
        (drop, [0.1, 0.2], [4.0, 5.0], false),  // a parapet on it
        (drop, [0.8, 1.2], [2.0, 2.2], false),  // an awning over the landing
        (vault, [2.9, 3.1], [0.0, 1.2], true),  // the fence itself
        (vault, [2.9, 3.1], [0.0, 1.4], false), // a higher one
        (vault, [2.9, 3.1], [2.0, 2.5], false), // a beam that could be walked under
        (vault, [2.9, 3.1], [3.1, 3.5], true),
    ];
    let whole = bake(&level, &person());
    for (link, [west, east], heights, is_on) in cases {
        let mut navmesh = whole.clone();
        let before = navmesh.add_link(link).unwrap();
        let door = navmesh.add_door(&crate_between([west, -1.0, east, 1.0], heights), 0).unwrap();
        navmesh.set_door_open(0, false).unwrap();
        let ids = [before, navmesh.add_link(link).unwrap()];
        assert_eq!(ids.map(|id| navmesh.link_ends(id).is_some()), [is_on; 2], "{heights:?}");
        navmesh.remove_volume(door).unwrap();
        assert!(ids.iter().all(|&id| navmesh.link_ends(id).is_some()));
    }
}

/// Links at random, with paths checked against the closure of walks that take none.
#[test]
fn paths_with_links_cost_the_least_that_any_chain_of_walks_and_links_does() {
    for (seed, least_factor) in [(1, 1.0), (2, 1.0), (3, 0.0)] {
        let (mut rng, mut navmesh) = (Rng::new(seed), bake(&boxes(seed, 45), &person()));
        (0..5).for_each(|_| _ = navmesh.add_obstacle(&random_hull(&navmesh, &mut rng)));
        let regions: Vec<_> = navmesh.regions().filter(|&region| navmesh.region_area(region) > 1.0).collect();
        let place = |index: usize| {
            let region = if index.is_multiple_of(3) {
                regions[rng.below(regions.len() as u32) as usize]
            } else {
                navmesh.largest_region()
            };
            navmesh.random_point(region, &mut rng).unwrap()
        };
        let places: Vec<Location> = (0..24).map(place).collect();
        let (mut search, mut way) = (PathSearch::new(), Path::new());
        let mut cost = |navmesh: &NavMesh, from: Location, to: Location| {
            search.find_between(navmesh, from, to, &mut way).unwrap();
            assert_followable(navmesh, &way);
            let leaps = way
                .links()
                .iter()
                .map(|link| f64::from(link.leap.cost) - flat_length(&way.points()[link.point..][..2]));
            if way.is_partial() { f64::INFINITY } else { flat_length(way.points()) + leaps.sum::<f64>() }
        };
        let mut least: Vec<Vec<_>> =
            places.iter().map(|&from| places.iter().map(|&to| cost(&navmesh, from, to)).collect()).collect();

        for first in (0..16).step_by(2) {
            let link = Link::new(places[first].position(), places[first + 1].position(), LinkKind::Custom(0));
            let link = link.with_cost(link.cost * rng.range(least_factor..1.2));
            navmesh.add_link(link).unwrap();
            least[first][first + 1] = least[first][first + 1].min(link.cost.into());
        }
        let pairs = || (0..24).flat_map(|from| (0..24).map(move |to| (from, to)));
        for (via, (from, to)) in (0..24).flat_map(|via| pairs().map(move |pair| (via, pair))) {
            least[from][to] = least[from][to].min(least[from][via] + least[via][to]);
        }
        for (from, to) in pairs().step_by(3) {
            let (found, least) = (cost(&navmesh, places[from], places[to]), least[from][to]);
            assert!(
                found == least || (0.98 * least - 1e-3..1.04 * least + 1e-3).contains(&found),
                "{found} for {least}"
            );
        }
    }
}

#[test]
fn random_reachable_points_are_spread_by_area_over_what_links_lead_to() {
    let (navmesh, mut rng) = (islands(), Rng::new(1));
    let [home, _, pit] = places().map(|place| navmesh.nearest(place).unwrap());
    let mut share_in_pit = |from| {
        (0..4000).filter(|_| navmesh.random_reachable_point(from, &mut rng).unwrap().position().y < -1.0).count() as f32
            / 4000.0
    };
    assert_eq!(share_in_pit(pit), 1.0);
    assert!((share_in_pit(home) - 4.3 / (10.3 + 4.3 + 4.3)).abs() < 0.02);
}

#[test]
fn one_faulty_link_keeps_all_of_its_batch_out() {
    let mut navmesh = square(5.0);
    let lost = Link::new(at(f32::NAN, 0.0, 0.0), at(0.0, 0.0, 0.0), LinkKind::Jump);
    assert!(matches!(navmesh.add_links(&[jump(), lost]), Err(EditError::TooFar { .. })));
    let refusal = navmesh.add_link(jump().with_cost(-1.0)).unwrap_err();
    assert_eq!(refusal.to_string(), "a link's cost is -1, but must be finite and at least 0");
    assert_eq!(navmesh.links().count(), 0);
}
