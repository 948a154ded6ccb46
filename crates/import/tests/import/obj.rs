//! OBJ files as people save them.

use std::fmt::Write;
use std::io;
use std::path::Path;

use throng_import::{Imported, LevelSettings, Source};
use throng_jobs::Jobs;
use throng_model::{AlphaMode, Level, Wrap};

use crate::{assert_near, assert_says, facing, png, read_level};

const SQUARE: &str = "v 0 0 0\nv 0 0 10\nv 10 0 10\nv 10 0 0\nf 1 2 3 4\n";

fn read(text: impl AsRef<[u8]>) -> Imported<Level> {
    read_level(&Source::bytes("keep.obj", text.as_ref())).unwrap()
}

#[test]
fn untidy_files_give_the_clean_files_triangles() {
    let face = |line| SQUARE.replace("f 1 2 3 4", line);
    let texts = [
        SQUARE.replace('\n', "\r\n"),
        SQUARE.replace('\n', "\r"),
        format!("\u{feff}{}", SQUARE.trim_end()),
        SQUARE.replace(' ', " \t").replace('\n', " # note\n\n"),
        SQUARE.replace("10", "1.0E+01"),
        SQUARE.replace("10", "10,000"),
        format!("# from C:\\models\\\n{SQUARE}l 1 2\nf 1 1 2\ns off\n"),
        format!("f 1 2 3 4\n{}", face("")),
        face("f -4 -3 -2 -1\nv 9 9 9"),
        face("f 1 2 \\\r\n3 4"),
        face("vn -1.#IND nan 0\nvt 1\nf 1//1 2/1/1 3/1 4/"),
    ];
    let utf16 = format!("\u{feff}{SQUARE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1 = [b"g fa\xE7ade\n", SQUARE.as_bytes()].concat();
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16, latin1]) {
        let (imported, text) = (read(&bytes), String::from_utf8_lossy(&bytes));
        assert_eq!(imported.value.solid_triangles(), read(SQUARE).value.solid_triangles(), "{text}");
        assert_eq!(imported.warnings, [], "{text}");
    }
}

#[test]
fn errors_name_the_line_and_the_cause() {
    for (line, message) in [
        ("f 1 2 9001", "face uses vertex 9001, but there are 4"),
        ("f 1 2 -5", "face uses vertex -5, but there are 4 before it"),
        ("f 0 1 2", "face uses vertex 0, but they are counted from 1"),
        ("f 1 2 x", "\"x\" is not a face's corner, such as 7/2/1"),
        ("v 2 nan 2", "the coordinate \"nan\" is not a finite number"),
        ("v 2 1e39 2", "the coordinate \"1e39\" is not a finite number"),
        ("v 2 2", "a vertex needs three coordinates"),
    ] {
        let error = read_level(&Source::bytes("keep.obj", format!("{SQUARE}\n{line}").as_bytes())).unwrap_err();
        assert_eq!(error.to_string(), format!("keep.obj:7: {message}"));
    }
}

#[test]
fn a_concave_face_is_covered_exactly_from_whichever_corner_it_starts() {
    let outline = [(0, 0), (0, 3), (1, 3), (1, 1), (2, 1), (2, 3), (3, 3), (3, 0)];
    let vertices: String = outline.map(|(x, z)| format!("v {x} 0 {z}\n")).concat();
    for (start, step, area) in (0..8).flat_map(|start| [(start, 1, 7.0), (start, 7, -7.0)]) {
        let face: Vec<_> = (0..8).map(|corner| ((start + corner * step) % 8 + 1).to_string()).collect();
        let triangles = read(format!("{vertices}f {}", face.join(" "))).value.solid_triangles();
        let areas: Vec<f32> = triangles.into_iter().map(|triangle| facing(triangle).y / 2.0).collect();
        assert!(areas.iter().all(|part| part * area >= 0.0) && areas.iter().sum::<f32>() == area, "{areas:?}");
    }
}

#[test]
fn a_file_of_many_pieces_reads_the_same_on_any_number_of_threads() {
    let mut text = String::new();
    for x in 0..20_000 {
        writeln!(text, "usemtl m{}\nv {x} 0 0\nv {x} 0 1\nv {} 0 0\nf -3 -2 \\\n-1", x % 3, x + 1).unwrap();
    }
    let source = Source::bytes("strip.obj", text.as_bytes());
    let level = throng_import::level(&source, &LevelSettings::default(), &Jobs::new(3).unwrap()).unwrap().value;
    assert!(level == read(&text).value);
    assert!(level.solid_triangles().into_iter().all(|triangle| facing(triangle).y == 1.0));
    assert_eq!(level.meshes.iter().map(|mesh| mesh.triangles.len()).collect::<Vec<_>>(), [6667, 6667, 6666]);
    assert_eq!(read_level(&Source::bytes("strip.obj", (text + "v").as_bytes())).unwrap_err().line, Some(120_001));
}

#[test]
fn vertex_colours_are_srgb_from_0_to_1_or_to_255() {
    for color in ["1 0.5 0", "255 127.5 0"] {
        let level = read(format!("v 0 0 0 {color}\nv 0 0 1\nv 1 0 0 1\nf 1 2 3")).value;
        let [[red, green, blue, _], plain, _] = level.meshes[0].colors[..] else { panic!("three colours") };
        assert_near([red, green, blue], [1.0, 0.214, 0.0]);
        assert_eq!(plain, [1.0; 4]);
    }
}

#[test]
fn a_missing_library_is_one_warning_that_names_it() {
    let imported = read(format!("mtllib gone.mtl\nusemtl stone\n{SQUARE}"));
    let warnings: Vec<_> = imported.warnings.iter().map(ToString::to_string).collect();
    assert_eq!(warnings, ["keep.obj:1: can't find gone.mtl; its materials get plain colours"]);
    assert_eq!(imported.missing_files[0], Path::new("gone.mtl"));
}

#[test]
fn materials_are_read_with_windows_paths_and_map_options() {
    let library = "newmtl Material #25\r\nKd 0 0 0\r\nmap_Kd -s 2 2 1 -o 0.25 -clamp on -bm 1 C:\\art\\old wall.png\r\n\
                   newmtl glass\r\nKd 0.5\r\nd 0.25\r\nnewmtl lost\r\nKd 1 0 0\r\nmap_Kd gone.png";
    let resolver = |path: &Path| match path {
        _ if path == Path::new("keep/my keep.mtl") => Ok(library.as_bytes().to_vec()),
        _ if path == Path::new("keep/old wall.png") => Ok(png([1, 2, 3, 255])),
        _ => Err(io::ErrorKind::NotFound.into()),
    };
    let faces = ["Material #25", "glass", "lost"].map(|name| format!("usemtl {name}\nf 1/1 2/1 3/1\n")).concat();
    let text = format!("mtllib my keep.mtl\nv 0 0 0\nv 0 0 1\nv 1 0 0\nvt 0.5 0.25\n{faces}");
    let imported = read_level(&Source::bytes("keep/keep.obj", text.as_bytes()).with_resolver(&resolver)).unwrap();

    let Level { meshes, materials, textures, .. } = &imported.value;
    assert_eq!((materials[0].base_color, materials[0].texture), ([1.0; 4], Some(0)));
    assert_eq!((&textures[0].pixels[..], textures[0].sampler.wrap_v), (&[1, 2, 3, 255][..], Wrap::Clamp));
    assert_eq!((materials[1].base_color, materials[1].alpha), ([0.5, 0.5, 0.5, 0.25], AlphaMode::Blend));
    assert_eq!((materials[2].base_color, materials[2].texture), ([1.0, 0.0, 0.0, 1.0], None));
    assert_eq!((meshes[0].uvs[0], meshes[1].uvs[0]), ([1.25, 0.5], [0.5, 0.75]));
    assert_eq!((imported.files.len(), imported.warnings.len()), (3, 1));
    assert_says(&imported.warnings[0], "my keep.mtl:9: can't find gone.png");
}

#[test]
fn an_object_named_navmesh_is_not_geometry() {
    assert_eq!(read(format!("{SQUARE}o navmesh\nf 1 2 3\no rug\nf 1 3 4")).value.triangle_count(), 3);
}

#[test]
fn a_library_that_was_renamed_with_its_model_is_found() {
    let resolver = |path: &Path| match path.to_str() {
        Some("keep.mtl") => Ok(b"newmtl stone\nKd 1 0 0".to_vec()),
        _ => Err(io::ErrorKind::NotFound.into()),
    };
    let text = format!("mtllib untitled.mtl\nusemtl stone\n{SQUARE}");
    let imported = read_level(&Source::bytes("keep.obj", text.as_bytes()).with_resolver(&resolver)).unwrap();
    assert_eq!((imported.value.materials[0].base_color, imported.warnings.len()), ([1.0, 0.0, 0.0, 1.0], 0));
}
