use throng_jobs::Jobs;
use throng_math::{Aabb, Rng, Vector3};
use throng_nav::links::{Abilities, LinkFinder};
use throng_nav::{BakeError, EditError, LazyNavMesh, Link, LinkKind, Location, NavMesh, Path, PathRules, PathSearch};

use crate::edits::*;
use crate::levels::*;
use crate::paths::awkward_places;

fn banks() -> Level {
    [floor([-20.0, -10.0, -2.0, 10.0], 0.0), floor([2.0, -10.0, 20.0, 10.0], 0.0)].concat()
}

fn swap(navmesh: &mut NavMesh, level: &Level, changed: &Level) -> usize {
    let tiles = navmesh.rebake(&Aabb::around(changed.concat())).unwrap().run(level, &Jobs::serial()).unwrap();
    let count = tiles.count();
    navmesh.swap_in(tiles).unwrap();
    count
}

#[test]
fn a_drawbridge_rebakes_only_its_tiles_and_changes_nothing_until_it_is_swapped_in() {
    let (bridge, jobs) = (floor([-2.0, -1.0, 2.0, 1.0], 0.0), Jobs::new(2).unwrap());
    let (mut navmesh, lowered) = (bake(&banks(), &person()), [banks(), bridge.clone()].concat());
    let (west, east) = (at(-15.0, 0.0, 0.0), at(15.0, 0.0, 0.0));
    let stroll = path(&navmesh, at(-18.0, 0.0, -8.0), at(-8.0, 0.0, 8.0));

    let (rebake, level) = (navmesh.rebake(&Aabb::around(bridge.concat())).unwrap(), lowered.clone());
    let job = jobs.spawn(move || rebake.run(&level, &Jobs::serial()));
    let barrel = crate_on([-0.2, 0.5, 0.2, 0.9]);
    navmesh.add_obstacle(&barrel).unwrap();
    let link = navmesh.add_link(Link::new(at(0.0, 0.0, -0.5), at(3.0, 0.0, -3.0), LinkKind::Jump)).unwrap();
    let tiles = job.wait().unwrap();
    assert!(tiles.count() == 4 && path(&navmesh, west, east).is_partial() && navmesh.link_ends(link).is_none());

    navmesh.swap_in(tiles).unwrap();
    let mut fresh = bake(&lowered, &person());
    fresh.add_obstacle(&barrel).unwrap();
    assert_same(&navmesh, &fresh);
    assert_followable(&navmesh, &stroll);
    let crossing = path(&navmesh, west, east);
    assert!(!crossing.is_partial() && navmesh.link_ends(link).is_some());

    swap(&mut navmesh, &banks(), &bridge);
    assert!(!navmesh.is_intact(&crossing) && navmesh.is_intact(&stroll));
    assert_same(&navmesh, &bake(&banks(), &person()));
}

#[test]
fn any_rebakes_leave_the_mesh_that_is_baked_whole() {
    let (mut rng, mut level) = (Rng::new(1), boxes(1, 10));
    let mut navmesh = bake(&level, &person());
    for _ in 0..12 {
        let place = Vector3::new(rng.range(-9.0..13.0), 0.0, rng.range(-9.0..13.0));
        let wall = placed(&block([-2.0, -0.8, 2.0, 0.8], rng.range(0.2..3.0)), rng.range(0.0..3.0), place);
        level.extend(&wall);
        assert!(swap(&mut navmesh, &level, &wall) <= 9);
    }
    assert_sound(&navmesh);
    assert_eq!(navmesh.to_bytes(), bake(&level, &person()).to_bytes());
    swap(&mut navmesh, &Vec::new(), &level);
    assert_eq!(NavMesh::from_bytes(&navmesh.to_bytes()).unwrap().polygon_count(), 0);
}

#[test]
fn rebakes_among_volumes_and_links_leave_the_mesh_that_is_loaded_afresh() {
    let (mut rng, mut level) = (Rng::new(2), boxes(2, 10));
    let mut navmesh = bake(&level, &person());
    for _ in 0..12 {
        (0..3).for_each(|_| _ = navmesh.add_obstacle(&random_hull(&navmesh, &mut rng)));
        let places: Vec<_> = awkward_places(&navmesh, 12, &mut rng).iter().map(Location::position).collect();
        let jump = |&start: &Point| Link::new(start, start + Vector3::new(1.5, 0.0, 1.0), LinkKind::Jump).two_way();
        navmesh.add_links(&places[..4].iter().map(jump).collect::<Vec<_>>()).unwrap();
        let wall =
            placed(&block([-2.0, -0.4, 2.0, 0.4], rng.range(0.2..3.0)), rng.range(0.0..3.0), places[0].coords / 2.0);
        level.extend(&wall);
        swap(&mut navmesh, &level, &wall);

        let fresh = NavMesh::from_bytes(&navmesh.to_bytes()).unwrap();
        assert_same(&navmesh, &fresh);
        let describe = |navmesh: &NavMesh| {
            let ends = |(id, _)| navmesh.link_ends(id).map(|ends| ends.map(|end| end.position()));
            let way = |ends: &[Point]| {
                let mut way = Path::new();
                PathSearch::new().find(navmesh, ends[0], ends[1], &mut way).map(|()| way.points().to_vec())
            };
            (navmesh.links().map(ends).collect::<Vec<_>>(), places.windows(2).map(way).collect::<Vec<_>>())
        };
        assert_eq!(describe(&navmesh), describe(&fresh));
    }
    assert_sound(&navmesh);
}

#[test]
fn automatic_links_go_with_their_ground_and_are_found_again_round_it() {
    let open = [floor([-6.0, -15.0, -0.6, 15.0], 0.0), floor([0.6, -15.0, 6.0, 15.0], 0.0)].concat();
    let wall = block([-0.05, -5.0, 0.05, 5.0], 4.0);
    let find = |finder: LinkFinder<'_>| finder.find(&Abilities::default(), &Jobs::serial()).unwrap().links;
    let mut baked = bake(&open, &person());
    baked.add_links(&find(LinkFinder::new(&baked, &open))).unwrap();
    let by_hand = baked.add_link(Link::new(at(-1.0, 0.0, 0.0), at(-4.0, 0.0, 0.0), LinkKind::Jump)).unwrap();
    let mut navmesh = NavMesh::from_bytes(&baked.to_bytes()).unwrap();
    let (count, far_off) = (navmesh.links().count(), path(&navmesh, at(-2.0, 0.0, 13.0), at(2.0, 0.0, 13.0)));

    for (level, lengths) in [([&open[..], &wall].concat(), 10.0..16.0), (open, 4.0..5.0)] {
        swap(&mut navmesh, &level, &wall);
        assert!(path(&navmesh, at(-2.0, 0.0, 0.0), at(2.0, 0.0, 0.0)).length() > 10.0);
        let changed = Aabb::around(wall.concat());
        navmesh.add_links(&find(LinkFinder::new(&navmesh, &level).around(&changed))).unwrap();
        assert!(lengths.contains(&path(&navmesh, at(-2.0, 0.0, 0.0), at(2.0, 0.0, 0.0)).length()));
        assert_eq!(find(LinkFinder::new(&navmesh, &level).around(&changed)), []);
    }
    assert!(navmesh.links().count().abs_diff(count) <= 2 && navmesh.link(by_hand).is_some());
    assert!(navmesh.is_intact(&far_off));
}

#[test]
fn a_lazy_navmesh_bakes_the_way_round_costly_ground() {
    let mut lazy = LazyNavMesh::new(floor([-15.0, -15.0, 15.0, 15.0], 0.0), &person(), &Jobs::serial()).unwrap();
    lazy.navmesh_mut().add_area(&crate_on([-1.0, -15.0, 1.0, 11.0]), 1).unwrap();
    let (rules, mut way) = (PathRules::default().with_area_cost(1, 50.0), Path::new());
    lazy.find(at(-2.0, 0.0, 0.0), at(2.0, 0.0, 0.0), &rules, &mut way).unwrap();
    assert!(way.points().iter().any(|point| point.z > 10.9), "{way:?}");
}

#[test]
fn ground_that_a_rebake_took_away_is_not_baked_lazily_from_the_old_triangles() {
    let mut lazy = LazyNavMesh::new(banks(), &person(), &Jobs::serial()).unwrap();
    swap(lazy.navmesh_mut(), &Vec::new(), &banks());
    lazy.bake_within(&Aabb::around(banks().concat()));
    assert_eq!(lazy.navmesh().polygon_count(), 0);
}

#[test]
fn a_rebake_is_only_for_the_baked_mesh_that_planned_it() {
    let everywhere = Aabb::new(at(-99.0, 0.0, -99.0), at(99.0, 0.0, 99.0));
    assert_eq!(square(1.0).rebake(&everywhere).unwrap_err(), BakeError::NotBaked);
    let [navmesh, mut other] = [0.3, 0.6].map(|radius| bake(&banks(), &person().with_agent_radius(radius)));
    assert_eq!(navmesh.rebake(&everywhere.grown(f32::NAN)).unwrap_err(), BakeError::NotABox);
    let tiles = navmesh.rebake(&everywhere.grown(f32::INFINITY)).unwrap().run(&banks(), &Jobs::serial()).unwrap();
    assert_eq!(other.swap_in(tiles), Err(EditError::ForeignTiles));
}

#[test]
fn a_lazy_mesh_bakes_few_tiles_and_finds_the_paths_of_a_whole_one() {
    let level = [floor([-30.0, -30.0, 30.0, 30.0], 0.0), block([-0.5, -30.0, 0.5, 9.0], 3.0)].concat();
    let (mut whole, mut way) = (bake(&level, &person()), Path::new());
    let mut lazy = LazyNavMesh::new(level, &person(), &Jobs::serial()).unwrap();
    for navmesh in [&mut whole, lazy.navmesh_mut()] {
        navmesh.add_obstacle(&crate_on([-1.0, 9.0, 1.0, 11.0])).unwrap();
    }
    let count = lazy.unbaked_tiles();
    assert_eq!((count, lazy.navmesh().polygon_count()), (169, 0));

    for (goal, most) in [(at(-12.0, 0.0, 3.0), 15), (at(3.0, 0.0, 0.0), 70), (at(0.0, 3.0, 0.0), 169)] {
        lazy.find(at(-3.0, 0.0, 0.0), goal, &PathRules::default(), &mut way).unwrap();
        assert_eq!(way.points(), path(&whole, at(-3.0, 0.0, 0.0), goal).points());
        assert!(count - lazy.unbaked_tiles() <= most, "{lazy:?}");
    }
    lazy.bake_within(&whole.bounds());
    assert_same(lazy.navmesh(), &whole);
}

#[test]
fn agents_that_share_voxels_get_the_meshes_that_they_would_alone() {
    let dog = person().with_agent_radius(0.2).with_agent_height(0.6).with_agent_climb(0.2);
    let ogre = person().with_agent_radius(0.7).with_agent_height(3.0).with_agent_climb(0.8);
    let agents = [person(), dog.with_cell_size(0.09), ogre];
    for level in [rubble(1), two_doors(), spiral_stair(2)] {
        let together = NavMesh::bake_sizes(&level, &agents, &Jobs::serial()).unwrap();
        let alone = agents.each_ref().map(|agent| bake(&level, &agent.clone().with_cell_size(0.09)));
        assert_eq!(together[2].to_bytes(), alone[2].to_bytes());
        // The narrower agents' cells are counted from a corner that is further out, and so round otherwise.
        for (together, alone) in together.iter().zip(&alone) {
            assert_eq!(together.regions().count(), alone.regions().count());
            assert!((area_of(together) / area_of(alone) - 1.0).abs() < 0.01);
        }
    }
    let goat = person().with_max_slope(1.2);
    let result = NavMesh::bake_sizes(&two_doors(), &[person(), goat], &Jobs::serial());
    assert_eq!(result.unwrap_err(), BakeError::Unshared("steepest slope"));
}
