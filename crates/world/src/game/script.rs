//! A player that follows written steps, for tests and demonstrations. It only gives inputs, as a person would.

use std::path::Path;

use throng_behavior::{Agent, Arguments, Behavior, BuildError, Library, Memory, Status, Turn, Vocabulary};
use throng_math::{Point3, Rng, Vector2};

use super::pilot::{Course, Pilot};
use super::{Game, Input, Move, Pace, Prompt, Setup};
use crate::scene::SceneError;

/// In a person's heights: how near a place counts as there.
const THERE: f32 = 0.7;

/// In a person's heights. A guard this near is struck at by one who fights.
const THREAT: f32 = 1.3;

/// The steps of one player. It is a behaviour named `script`, whose words the manual's scene reference lists.
#[derive(Debug)]
pub struct Script {
    player: u32,
    behavior: Behavior<Step, Sign>,
    memory: Memory,
    rng: Rng,
    status: Status,
    pilot: Pilot,
}

#[derive(Clone, Debug)]
enum Step {
    Go(Point3<f32>, Pace),
    Make(Move),
    Throw(Point3<f32>),
    /// Opens the door that is in reach, or shuts it.
    Work(bool),
}

#[derive(Clone, Debug)]
enum Sign {
    Threatened,
    IsOpen(u32),
}

/// The script's hands on the game for one tick.
struct Hands<'a> {
    game: &'a Game,
    player: u32,
    pilot: &'a mut Pilot,
    /// The way and the pace that it wants.
    going: (Vector2<f32>, Pace),
    moves: Option<Move>,
}

impl Script {
    /// Reads the steps of a player from some text, as if that were a file.
    pub fn parse(setup: &Setup, player: u32, file: impl AsRef<Path>, text: &str) -> Result<Self, SceneError> {
        let (plan, file) = (setup.plan(), file.as_ref());
        let doors: Vec<_> = plan.doors.iter().map(|door| &door.name).collect();
        let mut vocabulary = Vocabulary::new()
            .with_action("throw_at", |words| Ok(Step::Throw(plan.glossary.place(words)?)))
            .with_flag("threatened", |_| Ok(Sign::Threatened))
            .with_flag("is_open", |words| Ok(Sign::IsOpen(words.one_of(&doors)? as u32)));
        for (name, &pace) in ["sneak_to", "walk_to", "run_to"].into_iter().zip(Pace::ALL) {
            vocabulary = vocabulary.with_action(name, move |words| Ok(Step::Go(plan.glossary.place(words)?, pace)));
        }
        let moves = [("use", Move::Use), ("jump", Move::Jump), ("shove", Move::Shove), ("strike", Move::Strike)];
        let steps = moves
            .map(|(name, it)| (name, Step::Make(it)))
            .into_iter()
            .chain([("open", Step::Work(true)), ("shut", Step::Work(false))]);
        for (name, step) in steps {
            vocabulary = vocabulary.with_action(name, move |_: &mut Arguments<'_>| Ok::<_, BuildError>(step.clone()));
        }

        let library = Library::load(&vocabulary, [(&*file.to_string_lossy(), text)])?;
        let behavior =
            library.get("script").ok_or_else(|| SceneError::of_file(file, "it needs a `behavior script`"))?.clone();
        let (memory, pilot) = Default::default();
        Ok(Self { player, behavior, memory, rng: Rng::new(player.into()), status: Status::Running, pilot })
    }

    /// Whether its steps have all been taken, or one has failed.
    pub fn has_ended(&self) -> bool {
        self.status != Status::Running
    }

    /// Whether it ended because a step failed.
    pub fn has_failed(&self) -> bool {
        self.status == Status::Failure
    }

    /// Adds its inputs for the game's next tick.
    pub fn play(&mut self, game: &Game, inputs: &mut Vec<Input>) {
        let Self { player, behavior, memory, rng, status, pilot } = self;
        let Some(state) = game.players().get(*player as usize) else { return };
        let mut hands = Hands { game, player: *player, pilot, going: (Vector2::zeros(), state.pace), moves: None };
        let dt = 1.0 / game.settings().tick_rate as f32;
        if *status == Status::Running {
            *status = behavior.tick(&mut hands, memory, rng, dt).unwrap_or(Status::Failure);
        }
        let going =
            Some(hands.going).filter(|&going| going != (state.way, state.pace)).map(|(way, pace)| Move::Go(way, pace));
        inputs.extend(going.into_iter().chain(hands.moves).map(|it| Input::Player(*player, it)));
    }
}

impl Hands<'_> {
    fn feet(&self) -> Point3<f32> {
        self.game.world().crowd().positions()[self.player as usize]
    }

    fn go(&mut self, place: Point3<f32>, pace: Pace) -> Status {
        let (way, height) = (place - self.feet(), self.game.setup().plan().height);
        if way.xz().norm() < THERE * height && way.y.abs() < height {
            return Status::Success;
        }
        let Course { way, pace, also } = self.pilot.steer(self.game, self.player as usize, place, pace);
        (self.going, self.moves) = ((way, pace), self.moves.or(also));
        Status::Running
    }

    /// Waits until its hands are free, and makes a move.
    fn make(&mut self, what: Move) -> Status {
        let is_down = self.game.world().is_down(self.game.players()[self.player as usize].agent);
        if is_down || self.game.act_of(self.player as usize).is_some() || self.moves.is_some() {
            return Status::Running;
        }
        self.moves = Some(what);
        Status::Success
    }
}

impl Agent for Hands<'_> {
    type Action = Step;
    type Fact = Sign;

    fn sense(&self, sign: &Sign) -> f32 {
        let (game, crowd) = (self.game, self.game.world().crowd());
        f32::from(match *sign {
            Sign::IsOpen(door) => game.world().navmesh().is_door_open(door) == Some(true),
            Sign::Threatened => (game.players().len()..crowd.len() - game.crowd_size()).any(|guard| {
                let is_near = (crowd.positions()[guard] - self.feet()).norm() < THREAT * game.setup().plan().height;
                is_near && !game.world().is_down(crowd.ids()[guard])
            }),
        })
    }

    fn act(&mut self, step: &Step, _: Turn<'_>) -> throng_behavior::ActionResult {
        Ok(match *step {
            Step::Go(place, pace) => self.go(place, pace),
            Step::Make(what) => self.make(what),
            Step::Throw(place) => self.make(Move::Throw(place - self.feet())),
            Step::Work(opens) => match self.game.prompt(self.player) {
                Some(Prompt::Open(_)) if opens => self.make(Move::Use),
                Some(Prompt::Shut(_)) if !opens => self.make(Move::Use),
                Some(Prompt::Open(_) | Prompt::Shut(_)) => Status::Success,
                _ => Status::Failure,
            },
        })
    }
}
