//! Keeps a navmesh's links, and keeps them anchored to it.
//!
//! An end is anchored to a point of the base mesh, so volumes never move it. They only cover it, or change which piece
//! of its face it is in. An end is known by a number: twice its link's place, plus one for the link's `end`.

mod anchors;
mod blockers;
mod link;

use throng_math::{Aabb, OutOfRange, Point3};
use throng_spatial::Bvh;

use self::anchors::Anchor;
pub use self::link::{Leap, Link, LinkId, LinkKind};
use crate::mesh::{Location, NavMesh, PolygonId};
use crate::tile::MAX_CELLS_FROM_ORIGIN;
use crate::{EditError, plan};

#[derive(Clone)]
pub(crate) struct Entry {
    pub id: LinkId,
    pub link: Link,
    /// `None` if either end has no ground near.
    anchors: Option<[Anchor; 2]>,
    /// How many solid volumes stand between the anchors.
    blockers: i32,
    /// The last revision at which a volume got out of its way.
    freed_at: u64,
}

#[derive(Clone, Default)]
pub(crate) struct Links {
    /// In the order of their ids.
    pub entries: Vec<Entry>,
    pub last_id: u32,
    /// The least that any costs for each metre that it covers in plan, or 1 if that is less.
    pub least_cost_per_metre: f32,
    /// The ends that are anchored, face by face.
    ends: Vec<u32>,
    /// Where each face's ends start, and where the last one's end.
    firsts: Vec<u32>,
    /// The entries by where they are in plan. It is made when a volume first needs it.
    index: Option<Bvh>,
}

impl Links {
    /// More than the number of any end.
    pub(crate) fn end_count(&self) -> usize {
        2 * self.entries.len()
    }

    pub(crate) fn push(&mut self, id: LinkId, link: Link) {
        self.entries.push(Entry { id, link, anchors: None, blockers: 0, freed_at: 0 });
        self.index = None;
    }

    /// Returns how many it removed.
    fn remove(&mut self, is_removed: impl Fn(&Entry) -> bool) -> usize {
        let count = self.entries.extract_if(.., |entry| is_removed(entry)).count();
        if count > 0 {
            self.index = None;
        }
        count
    }

    fn place_of(&self, id: LinkId) -> Option<usize> {
        self.entries.binary_search_by_key(&id, |entry| entry.id).ok()
    }

    #[inline]
    fn anchor(&self, end: u32) -> Option<&Anchor> {
        Some(&self.entries.get(end as usize / 2)?.anchors.as_ref()?[end as usize % 2])
    }

    #[inline]
    fn ends_on(&self, face: u32) -> &[u32] {
        &self.ends[self.firsts[face as usize] as usize..self.firsts[face as usize + 1] as usize]
    }

    pub(crate) fn faces_joined_to(&self, face: u32) -> impl Iterator<Item = u32> {
        self.ends_on(face).iter().filter_map(|&end| Some(self.anchor(end ^ 1)?.face))
    }

    pub(crate) fn file_by_face(&mut self, face_count: usize) {
        let anchored = (0..self.end_count() as u32).filter_map(|end| Some((self.anchor(end)?.face, end)));
        let mut filed: Vec<_> = anchored.collect();
        filed.sort_unstable();
        self.firsts = (0..=face_count as u32).map(|face| filed.partition_point(|end| end.0 < face) as u32).collect();
        self.ends = filed.into_iter().map(|(_, end)| end).collect();
        let per_metre = self.entries.iter().map(|entry| entry.link.cost / span([entry.link.start, entry.link.end]));
        self.least_cost_per_metre = per_metre.fold(1.0, f32::min);
    }
}

/// The distance between two points, seen from above.
fn span([from, to]: [Point3<f32>; 2]) -> f32 {
    plan::distance(plan::flatten(from), plan::flatten(to))
}

impl NavMesh {
    /// Adds a link. Each end is anchored to the nearest ground within half the agent's height, or two radii and two
    /// cells if that is more, and again whenever the ground changes.
    ///
    /// No polygon changes, but each call looks for the mesh's dead ends again, so add many with
    /// [`add_links`](Self::add_links).
    pub fn add_link(&mut self, link: Link) -> Result<LinkId, EditError> {
        self.add_links(&[link]).map(|ids| ids[0])
    }

    /// Adds some links, or none of them if one is faulty.
    pub fn add_links(&mut self, links: &[Link]) -> Result<Vec<LinkId>, EditError> {
        links.iter().try_for_each(|link| self.check_link(link))?;
        let last_id = u32::try_from(links.len()).ok().and_then(|count| self.links.last_id.checked_add(count));
        let last_id = last_id.ok_or(EditError::OutOfHandles)?;
        let ids: Vec<_> = (self.links.last_id..last_id).map(|before| LinkId(before + 1)).collect();
        let first = self.links.entries.len();
        ids.iter().zip(links).for_each(|(&id, &link)| self.links.push(id, link));
        self.links.last_id = last_id;
        self.rechart(&Vec::from_iter(first..self.links.entries.len()), &[]);
        Ok(ids)
    }

    /// Removes some links, and returns how many of them there were.
    pub fn remove_links(&mut self, ids: &[LinkId]) -> usize {
        let mut ids = ids.to_vec();
        ids.sort_unstable();
        let count = self.links.remove(|entry| ids.binary_search(&entry.id).is_ok());
        if count > 0 {
            self.rechart(&[], &[]);
        }
        count
    }

    /// Removes the automatic links that a change to the level within a box may have made wrong. The mesh must then be
    /// [recharted](Self::rechart).
    pub(crate) fn remove_automatic_links_near(&mut self, changed: &Aabb) {
        let (margin, height) = (self.eroded_width(), self.settings.agent_height);
        self.links.remove(|Entry { link, .. }| {
            let mut room = Aabb::around([link.start, link.end]).grown(margin);
            room.max.y += link.rise + height;
            link.is_automatic && plan::overlaps(&room, changed)
        });
    }

    /// A link as it was given.
    pub fn link(&self, id: LinkId) -> Option<&Link> {
        self.links.place_of(id).map(|place| &self.links.entries[place].link)
    }

    /// Every link, in the order in which they were added.
    pub fn links(&self) -> impl Iterator<Item = (LinkId, &Link)> {
        self.links.entries.iter().map(|entry| (entry.id, &entry.link))
    }

    /// Where a link's start and its end meet the mesh. `None` while it can't be taken: an end has no ground near, or an
    /// obstacle or a shut door covers one or stands between them.
    pub fn link_ends(&self, id: LinkId) -> Option<[Location; 2]> {
        let leap = self.leap(2 * self.links.place_of(id)? as u32)?;
        Some([leap.from, leap.to])
    }

    /// The links that can be taken from a polygon.
    pub fn links_from(&self, polygon: PolygonId) -> impl Iterator<Item = Leap> {
        let live = self.contains(polygon).then_some(polygon.index);
        live.into_iter().flat_map(|polygon| self.leaps_from(polygon)).map(|(_, leap)| leap)
    }

    /// The links that can be taken from a polygon, each with the number of the end that it starts at.
    #[inline]
    pub(crate) fn leaps_from(&self, polygon: u32) -> impl Iterator<Item = (u32, Leap)> {
        let ends = self.links.ends_on(self.polygons[polygon as usize].face).iter();
        ends.filter(move |&&end| self.links.anchor(end).is_some_and(|anchor| anchor.polygon == Some(polygon)))
            .filter_map(|&end| Some((end, self.leap(end)?)))
    }

    /// Whether a link from a polygon may have been off at some revision, and is on.
    pub(crate) fn has_gained_leaps_since(&self, polygon: u32, revision: u64) -> bool {
        self.leaps_from(polygon).any(|(end, _)| self.links.entries[end as usize / 2].freed_at > revision)
    }

    /// The leap from an end, if its link can be taken that way.
    pub(crate) fn leap(&self, end: u32) -> Option<Leap> {
        let Entry { id, link, blockers, .. } = self.links.entries.get(end as usize / 2)?;
        if *blockers > 0 || (end % 2 == 1 && !link.is_two_way) {
            return None;
        }
        let place = |end: u32| {
            let anchor = self.links.anchor(end)?;
            Some(Location { polygon: self.id(anchor.polygon?), position: anchor.position })
        };
        let (from, to) = (place(end)?, place(end ^ 1)?);
        let added = span([from.position, to.position]) - span([link.start, link.end]);
        Some(Leap { link: *id, kind: link.kind, from, to, cost: link.cost + added.max(0.0), rise: link.rise })
    }

    pub(crate) fn check_link(&self, link: &Link) -> Result<(), EditError> {
        let limit = MAX_CELLS_FROM_ORIGIN * self.grid.cell_size;
        if !link.start.iter().chain(link.end.iter()).all(|along| along.abs() <= limit) {
            return Err(EditError::TooFar { limit });
        }
        OutOfRange::check("a link's cost", link.cost, OutOfRange::NOT_NEGATIVE)?;
        Ok(OutOfRange::check("a link's rise", link.rise, OutOfRange::NOT_NEGATIVE)?)
    }
}
