//! Where the ends of links meet the mesh.

use throng_math::{Aabb, Point3};

use crate::mesh::NavMesh;
use crate::plan;
use crate::query::nearest::closest_in;

#[derive(Clone, Copy)]
pub(super) struct Anchor {
    pub face: u32,
    pub position: Point3<f32>,
    /// `None` while it is covered.
    pub polygon: Option<u32>,
}

impl NavMesh {
    /// How far from an end of a link its anchor may be, in metres.
    pub(super) fn anchor_reach(&self) -> f32 {
        self.eroded_width().max(self.settings.agent_height / 2.0)
    }

    /// Anchors a link to the base mesh. Its ends must then be [settled](Self::settle_link).
    pub(crate) fn anchor_link(&mut self, place: usize) {
        let anchor = |point: Point3<f32>| {
            let (face, at) = self.base.nearest(point, self.anchor_reach())?;
            let position = plan::lift(at, self.base.faces[face as usize].ground.height_at(at));
            Some(Anchor { face, position, polygon: None })
        };
        let link = self.links.entries[place].link;
        self.links.entries[place].anchors = anchor(link.start).zip(anchor(link.end)).map(Into::into);
        self.count_blockers_of(place);
    }

    /// Carries anchors over to a new base mesh, given the new number of each face that is as it was, and the box round
    /// the faces that are not. Returns the places of the links that have to be anchored again.
    pub(crate) fn carry_anchors_over(&mut self, renumbered: &[Option<u32>], changed: &Aabb) -> Vec<usize> {
        let unsettled = changed.grown(self.anchor_reach());
        let mut loose = Vec::new();
        for (place, entry) in self.links.entries.iter_mut().enumerate() {
            let carry = |anchor: Anchor| Some(Anchor { face: (*renumbered.get(anchor.face as usize)?)?, ..anchor });
            let is_far = !unsettled.contains(entry.link.start) && !unsettled.contains(entry.link.end);
            entry.anchors =
                entry.anchors.filter(|_| is_far).and_then(|[start, end]| Some([carry(start)?, carry(end)?]));
            loose.extend(entry.anchors.is_none().then_some(place));
        }
        loose
    }

    /// Finds which polygon each end of a link is in.
    pub(crate) fn settle_link(&mut self, place: usize) {
        (0..2).for_each(|end| self.settle(2 * place as u32 + end));
    }

    /// Finds which of a face's polygons each end on it is in.
    pub(crate) fn settle_links_on(&mut self, face: u32) {
        for index in 0..self.links.ends_on(face).len() {
            self.settle(self.links.ends_on(face)[index]);
        }
    }

    fn settle(&mut self, end: u32) {
        let Some(&Anchor { face, position, polygon: before }) = self.links.anchor(end) else { return };
        let at = plan::flatten(position);
        let gap = |&polygon: &u32| (plan::distance(closest_in(self.sides_of(polygon), at), at), polygon);
        let nearest = self.faces[face as usize].polygons().iter().map(gap).min_by(|a, b| a.0.total_cmp(&b.0));
        let polygon = nearest.filter(|&(gap, _)| gap <= self.tolerance).map(|(_, polygon)| polygon);

        let revision = self.revision();
        let entry = &mut self.links.entries[end as usize / 2];
        if let Some(anchors) = &mut entry.anchors {
            anchors[end as usize % 2].polygon = polygon;
        }
        if before.is_none() && polygon.is_some() {
            entry.freed_at = revision;
        }
    }
}
