//! The rules: run, jump, take coins, squash slimes, keep off saws and out of the water, and reach the flag.

use anyhow::{Context, Result};
use throng_collision::sprite::{Hexagon, PlatformerBody};
use throng_math::{Point2, Vector2, scalar};

use super::art::{Art, Cel, PIXEL};
use super::course;
use crate::window::{Pad, TICK};

const STEP: f32 = TICK.as_secs_f32();
/// Speeds are in metres a second.
const RUN_SPEED: f32 = 6.0;
const JUMP_SPEED: f32 = 14.2;
const BOUNCE_SPEED: f32 = 10.0;
const SLIME_SPEED: f32 = 1.2;
/// These are in metres a second squared. Letting go of the key makes a jump low.
const ACCELERATION: f32 = 45.0;
const RISING_GRAVITY: f32 = 30.0;
const FALLING_GRAVITY: f32 = 48.0;
/// A jump works this many ticks after leaving the floor, and waits as many for a landing.
const GRACE: u32 = 6;
/// For this many ticks after a mishap, nothing hurts.
const RECOVERY: u32 = 90;

/// A cel where it is both drawn and tested for hits, so that the two can't disagree.
#[derive(Clone, Copy)]
pub(super) struct Figure<'a> {
    pub(super) cel: &'a Cel,
    pub(super) middle: Point2<f32>,
    pub(super) stretch: Vector2<f32>,
    pub(super) rotation: f32,
}

impl<'a> Figure<'a> {
    pub(super) fn standing(cel: &'a Cel, feet: Point2<f32>, stretch: [f32; 2]) -> Self {
        let middle = feet + Vector2::y() * cel.region[3] as f32 * PIXEL * stretch[1] / 2.0;
        Self { cel, middle, stretch: stretch.into(), rotation: 0.0 }
    }

    fn hits(&self, other: &Self) -> bool {
        let [first, second] = [self, other].map(|Figure { cel, middle, stretch, rotation }| {
            cel.mask.at(*middle).with_rotation(*rotation).with_scale(stretch.x * PIXEL, stretch.y * PIXEL)
        });
        first.overlaps(&second)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Walker {
    pub(super) body: PlatformerBody,
    velocity: Vector2<f32>,
    /// -1 for left, or 1.
    facing: f32,
}

impl Walker {
    fn new(width: f32, height: f32, feet: Point2<f32>) -> Result<Self> {
        let body = PlatformerBody::new(Hexagon::new(width, height), feet)?;
        Ok(Self { body, velocity: Vector2::zeros(), facing: 1.0 })
    }
}

/// Something that is worth some sparks.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Event {
    Coin,
    Squash,
    Mishap,
    Victory,
}

#[derive(Clone)]
pub(super) struct Game {
    pub(super) hero: Walker,
    /// The hero as it last stood on firm ground, out of harm's way.
    checkpoint: Walker,
    slimes: Vec<Walker>,
    pub(super) coins: Vec<Point2<f32>>,
    saws: Vec<Point2<f32>>,
    flag: Point2<f32>,
    pub(super) ticks: u32,
    /// These three count ticks down to 0.
    may_jump: u32,
    wants_jump: u32,
    pub(super) recovering: u32,
    pub(super) mishaps: u32,
    pub(super) won: bool,
    /// What happened in the last tick, and where.
    pub(super) events: Vec<(Event, Point2<f32>)>,
}

impl Game {
    pub(super) fn new() -> Result<Self> {
        let hero = Walker::new(0.7, 1.25, course::marked(b'P').next().context("the map has no start")?)?;
        Ok(Self {
            hero,
            checkpoint: hero,
            slimes: course::marked(b's').map(|feet| Walker::new(0.9, 0.7, feet)).collect::<Result<_>>()?,
            coins: course::marked(b'o').collect(),
            saws: course::marked(b'*').collect(),
            flag: course::marked(b'F').next().context("the map has no flag")?,
            ticks: 0,
            may_jump: GRACE,
            wants_jump: 0,
            recovering: 0,
            mishaps: 0,
            won: false,
            events: Vec::new(),
        })
    }

    /// In seconds.
    pub(super) fn time(&self) -> f32 {
        self.ticks as f32 * STEP
    }

    pub(super) fn tick(&mut self, pad: Pad, art: &Art) -> Result<()> {
        self.ticks += 1;
        self.events.clear();
        for timer in [&mut self.may_jump, &mut self.wants_jump, &mut self.recovering] {
            *timer = timer.saturating_sub(1);
        }
        self.move_hero(if self.won { Pad { jump_pressed: true, ..Pad::default() } } else { pad })?;
        self.slimes.iter_mut().try_for_each(patrol)?;
        self.settle_hits(art);
        Ok(())
    }

    fn move_hero(&mut self, pad: Pad) -> Result<()> {
        let Walker { body, velocity, facing } = &mut self.hero;
        velocity.x += (pad.run * RUN_SPEED - velocity.x).clamp(-ACCELERATION * STEP, ACCELERATION * STEP);
        velocity.y -= STEP * if pad.jump_held && velocity.y > 0.0 { RISING_GRAVITY } else { FALLING_GRAVITY };
        if pad.run != 0.0 {
            *facing = pad.run.signum();
        }
        if pad.jump_pressed {
            self.wants_jump = GRACE;
        }
        if self.wants_jump > 0 && self.may_jump > 0 {
            (velocity.y, self.wants_jump, self.may_jump) = (JUMP_SPEED, 0, 0);
        }

        let touching = body.move_by(*velocity * STEP, course::is_solid)?;
        if (touching.left && velocity.x < 0.0) || (touching.right && velocity.x > 0.0) {
            velocity.x = 0.0;
        }
        if touching.ceiling {
            velocity.y = velocity.y.min(0.0);
        }
        if touching.floor && velocity.y <= 0.0 {
            (velocity.y, self.may_jump) = (0.0, GRACE);
            let feet = body.position();
            let is_firm = [-0.9, 0.9].into_iter().all(|side| course::is_solid(feet + Vector2::new(side, -0.1)));
            if is_firm && self.saws.iter().all(|saw| (saw.x - feet.x).abs() > 1.8) {
                self.checkpoint = Walker { velocity: Vector2::zeros(), ..self.hero };
            }
        }
        Ok(())
    }

    fn settle_hits(&mut self, art: &Art) {
        let (hero, feet, time) = (self.hero_figure(art), self.hero.body.position(), self.time());
        let taken = self.coins.extract_if(.., |place| hero.hits(&coin_figure(art, *place, time)));
        self.events.extend(taken.map(|place| (Event::Coin, place)));

        if self.hero.velocity.y < 0.0 {
            let is_under =
                |slime: &mut Walker| slime.body.position().y < feet.y && hero.hits(&slime_figure(art, slime, time));
            for slime in self.slimes.extract_if(.., is_under) {
                self.events.push((Event::Squash, slime.body.position()));
                self.hero.velocity.y = BOUNCE_SPEED;
            }
        }
        let is_hurt = self.recovering == 0 && self.dangers(art).any(|danger| hero.hits(&danger));
        if is_hurt || feet.y < course::WATER - 0.5 {
            self.events.push((Event::Mishap, feet));
            (self.hero, self.recovering, self.mishaps) = (self.checkpoint, RECOVERY, self.mishaps + 1);
        } else if !self.won && hero.hits(&self.flag_figure(art)) {
            self.events.push((Event::Victory, self.flag + Vector2::y() * 2.0));
            self.won = true;
        }
    }

    pub(super) fn hero_figure<'a>(&self, art: &'a Art) -> Figure<'a> {
        let Walker { body, velocity, facing } = self.hero;
        let (cel, height) = if self.may_jump < GRACE {
            (&art.running[1], 1.0 + velocity.y.abs().min(JUMP_SPEED) * 0.01)
        } else if velocity.x != 0.0 {
            (&art.running[self.ticks as usize / 4 % art.running.len()], 1.0)
        } else {
            (&art.standing, 1.0 + 0.025 * scalar::sin(self.time() * 4.0))
        };
        Figure::standing(cel, body.position(), [facing / height, height])
    }

    /// The flag and the coins.
    pub(super) fn prizes<'a>(&self, art: &'a Art) -> impl Iterator<Item = Figure<'a>> {
        self.coins.iter().map(|&place| coin_figure(art, place, self.time())).chain([self.flag_figure(art)])
    }

    /// The slimes and the saws.
    pub(super) fn dangers<'a>(&self, art: &'a Art) -> impl Iterator<Item = Figure<'a>> {
        let time = self.time();
        let saws = self.saws.iter().map(move |&place| {
            let feet = place + Vector2::y() * 1.6 * scalar::sin(time * 1.8 + place.x);
            Figure { rotation: time * -5.0, ..Figure::standing(&art.saw, feet, [1.0; 2]) }
        });
        self.slimes.iter().map(move |slime| slime_figure(art, slime, time)).chain(saws)
    }

    fn flag_figure<'a>(&self, art: &'a Art) -> Figure<'a> {
        Figure::standing(&art.flag[self.ticks as usize / 8 % art.flag.len()], self.flag, [1.0; 2])
    }
}

/// Walks on, and turns at a wall or at the end of level ground.
fn patrol(slime: &mut Walker) -> Result<()> {
    let ahead = slime.body.position() + Vector2::x() * slime.facing * 0.5;
    if course::is_solid(ahead + Vector2::y() * 0.05) || !course::is_solid(ahead - Vector2::y() * 0.05) {
        slime.facing = -slime.facing;
    }
    slime.body.move_by(Vector2::new(slime.facing, -1.0) * SLIME_SPEED * STEP, course::is_solid)?;
    Ok(())
}

fn coin_figure(art: &Art, place: Point2<f32>, time: f32) -> Figure<'_> {
    let (bob, spin) = scalar::sin_cos(time * 3.0 + place.x * 0.7);
    Figure::standing(&art.coin, place + Vector2::y() * (0.2 + 0.07 * bob), [0.2 + 0.8 * spin.abs(), 1.0])
}

fn slime_figure<'a>(art: &'a Art, slime: &Walker, time: f32) -> Figure<'a> {
    let height = 1.0 + 0.15 * scalar::sin(time * 7.0);
    Figure::standing(&art.slime, slime.body.position(), [slime.facing / height, height])
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn play(game: &mut Game, art: &Art, run: f32, jump: bool, ticks: u32) {
        let pad = Pad { run, jump_held: jump, jump_pressed: jump, restart: false };
        (0..ticks).for_each(|_| game.tick(pad, art).unwrap());
    }

    /// A depth-first search that may change keys five times a second, as a person can.
    #[test]
    fn the_flag_can_be_reached_without_a_mishap() {
        let (art, mut open, mut seen) = (Art::new().unwrap(), vec![Game::new().unwrap()], BTreeSet::new());
        while !open.last().expect("every way ends in a mishap").won {
            let from = open.pop().unwrap();
            for (run, jump) in [(0.0, true), (0.0, false), (1.0, true), (1.0, false)] {
                let mut game = from.clone();
                play(&mut game, &art, run, jump, 12);
                let place: [i32; 2] = game.hero.body.position().map(|metres| (metres * 3.0) as i32).into();
                if game.mishaps == 0 && seen.insert((place, game.hero.velocity.y as i32, game.ticks / 24 % 8)) {
                    open.push(game);
                }
            }
        }
    }

    #[test]
    fn running_without_jumping_ends_in_mishaps_on_firm_ground() {
        let (art, mut game) = (Art::new().unwrap(), Game::new().unwrap());
        let coins = game.coins.len();
        play(&mut game, &art, 1.0, false, 900);
        assert!(!game.won && game.mishaps > 1 && game.coins.len() < coins);
        assert!(game.checkpoint.body.sense(course::is_solid).floor);
    }
}
