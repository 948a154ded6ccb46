//! The geometry that every Throng crate shares, on top of [nalgebra].
//!
//! Units are metres, seconds and radians. Space is right-handed, with Y up and XZ as the ground. Cameras look down
//! -Z; characters face +Z at heading 0. Every function here gives the same bits on every CPU.
//!
//! ```
//! use throng_math::{Affine, Point3, Vector3, heading};
//!
//! let facing = heading::of(Vector3::x());
//! let placement = Affine::standing(Point3::new(5.0, 0.0, 0.0), facing, 1.0);
//! let a_step_ahead = placement.transform_point(Point3::new(0.0, 0.0, 1.0));
//! assert!((a_step_ahead - Point3::new(6.0, 0.0, 0.0)).norm() < 1e-6);
//! ```
//!
//! | For | See |
//! |---|---|
//! | Placing things | [`Transform`], [`Affine`], [`heading`] |
//! | Turning them | [`rotation`] |
//! | Measuring | [`Plane`], [`Ray`], [`closest`], [`polygon`], [`CatmullRom`] |
//! | Seeing and culling | [`projection`], [`Frustum`], [`Aabb`] |
//! | Repeatable results | [`Rng`], [`scalar`] |

#![forbid(unsafe_code)]

mod aabb;
mod affine;
pub mod closest;
mod frustum;
pub mod heading;
mod plane;
pub mod polygon;
pub mod projection;
mod random;
mod range;
mod ray;
pub mod rotation;
pub mod scalar;
mod setters;
#[doc(hidden)]
pub mod simd;
mod spline;
mod transform;
#[cfg(feature = "glam-033")]
mod with_glam;

pub use nalgebra::{self, Matrix3, Matrix4, Point2, Point3, Quaternion, UnitQuaternion, Vector2, Vector3, Vector4};

pub use aabb::Aabb;
pub use affine::Affine;
pub use frustum::Frustum;
pub use plane::{Plane, PlaneIntersection, Side};
pub use random::Rng;
pub use range::OutOfRange;
pub use ray::Ray;
pub use spline::{CatmullRom, SplineError, SplineSettings};
pub use transform::Transform;
