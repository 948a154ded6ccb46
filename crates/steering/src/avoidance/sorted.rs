//! The bodies in the grid's order, one array a field, so that a run of neighbours loads straight into vectors.

use throng_jobs::Jobs;
use throng_math::Vector2;
use throng_math::simd::LANES;
use throng_spatial::HashGrid;

use super::Body;

/// Bodies for each job. Copying is quick, so there are many.
const CHUNK: usize = 2048;

/// A preferred velocity under this many metres a second has no direction.
const SLOWEST: f32 = 1e-6;

/// Every array of numbers ends in a vector of finite padding.
#[derive(Debug)]
pub(super) struct SortedBodies {
    /// Holds the positions.
    pub(super) grid: HashGrid,
    pub(super) velocity_x: Vec<f32>,
    pub(super) velocity_z: Vec<f32>,
    /// The unit vector along the preferred velocity, or zero.
    pub(super) forward_x: Vec<f32>,
    pub(super) forward_z: Vec<f32>,
    /// The length of the preferred velocity.
    pub(super) speed: Vec<f32>,
    pub(super) radius: Vec<f32>,
    pub(super) priority: Vec<f32>,
    pub(super) private: Vec<Private>,
}

/// The fields of a body that are never loaded into vectors.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Private {
    pub(super) max_speed: f32,
    pub(super) squeeze: f32,
    pub(super) to_go: f32,
    pub(super) looks_ahead: bool,
}

impl Default for SortedBodies {
    fn default() -> Self {
        let [velocity_x, velocity_z, forward_x, forward_z, speed, radius, priority] = Default::default();
        let grid = HashGrid::new(1.0).expect("a metre is a valid cell size");
        Self { grid, velocity_x, velocity_z, forward_x, forward_z, speed, radius, priority, private: Vec::new() }
    }
}

impl SortedBodies {
    /// Sorts valid bodies for queries that reach about `reach` metres, which is positive.
    pub(super) fn sort(&mut self, bodies: &[Body], reach: f32, jobs: &Jobs) {
        let Self { grid, velocity_x, velocity_z, forward_x, forward_z, speed, radius, priority, private } = self;
        grid.set_cell_size(reach).expect("the settings were checked");
        grid.rebuild(bodies.iter().map(|body| body.position)).expect("the bodies were checked");

        private.resize(bodies.len(), Private::default());
        let [vx, vz, fx, fz, speed, radius, priority] =
            [velocity_x, velocity_z, forward_x, forward_z, speed, radius, priority].map(|array| {
                array.resize(bodies.len() + LANES, 0.0);
                &mut array[..bodies.len()]
            });
        let arrays = ((vx, vz), (fx, fz, speed), (radius, priority, &mut private[..]));
        jobs.for_chunks(arrays, CHUNK, |start, ((vx, vz), (fx, fz, speed), (radius, priority, private))| {
            for (i, &index) in grid.order()[start..][..vx.len()].iter().enumerate() {
                let body = &bodies[index as usize];
                let (x, z) = (body.preferred_velocity.x, body.preferred_velocity.z);
                speed[i] = (x * x + z * z).sqrt();
                let per_speed = 1.0 / speed[i].max(SLOWEST);
                (vx[i], vz[i], fx[i], fz[i]) = (body.velocity.x, body.velocity.z, x * per_speed, z * per_speed);
                (radius[i], priority[i]) = (body.radius, body.priority);
                let Body { max_speed, squeeze, to_go, looks_ahead, .. } = *body;
                private[i] = Private { max_speed, squeeze, to_go, looks_ahead };
            }
        });
    }

    #[inline(always)]
    pub(super) fn forward(&self, rank: usize) -> Vector2<f32> {
        Vector2::new(self.forward_x[rank], self.forward_z[rank])
    }

    #[inline(always)]
    pub(super) fn ground_position(&self, rank: usize) -> Vector2<f32> {
        let [xs, _, zs] = self.grid.coordinates();
        Vector2::new(xs[rank], zs[rank])
    }
}
