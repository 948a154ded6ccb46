//! Questions about shapes in three dimensions, with no world around them.

#![expect(clippy::print_stdout, reason = "an example reports to its reader")]

use std::error::Error;

use throng_collision::{BisectionSettings, Motion, Pose, Shape};
use throng_math::{Point2, Point3, Vector3};
use throng_spatial::HeightField;

fn main() -> Result<(), Box<dyn Error>> {
    let (chest, stone) = (Shape::<3>::cuboid([1.0; 3])?, Shape::<3>::ball(0.1)?);
    let (here, beside, far) = (Pose::IDENTITY, Pose::at([0.8, 0.0, 0.0]), Pose::at([-10.0, 0.0, 0.0]));

    let may_touch = chest.at(&here).bounding_ball().intersects(&chest.at(&beside).bounding_ball());
    let push = chest.at(&beside).separating_move(chest.at(&here))?.ok_or("the chests are apart")?;
    println!("Two chests' balls meet: {may_touch}. A push of {:.2} m parts the chests.", push.norm());

    let throw = Vector3::x() * 20.0;
    let impact = stone.at(&far).time_of_impact(&Motion::along(throw), chest.at(&here), &Motion::STILL);
    let stretch = stone.at(&far).bisect_impact(throw, chest.at(&here), BisectionSettings::default());
    let (impact, stretch) = impact.zip(stretch).ok_or("the stone misses")?;
    println!("A stone strikes at {:.3} of its flight; halving says {stretch:.3?}.", impact.t);

    let egg = Shape::<3>::from_support(|way| Point3::from(way * 0.3 + Vector3::y() * 0.2 * way.y.signum()))?;
    let wrapped = egg.minkowski_sum(&stone)?;
    let cart = Shape::compound(&[(chest.clone(), here), (Shape::cylinder(2.0, 0.1)?, beside)])?;
    let ramp = Shape::mesh(&[[[-2.0, 0.0, -2.0], [0.0, 1.0, 2.0], [2.0, 0.0, -2.0]].map(Point3::from)])?;
    let ground = Shape::height_field(HeightField::new(Point2::new(-5.0, -5.0), 10.0, 2, vec![1.0; 4])?);
    let above = Pose::at([0.0, 3.0, 0.0]);
    for (name, shape) in [("cart", cart), ("ramp", ramp), ("ground", ground)] {
        println!("A wrapped egg hangs {:.2} m from the {name}.", wrapped.at(&above).distance(shape.at(&here)));
    }
    Ok(())
}
