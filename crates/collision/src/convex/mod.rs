//! Convex shapes, each a core with a radius around it.
//!
//! A ball is a point with a radius, and a capsule a segment. The narrow phase works on the cores and takes the radii
//! off at the end, which is exact where sampling a curved surface would not be.

mod polytope;

use std::fmt;
use std::sync::Arc;

pub(crate) use self::polytope::{Edge, Polygon, Polyhedron};
use crate::bounds::Bounds;
use crate::pose::Frame;
use crate::vector::{Vec3, box_corner, furthest};

/// A triangle is a segment if its height is under this share of its length.
const SLIVER: f64 = 1e-10;
/// An outer ball is this share too large, so that rounding never parts shapes that touch at their corners.
const ROUNDING: f64 = 1e-12;

#[derive(Clone, Debug)]
pub(crate) enum Core {
    Point,
    Segment([Vec3; 2]),
    Triangle([Vec3; 3]),
    /// Half its size. In 2D it has no depth.
    Cuboid(Vec3),
    Cylinder {
        half_height: f64,
        radius: f64,
    },
    Cone {
        half_height: f64,
        radius: f64,
    },
    Polygon(Arc<Polygon>),
    Polyhedron(Arc<Polyhedron>),
    Custom(SupportFunction),
}

#[derive(Clone)]
pub(crate) struct SupportFunction(pub(crate) Arc<dyn Fn(Vec3) -> Vec3 + Send + Sync>);

impl fmt::Debug for SupportFunction {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("SupportFunction")
    }
}

impl Core {
    /// A point that is as far along a direction as any. The direction need not be a unit vector.
    #[inline(always)]
    pub(crate) fn support(&self, direction: Vec3) -> Vec3 {
        let rim = |radius: f64, height: f64| {
            let length = (direction.x * direction.x + direction.z * direction.z).sqrt();
            let scale = if length > 0.0 { radius / length } else { 0.0 };
            Vec3::new(direction.x * scale, height, direction.z * scale)
        };
        match self {
            Self::Point => Vec3::zeros(),
            Self::Segment(ends) => ends[usize::from((ends[1] - ends[0]).dot(&direction) > 0.0)],
            Self::Triangle(corners) => furthest(corners, direction),
            &Self::Cuboid(half) => box_corner(half, direction),
            &Self::Cylinder { half_height, radius } => rim(radius, half_height.copysign(direction.y)),
            &Self::Cone { half_height, radius } => {
                furthest(&[Vec3::new(0.0, half_height, 0.0), rim(radius, -half_height)], direction)
            }
            Self::Polygon(polygon) => furthest(&polygon.corners, direction),
            Self::Polyhedron(polyhedron) => furthest(&polyhedron.corners, direction),
            Self::Custom(function) => function.0(direction),
        }
    }

    /// The points that it is the hull of, unless it is curved.
    pub(crate) fn corners(&self) -> Option<Vec<Vec3>> {
        let corner = |bits: usize| Vec3::from_fn(|axis, _| if bits >> axis & 1 == 0 { -1.0 } else { 1.0 });
        match self {
            Self::Point => Some(vec![Vec3::zeros()]),
            Self::Segment(ends) => Some(ends.to_vec()),
            Self::Triangle(corners) => Some(corners.to_vec()),
            Self::Cuboid(half) => Some((0..8).map(|bits| corner(bits).component_mul(half)).collect()),
            Self::Polygon(polygon) => Some(polygon.corners.clone()),
            Self::Polyhedron(polyhedron) => Some(polyhedron.corners.clone()),
            Self::Cylinder { .. } | Self::Cone { .. } | Self::Custom(_) => None,
        }
    }

    /// The box around it, in the frame that `frame` is given in.
    pub(crate) fn bounds(&self, frame: &Frame) -> Bounds {
        let mut bounds = Bounds::at(frame.origin);
        for axis in 0..3 {
            let along = frame.rotation.row(axis).transpose();
            bounds.min[axis] += self.support(-along).dot(&along);
            bounds.max[axis] += self.support(along).dot(&along);
        }
        bounds
    }

    /// A point inside it, and the radii of balls there that it holds and that hold it.
    fn balls(&self, is_planar: bool) -> (Vec3, f64, f64) {
        let about_mean = |corners: &[Vec3], normals: &[Vec3]| {
            let center = corners.iter().sum::<Vec3>() / corners.len() as f64;
            let depths = normals.iter().map(|&normal| (furthest(corners, normal) - center).dot(&normal));
            let outer = corners.iter().map(|corner| (corner - center).norm_squared()).fold(0.0, f64::max).sqrt();
            (center, depths.reduce(f64::min).unwrap_or(0.0).max(0.0), outer)
        };
        let slant = |a: f64, b: f64| (a * a + b * b).sqrt();
        match self {
            Self::Point => (Vec3::zeros(), 0.0, 0.0),
            Self::Segment(ends) => about_mean(ends, &[]),
            Self::Triangle(corners) => about_mean(corners, &[]),
            Self::Cuboid(half) => (Vec3::zeros(), if is_planar { half.xy().min() } else { half.min() }, half.norm()),
            &Self::Cylinder { half_height, radius } => {
                (Vec3::zeros(), half_height.min(radius), slant(half_height, radius))
            }
            &Self::Cone { half_height, radius } => {
                let to_side = half_height * radius / slant(2.0 * half_height, radius).max(f64::MIN_POSITIVE);
                (Vec3::zeros(), to_side, slant(half_height, radius))
            }
            Self::Polygon(polygon) => about_mean(&polygon.corners, &polygon.normals),
            Self::Polyhedron(polyhedron) => about_mean(&polyhedron.corners, &polyhedron.normals),
            Self::Custom(_) => {
                let axes = [Vec3::x(), Vec3::y(), Vec3::z()];
                let center = axes.iter().map(|&axis| self.support(axis) + self.support(-axis)).sum::<Vec3>() / 6.0;
                let bounds = self.bounds(&Frame::IDENTITY);
                (center, 0.0, (bounds.max - center).sup(&(center - bounds.min)).norm())
            }
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Convex {
    pub(crate) core: Core,
    pub(crate) radius: f64,
    pub(crate) is_planar: bool,
    /// A point inside the core.
    pub(crate) center: Vec3,
    /// The radius of a ball about the centre that the core holds.
    pub(crate) inner: f64,
    /// The radius of a ball about the centre that holds the core.
    pub(crate) outer: f64,
}

impl Convex {
    pub(crate) fn new(core: Core, radius: f64, is_planar: bool) -> Self {
        let (center, inner, outer) = core.balls(is_planar);
        Self { core, radius, is_planar, center, inner, outer: outer * (1.0 + ROUNDING) }
    }

    /// A triangle in 3D, or its longest edge if it has no area.
    pub(crate) fn triangle([a, b, c]: [Vec3; 3]) -> Self {
        let length = |[from, to]: [Vec3; 2]| (to - from).norm_squared();
        let longer = |first, second| if length(second) > length(first) { second } else { first };
        let longest = longer(longer([a, b], [b, c]), [c, a]);
        let has_area = (b - a).cross(&(c - a)).norm() > SLIVER * length(longest);
        Self::new(if has_area { Core::Triangle([a, b, c]) } else { Core::Segment(longest) }, 0.0, false)
    }

    /// Like [`Core::support`], with the radius, for a unit vector.
    pub(crate) fn support(&self, direction: Vec3) -> Vec3 {
        self.core.support(direction) + direction * self.radius
    }

    /// Like [`Core::bounds`], with the radius.
    pub(crate) fn bounds(&self, frame: &Frame) -> Bounds {
        let mut bounds = self.core.bounds(frame).grown(self.radius);
        if self.is_planar {
            (bounds.min.z, bounds.max.z) = (0.0, 0.0);
        }
        bounds
    }
}

/// A convex shape, or a convex part of a larger one, placed in the world.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece<'a> {
    pub(crate) convex: &'a Convex,
    pub(crate) frame: &'a Frame,
    /// Which part or triangle of its shape it is.
    pub(crate) index: usize,
}

impl Piece<'_> {
    #[inline]
    pub(crate) fn center(&self) -> Vec3 {
        self.frame.point_out(self.convex.center)
    }

    /// Its furthest point along a unit vector.
    pub(crate) fn support(&self, direction: Vec3) -> Vec3 {
        self.frame.point_out(self.convex.support(self.frame.vector_in(direction)))
    }

    /// How far it reaches along a unit vector, from a point.
    pub(crate) fn reach(&self, from: Vec3, direction: Vec3) -> f64 {
        (self.support(direction) - from).dot(&direction)
    }

    /// The box around it that faces along another frame's axes.
    pub(crate) fn bounds_in(&self, frame: &Frame) -> Bounds {
        self.convex.bounds(&frame.frame_in(self.frame))
    }
}
