//! IK handles: a point for each hand, foot and gaze, or any other joint, that the pose follows once it is moved.

use anyhow::{Context, Result};
use throng_animation::humanoid::{Bone, Humanoid, Side};
use throng_animation::ik::{AimIk, ChainIk, Limit, TwoBoneIk};
use throng_animation::{Pose, Skeleton};
use throng_math::{Point3, Vector3, heading};
use throng_model::Character;
use throng_render::{Pen, Sketch, View};

use super::grab;
use crate::numbers;

const FOLLOWING: Pen = Pen::new([0.2, 0.7, 1.0]).with_width(12.0).with_on_top(true);
const PINNED: Pen = Pen::new([1.0, 0.2, 0.5]).with_width(12.0).with_on_top(true);

/// How many bones above it follow the handle of a joint that ends no arm or leg.
const CHAIN_BONES: usize = 3;

/// How far a head turns and nods, in radians.
const NECK: Limit = Limit::Gimbal { up: Vector3::new(0.0, 1.0, 0.0), yaw: 1.4, pitch: 0.8 };

/// How far ahead of the face its handle waits, as a share of the model's size.
const GAZE_DISTANCE: f32 = 0.25;

/// A joint's name, and where to pin its handle.
#[derive(Clone, Debug)]
pub(super) struct Pin(String, Point3<f32>);

impl Pin {
    pub(super) fn parse(text: &str) -> Result<Self, String> {
        let (joint, place) =
            text.rsplit_once('=').ok_or("write a joint's name and a point, as in hand.L=0.3,1.5,0.3")?;
        Ok(Self(joint.into(), numbers::point(place)?))
    }
}

#[derive(Debug)]
enum Solver {
    Limb(TwoBoneIk),
    /// With the point that it looks at when left alone, in the head's own space.
    Gaze(AimIk, Point3<f32>),
    Chain(ChainIk),
}

#[derive(Debug)]
struct Handle {
    joint: usize,
    solver: Solver,
    place: Point3<f32>,
    /// Until it is, it follows the clip.
    is_pinned: bool,
}

#[derive(Debug)]
pub(super) struct Handles {
    skeleton: Skeleton,
    /// Parents come first, so that no handle undoes another's work.
    handles: Vec<Handle>,
    is_shown: bool,
    /// That of the last frame.
    view: Option<View>,
}

impl Handles {
    /// Handles for a humanoid's limbs and head, and for the joints that are pinned.
    pub(super) fn new(character: &Character, size: f32, pins: &[Pin], is_shown: bool) -> Result<Self> {
        let (skeleton, is_shown) = (&character.skeleton, is_shown || !pins.is_empty());
        let mut handles = Self { skeleton: skeleton.clone(), handles: Vec::new(), is_shown, view: None };
        for (joint, solver) in character.humanoid().iter().flat_map(|body| solvers(body, size)) {
            handles.add(joint, solver);
        }
        for Pin(name, place) in pins {
            let joint = skeleton.find(name).with_context(|| format!("it has no joint \"{name}\" to pin"))?;
            let handle =
                handles.handle_for(joint).with_context(|| format!("\"{name}\" has no bone above it to turn"))?;
            (handle.place, handle.is_pinned) = (*place, true);
        }
        Ok(handles)
    }

    fn add(&mut self, joint: usize, solver: Solver) {
        self.handles.push(Handle { joint, solver, place: Point3::origin(), is_pinned: false });
        self.handles.sort_by_key(|handle| handle.joint);
    }

    /// A joint's handle, which is made if it has none yet.
    fn handle_for(&mut self, joint: usize) -> Option<&mut Handle> {
        if self.handles.iter().all(|handle| handle.joint != joint) {
            let first = self.skeleton.ancestry(joint).skip(1).take(CHAIN_BONES).last()?;
            self.add(joint, Solver::Chain(ChainIk::new(&self.skeleton, first, joint).ok()?));
        }
        self.handles.iter_mut().find(|handle| handle.joint == joint)
    }

    /// Makes the pose follow the handles that are pinned, and the other handles follow the pose.
    pub(super) fn solve(&mut self, pose: &mut Pose) {
        for Handle { joint, solver, place, is_pinned } in &mut self.handles {
            match (solver, *is_pinned && self.is_shown) {
                (Solver::Limb(limb), true) => _ = limb.solve(pose, *place, None, 1.0),
                (Solver::Gaze(aim, _), true) => _ = aim.solve(pose, *place, 1.0),
                (Solver::Chain(chain), true) => _ = chain.solve(pose, *place),
                _ if *is_pinned => {}
                (Solver::Gaze(_, ahead), _) => *place = pose.model_matrix(*joint).transform_point(*ahead),
                _ => *place = pose.model_position(*joint),
            }
        }
    }

    pub(super) fn draw(&mut self, sketch: &mut Sketch, view: View) {
        self.view = Some(view);
        for handle in self.handles.iter().filter(|_| self.is_shown) {
            sketch.dot(handle.place, if handle.is_pinned { PINNED } else { FOLLOWING });
        }
    }

    pub(super) fn panel(&mut self, ui: &mut egui::Ui) {
        ui.checkbox(&mut self.is_shown, "IK handles, to drag");
        let Some(view) = self.view.filter(|_| self.is_shown) else { return };
        ui.horizontal(|ui| {
            if ui.button("Let go").clicked() {
                self.handles.iter_mut().for_each(|handle| handle.is_pinned = false);
            }
            egui::ComboBox::from_id_salt("handle").selected_text("Add to a joint").show_ui(ui, |ui| {
                for joint in 0..self.skeleton.len() {
                    if ui.selectable_label(false, &self.skeleton.joints()[joint].name).clicked() {
                        self.handle_for(joint);
                    }
                }
            });
        });
        for handle in &mut self.handles {
            if let Some(place) = grab::drag(ui, &view, handle.joint, handle.place) {
                (handle.place, handle.is_pinned) = (place, true);
            }
        }
    }
}

/// A solver for each limb and for the head, with the joint that it ends at.
fn solvers(body: &Humanoid, size: f32) -> Vec<(usize, Solver)> {
    let (skeleton, ahead) = (body.skeleton(), heading::direction(body.facing()));
    let limb = |[first, middle, end]: [Bone; 3], kneecap| {
        let joints = [body.joint(first)?, body.joint(middle)?, body.joint(end)?];
        Some((joints[2], Solver::Limb(TwoBoneIk::new(skeleton, joints, kneecap).ok()?)))
    };
    let legs = Side::BOTH.map(|side| limb([Bone::Thigh(side), Bone::Shin(side), Bone::Foot(side)], ahead));
    let arms = Side::BOTH.map(|side| limb([Bone::UpperArm(side), Bone::Forearm(side), Bone::Hand(side)], -ahead));
    let gaze = body.joint(Bone::Head).and_then(|head| {
        let aim = AimIk::new(skeleton, head, ahead).and_then(|aim| aim.with_limit(NECK)).ok()?;
        let in_head = skeleton.rest_matrices()[head].inverse()?.transform_vector(ahead * size * GAZE_DISTANCE);
        Some((head, Solver::Gaze(aim, in_head.into())))
    });
    legs.into_iter().chain(arms).chain([gaze]).flatten().collect()
}

#[cfg(test)]
mod tests {
    use throng_import::{CharacterSettings, Source};
    use throng_jobs::Jobs;

    use super::*;

    #[test]
    fn pinned_joints_go_to_their_handles_and_the_other_handles_to_their_joints() {
        let source = Source::bytes("character.glb", throng_assets::CHARACTER);
        let character =
            throng_import::character(&source, &CharacterSettings::default(), &Jobs::serial()).unwrap().value;
        let skeleton = &character.skeleton;
        let pins = ["hand.L=0.3,1.5,0.3", "toe.R=-0.2,0.4,0.3"].map(|text| Pin::parse(text).unwrap());
        let (mut handles, mut pose) = (Handles::new(&character, 1.8, &pins, false).unwrap(), Pose::rest(skeleton));
        handles.solve(&mut pose);
        assert_eq!(handles.handles.len(), 6);
        for Pin(name, place) in &pins {
            assert!((pose.model_position(skeleton.find(name).unwrap()) - place).norm() < 0.002, "{name}");
        }
        let other_hand = skeleton.find("hand.R").unwrap();
        assert_eq!(handles.handle_for(other_hand).unwrap().place, pose.model_position(other_hand));
        assert!(Handles::new(&character, 1.8, &[Pin::parse("tail=0,0,0").unwrap()], false).is_err());
    }
}
