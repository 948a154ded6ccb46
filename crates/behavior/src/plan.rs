//! Goal-oriented planning: the cheapest chain of steps from how things are to how they should be.
//!
//! A situation is up to 64 yes-or-no facts, as the bits of a number.
//!
//! ```
//! use throng_behavior::plan::{Facts, Outcome, Planner, Step};
//!
//! const HAS_KEY: u64 = 1;
//! const IS_OPEN: u64 = 2;
//! let steps = [
//!     Step::new(Facts::ANY, Facts::yes(IS_OPEN), 10), // batter the door
//!     Step::new(Facts::no(HAS_KEY), Facts::yes(HAS_KEY), 3), // fetch the key
//!     Step::new(Facts::yes(HAS_KEY), Facts::yes(IS_OPEN), 1), // unlock it
//! ];
//! let mut planner = Planner::new(); // scratch space: keep it and reuse it
//! planner.start(&steps, 0, Facts::yes(IS_OPEN));
//! assert_eq!(planner.advance(100), Outcome::Found);
//! assert_eq!(planner.plan(), [1, 2]);
//!
//! planner.start(&steps[2..], 0, Facts::yes(IS_OPEN));
//! assert_eq!(planner.advance(100), Outcome::NoWay);
//! ```

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::{BuildHasherDefault, DefaultHasher};
use std::iter;

/// Some facts that are so and some that aren't. It says nothing of the rest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Facts {
    yes: u64,
    no: u64,
}

impl Facts {
    /// No facts, so that any situation agrees with it.
    pub const ANY: Self = Self { yes: 0, no: 0 };

    /// These bits are set.
    pub const fn yes(bits: u64) -> Self {
        Self { yes: bits, no: 0 }
    }

    /// These bits are clear.
    pub const fn no(bits: u64) -> Self {
        Self { yes: 0, no: bits }
    }

    /// Both together. Where they disagree, `other` counts.
    #[must_use]
    pub const fn and(self, other: Self) -> Self {
        Self { yes: self.yes & !other.no | other.yes, no: self.no & !other.yes | other.no }
    }

    /// Whether a situation agrees with all of them.
    pub(crate) const fn hold_in(self, situation: u64) -> bool {
        self.unmet_in(situation) == 0
    }

    /// A situation after they have been made so.
    pub(crate) const fn applied_to(self, situation: u64) -> u64 {
        situation & !self.no | self.yes
    }

    const fn unmet_in(self, situation: u64) -> u64 {
        self.yes & !situation | self.no & situation
    }
}

/// Something that an agent can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// What must be so before it.
    pub needs: Facts,
    /// What it makes so.
    pub makes: Facts,
    /// What it costs, in any unit.
    pub cost: u32,
}

impl Step {
    /// A step with these fields.
    pub const fn new(needs: Facts, makes: Facts, cost: u32) -> Self {
        Self { needs, makes, cost }
    }
}

/// How a search stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Outcome {
    /// [`Planner::plan`] holds a cheapest plan.
    Found,
    /// It is certain that no plan exists: time to give up, or to surrender.
    #[default]
    NoWay,
    /// The budget ran out first. Another call goes on from here.
    Unfinished,
}

/// The cheapest known way to a situation.
#[derive(Clone, Copy, Debug)]
struct Arrival {
    cost: u64,
    /// The situation before, and the step from there.
    from: Option<(u64, usize)>,
}

/// An A* search over situations, which can be spread over ticks. It allocates only to outgrow its earlier searches.
#[derive(Clone, Debug, Default)]
pub struct Planner {
    steps: Vec<Step>,
    goal: Facts,
    /// For each fact of the goal, its bit and the cost of the cheapest step that makes it so, if any can.
    remedies: Vec<(u64, Option<u32>)>,
    #[expect(clippy::disallowed_types, reason = "it is only looked up, and never walked")]
    arrivals: std::collections::HashMap<u64, Arrival, BuildHasherDefault<DefaultHasher>>,
    /// The least that a plan through a situation can cost, the cost so far, and the situation.
    frontier: BinaryHeap<(Reverse<u64>, u64, u64)>,
    plan: Vec<usize>,
    outcome: Outcome,
}

impl Planner {
    /// A planner with no search begun.
    pub fn new() -> Self {
        Self::default()
    }

    /// Begins a search for a way from a situation to one in which a goal holds, and forgets the last.
    pub fn start(&mut self, steps: &[Step], situation: u64, goal: Facts) {
        steps.clone_into(&mut self.steps);
        self.goal = goal;
        self.find_remedies(situation);
        self.arrivals.clear();
        self.frontier.clear();
        self.plan.clear();
        self.outcome = Outcome::Unfinished;
        self.arrive(situation, Arrival { cost: 0, from: None });
    }

    /// Looks at up to `budget` more situations, trying every step in each.
    pub fn advance(&mut self, budget: u32) -> Outcome {
        for _ in 0..budget {
            if self.outcome != Outcome::Unfinished {
                break;
            }
            match self.frontier.pop() {
                None => self.outcome = Outcome::NoWay,
                Some((_, cost, situation)) if cost > self.arrivals[&situation].cost => {}
                Some((.., situation)) if self.goal.hold_in(situation) => self.trace_back(situation),
                Some((_, cost, situation)) => self.expand(situation, cost),
            }
        }
        self.outcome
    }

    /// The indices of the steps to take, in order. It is empty unless a plan was found, or if the goal holds already.
    pub fn plan(&self) -> &[usize] {
        &self.plan
    }

    /// Leaves out the steps that could never be taken even if no step undid another, which proves most hopeless goals
    /// hopeless with no search.
    fn find_remedies(&mut self, situation: u64) {
        let is_possible = |step: &&Step, can: Facts| step.needs.yes & !can.yes | step.needs.no & !can.no == 0;
        let (mut before, mut can) = (Facts::ANY, Facts { yes: situation, no: !situation });
        while can != before {
            before = can;
            for step in self.steps.iter().filter(|step| is_possible(step, before)) {
                can = Facts { yes: can.yes | step.makes.yes, no: can.no | step.makes.no };
            }
        }
        let Facts { yes, no } = self.goal;
        self.remedies.clear();
        for bit in (0..u64::BITS).map(|index| 1 << index).filter(|bit| (yes | no) & bit != 0) {
            let helps = |step: &&Step| (step.makes.yes & yes | step.makes.no & no) & bit != 0 && is_possible(step, can);
            self.remedies.push((bit, self.steps.iter().filter(helps).map(|step| step.cost).min()));
        }
    }

    /// The cost of the dearest single fact that the goal lacks. It never overestimates, so the first plan is cheapest.
    fn estimate(&self, situation: u64) -> Option<u32> {
        let unmet = self.goal.unmet_in(situation);
        self.remedies.iter().filter(|(bit, _)| unmet & bit != 0).try_fold(0, |most, (_, cost)| Some(most.max((*cost)?)))
    }

    fn expand(&mut self, situation: u64, cost: u64) {
        for index in 0..self.steps.len() {
            let step = self.steps[index];
            if step.needs.hold_in(situation) {
                let arrival = Arrival { cost: cost + u64::from(step.cost), from: Some((situation, index)) };
                self.arrive(step.makes.applied_to(situation), arrival);
            }
        }
    }

    fn arrive(&mut self, situation: u64, arrival: Arrival) {
        if self.arrivals.get(&situation).is_none_or(|known| arrival.cost < known.cost)
            && let Some(estimate) = self.estimate(situation)
        {
            self.arrivals.insert(situation, arrival);
            self.frontier.push((Reverse(arrival.cost + u64::from(estimate)), arrival.cost, situation));
        }
    }

    fn trace_back(&mut self, end: u64) {
        let back = iter::successors(self.arrivals[&end].from, |(before, _)| self.arrivals[before].from);
        self.plan.extend(back.map(|(_, step)| step));
        self.plan.reverse();
        self.outcome = Outcome::Found;
    }
}
