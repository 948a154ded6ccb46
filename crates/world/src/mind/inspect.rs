//! Looking into an agent's head from outside.

use throng_ai::detail::Detail;
use throng_ai::senses::Beliefs;
use throng_behavior::Explanation;
use throng_crowd::AgentId;

use super::Mind;
use super::orders::Orders;
use super::thinker::Thinker;
use crate::World;

impl World {
    /// What an agent believes; `None` if it plays no role.
    pub fn beliefs(&self, agent: AgentId) -> Option<&Beliefs> {
        Some(&self.thinker(agent)?.1.thoughts.beliefs)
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
        Some(self.content().role(thinker.role).behavior.explain(&mind, &thinker.memory))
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
