//! A value for each agent. An agent's number has a dense slot in its low 32 bits, and above them a generation, which
//! rises when the slot is reused.

use throng_store::StateHasher;

use crate::AiError;

/// It keeps a stray number from taking gigabytes.
pub(crate) const MOST_AGENTS: u32 = 2_000_000;

pub(crate) fn slot_of(agent: u64) -> u32 {
    agent as u32
}

fn generation_of(agent: u64) -> u32 {
    (agent >> 32) as u32
}

#[derive(Clone, Debug, Default)]
pub(crate) struct ByAgent<T> {
    /// The latest generation that each slot has seen, and its value.
    slots: Vec<(u32, T)>,
}

impl<T: Default> ByAgent<T> {
    pub(crate) fn get(&self, agent: u64) -> Option<&T> {
        let (generation, value) = self.slots.get(slot_of(agent) as usize)?;
        (*generation == generation_of(agent)).then_some(value)
    }

    pub(crate) fn get_mut(&mut self, agent: u64) -> Option<&mut T> {
        let (generation, value) = self.slots.get_mut(slot_of(agent) as usize)?;
        (*generation == generation_of(agent)).then_some(value)
    }

    /// Whether an agent may be [admitted](Self::admit).
    pub(crate) fn check(&self, agent: u64) -> Result<(), AiError> {
        let slot = slot_of(agent);
        match self.slots.get(slot as usize) {
            Some(&(generation, _)) if generation > generation_of(agent) => Err(AiError::NoSuchAgent(agent)),
            None if slot >= MOST_AGENTS => Err(AiError::AgentSlot { slot, limit: MOST_AGENTS }),
            _ => Ok(()),
        }
    }

    /// The value of an agent that has been [checked](Self::check). If an earlier agent had the slot, `evict` is given
    /// what it left. `None` if a later one has come since the check.
    pub(crate) fn admit(&mut self, agent: u64, evict: impl FnOnce(T)) -> Option<&mut T> {
        let slot = slot_of(agent) as usize;
        if self.slots.len() <= slot {
            self.slots.resize_with(slot + 1, Default::default);
        }
        if self.slots[slot].0 < generation_of(agent) {
            evict(std::mem::replace(&mut self.slots[slot], (generation_of(agent), T::default())).1);
        }
        self.get_mut(agent)
    }

    pub(crate) fn hash_into(&self, hasher: &mut StateHasher, hash_value: impl Fn(&T, &mut StateHasher)) {
        hasher.write(&(self.slots.len() as u64));
        for (generation, value) in &self.slots {
            hasher.write(generation);
            hash_value(value, hasher);
        }
    }
}
