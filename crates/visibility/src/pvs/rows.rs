/// Each block stands for 64 bytes of 8 cells.
const CELLS_PER_BLOCK: usize = 512;

/// A square matrix of bits without its zero bytes, in which any bit can still be read in constant time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Rows {
    blocks_per_row: usize,
    /// For each block, a bit for each of its bytes that isn't zero.
    pub(crate) masks: Vec<u64>,
    /// For each block, where those start in `bytes`.
    starts: Vec<usize>,
    pub(crate) bytes: Vec<u8>,
}

impl Rows {
    pub(crate) fn new(cell_count: usize, contains: impl Fn(u32, u32) -> bool) -> Self {
        let blocks_per_row = cell_count.div_ceil(CELLS_PER_BLOCK);
        let (mut masks, mut bytes) = (vec![0; cell_count * blocks_per_row], Vec::new());
        for from in 0..cell_count {
            for first in (0..cell_count).step_by(8) {
                let seen = (first..cell_count.min(first + 8)).filter(|&to| contains(from as u32, to as u32));
                let byte = seen.fold(0, |byte, to| byte | 1 << (to % 8));
                if byte != 0 {
                    masks[from * blocks_per_row + first / CELLS_PER_BLOCK] |= 1 << (first / 8 % 64);
                    bytes.push(byte);
                }
            }
        }
        Self::from_parts(cell_count, masks, bytes).expect("each byte has its bit in a mask")
    }

    /// `None` if the parts don't agree.
    pub(crate) fn from_parts(cell_count: usize, masks: Vec<u64>, bytes: Vec<u8>) -> Option<Self> {
        let blocks_per_row = cell_count.div_ceil(CELLS_PER_BLOCK);
        let (mut starts, mut end) = (Vec::with_capacity(masks.len()), 0);
        for mask in &masks {
            starts.push(end);
            end += mask.count_ones() as usize;
        }
        let agree = cell_count.checked_mul(blocks_per_row) == Some(masks.len()) && end == bytes.len();
        agree.then_some(Self { blocks_per_row, masks, starts, bytes })
    }

    #[inline]
    pub(crate) fn contains(&self, from: u32, to: u32) -> bool {
        let block = from as usize * self.blocks_per_row + to as usize / CELLS_PER_BLOCK;
        let (mask, bit) = (self.masks[block], 1_u64 << (to / 8 % 64));
        mask & bit != 0
            && self.bytes[self.starts[block] + (mask & (bit - 1)).count_ones() as usize] >> (to % 8) & 1 != 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sparse_matrix_shrinks_and_reads_back() {
        let contains = |from: u32, to: u32| from.abs_diff(to) < 20 || (from * 31 + to * 17).is_multiple_of(401);
        let rows = Rows::new(1100, contains);
        assert!((0..1100).all(|from| (0..1100).all(|to| rows.contains(from, to) == contains(from, to))));
        assert!(rows.masks.len() * 8 + rows.bytes.len() < 1100 * 1100 / 8 / 3);
    }
}
