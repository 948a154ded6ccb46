//! A cart rolls through a yard and a door opens and shuts, and a path finds its way among them and over found links.

use anyhow::Result;
use throng_bake::{Agent, Cache};
use throng_jobs::{Jobs, Progress};
use throng_math::{Aabb, Affine, Point3, Vector3};
use throng_model::{Level, Mark, MarkKind, Material, Mesh};
use throng_nav::{LinkKind, NavMesh, Path, PathRules, PathSearch, VolumeId};
use throng_render::{Camera, Frame, Pen, Renderer, Sketch, View};

use super::swing::Swing;
use crate::studio;
use crate::window::Show;

const GROUND: usize = 0;
const STONE: usize = 1;
const COLORS: [[f32; 4]; 2] = [[0.1, 0.13, 0.12, 1.0], [0.3, 0.28, 0.25, 1.0]];

/// From west to east: a yard, a wall with a door and a fence in it, a ditch, and a tower with a step and a ladder.
const BLOCKS: [(usize, [f32; 3], [f32; 3]); 8] = [
    (GROUND, [-14.0, -1.0, -7.0], [3.0, 0.0, 7.0]),
    (GROUND, [4.5, -1.0, -7.0], [14.0, 0.0, 7.0]),
    (STONE, [-2.2, 0.0, -7.0], [-1.8, 2.2, -1.0]),
    (STONE, [-2.2, 0.0, 1.0], [-1.8, 2.2, 4.0]),
    (STONE, [-2.1, 0.0, 4.0], [-1.9, 1.0, 7.0]),
    (STONE, [8.0, 0.0, -3.0], [10.5, 1.2, 1.0]),
    (STONE, [10.5, 0.0, -7.0], [14.0, 2.5, 1.0]),
    (STONE, [6.0, 0.0, -7.0], [9.0, 4.0, -5.0]),
];
const DOOR: Aabb = Aabb::new(Point3::new(-2.1, 0.0, -1.0), Point3::new(-1.9, 2.0, 1.0));
const LADDER: [Point3<f32>; 2] = [Point3::new(6.8, 0.0, -4.9), Point3::new(6.8, 4.0, -4.9)];
const START: Point3<f32> = Point3::new(-12.5, 0.0, -1.0);
const GOAL: Point3<f32> = Point3::new(12.5, 2.5, -2.0);

/// The cart at the north end of its track, and the way to the south end.
const CART: Aabb = Aabb::new(Point3::new(-8.5, 0.0, -6.5), Point3::new(-6.5, 1.2, -3.0));
const TRACK: Vector3<f32> = Vector3::new(0.0, 0.0, 9.5);
/// How many ticks the door stays in each state.
const DOOR_TICKS: u32 = 240;

/// Lines are drawn this far above the ground, in metres.
const HOVER: Vector3<f32> = Vector3::new(0.0, 0.04, 0.0);
const OPENING: Pen = Pen::new([0.1, 0.25, 0.35]);
const WALL: Pen = Pen::new([0.25, 0.65, 0.9]).with_width(2.0);
const PATH: Pen = Pen::new([1.0; 3]).with_width(4.0).with_on_top(true);
const BLOCKING: Pen = Pen::new([1.0, 0.2, 0.15]).with_width(3.0);
const PASSABLE: Pen = Pen::new([0.3, 0.9, 0.3]);
const MOVES: [(LinkKind, &str, Pen); 4] = [
    (LinkKind::Jump, "Jump", Pen::new([1.0, 0.7, 0.1])),
    (LinkKind::Drop, "Drop", Pen::new([0.8, 0.4, 1.0])),
    (LinkKind::Vault, "Vault", Pen::new([0.3, 0.9, 0.5])),
    (LinkKind::Ladder, "Ladder", Pen::new([1.0, 0.45, 0.6])),
];

pub(super) struct Yard {
    navmesh: NavMesh,
    cart: VolumeId,
    swing: Swing,
    ticks: u32,
    is_door_open: bool,
    takes_links: bool,
    search: PathSearch,
    path: Path,
    sketch: Sketch,
}

impl Yard {
    pub(super) fn new(renderer: &mut Renderer, sketch: Sketch) -> Result<Self> {
        let level = level();
        renderer.set_level(&level)?;
        let mut navmesh = Cache::none().navmesh(&level, &Agent::default(), &Jobs::serial(), &Progress::new())?.value;
        let (cart, swing) = (navmesh.add_obstacle(&CART.corners())?, Swing::from(0.25));
        let (search, path) = (PathSearch::new(), Path::new());
        Ok(Self { navmesh, cart, swing, ticks: 0, is_door_open: true, takes_links: true, search, path, sketch })
    }

    fn cart_bounds(&self) -> Aabb {
        let rolled = TRACK * self.swing.value();
        Aabb::new(CART.min + rolled, CART.max + rolled)
    }

    fn draw_navmesh(&mut self) {
        for edge in self.navmesh.polygons().flat_map(|polygon| self.navmesh.edges(polygon)) {
            self.sketch.line(
                edge.start + HOVER,
                edge.end + HOVER,
                if edge.neighbor.is_some() { OPENING } else { WALL },
            );
        }
        for (column, (kind, name, pen)) in (0_u8..).zip(MOVES) {
            for (_, link) in self.navmesh.links().filter(|(_, link)| link.kind == kind) {
                self.sketch.polyline(arc(link.start, link.end, kind), pen.with_width(2.0));
                self.sketch.dot(link.end + HOVER, pen.with_width(6.0));
            }
            self.sketch.label(Point3::new(4.0 * f32::from(column) - 6.0, -1.5, 9.0), name, pen);
        }
    }

    fn draw_path(&mut self) {
        for (index, leg) in self.path.points().windows(2).enumerate() {
            match self.path.links().iter().find(|link| link.point == index) {
                Some(link) => self.sketch.polyline(arc(leg[0], leg[1], link.leap.kind), PATH),
                None => self.sketch.line(leg[0] + HOVER, leg[1] + HOVER, PATH),
            }
        }
        self.sketch.dot(START, PATH.with_width(12.0));
        self.sketch.dot(GOAL, if self.path.is_partial() { BLOCKING } else { PATH }.with_width(12.0));
    }
}

fn level() -> Level {
    let marks = vec![
        Mark::new("door", MarkKind::Door { is_open: true }, DOOR.corners().to_vec()),
        Mark::new("ladder", MarkKind::Ladder, LADDER.to_vec()),
    ];
    Level::new(BLOCKS.map(block).to_vec(), COLORS.map(Material::plain).to_vec(), Vec::new()).with_marks(marks)
}

/// A box with no underside.
pub(super) fn block((material, min, max): (usize, [f32; 3], [f32; 3])) -> Mesh {
    let corners = (0..8).map(|bits: usize| [0, 1, 2].map(|axis| [min, max][bits >> axis & 1][axis]).into());
    let faces = [[2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5], [0, 2, 3, 1], [4, 5, 7, 6]];
    let mut mesh =
        Mesh::new(corners.collect(), faces.into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]).collect());
    mesh.material = material;
    mesh
}

/// A curve that clears what a link passes over.
fn arc(start: Point3<f32>, end: Point3<f32>, kind: LinkKind) -> impl Iterator<Item = Point3<f32>> {
    const STEPS: u8 = 12;
    let clearance = if kind == LinkKind::Vault && (start.y - end.y).abs() < 0.5 { 1.2 } else { 0.4 };
    let rise = clearance + (start.y - end.y).abs() / 2.0;
    let shares = (0..=STEPS).map(|step| f32::from(step) / f32::from(STEPS));
    shares.map(move |share| start + (end - start) * share + Vector3::y() * 4.0 * rise * share * (1.0 - share) + HOVER)
}

impl Show for Yard {
    fn tick(&mut self) -> Result<()> {
        self.swing.tick();
        self.ticks = (self.ticks + 1) % DOOR_TICKS;
        self.is_door_open ^= self.ticks == 0;
        self.navmesh.move_volume(self.cart, &self.cart_bounds().corners())?;
        self.navmesh.set_door_open(0, self.is_door_open)?;
        let rules = if self.takes_links { PathRules::default() } else { PathRules::default().without_links() };
        Ok(self.search.find_with(&self.navmesh, START, GOAL, &rules, &mut self.path)?)
    }

    fn framing(&self, [width, height]: [u32; 2]) -> Camera {
        let distance = (38.0 * height as f32 / width as f32).max(21.0);
        Camera::looking_at(Point3::new(0.0, 0.8, 0.6) * distance, Point3::origin())
    }

    fn compose<T>(&mut self, view: View, _: f32, draw: impl FnOnce(&Frame<'_>) -> T) -> T {
        self.sketch.clear();
        self.draw_navmesh();
        self.draw_path();
        self.sketch.cuboid(&self.cart_bounds(), &Affine::IDENTITY, BLOCKING);
        self.sketch.cuboid(&DOOR, &Affine::IDENTITY, if self.is_door_open { PASSABLE } else { BLOCKING });
        draw(&Frame::new(view).with_environment(studio::environment()).with_sketch(&self.sketch))
    }

    fn panel(&mut self, ui: &mut egui::Ui) {
        self.swing.panel(ui);
        if ui.checkbox(&mut self.is_door_open, "Door open").changed() {
            self.ticks = 0;
        }
        ui.checkbox(&mut self.takes_links, "Jump, drop and vault");
        ui.label(format!("{} polygons, a path of {:.1} m", self.navmesh.polygon_count(), self.path.length()));
    }
}
