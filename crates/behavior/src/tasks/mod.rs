mod matching;

use std::collections::BTreeMap;

use self::matching::Matcher;

/// Suitabilities are counted in this many parts of 1, so that sums are exact.
const PARTS: f32 = 65_536.0;

/// Gives the most important tasks to the agents that suit them best: one task an agent, and one agent a task.
///
/// `W` names an agent, or worker, and `T` a task. For a task that needs three agents, post three.
///
/// ```
/// use throng_behavior::TaskBoard;
///
/// let mut board = TaskBoard::new();
/// board.post("gate", 2);
/// board.post("tower", 1);
/// board.enlist("archer");
/// board.enlist("pikeman");
/// let suitability = |guard, post| Some(if (guard == "archer") == (post == "tower") { 1.0 } else { 0.3 });
/// board.assign(suitability);
/// assert_eq!(board.task_of("archer"), Some("tower"));
///
/// board.dismiss("pikeman");
/// board.assign(suitability);
/// assert_eq!(board.task_of("archer"), Some("gate"));
/// ```
#[derive(Clone, Debug)]
pub struct TaskBoard<W, T> {
    /// Each agent's task.
    agents: BTreeMap<W, Option<T>>,
    /// Each task's importance.
    tasks: BTreeMap<T, i32>,
    loyalty: f32,
    scratch: Scratch<W, T>,
}

#[derive(Clone, Debug)]
struct Scratch<W, T> {
    importances: Vec<i32>,
    /// A row for each task, with a column for each agent. It is 0 where the agent can't do the task.
    weights: Vec<i64>,
    tasks: Vec<T>,
    /// Each agent's new task.
    chosen: Vec<Option<T>>,
    changes: Vec<(W, Option<T>)>,
    matcher: Matcher,
}

impl<W: Copy + Ord, T: Copy + Ord> TaskBoard<W, T> {
    /// A board with no agents or tasks, and a [loyalty](Self::with_loyalty) of 0.1.
    pub fn new() -> Self {
        let scratch = Scratch {
            importances: Vec::new(),
            weights: Vec::new(),
            tasks: Vec::new(),
            chosen: Vec::new(),
            changes: Vec::new(),
            matcher: Matcher::default(),
        };
        Self { agents: BTreeMap::new(), tasks: BTreeMap::new(), loyalty: 0.1, scratch }
    }

    /// Sets how much more suitable an agent counts for the task that it has, from 0 to 1, so that agents don't swap
    /// tasks for a trifle.
    #[must_use]
    pub fn with_loyalty(self, loyalty: f32) -> Self {
        Self { loyalty, ..self }
    }

    /// Adds a task, or changes its importance.
    pub fn post(&mut self, task: T, importance: i32) {
        self.tasks.insert(task, importance);
    }

    /// Removes a task that is done or no longer wanted, and returns the agent that this frees.
    pub fn withdraw(&mut self, task: T) -> Option<W> {
        self.tasks.remove(&task);
        let agent = self.agent_of(task)?;
        self.agents.insert(agent, None);
        Some(agent)
    }

    /// Adds an agent, unless it is there already.
    pub fn enlist(&mut self, agent: W) {
        self.agents.entry(agent).or_default();
    }

    /// Removes an agent that has fallen or left, and returns the task that now has nobody.
    pub fn dismiss(&mut self, agent: W) -> Option<T> {
        self.agents.remove(&agent).flatten()
    }

    /// An agent's task.
    pub fn task_of(&self, agent: W) -> Option<T> {
        *self.agents.get(&agent)?
    }

    /// The agent that has a task.
    pub fn agent_of(&self, task: T) -> Option<W> {
        self.agents().find(|&(_, own)| own == Some(task)).map(|(agent, _)| agent)
    }

    /// Every agent and its task, in the order of the agents.
    pub fn agents(&self) -> impl Iterator<Item = (W, Option<T>)> {
        self.agents.iter().map(|(&agent, &task)| (agent, task))
    }

    /// Every task and its importance, in the order of the tasks.
    pub fn tasks(&self) -> impl Iterator<Item = (T, i32)> {
        self.tasks.iter().map(|(&task, &importance)| (task, importance))
    }

    /// Shares out the tasks anew, and returns the agents whose task has changed, each with its new one.
    ///
    /// `suitability` is asked once for each pair. It gives 0 to 1, or `None` or NaN if the agent can't do the task.
    /// As many of the most important tasks are covered as can be, then of the next, and so on. Of the ways to do that,
    /// the one with the greatest sum of suitabilities is taken.
    pub fn assign(&mut self, suitability: impl FnMut(W, T) -> Option<f32>) -> &[(W, Option<T>)] {
        self.weigh(suitability);
        let Scratch { weights, tasks, chosen, changes, matcher, .. } = &mut self.scratch;
        let agents = self.agents.len();
        tasks.clear();
        tasks.extend(self.tasks.keys());
        chosen.clear();
        chosen.resize(agents, None);

        // The matcher's rows are whichever there are fewer of.
        let as_task_and_agent = |row, column| if tasks.len() <= agents { (row, column) } else { (column, row) };
        let weight = |(task, agent): (usize, usize)| weights[task * agents + agent];
        let (rows, columns) = (agents.min(tasks.len()), agents.max(tasks.len()));
        for (row, column) in matcher.solve(rows, columns, |row, column| weight(as_task_and_agent(row, column))) {
            let (task, agent) = as_task_and_agent(row, column);
            chosen[agent] = (weight((task, agent)) > 0).then_some(tasks[task]);
        }

        changes.clear();
        for ((&agent, task), &chosen) in self.agents.iter_mut().zip(&*chosen).filter(|((_, task), new)| task != new) {
            *task = chosen;
            changes.push((agent, chosen));
        }
        changes
    }

    /// Makes a rank of importance outweigh any sum of suitabilities. The sets of tasks that can be covered together
    /// form a matroid, so the heaviest matching then covers the most important ones first, whatever their number.
    fn weigh(&mut self, mut suitability: impl FnMut(W, T) -> Option<f32>) {
        let Scratch { importances, weights, .. } = &mut self.scratch;
        importances.clear();
        importances.extend(self.tasks.values());
        importances.sort_unstable();
        let parts = |share: f32| (share.clamp(0.0, 1.0) * PARTS) as i64;
        let a_rank = 2 * parts(1.0) * self.agents.len().min(self.tasks.len()) as i64 + 1;

        weights.clear();
        for (&task, importance) in &self.tasks {
            let rank = 1 + importances.partition_point(|other| other < importance) as i64;
            weights.extend(self.agents.iter().map(|(&agent, &own)| {
                let loyalty = if own == Some(task) { parts(self.loyalty) } else { 0 };
                let suitability = suitability(agent, task).filter(|suitability| !suitability.is_nan());
                suitability.map_or(0, |suitability| rank * a_rank + parts(suitability) + loyalty)
            }));
        }
    }
}

impl<W: Copy + Ord, T: Copy + Ord> Default for TaskBoard<W, T> {
    fn default() -> Self {
        Self::new()
    }
}
