//! New ground at run time: some tiles are baked again, apart from the navmesh, and then swapped into it.

use std::fmt;

use throng_jobs::{Jobs, Progress};
use throng_math::{Aabb, Point3};

use super::binning::{self, Survey};
use super::{Rules, bake_tiles};
use crate::base::Source;
use crate::tile::{Grid, Tile, TileBlock, TileKey};
use crate::{BakeError, BakeSettings, EditError, NavMesh};

/// The work of baking some tiles of a navmesh again. It borrows nothing, so any thread can [`run`](Self::run) it while
/// the mesh is used and changed.
#[derive(Clone, Debug)]
pub struct Rebake {
    settings: BakeSettings,
    grid: Grid,
    changed: Aabb,
    block: TileBlock,
}

/// What a [`Rebake`] made, for [`NavMesh::swap_in`].
#[derive(Clone)]
pub struct NewTiles {
    rebake: Rebake,
    tiles: Vec<Tile>,
}

impl NavMesh {
    /// Plans to bake again the tiles that a change within a box can affect. The box must hold the triangles that have
    /// gone as well as those that have come, and may lie outside the mesh.
    ///
    /// ```
    /// # use throng_jobs::Jobs;
    /// # use throng_math::{Aabb, Point3};
    /// # use throng_nav::{BakeSettings, NavMesh};
    /// # let floor = |west: f32, east: f32| {
    /// #     let [a, b, c, d] = [(west, 0.0), (west, 4.0), (east, 4.0), (east, 0.0)].map(|(x, z)| Point3::new(x, 0.0, z));
    /// #     [[a, b, c], [a, c, d]]
    /// # };
    /// # let (jobs, banks, bridge) = (Jobs::serial(), [floor(0.0, 4.0), floor(8.0, 12.0)].concat(), floor(4.0, 8.0));
    /// let mut navmesh = NavMesh::bake(&banks, &BakeSettings::default(), &jobs)?;
    /// let rebake = navmesh.rebake(&Aabb::around(bridge.concat()))?;
    /// let level = [&banks[..], &bridge].concat();
    /// let job = jobs.spawn(move || rebake.run(&level, &Jobs::serial()));
    /// // Some fixed number of ticks later:
    /// navmesh.swap_in(job.wait()?)?;
    /// assert_eq!(navmesh.regions().count(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn rebake(&self, changed: &Aabb) -> Result<Rebake, BakeError> {
        if matches!(self.source, Source::Given(_)) {
            return Err(BakeError::NotBaked);
        }
        if changed.min.iter().chain(changed.max.iter()).any(|along| along.is_nan()) {
            return Err(BakeError::NotABox);
        }
        let margin = Rules::new(&self.settings).margin() as f32 * self.grid.cell_size;
        let block = TileBlock::under(&changed.grown(margin), self.grid);
        Ok(Rebake { settings: self.settings.clone(), grid: self.grid, changed: *changed, block })
    }

    /// Puts new tiles in place of the old. Volumes are cut into them and links are anchored again, and a polygon that
    /// is as it was keeps its handle. Rebakes that overlap should be swapped in the order of their triangles.
    ///
    /// [Automatic](crate::Link::is_automatic) links that pass the rebake's box are removed, since a wall may now stand
    /// in their way. [`LinkFinder::around`](crate::links::LinkFinder::around) finds those of the new ground.
    pub fn swap_in(&mut self, new: NewTiles) -> Result<(), EditError> {
        let NewTiles { rebake: Rebake { settings, grid, changed, block }, tiles } = new;
        if settings != self.settings || grid.origin != self.grid.origin || matches!(self.source, Source::Given(_)) {
            return Err(EditError::ForeignTiles);
        }
        self.remove_automatic_links_near(&changed);
        self.unbaked.retain(|key| !block.contains(key));
        self.replace_tiles(|key| block.contains(key), tiles);
        Ok(())
    }

    pub(super) fn replace_tiles(&mut self, is_replaced: impl Fn(&TileKey) -> bool, new: Vec<Tile>) {
        if let Source::Tiles(tiles) = &mut self.source {
            tiles.retain(|tile| !is_replaced(&tile.key));
            tiles.extend(new.into_iter().filter(|tile| !tile.polygons.is_empty()));
            tiles.sort_by_key(|tile| tile.key);
            self.rebase();
        }
    }
}

impl Rebake {
    /// Bakes the tiles from the level as it now is. Triangles that are far from them are skipped, and may be left out.
    pub fn run(&self, triangles: &[[Point3<f32>; 3]], jobs: &Jobs) -> Result<NewTiles, BakeError> {
        let (rules, grid) = (Rules::new(&self.settings), self.grid);
        let bins = match Survey::of(triangles, &rules) {
            Err(BakeError::NoFloor { .. }) => Vec::new(),
            survey => {
                survey?;
                binning::sort_into_tiles(triangles, grid, &rules, |key| self.block.contains(key))?
            }
        };
        let tiles = bake_tiles(triangles, &bins, grid, &rules, jobs, &Progress::new())?;
        Ok(NewTiles { rebake: self.clone(), tiles })
    }
}

impl NewTiles {
    /// How many tiles were baked.
    pub fn count(&self) -> usize {
        self.tiles.len()
    }
}

impl fmt::Debug for NewTiles {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("NewTiles").field("rebake", &self.rebake).field("count", &self.count()).finish()
    }
}
