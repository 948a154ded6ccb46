use throng_jobs::Jobs;
use throng_math::{Aabb, Rng, Vector3};
use throng_nav::{BakeError, EditError, LazyNavMesh, Link, LinkKind, NavMesh, Path, PathRules};

use crate::edits::*;
use crate::levels::*;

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
