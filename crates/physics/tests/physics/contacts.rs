use throng_math::{Point3, Vector3};
use throng_physics::{Body, ContactEvent, Shape};

use crate::scene::{G, assert_near, ball, cube, empty, floored, heap, run};

#[test]
fn a_landing_begins_hits_with_its_momentum_and_ends_on_removal() {
    let (mut physics, floor) = floored();
    let stone = physics.add(&ball(0.25, 4.0, [0.5, 2.25, 1.2])).unwrap();
    let mut events = Vec::new();
    for _ in 0..120 {
        physics.step();
        events.extend_from_slice(physics.events());
    }
    let [ContactEvent::Began(began), hits @ ..] = &events[..] else { panic!("{events:?}") };
    assert_eq!(began.bodies, [floor, stone]);
    assert!((began.point - Point3::new(0.5, 0.0, 1.2)).norm() < 0.1 && (began.normal - Vector3::y()).norm() < 1e-3);
    let impulse =
        |event: &ContactEvent| if let ContactEvent::Hit(hit) = event { hit.impulse } else { panic!("{events:?}") };
    assert_near(hits.iter().map(impulse).sum(), 4.0 * (2.0 * G * 2.0).sqrt(), 4.0);
    physics.remove(stone).unwrap();
    physics.step();
    assert_eq!(physics.events(), [ContactEvent::Ended([floor, stone])]);
}

#[test]
fn the_events_account_for_the_contacts_in_order() {
    let ((mut physics, _), mut touching) = (heap(), std::collections::BTreeSet::new());
    for _ in 0..200 {
        physics.step();
        for event in physics.events() {
            assert!(match event {
                ContactEvent::Began(contact) => touching.insert(contact.bodies),
                ContactEvent::Ended(bodies) => touching.remove(bodies),
                ContactEvent::Hit(contact) => touching.contains(&contact.bodies),
                _ => false,
            });
        }
        assert!(physics.contacts().iter().map(|contact| &contact.bodies).eq(&touching));
    }
    assert!(touching.len() > 8);
}

#[test]
fn a_heavy_load_at_rest_is_no_hit() {
    let (mut physics, _) = floored();
    for (height, mass) in [(0.5, 10.0), (1.5, 100.0)] {
        physics.add(&Body::dynamic(cube(1.0), mass).at(Point3::new(0.0, height, 0.0))).unwrap();
    }
    run(&mut physics, 20);
    assert_eq!(physics.events(), []);
    assert_near(physics.contacts()[0].impulse, 110.0 * G / 60.0, 1.0);
}

#[test]
fn a_hit_on_a_wall_has_the_walls_normal_though_the_floor_is_the_same_mesh() {
    let corners = [[-9.0, 0.0, 0.0], [3.0, 0.0, 9.0], [3.0, 0.0, -9.0], [3.0, 9.0, 0.0]].map(Point3::from);
    let [behind, left, right, top] = corners;
    let mut physics = empty();
    physics.add(&Body::fixed(Shape::mesh(&[[behind, left, right], [left, top, right]]).unwrap())).unwrap();
    physics
        .add(&Body::dynamic(cube(1.0), 10.0).at(Point3::new(0.0, 0.5, 0.0)).with_velocity(Vector3::x() * 9.0))
        .unwrap();
    let hit = (0..60).find_map(|_| {
        physics.step();
        physics.events().iter().find_map(|event| if let ContactEvent::Hit(hit) = event { Some(*hit) } else { None })
    });
    assert!((hit.unwrap().normal + Vector3::x()).norm() < 1e-3, "{hit:?}");
    assert_near(hit.unwrap().point.x, 3.0, 0.01);
}
