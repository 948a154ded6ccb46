//! The map: what is solid, where things start, and the land that shows it.

use throng_math::{Point2, Point3, Vector3};
use throng_model::{Level, Material, Mesh};

use super::art;

/// A metre a character. `#` is earth, `/` and `\` slopes and `=` a wooden block; `P` is the player, `o` a coin, `s` a
/// slime, `*` a saw and `F` the flag.
const MAP: [&str; 10] = [
    r"                                                                                  ",
    r"                                       o o                                        ",
    r"            ooo                       =====                o                      ",
    r"            ===           o                               o o              ooo  F ",
    r"        o                 *        ==         *                     *    /########",
    r"       o  s           oo                     o   o      s     o         /#########",
    r"   P  /#####\  o                   s  s     ==  ===   ######  ==   s   /##########",
    r"###############\   s    ######   #########            ######     #################",
    r"######################  ######   #########            ######     #################",
    r"######################  ######   #########            ######     #################",
];
pub(super) const LENGTH: i32 = 82;
/// The height of the water, in metres.
pub(super) const WATER: f32 = 0.6;
/// How far it reaches, in metres: far enough to fade into the haze.
const LAKE: f32 = 2000.0;
/// How far the land reaches toward the camera from the plane of play, and away from it, in metres.
const FRONT: f32 = 0.7;
pub(super) const BACK: f32 = -2.2;
/// How far the land is drawn beyond each end, in metres.
const MARGIN: i32 = 20;

/// The land goes on beyond the ends as it is just inside them.
fn tile(x: i32, y: i32) -> u8 {
    let row = usize::try_from(y.max(0)).ok().and_then(|y| MAP.iter().rev().nth(y));
    row.map_or(b' ', |row| row.as_bytes()[x.clamp(0, LENGTH - 1) as usize])
}

/// The height of a tile's top at its left and right, if it is solid.
fn profile(x: i32, y: i32) -> Option<[f32; 2]> {
    match tile(x, y) {
        b'#' | b'=' => Some([1.0, 1.0]),
        b'/' => Some([0.0, 1.0]),
        b'\\' => Some([1.0, 0.0]),
        _ => None,
    }
}

pub(super) fn is_solid(point: Point2<f32>) -> bool {
    let corner = point.map(f32::floor);
    let within = point - corner;
    let is_under = |[left, right]: [f32; 2]| within.y < left + (right - left) * within.x;
    !(0.0..LENGTH as f32).contains(&point.x) || profile(corner.x as i32, corner.y as i32).is_some_and(is_under)
}

/// The middle of the bottom of every tile with this mark.
pub(super) fn marked(mark: u8) -> impl Iterator<Item = Point2<f32>> {
    tiles(0).filter(move |&(x, y)| tile(x, y) == mark).map(|(x, y)| Point2::new(x as f32 + 0.5, y as f32))
}

/// The middle of every level top of earth, where plants may grow.
pub(super) fn lawns() -> impl Iterator<Item = Point2<f32>> {
    let open = tiles(MARGIN).filter(|&(x, y)| tile(x, y) == b'#' && profile(x, y + 1).is_none());
    open.map(|(x, y)| Point2::new(x as f32 + 0.5, y as f32 + 1.0))
}

fn tiles(margin: i32) -> impl Iterator<Item = (i32, i32)> {
    (-margin..LENGTH + margin).flat_map(|x| (0..MAP.len() as i32).map(move |y| (x, y)))
}

/// The tiles as blocks with depth, standing in a lake.
pub(super) fn level() -> Level {
    // In the order of the textures, and then the water.
    let [grass, bank, soil, planks, water] = [0, 1, 2, 3, 4];
    let mut meshes = vec![Mesh::new(Vec::new(), Vec::new()); 5];
    for (x, y, [left, right]) in tiles(MARGIN).filter_map(|(x, y)| Some((x, y, profile(x, y)?))) {
        let (is_wood, is_open) = (tile(x, y) == b'=', profile(x, y + 1).is_none());
        let (top, side) = if is_wood { (planks, planks) } else { (grass, if is_open { bank } else { soil }) };
        let (front, back) = if is_wood { (0.5, -0.5) } else { (FRONT, BACK) };
        let at = |right: f32, up: f32, z: f32| Point3::new(x as f32 + right, y as f32 + up, z);
        // A wall runs left to right as seen from outside, and its texture hangs from its top.
        let mut wall = |ends: [(f32, f32, f32); 2]| {
            let [(x0, y0, z0), (x1, y1, z1)] = ends;
            let (corners, length) =
                ([at(x0, 0.0, z0), at(x1, 0.0, z1), at(x1, y1, z1), at(x0, y0, z0)], (x1 - x0 + z1 - z0).abs());
            add_quad(&mut meshes[side], corners, [[0.0, y0], [length, y1], [length, 0.0], [0.0, 0.0]]);
        };
        wall([(0.0, left, front), (1.0, right, front)]);
        wall([(1.0, right, back), (0.0, left, back)]);
        if profile(x - 1, y).is_none() {
            wall([(0.0, left, back), (0.0, left, front)]);
        }
        if profile(x + 1, y).is_none() {
            wall([(1.0, right, front), (1.0, right, back)]);
        }
        let uvs = [[0.0, front], [1.0, front], [1.0, back], [0.0, back]];
        if is_open {
            add_quad(
                &mut meshes[top],
                [at(0.0, left, front), at(1.0, right, front), at(1.0, right, back), at(0.0, left, back)],
                uvs,
            );
        }
        if is_wood {
            add_quad(
                &mut meshes[top],
                [at(0.0, 0.0, back), at(1.0, 0.0, back), at(1.0, 0.0, front), at(0.0, 0.0, front)],
                uvs,
            );
        }
    }
    let lake =
        [[-1.0, 1.0], [1.0, 1.0], [1.0, -1.0], [-1.0, -1.0]].map(|[x, z]| Point3::new(x * LAKE, WATER, z * LAKE));
    add_quad(&mut meshes[water], lake, [[0.0; 2]; 4]);

    let textures: Vec<_> = art::land().iter().map(|canvas| canvas.texture()).collect();
    let mut materials = vec![Material::plain([1.0; 4]); textures.len()];
    materials.iter_mut().zip(0..).for_each(|(material, index)| material.texture = Some(index));
    materials.push(Material::plain([0.03, 0.27, 0.55, 1.0]));
    meshes.iter_mut().zip(0..).for_each(|(mesh, index)| mesh.material = index);
    Level::new(meshes, materials, textures)
}

fn add_quad(mesh: &mut Mesh, corners: [Point3<f32>; 4], uvs: [[f32; 2]; 4]) {
    let [a, b, c, d] = corners;
    let Some(normal): Option<Vector3<f32>> = (c - a).cross(&(d - b)).try_normalize(0.0) else { return };
    let first = mesh.positions.len() as u32;
    mesh.positions.extend(corners);
    mesh.normals.extend([normal; 4]);
    mesh.uvs.extend(uvs);
    mesh.triangles.extend([[0, 1, 2], [0, 2, 3]].map(|half| half.map(|corner| first + corner)));
}
