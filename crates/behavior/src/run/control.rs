//! Decorators, and the composites that need more than jumps.

use super::{Block, Flow, Runner};
use crate::memory::Slot;
use crate::program::{Control, Parallel, Shuffle};
use crate::{Agent, Status};

impl<C: Agent> Runner<'_, C> {
    pub(super) fn control(&mut self, control: &Control<C::Action, C::Fact>) -> Flow {
        match control {
            Control::Constant(is_success) => Ok((*is_success).into()),
            Control::Wait { duration, watch } => {
                let is_over = watch.advance(self.memory, self.beats) >= *duration;
                Ok(if is_over { Status::Success } else { Status::Running })
            }
            Control::Guarded(body) => self.run_nested(body),
            Control::Loop { goes_on, limit, body } => self.repeat(*goes_on, *limit, body),
            Control::Cooldown { left, .. } if left.get(self.memory) > 0 => Ok(Status::Failure),
            Control::Cooldown { duration, left, body } => {
                let status = self.run_nested(body)?;
                if status == Status::Success {
                    left.set(self.memory, *duration);
                }
                Ok(status)
            }
            Control::TimeLimit { duration, watch, body } => {
                if watch.advance(self.memory, self.beats) < *duration {
                    return self.run_nested(body);
                }
                self.halt(body);
                Ok(Status::Failure)
            }
            Control::Shuffle(shuffle) => self.shuffle(shuffle),
            Control::Parallel(parallel) => self.parallel(parallel),
            Control::Rules { current, rules } => self.rules(*current, rules),
            Control::Layers(layers) => self.layers(layers),
            Control::Choice(choice) => self.choose(choice),
            Control::Machine(machine) => self.machine(machine),
        }
    }

    /// [`Self::run`] as a call, for all but the hottest paths.
    #[inline(never)]
    pub(super) fn run_nested(&mut self, block: &Block<C>) -> Flow {
        self.run(block)
    }

    fn repeat(&mut self, goes_on: bool, limit: Option<(u32, Slot<u32>)>, body: &Block<C>) -> Flow {
        let status = self.run_nested(body)?;
        if status != goes_on.into() {
            return Ok(status);
        }
        let Some((times, rounds)) = limit else { return Ok(Status::Running) };
        rounds.set(self.memory, rounds.get(self.memory).saturating_add(1));
        Ok(if rounds.get(self.memory) < times { Status::Running } else { status })
    }

    fn shuffle(&mut self, shuffle: &Shuffle<C::Action, C::Fact>) -> Flow {
        let Shuffle { goes_on, current, tried, children } = shuffle;
        let mut running = current.get(self.memory).filter(|&index| index < children.len());
        // Drawing each child as it is needed makes every order as likely, and needs no room for the order.
        while let Some(index) = running.take().or_else(|| self.draw(shuffle)) {
            current.set(self.memory, Some(index));
            tried.insert(self.memory, index);
            let status = self.run_nested(&children[index])?;
            if status != (*goes_on).into() {
                return Ok(status);
            }
        }
        Ok((*goes_on).into())
    }

    fn draw(&mut self, Shuffle { tried, children, .. }: &Shuffle<C::Action, C::Fact>) -> Option<usize> {
        let left = children.len().checked_sub(tried.count(self.memory)).filter(|&left| left > 0)?;
        let drawn = self.rng.below(left as u32) as usize;
        (0..children.len()).filter(|&index| !tried.contains(self.memory, index)).nth(drawn)
    }

    fn parallel(&mut self, parallel: &Parallel<C::Action, C::Fact>) -> Flow {
        let Parallel { needed, succeeded, failed, children } = parallel;
        for (index, child) in children.iter().enumerate() {
            if succeeded.contains(self.memory, index) || failed.contains(self.memory, index) {
                continue;
            }
            let status = self.run_nested(child)?;
            let (ended, decisive) = match status {
                Status::Running => continue,
                Status::Success => (succeeded, *needed),
                Status::Failure => (failed, children.len() - needed + 1),
            };
            ended.insert(self.memory, index);
            if ended.count(self.memory) >= decisive {
                children.iter().for_each(|child| self.halt(child));
                return Ok(status);
            }
        }
        Ok(Status::Running)
    }
}
