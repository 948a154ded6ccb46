//! Graph searches and tables, checked against Floyd and Warshall's all-pairs costs.

mod placement;

use throng_jobs::Jobs;
use throng_math::Rng;
use throng_nav::graph::{Graph, GraphError, GraphSearch, NextHops, PolygonGraph, Reachability, Route, Strategy};
use throng_nav::graph::{Waypoint, WaypointGraph, find_circuit, find_cycle};
use throng_nav::grid::{Cell, Grid};

use crate::grid::{any_cell, drawn, littered};
use crate::levels::{at, bake, person, storeys};

/// One-way edges, some of them cheaper than their length.
fn tangle(rng: &mut Rng) -> WaypointGraph {
    let (mut graph, count) = (WaypointGraph::new(), 2 + rng.below(14));
    let points: Vec<_> = (0..count).map(|_| graph.add(at(rng.unit(), 0.0, rng.unit()) * 20.0).unwrap()).collect();
    for _ in 0..rng.below(3 * count) {
        let [from, to] = [(); 2].map(|()| points[rng.below(count) as usize]);
        graph.connect_one_way(from, to, 1.0, rng.range(1.0..30.0)).unwrap();
    }
    graph
}

fn edge_cost<G: Graph>(graph: &G, from: G::Node, to: G::Node) -> f32 {
    let mut least = f32::INFINITY;
    graph.for_each_edge(graph.index_of(from).unwrap(), |next, cost| {
        least = if Some(next) == graph.index_of(to) { least.min(cost) } else { least };
    });
    least
}

/// The least weight of one or more edges from each node to each.
fn all_pairs(graph: &impl Graph, weight: impl Fn(f32) -> f32) -> Vec<Vec<f32>> {
    let count = graph.node_count();
    let mut least = vec![vec![f32::INFINITY; count]; count];
    for (from, row) in least.iter_mut().enumerate() {
        graph.for_each_edge(from, |to, cost| row[to] = row[to].min(weight(cost)));
    }
    for (via, from, to) in (0..count.pow(3)).map(|at| (at / count / count, at / count % count, at % count)) {
        least[from][to] = least[from][to].min(least[from][via] + least[via][to]);
    }
    least
}

fn pairs(count: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..count * count).map(move |at| (at / count, at % count)).filter(|(from, to)| from != to)
}

fn assert_searches_keep_their_promises(graph: &impl Graph) {
    let (costs, hops) = (all_pairs(graph, |cost| cost), all_pairs(graph, |_| 1.0));
    let (mut search, mut route) = (GraphSearch::new(), Route::new());
    for ((from, to), strategy) in
        pairs(graph.node_count()).flat_map(|pair| Strategy::ALL.iter().map(move |&it| (pair, it)))
    {
        if search.find(graph, strategy, graph.node_at(from), graph.node_at(to), &mut route).is_err() {
            assert!([from, to].iter().any(|&end| graph.index_of(graph.node_at(end)).is_none()));
            continue;
        }
        let walked: f32 = route.nodes().array_windows().map(|&[a, b]| edge_cost(graph, a, b)).sum();
        let ends = [0, route.nodes().len() - 1].map(|at| graph.index_of(route.nodes()[at]).unwrap());
        assert!((walked - route.cost()).abs() < 1e-2 && ends[0] == from, "{strategy:?}");
        assert_eq!(route.is_partial(), ends[1] != to);
        assert!(strategy == Strategy::RandomTrace || route.is_partial() == costs[from][to].is_infinite());
        match strategy {
            _ if route.is_partial() => {}
            Strategy::BreadthFirst => assert_eq!(route.nodes().len() - 1, hops[from][to] as usize),
            Strategy::LowestCostFirst | Strategy::AStar => assert!((walked - costs[from][to]).abs() < 1e-3),
            _ => {}
        }
    }
}

#[test]
fn every_search_keeps_its_promise_on_every_kind_of_graph() {
    let mut rng = Rng::new(1);
    (0..40).for_each(|_| assert_searches_keep_their_promises(&tangle(&mut rng)));
    assert_searches_keep_their_promises(&drawn(&["...#..", ".#.#.#", ".#....", "###.#.", "..#.#."]));
    assert_searches_keep_their_promises(&PolygonGraph::new(&bake(&storeys(), &person())));
}

#[test]
fn estimates_spare_work_and_greed_and_depth_cost_length() {
    let bay =
        |Cell { column, row }| column == 20 && (5..=25).contains(&row) || (10..20).contains(&column) && row % 20 == 5;
    let grid = Grid::from_fn(30, 30, |cell| !bay(cell)).unwrap();
    let compared = [Strategy::DepthFirst, Strategy::LowestCostFirst, Strategy::GreedyBestFirst, Strategy::AStar];
    let [depth, lowest, greedy, a_star] = compared.map(|strategy| {
        let (mut search, mut route) = (GraphSearch::new(), Route::new());
        search.find(&grid, strategy, Cell::new(2, 15), Cell::new(27, 15), &mut route).unwrap();
        (search.visited().len(), route.cost())
    });
    assert!(greedy.0 < a_star.0 && a_star.0 < lowest.0);
    assert!(greedy.1 > a_star.1 + 1.0 && depth.1 > a_star.1 + 1.0);
}

#[test]
fn a_random_trace_goes_round_a_wall_on_either_side() {
    let grid = drawn(&[".......", "..###..", "....#..", "..###..", "......."]);
    let (mut search, mut route) = (GraphSearch::new(), Route::new());
    let went_north = (0..12).map(|seed| {
        search.set_seed(seed);
        search.find(&grid, Strategy::RandomTrace, Cell::new(0, 2), Cell::new(6, 2), &mut route).unwrap();
        assert!(!route.is_partial() && route.nodes().contains(&Cell::new(3, 2)), "it walks into the bay and out");
        route.nodes().contains(&Cell::new(3, 0))
    });
    assert!((1..12).contains(&went_north.filter(|&north| north).count()));
}

#[test]
fn a_random_trace_seldom_gives_up_on_a_grid() {
    let (mut rng, mut search, mut route) = (Rng::new(2), GraphSearch::new(), Route::new());
    let mut reached = [0, 0];
    for _ in 0..300 {
        let grid = littered(&mut rng);
        let (start, goal) = (any_cell(&grid, &mut rng), any_cell(&grid, &mut rng));
        for (count, strategy) in reached.iter_mut().zip([Strategy::RandomTrace, Strategy::AStar]) {
            *count += u32::from(search.find(&grid, strategy, start, goal, &mut route).is_ok() && !route.is_partial());
        }
    }
    assert!(reached[0] * 10 > reached[1] * 9, "{reached:?}");
}

#[test]
fn the_tables_agree_with_all_pairs() {
    let mut rng = Rng::new(3);
    for graph in (0..60).map(|_| tangle(&mut rng)) {
        let costs = all_pairs(&graph, |cost| cost);
        let (closure, hops) = (Reachability::new(&graph).unwrap(), NextHops::new(&graph, &Jobs::serial()).unwrap());
        for (from, to) in pairs(graph.node_count()) {
            let (start, goal) = (graph.node_at(from), graph.node_at(to));
            let way: Vec<_> = std::iter::successors(Some(start), |&at| hops.next(&graph, at, goal)).collect();
            let walked: f32 = way.array_windows().map(|&[a, b]| edge_cost(&graph, a, b)).sum();
            assert_eq!(closure.reaches(&graph, start, goal), costs[from][to].is_finite());
            assert!(if way.len() == 1 {
                costs[from][to].is_infinite()
            } else {
                (walked - costs[from][to]).abs() < 1e-3
            });
        }
    }
}

#[test]
fn the_closure_holds_past_one_word_of_nodes() {
    let grid = Grid::from_fn(15, 10, |cell| cell.column != 7).unwrap();
    let closure = Reachability::new(&grid).unwrap();
    for (from, to) in pairs(150).map(|(from, to)| (grid.node_at(from), grid.node_at(to))) {
        assert_eq!(closure.reaches(&grid, from, to), (from.column - 7) * (to.column - 7) > 0);
    }
}

#[test]
fn a_cycle_is_found_if_a_node_leads_back_to_itself() {
    let mut rng = Rng::new(4);
    for graph in (0..200).map(|_| tangle(&mut rng)) {
        let costs = all_pairs(&graph, |cost| cost);
        let cycle = find_cycle(&graph).unwrap_or_default();
        assert_eq!(!cycle.is_empty(), (0..costs.len()).any(|node| costs[node][node].is_finite()));
        assert!(cycle.iter().zip(cycle.iter().cycle().skip(1)).all(|(&a, &b)| edge_cost(&graph, a, b).is_finite()));
    }
}

#[test]
fn a_circuit_goes_round_and_never_straight_back() {
    let grid = drawn(&["....", ".#.#", "...#"]);
    assert_eq!(find_circuit(&grid, Cell::new(0, 0)).map(|round| (round[0], round.len())), Some((Cell::new(0, 0), 8)));
    assert_eq!(find_circuit(&grid, Cell::new(3, 0)), None);
}

#[test]
fn bad_points_edges_and_sizes_are_refused() {
    let mut graph = WaypointGraph::new();
    let foreign: Waypoint = tangle(&mut Rng::new(1)).node_at(1);
    let only = graph.add(at(0.0, 0.0, 0.0)).unwrap();
    assert_eq!(graph.add(at(f32::NAN, 0.0, 0.0)), Err(GraphError::NotFinite));
    assert!(matches!(graph.connect(only, foreign, 1.0), Err(GraphError::NoSuchNode(_))));
    assert!(matches!(graph.connect_one_way(only, only, 1.0, -1.0), Err(GraphError::OutOfRange(_))));
    let large = Grid::from_fn(100, 100, |_| true).unwrap();
    assert_eq!(NextHops::new(&large, &Jobs::serial()), Err(GraphError::TooLarge { nodes: 10_000, limit: 8_192 }));
}
