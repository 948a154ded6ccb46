//! The last stage of a tick: each agent's gait follows its movement.

use throng_jobs::Jobs;

use crate::state::State;

/// Agents for each job. A gait takes only nanoseconds.
const CHUNK: usize = 1024;

impl State {
    pub(crate) fn animate(&mut self, jobs: &Jobs) {
        let (dt, content) = (self.dt(), &self.content);
        let arrays = (&mut self.gaits[..], &self.kinds[..], self.crowd.velocities());
        jobs.for_chunks(arrays, CHUNK, |_, (gaits, kinds, velocities)| {
            let mut speeds = [0.0; CHUNK];
            for (speed, velocity) in speeds.iter_mut().zip(velocities) {
                *speed = velocity.norm();
            }
            let mut run = 0..0;
            for alike in kinds.chunk_by(u32::eq) {
                run = run.end..run.end + alike.len();
                if let Some(locomotion) = content.character(alike[0]) {
                    locomotion.advance(&mut gaits[run.clone()], &speeds[run.clone()], dt);
                }
            }
        });
    }
}
