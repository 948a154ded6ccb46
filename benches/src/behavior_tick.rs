//! `behavior.tick`: 10,000 guards on one tree of 30 nodes, beside bonsai-bt.
//!
//! The tree is run both ways that trees are: going on from the running leaf, and checking again from the top on every
//! tick. Actions last up to a second and facts seldom change, so most ticks only find the running action, which is
//! where bonsai-bt does best. Both sides call the same leaves, and must leave every guard the same after every tick.

use anyhow::{Result, ensure};
use bonsai_bt::{BT, Event, UpdateArgs};
use throng_behavior::{ActionResult, Agent, Behavior, Condition, Node, Rule, Status, Turn};
use throng_benches::{Bench, Outcome, median, seconds};
use throng_math::Rng;

const AGENTS: usize = 10_000;
const TICKS: usize = 600;
const DT: f32 = 1.0 / 60.0;
/// The chance that a guard's facts are drawn anew on a tick, and then that each of them holds.
const CHANGE: f32 = 0.02;
const HOLDS: f32 = 0.3;

#[derive(Clone, Copy, Debug)]
enum Fact {
    Hurt,
    HasPotion,
    CanRun,
    SeesEnemy,
    Outnumbered,
    InReach,
    HeardNoise,
    Hungry,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Action {
    Drink,
    Flee,
    Surrender,
    Strike,
    Chase,
    Shout,
    Investigate,
    Eat,
    #[default]
    Patrol,
}

/// The tree, in terms that both sides can be built from.
enum Branch {
    Do(Action),
    /// A sequence of conditions, each as it is or inverted, and then a branch.
    If(Vec<(Fact, bool)>, Box<Self>),
    Select(Vec<Self>),
}

fn tree() -> Branch {
    use {Action::*, Branch::*, Fact::*};
    let when = |fact, then| If(vec![(fact, true)], Box::new(then));
    let fight = Select(vec![when(InReach, Do(Strike)), Do(Chase)]);
    Select(vec![
        when(Hurt, Select(vec![when(HasPotion, Do(Drink)), when(CanRun, Do(Flee)), Do(Surrender)])),
        If(vec![(SeesEnemy, true), (Outnumbered, false)], Box::new(fight)),
        when(SeesEnemy, Do(Shout)),
        when(HeardNoise, Do(Investigate)),
        when(Hungry, Do(Eat)),
        Do(Patrol),
    ])
}

#[derive(Clone, Copy)]
enum Leaf {
    Is(Fact),
    Do(Action),
}

impl Branch {
    fn nodes(&self) -> usize {
        match self {
            Self::Do(_) => 1,
            Self::If(tests, then) => {
                1 + tests.iter().map(|&(_, is)| if is { 1 } else { 2 }).sum::<usize>() + then.nodes()
            }
            Self::Select(branches) => 1 + branches.iter().map(Self::nodes).sum::<usize>(),
        }
    }

    fn ours(&self, is_reactive: bool) -> Node<Action, Fact> {
        let test = |&(fact, is): &(Fact, bool)| if is { Condition::is(fact) } else { !Condition::is(fact) };
        match self {
            Self::Do(action) => Node::action(*action),
            Self::If(tests, then) if is_reactive => {
                then.ours(true).when(tests[1..].iter().map(test).fold(test(&tests[0]), Condition::and))
            }
            Self::If(tests, then) => Node::sequence(tests.iter().map(test).map(Node::check).chain([then.ours(false)])),
            Self::Select(branches) if is_reactive => {
                Node::rules(branches.iter().map(|rule| Rule::new(rule.ours(true))))
            }
            Self::Select(branches) => Node::selector(branches.iter().map(|branch| branch.ours(false))),
        }
    }

    fn theirs(&self, is_reactive: bool) -> bonsai_bt::Behavior<Leaf> {
        use bonsai_bt::{Action, Invert, Select, Sequence};
        let test = |&(fact, is): &(Fact, bool)| {
            if is { Action(Leaf::Is(fact)) } else { Invert(Box::new(Action(Leaf::Is(fact)))) }
        };
        let node = match self {
            Self::Do(action) => Action(Leaf::Do(*action)),
            Self::If(tests, then) => Sequence(tests.iter().map(test).chain([then.theirs(is_reactive)]).collect()),
            Self::Select(branches) => Select(branches.iter().map(|branch| branch.theirs(is_reactive)).collect()),
        };
        node.memory(!is_reactive)
    }
}

#[derive(Clone, Default, PartialEq)]
struct Guard {
    facts: u8,
    doing: Action,
    ticks_left: u8,
    /// A digest of every action that it has been ticked with.
    trail: u32,
}

impl Guard {
    fn is(&self, fact: Fact) -> bool {
        self.facts >> fact as u8 & 1 == 1
    }

    /// Whether the action is over.
    fn work(&mut self, action: Action) -> bool {
        self.trail = self.trail.wrapping_mul(31).wrapping_add(action as u32 + 1);
        if self.doing != action || self.ticks_left == 0 {
            (self.doing, self.ticks_left) = (action, 20 + 5 * action as u8);
        }
        self.ticks_left -= 1;
        self.ticks_left == 0
    }
}

impl Agent for Guard {
    type Action = Action;
    type Fact = Fact;

    fn sense(&self, fact: &Fact) -> f32 {
        self.is(*fact).into()
    }

    fn act(&mut self, action: &Action, _: Turn<'_>) -> ActionResult {
        Ok(if self.work(*action) { Status::Success } else { Status::Running })
    }
}

fn tick_theirs(trees: &mut [BT<Leaf, Guard>]) {
    use bonsai_bt::{Failure, RUNNING, Success};
    let event = Event::from(UpdateArgs { dt: DT.into() });
    for tree in trees {
        tree.tick(&event, &mut |step, guard| match *step.action {
            Leaf::Is(fact) => (if guard.is(fact) { Success } else { Failure }, step.dt),
            Leaf::Do(action) if guard.work(action) => (Success, 0.0),
            Leaf::Do(_) => RUNNING,
        });
        if tree.is_finished() {
            tree.reset_bt();
        }
    }
}

pub(crate) fn run(bench: &Bench) -> Result<()> {
    let tree = tree();
    for (label, is_reactive) in [("resuming", false), ("reactive", true)] {
        let (ours, theirs) = compare(&tree, is_reactive)?;
        let input = &format!("{} nodes, {label}", tree.nodes());
        bench.report(&Outcome { name: "behavior.tick", input, unit: "ns", ours, peer: "bonsai-bt 0.14", theirs })?;
    }
    Ok(())
}

/// The nanoseconds that each side takes for one agent's tick.
fn compare(tree: &Branch, is_reactive: bool) -> Result<(f64, f64)> {
    let behavior = Behavior::new(&tree.ours(is_reactive))?;
    let mut ours =
        Vec::from_iter((0..AGENTS as u64).map(|agent| (Guard::default(), behavior.memory(), Rng::stream(1, agent))));
    let mut theirs = Vec::from_iter((0..AGENTS).map(|_| BT::new(tree.theirs(is_reactive), Guard::default())));
    let (mut rng, mut our_times, mut their_times) = (Rng::new(1), Vec::new(), Vec::new());
    for tick in 0..TICKS {
        for ((ours, ..), theirs) in ours.iter_mut().zip(&mut theirs) {
            if tick == 0 || rng.chance(CHANGE) {
                ours.facts = (0..8).map(|bit| u8::from(rng.chance(HOLDS)) << bit).sum();
                theirs.blackboard_mut().facts = ours.facts;
            }
        }
        let mut ticked = Ok(());
        our_times.push(seconds(|| {
            ticked =
                ours.iter_mut().try_for_each(|(guard, memory, rng)| behavior.tick(guard, memory, rng, DT).map(drop));
        }));
        ticked?;
        their_times.push(seconds(|| tick_theirs(&mut theirs)));
        let agree = ours.iter().zip(&theirs).all(|((ours, ..), theirs)| ours == theirs.blackboard());
        ensure!(agree, "the two sides have done different things by tick {tick}");
    }
    Ok([our_times, their_times].map(|times| median(times) * 1e9 / AGENTS as f64).into())
}
