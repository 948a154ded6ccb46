//! The kinematic step, layers and triggers.

use throng_collision::Response::{Bounce, Slide, Stop, Trigger, Unmoved};
use throng_collision::TriggerPhase::{Enter, Leave, Stay};
use throng_collision::{
    Body, BodyId, Collision, CollisionError, CollisionSettings, CollisionWorld, Effects, Hooks, Layers, Pose, Response,
    Shape,
};
use throng_math::{Point2, Rng, Vector2, Vector3};

use crate::specimens::{box_triangles, solid, vector};

fn world_of<const D: usize, const N: usize>(bodies: [Body<D>; N]) -> (CollisionWorld<D>, [BodyId; N]) {
    let mut world = CollisionWorld::new(CollisionSettings::default()).unwrap();
    let ids = bodies.map(|body| world.add(body).unwrap());
    (world, ids)
}

fn ball(place: [f32; 2], velocity: [f32; 2], response: Response) -> Body<2> {
    Body::new(Shape::ball(0.5).unwrap(), Pose::at(place), response).with_velocity(velocity)
}

fn wall(x: f32, response: Response) -> Body<2> {
    Body::new(Shape::cuboid([0.0, 100.0]).unwrap(), Pose::at([x, 0.0]), response)
}

#[track_caller]
fn assert_state(world: &CollisionWorld<2>, id: BodyId, place: [f32; 2], velocity: [f32; 2]) {
    let body = world.get(id).unwrap();
    let state = (body.pose().position(), body.velocity());
    assert!(
        (state.0 - Point2::from(place)).norm() < 5e-3 && (state.1 - Vector2::from(velocity)).norm() < 1e-3,
        "{state:?}"
    );
}

/// Notes each stage, refuses collisions with one body, and removes another when it hits.
#[derive(Default)]
struct Script {
    stages: Vec<(&'static str, [BodyId; 2])>,
    ghost: Option<BodyId>,
    fragile: Option<BodyId>,
}

impl Hooks<2> for Script {
    fn prologue(&mut self, collision: &Collision<2>) -> bool {
        self.stages.push(("prologue", collision.bodies));
        self.ghost.is_none_or(|ghost| collision.seen_by(ghost).is_none())
    }

    fn epilogue(&mut self, collision: &Collision<2>, effects: &mut Effects<2>) {
        self.stages.push(("epilogue", collision.bodies));
        self.fragile.filter(|id| collision.bodies.contains(id)).into_iter().for_each(|id| effects.remove(id));
    }
}

#[test]
fn a_body_bounces_slides_or_stops_and_spends_the_rest_of_the_step() {
    let cases =
        [(Bounce(0.5), [2.5, 4.0], [-5.0, 4.0]), (Slide, [5.0, 4.0], [0.0, 4.0]), (Stop, [5.0, 2.0], [0.0, 0.0])];
    for (response, place, velocity) in cases {
        let (mut world, [id, _]) = world_of([ball([0.0, 0.0], [10.0, 4.0], response), wall(5.5, Unmoved)]);
        assert_eq!(world.step(1.0, &mut ()).unwrap().responses, 1);
        assert_state(&world, id, place, velocity);
    }
}

#[test]
fn one_collision_causes_another_and_averts_a_third() {
    // The cue ball would reach the wall, but stops dead at the other ball, which goes instead.
    let bodies =
        [wall(7.5, Unmoved), ball([0.0, 0.0], [10.0, 0.0], Bounce(1.0)), ball([3.0, 0.0], [0.0, 0.0], Bounce(1.0))];
    let ((mut world, [cushion, cue, object]), mut script) = (world_of(bodies), Script::default());
    world.step(0.8, &mut script).unwrap();
    let order = [[cue, object], [cushion, object]].map(|pair| [("prologue", pair), ("epilogue", pair)]);
    assert_eq!(script.stages, order.concat());
    assert_state(&world, cue, [2.0, 0.0], [0.0, 0.0]);
    assert_state(&world, object, [5.0, 0.0], [-10.0, 0.0]);
}

#[test]
fn a_veto_lets_a_body_through_and_an_epilogue_can_clear_the_way() {
    let bodies = [
        ball([0.0, 0.0], [10.0, 0.0], Stop),
        ball([0.0, 5.0], [5.0, 0.0], Stop),
        wall(2.0, Unmoved),
        wall(4.0, Unmoved),
    ];
    let (mut world, [fast, slow, ghost, fragile]) = world_of(bodies);
    let report =
        world.step(1.0, &mut Script { ghost: Some(ghost), fragile: Some(fragile), ..Script::default() }).unwrap();
    assert_eq!((report.vetoes, report.responses), (2, 1));
    assert_state(&world, fast, [3.5, 0.0], [0.0, 0.0]);
    assert_state(&world, slow, [5.0, 5.0], [5.0, 0.0]);
    assert_eq!(world.set_velocity(fragile, Vector2::x()), Err(CollisionError::NoSuchBody));
}

#[test]
fn a_body_that_rattles_between_walls_does_bounded_work_and_stays_between_them() {
    let (mut world, [id, ..]) =
        world_of([ball([0.0, 0.0], [1e6, 0.0], Bounce(1.0)), wall(-0.6, Unmoved), wall(0.6, Unmoved)]);
    let report = world.step(1.0, &mut ()).unwrap();
    assert_eq!((report.responses, report.waiting), (8, 1));
    assert!(world.get(id).unwrap().pose().position().x.abs() <= 0.1);
}

#[test]
fn a_box_under_gravity_keeps_its_speed_over_separate_tiles_far_from_the_origin() {
    let tile = |x: usize| Body::new(Shape::cuboid([1.0; 3]).unwrap(), Pose::at([5e4 + x as f32, -0.5, 0.0]), Unmoved);
    let (mut world, _) = world_of(std::array::from_fn::<_, 12, _>(tile));
    let id = world.add(Body::new(Shape::cuboid([0.6; 3]).unwrap(), Pose::at([5e4, 0.3, 0.0]), Slide)).unwrap();
    for _ in 0..120 {
        world.set_velocity(id, Vector3::new(5.0, -0.16, 0.0)).unwrap();
        world.step(1.0 / 60.0, &mut ()).unwrap();
        assert!((world.get(id).unwrap().velocity() - Vector3::x() * 5.0).norm() < 1e-4);
    }
    assert!((world.get(id).unwrap().pose().position().x - 50_010.0).abs() < 0.01);
}

#[test]
fn a_body_follows_the_crease_of_a_sharp_gutter() {
    let side = |x: f32| [[0.0, 0.0, -50.0], [0.0, 0.0, 50.0], [x, 20.0, 0.0]].map(Into::into);
    let gutter = Body::new(Shape::mesh(&[side(-5.0), side(5.0)]).unwrap(), Pose::IDENTITY, Unmoved);
    let marble = Body::new(Shape::ball(0.5).unwrap(), Pose::at([0.1, 4.0, 0.0]), Slide).with_velocity([0.0, -9.0, 3.0]);
    let (mut world, [_, id]) = world_of([gutter, marble]);
    assert_eq!(world.step(1.0, &mut ()).unwrap().waiting, 0);
    assert!((world.get(id).unwrap().velocity() - Vector3::z() * 3.0).norm() < 1e-4);
}

#[test]
fn fast_bodies_in_a_thin_room_never_overlap_or_escape() {
    let mut rng = Rng::new(1);
    let (mut world, _) = world_of([Body::new(Shape::mesh(&box_triangles([8.0; 3])).unwrap(), Pose::IDENTITY, Unmoved)]);
    for (index, kind) in solid::CONVEX.repeat(2).into_iter().enumerate() {
        let place = Vector3::from([index % 3, index / 3 % 3, index / 9].map(|cell| cell as f32 * 4.5 - 4.5));
        let pose = solid::poses(&mut rng, 0.1).0.moved_by(place);
        let body = Body::new(solid::twins(kind, &mut rng).0, pose, [Bounce(1.0), Bounce(1.0), Slide][index % 3]);
        world.add(body.with_velocity(vector::<3>(&mut rng, 200.0)).with_mass(rng.range(0.5..5.0))).unwrap();
    }
    let mut responses = 0;
    for _ in 0..60 {
        responses += world.step(1.0 / 60.0, &mut ()).unwrap().responses;
        world.for_each_contact(|pair, contact| panic!("{pair:?} overlap: {contact:?}"));
        assert!(world.bodies().all(|(_, body)| body.placed().bounds().center().coords.amax() < 8.0));
    }
    assert!(responses > 200, "{responses}");
}

#[test]
fn bodies_and_queries_meet_only_the_layers_in_their_masks() {
    let walls = [(2.0, 1, 0), (4.0, 2, 4), (6.0, 1, 4)]
        .map(|(x, on, mask)| wall(x, Unmoved).with_layers(Layers::new(on, mask)));
    let (mut world, ids) = world_of(walls);
    let (probe, here, mut found) = (Shape::ball(5.0).unwrap(), Pose::IDENTITY, Vec::new());
    world.for_each_overlap(probe.at(&here), 1, |id| found.push(id));
    assert_eq!(found, [ids[0]]);
    let (hit, impact) = world.cast_shape(Shape::ball(0.0).unwrap().at(&here), Vector2::x() * 8.0, 2).unwrap();
    assert!(hit == ids[1] && (impact.t - 0.5).abs() < 1e-5);

    let id = world.add(ball([0.0, 0.0], [10.0, 0.0], Stop).with_layers(Layers::new(4, 1))).unwrap();
    world.step(1.0, &mut ()).unwrap();
    assert_state(&world, id, [5.5, 0.0], [0.0, 0.0]);
}

#[test]
fn triggers_report_in_order_of_ids_and_notice_a_body_that_flies_right_through() {
    let zone = Body::new(Shape::cuboid([2.0, 18.0]).unwrap(), Pose::IDENTITY, Trigger);
    let (walker, arrow) = (ball([-2.0, 0.0], [1.0, 0.0], Slide), ball([-150.0, 3.0], [100.0, 0.0], Stop));
    let (mut world, [arrow, zone, walker, sitter]) = world_of([arrow, zone, walker, ball([0.0, 6.0], [0.0; 2], Slide)]);
    let step = |world: &mut CollisionWorld<2>| {
        world.step(1.0, &mut ()).unwrap();
        assert!(world.trigger_events().iter().all(|event| event.trigger == zone));
        world.trigger_events().iter().map(|event| (event.body, event.phase)).collect::<Vec<_>>()
    };
    assert_eq!(step(&mut world), [(walker, Enter), (sitter, Enter)]);
    assert_eq!(step(&mut world), [(arrow, Enter), (walker, Stay), (sitter, Stay)]);
    world.remove(sitter).unwrap();
    assert_eq!(step(&mut world), [(arrow, Leave), (walker, Stay), (sitter, Leave)]);
    assert_eq!(step(&mut world), [(walker, Leave)]);
    assert_eq!(step(&mut world), []);
}

#[test]
fn a_body_that_starts_in_a_trigger_enters_it_whichever_way_it_leaves() {
    for speed in [-100.0, 100.0] {
        let zone = Body::new(Shape::cuboid([2.0, 18.0]).unwrap(), Pose::IDENTITY, Trigger);
        let (mut world, _) = world_of([zone, ball([0.5, 0.0], [speed, 0.0], Stop)]);
        for phase in [Enter, Leave] {
            world.step(1.0, &mut ()).unwrap();
            assert_eq!(world.trigger_events().iter().map(|event| event.phase).collect::<Vec<_>>(), [phase]);
        }
    }
}

#[test]
fn numbers_out_of_range_are_refused() {
    let (mut world, [id]) = world_of([ball([0.0; 2], [0.0; 2], Slide)]);
    assert_eq!(world.add(ball([f32::NAN, 0.0], [0.0; 2], Slide)), Err(CollisionError::NotFinite("pose")));
    assert_eq!(world.set_velocity(id, Vector2::x() * f32::INFINITY), Err(CollisionError::NotFinite("velocity")));
    let error = world.add(ball([0.0; 2], [0.0; 2], Bounce(2.0))).unwrap_err();
    assert_eq!(error.to_string(), "the bounce is 2, but must be from 0 to 1");
    assert!(world.add(ball([0.0; 2], [0.0; 2], Slide).with_mass(0.0)).is_err());
    assert!(world.step(f32::NAN, &mut ()).is_err() && world.step(-1.0, &mut ()).is_err());
    assert!(CollisionWorld::<3>::new(CollisionSettings::default().with_skin(0.0)).is_err());
}

#[test]
fn a_heap_under_gravity_does_not_sink_into_itself() {
    let mut rng = Rng::new(2);
    let bowl = Shape::polyline(&[[-3.0, 60.0], [-3.0, 2.0], [0.0, 0.0], [3.0, 2.0], [3.0, 60.0]].map(Point2::from));
    let (mut world, _) = world_of([Body::new(bowl.unwrap(), Pose::IDENTITY, Unmoved)]);
    let mut drop = |index: u8| {
        let shape = if index.is_multiple_of(2) { Shape::ball(0.5) } else { Shape::cuboid([1.0, 0.6]) };
        let place = [f32::from(index % 4) * 1.4 - 2.1, f32::from(index / 4) * 1.4 + 3.0];
        world.add(Body::new(shape.unwrap(), Pose::from_angle(place, rng.range(0.0..3.0)), Slide)).unwrap()
    };
    let heap: Vec<_> = (0..16).map(&mut drop).collect();
    for _ in 0..300 {
        for &id in &heap {
            world.set_velocity(id, world.get(id).unwrap().velocity() - Vector2::y() * 0.16).unwrap();
        }
        world.step(1.0 / 60.0, &mut ()).unwrap();
        world.for_each_contact(|pair, contact| panic!("{pair:?} overlap: {contact:?}"));
    }
    assert!(heap.iter().all(|&id| (0.0..7.0).contains(&world.get(id).unwrap().pose().position().y)));
}

#[test]
fn a_lift_carries_a_stack_that_uses_up_its_responses() {
    for (height, velocity) in [(3, [0.0, 2.0]), (8, [0.0, 2.0]), (8, [0.3, 5.0]), (8, [0.0, -2.0])] {
        let lift = Body::new(Shape::cuboid([18.0, 0.0]).unwrap(), Pose::IDENTITY, Unmoved).with_velocity(velocity);
        let (mut world, [lift]) = world_of([lift]);
        let place = |level: u8| Pose::at([0.0, 0.51 + f32::from(level) * 1.01]);
        let crates = (0..height).map(|level| Body::new(Shape::cuboid([1.0; 2]).unwrap(), place(level), Slide));
        let (stack, mut waiting) = (crates.map(|body| world.add(body).unwrap()).collect::<Vec<_>>(), 0);
        for _ in 0..300 {
            for &id in &stack {
                world.set_velocity(id, world.get(id).unwrap().velocity() - Vector2::y() * 0.16).unwrap();
            }
            waiting += world.step(1.0 / 60.0, &mut ()).unwrap().waiting;
            world.for_each_contact(|pair, contact| panic!("{velocity:?} {pair:?} overlap: {contact:?}"));
        }
        let [floor, bottom] = [lift, stack[0]].map(|id| world.get(id).unwrap().pose().position().y);
        assert!(waiting > 0 && (0.5..0.6).contains(&(bottom - floor)), "{velocity:?} {waiting} {bottom} {floor}");
    }
}
