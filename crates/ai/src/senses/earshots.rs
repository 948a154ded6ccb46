//! Where signals come from and how far they carry, which is all that is read of most.

use throng_math::Point3;
use throng_math::simd::{LANES, Level, SimdBase, SimdMask, dispatch, f32x8};

#[derive(Clone, Debug)]
pub(super) struct Earshots {
    /// X, Y, Z and the square of the distance, each followed by a vector of zeros, which reach nobody.
    columns: [Vec<f32>; 4],
    level: Level,
}

impl Earshots {
    pub(super) fn with_capacity(capacity: usize) -> Self {
        let mut columns = std::array::from_fn(|_| vec![0.0; capacity + LANES]);
        columns.iter_mut().for_each(|column| column.truncate(LANES));
        Self { columns, level: Level::new() }
    }

    fn len(&self) -> usize {
        self.columns[0].len() - LANES
    }

    pub(super) fn push(&mut self, origin: Point3<f32>, carries: f32) {
        let end = self.len();
        for (column, value) in self.columns.iter_mut().zip([origin.x, origin.y, origin.z, carries * carries]) {
            column.insert(end, value);
        }
    }

    pub(super) fn keep_latest(&mut self, count: usize) {
        let older = self.len() - count;
        self.columns.iter_mut().for_each(|column| _ = column.drain(..older));
    }

    /// Visits the index of each from the `first` on that reaches an ear of some keenness, in order.
    #[inline]
    pub(super) fn for_each_reaching(&self, first: usize, ear: Point3<f32>, hearing: f32, mut visit: impl FnMut(usize)) {
        let ([xs, ys, zs, squares], keenness) = (&self.columns, (hearing * hearing).max(f32::MIN_POSITIVE));
        dispatch!(self.level, simd => for start in (first..self.len()).step_by(LANES) {
            let x = f32x8::from_slice(simd, &xs[start..start + LANES]) - ear.x;
            let y = f32x8::from_slice(simd, &ys[start..start + LANES]) - ear.y;
            let z = f32x8::from_slice(simd, &zs[start..start + LANES]) - ear.z;
            let reach = f32x8::from_slice(simd, &squares[start..start + LANES]) * keenness;
            let mut reaching = (x * x + y * y + z * z).simd_lt(reach).to_bitmask();
            while reaching != 0 {
                visit(start + reaching.trailing_zeros() as usize);
                reaching &= reaching - 1;
            }
        });
    }
}
