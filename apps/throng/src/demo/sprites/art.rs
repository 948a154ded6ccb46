//! Every picture in the game, painted when it starts. Lengths here are in pixels.

use anyhow::Result;
use throng_collision::sprite::BitMask;
use throng_math::{Rng, scalar};

use super::canvas::{Canvas, Color, shade};

/// In metres.
pub(super) const PIXEL: f32 = 1.0 / 16.0;
const SHEET_WIDTH: u32 = 512;
/// Keeps neighbours on the sheet out of each other's mipmaps.
const GUTTER: u32 = 4;

const INK: Color = 0x2a1e33;
const FUR: [Color; 3] = [0xc4502a, 0xef7d32, 0xffa64d];
const CREAM: [Color; 2] = [0xe8cfa8, 0xfff3dc];
const GOLD: [Color; 4] = [0xc77c11, 0xf2b01e, 0xffd945, 0xfff7b0];
const SLIME: [Color; 4] = [0x5d2f96, 0x8444c4, 0xa968e6, 0xd9adff];
const STEEL: [Color; 3] = [0x59627a, 0x8f9bb3, 0xd5deeb];
const LEAVES: [Color; 4] = [0x1f5f45, 0x2f8347, 0x52a84a, 0x8fd05a];
const SOIL: [Color; 3] = [0x6b4230, 0x8a5a3b, 0xa9764b];

/// A picture on the sheet, and its solid pixels.
pub(super) struct Cel {
    pub(super) region: [u32; 4],
    pub(super) mask: BitMask,
}

pub(super) struct Art {
    pub(super) sheet: Canvas,
    pub(super) standing: Cel,
    pub(super) running: Vec<Cel>,
    pub(super) flag: Vec<Cel>,
    pub(super) flowers: Vec<Cel>,
    pub(super) trees: Vec<Cel>,
    pub(super) coin: Cel,
    pub(super) slime: Cel,
    pub(super) saw: Cel,
    pub(super) spark: Cel,
    pub(super) bush: Cel,
    pub(super) cloud: Cel,
    pub(super) hill: Cel,
    pub(super) mountain: Cel,
}

impl Art {
    pub(super) fn new() -> Result<Self> {
        let (mut sheet, mut rng) = (Canvas::new(SHEET_WIDTH, 256), Rng::new(1));
        let (mut left, mut top, mut bottom) = (0, 0, 0);
        let mut add = |canvas: Canvas| -> Result<Cel> {
            let [width, height] = canvas.size;
            if left + width > SHEET_WIDTH {
                (left, top) = (0, bottom + GUTTER);
            }
            let region = [left, top, width, height];
            sheet.stamp(&canvas, [left, top]);
            (left, bottom) = (left + width + GUTTER, bottom.max(top + height));
            Ok(Cel { region, mask: BitMask::from_fn(width, height, |x, y| canvas.get(x, y).is_some())? })
        };
        let phases = |count: u8| (0..count).map(move |step| f32::from(step) / f32::from(count) * std::f32::consts::TAU);
        Ok(Self {
            standing: add(fox(0.0, 0.0))?,
            running: phases(6).map(|phase| add(fox(phase, 3.5))).collect::<Result<_>>()?,
            flag: phases(4).map(|phase| add(flag(phase))).collect::<Result<_>>()?,
            flowers: [0xff6b81, 0xfff3dc, 0xffd945]
                .into_iter()
                .map(|color| add(flower(color)))
                .collect::<Result<_>>()?,
            coin: add(coin())?,
            slime: add(slime())?,
            saw: add(saw())?,
            spark: add(spark())?,
            bush: add(bush(&mut rng))?,
            trees: (0..3).map(|_| add(tree(&mut rng))).collect::<Result<_>>()?,
            cloud: add(cloud())?,
            hill: add(hill(&mut rng))?,
            mountain: add(mountain())?,
            sheet,
        })
    }
}

/// The hero, facing right, with legs that swing `stride` either way.
fn fox(phase: f32, stride: f32) -> Canvas {
    let (mut canvas, (swing, lift)) = (Canvas::new(26, 24), scalar::sin_cos(phase));
    canvas.ball([6.5, 15.5 + swing], [5.0, 2.8], &FUR);
    canvas.ball([3.5, 15.0 + swing], [2.2, 2.0], &CREAM);
    for side in [-1.0, 1.0] {
        let foot = [13.0 + side * (1.5 + swing * stride), 21.2 - (side * lift * stride * 0.5).max(0.0)];
        canvas.ball(foot, [2.0, 2.0], &[0x5a3030, 0x7a4030]);
    }
    canvas.ball([13.0, 16.5], [4.0, 4.5], &FUR);
    canvas.ball([14.5, 17.0], [2.0, 3.0], &CREAM);
    canvas.rectangle([9.0, 12.0, 9.0, 2.0], 0x2a9fd6);
    canvas.ball([10.5, 4.0], [1.8, 3.2], &FUR);
    canvas.ball([16.5, 4.0], [1.8, 3.2], &FUR);
    canvas.ball([13.5, 8.5], [5.5, 4.3], &FUR);
    canvas.ball([17.5, 10.5], [3.6, 1.8], &CREAM);
    for feature in [[13.0, 7.0, 1.0, 2.0], [17.0, 7.0, 1.0, 2.0], [20.0, 9.0, 1.0, 1.0]] {
        canvas.rectangle(feature, INK);
    }
    canvas.outlined(INK)
}

fn flag(phase: f32) -> Canvas {
    let mut canvas = Canvas::new(40, 56);
    canvas.paint(|x, y| {
        let (out, wave) = ((x - 21.0) / 18.0, scalar::sin(x * 0.4 - phase));
        let is_cloth = out > 0.0 && (y - 14.0 - wave * out * 2.0).abs() < 7.0 * (1.0 - out);
        is_cloth.then(|| shade(&[0xc42847, 0xf0435a], wave * 0.5 + 0.6))
    });
    canvas.rectangle([19.0, 5.0, 2.0, 51.0], CREAM[1]);
    canvas.ball([20.0, 4.0], [2.6, 2.6], &GOLD);
    canvas.ball([20.0, 56.0], [6.0, 4.0], &STEEL);
    canvas.outlined(INK)
}

fn flower(petals: Color) -> Canvas {
    let mut canvas = Canvas::new(7, 9);
    canvas.rectangle([3.0, 3.0, 1.0, 6.0], LEAVES[1]);
    canvas.rectangle([4.0, 6.0, 2.0, 1.0], LEAVES[2]);
    canvas.ball([3.5, 2.5], [2.2, 2.2], &[petals]);
    canvas.rectangle([3.0, 2.0, 1.0, 1.0], GOLD[0]);
    canvas
}

fn coin() -> Canvas {
    let mut canvas = Canvas::new(12, 12);
    canvas.ball([6.0, 6.0], [5.0, 5.0], &GOLD);
    canvas.rectangle([5.0, 4.0, 2.0, 4.0], GOLD[0]);
    canvas.outlined(0x6e3f0c)
}

fn slime() -> Canvas {
    let mut canvas = Canvas::new(18, 13);
    canvas.ball([9.0, 9.0], [8.0, 8.0], &SLIME);
    canvas.rectangle([2.0, 12.0, 14.0, 1.0], INK);
    for left in [8.0, 12.0] {
        canvas.rectangle([left, 5.0, 2.0, 3.0], 0xffffff);
        canvas.rectangle([left + 1.0, 6.0, 1.0, 2.0], INK);
    }
    canvas.outlined(INK)
}

fn saw() -> Canvas {
    let mut canvas = Canvas::new(28, 28);
    canvas.cog(8.0, [8.0, 13.5], STEEL[2]);
    canvas.ball([14.0, 14.0], [7.0, 7.0], &STEEL[..2]);
    canvas.ball([14.0, 14.0], [2.5, 2.5], &[0xf0435a]);
    canvas.outlined(INK)
}

fn spark() -> Canvas {
    let mut canvas = Canvas::new(5, 5);
    canvas.paint(|x, y| ((x - 2.5).abs() + (y - 2.5).abs() <= 2.0).then_some(0xffffff));
    canvas
}

/// Clumps of leaves round a middle, the lowest in front.
fn foliage(canvas: &mut Canvas, rng: &mut Rng, middle: [f32; 2], spread: [f32; 2], radius: f32) {
    for clump in 0..14_u8 {
        let down = f32::from(clump) / 6.5 - 1.0;
        let across = rng.range(0.2..1.0) * (1.1 - down * down).sqrt() * if clump % 2 == 0 { 1.0 } else { -1.0 };
        canvas.ball([middle[0] + across * spread[0], middle[1] + down * spread[1]], [radius, radius * 0.85], &LEAVES);
    }
    canvas.speckle(rng, 0.04, LEAVES[1]);
}

fn bush(rng: &mut Rng) -> Canvas {
    let mut canvas = Canvas::new(36, 16);
    foliage(&mut canvas, rng, [18.0, 11.0], [10.0, 4.0], 6.0);
    canvas.outlined(0x174538)
}

fn tree(rng: &mut Rng) -> Canvas {
    let mut canvas = Canvas::new(60, 76);
    canvas.paint(|x, y| {
        let across = (x - 30.0) / (3.0 + (y - 68.0).max(0.0) * 0.4);
        (y > 30.0 && across.abs() < 1.0).then(|| shade(&SOIL, 0.45 - across * 0.5))
    });
    foliage(&mut canvas, rng, [30.0, 26.0], [17.0, 14.0], 11.0);
    canvas.outlined(0x174538)
}

fn cloud() -> Canvas {
    let mut canvas = Canvas::new(72, 24);
    for [x, y, radius] in
        [[44.0, 13.0, 10.0], [30.0, 12.0, 11.0], [57.0, 19.0, 8.0], [15.0, 19.0, 9.0], [36.0, 21.0, 12.0]]
    {
        canvas.ball([x, y], [radius * 1.3, radius], &[0xd5e3f7, 0xf4f8ff, 0xffffff]);
    }
    canvas
}

fn hill(rng: &mut Rng) -> Canvas {
    let mut canvas = Canvas::new(160, 56);
    canvas.ball([80.0, 70.0], [80.0, 68.0], &[0x2c7a52, 0x358a54, 0x439a56, 0x56ab59, 0x6cba5e]);
    canvas.speckle(rng, 0.01, LEAVES[1]);
    canvas
}

fn mountain() -> Canvas {
    let mut canvas = Canvas::new(160, 80);
    canvas.paint(|x, y| {
        let crag = |along: f32| 2.0 * scalar::sin(along * 0.23) + scalar::sin(along * 0.61);
        let shades = if y < 24.0 + 2.0 * crag(x * 2.0) { [0xb9c6ea, 0xffffff] } else { [0x4a5591, 0x6f7bb5] };
        (y > (x - 80.0).abs() + crag(x) + 3.0).then(|| shades[usize::from(x < 80.0 + y * 0.2 + 1.5 * crag(y))])
    });
    canvas
}

/// The textures of the land, a metre each: grass from above, a bank with grass hanging over it, soil, and planks.
pub(super) fn land() -> [Canvas; 4] {
    let mut rng = Rng::new(2);
    let [mut grass, mut bank, mut soil, mut planks] = [(); 4].map(|()| Canvas::new(16, 16));
    grass.paint(|_, _| Some(shade(&[0x62b84c, 0x6fc450, 0x6fc450, 0x7fd058], rng.unit())));
    soil.paint(|_, _| Some(SOIL[1]));
    soil.speckle(&mut rng, 0.07, SOIL[0]);
    for pebble in [[4.0, 12.0], [12.0, 7.0]] {
        soil.ball(pebble, [2.2, 1.6], &SOIL);
    }
    bank.stamp(&soil, [0, 0]);
    bank.paint(|x, y| {
        let fringe = 4.5 + 1.4 * scalar::sin(x * std::f32::consts::FRAC_PI_4);
        (y < fringe + 1.0).then(|| if y < fringe { shade(&LEAVES[1..], 1.0 - y / fringe) } else { SOIL[0] })
    });
    planks.paint(|x, y| {
        Some(if x % 8.0 < 1.0 || y > 15.0 { SOIL[0] } else { shade(&[0xc8934f, 0xd9a85f], rng.unit() + 0.3) })
    });
    [grass, bank, soil, planks]
}
