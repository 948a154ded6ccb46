//! One agent, picked with the mouse: what it believes, what it thinks of the player, and what it is doing.

use egui::{Align2, Ui};
use throng_crowd::AgentId;
use throng_math::{Point3, Vector2, Vector3};
use throng_render::{Pen, Sketch, View};
use throng_world::World;

use super::overlays;
use crate::minds;
use crate::simulation::Simulation;
use crate::window::row;

const RING: Pen = Pen::new([1.0; 3]).with_width(3.0).with_on_top(true);

/// How far beside an agent's middle line a click may fall: in its heights, and at least in pixels.
const GIRTH: f32 = 0.2;
const LEAST_GIRTH: f32 = 6.0;

/// In points.
const WIDTH: f32 = 250.0;
const TALLEST_TREE: f32 = 220.0;

/// The nearest agent at a pixel who isn't behind a wall.
pub(super) fn pick(world: &World, view: &View, pixel: [f32; 2]) -> Option<AgentId> {
    let (height, eye, pixel) = (world.navmesh().settings().agent_height, view.eye(), Vector2::from(pixel));
    let is_hit = |feet: Point3<f32>| {
        let head = feet + Vector3::y() * height;
        let (low, high) = (Vector2::from(view.project(feet)?), Vector2::from(view.project(head)?));
        let along = ((pixel - low).dot(&(high - low)) / (high - low).norm_squared().max(1.0)).clamp(0.0, 1.0);
        let girth = (GIRTH * height * view.pixels_per_metre(feet)).max(LEAST_GIRTH);
        let is_shut = |door| world.navmesh().is_door_open(door) == Some(false);
        let is_in_sight = || world.content().scenery().is_clear(eye, feet.lerp(&head, along.max(0.1)), is_shut);
        Some((low.lerp(&high, along) - pixel).norm() < girth && is_in_sight())
    };
    let hit =
        world.crowd().ids().iter().zip(world.crowd().positions()).filter(|&(_, &feet)| is_hit(feet) == Some(true));
    hit.min_by(|a, b| (a.1 - eye).norm().total_cmp(&(b.1 - eye).norm())).map(|(&agent, _)| agent)
}

/// Rings an agent, and draws its way, its sight and its beliefs.
pub(super) fn mark(sketch: &mut Sketch, simulation: &Simulation, agent: AgentId) {
    let world = simulation.world();
    let Some(index) = world.crowd().index_of(agent) else { return };
    let feet = world.crowd().positions()[index];
    sketch.circle(feet, Vector3::y(), 0.3 * simulation.agent_height(), RING);
    overlays::draw_path(sketch, world, index);
    world.senses(agent).into_iter().for_each(|senses| minds::draw_cone(sketch, world, index, senses));
    minds::draw_beliefs(sketch, world, agent, feet);
}

/// Returns whether the window is still open.
pub(super) fn show(ui: &Ui, simulation: &Simulation, agent: AgentId) -> bool {
    let (world, game, mut is_open) = (simulation.world(), simulation.game(), true);
    let Some(index) = world.crowd().index_of(agent) else { return false };
    let part = game.map_or("agent", |game| game.group_of(index).map_or("player", |group| &group.name));
    let window = egui::Window::new(format!("{part} {index}")).id(egui::Id::unique("inspector")).open(&mut is_open);
    window.anchor(Align2::RIGHT_TOP, [-8.0, 8.0]).default_width(WIDTH).collapsible(false).resizable(false).show(
        ui.ctx(),
        |ui| {
            ui.set_width(WIDTH);
            ui.spacing_mut().interact_size.y = 12.0;
            ui.spacing_mut().item_spacing.y = 1.0;
            let status =
                if world.is_down(agent) { "Down".to_owned() } else { format!("{:?}", world.crowd().statuses()[index]) };
            row(ui, &status, format!("{:.1} m/s", world.crowd().velocities()[index].norm()));
            let Some((game, opinion)) = game.and_then(|game| Some((game, game.opinion_of(index)?))) else { return };
            row(ui, "Opinion of the player", format!("{opinion:.2}"));
            ui.separator();
            minds::list_beliefs(ui, world, agent, &game.setup().kinds().collect::<Vec<_>>());
            ui.separator();
            egui::ScrollArea::vertical().max_height(TALLEST_TREE).show(ui, |ui| minds::list_tree(ui, world, agent));
        },
    );
    is_open
}
