//! Gives a polygon its ground: a plane if one fits the cells under it, and otherwise the cells' own heights.

use std::ops::Range;
use std::sync::Arc;

use super::heightfield::{NONE, greater, lesser};
use super::layers::Layer;
use super::window::{STEPS, opposite};
use crate::ground::{Ground, HeightPatch, PatchRow, span_of};
use crate::plan::{self, Lattice, Vector};
use crate::tile::BaseCorner;

/// The cells of one row whose centres a point of the polygon can lie between.
struct Row {
    columns: Range<i32>,
    /// Its part of the samples.
    samples: Range<usize>,
}

#[derive(Default)]
pub(super) struct GroundFitter {
    /// The polygon's least and greatest X at every half cell of Z.
    extents: Vec<(f32, f32)>,
    first_row: i32,
    rows: Vec<Row>,
    /// The floor of each sample, and its height.
    floors: Vec<u32>,
    heights: Vec<f32>,
    /// The cells that have no floor yet.
    gaps: Vec<Lattice>,
}

impl GroundFitter {
    pub(super) fn fit(&mut self, corners: &[BaseCorner], layer: &Layer, flatness: f32) -> Ground {
        self.measure(corners);
        self.gather(layer);
        self.fill_gaps(corners[0].at, layer);
        self.heights.clear();
        self.heights.extend(self.floors.iter().map(|&floor| layer.ground(floor)));
        self.plane(layer, flatness).unwrap_or_else(|| Ground::Patch(Arc::new(self.patch(layer))))
    }

    fn measure(&mut self, corners: &[BaseCorner]) {
        let (north, south) = span_of(corners.iter().map(|corner| corner.at[1] as f32));
        let (north, south) = (north as i32, south as i32);
        self.first_row = north - 1;
        self.extents.clear();
        self.extents.resize(2 * (south - north) as usize + 1, (f32::INFINITY, f32::NEG_INFINITY));
        for (start, end) in plan::ring_pairs(corners) {
            let (near, far) = if start.at[1] < end.at[1] { (start.at, end.at) } else { (end.at, start.at) };
            let halves = 2 * (far[1] - near[1]);
            for half in 0..=halves {
                let x = near[0] as f32 + ((far[0] - near[0]) * half) as f32 / halves.max(1) as f32;
                let (west, east) = &mut self.extents[(2 * (near[1] - north) + half) as usize];
                (*west, *east) = (lesser(*west, x), greater(*east, x));
            }
        }
    }

    /// Takes the layer's floors where a cell's centre is inside the polygon. Further out the layer may be some other
    /// part of itself, at another height.
    fn gather(&mut self, layer: &Layer) {
        self.rows.clear();
        self.floors.clear();
        self.gaps.clear();
        let last_half = self.extents.len() as i32 - 1;
        for row in 0..last_half / 2 + 2 {
            let (z, centre) = (self.first_row + row, 2 * row - 1);
            let band = &self.extents[(centre - 2).max(0) as usize..=(centre + 2).min(last_half) as usize];
            let (west, east) = span_of(band.iter().flat_map(|&(west, east)| [west, east]));
            let columns = plan::floor(west - 0.5)..plan::floor(east - 0.5) + 2;
            let inside = match usize::try_from(centre).ok().and_then(|centre| self.extents.get(centre)) {
                Some(&(west, east)) => plan::floor(west + 0.5)..plan::floor(east + 0.5),
                None => 0..0,
            };

            let first = self.floors.len();
            self.floors
                .extend(columns.clone().map(|x| if inside.contains(&x) { layer.floor_at([x, z]) } else { NONE }));
            let gaps = columns.clone().zip(&self.floors[first..]).filter(|&(_, &floor)| floor == NONE);
            self.gaps.extend(gaps.map(|(x, _)| [x, z]));
            self.rows.push(Row { columns, samples: first..self.floors.len() });
        }
    }

    /// Reaches the other cells along the floors' links, so that the ground runs on truly into the next polygon.
    fn fill_gaps(&mut self, corner: Lattice, layer: &Layer) {
        if self.gaps.len() == self.floors.len() {
            // A sliver may hold no cell's centre, but its corners are on the layer's outline.
            for cell in [[0, 0], [0, -1], [-1, 0], [-1, -1]].map(|[x, z]| [corner[0] + x, corner[1] + z]) {
                let sample = self.sample_at(cell).expect("the cells round a corner are sampled");
                self.floors[sample] = layer.floor_at(cell);
            }
        }
        let mut gaps = std::mem::take(&mut self.gaps);
        while !gaps.is_empty() {
            let before = gaps.len();
            gaps.retain(|&cell| !self.fill_from_neighbor(cell, layer));
            assert!(gaps.len() < before, "the samples are connected, and one has a floor");
            gaps.reverse();
        }
        self.gaps = gaps;
    }

    fn fill_from_neighbor(&mut self, cell: Lattice, layer: &Layer) -> bool {
        let mut found = NONE;
        for (direction, step) in STEPS.into_iter().enumerate() {
            let neighbor = self.sample_at([cell[0] + step[0], cell[1] + step[1]]).map_or(NONE, |at| self.floors[at]);
            if neighbor != NONE {
                found = neighbor;
                let linked = layer.floors.link(neighbor, opposite(direction));
                if linked != NONE {
                    found = linked;
                    break;
                }
            }
        }
        let sample = self.sample_at(cell).expect("a gap is a sample");
        if self.floors[sample] == NONE {
            self.floors[sample] = found;
        }
        self.floors[sample] != NONE
    }

    #[inline]
    fn sample_at(&self, [x, z]: Lattice) -> Option<usize> {
        let row = self.rows.get(usize::try_from(z - self.first_row).ok()?)?;
        row.columns.contains(&x).then(|| row.samples.start + (x - row.columns.start) as usize)
    }

    /// The plane of least squares, unless some cell is too far from it.
    fn plane(&self, layer: &Layer, flatness: f32) -> Option<Ground> {
        let (west, base) = (self.rows[0].columns.start, self.heights[0]);
        let anchor = layer.window.centre([west, self.first_row]);
        if self.heights.iter().all(|&height| height == base) {
            return Some(Ground::level(base));
        }

        let mut moments = Moments::default();
        for (z, row) in self.rows.iter().enumerate() {
            moments.add_row(row.columns.start - west, z, &self.heights[row.samples.clone()], base);
        }
        let (lift, rise) = moments.solve();
        let fits = |(z, row): (usize, &Row)| {
            let mut samples = row.columns.clone().zip(&self.heights[row.samples.clone()]);
            let row_height = base + lift + rise.y * z as f32;
            samples.all(|(x, height)| (row_height + rise.x * (x - west) as f32 - height).abs() <= flatness)
        };
        let gradient = rise / layer.window.grid.cell_size;
        self.rows.iter().enumerate().all(fits).then_some(Ground::Plane { anchor, height: base + lift, gradient })
    }

    fn patch(&self, layer: &Layer) -> HeightPatch {
        let west = self.rows.iter().map(|row| row.columns.start).min().unwrap_or(0);
        let (lowest, highest) = span_of(self.heights.iter().copied());
        let units_per_metre = f32::from(u16::MAX) / (highest - lowest);
        let row = |row: &Row| PatchRow {
            first_sample: row.samples.start as u32,
            first_column: (row.columns.start - west) as u16,
            columns: row.samples.len() as u16,
        };
        HeightPatch {
            origin: layer.window.centre([west, self.first_row]),
            cells_per_metre: layer.window.grid.cell_size.recip(),
            lowest,
            rise: units_per_metre.recip(),
            rows: self.rows.iter().map(row).collect(),
            samples: self.heights.iter().map(|height| ((height - lowest) * units_per_metre + 0.5) as u16).collect(),
        }
    }
}

/// The sums that a least-squares plane is solved from.
#[derive(Default)]
struct Moments {
    count: f64,
    x: f64,
    z: f64,
    y: f64,
    xx: f64,
    xz: f64,
    zz: f64,
    xy: f64,
    zy: f64,
}

impl Moments {
    fn add_row(&mut self, first_column: i32, row: usize, heights: &[f32], base: f32) {
        let (count, z) = (heights.len() as f64, row as f64);
        let [mut x, mut xx, mut y, mut xy] = [0.0; 4];
        for (column, height) in (first_column..).map(f64::from).zip(heights) {
            let height = f64::from(height - base);
            [x, xx, y, xy] = [x + column, xx + column * column, y + height, xy + column * height];
        }
        self.count += count;
        [self.x, self.z, self.y] = [self.x + x, self.z + z * count, self.y + y];
        [self.xx, self.xz, self.zz] = [self.xx + xx, self.xz + x * z, self.zz + z * z * count];
        [self.xy, self.zy] = [self.xy + xy, self.zy + z * y];
    }

    /// The height at the first cell, and the rise for each cell along X and Z.
    fn solve(&self) -> (f32, Vector) {
        let covariance = |product: f64, a: f64, b: f64| product - a * b / self.count;
        let (xx, zz) = (covariance(self.xx, self.x, self.x), covariance(self.zz, self.z, self.z));
        let (xy, zy) = (covariance(self.xy, self.x, self.y), covariance(self.zy, self.z, self.y));
        let xz = covariance(self.xz, self.x, self.z);
        let determinant = xx * zz - xz * xz;
        let (rise_x, rise_z) = ((xy * zz - zy * xz) / determinant, (zy * xx - xy * xz) / determinant);
        let lift = (self.y - rise_x * self.x - rise_z * self.z) / self.count;
        (lift as f32, Vector::new(rise_x as f32, rise_z as f32))
    }
}
