//! Jumps, drops, vaults and ladders.

use throng_crowd::{AgentSettings, Crowd, CrowdSettings, Event, LinkMove, Status};
use throng_math::Point3;
use throng_nav::links::{Abilities, LinkFinder};
use throng_nav::{BakeSettings, Link, LinkKind, PathRules};

use crate::scene::{Scene, at, count_closer_than, floor};

/// Two floors on either side of x = 0, `gap` metres apart, and a link across. The second is `height` metres up.
fn two_floors(kind: LinkKind, gap: f32, height: f32) -> Scene {
    let floors = [floor([-12.0, -5.0, -gap / 2.0, 5.0], 0.0), floor([gap / 2.0, -5.0, 12.0, 5.0], height)];
    let mut scene = Scene::baked(floors.as_flattened(), &BakeSettings::default());
    let reach = gap / 2.0 + 0.45;
    scene.navmesh.add_link(Link::new(at(-reach, 0.0), Point3::new(reach, height, 0.0), kind).two_way()).unwrap();
    scene
}

fn moves(scene: &Scene) -> impl Iterator<Item = &LinkMove> {
    scene.crowd.link_moves().iter().flatten()
}

#[test]
fn an_agent_reports_each_kind_of_move_and_never_passes_through_the_ledge() {
    use LinkKind::{Custom, Drop, Jump, Ladder, Vault};
    let links = [(Jump, 1.5, 0.0), (Jump, 1.5, -2.0), (Drop, 0.0, -2.5), (Vault, 0.0, 1.2), (Ladder, 0.0, 4.0)];
    for (kind, gap, height) in links.into_iter().chain([(Ladder, 0.0, -4.0), (Custom(7), 3.0, 0.0)]) {
        for dt in [1.0 / 60.0, 0.1] {
            let mut scene = Scene { dt, ..two_floors(kind, gap, height) };
            let id = scene.send(at(-4.0, 2.0), Point3::new(4.0, height, 2.0));
            let (mut last, mut seconds) = (scene.position(id), 0.0);
            scene.watch(14.0, |scene| {
                let position = scene.position(id);
                let ground = if position.x < 0.0 { 0.0 } else { height };
                assert!(position.x.abs() < gap / 2.0 + 0.1 || position.y > ground - 0.1, "{kind:?}: {position}");
                assert!((position - last).norm() < 9.0 * dt, "{kind:?} leaps from {last} to {position}");
                seconds += moves(scene).count() as f32 * dt;
                last = position;
            });
            let [Event::LinkBegun(_, begun), Event::LinkEnded(_, ended), Event::Became(_, Status::Arrived)] =
                scene.events[..]
            else {
                panic!("{kind:?}: {:?}", scene.events)
            };
            assert_eq!((begun.kind, begun.progress, ended.progress), (kind, 0.0, 1.0));
            assert!(begun.start.x < 0.0 && (begun.end.y - height).abs() < 0.05);
            assert!((seconds - begun.duration).abs() <= 1.01 * dt);
        }
    }
}

#[test]
fn two_crowds_cross_a_gap_and_a_ledge_by_links_that_were_found_for_them() {
    let floors = [([-14.0, -6.0], 0.0), ([-4.6, 3.0], 0.0), ([3.0, 14.0], 1.2)];
    let mut triangles: Vec<_> = floors.iter().flat_map(|&([x0, x1], y)| floor([x0, -5.0, x1, 5.0], y)).collect();
    let [a, b, c, d] = [(0.0, -5.0), (0.0, 5.0), (1.2, 5.0), (1.2, -5.0)].map(|(y, z)| Point3::new(3.0, y, z));
    triangles.extend([[a, b, c], [a, c, d]]);
    let mut scene = Scene { dt: 0.1, ..Scene::baked(&triangles, &BakeSettings::default()) };
    let found = LinkFinder::new(&scene.navmesh, &triangles).find(&Abilities::default(), &scene.jobs).unwrap();
    scene.navmesh.add_links(&found.links).unwrap();
    for i in 0..24 {
        let (x, z) = (10.0 + (i / 8) as f32, (i % 8) as f32 - 3.5);
        scene.send(at(-x, z), Point3::new(x, 1.2, z));
        scene.send(Point3::new(x, 1.2, z), at(-x, z));
    }
    let mut inside_another = 0;
    scene.watch(90.0, |scene| inside_another += count_closer_than(scene.crowd.positions(), 0.8 * 0.6));

    assert_eq!(scene.crowd.statuses(), [Status::Arrived; 48]);
    let taken =
        |kind| scene.events.iter().filter(|it| matches!(it, Event::LinkEnded(_, it) if it.kind == kind)).count();
    assert_eq!([taken(LinkKind::Jump), taken(LinkKind::Vault) + taken(LinkKind::Drop)], [48; 2]);
    assert!(inside_another < 48 * 900 / 200, "{inside_another} samples inside another");
}

#[test]
fn a_level_jump_falls_at_the_rate_of_gravity() {
    let mut scene = two_floors(LinkKind::Jump, 2.0, 0.0);
    scene.send(at(-2.0, 0.0), at(4.0, 0.0));
    scene.run(2.0);
    let Event::LinkBegun(_, jump) = scene.events[0] else { panic!("{:?}", scene.events) };
    let [before, top, after] = [0.25, 0.5, 0.75].map(|progress| jump.position_at(progress).y);
    let step = jump.duration / 4.0;
    assert!(((before - 2.0 * top + after) / (step * step) + 9.81).abs() < 0.1);
}

#[test]
fn two_queues_take_a_ladder_one_at_a_time() {
    for dt in [1.0 / 30.0, 0.1] {
        let mut scene = Scene { dt, ..two_floors(LinkKind::Ladder, 0.0, 2.0) };
        for i in 0..12 {
            let (x, z) = (6.0 + (i / 4) as f32, (i % 4) as f32 - 1.5);
            scene.send(at(-x, z), Point3::new(x + 3.0, 2.0, z));
            scene.send(Point3::new(x, 2.0, z), at(-x - 3.0, z));
        }
        let mut overlaps = 0;
        scene.watch(130.0, |scene| {
            assert!(moves(scene).count() <= 1);
            overlaps += count_closer_than(scene.crowd.positions(), 0.4);
        });
        assert_eq!(scene.crowd.statuses(), [Status::Arrived; 24], "in steps of {dt} s");
        assert!(overlaps as f32 * dt < 1.0, "{overlaps} overlaps in steps of {dt} s");
        assert_eq!(scene.events.len(), 3 * 24, "nobody is stuck, and nobody climbs twice");
    }
}

#[test]
fn orders_in_mid_air_take_effect_on_landing_but_a_teleport_at_once() {
    let in_mid_air = || {
        let mut scene = two_floors(LinkKind::Jump, 2.0, 0.0);
        let id = scene.send(at(-1.6, 0.0), at(4.0, 0.0));
        scene.run(0.3);
        assert_eq!(moves(&scene).count(), 1);
        (scene, id)
    };
    let (mut scene, id) = in_mid_air();
    scene.crowd.stop(id).unwrap();
    scene.run(3.0);
    assert!((1.3..2.3).contains(&scene.position(id).x) && scene.status(id) == Status::Idle);

    let (mut scene, id) = in_mid_air();
    scene.crowd.set_goal(&scene.navmesh, id, at(-4.0, 0.0)).unwrap();
    scene.run(6.0);
    assert_eq!((scene.events.len(), scene.status(id)), (5, Status::Arrived));

    let (mut scene, id) = in_mid_air();
    scene.crowd.teleport(&scene.navmesh, id, at(-3.0, 0.0)).unwrap();
    assert_eq!(moves(&scene).count(), 0);
    scene.run(7.0);
    assert_eq!(scene.status(id), Status::Arrived);
}

#[test]
fn a_driven_agent_is_carried_over_its_link() {
    let mut scene = two_floors(LinkKind::Jump, 2.0, 0.0);
    let id = scene.send(at(-4.0, 1.0), at(4.0, 1.0));
    scene.watch(9.0, |scene| {
        let next = scene.position(id) + scene.crowd.offered_velocity(id).unwrap_or_default() * scene.dt;
        scene.crowd.drive(&scene.navmesh, id, next).unwrap();
    });
    assert_eq!((scene.events.len(), scene.status(id)), (3, Status::Arrived));
}

#[test]
fn a_link_that_is_forbidden_or_removed_is_not_taken() {
    let settings =
        CrowdSettings::default().with_path_rules([PathRules::default(), PathRules::default().without_links()]);
    let mut scene = Scene { crowd: Crowd::new(settings).unwrap(), ..two_floors(LinkKind::Jump, 2.0, 0.0) };
    let [cow, late] = [at(-3.0, 2.0), at(-11.0, 0.0)].map(|start| scene.send(start, at(6.0, start.z)));
    scene.crowd.set_agent_settings(cow, AgentSettings::default().with_path_rules(1)).unwrap();
    assert!(scene.crowd.set_agent_settings(cow, AgentSettings::default().with_path_rules(2)).is_err());
    scene.run(4.0);
    let links: Vec<_> = scene.navmesh.links().map(|(id, _)| id).collect();
    scene.navmesh.remove_links(&links);
    scene.run(6.0);
    assert_eq!(scene.events, [cow, late].map(|id| Event::Became(id, Status::Unreachable)));
}
