use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI};

use throng_collision::sprite::{BitMask, PlacedMask, SpriteError};
use throng_math::{Point2, Rng, Vector2, scalar};

type Rectangle = [Vector2<f64>; 4];

struct Specimen {
    mask: BitMask,
    position: Point2<f32>,
    angle: f32,
    scale: [f32; 2],
}

impl Specimen {
    /// About a dozen solid pixels, on a mask that is small or else several words wide.
    fn random(rng: &mut Rng, centre: Point2<f32>) -> Self {
        let (width, height) = (if rng.chance(0.7) { 1 + rng.below(9) } else { 60 + rng.below(80) }, 1 + rng.below(7));
        let mask = BitMask::from_fn(width, height, |_, _| rng.chance(12.0 / (width * height) as f32)).unwrap();
        let scale = [(); 2].map(|()| rng.range(0.2..2.5) * if rng.chance(0.3) { -1.0 } else { 1.0 });
        Self {
            mask,
            position: centre + Vector2::from_fn(|_, _| rng.range(-5.0..5.0)),
            angle: rng.range(-PI..PI),
            scale,
        }
    }

    fn placed(&self) -> PlacedMask<'_> {
        self.mask.at(self.position).with_rotation(self.angle).with_scale(self.scale[0], self.scale[1])
    }

    /// Every solid pixel in the world, less `inset` pixels on each side.
    fn rectangles(&self, inset: f64) -> Vec<Rectangle> {
        let ([width, height], (sin, cos)) = (self.mask.size(), scalar::sin_cos(self.angle));
        let world = |x: f64, y: f64| {
            let right = Vector2::new(cos, sin).cast() * (x - f64::from(width) / 2.0) * f64::from(self.scale[0]);
            let up = Vector2::new(-sin, cos).cast() * (f64::from(height) / 2.0 - y) * f64::from(self.scale[1]);
            self.position.coords.cast() + right + up
        };
        let corners = [[inset, inset], [1.0 - inset, inset], [1.0 - inset, 1.0 - inset], [inset, 1.0 - inset]];
        let solid =
            (0..width * height).map(|index| (index % width, index / width)).filter(|&(x, y)| self.mask.get(x, y));
        solid.map(|(x, y)| corners.map(|[u, v]| world(f64::from(x) + u, f64::from(y) + v))).collect()
    }
}

/// By separating axes, for every two pixels.
fn any_overlap(first: &[Rectangle], second: &[Rectangle]) -> bool {
    let before = |a: &Rectangle, b: &Rectangle, axis| a.iter().all(|p| b.iter().all(|q| (q - p).dot(&axis) >= 0.0));
    let apart = |a: &Rectangle, b: &Rectangle| (0..4).any(|edge| before(a, b, a[(edge + 1) % 4] - a[edge]));
    first.iter().any(|a| second.iter().any(|b| !apart(a, b) && !apart(b, a)))
}

fn assert_agrees_with_brute_force(seed: u64, arrange: impl Fn(&mut Specimen, &mut Specimen)) {
    let (mut rng, mut hits) = (Rng::new(seed), 0);
    for centre in [Point2::origin(), Point2::new(30_000.0, -8_000.0)].repeat(1000) {
        let [mut a, mut b] = [(); 2].map(|()| Specimen::random(&mut rng, centre));
        arrange(&mut a, &mut b);
        let [surely, maybe] = [0.002, 1e-5].map(|inset| any_overlap(&a.rectangles(inset), &b.rectangles(inset)));
        for found in [a.placed().overlaps(&b.placed()), b.placed().overlaps(&a.placed())] {
            assert!((surely..=maybe).contains(&found), "{:?} and {:?}", a.placed(), b.placed());
        }
        hits += u32::from(surely);
    }
    assert!((200..1800).contains(&hits), "{hits}");
}

#[test]
fn turned_scaled_and_mirrored_masks_agree_with_brute_force() {
    assert_agrees_with_brute_force(1, |_, _| {});
}

#[test]
fn masks_with_the_same_axes_agree_with_brute_force() {
    assert_agrees_with_brute_force(2, |a, b| (a.angle, a.scale) = (b.angle, b.scale));
}

#[test]
fn masks_on_one_grid_agree_with_brute_force() {
    assert_agrees_with_brute_force(3, |a, b| {
        for (specimen, mirror) in [(a, 1.0), (b, -1.0)] {
            (specimen.position, specimen.scale) =
                (specimen.position.map(f32::round), [1.0_f32.copysign(specimen.angle * mirror), 1.0]);
            specimen.angle = 0.0;
        }
    });
}

#[test]
fn a_mask_contains_the_points_of_its_solid_pixels() {
    let mut rng = Rng::new(4);
    for _ in 0..2000 {
        let specimen = Specimen::random(&mut rng, Point2::origin());
        let point = specimen.position + Vector2::from_fn(|_, _| rng.range(-3.0..3.0));
        let holds = |a: &Rectangle| (0..4).all(|i| (a[(i + 1) % 4] - a[i]).dot(&(point.coords.cast() - a[i])) > 0.0);
        assert_eq!(specimen.placed().contains(point), specimen.rectangles(0.0).iter().any(holds));
    }
}

#[test]
fn tiles_that_touch_do_not_overlap_at_any_quarter_turn() {
    let tile = BitMask::from_fn(100, 100, |_, _| true).unwrap();
    let at = |x| tile.at(Point2::new(x, 0.3)).with_scale(0.1, 0.1);
    for angle in [0.0, FRAC_PI_2, PI, -FRAC_PI_2] {
        assert_eq!([10.7, 10.699].map(|x| at(x).with_rotation(angle).overlaps(&at(0.7))), [false, true]);
    }
}

#[test]
fn thin_lines_cannot_cross_between_samples() {
    let diagonal = BitMask::from_fn(70, 70, |x, y| x == y).unwrap();
    let hair = BitMask::from_fn(200, 1, |_, _| true).unwrap();
    for shift in 0..20 {
        let hair = hair.at(Point2::new(0.05 + shift as f32 * 0.37, 0.0)).with_rotation(FRAC_PI_4).with_scale(1.0, 0.01);
        assert!(hair.overlaps(&diagonal.at(Point2::origin())));
    }
}

#[test]
fn a_speck_is_found_on_a_vast_pixel_without_allocating() {
    let board = BitMask::from_fn(3, 3, |x, y| (x + y) % 2 == 0).unwrap();
    let vast = board.at(Point2::origin()).with_scale(1e12, 1e12);
    let allocations = allocation_counter::measure(|| {
        let found = [0.0, 1e12].map(|x| board.at(Point2::new(x + 2e11, 2e11)).with_rotation(1.0).overlaps(&vast));
        assert!(found == [true, false] && vast.overlaps(&vast));
    });
    assert_eq!(allocations.count_total, 0);
}

#[test]
fn senseless_placements_cover_nothing() {
    let [full, empty] = [4, 0].map(|width| BitMask::from_fn(width, 4, |_, _| true).unwrap());
    let good = full.at(Point2::origin());
    let odd = [f32::NAN, f32::INFINITY]
        .map(|bad| [full.at(Point2::new(bad, 0.0)), good.with_rotation(bad), good.with_scale(1.0, bad)]);
    for bad in odd.into_iter().flatten().chain([good.with_scale(0.0, 1.0), empty.at(Point2::origin())]) {
        assert!(!bad.overlaps(&good) && !good.overlaps(&bad) && !bad.overlaps(&bad), "{bad:?}");
        assert!(!bad.contains(Point2::origin()), "{bad:?}");
    }
    assert!(!good.overlaps(&full.at(Point2::new(f32::MAX, 0.0))));
}

#[test]
fn a_mask_is_read_from_alpha_and_bad_pictures_are_refused() {
    let rgba = [[9, 9, 9, 127], [0, 0, 0, 128], [0, 0, 0, 255], [255, 255, 255, 0]].concat();
    let mask = BitMask::from_alpha(2, 2, &rgba, 128).unwrap();
    assert_eq!(
        [(0, 0), (1, 0), (0, 1), (1, 1), (2, 0)].map(|(x, y)| mask.get(x, y)),
        [false, true, true, false, false]
    );
    assert_eq!(BitMask::from_alpha(3, 2, &rgba, 1), Err(SpriteError::PixelCount { width: 3, height: 2, bytes: 16 }));
    assert_eq!(BitMask::from_fn(u32::MAX, 1, |_, _| true), Err(SpriteError::TooLarge(u32::MAX, 1)));
}
