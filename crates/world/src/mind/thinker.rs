//! The state of one agent that plays a role, and its turn at thinking.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};

use throng_ai::senses::Beliefs;
use throng_behavior::{Memory, TickError};
use throng_math::{Point3, Rng};
use throng_store::StateHasher;

use super::errand::Errand;
use super::orders::Orders;
use super::view::Situation;
use super::{Mind, NOTES};
use crate::Event;

#[derive(Clone, Debug)]
pub(crate) struct Thinker {
    pub(super) role: u32,
    /// The tick of its last turn.
    pub(crate) last_turn: u64,
    pub(crate) memory: Memory,
    pub(crate) rng: Rng,
    pub(crate) thoughts: Thoughts,
}

/// The part of a thinker that its leaves work on.
#[derive(Clone, Debug)]
pub(crate) struct Thoughts {
    pub(super) errand: Option<Errand>,
    /// The heading that it was last told to face.
    pub(super) gaze: f32,
    /// How far it has got on its patrol.
    pub(crate) waypoint: u32,
    /// Where it took up its role.
    pub(crate) home: Point3<f32>,
    pub(crate) notes: [f32; NOTES],
    pub(crate) beliefs: Beliefs,
    #[cfg(feature = "game")]
    pub(crate) briefing: crate::game::Briefing,
}

impl Thinker {
    pub(super) fn new(role: u32, home: Point3<f32>, now: u64, rng: Rng) -> Self {
        let thoughts = Thoughts {
            errand: None,
            gaze: 0.0,
            waypoint: 0,
            home,
            notes: [0.0; NOTES],
            beliefs: Beliefs::new(),
            #[cfg(feature = "game")]
            briefing: Default::default(),
        };
        Self { role, last_turn: now, memory: Memory::default(), rng, thoughts }
    }

    /// Lets `work` tick or halt its behaviour. Returns whether that went without a fault.
    pub(super) fn run(
        &mut self,
        situation: Situation<'_>,
        orders: &mut Orders,
        work: impl FnOnce(&mut Mind<'_>, &mut Memory, &mut Rng) -> Result<(), TickError>,
    ) -> bool {
        let mut mind = Mind::new(situation, &mut self.thoughts, orders);
        // A panic can leave only the memory half written, and that is thrown away.
        let fault = match catch_unwind(AssertUnwindSafe(|| work(&mut mind, &mut self.memory, &mut self.rng))) {
            Ok(outcome) => outcome.err().map(|error| error.to_string()),
            Err(panic) => {
                self.memory = Memory::default();
                mind.stop();
                Some(format!("a leaf of role {} panicked: {}", self.role, message_of(&*panic)))
            }
        };
        let is_sound = fault.is_none();
        fault.into_iter().for_each(|fault| mind.report(Event::Faulted(mind.id(), fault)));
        mind.finish();
        is_sound
    }

    pub(super) fn hash_into(&self, hasher: &mut StateHasher) {
        let Self { role, last_turn, memory, rng, thoughts } = self;
        let Thoughts {
            errand,
            gaze,
            waypoint,
            home,
            notes,
            beliefs,
            #[cfg(feature = "game")]
            briefing,
        } = thoughts;
        hasher.write(&[u64::from(*role), *last_turn, u64::from(*waypoint), errand.is_some().into()]);
        memory.hash_into(hasher);
        hasher.write(&rng.to_bits());
        errand.inspect(|errand| errand.hash_into(hasher));
        hasher.write(&[home.x, home.y, home.z, *gaze]);
        hasher.write(notes);
        beliefs.hash_into(hasher);
        #[cfg(feature = "game")]
        briefing.hash_into(hasher);
    }
}

fn message_of(panic: &(dyn Any + Send)) -> &str {
    let owned = || panic.downcast_ref::<String>().map(String::as_str);
    panic.downcast_ref::<&str>().copied().or_else(owned).unwrap_or("it gave no reason")
}
