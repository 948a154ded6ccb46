//! How a behaviour and the rules talk: its leaves make requests, and it is told only what concerns itself.

use throng_ai::senses::Signal;
use throng_ai::smart_terrain::Spot;
use throng_store::StateHasher;

use super::Act;

/// What an agent has been told, and the state of the game's leaves.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Briefing {
    /// Where its captain wants it.
    pub(super) post: Option<Spot>,
    /// The place that it has reserved at an object, and the seconds that it takes to use.
    pub(super) booking: Option<(Spot, f32)>,
    /// The time at which the leaf that it is busy with ends.
    pub(super) busy_until: Option<f64>,
    /// The worst that it thinks of any player.
    pub(super) opinion: f32,
    /// Whether it steers with its group.
    pub(super) marches: bool,
}

/// The rules take these when the tick has ended.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Request {
    /// To strike or shoot at a kind of thing.
    Begin(Act, u8),
    /// For a place at whichever object it most needs.
    Book,
    /// It has reached that place.
    Settle,
    Leave {
        has_finished: bool,
    },
    Gossip,
    /// To open a door, or to shut it.
    Door(usize, bool),
    Ring(Signal),
}

impl Briefing {
    pub(crate) fn hash_into(&self, hasher: &mut StateHasher) {
        let Self { post, booking, busy_until, opinion, marches } = *self;
        for spot in [post, booking.map(|(spot, _)| spot)] {
            hasher.write_slice(spot.map(|spot| spot.position.coords.push(spot.facing)).as_slice());
        }
        hasher.write(&[booking.map_or(0.0, |(_, seconds)| seconds), opinion, marches.into()]);
        hasher.write_slice(busy_until.as_slice());
    }
}
