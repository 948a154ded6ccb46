use super::{Compiler, too_deep};
use crate::describe::Kind;
use crate::jumps::Jumps;
use crate::program::{Block, Bookmark, Choice, Control, Detail, Op, Parallel, Shuffle, Site, Step};
use crate::{BuildError, Commitment, Node, Place, Score, time};

impl<F: Clone> Compiler<F> {
    pub(super) fn block<A: Clone>(&mut self, node: &Node<A, F>) -> Result<Block<A, F>, BuildError> {
        let bookmark = Bookmark(self.layout.pick());
        let mut steps = Vec::new();
        let guard = if let Kind::Guard(condition, body) = &node.0.kind {
            self.under_node(node, |this, _| this.append(body, &mut steps))?;
            Some(condition.clone())
        } else {
            self.append(node, &mut steps)?;
            None
        };
        Ok(Block { guard, steps, bookmark })
    }

    fn blocks<A: Clone>(&mut self, nodes: &[Node<A, F>], run_together: bool) -> Result<Vec<Block<A, F>>, BuildError> {
        self.each(nodes, run_together, Self::block)
    }

    fn under_node<A, T>(
        &mut self,
        node: &Node<A, F>,
        compile: impl FnOnce(&mut Self, Site) -> Result<T, BuildError>,
    ) -> Result<T, BuildError> {
        let detail = match &node.0.kind {
            Kind::Check(condition) | Kind::Guard(condition, _) => Detail::Condition(condition.clone()),
            Kind::Series { goes_on: false, is_random: false, .. } | Kind::Rules(_) | Kind::Layers(_) => {
                Detail::Alternatives
            }
            _ => Detail::None,
        };
        self.under((&node.0.place, node.0.label.clone()), detail, compile)
    }

    /// Adds at least one step for a node. The new steps jump only to each other, or out of the block.
    fn append<A: Clone>(&mut self, node: &Node<A, F>, steps: &mut Vec<Step<A, F>>) -> Result<(), BuildError> {
        if let Kind::Guard(..) = node.0.kind {
            let site = self.outline.len();
            let op = Op::Control(Box::new(Control::Guarded(self.block(node)?)), 0..0);
            steps.push(Step { op, jumps: Jumps::OUT, site });
            return Ok(());
        }
        self.under_node(node, |this, site| {
            let op = match &node.0.kind {
                Kind::Named(_, child) => return this.append(child, steps),
                Kind::Invert(child) => {
                    let first = steps.len();
                    this.append(child, steps)?;
                    steps[first..].iter_mut().for_each(|step| step.jumps.invert());
                    return Ok(());
                }
                Kind::Series { goes_on, is_random: false, children } if !children.is_empty() => {
                    return this.append_series(*goes_on, children, steps);
                }
                Kind::Action(action) => Op::Act(action.value.clone()),
                Kind::Check(condition) => Op::Check(condition.clone()),
                _ => {
                    let start = this.layout.len();
                    let control = this.control(node, site)?;
                    Op::Control(Box::new(control), start..this.layout.len())
                }
            };
            steps.push(Step { op, jumps: Jumps::OUT, site });
            Ok(())
        })
    }

    fn append_series<A: Clone>(
        &mut self,
        goes_on: bool,
        children: &[Node<A, F>],
        steps: &mut Vec<Step<A, F>>,
    ) -> Result<(), BuildError> {
        let mut previous = steps.len();
        self.each(children, false, |this, child| {
            let next = steps.len();
            steps[previous..].iter_mut().for_each(|step| step.jumps.chain(goes_on, next));
            previous = next;
            this.append(child, steps)
        })?;
        Ok(())
    }

    fn control<A: Clone>(&mut self, node: &Node<A, F>, site: Site) -> Result<Control<A, F>, BuildError> {
        let place = &node.0.place;
        let duration = |seconds: &f32| time::duration(*seconds).map_err(|problem| place.error(problem));
        Ok(match &node.0.kind {
            Kind::Wait(seconds) => Control::Wait { duration: duration(seconds)?, watch: self.layout.stopwatch() },
            Kind::Series { goes_on, children, .. } if children.is_empty() => Control::Constant(*goes_on),
            Kind::Series { goes_on, children, .. } => Control::Shuffle(Shuffle {
                goes_on: *goes_on,
                current: self.layout.pick(),
                tried: self.layout.bits(children.len()),
                children: self.blocks(children, false)?,
            }),
            Kind::Parallel { needed, children } => Control::Parallel(self.parallel(place, *needed, children)?),
            Kind::Loop { times: Some(0), .. } => return Err(place.error("the number of times must be 1 or more")),
            Kind::Loop { goes_on, times, child } => {
                let limit = times.map(|times| (times, self.layout.slot()));
                Control::Loop { goes_on: *goes_on, limit, body: self.block(child)? }
            }
            Kind::Cooldown(seconds, child) => {
                let left = self.layout.cooldown();
                self.outline[site].detail = Detail::Cooldown(left);
                Control::Cooldown { duration: duration(seconds)?, left, body: self.block(child)? }
            }
            Kind::TimeLimit(seconds, child) => {
                let watch = self.layout.stopwatch();
                Control::TimeLimit { duration: duration(seconds)?, watch, body: self.block(child)? }
            }
            Kind::Rules(rules) => Control::Rules { current: self.layout.pick(), rules: self.blocks(rules, false)? },
            Kind::Layers(layers) => Control::Layers(self.blocks(layers, true)?),
            Kind::Choose(commitment, options) => Control::Choice(self.choice(place, *commitment, options)?),
            Kind::Machine(root) => Control::Machine(self.machine(root, site)?),
            Kind::TooDeep => return Err(too_deep(place)),
            Kind::Action(_) | Kind::Check(_) | Kind::Invert(_) | Kind::Guard(..) | Kind::Named(..) => {
                unreachable!("`append` compiles these itself")
            }
        })
    }

    fn parallel<A: Clone>(
        &mut self,
        place: &Place,
        needed: usize,
        children: &[Node<A, F>],
    ) -> Result<Parallel<A, F>, BuildError> {
        let count = children.len();
        if !(1..=count).contains(&needed) {
            return Err(place.error(format!("this needs {needed} of its {count} branches; ask for 1 to all of them")));
        }
        let [succeeded, failed] = [(); 2].map(|()| self.layout.bits(count));
        Ok(Parallel { needed, succeeded, failed, children: self.blocks(children, true)? })
    }

    fn choice<A: Clone>(
        &mut self,
        place: &Place,
        Commitment { margin, hold }: Commitment,
        options: &[(Score<F>, Node<A, F>)],
    ) -> Result<Choice<A, F>, BuildError> {
        if !(0.0..f32::INFINITY).contains(&margin) {
            return Err(place.error(format!("the margin is {margin}, but must be finite and not negative")));
        }
        Ok(Choice {
            margin,
            hold: time::duration(hold).map_err(|problem| place.error(problem))?,
            current: self.layout.pick(),
            watch: self.layout.stopwatch(),
            options: self.each(options, false, |this, (score, node)| {
                let heading = (&score.place, format!("option {score}").into());
                this.under(heading, Detail::Score(score.clone()), |this, _| this.block(node))
            })?,
            scores: options.iter().map(|(score, _)| score.clone()).collect(),
        })
    }
}
