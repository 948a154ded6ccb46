//! When moving shapes first touch. Both methods look at the whole of the way, so no speed passes through a wall.

use std::ops::RangeInclusive;

use throng_math::nalgebra::SVector;

use crate::composite::{STOP, Site, for_each_way_out, smooth};
use crate::convex::Piece;
use crate::narrow::{self, Gap};
use crate::placed::overlap;
use crate::pose::Screw;
use crate::vector::{Vec3, is_finite, lift};
use crate::{Contact, Motion, Placed};

/// A translation takes a few steps. Only a shape that spins fast beside another takes them all.
const MOST_ADVANCES: usize = 256;
/// Shapes have met when they are within this many metres, and this share of their sizes.
const TOLERANCE: f64 = 1e-6;
const TOLERANCE_BY_SIZE: f64 = 1e-7;
/// Shapes slide past each other if they close by less than this share of their travel, the rounding of its direction.
const GRAZING: f64 = 1e-6;
/// Or by less than this many metres, which is what rounding leaves of a motion that has been cancelled.
const STANDSTILL: f64 = 1e-12;

/// The first touch of two moving shapes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Impact<const D: usize> {
    /// The share of the motion before it, in `0..=1`.
    pub t: f32,
    /// Where they touch then.
    pub contact: Contact<D>,
}

/// How finely [`Placed::bisect_impact`] looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BisectionSettings {
    /// How many times the motion is halved. More than 24 count as 24, which is all that an `f32` holds.
    pub steps: u32,
}

impl Default for BisectionSettings {
    fn default() -> Self {
        Self { steps: 5 }
    }
}

impl BisectionSettings {
    /// With another number of steps.
    #[must_use]
    pub fn with_steps(self, steps: u32) -> Self {
        Self { steps }
    }
}

impl<const D: usize> Placed<'_, D> {
    /// When two moving shapes first touch, by conservative advancement (Mirtich, 1996). It is never late, and leaves a
    /// gap of about a micrometre, and a tenth of that for each metre of the shapes' size.
    ///
    /// Shapes that touch or overlap from the start meet at time 0, unless they only slide along each other or part.
    pub fn time_of_impact(self, motion: &Motion<D>, other: Placed<'_, D>, its_motion: &Motion<D>) -> Option<Impact<D>> {
        Sweep { sites: [self.0, other.0], motions: [motion.0, its_motion.0], clearance: 0.0 }
            .first_hit()
            .map(Hit::rounded)
    }

    /// The stretch of a translation in which it first touches another shape, by halving the swept volume again and
    /// again. It is still clear at the stretch's start, unless it touches from time 0.
    ///
    /// If the other moves too, give the difference of their travels.
    pub fn bisect_impact(
        self,
        travel: SVector<f32, D>,
        other: Placed<'_, D>,
        settings: BisectionSettings,
    ) -> Option<RangeInclusive<f32>> {
        let (sites, travel) = ([self.0, other.0], lift(travel));
        let sweep = Sweep { sites, motions: [Screw::along(travel), Screw::along(Vec3::zeros())], clearance: 0.0 };
        if sweep.is_finite() && overlap(sites) {
            return Some(0.0..=0.0);
        }
        let (mut clear, mut touching) = (0.0, 1.0);
        sweep.touches_between(clear, touching).then(|| {
            for _ in 0..settings.steps.min(f32::MANTISSA_DIGITS) {
                let middle = f64::midpoint(clear, touching);
                *(if sweep.touches_between(clear, middle) { &mut touching } else { &mut clear }) = middle;
            }
            clear as f32..=touching as f32
        })
    }
}

/// An [`Impact`] before it is rounded.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hit {
    pub(crate) time: f64,
    pub(crate) gap: Gap,
    pub(crate) parts: [usize; 2],
}

impl Hit {
    pub(crate) fn rounded<const D: usize>(self) -> Impact<D> {
        let time = self.time as f32;
        let time = if f64::from(time) > self.time { time.next_down() } else { time };
        Impact { t: time, contact: Contact::new(&self.gap, self.parts) }
    }
}

/// Two shapes in motion.
pub(crate) struct Sweep<'a> {
    pub(crate) sites: [Site<'a>; 2],
    pub(crate) motions: [Screw; 2],
    /// The gap in metres at which they count as touching.
    pub(crate) clearance: f64,
}

impl Sweep<'_> {
    /// A tie goes to the lower indices.
    pub(crate) fn first_hit(&self) -> Option<Hit> {
        let mut first = self.burial();
        if first.is_some() {
            return first;
        }
        self.for_each_pair(1.0, |a, b, limit| {
            if let Some(hit) = self.advance([a, b], limit)
                && first.is_none_or(|first| (hit.time, hit.parts) < (first.time, first.parts))
            {
                first = Some(hit);
            }
            first.map_or(limit, |first| first.time)
        });
        first
    }

    /// A hit at time 0, if a piece starts inside a solid and goes deeper.
    fn burial(&self) -> Option<Hit> {
        let mut deepest: Option<Hit> = None;
        if self.is_finite() {
            for_each_way_out(self.sites, |gap, parts| {
                if self.is_closing(self.travel().dot(&gap.normal))
                    && deepest.is_none_or(|hit| (gap.distance, parts) < (hit.gap.distance, hit.parts))
                {
                    deepest = Some(Hit { time: 0.0, gap, parts });
                }
            });
        }
        deepest
    }

    /// Whether an approach of some metres in the whole motion is more than rounding.
    fn is_closing(&self, approach: f64) -> bool {
        approach > GRAZING * self.travel().norm() + STANDSTILL
    }

    fn touches_between(&self, start: f64, end: f64) -> bool {
        let mut is_found = false;
        self.for_each_pair(end, |a, b, limit| {
            is_found |= narrow::swept_overlap(a, b, [start, end].map(|time| self.travel() * time));
            if is_found { STOP } else { limit }
        });
        is_found
    }

    /// How the first moves, as the second sees it.
    fn travel(&self) -> Vec3 {
        self.motions[0].travel - self.motions[1].travel
    }

    fn is_finite(&self) -> bool {
        self.sites.iter().all(|site| site.frame.is_finite())
            && self.motions.iter().all(|motion| is_finite(motion.travel) && is_finite(motion.turn))
    }

    /// Visits the pairs of pieces that may meet by a time. `visit` is given that time, and returns it from then on.
    fn for_each_pair(&self, mut limit: f64, mut visit: impl FnMut(&Piece<'_>, &Piece<'_>, f64) -> f64) {
        let [a, b] = self.sites;
        if !self.is_finite() {
            return;
        }
        if let (Some(first), Some(second)) = (a.as_piece(), b.as_piece()) {
            visit(&first, &second, limit);
            return;
        }
        let margin = self.clearance + TOLERANCE + self.swing(0) + self.swing(1);
        a.for_each_along(&b.bounds_in(a.frame).grown(margin), a.frame.vector_in(-self.travel()), &mut |first| {
            b.for_each_along(
                &first.bounds_in(b.frame).grown(margin),
                b.frame.vector_in(self.travel()),
                &mut |second| {
                    limit = visit(first, second, limit);
                    limit
                },
            );
            limit
        });
    }

    /// The furthest that turning moves any point of a shape, in metres.
    fn swing(&self, side: usize) -> f64 {
        if !self.motions[side].is_turning() {
            return 0.0;
        }
        let bounds = self.sites[side].bounds_in(self.sites[side].frame);
        self.motions[side].turn.norm().min(2.0) * bounds.min.abs().sup(&bounds.max.abs()).norm()
    }

    /// Moves two pieces on, again and again, by a time in which they can't close the gap between them.
    fn advance(&self, pieces: [&Piece<'_>; 2], limit: f64) -> Option<Hit> {
        let pivots = self.sites.map(|site| site.frame.origin);
        let arms = [0, 1].map(|side| (pieces[side].center() - pivots[side]).norm() + pieces[side].convex.outer);
        let closing_along = |normal: Vec3| {
            let turning = |side: usize| self.motions[side].turn.cross(&normal).norm() * arms[side];
            self.travel().dot(&normal) + turning(0) + turning(1)
        };
        let tolerance = TOLERANCE + (pieces[0].convex.outer + pieces[1].convex.outer) * TOLERANCE_BY_SIZE;
        let (mut time, mut steps) = (0.0, 0);
        while time <= limit {
            let moves = [0, 1].map(|side| self.motions[side].displacement(pivots[side], time));
            let frames = [0, 1].map(|side| moves[side].frame_out(pieces[side].frame));
            let [a, b] = [0, 1].map(|side| Piece { frame: &frames[side], ..*pieces[side] });
            let gap = narrow::gap(&a, &b, f64::INFINITY)?;

            // Unlike the gap's distance, this is never too much.
            let room = narrow::separation(&a, &b, gap.normal) - self.clearance;
            if room <= tolerance || steps == MOST_ADVANCES {
                let frames = [0, 1].map(|side| moves[side].frame_out(self.sites[side].frame));
                let sites = [0, 1].map(|side| Site { frame: &frames[side], ..self.sites[side] });
                let gap = smooth(sites, [&a, &b], gap);
                // The surface of a solid doesn't hold in what was buried from the start.
                let is_leaving =
                    |side: usize, piece| self.sites[side].buries(pieces[1 - side]) && sites[side].buries(piece);
                let is_hit = self.is_closing(closing_along(gap.normal)) && !is_leaving(0, &b) && !is_leaving(1, &a);
                return is_hit.then_some(Hit { time, gap, parts: [a.index, b.index] });
            }
            let closing = Some(closing_along(gap.normal)).filter(|&closing| closing > 0.0)?;
            // Stopping a little short leaves a gap whose direction is sure.
            (time, steps) = (time + (room - 0.5 * tolerance) / closing, steps + 1);
        }
        None
    }
}
