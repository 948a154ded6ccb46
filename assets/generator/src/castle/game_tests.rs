//! Tests of the stored file as a game meets it: imported, and baked with the default settings.

use std::sync::LazyLock;

use throng_bake::{Agent, Cache};
use throng_import::{LevelSettings, Source};
use throng_jobs::{Jobs, Progress};
use throng_math::Rng;
use throng_model::{Level, MarkKind};
use throng_nav::surface::WallSearch;
use throng_nav::{BakeSettings, LinkKind, NavMesh, Path, PathSearch};

use super::plan::{FOOTING, MOAT_BANK, PASTURE_RADIUS};
use crate::{Point, Vector};

/// The kinds of point that nobody stands on.
const OFF_THE_FLOOR: [&str; 7] = ["crown", "drawbridge_hinge", "bell", "counter", "wellhead", "seat", "sky"];
const DOORS: [&str; 8] = ["drawbridge", "gate", "hall", "keep", "keep_back", "postern", "stair", "treasury"];

static LEVEL: LazyLock<Level> = LazyLock::new(|| {
    let source = Source::bytes("castle.glb", throng_assets::CASTLE);
    let imported = throng_import::level(&source, &LevelSettings::default().with_textures(false), &Jobs::serial());
    let imported = imported.unwrap();
    assert!(imported.warnings.is_empty(), "{:?}", imported.warnings);
    imported.value
});
static ON_FOOT: LazyLock<NavMesh> = LazyLock::new(|| bake(&Agent::new(BakeSettings::default(), None)));

fn bake(agent: &Agent) -> NavMesh {
    Cache::none().navmesh(&LEVEL, agent, &Jobs::serial(), &Progress::new()).unwrap().value
}

fn with_only_shut(navmesh: &NavMesh, shut: &[&str]) -> NavMesh {
    let mut navmesh = navmesh.clone();
    for (door, number) in LEVEL.doors().zip(0..) {
        navmesh.set_door_open(number, !shut.contains(&door.name.as_str())).unwrap();
    }
    navmesh
}

fn point(name: &str) -> Point {
    LEVEL.point(name).unwrap_or_else(|| panic!("there is no {name}"))
}

/// `kind_1`, `kind_2` and so on.
fn numbered(kind: &str) -> Vec<Point> {
    (1..).map_while(|number| LEVEL.point(&format!("{kind}_{number}"))).collect()
}

fn standing_points() -> Vec<(&'static str, Point)> {
    let kind = |name: &'static str| name.trim_end_matches(|it: char| it.is_ascii_digit()).trim_end_matches('_');
    let points = LEVEL.marks.iter().filter(|mark| mark.kind == MarkKind::Point);
    let standing = points.filter(|mark| !OFF_THE_FLOOR.contains(&kind(&mark.name)));
    standing.map(|mark| (mark.name.as_str(), mark.points[0])).collect()
}

/// On the floor, within arm's reach of the crown.
fn by_the_crown() -> Point {
    point("crown") + Vector::new(0.0, -0.9, 1.0)
}

/// The whole way, if there is one.
fn way(navmesh: &NavMesh, from: Point, to: Point) -> Option<Path> {
    let mut path = Path::new();
    PathSearch::new().find(navmesh, from, to, &mut path).unwrap();
    (!path.is_partial()).then_some(path)
}

/// Whether a triangle lies across the line between two points.
fn is_hidden(triangles: &[[Point; 3]], from: Point, to: Point) -> bool {
    triangles.iter().any(|corners| {
        let [a, b, c] = corners.map(|corner| corner - from);
        let sides = [a.cross(&b), b.cross(&c), c.cross(&a)].map(|plane| plane.dot(&(to - from)));
        let volume = a.dot(&b.cross(&c));
        volume != 0.0 && sides.iter().all(|side| side * volume >= 0.0) && sides.iter().sum::<f32>().abs() > volume.abs()
    })
}

#[test]
fn it_has_the_doors_and_points_that_are_documented() {
    let mut doors: Vec<_> =
        LEVEL.doors().map(|door| (door.name.as_str(), door.kind.clone(), door.meshes.len())).collect();
    doors.sort_by_key(|door| door.0);
    let kind = |name| MarkKind::Door { is_open: name == "drawbridge" || name == "gate" };
    assert_eq!(doors, DOORS.map(|name| (name, kind(name), 1)));

    let kinds = ["ward", "hall", "upper", "archer", "stall", "well", "bench", "crate", "pasture", "sky"];
    assert_eq!(kinds.map(|kind| numbered(kind).len()), [4, 3, 3, 6, 20, 12, 48, 10, 3, 3]);
    assert!(LEVEL.starts[0].forward.dot(&(point("gate_in") - point("start")).normalize()) > 0.99);
}

#[test]
fn each_place_to_use_is_nearest_to_the_thing_of_its_number() {
    for (places, things) in [("stall", "counter"), ("well", "wellhead"), ("bench", "seat")] {
        let things = numbered(things);
        for (index, place) in numbered(places).into_iter().enumerate() {
            let nearest = things.iter().min_by(|a, b| (*a - place).norm().total_cmp(&(*b - place).norm()));
            assert_eq!(nearest, Some(&things[index]), "{places}_{}", index + 1);
        }
    }
}

#[test]
fn every_standing_point_is_on_the_navmesh() {
    let is_on = |place: Point| {
        let offset = ON_FOOT.nearest(place).map(|nearest| nearest.position() - place);
        offset.is_some_and(|offset| offset.xz().norm() < 0.01 && offset.y.abs() < 0.15)
    };
    let astray: Vec<_> = standing_points().into_iter().filter(|&(_, place)| !is_on(place)).collect();
    assert!(astray.is_empty(), "{astray:?}");
}

#[test]
fn with_the_doors_open_every_standing_point_is_walked_to() {
    let navmesh = with_only_shut(&ON_FOOT, &[]);
    for (name, place) in standing_points().into_iter().chain([("the crown", by_the_crown())]) {
        assert!(way(&navmesh, point("start"), place).is_some(), "{name}");
    }
}

#[test]
fn as_authored_the_courtyard_is_open_and_the_crown_is_shut_away() {
    assert!(way(&ON_FOOT, point("start"), point("courtyard")).is_some());
    assert!(way(&ON_FOOT, point("start"), by_the_crown()).is_none());
}

#[test]
fn the_hall_has_two_ways_in_and_the_treasury_one() {
    let is_reached = |shut: &[&str]| way(&with_only_shut(&ON_FOOT, shut), point("start"), by_the_crown()).is_some();
    assert!(is_reached(&["keep", "hall"]) && is_reached(&["keep_back"]));
    for shut in [&["keep", "keep_back"][..], &["hall", "keep_back"], &["stair"], &["treasury"], &["gate"]] {
        assert!(!is_reached(shut), "{shut:?}");
    }
}

#[test]
fn with_the_bridge_raised_the_only_way_in_is_to_jump_to_the_postern() {
    let (agile, start, courtyard) = (bake(&Agent::default()), point("start"), point("courtyard"));
    assert!(way(&with_only_shut(&ON_FOOT, &["drawbridge"]), start, courtyard).is_none());
    assert!(way(&with_only_shut(&agile, &["drawbridge", "postern"]), start, courtyard).is_none());
    assert!(way(&agile, start, by_the_crown()).is_none(), "nor does a link lead round the doors of the keep");

    let raised = with_only_shut(&agile, &["drawbridge"]);
    let moves: Vec<_> = way(&raised, start, courtyard).unwrap().links().iter().map(|link| link.leap.kind).collect();
    assert_eq!(moves, [LinkKind::Jump; 3]);
    assert!(way(&raised, courtyard, start).is_some());
}

#[test]
fn whoever_falls_into_the_moat_wades_out_on_the_town_side() {
    let (navmesh, out) = (with_only_shut(&ON_FOOT, &DOORS), MOAT_BANK - 4.0);
    for [x, z] in [[6.0, out], [-6.0, out], [out, 8.0], [-out, -11.0], [8.0, -out]] {
        let bed = navmesh.nearest(Point::new(x, FOOTING, z)).unwrap();
        assert_eq!(navmesh.area_of(bed.polygon()), throng_bake::area_number(&LEVEL, "water"));
        assert!(way(&navmesh, bed.position(), point("start")).is_some(), "{x}, {z}");
    }
    let dry = navmesh.nearest(point("courtyard")).unwrap();
    assert_eq!(navmesh.area_of(dry.polygon()), Some(0));
}

#[test]
fn nothing_stands_in_a_pasture() {
    let mut walls = WallSearch::new();
    for pasture in numbered("pasture") {
        assert!(walls.nearest(&ON_FOOT, ON_FOOT.nearest(pasture).unwrap(), PASTURE_RADIUS).is_none(), "{pasture}");
    }
}

#[test]
fn no_ray_leaves_the_keep_while_its_doors_are_shut() {
    const RAYS_PER_ROOM: usize = 2000;
    let mut walls = LEVEL.occluding_triangles();
    walls.retain(|corners| corners.iter().all(|corner| corner.x.abs() < 12.0 && corner.z.abs() < 20.0));
    let lobby = point("keep_steps") + Vector::new(0.0, 2.5, -7.0);
    assert!(!is_hidden(&walls, lobby, point("courtyard")), "the main doorway goes right through");

    walls.extend(LEVEL.doors().flat_map(|door| LEVEL.meshes[door.meshes[0]].triangle_corners()));
    let mut rng = Rng::new(1);
    let rooms = ["hall_2", "upper_1", "upper_2", "treasury_door", "crown"].map(|name| point(name) + Vector::y());
    for eye in rooms.into_iter().chain([lobby]).flat_map(|eye| [eye; RAYS_PER_ROOM]) {
        let outside = eye + Vector::from_fn(|_, _| rng.range(-1.0..1.0)).normalize() * 50.0;
        assert!(is_hidden(&walls, eye, outside), "from {eye} to {outside}");
    }
}

#[test]
fn archers_see_the_bridge_or_the_courtyard() {
    let (walls, eye, chest) = (LEVEL.occluding_triangles(), Vector::y() * 1.6, Vector::y() * 1.2);
    let targets = ["bridge_end", "bridge_end", "courtyard", "courtyard", "keep_steps", "ward_4"];
    for (archer, target) in numbered("archer").into_iter().zip(targets) {
        assert!(!is_hidden(&walls, archer + eye, point(target) + chest), "from {archer} to {target}");
    }
}
