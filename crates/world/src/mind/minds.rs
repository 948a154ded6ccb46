//! What the world keeps for sensing and thinking, and the commands that change it.

use throng_ai::AiError;
use throng_ai::detail::{Detail, Schedule};
use throng_ai::senses::{Signal, Stimuli};
use throng_crowd::AgentId;
use throng_math::Rng;
use throng_store::StateHasher;

use super::Appearance;
use super::orders::{Order, Orders};
use super::thinker::Thinker;
use crate::WorldError;
use crate::state::State;

/// The arrays are in step with the crowd's.
#[derive(Clone, Debug, Default)]
pub(crate) struct Minds {
    /// Those of the agents that play a role.
    pub(crate) thinkers: Vec<Option<Box<Thinker>>>,
    pub(super) presences: Vec<Presence>,
    /// The indices of those who are seen as something, and whether that still holds.
    pub(super) noticeable: Vec<usize>,
    pub(super) are_listed: bool,
    pub(super) schedule: Schedule,
    pub(crate) stimuli: Stimuli,
    /// Those whom the level of detail follows, in the order that they began.
    pub(super) observers: Vec<AgentId>,
    /// Of behaviours that were halted by this tick's commands. It is empty between ticks.
    pub(super) last_words: Orders,
    /// What leaves have asked of the game, which takes them after each tick.
    #[cfg(feature = "game")]
    pub(crate) requests: Vec<(AgentId, crate::game::Request)>,
}

/// How an agent is seen, by other agents and by observers.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Presence {
    pub(super) appearance: Appearance,
    pub(super) is_down: bool,
    pub(super) bystanders: u8,
    pub(super) detail: Detail,
}

impl Presence {
    /// What it is seen as now.
    #[inline]
    pub(super) fn kind(&self) -> Option<u8> {
        self.appearance.fallen_kind.filter(|_| self.is_down).or(self.appearance.kind)
    }
}

impl Minds {
    pub(crate) fn reserve(&mut self, more: usize) {
        self.thinkers.reserve(more);
        self.presences.reserve(more);
        self.schedule.reserve(more);
    }

    pub(crate) fn push(&mut self, appearance: Appearance) {
        self.are_listed = false;
        self.thinkers.push(None);
        self.presences.push(Presence { appearance, ..Presence::default() });
        self.schedule.push(Schedule::NEVER);
    }

    pub(crate) fn swap_remove(&mut self, agent: AgentId, index: usize) {
        self.are_listed = false;
        self.thinkers.swap_remove(index);
        self.presences.swap_remove(index);
        self.schedule.swap_remove(index);
        self.set_observer(agent, false);
    }

    pub(crate) fn set_observer(&mut self, agent: AgentId, observes: bool) {
        self.observers.retain(|&other| other != agent);
        self.observers.extend(observes.then_some(agent));
    }

    pub(crate) fn set_appearance(&mut self, index: usize, appearance: Appearance) -> Result<(), AiError> {
        appearance.check()?;
        self.change_presence(index, |presence| presence.appearance = appearance);
        Ok(())
    }

    fn change_presence(&mut self, index: usize, change: impl FnOnce(&mut Presence)) {
        let was_noticeable = self.presences[index].kind().is_some();
        change(&mut self.presences[index]);
        self.are_listed &= was_noticeable == self.presences[index].kind().is_some();
    }

    /// Whether an agent's ragdoll, and not the crowd, has its position.
    #[cfg(feature = "physics")]
    pub(crate) fn is_down(&self, index: usize) -> bool {
        self.presences[index].is_down
    }

    /// One who is down neither senses nor thinks, until it is woken.
    #[cfg(feature = "physics")]
    pub(crate) fn set_down(&mut self, index: usize, is_down: bool) {
        self.change_presence(index, |presence| presence.is_down = is_down);
        self.schedule.due_mut()[index] = Schedule::NEVER;
    }

    /// What the game has told an agent, if there is one at this index and it plays a role.
    #[cfg(feature = "game")]
    pub(crate) fn briefing(&self, index: usize) -> Option<&crate::game::Briefing> {
        Some(&self.thinkers.get(index)?.as_ref()?.thoughts.briefing)
    }

    pub(crate) fn send(&mut self, signal: Signal) -> Result<(), AiError> {
        self.stimuli.send(signal)
    }

    /// Has an agent think by some tick, if it can think.
    pub(crate) fn wake(&mut self, index: usize, tick: u64) {
        if self.thinkers[index].is_some() && !self.presences[index].is_down {
            let due = &mut self.schedule.due_mut()[index];
            *due = tick.min(*due);
        }
    }

    pub(crate) fn hash_into(&self, hasher: &mut StateHasher) {
        let Self {
            thinkers,
            presences,
            noticeable: _,
            are_listed: _,
            schedule,
            stimuli,
            observers,
            last_words: _,
            #[cfg(feature = "game")]
                requests: _,
        } = self;
        for (thinker, &Presence { appearance, is_down, bystanders, detail }) in thinkers.iter().zip(presences) {
            let Appearance { kind, fallen_kind, height, stance } = appearance;
            let flags = u32::from_le_bytes([thinker.is_some().into(), is_down.into(), bystanders, detail as u8]);
            let [kind, fallen_kind] = [kind, fallen_kind].map(|kind| kind.map_or(u32::MAX, u32::from));
            hasher.write(&[flags, kind, fallen_kind, height.to_bits(), stance.to_bits()]);
            thinker.iter().for_each(|thinker| thinker.hash_into(hasher));
        }
        schedule.hash_into(hasher);
        stimuli.hash_into(hasher);
        observers.iter().for_each(|observer| hasher.write(&observer.to_bits()));
    }
}

impl State {
    /// Gives an agent a role that the content has, or none. From one role to another it keeps its beliefs and notes.
    pub(crate) fn cast(&mut self, index: usize, role: Option<u32>) {
        if self.minds.thinkers[index].as_ref().map(|thinker| thinker.role) != role {
            let earlier = self.retire(index);
            let Some(role) = role else { return };
            let rng = Rng::stream(self.assignments[index].draw_seed(), role.into());
            let mut thinker = Box::new(Thinker::new(role, self.crowd.positions()[index], self.ticks, rng));
            if let Some(earlier) = earlier {
                (thinker.thoughts.beliefs, thinker.thoughts.notes) = (earlier.thoughts.beliefs, earlier.thoughts.notes);
            }
            self.minds.thinkers[index] = Some(thinker);
        }
        self.minds.wake(index, self.ticks);
    }

    /// Takes an agent's role away, and tells its running leaves.
    fn retire(&mut self, index: usize) -> Option<Box<Thinker>> {
        let (mut thinker, mut orders) = (self.minds.thinkers[index].take()?, Orders::new());
        let behavior = &self.content.role(thinker.role).behavior;
        let situation = self.setting().situation(index, thinker.role);
        thinker.run(situation, &mut orders, |mind, memory, rng| behavior.halt(mind, memory, rng));
        // How it moves is for its next task to say.
        orders.retain(|(_, order)| !matches!(order, Order::Go(..) | Order::Stop | Order::Face(_)));
        self.minds.last_words.append(&mut orders);
        self.minds.schedule.due_mut()[index] = Schedule::NEVER;
        Some(thinker)
    }

    pub(crate) fn set_note(&mut self, agent: AgentId, note: usize, value: f32) -> Result<(), WorldError> {
        let index = self.index_of(agent)?;
        self.minds.thinkers[index].as_mut().ok_or(WorldError::NoRole(agent))?.thoughts.set_note(note, value)?;
        self.minds.wake(index, self.ticks);
        Ok(())
    }
}
