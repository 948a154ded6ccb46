//! Sorts triangles into compact chunks that can be culled whole.

use std::ops::Range;

use throng_math::{Aabb, Point3};

/// Smaller chunks cull closer to the edge of the picture, and take longer to test.
const MOST_TRIANGLES: usize = 128;
/// Metres. A chunk that is wider reaches into several rooms, so it is split further, while it has enough triangles.
const WIDEST: f32 = 6.0;
/// Enough is more than this many, and more than the level's triangles over [`USUAL_COUNT`].
const FEW_TRIANGLES: usize = 16;
const USUAL_COUNT: usize = 4096;

/// Covers the rounding of a frustum's planes kilometres from the origin, in metres.
const MARGIN: f32 = 0.02;

/// A run of triangles, and the box around them.
#[derive(Clone, Debug)]
pub(crate) struct Chunk {
    pub(crate) bounds: Aabb,
    pub(crate) triangles: Range<u32>,
    /// Ever coarser runs that may stand in for it, each with its error in metres.
    pub(crate) details: Vec<(f32, Range<u32>)>,
}

impl Chunk {
    /// A chunk of the triangles that are numbered from `first`.
    pub(crate) fn new(triangles: &[[u32; 3]], first: u32, position: impl Fn(u32) -> Point3<f32>) -> Self {
        let bounds = Aabb::around(triangles.as_flattened().iter().map(|&vertex| position(vertex))).grown(MARGIN);
        Self { bounds, triangles: first..first + triangles.len() as u32, details: Vec::new() }
    }

    /// The coarsest run whose error is under so many metres.
    pub(crate) fn within(&self, error: f32) -> Range<u32> {
        self.details.iter().rfind(|(own, _)| *own < error).map_or(&self.triangles, |(_, run)| run).clone()
    }
}

/// Reorders triangles as the leaves of a k-d tree, so that chunks which are near in space tend to be near in the
/// list, and those in view form few runs. The triangles are numbered from `first`, among `total` in the level.
pub(crate) fn split(
    triangles: &mut [[u32; 3]],
    first: u32,
    total: usize,
    position: impl Fn(u32) -> Point3<f32>,
) -> Vec<Chunk> {
    let middle = |triangle: [u32; 3]| Aabb::around(triangle.map(&position)).center();
    let mut placed: Vec<_> = triangles.iter().map(|&triangle| (middle(triangle), triangle)).collect();
    let mut lengths = Vec::new();
    halve(&mut placed, (total / USUAL_COUNT).clamp(FEW_TRIANGLES, MOST_TRIANGLES), &mut lengths);
    triangles.iter_mut().zip(placed).for_each(|(slot, (_, triangle))| *slot = triangle);

    let mut end = 0;
    let chunk = |length| {
        let start = end;
        end += length;
        Chunk::new(&triangles[start..end], first + start as u32, &position)
    };
    lengths.into_iter().map(chunk).collect()
}

/// Splits at the median along the longest axis until the parts are small, and lists their lengths.
fn halve(placed: &mut [(Point3<f32>, [u32; 3])], few: usize, lengths: &mut Vec<usize>) {
    let (axis, width) = Aabb::around(placed.iter().map(|&(middle, _)| middle)).size().argmax();
    if placed.len() <= if width > WIDEST { few } else { MOST_TRIANGLES } {
        return lengths.push(placed.len());
    }
    let median = placed.len() / 2;
    placed.select_nth_unstable_by(median, |a, b| a.0[axis].total_cmp(&b.0[axis]));
    let (low, high) = placed.split_at_mut(median);
    halve(low, few, lengths);
    halve(high, few, lengths);
}

#[cfg(test)]
mod tests {
    use throng_math::Rng;

    use super::*;

    #[test]
    fn chunks_hold_every_triangle_once_and_are_compact() {
        let mut rng = Rng::new(1);
        let points: Vec<_> = (0..4096).map(|_| Point3::new(rng.range(0.0..64.0), 0.0, rng.range(0.0..64.0))).collect();
        let specks: Vec<_> = (0..4096).map(|vertex| [vertex; 3]).collect();
        let mut triangles = specks.clone();
        let chunks = split(&mut triangles, 10, 4096, |vertex| points[vertex as usize]);

        assert!(chunks.iter().flat_map(|chunk| chunk.triangles.clone()).eq(10..4106));
        for chunk in &chunks {
            let mut members = chunk.triangles.clone().map(|index| triangles[index as usize - 10][0]);
            assert!(members.all(|vertex| chunk.bounds.contains(points[vertex as usize])));
        }
        let area: f32 = chunks.iter().map(|chunk| chunk.bounds.size().xz().product()).sum();
        assert!(area < 64.0 * 64.0 * 1.02, "the chunks overlap: {area}");
        triangles.sort_unstable();
        assert_eq!(triangles, specks);
    }
}
