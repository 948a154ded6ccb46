//! Writes small Quake maps. A block is given in metres, with Z up.

use throng_import::{Imported, LevelSettings, Source};
use throng_jobs::Jobs;
use throng_math::{Point3, Vector3};
use throng_model::Level;

use crate::facing;

/// A brush of some planes, each an outward normal and a point in map units.
pub(crate) fn brush(planes: impl IntoIterator<Item = (Vector3<f64>, Point3<f64>)>, texture: &str) -> String {
    let faces = planes.into_iter().map(|(normal, point)| {
        let across = normal.cross(&Vector3::ith(normal.iamin(), 64.0));
        let points =
            [point + across, point, point + normal.cross(&across)].map(|p| format!("( {} {} {} )", p.x, p.y, p.z));
        format!("{} {texture} 0 0 0 1 1\n", points.join(" "))
    });
    format!("{{\n{}}}\n", faces.collect::<String>())
}

/// Its faces come in the order -X, +X, -Y, +Y, -Z, +Z.
pub(crate) fn block(min: [i32; 3], max: [i32; 3], texture: &str) -> String {
    let corner = |at: [i32; 3]| Point3::from(at.map(|metres| f64::from(metres * 32)));
    let planes =
        (0..3).flat_map(|axis| [(Vector3::ith(axis, -1.0), corner(min)), (Vector3::ith(axis, 1.0), corner(max))]);
    brush(planes, texture)
}

/// `properties` are keys and values, with a bar after each but the last.
pub(crate) fn entity(class: &str, properties: &str, brushes: &str) -> String {
    let words: Vec<&str> = properties.split('|').collect();
    let lines: String = words.chunks_exact(2).map(|pair| format!("\"{}\" \"{}\"\n", pair[0], pair[1])).collect();
    format!("{{\n\"classname\" \"{class}\"\n{lines}{brushes}}}\n")
}

pub(crate) fn world(brushes: &str) -> String {
    entity("worldspawn", "", brushes)
}

/// The floor, the four walls and last the ceiling of a room that is 8 m square and 4 m high.
pub(crate) fn shell() -> Vec<String> {
    let slabs = [
        ([-1, -1, -1], [9, 9, 0]),
        ([-1, -1, -1], [0, 9, 5]),
        ([8, -1, -1], [9, 9, 5]),
        ([-1, -1, -1], [9, 0, 5]),
        ([-1, 8, -1], [9, 9, 5]),
        ([-1, -1, 4], [9, 9, 5]),
    ];
    slabs.map(|(min, max)| block(min, max, "stone")).to_vec()
}

/// The area inside that room.
pub(crate) const ROOM: f32 = 256.0;

pub(crate) fn player() -> String {
    entity("info_player_start", "origin|32 32 24|angle|90", "")
}

/// That room with a player, and with more brushes and entities.
pub(crate) fn room(brushes: &str, entities: &str) -> String {
    world(&(shell().concat() + brushes)) + &player() + entities
}

pub(crate) fn read(text: impl AsRef<[u8]>) -> Imported<Level> {
    let settings = LevelSettings::default().with_textures(false);
    throng_import::level(&Source::bytes("a.map", text.as_ref()), &settings, &Jobs::serial()).unwrap()
}

pub(crate) fn area(triangles: impl IntoIterator<Item = [Point3<f32>; 3]>) -> f32 {
    let area: f32 = triangles.into_iter().map(|triangle| facing(triangle).norm() / 2.0).sum();
    (area * 100.0).round() / 100.0
}

/// The areas that are drawn, that block movement and that block sight.
pub(crate) fn areas(level: &Level) -> [f32; 3] {
    let drawn = level.meshes.iter().flat_map(|mesh| mesh.triangle_corners());
    [area(drawn), area(level.solid_triangles()), area(level.occluding_triangles())]
}
