use std::collections::BTreeSet;
use std::f32::consts::SQRT_2;

use throng_math::{Point2, Rng};
use throng_steering::cells::{Cell, CellMover, Pattern, line};

#[test]
fn a_line_keeps_within_half_a_cell_of_the_true_one() {
    let mut rng = Rng::new(4);
    for _ in 0..300 {
        let [from, to] = [(); 2].map(|()| [(); 2].map(|()| rng.below(40) as i32 - 20));
        let cells: Vec<_> = line(from, to).collect();
        let (dx, dy) = (to[0] - from[0], to[1] - from[1]);
        assert_eq!((cells[0], cells[cells.len() - 1], cells.len() as i32), (from, to, dx.abs().max(dy.abs()) + 1));
        assert!(
            cells.iter().all(|[x, y]| 2 * ((x - from[0]) * dy - (y - from[1]) * dx).abs() <= dx.abs().max(dy.abs()))
        );
    }
    assert_eq!(line([i32::MIN, 0], [i32::MAX, 5]).nth(1), Some([i32::MIN + 1, 0]));
}

#[test]
fn a_cell_mover_covers_the_same_ground_at_any_tick_rate_and_stops_when_told() {
    for steps in [1, 7, 240] {
        let mut mover = CellMover::new([0, 0]);
        for _ in 0..steps {
            mover.advance(2.5 * SQRT_2, 1.0 / steps as f32, |_, _| Some([9, 9])).unwrap();
        }
        assert!((mover.position() - Point2::new(2.5, 2.5)).norm() < 1e-4);
        assert_eq!(mover.cell(), [3, 3]);
        mover.advance(5.0, 1.0, |_, _| None).unwrap();
        assert_eq!(mover.position(), Point2::new(3.0, 3.0));
        assert!(mover.advance(f32::NAN, 1.0, |_, _| None).is_err());
    }
}

fn walk(pattern: &Pattern, start: Cell, cells: f32) -> Vec<Cell> {
    let (mut visited, mut rng) = (Vec::new(), Rng::new(1));
    let choose = |cell, came_from| {
        visited.push(cell);
        pattern.step(cell, came_from, &mut rng)
    };
    CellMover::new(start).advance(cells, 1.0, choose).unwrap();
    visited
}

#[test]
fn a_loop_is_walked_round_and_round_without_turning_back() {
    let beat = Pattern::through(&[[0, 0], [6, 0], [6, 3], [3, 6], [0, 6], [0, 0]]);
    let (visited, lap) = (walk(&beat, [0, 0], 100.0), beat.cells().count());
    assert_eq!(visited[..lap].iter().collect::<BTreeSet<_>>().len(), lap);
    assert_eq!(visited[..lap], visited[lap..2 * lap]);
}

#[test]
fn every_branch_of_a_pattern_is_taken_and_dead_ends_are_left() {
    let mut cross = Pattern::through(&[[-3, 0], [3, 0]]);
    cross.extend(line([0, -3], [0, 3]));
    assert_eq!(walk(&cross, [0, 0], 300.0).into_iter().collect::<Pattern>(), cross);
    assert_eq!(walk(&cross, [9, 9], 10.0), [[9, 9]]);
}
