//! What a player is shown over the picture.

mod canvas;
mod marks;

use std::sync::Arc;

use egui::{Align2, Color32, Rect, Ui, vec2};
use throng_render::View;
use throng_world::game::{Game, GameEvent, Outcome, Player, Prompt};

use self::canvas::{BLOOD, Canvas, DIM, GOLD, LARGE, MEDIUM, SMALL, WHITE};
use super::keys;
use super::seat::{Mode, Seat};
use crate::window::Hands;

/// The seconds for which the title and the brief stand in the middle, a message stays, a notice does, and a wound
/// shows.
const OPENING: f32 = 8.0;
const MESSAGE_TIME: f32 = 7.0;
const NOTICE_TIME: f32 = 5.0;
const WOUND_TIME: f32 = 0.6;

/// In points: the side of one blow's worth of health, and from the start of one to the next.
const PIP: [f32; 2] = [14.0, 18.0];
/// More health than this is shown as a number.
const MOST_PIPS: u32 = 12;

#[derive(Default)]
pub(super) struct Hud {
    /// The seconds since the game began, which pass only while it runs.
    age: f32,
    /// The scene's last, and the game's age at the time.
    message: Option<(Arc<str>, f32)>,
    wounded_at: Option<f32>,
    /// The program's own news, each with the seconds that it has left.
    notices: Vec<(String, f32)>,
    /// What is wrong with the scene's files.
    pub(super) mistake: Option<String>,
    hides_help: bool,
    is_paused: bool,
}

impl Hud {
    pub(super) fn notify(&mut self, news: String) {
        self.notices.retain(|(other, _)| *other != news);
        self.notices.push((news, NOTICE_TIME));
    }

    /// Call it after each tick.
    pub(super) fn take_in(&mut self, game: &Game, events: &[GameEvent]) {
        self.age += 1.0 / game.settings().tick_rate as f32;
        for event in events {
            match event {
                GameEvent::Restarted => (self.age, self.message, self.wounded_at) = Default::default(),
                GameEvent::Message(0, text) => self.message = Some((Arc::clone(text), self.age)),
                GameEvent::Struck { victim, .. } if game.players().first().is_some_and(|it| it.agent == *victim) => {
                    self.wounded_at = Some(self.age);
                }
                // Only a message that comes with the end is about it.
                GameEvent::Ended(_) => _ = self.message.take_if(|(_, then)| *then < self.age),
                GameEvent::Refused { error, .. } => self.notify(error.to_string()),
                _ => {}
            }
        }
    }

    pub(super) fn respond(&mut self, hands: &Hands<'_>) {
        self.hides_help ^= hands.has_tapped(keys::HIDE_HELP);
        self.is_paused = hands.is_paused;
        // A frame that loads a scene is long, and its own news must outlast it.
        self.notices.iter_mut().for_each(|(_, left)| *left -= hands.elapsed.as_secs_f32().min(1.0));
        self.notices.retain(|&(_, left)| left > 0.0);
    }

    pub(super) fn draw(&self, ui: &Ui, free: Rect, view: &View, game: Option<&Game>, seat: &Seat) {
        let canvas = Canvas::new(ui, free);
        if let Some((game, player)) = game.and_then(|game| Some((game, game.players().first()?))) {
            self.draw_wound(&canvas);
            if game.outcome().is_none() {
                marks::suspicions(&canvas, view, game);
            }
            draw_status(&canvas, game, player);
            self.draw_story(&canvas, game);
            match seat.mode {
                Mode::Free => _ = canvas.plate(Align2::RIGHT_BOTTOM, 0.0, &[("O  back to the player", SMALL, WHITE)]),
                _ if self.hides_help => _ = canvas.plate(Align2::RIGHT_BOTTOM, 0.0, &[("F1  controls", SMALL, DIM)]),
                _ => canvas.table(Align2::RIGHT_BOTTOM, &keys::HELP),
            }
            marks::objective(&canvas, view, game);
        }
        let mut news: Vec<_> = self.notices.iter().map(|(text, _)| (&**text, SMALL, WHITE)).collect();
        news.extend(self.is_paused.then_some(("Paused. P goes on, and N steps.", SMALL, GOLD)));
        canvas.plate(Align2::LEFT_BOTTOM, 0.0, &news);
        if let Some(mistake) = &self.mistake {
            let lines = [(&**mistake, MEDIUM, BLOOD), ("The last good version is still running.", SMALL, DIM)];
            canvas.plate(Align2::CENTER_CENTER, 0.0, &lines);
        }
    }

    fn draw_wound(&self, canvas: &Canvas) {
        let left = self.wounded_at.map_or(0.0, |then| 1.0 - (self.age - then) / WOUND_TIME);
        if left > 0.0 {
            canvas.painter.rect_filled(canvas.screen, 0.0, Color32::RED.gamma_multiply(0.35 * left));
        }
    }

    /// The opening, the messages, the prompt and the end.
    fn draw_story(&self, canvas: &Canvas, game: &Game) {
        let (scene, message) = (game.setup().scene(), self.message.as_ref());
        if let Some(outcome) = game.outcome() {
            let verdict = if outcome == Outcome::Won { ("You win", LARGE, GOLD) } else { ("You lose", LARGE, BLOOD) };
            let again = "Enter starts again. 1 is easy, 2 normal and 3 hard.";
            let last_words = message.map_or("", |(text, _)| text);
            canvas.plate(Align2::CENTER_TOP, 0.15, &[verdict, (last_words, MEDIUM, WHITE), (again, SMALL, DIM)]);
            return;
        }
        if let Some((text, _)) = message.filter(|(_, then)| self.age - then < MESSAGE_TIME) {
            canvas.plate(Align2::CENTER_TOP, 0.15, &[(text, MEDIUM, WHITE)]);
        } else if self.age < OPENING || self.is_paused && !self.hides_help {
            canvas.plate(Align2::CENTER_TOP, 0.0, &[(scene.title(), LARGE, GOLD), (scene.brief(), MEDIUM, WHITE)]);
        }
        if let Some(prompt) = game.prompt(0).and_then(words_of) {
            canvas.plate(Align2::CENTER_BOTTOM, 0.05, &[(&prompt, MEDIUM, GOLD)]);
        }
    }
}

fn words_of(prompt: Prompt<'_>) -> Option<String> {
    let (verb, name) = match prompt {
        Prompt::Take(name) => ("Take", name),
        Prompt::Open(name) => ("Open", name),
        Prompt::Shut(name) => ("Shut", name),
        _ => return None,
    };
    Some(format!("E   {verb}: {}", if name.is_empty() { "door" } else { name }.replace('_', " ")))
}

/// The title and the difficulty, what is carried, and the health.
fn draw_status(canvas: &Canvas, game: &Game, player: &Player) {
    let (title, difficulty) = (game.setup().scene().title(), game.settings().difficulty.name());
    let heading = if title.is_empty() { difficulty.to_owned() } else { format!("{title} ({difficulty})") };
    let carried = game.carried(0).map(|name| format!("Carrying: {name}")).collect::<Vec<_>>().join("\n");
    let has_pips = player.full_health <= MOST_PIPS;
    let health = if has_pips { String::new() } else { format!("Health: {} of {}", player.health, player.full_health) };
    let plate = canvas.plate(
        Align2::LEFT_TOP,
        0.0,
        &[(&heading, SMALL, WHITE), (&carried, SMALL, GOLD), (&health, SMALL, BLOOD)],
    );
    for pip in (0..player.full_health).filter(|_| has_pips) {
        let square =
            Rect::from_min_size(plate.left_bottom() + vec2(2.0 + pip as f32 * PIP[1], 6.0), vec2(PIP[0], PIP[0]));
        canvas.painter.rect_filled(square.expand(2.0), 4.0, canvas::SHADE);
        canvas.painter.rect_filled(square, 3.0, if pip < player.health { BLOOD } else { Color32::DARK_GRAY });
    }
}
