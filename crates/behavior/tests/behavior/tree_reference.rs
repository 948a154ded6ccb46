//! Random trees, run beside a plain recursive interpreter in which every node is an object with its own state.

use throng_behavior::Status::{Failure, Running, Success};
use throng_behavior::{Commitment, Condition, Node, Rule, Score, Status};
use throng_math::Rng;

use crate::puppet::{ACTIONS, DT, FLAGS, NUMBERS, Name, Puppet, Show, Tree, action, flag, name};

#[derive(Clone, Debug)]
enum Question {
    Flag(&'static str),
    Below(&'static str, f32),
    Not(Box<Self>),
    And(Box<[Self; 2]>),
    Or(Box<[Self; 2]>),
}

/// Times are in ticks.
#[derive(Clone, Debug)]
enum Kind {
    Action(&'static str),
    Check(Question),
    Wait(u32),
    Sequence { is_random: bool },
    Selector { is_random: bool },
    Parallel(usize),
    Invert,
    Repeat(Option<u32>),
    Retry(Option<u32>),
    Cooldown(u32),
    TimeLimit(u32),
    Guard(Question),
    Rules,
    Layers,
    Choose { hold: u32, facts: Vec<&'static str> },
}

const MARGIN: f32 = 0.5;

#[derive(Clone, Debug)]
pub(crate) struct Plain {
    kind: Kind,
    children: Vec<Self>,
    is_running: bool,
    is_suspended: bool,
    /// Ticks or rounds so far.
    count: u32,
    current: Option<usize>,
    results: Vec<Option<Status>>,
    ready_at: u32,
}

struct Stage {
    puppet: Puppet,
    rng: Rng,
    now: u32,
}

fn pick<T: Copy>(rng: &mut Rng, things: &[T]) -> T {
    things[rng.below(things.len() as u32) as usize]
}

impl Question {
    fn random(rng: &mut Rng) -> Self {
        match rng.below(9) {
            0 => Self::Not(Box::new(Self::random(rng))),
            1 => Self::And(Box::new([Self::random(rng), Self::random(rng)])),
            2 => Self::Or(Box::new([Self::random(rng), Self::random(rng)])),
            3 | 4 => Self::Below(pick(rng, &NUMBERS), rng.below(5) as f32),
            _ => Self::Flag(pick(rng, &FLAGS)),
        }
    }

    fn holds(&self, puppet: &Puppet) -> bool {
        match self {
            Self::Flag(flag) => puppet.fact(flag) == 1.0,
            Self::Below(number, limit) => puppet.fact(number) < *limit,
            Self::Not(inner) => !inner.holds(puppet),
            Self::And(pair) => pair.iter().all(|inner| inner.holds(puppet)),
            Self::Or(pair) => pair.iter().any(|inner| inner.holds(puppet)),
        }
    }

    fn build(&self) -> Condition<Name> {
        match self {
            Self::Flag(fact) => flag(fact),
            Self::Below(number, limit) => Condition::below(name(number), *limit),
            Self::Not(inner) => !inner.build(),
            Self::And(pair) => pair[0].build().and(pair[1].build()),
            Self::Or(pair) => pair[0].build().or(pair[1].build()),
        }
    }
}

impl Plain {
    pub(crate) fn random(rng: &mut Rng, depth: u32) -> Self {
        let (several, ticks) = (1 + rng.below(4) as usize, 1 + rng.below(5));
        let (kind, children) = match if depth == 0 { rng.below(5) } else { 2 + rng.below(19) } {
            0..=2 => (Kind::Action(pick(rng, &ACTIONS)), 0),
            3 => (Kind::Check(Question::random(rng)), 0),
            4 => (Kind::Wait(ticks - 1), 0),
            5..=7 => (Kind::Sequence { is_random: rng.chance(0.3) }, rng.below(5) as usize),
            8 | 9 => (Kind::Selector { is_random: rng.chance(0.3) }, rng.below(5) as usize),
            10 => (Kind::Parallel(1 + rng.below(several as u32) as usize), several),
            11 => (Kind::Invert, 1),
            12 => (pick(rng, &[Kind::Repeat, Kind::Retry])(rng.chance(0.8).then_some(ticks)), 1),
            13 => (Kind::Cooldown(ticks), 1),
            14 => (Kind::TimeLimit(ticks), 1),
            15 | 16 => (Kind::Guard(Question::random(rng)), 1),
            17 | 18 => (Kind::Rules, several),
            19 => (Kind::Layers, several),
            _ => {
                let facts = (0..several).map(|_| pick(rng, &["x", "y", "p"])).collect();
                (Kind::Choose { hold: ticks - 1, facts }, several)
            }
        };
        let (results, children) = (vec![None; children], (0..children).map(|_| Self::random(rng, depth - 1)).collect());
        Self { kind, children, is_running: false, is_suspended: false, count: 0, current: None, results, ready_at: 0 }
    }

    pub(crate) fn build(&self) -> Tree {
        let (children, seconds) = (self.children.iter().map(Self::build), |ticks: &u32| *ticks as f32 * DT);
        let child = || self.children[0].build();
        match &self.kind {
            Kind::Action(leaf) => action(leaf),
            Kind::Check(question) => Node::check(question.build()),
            Kind::Wait(ticks) => Node::wait(seconds(ticks)),
            Kind::Sequence { is_random: false } => Node::sequence(children),
            Kind::Sequence { is_random: true } => Node::random_sequence(children),
            Kind::Selector { is_random: false } => Node::selector(children),
            Kind::Selector { is_random: true } => Node::random_selector(children),
            Kind::Parallel(needed) => Node::parallel(*needed, children),
            Kind::Invert => child().invert(),
            Kind::Repeat(times) => child().repeat(*times),
            Kind::Retry(times) => child().retry(*times),
            Kind::Cooldown(ticks) => child().cooldown(seconds(ticks)),
            Kind::TimeLimit(ticks) => child().time_limit(seconds(ticks)),
            Kind::Guard(question) => child().when(question.build()),
            Kind::Rules => Node::rules(children.map(Rule::new)),
            Kind::Layers => Node::layers(children.map(Rule::new)),
            Kind::Choose { hold, facts } => Node::choose(
                Commitment::default().with_margin(MARGIN).with_hold(seconds(hold)),
                facts.iter().map(|fact| Score::new(1.0).times(name(fact))).zip(children),
            ),
        }
    }

    /// `None` is an error.
    fn tick(&mut self, stage: &mut Stage) -> Option<Status> {
        let is_first = !self.is_running || self.is_suspended;
        self.is_running = !matches!(self.kind, Kind::Action(_));
        self.is_suspended = false;
        let status = self.step(stage, is_first)?;
        self.is_running = status == Running;
        if status != Running {
            self.halt(stage);
        }
        Some(status)
    }

    fn step(&mut self, stage: &mut Stage, is_first: bool) -> Option<Status> {
        if matches!(self.kind, Kind::Wait(_) | Kind::TimeLimit(_) | Kind::Choose { .. }) && !is_first {
            self.count += 1;
        }
        Some(match self.kind.clone() {
            Kind::Action(action) => stage.puppet.perform(action, is_first)?,
            Kind::Check(question) => question.holds(&stage.puppet).into(),
            Kind::Wait(ticks) if self.count < ticks => Running,
            Kind::Wait(_) => Success,
            Kind::Sequence { is_random } => self.series(stage, Success, is_random)?,
            Kind::Selector { is_random } => self.series(stage, Failure, is_random)?,
            Kind::Parallel(needed) => self.parallel(stage, needed)?,
            Kind::Invert => invert(self.children[0].tick(stage)?),
            Kind::Repeat(times) => self.rounds(stage, Success, times)?,
            Kind::Retry(times) => self.rounds(stage, Failure, times)?,
            Kind::Cooldown(_) if stage.now < self.ready_at => Failure,
            Kind::Cooldown(ticks) => {
                let status = self.children[0].tick(stage)?;
                self.ready_at = if status == Success { stage.now + ticks } else { 0 };
                status
            }
            Kind::TimeLimit(ticks) if self.count >= ticks => Failure,
            Kind::Guard(question) if !question.holds(&stage.puppet) => Failure,
            Kind::TimeLimit(_) | Kind::Guard(_) => self.children[0].tick(stage)?,
            Kind::Rules => self.rules(stage)?,
            Kind::Layers => self.layers(stage)?,
            Kind::Choose { hold, facts } => self.choose(stage, hold, &facts)?,
        })
    }

    fn series(&mut self, stage: &mut Stage, goes_on: Status, is_random: bool) -> Option<Status> {
        loop {
            let untried: Vec<_> = (0..self.children.len()).filter(|&index| self.results[index].is_none()).collect();
            let Some(&first) = untried.first() else { return Some(goes_on) };
            let index =
                *self.current.get_or_insert_with(|| if is_random { pick(&mut stage.rng, &untried) } else { first });
            match self.children[index].tick(stage)? {
                status if status == goes_on => (self.results[index], self.current) = (Some(status), None),
                status => return Some(status),
            }
        }
    }

    fn parallel(&mut self, stage: &mut Stage, needed: usize) -> Option<Status> {
        for index in 0..self.children.len() {
            if self.results[index].is_none_or(|status| status == Running) {
                self.results[index] = Some(self.children[index].tick(stage)?);
            }
            let count = |status| self.results.iter().filter(|&&result| result == Some(status)).count();
            if count(Success) >= needed || self.children.len() - count(Failure) < needed {
                return self.results[index];
            }
        }
        Some(Running)
    }

    fn rounds(&mut self, stage: &mut Stage, goes_on: Status, times: Option<u32>) -> Option<Status> {
        let status = self.children[0].tick(stage)?;
        self.count += u32::from(status == goes_on);
        Some(if status == goes_on && Some(self.count) != times { Running } else { status })
    }

    fn rules(&mut self, stage: &mut Stage) -> Option<Status> {
        for index in 0..self.children.len() {
            if let Some(running) = (index + 1..self.children.len()).find(|&lower| self.children[lower].is_running) {
                if self.children[index].foresee(stage) == Failure {
                    continue;
                }
                self.children[running].halt(stage);
            }
            match self.children[index].tick(stage)? {
                Failure => {}
                status => return Some(status),
            }
        }
        Some(Failure)
    }

    fn layers(&mut self, stage: &mut Stage) -> Option<Status> {
        for index in 0..self.children.len() {
            if self.children[index].is_running || self.children[index].foresee(stage) != Failure {
                self.children[index + 1..].iter_mut().for_each(|lower| lower.suspend(stage));
                match self.children[index].tick(stage)? {
                    Failure => {}
                    status => return Some(if index + 1 == self.children.len() { status } else { Running }),
                }
            }
        }
        Some(Failure)
    }

    fn choose(&mut self, stage: &mut Stage, hold: u32, facts: &[&str]) -> Option<Status> {
        let worth = |index: usize| match stage.puppet.fact(facts[index]) {
            score if self.current == Some(index) && self.count < hold => score * 1000.0,
            // The hair's breadth lets the running option win a tie.
            score if self.current == Some(index) => score * (1.001 + MARGIN),
            _ if self.children[index].foresee(stage) == Failure => 0.0,
            score => score,
        };
        let eligible = (0..facts.len()).rev().filter(|&index| worth(index) > 0.0);
        let Some(best) = eligible.max_by(|&a, &b| worth(a).total_cmp(&worth(b))) else { return Some(Failure) };
        if self.current != Some(best) {
            self.children.iter_mut().for_each(|child| child.halt(stage));
            (self.current, self.count) = (Some(best), 0);
        }
        self.children[best].tick(stage)
    }

    fn foresee(&self, stage: &Stage) -> Status {
        let mut children = self.children.iter().map(|child| child.foresee(stage));
        let may_run = |may: bool| if may { Running } else { Failure };
        match &self.kind {
            Kind::Check(question) => question.holds(&stage.puppet).into(),
            Kind::Sequence { .. } if self.children.is_empty() => Success,
            Kind::Sequence { is_random: false } => children.find(|&status| status != Success).unwrap_or(Success),
            Kind::Selector { is_random: false } => children.find(|&status| status != Failure).unwrap_or(Failure),
            Kind::Invert => invert(children.next().unwrap()),
            Kind::Guard(question) if !question.holds(&stage.puppet) => Failure,
            Kind::Guard(_) | Kind::TimeLimit(_) => children.next().unwrap(),
            Kind::Cooldown(_) if stage.now < self.ready_at => Failure,
            Kind::Cooldown(_) | Kind::Repeat(_) | Kind::Selector { .. } | Kind::Rules | Kind::Layers => {
                may_run(children.any(|status| status != Failure))
            }
            Kind::Parallel(needed) => may_run(children.filter(|&status| status != Failure).count() >= *needed),
            Kind::Choose { facts, .. } => {
                may_run(children.zip(facts).any(|(status, fact)| status != Failure && stage.puppet.fact(fact) > 0.0))
            }
            _ => Running,
        }
    }

    fn suspend(&mut self, stage: &mut Stage) {
        if let Kind::Action(action) = self.kind
            && self.is_running
            && !self.is_suspended
        {
            stage.puppet.log.push(format!("-{action}"));
            self.is_suspended = true;
        }
        self.children.iter_mut().for_each(|child| child.suspend(stage));
    }

    fn halt(&mut self, stage: &mut Stage) {
        self.suspend(stage);
        self.children.iter_mut().for_each(|child| child.halt(stage));
        (self.is_running, self.is_suspended, self.count, self.current) = (false, false, 0, None);
        self.results.fill(None);
    }
}

fn invert(status: Status) -> Status {
    if status == Running { Running } else { (status == Failure).into() }
}

#[test]
fn random_trees_do_what_a_plain_interpreter_does() {
    let (mut halts, mut errors) = (0, 0);
    for seed in 0..2500 {
        let mut rng = Rng::new(seed);
        let mut plain = Plain::random(&mut rng, 1 + seed as u32 % 5);
        let mut show = Show::of(&plain.build());
        let mut stage = Stage { puppet: Puppet::default(), rng: show.rng.clone(), now: 0 };
        for now in 0..60 {
            show.puppet.stir(&mut rng);
            (stage.puppet, stage.now) = (show.puppet.clone(), now);
            let status = plain.tick(&mut stage);
            if status.is_none() {
                plain.halt(&mut stage);
            }
            let log = show.tick();
            assert_eq!((&log, show.status), (&stage.puppet.log.join(" "), status), "seed {seed}, tick {now}");
            halts += log.matches('-').count();
            errors += usize::from(status.is_none());
        }
    }
    assert!(halts > 5000 && errors > 100, "{halts} halts and {errors} errors are too few to show much");
}

#[test]
fn random_trees_are_the_same_when_written_out_and_read_back() {
    for seed in 0..300 {
        let mut rng = Rng::new(seed);
        let mut built = Show::of(&Plain::random(&mut rng, 4).build().named("main"));
        let lines = built.behavior.explain(&built.puppet, &built.memory).lines;
        let text: String = lines[1..].iter().map(|line| format!("\n{}{}", " ".repeat(line.depth), line.text)).collect();
        let mut read = Show::read(&text);
        assert!(read.behavior.owns(&built.memory), "{text}");
        for _ in 0..30 {
            built.puppet.stir(&mut rng);
            read.puppet = built.puppet.clone();
            assert_eq!((read.tick(), &read.memory), (built.tick(), &built.memory), "{text}");
        }
    }
}
