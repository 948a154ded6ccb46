//! Finds the offer that appeals most to an agent.

use throng_math::{Aabb, Point3};
use throng_spatial::SpatialQuery;

use super::object::Object;
use super::offer::check_place;
use super::{GREATEST, ObjectId, SmartTerrain, Spot};
use crate::AiError;
use crate::error::check_range;

/// A search goes this much further than an offer could win from, so that rounding loses none.
const SLACK: f32 = 1.001;

/// An agent that is looking for something to do.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Seeker<'a> {
    /// Which agent it is. That decides which secrets it knows.
    pub agent: u64,
    /// Where it is. Each coordinate is in `-1e9..=1e9` metres.
    pub position: Point3<f32>,
    /// How urgent each need is, in `0..=1e6`. One beyond the end counts as 0.
    pub needs: &'a [f32],
    /// How far it would go. Metres, from 0 to infinity.
    pub reach: f32,
}

impl<'a> Seeker<'a> {
    /// One who would go 100 m.
    pub fn new(agent: u64, position: Point3<f32>, needs: &'a [f32]) -> Self {
        Self { agent, position, needs, reach: 100.0 }
    }

    /// Sets [`reach`](Self::reach).
    #[must_use]
    pub fn with_reach(self, reach: f32) -> Self {
        Self { reach, ..self }
    }

    fn check(&self) -> Result<(), AiError> {
        check_place("a coordinate of the seeker", self.position)?;
        check_range("the reach", self.reach, 0.0..=f32::INFINITY)?;
        self.needs.iter().try_for_each(|&urgency| check_range("the urgency of a need", urgency, 0.0..=GREATEST))
    }

    fn urgency(&self, need: u8) -> f32 {
        self.needs.get(usize::from(need)).copied().unwrap_or(0.0)
    }
}

/// An offer that an agent would like to take up. It is nobody's until it is [reserved](SmartTerrain::reserve).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pick {
    /// The object that makes it.
    pub object: ObjectId,
    /// Its place among that object's offers.
    pub offer: usize,
    /// The nearest spot that was free.
    pub spot: Spot,
    /// How much it appeals: above 0.
    pub score: f32,
}

/// The most that any offer and any memory has ever held for one need.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Ceiling {
    pub offered: f32,
    pub remembered: f32,
}

impl<A> SmartTerrain<A> {
    /// The offer with a free spot that appeals most, if any appeals at all. Of equals, the one with the lower handle
    /// wins.
    ///
    /// The appeal is the sum, over the needs, of their urgency times what the agent believes the offer gives and what
    /// the place [remembers](Self::remember). It is divided by 1 plus the distance in
    /// [halving distances](super::SmartTerrainSettings::halving_distance).
    ///
    /// It looks at near objects first, and at none so far off that it couldn't win. It allocates nothing.
    pub fn pick(&self, seeker: &Seeker<'_>) -> Result<Option<Pick>, AiError> {
        self.pick_with(seeker, |_| Some(0.0))
    }

    /// [`pick`](Self::pick), by your own measure of distance. `walk` is asked only about a pick that would be the best
    /// so far as the crow flies. It gives the metres to the spot, which count as no fewer than that, or `None` or NaN
    /// to rule it out.
    pub fn pick_with(
        &self,
        seeker: &Seeker<'_>,
        mut walk: impl FnMut(&Pick) -> Option<f32>,
    ) -> Result<Option<Pick>, AiError> {
        seeker.check()?;
        let ceilings = self.ceilings.iter().zip(seeker.needs);
        let most: f32 = ceilings.map(|(ceiling, urgency)| urgency * (ceiling.offered + ceiling.remembered)).sum();
        if most == 0.0 {
            return Ok(None);
        }
        let halving = self.settings.halving_distance;
        let mut best: Option<Pick> = None;
        self.tree.narrow_toward_box(&Aabb::new(seeker.position, seeker.position), seeker.reach, |item| {
            if let Some(object) = &self.objects[item.index()]
                && let Some((spot, straight)) = object.free_spot(seeker.agent, seeker.position)
            {
                for offer in 0..object.offers.len() {
                    let appeal = self.appeal(object, offer, seeker);
                    let winner_at = |distance: f32| {
                        let score = appeal / (1.0 + distance / halving);
                        let pick = Pick { object: ObjectId(item), offer, spot: object.spots[spot], score };
                        let wins = best.is_none_or(|best| (score, best.object) > (best.score, pick.object));
                        (score > 0.0 && distance <= seeker.reach && wins).then_some(pick)
                    };
                    let walked = winner_at(straight).and_then(|pick| walk(&pick)).filter(|metres| !metres.is_nan());
                    best = walked.and_then(|metres| winner_at(metres.max(straight))).or(best);
                }
            }
            best.map_or(seeker.reach, |best| seeker.reach.min(halving * (SLACK * most / best.score - 1.0)))
        });
        Ok(best)
    }

    /// What an offer would be worth to an agent who stood at it.
    fn appeal(&self, object: &Object<A>, index: usize, seeker: &Seeker<'_>) -> f32 {
        let (offer, is_insider) = (&object.offers[index], object.is_insider(index, seeker.agent));
        if offer.is_hidden && !is_insider {
            return 0.0;
        }
        let believed = offer.benefits.iter().map(|benefit| {
            seeker.urgency(benefit.need) * if is_insider { benefit.delivered } else { benefit.advertised }
        });
        let remembered = object.memories.iter().map(|memory| seeker.urgency(memory.need) * memory.amount(&self.clock));
        believed.chain(remembered).sum()
    }

    pub(super) fn ceiling(&mut self, need: u8) -> &mut Ceiling {
        self.ceilings.resize(self.ceilings.len().max(usize::from(need) + 1), Ceiling::default());
        &mut self.ceilings[usize::from(need)]
    }
}
