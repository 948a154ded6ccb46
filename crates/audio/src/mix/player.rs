//! One sound as the mixer sees it. Its place moves on whether or not it has a voice, so it can come back in time.

use super::muffler::Muffler;
use super::{BLOCK, Block, Bus, Format, add_ramped};
use crate::Sound;
use crate::board::{Cue, Scene, Slot, Status};
use crate::layout::MAX_CHANNELS;
use crate::placement::Ears;

/// The seconds in which a sound fades when it stops, or loses or gains its voice.
const FADE: f32 = 0.01;

pub(super) struct Player {
    generation: u64,
    status: Status,
    cue: Cue,
    sound: Option<Sound>,
    /// The frames until it reaches the listener.
    delay: f64,
    /// In the sound's samples.
    position: f64,
    audibility: f32,
    /// Whether the voice limit has room for it.
    pub(super) chosen: bool,
    /// From 0 with no voice to 1.
    fade: f32,
    /// What the last block ended with, if it was mixed.
    shape: Option<Shape>,
    muffler: Muffler,
}

/// What is done to a sound on its way.
#[derive(Clone, Copy)]
struct Shape {
    gains: [f32; MAX_CHANNELS],
    send: f32,
    muffling: f32,
    /// The sound's samples for each frame.
    step: f32,
}

impl Player {
    pub(super) fn idle(cue: Cue) -> Self {
        Self {
            generation: 0,
            status: Status::Over,
            cue,
            sound: None,
            delay: 0.0,
            position: 0.0,
            audibility: 0.0,
            chosen: false,
            fade: 0.0,
            shape: None,
            muffler: Muffler::default(),
        }
    }

    pub(super) fn is_playing(&self) -> bool {
        self.status == Status::Playing
    }

    /// Takes the stage's changes to its slot, and tells it of its own.
    pub(super) fn follow(&mut self, slot: &mut Slot, ears: &Ears, format: &Format) {
        if slot.generation != self.generation {
            if self.fade > 0.0 {
                self.status = Status::Stopped;
                return;
            }
            self.start(slot, ears, format);
        } else if self.status == Status::Over {
            slot.status = Status::Over;
        } else {
            slot.audibility = self.audibility;
        }
        (self.status, self.cue) = (slot.status, slot.cue);
    }

    fn start(&mut self, slot: &mut Slot, ears: &Ears, format: &Format) {
        let sound = std::mem::replace(&mut slot.parcel, self.sound.take());
        let length = sound.as_ref().map_or(0, |sound| sound.samples().len());
        let seconds = f64::from(slot.cue.source.distance(ears) / format.settings.speed_of_sound);
        *self = Self {
            generation: slot.generation,
            sound,
            delay: seconds * f64::from(format.rate),
            position: f64::from(slot.cue.playback.skip) * length as f64,
            ..Self::idle(slot.cue)
        };
    }

    /// Its claim to a voice in the next block.
    pub(super) fn assess(&mut self, ears: &Ears) -> f32 {
        let Some(sound) = self.sound.as_ref().filter(|_| self.is_playing()) else { return 0.0 };
        self.audibility = self.cue.audibility(ears, sound, self.position as usize);
        if self.delay < BLOCK as f64 { self.audibility } else { 0.0 }
    }

    /// Moves on by a block, and adds that to the bus and the echo's input if it has a voice or is losing one.
    pub(super) fn play(&mut self, scene: &Scene, format: &Format, bus: &mut Bus, send: &mut Block) {
        if self.status == Status::Over {
            return;
        }
        let Some(sound) = self.sound.take() else { return };
        let shift = self.cue.playback.pitch * self.cue.source.doppler(&scene.ears, format.settings.speed_of_sound);
        let step = shift * sound.sample_rate() as f32 / format.rate;
        if self.chosen || self.fade > 0.0 {
            let goal = self.goal(&scene.ears, format, step);
            let shape = self.shape.map_or(goal, |shape| shape.toward(&goal, format));
            self.mix(&sound, &shape, format, bus, send);
            self.advance(&sound, shape.step);
        } else if !scene.paused {
            self.advance(&sound, step);
        }
        if self.fade == 0.0 {
            (self.shape, self.muffler) = (None, Muffler::default());
            if self.status == Status::Stopped {
                self.status = Status::Over;
            }
        }
        self.sound = Some(sound);
    }

    fn goal(&self, ears: &Ears, format: &Format, step: f32) -> Shape {
        let (Cue { source, playback }, (direct, send)) = (&self.cue, self.cue.gains(ears));
        let pan = format.settings.layout.pan(source.bearing(ears) * (1.0 - playback.spread));
        Shape { gains: pan.map(|gain| gain * direct), send, muffling: source.muffling, step }
    }

    fn mix(&mut self, sound: &Sound, shape: &Shape, format: &Format, bus: &mut Bus, send: &mut Block) {
        let looping = self.cue.playback.looping;
        // A one-shot that is heard from its start keeps its attack. Anything else is joined in the middle.
        if self.position == 0.0 && !looping && self.chosen {
            self.fade = 1.0;
        }
        let change = BLOCK as f32 / (FADE * format.rate);
        let fade = (self.fade + if self.chosen { change } else { -change }).clamp(0.0, 1.0);

        let (mut block, step) = ([0.0; BLOCK], f64::from(shape.step));
        for (frame, sample) in block.iter_mut().enumerate() {
            *sample = sound.at(self.position + (frame as f64 - self.delay) * step, looping);
        }
        self.muffler.filter(&mut block, shape.muffling, format.rate);

        let last = self.shape.replace(*shape).unwrap_or(*shape);
        for (channel, output) in bus.iter_mut().enumerate().take(format.channels) {
            add_ramped(output, &block, last.gains[channel] * self.fade, shape.gains[channel] * fade);
        }
        add_ramped(send, &block, last.send * self.fade, shape.send * fade);
        self.fade = fade;
    }

    fn advance(&mut self, sound: &Sound, step: f32) {
        self.position += (BLOCK as f64 - self.delay).max(0.0) * f64::from(step);
        self.delay = (self.delay - BLOCK as f64).max(0.0);
        let length = sound.samples().len() as f64;
        if self.cue.playback.looping {
            self.position %= length;
        } else if self.position >= length && self.fade == 0.0 {
            self.status = Status::Over;
        }
    }
}

impl Shape {
    fn toward(&self, goal: &Self, format: &Format) -> Self {
        Self {
            gains: std::array::from_fn(|channel| format.glide(self.gains[channel], goal.gains[channel])),
            send: format.glide(self.send, goal.send),
            muffling: format.glide(self.muffling, goal.muffling),
            step: format.glide(self.step, goal.step),
        }
    }
}
