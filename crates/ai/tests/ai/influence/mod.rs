mod navmesh;

use throng_ai::AiError;
use throng_ai::influence::{Combination, Falloff, InfluenceMap, LayerId, RefugeSearch};
use throng_jobs::Jobs;
use throng_math::{Aabb, Point3, Rng};
use throng_nav::graph::{GraphSearch, Route, Strategy};
use throng_nav::grid::{Cell, Grid};
use throng_nav::{BakeSettings, NavMesh};
use throng_store::StateHasher;

type Point = Point3<f32>;

const FAR: f32 = 200.0;

fn at(x: f32, z: f32) -> Point {
    Point::new(x, 0.0, z)
}

fn settle(map: &mut InfluenceMap, dt: f32) {
    assert!(map.update(dt, u32::MAX).unwrap());
}

fn hash(map: &InfluenceMap) -> u64 {
    let mut hasher = StateHasher::new();
    map.hash_into(&mut hasher);
    hasher.finish()
}

fn values(map: &InfluenceMap, layer: LayerId) -> Vec<f32> {
    map.samples(layer).map(|(_, value)| value).collect()
}

/// A layer from which the walk to a source can be read back.
fn yardstick(map: &mut InfluenceMap, source: Point) -> LayerId {
    let layer = map.add_layer(Falloff::Linear { reach: FAR }).unwrap();
    map.set_sources(layer, [(source, FAR)]).unwrap();
    settle(map, 0.0);
    layer
}

fn rubble(rng: &mut Rng) -> Grid {
    Grid::from_fn(23, 17, |_| rng.chance(0.72)).unwrap().with_placement(at(-3.0, 7.0), 0.5).unwrap()
}

fn open_cell(grid: &Grid, rng: &mut Rng) -> Cell {
    let open: Vec<_> = grid.cells().filter(|&cell| grid.is_open(cell)).collect();
    open[rng.below(open.len() as u32) as usize]
}

fn floor([west, north, east, south]: [f32; 4], height: f32) -> Vec<[Point; 3]> {
    let [a, b, c, d] =
        [[west, north], [west, south], [east, south], [east, north]].map(|[x, z]| Point::new(x, height, z));
    vec![[a, b, c], [a, c, d]]
}

fn bake(level: &[[Point; 3]]) -> NavMesh {
    NavMesh::bake(level, &BakeSettings::default().with_tile_cells(96), &Jobs::serial()).unwrap()
}

fn block([west, north, east, south]: [f32; 4]) -> [Point; 8] {
    Aabb::new(at(west, north), Point::new(east, 2.0, south)).corners()
}

/// A yard with a thin wall across it. The near doorway is door 1, and leaves 0.2 m that no cell's centre is in.
fn yard() -> NavMesh {
    let mut navmesh = bake(&floor([-15.0, -15.0, 15.0, 15.0], 0.0));
    for [north, south] in [[-15.0, -0.1], [0.7, 11.0], [13.0, 15.0]] {
        navmesh.add_obstacle(&block([0.0, north, 0.05, south])).unwrap();
    }
    navmesh.add_door(&block([0.0, -0.1, 0.05, 0.7]), 1).unwrap();
    navmesh
}

#[test]
fn a_grid_holds_the_sum_over_its_shortest_paths() {
    let mut rng = Rng::new(1);
    let (mut search, mut route) = (GraphSearch::new(), Route::new());
    for _ in 0..3 {
        let mut grid = rubble(&mut rng);
        let mut map = InfluenceMap::on_grid(&grid).unwrap();
        let linear = map.add_layer(Falloff::Linear { reach: 5.2 }).unwrap();
        let halving = map.add_layer(Falloff::Exponential { halving: 1.5, reach: 5.2 }).unwrap();
        for _ in 0..20 {
            grid.set_open(Cell::new(rng.below(23) as i32, rng.below(17) as i32), rng.chance(0.5)).unwrap();
        }
        map.follow_grid(&grid).unwrap();
        let mut sources: Vec<_> = (0..4).map(|_| (open_cell(&grid, &mut rng), rng.range(-1.0..3.0))).collect();
        sources.push((sources[0].0, 2.0));
        for layer in [linear, halving] {
            map.set_sources(layer, sources.iter().map(|&(cell, strength)| (grid.center(cell), strength))).unwrap();
        }
        settle(&mut map, 0.0);

        for cell in grid.cells() {
            let mut expected = [0.0; 2];
            for &(source, strength) in &sources {
                let is_found = search.find(&grid, Strategy::AStar, source, cell, &mut route).is_ok();
                let walk = route.cost() * 0.5;
                if is_found && route.nodes().last() == Some(&cell) && walk <= 5.2 {
                    expected[0] += strength * (1.0 - walk / 5.2);
                    expected[1] += strength * throng_math::scalar::pow(0.5, walk / 1.5);
                }
            }
            for (layer, expected) in [linear, halving].into_iter().zip(expected) {
                assert!((map.value(layer, grid.center(cell)) - expected).abs() < 1e-4, "{cell:?}");
            }
        }
    }
}

#[test]
fn marks_halve_in_each_half_life_at_any_tick_rate() {
    for (half_life, ticks) in [(2.0, 1), (2.0, 240), (86_400.0, 20_000)] {
        let mut map = InfluenceMap::on_grid(&Grid::from_fn(4, 1, |_| true).unwrap()).unwrap();
        let deaths = map.add_lasting_layer(Falloff::Linear { reach: 2.0 }, half_life).unwrap();
        (0..2).for_each(|_| map.mark(deaths, at(0.0, 0.0), 4.0).unwrap());
        settle(&mut map, 0.0);
        (0..ticks).for_each(|_| settle(&mut map, 2.0 * half_life / ticks as f32));
        assert!((map.value(deaths, at(1.0, 0.0)) - 1.0).abs() < 2e-3);
    }
}

#[test]
fn slices_give_a_whole_update_and_show_nothing_before_the_end() {
    let mut rng = Rng::new(3);
    let grid = rubble(&mut rng);
    let mut sources = || [(); 6].map(|()| (grid.center(open_cell(&grid, &mut rng)), 1.0));
    let mut start = InfluenceMap::on_grid(&grid).unwrap();
    let wolves = start.add_layer(Falloff::Linear { reach: 4.0 }).unwrap();
    let deaths = start.add_lasting_layer(Falloff::Exponential { halving: 1.0, reach: 4.0 }, 3.0).unwrap();
    let layers = [wolves, deaths, start.add_combination(Combination::Sum(wolves, deaths)).unwrap()];
    for round in 0..2 {
        start.set_sources(wolves, sources()).unwrap();
        start.mark(deaths, sources()[0].0, 2.0).unwrap();
        assert_eq!(start.update(1.0, if round == 0 { u32::MAX } else { 0 }), Ok(round == 0));
    }
    let all = |map: &InfluenceMap| layers.map(|layer| values(map, layer));
    let mut whole = start.clone();
    settle(&mut whole, 0.0);
    let spread = values(&whole, wolves).iter().filter(|&&value| value > 0.0).count() as u32;
    assert!(all(&whole) != all(&start) && hash(&whole) != hash(&start));

    for budget in [1, 7, 100] {
        let (mut sliced, mut calls) = (start.clone(), 1);
        while !sliced.update(0.0, budget).unwrap() {
            assert_eq!(all(&sliced), all(&start));
            sliced.set_sources(wolves, sources()).unwrap();
            calls += 1;
        }
        assert_eq!(all(&sliced), all(&whole));
        assert!(calls * budget > spread);
    }
}

#[test]
fn combinations_and_the_front_line_match_their_closed_forms() {
    let mut map = InfluenceMap::on_grid(&Grid::from_fn(40, 1, |_| true).unwrap()).unwrap();
    let [red, blue] = [(0.0, 2.0), (20.0, 1.0)].map(|(x, strength)| {
        let layer = map.add_layer(Falloff::Linear { reach: 16.0 }).unwrap();
        map.set_sources(layer, [(at(x, 0.0), strength)]).unwrap();
        layer
    });
    let lead = map.add_combination(Combination::Difference(red, blue)).unwrap();
    // At 8 m, red has 1 and blue 0.25.
    for (combination, expected) in [
        (Combination::Sum(red, blue), 1.25),
        (Combination::Product(lead, blue), 0.1875),
        (Combination::Greater(blue, red), 1.0),
        (Combination::Tension(red, blue), 0.5),
        (Combination::Scaled(lead, -2.0), -1.5),
    ] {
        let layer = map.add_combination(combination).unwrap();
        settle(&mut map, 0.0);
        assert_eq!(map.value(layer, at(8.0, 0.0)), expected, "{combination:?}");
    }

    // 2 (1 - x / 16) = 1 - (20 - x) / 16. Where blue's reach ends with nobody beyond, there is no front.
    let mut line = Vec::new();
    for (ours, theirs) in [(red, blue), (blue, red)] {
        map.front_line(ours, theirs, &mut line).unwrap();
        assert_eq!(line, [at(12.0, 0.0)]);
    }
}

#[test]
fn a_refuge_is_the_nearest_safe_place_that_is_not_beyond_the_enemy() {
    let mut map = InfluenceMap::on_grid(&Grid::from_fn(40, 1, |_| true).unwrap()).unwrap();
    let wolves = map.add_layer(Falloff::Linear { reach: 8.0 }).unwrap();
    map.set_sources(wolves, [(at(6.0, 0.0), 1.0)]).unwrap();
    settle(&mut map, 0.0);
    let mut search = RefugeSearch::new();
    let mut find = |from, reach, bearable| {
        let refuge = search.find(&map, wolves, at(from, 0.0), reach, bearable).unwrap();
        refuge.map(|refuge| (refuge.position.x, refuge.danger, refuge.distance))
    };
    assert_eq!(find(8.0, 30.0, 0.0), Some((14.0, 0.0, 6.0)));
    assert_eq!(find(8.0, 2.0, 0.0), Some((10.0, 0.5, 2.0)));
    assert_eq!(find(4.0, 30.0, 0.0), Some((0.0, 0.25, 4.0)));
    assert_eq!(find(4.0, 30.0, 1.0), Some((14.0, 0.0, 10.0)));
    assert_eq!(find(-9.0, 30.0, 1.0), None);
}

#[test]
fn costs_written_to_a_grid_turn_its_routes_aside() {
    let mut grid = Grid::from_fn(21, 11, |_| true).unwrap();
    let mut map = InfluenceMap::on_grid(&grid).unwrap();
    let wolves = map.add_layer(Falloff::Linear { reach: 4.0 }).unwrap();
    map.set_sources(wolves, [(at(10.0, 5.0), 1.0)]).unwrap();
    settle(&mut map, 0.0);
    map.write_costs(wolves, 400.0, &mut grid).unwrap();
    assert_eq!([10, 12, 14].map(|column| grid.cost(Cell::new(column, 5))), [255, 201, 1]);
    let mut route = Route::new();
    GraphSearch::new().find(&grid, Strategy::AStar, Cell::new(0, 5), Cell::new(20, 5), &mut route).unwrap();
    assert!(route.nodes().iter().all(|&cell| map.value(wolves, grid.center(cell)) == 0.0));
}

#[test]
fn bad_input_is_refused_and_changes_nothing() {
    let navmesh = yard();
    assert!(matches!(InfluenceMap::on_navmesh(&navmesh, 0.01), Err(AiError::TooManyCells { .. })));
    let error = InfluenceMap::on_navmesh(&navmesh, f32::NAN).unwrap_err();
    assert_eq!(error.to_string(), "the spacing is NaN, but must be from 0.01 to 1000");

    let mut map = InfluenceMap::on_navmesh(&navmesh, 1.0).unwrap();
    let layer = yardstick(&mut map, at(3.0, 3.0));
    let (foreign, before) = (yardstick(&mut map.clone(), at(1e30, 0.0)), hash(&map));
    assert!(map.set_sources(layer, [(at(1.0, 1.0), 1.0), (at(f32::NAN, 0.0), 1.0)]).is_err());
    assert!(map.set_sources(layer, [(at(1.0, 1.0), f32::INFINITY)]).is_err());
    assert!(map.add_layer(Falloff::Exponential { halving: 0.0, reach: 1.0 }).is_err());
    assert!(map.add_lasting_layer(Falloff::Linear { reach: 1.0 }, -1.0).is_err());
    assert!(map.update(f32::NAN, 10).is_err());
    assert_eq!(map.mark(layer, at(1.0, 1.0), 1.0), Err(AiError::WrongLayer("marks")));
    assert_eq!(map.add_combination(Combination::Sum(layer, foreign)), Err(AiError::NoSuchLayer));
    assert_eq!(hash(&map), before);
    assert_eq!([at(f32::NAN, 0.0), at(1e30, -1e30), at(-17.0, 0.0)].map(|point| map.value(layer, point)), [0.0; 3]);
}

#[test]
fn a_warm_map_allocates_nothing() {
    let open = yard();
    let mut shut = open.clone();
    shut.set_door_open(1, false).unwrap();
    let mut map = InfluenceMap::on_navmesh(&open, 1.0).unwrap();
    let wolves = map.add_layer(Falloff::Linear { reach: 6.0 }).unwrap();
    let deaths = map.add_lasting_layer(Falloff::Linear { reach: 6.0 }, 5.0).unwrap();
    let (mut search, mut line) = (RefugeSearch::new(), Vec::new());
    let mut round = || {
        for navmesh in [&shut, &open] {
            map.follow_navmesh(navmesh).unwrap();
            map.set_sources(wolves, [(at(-2.0, 0.0), 1.0), (at(4.0, 4.0), 1.0)]).unwrap();
            map.mark(deaths, at(2.0, 1.0), 1.0).unwrap();
            while !map.update(0.1, 100).unwrap() {}
            search.find(&map, wolves, at(3.0, 0.0), 10.0, 1.0).unwrap();
            map.front_line(wolves, deaths, &mut line).unwrap();
        }
    };
    (0..3).for_each(|_| round());
    assert_eq!(allocation_counter::measure(round).count_total, 0);
}
