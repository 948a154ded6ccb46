//! Swords in hands, and riders on carts.

use throng_animation::motion::Motion;
use throng_animation::{Attachment, Pose, Socket};
use throng_math::{Affine, Point3, Rng, Vector3};

use crate::rigs::{about_z, chain, random_skeleton};

#[track_caller]
fn assert_same(found: Affine, expected: Affine) {
    assert!((found.to_matrix() - expected.to_matrix()).amax() < 1e-4, "{found:?} is not {expected:?}");
}

#[test]
fn a_socket_starts_where_it_was_put_and_a_character_can_hang_from_it() {
    let skeleton = random_skeleton(&mut Rng::new(1), 12, 1.0);
    let (grip, place) = (
        Affine::standing(Point3::new(0.3, 1.0, 0.0), 0.5, 1.0),
        Affine::standing(Point3::new(4.0, 0.0, 2.0), 2.0, 1.5),
    );
    let (socket, mut pose) = (Socket::new(&skeleton, 11, grip).unwrap(), Pose::rest(&skeleton));
    assert_same(socket.placement(&pose, &place), place * grip);

    pose.turn_in_model_space(11, about_z(1.0));
    assert_same(socket.placement(&pose, &socket.hang_from(&pose, &place).unwrap()), place);
    assert!(Socket::new(&skeleton, 12, grip).is_err());
}

#[test]
fn a_sword_is_picked_up_without_a_jump_settles_into_the_hand_and_is_thrown_at_its_speed() {
    const TICK: f32 = 0.005;
    let arm = chain(&["shoulder", "hand"]);
    let hand = Socket::new(&arm, 1, Affine::standing(Point3::new(1.0, 0.0, 0.0), 0.0, 1.0)).unwrap();
    let mut pose = Pose::rest(&arm);
    let mut sword = Affine::standing(Point3::new(1.2, -0.1, 0.1), 2.0, 1.0);
    let mut hold = Attachment::new(&sword, &hand.placement(&pose, &Affine::IDENTITY)).unwrap().with_settling(0.25);
    for _ in 0..100 {
        pose.turn_in_model_space(0, about_z(2.0 * TICK));
        let carried = hold.follow(&hand.placement(&pose, &Affine::IDENTITY), TICK);
        assert!((carried.to_matrix() - sword.to_matrix()).amax() < 0.08);
        sword = carried;
    }
    assert_same(sword, pose.model_matrix(1));
    let release = hold.release();
    assert_same(release.placement, sword);
    assert!((release.spin - Vector3::z() * 2.0).norm() < 0.01);
    assert!((release.velocity - release.spin.cross(&sword.translation())).norm() < 0.02);
}

#[test]
fn a_rider_turns_with_the_cart_and_walks_on_its_deck() {
    let cart = |time: f32| Affine::standing(Point3::new(3.0 * time, 0.6, 0.0), time, 2.0);
    let mut hold = Attachment::new(&Affine::standing(Point3::new(0.0, 0.6, 1.0), 0.0, 0.5), &cart(0.0)).unwrap();
    hold.walk(Motion { translation: Vector3::z() * 2.0, turn: 0.3 });
    let quarter = std::f32::consts::FRAC_PI_2;
    assert_same(
        hold.follow(&cart(quarter), 1.0),
        Affine::standing(Point3::new(3.0 * quarter + 2.0, 0.6, 0.0), quarter + 0.3, 0.5),
    );
    assert_eq!(Attachment::new(&cart(0.0), &Affine::standing(Point3::origin(), 0.0, 0.0)), None);
}
