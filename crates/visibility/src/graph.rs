use std::sync::OnceLock;

use throng_math::Point3;

use crate::geometry::{Bounds, Plane, Vec3};
use crate::pvs::Rows;
use crate::tree::{NOWHERE, Tree};

/// How near to a cell something must be to count as in it, in tolerances.
const MARGIN: f64 = 10.0;

/// A convex opening between two cells.
#[derive(Clone, Debug, PartialEq)]
pub struct Portal {
    pub(crate) plane: Plane,
    /// Counter-clockwise from the front.
    pub(crate) corners: Vec<Vec3>,
    pub(crate) cells: [u32; 2],
    pub(crate) door: Option<u32>,
}

impl Portal {
    /// Rounds it as storing would, so that what is read answers just as what was written.
    pub(crate) fn new(plane: Plane, corners: &[Vec3], cells: [u32; 2], door: Option<u32>) -> Self {
        let corners = corners.iter().map(|corner| corner.to_f32().into()).collect();
        Self { plane: plane.rounded(), corners, cells, door }
    }

    /// Its outline, counter-clockwise as seen from the first of its cells.
    pub fn corners(&self) -> impl ExactSizeIterator<Item = Point3<f32>> + Clone {
        self.corners.iter().map(|corner| corner.to_point())
    }

    /// The two cells that it joins.
    pub fn cells(&self) -> [u32; 2] {
        self.cells
    }

    /// The number of the door that covers all of it when shut.
    pub fn door(&self) -> Option<u32> {
        self.door
    }
}

/// A portal, as crossed in one direction.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Exit {
    pub(crate) portal: u32,
    pub(crate) to: u32,
    /// Faces the cell that it leads to.
    pub(crate) plane: Plane,
}

/// Whether there is anything to see beyond the cells.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Enclosure {
    Open,
    Sealed,
    /// Meant to be sealed, but this way leads out.
    Leaking(Vec<Point3<f32>>),
}

/// A level's cells, the portals between them and, once it is baked, the potentially visible set (PVS) of each cell.
///
/// Cells are numbered from 0. Every answer is conservative: what is called hidden is hidden.
#[derive(Clone, Debug, PartialEq)]
pub struct Visibility {
    /// Its leaves are cells.
    pub(crate) tree: Tree,
    pub(crate) portals: Vec<Portal>,
    /// In the order of the cells that they lead from.
    pub(crate) exits: Vec<Exit>,
    /// Where each cell's exits start, and where the last one's end.
    exit_starts: Vec<usize>,
    /// In metres.
    pub(crate) tolerance: f64,
    pub(crate) enclosure: Enclosure,
    pub(crate) pvs: OnceLock<Rows>,
}

/// The cells that something lies in.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cells(
    /// In order. The last is `NOWHERE` if it reaches where there are no cells and yet something could be seen.
    pub(crate) Vec<u32>,
);

impl Visibility {
    pub(crate) fn new(tree: Tree, cell_count: usize, portals: Vec<Portal>, tolerance: f64) -> Self {
        let mut exits = Vec::with_capacity(2 * portals.len());
        for (portal, &Portal { plane, cells: [front, back], .. }) in (0..).zip(&portals) {
            exits.push((back, Exit { portal, to: front, plane }));
            exits.push((front, Exit { portal, to: back, plane: plane.flipped() }));
        }
        exits.sort_by_key(|&(from, _)| from);
        let exit_starts =
            (0..=cell_count).map(|cell| exits.partition_point(|&(from, _)| (from as usize) < cell)).collect();
        let exits = exits.into_iter().map(|(_, exit)| exit).collect();
        Self { tree, portals, exits, exit_starts, tolerance, enclosure: Enclosure::Open, pvs: OnceLock::new() }
    }

    /// How many cells there are.
    pub fn cell_count(&self) -> usize {
        self.exit_starts.len() - 1
    }

    /// All the portals.
    pub fn portals(&self) -> &[Portal] {
        &self.portals
    }

    /// The way from an inside point to the void, if the brushes fail to shut them all in. The outside then has cells.
    pub fn leak(&self) -> Option<&[Point3<f32>]> {
        match &self.enclosure {
            Enclosure::Leaking(way) => Some(way),
            Enclosure::Open | Enclosure::Sealed => None,
        }
    }

    /// Whether the level is sealed, and a point is in a brush or beyond them, where nobody can be.
    pub fn is_outside(&self, point: Point3<f32>) -> bool {
        self.enclosure == Enclosure::Sealed && !self.tree.any_in_box(&self.near(point), |cell| cell != NOWHERE)
    }

    /// The cell that a point is in.
    pub fn cell_at(&self, point: Point3<f32>) -> Option<u32> {
        Some(self.tree.leaf_at(point.into())).filter(|&cell| cell != NOWHERE && Vec3::from(point).is_finite())
    }

    /// The cells that some triangles touch, for [`Sight::sees_in`](crate::Sight::sees_in).
    pub fn cells_touching(&self, triangles: impl IntoIterator<Item = [Point3<f32>; 3]>) -> Cells {
        let mut cells = Vec::new();
        for triangle in triangles {
            self.tree.for_each_part(self.tree.root, &triangle.map(Vec3::from), self.margin(), &mut |cell, _| {
                if let Err(place) = cells.binary_search(&cell) {
                    cells.insert(place, cell);
                }
            });
        }
        cells.retain(|&cell| cell != NOWHERE || self.enclosure != Enclosure::Sealed);
        Cells(cells)
    }

    /// Whether `b` may be seen from `a`, with every door open. `false` is a promise, which lets a caller skip its ray.
    ///
    /// The answer is the same both ways round. It is `true` until the PVS is baked, and for a point in no cell.
    pub fn may_see(&self, a: Point3<f32>, b: Point3<f32>) -> bool {
        let Some(pvs) = self.pvs.get() else { return true };
        let (Some(cell_a), Some(cell_b)) = (self.cell_at(a), self.cell_at(b)) else { return true };
        // A point may be a hair's breadth from a cell that sees more than its own.
        pvs.contains(cell_a, cell_b) || {
            let (near_a, near_b) = (self.near(a), self.near(b));
            let sees_b = |from| self.tree.any_in_box(&near_b, |to| to != NOWHERE && pvs.contains(from, to));
            self.tree.any_in_box(&near_a, |from| from != NOWHERE && sees_b(from))
        }
    }

    /// The indices in `exits` of those that lead from a cell.
    pub(crate) fn exits_of(&self, cell: u32) -> std::ops::Range<usize> {
        self.exit_starts[cell as usize]..self.exit_starts[cell as usize + 1]
    }

    pub(crate) fn margin(&self) -> f64 {
        MARGIN * self.tolerance
    }

    fn near(&self, point: Point3<f32>) -> Bounds {
        Bounds::at(point.into()).grown(self.margin())
    }
}
