mod links;

use throng_animation::detail::{Cue, Detail, Gesture, Poser, PoserScratch, PoserState};
use throng_animation::humanoid::Humanoid;
use throng_animation::planting::{Ground, Planter};
use throng_animation::{Gait, JointMask, Locomotion, LocomotionClips, Skeleton, Skin};
use throng_math::{Affine, Point3, Vector3};

use crate::humanoid::bodies::*;
use crate::rigs::{clip, joint, swing};

const TICK: f32 = 1.0 / 60.0;

/// A walker with a wiggling finger, on ground that is 10 cm higher than where it is placed.
struct Stage {
    poser: Poser,
    locomotion: Locomotion,
    skeleton: Skeleton,
    state: PoserState,
    scratch: PoserScratch,
    gait: Gait,
    ticks: usize,
    queries: usize,
    palette: Vec<Affine>,
}

impl Stage {
    fn new() -> Self {
        let mut joints = PLAIN.skeleton().joints().to_vec();
        joints.push(joint("finger", Some(ARMS[0] + 3), [0.0, -0.05, 0.0]));
        let skeleton = Skeleton::new(joints).unwrap();
        let mut tracks = walk(&skeleton, 0.3).tracks();
        tracks.push(swing(skeleton.len() - 1, &[(0.0, 0.0), (0.5, 0.3), (1.0, 0.0)]));
        let walk = clip(&skeleton, &tracks);
        let clips = LocomotionClips::new(None, &walk, None);
        let locomotion = Locomotion::new(&skeleton, clips, 1.0).unwrap();
        let poser = Poser::new(&locomotion, &Skin::bound_at_rest(&skeleton).unwrap()).unwrap();
        Self {
            poser: poser.with_planter(Planter::new(&Humanoid::find(&skeleton).unwrap())),
            palette: vec![Affine::IDENTITY; skeleton.len()],
            locomotion,
            skeleton,
            state: PoserState::default(),
            scratch: PoserScratch::default(),
            gait: Gait::new(0.3),
            ticks: 0,
            queries: 0,
        }
    }

    fn tick(&mut self, detail: Detail) {
        self.ticks += 1;
        self.locomotion.advance(std::slice::from_mut(&mut self.gait), &[1.0], TICK);
        let placement = Affine::standing(Point3::from(Vector3::z() * self.ticks as f32 * TICK), 0.0, 1.0);
        let ground = |_| {
            self.queries += 1;
            Some(Ground::level(0.1))
        };
        let cue = Cue::new(self.gait, 1.0, placement).with_detail(detail);
        self.poser.pose(&mut self.state, &cue, TICK, ground, &mut self.scratch, &mut self.palette);
    }

    /// Where the palette puts each joint, in each tick.
    fn film(&mut self, details: impl IntoIterator<Item = Detail>) -> Vec<Vec<Vector3<f32>>> {
        let rest = self.skeleton.rest_matrices();
        let frame = |detail| {
            self.tick(detail);
            self.palette.iter().zip(&rest).map(|(matrix, rest)| (*matrix * *rest).translation()).collect()
        };
        details.into_iter().map(frame).collect()
    }
}

fn furthest_apart(a: &[Vector3<f32>], b: &[Vector3<f32>]) -> f32 {
    a.iter().zip(b).map(|(a, b)| (a - b).norm()).fold(0.0, f32::max)
}

fn largest_move(film: &[Vec<Vector3<f32>>]) -> f32 {
    film.array_windows().map(|[a, b]| furthest_apart(a, b)).fold(0.0, f32::max)
}

#[test]
fn a_far_character_has_fewer_joints_asks_for_no_ground_and_looks_the_same() {
    let (mut far, mut middle) = (Stage::new(), Stage::new());
    // The root, the hips, and the legs down to the ankle; the spine, and the arms down to the shoulder.
    assert_eq!(far.poser.far_joint_count(), 14);
    let films = [far.film([Detail::Far; 200]), middle.film([Detail::Middle; 200])];
    let error = films[0].iter().zip(&films[1]).map(|(a, b)| furthest_apart(a, b)).fold(0.0, f32::max);
    // Under a pixel, at the 27 that it is high.
    assert!(error > 0.0 && error < 1.8 / 27.0, "{error}");
    assert_eq!((far.queries, middle.queries), (0, 0));
}

#[test]
fn no_change_of_detail_pops() {
    let usual = largest_move(&Stage::new().film([Detail::Near; 200]));
    for stay in [1, 3, 7, 31] {
        let levels =
            [Detail::Near, Detail::Far, Detail::Far, Detail::Middle, Detail::Far, Detail::Near, Detail::Middle];
        let film = Stage::new().film((0..300).map(|tick| levels[tick / stay % levels.len()]));
        assert!(largest_move(&film) < usual * 1.6, "{} against {usual}", largest_move(&film));
    }
}

#[test]
fn planting_comes_back_whole_and_posing_allocates_nothing_once_warm() {
    let mut stage = Stage::new();
    let film = stage.film([[Detail::Far; 40], [Detail::Near; 40]].concat());
    assert!((film[79][HIPS].y - film[39][HIPS].y - 0.1).abs() < 0.02);
    let levels = [Detail::Far, Detail::Middle, Detail::Near];
    assert_eq!(allocation_counter::measure(|| (0..120).for_each(|tick| stage.tick(levels[tick / 40]))).count_total, 0);
    assert_eq!([0.01, 0.03, 0.5].map(Detail::for_size), levels);
}

#[test]
fn a_gesture_moves_the_joints_of_its_mask_and_one_with_none_frees_the_feet() {
    let Stage { poser, skeleton, gait, mut scratch, .. } = Stage::new();
    let (elbow, finger, ankle) = (ARMS[0] + 2, skeleton.len() - 1, LEGS[0] + 2);
    let wave = clip(&skeleton, &[swing(elbow, &[(0.0, 0.0), (1.0, 1.2)])]);
    let arm = JointMask::uniform(&skeleton, 0.0).with_branch(elbow, 1.0);
    let mut joints = |weight, mask| {
        let mut gesture = Gesture::new(&wave, 1.0, weight);
        gesture.mask = mask;
        let cue = Cue::new(gait, 1.0, Affine::IDENTITY).with_gesture(gesture);
        let joints = poser.joints(&mut PoserState::default(), &cue, TICK, |_| Some(Ground::level(0.1)), &mut scratch);
        joints.iter().map(Affine::translation).collect::<Vec<_>>()
    };
    let (walking, waving, standing) = (joints(0.0, None), joints(1.0, Some(&arm)), joints(1.0, None));
    assert!((waving[finger] - walking[finger]).norm() > 0.1 && (waving[ankle] - walking[ankle]).norm() < 1e-4);
    assert!((standing[ankle] - skeleton.rest_matrices()[ankle].translation()).norm() < 1e-3);
}
