//! Six searches race over one grid, beside a flow field and a waypoint graph of the same ground.

use anyhow::Result;
use throng_jobs::Jobs;
use throng_math::{Aabb, Point3, Rng, Vector3};
use throng_nav::graph::{Graph, GraphSearch, PlacementSettings, Route, Strategy, WaypointGraph};
use throng_nav::grid::{Cell, Grid, GridFlowField};
use throng_nav::{BakeSettings, NavMesh};
use throng_render::{Camera, Frame, Pen, Sketch, View};

use super::chart::{self, Chart};
use super::swing::Swing;
use crate::studio;
use crate::window::Show;

/// In cells.
const SIDE: i32 = 32;
const START: Cell = Cell::new(2, 18);
const GOAL: Cell = Cell::new(29, 13);
const MUD_COST: u8 = 5;
/// How many cells each search has visited when the swing is at its top.
const MOST_VISITS: f32 = (SIDE * SIDE) as f32;
/// Cells a tick.
const WALKING_PACE: f32 = 0.12;
const WALKERS: usize = 150;

const NAMES: [&str; 6] = ["Random trace", "Depth first", "Breadth first", "Lowest cost first", "Greedy", "A star"];
/// From one chart to the next; each is 1 wide.
const PITCH: Vector3<f32> = Vector3::new(1.08, -1.2, 0.0);

const WALL: [f32; 3] = [0.4, 0.42, 0.46];
const FLOOR: [f32; 3] = [0.012, 0.016, 0.024];
const MUD: [f32; 3] = [0.1, 0.05, 0.015];
const VISITED: [f32; 3] = [0.05, 0.25, 0.55];
const ROUTE: Pen = Pen::new([1.0, 0.7, 0.05]).with_width(2.5);
const EDGE: Pen = Pen::new([0.05, 0.35, 0.3]).with_width(1.0);

/// What the panel sets.
#[derive(Clone, Copy, PartialEq)]
struct Options {
    seed: u64,
    blocks: u32,
    has_mud: bool,
    at_corners: bool,
}

pub(super) struct Searches {
    options: Options,
    course: Course,
    swing: Swing,
    sketch: Sketch,
}

/// A grid, and all that was worked out on it.
struct Course {
    options: Options,
    grid: Grid,
    /// The cells that each strategy visited, and its route.
    runs: Vec<(Vec<usize>, Route<Cell>)>,
    field: GridFlowField,
    walkers: Vec<Point3<f32>>,
    waypoints: WaypointGraph,
    rng: Rng,
}

impl Course {
    fn new(options: Options) -> Result<Self> {
        let mut rng = Rng::new(options.seed);
        let grid = obstacle_course(options, &mut rng)?;
        let (mut search, mut runs) = (GraphSearch::new(), Vec::new());
        search.set_seed(options.seed);
        for &strategy in Strategy::ALL {
            let mut route = Route::new();
            search.find(&grid, strategy, START, GOAL, &mut route)?;
            runs.push((search.visited().to_vec(), route));
        }
        let mut field = GridFlowField::new();
        field.fill(&grid, [GOAL]);
        let waypoints = waypoints(&grid, options.at_corners)?;
        let mut course = Self { options, walkers: vec![grid.center(GOAL); WALKERS], grid, runs, field, waypoints, rng };
        course.walk();
        Ok(course)
    }

    /// Moves each walker with the flow. One who has arrived starts again somewhere else.
    fn walk(&mut self) {
        for walker in &mut self.walkers {
            if let Some(direction) = self.field.direction(&self.grid, *walker) {
                *walker += direction * WALKING_PACE / f32::from(self.grid.cost(self.grid.cell_at(*walker)));
                continue;
            }
            let [x, z] = [(); 2].map(|()| self.rng.range(0.0..(SIDE - 1) as f32));
            if self.grid.is_open(self.grid.cell_at(Point3::new(x, 0.0, z))) {
                *walker = Point3::new(x, 0.0, z);
            }
        }
    }
}

/// A bay that opens toward the start, some blocks, and a pool of mud before the goal.
fn obstacle_course(options: Options, rng: &mut Rng) -> Result<Grid> {
    let mut walls = vec![[19, 8, 20, 24], [11, 8, 19, 9], [11, 23, 19, 24]];
    for _ in 0..options.blocks {
        let [west, north, across, down] = [SIDE, SIDE, 4, 4].map(|bound| rng.below(bound as u32) as i32);
        walls.push([west, north, west + across, north + down]);
    }
    let is_in = |cell: Cell, &[west, north, east, south]: &[i32; 4]| {
        (west..=east).contains(&cell.column) && (north..=south).contains(&cell.row)
    };
    walls.retain(|wall| !is_in(START, wall) && !is_in(GOAL, wall));
    let mut grid = Grid::from_fn(SIDE as usize, SIDE as usize, |cell| !walls.iter().any(|wall| is_in(cell, wall)))?;
    for cell in grid.cells().filter(|&cell| options.has_mud && is_in(cell, &[17, 0, 27, 10])) {
        grid.set_cost(cell, MUD_COST)?;
    }
    Ok(grid)
}

fn waypoints(grid: &Grid, at_corners: bool) -> Result<WaypointGraph> {
    let tile = |cell| {
        let corners = [(-0.5, -0.5), (-0.5, 0.5), (0.5, 0.5), (0.5, -0.5)];
        let [a, b, c, d] = corners.map(|(x, z)| grid.center(cell) + Vector3::new(x, 0.0, z));
        [[a, b, c], [a, c, d]]
    };
    let floor: Vec<_> = grid.cells().filter(|&cell| grid.is_open(cell)).flat_map(tile).collect();
    let navmesh = NavMesh::bake(&floor, &BakeSettings::default(), &Jobs::serial())?;
    let place = if at_corners { WaypointGraph::at_corners } else { WaypointGraph::in_regions };
    Ok(place(&navmesh, &PlacementSettings::default())?)
}

impl Searches {
    pub(super) fn new(sketch: Sketch) -> Result<Self> {
        let options = Options { seed: 1, blocks: 12, has_mud: true, at_corners: false };
        Ok(Self { options, course: Course::new(options)?, swing: Swing::from(0.5), sketch })
    }

    /// Draws the grid in one of the eight places.
    fn draw_grid(&mut self, place: usize, view: &View) -> Chart {
        let grid = &self.course.grid;
        let top_left = Point3::new((place % 4) as f32 * PITCH.x, (place / 4) as f32 * PITCH.y, 0.0);
        let chart = Chart::new(chart::extent(grid), top_left, 1.0, view);
        for cell in grid.cells() {
            let ground = if grid.cost(cell) > 1 { MUD } else { FLOOR };
            chart.square(&mut self.sketch, grid.center(cell), 1.0, if grid.is_open(cell) { ground } else { WALL });
        }
        chart
    }

    fn draw_run(&mut self, run: usize, chart: &Chart) {
        let (sketch, grid, (visited, route)) = (&mut self.sketch, &self.course.grid, &self.course.runs[run]);
        let shown = visited.len().min((self.swing.value() * MOST_VISITS) as usize);
        visited[..shown].iter().for_each(|&index| chart.square(sketch, grid.position(index), 0.45, VISITED));
        if shown == visited.len() {
            chart.polyline(sketch, route.nodes().iter().map(|&cell| grid.center(cell)), ROUTE);
        }
        chart.square(sketch, grid.center(START), 1.0, [1.0; 3]);
        chart.square(sketch, grid.center(GOAL), 1.0, ROUTE.color);
        chart.title(sketch, NAMES[run]);
    }

    fn draw_flow(&mut self, chart: &Chart) {
        let (sketch, Course { grid, field, walkers, .. }) = (&mut self.sketch, &self.course);
        for center in grid.cells().map(|cell| grid.center(cell)) {
            chart.polyline(sketch, [center, center + field.direction(grid, center).unwrap_or_default() * 0.7], EDGE);
        }
        walkers.iter().for_each(|&walker| chart.square(sketch, walker, 0.4, ROUTE.color));
        chart.title(sketch, "Flow field");
    }

    fn draw_waypoints(&mut self, chart: &Chart) {
        let (sketch, graph) = (&mut self.sketch, &self.course.waypoints);
        for (waypoint, from) in graph.waypoints() {
            let ends = graph.edges(waypoint).iter().filter_map(|edge| graph.point(edge.to));
            ends.for_each(|to| chart.polyline(sketch, [from, to], EDGE));
        }
        graph.waypoints().for_each(|(_, point)| chart.square(sketch, point, 0.5, ROUTE.color));
        chart.title(sketch, "Waypoints");
    }
}

impl Show for Searches {
    fn tick(&mut self) -> Result<()> {
        if self.options != self.course.options {
            self.course = Course::new(self.options)?;
        }
        self.swing.tick();
        self.course.walk();
        Ok(())
    }

    fn framing(&self, size: [u32; 2]) -> Camera {
        studio::facing(&Aabb::new(Point3::new(-0.1, -2.3, 0.0), Point3::new(4.34, 0.2, 0.0)), size)
    }

    fn compose<T>(&mut self, view: View, _: f32, draw: impl FnOnce(&Frame<'_>) -> T) -> T {
        self.sketch.clear();
        let [runs @ .., flow, waypoints]: [Chart; 8] = std::array::from_fn(|place| self.draw_grid(place, &view));
        runs.iter().enumerate().for_each(|(run, chart)| self.draw_run(run, chart));
        self.draw_flow(&flow);
        self.draw_waypoints(&waypoints);
        draw(&Frame::new(view).with_environment(studio::environment()).with_sketch(&self.sketch))
    }

    fn panel(&mut self, ui: &mut egui::Ui) {
        self.swing.panel(ui);
        self.options.seed += u64::from(ui.button("Another map").clicked());
        ui.add(egui::Slider::new(&mut self.options.blocks, 0..=60).text("Blocks"));
        ui.checkbox(&mut self.options.has_mud, "Mud");
        ui.checkbox(&mut self.options.at_corners, "Waypoints at corners");
        for (name, (visited, route)) in NAMES.into_iter().zip(&self.course.runs) {
            let outcome = if route.is_partial() { "gave up".to_owned() } else { format!("cost {:.1}", route.cost()) };
            ui.label(format!("{name}: {} visits, {outcome}", visited.len()));
        }
    }
}
