use throng_behavior::TaskBoard;
use throng_math::Rng;

/// How many tasks of importance 2, 1 and 0 are covered, and then the sum of suitabilities in sixteenths.
type Merit = [u32; 4];

struct Problem {
    importances: Vec<usize>,
    /// By agent, then by task.
    suitabilities: Vec<Vec<Option<u32>>>,
}

impl Problem {
    fn with_pair(&self, mut merit: Merit, agent: usize, task: usize) -> Option<Merit> {
        merit[2 - self.importances[task]] += 1;
        merit[3] += self.suitabilities[agent][task]?;
        Some(merit)
    }

    /// Tries every task that is left, and none, for each agent in turn.
    fn brute_force(&self, agent: usize, taken: u32) -> Merit {
        if agent == self.suitabilities.len() {
            return Merit::default();
        }
        let free = (0..self.importances.len()).filter(|task| taken >> task & 1 == 0);
        let busy = free.filter_map(|task| self.with_pair(self.brute_force(agent + 1, taken | 1 << task), agent, task));
        busy.fold(self.brute_force(agent + 1, taken), Merit::max)
    }

    fn check(&self, board: &mut TaskBoard<usize, usize>, seed: u64) {
        let before: Vec<_> = board.agents().collect();
        let changes = board.assign(|agent, task| Some(self.suitabilities[agent][task]? as f32 / 16.0)).to_vec();
        assert_eq!(changes, board.agents().filter(|pair| !before.contains(pair)).collect::<Vec<_>>());
        let mut merit = Merit::default();
        for (agent, task) in board.agents().filter_map(|(agent, task)| Some((agent, task?))) {
            assert_eq!(board.agent_of(task), Some(agent), "seed {seed}: a task is done twice");
            merit = self.with_pair(merit, agent, task).expect("the agent can do its task");
        }
        assert_eq!(merit, self.brute_force(0, 0), "seed {seed}");
    }
}

#[test]
fn assignments_are_as_good_as_brute_force_finds_also_as_agents_fall() {
    for seed in 0..1000 {
        let rng = &mut Rng::new(seed);
        let (agents, tasks, ability) = (rng.below(7), rng.below(7), rng.range(0.2..1.0));
        let importances = (0..tasks).map(|_| rng.below(3) as usize).collect();
        let row = |_| (0..tasks).map(|_| rng.chance(ability).then(|| rng.below(17))).collect();
        let mut problem = Problem { importances, suitabilities: (0..agents).map(row).collect() };

        let mut board = TaskBoard::new().with_loyalty(0.0);
        (0..agents as usize).for_each(|agent| board.enlist(agent));
        (0..).zip(&problem.importances).for_each(|(task, &rank)| board.post(task, [i32::MIN, 0, 7][rank]));
        problem.check(&mut board, seed);
        while problem.suitabilities.pop().is_some() {
            let fallen = problem.suitabilities.len();
            assert_eq!(board.task_of(fallen), board.dismiss(fallen));
            problem.check(&mut board, seed);
        }
    }
}

#[test]
fn agents_swap_tasks_for_a_real_gain_but_not_for_a_trifle() {
    let mut board = TaskBoard::new();
    for index in 0..2 {
        board.enlist(index);
        board.post(index, 0);
    }
    let mut assign = |crossed| board.assign(|agent, task| Some(if agent == task { 0.5 } else { crossed })).to_vec();
    assert_eq!(assign(f32::NAN), [(0, Some(0)), (1, Some(1))]);
    assert_eq!(assign(0.55), []);
    assert_eq!(assign(0.7), [(0, Some(1)), (1, Some(0))]);
    assert_eq!((board.withdraw(1), board.task_of(0), board.tasks().count()), (Some(0), None, 1));
}

#[test]
fn on_a_line_each_of_hundreds_takes_its_own_post_without_allocating_again() {
    let mut board = TaskBoard::new();
    (0..300).for_each(|agent| board.enlist(agent));
    (0..100).for_each(|task| board.post(task, task % 5));
    let nearness = |agent: i32, task: i32| Some(1.0 / (1 + agent.abs_diff(3 * task)) as f32);
    board.assign(nearness);
    assert!((0..100).all(|task| board.agent_of(task) == Some(3 * task)));
    assert_eq!(allocation_counter::measure(|| assert_eq!(board.assign(nearness), [])).count_total, 0);
}
