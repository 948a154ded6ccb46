//! Doors, liquids, ladders, named places and player starts.

use std::collections::BTreeMap;

use throng_math::{Aabb, Point3, Vector3, scalar};
use throng_model::{Mark, MarkKind, Start};

use super::contents::{self, Contents, Surface};
use super::entity::Entity;
use super::polygon::Vector;
use super::solids::{Solid, Solids};

/// Spawn flags of a door.
const STARTS_OPEN: u32 = 1;
const NOT_LINKED: u32 = 4;
/// How far a player's origin is above the feet, in units.
const WAIST: f64 = 24.0;

pub(super) struct Marks {
    marks: Vec<Mark>,
    /// For each entity that is a door or a leaf of one, its mark.
    pub(super) of_door: BTreeMap<usize, usize>,
}

impl Marks {
    /// Notes that a mesh shows a door.
    pub(super) fn add_mesh(&mut self, door: usize, mesh: usize) {
        self.marks[door].meshes.push(mesh);
    }

    pub(super) fn into_marks(self) -> Vec<Mark> {
        self.marks
    }
}

pub(super) fn marks(entities: &[Entity<'_>], solids: &Solids<'_>, is_quake_3: bool) -> Marks {
    let mut found = doors(entities, solids);
    for solid in &solids.all {
        if let Some(ground) = liquid_in(solid) {
            found.marks.push(Mark::new(ground, MarkKind::Area { ground: ground.to_owned() }, corners(solid)));
        } else if solid.contents == Contents::Marker || contents::is_ladder(&solid.brush.sides, is_quake_3) {
            found.marks.push(Mark::new(format!("line {}", solid.brush.line), MarkKind::Ladder, corners(solid)));
        }
    }
    let places =
        entities.iter().filter(|entity| entity.class().starts_with("info_") || entity.class() == "path_corner");
    let places = places.filter_map(|entity| Some((entity.get("targetname")?, entity.origin()?.cast())));
    let start = starts(entities).first().map(|start| ("start", start.position));
    found.marks.extend(start.into_iter().chain(places).map(|(name, at)| Mark::new(name, MarkKind::Point, vec![at])));
    found
}

/// As in the game, sliding doors that touch are the leaves of one.
fn doors(entities: &[Entity<'_>], solids: &Solids<'_>) -> Marks {
    let mut found = Marks { marks: Vec::new(), of_door: BTreeMap::new() };
    let brushes: Vec<&Solid<'_>> = solids.all.iter().filter(|solid| solid.contents == Contents::Door).collect();
    let mut loose: Vec<_> = brushes.chunk_by(|a, b| a.entity == b.entity).map(|it| Leaf::new(it, entities)).collect();
    while !loose.is_empty() {
        let (mut leaves, mut next) = (vec![loose.remove(0)], 0);
        while let Some(&leaf) = leaves.get(next) {
            leaves.extend(loose.extract_if(.., |other| leaf.joins(other)));
            next += 1;
        }
        let first = &entities[leaves[0].brushes[0].entity];
        let name = first.get("targetname").map_or_else(|| format!("line {}", first.line), str::to_owned);
        let points = leaves.iter().flat_map(|leaf| leaf.brushes).flat_map(|solid| corners(solid)).collect();
        found.of_door.extend(leaves.iter().map(|leaf| (leaf.brushes[0].entity, found.marks.len())));
        found.marks.push(Mark::new(name, MarkKind::Door { is_open: leaves[0].is_open }, points));
    }
    found
}

/// The brushes of one door entity.
#[derive(Clone, Copy)]
struct Leaf<'a> {
    brushes: &'a [&'a Solid<'a>],
    bounds: Aabb,
    is_open: bool,
    links: bool,
}

impl<'a> Leaf<'a> {
    fn new(brushes: &'a [&'a Solid<'a>], entities: &[Entity<'_>]) -> Self {
        let entity = &entities[brushes[0].entity];
        Self {
            brushes,
            bounds: brushes.iter().fold(brushes[0].bounds, |all, solid| all.union(&solid.bounds)),
            is_open: entity.class() != "func_door_secret" && entity.has_flags(STARTS_OPEN),
            links: entity.class() == "func_door" && !entity.has_flags(NOT_LINKED),
        }
    }

    fn joins(&self, other: &Self) -> bool {
        self.links && other.links && self.is_open == other.is_open && self.bounds.intersects(&other.bounds)
    }
}

fn liquid_in(solid: &Solid<'_>) -> Option<&'static str> {
    let named =
        solid.faces.iter().find_map(|face| if let Surface::Liquid(it) = face.surface { Some(it) } else { None });
    named.unwrap_or(Some("water")).filter(|_| solid.contents == Contents::Liquid)
}

fn corners(solid: &Solid<'_>) -> Vec<Point3<f32>> {
    let mut corners: Vec<Point3<f32>> = Vec::new();
    for corner in solid.corners().map(|corner| corner.cast()) {
        if corners.iter().all(|other| (other - corner).norm() > 1e-3) {
            corners.push(corner);
        }
    }
    corners
}

/// The start of a game for one player, and then the others.
pub(super) fn starts(entities: &[Entity<'_>]) -> Vec<Start> {
    let mut players: Vec<_> = entities.iter().filter(|entity| entity.class().starts_with("info_player_")).collect();
    players.retain(|entity| entity.class() != "info_player_intermission");
    players.sort_by_key(|entity| (entity.class() != "info_player_start", entity.get("targetname").is_some()));
    let starts = players.into_iter().filter_map(|entity| {
        let degrees = entity.number("angle").or(entity.numbers("angles").map(|[_, yaw]| yaw)).unwrap_or(0.0);
        let (sine, cosine) = scalar::sin_cos(degrees.to_radians() as f32);
        Some(Start {
            position: (entity.origin()? - Vector::z() * WAIST).cast(),
            forward: Vector3::new(cosine, sine, 0.0),
        })
    });
    starts.collect()
}
