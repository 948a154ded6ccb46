//! From a level to its navmesh, with links, doors and areas.

use throng_jobs::{Jobs, Progress};
use throng_math::Point3;
use throng_model::{Level, Mark, MarkKind};
use throng_nav::links::{Abilities, Ladder, LinkFinder};
use throng_nav::{BakeSettings, EditError, LinkKind, NavMesh};

use crate::BakeError;

/// Open terrain gets cells that are wide enough for this many to cover it.
const MOST_TERRAIN_CELLS: f64 = 16e6;
/// The cell height that goes with such a cell, as a share of its width.
const TERRAIN_CELL_SHAPE: f32 = 0.2;

/// The agent that a level is baked for.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Agent {
    /// Its size, and how finely to bake. With no cell size, wide open terrain gets one that suits its area.
    pub settings: BakeSettings,
    /// How it jumps, drops and vaults. With `None` it only walks, and climbs no ladders either.
    pub abilities: Option<Abilities>,
}

impl Agent {
    /// An agent of a size, with its abilities or without any.
    pub fn new(settings: BakeSettings, abilities: Option<Abilities>) -> Self {
        Self { settings, abilities }
    }
}

impl Default for Agent {
    /// A fit person.
    fn default() -> Self {
        Self::new(BakeSettings::default(), Some(Abilities::default()))
    }
}

/// The area number that a type of ground has on a level's navmesh, for
/// [`PathRules::with_area_cost`](throng_nav::PathRules::with_area_cost).
pub fn area_number(level: &Level, ground: &str) -> Option<u8> {
    number_among(&level.grounds(), ground)
}

/// Number 0 is plain ground.
fn number_among(grounds: &[&str], ground: &str) -> Option<u8> {
    u8::try_from(grounds.binary_search(&ground).ok()? + 1).ok()
}

/// The ladders of a level that are no links of its navmesh, for want of a floor at an end or of room to climb.
pub fn unusable_ladders<'a>(level: &'a Level, navmesh: &NavMesh) -> Vec<&'a Mark> {
    let climbs: Vec<_> = navmesh.links().map(|(_, link)| link).filter(|link| link.kind == LinkKind::Ladder).collect();
    let is_climbed = |mark: &&Mark| {
        let ladder = Ladder::around(&mark.points);
        climbs.iter().any(|link| ladder.joins(navmesh, link))
    };
    ladders(level).filter(|mark| !is_climbed(mark)).collect()
}

fn ladders(level: &Level) -> impl Iterator<Item = &Mark> {
    level.marks.iter().filter(|mark| mark.kind == MarkKind::Ladder)
}

/// With every door shut. `triangles` are the level's solid ones.
pub(crate) fn bake(
    level: &Level,
    triangles: &[[Point3<f32>; 3]],
    agent: &Agent,
    jobs: &Jobs,
    progress: &Progress,
) -> Result<NavMesh, BakeError> {
    let mut navmesh = NavMesh::bake_with_progress(triangles, &fit_cells(&agent.settings, triangles), jobs, progress)?;
    let grounds = level.grounds();
    for mark in &level.marks {
        if let MarkKind::Area { ground } = &mark.kind {
            let number = number_among(&grounds, ground).ok_or(BakeError::TooManyGrounds(grounds.len()))?;
            navmesh.add_area(&mark.points, number).map_err(fault_of(mark))?;
        }
    }
    for (door, number) in level.doors().zip(0..) {
        navmesh.add_door(&door.points, number).map_err(fault_of(door))?;
        navmesh.set_door_open(number, false).map_err(fault_of(door))?;
    }

    // With the doors shut, a fence beside one is not taken for something that is as easily walked round.
    if let Some(abilities) = &agent.abilities {
        let ladders: Vec<Ladder> = ladders(level).map(|mark| Ladder::around(&mark.points)).collect();
        let finder = LinkFinder::new(&navmesh, triangles).with_ladders(&ladders).with_progress(progress);
        let found = finder.find(abilities, jobs)?;
        navmesh.add_links(&found.links).map_err(BakeError::Links)?;
    }
    Ok(navmesh)
}

/// Cells that suit a person would be billions on a landscape, which has no doorways to need them.
fn fit_cells(settings: &BakeSettings, triangles: &[[Point3<f32>; 3]]) -> BakeSettings {
    let from_above =
        |[a, b, c]: &[Point3<f32>; 3]| Some(f64::from((b - a).cross(&(c - a)).y) / 2.0).filter(|&it| it > 0.0);
    let open_area: Option<f64> = triangles.iter().map(from_above).sum();
    let cell_size = (open_area.unwrap_or(0.0) / MOST_TERRAIN_CELLS).sqrt() as f32;
    if settings.cell_size.is_some() || cell_size <= settings.effective_cell_size() {
        return settings.clone();
    }
    let cell_height =
        settings.cell_height.unwrap_or(settings.effective_cell_height().max(cell_size * TERRAIN_CELL_SHAPE));
    let coarse = settings.clone().with_cell_size(cell_size).with_cell_height(cell_height);
    if coarse.check().is_ok() { coarse } else { settings.clone() }
}

/// Opens the doors that start open.
pub(crate) fn open_doors(level: &Level, navmesh: &mut NavMesh) -> Result<(), BakeError> {
    let mut open = level.doors().zip(0..).filter(|(door, _)| door.kind == MarkKind::Door { is_open: true });
    open.try_for_each(|(door, number)| navmesh.set_door_open(number, true).map_err(fault_of(door)))
}

/// A navmesh's bytes as [`bake`] left it, whatever has become of its doors since.
pub(crate) fn with_doors_shut(navmesh: &NavMesh) -> Vec<u8> {
    let mut shut = navmesh.clone();
    for door in navmesh.doors() {
        shut.set_door_open(door, false).expect("it has the doors that it lists");
    }
    shut.to_bytes()
}

fn fault_of(mark: &Mark) -> impl FnOnce(EditError) -> BakeError {
    |cause| BakeError::Mark { name: mark.name.clone(), cause }
}

#[cfg(test)]
mod tests {
    use throng_math::Aabb;
    use throng_model::{Material, Mesh};
    use throng_nav::{Path, PathSearch};

    use super::*;
    use crate::{Cache, Origin};

    fn floor(west: f32, height: f32) -> Mesh {
        let corners = [(0.0, 0.0), (0.0, 3.0), (8.0, 3.0), (8.0, 0.0)].map(|(x, z)| Point3::new(west + x, height, z));
        Mesh::new(corners.to_vec(), vec![[0, 1, 2], [0, 2, 3]])
    }

    fn mark(kind: MarkKind, min: [f32; 3], max: [f32; 3]) -> Mark {
        Mark::new("it", kind, Aabb::new(min.into(), max.into()).corners().to_vec())
    }

    /// Along X: mud, a door, a gap, and a ladder up to the last floor.
    fn course(is_open: bool) -> Level {
        let marks = vec![
            mark(MarkKind::Area { ground: "mud".to_owned() }, [0.0, -1.0, 0.0], [2.0, 1.0, 3.0]),
            mark(MarkKind::Door { is_open }, [4.0, 0.0, 0.0], [4.1, 2.0, 3.0]),
            mark(MarkKind::Ladder, [16.9, 0.0, 1.0], [17.0, 5.5, 1.5]),
            mark(MarkKind::Ladder, [12.0, 0.0, 1.0], [12.1, 9.0, 1.5]),
        ];
        let floors = vec![floor(0.0, 0.0), floor(9.0, 0.0), floor(17.0, 5.0)];
        Level::new(floors, vec![Material::default()], Vec::new()).with_marks(marks)
    }

    fn moves_to_the_end(navmesh: &NavMesh) -> Option<Vec<LinkKind>> {
        let mut path = Path::new();
        PathSearch::new().find(navmesh, Point3::new(1.0, 0.0, 1.5), Point3::new(24.0, 5.0, 1.5), &mut path).unwrap();
        (!path.is_partial()).then(|| path.links().iter().map(|link| link.leap.kind).collect())
    }

    #[test]
    fn only_wide_open_terrain_gets_wider_cells() {
        let corner = |side: f32| [[0.0, 0.0, 0.0], [0.0, 0.0, side], [2.0 * side, 0.0, 0.0]].map(Point3::from);
        let wall = [[0.0, 0.0, 0.0], [0.0, 1.0, 0.0], [1.0, 0.0, 0.0]].map(Point3::from);
        let (usual, chosen) = (BakeSettings::default(), BakeSettings::default().with_cell_size(0.2));
        assert_eq!(fit_cells(&usual, &[corner(8000.0)]).cell_size, Some(2.0));
        assert_eq!(fit_cells(&usual, &[corner(300.0)]), usual);
        assert_eq!(fit_cells(&usual, &[corner(8000.0), wall]), usual);
        assert_eq!(fit_cells(&chosen, &[corner(8000.0)]), chosen);
    }

    #[test]
    fn a_fence_beside_a_shut_door_is_vaulted() {
        let corners = [(0.0, 1.5), (1.0, 1.5), (1.0, 3.0), (0.0, 3.0)].map(|(y, z)| Point3::new(4.05, y, z));
        let mut level = course(false);
        level.meshes.push(Mesh::new(corners.to_vec(), vec![[0, 1, 2], [0, 2, 3]]));
        level.marks[1] = mark(MarkKind::Door { is_open: false }, [4.0, 0.0, 0.0], [4.1, 2.0, 1.5]);
        let baked = Cache::none().navmesh(&level, &Agent::default(), &Jobs::serial(), &Progress::new()).unwrap();
        assert_eq!(moves_to_the_end(&baked.value), Some(vec![LinkKind::Vault, LinkKind::Jump, LinkKind::Ladder]));
    }

    #[test]
    fn links_doors_and_areas_are_baked_and_cached() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache::in_folder(folder.path());
        let bake =
            |level: &Level, agent: &Agent| cache.navmesh(level, agent, &Jobs::serial(), &Progress::new()).unwrap();
        let (level, whole_way) = (course(true), Some(vec![LinkKind::Jump, LinkKind::Ladder]));
        for origin in [Origin::Baked, Origin::Cached] {
            let baked = bake(&level, &Agent::default());
            let in_the_mud = baked.value.nearest(Point3::new(1.0, 0.0, 1.5)).unwrap();
            assert_eq!((baked.origin, moves_to_the_end(&baked.value)), (origin, whole_way.clone()));
            assert_eq!(baked.value.area_of(in_the_mud.polygon()), area_number(&level, "mud"));
            assert_eq!(unusable_ladders(&level, &baked.value), [&level.marks[3]]);
        }

        let mut shut = bake(&course(false), &Agent::default());
        assert_eq!((shut.origin, moves_to_the_end(&shut.value)), (Origin::Cached, None));
        shut.value.set_door_open(0, true).unwrap();
        assert_eq!(moves_to_the_end(&shut.value), whole_way);

        let walker = bake(&level, &Agent::new(BakeSettings::default(), None));
        assert_eq!((walker.origin, moves_to_the_end(&walker.value)), (Origin::Baked, None));
        let mut moved = level.clone();
        moved.marks[0].points[0].x -= 1.0;
        assert_eq!(bake(&moved, &Agent::default()).origin, Origin::Baked);
    }
}
