//! Keeps a navmesh's links, and keeps them anchored to it.
//!
//! An end is anchored to a point of the base mesh, so volumes never move it. They only cover it, or change which piece
//! of its face it is in. An end is known by a number: twice its link's place, plus one for the link's `end`.

mod link;

use throng_math::Point3;

pub use self::link::{Leap, Link, LinkId, LinkKind};
use crate::EditError;
use crate::carve::Volume;
use crate::mesh::{Location, NavMesh, PolygonId};
use crate::plan;
use crate::query::nearest::closest_in;
use crate::tile::MAX_CELLS_FROM_ORIGIN;

#[derive(Clone, Copy)]
struct Anchor {
    face: u32,
    position: Point3<f32>,
    /// `None` while it is covered.
    polygon: Option<u32>,
}

#[derive(Clone)]
pub(crate) struct Entry {
    pub id: LinkId,
    pub link: Link,
    /// `None` if either end has no ground near.
    anchors: Option<[Anchor; 2]>,
    /// How many solid volumes stand between the anchors.
    blockers: i32,
}

impl Entry {
    fn is_blocked_by(&self, volume: &Volume, slack: f32) -> bool {
        !matches!(self.link.kind, LinkKind::Custom(_))
            && self.anchors.is_some_and(|ends| volume.is_between(ends.map(|end| end.position), slack))
    }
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
}

impl Links {
    /// More than the number of any end.
    pub(crate) fn end_count(&self) -> usize {
        2 * self.entries.len()
    }

    pub(crate) fn push(&mut self, id: LinkId, link: Link) {
        self.entries.push(Entry { id, link, anchors: None, blockers: 0 });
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

    /// Counts a solid volume in or out for each link that it stands in the way of.
    pub(crate) fn count_blocker(&mut self, volume: &Volume, change: i32, slack: f32) {
        for entry in self.entries.iter_mut().filter(|entry| entry.is_blocked_by(volume, slack)) {
            entry.blockers += change;
        }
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
    /// A call takes time in proportion to the whole mesh, so add many with [`add_links`](Self::add_links).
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
        self.anchor_links(first);
        self.update_all();
        Ok(ids)
    }

    /// Removes some links, and returns how many of them there were.
    pub fn remove_links(&mut self, ids: &[LinkId]) -> usize {
        let (mut ids, before) = (ids.to_vec(), self.links.entries.len());
        ids.sort_unstable();
        self.links.entries.retain(|entry| ids.binary_search(&entry.id).is_err());
        self.update_all();
        before - self.links.entries.len()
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
            return Err(EditError::OutOfRange { limit });
        }
        let faulty =
            [("cost", link.cost), ("rise", link.rise)].into_iter().find(|(_, value)| !(0.0..=f32::MAX).contains(value));
        faulty.map_or(Ok(()), |(name, value)| Err(EditError::LinkNumber { name, value }))
    }

    /// Anchors the links from some place on to the base mesh.
    pub(crate) fn anchor_links(&mut self, first: usize) {
        let reach = self.eroded_width().max(self.settings.agent_height / 2.0);
        let anchor = |point: Point3<f32>| {
            let (face, at) = self.base.nearest(point, reach)?;
            let position = plan::lift(at, self.base.faces[face as usize].ground.height_at(at));
            Some(Anchor { face, position, polygon: None })
        };
        for entry in &mut self.links.entries[first..] {
            entry.anchors = anchor(entry.link.start).zip(anchor(entry.link.end)).map(Into::into);
            let solids = self.volumes.by_id.values().filter(|volume| self.volumes.is_solid(volume));
            entry.blockers = solids.filter(|volume| entry.is_blocked_by(volume, self.tolerance)).count() as i32;
        }
    }

    /// Finds which of a face's polygons each end on it is in.
    pub(crate) fn settle_links_on(&mut self, face: u32) {
        for index in 0..self.links.ends_on(face).len() {
            let end = self.links.ends_on(face)[index];
            let Some(at) = self.links.anchor(end).map(|anchor| plan::flatten(anchor.position)) else { continue };
            let gap = |&polygon: &u32| (plan::distance(closest_in(self.sides_of(polygon), at), at), polygon);
            let nearest = self.faces[face as usize].polygons().iter().map(gap).min_by(|a, b| a.0.total_cmp(&b.0));
            if let Some(anchors) = &mut self.links.entries[end as usize / 2].anchors {
                anchors[end as usize % 2].polygon = nearest.filter(|near| near.0 <= self.tolerance).map(|near| near.1);
            }
        }
    }
}
