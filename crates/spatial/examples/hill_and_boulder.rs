//! A hill as a height field, and a boulder as a convex hull and as voxels.

#![expect(clippy::print_stdout, reason = "an example reports to its reader")]

use std::error::Error;

use throng_math::{Point2, Point3, Ray, Rng, Vector3};
use throng_spatial::{HeightField, VoxelGrid, convex_hull_3d};

fn main() -> Result<(), Box<dyn Error>> {
    let hill = HeightField::new(Point2::origin(), 10.0, 3, vec![0.0, 0.0, 0.0, 0.0, 4.0, 0.0, 0.0, 0.0, 0.0])?;
    let height = hill.height_at(5.0, 10.0).ok_or("that is beyond the rim")?;
    let arrow = Ray::new(Point3::new(0.0, 3.0, 10.0), Vector3::x());
    let hit = hill.cast_ray(&arrow, 100.0).ok_or("the arrow clears the hill")?;
    println!("Half way up, the hill is {height} m high. An arrow at 3 m strikes it after {:.1} m.", hit.t);

    let mut rng = Rng::new(1);
    let points: Vec<_> = (0..50).map(|_| Point3::from([(); 3].map(|()| rng.range(-1.0..1.0)))).collect();
    let faces: Vec<_> = convex_hull_3d(&points)?.iter().map(|face| face.map(|corner| points[corner])).collect();
    let boulder = VoxelGrid::new(&faces, 0.25)?;
    let drilled = boulder.walk_ray(&Ray::new(Point3::new(-5.0, 0.1, 0.1), Vector3::x()), 10.0).count();
    println!("The boulder has {} faces and {} voxels.", faces.len(), boulder.voxels().count());
    println!("Its middle is {:?}, and a drill goes through {drilled} voxels.", boulder.at(Point3::origin()));
    Ok(())
}
