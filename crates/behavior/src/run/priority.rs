//! The nodes that think again on every tick: rules, layers and scored choices.

use super::{Block, Flow, Interruption, Runner};
use crate::memory::Pick;
use crate::program::Choice;
use crate::{Agent, Status};

impl<C: Agent> Runner<'_, C> {
    pub(super) fn rules(&mut self, current: Pick, rules: &[Block<C>]) -> Flow {
        let mut first = 0;
        if let Some(running) = current.get(self.memory).filter(|&running| running < rules.len()) {
            first = rules[..running].iter().position(|rule| self.can_begin(rule)).unwrap_or(running);
            if first != running {
                self.halt(&rules[running]);
            }
        }
        for (index, rule) in rules.iter().enumerate().skip(first) {
            current.set(self.memory, Some(index));
            let status = self.run(rule)?;
            if status != Status::Failure {
                return Ok(status);
            }
        }
        Ok(Status::Failure)
    }

    pub(super) fn layers(&mut self, mut layers: &[Block<C>]) -> Flow {
        while let [layer, below @ ..] = layers {
            layers = below;
            if layer.bookmark.get(self.memory).is_none() && !self.can_begin(layer) {
                continue;
            }
            below.iter().for_each(|layer| self.interrupt(layer, Interruption::Suspend));
            match self.run_nested(layer)? {
                Status::Failure => {}
                Status::Success if below.is_empty() => return Ok(Status::Success),
                Status::Success | Status::Running => return Ok(Status::Running),
            }
        }
        Ok(Status::Failure)
    }

    pub(super) fn choose(&mut self, choice: &Choice<C::Action, C::Fact>) -> Flow {
        let Choice { current, watch, options, .. } = choice;
        let running = current.get(self.memory).filter(|&running| running < options.len());
        let is_held = watch.advance(self.memory, self.beats) < choice.hold;
        let best = self.best_option(choice, running, is_held);
        if best != running {
            running.inspect(|&running| self.halt(&options[running]));
            current.set(self.memory, best);
            watch.restart(self.memory);
        }
        best.map_or(Ok(Status::Failure), |best| self.run_nested(&options[best]))
    }

    fn best_option(&self, choice: &Choice<C::Action, C::Fact>, running: Option<usize>, is_held: bool) -> Option<usize> {
        let mut to_beat = running.map_or(0.0, |running| choice.scores[running].value(self.agent));
        let mut best = running.filter(|_| to_beat > 0.0);
        if is_held && best.is_some() {
            return best;
        }
        to_beat *= 1.0 + choice.margin;
        for index in (0..choice.options.len()).filter(|&index| Some(index) != running) {
            let score = choice.scores[index].value(self.agent);
            if score > to_beat && self.can_begin(&choice.options[index]) {
                (best, to_beat) = (Some(index), score);
            }
        }
        best
    }
}
