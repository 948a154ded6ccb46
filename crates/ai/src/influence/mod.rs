//! Influence maps: who holds which ground, and where it has been dangerous.
//!
//! Influence falls off with the walk from its source, so a wall stops it and an open door lets it through.
//!
//! ```
//! use throng_ai::influence::{Falloff, InfluenceMap};
//! use throng_math::Point3;
//! use throng_nav::grid::Grid;
//!
//! let grid = Grid::from_fn(12, 12, |cell| cell.column != 6)?;
//! let mut map = InfluenceMap::on_grid(&grid)?;
//! let wolves = map.add_layer(Falloff::Linear { reach: 8.0 })?;
//! map.set_sources(wolves, [(Point3::new(5.0, 0.0, 5.0), 1.0)])?;
//! while !map.update(1.0 / 60.0, 50)? {} // a slice on each tick
//!
//! assert_eq!(map.value(wolves, Point3::new(3.0, 0.0, 5.0)), 0.75);
//! assert_eq!(map.value(wolves, Point3::new(7.0, 0.0, 5.0)), 0.0); // behind the wall
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod flood;
mod follow;
mod ground;
mod lattice;
mod layer;
mod outline;
mod query;
mod survey;
mod update;

use std::fmt;

use throng_math::Point3;
use throng_store::StateHasher;

use self::follow::Follower;
use self::ground::Ground;
pub use self::layer::{Combination, Falloff, LayerId};
use self::layer::{Kind, Layer, Source};
pub use self::query::{Refuge, RefugeSearch};
use self::update::Pass;
use crate::AiError;
use crate::error::check_range;

/// Layers of values over the walkable ground of one grid or navmesh.
///
/// What you set or mark shows once [`update`](Self::update) has finished a pass that began after it. All layers change
/// at that one moment.
#[derive(Clone)]
pub struct InfluenceMap {
    ground: Ground,
    layers: Vec<Layer>,
    pass: Pass,
    follower: Follower,
}

impl InfluenceMap {
    /// Adds a layer of what is there now: the sum of its [sources](Self::set_sources).
    pub fn add_layer(&mut self, falloff: Falloff) -> Result<LayerId, AiError> {
        falloff.check()?;
        Ok(self.push(Kind::Present { falloff }))
    }

    /// Adds a layer of what has happened: the sum of its [marks](Self::mark), which halves in every `half_life`.
    /// That is in seconds, from 0.001 to infinity.
    pub fn add_lasting_layer(&mut self, falloff: Falloff, half_life: f32) -> Result<LayerId, AiError> {
        falloff.check()?;
        check_range("the half-life", half_life, 0.001..=f32::INFINITY)?;
        Ok(self.push(Kind::Lasting { falloff, half_life }))
    }

    /// Adds a layer that each pass works out from others, which may be combinations too.
    pub fn add_combination(&mut self, combination: Combination) -> Result<LayerId, AiError> {
        combination.check(self.layers.len())?;
        Ok(self.push(Kind::Combined(combination)))
    }

    fn push(&mut self, kind: Kind) -> LayerId {
        self.layers.push(Layer::new(kind, self.ground.slot_count()));
        LayerId(self.layers.len() as u32 - 1)
    }

    /// Replaces the sources of a layer. Each is a place and its value there, in `-1e6..=1e6`.
    ///
    /// A source counts as being on the nearest sample, and for nothing if there is none within a cell or so. All that
    /// share a sample spread as one.
    pub fn set_sources(
        &mut self,
        layer: LayerId,
        sources: impl IntoIterator<Item = (Point3<f32>, f32)>,
    ) -> Result<(), AiError> {
        let Layer { kind: Kind::Present { .. }, given, .. } = self.layer_mut(layer)? else {
            return Err(AiError::WrongLayer("sources"));
        };
        let old = given.len();
        for (position, strength) in sources {
            let source = Source::new(position, strength).inspect_err(|_| given.truncate(old))?;
            given.push(source);
        }
        given.drain(..old);
        Ok(())
    }

    /// Adds an event, such as a death, to a lasting layer. It is placed as a [source](Self::set_sources) is, spreads
    /// once, and then only fades.
    pub fn mark(&mut self, layer: LayerId, position: Point3<f32>, strength: f32) -> Result<(), AiError> {
        let Layer { kind: Kind::Lasting { .. }, given, .. } = self.layer_mut(layer)? else {
            return Err(AiError::WrongLayer("marks"));
        };
        given.push(Source::new(position, strength)?);
        Ok(())
    }

    fn layer_mut(&mut self, layer: LayerId) -> Result<&mut Layer, AiError> {
        self.layers.get_mut(layer.index()).ok_or(AiError::NoSuchLayer)
    }

    /// The width of a cell, in metres.
    pub fn spacing(&self) -> f32 {
        self.ground.lattice.spacing
    }

    /// Feeds a hasher everything that later values depend on, but for the grid or the navmesh.
    pub fn hash_into(&self, hasher: &mut StateHasher) {
        let Self { ground, layers, pass, follower: _ } = self;
        ground.hash_into(hasher);
        layers.iter().for_each(|layer| layer.hash_into(hasher));
        pass.hash_into(hasher);
    }
}

impl fmt::Debug for InfluenceMap {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("InfluenceMap")
            .field("lattice", &self.ground.lattice)
            .field("layers", &self.layers.len())
            .finish_non_exhaustive()
    }
}
