//! A sword that is carried, dropped and picked up again.

use throng_animation::{Attachment, Release};
use throng_math::rotation::{exp, shortest_arc};
use throng_math::{Affine, Point3, Vector3};
use throng_render::{Pen, Sketch};

const STEEL: Pen = Pen::new([0.85, 0.9, 1.0]).with_width(4.0);

/// In metres a second squared.
const GRAVITY: f32 = 9.81;
/// The height at which it lies, and the distance over the ground from which a hand takes it, in metres.
const LYING_HEIGHT: f32 = 0.03;
const WITHIN_REACH: f32 = 0.6;
/// How long it takes to settle into the hand, in seconds.
const SETTLING: f32 = 0.3;

pub(super) struct Sword {
    /// Its blade lies along Z.
    placement: Affine,
    state: State,
}

enum State {
    Held(Attachment),
    Falling(Release),
    /// It isn't picked up until the hand has been away.
    Lying {
        was_left: bool,
    },
}

impl Sword {
    /// One that is picked up at once.
    pub(super) fn at(placement: Affine) -> Self {
        Self { placement, state: State::Lying { was_left: true } }
    }

    pub(super) fn let_go(&mut self) {
        if let State::Held(hold) = self.state {
            self.state = State::Falling(hold.release());
        }
    }

    pub(super) fn tick(&mut self, grip: &Affine, dt: f32) {
        let (axes, place) = (self.placement.linear(), self.placement.translation());
        match &mut self.state {
            State::Held(hold) => self.placement = hold.follow(grip, dt),
            State::Falling(flight) if place.y > LYING_HEIGHT => {
                flight.velocity.y -= GRAVITY * dt;
                self.placement =
                    Affine::new(exp(flight.spin * dt).to_rotation_matrix() * axes, place + flight.velocity * dt);
            }
            State::Falling(_) => {
                let blade = axes * Vector3::z();
                let levelled = shortest_arc(blade, Vector3::new(blade.x, 0.0, blade.z)).to_rotation_matrix() * axes;
                self.placement = Affine::new(levelled, Vector3::new(place.x, LYING_HEIGHT, place.z));
                self.state = State::Lying { was_left: false };
            }
            State::Lying { was_left } => {
                let distance = (grip.translation() - place).xz().norm();
                *was_left |= distance > 2.0 * WITHIN_REACH;
                if let Some(hold) =
                    Attachment::new(&self.placement, grip).filter(|_| *was_left && distance < WITHIN_REACH)
                {
                    self.state = State::Held(hold.with_settling(SETTLING));
                }
            }
        }
    }

    pub(super) fn draw(&self, sketch: &mut Sketch) {
        let at = |up: f32, along: f32| self.placement.transform_point(Point3::new(0.0, up, along));
        sketch.line(at(0.0, -0.1), at(0.0, 0.85), STEEL);
        sketch.line(at(-0.1, 0.08), at(0.1, 0.08), STEEL);
    }
}
