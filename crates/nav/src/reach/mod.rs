//! The connected parts of a navmesh, which tell whether a goal can be reached before any search begins.

mod census;
mod closure;
mod labels;

use std::sync::OnceLock;

use throng_math::Rng;

use self::census::Census;
use self::closure::Closure;
pub(crate) use self::labels::Flood;
use crate::mesh::{Location, NavMesh};

/// A part of a navmesh within which every place can be walked to from every other, and from which no other can.
///
/// Roofs and table tops are regions of their own, and so is the floor inside a pillar that stands on it. A region
/// outlives any change that neither splits it nor joins it to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Region(u32);

impl Region {
    /// That of a polygon that is gone, or too new to have one.
    const NONE: Self = Self(u32::MAX);
}

/// Each polygon's region is kept up to date. The rest is worked out when it is first asked for after a change.
#[derive(Clone, Default)]
pub(crate) struct Regions {
    pub of_polygon: Vec<Region>,
    label_count: u32,
    census: OnceLock<Census>,
    closure: OnceLock<Closure>,
}

impl NavMesh {
    /// The region that a location is in, or `None` if it is stale.
    #[inline]
    pub fn region(&self, location: Location) -> Option<Region> {
        self.contains(location.polygon).then(|| self.regions.of_polygon[location.polygon.index as usize])
    }

    /// Every region.
    pub fn regions(&self) -> impl Iterator<Item = Region> {
        self.census().regions.iter().copied()
    }

    /// The region with the most area. If there is no ground, it is one that this navmesh lacks.
    pub fn largest_region(&self) -> Region {
        self.census().largest
    }

    /// A region's area in square metres, seen from above. Zero for one that this navmesh lacks.
    pub fn region_area(&self, region: Region) -> f32 {
        self.census().area(region) as f32
    }

    /// Whether there is a way from one region to another, by any links that can be taken. It takes no search.
    #[inline]
    pub fn can_reach(&self, from: Region, to: Region) -> bool {
        from == to
            || !self.links.entries.is_empty() && self.regions.closure.get_or_init(|| Closure::of(self)).leads(from, to)
    }

    /// The regions that can be reached from one, and from which there is no way back to it.
    pub fn traps(&self, home: Region) -> Vec<Region> {
        self.regions().filter(|&region| self.can_reach(home, region) && !self.can_reach(region, home)).collect()
    }

    /// A place in a region, each square metre as likely as any other. `None` for a region that this navmesh lacks.
    pub fn random_point(&self, region: Region, rng: &mut Rng) -> Option<Location> {
        self.census().random_point(self, region, rng)
    }

    /// A place that can be reached from another, by links too, each square metre as likely as any other. `None` if the
    /// location is stale.
    pub fn random_reachable_point(&self, from: Location, rng: &mut Rng) -> Option<Location> {
        let home = self.region(from)?;
        let areas = || {
            let reachable = self.regions().filter(move |&region| self.can_reach(home, region));
            reachable.map(|region| (region, self.census().area(region)))
        };
        let mut remaining = areas().map(|(_, area)| area).sum::<f64>() * f64::from(rng.unit());
        let drawn = areas().find(|(_, area)| {
            remaining -= area;
            remaining < 0.0
        });
        self.random_point(drawn.map_or(home, |(region, _)| region), rng)
    }

    fn census(&self) -> &Census {
        self.regions.census.get_or_init(|| Census::of(self))
    }
}
