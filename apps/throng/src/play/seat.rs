//! The user's place in a game: whether the keys move the player, and whether the camera follows it.

use throng_math::Vector2;
use throng_render::Camera;
use throng_world::game::{Game, Input, Move, Pace};

use super::follow::Follow;
use super::keys;
use super::picture::Picture;
use crate::simulation::Simulation;
use crate::window::Hands;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mode {
    /// There is no player.
    Watching,
    /// The keys move the player, and the camera is behind it.
    Following,
    /// The keys move the player, and the camera is where `--camera` put it.
    Fixed,
    /// The keys fly the camera.
    Free,
}

pub(super) struct Seat {
    pub(super) mode: Mode,
    follow: Follow,
    /// What the keys ask for. The game is told when that changes.
    going: (Vector2<f32>, Pace),
    /// The length of this frame. Without frames, as for a screenshot, nothing is smoothed.
    seconds: f32,
}

/// The heading of the first player.
fn heading_of(game: &Game) -> Option<f32> {
    game.players().first().map(|_| game.world().crowd().headings()[0])
}

impl Seat {
    pub(super) fn new(game: Option<&Game>, has_camera: bool) -> Self {
        let heading = game.and_then(heading_of);
        let mode = heading.map_or(Mode::Watching, |_| if has_camera { Mode::Fixed } else { Mode::Following });
        Self { mode, follow: Follow::behind(heading.unwrap_or(0.0)), going: Default::default(), seconds: f32::MAX }
    }

    /// For when another game has been taken up, which may have gained a player or lost it.
    pub(super) fn find_player(&mut self, game: Option<&Game>) {
        if game.and_then(heading_of).is_some() == (self.mode == Mode::Watching) {
            *self = Self::new(game, false);
        }
    }

    pub(super) fn begin_again(&mut self, game: &Game) {
        self.follow = Follow::behind(heading_of(game).unwrap_or(0.0));
    }

    pub(super) fn takes_keys(&self) -> bool {
        matches!(self.mode, Mode::Following | Mode::Fixed)
    }

    pub(super) fn follows(&self) -> bool {
        self.mode == Mode::Following
    }

    pub(super) fn respond(&mut self, hands: &Hands<'_>, simulation: &mut Simulation) {
        let Some(difficulty) = simulation.game().map(|game| game.settings().difficulty) else { return };
        keys::restart(hands, difficulty).into_iter().for_each(|it| simulation.give(Input::Restart(it)));
        if hands.has_tapped(keys::FREE_CAMERA) && self.mode != Mode::Watching {
            self.mode = if self.mode == Mode::Free { Mode::Following } else { Mode::Free };
        }
        self.seconds = hands.elapsed.as_secs_f32();
        if self.follows() {
            self.follow.adjust(keys::turn(hands), hands.zoom);
        }
        self.going.0 = Vector2::zeros();
        if self.takes_keys() {
            self.going = keys::going(hands);
            keys::moves(hands).for_each(|it| simulation.give(Input::Player(0, it)));
        }
    }

    /// Tells the player where to go, if that is news.
    pub(super) fn before_tick(&self, simulation: &mut Simulation) {
        let told = simulation.game().and_then(|game| game.players().first()).map(|player| (player.way, player.pace));
        if told.is_some_and(|told| told != self.going) {
            simulation.give(Input::Player(0, Move::Go(self.going.0, self.going.1)));
        }
    }

    /// Keeps the camera behind a player whom the user doesn't steer. Call it after each tick.
    pub(super) fn trail(&mut self, game: &Game) {
        if let Some(heading) = heading_of(game).filter(|_| game.players()[0].way != Vector2::zeros()) {
            self.follow.trail(heading, 1.0 / game.settings().tick_rate as f32);
        }
    }

    pub(super) fn camera(&mut self, simulation: &Simulation, picture: &Picture, progress: f32) -> Option<Camera> {
        let game = simulation.game().filter(|_| self.follows())?;
        Some(self.follow.camera(game, &picture.doors, picture.player(simulation, progress)?, self.seconds))
    }
}
