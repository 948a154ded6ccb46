//! Lays a map on a grid or a navmesh, and keeps it there as that changes.

use std::mem;

use throng_nav::grid::{Cell, Grid};
use throng_nav::{NavMesh, PolygonId};

use super::InfluenceMap;
use super::ground::{Ground, Heir};
use super::lattice::{Block, Lattice, STEPS};
use super::outline;
use super::survey::{self, Survey};
use super::update::Pass;
use crate::AiError;
use crate::error::check_range;

/// What the map last saw of its navmesh, and scratch space.
#[derive(Clone, Default)]
pub(super) struct Follower {
    revision: Option<u64>,
    /// Each polygon and the block around it, in the order of the handles.
    polygons: Vec<(PolygonId, Block)>,
    /// The blocks that are out of date. No two meet.
    stale: Vec<Block>,
    survey: Survey,
    heirs: Vec<Heir>,
    bequests: Vec<f32>,
}

impl Follower {
    /// Finds the blocks in which polygons have come or gone.
    fn compare(&mut self, navmesh: &NavMesh, lattice: Lattice) {
        let Self { polygons, stale, .. } = self;
        stale.clear();
        polygons.iter().filter(|(polygon, _)| !navmesh.contains(*polygon)).for_each(|&(_, block)| absorb(stale, block));
        polygons.retain(|&(polygon, _)| navmesh.contains(polygon));
        let kept = polygons.len();
        for polygon in navmesh.polygons() {
            if polygons[..kept].binary_search_by_key(&polygon, |&(known, _)| known).is_err() {
                let block = outline::block_around(survey::sides_of(navmesh, polygon, lattice)).within(lattice.whole());
                polygons.push((polygon, block));
                absorb(stale, block);
            }
        }
        polygons.sort_unstable_by_key(|&(polygon, _)| polygon);
        self.revision = Some(navmesh.revision());
    }
}

/// Adds a block to some, as one with all that it meets.
fn absorb(blocks: &mut Vec<Block>, mut block: Block) {
    while let Some(index) = blocks.iter().position(|other| other.meets(block)) {
        block = block.union(blocks.swap_remove(index));
    }
    blocks.push(block);
}

impl InfluenceMap {
    /// A map with no layers, and a sample in each open cell of a grid. Influence moves as the grid's paths do, but pays
    /// no heed to costs. The grid may have 2,048 squared cells.
    pub fn on_grid(grid: &Grid) -> Result<Self, AiError> {
        let mut map = Self::bare(Lattice::of_grid(grid)?);
        map.follow_grid(grid)?;
        map.follower = Follower::default();
        Ok(map)
    }

    /// A map with no layers, and a sample on each floor of a navmesh every `spacing` metres, in `0.01..=1000`. A metre
    /// suits people. There may be 2,048 squared cells, each with up to 32 separate pieces of ground; more are left out.
    pub fn on_navmesh(navmesh: &NavMesh, spacing: f32) -> Result<Self, AiError> {
        check_range("the spacing", spacing, 0.01..=1000.0)?;
        let mut map = Self::bare(Lattice::around(&navmesh.bounds(), spacing)?);
        map.follow_navmesh(navmesh)?;
        // Scratch space for the whole level is more than any change needs.
        let Follower { revision, polygons, .. } = map.follower;
        map.follower = Follower { revision, polygons, ..Follower::default() };
        Ok(map)
    }

    fn bare(lattice: Lattice) -> Self {
        Self { ground: Ground::new(lattice), layers: Vec::new(), pass: Pass::default(), follower: Follower::default() }
    }

    /// Catches up with the navmesh that the map was made on: its doors, obstacles and rebaked tiles. It costs nothing
    /// if the [revision](NavMesh::revision) is the same, and otherwise samples only where polygons have changed.
    ///
    /// Values stay, and new ground takes those next to it. The next pass spreads influence the new way.
    pub fn follow_navmesh(&mut self, navmesh: &NavMesh) -> Result<(), AiError> {
        if self.follower.revision == Some(navmesh.revision()) {
            return Ok(());
        }
        let lattice = Lattice::around(&navmesh.bounds(), self.spacing())?;
        if lattice != self.ground.lattice {
            self.move_onto(Self::on_navmesh(navmesh, self.spacing())?);
            return Ok(());
        }
        self.follower.compare(navmesh, lattice);
        for index in 0..self.follower.stale.len() {
            self.finish_task();
            let Follower { polygons, stale, survey, heirs, .. } = &mut self.follower;
            survey.run(navmesh, polygons, stale[index], &mut self.ground, heirs);
            self.hand_down();
        }
        for cell in self.follower.stale.iter().flat_map(|block| block.grown().within(lattice.whole()).cells()) {
            self.ground.relink(lattice.number(cell), Ground::with_diagonals);
        }
        Ok(())
    }

    /// [`follow_navmesh`](Self::follow_navmesh), for a map on a grid. It looks at every cell, so call it only after a
    /// change.
    pub fn follow_grid(&mut self, grid: &Grid) -> Result<(), AiError> {
        let lattice = Lattice::of_grid(grid)?;
        if lattice != self.ground.lattice {
            self.move_onto(Self::on_grid(grid)?);
            return Ok(());
        }
        self.finish_task();
        let (ground, heirs) = (&mut self.ground, &mut self.follower.heirs);
        for (cell, slot) in grid.cells().zip(0..).filter(|&(cell, slot)| grid.is_open(cell) && !ground.is_sample(slot))
        {
            heirs.push((slot, ground.sample_near(grid.center(cell))));
        }
        for (cell, slot) in grid.cells().zip(0..) {
            if !grid.is_open(cell) {
                ground.empty(slot, heirs);
            } else if !ground.is_sample(slot) {
                ground.add(slot, grid.center(cell));
            }
            ground.relink(slot, |_, _| moves_from(grid, cell));
        }
        self.hand_down();
        Ok(())
    }

    /// Takes over the ground of a map with other cells.
    fn move_onto(&mut self, other: Self) {
        self.finish_task();
        let old = mem::replace(&mut self.ground, other.ground);
        let forebear = |slot: u32| old.sample_near(self.ground.positions[slot as usize]);
        let heir = |slot: u32| (slot, forebear(slot).filter(|_| self.ground.is_sample(slot)));
        self.follower = Follower { heirs: (0..self.ground.slot_count() as u32).map(heir).collect(), ..other.follower };
        self.hand_down();
    }

    /// Gives each changed slot the values of its forebear. All are read before any is written, since slots are reused.
    fn hand_down(&mut self) {
        let Follower { heirs, bequests, .. } = &mut self.follower;
        for values in self.layers.iter_mut().flat_map(|layer| [&mut layer.shown, &mut layer.draft]) {
            bequests.clear();
            bequests.extend(heirs.iter().map(|(_, forebear)| forebear.map_or(0.0, |slot| values[slot as usize])));
            values.resize(self.ground.slot_count(), 0.0);
            heirs.iter().zip(&*bequests).for_each(|(&(slot, _), &value)| values[slot as usize] = value);
        }
        heirs.clear();
    }
}

/// The links of an open cell. A diagonal step cuts no corner.
fn moves_from(grid: &Grid, from: Cell) -> [u32; 8] {
    let is_open = |across: i32, down: i32| grid.is_open(Cell::new(from.column + across, from.row + down));
    STEPS.map(|[across, down]| u32::from(is_open(across, down) && is_open(across, 0) && is_open(0, down)))
}
