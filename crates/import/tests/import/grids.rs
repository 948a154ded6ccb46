use throng_import::{GridMap, ImportError, LevelSettings, Scenario, Source, UpAxis};
use throng_jobs::Jobs;

use crate::{assert_says, facing, read_level};

const YARD: &str = "type octile\nheight 3\nwidth 4\nmap\n.G@.\nSTW.\n...O\n";

fn read(bytes: impl AsRef<[u8]>) -> Result<Option<GridMap>, ImportError> {
    throng_import::grid(&Source::bytes("yard.map", bytes.as_ref()))
}

fn scenarios(name: &str, text: &str) -> Result<Option<Vec<Scenario>>, ImportError> {
    throng_import::scenarios(&Source::bytes(name, text.as_bytes()))
}

#[test]
fn ground_and_swamp_are_open_and_the_rest_is_blocked() {
    let map = read(YARD).unwrap().unwrap();
    let picture = (0..3).map(|row| (-1..5).map(|column| if map.is_open(column, row) { '.' } else { '#' }).collect());
    assert_eq!(picture.collect::<Vec<String>>(), ["#..#.#", "#.##.#", "#...##"]);
    assert_eq!((map.width(), map.height()), (4, 3));
}

#[test]
fn every_usual_way_to_save_a_grid_reads_alike() {
    let utf16: Vec<u8> = format!("\u{feff}{YARD}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        YARD.replace('\n', "\r\n"),
        YARD.replace('\n', "\r"),
        YARD.replace('\n', " \t\n\n"),
        YARD.to_uppercase(),
        YARD.trim_end().replace(' ', "\t"),
        YARD.replace("height 3\nwidth 4", "width 4\nheight 3"),
        format!("\u{feff}# the yard\n{YARD}\x1A"),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(read(&bytes), read(YARD), "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn a_damaged_grid_is_refused_with_its_line_and_cause() {
    for (from, to, message) in [
        ("STW.", "STW", "yard.map:6: this row has 3 cells"),
        ("STW.", "ST#.", "yard.map:6: column 2 is '#'"),
        ("...O\n", "", "ends after 2 of its 3 rows"),
        ("...O", "...O\n....", "yard.map:8: there are more rows"),
        ("height 3", "height -3", "yard.map:2: the height is \"-3\""),
        ("height 3\n", "", "yard.map:3: \"map\" is out of place"),
        ("3\nwidth 4", "9000\nwidth 9000", "81000000 cells"),
        ("octile", "hex", "only octile"),
    ] {
        assert_says(read(YARD.replace(from, to)).unwrap_err(), message);
    }
    (1..YARD.len() - 1).for_each(|end| assert!(!matches!(read(&YARD[..end]), Ok(Some(_)))));
}

#[test]
fn a_grid_is_told_from_a_quake_map_by_its_content() {
    let quake = "// Game: Quake\n{\n\"classname\" \"worldspawn\"\n}\n";
    assert_eq!(read(quake), Ok(None));
    assert_says(read_level(&Source::bytes("e1m1.map", quake.as_bytes())).unwrap_err(), "no triangles");
    assert!(throng_import::grid(&Source::bytes("yard.txt", YARD.as_bytes())).unwrap().is_some());
}

#[test]
fn a_grid_is_a_level_of_floors_and_of_walls_that_face_out() {
    let (map, source) = (read(YARD).unwrap().unwrap(), Source::bytes("yard.map", YARD.as_bytes()));
    let level = read_level(&source).unwrap().value;
    let (mut floor, mut walls) = (0.0, 0.0);
    for corners in level.solid_triangles() {
        let (normal, middle) = (facing(corners), (corners[0] + corners[1].coords + corners[2].coords) / 3.0);
        let behind = middle - normal.normalize() * 0.1;
        assert_eq!(map.is_open(behind.x.round() as i32, behind.z.round() as i32), normal.y > 0.0);
        *if normal.y > 0.0 { &mut floor } else { &mut walls } += normal.norm() / 2.0;
    }
    assert_eq!((floor, walls), (8.0, 12.0 * 2.5));

    let halved = LevelSettings::default().with_scale(0.5).with_up(UpAxis::Z);
    let size = throng_import::level(&source, &halved, &Jobs::serial()).unwrap().value.bounds().size();
    assert_eq!((size.x, size.z), (2.0, 1.5), "a grid has no up axis to turn");
}

#[test]
fn scenarios_are_read_however_they_are_spaced() {
    for text in [
        "version 1\n0\tmaps/yard.map\t4\t3\t0\t1\t3\t2\t3.5\n",
        "\u{feff}Version 1.0\r\n\r\n# easy\r\n7 C:\\my maps\\yard 2.map 4 3 0 1 3 2 3,5 # far\r\n",
        "0 yard.map 4 3 0.0 1.0 3.0 2.0 3.5e0",
    ] {
        let [it] = scenarios("yard.scen", text).unwrap().unwrap()[..] else { panic!("{text}") };
        assert_eq!((it.size, it.start, it.goal, it.length), ([4, 3], [0, 1], [3, 2], 3.5));
    }
    assert_eq!(scenarios("trips.txt", "0 0 1 3 0 2"), Ok(None));
    assert_eq!(scenarios("trips.txt", "version 1"), Ok(Some(Vec::new())));
}

#[test]
fn a_bad_scenario_is_refused_with_its_line_and_cause() {
    for (row, message) in [
        ("0 yard.map 4 3 0 1 3 2", "a.scen:2: there are 8 columns"),
        ("0 yard.map 4 3 0 1 3 2 3.5 9", "there are 10 columns"),
        ("0 yard.map 4 3 -1 1 3 2 3.5", "start_x is \"-1\""),
        ("0 yard.map 4 3 0 1 3 2.5 3.5", "goal_y is \"2.5\""),
        ("0 my yard.map 4 3 0 1 3 2", "width is \"yard.map\""),
        ("0", "there are 1 columns"),
    ] {
        assert_says(scenarios("a.scen", &format!("version 1\n{row}")).unwrap_err(), message);
    }
}
