//! Runs a program for one agent and one tick.
//!
//! No step runs twice in a tick, so every tick ends.

mod control;
mod foresee;
mod interrupt;
mod machine;
mod priority;

use std::error::Error;

use throng_math::Rng;

use self::interrupt::Interruption;
use crate::jumps::Jumps;
use crate::program::{self, Op, Site};
use crate::time::{self, Beats};
use crate::{Agent, Status, Turn};

type Block<C> = program::Block<<C as Agent>::Action, <C as Agent>::Fact>;

/// An action has raised an error. Everything stays as it is while this goes up, and is then halted from the top.
pub(crate) struct Raised;

type Flow = Result<Status, Raised>;

pub(crate) struct Runner<'a, C> {
    agent: &'a mut C,
    memory: &'a mut [u8],
    rng: &'a mut Rng,
    dt: f32,
    beats: Beats,
    /// The first error that an action raised.
    pub(crate) fault: Option<(Site, Box<dyn Error + Send + Sync>)>,
}

impl<'a, C: Agent> Runner<'a, C> {
    #[inline]
    pub(crate) fn new(agent: &'a mut C, memory: &'a mut [u8], rng: &'a mut Rng, dt: f32) -> Self {
        Self { agent, memory, rng, dt, beats: time::beats(dt), fault: None }
    }

    #[inline]
    pub(crate) fn tick(&mut self, program: &program::Program<C::Action, C::Fact>) -> Flow {
        for left in &program.cooldowns {
            if left.get(self.memory) != time::FOREVER {
                left.set(self.memory, left.get(self.memory).saturating_sub(self.beats));
            }
        }
        self.run(&program.root)
    }

    #[inline(always)]
    fn run(&mut self, block: &Block<C>) -> Flow {
        if block.guard.as_ref().is_some_and(|guard| !guard.holds(self.agent)) {
            self.halt(block);
            return Ok(Status::Failure);
        }
        let (mut at, mut is_first) = block.bookmark.get(self.memory).unwrap_or((0, true));
        while let Some(step) = block.steps.get(at) {
            let status = match &step.op {
                Op::Check(condition) => condition.holds(self.agent).into(),
                Op::Act(action) => {
                    self.act(step.site, action, is_first).inspect_err(|_| block.bookmark.clear(self.memory))?
                }
                Op::Control(control, bytes) => {
                    block.bookmark.set(self.memory, at, false);
                    let status = self.control(control)?;
                    if status != Status::Running {
                        self.memory[bytes.clone()].fill(0);
                    }
                    status
                }
            };
            if status == Status::Running {
                block.bookmark.set(self.memory, at, false);
                return Ok(status);
            }
            (at, is_first) = (step.jumps.next(status == Status::Success), true);
        }
        block.bookmark.clear(self.memory);
        Ok((at == Jumps::SUCCEEDED).into())
    }

    #[inline]
    fn act(&mut self, site: Site, action: &C::Action, is_first: bool) -> Flow {
        self.agent.act(action, Turn { dt: self.dt, is_first, rng: self.rng }).map_err(|error| {
            self.fault.get_or_insert((site, error));
            Raised
        })
    }

    /// Ends whatever is running in a block.
    #[inline]
    pub(crate) fn halt(&mut self, block: &Block<C>) {
        self.interrupt(block, Interruption::Halt);
    }
}
