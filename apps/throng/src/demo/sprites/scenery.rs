//! What stands behind the game. It is at its true distance, so perspective gives the parallax.

use throng_math::{Point2, Rng, Vector2};
use throng_render::Sprite;

use super::art::{Art, Cel, PIXEL};
use super::course;
use super::game::Figure;

impl Figure<'_> {
    /// Its sprite, `z` metres in front of the plane of play.
    pub(super) fn sprite(&self, z: f32) -> Sprite {
        let [_, _, width, height] = self.cel.region;
        let size = Vector2::new(width, height).cast::<f32>().component_mul(&self.stretch) * PIXEL;
        Sprite::new(self.middle.coords.push(z).into(), size).with_region(self.cel.region).with_rotation(self.rotation)
    }
}

pub(super) fn sprites(art: &Art) -> Vec<Sprite> {
    let (mut rng, mut sprites) = (Rng::new(3), Vec::new());
    let mut plant = |rng: &mut Rng, cel: &Cel, foot: Point2<f32>, z: f32, scale: f32| {
        let foot = foot + Vector2::x() * rng.range(-0.2..0.2);
        sprites.push(Figure::standing(cel, foot, [scale; 2]).sprite(z + rng.range(0.0..0.3)));
    };
    for (lawn, index) in course::lawns().zip(0..) {
        if index % 6 == 2 {
            let scale = rng.range(0.8..1.1);
            plant(&mut rng, &art.trees[index / 6 % art.trees.len()], lawn, course::BACK + 0.1, scale);
        } else if rng.chance(0.15) {
            plant(&mut rng, &art.bush, lawn, course::BACK + 0.6, 0.8);
        } else if rng.chance(0.6) {
            let z = rng.range(-1.4..-0.5);
            plant(&mut rng, &art.flowers[index % art.flowers.len()], lawn, z, 0.8);
        }
    }
    // Each row has its picture, its distance, and the ranges of its height above the water and of its scale.
    let rows = [
        (&art.hill, 24.0, -1.0..0.0, 1.3..2.0),
        (&art.hill, 45.0, -1.0..0.0, 2.2..3.2),
        (&art.mountain, 110.0, -1.0..0.0, 4.5..7.5),
        (&art.cloud, 80.0, 13.0..24.0, 2.5..4.0),
    ];
    for (cel, distance, heights, scales) in rows {
        let mut x = -2.0 * distance;
        while x < course::LENGTH as f32 + 2.0 * distance {
            let (height, scale, z) = (rng.range(heights.clone()), rng.range(scales.clone()), rng.range(0.9..1.1));
            plant(&mut rng, cel, Point2::new(x, course::WATER + height), -distance * z, scale);
            x += distance * rng.range(0.25..0.55);
        }
    }
    sprites
}
