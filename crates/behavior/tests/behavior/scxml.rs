//! Random charts, run beside the algorithm of SCXML's appendix D in its own terms: sets of states, and history that
//! is recorded on the way out. A state with a history is one whose default entry goes through a history pseudo-state.

use std::collections::{BTreeMap, BTreeSet};

use throng_behavior::{History, Node, State, Transition};
use throng_math::Rng;

use crate::puppet::{FLAGS, Name, Show, Tree, flag, name};

type States = BTreeSet<usize>;

#[derive(Clone, Copy, PartialEq)]
struct Arrow {
    source: usize,
    event: &'static str,
    target: Option<usize>,
}

/// States are numbered in document order, and 0 is the `<scxml>` element.
#[derive(Default)]
pub(crate) struct Chart {
    parents: Vec<usize>,
    parallel: States,
    histories: BTreeMap<usize, History>,
    arrows: Vec<Arrow>,
    configuration: States,
    recorded: BTreeMap<usize, States>,
    log: Vec<String>,
}

impl Chart {
    pub(crate) fn random(rng: &mut Rng) -> Self {
        let mut chart = Self::default();
        chart.grow(rng, 0, 0);
        let count = chart.parents.len() as u32;
        for _ in 0..count {
            let [source, target] = [(); 2].map(|()| 1 + rng.below(count - 1) as usize);
            let event = FLAGS[rng.below(4) as usize];
            let arrow = Arrow { source, event, target: rng.chance(0.9).then_some(target) };
            chart.arrows.extend(Some(arrow).filter(|arrow| !chart.arrows.contains(arrow)));
        }
        chart
    }

    fn grow(&mut self, rng: &mut Rng, parent: usize, depth: u32) {
        let state = self.parents.len();
        self.parents.push(parent);
        if depth == 0 || rng.chance(0.9 - 0.2 * depth as f32) {
            if depth > 0 && rng.chance(0.4) {
                self.parallel.insert(state);
            }
            if rng.chance(0.5) {
                self.histories.insert(state, if rng.chance(0.5) { History::Deep } else { History::Shallow });
            }
            (0..2 + rng.below(2)).for_each(|_| self.grow(rng, state, depth + 1));
        }
    }

    pub(crate) fn build(&self) -> Tree {
        Node::machine(self.state(0))
    }

    fn state(&self, number: usize) -> State<Name, Name> {
        let mut state =
            if self.parallel.contains(&number) { State::concurrent } else { State::new }(&number.to_string());
        state = state.on_entry(name(&format!(">{number}"))).on_exit(name(&format!("<{number}")));
        if let Some(&history) = self.histories.get(&number) {
            state = state.with_history(history);
        }
        for arrow in self.arrows.iter().filter(|arrow| arrow.source == number) {
            let transition = arrow.target.map_or(Transition::in_place(), |target| Transition::to(&target.to_string()));
            state = state.with_transition(transition.when(flag(arrow.event)).with_action(name(&format!("t{number}"))));
        }
        self.children(number).into_iter().fold(state, |state, child| state.with_child(self.state(child)))
    }

    fn children(&self, state: usize) -> Vec<usize> {
        (1..self.parents.len()).filter(|&child| self.parents[child] == state).collect()
    }

    /// From the nearest to the farthest.
    fn ancestors(&self, state: usize) -> Vec<usize> {
        if state == 0 { Vec::new() } else { [vec![self.parents[state]], self.ancestors(self.parents[state])].concat() }
    }

    fn is_inside(&self, inner: usize, outer: usize) -> bool {
        self.ancestors(inner).contains(&outer)
    }

    fn domain(&self, arrow: Arrow) -> Option<usize> {
        let target = arrow.target?;
        let mut ancestors = self.ancestors(arrow.source).into_iter();
        ancestors.find(|state| !self.parallel.contains(state) && self.is_inside(target, *state))
    }

    fn active_inside(&self, outer: usize) -> States {
        self.configuration.iter().copied().filter(|&state| self.is_inside(state, outer)).collect()
    }

    fn exit_set(&self, arrow: Arrow) -> States {
        self.domain(arrow).map(|domain| self.active_inside(domain)).unwrap_or_default()
    }

    fn select(&self, event: &str) -> Vec<Arrow> {
        let mut enabled = Vec::new();
        for &atomic in self.configuration.iter().filter(|&&state| self.children(state).is_empty()) {
            let own = |state| self.arrows.iter().copied().find(|arrow| arrow.source == state && arrow.event == event);
            let first = [atomic].into_iter().chain(self.ancestors(atomic)).find_map(own);
            enabled.extend(first.filter(|arrow| !enabled.contains(arrow)));
        }
        let mut kept: Vec<Arrow> = Vec::new();
        for arrow in enabled {
            let clashes = |other: &Arrow| !self.exit_set(arrow).is_disjoint(&self.exit_set(*other));
            if !kept.iter().any(|other| clashes(other) && !self.is_inside(arrow.source, other.source)) {
                kept.retain(|other| !clashes(other));
                kept.push(arrow);
            }
        }
        kept
    }

    fn microstep(&mut self, arrows: &[Arrow]) {
        let leaving: States = arrows.iter().flat_map(|&arrow| self.exit_set(arrow)).collect();
        for &state in &leaving {
            let Some(&history) = self.histories.get(&state) else { continue };
            let mut inside = self.active_inside(state);
            inside.retain(|&inner| history == History::Deep || self.parents[inner] == state);
            self.recorded.insert(state, inside);
        }
        self.log.extend(leaving.iter().rev().map(|state| format!("<{state}")));
        self.configuration = &self.configuration - &leaving;
        self.log.extend(arrows.iter().map(|arrow| format!("t{}", arrow.source)));

        let mut entering = States::new();
        for &arrow in arrows {
            let (Some(target), Some(domain)) = (arrow.target, self.domain(arrow)) else { continue };
            self.add_with_descendants(target, &mut entering);
            for ancestor in self.ancestors(target).into_iter().take_while(|&ancestor| ancestor != domain) {
                entering.insert(ancestor);
                for region in self.children(ancestor).into_iter().filter(|_| self.parallel.contains(&ancestor)) {
                    if !entering.contains(&region) {
                        self.add_with_descendants(region, &mut entering);
                    }
                }
            }
        }
        self.enter(entering);
    }

    fn add_with_descendants(&self, state: usize, entering: &mut States) {
        entering.insert(state);
        let children = match self.recorded.get(&state) {
            Some(recorded) if self.histories[&state] == History::Deep => return entering.extend(recorded),
            Some(recorded) => recorded.iter().copied().collect(),
            None if self.parallel.contains(&state) => self.children(state),
            None => self.children(state).into_iter().take(1).collect(),
        };
        children.into_iter().for_each(|child| self.add_with_descendants(child, entering));
    }

    fn enter(&mut self, entering: States) {
        self.log.extend(entering.iter().map(|state| format!(">{state}")));
        self.configuration.extend(entering);
    }
}

#[test]
fn random_charts_leave_act_and_enter_in_the_order_of_the_scxml_algorithm() {
    let mut moves_of_several_regions = 0;
    for seed in 0..400 {
        let mut rng = Rng::new(seed);
        let mut chart = Chart::random(&mut rng);
        let (mut show, mut initial) = (Show::of(&chart.build()), States::new());
        chart.add_with_descendants(0, &mut initial);
        chart.enter(initial);
        assert_eq!(show.tick(), chart.log.join(" "), "seed {seed}");
        for step in 0..40 {
            let event = FLAGS[rng.below(4) as usize];
            let arrows = chart.select(event);
            chart.log.clear();
            chart.microstep(&arrows);
            assert_eq!(show.event(event), chart.log.join(" "), "seed {seed}, step {step}");
            moves_of_several_regions += usize::from(arrows.len() > 1);
        }
    }
    assert!(moves_of_several_regions > 100, "{moves_of_several_regions} are too few to show much");
}
