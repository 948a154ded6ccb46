use throng_math::{OutOfRange, Point3, closest, scalar};

use crate::AnimationError;
use crate::mask::unit_interval;

/// The space that one bone has a say in: a capsule around it, in the mesh's own space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Envelope {
    /// The bone's entry in the skin.
    pub entry: usize,
    /// Where the bone begins and ends.
    pub ends: [Point3<f32>; 2],
    /// Out to here it has its full say.
    pub radius: f32,
    /// Over this much more, its say fades smoothly to none.
    pub falloff: f32,
}

impl Envelope {
    /// How far a point is outside the radius; negative inside.
    fn clearance(&self, point: Point3<f32>) -> f32 {
        (point - closest::on_segment(point, self.ends)).norm() - self.radius
    }

    fn say(&self, point: Point3<f32>) -> f32 {
        scalar::smoothstep(unit_interval(1.0 - self.clearance(point) / self.falloff))
    }
}

/// Gives weights to the vertices of a mesh that was made in code.
#[derive(Clone, Debug, PartialEq)]
pub struct Envelopes(Vec<Envelope>);

impl Envelopes {
    /// The most bones that move one vertex.
    pub(crate) const MAX_INFLUENCES: usize = 8;

    /// Checks that the ends are finite, and that each radius and falloff is above 0.
    pub fn new(envelopes: Vec<Envelope>) -> Result<Self, AnimationError> {
        for envelope in &envelopes {
            AnimationError::unless_positive("an envelope's radius", envelope.radius)?;
            AnimationError::unless_positive("an envelope's falloff", envelope.falloff)?;
            for &value in envelope.ends.iter().flat_map(|end| end.iter()) {
                OutOfRange::check("an envelope's end", value, OutOfRange::FINITE)?;
            }
        }
        Ok(Self(envelopes))
    }

    /// A vertex's `(entry, weight)` pairs, heaviest first and summing to 1. A vertex outside every envelope follows
    /// the nearest, so none is left behind.
    pub fn influences(&self, vertex: Point3<f32>) -> Vec<(usize, f32)> {
        let says = self.0.iter().map(|envelope| (envelope.entry, envelope.say(vertex)));
        let mut influences: Vec<(usize, f32)> = says.filter(|&(_, say)| say > 0.0).collect();
        if influences.is_empty() {
            let nearest = self.0.iter().min_by(|a, b| a.clearance(vertex).total_cmp(&b.clearance(vertex)));
            influences.extend(nearest.map(|envelope| (envelope.entry, 1.0)));
        }
        influences.sort_by(|a, b| b.1.total_cmp(&a.1));
        influences.truncate(Self::MAX_INFLUENCES);
        let total: f32 = influences.iter().map(|(_, say)| say).sum();
        influences.iter_mut().for_each(|(_, say)| *say /= total);
        influences
    }
}
