use throng_math::{Point3, Vector3, scalar};
use throng_render::{Cone, Lamp, RenderError, Renderer};

use crate::studio::*;

fn shoot_wall(renderer: &mut Renderer, lamps: &[Lamp]) -> Result<throng_render::Picture, RenderError> {
    renderer.set_level(&level([(square([0.0, 0.0, STAGE], 64.0), paint(WHITE))], vec![]))?;
    let dark = frame().with_environment(plain_light().with_ambient(BLACK, BLACK));
    renderer.capture(&dark.with_lamps(lamps)).map(|(picture, _)| picture)
}

#[test]
fn many_lamps_add_up_by_the_inverse_square_and_the_cosine_and_end_at_their_range() {
    let Some(mut renderer) = renderer() else { return };
    let place = |index: i32| Point3::new((index % 10 * 7 - 32) as f32, (index / 10 * 7 - 32) as f32, STAGE + 3.0);
    let lamps: Vec<_> = (0..70).map(|index| Lamp::new(place(index), [4.0, (index % 5) as f32, 0.0], 9.0)).collect();
    let picture = shoot_wall(&mut renderer, &lamps).unwrap();
    for [x, y] in (0..64 * 64).step_by(7).map(|index| [index % 64 - 32, index / 64 - 32]) {
        let from = |lamp: &Lamp| {
            let way = lamp.position - Point3::new(x as f32 + 0.5, y as f32 + 0.5, STAGE);
            let window = (1.0 - scalar::pow(way.norm() / lamp.range, 4.0)).max(0.0);
            Vector3::from(lamp.light) * way.normalize().z * window / way.norm_squared()
        };
        assert_color(&picture, [x, y], lamps.iter().map(from).sum::<Vector3<f32>>().into());
    }
    assert_eq!(outline(&shoot_wall(&mut renderer, &[]).unwrap()), None);
}

#[test]
fn a_spot_lights_the_disc_that_its_cone_cuts() {
    let Some(mut renderer) = renderer() else { return };
    let cone = Cone::new(-Vector3::z() * 3.0, 0.4, scalar::atan2(1.0, 2.0));
    let spot = Lamp::new(Point3::new(5.0, 0.0, STAGE + 20.0), [900.0; 3], 99.0).with_cone(cone);
    assert_eq!(outline(&shoot_wall(&mut renderer, &[spot]).unwrap()), Some([-5, -10, 15, 10]));
}

#[test]
fn a_lamp_that_makes_no_sense_is_named() {
    let Some(mut renderer) = renderer() else { return };
    let good = Lamp::new(Point3::origin(), WHITE, 1.0);
    let aimless = good.with_cone(Cone::new(Vector3::zeros(), 0.0, 1.0));
    for bad in [Lamp::new(Point3::origin(), WHITE, 0.0), Lamp::new(Point3::origin(), [f32::NAN; 3], 1.0), aimless] {
        assert!(shoot_wall(&mut renderer, &[good, bad]).unwrap_err().to_string().starts_with("lamp 1 "));
    }
}
