//! Looks at a branch without running it.
//!
//! Trying a branch for real would mean either halting the running one for nothing, or halting it after its rival had
//! begun, when "stop walking" would undo the rival's "walk to the gate".

use super::{Block, Runner};
use crate::jumps::Jumps;
use crate::program::{Control, Op, Parallel};
use crate::{Agent, Status};

impl<C: Agent> Runner<'_, C> {
    /// False if a block that is not running would fail on its conditions and cooldowns, whatever its actions did.
    #[inline]
    pub(super) fn can_begin(&self, block: &Block<C>) -> bool {
        self.foresee(block) != Status::Failure
    }

    /// How a block would end if it began now, or `Running` if only running it would tell.
    #[inline]
    fn foresee(&self, block: &Block<C>) -> Status {
        if block.guard.as_ref().is_none_or(|guard| guard.holds(self.agent)) {
            self.foresee_steps(block)
        } else {
            Status::Failure
        }
    }

    #[inline(never)]
    fn foresee_steps(&self, block: &Block<C>) -> Status {
        let mut at = 0;
        while let Some(step) = block.steps.get(at) {
            let status = match &step.op {
                Op::Act(_) => Status::Running,
                Op::Check(condition) => condition.holds(self.agent).into(),
                Op::Control(control, _) => self.foresee_control(control),
            };
            if status == Status::Running {
                return status;
            }
            at = step.jumps.next(status == Status::Success);
        }
        (at == Jumps::SUCCEEDED).into()
    }

    fn foresee_control(&self, control: &Control<C::Action, C::Fact>) -> Status {
        let can_begin = match control {
            Control::Constant(is_success) => return (*is_success).into(),
            Control::Guarded(body) | Control::TimeLimit { body, .. } => return self.foresee(body),
            Control::Cooldown { left, body, .. } => left.get(self.memory) == 0 && self.can_begin(body),
            Control::Loop { goes_on: true, body, .. } => self.can_begin(body),
            Control::Shuffle(shuffle) if !shuffle.goes_on => shuffle.children.iter().any(|child| self.can_begin(child)),
            Control::Parallel(Parallel { needed, children, .. }) => {
                children.iter().filter(|child| self.can_begin(child)).count() >= *needed
            }
            Control::Rules { rules, .. } | Control::Layers(rules) => rules.iter().any(|rule| self.can_begin(rule)),
            Control::Choice(choice) => {
                let mut options = choice.scores.iter().zip(&choice.options);
                options.any(|(score, option)| score.value(self.agent) > 0.0 && self.can_begin(option))
            }
            _ => true,
        };
        if can_begin { Status::Running } else { Status::Failure }
    }
}
