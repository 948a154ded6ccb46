use super::Cell;

/// The cells nearest to the straight line between two cells, both included, each touching the one before by a side or
/// a corner. A chaser that steps along it moves as if it could see its prey, and not diagonally and then straight.
pub fn line(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let spans = [0, 1].map(|axis| i128::from(to[axis]) - i128::from(from[axis]));
    let steps = spans[0].abs().max(spans[1].abs());
    (0..=steps).map(move |step| {
        let rounded = |span: i128| (2 * span * step + steps).div_euclid(2 * steps.max(1));
        [0, 1].map(|axis| (i128::from(from[axis]) + rounded(spans[axis])) as i32)
    })
}
