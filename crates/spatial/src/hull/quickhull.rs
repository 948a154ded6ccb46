//! Quickhull (Barber, Dobkin and Huhdanpaa, 1996): the point furthest outside a face replaces the faces that it sees.

use std::collections::BTreeMap;
use std::mem;

use throng_math::Point3;

use super::turn;

struct Face {
    corners: [usize; 3],
    /// Points that see it. Each point outside the hull is in one such list.
    outside: Vec<usize>,
    is_buried: bool,
}

struct Hull<'a> {
    points: &'a [Point3<f32>],
    faces: Vec<Face>,
    /// The face that runs along each directed edge.
    owners: BTreeMap<[usize; 2], usize>,
}

/// `None` if the points have no volume.
pub(super) fn triangles(points: &[Point3<f32>]) -> Option<Vec<[usize; 3]>> {
    let [a, b, c, d] = first_tetrahedron(points)?;
    let mut hull = Hull { points, faces: Vec::new(), owners: BTreeMap::new() };
    hull.add_faces([[a, c, b], [a, b, d], [b, c, d], [c, a, d]], 0..points.len());

    // Points are only ever handed on to new faces, so one pass is enough.
    let mut next = 0;
    while let Some(face) = hull.faces.get(next) {
        if let Some(apex) = furthest(face.outside.iter().copied(), |point| height(points, face.corners, point)) {
            let (horizon, orphans) = hull.bury_faces_seen(next, apex);
            hull.add_faces(horizon.into_iter().map(|[from, to]| [from, to, apex]), orphans);
        }
        next += 1;
    }
    Some(hull.faces.iter().filter(|face| !face.is_buried).map(|face| face.corners).collect())
}

impl Hull<'_> {
    fn add_faces(&mut self, faces: impl IntoIterator<Item = [usize; 3]>, orphans: impl IntoIterator<Item = usize>) {
        let first = self.faces.len();
        for corners in faces {
            self.owners.extend(edges(corners).map(|edge| (edge, self.faces.len())));
            self.faces.push(Face { corners, outside: Vec::new(), is_buried: false });
        }
        for point in orphans {
            let seen = self.faces[first..].iter_mut().find(|face| height(self.points, face.corners, point) > 0.0);
            if let Some(face) = seen {
                face.outside.push(point);
            }
        }
    }

    /// Floods out from a face that `apex` sees. Returns the edges around the hole, and the buried faces' points.
    fn bury_faces_seen(&mut self, first: usize, apex: usize) -> (Vec<[usize; 2]>, Vec<usize>) {
        let (mut horizon, mut orphans, mut waiting) = (Vec::new(), Vec::new(), vec![first]);
        self.faces[first].is_buried = true;
        while let Some(face) = waiting.pop() {
            orphans.extend(mem::take(&mut self.faces[face].outside));
            for [from, to] in edges(self.faces[face].corners) {
                let across = self.owners[&[to, from]];
                if height(self.points, self.faces[across].corners, apex) <= 0.0 {
                    horizon.push([from, to]);
                } else if !mem::replace(&mut self.faces[across].is_buried, true) {
                    waiting.push(across);
                }
            }
        }
        (horizon, orphans)
    }
}

/// Four points far apart, the last in front of the first three.
fn first_tetrahedron(points: &[Point3<f32>]) -> Option<[usize; 4]> {
    let all = || 0..points.len();
    let distance = |from: usize, to: usize| (points[to].cast::<f64>() - points[from].cast::<f64>()).norm_squared();
    let a = furthest(all(), |point| distance(0, point))?;
    let b = furthest(all(), |point| distance(a, point))?;
    let c = furthest(all(), |point| {
        let shadows = [Point3::xy, Point3::yz, Point3::zx].map(|view| [a, b, point].map(|index| view(&points[index])));
        shadows.into_iter().map(|shadow| turn(shadow).abs()).sum()
    })?;
    let d = furthest(all(), |point| height(points, [a, b, c], point).abs())?;
    Some(if height(points, [a, b, c], d) > 0.0 { [a, b, c, d] } else { [b, a, c, d] })
}

/// The point with the greatest measure, if that is more than zero.
fn furthest(points: impl Iterator<Item = usize>, measure: impl Fn(usize) -> f64) -> Option<usize> {
    let (point, most) = points.map(|point| (point, measure(point))).max_by(|a, b| a.1.total_cmp(&b.1))?;
    (most > 0.0).then_some(point)
}

/// How far a point is in front of a face, times twice the face's area. The sign is exact.
fn height(points: &[Point3<f32>], [a, b, c]: [usize; 3], point: usize) -> f64 {
    let at = |index: usize| robust::Coord3D { x: points[index].x, y: points[index].y, z: points[index].z };
    -robust::orient3d(at(a), at(b), at(c), at(point))
}

fn edges([a, b, c]: [usize; 3]) -> [[usize; 2]; 3] {
    [[a, b], [b, c], [c, a]]
}
