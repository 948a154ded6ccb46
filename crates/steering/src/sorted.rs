//! The bodies in the grid's order, one array a field, so that a run of neighbours loads straight into vectors.

use throng_jobs::Jobs;
use throng_math::Vector2;
use throng_math::simd::LANES;
use throng_spatial::HashGrid;

use crate::Body;

/// Bodies for each job. Copying is quick, so there are many.
const CHUNK: usize = 2048;

/// Every array ends in a vector of finite padding.
#[derive(Debug)]
pub(crate) struct SortedBodies {
    /// Holds the positions.
    pub(crate) grid: HashGrid,
    pub(crate) velocity_x: Vec<f32>,
    pub(crate) velocity_z: Vec<f32>,
    pub(crate) preferred_x: Vec<f32>,
    pub(crate) preferred_z: Vec<f32>,
    pub(crate) radius: Vec<f32>,
    pub(crate) max_speed: Vec<f32>,
    pub(crate) squeeze: Vec<f32>,
}

impl Default for SortedBodies {
    fn default() -> Self {
        let [velocity_x, velocity_z, preferred_x, preferred_z, radius, max_speed, squeeze] = Default::default();
        let grid = HashGrid::new(1.0).expect("a metre is a valid cell size");
        Self { grid, velocity_x, velocity_z, preferred_x, preferred_z, radius, max_speed, squeeze }
    }
}

impl SortedBodies {
    /// Sorts valid bodies for queries that reach about `reach` metres, which is positive.
    pub(crate) fn sort(&mut self, bodies: &[Body], reach: f32, jobs: &Jobs) {
        let Self { grid, velocity_x, velocity_z, preferred_x, preferred_z, radius, max_speed, squeeze } = self;
        grid.set_cell_size(reach).expect("the settings were checked");
        grid.rebuild(bodies.iter().map(|body| body.position)).expect("the bodies were checked");

        let [vx, vz, px, pz, radius, max_speed, squeeze] =
            [velocity_x, velocity_z, preferred_x, preferred_z, radius, max_speed, squeeze].map(|array| {
                array.resize(bodies.len() + LANES, 0.0);
                &mut array[..bodies.len()]
            });
        let order = grid.order();
        jobs.for_chunks(
            (vx, vz, px, pz, radius, max_speed, squeeze),
            CHUNK,
            |start, (vx, vz, px, pz, radius, max_speed, squeeze)| {
                for (i, &index) in order[start..][..vx.len()].iter().enumerate() {
                    let body = &bodies[index as usize];
                    (vx[i], vz[i]) = (body.velocity.x, body.velocity.z);
                    (px[i], pz[i]) = (body.preferred_velocity.x, body.preferred_velocity.z);
                    (radius[i], max_speed[i], squeeze[i]) = (body.radius, body.max_speed, body.squeeze);
                }
            },
        );
    }

    #[inline(always)]
    pub(crate) fn preferred_velocity(&self, rank: usize) -> Vector2<f32> {
        Vector2::new(self.preferred_x[rank], self.preferred_z[rank])
    }

    #[inline(always)]
    pub(crate) fn ground_position(&self, rank: usize) -> Vector2<f32> {
        let [xs, _, zs] = self.grid.coordinates();
        Vector2::new(xs[rank], zs[rank])
    }
}
