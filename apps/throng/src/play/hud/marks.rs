//! Signs that point at places in the level: the objective, and guards who suspect something.

use egui::{Align2, Color32, FontId, Pos2, Rect, Shape, Stroke, Vec2, vec2};
use throng_math::{Point3, Vector3};
use throng_render::View;
use throng_world::game::Game;
use throng_world::mind::{Alertness, Belief};

use super::canvas::{BLOOD, Canvas, GOLD, SHADE, SMALL, WHITE};
use crate::minds;

/// In a person's heights: how near a guard must be for its suspicion to show, when it has what it suspects in sight and
/// when it hasn't; and how far above its feet that shows.
const GUARDS_WITHIN: [f32; 2] = [25.0, 9.0];
const OVERHEAD: f32 = 1.2;

/// In points: the size of a bar of suspicion, the radius of the objective's diamond, and how far in from the window's
/// edge a sign stays.
const BAR: Vec2 = vec2(30.0, 5.0);
const DIAMOND: f32 = 8.0;
const INSET: f32 = 26.0;

/// Where a place appears or, if that is off the screen, the point at its edge that lies toward it.
fn pinned(canvas: &Canvas, view: &View, place: Point3<f32>) -> Pos2 {
    let area = canvas.area.shrink(INSET.min(0.4 * canvas.area.size().min_elem()));
    let offset = match view.project(place) {
        Some(pixel) => canvas.point_of(pixel) - area.center(),
        // What is behind the camera goes along the bottom, and up the side that it is on.
        None => {
            let clip = view.clip_from_world() * place.to_homogeneous();
            vec2(clip.x, -clip.w).normalized() * area.size()
        }
    };
    area.center() + offset / (2.0 * offset.abs() / area.size()).max_elem().max(1.0)
}

fn caption(canvas: &Canvas, place: Pos2, anchor: Align2, text: &str, size: f32, color: Color32) {
    canvas.painter.text(place + Vec2::splat(1.0), anchor, text, FontId::proportional(size), Color32::BLACK);
    canvas.painter.text(place, anchor, text, FontId::proportional(size), color);
}

pub(super) fn objective(canvas: &Canvas, view: &View, game: &Game) {
    let Some(place) = game.objective().filter(|_| game.outcome().is_none()) else { return };
    let height = game.world().navmesh().settings().agent_height;
    let middle = pinned(canvas, view, place + Vector3::y() * 0.5 * height);
    let corners = [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT].map(|way| middle + way * DIAMOND);
    canvas.painter.add(Shape::convex_polygon(corners.into(), GOLD, Stroke::new(1.5, SHADE)));
    let metres = (place - game.world().crowd().positions()[0]).norm();
    caption(canvas, corners[2], Align2::CENTER_TOP, &format!("{metres:.0} m"), SMALL, WHITE);
}

/// Over each of those who are neither players nor the crowd, a bar that fills as it grows suspicious.
pub(super) fn suspicions(canvas: &Canvas, view: &View, game: &Game) {
    let (world, crowd) = (game.world(), game.world().crowd());
    let height = world.navmesh().settings().agent_height;
    for index in game.players().len()..crowd.len() - game.crowd_size() {
        let (agent, feet) = (crowd.ids()[index], crowd.positions()[index]);
        let distance = (feet - crowd.positions()[0]).norm() / height;
        let shows = |it: &&Belief| it.suspicion > 0.0 && distance < GUARDS_WITHIN[usize::from(!it.is_in_sight)];
        let Some(belief) = minds::foremost(world, agent).filter(shows).filter(|_| !world.is_down(agent)) else {
            continue;
        };
        let (sign, color) = match belief.alertness {
            Alertness::Calm => ("", WHITE),
            Alertness::Suspicious => ("?", GOLD),
            Alertness::Alarmed => ("!", BLOOD),
        };
        let bar = Rect::from_center_size(pinned(canvas, view, feet + Vector3::y() * OVERHEAD * height), BAR);
        canvas.painter.rect_filled(bar.expand(1.5), 2.0, SHADE);
        canvas.painter.rect_filled(bar.with_max_x(bar.left() + BAR.x * belief.suspicion.min(1.0)), 1.0, color);
        caption(canvas, bar.center_top(), Align2::CENTER_BOTTOM, sign, 1.5 * SMALL, color);
    }
}
