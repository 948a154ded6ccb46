//! What the serial parts of a step need to know of each agent, in a byte.
//!
//! Walkers are large, and lie in the caches of the cores that move them. So they are read in parallel, once, and the
//! serial parts go only to the few that are marked.

use throng_jobs::Jobs;

use crate::Status;
use crate::agents::Agents;
use crate::corridor::Corridor;
use crate::walker::Walker;

/// Agents for each job.
const CHUNK: usize = 256;

/// So many marks are passed over at once.
const BLOCK: usize = 32;

/// Something about an agent that calls for attention.
#[derive(Clone, Copy)]
pub(crate) enum Mark {
    /// It waits for a path, and has none that leads to its goal.
    NeedsPath,
    /// It has one, and looks for a way round a jam.
    Rethinks,
    IsCrawling,
    /// It has got as far as it will.
    HasSettled,
    /// It is due to ask whether it has.
    MaySettle,
}

/// Each agent's marks, as they were at the start of the step. It is scratch space.
#[derive(Debug, Default)]
pub(crate) struct Roll {
    marks: Vec<u8>,
    pub(crate) radii: Vec<f32>,
}

impl Roll {
    pub(crate) fn call(&mut self, agents: &Agents, dt: f32, jobs: &Jobs) {
        self.marks.resize(agents.ids.len(), 0);
        self.radii.resize(agents.ids.len(), 0.0);
        let arrays = (&mut self.marks[..], &mut self.radii[..], &agents.walkers[..], &agents.corridors[..]);
        jobs.for_chunks(arrays, CHUNK, |start, (marks, radii, walkers, corridors)| {
            for (i, walker) in walkers.iter().enumerate() {
                marks[i] = marks_of(walker, &corridors[i], agents.statuses[start + i], dt);
                radii[i] = walker.settings.radius;
            }
        });
    }

    pub(crate) fn has(&self, agent: usize, mark: Mark) -> bool {
        self.marks[agent] >> mark as u8 & 1 != 0
    }

    /// Those from some agent on who have a mark.
    fn with(&self, mark: Mark, first: usize) -> impl Iterator<Item = usize> {
        let (bit, blocks) = (1 << mark as u8, self.marks[first..].chunks(BLOCK).zip((first..).step_by(BLOCK)));
        let blocks = blocks.filter(move |(block, _)| block.iter().fold(0, |all, marks| all | marks) & bit != 0);
        blocks.flat_map(move |(block, first)| (first..).zip(block).filter(move |it| it.1 & bit != 0).map(|it| it.0))
    }

    /// The next who has a mark, from the agent whose `turn` it is and round to the start. Each that is passed takes one
    /// of the `turns_left`.
    pub(crate) fn next_with(&self, mark: Mark, turn: &mut usize, turns_left: &mut usize) -> Option<usize> {
        let (count, first) = (self.marks.len(), self.marks.len().min(*turn));
        let found = self.with(mark, first).next().or_else(|| Some(count + self.with(mark, 0).next()?));
        let found = found.filter(|found| found - first < *turns_left);
        *turns_left = found.map_or(0, |found| *turns_left - (found + 1 - first));
        found.map(|found| found % count).inspect(|agent| *turn = agent + 1)
    }

    /// Replaces `agents` with those who have a mark, in order. No branch depends on who they are.
    pub(crate) fn list(&self, mark: Mark, agents: &mut Vec<u32>) {
        agents.resize(self.marks.len(), 0);
        let mut count = 0;
        for (agent, marks) in (0..).zip(&self.marks) {
            agents[count] = agent;
            count += usize::from(marks >> mark as u8 & 1);
        }
        agents.truncate(count);
    }
}

#[inline]
fn marks_of(walker: &Walker, corridor: &Corridor, status: Status, dt: f32) -> u8 {
    let has_settled = matches!(status, Status::Arrived | Status::Unreachable) & walker.has_finished();
    let rethinks = walker.wants_path && walker.minds_jams && !walker.is_rough && !corridor.needs_search();
    u8::from(walker.wants_path & !rethinks) << Mark::NeedsPath as u8
        | u8::from(rethinks) << Mark::Rethinks as u8
        | u8::from(walker.is_crawling()) << Mark::IsCrawling as u8
        | u8::from(has_settled) << Mark::HasSettled as u8
        | u8::from(walker.may_settle_within(dt)) << Mark::MaySettle as u8
}

#[cfg(test)]
mod tests {
    use throng_math::Rng;

    use super::*;

    #[test]
    fn turns_go_once_round_from_any_agent_and_meet_all_who_are_marked() {
        let mut rng = Rng::new(1);
        for (count, chance) in (0..200).zip([0.02, 0.5, 1.0].into_iter().cycle()) {
            let marks = (0..count).map(|_| u8::from(rng.chance(chance)) << Mark::Rethinks as u8 | 1).collect();
            let (roll, first) = (Roll { marks, radii: Vec::new() }, rng.below(count as u32 + 1) as usize);
            let (mut turn, mut turns_left) = (first, count);
            let met = std::iter::from_fn(|| roll.next_with(Mark::Rethinks, &mut turn, &mut turns_left));
            assert!(met.eq((first..count).chain(0..first).filter(|&agent| roll.marks[agent] > 1)), "{count}, {first}");
        }
    }
}
