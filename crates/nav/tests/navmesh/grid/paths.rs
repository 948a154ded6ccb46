use throng_math::{Point3, Rng};
use throng_nav::grid::{Cell, Grid, GridError, GridFlowField, GridPath, GridSearch, PreparedGrid};

use super::{any_cell, drawn, least_costs, littered, slot, step_cost};

fn muddied(mut grid: Grid, rng: &mut Rng) -> Grid {
    grid.cells().for_each(|cell| grid.set_cost(cell, 1 + rng.below(9) as u8).unwrap());
    grid
}

fn gap(a: Cell, b: Cell) -> i32 {
    (a.column - b.column).pow(2) + (a.row - b.row).pow(2)
}

fn assert_paths_are_cheapest(grid: Grid, rng: &mut Rng, search: &mut GridSearch) {
    let (prepared, mut path) = (PreparedGrid::new(grid), GridPath::new());
    let (grid, start) = (prepared.grid(), any_cell(prepared.grid(), rng));
    if !grid.is_open(start) {
        return assert_eq!(search.find(&prepared, start, start, &mut path), Err(GridError::StartBlocked));
    }
    let costs = least_costs(grid, start);
    let reachable: Vec<Cell> = grid.cells().filter(|&cell| costs[slot(grid, cell)].is_finite()).collect();
    for _ in 0..25 {
        let goal = Cell::new(rng.below(grid.width() as u32 + 4) as i32 - 2, any_cell(grid, rng).row);
        search.find(&prepared, start, goal, &mut path).unwrap();
        let cells: Vec<Cell> = path.cells().collect();
        let end = cells[cells.len() - 1];
        let walked: f64 = cells.array_windows().map(|&[a, b]| step_cost(grid, a, b).expect("a legal step")).sum();

        assert_eq!((cells[0], path.is_partial()), (start, !reachable.contains(&goal)));
        assert_eq!(Some(gap(end, goal)), reachable.iter().map(|&cell| gap(cell, goal)).min());
        assert!((walked - costs[slot(grid, end)]).abs() < 1e-4, "{start:?} to {end:?} costs {walked}");
        assert!((walked - f64::from(path.cost())).abs() < 1e-3);
    }
}

#[test]
fn paths_are_legal_and_shortest_and_end_as_near_as_can_be() {
    let (mut rng, mut search) = (Rng::new(1), GridSearch::new());
    for _ in 0..600 {
        assert_paths_are_cheapest(littered(&mut rng), &mut rng, &mut search);
    }
}

#[test]
fn paths_over_costly_cells_are_cheapest() {
    let (mut rng, mut search) = (Rng::new(2), GridSearch::new());
    for _ in 0..60 {
        assert_paths_are_cheapest(muddied(littered(&mut rng), &mut rng), &mut rng, &mut search);
    }
}

#[test]
fn a_warm_search_allocates_nothing() {
    let grid = PreparedGrid::new(drawn(&["..#...", "..#.#.", "....#."]));
    let (mut search, mut path) = (GridSearch::new(), GridPath::new());
    let mut find = || search.find(&grid, Cell::new(0, 0), Cell::new(5, 2), &mut path).unwrap();
    find();
    assert_eq!(allocation_counter::measure(find).count_total, 0);
}

#[test]
fn a_goal_at_the_end_of_the_numbers_gives_a_partial_path() {
    let (grid, mut path) = (PreparedGrid::new(drawn(&["...", "..."])), GridPath::new());
    GridSearch::new().find(&grid, Cell::new(0, 1), Cell::new(i32::MAX, i32::MIN), &mut path).unwrap();
    assert_eq!((path.is_partial(), path.corners().last()), (true, Some(&Cell::new(2, 0))));
}

#[test]
fn a_wide_agent_fits_where_its_whole_square_is_open() {
    let mut rng = Rng::new(3);
    for side in (1..=6).cycle().take(48) {
        let grid = muddied(littered(&mut rng), &mut rng);
        let wide = grid.for_agent(side as usize);
        for cell in grid.cells() {
            let square = || (0..side * side).map(|at| Cell::new(cell.column + at % side, cell.row + at / side));
            assert_eq!(wide.is_open(cell), square().all(|cell| grid.is_open(cell)));
            assert_eq!(Some(wide.cost(cell)), square().map(|cell| grid.cost(cell)).max());
            assert_eq!(wide.center(cell).x, cell.column as f32 + (side - 1) as f32 / 2.0);
        }
    }
}

#[test]
fn a_flow_field_leads_to_the_nearest_goal_at_the_least_cost() {
    let (mut rng, mut field) = (Rng::new(4), GridFlowField::new());
    for _ in 0..40 {
        let grid = muddied(littered(&mut rng), &mut rng);
        let goals: Vec<Cell> = (0..2).map(|_| any_cell(&grid, &mut rng)).collect();
        field.fill(&grid, goals.iter().copied());
        let costs: Vec<_> = goals.iter().filter(|&&at| grid.is_open(at)).map(|&at| least_costs(&grid, at)).collect();
        let least = |cell| costs.iter().map(|costs| costs[slot(&grid, cell)]).fold(f64::INFINITY, f64::min);
        for cell in grid.cells() {
            match (field.cost(&grid, cell), field.next(&grid, cell)) {
                (None, next) => assert_eq!((least(cell), next), (f64::INFINITY, None)),
                (Some(cost), None) => assert!(cost == 0.0 && goals.contains(&cell)),
                (Some(cost), Some(next)) => {
                    assert!((f64::from(cost) - least(cell)).abs() < 1e-3);
                    assert!((least(next) + step_cost(&grid, cell, next).unwrap() - least(cell)).abs() < 1e-3);
                }
            }
        }
    }
}

#[test]
fn agents_who_follow_a_flow_field_arrive_and_touch_no_wall() {
    let grid = drawn(&["...#....", ".#.#.##.", ".#...#..", ".#####.#"]);
    let (mut field, goal, mut rng) = (GridFlowField::new(), Cell::new(6, 3), Rng::new(5));
    field.fill(&grid, [goal]);
    for cell in grid.cells().filter(|&cell| grid.is_open(cell)) {
        let mut at = grid.center(cell) + Point3::new(rng.range(-0.49..0.49), 0.0, rng.range(-0.49..0.49)).coords;
        for _ in 0..400 {
            at += field.direction(&grid, at).unwrap_or_default() * 0.1;
            assert!(grid.is_open(grid.cell_at(at)));
        }
        assert_eq!(grid.cell_at(at), goal);
    }
}

#[test]
fn bad_sizes_places_and_costs_are_refused() {
    for (width, height) in [(0, 3), (5000, 5000), (usize::MAX, usize::MAX)] {
        assert_eq!(Grid::from_fn(width, height, |_| true), Err(GridError::Size { width, height }));
    }
    let (mut grid, outside) = (drawn(&[".."]), Cell::new(-1, 0));
    assert_eq!(grid.set_open(outside, true), Err(GridError::Outside(outside)));
    assert_eq!(grid.set_cost(Cell::new(0, 0), 0), Err(GridError::ZeroCost));
    assert!(!grid.is_open(grid.cell_at(Point3::new(f32::NAN, 0.0, 0.0))));
    assert_eq!(grid.with_placement(Point3::origin(), f32::NAN), Err(GridError::Placement));
}
