//! A small platformer: sprites on a land with depth, a hexagon for a body, and hits that are exact to the pixel.

mod art;
mod canvas;
mod course;
mod game;
mod scenery;

use anyhow::Result;
use throng_math::{Point2, Point3, Rng, Vector2, Vector3};
use throng_render::{
    Camera, Environment, Frame, Pen, Renderer, SheetId, Sketch, Sprite, SpriteBatch, Transparency, View,
};

use self::art::Art;
use self::game::{Event, Figure, Game};
use crate::window::{Pad, Show, TICK, row};

/// From what the camera looks at to the camera, in metres.
const TO_CAMERA: Vector3<f32> = Vector3::new(0.0, 2.6, 16.0);
/// In radians.
const FIELD_OF_VIEW: f32 = 0.62;
/// What the camera looks at first. It never goes further left or lower.
const FIRST_FOCUS: Point2<f32> = Point2::new(8.0, 5.0);
/// From the hero's feet to what the camera looks at, in metres.
const LEAD: Vector2<f32> = Vector2::new(1.5, 0.5);
/// The camera follows only this share of the hero's height, so that the ground stays in sight during a jump.
const CLIMBING: f32 = 0.45;
/// The share of the way to the hero that the camera goes in a tick.
const FOLLOWING: f32 = 0.08;
/// In seconds.
const SPARK_LIFE: f32 = 0.7;
/// In metres a second squared.
const SPARK_GRAVITY: f32 = 9.0;

struct Spark {
    origin: Point2<f32>,
    velocity: Vector2<f32>,
    color: [f32; 3],
    /// In seconds.
    age: f32,
}

pub(super) struct Platformer {
    art: Art,
    sheet: SheetId,
    scenery: Vec<Sprite>,
    game: Game,
    pad: Pad,
    /// What the camera looks at and where the hero stands, before the last tick.
    before: [Point2<f32>; 2],
    focus: Point2<f32>,
    sparks: Vec<Spark>,
    rng: Rng,
    shows_hexagon: bool,
    sketch: Sketch,
}

impl Platformer {
    pub(super) fn new(renderer: &mut Renderer, sketch: Sketch) -> Result<Self> {
        let (art, game) = (Art::new()?, Game::new()?);
        renderer.set_level(&course::level())?;
        Ok(Self {
            sheet: renderer.add_sheet(&art.sheet.texture())?,
            scenery: scenery::sprites(&art),
            art,
            before: [FIRST_FOCUS, game.hero.body.position()],
            game,
            pad: Pad::default(),
            focus: FIRST_FOCUS,
            sparks: Vec::new(),
            rng: Rng::new(4),
            shows_hexagon: false,
            sketch,
        })
    }

    fn tick_sparks(&mut self) {
        self.sparks.iter_mut().for_each(|spark| spark.age += TICK.as_secs_f32());
        self.sparks.retain(|spark| spark.age < SPARK_LIFE);
        for &(event, origin) in &self.game.events {
            let (count, speed, color) = match event {
                Event::Coin => (8, 3.0, [1.0, 0.75, 0.1]),
                Event::Squash => (14, 4.0, [0.45, 0.15, 0.85]),
                Event::Mishap => (20, 4.0, [0.8, 0.9, 1.0]),
                Event::Victory => (120, 8.0, [1.0, 0.6, 0.15]),
            };
            self.sparks.extend((0..count).map(|_| {
                let velocity = Vector2::new(self.rng.range(-1.0..1.0), self.rng.range(0.0..1.5)) * speed;
                Spark { origin, velocity, color, age: 0.0 }
            }));
        }
    }

    fn spark_sprite(&self, &Spark { origin, velocity, color: [red, green, blue], age }: &Spark) -> Sprite {
        let place = origin + (velocity - Vector2::y() * SPARK_GRAVITY * age / 2.0) * age;
        Figure::standing(&self.art.spark, place, [1.0; 2]).sprite(0.2).with_tint([
            red,
            green,
            blue,
            1.0 - age / SPARK_LIFE,
        ])
    }

    fn score(&self) -> String {
        let all = course::marked(b'o').count();
        format!("{} of {all}", all - self.game.coins.len())
    }

    fn draw_notes(&mut self, hero: Point2<f32>) {
        self.sketch.clear();
        let pen = Pen::new([1.0; 3]).with_width(2.0).with_on_top(true);
        if self.shows_hexagon {
            let points = self.game.hero.body.points().map(|point| Point3::from(point.coords.push(0.0)));
            self.sketch.polyline(points.into_iter().chain([points[0]]), pen.with_width(1.0));
            points.into_iter().for_each(|point| self.sketch.dot(point, pen.with_width(6.0)));
        }
        if self.game.won {
            let ink = Pen::new([0.02, 0.01, 0.04]).with_width(3.5).with_on_top(true);
            self.sketch.label(Point3::new(hero.x + LEAD.x, 9.5, 0.0), "You win!", ink);
        }
    }
}

impl Show for Platformer {
    fn tick(&mut self) -> Result<()> {
        if self.pad.restart {
            self.game = Game::new()?;
        }
        self.before = [self.focus, self.game.hero.body.position()];
        self.game.tick(self.pad, &self.art)?;
        (self.pad.jump_pressed, self.pad.restart) = (false, false);
        self.tick_sparks();
        let lead = (self.game.hero.body.position() + LEAD - FIRST_FOCUS).sup(&Vector2::zeros());
        self.focus = self.focus.lerp(&(FIRST_FOCUS + Vector2::new(lead.x, lead.y * CLIMBING)), FOLLOWING);
        Ok(())
    }

    fn framing(&self, [width, height]: [u32; 2]) -> Camera {
        // A narrow picture backs away, to keep the hero in sight.
        let (target, back) =
            (Point3::from(FIRST_FOCUS.coords.push(0.0)), (1.2 * height as f32 / width as f32).max(1.0));
        Camera::looking_at(target + TO_CAMERA * back, target).with_field_of_view(FIELD_OF_VIEW)
    }

    fn scroll(&self, progress: f32) -> Vector3<f32> {
        (self.before[0].lerp(&self.focus, progress) - FIRST_FOCUS).push(0.0)
    }

    fn pad(&mut self) -> Option<&mut Pad> {
        Some(&mut self.pad)
    }

    fn compose<T>(&mut self, view: View, progress: f32, draw: impl FnOnce(&Frame<'_>) -> T) -> T {
        let feet = self.game.hero.body.position();
        self.draw_notes(feet);
        let (game, art) = (&self.game, &self.art);
        let mut hero = game.hero_figure(art);
        hero.middle += (self.before[1] - feet) * (1.0 - progress);
        let opacity = if game.recovering / 6 % 2 == 1 { 0.4 } else { 1.0 };

        let mut actors: Vec<_> = game.prizes(art).map(|prize| prize.sprite(-0.1)).collect();
        actors.extend(game.dangers(art).map(|danger| danger.sprite(-0.05)));
        actors.push(hero.sprite(0.0).with_tint([1.0, 1.0, 1.0, opacity]));
        actors.extend(self.sparks.iter().map(|spark| self.spark_sprite(spark)));
        let batches = [
            SpriteBatch::new(self.sheet, &self.scenery),
            SpriteBatch::new(self.sheet, &actors).with_transparency(Transparency::Blend),
        ];
        let morning = Environment::default().with_sky([0.1, 0.32, 0.85], [0.62, 0.8, 0.95]).with_haze(0.004);
        draw(&Frame::new(view).with_environment(morning).with_sprites(&batches).with_sketch(&self.sketch))
    }

    fn panel(&mut self, ui: &mut egui::Ui) {
        ui.label(if self.game.won { "You win! R starts again." } else { "Reach the flag. Jump on slimes." });
        row(ui, "Coins", self.score());
        row(ui, "Mishaps", self.game.mishaps);
        ui.checkbox(&mut self.shows_hexagon, "Show the hexagon");
    }
}
