//! Triangles as a Wavefront OBJ file.

use std::collections::BTreeMap;
use std::fmt::Write;

use throng_math::Point3;

/// One object, with shared corners joined and every number exact.
pub(super) fn text(name: &str, triangles: &[[Point3<f32>; 3]]) -> String {
    let (mut text, mut faces) = (format!("# Metres, Y up\no {name}\n"), String::new());
    let mut numbers = BTreeMap::new();
    for triangle in triangles {
        let [a, b, c] = triangle.map(|corner| {
            let (next, [x, y, z]) = (numbers.len() + 1, corner.into());
            *numbers.entry([x, y, z].map(f32::to_bits)).or_insert_with(|| {
                let _ = writeln!(text, "v {x} {y} {z}");
                next
            })
        });
        let _ = writeln!(faces, "f {a} {b} {c}");
    }
    text + &faces
}
