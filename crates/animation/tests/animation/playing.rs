use throng_animation::{Clip, Event, Player, Repeat};
use throng_math::Rng;

use crate::rigs::*;

const FRAME: f32 = 1.0 / 60.0;

fn drumroll() -> Clip {
    let events = [Event::new(3.0, "c"), Event::new(1.0, "a"), Event::new(1.5, "b")];
    clip(&chain(&["a"]), &[swing(0, &[(1.0, 0.0), (3.0, 1.0)])]).with_events(events).unwrap()
}

fn names<'a>(events: impl Iterator<Item = &'a Event>) -> String {
    events.map(|event| event.name.as_str()).collect()
}

#[test]
fn events_come_in_the_order_they_are_passed() {
    let clip = drumroll();
    assert_eq!(names(clip.events_between(1.0, 3.0)), "ab");
    assert_eq!(names(clip.events_between(9.0, 0.0)), "cba");
    assert_eq!(names(clip.looping_events_between(2.0, 5.6)), "cabcab");
    assert_eq!(names(clip.looping_events_between(2.0, -1.2)), "bacbac");
    assert_eq!(names(clip.looping_events_between(1.5, 1.5)), "");
    assert_eq!(names(clip.looping_events_between(1.5, f32::NAN)), "");
    assert!(clip.looping_events_between(0.0, 1e30).count() < 4000);
}

#[test]
fn each_event_is_reported_once_a_round_whatever_the_steps() {
    let (clip, rng) = (drumroll(), &mut Rng::new(1));
    for (repeat, expected) in [(Repeat::Once, "abc".to_owned()), (Repeat::Forever, "abc".repeat(20))] {
        let (mut player, mut heard, mut quarters_left) = (Player::new(clip.skeleton()), String::new(), 159);
        player.play(&clip, repeat, 0.0).unwrap();
        while quarters_left > 0 {
            let quarters = rng.below(12).min(quarters_left);
            player.advance(quarters as f32 / 4.0, |event| heard += &event.name);
            quarters_left -= quarters;
        }
        let last = if repeat == Repeat::Once { "" } else { "c" };
        assert_eq!(heard + last, expected);
    }
}

#[test]
fn a_player_keeps_time_late_in_a_long_clip() {
    let long = clip(&chain(&["a"]), &[swing(0, &[(0.0, 0.0), (700.0, 1.0)])]);
    let mut player = Player::new(long.skeleton());
    player.play(&long, Repeat::Forever, 0.0).unwrap();
    player.advance(600.0, |_| {});
    for _ in 0..2400 {
        player.advance(1.0 / 240.0, |_| {});
    }
    assert!((player.playing().unwrap().1 - 610.0).abs() < 0.001);
}

#[test]
fn an_interrupted_fade_goes_on_from_the_pose_on_screen() {
    let skeleton = chain(&["a", "b"]);
    let clips = [1.0, -1.0, 0.3].map(|angle| clip(&skeleton, &[swing(0, &[(0.0, angle)])]));
    let (mut player, rng) = (Player::new(&skeleton), &mut Rng::new(2));
    for _ in 0..300 {
        let before = angle_of(player.pose(), 0);
        if rng.chance(0.2) {
            player.play(&clips[rng.below(3) as usize], Repeat::Forever, 0.5).unwrap();
            assert!((angle_of(player.pose(), 0) - before).abs() < 1e-5);
        }
        // An eased fade over 2 radians and 30 frames peaks near 0.1 a frame.
        assert!((angle_of(player.advance(FRAME, |_| {}), 0) - before).abs() < 0.11);
    }
    player.play(&clips[2], Repeat::Once, 0.5).unwrap();
    assert!((angle_of(player.advance(0.5, |_| {}), 0) - 0.3).abs() < 1e-4);
}

#[test]
fn a_clip_keeps_moving_while_it_fades_out() {
    let skeleton = chain(&["a", "b"]);
    let mut player = Player::new(&skeleton);
    player.play(&clip(&skeleton, &[swing(0, &[(0.0, 0.0), (1.0, 1.0)])]), Repeat::Once, 0.0).unwrap();
    player.advance(0.2, |_| {});
    player.play(&clip(&skeleton, &[]), Repeat::Once, 1.0).unwrap();
    assert!((angle_of(player.advance(0.5, |_| {}), 0) - 0.7 / 2.0).abs() < 0.001);
}
