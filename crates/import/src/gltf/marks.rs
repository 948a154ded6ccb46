//! Doors, ladders, areas and named points, which a node declares by its name or its extras.

use throng_math::{Affine, Point3};
use throng_model::{Mark, MarkKind};

use super::parts::Part;
use super::scene::Scene;
use super::schema::{self, Node, Root};
use crate::context::Context;
use crate::error::fault;

/// The extras that declare a mark.
const KEYS: [&str; 4] = ["door", "ladder", "area", "point"];
/// A node called `Door_Frame` is no door.
const AROUND_A_DOOR: [&str; 5] = ["arch", "frame", "mat", "step", "wall"];

/// The marks of a file, and which of them each node is a part of.
pub(super) struct Marks {
    /// Each with the node that declares it.
    marks: Vec<(usize, Mark)>,
    of_node: Vec<Option<usize>>,
}

impl Marks {
    /// A node under a door or a ladder is a part of it, also if its own name says the same.
    pub(super) fn read(root: &Root, scene: &Scene, context: &mut Context<'_>) -> Self {
        let mut found = Self { marks: Vec::new(), of_node: vec![None; root.nodes.len()] };
        for &node in scene.order.iter().filter(|&&node| scene.is_shown[node]) {
            let outer = scene.parents[node].and_then(|parent| found.of_node[parent]);
            found.of_node[node] = outer;
            let declared = declared_by(&root.nodes[node]).unwrap_or_else(|cause| {
                context.warn(fault!("node {node}: {cause}; it marks nothing"));
                None
            });
            let Some(mark) = declared else { continue };
            if mark.kind == MarkKind::Point {
                found.marks.push((node, mark));
            } else if !found.is_fitting(node) {
                found.of_node[node] = Some(found.marks.len());
                found.marks.push((node, mark));
            }
        }
        found
    }

    /// Whether a node is a part of a door or a ladder, which are not walked on.
    pub(super) fn is_fitting(&self, node: usize) -> bool {
        self.of_node[node]
            .is_some_and(|mark| matches!(self.marks[mark].1.kind, MarkKind::Door { .. } | MarkKind::Ladder))
    }

    /// Gives each mark its shape, from the level's meshes in world space.
    pub(super) fn shaped(mut self, parts: &[Part], scene: &Scene) -> Vec<Mark> {
        for (index, part) in parts.iter().enumerate() {
            if let Some(mark) = self.of_node[part.node] {
                self.marks[mark].1.points.extend(&part.mesh.positions);
                self.marks[mark].1.meshes.push(index);
            }
        }
        let shaped = self.marks.into_iter().map(|(node, mut mark)| {
            if mark.kind == MarkKind::Point {
                mark.points.push(scene.worlds[node].translation().into());
            } else if mark.points.is_empty() {
                mark.points.extend(empty_cube(&scene.worlds[node]));
            }
            mark
        });
        shaped.collect()
    }
}

/// The corners of the cube that modelling tools draw for a node with no mesh: from -1 to 1 along its axes.
fn empty_cube(world: &Affine) -> impl Iterator<Item = Point3<f32>> {
    (0..8).map(|bits| world.transform_point([0, 1, 2].map(|axis| [-1.0, 1.0][bits >> axis & 1]).into()))
}

/// Extras go before the name, and one that is switched off says that the name means nothing.
fn declared_by(node: &Node) -> Result<Option<Mark>, String> {
    let name = node.name.as_deref().unwrap_or_default();
    let Some((key, value)) = KEYS.into_iter().find_map(|key| Some((key, schema::extra(&node.extras, key)?))) else {
        return Ok(declared_by_name(name));
    };
    let (name, kind) = match (key, value.as_str(), schema::switch(&node.extras, key)) {
        (_, _, Some(false)) => return Ok(None),
        ("door", Some("open"), _) => (name, MarkKind::Door { is_open: true }),
        ("door", Some("shut"), _) | ("door", _, Some(true)) => (name, MarkKind::Door { is_open: false }),
        ("door", ..) => return Err(format!("throng.door is {value}, not \"open\" or \"shut\"")),
        ("ladder", _, Some(true)) => (name, MarkKind::Ladder),
        ("ladder", ..) => return Err(format!("throng.ladder is {value}, not true or false")),
        ("area", Some(ground), _) => (name, MarkKind::Area { ground: ground.to_lowercase() }),
        ("point", Some(name), _) => (name, MarkKind::Point),
        ("point", _, Some(true)) => (name, MarkKind::Point),
        _ => return Err(format!("throng.{key} is {value}, not a name")),
    };
    Ok(Some(Mark::new(name, kind, Vec::new())))
}

fn declared_by_name(name: &str) -> Option<Mark> {
    let is_gap = |letter: char| !letter.is_alphabetic();
    let (first_word, rest) = name.split_once(is_gap).unwrap_or((name, ""));
    let words = || rest.split(is_gap).filter(|word| !word.is_empty());
    let says = |wanted: &str| words().any(|word| word.eq_ignore_ascii_case(wanted));
    // Blender calls its lights `Area.001` and `Point.001`, and other tools `Point Light`.
    let label = words().next().filter(|_| !says("light"));
    let (name, kind) = match first_word.to_lowercase().as_str() {
        "door" if !AROUND_A_DOOR.into_iter().any(says) => (name, MarkKind::Door { is_open: says("open") }),
        "ladder" => (name, MarkKind::Ladder),
        "area" => (name, MarkKind::Area { ground: label?.to_lowercase() }),
        "point" if label.is_some() => (rest, MarkKind::Point),
        _ => return None,
    };
    Some(Mark::new(name, kind, Vec::new()))
}
