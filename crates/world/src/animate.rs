//! The last stage of a tick: each agent's gait follows its movement.

use throng_jobs::Jobs;

use crate::state::State;

/// Agents for each job. A gait takes only nanoseconds.
const CHUNK: usize = 256;

impl State {
    pub(crate) fn note_heights(&self, heights: &mut Vec<f32>, jobs: &Jobs) {
        heights.resize(self.crowd.len(), 0.0);
        jobs.for_chunks((&mut heights[..], self.crowd.positions()), CHUNK, |_, (heights, positions)| {
            heights.iter_mut().zip(positions).for_each(|(height, position)| *height = position.y);
        });
    }

    /// `heights` are the agents' from before they moved.
    pub(crate) fn animate(&mut self, heights: &[f32], jobs: &Jobs) {
        let (dt, content, crowd) = (self.dt(), &self.content, &self.crowd);
        let arrays = (&mut self.gaits[..], &self.kinds[..], crowd.velocities());
        jobs.for_chunks(arrays, CHUNK, |start, (gaits, kinds, velocities)| {
            let (mut speeds, mut rises) = ([0.0; CHUNK], [0.0; CHUNK]);
            for (i, velocity) in velocities.iter().enumerate() {
                speeds[i] = velocity.norm();
                let rise = crowd.positions()[start + i].y - heights[start + i];
                if rise != 0.0 && crowd.link_moves()[start + i].is_none() {
                    rises[i] = rise;
                }
            }
            let mut run = 0..0;
            for alike in kinds.chunk_by(u32::eq) {
                run = run.end..run.end + alike.len();
                if let Some(locomotion) = content.character(alike[0]) {
                    locomotion.advance_over(&mut gaits[run.clone()], &speeds[run.clone()], &rises[run.clone()], dt);
                }
            }
        });
    }
}
