//! Rigid bodies in a game loop of your own: a force in fixed steps, smooth frames between them, and a shape cast.

#![expect(clippy::print_stdout, reason = "an example reports to its reader")]

use std::error::Error;

use throng_math::{Point3, Vector3};
use throng_physics::{Body, Filter, Physics, PhysicsSettings, Placement, Shape};

/// Seconds. A frame needn't be a whole number of steps.
const FRAME: f32 = 1.0 / 144.0;
/// Newtons.
const WIND: Vector3<f32> = Vector3::new(250.0, 0.0, 0.0);

fn main() -> Result<(), Box<dyn Error>> {
    let mut physics = Physics::new(PhysicsSettings::default())?;
    physics.add(&Body::fixed(Shape::cuboid(Vector3::new(40.0, 1.0, 40.0))?).at(Point3::new(0.0, -0.5, 0.0)))?;
    let cube = Shape::cuboid(Vector3::repeat(1.0))?;
    let crate_ = physics.add(&Body::dynamic(cube.clone(), 30.0).at(Point3::new(0.0, 0.5, 0.0)))?;

    for _ in 0..144 {
        let mut blown = Ok(());
        physics.advance(FRAME, |physics| blown = physics.add_force(crate_, WIND, None))?;
        blown?;
    }
    let drawn = physics.interpolated(crate_).ok_or("the crate is gone")?;
    println!("After {} steps, the crate is drawn {:.2} m downwind.", physics.steps(), drawn.translation.x);

    let from = Placement::translation(10.0, 0.6, 0.0);
    let hit = physics.cast_shape(&cube, &from, -Vector3::x() * 10.0, Filter::default())?.ok_or("the way is clear")?;
    println!("Another, carried toward it from 10 m, would meet it after {:.2} m.", 10.0 * hit.t);
    Ok(())
}
