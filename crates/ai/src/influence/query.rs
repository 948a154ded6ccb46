//! What a map tells: values, path costs, refuges and front lines.

use throng_math::Point3;
use throng_nav::grid::Grid;

use super::flood::Flood;
use super::{InfluenceMap, LayerId};
use crate::AiError;
use crate::error::{check_finite, check_range};

impl InfluenceMap {
    /// A layer's value at a point: that of the nearest sample in the point's cell, and so on its own floor. It is 0
    /// where a cell has no ground, for NaN, and for a layer that the map lacks.
    ///
    /// It is cheap enough for [`PathRules::with_layer`](throng_nav::PathRules::with_layer).
    #[inline]
    pub fn value(&self, layer: LayerId, point: Point3<f32>) -> f32 {
        match (self.layers.get(layer.index()), self.ground.slot_at(point)) {
            (Some(layer), Some(slot)) => layer.shown[slot as usize],
            _ => 0.0,
        }
    }

    /// The place and the value of every sample. A layer that the map lacks has none.
    pub fn samples(&self, layer: LayerId) -> impl Iterator<Item = (Point3<f32>, f32)> {
        let sample = |values: &[f32], slot: u32| (self.ground.positions[slot as usize], values[slot as usize]);
        self.shown(layer)
            .into_iter()
            .flat_map(move |values| self.ground.samples().map(move |slot| sample(values, slot)))
    }

    /// Replaces the cost of each cell of a grid with 1 plus `scale` times the layer's value there, rounded and held to
    /// `1..=255`. The scale is in `-1e6..=1e6`.
    pub fn write_costs(&self, layer: LayerId, scale: f32, grid: &mut Grid) -> Result<(), AiError> {
        self.shown(layer)?;
        check_range("the scale", scale, -1e6..=1e6)?;
        for cell in grid.cells() {
            let cost = (1.5 + scale * self.value(layer, grid.center(cell))).clamp(1.0, 255.0) as u8;
            grid.set_cost(cell, cost).expect("the cell is the grid's own, and the cost is not 0");
        }
        Ok(())
    }

    /// Replaces `line` with points on the front between two sides, about a cell apart and in no order: where the lead
    /// passes from one to the other, on ground that both reach. It looks at every sample.
    pub fn front_line(&self, ours: LayerId, theirs: LayerId, line: &mut Vec<Point3<f32>>) -> Result<(), AiError> {
        let (ours, theirs) = (self.shown(ours)?, self.shown(theirs)?);
        let lead = |slot: u32| ours[slot as usize] - theirs[slot as usize];
        line.clear();
        for held in self.ground.samples().filter(|&slot| lead(slot) > 0.0) {
            for way in 0..4 {
                self.ground.for_each_beyond(held, way, |other| {
                    if lead(other) <= 0.0 && theirs[other as usize] > 0.0 {
                        let [from, to] = [held, other].map(|slot| self.ground.positions[slot as usize]);
                        line.push(from + (to - from) * (lead(held) / (lead(held) - lead(other))));
                    }
                });
            }
        }
        Ok(())
    }

    fn shown(&self, layer: LayerId) -> Result<&[f32], AiError> {
        self.layers.get(layer.index()).map(|layer| &layer.shown[..]).ok_or(AiError::NoSuchLayer)
    }
}

/// The safest place within reach.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Refuge {
    /// Where it is, on walkable ground.
    pub position: Point3<f32>,
    /// The layer's value there.
    pub danger: f32,
    /// The walk to it, in metres.
    pub distance: f32,
}

/// Scratch space for finding refuges. Keep one for each thread.
#[derive(Clone, Debug, Default)]
pub struct RefugeSearch {
    flood: Flood,
}

impl RefugeSearch {
    /// An empty one, which grows to fit.
    pub fn new() -> Self {
        Self::default()
    }

    /// The sample with the least `danger` within a walk of `reach` metres, and of those the nearest. `None` if there is
    /// no ground near the start. The reach is from 0 to infinity.
    ///
    /// The way there crosses nothing worse than `bearable`, or than the start if that is worse. So nobody is sent
    /// through the enemy, unless `bearable` is infinite.
    pub fn find(
        &mut self,
        map: &InfluenceMap,
        danger: LayerId,
        from: Point3<f32>,
        reach: f32,
        bearable: f32,
    ) -> Result<Option<Refuge>, AiError> {
        let values = map.shown(danger)?;
        check_finite("the start of the search", from)?;
        check_range("the reach", reach, 0.0..=f32::INFINITY)?;
        check_range("the bearable danger", bearable, f32::NEG_INFINITY..=f32::INFINITY)?;
        let Some(start) = map.ground.sample_near(from) else { return Ok(None) };

        let worst = bearable.max(values[start as usize]);
        let mut best: Option<Refuge> = None;
        self.flood.begin(&map.ground, start, reach);
        while let Some((slot, distance)) = self.flood.next(&map.ground, |slot| values[slot as usize] <= worst) {
            let danger = values[slot as usize];
            if best.is_none_or(|best| danger < best.danger) {
                best = Some(Refuge { position: map.ground.positions[slot as usize], danger, distance });
            }
        }
        Ok(best)
    }
}
