//! Tells a running branch that it has been pre-empted.

use super::{Block, Runner};
use crate::Agent;
use crate::program::{Control, Op};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Interruption {
    /// Actions are halted, states are left, and the branch will start afresh.
    Halt,
    /// Actions are halted, and all else stays for the branch to go on from.
    Suspend,
}

impl<C: Agent> Runner<'_, C> {
    #[inline]
    pub(super) fn interrupt(&mut self, block: &Block<C>, how: Interruption) {
        if let Some((at, is_suspended)) = block.bookmark.get(self.memory) {
            self.interrupt_step(block, at, is_suspended, how);
        }
    }

    #[inline(never)]
    fn interrupt_step(&mut self, block: &Block<C>, at: usize, is_suspended: bool, how: Interruption) {
        match block.steps.get(at).map(|step| &step.op) {
            Some(Op::Act(action)) if !is_suspended => {
                self.agent.halt(action);
                block.bookmark.set(self.memory, at, true);
            }
            Some(Op::Control(control, bytes)) => {
                if let Control::Machine(machine) = &**control {
                    self.interrupt_machine(machine, how);
                }
                control.live_blocks(self.memory).iter().for_each(|inner| self.interrupt(inner, how));
                if how == Interruption::Halt {
                    self.memory[bytes.clone()].fill(0);
                }
            }
            _ => {}
        }
        if how == Interruption::Halt {
            block.bookmark.clear(self.memory);
        }
    }
}
