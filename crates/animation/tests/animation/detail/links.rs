use throng_animation::{Clip, Crossing, LinkClip, Track};

use super::*;

/// The height of what a move over a wall has to clear.
const WALL: f32 = 1.5;

/// Waits, rises by a metre, goes ahead by one while 20 cm over that, and waits.
fn vault(skeleton: &Skeleton) -> Clip {
    let way = [(0.0, 0.0, 0.0), (0.2, 0.0, 0.0), (0.5, 1.2, 0.0), (0.7, 1.2, 1.0), (0.8, 1.0, 1.0), (1.0, 1.0, 1.0)];
    clip(skeleton, &[Track::translation(0, way.map(|(time, y, z)| (time, Vector3::new(0.0, y, z))))])
}

/// The left ankle in the world at each of 101 moments.
fn cross(stage: &mut Stage, link: &LinkClip, start: Point3<f32>, end: Point3<f32>) -> Vec<Point3<f32>> {
    stage.state.reset();
    let ankle = |moment: usize| {
        let progress = moment as f32 / 100.0;
        let crossing = Crossing::new(start, end, progress).with_obstacle(WALL);
        let placement = Affine::standing(link.position(&crossing), 0.0, 1.0);
        let cue = Cue::new(stage.gait, 0.0, placement).with_link(link, crossing);
        let joints = stage.poser.joints(&mut stage.state, &cue, TICK, |_| None, &mut stage.scratch);
        placement.transform_point(joints[FEET[0]].translation().into())
    };
    (0..=100).map(ankle).collect()
}

#[test]
fn a_vault_is_warped_to_its_ends_and_keeps_its_timing_and_its_clearance() {
    let mut stage = Stage::new();
    let link = LinkClip::once(&vault(&stage.skeleton), &Humanoid::find(&stage.skeleton).unwrap()).unwrap();
    let (start, ankle) = (Point3::new(3.0, 2.0, 1.0), Vector3::new(0.1, ANKLE_HEIGHT, 0.0));
    for ledge in [Vector3::new(0.0, 0.6, 0.7), Vector3::new(0.0, 1.5, 1.4)] {
        let way = cross(&mut stage, &link, start, start + ledge);
        let is_at = |moment: usize, offset: Vector3<f32>| (way[moment] - (start + ankle + offset)).norm() < 0.03;
        assert!(is_at(13, Vector3::zeros()) && is_at(16, Vector3::zeros()) && is_at(84, ledge) && is_at(87, ledge));
        assert!(is_at(50, Vector3::y() * (ledge.y + 0.2)), "{}", way[50]);
        assert!(way.array_windows().all(|[a, b]| (b - a).norm() < 0.08));
    }
}

#[test]
fn a_climb_plays_by_height_so_that_a_foot_keeps_to_its_rung() {
    let mut stage = Stage::new();
    // The body waits for half of each round, and then rises by half a metre.
    let rise = Track::translation(0, [(0.0, 0.0), (0.5, 0.0), (1.0, 0.5)].map(|(time, y)| (time, Vector3::y() * y)));
    let link = LinkClip::climbing(&clip(&stage.skeleton, &[rise]), &Humanoid::find(&stage.skeleton).unwrap()).unwrap();
    for height in [2.5, -2.5] {
        let way = cross(&mut stage, &link, Point3::origin(), Point3::new(0.0, height, 0.0));
        // The clip's rise is good to a millimetre in each round.
        let on_rung = |ankle: &&Point3<f32>| ((ankle.y - ANKLE_HEIGHT + 0.25).rem_euclid(0.5) - 0.25).abs() < 0.008;
        assert!((30..=36).contains(&way[20..80].iter().filter(on_rung).count()));
    }
}

/// Waits, goes up by a metre and down again while going so far ahead, and waits.
fn hop(skeleton: &Skeleton, length: f32) -> Clip {
    let way = [(0.0, 0.0, 0.0), (0.2, 0.0, 0.0), (0.5, 1.0, 0.5), (0.8, 0.0, 1.0), (1.0, 0.0, 1.0)];
    clip(skeleton, &[Track::translation(0, way.map(|(time, y, z)| (time, Vector3::new(0.0, y, z * length))))])
}

#[test]
fn a_move_over_a_wall_just_clears_it_from_either_floor() {
    let mut stage = Stage::new();
    let link = LinkClip::over(&hop(&stage.skeleton, 1.0), &Humanoid::find(&stage.skeleton).unwrap()).unwrap();
    for rise in [0.0, 0.4, -0.4] {
        let way = cross(&mut stage, &link, Point3::origin(), Point3::new(0.0, rise, 2.0));
        let clearance = way[50].y - ANKLE_HEIGHT - WALL - rise.max(0.0);
        assert!((0.05..0.2).contains(&clearance) && (way[50].z - 1.0).abs() < 0.03, "{}", way[50]);
        assert!((way[86] - Point3::new(0.1, rise + ANKLE_HEIGHT, 2.0)).norm() < 0.03, "{}", way[86]);
    }
}

#[test]
fn a_hop_on_the_spot_travels_only_while_it_is_in_the_air() {
    let mut stage = Stage::new();
    let link = LinkClip::once(&hop(&stage.skeleton, 0.0), &Humanoid::find(&stage.skeleton).unwrap()).unwrap();
    let way = cross(&mut stage, &link, Point3::origin(), Point3::new(0.0, 0.0, 2.0));
    assert!(way[13..88].iter().all(|ankle| ankle.y > ANKLE_HEIGHT + 0.02 || (ankle.z - 1.0).abs() > 0.99));
    assert!((way[50] - Point3::new(0.1, 1.0 + ANKLE_HEIGHT, 1.0)).norm() < 0.03, "{}", way[50]);
}

#[test]
fn a_clip_tells_whether_it_goes_up_along_or_nowhere() {
    let skeleton = PLAIN.skeleton();
    let (body, still) = (Humanoid::find(&skeleton).unwrap(), clip(&skeleton, &[]));
    let rise = |clip: &Clip| LinkClip::once(clip, &body).unwrap().rise().map(|rise| (rise * 100.0).round());
    assert_eq!([&vault(&skeleton), &hop(&skeleton, 0.0), &still].map(rise), [Some(100.0), Some(0.0), None]);
    assert!(LinkClip::climbing(&still, &body).is_ok() && LinkClip::over(&still, &body).is_ok());
}

#[test]
fn a_climb_takes_over_as_soon_on_a_long_ladder_as_on_a_short_one() {
    let skeleton = PLAIN.skeleton();
    let link = LinkClip::climbing(&vault(&skeleton), &Humanoid::find(&skeleton).unwrap()).unwrap();
    for height in [2.0, 30.0] {
        let [start, end] = [0.0, height].map(|y| Point3::new(0.0, y, 0.0));
        let at = |y: f32| Crossing::new(start, end, y / height).with_position([0.0, y, 0.0].into());
        assert_eq!([0.0, 0.4, height - 0.4, height].map(|y| link.weight(&at(y), 1.0)), [0.0, 1.0, 1.0, 0.0]);
    }
}
