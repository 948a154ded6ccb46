//! Where leaves meet: each node's section, cut up by the planes below it, less the walls that lie in it.

use throng_jobs::Jobs;

use super::{Face, Partition, Role};
use crate::geometry::{Plane, Vec3, winding};
use crate::tree::{Link, NOWHERE, Node};

/// In metres: the rounding of cuts in `f64`.
const ROUNDING: f64 = 1e-8;
/// How far a wall reaches past its edges, in tolerances. This closes the cracks at T-junctions.
const WALL_OVERLAP: f64 = 2.0;

/// A convex polygon that two leaves share.
#[derive(Clone, Debug)]
pub(crate) struct Opening {
    pub(crate) node: u32,
    /// In front of the node's plane, and behind it.
    pub(crate) leaves: [u32; 2],
    /// The door that covers all of it.
    pub(crate) door: Option<u32>,
    pub(crate) corners: Vec<Vec3>,
}

impl Partition {
    /// All that no wall covers, in the order of the nodes.
    pub(crate) fn openings(&self, jobs: &Jobs) -> Vec<Opening> {
        self.meetings(true, jobs)
    }

    /// The corners of each leaf, with repeats.
    pub(crate) fn leaf_corners(&self, jobs: &Jobs) -> Vec<Vec<Vec3>> {
        let mut corners = vec![Vec::new(); self.leaf_count];
        for meeting in self.meetings(false, jobs) {
            for leaf in meeting.leaves.into_iter().filter(|&leaf| leaf != NOWHERE) {
                corners[leaf as usize].extend(&meeting.corners);
            }
        }
        corners
    }

    fn meetings(&self, covered: bool, jobs: &Jobs) -> Vec<Opening> {
        let nodes: Vec<u32> = (0..self.cuts.len() as u32).collect();
        let found = jobs.map(&nodes, |&node| {
            let (cut, Node { plane, children: [front, back] }) =
                (&self.cuts[node as usize], self.tree.nodes[node as usize]);
            let mut covers: Vec<&Face> = cut.covers.iter().filter(|_| covered).collect();
            covers.sort_by_key(|face| face.role);
            let mut openings = Vec::new();
            self.descend(front, plane.normal, &cut.section, &covers, &mut |ahead, part, covers| {
                self.descend(back, -plane.normal, part, covers, &mut |behind, part, covers| {
                    self.uncover(part, covers, |corners, door| {
                        openings.push(Opening { node, leaves: [ahead, behind], door, corners });
                    });
                });
            });
            openings
        });
        found.into_iter().flatten().collect()
    }

    /// Visits the leaves that a polygon has on its side `towards`, with its part in each and the covers near that.
    fn descend(
        &self,
        link: Link,
        towards: Vec3,
        corners: &[Vec3],
        covers: &[&Face],
        visit: &mut impl FnMut(u32, &[Vec3], &[&Face]),
    ) {
        let Node { plane, children } = match link {
            _ if corners.is_empty() => return,
            Link::Leaf(leaf) => return visit(leaf, corners, covers),
            Link::Node(node) => &self.tree.nodes[node as usize],
        };
        let (least, greatest) = plane.span(corners);
        let side = match (greatest > ROUNDING, least < -ROUNDING) {
            (false, false) => usize::from(plane.normal.dot(towards) < 0.0),
            (true, false) => 0,
            (false, true) => 1,
            (true, true) => {
                let reach = WALL_OVERLAP * self.space.tolerance;
                for (&child, plane) in children.iter().zip([*plane, plane.flipped()]) {
                    let near: Vec<_> =
                        covers.iter().copied().filter(|face| plane.span(&face.corners).1 > -reach).collect();
                    self.descend(child, towards, &winding::front(corners, &plane), &near, visit);
                }
                return;
            }
        };
        self.descend(children[side], towards, corners, covers, visit);
    }

    /// Cuts a polygon by covers, walls first, and gives each piece that is under a door or under nothing.
    fn uncover(&self, corners: &[Vec3], covers: &[&Face], mut keep: impl FnMut(Vec<Vec3>, Option<u32>)) {
        let mut open = vec![corners.to_vec()];
        for cover in covers {
            let fences = winding::fences(&cover.corners, cover.plane.normal);
            let fences: Vec<Plane> = fences.map(|fence| fence.advanced(WALL_OVERLAP * self.space.tolerance)).collect();
            for piece in std::mem::take(&mut open) {
                if let (Some(under), Role::Door(door)) = (subtract(piece, &fences, &mut open), cover.role) {
                    keep(under, Some(door));
                }
            }
            if open.is_empty() {
                return;
            }
        }
        for piece in open {
            keep(piece, None);
        }
    }
}

/// Adds the parts of a polygon that are outside some fences to `outside`, and returns the part within, if any.
fn subtract(polygon: Vec<Vec3>, fences: &[Plane], outside: &mut Vec<Vec<Vec3>>) -> Option<Vec<Vec3>> {
    let is_apart = fences.len() < 3 || fences.iter().any(|fence| fence.span(&polygon).0 >= 0.0);
    if is_apart || winding::within(polygon.clone(), fences).is_empty() {
        outside.push(polygon);
        return None;
    }
    let mut within = polygon;
    for fence in fences {
        if fence.span(&within).1 > ROUNDING {
            outside.push(winding::front(&within, fence));
            within = winding::front(&within, &fence.flipped());
        }
    }
    Some(within)
}
