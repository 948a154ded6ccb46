//! Shows what an agent senses, believes and is doing: over the level, and in a panel.

use egui::{Color32, RichText, Ui};
use throng_crowd::AgentId;
use throng_math::{Point3, Vector3, heading};
use throng_render::{Pen, Sketch};
use throng_world::World;
use throng_world::mind::{Alertness, Belief, Sense, Senses};

/// How many rays outline a cone of sight, and how many times each is halved to find its wall.
const RAYS: u8 = 28;
const HALVINGS: u8 = 7;

/// Lines are drawn this far above the ground, in metres.
const HOVER: Vector3<f32> = Vector3::new(0.0, 0.06, 0.0);

/// The height of the foot of the bar that shows suspicion, and its greatest length, in metres.
const BAR: [f32; 2] = [2.1, 1.0];

fn color_of(alertness: Alertness) -> [f32; 3] {
    match alertness {
        Alertness::Calm => [0.2, 0.75, 0.35],
        Alertness::Suspicious => [1.0, 0.7, 0.05],
        Alertness::Alarmed => [1.0, 0.12, 0.08],
    }
}

/// The belief that rouses an agent most.
pub(crate) fn foremost(world: &World, agent: AgentId) -> Option<&Belief> {
    world.beliefs(agent)?.all().iter().max_by(|a, b| a.suspicion.total_cmp(&b.suspicion))
}

/// Outlines the ground over which the agent at an index of the crowd sees at the height of its eyes.
pub(crate) fn draw_cone(sketch: &mut Sketch, world: &World, index: usize, senses: &Senses) {
    let (feet, facing) = (world.crowd().positions()[index], world.crowd().headings()[index]);
    let (eye, is_shut) =
        (feet + Vector3::y() * senses.eye_height, |door| world.navmesh().is_door_open(door) == Some(false));
    let rim = (0..=RAYS).map(|ray| {
        let way = heading::direction(facing + senses.field_of_view * (f32::from(ray) / f32::from(RAYS) - 0.5));
        let is_clear = |metres: f32| world.content().scenery().is_clear(eye, eye + way * metres, is_shut);
        let (mut clear, mut step) = (0.0, senses.sight_range);
        for _ in 0..HALVINGS {
            step *= 0.5;
            clear += if is_clear(clear + step) { step } else { 0.0 };
        }
        feet + way * clear + HOVER
    });
    let alertness = foremost(world, world.crowd().ids()[index]).map(|belief| belief.alertness).unwrap_or_default();
    sketch.polyline(
        [feet + HOVER].into_iter().chain(rim).chain([feet + HOVER]),
        Pen::new(color_of(alertness)).with_width(2.0),
    );
}

/// Draws a bar over an agent's head that grows with its suspicion.
pub(crate) fn draw_suspicion(sketch: &mut Sketch, world: &World, agent: AgentId, feet: Point3<f32>) {
    if let Some(belief) = foremost(world, agent).filter(|belief| belief.suspicion > 0.0) {
        let foot = feet + Vector3::y() * BAR[0];
        let pen = Pen::new(color_of(belief.alertness)).with_width(7.0);
        sketch.line(foot, foot + Vector3::y() * BAR[1] * belief.suspicion, pen);
    }
}

/// Rings each place where an agent believes something to be. The ring widens as the memory fades.
pub(crate) fn draw_beliefs(sketch: &mut Sketch, world: &World, agent: AgentId, feet: Point3<f32>) {
    for belief in world.beliefs(agent).into_iter().flat_map(|beliefs| beliefs.all()) {
        let pen = Pen::new(color_of(belief.alertness));
        sketch.circle(belief.position + HOVER, Vector3::y(), 2.0 - 1.4 * belief.confidence, pen.with_width(3.0));
        sketch.line(feet + Vector3::y() * BAR[0], belief.position + HOVER, pen);
    }
}

/// Lists an agent's beliefs. `kinds` names the kinds of thing.
pub(crate) fn list_beliefs(ui: &mut Ui, world: &World, agent: AgentId, kinds: &[impl AsRef<str>]) {
    let beliefs = world.beliefs(agent).map(|beliefs| beliefs.all()).unwrap_or_default();
    if beliefs.is_empty() {
        ui.weak("Has noticed nothing");
    }
    for belief in beliefs {
        let kind = kinds.get(usize::from(belief.subject.kind)).map_or("something", AsRef::as_ref);
        let how = match belief.sense {
            Sense::Sight if belief.is_in_sight => "in sight".to_owned(),
            Sense::Sight => format!("seen {:.0} s ago", belief.age),
            Sense::Hearing => format!("heard {:.0} s ago", belief.age),
            _ => format!("told of, {:.0} s old", belief.age),
        };
        let [red, green, blue] = color_of(belief.alertness);
        ui.colored_label(
            egui::Rgba::from_rgb(red, green, blue),
            format!("{kind}: {how}, {:.0}%", 100.0 * belief.suspicion),
        );
    }
}

/// Lists the lines of an agent's behaviour that are running, and those that were passed over for them.
pub(crate) fn list_tree(ui: &mut Ui, world: &World, agent: AgentId) {
    for line in world.explain(agent).into_iter().flat_map(|why| why.lines).filter(|line| line.is_relevant) {
        let text = RichText::new(format!("{}{}", " ".repeat(line.depth), line.text)).monospace().size(10.0);
        let text = if line.is_active { text.color(Color32::WHITE) } else { text.weak() };
        ui.add(egui::Label::new(text).truncate()).on_hover_text(format!("{} {}", line.place, line.note));
    }
}
