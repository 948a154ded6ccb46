//! One object: who is using it, who knows its secrets, and what has happened there.

use throng_math::Point3;
use throng_store::StateHasher;

use super::{GREATEST, Offer, Spot};
use crate::by_agent::slot_of;
use crate::fading::FadingClock;

/// What a place has come to mean for one need.
#[derive(Clone, Copy, Debug)]
pub(super) struct Memory {
    pub need: u8,
    amount: f32,
    time: f64,
}

impl Memory {
    pub(super) fn amount(&self, clock: &FadingClock) -> f32 {
        self.amount * clock.left_since(self.time)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Object<A> {
    pub spots: Vec<Spot>,
    /// The agent that has reserved each spot.
    pub users: Vec<Option<u64>>,
    pub offers: Vec<Offer<A>>,
    /// For each offer, the agents that know the truth of it, in the order of their slots. A slot's next agent replaces
    /// the last, so the dead don't pile up.
    insiders: Vec<Vec<u64>>,
    pub memories: Vec<Memory>,
}

impl<A> Object<A> {
    pub(super) fn new(spots: Vec<Spot>, offers: Vec<Offer<A>>) -> Self {
        let (users, insiders) = (vec![None; spots.len()], vec![Vec::new(); offers.len()]);
        Self { spots, users, offers, insiders, memories: Vec::new() }
    }

    /// The spot nearest to a point that no other agent has, and its distance.
    pub(super) fn free_spot(&self, agent: u64, near: Point3<f32>) -> Option<(usize, f32)> {
        // An earlier agent in the same slot is gone, whether or not anyone said so.
        let is_free = |user: u64| slot_of(user) == slot_of(agent) && user <= agent;
        let free = (0..self.spots.len()).filter(|&spot| self.users[spot].is_none_or(is_free));
        free.map(|spot| (spot, (self.spots[spot].position - near).norm())).min_by(|a, b| a.1.total_cmp(&b.1))
    }

    fn find_insider(&self, offer: usize, agent: u64) -> Result<usize, usize> {
        self.insiders[offer].binary_search_by_key(&slot_of(agent), |&insider| slot_of(insider))
    }

    pub(super) fn is_insider(&self, offer: usize, agent: u64) -> bool {
        self.find_insider(offer, agent).is_ok_and(|place| self.insiders[offer][place] == agent)
    }

    pub(super) fn add_insider(&mut self, offer: usize, agent: u64) {
        match self.find_insider(offer, agent) {
            Ok(place) => self.insiders[offer][place] = self.insiders[offer][place].max(agent),
            Err(place) if self.offers[offer].has_secret() => self.insiders[offer].insert(place, agent),
            Err(_) => {}
        }
    }

    pub(super) fn memory(&self, need: u8, clock: &FadingClock) -> f32 {
        self.memories.iter().find(|memory| memory.need == need).map_or(0.0, |memory| memory.amount(clock))
    }

    /// Returns the new sum.
    pub(super) fn remember(&mut self, need: u8, amount: f32, clock: &FadingClock) -> f32 {
        let amount = (self.memory(need, clock) + amount).clamp(-GREATEST, GREATEST);
        self.memories.retain(|memory| memory.need != need);
        self.memories.push(Memory { need, amount, time: clock.now() });
        amount
    }

    pub(super) fn hash_into(&self, hasher: &mut StateHasher) {
        let Self { spots, users, offers, insiders, memories } = self;
        hasher.write(&[spots.len(), offers.len(), memories.len()].map(|count| count as u64));
        for (Spot { position, facing }, user) in spots.iter().zip(users) {
            hasher.write(&position.coords.push(*facing));
            hasher.write_slice(user.as_slice());
        }
        offers.iter().for_each(|offer| offer.hash_into(hasher));
        insiders.iter().for_each(|insiders| hasher.write_slice(insiders));
        for &Memory { need, amount, time } in memories {
            hasher.write(&[f64::from(need), f64::from(amount), time]);
        }
    }
}
