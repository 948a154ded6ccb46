//! Lines over the level that show what the simulation works with, near the camera.

use egui::Ui;
use throng_math::{Affine, Frustum, Point3, Vector3};
use throng_physics::BodyKind;
use throng_render::{Pen, Sketch, View};
use throng_world::World;

use super::picture::Picture;
use crate::minds;
use crate::simulation::Simulation;

type Draw = fn(&mut Sketch, &Scope<'_>);

const OVERLAYS: [(&str, Draw); 7] = [
    ("Navmesh", navmesh),
    ("Paths", paths),
    ("Portals", portals),
    ("Colliders", colliders),
    ("Skeletons", skeletons),
    ("Sight cones", cones),
    ("Influence", influence),
];

/// In a person's heights: how far from the camera the level's lines are drawn, and those of each agent.
const LEVEL_REACH: f32 = 60.0;
const AGENT_REACH: f32 = 22.0;

/// Lines on the ground are drawn this far above it, in metres.
const HOVER: Vector3<f32> = Vector3::new(0.0, 0.08, 0.0);

/// Influence that is less than this is not drawn.
const FAINTEST: f32 = 0.02;

const RIM: Pen = Pen::new([0.0, 0.7, 1.0]).with_width(2.5);
const SEAM: Pen = Pen::new([0.0, 0.25, 0.6]).with_width(1.0);
const PATH: Pen = Pen::new([1.0, 0.9, 0.1]).with_width(1.5);
const PORTAL: Pen = Pen::new([0.7, 0.2, 1.0]).with_width(1.0);
const OPEN: Pen = Pen::new([0.1, 1.0, 0.2]).with_width(3.0);
const SHUT: Pen = Pen::new([1.0, 0.1, 0.1]).with_width(3.0);
const AWAKE: Pen = Pen::new([0.2, 1.0, 0.5]).with_width(1.5);
const ASLEEP: Pen = Pen::new([0.1, 0.4, 0.9]).with_width(1.5);
const BONE: Pen = Pen::new([1.0, 0.55, 0.05]).with_width(2.0).with_on_top(true);
const POST: Pen = Pen::new([1.0; 3]).with_width(2.0).with_on_top(true);
/// Where the player has been seen, and where guards have fallen.
const LAYERS: [Pen; 2] = [Pen::new([1.0, 0.6, 0.0]).with_width(5.0), Pen::new([1.0, 0.0, 0.3]).with_width(5.0)];

/// Whether each of [`OVERLAYS`] is on.
#[derive(Default)]
pub(super) struct Overlays([bool; OVERLAYS.len()]);

struct Scope<'a> {
    simulation: &'a Simulation,
    world: &'a World,
    picture: &'a Picture,
    eye: Point3<f32>,
    frustum: Frustum,
    height: f32,
}

impl Scope<'_> {
    /// Whether a place is within so many heights of the camera.
    fn is_within(&self, heights: f32, place: Point3<f32>) -> bool {
        (place - self.eye).norm() < heights * self.height
    }

    /// The indices of the agents who are near, and in the picture.
    fn agents(&self) -> impl Iterator<Item = usize> {
        let shows = |feet| self.is_within(AGENT_REACH, feet) && self.frustum.intersects_sphere(feet, self.height);
        self.world.crowd().positions().iter().enumerate().filter_map(move |(index, &feet)| shows(feet).then_some(index))
    }

    /// Those of a game who are neither players nor the crowd.
    fn guards(&self) -> std::ops::Range<usize> {
        self.simulation.game().map_or(0..0, |game| game.players().len()..self.world.crowd().len() - game.crowd_size())
    }
}

impl Overlays {
    pub(super) fn any(&self) -> bool {
        self.0.contains(&true)
    }

    pub(super) fn switches(&mut self, ui: &mut Ui) {
        ui.columns(2, |columns| {
            for (index, ((name, _), is_on)) in OVERLAYS.iter().zip(&mut self.0).enumerate() {
                columns[index % 2].checkbox(is_on, *name);
            }
        });
    }

    pub(super) fn draw(&self, sketch: &mut Sketch, simulation: &Simulation, picture: &Picture, view: &View) {
        let (world, height) = (simulation.world(), simulation.agent_height());
        let scope = Scope { simulation, world, picture, eye: view.eye(), frustum: view.frustum(), height };
        OVERLAYS.iter().zip(self.0).filter(|&(_, is_on)| is_on).for_each(|((_, draw), _)| draw(sketch, &scope));
    }
}

fn navmesh(sketch: &mut Sketch, scope: &Scope<'_>) {
    let navmesh = scope.world.navmesh();
    let edges = navmesh.polygons().flat_map(|polygon| navmesh.edges(polygon));
    for edge in edges.filter(|edge| scope.is_within(LEVEL_REACH, edge.start) || scope.is_within(LEVEL_REACH, edge.end))
    {
        sketch.line(edge.start + HOVER, edge.end + HOVER, if edge.neighbor.is_some() { SEAM } else { RIM });
    }
}

/// The way ahead of the agent at an index.
pub(super) fn draw_path(sketch: &mut Sketch, world: &World, index: usize) {
    let (feet, corners) =
        (world.crowd().positions()[index], world.crowd().way_ahead(world.navmesh(), world.crowd().ids()[index]));
    sketch.polyline([feet].into_iter().chain(corners).map(|corner| corner + HOVER), PATH);
}

fn paths(sketch: &mut Sketch, scope: &Scope<'_>) {
    scope.agents().for_each(|index| draw_path(sketch, scope.world, index));
}

fn portals(sketch: &mut Sketch, scope: &Scope<'_>) {
    let rooms = scope.simulation.game().map(|game| &**game.setup().rooms()).or(scope.picture.culler.visibility());
    for portal in rooms.into_iter().flat_map(|rooms| rooms.portals()) {
        let is_open = portal.door().map(|door| scope.world.navmesh().is_door_open(door) != Some(false));
        let reach = if is_open.is_some() { LEVEL_REACH } else { AGENT_REACH };
        if portal.corners().any(|corner| scope.is_within(reach, corner)) {
            let pen = is_open.map_or(PORTAL, |is_open| if is_open { OPEN } else { SHUT });
            sketch.polyline(portal.corners().chain(portal.corners().take(1)), pen);
        }
    }
}

/// The box around each body that can move, and the disc that each agent keeps others out of.
fn colliders(sketch: &mut Sketch, scope: &Scope<'_>) {
    let crowd = scope.world.crowd();
    for index in scope.agents() {
        let radius = crowd.agent_settings(crowd.ids()[index]).map_or(0.0, |body| body.radius);
        sketch.circle(crowd.positions()[index] + HOVER, Vector3::y(), radius, AWAKE);
    }
    let Some(physics) = scope.world.physics() else { return };
    for (id, body) in physics.bodies().filter(|(_, body)| body.kind != BodyKind::Fixed) {
        let pen = if body.is_asleep { ASLEEP } else { AWAKE };
        physics.bounds(id).into_iter().for_each(|bounds| sketch.cuboid(&bounds, &Affine::IDENTITY, pen));
    }
}

fn skeletons(sketch: &mut Sketch, scope: &Scope<'_>) {
    let bones = scope.picture.figures.bones().filter(|[start, _]| scope.is_within(AGENT_REACH, *start));
    bones.for_each(|[start, end]| sketch.line(start, end, BONE));
}

/// The crowd's would cover everything, so one of theirs shows only when it is selected.
fn cones(sketch: &mut Sketch, scope: &Scope<'_>) {
    let (world, crowd) = (scope.world, scope.world.crowd());
    let watches =
        |&index: &usize| scope.is_within(LEVEL_REACH, crowd.positions()[index]) && !world.is_down(crowd.ids()[index]);
    for index in scope.guards().filter(watches) {
        world.senses(crowd.ids()[index]).into_iter().for_each(|senses| minds::draw_cone(sketch, world, index, senses));
    }
}

/// A column for each sample of the garrison's map, a ring for each post, and an arrow from each guard to its own.
fn influence(sketch: &mut Sketch, scope: &Scope<'_>) {
    let Some(game) = scope.simulation.game() else { return };
    let influence = game.influence();
    let (map, layers) = (influence.map, [influence.sightings, influence.falls]);
    for ((layer, pen), aside) in layers.into_iter().zip(LAYERS).zip([-0.1, 0.1]) {
        for (place, value) in map.samples(layer).filter(|&(_, value)| value > FAINTEST) {
            let foot = place + Vector3::x() * aside * scope.height;
            sketch.line(foot, foot + Vector3::y() * scope.height * value / (1.0 + value), pen);
        }
    }
    game.posts().for_each(|post| sketch.circle(post + HOVER, Vector3::y(), 0.4 * scope.height, POST));
    for (index, post) in scope.guards().filter_map(|index| Some((index, game.post_of(index)?))) {
        sketch.arrow(scope.world.crowd().positions()[index] + Vector3::y() * scope.height, post + HOVER, POST);
    }
}
