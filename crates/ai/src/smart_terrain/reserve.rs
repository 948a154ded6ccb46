//! Who has which spot. An agent has at most one.

use super::{ObjectId, Offer, Pick, SmartTerrain, Spot};
use crate::AiError;

#[derive(Clone, Copy, Debug)]
pub(super) struct Hold {
    pub object: ObjectId,
    pub offer: u16,
    pub spot: u16,
}

/// What an agent has reserved: all that it needs to know to use the object.
#[derive(Debug, PartialEq)]
#[non_exhaustive]
pub struct Reservation<'a, A> {
    /// The object.
    pub object: ObjectId,
    /// Where to stand, and which way to face.
    pub spot: Spot,
    /// What to do, for how long, and what comes of it.
    pub offer: &'a Offer<A>,
}

impl<A> SmartTerrain<A> {
    /// Gives an agent the spot that it picked, or if another was quicker, the free one next to it. The agent gives up
    /// any that it had, unless this is refused.
    ///
    /// It is refused with [`AiError::Taken`] if the object is full by now, and with [`AiError::NoSuchOffer`] if it is
    /// gone or the offer is hidden from this agent.
    pub fn reserve(&mut self, agent: u64, pick: &Pick) -> Result<Reservation<'_, A>, AiError> {
        self.holds.check(agent)?;
        let object = self.object(pick.object)?;
        let offer = object.offers.get(pick.offer).ok_or(AiError::NoSuchOffer)?;
        if offer.is_hidden && !object.is_insider(pick.offer, agent) {
            return Err(AiError::NoSuchOffer);
        }
        let (spot, _) = object.free_spot(agent, pick.spot.position).ok_or(AiError::Taken)?;

        let hold = Hold { object: pick.object, offer: pick.offer as u16, spot: spot as u16 };
        let mut left_behind = None;
        let given_up = self.holds.admit(agent, |hold| left_behind = hold).and_then(|own| own.replace(hold));
        given_up.into_iter().chain(left_behind).for_each(|hold| self.vacate(hold));
        self.object_mut(pick.object)?.users[spot] = Some(agent);
        self.describe(hold).ok_or(AiError::NoSuchOffer)
    }

    /// What an agent has reserved. `None` also once the object has been removed.
    pub fn reservation(&self, agent: u64) -> Option<Reservation<'_, A>> {
        self.describe((*self.holds.get(agent)?)?)
    }

    /// Frees the spot of an agent that has changed its mind, left or died.
    pub fn release(&mut self, agent: u64) {
        self.take_hold(agent);
    }

    /// Frees the spot of an agent that has used the object, and returns what it had reserved, so that you can apply
    /// what was [delivered](super::Benefit::delivered). If it was fooled, it
    /// [learns](super::SmartTerrainSettings::learning).
    pub fn finish(&mut self, agent: u64) -> Option<Reservation<'_, A>> {
        let hold = self.take_hold(agent)?;
        if self.settings.learning {
            self.object_mut(hold.object).ok()?.add_insider(hold.offer.into(), agent);
        }
        self.describe(hold)
    }

    /// The agents that have reserved a spot of an object.
    pub fn users(&self, object: ObjectId) -> impl Iterator<Item = u64> {
        self.object(object).into_iter().flat_map(|object| object.users.iter().flatten().copied())
    }

    fn take_hold(&mut self, agent: u64) -> Option<Hold> {
        self.holds.get_mut(agent)?.take().inspect(|&hold| self.vacate(hold))
    }

    fn vacate(&mut self, hold: Hold) {
        if let Ok(object) = self.object_mut(hold.object) {
            object.users[usize::from(hold.spot)] = None;
        }
    }

    fn describe(&self, Hold { object: id, offer, spot }: Hold) -> Option<Reservation<'_, A>> {
        let object = self.object(id).ok()?;
        Some(Reservation {
            object: id,
            spot: object.spots[usize::from(spot)],
            offer: &object.offers[usize::from(offer)],
        })
    }
}
