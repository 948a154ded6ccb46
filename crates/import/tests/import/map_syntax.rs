//! Maps as editors write them, and as they get damaged.

use throng_import::Source;

use crate::map_file::{ROOM, areas, read, room};
use crate::{assert_near, assert_says, read_level};

/// A ramp that is 2 m square from above, whose middle control points are 2 m up.
const PATCH: &str = "{\npatchDef2\n{\nbase/arch\n( 3 3 0 0 0 )\n(
( ( 64 64 0 0 0 ) ( 64 96 0 0 0.5 ) ( 64 128 0 0 1 ) )
( ( 96 64 64 0.5 0 ) ( 96 96 64 0.5 0.5 ) ( 96 128 64 0.5 1 ) )
( ( 128 64 0 1 0 ) ( 128 96 0 1 0.5 ) ( 128 128 0 1 1 ) )\n)\n}\n}\n";

#[test]
fn every_dialect_and_habit_gives_the_same_triangles() {
    let clean = room("", "");
    let property = |line: &str| clean.replacen("\"worldspawn\"\n", &format!("\"worldspawn\"\n{line}\n"), 1);
    let primitives = clean.replace("stone 0 0 0 1 1", "( ( 0.5 0 0 ) ( 0 0.5 0 ) ) stone 0 0 0");
    let forms = [
        clean.replace("stone 0 0", "stone [ 1 0 0 0 ] [ 0 -1 0 0 ]"),
        clean.replace("stone 0 0", "stone [1 0 0 0][0 -1 0 0]").replace("( ", "(").replace(" )", ")"),
        clean.replace("stone 0 0 0 1 1", "stone [ nan -nan(ind) inf 0 ] [ -1.#IND00 0 0 0 ] 0 0 0"),
        clean.replace(" 1 1\n", " 1 1 0 0 0\n").replace("stone", "e1u1/stone"),
        clean.replace(" 1 1\n", " 1 1 -1//TX1\n"),
        primitives.replace("{\n(", "{\nbrushDef\n{\n(").replace("0 0 0\n}", "0 0 0\n}\n}"),
        clean.replace("stone", "\"old stone (wet)\""),
        clean.replace("stone", "+0stone}[1]"),
        clean.replace('\n', " "),
        clean.replace(" 288 ", " 2.88e+02 "),
        format!("\u{feff}// Game: Quake\n{}\u{1a}", clean.replace("{\n(", "/* a */ ; b\n{\n(")).replace('\n', "\r\n"),
        property(r#""wad" "C:\new\tex\""#),
        property(r#""message" "a \"quoted\" word // {""#),
        property("\"message\" \"two\nlines\""),
    ];
    let expected = read(&clean).value.solid_triangles();
    for (index, text) in forms.iter().enumerate() {
        let imported = read(text);
        assert!(imported.value.solid_triangles() == expected && imported.warnings.is_empty(), "form {index}");
    }
    assert_eq!(read(&forms[6]).value.materials[0].name, "old stone (wet)");
}

#[test]
fn a_patch_is_a_quadratic_curve() {
    let level = read(room(PATCH, "")).value;
    let arch = level.meshes.iter().find(|mesh| mesh.name == "base/arch").unwrap();
    assert!(arch.positions.iter().all(|at| (at.y - (1.0 - (at.x - 3.0) * (at.x - 3.0))).abs() < 1e-5));
    assert_near(arch.bounds().size(), [2.0, 1.0, 2.0]);
    // The parabola is 2.96 m long, and its four chords 2.92.
    assert_eq!(areas(&level), [ROOM + 5.84; 3]);
}

#[test]
fn errors_name_the_line_and_the_cause() {
    let clean = room("", "");
    let cases = [
        (clean[..clean.find("stone").unwrap()].to_owned(), "a.map:4: expected a texture, but the file ends"),
        (clean.replacen("( -32", "( -3x2", 1), "a.map:4: expected a number, but found \"-3x2\""),
        (clean.replacen("1 1\n}\n", "1 1\n", 1), "a.map:10: expected a face or `}`, but found \"{\""),
        ("{\n\"classname\" \"world".to_owned(), "a.map:2: a quote is never closed"),
        (room(&PATCH.replace(" ( 64 128 0 0 1 )", ""), ""), "a.map:51: a patch needs a grid"),
        ("Version 2\n{".to_owned(), "Doom 3"),
    ];
    for (text, words) in cases {
        assert_says(read_level(&Source::bytes("a.map", text.as_bytes())).unwrap_err(), words);
    }
}
