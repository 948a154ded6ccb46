//! The less common ways round one yard: other kinds of bake, questions to the surface, tables over a graph, and
//! exploring by rules of your own.

#![expect(clippy::print_stdout, reason = "an example reports to its reader")]

use std::error::Error;

use throng_jobs::Jobs;
use throng_math::{Aabb, Point3, Vector3};
use throng_nav::graph::{NextHops, PolygonGraph, Reachability, WaypointGraph, find_circuit, find_cycle};
use throng_nav::grid::Grid;
use throng_nav::links::{Expansion, Step};
use throng_nav::surface::{FlowField, WallSearch};
use throng_nav::{BakeSettings, LazyNavMesh, NavMesh, Path, PathRules, PathSearch};

type Result = std::result::Result<(), Box<dyn Error>>;

const CORNERS: [Point3<f32>; 4] = [at(0.0, 0.0), at(0.0, 20.0), at(20.0, 20.0), at(20.0, 0.0)];
const MUD: u8 = 1;

const fn at(x: f32, z: f32) -> Point3<f32> {
    Point3::new(x, 0.0, z)
}

fn main() -> Result {
    let jobs = Jobs::serial();
    bake_in_other_ways(&jobs)?;
    ask_the_surface()?;
    tabulate_roads(&jobs)?;

    let along_a_rail = |from: Point3<f32>, steps: &mut Vec<Step>| {
        steps.extend((from.x < 9.0).then(|| Step::walk(from + Vector3::x(), 1.0)));
    };
    let explored = Expansion::explore(&[at(0.0, 0.0)], 1.0, 100, along_a_rail)?;
    println!("A cart on a rail can get to {} places.", explored.places().len());
    Ok(())
}

fn bake_in_other_ways(jobs: &Jobs) -> Result {
    let [a, b, c, d] = CORNERS;
    let (floor, person) = ([[a, b, c], [a, c, d]], BakeSettings::default());
    let sizes = NavMesh::bake_sizes(&floor, &[person.clone(), person.clone().with_agent_radius(1.5)], jobs)?;
    let areas: Vec<_> = sizes.iter().map(|navmesh| navmesh.region_area(navmesh.largest_region())).collect();
    println!("A person and an ox have {areas:.0?} square metres to walk on.");

    let meadow = floor.map(|triangle| triangle.map(|corner| corner * 10.0));
    let (mut lazy, mut path) = (LazyNavMesh::new(meadow.to_vec(), &person, jobs)?, Path::new());
    let tiles = lazy.unbaked_tiles();
    lazy.find(at(2.0, 2.0), at(4.0, 4.0), &PathRules::default(), &mut path)?;
    println!("A short walk in a meadow leaves {} of {tiles} tiles unbaked.", lazy.unbaked_tiles());

    let grid = Grid::from_level(&floor, at(2.0, 2.0), &person)?;
    println!("As a grid, the yard is {} cells by {}.", grid.width(), grid.height());
    Ok(())
}

fn ask_the_surface() -> Result {
    let mut navmesh = NavMesh::from_polygons(&CORNERS, &[[0, 1, 2, 3]], &BakeSettings::default())?;
    navmesh.add_area(&Aabb::new(at(8.0, 8.0), Point3::new(12.0, 1.0, 12.0)).corners(), MUD)?;
    let (start, goal, mut path) = (at(2.0, 10.0), at(18.0, 10.0), Path::new());
    let fussy = PathRules::default().with_area_cost(MUD, 10.0);
    PathSearch::new().find_with(&navmesh, start, goal, &fussy, &mut path)?;
    println!("Round the mud it is {:.1} m.", path.length());

    let (start, goal) = navmesh.nearest(start).zip(navmesh.nearest(goal)).ok_or("the yard has no floor")?;
    let flow = FlowField::new(&navmesh, goal)?.at(start).ok_or("there is no way")?;
    let ahead = navmesh.cast_ray(start, Vector3::x(), 100.0).ok_or("there is no wall ahead")?;
    let nearest = WallSearch::new().nearest(&navmesh, start, 100.0).ok_or("there is no wall")?;
    println!(
        "Through it, {:.1} m. Walls: {:.1} m ahead, {:.1} m at the nearest.",
        flow.cost, ahead.distance, nearest.distance
    );
    println!("The polygons' graph has a cycle: {}.", find_cycle(&PolygonGraph::new(&navmesh)).is_some());
    Ok(())
}

fn tabulate_roads(jobs: &Jobs) -> Result {
    let mut roads = WaypointGraph::new();
    let [gate, well, keep] = [roads.add(at(0.0, 0.0))?, roads.add(at(3.0, 0.0))?, roads.add(at(3.0, 4.0))?];
    roads.connect(gate, keep, 1.0)?;
    roads.connect(gate, well, 4.0)?;
    roads.connect(well, keep, 4.0)?;

    let round = find_circuit(&roads, gate).ok_or("there is no round")?;
    let wide = roads.for_width(2.5);
    let gets_there = Reachability::new(&wide)?.reaches(&wide, gate, keep);
    let by_the_well = NextHops::new(&roads, jobs)?.next(&roads, gate, keep) == Some(well);
    println!("A patrol has {} stops. A cart gets to the keep: {gets_there}.", round.len());
    println!("The shortest way there is by the well: {by_the_well}.");
    Ok(())
}
