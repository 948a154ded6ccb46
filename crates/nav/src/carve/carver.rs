//! Cuts volumes out of a face. Each edge of an outline in turn splits off what lies outside it, so every piece is
//! convex, and what is left at the end is inside.

use std::ops::Range;

use super::carving::{Carving, Line, Mark, Piece, PieceEdge};
use super::outline::{Blade, Outline, exact};
use super::volume::{Effect, Volume};
use crate::mesh::NavMesh;
use crate::plan::{self, Point, Vector};

/// A corner of a piece, and the line of the edge that starts there.
#[derive(Clone, Copy)]
struct Corner {
    at: Point,
    line: u32,
}

/// A piece that later volumes may cut further.
#[derive(Clone)]
struct Draft {
    /// None are left once it is cut or removed.
    corners: Range<usize>,
    /// The least and the greatest corner of the box around it.
    bounds: [Point; 2],
    mark: Mark,
}

/// Where a piece lies with respect to a blade's line.
enum Split {
    Outside,
    Inside,
    Both { outside: Range<usize>, inside: Range<usize> },
}

#[derive(Clone, Default)]
pub(crate) struct Carver {
    corners: Vec<Corner>,
    drafts: Vec<Draft>,
    depths: Vec<f64>,
    /// A corner this near to a line is on it. Metres.
    slack: f64,
}

/// The slack with which a face is cut. It depends on nothing but the face.
fn slack_of(navmesh: &NavMesh, face: u32) -> f64 {
    let bounds = navmesh.base.index.bounds_of(face);
    let farthest = (-bounds.min.x).max(-bounds.min.z).max(bounds.max.x).max(bounds.max.z);
    f64::from(plan::rounding_at(farthest, navmesh.grid.cell_size)) / 2.0
}

/// Whether a volume takes anything from a face.
pub(super) fn cuts(navmesh: &NavMesh, face: u32, volume: &Volume) -> bool {
    let edges = navmesh.base.sides_of(face).iter().map(|side| (side.start, side.direction));
    let outline = volume.outline_on(&navmesh.base.faces[face as usize].ground);
    outline.is_some_and(|outline| outline.overlaps(edges, slack_of(navmesh, face)))
}

impl Carver {
    pub(crate) fn carve(&mut self, navmesh: &NavMesh, face: u32, carving: &mut Carving) {
        let (base, sides) = (&navmesh.base.faces[face as usize], navmesh.base.sides_of(face));
        carving.lines.clear();
        carving.lines.extend(sides.iter().map(|side| Line::new([side.start, side.end], side.direction)));
        carving.side_count = sides.len() as u32;
        self.slack = slack_of(navmesh, face);
        self.corners.clear();
        self.corners.extend(sides.iter().zip(0..).map(|(side, line)| Corner { at: side.start, line }));
        self.drafts.clear();
        self.keep(0..sides.len(), Mark::default());

        for turn in &navmesh.faces[face as usize].volumes {
            let volume = navmesh.volumes.of(turn);
            let Some(outline) = volume.outline_on(&base.ground) else { continue };
            let [min, max] = [volume.reach.min, volume.reach.max].map(plan::flatten);
            for index in 0..self.drafts.len() {
                let Draft { bounds: [low, high], mark, .. } = self.drafts[index];
                if (low.x < max.x) & (low.y < max.y) & (min.x < high.x) & (min.y < high.y) {
                    let inside = (!navmesh.volumes.is_solid(volume)).then(|| marked(mark, volume.effect));
                    self.cut(index, &outline, inside, &mut carving.lines);
                }
            }
            self.drafts.retain(|draft| !draft.corners.is_empty());
        }
        self.finish(base.signature, carving);
    }

    /// Replaces a draft by its parts outside an outline, and by the part inside if that has a mark.
    fn cut(&mut self, index: usize, outline: &Outline, inside_mark: Option<Mark>, lines: &mut Vec<Line>) {
        let Draft { corners: mut rest, mark, .. } = self.drafts[index].clone();
        let edges = self.corners[rest.clone()].iter().map(|corner| (corner.at, lines[corner.line as usize].direction));
        if !outline.overlaps(edges, self.slack) {
            return;
        }
        self.drafts[index].corners = 0..0;
        for blade in &outline.blades {
            match self.split(rest.clone(), blade, lines) {
                Split::Outside => return self.keep(rest, mark),
                Split::Inside => {}
                Split::Both { outside, inside } => {
                    self.keep(outside, mark);
                    rest = inside;
                }
            }
        }
        if let Some(mark) = inside_mark {
            self.keep(rest, mark);
        }
    }

    fn split(&mut self, ring: Range<usize>, blade: &Blade, lines: &mut Vec<Line>) -> Split {
        let corners = &self.corners[ring.clone()];
        self.depths.clear();
        self.depths.extend(corners.iter().map(|corner| blade.depth(corner.at)));
        let (depths, slack, count) = (&self.depths, self.slack, ring.len());
        let outermost = (1..count).fold(0, |least, index| if depths[index] < depths[least] { index } else { least });
        let deepest = depths.iter().fold(f64::NEG_INFINITY, |most, &depth| if depth > most { depth } else { most });
        if depths[outermost] >= -slack {
            return Split::Inside;
        } else if deepest <= slack {
            return Split::Outside;
        }

        // The corners on either side of the run that is outside, and where the line passes before or at each.
        let after = |index: usize| if index + 1 == count { 0 } else { index + 1 };
        let before = |index: usize| if index == 0 { count - 1 } else { index - 1 };
        let (mut last_in, mut first_in) = (outermost, outermost);
        while depths[last_in] < -slack {
            last_in = before(last_in);
        }
        while depths[first_in] < -slack {
            first_in = after(first_in);
        }
        let [leaving, entering] = [corners[last_in].line, corners[before(first_in)].line];
        let [exit, entry] = [(last_in, leaving), (first_in, entering)].map(|(index, line)| {
            if depths[index] <= slack { corners[index].at } else { crossing(&lines[line as usize], blade) }
        });
        if exit == entry {
            // Only a tip that is too thin for an `f32` crosses the line.
            return if deepest < -depths[outermost] { Split::Outside } else { Split::Inside };
        } else if !blade.meets([exit, entry], slack) {
            // Other blades will take off all that this one would.
            return Split::Inside;
        }

        let (cut, direction) = (lines.len() as u32, Vector::new(blade.direction.x as f32, blade.direction.y as f32));
        lines.extend([Line::new([exit, entry], direction), Line::new([exit, entry], -direction)]);
        let outside = [Corner { at: entry, line: cut + 1 }, Corner { at: exit, line: leaving }];
        let outside = self.join(outside, &ring, [after(last_in), first_in]);
        let end = if self.corners[ring.start + last_in].at == exit { last_in } else { after(last_in) };
        let inside = if self.corners[ring.start + first_in].at == entry {
            self.join([Corner { at: exit, line: cut }], &ring, [first_in, end])
        } else {
            self.join([Corner { at: exit, line: cut }, Corner { at: entry, line: entering }], &ring, [first_in, end])
        };
        Split::Both { outside, inside }
    }

    /// A ring of some new corners, and then those of another ring from one place round to just before another.
    #[inline]
    fn join<const N: usize>(&mut self, new: [Corner; N], ring: &Range<usize>, [from, to]: [usize; 2]) -> Range<usize> {
        let first = self.corners.len();
        self.corners.extend(new);
        let mut index = from;
        while index != to {
            self.corners.push(self.corners[ring.start + index]);
            index = if index + 1 == ring.len() { 0 } else { index + 1 };
        }
        first..self.corners.len()
    }

    fn keep(&mut self, corners: Range<usize>, mark: Mark) {
        let ring = &self.corners[corners.clone()];
        let bounds =
            ring.iter().fold([ring[0].at; 2], |[low, high], corner| [low.inf(&corner.at), high.sup(&corner.at)]);
        self.drafts.push(Draft { corners, bounds, mark });
    }

    fn finish(&self, face_signature: u64, carving: &mut Carving) {
        carving.pieces.clear();
        carving.edges.clear();
        for (Draft { corners, mark, .. }, piece) in self.drafts.iter().zip(0..) {
            let door = mark.door.map_or(0, |door| u64::from(door) + 1);
            let mut signature = plan::mix(face_signature, door << u8::BITS | u64::from(mark.area));
            let first = carving.edges.len();
            for (start, end) in plan::ring_pairs(&self.corners[corners.clone()]) {
                let line = &mut carving.lines[start.line as usize];
                let next = std::mem::replace(&mut line.first_edge, carving.edges.len() as u32);
                carving.edges.push(PieceEdge { start: start.at, end: end.at, line: start.line, piece, next });
                signature = plan::mix(signature, plan::bits(start.at));
            }
            carving.pieces.push(Piece { edges: first..carving.edges.len(), mark: *mark, signature });
        }
    }
}

fn marked(mark: Mark, effect: Effect) -> Mark {
    match effect {
        Effect::Area(area) => Mark { area, ..mark },
        Effect::Door(door) => Mark { door: Some(door), ..mark },
        Effect::Obstacle => mark,
    }
}

/// Where a blade's line crosses another, to the same bits for whichever piece asks.
#[inline]
fn crossing(line: &Line, blade: &Blade) -> Point {
    let [from, to] = line.ends.map(|end| blade.depth(end));
    let [start, end] = line.ends.map(exact);
    let at = start + (end - start) * (from / (from - to));
    Point::new(at.x as f32, at.y as f32)
}
