//! Bodies bounce and slide over a decomposed polygon and through a trigger, and two turning shapes show their contact.

use std::f32::consts::TAU;

use anyhow::Result;
use throng_collision::{
    Body, BodyId, Collision, CollisionSettings, CollisionWorld, ConvexPart, Effects, Hooks, Placed, Pose, Response,
    Shape, TriggerPhase, decompose,
};
use throng_math::{Aabb, Point2, Point3, Rng, Vector2, scalar};
use throng_render::{Camera, Frame, Pen, Sketch, View};

use crate::studio;
use crate::window::Show;

const GROUND: [[f32; 2]; 14] = [
    [-7.0, -4.0],
    [7.0, -4.0],
    [7.0, 1.0],
    [6.6, 1.0],
    [6.6, -1.6],
    [4.5, -3.0],
    [1.5, -3.0],
    [0.5, -2.0],
    [-0.5, -2.0],
    [-1.5, -3.0],
    [-4.0, -3.0],
    [-6.6, -1.0],
    [-6.6, 1.0],
    [-7.0, 1.0],
];
/// Closes the pit with walls of no thickness.
const LID: [[f32; 2]; 4] = [[-6.6, 1.0], [-6.6, 4.0], [6.6, 4.0], [6.6, 1.0]];
const BODIES: u8 = 18;
/// In metres a second squared.
const GRAVITY: f32 = 6.0;
/// The most that a throw gives a body along each axis, in metres a second, and the ticks between throws.
const THROW: f32 = 7.0;
const THROW_EVERY: u32 = 240;
/// How many of the latest collisions are marked.
const SPARKS: usize = 12;
/// A convex outline is drawn through its furthest points in this many directions.
const DIRECTIONS: u8 = 64;

const GREY: Pen = Pen::new([0.75; 3]).with_width(2.5);
const SEAM: Pen = Pen::new([0.2, 0.25, 0.35]);
const BLUE: Pen = Pen::new([0.2, 0.65, 1.0]).with_width(2.0);
const ORANGE: Pen = Pen::new([1.0, 0.55, 0.1]).with_width(2.0);
const GREEN: Pen = Pen::new([0.3, 0.9, 0.3]).with_width(2.0);
const RED: Pen = Pen::new([1.0, 0.2, 0.2]).with_width(2.0);
const VIOLET: Pen = Pen::new([0.8, 0.4, 1.0]).with_width(2.0);

pub(super) struct Pit {
    world: CollisionWorld<2>,
    ground: Vec<ConvexPart>,
    bodies: Vec<BodyId>,
    zone: BodyId,
    referee: Referee,
    /// Two shapes that are not in the world, and only show their contact.
    exhibits: [Shape<2>; 2],
    ticks: u32,
    is_playing: bool,
    rng: Rng,
    sketch: Sketch,
}

/// Marks collisions, and can veto those between two moving bodies.
struct Referee {
    scenery: [BodyId; 2],
    bodies_collide: bool,
    sparks: Vec<Point2<f32>>,
}

impl Hooks<2> for Referee {
    fn prologue(&mut self, collision: &Collision<2>) -> bool {
        self.bodies_collide || self.scenery.iter().any(|id| collision.bodies.contains(id))
    }

    fn epilogue(&mut self, collision: &Collision<2>, _: &mut Effects<2>) {
        self.sparks.truncate(SPARKS - 1);
        self.sparks.insert(0, collision.contact.points[0]);
    }
}

impl Pit {
    pub(super) fn new(sketch: Sketch) -> Result<Self> {
        let mut world = CollisionWorld::new(CollisionSettings::default())?;
        let outline = GROUND.map(Point2::from);
        let mut fix = |shape| world.add(Body::new(shape, Pose::IDENTITY, Response::Unmoved));
        let scenery = [fix(Shape::polygon(&outline)?)?, fix(Shape::polyline(&LID.map(Point2::from))?)?];
        let zone = world.add(Body::new(Shape::cuboid([2.6, 2.6])?, Pose::at([3.2, -1.5]), Response::Trigger))?;

        let mut rng = Rng::new(4);
        let bodies = (0..BODIES).map(|index| Ok(world.add(body(index, &mut rng)?)?)).collect::<Result<_>>()?;
        let kite = [[-1.1, 0.0], [0.0, -0.6], [0.6, -0.3], [0.7, 0.4], [0.0, 0.7]].map(Point2::from);
        let exhibits = [Shape::convex_hull(&kite)?, Shape::cuboid([1.4, 0.5])?.rounded(0.25)?];
        let referee = Referee { scenery, bodies_collide: true, sparks: Vec::new() };
        let ground = decompose(&outline)?;
        Ok(Self { world, ground, bodies, zone, referee, exhibits, ticks: 0, is_playing: true, rng, sketch })
    }

    fn draw_pit(&mut self) {
        for part in &self.ground {
            let ends = part.corners.iter().zip(part.corners.iter().cycle().skip(1));
            for ((&from, &to), &is_internal) in ends.zip(&part.is_internal) {
                self.sketch.line(flat(from), flat(to), if is_internal { SEAM } else { GREY });
            }
        }
        self.sketch.polyline(LID.map(|corner| flat(corner.into())), GREY.with_width(1.0));
        for (id, body) in self.world.bodies().filter(|(id, _)| !self.referee.scenery.contains(id)) {
            let events = self.world.trigger_events();
            let is_in_zone = events.iter().any(|event| event.body == id && event.phase != TriggerPhase::Leave);
            let pen = match body.response() {
                _ if id == self.zone => GREEN.with_width(1.0),
                _ if is_in_zone => GREEN,
                Response::Slide => ORANGE,
                _ => BLUE,
            };
            draw_convex(&mut self.sketch, body.placed(), pen);
        }
        self.referee.sparks.iter().for_each(|&spark| self.sketch.dot(flat(spark), RED.with_width(6.0)));
        self.sketch.label(Point3::new(0.0, -4.5, 0.0), "Blue bounces, orange slides, green is in the trigger", GREY);
    }

    fn draw_exhibits(&mut self) {
        let time = self.ticks as f32 * self.tick_length().as_secs_f32();
        let poses = [
            Pose::from_angle(Point2::new(10.0, 1.5), 0.5 * time),
            Pose::from_angle(Point2::new(10.2, -0.4 + 1.4 * scalar::cos(time)), -0.8 * time),
        ];
        let [first, second] = [0, 1].map(|side| self.exhibits[side].at(&poses[side]));
        draw_convex(&mut self.sketch, first, VIOLET);
        draw_convex(&mut self.sketch, second, VIOLET);
        let Some(contact) = first.contact(second, f32::INFINITY) else { return };
        let (name, pen) = if contact.distance > 0.0 { ("GJK distance", GREEN) } else { ("EPA depth", RED) };
        self.sketch.polyline(contact.points.map(flat), pen);
        contact.points.into_iter().for_each(|point| self.sketch.dot(flat(point), pen.with_width(7.0)));
        self.sketch.label(Point3::new(10.0, 3.4, 0.0), &format!("{name} {:.2} m", contact.distance.abs()), pen);
        if contact.distance < 0.0 {
            let parted = poses[1].moved_by(contact.normal * -contact.distance);
            draw_convex(&mut self.sketch, self.exhibits[1].at(&parted), SEAM);
        }
    }
}

fn body(index: u8, rng: &mut Rng) -> Result<Body<2>> {
    let shape = match index % 4 {
        0 => Shape::ball(0.35)?,
        1 => Shape::cuboid([0.7, 0.5])?,
        2 => Shape::capsule([[-0.3, 0.0], [0.3, 0.0]], 0.18)?,
        _ => Shape::convex_hull(&[[-0.4, -0.25], [0.4, -0.25], [0.0, 0.45]].map(Point2::from))?,
    };
    let place = Point2::new(f32::from(index % 9) * 1.3 - 5.2, f32::from(index / 9) * 1.5 + 0.2);
    let response = if index.is_multiple_of(3) { Response::Slide } else { Response::Bounce(0.85) };
    Ok(Body::new(shape, Pose::from_angle(place, rng.range(0.0..TAU)), response))
}

fn flat(point: Point2<f32>) -> Point3<f32> {
    Point3::new(point.x, point.y, 0.0)
}

fn draw_convex(sketch: &mut Sketch, shape: Placed<'_, 2>, pen: Pen) {
    let corners = (0..=DIRECTIONS).filter_map(|step| {
        let (sine, cosine) = scalar::sin_cos(TAU * f32::from(step % DIRECTIONS) / f32::from(DIRECTIONS));
        shape.support(Vector2::new(cosine, sine))
    });
    sketch.polyline(corners.map(flat), pen);
}

impl Show for Pit {
    fn tick(&mut self) -> Result<()> {
        if !self.is_playing {
            return Ok(());
        }
        let seconds = self.tick_length().as_secs_f32();
        for &id in &self.bodies {
            let mut velocity = self.world.get(id).map(Body::velocity).unwrap_or_default();
            if self.ticks.is_multiple_of(THROW_EVERY) {
                velocity = Vector2::from([(); 2].map(|()| self.rng.range(-THROW..THROW)));
            }
            self.world.set_velocity(id, velocity - Vector2::y() * GRAVITY * seconds)?;
        }
        self.world.step(seconds, &mut self.referee)?;
        self.ticks = self.ticks.wrapping_add(1);
        Ok(())
    }

    fn framing(&self, size: [u32; 2]) -> Camera {
        studio::facing(&Aabb::new(Point3::new(-7.6, -5.0, 0.0), Point3::new(12.6, 4.6, 0.0)), size)
    }

    fn compose<T>(&mut self, view: View, _: f32, draw: impl FnOnce(&Frame<'_>) -> T) -> T {
        self.sketch.clear();
        self.draw_pit();
        self.draw_exhibits();
        draw(&Frame::new(view).with_environment(studio::environment()).with_sketch(&self.sketch))
    }

    fn panel(&mut self, ui: &mut egui::Ui) {
        ui.checkbox(&mut self.is_playing, "Play");
        ui.checkbox(&mut self.referee.bodies_collide, "Bodies collide with each other");
        if ui.button("Throw them again").clicked() {
            self.ticks = self.ticks.next_multiple_of(THROW_EVERY);
        }
    }
}
