use std::f32::consts::{PI, TAU};

use throng_animation::{
    Clip, Gait, Joint, Locomotion, LocomotionClips, PoseScratch, Skeleton, Skin, SkinBounds, Tolerance, Track, skinning,
};
use throng_math::{Affine, Point3, Rng, UnitQuaternion, Vector3, scalar};

use crate::reference::difference;
use crate::rigs::*;

const TICK: f32 = 1.0 / 60.0;
const ANKLE_HEIGHT: f32 = 0.08;
const ROOT: usize = 0;
const HIPS: usize = 1;
const FEET: [usize; 2] = [3, 4];

/// No name gives anything away, the feet hang from the root, and a lamp has come along.
fn figure() -> Skeleton {
    let joints =
        [(None, 0.0), (Some(ROOT), 1.0), (Some(HIPS), 0.7), (Some(ROOT), 0.1), (Some(ROOT), 0.1), (None, 40.0)];
    Skeleton::new(joints.map(|(parent, height)| joint("", parent, [0.0, height, 0.0])).to_vec()).unwrap()
}

#[derive(Clone, Copy)]
struct Steps {
    speed: f32,
    stride_time: f32,
    strides: usize,
    /// How far through a stride the clip begins.
    lead: f32,
    /// The share of a stride that a foot is on the ground.
    contact: f32,
    /// The joints whose tracks carry the travel.
    carriers: &'static [usize],
}

const WALK: Steps = Steps { speed: 1.2, stride_time: 1.1, strides: 1, lead: 0.0, contact: 0.6, carriers: &[] };
const RUN: Steps = Steps { speed: 4.0, stride_time: 0.7, strides: 1, lead: 0.37, contact: 0.3, carriers: &[] };

impl Steps {
    /// A foot is under the hips at phase 0, in the middle of its contact.
    fn foot(&self, phase: f32) -> Vector3<f32> {
        let (since_landing, sweep) =
            ((phase + self.contact / 2.0).fract(), self.speed * self.stride_time * self.contact);
        if since_landing < self.contact {
            return Vector3::new(0.0, ANKLE_HEIGHT, sweep * (0.5 - since_landing / self.contact));
        }
        let (lift, ease) = scalar::sin_cos(PI * (since_landing - self.contact) / (1.0 - self.contact));
        Vector3::new(0.0, ANKLE_HEIGHT + 0.15 * lift, -sweep * 0.5 * ease)
    }

    fn clip(&self) -> Clip {
        const FRAMES: usize = 40;
        let track = |joint: usize, place: &dyn Fn(f32) -> Vector3<f32>| {
            let speed = if self.carriers.contains(&joint) { self.speed } else { 0.0 };
            let key = |frame: usize| {
                let (phase, time) = (frame as f32 / FRAMES as f32, frame as f32 / FRAMES as f32 * self.stride_time);
                (0.5 + time, place(phase + self.lead) + Vector3::z() * speed * time)
            };
            Track::translation(joint, (0..=FRAMES * self.strides).map(key))
        };
        let tracks = [
            track(ROOT, &|_| Vector3::zeros()),
            track(HIPS, &|phase| Vector3::new(0.03 * scalar::sin(phase * TAU), 1.0, 0.0)),
            track(FEET[0], &|phase| self.foot(phase)),
            track(FEET[1], &|phase| self.foot(phase + 0.5)),
        ];
        clip(&figure(), &tracks)
    }
}

fn locomotion(walk: Option<Steps>, run: Option<Steps>, scale: f32) -> Locomotion {
    let idle = Steps { speed: 0.0, contact: 1.0, stride_time: 3.0, ..WALK }.clip();
    let (walk, run) = (walk.map(|steps| steps.clip()), run.map(|steps| steps.clip()));
    Locomotion::new(&figure(), LocomotionClips::new(&idle, walk.as_ref(), run.as_ref()), scale).unwrap()
}

fn walking_with(walk: &Clip) -> Locomotion {
    Locomotion::new(walk.skeleton(), LocomotionClips::new(None, walk, None), 1.0).unwrap()
}

fn joints_at(locomotion: &Locomotion, gait: Gait) -> Vec<Affine> {
    let mut matrices = vec![Affine::IDENTITY; 6];
    figure().pose(&[locomotion.playback(gait)], &mut PoseScratch::new(), &mut matrices);
    matrices
}

/// The gait after each tick.
fn gaits(locomotion: &Locomotion, speeds: impl IntoIterator<Item = f32>) -> Vec<Gait> {
    let mut gait = [Gait::new(0.3)];
    let tick = |speed: f32| {
        locomotion.advance(&mut gait, &[speed], TICK);
        gait[0]
    };
    speeds.into_iter().map(tick).collect()
}

/// How fast a planted foot usually moves over the ground, as a share of the agent's steady speed.
fn skating(locomotion: &Locomotion, speed: f32, scale: f32) -> f32 {
    let gaits = gaits(locomotion, [speed; 400]);
    let foot: Vec<_> = gaits[100..].iter().map(|&gait| joints_at(locomotion, gait)[FEET[0]].translation()).collect();
    let planted = foot.windows(2).filter(|pair| pair.iter().all(|foot| foot.y < ANKLE_HEIGHT + 0.001));
    let mut slips: Vec<f32> =
        planted.map(|pair| ((pair[1].z - pair[0].z) * scale / TICK / speed + 1.0).abs()).collect();
    assert!(slips.len() > 50, "the foot is on the ground for only {} of 300 ticks", slips.len());
    slips.sort_by(f32::total_cmp);
    slips[slips.len() * 3 / 4]
}

#[test]
fn feet_do_not_skate_at_any_speed_or_scale() {
    for scale in [1.0, 0.5] {
        let locomotion = locomotion(Some(WALK), Some(RUN), scale);
        assert!((locomotion.walk_speed() / (WALK.speed * scale) - 1.0).abs() < 0.02);
        assert!((locomotion.run_speed() / (RUN.speed * scale) - 1.0).abs() < 0.02);
        for speed in [0.2, 0.5, 1.2, 1.9, 2.4, 4.0, 6.0] {
            let skating = skating(&locomotion, speed * scale, scale);
            assert!(skating < 0.04, "{skating} at {speed} m/s");
        }
    }
}

#[test]
fn the_still_of_a_gait_has_its_feet_within_half_a_frame_of_where_they_are() {
    for strides in [1, 2] {
        let locomotion = locomotion(Some(Steps { strides, ..WALK }), Some(RUN), 1.0);
        let skin = Skin::new(&figure(), (0..6).map(|joint| (joint, Affine::IDENTITY))).unwrap();
        let stills = locomotion.stills(&skin);
        // A swinging foot covers up to 0.13 m in a 24th of the walk's stride, and 0.12 m of the run's.
        for speed in [0.0, WALK.speed, RUN.speed] {
            for &gait in &gaits(&locomotion, [speed; 300])[150..] {
                let (still, joints) = (&stills[locomotion.still_of(gait) * 6..][..6], joints_at(&locomotion, gait));
                for foot in FEET {
                    let error = (still[foot].translation() - joints[foot].translation()).norm();
                    assert!(error < 0.16, "{error} m at {speed} m/s");
                }
            }
        }
    }
}

#[test]
fn travel_on_the_root_or_on_the_hips_is_root_motion() {
    let on_the_spot = locomotion(Some(WALK), None, 1.0);
    for carriers in [&[ROOT][..], &[HIPS, FEET[0], FEET[1]]] {
        let travelling = locomotion(Some(Steps { carriers, ..WALK }), None, 1.0);
        assert!((travelling.walk_speed() - WALK.speed).abs() < 0.002);
        for gait in gaits(&travelling, [1.2; 100]) {
            assert!(difference(&joints_at(&travelling, gait), &joints_at(&on_the_spot, gait)) < 0.003);
        }
    }
}

#[test]
fn clips_of_several_strides_stay_in_step() {
    let locomotion = locomotion(Some(Steps { strides: 2, lead: 0.8, ..WALK }), Some(Steps { strides: 3, ..RUN }), 1.0);
    for speed in [1.2, 2.3, 4.0] {
        assert!(skating(&locomotion, speed, 1.0) < 0.04, "at {speed} m/s");
    }
}

#[test]
fn a_long_recording_of_a_walk_keeps_its_speed_and_its_step() {
    for strides in [13, 23, 550] {
        let locomotion = locomotion(Some(Steps { strides, ..WALK }), Some(Steps { strides: 3, ..RUN }), 1.0);
        assert!((locomotion.walk_speed() / WALK.speed - 1.0).abs() < 0.02, "{strides} strides");
        for speed in [1.2, 4.0].into_iter().chain((strides < 30).then_some(2.3)) {
            assert!(skating(&locomotion, speed, 1.0) < 0.04, "{strides} strides at {speed} m/s");
        }
    }
}

#[test]
fn low_hands_and_control_bones_below_the_floor_are_not_feet() {
    let mut joints = figure().joints().to_vec();
    joints.extend([0.5, 0.6, 0.7, 0.8, 0.9].map(|height| joint("", Some(ROOT), [0.0, height, 0.0])));
    let (skeleton, mut tracks) = (Skeleton::new(joints).unwrap(), WALK.clip().tracks());
    for (joint, height) in (6..).zip([-1.0, -0.8, 0.1, 0.1, 0.1]) {
        let keys = [(0.5, 1.5), (1.05, -1.5), (1.6, 1.5)];
        tracks.push(Track::translation(joint, keys.map(|(time, ahead)| (time, Vector3::new(0.0, height, ahead)))));
    }
    assert!((walking_with(&clip(&skeleton, &tracks)).walk_speed() / WALK.speed - 1.0).abs() < 0.02);
}

#[test]
fn a_loop_that_lacks_its_closing_frame_does_not_jump() {
    let whole = Steps { lead: 0.1, ..WALK }.clip();
    let mut tracks = whole.tracks();
    tracks.retain(|track| FEET.contains(&track.joint));
    for track in &mut tracks {
        track.times.pop();
        track.values.truncate(track.times.len() * 3);
    }
    let (whole, mended) = (walking_with(&whole), walking_with(&clip(&figure(), &tracks)));
    assert!((mended.walk_speed() / WALK.speed - 1.0).abs() < 0.02);
    for gait in gaits(&whole, [1.2; 200]).into_iter().skip(100) {
        assert!(difference(&joints_at(&mended, gait)[3..5], &joints_at(&whole, gait)[3..5]) < 0.003);
    }
}

#[test]
fn a_lone_walk_or_run_serves_every_speed() {
    for locomotion in [locomotion(Some(WALK), None, 1.0), locomotion(None, Some(RUN), 1.0)] {
        assert!([0.6, 1.4, 3.5].iter().all(|&speed| skating(&locomotion, speed, 1.0) < 0.04));
    }
}

#[test]
fn without_an_idle_the_feet_stand_together() {
    let walk = Steps { lead: 0.25, ..WALK }.clip();
    let locomotion = walking_with(&walk);
    for gait in gaits(&locomotion, [0.0; 50]) {
        assert!(FEET.iter().all(|&foot| joints_at(&locomotion, gait)[foot].translation().z.abs() < 0.03));
    }
}

#[test]
fn without_a_walk_the_idle_plays_on_and_without_clips_the_rest_pose_shows() {
    assert!(gaits(&locomotion(None, None, 1.0), [3.0; 50]).iter().all(|gait| gait.pace() == 0.0));
    let bare = Locomotion::new(&figure(), LocomotionClips::default(), 1.0).unwrap();
    assert_eq!(joints_at(&bare, gaits(&bare, [3.0; 50])[49]), figure().rest_matrices());
}

#[test]
fn legs_with_no_foot_joint_give_their_speed_by_their_swing() {
    let skeleton = Skeleton::new([0.1, -0.1].map(|x| joint("", None, [x, 0.5, 0.0])).to_vec()).unwrap();
    let leg = |joint: usize, reach: f32| {
        let pitch = |angle: f32| UnitQuaternion::from_axis_angle(&Vector3::x_axis(), angle);
        Track::rotation(joint, [(0.0, pitch(reach)), (0.5, pitch(-reach)), (1.0, pitch(reach))])
    };
    let walk = clip(&skeleton, &[leg(0, 0.5), leg(1, -0.5)]);
    let locomotion = walking_with(&walk);
    // Two radians a second, at the end of half a metre.
    assert!((locomotion.walk_speed() - 1.0).abs() < 0.02);
    assert_eq!(locomotion.feet(), Some([0, 1].map(|joint| (joint, Point3::new(0.0, -0.5, 0.0)))));
}

#[test]
fn a_clip_with_no_footwork_gets_a_speed_from_the_characters_size() {
    let skeleton = Skeleton::new(vec![Joint::default()]).unwrap();
    let hover = clip(
        &skeleton,
        &[Track::translation(0, [(0.0, 179.0), (0.5, 180.0), (1.0, 179.0)].map(|(time, y)| (time, Vector3::y() * y)))],
    );
    let clips = LocomotionClips::new(None, &hover, None);
    let speeds = [0.01, 0.005].map(|scale| Locomotion::new(&skeleton, clips, scale).unwrap().walk_speed());
    assert!((1.2..1.6).contains(&speeds[0]) && (speeds[0] / speeds[1] - 2.0).abs() < 1e-3, "{speeds:?}");
}

#[test]
fn a_body_whose_only_joint_is_on_the_ground_gets_a_speed_from_its_skin() {
    let skeleton = Skeleton::new(vec![joint("", None, [0.0, 1e-4, 0.0])]).unwrap();
    let sway = swing(0, &[(0.0, 0.0), (0.5, 0.2), (1.0, 0.0)]);
    let speed = walking_with(&Clip::new("", &skeleton, &[sway], Tolerance::for_extent(2.0)).unwrap()).walk_speed();
    assert!((0.2..2.0).contains(&speed), "{speed}");
}

#[test]
fn a_long_clip_with_no_footwork_is_not_rushed_through() {
    let hover = Track::translation(0, [(0.0, 1.7), (3.0, 1.8), (6.0, 1.7)].map(|(time, y)| (time, Vector3::y() * y)));
    let speed = walking_with(&clip(&Skeleton::new(vec![Joint::default()]).unwrap(), &[hover])).walk_speed();
    assert!((1.2..1.6).contains(&speed), "{speed}");
}

#[test]
fn a_creep_too_small_to_be_steps_is_not_taken_for_the_speed() {
    let creep = Track::translation(0, [(0.0, Vector3::y()), (1.0, Vector3::new(0.0, 1.0, 0.01))]);
    let speed = walking_with(&clip(&Skeleton::new(vec![Joint::default()]).unwrap(), &[creep])).walk_speed();
    assert!((0.5..1.5).contains(&speed), "{speed}");
}

#[test]
fn abrupt_or_senseless_speeds_never_make_the_pose_jump() {
    const SPEEDS: [f32; 7] = [0.0, 1.2, 4.0, 0.01, -3.0, f32::NAN, 4.0];
    let (locomotion, rng) = (locomotion(Some(WALK), Some(RUN), 1.0), &mut Rng::new(1));
    let gaits = gaits(&locomotion, (0..100).flat_map(|_| vec![SPEEDS[rng.below(7) as usize]; rng.below(20) as usize]));
    for pair in gaits.windows(2) {
        assert!(difference(&joints_at(&locomotion, pair[0]), &joints_at(&locomotion, pair[1])) < 0.15, "{pair:?}");
    }
    let mut gait = [gaits[0]];
    for (speed, dt) in [(f32::INFINITY, TICK), (1.0, f32::INFINITY), (1.0, f32::NAN), (f32::INFINITY, 0.0), (1.0, -1.0)]
    {
        locomotion.advance(&mut gait, &[speed], dt);
        assert!((0.0..1.0).contains(&gait[0].phase()) && (0.0..=2.0).contains(&gait[0].pace()), "{gait:?}");
    }
}

#[test]
fn a_gait_settles_on_one_clip_and_interpolates_across_the_wrap() {
    let locomotion = locomotion(Some(WALK), Some(RUN), 1.0);
    let speeds = [1.2, 4.0, 0.0].into_iter().flat_map(|speed| [speed; 70]);
    assert_eq!([69, 139, 209].map(|tick| gaits(&locomotion, speeds.clone())[tick].pace()), [1.0, 2.0, 0.0]);
    assert!((Gait::lerp(Gait::new(0.9), Gait::new(0.3), 0.5).phase() - 0.1).abs() < 1e-6);
    assert_eq!([-1e-20, 1.25, f32::NAN].map(|phase| Gait::new(phase).phase()), [0.0, 0.25, 0.0]);
}

#[test]
fn the_bounds_hold_every_gait_and_little_more() {
    let (locomotion, rng) = (locomotion(Some(WALK), Some(RUN), 1.0), &mut Rng::new(2));
    let skin = Skin::new(&figure(), (1..5).map(|joint| (joint, Affine::IDENTITY))).unwrap();
    let vertices: Vec<_> = (0..40).map(|vertex| (Point3::from(random_vector(rng, 0.1)), [(vertex % 4, 1.0)])).collect();
    let mut skin_bounds = SkinBounds::new(&skin);
    vertices.iter().for_each(|&(position, influences)| skin_bounds.include(position, influences));
    let bounds = locomotion.bounds(&skin, &skin_bounds);
    assert!(bounds.size().y < 2.1 && bounds.size().z < 1.3, "{bounds:?}");

    let gaits = gaits(&locomotion, (0..50).flat_map(|_| [rng.range(-1.0..5.0); 20]));
    let mut palettes = vec![Affine::IDENTITY; gaits.len() * skin.len()];
    locomotion.pose(&gaits, &skin, &mut PoseScratch::new(), &mut palettes);
    for palette in palettes.chunks(skin.len()) {
        assert!(
            vertices.iter().all(|&(at, by)| bounds.contains(skinning::linear_blend(palette, by).transform_point(at)))
        );
    }
}

#[test]
fn the_bounds_hold_a_brief_gesture_in_a_long_idle() {
    let keys = [(0.0, 1.0), (301.0, 1.0), (301.2, 2.0), (301.4, 1.0), (600.0, 1.0)];
    let idle = clip(&figure(), &[Track::translation(HIPS, keys.map(|(time, y)| (time, Vector3::y() * y)))]);
    let locomotion = Locomotion::new(&figure(), LocomotionClips::new(&idle, None, None), 1.0);
    let skin = Skin::new(&figure(), [(HIPS, Affine::IDENTITY)]).unwrap();
    let mut skin_bounds = SkinBounds::new(&skin);
    skin_bounds.include(Point3::origin(), [(0, 1.0)]);
    assert!(locomotion.unwrap().bounds(&skin, &skin_bounds).max.y > 1.95);
}

#[test]
fn a_creature_that_faces_any_way_walks_at_its_own_speed() {
    for (facing, carriers) in [(PI / 2.0, &[][..]), (PI, &[]), (-PI / 2.0, &[HIPS, FEET[0], FEET[1]]), (0.0, &[])] {
        let mut joints = figure().joints().to_vec();
        joints[ROOT].rest.rotation = UnitQuaternion::from_axis_angle(&Vector3::y_axis(), facing);
        let locomotion =
            walking_with(&clip(&Skeleton::new(joints).unwrap(), &Steps { carriers, ..WALK }.clip().tracks()));
        assert!(throng_math::heading::wrap(locomotion.facing() - facing).abs() < 1e-4, "{}", locomotion.facing());
        assert!((locomotion.walk_speed() / WALK.speed - 1.0).abs() < 0.02);
    }
}

#[test]
fn the_feet_of_a_creature_are_those_that_step() {
    let mut joints = figure().joints().to_vec();
    joints.extend([-0.2, 0.2].map(|x| joint("", Some(FEET[usize::from(x > 0.0)]), [x, 0.0, 0.0])));
    assert_eq!(
        walking_with(&clip(&Skeleton::new(joints).unwrap(), &WALK.clip().tracks())).feet(),
        Some([7, 6].map(|joint| (joint, Point3::origin())))
    );
}
