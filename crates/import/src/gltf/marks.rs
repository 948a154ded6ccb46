//! Doors, ladders, water, areas and named points, which a node declares by its name or its extras.

use throng_math::{Affine, Point3, Vector3};
use throng_model::{Mark, MarkKind, Start};

use super::parts::Part;
use super::scene::Scene;
use super::schema::{self, Node, Root};
use crate::context::Context;
use crate::error::fault;
use crate::tidy::WATER;

/// The extras that declare a mark.
const KEYS: [&str; 5] = ["door", "ladder", "water", "area", "point"];
/// A node called `Door_Frame` is no door.
const AROUND_A_DOOR: [&str; 5] = ["arch", "frame", "mat", "step", "wall"];
/// A node called `Water_Plane` is water, and one called `Water_Tower` is not.
const BODIES_OF_WATER: [&str; 10] =
    ["lake", "moat", "ocean", "plane", "pond", "pool", "river", "sea", "surface", "volume"];

/// The marks of a file, and which of them each node is a part of.
pub(super) struct Marks {
    /// Each with the node that declares it.
    marks: Vec<(usize, Mark)>,
    of_node: Vec<Option<usize>>,
    /// The marks that are water itself, in order. A ford that is an area of that type is still a floor.
    waters: Vec<usize>,
}

impl Marks {
    /// A node under a door, a ladder or water is a part of it, also if its own name says the same.
    pub(super) fn read(root: &Root, scene: &Scene, context: &mut Context<'_>) -> Self {
        let mut found = Self { marks: Vec::new(), of_node: vec![None; root.nodes.len()], waters: Vec::new() };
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
                found
                    .waters
                    .extend((mark.kind == water() && !says_area(&root.nodes[node])).then_some(found.marks.len()));
                found.of_node[node] = Some(found.marks.len());
                found.marks.push((node, mark));
            }
        }
        found
    }

    /// Whether a node is a part of a door, a ladder or water, which are not walked on.
    pub(super) fn is_fitting(&self, node: usize) -> bool {
        self.is_water(node) || matches!(self.kind_of(node), Some(MarkKind::Door { .. } | MarkKind::Ladder))
    }

    pub(super) fn is_water(&self, node: usize) -> bool {
        self.of_node[node].is_some_and(|mark| self.waters.binary_search(&mark).is_ok())
    }

    fn kind_of(&self, node: usize) -> Option<&MarkKind> {
        Some(&self.marks[self.of_node[node]?].1.kind)
    }

    /// The points that are called `start`, or `start.001` and so on. Each faces along its node's +Z.
    pub(super) fn starts(&self, scene: &Scene) -> Vec<Start> {
        let is_start = |name: &str| name.trim_end_matches(|it: char| !it.is_alphabetic()).eq_ignore_ascii_case("start");
        let mut starts: Vec<_> =
            self.marks.iter().filter(|(_, it)| it.kind == MarkKind::Point && is_start(&it.name)).collect();
        starts.sort_by_key(|(_, mark)| &mark.name);
        let worlds = starts.into_iter().map(|&(node, _)| &scene.worlds[node]);
        let forward = |world: &Affine| world.transform_vector(Vector3::z()).try_normalize(0.0).unwrap_or(Vector3::z());
        worlds.map(|world| Start { position: world.translation().into(), forward: forward(world) }).collect()
    }

    /// Gives each mark its shape, from the parts in world space. Those that are shown are the level's meshes.
    pub(super) fn shaped(mut self, shown: &[Part], hidden: &[Part], scene: &Scene) -> Vec<Mark> {
        for (index, part) in shown.iter().chain(hidden).enumerate() {
            if let Some(mark) = self.of_node[part.node] {
                self.marks[mark].1.points.extend(&part.mesh.positions);
                self.marks[mark].1.meshes.extend((index < shown.len()).then_some(index));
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

fn water() -> MarkKind {
    MarkKind::Area { ground: WATER.to_owned() }
}

fn says_area(node: &Node) -> bool {
    let is_named_so = node.name.as_deref().is_some_and(|name| name.to_lowercase().starts_with("area"));
    schema::extra(&node.extras, "water").is_none() && (is_named_so || schema::extra(&node.extras, "area").is_some())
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
        ("water", _, Some(true)) => (name, water()),
        ("ladder" | "water", ..) => return Err(format!("throng.{key} is {value}, not true or false")),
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
        "water" if words().all(|word| BODIES_OF_WATER.contains(&word.to_lowercase().as_str())) => (name, water()),
        "area" => (name, MarkKind::Area { ground: label?.to_lowercase() }),
        "point" if label.is_some() => (rest, MarkKind::Point),
        _ => return None,
    };
    Some(Mark::new(name, kind, Vec::new()))
}
