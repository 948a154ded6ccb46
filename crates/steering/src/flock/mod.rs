//! Many movers that keep together: flocks, swarms, and bands with a leader.
//!
//! ```
//! use throng_jobs::Jobs;
//! use throng_math::Point3;
//! use throng_steering::behavior::{Behavior, Seek};
//! use throng_steering::flock::{Flock, FlockSettings};
//! use throng_steering::{Limits, Mover};
//!
//! let place = |index: u8| Point3::new(f32::from(index % 5), 0.0, f32::from(index / 5));
//! let mut sheep: Vec<_> = (0..25).map(|index| Mover::new(place(index), Limits::default())).collect();
//! let (mut flock, jobs, dt) = (Flock::new(), Jobs::serial(), 1.0 / 60.0);
//! let mut fold = Seek::new(Point3::new(40.0, 0.0, 0.0));
//!
//! let controls = flock.steer(&FlockSettings::default(), &sheep, dt, &jobs)?;
//! for (one, &flocking) in sheep.iter_mut().zip(controls) {
//!     one.advance(flocking + fold.steer(one, dt) * 0.3, dt)?;
//! }
//! # Ok::<(), throng_steering::SteeringError>(())
//! ```

mod leader;
mod rules;
mod settings;

pub use leader::{FollowLeader, Leadership};
pub use settings::FlockSettings;

use throng_jobs::Jobs;
use throng_spatial::{HashGrid, HashGridError};

use self::rules::Neighborhood;
use crate::error::{SteeringError, check_time_step};
use crate::{Control, Mover};

/// Members to a job.
const CHUNK: usize = 128;

/// Scratch space for flocking: keep it and reuse it.
#[derive(Clone, Debug, Default)]
pub struct Flock {
    grid: Option<HashGrid>,
    controls: Vec<Control>,
}

impl Flock {
    /// Empty scratch space.
    pub fn new() -> Self {
        Self::default()
    }

    /// What the rules of the flock ask of each member for the next `dt` seconds, in the members' order. They give it
    /// no place to go, so add a behaviour that does.
    pub fn steer(
        &mut self,
        settings: &FlockSettings,
        members: &[Mover],
        dt: f32,
        jobs: &Jobs,
    ) -> Result<&[Control], SteeringError> {
        settings.check()?;
        check_time_step(dt)?;
        for (index, member) in members.iter().enumerate() {
            member.limits.check()?;
            member.check_state().map_err(|_| SteeringError::BadMember(index))?;
        }
        let reach = settings.view_distance.max(settings.spacing);
        let grid = sort_into(&mut self.grid, members, reach).map_err(|_| SteeringError::NotFinite("flock"))?;

        self.controls.resize(members.len(), Control::NONE);
        jobs.for_chunks((0..members.len(), &mut self.controls[..]), CHUNK, |_, (indices, controls)| {
            for (index, control) in indices.zip(controls) {
                let mut neighborhood = Neighborhood::of(&members[index], settings);
                grid.for_each_in_radius(members[index].position, reach, |other| {
                    if other != index {
                        neighborhood.add(&members[other], other > index);
                    }
                });
                *control = neighborhood.control(dt);
            }
        });
        Ok(&self.controls)
    }
}

fn sort_into<'a>(grid: &'a mut Option<HashGrid>, members: &[Mover], reach: f32) -> Result<&'a HashGrid, HashGridError> {
    let grid = match grid {
        Some(grid) => grid,
        None => grid.insert(HashGrid::new(reach)?),
    };
    grid.set_cell_size(reach)?;
    grid.rebuild(members.iter().map(|member| member.position))?;
    Ok(grid)
}
