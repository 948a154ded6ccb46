//! Expansion with a movement function of the caller's.

use throng_math::Vector3;
use throng_nav::LinkKind;
use throng_nav::links::{Expansion, Step};

use super::gap;
use crate::levels::{self, Point, at, bake, person};

const BLINK: LinkKind = LinkKind::Custom(7);

/// On the floors of a 4 m gap, a wizard walks a metre along an axis for 1, and blinks 7 m east for 9.
fn wizard(from: Point, steps: &mut Vec<Step>) {
    let walks = [Vector3::x(), -Vector3::x(), Vector3::z(), -Vector3::z()].map(|way| Step::walk(from + way, 1.0));
    let all = walks.into_iter().chain([Step::leap(from + Vector3::new(7.0, 0.0, 0.0), 9.0, BLINK)]);
    steps.extend(all.filter(|step| (3.0..=5.0).contains(&step.end.x.abs()) && step.end.z.abs() <= 1.0));
}

#[test]
fn costs_are_the_least_that_the_callers_moves_allow() {
    let expansion = Expansion::explore(&[at(-5.0, 0.0, 0.0)], 1.0, 100, wizard).unwrap();
    assert!(expansion.is_complete() && expansion.places().len() == 18);
    for place in expansion.places() {
        let on_foot = place.position.x + 5.0 + place.position.z.abs();
        assert_eq!(place.cost, if place.position.x < 0.0 { on_foot } else { on_foot - 7.0 + 9.0 });
    }
    let from_the_east = Expansion::explore(&[at(5.0, 0.0, 0.0)], 1.0, 100, wizard).unwrap();
    assert_eq!(from_the_east.place_at(at(-3.0, 0.0, 0.0)), None);
}

#[test]
fn its_leaps_join_a_navmesh_one_way() {
    let (west, east, mut navmesh) = (at(-5.0, 0.0, 0.0), at(5.0, 0.0, 0.0), bake(&gap(4.0, 0.0), &person()));
    let links = Expansion::explore(&[west], 1.0, 100, wizard).unwrap().links(&navmesh);
    assert!(links.len() == 6 && links.iter().all(|link| link.kind == BLINK && link.cost == 9.0));
    navmesh.add_links(&links).unwrap();
    assert!(!levels::path(&navmesh, west, east).is_partial() && levels::path(&navmesh, east, west).is_partial());
}

#[test]
fn an_endless_world_and_bad_steps_do_not_hang_it() {
    let restless = |from: Point, steps: &mut Vec<Step>| {
        let bad = [Step::walk(at(f32::NAN, 0.0, 0.0), 1.0), Step::walk(from + Vector3::z(), -1.0)];
        steps.extend(bad.into_iter().chain([Step::walk(from + Vector3::x(), 0.0)]));
    };
    let expansion = Expansion::explore(&[Point::origin()], 1.0, 50, restless).unwrap();
    assert!(!expansion.is_complete() && expansion.places()[49].position == at(49.0, 0.0, 0.0));
    assert!(Expansion::explore(&[], 0.0, 50, restless).is_err());
}
