//! From a gait to a palette, with as much work as can be seen: planted feet close by, and few joints far away.
//!
//! A [`Poser`] serves all characters of one kind, and each has a [`PoserState`]. Both belong to presentation: the
//! simulation never reads them.
//!
//! ```no_run
//! # use throng_animation::detail::{Cue, Detail, Poser, PoserScratch, PoserState};
//! # use throng_animation::planting::Ground;
//! # use throng_math::Affine;
//! # fn draw(poser: &Poser, gait: throng_animation::Gait, placement: Affine, palette: &mut [Affine]) {
//! # let (speed, share_of_picture, dt) = (1.4, 0.1, 1.0 / 60.0);
//! let (mut state, mut scratch) = (PoserState::default(), PoserScratch::default());
//!
//! // In each frame:
//! let cue = Cue::new(gait, speed, placement).with_detail(Detail::for_size(share_of_picture));
//! let footsteps = poser.pose(&mut state, &cue, dt, |_| Some(Ground::level(0.0)), &mut scratch, palette);
//! # }
//! ```

mod cue;
mod glide;
mod reduced;

use throng_math::{Affine, Point3, Vector3, scalar};

pub use self::cue::{Cue, Detail, Gesture};
use self::glide::Glide;
use self::reduced::Reduced;
use crate::planting::{Footing, Footstep, Ground, Planter, Stance};
use crate::{AnimationError, Layer, Locomotion, Pose, PoseScratch, Skin};

/// Seconds from one pose of a far character to the next.
const FAR_INTERVAL: f32 = 1.0 / 12.0;

/// Seconds over which one level of detail gives way to another.
const FADE: f32 = 0.25;

/// Poses one kind of character at any [`Detail`].
#[derive(Clone, Debug)]
pub struct Poser {
    locomotion: Locomotion,
    skin: Skin,
    planter: Option<Planter>,
    reduced: Reduced,
}

/// What a [`Poser`] remembers of one character. After frames in which it wasn't posed, [`reset`](Self::reset) it.
#[derive(Clone, Debug, Default)]
pub struct PoserState {
    footing: Footing,
    /// How far planting has faded in, in `0..=1`. `None` before the first frame.
    planting: Option<f32>,
    glide: Glide,
}

impl PoserState {
    /// Forgets the character's past, and keeps the memory.
    pub fn reset(&mut self) {
        (self.footing, self.planting) = (Footing::default(), None);
        self.glide.end();
    }
}

/// Room for a [`Poser`] to work in. Keep one for each thread.
#[derive(Clone, Debug, Default)]
pub struct PoserScratch {
    clips: PoseScratch,
    poses: Option<[Pose; 2]>,
    joints: Vec<Affine>,
}

impl PoserScratch {
    /// Empty scratch space, which grows as it is used.
    pub fn new() -> Self {
        Self::default()
    }
}

impl Poser {
    /// A poser with no planting, as for a creature that isn't a humanoid.
    pub fn new(locomotion: &Locomotion, skin: &Skin) -> Result<Self, AnimationError> {
        if let Some(clip) = locomotion.clips().into_iter().find(|clip| clip.skeleton() != skin.skeleton()) {
            return Err(AnimationError::ForeignClip { clip: clip.name().to_owned() });
        }
        let reduced = Reduced::new(locomotion, skin)?;
        Ok(Self { locomotion: locomotion.clone(), skin: skin.clone(), planter: None, reduced })
    }

    /// This poser planting the feet of close characters. The planter must be for the same skeleton.
    #[must_use]
    pub fn with_planter(self, planter: impl Into<Option<Planter>>) -> Self {
        Self { planter: planter.into(), ..self }
    }

    /// How many joints a far character has.
    #[doc(hidden)]
    #[doc(hidden)]
    pub fn far_joint_count(&self) -> usize {
        self.reduced.skin.skeleton().len()
    }

    /// Writes a character's palette, `dt` seconds after its last, and returns the feet that were seen to land. `ground`
    /// is as for [`Planter::plant`], and is asked only about close characters.
    ///
    /// # Panics
    /// Unless `palette` has exactly a place for each of the skin's entries, and the cue's clips are for its skeleton.
    pub fn pose(
        &self,
        state: &mut PoserState,
        cue: &Cue<'_>,
        dt: f32,
        ground: impl FnMut(Point3<f32>) -> Option<Ground>,
        scratch: &mut PoserScratch,
        palette: &mut [Affine],
    ) -> [Option<Footstep>; 2] {
        assert_eq!(palette.len(), self.skin.len(), "the palette must have a place for each entry");
        let dt = if dt > 0.0 { dt.min(1.0) } else { 0.0 };
        let is_far = cue.detail == Detail::Far && cue.is_plain() && state.planting.is_none_or(|it| it == 0.0);
        if is_far && state.glide.is_under_way() {
            self.glide_on(&mut state.glide, cue, dt, scratch, palette);
            return [None; 2];
        }

        let footsteps = self.pose_joints(state, cue, dt, ground, scratch);
        self.skin.palette(&scratch.joints, palette);
        let glide = &mut state.glide;
        if is_far {
            glide.begin(palette);
            // Characters that come into view together don't then all take their turns in one frame.
            let turn = (cue.gait.phase() * 1024.0).fract();
            self.foresee(glide, cue, FAR_INTERVAL * (1.0 + turn) / 2.0, 0.0, scratch);
        } else if glide.is_under_way() {
            glide.hand_over(FADE, dt, palette);
        }
        footsteps
    }

    /// Like [`pose`](Self::pose), but gives the joints' model-space matrices, with all of them posed: for what a
    /// character holds, or for tracing its feet.
    pub fn joints<'s>(
        &self,
        state: &mut PoserState,
        cue: &Cue<'_>,
        dt: f32,
        ground: impl FnMut(Point3<f32>) -> Option<Ground>,
        scratch: &'s mut PoserScratch,
    ) -> &'s [Affine] {
        self.pose_joints(state, cue, if dt > 0.0 { dt } else { 0.0 }, ground, scratch);
        &scratch.joints
    }

    fn glide_on(&self, glide: &mut Glide, cue: &Cue<'_>, dt: f32, scratch: &mut PoserScratch, palette: &mut [Affine]) {
        if glide.time_left() < dt {
            self.foresee(glide, cue, (FAR_INTERVAL + glide.time_left() - dt).max(0.0), dt, scratch);
        }
        glide.advance(dt, palette);
    }

    /// Aims a glide, which is `behind` seconds behind the cue, at the pose that is due `ahead` seconds after it.
    fn foresee(&self, glide: &mut Glide, cue: &Cue<'_>, ahead: f32, behind: f32, scratch: &mut PoserScratch) {
        let (Reduced { locomotion, skin }, mut gait) = (&self.reduced, [cue.gait]);
        locomotion.advance(&mut gait, &[cue.speed], ahead);
        skin.pose(&[locomotion.playback(gait[0])], &mut scratch.clips, glide.aim(ahead + behind));
    }

    fn pose_joints(
        &self,
        state: &mut PoserState,
        cue: &Cue<'_>,
        dt: f32,
        ground: impl FnMut(Point3<f32>) -> Option<Ground>,
        scratch: &mut PoserScratch,
    ) -> [Option<Footstep>; 2] {
        let off_gait = self.sample(cue, scratch);
        let wanted = if cue.detail == Detail::Near && self.planter.is_some() { 1.0 } else { 0.0 };
        let planting = state.planting.get_or_insert(wanted);
        *planting += (wanted - *planting).clamp(-dt / FADE, dt / FADE);

        let weight = scalar::smoothstep(*planting) * (1.0 - off_gait);
        let Some(planter) = self.planter.as_ref().filter(|_| weight > 0.0) else {
            state.footing = Footing::default();
            return [None; 2];
        };
        let stance = Stance::new(cue.placement).with_contacts(self.locomotion.contacts(cue.gait)).with_weight(weight);
        planter.plant(&mut state.footing, stance, dt, ground, &mut scratch.joints)
    }

    /// Fills the scratch's joints from the clips, and returns the weight of those that take the legs from the gait.
    fn sample(&self, cue: &Cue<'_>, PoserScratch { clips, poses, joints }: &mut PoserScratch) -> f32 {
        let (skeleton, gait) = (self.skin.skeleton(), self.locomotion.playback(cue.gait));
        joints.resize(skeleton.len(), Affine::IDENTITY);
        if cue.is_plain() {
            skeleton.pose(&[gait], clips, joints);
            return 0.0;
        }
        let [pose, layer_pose] = poses.get_or_insert_with(|| [(); 2].map(|()| Pose::rest(skeleton)));
        let (scale, mut gait_weight) = (cue.placement.transform_vector(Vector3::y()).norm(), 1.0);
        gait.sample(clips, pose);
        for (link, crossing) in cue.links() {
            let weight = link.weight(&crossing, scale);
            link.playback(&crossing, scale).sample(clips, layer_pose);
            pose.blend(Layer::new(layer_pose, weight));
            gait_weight *= 1.0 - weight;
        }
        for &Gesture { clip, time, weight, mask } in cue.gestures.iter().flatten() {
            clip.sample(time, layer_pose);
            let layer = Layer::new(layer_pose, weight);
            pose.blend(mask.map_or(layer, |mask| layer.with_mask(mask)));
            gait_weight *= if mask.is_some() { 1.0 } else { 1.0 - weight.clamp(0.0, 1.0) };
        }
        pose.to_model_space(joints);
        1.0 - gait_weight
    }
}
