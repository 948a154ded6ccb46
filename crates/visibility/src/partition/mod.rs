//! Cuts space by the planes of faces until no face crosses a leaf.
//!
//! The upper planes are *structural*: they cut the level into convex tiles, and portals lie in them. The planes below
//! only tell which parts of a tile are joined to each other.

mod choice;
mod face;
mod openings;

use throng_jobs::Jobs;

use crate::geometry::{Bounds, PARALLEL, Plane, Vec3, winding};
use crate::tree::{Link, MAX_DEPTH, NOWHERE, Node, Tree};

pub(crate) use choice::Tiling;
pub(crate) use face::{Face, Role};
pub(crate) use openings::Opening;

/// With fewer faces than this, a subtree isn't worth a job.
const FACES_PER_JOB: usize = 256;
/// A tile keeps this many of its largest faces. Any more are a dense prop, which hides little and cuts slowly.
const MOST_FACES_IN_TILE: usize = 3000;

/// The box that is cut up, and how finely.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Space {
    pub(crate) bounds: Bounds,
    /// In metres. A face that is this near a plane lies in it.
    pub(crate) tolerance: f64,
}

impl Space {
    /// How far the cells reach past the geometry, in metres, so that those who stand on top of it are in one.
    const HEADROOM: f64 = 4.0;
    const LEAST_TOLERANCE: f64 = 1e-4;
    /// The tolerance for each metre from the origin: a few roundings of an `f32`.
    const RELATIVE_TOLERANCE: f64 = 4e-7;

    pub(crate) fn around<'a>(points: impl IntoIterator<Item = &'a Vec3>) -> Self {
        let tight = Bounds::around(points);
        let bounds = if tight.min.is_finite() { tight } else { Bounds::at(Vec3::default()) }.grown(Self::HEADROOM);
        let farthest = bounds.min.abs().max(bounds.max.abs()).greatest();
        Self { bounds, tolerance: Self::LEAST_TOLERANCE.max(farthest * Self::RELATIVE_TOLERANCE) }
    }
}

/// What the bake knows of a node besides its plane.
#[derive(Debug)]
struct Cut {
    /// The part of the plane that is in the node's volume.
    section: Vec<Vec3>,
    /// The walls and doors that lie in it.
    covers: Vec<Face>,
    is_structural: bool,
}

/// A tree whose leaves each have a number of their own, but for those beyond the space, which are [`NOWHERE`].
#[derive(Debug)]
pub(crate) struct Partition {
    pub(crate) tree: Tree,
    pub(crate) leaf_count: usize,
    pub(crate) space: Space,
    /// One for each node.
    cuts: Vec<Cut>,
}

/// A subtree while it is built.
struct Branch {
    plane: Plane,
    cut: Cut,
    children: [Option<Box<Branch>>; 2],
}

impl Partition {
    pub(crate) fn new(mut faces: Vec<Face>, space: Space, tiling: Tiling, jobs: &Jobs) -> Self {
        faces.sort_by_key(|face| face.plane_key);
        let sides = space.bounds.sides();
        let branch = Builder { space, tiling, jobs }.grow(faces, &sides, true);

        let tree = Tree { nodes: Vec::new(), root: Link::Leaf(NOWHERE) };
        let mut partition = Self { tree, leaf_count: 0, space, cuts: Vec::new() };
        partition.tree.root = partition.add_branch(branch);
        for side in &sides {
            let section = winding::within(side.square_over(&space.bounds), sides.iter().filter(|&other| other != side));
            let cut = Cut { section, covers: Vec::new(), is_structural: true };
            partition.tree.root = partition.add_node(*side, cut, [Link::Leaf(NOWHERE), partition.tree.root]);
        }
        partition
    }

    pub(crate) fn is_structural(&self, node: u32) -> bool {
        self.cuts[node as usize].is_structural
    }

    fn add_branch(&mut self, branch: Option<Box<Branch>>) -> Link {
        let Some(branch) = branch else {
            self.leaf_count += 1;
            return Link::Leaf(self.leaf_count as u32 - 1);
        };
        let children = branch.children.map(|child| self.add_branch(child));
        self.add_node(branch.plane, branch.cut, children)
    }

    fn add_node(&mut self, plane: Plane, cut: Cut, children: [Link; 2]) -> Link {
        self.tree.nodes.push(Node { plane, children });
        self.cuts.push(cut);
        Link::Node(self.cuts.len() as u32 - 1)
    }
}

struct Builder<'a> {
    space: Space,
    tiling: Tiling,
    jobs: &'a Jobs,
}

impl Builder<'_> {
    /// Divides the volume behind the planes of `hull`. `None` is a leaf.
    fn grow(&self, mut faces: Vec<Face>, hull: &[Plane], above_tiles: bool) -> Option<Box<Branch>> {
        if faces.is_empty() || hull.len() >= MAX_DEPTH {
            return None;
        }
        let structural = if above_tiles { self.tiling.choose(&faces, hull, &self.space) } else { None };
        if structural.is_none() {
            Face::keep_largest_walls(&mut faces, MOST_FACES_IN_TILE);
        }
        let plane = structural.or_else(|| choice::fewest_cuts(&faces, self.space.tolerance))?;
        let section = winding::within(plane.square_over(&self.space.bounds), hull.iter().rev());

        let is_large = faces.len() >= FACES_PER_JOB;
        let ([front, back], covers) = self.divide(faces, &plane);
        let is_structural = structural.is_some();
        let grow_front = || self.grow(front, &[hull, &[plane.flipped()]].concat(), is_structural);
        let grow_back = || self.grow(back, &[hull, &[plane]].concat(), is_structural);
        let children = if is_large { self.jobs.join(grow_front, grow_back) } else { (grow_front(), grow_back()) };
        Some(Box::new(Branch { plane, cut: Cut { section, covers, is_structural }, children: children.into() }))
    }

    /// The faces in front of a plane and behind it, and those that cover a part of it.
    fn divide(&self, faces: Vec<Face>, plane: &Plane) -> ([Vec<Face>; 2], Vec<Face>) {
        let tolerance = self.space.tolerance;
        let (mut front, mut back, mut covers) = (Vec::new(), Vec::new(), Vec::new());
        for face in faces {
            let (least, greatest) = plane.span(&face.corners);
            let touches = least <= tolerance && greatest >= -tolerance;
            if touches && face.role.covers() && face.plane.normal.dot(plane.normal).abs() > PARALLEL {
                // A face that is all but in the plane covers it as far as it stays near.
                let slab = [plane.advanced(2.0 * tolerance), plane.flipped().advanced(2.0 * tolerance)];
                covers.extend(face.part(winding::within(face.corners.clone(), &slab)));
            }
            match (greatest > tolerance, least < -tolerance) {
                (false, false) => {}
                (true, false) => front.push(face),
                (false, true) => back.push(face),
                (true, true) => {
                    front.extend(face.part(winding::front(&face.corners, plane)));
                    back.extend(face.part(winding::front(&face.corners, &plane.flipped())));
                }
            }
        }
        ([front, back], covers)
    }
}
