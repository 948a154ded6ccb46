use throng_nav::NavMesh;
use throng_nav::graph::{GraphSearch, PlacementSettings, Reachability, Route, Strategy, WaypointGraph};

use crate::levels::{at, bake, block, boxes, floor, person, spiral_stair, storeys, two_doors};

fn both_placements(navmesh: &NavMesh) -> [WaypointGraph; 2] {
    let settings = PlacementSettings::default();
    [WaypointGraph::in_regions(navmesh, &settings).unwrap(), WaypointGraph::at_corners(navmesh, &settings).unwrap()]
}

#[test]
fn placed_graphs_connect_what_the_navmesh_connects_by_edges_that_can_be_walked() {
    for navmesh in [boxes(1, 10), storeys(), spiral_stair(2)].map(|level| bake(&level, &person())) {
        for graph in both_placements(&navmesh) {
            let closure = Reachability::new(&graph).unwrap();
            let places: Vec<_> = graph.waypoints().map(|(id, point)| (id, navmesh.nearest(point).unwrap())).collect();
            assert!(places.len() > 1);
            for &(from, place) in &places {
                for &(to, other) in &places {
                    assert_eq!(closure.reaches(&graph, from, to), navmesh.region(place) == navmesh.region(other));
                }
                for end in graph.edges(from).iter().map(|edge| graph.point(edge.to).unwrap()) {
                    assert!((navmesh.slide(place, end).position() - end).norm() < 0.3);
                }
            }
        }
    }
}

#[test]
fn the_route_between_corners_is_nearly_the_taut_one() {
    let navmesh =
        bake(&[floor([-10.0, -10.0, 10.0, 10.0], 0.0), block([-2.0, -2.0, 2.0, 2.0], 1.0)].concat(), &person());
    let [_, graph] = both_placements(&navmesh);
    assert!(graph.waypoints().all(|(_, point)| (1.9..2.7).contains(&point.x.abs()) && point.z.abs() > 1.9));
    let [from, to] = [-9.0, 9.0].map(|along| graph.nearest_in_sight(&navmesh, at(along, 0.0, along)).unwrap());
    let mut route = Route::new();
    GraphSearch::new().find(&graph, Strategy::AStar, from, to, &mut route).unwrap();
    assert!((8.0..9.9).contains(&route.cost()), "two sides of the block, not {}", route.cost());
}

#[test]
fn an_edge_is_no_wider_than_the_door_that_it_passes() {
    let navmesh = bake(&two_doors(), &person());
    let [graph, _] = both_placements(&navmesh);
    let mut widest: f32 = 0.0;
    for (waypoint, from) in graph.waypoints() {
        for (edge, to) in graph.edges(waypoint).iter().map(|edge| (edge, graph.point(edge.to).unwrap())) {
            if from.x * to.x < 0.0 && from.y < 1.0 {
                let z = from.z + (to.z - from.z) * from.x / (from.x - to.x);
                let room = if z < 3.0 { 0.5 - z.abs() } else { 1.5 - (z - 7.0).abs() };
                assert!((0.59..2.0 * room + 0.2).contains(&edge.width), "{} m at z = {z}", edge.width);
                widest = widest.max(edge.width);
            }
        }
    }
    assert!(widest > 1.0, "some edge uses the room in the wide door");
}

#[test]
fn nudged_points_see_more_of_each_other() {
    let navmesh = bake(&boxes(3, 14), &person());
    let [still, nudged] = [0, 8].map(|nudges| {
        let mut settings = PlacementSettings::default();
        settings.nudges = nudges;
        let graph = WaypointGraph::in_regions(&navmesh, &settings).unwrap();
        graph.waypoints().map(|(id, _)| graph.edges(id).len()).sum::<usize>()
    });
    assert!(nudged * 10 > still * 12, "{nudged} edges against {still}");
}
