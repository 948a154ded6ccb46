//! Characters that go limp, stagger and get up again.
//!
//! A [`RagdollPlan`] is made once for a character. [`Ragdolls`] then holds every agent that physics has taken over,
//! under the caller's own numbers, and hands back their poses.
//!
//! ```
//! use throng_math::{Point3, Vector3};
//! use throng_physics::ragdoll::{Frame, Motion, RagdollPlan, Ragdolls, State};
//! use throng_physics::{Body, Physics, PhysicsSettings, Shape};
//! # let source = throng_import::Source::bytes("character.glb", throng_assets::CHARACTER);
//! # let character = throng_import::character(&source, &Default::default(), &throng_jobs::Jobs::serial())?.value;
//!
//! let fit = character.fit(1.8)?;
//! let plan = RagdollPlan::new(&character, &fit)?;
//! let mut physics = Physics::new(PhysicsSettings::default())?;
//! physics.add(&Body::fixed(Shape::cuboid(Vector3::new(20.0, 1.0, 20.0))?).at(Point3::new(0.0, -0.5, 0.0)))?;
//!
//! let (agent, mut ragdolls, mut joints) = (7, Ragdolls::default(), character.skeleton.rest_matrices());
//! let standing = Frame::new(fit.placement(Point3::origin(), 0.0), &joints);
//! ragdolls.go_limp(&mut physics, agent, &plan, Motion::still(standing))?;
//! ragdolls.strike(&mut physics, agent, Vector3::new(0.0, 0.0, -80.0), Point3::new(0.0, 1.4, 0.0))?;
//! while ragdolls.state(agent) == Some(State::Falling) {
//!     physics.step();
//!     ragdolls.step(&mut physics);
//! }
//! let placement = ragdolls.pose(agent, 1.0, &mut joints).expect("it has not been removed");
//! assert!(joints.iter().all(|joint| (placement * *joint).translation().y < 1.0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod doll;
mod figure;
mod inspect;
mod plan;
mod power;
mod ragdolls;
mod rigid;
mod rise;
mod stick;

pub use self::doll::{Form, State};
pub use self::figure::{Frame, Motion};
pub use self::inspect::{PartState, Strain};
pub use self::plan::RagdollPlan;
pub use self::ragdolls::{RagdollSettings, Ragdolls};
pub use self::rise::Footing;
