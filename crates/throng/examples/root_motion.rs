//! A character that its clips move, held to the navmesh: it walks at the edge of a yard, turns left and jumps.

use std::error::Error;
use std::io::{self, Write};

use throng::animation::graph::{Graph, GraphSpec, LayerSpec, StateSpec, Travel};
use throng::import::{self, CharacterSettings, Source};
use throng::jobs::Jobs;
use throng::math::Point3;
use throng::nav::{BakeSettings, NavMesh};

const TICK: f32 = 1.0 / 60.0;

fn main() -> Result<(), Box<dyn Error>> {
    let jobs = Jobs::serial();
    let [a, b, c, d] = [(-4.0, -4.0), (-4.0, 4.0), (4.0, 4.0), (4.0, -4.0)].map(|(x, z)| Point3::new(x, 0.0, z));
    let navmesh = NavMesh::bake(&[[a, b, c], [a, c, d]], &BakeSettings::default(), &jobs)?;
    let person = Source::bytes("person", throng_assets::CHARACTER);
    let person = import::character(&person, &CharacterSettings::default(), &jobs)?.value;

    let body = LayerSpec::new([
        StateSpec::blend("move", "speed", [("Idle", 0.0), ("Walk", 1.4), ("Run", 3.8)]),
        StateSpec::action("turn", "TurnLeft").with_travel(Travel::Composite),
        StateSpec::action("jump", "Jump").with_travel(Travel::Composite),
    ]);
    let graph = Graph::new(&GraphSpec::new([body]).with_parameter("speed", 0.0), &person.skeleton, &person.clips)?;
    let mut state = graph.start();

    let (mut feet, mut heading) = (navmesh.nearest(Point3::origin()).ok_or("the yard has no floor")?, 0.0);
    for (speed, action, ticks) in [(1.4, None, 300), (0.0, Some("turn"), 90), (0.0, Some("jump"), 120)] {
        state.set(graph.parameter("speed")?, speed);
        if let Some(action) = action {
            state.trigger(graph.parameter(action)?);
        }
        for _ in 0..ticks {
            let (wanted, turned) = graph.advance(&mut state, TICK, |_| {}).apply(feet.position(), heading);
            (feet, heading) = (navmesh.slide(feet, wanted), turned);
        }
        let (name, degrees) = (action.unwrap_or("walk"), heading.to_degrees());
        writeln!(io::stdout(), "after the {name}: at {:.2}, heading {degrees:.0}°", feet.position())?;
    }
    Ok(())
}
