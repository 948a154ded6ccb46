//! Links that are found, on levels whose answers are plain to see.

mod expansion;

use throng_jobs::{Jobs, Progress};
use throng_math::{Ray, Vector3};
use throng_nav::LinkKind::{Drop, Jump, Vault};
use throng_nav::links::{Abilities, Found, Ladder, LinkFinder};
use throng_nav::{BakeError, LinkKind};
use throng_spatial::TriangleMesh;

use crate::levels::{self, Level, Point, at, bake, block, floor, person, placed, turned};

fn found(level: &Level, abilities: &Abilities) -> Found {
    LinkFinder::new(&bake(level, &person()), level).find(abilities, &Jobs::serial()).unwrap()
}

/// The moves from one point to another and those back, where there is a way. They must not depend on the level's angle.
#[track_caller]
fn moves(level: &Level, ends: [Point; 2], abilities: &Abilities) -> [Option<Vec<LinkKind>>; 2] {
    let [straight, askew] = [0.0, 0.6].map(|angle| {
        let (level, [start, goal]) = (placed(level, angle, Vector3::zeros()), ends.map(|end| turned(end, angle)));
        let mut navmesh = bake(&level, &person());
        navmesh.add_links(&found(&level, abilities).links).unwrap();
        [(start, goal), (goal, start)].map(|(start, goal)| {
            let path = levels::path(&navmesh, start, goal);
            (!path.is_partial()).then(|| path.links().iter().map(|link| link.leap.kind).collect::<Vec<_>>())
        })
    });
    assert_eq!(straight, askew);
    straight
}

fn west_and_east(level: &Level, west_height: f32, abilities: &Abilities) -> [Option<Vec<LinkKind>>; 2] {
    moves(level, [at(-4.0, west_height, 0.0), at(4.0, 0.0, 0.0)], abilities)
}

fn by(kind: LinkKind) -> Option<Vec<LinkKind>> {
    Some(vec![kind])
}

fn gap(width: f32, west_height: f32) -> Level {
    [floor([-6.0, -2.0, -width / 2.0, 2.0], west_height), floor([width / 2.0, -2.0, 6.0, 2.0], 0.0)].concat()
}

fn ledge(height: f32) -> Level {
    [block([-6.0, -2.0, 0.0, 2.0], height), floor([0.0, -2.0, 6.0, 2.0], 0.0)].concat()
}

fn fence(height: f32) -> Level {
    [floor([-6.0, -2.0, 6.0, 2.0], 0.0), block([-0.05, -3.0, 0.05, 3.0], height)].concat()
}

#[test]
fn a_gap_is_jumped_up_to_the_agents_limit() {
    let person = Abilities::default();
    for width in [0.4, 1.2, 1.9] {
        assert_eq!(west_and_east(&gap(width, 0.0), 0.0, &person), [by(Jump), by(Jump)], "{width}");
    }
    assert_eq!(west_and_east(&gap(2.1, 0.0), 0.0, &person), [None, None]);
    assert_eq!(west_and_east(&gap(4.0, 0.0), 0.0, &person.clone().with_jump(4.2)), [by(Jump), by(Jump)]);
    assert_eq!(west_and_east(&gap(1.2, 0.0), 0.0, &person.clone().with_jump(0.0)), [None, None]);
    assert_eq!(west_and_east(&gap(1.5, 1.2), 1.2, &person), [by(Jump), None]);
}

#[test]
fn a_ledge_is_vaulted_and_dropped_from_up_to_the_agents_limits() {
    let heights = [(0.52, true, true), (1.5, true, true), (1.6, true, false), (3.0, true, false), (3.1, false, false)];
    for (height, drops, vaults) in heights {
        let expected = [by(Drop).filter(|_| drops), by(Vault).filter(|_| vaults)];
        assert_eq!(west_and_east(&ledge(height), height, &Abilities::default()), expected, "{height}");
    }
    assert_eq!(west_and_east(&ledge(20.0), 20.0, &Abilities::default().with_drop(25.0)), [by(Drop), None]);
}

#[test]
fn a_platform_is_left_for_the_floor_that_runs_on_under_it() {
    let level = [floor([-6.0, -6.0, 6.0, 6.0], 0.0), floor([-5.0, -1.0, -2.0, 1.0], 2.5)].concat();
    assert_eq!(west_and_east(&level, 2.5, &Abilities::default()), [by(Drop), None]);
}

#[test]
fn a_fence_is_vaulted_unless_it_is_too_high() {
    assert_eq!(west_and_east(&fence(1.4), 0.0, &Abilities::default()), [by(Vault), by(Vault)]);
    assert!((found(&fence(1.2), &Abilities::default()).links[0].rise - 1.2).abs() < 0.05);
    assert_eq!(west_and_east(&fence(1.6), 0.0, &Abilities::default()), [None, None]);
    assert_eq!(west_and_east(&fence(0.7), 0.0, &Abilities::default().with_vault(0.0)), [None, None]);
}

#[test]
fn the_whole_body_must_fit() {
    let beam = placed(&block([-0.05, -3.0, 0.05, 3.0], 0.1), 0.0, Vector3::new(0.0, 1.5, 0.0));
    let bars = (-8..8).flat_map(|bar| block([0.0, bar as f32 * 0.4, 0.02, bar as f32 * 0.4 + 0.02], 4.0)).collect();
    for in_the_way in [beam, bars] {
        assert_eq!(west_and_east(&[gap(1.2, 0.0), in_the_way].concat(), 0.0, &Abilities::default()), [None, None]);
    }
    let ceiling = floor([-1.0, -3.0, 1.0, 3.0], 2.2);
    assert_eq!(west_and_east(&[fence(1.3), ceiling].concat(), 0.0, &Abilities::default()), [None, None]);
}

#[test]
fn nothing_is_vaulted_that_is_as_easily_walked_round() {
    let post = [floor([-6.0, -6.0, 6.0, 6.0], 0.0), block([-0.1, -0.6, 0.1, 0.6], 1.0)].concat();
    assert_eq!(found(&post, &Abilities::default()).links, []);
}

#[test]
fn a_repeated_ledge_is_swept_once_and_its_links_are_spaced() {
    let terrace = |index: usize| block([3.0 * index as f32, 0.0, 3.0 * (index + 1) as f32, 20.0], 2.0 * index as f32);
    let found = found(&(0..6).flat_map(terrace).collect(), &Abilities::default().with_spacing(2.0));
    assert!(found.lookups > 100 && found.hit_rate() > 0.9, "{} of {}", found.shapes, found.lookups);
    assert!((5 * 6..=5 * 11).contains(&found.links.len()), "{}", found.links.len());
}

#[test]
fn no_link_in_rubble_takes_the_chest_through_a_triangle_at_any_thread_count() {
    for seed in 0..3 {
        let level = levels::rubble(seed);
        let (navmesh, solids) = (bake(&level, &person()), TriangleMesh::new(&level).unwrap());
        let abilities = Abilities::default().with_vault(0.0);
        let [found, again] = [Jobs::serial(), Jobs::new(3).unwrap()]
            .map(|jobs| LinkFinder::new(&navmesh, &level).find(&abilities, &jobs).unwrap());
        assert!(found == again && found.links.iter().any(|link| link.kind == Drop));
        for link in found.links.iter().filter(|link| link.kind == Drop) {
            let chest =
                [link.start, at(link.end.x, link.start.y, link.end.z), link.end].map(|feet| feet + Vector3::y());
            assert!(chest.windows(2).all(|leg| solids.any_hit(&Ray::new(leg[0], leg[1] - leg[0]), 1.0).is_none()));
        }
    }
}

#[test]
fn a_ladder_is_climbed_from_the_side_that_has_room() {
    let level = [floor([-6.0, -4.0, 6.0, 4.0], 0.0), block([-5.0, -2.0, 0.0, 2.0], 6.0)].concat();
    let leaning = Ladder::around(&[at(1.0, 0.0, -0.2), at(1.0, 0.0, 0.2), at(0.05, 6.8, -0.2), at(0.05, 6.8, 0.2)]);
    let ladders = [leaning, Ladder::new(at(4.0, 0.0, 0.0), at(4.0, 6.0, 0.0))];
    let navmesh = bake(&level, &person());
    let found =
        LinkFinder::new(&navmesh, &level).with_ladders(&ladders).find(&Abilities::none(), &Jobs::serial()).unwrap();
    let [link] = &found.links[..] else { panic!("{found:?}") };
    assert!(link.is_two_way && link.kind == LinkKind::Ladder && link.start.y == 6.0 && link.end.x > 0.0);
    assert_eq!(found.unusable_ladders, [1]);
}

#[test]
fn bad_input_and_cancelling_are_errors() {
    let (mut level, jobs) = (gap(1.0, 0.0), Jobs::serial());
    let (navmesh, progress) = (bake(&level, &person()), Progress::new());
    let error = LinkFinder::new(&navmesh, &level).find(&Abilities::default().with_drop(f32::NAN), &jobs).unwrap_err();
    assert!(error.to_string().contains("the agent's drop"));
    progress.cancel();
    let cancelled = LinkFinder::new(&navmesh, &level).with_progress(&progress).find(&Abilities::default(), &jobs);
    assert_eq!(cancelled, Err(BakeError::Cancelled));
    level[2][1].x = f32::NAN;
    assert_eq!(
        LinkFinder::new(&navmesh, &level).find(&Abilities::default(), &jobs),
        Err(BakeError::NotFinite { triangle: 2 })
    );
}
