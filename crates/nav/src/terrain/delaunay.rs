//! Turns any triangulation into the constrained Delaunay triangulation of the points on its walls.
//!
//! Every step looks only at triangles that are joined, so it works on a surface that passes over itself.

use super::ears::{coordinates, side};
use super::triangulation::{Triangulation, edges_of, next, previous};

impl Triangulation {
    pub(super) fn make_delaunay_of_walls(&mut self) {
        self.flip_until_delaunay();
        self.remove_inner_points();
        self.flip_until_delaunay();
    }

    /// Lawson's method.
    fn flip_until_delaunay(&mut self) {
        let mut suspects = Vec::from_iter(0..self.starts.len());
        while let Some(edge) = suspects.pop() {
            let Some(twin) = self.twin(edge) else { continue };
            let [a, b, c, d] = [edge, next(edge), previous(edge), previous(twin)].map(|edge| self.starts[edge]);
            let is_in_circle = robust::incircle(coordinates(a), coordinates(b), coordinates(c), coordinates(d)) > 0.0;
            if is_in_circle && side(c, a, d) > 0.0 && side(d, b, c) > 0.0 {
                let outside = [previous(twin), previous(edge)].map(|edge| self.twin(edge));
                if outside.iter().flatten().any(|beyond| [edge / 3, twin / 3].contains(&(beyond / 3))) {
                    continue;
                }
                (self.starts[edge], self.starts[twin]) = (d, c);
                self.link(edge, outside[0]);
                self.link(twin, outside[1]);
                self.link(previous(edge), Some(previous(twin)));
                suspects.extend([edge, next(edge), twin, next(twin)]);
            }
        }
    }

    /// Replaces the triangles round each point that is on no wall with those of the polygon that they make.
    fn remove_inner_points(&mut self) {
        let mut is_removed = vec![false; self.triangles().len()];
        let mut edge = 0;
        while edge < self.starts.len() {
            if let Some(rim) = (!is_removed[edge / 3]).then(|| self.rim_around(edge)).flatten() {
                let corners: Vec<_> = rim.iter().map(|&edge| self.starts[edge]).collect();
                let behind: Vec<_> = rim.iter().map(|&edge| self.twin(edge)).collect();
                self.add_polygon(&corners, &behind);
                rim.iter().for_each(|edge| is_removed[edge / 3] = true);
                is_removed.resize(self.triangles().len(), false);
            }
            edge += 1;
        }
        self.drop_triangles(&is_removed);
    }

    /// The far sides of the triangles round the start of an edge, if they go all the way round it.
    fn rim_around(&self, first: usize) -> Option<Vec<usize>> {
        let (mut rim, mut spoke) = (vec![next(first)], self.twin(previous(first))?);
        while spoke != first {
            rim.push(next(spoke));
            spoke = self.twin(previous(spoke))?;
        }
        let meets_itself =
            |edge: usize| rim.iter().any(|&other| self.twin(edge).is_some_and(|twin| twin / 3 == other / 3));
        (rim.len() >= 3 && !rim.iter().any(|&edge| meets_itself(edge))).then_some(rim)
    }

    fn drop_triangles(&mut self, is_removed: &[bool]) {
        let kept: Vec<usize> = self.triangles().filter(|&triangle| !is_removed[triangle]).flat_map(edges_of).collect();
        let renumbered = |edge: usize| kept.binary_search(&edge).ok();
        self.starts = kept.iter().map(|&edge| self.starts[edge]).collect();
        self.twins = kept.iter().map(|&edge| self.twins[edge].and_then(renumbered)).collect();
    }
}
