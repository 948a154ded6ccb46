use std::collections::BTreeMap;
use std::iter;

use super::Compiler;
use crate::describe::Effect;
use crate::error::suggest;
use crate::program::{Detail, Edge, Machine, ROOT, Route, Shape, Site, Vertex};
use crate::{BuildError, State, Transition, time};

/// The states of a machine, numbered in document order before any is compiled, so that transitions can look ahead.
#[derive(Default)]
struct Chart<'a> {
    shapes: Vec<Shape>,
    numbers: BTreeMap<&'a str, usize>,
}

impl<'a> Chart<'a> {
    fn add<A, F>(&mut self, state: &'a State<A, F>, parent: Option<usize>) -> Result<usize, BuildError> {
        let number = self.shapes.len();
        if self.numbers.insert(&state.name, number).is_some() {
            return Err(state.place.error(format!("this machine already has a state called `{}`", state.name)));
        }
        self.check(state, parent).map_err(|problem| state.place.error(problem))?;
        let depth = parent.map_or(0, |parent| self.shapes[parent].depth + 1);
        self.shapes.push(Shape {
            parent,
            depth,
            children: Vec::new(),
            inside: 0..0,
            is_concurrent: state.is_concurrent,
        });
        for child in &state.children {
            let child = self.add(child, Some(number))?;
            self.shapes[number].children.push(child);
        }
        self.shapes[number].inside = number + 1..self.shapes.len();
        Ok(number)
    }

    fn check<A, F>(&self, state: &State<A, F>, parent: Option<usize>) -> Result<(), &'static str> {
        let is_final = state.ending.is_some();
        if is_final && !(state.children.is_empty() && state.transitions.is_empty() && state.activity.is_none()) {
            Err("a final state can have entry and exit actions, but no states, transitions or activity")
        } else if is_final && parent.is_some_and(|parent| self.shapes[parent].is_concurrent) {
            Err("a final state can't be a region of a concurrent state; put it inside one of the regions")
        } else if state.children.is_empty() && parent.is_none() {
            Err("a machine needs at least one state")
        } else if state.children.is_empty() && (state.is_concurrent || state.history.is_some()) {
            Err("only a state with states inside it can be concurrent or have a history")
        } else {
            Ok(())
        }
    }

    fn route(&self, source: usize, target: &str) -> Result<Route, String> {
        let inner_names = self.numbers.iter().filter(|&(_, &number)| number != ROOT).map(|(&name, _)| name);
        let Some(&target) = self.numbers.get(target).filter(|&&number| number != ROOT) else {
            return Err(format!("there is no state `{target}` inside this machine{}", suggest(target, inner_names)));
        };
        let mut ancestors = iter::successors(self.shapes[source].parent, |&state| self.shapes[state].parent);
        let can_be_domain = |shape: &Shape| !shape.is_concurrent && shape.inside.contains(&target);
        Ok(Route { target, domain: ancestors.find(|&state| can_be_domain(&self.shapes[state])).unwrap_or(ROOT) })
    }
}

impl<F: Clone> Compiler<F> {
    pub(super) fn machine<A: Clone>(&mut self, root: &State<A, F>, site: Site) -> Result<Machine<A, F>, BuildError> {
        let (mut chart, mut states) = (Chart::default(), Vec::new());
        chart.add(root, None)?;
        self.state(root, site, &chart, &mut states)?;
        Ok(Machine { shapes: chart.shapes, states })
    }

    fn state<A: Clone>(
        &mut self,
        state: &State<A, F>,
        site: Site,
        chart: &Chart<'_>,
        states: &mut Vec<Vertex<A, F>>,
    ) -> Result<(), BuildError> {
        let (number, start) = (states.len(), self.layout.len());
        let is_exclusive = !state.is_concurrent && !state.children.is_empty();
        let is_timed = state.transitions.iter().any(|transition| transition.after.is_some());
        states.push(Vertex {
            site,
            history: state.history,
            ending: state.ending,
            on_entry: self.effects("enter: ", &state.on_entry)?,
            on_exit: self.effects("exit: ", &state.on_exit)?,
            edges: self.each(&state.transitions, false, |this, edge| this.edge(edge, state, number, chart))?,
            activity: match &state.activity {
                Some(activity) => Some((self.block(activity)?, self.layout.pick())),
                None => None,
            },
            current: is_exclusive.then(|| self.layout.lasting_pick()),
            entered_by: self.layout.pick(),
            age: is_timed.then(|| self.layout.stopwatch()),
            slots: start..self.layout.len(),
        });
        self.each(&state.children, state.is_concurrent, |this, child| {
            let heading = (&child.place, child.label(false).into());
            this.under(heading, Detail::None, |this, site| this.state(child, site, chart, states))
        })?;
        Ok(())
    }

    fn edge<A: Clone>(
        &mut self,
        transition: &Transition<A, F>,
        state: &State<A, F>,
        source: usize,
        chart: &Chart<'_>,
    ) -> Result<Edge<A, F>, BuildError> {
        let Transition { place, target, outcome, after, condition, effects } = transition;
        if outcome.is_some() && state.activity.is_none() && state.children.is_empty() {
            return Err(place.error(format!("`{}` has no activity or states that could succeed or fail", state.name)));
        }
        let route = target.as_ref().map(|target| chart.route(source, target)).transpose();
        let route = route.map_err(|problem| place.error(problem))?;
        let after = time::duration(after.unwrap_or(0.0)).map_err(|problem| place.error(problem))?;
        let detail = condition.clone().map_or(Detail::None, Detail::Condition);
        self.under((place, transition.label().into()), detail, |this, site| {
            let effects = this.effects("", effects)?;
            Ok(Edge { site, source, route, outcome: *outcome, after, condition: condition.clone(), effects })
        })
    }

    fn effects<A: Clone>(&mut self, prefix: &str, effects: &[Effect<A>]) -> Result<Vec<(Site, A)>, BuildError> {
        self.each(effects, false, |this, (place, action)| {
            let label = format!("{prefix}{}", action.name).into();
            this.under((place, label), Detail::None, |_, site| Ok((site, action.value.clone())))
        })
    }
}
