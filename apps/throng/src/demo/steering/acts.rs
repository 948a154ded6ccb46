//! What happens in each pen. All are about the origin, and are moved apart only to be drawn.

use anyhow::Result;
use throng_math::{CatmullRom, Point3, Rng, SplineSettings, Vector3, scalar};
use throng_render::{Pen, Sketch};
use throng_steering::behavior::{
    Arrive, AvoidObstacles, AvoidWalls, Behavior, Evade, Face, FollowFlow, FollowRoute, FollowTrail, Hide, Obstacle,
    Pursue, Route, Seek, Trail, Wander,
};
use throng_steering::cells::{CellMover, Pattern};
use throng_steering::kinematic::Waypoints;
use throng_steering::{Control, Mover, combine};

/// Metres from the middle of a pen to its fence.
pub(super) const HALF_SIDE: f32 = 6.0;
pub(super) const FENCE: [Point3<f32>; 5] = {
    let half = HALF_SIDE;
    [at(-half, -half), at(half, -half), at(half, half), at(-half, half), at(-half, -half)]
};

const PROP: Pen = Pen::new([0.35, 0.38, 0.45]);
const OTHER: Pen = Pen::new([1.0, 0.25, 0.2]).with_width(9.0);

pub(super) trait Act {
    fn step(&mut self, mover: &mut Mover, time: f32, dt: f32) -> Result<()>;
    /// Draws all but the mover, moved by `offset`.
    fn draw(&self, sketch: &mut Sketch, offset: Vector3<f32>, time: f32);
}

pub(super) fn all() -> Result<Vec<(&'static str, Box<dyn Act>)>> {
    let posts = [at(-4.0, -4.0), at(4.0, 3.5), at(4.5, -3.5), at(-3.5, 4.0)];
    let route = Route::spline(&CatmullRom::new(&posts, SplineSettings::default().with_closed(true))?);
    let beat = [[-4, -4], [4, -4], [4, 1], [1, 4], [-4, 4], [-4, -4], [0, -4], [0, 4]];
    let steered = |steer: Steer, other, rocks| -> Box<dyn Act> { Box::new(Steered { steer, other, rocks }) };
    let mut wander = Wander::new(Rng::new(1));
    let rocks = [(-2.0, -1.5, 1.1), (2.2, 1.8, 1.3), (1.8, -3.0, 0.7), (-2.8, 3.0, 0.6)];
    let rocks = rocks.map(|(x, z, radius)| Obstacle::new(at(x, z), radius));
    Ok(vec![
        ("Seek", steered(Box::new(|mover, time, dt| Seek::new(flag(time)).steer(mover, dt)), Some(flag), vec![])),
        ("Arrive", steered(Box::new(|mover, time, dt| Arrive::new(flag(time)).steer(mover, dt)), Some(flag), vec![])),
        ("Pursue", steered(Box::new(pursue), Some(rover), vec![])),
        ("Evade", steered(Box::new(evade), Some(rover), vec![])),
        ("Wander", steered(Box::new(move |mover, _, dt| fenced(mover, dt, wander.steer(mover, dt))), None, vec![])),
        (
            "Avoid",
            steered(Box::new(|mover, time, dt| Seek::new(flag(time)).steer(mover, dt)), Some(flag), rocks.into()),
        ),
        (
            "Hide",
            steered(
                Box::new(move |mover, time, dt| Hide::new(sentry(time), &rocks).steer(mover, dt)),
                Some(sentry),
                rocks.into(),
            ),
        ),
        ("Spline", Box::new(FollowRoute::new(route).with_prediction(0.2))),
        ("Flow field", Box::new(Whirl)),
        ("Bread crumbs", Box::new(Trail::new(0.6, 6.0)?)),
        ("Waypoints", Box::new(Waypoints::new(&FENCE.map(|post| post * 0.6)[..4]).with_looping(true))),
        ("Pattern", Box::new(Patrol(Pattern::through(&beat), CellMover::new(beat[0]), Rng::new(2)))),
    ])
}

const fn at(x: f32, z: f32) -> Point3<f32> {
    Point3::new(x, 0.0, z)
}

/// A target that hops from corner to corner.
fn flag(time: f32) -> Point3<f32> {
    [at(4.0, 4.0), at(-4.5, -3.5), at(4.5, -4.0), at(-4.0, 4.5)][(time / 7.0) as usize % 4]
}

/// Something that runs a figure of eight.
fn rover(time: f32) -> Point3<f32> {
    at(4.5 * scalar::sin(0.35 * time + 1.0), 3.5 * scalar::sin(0.7 * time))
}

fn rover_velocity(time: f32, dt: f32) -> Vector3<f32> {
    (rover(time + dt) - rover(time)) / dt
}

fn sentry(time: f32) -> Point3<f32> {
    at(scalar::sin(0.3 * time), scalar::cos(0.3 * time)) * 5.5
}

fn pursue(mover: &Mover, time: f32, dt: f32) -> Control {
    Pursue::new(rover(time), rover_velocity(time, dt)).with_max_prediction(1.0).steer(mover, dt)
}

fn evade(mover: &Mover, time: f32, dt: f32) -> Control {
    let mut evade = Evade::new(rover(time), rover_velocity(time, dt)).with_max_prediction(1.0).with_panic_radius(2.5);
    combine::arbitrate([(2.0, evade.steer(mover, dt)), (1.0, Arrive::new(at(0.0, 0.0)).steer(mover, dt))])
}

fn fenced(mover: &Mover, dt: f32, wish: Control) -> Control {
    let walls = [0, 1, 2, 3].map(|side| [FENCE[side], FENCE[side + 1]]);
    combine::prioritize(0.01, [AvoidWalls::new(&walls[..]).steer(mover, dt), wish])
}

fn go(mover: &mut Mover, control: Control, dt: f32) -> Result<()> {
    Ok(mover.advance(control + Face::Travel.steer(mover, dt), dt)?)
}

/// From the mover, the time and the time step.
type Steer = Box<dyn FnMut(&Mover, f32, f32) -> Control>;

struct Steered {
    steer: Steer,
    /// Where the target or threat is at a time.
    other: Option<fn(f32) -> Point3<f32>>,
    rocks: Vec<Obstacle>,
}

impl Act for Steered {
    fn step(&mut self, mover: &mut Mover, time: f32, dt: f32) -> Result<()> {
        let avoid = AvoidObstacles::new(&self.rocks).with_look_ahead(0.6).steer(mover, dt);
        go(mover, combine::prioritize(0.01, [avoid, (self.steer)(mover, time, dt)]), dt)
    }

    fn draw(&self, sketch: &mut Sketch, offset: Vector3<f32>, time: f32) {
        self.rocks.iter().for_each(|rock| sketch.circle(rock.center + offset, Vector3::y(), rock.radius, PROP));
        self.other.inspect(|other| sketch.dot(other(time) + offset, OTHER));
    }
}

impl Act for FollowRoute<Route> {
    fn step(&mut self, mover: &mut Mover, _: f32, dt: f32) -> Result<()> {
        go(mover, self.steer(mover, dt), dt)
    }

    fn draw(&self, sketch: &mut Sketch, offset: Vector3<f32>, _: f32) {
        self.route().points().iter().step_by(2).for_each(|point| sketch.dot(point + offset, PROP.with_width(3.0)));
    }
}

/// A field that circles, and draws everything onto a ring.
struct Whirl;

fn whirl(point: Point3<f32>) -> Option<Vector3<f32>> {
    (Vector3::y().cross(&point.coords) + point.coords * (0.5 * (3.5 - point.coords.norm()))).try_normalize(0.0)
}

impl Act for Whirl {
    fn step(&mut self, mover: &mut Mover, _: f32, dt: f32) -> Result<()> {
        go(mover, FollowFlow::new(whirl).steer(mover, dt), dt)
    }

    fn draw(&self, sketch: &mut Sketch, offset: Vector3<f32>, _: f32) {
        for place in (-3..=3_i8).flat_map(|x| (-3..=3_i8).map(move |z| at(x.into(), z.into()) * 1.6)) {
            whirl(place).inspect(|flow| sketch.arrow(place + offset, place + offset + flow * 0.8, PROP));
        }
    }
}

impl Act for Trail {
    fn step(&mut self, mover: &mut Mover, time: f32, dt: f32) -> Result<()> {
        self.fade(dt)?;
        self.mark(rover(time))?;
        let follow = FollowTrail::new(self).steer(mover, dt);
        go(mover, combine::prioritize(0.01, [follow, Arrive::new(at(0.0, 0.0)).steer(mover, dt)]), dt)
    }

    fn draw(&self, sketch: &mut Sketch, offset: Vector3<f32>, time: f32) {
        for crumb in self.crumbs() {
            sketch.dot(crumb.position + offset, Pen::new([crumb.freshness; 3]).with_width(4.0));
        }
        sketch.dot(rover(time) + offset, OTHER);
    }
}

impl Act for Waypoints {
    fn step(&mut self, mover: &mut Mover, _: f32, dt: f32) -> Result<()> {
        Ok(mover.glide(self.velocity(mover, dt), dt)?)
    }

    fn draw(&self, sketch: &mut Sketch, offset: Vector3<f32>, _: f32) {
        FENCE.iter().for_each(|post| sketch.circle(post * 0.6 + offset, Vector3::y(), 0.3, PROP));
    }
}

struct Patrol(Pattern, CellMover, Rng);

impl Act for Patrol {
    fn step(&mut self, mover: &mut Mover, _: f32, dt: f32) -> Result<()> {
        let Self(pattern, guard, rng) = self;
        let before = guard.position();
        guard.advance(mover.limits.max_speed, dt, |cell, came_from| pattern.step(cell, came_from, rng))?;
        mover.position = at(before.x, before.y);
        Ok(mover.glide((at(guard.position().x, guard.position().y) - mover.position) / dt, dt)?)
    }

    fn draw(&self, sketch: &mut Sketch, offset: Vector3<f32>, _: f32) {
        self.0.cells().for_each(|[x, z]| sketch.dot(at(x as f32, z as f32) + offset, PROP.with_width(5.0)));
    }
}
