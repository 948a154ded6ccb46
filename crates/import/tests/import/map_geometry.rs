//! From brushes to surfaces.

use std::collections::BTreeMap;

use throng_import::{LevelSettings, Source, UpAxis};
use throng_jobs::Jobs;
use throng_math::{Point3, Rng, Vector3, scalar};

use crate::map_file::{ROOM, area, areas, block, brush, entity, player, read, room, shell, world};
use crate::{assert_near, assert_says, facing};

type Planes = Vec<(Vector3<f64>, Point3<f64>)>;

/// Overlapping boxes, turned every way, each with a corner cut off.
fn rubble(rng: &mut Rng) -> Vec<Planes> {
    let mut vector = || Vector3::from([(); 3].map(|()| f64::from(rng.range(-1.0..1.0))));
    let rock = |_| {
        let (center, x) = (Point3::from(vector() * 70.0), vector().normalize());
        let y = x.cross(&vector()).normalize();
        let normals = [x, -x, y, -y, x.cross(&y), y.cross(&x), vector().normalize()];
        normals.map(|normal| (normal, center + normal * (40.0 + 20.0 * vector().x))).to_vec()
    };
    (0..8).map(rock).collect()
}

fn map_of(rocks: &[Planes]) -> String {
    world(&rocks.iter().map(|planes| brush(planes.clone(), "rock")).collect::<String>())
}

/// How many times a closed surface winds round a point, from the solid angles of its triangles.
fn winding(triangles: &[[Point3<f32>; 3]], point: Point3<f32>) -> f32 {
    let angles = triangles.iter().map(|triangle| {
        let [a, b, c] = triangle.map(|corner| (corner - point).normalize());
        2.0 * scalar::atan2(a.dot(&b.cross(&c)), 1.0 + a.dot(&b) + b.dot(&c) + c.dot(&a))
    });
    angles.sum::<f32>() / (4.0 * std::f32::consts::PI)
}

#[test]
fn solid_and_empty_agree_with_a_point_in_brush_test_off_the_grid() {
    let mut solid_points = 0;
    for seed in 0..6 {
        let mut rng = Rng::new(seed);
        let rocks = rubble(&mut rng);
        let level = read(map_of(&rocks)).value;
        let (triangles, brushes) = (level.solid_triangles(), level.structure.unwrap().brushes);
        for _ in 0..150 {
            let point = Point3::from([(); 3].map(|()| f64::from(rng.range(-100.0..100.0))));
            let height_over =
                |planes: &Planes| planes.iter().map(|(n, on)| n.dot(&(point - on))).fold(f64::MIN, f64::max);
            let height = rocks.iter().map(height_over).fold(f64::MAX, f64::min);
            let in_metres = Point3::new(point.x, point.z, -point.y) / 32.0;
            assert_eq!(brushes.iter().any(|brush| brush.contains(in_metres)), height < 0.0);
            if height.abs() > 0.5 {
                let expected = f32::from(height < 0.0);
                assert!((winding(&triangles, in_metres.cast()) - expected).abs() < 0.01, "seed {seed}, {point}");
            }
            solid_points += usize::from(height < 0.0);
        }
    }
    assert!((100..800).contains(&solid_points), "{solid_points}");
}

#[test]
fn the_same_map_gives_the_same_level_on_any_number_of_threads() {
    let text = map_of(&rubble(&mut Rng::new(9)));
    let settings = LevelSettings::default();
    let on =
        |jobs: Jobs| throng_import::level(&Source::bytes("a.map", text.as_bytes()), &settings, &jobs).unwrap().value;
    assert!(on(Jobs::serial()) == on(Jobs::new(3).unwrap()));
}

#[test]
fn every_edge_meets_another_end_to_end() {
    let steps =
        block([1, 1, 0], [4, 3, 1], "a") + &block([2, 2, 0], [5, 8, 2], "b") + &block([3, 0, 1], [4, 5, 4], "c");
    let mut uses = BTreeMap::new();
    for [a, b, c] in read(room(&steps, "")).value.solid_triangles() {
        assert!(facing([a, b, c]).norm() > 1e-3);
        let [a, b, c] = [a, b, c].map(|corner| [0, 1, 2].map(|axis| (corner[axis] * 1000.0).round() as i32));
        for (from, to) in [(a, b), (b, c), (c, a)] {
            *uses.entry((from.min(to), from.max(to))).or_insert(0) += if from < to { 1 } else { -1 };
        }
    }
    assert!(uses.values().all(|&balance| balance == 0));
}

#[test]
fn faces_that_touch_overlap_or_repeat_are_counted_once_or_not_at_all() {
    let cube = block([0, 0, 0], [2, 2, 2], "a");
    let others = [([2, 0, 0], [4, 2, 2], 40.0), ([1, 0, 0], [3, 2, 2], 32.0), ([0, 0, 0], [2, 2, 2], 24.0)];
    for (min, max, expected) in others {
        assert_eq!(areas(&read(world(&(cube.clone() + &block(min, max, "b")))).value), [expected; 3]);
    }
}

#[test]
fn a_sealed_map_has_no_outside_and_no_unreachable_pockets() {
    let imported = read(room(&block([6, 0, 0], [7, 8, 4], "stone"), &entity("light", "origin|-16 64 64", "")));
    assert_eq!((areas(&imported.value), imported.warnings.len()), ([208.0; 3], 0));
    assert_eq!(area(imported.value.solid_triangles().into_iter().filter(|&it| facing(it).y > 0.0)), 48.0);
    assert_near(imported.value.bounds().min, [0.0, 0.0, -8.0]);
    assert_near(imported.value.bounds().max, [6.0, 4.0, 0.0]);
}

#[test]
fn a_floor_ends_where_a_wall_meets_it_with_a_knife_edge() {
    let edge = Point3::new(192.0, 0.0, 0.0);
    let sides =
        [(-Vector3::x(), edge), (Vector3::new(1.0, 0.0, -4.0), edge), (Vector3::z(), Point3::new(0.0, 0.0, 128.0))];
    let ends = [(-Vector3::y(), edge), (Vector3::y(), Point3::new(0.0, 256.0, 0.0))];
    let level = read(room(&brush(sides.into_iter().chain(ends), "stone"), "")).value;
    assert_eq!(areas(&level), [208.0; 3]);
}

#[test]
fn a_leak_is_a_warning_with_its_way_out_and_detail_does_not_stop_it() {
    let roof = block([-1, -1, 4], [7, 9, 5], "stone");
    let plug = entity("func_detail", "", &block([7, -1, 4], [9, 9, 5], "stone"));
    let text = world(&(shell()[..5].concat() + &roof)) + &player() + &plug;
    let imported = read(&text);
    let line = text.lines().position(|line| line.contains("info_player_start"));
    assert_says(&imported.warnings[0], "leaks: the void is reached from this info_player_start by way of (32 32 25)");
    assert_eq!(imported.warnings[0].line, line);
    assert_eq!(areas(&imported.value)[0], ROOM + 440.0);
    let leak = imported.value.structure.unwrap().leak;
    assert!(leak.iter().any(|point| (7.0..8.0).contains(&point.x) && point.y >= 4.0), "{leak:?}");
}

#[test]
fn detail_is_solid_and_opaque_and_leaves_the_structure_as_it_was() {
    let pillar = block([3, 3, 0], [5, 5, 4], "wood");
    let flagged = pillar.replace(" 1 1\n", " 1 1 134217728 0 0\n");
    for text in [room("", &entity("func_detail", "", &pillar)), room(&flagged, "")] {
        let level = read(text).value;
        assert_eq!(areas(&level), [ROOM + 32.0 - 8.0; 3]);
        assert_eq!(level.structure, read(room("", "")).value.structure);
    }
}

#[test]
fn a_degenerate_brush_is_a_warning_with_its_line() {
    let cube = block([2, 2, 1], [3, 3, 2], "a");
    let without_a_face = cube.lines().enumerate().filter(|(line, _)| *line != 1).map(|(_, text)| format!("{text}\n"));
    let open: String = without_a_face.collect();
    let cases = [
        (block([2, 2, 1], [3, 3, 1], "a"), "has no volume"),
        (block([3, 2, 1], [2, 3, 2], "a"), "has no volume"),
        (open.replacen("{\n", "{\n( 0 0 0 ) ( 1 1 1 ) ( 2 2 2 ) a 0 0 0 1 1\n", 1), "make no plane"),
        (open, "is open on one side"),
        ("{\n}\n".to_owned(), "has no volume"),
    ];
    for (brush, words) in cases {
        let imported = read(room(&brush, ""));
        assert_says(&imported.warnings[0], words);
        assert_eq!((imported.warnings[0].line, areas(&imported.value)), (Some(51), [ROOM; 3]));
    }
}

#[test]
fn a_map_is_z_up_whatever_the_settings_say_and_can_be_scaled() {
    let text = world(&block([0, 0, 0], [1, 2, 3], "a"));
    for up in [UpAxis::Y, UpAxis::Z] {
        let settings = LevelSettings::default().with_up(up).with_scale(2.0);
        let level =
            throng_import::level(&Source::bytes("a", text.as_bytes()), &settings, &Jobs::serial()).unwrap().value;
        assert_near(level.bounds().center(), [1.0, 3.0, -2.0]);
    }
}
