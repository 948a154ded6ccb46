//! Navmeshes for several agents from one voxelisation.

use throng_jobs::{Jobs, Scratch};
use throng_math::Point3;

use super::binning::{self, Survey};
use super::heightfield::Heightfield;
use super::window::Window;
use super::{Rules, TileBaker};
use crate::tile::Grid;
use crate::{BakeError, BakeSettings, NavMesh};

impl NavMesh {
    /// A navmesh for each of some agents, from triangles that are turned into voxels only once.
    ///
    /// All get the finest of their cell sizes, and each is then what [`bake`](Self::bake) would give, but for rounding.
    /// They may differ in radius, height and climb, but not in their steepest slope or the width of their tiles.
    pub fn bake_sizes(
        triangles: &[[Point3<f32>; 3]],
        agents: &[BakeSettings],
        jobs: &Jobs,
    ) -> Result<Vec<Self>, BakeError> {
        let agents = with_shared_cells(agents)?;
        let rules: Vec<_> = agents.iter().map(Rules::new).collect();
        let shortest = rules.iter().min_by(|a, b| a.headroom.total_cmp(&b.headroom));
        let widest = rules.iter().max_by_key(|rules| rules.margin());
        let Some((shortest, widest)) = shortest.zip(widest) else { return Ok(Vec::new()) };

        let survey = Survey::of(triangles, widest)?;
        let grid = Grid::new(survey.corner(), &agents[0]);
        let bins = binning::sort_into_tiles(triangles, grid, widest, |_| true)?;
        let bakers = Scratch::<(Heightfield, TileBaker)>::new();
        let mut tiles = jobs.map(&bins, |bin| {
            bakers.with(|(shared, baker)| {
                let window = Window::new(bin, grid, widest.margin());
                shared.voxelise(triangles, bin, &window, shortest);
                let tile_for = |rules: &Rules| {
                    baker.heightfield.copy_from(shared, &window, rules);
                    baker.polygonise(bin.key, &window, rules)
                };
                rules.iter().map(tile_for).collect::<Vec<_>>().into_iter()
            })
        });
        let navmesh_for =
            |agent| Self::from_baked(tiles.iter_mut().flat_map(Iterator::next).collect(), grid, agent, &survey);
        agents.iter().map(navmesh_for).collect()
    }
}

fn with_shared_cells(agents: &[BakeSettings]) -> Result<Vec<BakeSettings>, BakeError> {
    agents.iter().try_for_each(BakeSettings::check)?;
    let finest = agents.iter().map(BakeSettings::effective_cell_size).fold(f32::INFINITY, f32::min);
    let share = |agent: &BakeSettings| {
        if agent.max_slope != agents[0].max_slope {
            return Err(BakeError::Unshared("steepest slope"));
        } else if agent.tile_cells != agents[0].tile_cells {
            return Err(BakeError::Unshared("width of a tile"));
        }
        let agent = agent.clone().with_cell_size(finest);
        agent.check().map(|()| agent)
    };
    agents.iter().map(share).collect()
}
