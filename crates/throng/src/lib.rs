//! An engine for thousands of believable game characters.
//!
//! This crate only gathers the others, each behind the feature of its name. All but `audio`, `physics` and `render`
//! are on by default. Every one of them also stands alone, as `throng-nav`, `throng-animation` and so on.
//!
//! ```
//! # #[cfg(feature = "nav")] {
//! use throng::jobs::Jobs;
//! use throng::math::Point3;
//! use throng::nav::{BakeSettings, NavMesh, Path, PathSearch};
//!
//! let ground = |x, z| Point3::new(x, 0.0, z);
//! let triangles = [[ground(-20.0, -20.0), ground(0.0, 20.0), ground(20.0, -20.0)]];
//! let navmesh = NavMesh::bake(&triangles, &BakeSettings::default(), &Jobs::all_cores()?)?;
//!
//! let mut path = Path::new();
//! PathSearch::new().find(&navmesh, ground(-3.0, 0.0), ground(0.0, 4.0), &mut path)?;
//! assert!((path.length() - 5.0).abs() < 0.01);
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | Module | For |
//! |---|---|
//! | `math` | transforms, boxes, planes, seeded random numbers |
//! | `jobs` | parallel loops, task graphs, background jobs |
//! | `store` | versioned files, state hashes, atomic writes |
//! | `spatial` | grids, trees, rays and solids |
//! | `animation` | skeletons, clips, blending, IK, locomotion |
//! | `behavior` | behaviour trees, state machines, rules, planning, task assignment |
//! | `audio` | positional sound; `audio-device` adds the speaker |
//! | `learning` | predictors, classifiers, evolution, game-tree search |
//! | `model` | meshes, materials, characters and levels as plain data |
//! | `collision` | contacts, sweeps and triggers, in 2D and 3D |
//! | `nav` | navmeshes, grids, graphs and paths |
//! | `visibility` | cells, portals, a PVS and an occlusion buffer |
//! | `steering` | movement behaviours, flocks, local avoidance |
//! | `physics` | rigid bodies, a character controller, ragdolls |
//! | `crowd` | many agents on a navmesh |
//! | `ai` | senses, influence maps, smart terrain, reputation, levels of detail |
//! | `import` | glTF, OBJ, Quake maps, heightmaps and grids |
//! | `bake` | baking levels, with a cache |
//! | `render` | drawing, with wgpu |
//! | `world` | the tick that composes the rest; with the feature `game`, a game from a scene file |
//!
//! | Feature | Adds |
//! |---|---|
//! | `glam-033`, `mint` | conversions to and from those crates' types |
//! | `wgpu-30` | drawing with your own device |
//! | `deterministic` | the same physics on every CPU, for which glam uses scalar maths throughout the build |

#![forbid(unsafe_code)]

#[cfg(all(doctest, feature = "crowd"))]
#[doc = include_str!("../../../README.md")]
struct Readme;

#[cfg(feature = "ai")]
pub use throng_ai as ai;
#[cfg(feature = "animation")]
pub use throng_animation as animation;
#[cfg(feature = "audio")]
pub use throng_audio as audio;
#[cfg(feature = "bake")]
pub use throng_bake as bake;
#[cfg(feature = "behavior")]
pub use throng_behavior as behavior;
#[cfg(feature = "collision")]
pub use throng_collision as collision;
#[cfg(feature = "crowd")]
pub use throng_crowd as crowd;
#[cfg(feature = "import")]
pub use throng_import as import;
#[cfg(feature = "jobs")]
pub use throng_jobs as jobs;
#[cfg(feature = "learning")]
pub use throng_learning as learning;
#[cfg(feature = "math")]
pub use throng_math as math;
#[cfg(feature = "model")]
pub use throng_model as model;
#[cfg(feature = "nav")]
pub use throng_nav as nav;
#[cfg(feature = "physics")]
pub use throng_physics as physics;
#[cfg(feature = "render")]
pub use throng_render as render;
#[cfg(feature = "spatial")]
pub use throng_spatial as spatial;
#[cfg(feature = "steering")]
pub use throng_steering as steering;
#[cfg(feature = "store")]
pub use throng_store as store;
#[cfg(feature = "visibility")]
pub use throng_visibility as visibility;
#[cfg(feature = "world")]
pub use throng_world as world;
