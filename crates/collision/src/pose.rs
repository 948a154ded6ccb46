//! Where a shape is, and how it moves.

use throng_math::nalgebra::{Point, SVector};
use throng_math::{Matrix3, Point2, Point3, UnitQuaternion, Vector2, Vector3, rotation, scalar};

use crate::vector::{Vec3, is_finite, lift, lower_point};

/// A rotation, then a translation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Frame {
    pub(crate) rotation: Matrix3<f64>,
    pub(crate) origin: Vec3,
}

impl Frame {
    pub(crate) const IDENTITY: Self =
        Self { rotation: Matrix3::new(1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0), origin: Vec3::new(0.0, 0.0, 0.0) };

    /// Its X, Y or Z axis.
    #[inline(always)]
    pub(crate) fn axis(&self, index: usize) -> Vec3 {
        self.rotation.data.0[index].into()
    }

    #[inline(always)]
    pub(crate) fn vector_out(&self, vector: Vec3) -> Vec3 {
        self.axis(0) * vector.x + self.axis(1) * vector.y + self.axis(2) * vector.z
    }

    #[inline(always)]
    pub(crate) fn vector_in(&self, vector: Vec3) -> Vec3 {
        Vec3::new(self.axis(0).dot(&vector), self.axis(1).dot(&vector), self.axis(2).dot(&vector))
    }

    #[inline]
    pub(crate) fn point_out(&self, point: Vec3) -> Vec3 {
        self.vector_out(point) + self.origin
    }

    #[inline]
    pub(crate) fn point_in(&self, point: Vec3) -> Vec3 {
        self.vector_in(point - self.origin)
    }

    /// A frame that is given in this one, as the world sees it.
    pub(crate) fn frame_out(&self, inner: &Self) -> Self {
        Self { rotation: self.rotation * inner.rotation, origin: self.point_out(inner.origin) }
    }

    /// Another frame, as this one sees it.
    #[inline]
    pub(crate) fn frame_in(&self, other: &Self) -> Self {
        let axis = |index: usize| self.vector_in(other.axis(index)).data.0[0];
        Self { rotation: Matrix3::from([axis(0), axis(1), axis(2)]), origin: self.point_in(other.origin) }
    }

    pub(crate) fn is_finite(&self) -> bool {
        is_finite(self.origin) && self.rotation.iter().all(|value| value.is_finite())
    }
}

/// Normalising again in `f64` keeps a long shape from stretching.
pub(crate) fn matrix_of(rotation: UnitQuaternion<f32>) -> Matrix3<f64> {
    UnitQuaternion::new_normalize(rotation.into_inner().cast::<f64>()).to_rotation_matrix().into_inner()
}

/// A shape's place and rotation, in 2D or 3D.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose<const D: usize>(pub(crate) Frame);

impl<const D: usize> Pose<D> {
    /// At the origin, and not turned.
    pub const IDENTITY: Self = Self(Frame::IDENTITY);

    /// At a place, and not turned.
    pub fn at(position: impl Into<Point<f32, D>>) -> Self {
        Self(Frame { origin: lift(position.into().coords), ..Frame::IDENTITY })
    }

    /// Where the shape's origin is.
    pub fn position(&self) -> Point<f32, D> {
        lower_point(self.0.origin)
    }

    /// The same rotation, somewhere else.
    #[must_use]
    pub fn moved_by(&self, offset: SVector<f32, D>) -> Self {
        Self(Frame { origin: self.0.origin + lift(offset), ..self.0 })
    }

    /// Where a point of the shape is in the world.
    pub fn transform_point(&self, point: Point<f32, D>) -> Point<f32, D> {
        lower_point(self.0.point_out(lift(point.coords)))
    }
}

impl Pose<2> {
    /// At a place, turned counter-clockwise by an angle in radians.
    pub fn from_angle(position: impl Into<Point2<f32>>, angle: f32) -> Self {
        let (sine, cosine) = scalar::sin_cos(angle);
        let x = Vector2::new(cosine, sine).cast::<f64>().normalize();
        let rotation = Matrix3::new(x.x, -x.y, 0.0, x.y, x.x, 0.0, 0.0, 0.0, 1.0);
        Self(Frame { rotation, origin: lift(position.into().coords) })
    }

    /// Its angle, in `-π..=π`.
    pub fn angle(&self) -> f32 {
        scalar::atan2(self.0.rotation.m21 as f32, self.0.rotation.m11 as f32)
    }
}

impl Pose<3> {
    /// At a place, with a rotation.
    pub fn from_rotation(position: impl Into<Point3<f32>>, rotation: UnitQuaternion<f32>) -> Self {
        Self(Frame { rotation: matrix_of(rotation), origin: lift(position.into().coords) })
    }

    /// Its rotation.
    pub fn rotation(&self) -> UnitQuaternion<f32> {
        let matrix = throng_math::nalgebra::Rotation3::from_matrix_unchecked(self.0.rotation.cast());
        UnitQuaternion::from_rotation_matrix(&matrix)
    }
}

/// A steady translation, and a steady turn about the shape's origin, from time 0 to time 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Motion<const D: usize>(pub(crate) Screw);

impl<const D: usize> Motion<D> {
    /// No motion.
    pub const STILL: Self = Self(Screw::along(Vec3::new(0.0, 0.0, 0.0)));

    /// A translation, in metres.
    pub fn along(travel: impl Into<SVector<f32, D>>) -> Self {
        Self(Screw::along(lift(travel.into())))
    }

    /// Where it has taken a pose by a time in `0..=1`.
    pub fn carry(&self, start: &Pose<D>, time: f32) -> Pose<D> {
        Pose(self.0.displacement(start.0.origin, f64::from(time)).frame_out(&start.0))
    }
}

impl Motion<2> {
    /// The same, while turning counter-clockwise by an angle in radians.
    #[must_use]
    pub fn turning(self, angle: f32) -> Self {
        Self(Screw { turn: Vec3::new(0.0, 0.0, f64::from(angle)), ..self.0 })
    }
}

impl Motion<3> {
    /// The same, while turning about a vector in the world by its length in radians.
    #[must_use]
    pub fn turning_about(self, turn: Vector3<f32>) -> Self {
        Self(Screw { turn: lift(turn), ..self.0 })
    }
}

/// A [`Motion`] in either dimension.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Screw {
    pub(crate) travel: Vec3,
    /// The axis times the angle.
    pub(crate) turn: Vec3,
}

impl Screw {
    pub(crate) const fn along(travel: Vec3) -> Self {
        Self { travel, turn: Vec3::new(0.0, 0.0, 0.0) }
    }

    pub(crate) fn is_turning(&self) -> bool {
        self.turn != Vec3::zeros()
    }

    /// The map from where things were at time 0 to where they are at a time.
    pub(crate) fn displacement(&self, pivot: Vec3, time: f64) -> Frame {
        if !self.is_turning() {
            return Frame { origin: self.travel * time, ..Frame::IDENTITY };
        }
        let rotation = matrix_of(rotation::exp((self.turn * time).cast()));
        Frame { rotation, origin: pivot - rotation * pivot + self.travel * time }
    }
}
