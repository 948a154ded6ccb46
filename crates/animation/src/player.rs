use throng_math::{OutOfRange, scalar};

use crate::mask::unit_interval;
use crate::{AnimationError, Clip, Event, Layer, Pose, Skeleton};

/// What a clip does at its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Repeat {
    /// It holds its last pose.
    Once,
    /// It starts again.
    Forever,
}

/// Plays one character's clips one after another, with cross-fades that can be interrupted at any moment.
#[derive(Clone, Debug)]
pub struct Player {
    playing: Option<Playhead>,
    fade: Option<Fade>,
    pose: Pose,
    /// What is being faded out of.
    faded_pose: Pose,
}

#[derive(Clone, Debug)]
struct Fade {
    /// `None` holds the faded pose still, as it was on screen when another fade was interrupted.
    outgoing: Option<Playhead>,
    elapsed: f32,
    duration: f32,
}

#[derive(Clone, Debug)]
struct Playhead {
    clip: Clip,
    repeat: Repeat,
    /// Not `f32`, whose rounding would add up to a wrong speed some minutes into a clip.
    time: f64,
}

impl Playhead {
    fn advance(&mut self, dt: f32, on_event: impl FnMut(&Event)) {
        let (clip, to) = (&self.clip, self.time + f64::from(dt));
        self.time = match self.repeat {
            Repeat::Once => {
                // It stops just past an end, so that an event on the key there is passed, and only once.
                let to = to.clamp(clip.start().next_down().into(), clip.duration().next_up().into());
                clip.events_in_one_round(self.time, to).for_each(on_event);
                to
            }
            Repeat::Forever => {
                clip.events_in_rounds(self.time, to).for_each(on_event);
                clip.wrap_exactly(to)
            }
        };
    }
}

impl Player {
    /// A player that shows a skeleton at rest.
    pub fn new(skeleton: &Skeleton) -> Self {
        Self { playing: None, fade: None, pose: Pose::rest(skeleton), faded_pose: Pose::rest(skeleton) }
    }

    /// Starts a clip from its first key, fading into it over `fade` seconds; 0 cuts to it.
    ///
    /// The clip before keeps playing while it fades out. If that was itself still fading in, the new fade goes on from
    /// the pose on screen.
    pub fn play(&mut self, clip: &Clip, repeat: Repeat, fade: f32) -> Result<(), AnimationError> {
        if clip.skeleton() != self.pose.skeleton() {
            return Err(AnimationError::ForeignClip { clip: clip.name().to_owned() });
        }
        OutOfRange::check("a fade's length", fade, OutOfRange::NOT_NEGATIVE)?;
        let before = self.playing.replace(Playhead { clip: clip.clone(), repeat, time: clip.start().into() });
        let outgoing = before.filter(|_| self.fade.is_none());
        self.fade = (fade > 0.0).then_some(Fade { outgoing, elapsed: 0.0, duration: fade });
        self.faded_pose.clone_from(&self.pose);
        self.advance(0.0, |_| {});
        Ok(())
    }

    /// Moves on by `dt` seconds, or back if that is negative, and reports the events that the current clip passes. A
    /// `dt` that isn't finite counts as 0.
    pub fn advance(&mut self, dt: f32, on_event: impl FnMut(&Event)) -> &Pose {
        let dt = if dt.is_finite() { dt } else { 0.0 };
        if let Some(playing) = &mut self.playing {
            playing.advance(dt, on_event);
            playing.clip.sample(playing.time as f32, &mut self.pose);
        }
        if let Some(fade) = &mut self.fade {
            if let Some(outgoing) = &mut fade.outgoing {
                outgoing.advance(dt, |_| {});
                outgoing.clip.sample(outgoing.time as f32, &mut self.faded_pose);
            }
            fade.elapsed += dt.abs();
            let t = unit_interval(fade.elapsed / fade.duration);
            self.pose.blend(Layer::new(&self.faded_pose, 1.0 - scalar::smoothstep(t)));
        }
        self.fade.take_if(|fade| fade.elapsed >= fade.duration);
        &self.pose
    }

    /// The pose on screen.
    pub fn pose(&self) -> &Pose {
        &self.pose
    }

    /// The clip that was started last, and the time that it has reached.
    pub fn playing(&self) -> Option<(&Clip, f32)> {
        let Playhead { clip, time, .. } = self.playing.as_ref()?;
        Some((clip, (*time as f32).clamp(clip.start(), clip.duration())))
    }
}
