use std::error::Error;
use std::sync::Arc;

use throng_math::{OutOfRange, Rng};

use crate::compile::compile;
use crate::program::{FINGERPRINT, Program, Site};
use crate::run::Runner;
use crate::{Agent, BuildError, Explanation, Memory, Node, Status, TickError};

/// A tree, machine or set of rules, checked and ready to run for any number of agents, on any number of threads.
///
/// It never changes: all that differs between agents is in each one's [`Memory`]. A clone is another handle to it.
#[derive(Debug)]
pub struct Behavior<A, F>(pub(crate) Arc<Program<A, F>>);

impl<A: Clone, F: Clone> Behavior<A, F> {
    /// Checks and compiles a node. It may nest 64 deep and have 10,000 parts, counting each use of a shared branch.
    pub fn new(root: &Node<A, F>) -> Result<Self, BuildError> {
        Ok(Self(Arc::new(compile(root)?)))
    }
}

impl<A, F> Behavior<A, F> {
    /// The memory of an agent that has not begun. Ticking it allocates nothing.
    pub fn memory(&self) -> Memory {
        let mut memory = Memory::zeroed(self.0.memory_len);
        FINGERPRINT.set(memory.as_bytes_mut(), self.0.fingerprint);
        memory
    }

    /// Whether a memory is of this behaviour, or of one that was written the same but for comments and layout.
    #[inline]
    pub fn owns(&self, memory: &Memory) -> bool {
        let bytes = memory.as_bytes();
        bytes.len() == self.0.memory_len && FINGERPRINT.get(bytes) == self.0.fingerprint
    }

    /// Runs an agent's behaviour, `dt` seconds after its last tick. After success or failure, the next tick starts
    /// from the top.
    ///
    /// A memory that it doesn't [own](Self::owns) is replaced by a new one. To have the actions that were running in
    /// it told, first [halt](Self::halt) it with its own behaviour.
    #[inline]
    pub fn tick<C>(&self, agent: &mut C, memory: &mut Memory, rng: &mut Rng, dt: f32) -> Result<Status, TickError>
    where
        C: Agent<Action = A, Fact = F>,
    {
        OutOfRange::check("the time step", dt, OutOfRange::NOT_NEGATIVE)?;
        if !self.owns(memory) {
            *memory = self.memory();
        }
        let mut runner = Runner::new(agent, memory.as_bytes_mut(), rng, dt);
        let status = runner.tick(&self.0);
        if let Some(fault) = runner.fault.take() {
            runner.halt(&self.0.root);
            return Err(self.blame(fault));
        }
        Ok(status.unwrap_or(Status::Failure))
    }

    /// Halts an agent's running actions and leaves its states, as when it dies or is given another behaviour. Its
    /// cooldowns and history stay. The error is the first that an exit action raised.
    pub fn halt<C>(&self, agent: &mut C, memory: &mut Memory, rng: &mut Rng) -> Result<(), TickError>
    where
        C: Agent<Action = A, Fact = F>,
    {
        if !self.owns(memory) {
            return Ok(());
        }
        let mut runner = Runner::new(agent, memory.as_bytes_mut(), rng, 0.0);
        runner.halt(&self.0.root);
        runner.fault.map_or(Ok(()), |fault| Err(self.blame(fault)))
    }

    /// Says what an agent is doing and why, with its facts as they are now. It changes nothing.
    pub fn explain(&self, agent: &impl Agent<Action = A, Fact = F>, memory: &Memory) -> Explanation {
        let fresh = self.memory();
        Explanation::new(&self.0, agent, if self.owns(memory) { memory } else { &fresh }.as_bytes())
    }

    #[cold]
    fn blame(&self, (site, error): (Site, Box<dyn Error + Send + Sync>)) -> TickError {
        let heading = &self.0.outline[site];
        TickError::Action { place: heading.place.clone(), action: heading.label.clone(), error }
    }
}

impl<A, F> Clone for Behavior<A, F> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}
