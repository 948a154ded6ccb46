//! Where the agents who have some mark are. Gatherings and jams use it in turn.

use throng_math::{Aabb, Point3, Vector3};
use throng_spatial::HashGrid;

use crate::agents::Agents;
use crate::roll::{Mark, Roll};

/// Scratch space.
#[derive(Debug)]
pub(crate) struct Marked {
    agents: Vec<u32>,
    grid: HashGrid,
}

impl Default for Marked {
    fn default() -> Self {
        Self { agents: Vec::new(), grid: HashGrid::new(1.0).expect("a metre is a valid cell size") }
    }
}

impl Marked {
    /// Makes room for everyone, so that it allocates nothing however many are marked later.
    pub(crate) fn reserve(&mut self, agents: &Agents) {
        if self.agents.capacity() < agents.positions.len() {
            self.agents = Vec::with_capacity(agents.positions.len());
            self.grid.rebuild(agents.positions.iter().copied()).expect("positions are finite");
        }
    }

    /// Takes those who have a mark, and gives their radii. They are found once they have been [placed](Self::place).
    pub(crate) fn choose(&mut self, roll: &Roll, mark: Mark) -> impl ExactSizeIterator<Item = f32> {
        roll.list(mark, &mut self.agents);
        self.agents.iter().map(|&agent| roll.radii[agent as usize])
    }

    pub(crate) fn place(&mut self, agents: &Agents, cell_size: f32) {
        self.grid.set_cell_size(cell_size).expect("radii are positive");
        let positions = self.agents.iter().map(|&agent| agents.positions[agent as usize]);
        self.grid.rebuild(positions).expect("positions are finite");
    }

    /// Visits those who are no further from a point than `reach` along each axis.
    #[inline]
    pub(crate) fn for_each_near(&self, point: Point3<f32>, reach: Vector3<f32>, mut visit: impl FnMut(usize)) {
        self.grid.for_each_in_box(&Aabb::new(point - reach, point + reach), |index| visit(self.agents[index] as usize));
    }

    #[inline]
    pub(crate) fn count_near(&self, point: Point3<f32>, reach: Vector3<f32>) -> usize {
        let mut count = 0;
        self.grid.for_each_in_box(&Aabb::new(point - reach, point + reach), |_| count += 1);
        count
    }
}
