//! Solid and empty, seals and leaks.

use throng_jobs::Jobs;
use throng_math::{Point3, Rng};
use throng_visibility::{Brush, Scene, Visibility, VisibilityError};

use crate::house::{House, Made, at, baked, block};

#[test]
fn solid_and_empty_agree_with_a_direct_test_also_off_the_grid() {
    let rng = &mut Rng::new(3);
    for house in [House::maze(3, rng), House::maze(3, rng).askew()] {
        let level = house.baked(Made::OfBrushes);
        assert_eq!(level.leak(), None);
        let mut solid_points = 0;
        for _ in 0..5000 {
            let point = house.point(rng);
            let is_within = |margin| house.solids.iter().any(|solid| solid.stops(point, point, margin));
            if is_within(0.003) == is_within(-0.003) {
                assert_eq!(level.cell_at(house.placement * point).is_none(), is_within(0.0), "{point}");
                solid_points += usize::from(is_within(0.0));
            }
        }
        assert!(solid_points > 100);
    }
}

#[test]
fn only_a_sealed_level_has_an_outside() {
    let (on_the_roof, indoors) = (at(2.0, 3.5, 2.0), at(2.0, 0.0, 2.0));
    let sealed = House::hall(2, 1).baked(Made::OfBrushes);
    assert!(sealed.is_outside(on_the_roof) && sealed.is_outside(at(900.0, 0.0, 0.0)) && !sealed.is_outside(indoors));
    assert_eq!((sealed.cell_count(), sealed.portals().len()), (1, 0));
    assert!(!House::hall(2, 1).baked(Made::OfSoup).is_outside(on_the_roof));
}

#[test]
fn a_leak_leads_from_the_entity_through_the_hole_and_the_outside_keeps_cells() {
    let mut house = House::hall(2, 1);
    house.solids.last_mut().unwrap().0.max.x = 7.99;
    let level = house.baked(Made::OfBrushes);
    let way = level.leak().unwrap();
    assert_eq!(way[0], at(0.15, 0.15, 0.15));
    assert!(way.windows(2).all(|leg| !house.solids.iter().any(|solid| solid.stops(leg[0], leg[1], -1e-3))), "{way:?}");
    assert!(!block([-1.0; 3], [9.0, 4.0, 5.0]).contains(way[way.len() - 1]));
    assert!(level.cell_at(at(2.0, 3.5, 2.0)).is_some() && !level.is_outside(at(2.0, 3.5, 2.0)));
}

#[test]
fn a_closed_room_has_cells_only_if_something_is_in_it() {
    let mut house = House::hall(2, 1);
    house.wall(0, 4.0, [0.0, 4.0], &[]);
    let (mut scene, vault) = (house.scene(Made::OfBrushes), at(6.0, 1.0, 2.0));
    assert!(baked(scene.add_inside(at(4.0, 1.0, 2.0))).is_outside(vault));
    assert!(!baked(scene.add_inside(vault)).is_outside(vault));
}

#[test]
fn a_hint_divides_a_cell_and_blocks_nothing() {
    let mut scene = House::hall(2, 1).scene(Made::OfBrushes);
    let level = baked(scene.add_hint(&[at(3.0, 0.0, 0.0), at(3.0, 3.0, 0.0), at(5.0, 3.0, 4.0), at(5.0, 0.0, 4.0)]));
    let (a, b) = (at(3.9, 1.0, 2.0), at(4.1, 1.0, 2.0));
    assert!(level.cell_at(a) != level.cell_at(b) && level.may_see(a, b));
}

#[test]
fn repeated_and_redundant_planes_and_flat_brushes_change_nothing() {
    let cube = [0, 1, 2].map(|axis| {
        [2.0, -2.0].map(|sign| [0, 1, 2, 3].map(|at| [0.0, sign, 2.0][usize::from(at == axis) + 2 * (at / 3)]))
    });
    let planes = cube.as_flattened().iter().copied();
    let tidy = baked(Scene::new().add_brush(Brush::from_planes(planes.clone())));
    let untidy = Brush::from_planes(planes.clone().chain(planes).chain([[1.0, 1.0, 0.0, 2.0], [0.0; 4]]));
    let flat = Brush::cuboid(&block([3.0, 0.0, 0.0], [3.0, 1.0, 1.0]));
    assert_eq!(baked(Scene::new().add_brush(untidy).add_brush(flat)), tidy);
    assert!(tidy.cell_at(at(0.9, 0.9, 0.9)).is_none() && tidy.cell_at(at(1.1, 0.9, 0.9)).is_some());
}

#[test]
fn what_is_not_finite_is_refused_by_name() {
    let refusal = |scene: &Scene| Visibility::build(scene, &Jobs::serial()).unwrap_err();
    let out_of_range = |part, index| VisibilityError::TooFar { part, index };
    let (good, bad) = ([Point3::origin(); 3], [at(f32::NAN, 0.0, 0.0); 3]);
    assert_eq!(refusal(Scene::new().add_triangles([good, bad])), out_of_range("triangle", 1));
    assert_eq!(refusal(Scene::new().add_door(7, [bad])), out_of_range("door", 7));
    assert_eq!(refusal(Scene::new().add_brush(Brush::from_planes([[0.0, 1.0, 0.0, 0.0]]))), out_of_range("brush", 0));
    assert_eq!(refusal(Scene::new().add_brush(Brush::from_planes([[f64::NAN; 4]]))), out_of_range("brush", 0));
}
