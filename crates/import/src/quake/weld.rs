//! Joins polygons edge to edge, so that no crack opens between them when they are drawn.

use throng_jobs::Jobs;
use throng_spatial::{Bvh, SpatialQuery};

use super::burial::Fragment;
use super::polygon::{self, ON_PLANE, Point};
use crate::error::{Fault, Result};

/// Corners that are nearer than this, in units, are one, and a corner so near to an edge is on it.
const WELD: f64 = 2.0 * ON_PLANE;

/// Makes corners that nearly meet meet, and gives each edge the corners of other fragments that lie along it.
pub(super) fn weld(fragments: &mut [Fragment], jobs: &Jobs) -> Result<()> {
    let corners: Vec<Point> = fragments.iter().flat_map(|fragment| fragment.corners.iter().copied()).collect();
    let (index, mut is_taken) = (index_of(&corners)?, vec![false; corners.len()]);
    let (mut welded, mut distinct) = (corners.clone(), Vec::new());
    for (first, corner) in corners.iter().enumerate() {
        if !is_taken[first] {
            distinct.push(*corner);
            index.for_each_in_box(&polygon::loose_box([corner]), |other| {
                if !is_taken[other] && (corners[other] - corner).norm() < WELD {
                    (is_taken[other], welded[other]) = (true, *corner);
                }
            });
        }
    }
    let mut welded = welded.into_iter();
    for fragment in fragments.iter_mut() {
        fragment.corners = welded.by_ref().take(fragment.corners.len()).collect();
    }

    let index = index_of(&distinct)?;
    let outlines = jobs.map(fragments, |fragment| {
        let edges = polygon::edges(&fragment.corners).filter(|(start, end)| start != end);
        edges.flat_map(|(start, end)| along(start, end, &distinct, &index)).collect()
    });
    fragments.iter_mut().zip(outlines).for_each(|(fragment, outline)| fragment.corners = outline);
    Ok(())
}

fn index_of(points: &[Point]) -> Result<Bvh> {
    Bvh::new(&points.iter().map(|point| polygon::loose_box([point])).collect::<Vec<_>>()).map_err(Fault::new)
}

/// The start of an edge and the points on it, in order.
fn along(start: Point, end: Point, points: &[Point], index: &Bvh) -> impl Iterator<Item = Point> + use<> {
    let (length, direction) = ((end - start).norm(), (end - start).normalize());
    let mut found = vec![(0.0, start)];
    index.for_each_in_box(&polygon::loose_box([&start, &end]), |point| {
        let point = points[point];
        let reach = (point - start).dot(&direction);
        if reach > ON_PLANE && reach < length - ON_PLANE && (point - start).cross(&direction).norm() < WELD {
            found.push((reach, point));
        }
    });
    found.sort_by(|a, b| a.0.total_cmp(&b.0));
    found.into_iter().map(|(_, point)| point)
}

/// Triangles that use every corner of a convex polygon, also those along a straight edge.
///
/// The best-shaped ear is cut off in turn, but not one that would leave only a straight line.
pub(super) fn triangles(corners: &[Point]) -> Vec<[usize; 3]> {
    let (mut left, mut area) = ((0..corners.len()).collect::<Vec<_>>(), polygon::area(corners));
    let mut triangles = Vec::new();
    while left.len() >= 3 {
        let ear_at = |tip: usize| [left.len() - 1, 0, 1].map(|step| left[(tip + step) % left.len()]);
        let rated = (0..left.len()).map(|tip| {
            let [a, b, c] = ear_at(tip).map(|corner| corners[corner]);
            let ear_area = (b - a).cross(&(c - a)).norm() / 2.0;
            let shape = ear_area / ((b - a).norm_squared() + (c - b).norm_squared() + (a - c).norm_squared());
            let leaves_a_line = area - ear_area < WELD * (c - a).norm();
            (tip, ear_area, if leaves_a_line { shape - 1.0 } else { shape })
        });
        let Some((tip, ear_area, _)) = rated.filter(|ear| ear.1 > 0.0).max_by(|a, b| a.2.total_cmp(&b.2)) else {
            break;
        };
        triangles.push(ear_at(tip));
        area -= ear_area;
        left.remove(tip);
    }
    triangles
}
