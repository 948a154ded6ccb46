use throng_math::Rng;

/// How an action, or any part of a behaviour, stands after a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// It is over, and did what it set out to do.
    Success,
    /// It is over, and did not. That is a normal outcome, which a selector answers by trying something else.
    Failure,
    /// It needs more ticks.
    Running,
}

impl From<bool> for Status {
    #[inline]
    fn from(succeeded: bool) -> Self {
        if succeeded { Self::Success } else { Self::Failure }
    }
}

/// What an action returns. An error is for what should never happen: it stops the agent's whole behaviour, and
/// [`Behavior::tick`](crate::Behavior::tick) returns it with the action's file and line.
pub type ActionResult = Result<Status, Box<dyn std::error::Error + Send + Sync>>;

/// What an action is given on each tick.
#[derive(Debug)]
#[non_exhaustive]
pub struct Turn<'a> {
    /// Seconds since the agent's last tick.
    pub dt: f32,
    /// Whether the action begins now, or begins again after it was [halted](Agent::halt).
    pub is_first: bool,
    /// The agent's own random numbers.
    pub rng: &'a mut Rng,
}

/// Your side of a behaviour: what one character can sense and do.
///
/// A behaviour holds only your actions and facts, usually two enums, and never names the agent's type. So an agent may
/// be a view that borrows from your world for one tick.
pub trait Agent {
    /// Something to do: a leaf of a tree.
    type Action;
    /// Something to ask about, in a condition or a score.
    type Fact;

    /// The value of a fact: a number, or 1 for yes and 0 for no. It may be asked for several times in a tick.
    fn sense(&self, fact: &Self::Fact) -> f32;

    /// Carries out an action for one tick.
    fn act(&mut self, action: &Self::Action, turn: Turn<'_>) -> ActionResult;

    /// Is told that a running action has been pre-empted, before whatever takes its place begins.
    fn halt(&mut self, _action: &Self::Action) {}
}
