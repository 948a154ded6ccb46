//! Works out a draft of every layer, a step at a time, and shows them all when the last is done.

use std::mem;

use throng_store::StateHasher;

use super::InfluenceMap;
use super::flood::Flood;
use super::ground::Ground;
use super::layer::{Falloff, Kind, Layer, Source};
use crate::AiError;
use crate::error::check_range;

/// Clearing, fading or combining this many slots takes about as long as spreading to one.
const SLOTS_A_STEP: usize = 64;
/// Lasting influence that has faded below this is gone.
const FAINTEST: f32 = 1e-6;

#[derive(Clone, Copy, Default, PartialEq)]
enum Stage {
    #[default]
    Idle,
    /// Gives each slot of the draft the value that it starts from.
    Sweep,
    /// Joins the sources that share a sample.
    Gather,
    Spread,
}

#[derive(Clone, Default)]
pub(super) struct Pass {
    layer: usize,
    stage: Stage,
    /// How many slots, sources or origins the stage has done.
    done: usize,
    /// A source for each sample that has any.
    origins: Vec<Source>,
    /// By slot: its place among the origins, if the one there is its own. So it never needs clearing.
    origin_of: Vec<u32>,
    flood: Flood,
}

impl InfluenceMap {
    /// Lets `dt` seconds go by, in `0..=1e9`, and does up to `budget` steps of a pass over all layers. Returns whether
    /// that finished the pass, whose values are then the ones that show. The next call begins another.
    ///
    /// A step takes in one source, spreads one to one sample, or clears, fades or combines 64 cells. A pass works from
    /// the sources, marks and time at its beginning, and gives the same values however it is sliced.
    pub fn update(&mut self, dt: f32, budget: u32) -> Result<bool, AiError> {
        check_range("the time step", dt, 0.0..=1e9)?;
        self.layers.iter_mut().for_each(|layer| layer.unfaded += f64::from(dt));
        if self.pass.stage == Stage::Idle && budget > 0 {
            self.layers.iter_mut().for_each(Layer::begin_pass);
            self.pass.layer = 0;
            self.pass.enter(Stage::Sweep);
        }
        for _ in 0..budget {
            if self.pass.layer == self.layers.len() {
                self.layers.iter_mut().for_each(|layer| mem::swap(&mut layer.shown, &mut layer.draft));
                self.pass.enter(Stage::Idle);
                return Ok(true);
            }
            self.pass.step(&self.ground, &mut self.layers);
        }
        Ok(false)
    }

    /// Brings the pass to where it holds no slot, so that samples may change under it. To begin it anew instead would
    /// starve a map whose ground changes on every tick.
    pub(super) fn finish_task(&mut self) {
        while (self.pass.stage == Stage::Sweep && self.pass.done > 0) || !self.pass.flood.is_done() {
            self.pass.step(&self.ground, &mut self.layers);
        }
    }
}

impl Pass {
    fn enter(&mut self, stage: Stage) {
        (self.stage, self.done) = (stage, 0);
    }

    fn next_layer(&mut self) {
        self.layer += 1;
        self.enter(Stage::Sweep);
    }

    #[inline]
    fn step(&mut self, ground: &Ground, layers: &mut [Layer]) {
        let layer = &mut layers[self.layer];
        match (self.stage, layer.kind) {
            (Stage::Idle | Stage::Sweep, _) => self.sweep(layers),
            (_, Kind::Combined(_)) => self.next_layer(),
            (Stage::Gather, _) => self.gather(ground, &layer.taken),
            (Stage::Spread, Kind::Present { falloff } | Kind::Lasting { falloff, .. }) => {
                self.spread(ground, falloff, &mut layer.draft);
            }
        }
    }

    fn sweep(&mut self, layers: &mut [Layer]) {
        let (earlier, later) = layers.split_at_mut(self.layer);
        let Layer { kind, shown, draft, kept, .. } = &mut later[0];
        let slots = self.done..(self.done + SLOTS_A_STEP).min(shown.len());
        let draft = &mut draft[slots.clone()];
        match *kind {
            Kind::Present { .. } => draft.fill(0.0),
            Kind::Lasting { .. } => {
                for (value, faded) in draft.iter_mut().zip(shown[slots.clone()].iter().map(|value| value * *kept)) {
                    *value = if faded.abs() < FAINTEST { 0.0 } else { faded };
                }
            }
            Kind::Combined(combination) => {
                let [a, b] = combination.inputs().map(|input| &earlier[input.index()].draft[slots.clone()]);
                draft.iter_mut().zip(a).zip(b).for_each(|((value, &a), &b)| *value = combination.apply(a, b));
            }
        }
        self.done = slots.end;
        if self.done == shown.len() {
            self.origins.clear();
            self.enter(Stage::Gather);
        }
    }

    fn gather(&mut self, ground: &Ground, sources: &[Source]) {
        let Some(&source) = sources.get(self.done) else { return self.enter(Stage::Spread) };
        self.done += 1;
        let Some(slot) = ground.sample_near(source.position) else { return };
        self.origin_of.resize(ground.slot_count(), 0);
        match self.origins.get_mut(self.origin_of[slot as usize] as usize) {
            Some(origin) if ground.sample_near(origin.position) == Some(slot) => origin.strength += source.strength,
            _ => {
                self.origin_of[slot as usize] = self.origins.len() as u32;
                self.origins.push(source);
            }
        }
    }

    #[inline]
    fn spread(&mut self, ground: &Ground, falloff: Falloff, draft: &mut [f32]) {
        if !self.flood.is_done() {
            if let Some((slot, distance)) = self.flood.next(ground, |_| true) {
                draft[slot as usize] += self.origins[self.done - 1].strength * falloff.at(distance);
            }
        } else if let Some(origin) = self.origins.get(self.done) {
            self.done += 1;
            if let Some(slot) = ground.sample_near(origin.position) {
                self.flood.begin(ground, slot, falloff.reach());
            }
        } else {
            self.next_layer();
        }
    }

    pub(super) fn hash_into(&self, hasher: &mut StateHasher) {
        let Self { layer, stage, done, origins, origin_of: _, flood } = self;
        hasher.write(&[*layer as u64, *stage as u64, *done as u64]);
        Source::hash_all(origins, hasher);
        flood.hash_into(hasher);
    }
}
