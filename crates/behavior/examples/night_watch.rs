//! Runs a guard from a behaviour file, through a night on which a thief shows himself, and prints why he does what he
//! does. Give it the path of an edited copy of `night_watch.behavior` to try your own.

#![expect(clippy::print_stdout, clippy::print_stderr, reason = "an example reports to its reader")]

use std::error::Error;
use std::process::ExitCode;
use std::{env, fs};

use throng_behavior::{ActionResult, Agent, Library, Status, Turn, Vocabulary};
use throng_math::Rng;

const BUILT_IN: &str = include_str!("night_watch.behavior");
const PLACES: [&str; 2] = ["gate", "tower"];
/// Metres along the wall.
const POSITIONS: [f32; 2] = [0.0, 12.0];
const THIEF: f32 = -20.0;
/// Metres a second.
const WALK: f32 = 1.5;
const RUN: f32 = 3.0;

#[derive(Clone)]
enum Action {
    WalkTo(f32),
    RunAtThief,
    Flee,
    Say(String),
}

#[derive(Clone)]
enum Fact {
    SeesThief,
    Health,
}

#[derive(Default)]
struct Guard {
    position: f32,
    sees_thief: bool,
    wounds: f32,
    diary: Vec<String>,
}

impl Agent for Guard {
    type Action = Action;
    type Fact = Fact;

    fn sense(&self, fact: &Fact) -> f32 {
        match fact {
            Fact::SeesThief => self.sees_thief.into(),
            Fact::Health => 1.0 - self.wounds,
        }
    }

    fn act(&mut self, action: &Action, turn: Turn<'_>) -> ActionResult {
        let (goal, speed) = match action {
            Action::WalkTo(position) => (*position, WALK),
            Action::RunAtThief => (THIEF, RUN),
            Action::Flee => (f32::INFINITY, RUN),
            Action::Say(words) => {
                self.diary.push(format!("\"{words}\"\n"));
                return Ok(Status::Success);
            }
        };
        let stride = speed * turn.dt;
        self.position = goal.clamp(self.position - stride, self.position + stride);
        Ok(if self.position == goal { Status::Success } else { Status::Running })
    }
}

fn night(file: &str, text: &str) -> Result<Vec<String>, Box<dyn Error>> {
    let vocabulary = Vocabulary::new()
        .with_action("walk_to", |words| Ok(Action::WalkTo(POSITIONS[words.one_of(&PLACES)?])))
        .with_action("run_at_thief", |_| Ok(Action::RunAtThief))
        .with_action("flee", |_| Ok(Action::Flee))
        .with_action("say", |words| Ok(Action::Say(words.text()?.to_owned())))
        .with_flag("sees_thief", |_| Ok(Fact::SeesThief))
        .with_number("health", |_| Ok(Fact::Health));
    let library = Library::load(&vocabulary, [(file, text)])?;
    let behavior = library.get("guard").ok_or(format!("{file} has no behaviour called `guard`"))?;

    let (mut guard, mut memory, mut rng) = (Guard::default(), behavior.memory(), Rng::new(1));
    for second in 0..16 {
        guard.sees_thief = (4..7).contains(&second);
        guard.wounds = if second < 14 { 0.0 } else { 0.75 };
        behavior.tick(&mut guard, &mut memory, &mut rng, 1.0)?;
        if second % 3 == 2 {
            let why = behavior.explain(&guard, &memory);
            guard.diary.push(format!("At {second} s and {} m:\n{why}", guard.position));
        }
    }
    Ok(guard.diary)
}

fn night_of_argument() -> Result<Vec<String>, Box<dyn Error>> {
    let Some(file) = env::args().nth(1) else { return night("night_watch.behavior", BUILT_IN) };
    night(&file, &fs::read_to_string(&file).map_err(|error| format!("{file}: {error}"))?)
}

fn main() -> ExitCode {
    match night_of_argument() {
        Ok(diary) => println!("{}", diary.join("\n")),
        Err(error) => {
            eprintln!("{error}");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}

#[test]
fn the_guard_chases_searches_and_resumes_his_round_where_he_left_it() {
    let diary = night("night_watch.behavior", BUILT_IN).unwrap();
    let story = ["walk_to tower", "Halt!", "run_at_thief", "Show yourself!", "state search", "walk_to tower", "flee"];
    assert_eq!(diary.len(), story.len());
    assert!(diary.iter().zip(story).all(|(entry, event)| entry.contains(event)), "{diary:#?}");
}
