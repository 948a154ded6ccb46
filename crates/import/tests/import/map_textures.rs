//! A map's pictures, and where they lie on its faces.

use std::io;
use std::path::Path;

use throng_import::{Imported, Source};
use throng_model::{AlphaMode, Level};

use crate::map_file::{block, entity, read, world};
use crate::{assert_says, png, read_level};

fn read_with(text: &str, files: &[(&str, Vec<u8>)]) -> Imported<Level> {
    let resolver = |path: &Path| -> io::Result<Vec<u8>> {
        let file = files.iter().find(|(name, _)| path == Path::new(name));
        Ok(file.ok_or(io::ErrorKind::NotFound)?.1.clone())
    };
    read_level(&Source::bytes("a.map", text.as_bytes()).with_resolver(&resolver)).unwrap()
}

/// Colour `n` is `[n, 1, 2]`.
fn palette() -> Vec<u8> {
    (0..=255).flat_map(|index| [index, 1, 2]).collect()
}

/// An archive of one texture of 8 by 8 pixels, whose first is colour 255 and the rest colour 7.
fn wad(signature: &[u8], name: &str) -> Vec<u8> {
    let words = |words: &[u32]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<u8>>();
    let name = format!("{name:\0<16}").into_bytes();
    let own_palette = if signature == b"WAD3" { [vec![0, 1], palette()].concat() } else { Vec::new() };
    let lump = [name.clone(), words(&[8, 8, 40, 104, 120, 124]), vec![255], vec![7; 84], own_palette].concat();
    let length = lump.len() as u32;
    [signature, &words(&[1, 12 + length]), &lump, &words(&[12, length, length, 0x44]), &name].concat()
}

#[test]
fn missing_textures_are_one_warning_and_each_has_a_steady_colour() {
    let imported = read_with(&world(&(block([0; 3], [1; 3], "oak") + &block([2; 3], [3; 3], "ash"))), &[]);
    assert_eq!(imported.warnings.len(), 1);
    assert_says(&imported.warnings[0], "can't find 2 of its 2 textures (ash, oak)");
    let [ash, oak] = &imported.value.materials[..] else { panic!("{:?}", imported.value.materials) };
    assert_ne!(ash.base_color, oak.base_color);
    assert_eq!(&read(world(&block([0; 3], [5; 3], "OAK"))).value.materials[0], oak);
}

#[test]
fn textures_come_from_archives_with_their_holes() {
    let text = entity("worldspawn", r"wad|gone.wad;C:\quake\bars.wad", &block([0; 3], [1; 3], "{bars"));
    let quake = vec![("bars.wad", wad(b"WAD2", "{BARS")), ("gfx/palette.lmp", palette())];
    for files in [vec![("bars.wad", wad(b"WAD3", "{bars"))], quake.clone()] {
        let imported = read_with(&text, &files);
        assert_eq!(imported.warnings, []);
        assert_eq!(imported.value.textures[0].pixels[..8], [0, 0, 0, 0, 7, 1, 2, 255]);
        assert_eq!(imported.value.materials[0].alpha, AlphaMode::Mask { cutoff: 0.5 });
    }
    assert_says(&read_with(&text, &quake[..1]).warnings[0], "needs gfx/palette.lmp");
    assert_says(&read_with(&text, &[("bars.wad", quake[0].1[..60].to_vec())]).warnings[0], "bars.wad: it is cut short");
}

#[test]
fn each_projection_lays_a_loose_picture_where_the_editor_shows_it() {
    let cases = [
        ("oak 0 0 0 1 1", [32.0, -64.0]),
        ("oak 3 4 0 2 0.5", [19.0, -124.0]),
        ("oak 0 0 90 1 1", [64.0, 32.0]),
        ("oak [ 0 1 0 5 ] [ 0 0 1 0 ] 45 2 1", [37.0, 96.0]),
        ("( ( 0.5 0 1 ) ( 0 0.25 0 ) ) oak 0 0 0", [33.0, 8.0]),
    ];
    for (face, expected) in cases {
        let text = world(&block([0; 3], [1, 2, 3], "oak").replace("oak 0 0 0 1 1", face));
        let level = read_with(&text, &[("../textures/oak.png", png([9, 9, 9, 255]))]).value;
        let mesh = &level.meshes[0];
        let is_far_top_corner = |&at: &usize| mesh.normals[at].y > 0.5 && mesh.positions[at].coords.norm() > 3.7;
        let [u, v] = mesh.uvs[(0..mesh.uvs.len()).find(is_far_top_corner).unwrap()];
        assert!((u - expected[0]).abs() + (v - expected[1]).abs() < 1e-3, "{face}: {u}, {v}");
    }
}
