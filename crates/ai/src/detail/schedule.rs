use throng_jobs::Jobs;
use throng_store::StateHasher;

/// The fewest and the most agents that are asked at once what their turns would cost. Between those it is as many as
/// are likely to fit the budget, so that little asking is done in vain.
const BATCH: [u64; 2] = [64, 2048];

/// Agents for each job.
const CHUNK: usize = 32;

/// The tick at which each agent is next due to think. A clone is an exact snapshot.
///
/// Agents are known by index: [`push`](Self::push) and [`swap_remove`](Self::swap_remove) in step with your arrays.
/// Turns go round in that order, from wherever the budget last ran out, so nobody starves.
#[derive(Clone, Debug, Default)]
pub struct Schedule {
    due: Vec<u64>,
    next_in_turn: usize,
}

/// The turns of one tick. Keep it, and it allocates nothing.
#[derive(Clone, Debug, Default)]
pub struct Turns {
    agents: Vec<usize>,
    work: u64,
    /// Agents that are due, each with its work.
    batch: Vec<(usize, u32)>,
}

impl Turns {
    /// No turns.
    pub fn new() -> Self {
        Self::default()
    }

    /// The agents that have a turn, in rising order.
    pub fn agents(&self) -> &[usize] {
        &self.agents
    }

    /// The work of all the turns.
    pub fn work(&self) -> u64 {
        self.work
    }
}

impl Schedule {
    /// The tick of an agent that is not to think.
    pub const NEVER: u64 = u64::MAX;

    /// A schedule with nobody in it.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes room for so many more agents.
    ///
    /// # Panics
    /// As [`Vec::reserve`] does.
    pub fn reserve(&mut self, more: usize) {
        self.due.reserve(more);
    }

    /// Adds an agent that is due at some tick.
    pub fn push(&mut self, due: u64) {
        self.due.push(due);
    }

    /// Removes an agent, whose index the last one takes.
    ///
    /// # Panics
    /// If there is no such agent.
    pub fn swap_remove(&mut self, index: usize) {
        self.due.swap_remove(index);
    }

    /// When each agent is due. One that has had a turn is due again at once, until you set a later tick here.
    pub fn due_mut(&mut self) -> &mut [u64] {
        &mut self.due
    }

    /// Grants turns to those who are due at tick `now`, until the next would take their `work` over the `budget`. The
    /// first gets its turn whatever it costs. The result is the same on any number of threads.
    pub fn hand_out(
        &mut self,
        now: u64,
        budget: u32,
        jobs: &Jobs,
        turns: &mut Turns,
        work: impl Fn(usize) -> u32 + Sync,
    ) {
        let first = self.next_in_turn.min(self.due.len());
        self.grant(first, (now, budget), jobs, turns, work);
        let before_the_wrap = turns.agents.partition_point(|&agent| agent >= first);
        turns.agents.rotate_left(before_the_wrap);
    }

    /// Lists the turns from the `first` agent on, and round to the one before it.
    fn grant(
        &mut self,
        first: usize,
        (now, budget): (u64, u32),
        jobs: &Jobs,
        Turns { agents, work: spent, batch }: &mut Turns,
        work: impl Fn(usize) -> u32 + Sync,
    ) {
        agents.clear();
        agents.reserve(self.due.len().min(budget as usize + 1));
        batch.reserve((BATCH[1] as usize).saturating_sub(batch.len()));
        *spent = 0;

        let mut queue = (first..self.due.len()).chain(0..first).filter(|&agent| self.due[agent] <= now).peekable();
        while queue.peek().is_some() {
            let served = agents.len() as u64;
            let likely_to_fit = (served * u64::from(budget).saturating_sub(*spent)).checked_div(*spent).unwrap_or(0);
            batch.clear();
            batch.extend(queue.by_ref().take(likely_to_fit.clamp(BATCH[0], BATCH[1]) as usize).map(|agent| (agent, 0)));
            jobs.for_chunks(&mut batch[..], CHUNK, |_, part| {
                part.iter_mut().for_each(|(agent, cost)| *cost = work(*agent).max(1));
            });
            for &(agent, cost) in batch.iter() {
                if *spent > 0 && *spent + u64::from(cost) > u64::from(budget) {
                    self.next_in_turn = agent;
                    return;
                }
                *spent += u64::from(cost);
                agents.push(agent);
            }
        }
    }

    /// Feeds all of it to a hasher.
    pub fn hash_into(&self, hasher: &mut StateHasher) {
        hasher.write_slice(&self.due);
        hasher.write(&(self.next_in_turn as u64));
    }
}
