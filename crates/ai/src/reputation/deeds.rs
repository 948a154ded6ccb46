//! Each deed is stored once, for as long as anyone knows of it. A mind only points at it.

use throng_store::StateHasher;

use crate::by_agent::MOST_AGENTS;
use crate::fading::FadingClock;

/// How many deeds one agent remembers.
const MIND_SIZE: usize = 8;
/// A belief has this many bits for its deed's slot. There is one more deed than minds can hold, while it is recorded.
const SLOT_BITS: u32 = 24;
const _: () = assert!(MOST_AGENTS as usize * MIND_SIZE < 1 << SLOT_BITS);

/// Names a deed. Once nobody knows of it, it names nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DeedId {
    pub(super) slot: u32,
    generation: u32,
}

/// A deed's slot under a certainty in 255ths. With no certainty it is no belief.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Belief(pub u32);

impl Belief {
    /// The certainty is in `0..=1`.
    pub(super) fn new(deed: u32, certainty: f32) -> Self {
        Self(((certainty * 255.0 + 0.5) as u32) << SLOT_BITS | deed)
    }

    /// With a share of its certainty. That is rounded down, so that a rumour dies out.
    pub(super) fn weakened(self, share: f32) -> Self {
        Self((((self.0 >> SLOT_BITS) as f32 * share) as u32) << SLOT_BITS | self.deed())
    }

    pub(super) fn deed(self) -> u32 {
        self.0 & ((1 << SLOT_BITS) - 1)
    }

    pub(super) fn certainty(self) -> f32 {
        (self.0 >> SLOT_BITS) as f32 / 255.0
    }

    pub(super) fn is_held(self) -> bool {
        self.0 >> SLOT_BITS > 0
    }
}

pub(super) type Mind = [Belief; MIND_SIZE];

#[derive(Clone, Debug, Default)]
pub(super) struct Deed {
    doer: u64,
    worth: f32,
    time: f64,
    /// How many minds hold it.
    pub knowers: u32,
    generation: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Deeds {
    pub clock: FadingClock,
    slots: Vec<Deed>,
    vacant: Vec<u32>,
}

impl Deeds {
    pub(super) fn new(clock: FadingClock) -> Self {
        Self { clock, slots: Vec::new(), vacant: Vec::new() }
    }

    /// Stores a deed with one hold on it, which the caller must [release](Self::release).
    pub(super) fn open(&mut self, doer: u64, worth: f32) -> DeedId {
        let slot = self.vacant.pop().unwrap_or_else(|| {
            self.slots.push(Deed::default());
            self.slots.len() as u32 - 1
        });
        let deed = &mut self.slots[slot as usize];
        *deed = Deed { doer, worth, time: self.clock.now(), knowers: 1, generation: deed.generation };
        self.id(slot)
    }

    pub(super) fn release(&mut self, slot: u32) {
        let deed = &mut self.slots[slot as usize];
        deed.knowers -= 1;
        if deed.knowers == 0 {
            deed.generation = deed.generation.wrapping_add(1);
            self.vacant.push(slot);
        }
    }

    pub(super) fn release_all(&mut self, mind: Mind) {
        mind.into_iter().filter(|belief| belief.is_held()).for_each(|belief| self.release(belief.deed()));
    }

    pub(super) fn id(&self, slot: u32) -> DeedId {
        DeedId { slot, generation: self.slots[slot as usize].generation }
    }

    pub(super) fn get(&self, id: DeedId) -> Option<&Deed> {
        self.slots.get(id.slot as usize).filter(|deed| deed.generation == id.generation && deed.knowers > 0)
    }

    pub(super) fn known(&self) -> impl Iterator<Item = (DeedId, u64, f32)> {
        let known = (0..).zip(&self.slots).filter(|(_, deed)| deed.knowers > 0);
        known.map(|(slot, deed)| (self.id(slot), deed.doer, deed.worth * self.clock.left_since(deed.time)))
    }

    pub(super) fn doer(&self, belief: Belief) -> u64 {
        self.slots[belief.deed() as usize].doer
    }

    /// What a belief adds to an opinion by now.
    pub(super) fn weight(&self, belief: Belief) -> f32 {
        if !belief.is_held() {
            return 0.0;
        }
        let deed = &self.slots[belief.deed() as usize];
        deed.worth * belief.certainty() * self.clock.left_since(deed.time)
    }

    /// Puts a belief into a mind, unless that is as sure of the deed already, or is full of weightier ones.
    pub(super) fn instil(&mut self, mind: &mut Mind, belief: Belief) -> bool {
        if !belief.is_held() {
            return false;
        }
        if let Some(own) = mind.iter_mut().find(|own| own.is_held() && own.deed() == belief.deed()) {
            let is_surer = belief.0 > own.0;
            own.0 = own.0.max(belief.0);
            return is_surer;
        }
        let rank = |belief: Belief| if belief.is_held() { self.weight(belief).abs() } else { -1.0 };
        let lightest = mind.iter_mut().map(|own| (rank(*own), own)).min_by(|a, b| a.0.total_cmp(&b.0));
        let Some((_, own)) = lightest.filter(|&(least, _)| least < rank(belief)) else { return false };
        let forgotten = std::mem::replace(own, belief);
        self.slots[belief.deed() as usize].knowers += 1;
        if forgotten.is_held() {
            self.release(forgotten.deed());
        }
        true
    }

    pub(super) fn hash_into(&self, hasher: &mut StateHasher) {
        self.clock.hash_into(hasher);
        for &Deed { doer, worth, time, knowers, generation } in &self.slots {
            hasher.write(&[doer, time.to_bits()]);
            hasher.write(&[worth.to_bits(), knowers, generation]);
        }
        hasher.write_slice(&self.vacant);
    }
}
