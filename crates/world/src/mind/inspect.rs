//! Looking into an agent's head from outside.

use std::panic::{AssertUnwindSafe, catch_unwind};

use throng_ai::detail::Detail;
use throng_ai::senses::{Beliefs, Senses};
use throng_behavior::{ActionResult, Agent, Explanation, Status, Turn};
use throng_crowd::AgentId;

use super::orders::Orders;
use super::thinker::Thinker;
use super::{Deed, Mind, Question};
use crate::World;

/// A mind that is asked every question, also those that its behaviour asks only when they make sense.
struct Inquest<'a>(Mind<'a>);

impl Agent for Inquest<'_> {
    type Action = Deed;
    type Fact = Question;

    fn sense(&self, question: &Question) -> f32 {
        catch_unwind(AssertUnwindSafe(|| self.0.sense(question))).unwrap_or(f32::NAN)
    }

    fn act(&mut self, _: &Deed, _: Turn<'_>) -> ActionResult {
        Ok(Status::Failure)
    }
}

impl World {
    /// What an agent believes; `None` if it plays no role.
    pub fn beliefs(&self, agent: AgentId) -> Option<&Beliefs> {
        Some(&self.thinker(agent)?.1.thoughts.beliefs)
    }

    /// How far an agent sees and hears; `None` if it plays no role.
    pub fn senses(&self, agent: AgentId) -> Option<&Senses> {
        Some(&self.content().role(self.thinker(agent)?.1.role).senses)
    }

    /// The numbers that an agent keeps for its leaves; `None` if it plays no role.
    pub fn notes(&self, agent: AgentId) -> Option<&[f32]> {
        Some(&self.thinker(agent)?.1.thoughts.notes)
    }

    /// What an agent is doing and why; `None` if it plays no role.
    pub fn explain(&self, agent: AgentId) -> Option<Explanation> {
        let (index, thinker) = self.thinker(agent)?;
        let (mut thoughts, mut orders) = (thinker.thoughts.clone(), Orders::new());
        let mind = Mind::new(self.state().setting().situation(index, thinker.role), &mut thoughts, &mut orders);
        Some(self.content().role(thinker.role).behavior.explain(&Inquest(mind), &thinker.memory))
    }

    /// How much care an agent gets, by its distance from the nearest [observer](crate::Action::Observe).
    pub fn detail(&self, agent: AgentId) -> Option<Detail> {
        Some(self.state().minds.presences[self.crowd().index_of(agent)?].detail)
    }

    fn thinker(&self, agent: AgentId) -> Option<(usize, &Thinker)> {
        let index = self.crowd().index_of(agent)?;
        Some((index, self.state().minds.thinkers[index].as_deref()?))
    }
}
