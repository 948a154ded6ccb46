//! A navmesh whose tiles are baked when they are first needed.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use throng_jobs::{Jobs, Progress};
use throng_math::{Aabb, Point3};

use super::binning::{self, Bin, Survey};
use super::{Rules, Triangle, bake_tiles};
use crate::base::Source;
use crate::mesh::WALL;
use crate::plan::{self, Point, Vector};
use crate::tile::{Grid, TileBlock, TileKey};
use crate::{BakeError, BakeSettings, NavMesh, Path, PathError, PathRules, PathSearch};

/// A level that starts with no polygons, and bakes each tile on first use. A tile is what a whole bake would make of
/// it.
pub struct LazyNavMesh {
    navmesh: NavMesh,
    triangles: Vec<Triangle>,
    bins: BTreeMap<TileKey, Bin>,
    jobs: Jobs,
    search: PathSearch,
}

impl LazyNavMesh {
    /// Checks the triangles and sorts them into tiles, which will be baked with `jobs`.
    pub fn new(triangles: Vec<[Point3<f32>; 3]>, settings: &BakeSettings, jobs: &Jobs) -> Result<Self, BakeError> {
        settings.check()?;
        let rules = Rules::new(settings);
        let survey = Survey::of(&triangles, &rules)?;
        let grid = Grid::new(survey.corner(), settings);
        let bins = binning::sort_into_tiles(&triangles, grid, &rules, |_| true)?;
        let mut navmesh = NavMesh::new(settings.clone(), grid, Source::Tiles(Vec::new()));
        navmesh.unbaked = bins.iter().map(|bin| bin.key).collect();
        Ok(Self {
            navmesh,
            triangles,
            bins: bins.into_iter().map(|bin| (bin.key, bin)).collect(),
            jobs: jobs.clone(),
            search: PathSearch::new(),
        })
    }

    /// What has been baked so far. It ends in a wall wherever a tile is missing.
    pub fn navmesh(&self) -> &NavMesh {
        &self.navmesh
    }

    /// The same, to change. Volumes and links may be put where nothing is baked yet.
    pub fn navmesh_mut(&mut self) -> &mut NavMesh {
        &mut self.navmesh
    }

    /// How many tiles are yet to be baked.
    pub fn unbaked_tiles(&self) -> usize {
        self.navmesh.unbaked.len()
    }

    /// Bakes the tiles under a box, such as one round the player.
    pub fn bake_within(&mut self, bounds: &Aabb) {
        let block = TileBlock::under(bounds, self.navmesh.grid);
        self.bake(self.navmesh.unbaked.iter().copied().filter(|key| block.contains(key)).collect());
    }

    /// [`PathSearch::find_with`], which bakes tiles until none that is left could make the path cheaper. For a goal
    /// that can't be reached, that is every tile that can be.
    pub fn find(
        &mut self,
        start: Point3<f32>,
        goal: Point3<f32>,
        rules: &PathRules<'_>,
        path: &mut Path,
    ) -> Result<(), PathError> {
        for end in [start, goal] {
            self.bake_within(&Aabb::new(end, end).grown(self.navmesh.usual_reach()));
        }
        loop {
            self.search.find_with(&self.navmesh, start, goal, rules, path)?;
            let ends = [start, goal].map(plan::flatten);
            let detours: Vec<_> = self.frontier(path).into_iter().map(|key| (key, self.detour(key, ends))).collect();
            // With no way yet, the search grows by the tiles that are nearly as promising as the best.
            let tile_width = self.navmesh.grid.cell_size * self.navmesh.grid.tile_cells as f32;
            let least = detours.iter().fold(f32::INFINITY, |least, &(_, detour)| least.min(detour));
            let limit = if path.is_partial() {
                least + tile_width / 2.0
            } else {
                self.search.longest_rival(&self.navmesh, rules)
            };
            let needed: Vec<_> =
                detours.into_iter().filter(|&(_, detour)| detour <= limit).map(|(key, _)| key).collect();
            if needed.is_empty() {
                return Ok(());
            }
            self.bake(needed);
        }
    }

    /// The unbaked tiles that can be walked into from the start of a path, and those at the far ends of links.
    fn frontier(&self, path: &Path) -> BTreeSet<TileKey> {
        let (navmesh, grid) = (&self.navmesh, self.navmesh.grid);
        let region = |polygon: u32| navmesh.regions.of_polygon[polygon as usize];
        let home = region(path.polygons()[0].index);
        let reachable = navmesh.polygons().filter(|polygon| navmesh.can_reach(home, region(polygon.index)));
        let walls = reachable.flat_map(|polygon| navmesh.sides_of(polygon.index)).filter(|side| side.neighbor == WALL);
        let behind_walls = walls.map(|wall| {
            let outward = Vector::new(-wall.direction.y, wall.direction.x).normalize();
            grid.tile_at(plan::along(wall.start, wall.end, 0.5) + outward * (grid.cell_size / 2.0))
        });
        let links = navmesh.links().map(|(_, link)| [link.start, link.end].map(|end| grid.tile_at(plan::flatten(end))));
        let half_baked = links.filter(|ends| ends.iter().any(|key| !navmesh.unbaked.contains(key)));
        behind_walls.chain(half_baked.flatten()).filter(|key| navmesh.unbaked.contains(key)).collect()
    }

    /// No way between two points that passes a tile is shorter than this.
    fn detour(&self, key: TileKey, ends: [Point; 2]) -> f32 {
        let grid = self.navmesh.grid;
        let corner = grid.tile_corner(key);
        let [low, high] = [corner, corner.map(|along| along + grid.tile_cells)].map(|corner| grid.to_world(corner));
        ends.iter().map(|end| plan::distance(*end, end.sup(&low).inf(&high))).sum()
    }

    fn bake(&mut self, keys: Vec<TileKey>) {
        let bins: Vec<_> = keys.iter().filter_map(|key| self.bins.remove(&self.navmesh.unbaked.take(key)?)).collect();
        if !bins.is_empty() {
            let rules = Rules::new(&self.navmesh.settings);
            let tiles = bake_tiles(&self.triangles, &bins, self.navmesh.grid, &rules, &self.jobs, &Progress::new());
            self.navmesh.replace_tiles(|_| false, tiles.expect("nothing can cancel it"));
        }
    }
}

impl fmt::Debug for LazyNavMesh {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("LazyNavMesh")
            .field("navmesh", &self.navmesh)
            .field("unbaked_tiles", &self.unbaked_tiles())
            .finish_non_exhaustive()
    }
}
