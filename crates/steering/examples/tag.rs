//! Kinematic movement, which sets velocities and has no inertia: a game of tag, a stroll and the way home.

#![expect(clippy::print_stdout, reason = "an example reports to its reader")]

use std::error::Error;

use throng_math::{Point3, Rng};
use throng_steering::{Limits, Mover, kinematic};

const TICK: f32 = 0.1;

fn main() -> Result<(), Box<dyn Error>> {
    let mut chaser = Mover::new(Point3::origin(), Limits::default());
    let mut child = Mover::new(Point3::new(3.0, 0.0, 4.0), Limits::default());
    for _ in 0..30 {
        chaser.glide(kinematic::seek(&chaser, child.position), TICK)?;
        child.glide(kinematic::flee(&child, chaser.position), TICK)?;
    }
    println!("After the chase they are at {:.1} and {:.1}.", chaser.position, child.position);

    let mut stroll = kinematic::Wander::new(Rng::new(1));
    for _ in 0..30 {
        child.glide(stroll.velocity(&child, TICK), TICK)?;
    }
    println!("The child strolls to {:.1}.", child.position);

    let (home, mut seconds) = (kinematic::Arrive::new(Point3::origin()), 0.0);
    while !home.has_arrived(&child) {
        child.glide(home.velocity(&child, TICK), TICK)?;
        seconds += TICK;
    }
    println!("It is home {seconds:.1} s later.");
    Ok(())
}
