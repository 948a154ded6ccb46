//! One arm that swings a lantern, with no graph: a mended loop, a cross-fade, events, and a curve for the flame.

#![expect(clippy::print_stdout, reason = "an example reports to its reader")]

use std::error::Error;

use throng_animation::motion::mend_loop;
use throng_animation::{Clip, Curve, Event, Interpolation, Joint, Player, Repeat, Skeleton, Tolerance, Track};
use throng_math::{Transform, Vector3, rotation};

const TICK: f32 = 0.25;
const HAND: usize = 1;

fn main() -> Result<(), Box<dyn Error>> {
    let arm = Skeleton::new(vec![
        Joint { name: "shoulder".into(), parent: None, rest: Transform::IDENTITY },
        Joint { name: "hand".into(), parent: Some(0), rest: Transform::from_translation(Vector3::x()) },
    ])?;
    // It ends a little higher than it begins, as a captured loop may.
    let keys = [(0.0, 0.0), (0.5, 0.8), (1.0, 0.1)].map(|(time, angle)| (time, rotation::exp(Vector3::z() * angle)));
    let swing = Clip::new("swing", &arm, &[Track::rotation(0, keys)], Tolerance::default())?;
    let swing = mend_loop(&swing, 0.2)?.with_events([Event::new(0.6, ", and it creaks")])?;
    let flame = Curve::new(Interpolation::Linear, vec![0.0, 0.5, 1.0], vec![[1.0], [0.6], [1.0]])?;

    let mut player = Player::new(&arm);
    player.play(&swing, Repeat::Forever, 0.5)?;
    for _ in 0..6 {
        let mut heard = String::new();
        let height = player.advance(TICK, |event| heard.push_str(&event.name)).model_position(HAND).y;
        let (_, time) = player.playing().ok_or("nothing is playing")?;
        let [glow] = flame.sample(time);
        println!("{time:.2} s into the swing, the lantern is {height:.2} m up and glows at {glow:.1}{heard}.");
    }
    Ok(())
}
