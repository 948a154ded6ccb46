//! A level's blended triangles, cut by a BSP tree so that they have an exact order from anywhere.

use std::ops::Range;

use throng_math::Point3;
use throng_spatial::BspTree;

use crate::surface::Vertex;

/// More triangles than this, as in a forest of blended leaves, are sorted by their middles instead.
const MOST_IN_A_TREE: usize = 20_000;

/// A convex part of a blended triangle.
#[derive(Clone, Debug)]
pub(crate) struct Pane {
    pub(super) part: usize,
    pub(super) chunk: usize,
    /// A fan.
    vertices: Range<u32>,
    pub(crate) middle: Point3<f32>,
}

impl Pane {
    pub(super) fn triangles(&self) -> impl Iterator<Item = [u32; 3]> + use<> {
        let Range { start, end } = self.vertices;
        (start + 2..end).map(move |last| [start, last - 1, last])
    }
}

/// A blended triangle, and where it belongs.
pub(super) struct Source {
    pub(super) part: usize,
    pub(super) chunk: usize,
    pub(super) corners: [Vertex; 3],
}

#[derive(Debug)]
pub(crate) struct Panes {
    /// There is none for triangles that are too many or too tangled.
    pub(crate) tree: Option<BspTree>,
    /// One for each of its fragments, or else for each triangle.
    pub(crate) all: Vec<Pane>,
}

impl Panes {
    /// Adds the corners of the panes to `vertices`.
    pub(super) fn new(sources: &[Source], vertices: &mut Vec<Vertex>) -> Self {
        let outlines: Vec<_> =
            sources.iter().map(|it| it.corners.map(|corner| Point3::from(corner.position))).collect();
        let tree = (sources.len() <= MOST_IN_A_TREE).then(|| BspTree::new(&outlines).ok()).flatten();
        let mut pieces: Vec<(usize, usize, &[Point3<f32>])> = Vec::new();
        match &tree {
            Some(tree) => {
                tree.for_each_back_to_front(Point3::origin(), |it| pieces.push((it.index, it.polygon, it.corners)));
            }
            None => pieces.extend(outlines.iter().enumerate().map(|(index, outline)| (index, index, &outline[..]))),
        }
        pieces.sort_unstable_by_key(|&(index, ..)| index);

        let pane = |(_, source, outline): (usize, usize, &[Point3<f32>])| {
            let (Source { part, chunk, corners }, first) = (&sources[source], vertices.len() as u32);
            vertices.extend(outline.iter().map(|&point| Vertex::within(*corners, point)));
            let middle = outline.iter().fold(Point3::origin(), |sum, point| sum + point.coords / outline.len() as f32);
            Pane { part: *part, chunk: *chunk, vertices: first..vertices.len() as u32, middle }
        };
        Self { all: pieces.into_iter().map(pane).collect(), tree }
    }
}
