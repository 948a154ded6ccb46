//! Objects that advertise what they offer and how they are used, so that agents need to know nothing about them.
//!
//! ```
//! use throng_ai::smart_terrain::{Offer, Seeker, SmartTerrain, SmartTerrainSettings, Spot};
//! use throng_math::{Aabb, Point3};
//!
//! const THIRST: u8 = 0;
//! let town = Aabb::new(Point3::new(-50.0, 0.0, -50.0), Point3::new(50.0, 10.0, 50.0));
//! let mut terrain = SmartTerrain::new(&town, SmartTerrainSettings::default())?;
//! let by_the_well = Spot::new(Point3::new(4.0, 0.0, 3.0), 0.0);
//! terrain.add([by_the_well], [Offer::new("draw water", 6.0).with_benefit(THIRST, 1.0)])?;
//!
//! let thirsty = |agent| Seeker::new(agent, Point3::origin(), &[0.8]);
//! let pick = terrain.pick(&thirsty(1))?.ok_or("nothing to drink")?;
//! assert_eq!(terrain.reserve(1, &pick)?.offer.action, "draw water");
//! assert_eq!(terrain.pick(&thirsty(2))?, None); // there is room for one
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod object;
mod offer;
mod pick;
mod reserve;
mod settings;

use throng_math::Aabb;
use throng_spatial::{ItemId, Quadtree, TreeSettings};
use throng_store::StateHasher;

use self::object::Object;
pub use self::offer::{Benefit, Offer, Spot};
use self::pick::Ceiling;
pub use self::pick::{Pick, Seeker};
use self::reserve::Hold;
pub use self::reserve::Reservation;
pub use self::settings::SmartTerrainSettings;
use crate::AiError;
use crate::by_agent::ByAgent;
use crate::error::{check_count, check_range};
use crate::fading::FadingClock;

/// The greatest coordinate, in metres.
const FURTHEST: f32 = 1e9;
/// The greatest benefit, memory or urgency.
const GREATEST: f32 = 1e6;
/// The most spots of one object, and the most offers.
const MOST_PARTS: usize = u16::MAX as usize;

/// Names an object of a [`SmartTerrain`]. Once that is removed, it names nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObjectId(ItemId);

/// The objects of a level that agents can use. `A` is your own account of an action.
///
/// Any number of threads may [`pick`](Self::pick) at once. Then [`reserve`](Self::reserve) in the agents' order.
///
/// An agent's number has a dense slot below 2,000,000 in its low 32 bits. The high ones rise when the slot is reused,
/// and the new agent has none of the old one's secrets.
#[derive(Clone, Debug)]
pub struct SmartTerrain<A> {
    settings: SmartTerrainSettings,
    clock: FadingClock,
    /// The box around each object's spots.
    tree: Quadtree,
    /// By the index of the tree's item.
    objects: Vec<Option<Object<A>>>,
    holds: ByAgent<Option<Hold>>,
    /// By need. They only tell a search where it may stop.
    ceilings: Vec<Ceiling>,
}

impl<A> SmartTerrain<A> {
    /// One with no objects, for a level within a box. Objects may lie outside it, but many there make it slow.
    pub fn new(area: &Aabb, settings: SmartTerrainSettings) -> Result<Self, AiError> {
        settings.check()?;
        offer::check_place("a coordinate of the area", area.min)?;
        (0..3)
            .try_for_each(|axis| check_range("the far side of the area", area.max[axis], area.min[axis]..=FURTHEST))?;
        let tree = Quadtree::new(area, TreeSettings::default()).expect("the area has been checked");
        let clock = FadingClock::new(settings.half_life);
        Ok(Self { settings, clock, tree, objects: Vec::new(), holds: ByAgent::default(), ceilings: Vec::new() })
    }

    /// What it was made with.
    pub fn settings(&self) -> &SmartTerrainSettings {
        &self.settings
    }

    /// Adds an object, with from 1 to 65,535 spots and offers. As many agents can use it at once as it has spots,
    /// whichever offers they take up.
    pub fn add(
        &mut self,
        spots: impl IntoIterator<Item = Spot>,
        offers: impl IntoIterator<Item = Offer<A>>,
    ) -> Result<ObjectId, AiError> {
        let spots: Vec<_> = spots.into_iter().take(MOST_PARTS + 1).collect();
        let offers: Vec<_> = offers.into_iter().take(MOST_PARTS + 1).collect();
        check_count("spots", spots.len(), 1..=MOST_PARTS)?;
        check_count("offers", offers.len(), 1..=MOST_PARTS)?;
        spots.iter().try_for_each(Spot::check)?;
        offers.iter().try_for_each(Offer::check)?;

        for offer in &offers {
            for &Benefit { need, .. } in &offer.benefits {
                let parts = offer.benefits.iter().filter(|benefit| benefit.need == need);
                let most: f32 = parts.map(|benefit| benefit.advertised.max(benefit.delivered)).sum();
                let ceiling = self.ceiling(need);
                ceiling.offered = ceiling.offered.max(most);
            }
        }
        let bounds = Aabb::around(spots.iter().map(|spot| spot.position));
        let item = self.tree.insert(&bounds).expect("the spots have been checked");
        self.objects.resize_with(self.objects.len().max(item.index() + 1), || None);
        self.objects[item.index()] = Some(Object::new(spots, offers));
        Ok(ObjectId(item))
    }

    /// Takes an object away. Those who had reserved it have nothing.
    pub fn remove(&mut self, object: ObjectId) -> Result<(), AiError> {
        self.tree.remove(object.0).map_err(|_| AiError::NoSuchOffer)?;
        for user in self.objects[object.0.index()].take().into_iter().flat_map(|object| object.users).flatten() {
            self.release(user);
        }
        Ok(())
    }

    /// An object's offers, hidden or not. One that was removed has none.
    pub fn offers(&self, object: ObjectId) -> &[Offer<A>] {
        self.object(object).map_or(&[], |object| &object.offers)
    }

    /// Tells an agent the truth about one of an object's offers: that it is there, and what it really gives.
    pub fn reveal(&mut self, object: ObjectId, offer: usize, agent: u64) -> Result<(), AiError> {
        self.holds.check(agent)?;
        self.offers(object).get(offer).ok_or(AiError::NoSuchOffer)?;
        self.object_mut(object)?.add_insider(offer, agent);
        Ok(())
    }

    /// Whether an agent knows the truth about an offer, as all do about one that is neither hidden nor false.
    pub fn knows(&self, object: ObjectId, offer: usize, agent: u64) -> bool {
        self.object(object).is_ok_and(|object| {
            object.offers.get(offer).is_some_and(|known| !known.has_secret() || object.is_insider(offer, agent))
        })
    }

    /// Adds to what a place means for a need, such as -1 for safety where someone was robbed. Until it fades, everyone
    /// counts it as a benefit of each offer there. The amount is in `-1e6..=1e6`, and the sum is held to that.
    pub fn remember(&mut self, object: ObjectId, need: u8, amount: f32) -> Result<(), AiError> {
        check_range("the amount of a memory", amount, -GREATEST..=GREATEST)?;
        let clock = self.clock;
        let sum = self.object_mut(object)?.remember(need, amount, &clock);
        let ceiling = self.ceiling(need);
        ceiling.remembered = ceiling.remembered.max(sum);
        Ok(())
    }

    /// What is left of a place's memory for a need.
    pub fn memory(&self, object: ObjectId, need: u8) -> f32 {
        self.object(object).map_or(0.0, |object| object.memory(need, &self.clock))
    }

    /// Lets `dt` seconds go by, in `0..=1e9`. It touches no object.
    pub fn advance(&mut self, dt: f32) -> Result<(), AiError> {
        self.clock.advance(dt)
    }

    /// Feeds a hasher everything that later picks depend on. That leaves out your actions.
    pub fn hash_into(&self, hasher: &mut StateHasher) {
        let Self { settings, clock, tree: _, objects, holds, ceilings: _ } = self;
        hasher.write(&[settings.halving_distance, f32::from(settings.learning)]);
        clock.hash_into(hasher);
        for (index, object) in objects.iter().enumerate().filter_map(|(index, object)| Some((index, object.as_ref()?)))
        {
            hasher.write(&(index as u64));
            object.hash_into(hasher);
        }
        holds.hash_into(hasher, |hold, hasher| hasher.write(&hold.map_or(u16::MAX, |hold| hold.offer)));
    }

    fn object(&self, id: ObjectId) -> Result<&Object<A>, AiError> {
        self.tree.get(id.0).and_then(|_| self.objects[id.0.index()].as_ref()).ok_or(AiError::NoSuchOffer)
    }

    fn object_mut(&mut self, id: ObjectId) -> Result<&mut Object<A>, AiError> {
        self.tree.get(id.0).and_then(|_| self.objects[id.0.index()].as_mut()).ok_or(AiError::NoSuchOffer)
    }
}
