//! A glade at dusk, in which all but the ground and the pond is a sprite.

mod art;

use std::f32::consts::TAU;

use anyhow::Result;
use throng_math::{Point3, Rng, Vector2, Vector3, heading, scalar};
use throng_model::{Level, Material, Mesh};
use throng_render::{
    Camera, Environment, Facing, Frame, Lamp, Mist, Pen, Renderer, SheetId, Sketch, Sprite, SpriteBatch, Transparency,
    View,
};

use crate::window::{Show, TICK};

const TREES: usize = 400;
/// Trees stand between these distances from the middle, in metres, except on the camera's side.
const WOOD: std::ops::Range<f32> = 9.0..42.0;
const FIRE: Point3<f32> = Point3::new(-2.5, 0.0, -1.5);
const FIRELIGHT: [f32; 3] = [1.0, 0.42, 0.1];
const POND: Point3<f32> = Point3::new(-1.0, 0.02, 3.5);
const FLOWERS: usize = 7;
/// How many puffs of smoke are in the air, and how long each lasts, in seconds.
const PUFFS: usize = 5;
const PUFF_LIFE: f32 = 2.0;
/// The side of a heart on the screen, in pixels.
const HEART: f32 = 36.0;

pub(super) struct Glade {
    sheets: Sheets,
    trees: Vec<Sprite>,
    seconds: f32,
    sketch: Sketch,
}

struct Sheets {
    fir: SheetId,
    flower: SheetId,
    heart: SheetId,
    flame: SheetId,
    smoke: SheetId,
    halo: SheetId,
}

impl Glade {
    pub(super) fn new(renderer: &mut Renderer, sketch: Sketch) -> Result<Self> {
        renderer.set_level(&ground())?;
        let sheets = Sheets {
            fir: renderer.add_sheet(&art::fir())?,
            flower: renderer.add_sheet(&art::sunflower())?,
            heart: renderer.add_sheet(&art::heart())?,
            flame: renderer.add_sheet(&art::flame())?,
            smoke: renderer.add_sheet(&art::smoke())?,
            halo: renderer.add_sheet(&throng_render::halo())?,
        };
        let mut rng = Rng::new(4);
        let tree = |_| {
            let (way, height) = (heading::direction(rng.range(0.12..0.88) * TAU), rng.range(3.5..7.5));
            let middle = Point3::from(way * rng.range(WOOD) + Vector3::y() * height / 2.0);
            Sprite::new(middle, Vector2::new(0.55, 1.0) * height).with_facing(Facing::Axis(Vector3::y()))
        };
        Ok(Self { sheets, trees: (0..TREES).map(tree).collect(), seconds: 0.0, sketch })
    }

    fn wisp(&self) -> Point3<f32> {
        Point3::new(3.5, 1.9, 1.0) + heading::direction(self.seconds * 0.8 - 1.2) * 2.2
    }

    fn smoke(&self) -> [Sprite; PUFFS] {
        let flipbook = art::flipbook(8.0 / PUFF_LIFE).with_looping(false);
        std::array::from_fn(|puff| {
            let age = (self.seconds / PUFF_LIFE + puff as f32 / PUFFS as f32).fract() * PUFF_LIFE;
            let middle = FIRE + Vector3::new(0.25 * age * age, 1.5 + 1.3 * age, 0.0);
            Sprite::new(middle, Vector2::repeat(2.2)).with_region(flipbook.region(age)).with_facing(Facing::Camera)
        })
    }
}

impl Show for Glade {
    fn tick(&mut self) -> Result<()> {
        self.seconds += TICK.as_secs_f32();
        Ok(())
    }

    fn framing(&self, _: [u32; 2]) -> Camera {
        Camera::looking_at(Point3::new(0.5, 2.0, 10.5), Point3::new(0.0, 1.2, 0.0))
    }

    fn compose<T>(&mut self, view: View, _: f32, draw: impl FnOnce(&Frame<'_>) -> T) -> T {
        let (wisp, smoke, flicker) = (self.wisp(), self.smoke(), 1.0 + 0.12 * scalar::sin(self.seconds * 17.0));
        let hearth = FIRE + Vector3::y() * 0.9;
        let flame = Sprite::new(hearth, Vector2::new(1.5, 1.9)).with_facing(Facing::Axis(Vector3::y()));
        let flame = [flame.with_region(art::flipbook(14.0).region(self.seconds)).with_tint([2.5, 2.5, 2.5, 1.0])];
        let halo = |middle, side: f32, tint| {
            Sprite::new(middle, Vector2::repeat(side)).with_facing(Facing::Eye).with_tint(tint).with_nearer(side / 2.0)
        };
        let halos = [halo(hearth, 6.0 * flicker, [1.2, 0.45, 0.1, 1.0]), halo(wisp, 1.3, [1.5, 4.0, 6.0, 1.0])];
        let flowers: [_; FLOWERS] = std::array::from_fn(|index| {
            let head = Point3::new(3.5, 0.9, 1.0) + heading::direction(index as f32 / FLOWERS as f32 * TAU) * 1.2;
            Sprite::new(head, Vector2::repeat(0.6)).with_facing(Facing::Point(wisp))
        });
        let corner = |index: f32| Point3::new(view.size()[0] as f32 - HEART * (1.0 + 1.1 * index), HEART, 0.0);
        let hearts = [0.0, 1.0, 2.0].map(|index| Sprite::new(corner(index), Vector2::repeat(HEART)));
        let batches = [
            SpriteBatch::new(self.sheets.fir, &self.trees),
            SpriteBatch::new(self.sheets.flower, &flowers),
            SpriteBatch::new(self.sheets.flame, &flame).with_transparency(Transparency::Blend),
            SpriteBatch::new(self.sheets.smoke, &smoke).with_transparency(Transparency::Blend),
            SpriteBatch::new(self.sheets.halo, &halos).with_transparency(Transparency::Glow),
            SpriteBatch::new(self.sheets.heart, &hearts).with_transparency(Transparency::Blend).with_on_screen(true),
        ];
        let lamps =
            [Lamp::new(hearth, FIRELIGHT.map(|it| it * 7.0 * flicker), 12.0), Lamp::new(wisp, [0.5, 1.5, 2.5], 6.0)];

        self.sketch.clear();
        for Sprite { position: head, .. } in flowers {
            self.sketch.line(
                head - Vector3::y() * 0.25,
                head - Vector3::y() * head.y,
                Pen::new([0.02, 0.09, 0.02]).with_width(3.0),
            );
        }
        let pen = Pen::new([0.9; 3]).with_on_top(true);
        self.sketch.label(wisp + Vector3::y() * 0.5, "The flowers face this", pen);
        self.sketch.label(FIRE - Vector3::y() * 0.5, "Flipbooks and a halo", pen);
        draw(
            &Frame::new(view)
                .with_environment(dusk())
                .with_lamps(&lamps)
                .with_sprites(&batches)
                .with_sketch(&self.sketch),
        )
    }

    fn panel(&mut self, ui: &mut egui::Ui) {
        ui.label("Trees and the flame turn about their axes. Halos face the eye, and smoke the picture.");
    }
}

fn dusk() -> Environment {
    let light = Environment::default().with_sun(Vector3::new(-0.6, 0.12, -1.0), [0.5, 0.22, 0.1]);
    let sky = light.with_ambient([0.1, 0.13, 0.24], [0.03; 3]).with_sky([0.02, 0.04, 0.16], [0.3, 0.2, 0.26]);
    sky.with_haze(0.008).with_mist(Mist::new(0.015, 0.3, 1.0)).with_shadow_distance(0.0)
}

fn ground() -> Level {
    const CORNERS: u32 = 40;
    let oval = |middle: Point3<f32>, radii: Vector3<f32>| {
        let corner = |index| middle + heading::direction(index as f32 / CORNERS as f32 * TAU).component_mul(&radii);
        Mesh::new((0..CORNERS).map(corner).collect(), (2..CORNERS).map(|last| [0, last - 1, last]).collect())
    };
    let (grass, mut pond) = (oval(Point3::origin(), Vector3::repeat(600.0)), oval(POND, Vector3::new(3.6, 0.0, 3.0)));
    let mut water = Material::plain([0.35, 0.42, 0.48, 1.0]);
    (water.mirror, water.metallic, water.roughness, pond.material) = (true, 1.0, 0.0, 1);
    Level::new(vec![grass, pond], vec![Material::plain([0.13, 0.26, 0.08, 1.0]), water], Vec::new())
}
