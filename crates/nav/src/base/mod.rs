//! The base mesh: the ground as it was baked or given, before any volume is cut into it. Its polygons are called faces.
//!
//! Volumes never change it, so what is worked out for the whole of it holds however it is carved.

mod dead_ends;
mod given;
mod index;
mod stitch;

use std::ops::Range;

use throng_math::{Aabb, Point3};

pub(crate) use self::dead_ends::{DeadEnds, Served, Strait};
pub(crate) use self::given::GivenPolygons;
use self::index::FaceIndex;
use crate::BakeSettings;
use crate::ground::Ground;
use crate::mesh::{Side, WALL};
use crate::plan::{self, Point};
use crate::query::nearest::{closest_in, closest_in_box};
use crate::tile::{Grid, Tile};

/// What a base mesh is worked out from, and what a file stores of it.
#[derive(Clone)]
pub(crate) enum Source {
    /// In the order of their keys. None is empty.
    Tiles(Vec<Tile>),
    Given(GivenPolygons),
}

#[derive(Clone)]
pub(crate) struct Base {
    pub faces: Vec<Face>,
    /// Their neighbours are faces.
    pub sides: Vec<Side>,
    /// For each side that has a neighbour, which of the neighbour's sides is the same the other way round.
    pub twins: Vec<u32>,
    pub index: FaceIndex,
}

#[derive(Clone)]
pub(crate) struct Face {
    /// Its part of [`Base::sides`], counter-clockwise seen from above.
    pub sides: Range<u32>,
    pub ground: Ground,
    /// A hash of its corners, by which it is known again after a rebake.
    pub signature: u64,
}

impl Face {
    fn new(sides: Range<u32>, ground: Ground, corners: impl Iterator<Item = Point>) -> Self {
        let signature = corners.fold(0, |hash, corner| {
            plan::mix(plan::mix(hash, plan::bits(corner)), ground.height_at(corner).to_bits().into())
        });
        Self { sides, ground, signature }
    }

    #[inline]
    pub(crate) fn sides_in<'a>(&self, sides: &'a [Side]) -> &'a [Side] {
        &sides[self.sides.start as usize..self.sides.end as usize]
    }

    fn bounds(&self, sides: &[Side]) -> Aabb {
        let corners = self.sides_in(sides).iter().map(|side| side.start);
        let mut bounds = Aabb::around(corners.clone().map(|corner| plan::lift(corner, 0.0)));
        (bounds.min.y, bounds.max.y) = self.ground.range(corners);
        bounds
    }
}

impl Base {
    pub(crate) fn new(source: &Source, grid: Grid, settings: &BakeSettings) -> Self {
        let (faces, sides) = match source {
            Source::Tiles(tiles) => stitch::join(tiles, grid, settings),
            Source::Given(polygons) => polygons.join(settings),
        };
        let bounds = faces.iter().map(|face| face.bounds(&sides)).collect();
        let index = FaceIndex::new(bounds, grid, matches!(source, Source::Tiles(_)));
        let twins = twins(&faces, &sides);
        Self { faces, sides, twins, index }
    }

    #[inline]
    pub(crate) fn sides_of(&self, face: u32) -> &[Side] {
        self.faces[face as usize].sides_in(&self.sides)
    }

    /// The nearest place within some reach of a point: its face, and where in that.
    pub(crate) fn nearest(&self, point: Point3<f32>, reach: f32) -> Option<(u32, Point)> {
        let (mut nearest, mut least) = (None, reach * reach);
        for face in self.index.faces_in(Aabb::new(point, point).grown(reach)) {
            if (closest_in_box(self.index.bounds_of(face), point) - point).norm_squared() < least {
                let at = closest_in(self.sides_of(face), plan::flatten(point));
                let squared = (plan::lift(at, self.faces[face as usize].ground.height_at(at)) - point).norm_squared();
                if squared < least {
                    (nearest, least) = (Some((face, at)), squared);
                }
            }
        }
        nearest
    }
}

fn twins(faces: &[Face], sides: &[Side]) -> Vec<u32> {
    let twin = |face: u32, side: &Side| {
        let is_twin = |other: &Side| other.neighbor == face && other.start == side.end && other.end == side.start;
        let behind = faces[side.neighbor as usize].sides_in(sides);
        behind.iter().position(is_twin).expect("edges are opened in pairs") as u32
    };
    let each =
        faces.iter().zip(0..).flat_map(|(face, number)| face.sides_in(sides).iter().map(move |side| (number, side)));
    each.map(|(face, side)| if side.neighbor == WALL { WALL } else { twin(face, side) }).collect()
}
