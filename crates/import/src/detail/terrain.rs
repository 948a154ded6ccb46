//! Detail levels of a chunk of terrain. Each keeps every edge of the chunk's border and of its holes' rims, so that
//! neighbours meet whatever their levels.

use throng_model::{DetailLevel, Mesh};

use super::height_grid::{HeightGrid, Sample};
use super::is_useful;

/// Cells along the side of a block, at each level. Past the last, nearly all triangles are the border's.
const BLOCK_CELLS: [i32; 4] = [2, 4, 8, 16];

/// The last cell of a thinned picture is narrower than the rest if it has under this share of their width.
const EVEN_SHARE: f32 = 0.9;

/// `mesh` is a grid of `width` samples to a row. Those that are not there are holes.
pub(crate) fn of_terrain(mesh: &Mesh, width: usize, is_there: &[bool]) -> Vec<DetailLevel> {
    let grid = HeightGrid { positions: &mesh.positions, width: width as i32 };
    let chunk = Chunk { grid, is_there, last: [width, is_there.len() / width].map(|samples| samples as i32 - 1) };
    let mut levels: Vec<DetailLevel> = Vec::new();
    for level in BLOCK_CELLS.map(|cells| chunk.level(cells)) {
        if is_useful(level.triangles.len(), levels.last().map_or(&mesh.triangles, |it| &it.triangles).len()) {
            levels.retain(|finer| finer.error < level.error);
            levels.push(level);
        }
    }
    levels
}

struct Chunk<'a> {
    grid: HeightGrid<'a>,
    is_there: &'a [bool],
    last: Sample,
}

/// A rectangle of cells, by the samples at two corners.
#[derive(Clone, Copy)]
struct Block {
    min: Sample,
    max: Sample,
}

impl Block {
    fn size(self) -> [i32; 2] {
        [0, 1].map(|axis| self.max[axis] - self.min[axis])
    }

    fn middle(self) -> Sample {
        [0, 1].map(|axis| self.min[axis].midpoint(self.max[axis]))
    }

    /// Counter-clockwise from above.
    fn corners(self) -> [Sample; 4] {
        [self.min, [self.min[0], self.max[1]], self.max, [self.max[0], self.min[1]]]
    }

    /// The samples on its sides, in the order of its corners.
    fn outline(self) -> impl Iterator<Item = Sample> {
        let [across, down] = self.size();
        let sides =
            self.corners().into_iter().zip([([0, 1], down), ([1, 0], across), ([0, -1], down), ([-1, 0], across)]);
        sides.flat_map(|(from, (way, cells))| (0..cells).map(move |at| [from[0] + way[0] * at, from[1] + way[1] * at]))
    }

    fn halves(self) -> [Self; 2] {
        let axis = usize::from(self.size()[1] > self.size()[0]);
        let (mut first, mut second) = (self, self);
        (first.max[axis], second.min[axis]) = (self.middle()[axis], self.middle()[axis]);
        [first, second]
    }
}

impl Chunk<'_> {
    fn level(&self, cells: i32) -> DetailLevel {
        let blocks = self.blocks(cells);
        let mut is_corner = vec![false; self.is_there.len()];
        blocks.iter().flat_map(|block| block.corners()).for_each(|corner| is_corner[self.grid.index(corner)] = true);
        let is_on_border = |sample: Sample| (0..2).any(|axis| sample[axis] == 0 || sample[axis] == self.last[axis]);

        let (mut level, mut outline) = (DetailLevel::default(), Vec::new());
        let mut add = |triangle: [Sample; 3]| {
            let vertices = triangle.map(|sample| self.grid.index(sample));
            if vertices.iter().all(|&vertex| self.is_there[vertex]) {
                level.triangles.push(vertices.map(|vertex| vertex as u32));
                level.error = level.error.max(self.grid.error(triangle));
            }
        };
        for block in blocks {
            outline.clear();
            outline
                .extend(block.outline().filter(|&sample| is_corner[self.grid.index(sample)] || is_on_border(sample)));
            if let [a, b, c, d] = outline[..] {
                add([a, b, d]);
                add([d, b, c]);
            } else {
                // A fan takes in the corners of smaller neighbours, which would otherwise be T-junctions.
                outline.push(outline[0]);
                outline.array_windows().for_each(|&[from, to]| add([block.middle(), from, to]));
            }
        }
        level
    }

    /// Covers the chunk with single cells and with whole blocks of up to `cells` to a side.
    fn blocks(&self, cells: i32) -> Vec<Block> {
        let (mut blocks, mut pending) = (Vec::new(), vec![Block { min: [0; 2], max: self.last }]);
        while let Some(block) = pending.pop() {
            let can_fan = block.size().iter().all(|side| (2..=cells).contains(side));
            if block.size() == [1, 1] || (can_fan && self.is_whole(block) && self.is_even(block)) {
                blocks.push(block);
            } else {
                pending.extend(block.halves());
            }
        }
        blocks
    }

    fn is_whole(&self, Block { min, max }: Block) -> bool {
        let row = |row| &self.is_there[self.grid.index([min[0], row])..=self.grid.index([max[0], row])];
        (min[1]..=max[1]).all(|index| !row(index).contains(&false))
    }

    /// Errors are measured in columns and rows, which stand for metres only where cells are alike.
    fn is_even(&self, Block { min, max }: Block) -> bool {
        let position = |sample: Sample| self.grid.positions[self.grid.index(sample)];
        let first = position(min.map(|at| at + 1)) - position(min);
        let last = position(max) - position(max.map(|at| at - 1));
        last.x >= first.x * EVEN_SHARE && last.z >= first.z * EVEN_SHARE
    }
}
