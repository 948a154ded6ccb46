//! Handles that stay valid while agents move about in the dense arrays.

use throng_store::StateHasher;

/// Names one agent for as long as it is in its crowd. After it is removed, the handle names nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AgentId {
    slot: u32,
    generation: u32,
}

impl AgentId {
    /// A number that no other agent of the same crowd has had, to hash or to seed a random stream with.
    pub fn to_bits(self) -> u64 {
        u64::from(self.generation) << 32 | u64::from(self.slot)
    }
}

#[derive(Clone, Copy, Debug)]
struct Slot {
    generation: u32,
    index: Option<u32>,
}

/// The index that each live handle stands for.
#[derive(Clone, Debug, Default)]
pub(crate) struct Handles {
    slots: Vec<Slot>,
    free: Vec<u32>,
}

impl Handles {
    pub(crate) fn reserve(&mut self, more: usize) {
        self.slots.reserve(more.saturating_sub(self.free.len()));
    }

    pub(crate) fn issue(&mut self, index: usize) -> AgentId {
        let slot = self.free.pop().unwrap_or_else(|| {
            self.slots.push(Slot { generation: 0, index: None });
            self.slots.len() as u32 - 1
        });
        let id = AgentId { slot, generation: self.slots[slot as usize].generation };
        self.point(id, index);
        id
    }

    pub(crate) fn index_of(&self, id: AgentId) -> Option<usize> {
        let slot = self.slots.get(id.slot as usize).filter(|slot| slot.generation == id.generation)?;
        Some(slot.index? as usize)
    }

    /// Records where a live agent now is.
    pub(crate) fn point(&mut self, id: AgentId, index: usize) {
        self.slots[id.slot as usize].index = Some(index as u32);
    }

    /// Ends a live handle. A slot that has used up its generations is never issued again.
    pub(crate) fn retire(&mut self, id: AgentId) {
        let slot = &mut self.slots[id.slot as usize];
        slot.index = None;
        if let Some(generation) = slot.generation.checked_add(1) {
            slot.generation = generation;
            self.free.push(id.slot);
        }
    }

    pub(crate) fn hash_into(&self, hasher: &mut StateHasher) {
        for slot in &self.slots {
            hasher.write(&[slot.generation, slot.index.unwrap_or(u32::MAX)]);
        }
        hasher.write_slice(&self.free);
    }
}
