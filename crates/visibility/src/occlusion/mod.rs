//! A small software z-buffer that rejects what large occluders hide. It works where portals do little: in streets and
//! among hills.
//!
//! ```
//! use throng_math::{Aabb, Matrix4, Point3};
//! use throng_visibility::occlusion::{DepthBuffer, Lens, Occluders};
//!
//! let [a, b, c, d] = [(-4.0, 0.0), (4.0, 0.0), (4.0, 3.0), (-4.0, 3.0)].map(|(x, y)| Point3::new(x, y, -5.0));
//! let wall = Occluders::new(&[[a, b, c], [a, c, d]]);
//!
//! // A quarter turn wide, looking down -Z.
//! let clip_from_eye = Matrix4::new_perspective(1.0, 90_f32.to_radians(), 0.1, 1000.0);
//! let mut buffer = DepthBuffer::default(); // keep it and reuse it
//! buffer.draw(&wall, &Lens::new(Point3::new(0.0, 1.5, 0.0), &clip_from_eye, 0.1));
//!
//! let person_at = |z| Aabb::new(Point3::new(-0.3, 0.0, z), Point3::new(0.3, 1.8, z + 0.3));
//! assert!(buffer.may_see(&person_at(-4.0)) && !buffer.may_see(&person_at(-8.0)));
//! ```
//!
//! It is conservative: a pixel hides only what is hidden along *every* ray through it, so a slit that is far narrower
//! than a pixel still passes sight. Triangles that join, at T-junctions too, hide as one surface with no cracks.

mod buffer;
mod ground;
mod lens;
mod occluders;
mod raster;
mod seams;

pub use self::buffer::{DepthBuffer, DepthSettings};
pub use self::lens::Lens;
pub use self::occluders::Occluders;

type Triangle = [throng_math::Point3<f32>; 3];
