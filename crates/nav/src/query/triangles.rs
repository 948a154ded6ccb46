//! The navmesh as triangles, for drawing and export.

use throng_math::Point3;

use crate::ground::Ground;
use crate::mesh::NavMesh;
use crate::plan::{self, Point};

/// Uneven ground is cut into pieces until they are this many cells wide, or flat enough.
const FINEST_PIECE: f32 = 2.0;
/// Pieces wider than this many cells are cut whatever their middles say, since a bump could hide between the probes.
const COARSEST_PIECE: f32 = 16.0;
/// How far a piece may stray from the ground, in cell heights.
const MAX_SAG: f32 = 4.0;

impl NavMesh {
    /// Its surface, counter-clockwise seen from above. Polygons on uneven ground are cut up to follow it.
    pub fn triangles(&self) -> Vec<[Point3<f32>; 3]> {
        let mut triangles = Vec::new();
        for polygon in self.polygons().map(|id| &self.polygons[id.index as usize]) {
            let mut pieces = vec![self.sides_in(polygon).iter().map(|side| side.start).collect::<Vec<_>>()];
            while let Some(piece) = pieces.pop() {
                if let Some(halves) = self.halve_if_uneven(&piece, &polygon.ground) {
                    pieces.extend(halves);
                    continue;
                }
                let fan = piece.windows(2).map(|side| [piece[0], side[0], side[1]]);
                let fan = fan.filter(|&[a, b, c]| plan::side(a, b, c) > 0.0);
                triangles.extend(fan.map(|corners| corners.map(|at| plan::lift(at, polygon.ground.height_at(at)))));
            }
        }
        triangles
    }

    fn halve_if_uneven(&self, piece: &[Point], ground: &Ground) -> Option<[Vec<Point>; 2]> {
        let (low, high) = piece.iter().fold((piece[0], piece[0]), |(low, high), at| (low.inf(at), high.sup(at)));
        let (axis, width) = (high - low).argmax();
        let cells = width / self.grid.cell_size;
        let sags = |a: &Point, b: &Point| {
            let [start, middle, end] = [0.0, 0.5, 1.0].map(|share| ground.height_at(plan::along(*a, *b, share)));
            (middle - (start + end) / 2.0).abs() > MAX_SAG * self.settings.effective_cell_height()
        };
        let is_uneven = || cells > COARSEST_PIECE || piece.iter().any(|a| piece.iter().any(|b| sags(a, b)));
        let middle = low[axis] + width / 2.0;
        let half = |sign: f32| plan::clip(piece, |at| sign * (at[axis] - middle), plan::along).collect();
        (matches!(ground, Ground::Patch(_)) && cells > FINEST_PIECE && is_uneven()).then(|| [-1.0, 1.0].map(half))
    }
}
