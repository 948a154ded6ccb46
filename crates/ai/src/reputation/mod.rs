//! What agents think of each other. An opinion comes only from deeds that its holder saw or was told of.
//!
//! ```
//! use throng_ai::reputation::{Reputation, ReputationSettings};
//!
//! let [thief, baker, smith, priest] = [0, 1, 2, 3];
//! let mut town = Reputation::new(ReputationSettings::default())?;
//! town.record(thief, -1.0, [(baker, 1.0)])?;
//! town.talk(baker, smith)?;
//! town.talk(baker, smith)?; // old news
//! assert_eq!([baker, smith, priest].map(|holder| town.opinion(holder, thief)), [-1.0, -0.6, 0.0]);
//! # Ok::<(), throng_ai::AiError>(())
//! ```

mod deeds;
mod settings;

use std::mem;

use throng_store::StateHasher;

pub use self::deeds::DeedId;
use self::deeds::{Belief, Deeds, Mind};
pub use self::settings::ReputationSettings;
use crate::AiError;
use crate::by_agent::ByAgent;
use crate::error::check_range;
use crate::fading::FadingClock;

/// What every agent knows of others' deeds: the eight that weigh most with it, in 36 bytes.
///
/// An agent's number has a dense slot below 2,000,000 in its low 32 bits. The high ones rise when the slot is reused,
/// and the new agent starts with an empty mind.
#[derive(Clone, Debug)]
pub struct Reputation {
    settings: ReputationSettings,
    minds: ByAgent<Mind>,
    deeds: Deeds,
}

impl Reputation {
    /// A society in which nobody knows anything.
    pub fn new(settings: ReputationSettings) -> Result<Self, AiError> {
        settings.check()?;
        Ok(Self { minds: ByAgent::default(), deeds: Deeds::new(FadingClock::new(settings.half_life)), settings })
    }

    /// What it was made with.
    pub fn settings(&self) -> &ReputationSettings {
        &self.settings
    }

    /// Lets `dt` seconds go by, in `0..=1e9`. It touches no agent.
    pub fn advance(&mut self, dt: f32) -> Result<(), AiError> {
        self.deeds.clock.advance(dt)
    }

    /// Tells witnesses of a deed. Each comes with how certain it is, in `0..=1`. A deed that none takes in leaves no
    /// trace.
    ///
    /// The doer is any number, so it may be a player or a faction. The worth is in `-1e6..=1e6`, and negative for harm.
    pub fn record(
        &mut self,
        doer: u64,
        worth: f32,
        witnesses: impl IntoIterator<Item = (u64, f32), IntoIter: Clone>,
    ) -> Result<DeedId, AiError> {
        check_range("the worth of a deed", worth, -1e6..=1e6)?;
        let witnesses = witnesses.into_iter();
        witnesses.clone().try_for_each(|(witness, certainty)| self.check_witness(witness, certainty))?;
        let deed = self.deeds.open(doer, worth);
        for (witness, certainty) in witnesses {
            // A clone of an iterator need not give what the original does.
            if self.check_witness(witness, certainty).is_ok() {
                self.instil(witness, Belief::new(deed.slot, certainty));
            }
        }
        self.deeds.release(deed.slot);
        Ok(deed)
    }

    /// Adds a witness to a deed that someone still knows of: one who was slow to take it in, or read a notice. Returns
    /// whether it learned anything.
    pub fn witness(&mut self, agent: u64, deed: DeedId, certainty: f32) -> Result<bool, AiError> {
        self.check_witness(agent, certainty)?;
        self.make_room_for(agent);
        Ok(self.deeds.get(deed).is_some() && self.instil(agent, Belief::new(deed.slot, certainty)))
    }

    /// Lets one agent tell another the weightiest deed that is news to it, and returns which, if any.
    ///
    /// The listener becomes as certain as the speaker times the [`hearsay`](ReputationSettings::hearsay), unless it was
    /// more so. So hearing a deed again, from anyone, never adds up.
    pub fn talk(&mut self, speaker: u64, listener: u64) -> Result<Option<DeedId>, AiError> {
        self.minds.check(listener)?;
        self.make_room_for(listener);
        let Some(mind) = self.minds.get(speaker) else { return Ok(None) };
        let mut stories = mind.map(|belief| (self.deeds.weight(belief).abs(), belief.weakened(self.settings.hearsay)));
        stories.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.0.cmp(&b.1.0)));
        let least = self.settings.min_certainty;
        let told = stories.into_iter().find(|&(_, story)| story.certainty() >= least && self.instil(listener, story));
        Ok(told.map(|(_, story)| self.deeds.id(story.deed())))
    }

    /// Empties the mind of an agent that has died or left. What only it knew is lost.
    pub fn forget(&mut self, agent: u64) {
        if let Some(mind) = self.minds.get_mut(agent) {
            self.deeds.release_all(mem::take(mind));
        }
    }

    /// What an agent thinks of a doer: the sum, over the deeds that it knows of, of their worth times its certainty,
    /// faded by their age. It is 0 of a stranger.
    pub fn opinion(&self, holder: u64, doer: u64) -> f32 {
        let beliefs = self.beliefs(holder).filter(|&belief| self.deeds.doer(belief) == doer);
        beliefs.fold(0.0, |sum, belief| sum + self.deeds.weight(belief))
    }

    /// How certain an agent is of a deed, in `0..=1` and in steps of 1/255.
    pub fn certainty(&self, agent: u64, deed: DeedId) -> f32 {
        self.beliefs(agent).find(|belief| self.deeds.id(belief.deed()) == deed).map_or(0.0, Belief::certainty)
    }

    /// Every deed that someone knows of, with its doer and what it is worth by now.
    pub fn deeds(&self) -> impl Iterator<Item = (DeedId, u64, f32)> {
        self.deeds.known()
    }

    /// How many agents know of a deed.
    pub fn knowers(&self, deed: DeedId) -> u32 {
        self.deeds.get(deed).map_or(0, |deed| deed.knowers)
    }

    /// Feeds a hasher everything that later opinions depend on.
    pub fn hash_into(&self, hasher: &mut StateHasher) {
        let Self { settings, minds, deeds } = self;
        hasher.write(&[settings.hearsay, settings.min_certainty]);
        minds.hash_into(hasher, |mind, hasher| hasher.write(&mind.map(|belief| belief.0)));
        deeds.hash_into(hasher);
    }

    fn beliefs(&self, agent: u64) -> impl Iterator<Item = Belief> {
        self.minds.get(agent).into_iter().flatten().copied().filter(|belief| belief.is_held())
    }

    fn check_witness(&self, agent: u64, certainty: f32) -> Result<(), AiError> {
        check_range("a witness's certainty", certainty, 0.0..=1.0)?;
        self.minds.check(agent)
    }

    /// Empties the mind of an earlier agent in the same slot. That may end a deed, so it comes before looking one up.
    fn make_room_for(&mut self, agent: u64) {
        self.minds.admit(agent, |mind| self.deeds.release_all(mind));
    }

    fn instil(&mut self, agent: u64, belief: Belief) -> bool {
        self.make_room_for(agent);
        self.minds.get_mut(agent).is_some_and(|mind| self.deeds.instil(mind, belief))
    }
}
