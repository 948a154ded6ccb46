use throng_math::{Aabb, Point3};

use crate::geometry::{Bounds, Plane, Vec3, winding};

/// The greatest coordinate of any input, in metres.
pub(crate) const REACH: f64 = 1e5;
/// Planes whose normals and offsets differ by less than this are one plane given twice.
const SAME_PLANE: f64 = 1e-7;
/// In metres. A side that is narrower is where a plane only grazes the solid.
const NARROWEST_SIDE: f64 = 1e-6;

/// A convex solid: all that is behind each of some planes.
#[derive(Clone, Debug, PartialEq)]
pub struct Brush {
    /// Each is a plane that faces out, and the polygon that the solid has in it.
    pub(crate) sides: Vec<(Plane, Vec<Vec3>)>,
    is_finite: bool,
}

impl Brush {
    /// The solid where `x·X + y·Y + z·Z <= d` for each `[x, y, z, d]`. Normals may have any length, and planes may be
    /// repeated or redundant.
    pub fn from_planes(planes: impl IntoIterator<Item = [f64; 4]>) -> Self {
        let planes: Vec<_> = planes.into_iter().collect();
        let normalized = planes.iter().filter_map(|&[x, y, z, offset]| {
            let normal = Vec3::new(x, y, z);
            Some(Plane { normal: normal.unit()?, offset: offset / normal.length() })
        });
        Self::behind(normalized, planes.as_flattened().iter().all(|value| value.is_finite()))
    }

    /// The solid that has these polygons as its sides, whichever way they are wound.
    pub fn from_faces(faces: impl IntoIterator<Item: AsRef<[Point3<f32>]>>) -> Self {
        let faces: Vec<Vec<Vec3>> = faces.into_iter().map(|face| widen(face.as_ref())).collect();
        let middle = winding::center(&faces.concat());
        let planes = faces.iter().filter_map(|face| Plane::of(face));
        let outward = planes.map(|plane| if plane.distance(middle) > 0.0 { plane.flipped() } else { plane });
        Self::behind(outward, faces.iter().all(|face| is_in_range(face)))
    }

    /// A box along the axes.
    pub fn cuboid(bounds: &Aabb) -> Self {
        let bounds = Bounds::from(bounds);
        Self::behind(bounds.sides().into_iter(), is_in_range(&[bounds.min, bounds.max]))
    }

    fn behind(given: impl Iterator<Item = Plane>, is_finite: bool) -> Self {
        let mut planes: Vec<Plane> = Vec::new();
        for plane in given {
            let differs = |other: &Plane| {
                (other.normal - plane.normal).length() + (other.offset - plane.offset).abs() > SAME_PLANE
            };
            if planes.iter().all(differs) {
                planes.push(plane);
            }
        }
        let everywhere = Bounds::at(Vec3::default()).grown(REACH);
        let sides = planes.iter().map(|plane| {
            let others = planes.iter().filter(|&other| other != plane);
            (*plane, winding::within(plane.square_over(&everywhere), others))
        });
        Self { sides: sides.filter(|(_, side)| winding::is_wider_than(side, NARROWEST_SIDE)).collect(), is_finite }
    }

    pub(crate) fn corners(&self) -> impl Iterator<Item = &Vec3> {
        self.sides.iter().flat_map(|(_, corners)| corners)
    }

    /// False too if the planes leave it open on some side.
    pub(crate) fn is_in_range(&self) -> bool {
        self.is_finite && self.sides.iter().all(|(_, corners)| is_in_range(corners))
    }

    pub(crate) fn has_volume(&self) -> bool {
        self.sides.len() >= 4
    }

    pub(crate) fn contains(&self, points: &[Vec3], margin: f64) -> bool {
        self.sides.iter().all(|(plane, _)| plane.span(points).1 <= margin)
    }
}

pub(crate) fn widen(points: &[Point3<f32>]) -> Vec<Vec3> {
    points.iter().map(|&point| point.into()).collect()
}

pub(crate) fn is_in_range(points: &[Vec3]) -> bool {
    points.iter().all(|point| point.is_finite() && point.abs().greatest() <= REACH)
}
