//! The painter's algorithm.

use throng_math::{Affine, Point3, Rng, Vector3};
use throng_render::{Batch, Instance, SpriteBatch, Transparency};

use crate::characters::puppet;
use crate::sprites::{card, white};
use crate::studio::*;

#[test]
fn crossing_panes_swap_their_order_where_they_cross() {
    let Some(mut renderer) = renderer() else { return };
    let pane =
        |slant: f32| rectangle(Point3::new(0.0, 0.0, STAGE), Vector3::new(20.0, 0.0, slant), Vector3::y() * 20.0);
    renderer.set_level(&level([(pane(9.0), glass(RED)), (pane(-9.0), glass(GREEN))], vec![])).unwrap();
    let behind = frame_from(Point3::new(0.0, 0.0, 2.0 * STAGE), Vector3::z());
    for frame in [frame(), behind] {
        let picture = shoot(&mut renderer, &frame);
        assert_color(&picture, [0, 0], [0.5, 0.25, 0.0]);
        assert_color(&picture, [-1, 0], [0.25, 0.5, 0.0]);
    }
}

#[test]
fn a_tangle_of_panes_looks_as_ray_tracing_has_it() {
    let Some(mut renderer) = renderer() else { return };
    let mut rng = Rng::new(2);
    let mut vector = |reach: f32| Vector3::from_fn(|_, _| rng.range(-reach..reach));
    let panes: Vec<_> = (0..12)
        .map(|_| (vector(6.0) + Vector3::z() * STAGE, vector(14.0), vector(14.0), vector(0.5).add_scalar(0.5)))
        .collect();
    let props =
        panes.iter().map(|&(middle, right, up, color)| (rectangle(middle.into(), right, up), glass(color.into())));
    renderer.set_level(&level(props, vec![])).unwrap();
    let (picture, mut deep_pixels) = (shoot(&mut renderer, &frame()), 0);
    for [x, y] in (0..64 * 64).map(|index| [index % 64 - 32, index / 64 - 32]) {
        let ray = Vector3::new(x as f32 + 0.5, y as f32 + 0.5, STAGE);
        // Each hit's depth, how far out on its pane it is, and its colour.
        let hit = |&(middle, right, up, color)| {
            let found: Vector3<f32> = throng_math::Matrix3::from_columns(&[ray, right, up]).try_inverse()? * middle;
            Some((found.x, found.yz().amax(), color)).filter(|hit| hit.1 < 1.05)
        };
        let mut hits: Vec<(f32, f32, Vector3<f32>)> = panes.iter().filter_map(hit).collect();
        hits.sort_by(|a, b| b.0.total_cmp(&a.0));
        if hits.iter().all(|hit| hit.1 < 0.95) && hits.is_sorted_by(|a, b| a.0 > b.0 + 0.003) {
            assert_color(
                &picture,
                [x, y],
                hits.iter().fold(Vector3::zeros(), |behind, hit| (behind + hit.2) / 2.0).into(),
            );
            deep_pixels += usize::from(hits.len() > 2);
        }
    }
    assert!(deep_pixels > 100, "{deep_pixels}");
}

#[test]
fn a_cut_pane_keeps_its_vertex_colours() {
    let Some(mut renderer) = renderer() else { return };
    let mut graded = square([0.0, 0.0, STAGE], 40.0);
    graded.colors = [0.0, 1.0, 1.0, 0.0].map(|red| [red, 0.0, 0.0, 1.0]).into();
    let knives =
        [-8.0, 0.0, 8.0].map(|x| rectangle(Point3::new(x, 19.0, STAGE), Vector3::z() * 30.0, Vector3::y() * 0.1));
    let props = knives.map(|knife| (knife, glass(BLACK))).into_iter().chain([(graded, glass(WHITE))]);
    renderer.set_level(&level(props, vec![])).unwrap();
    let picture = shoot(&mut renderer, &frame());
    for x in -18..18 {
        assert_color(&picture, [x, -7], [(x as f32 + 20.5) / 80.0, 0.0, 0.0]);
    }
}

#[test]
fn sprites_and_characters_are_painted_between_the_panes_that_they_are_between() {
    let Some(mut renderer) = renderer() else { return };
    let panes = [(square([0.0, 0.0, -20.0], 99.0), glass(RED)), (square([0.0, 0.0, -40.0], 99.0), glass(GREEN))];
    renderer.set_level(&level(panes, vec![])).unwrap();
    let sheet = white(&mut renderer);
    let ghost = renderer.add_character(&puppet([(square([0.0; 3], 20.0), glass(BLUE))], 1)).unwrap();
    for (z, color) in [(-10.0, [0.25, 0.125, 0.5]), (-30.0, [0.5, 0.125, 0.25]), (-50.0, [0.5, 0.25, 0.125])] {
        let sprites = [card(z).with_tint([0.0, 0.0, 1.0, 0.5])];
        let sprites = [SpriteBatch::new(sheet, &sprites).with_transparency(Transparency::Blend)];
        let instances = [Instance::new(Affine::standing(Point3::new(0.0, 0.0, z), 0.0, 1.0))];
        let characters = [Batch::new(ghost, &instances, &[Affine::IDENTITY])];
        for frame in [frame().with_sprites(&sprites), frame().with_batches(&characters)] {
            assert_color(&shoot(&mut renderer, &frame), [2, 0], color);
        }
    }
}

#[test]
fn near_ghosts_of_two_kinds_are_sorted_and_far_ones_take_no_more_draw_calls() {
    let Some(mut renderer) = renderer() else { return };
    let kinds =
        [RED, GREEN].map(|color| renderer.add_character(&puppet([(square([0.0; 3], 8.0), glass(color))], 1)).unwrap());
    let calls = [50, 500].map(|count| {
        let place = |turn: usize| Instance::new(Affine::standing(Point3::new(0.0, 0.0, -10.0 - turn as f32), 0.0, 1.0));
        let instances = [0, 1].map(|kind| (0..count).map(|index| place(2 * index + kind)).collect::<Vec<_>>());
        let joints = vec![Affine::IDENTITY; count];
        let batches = [0, 1].map(|kind| Batch::new(kinds[kind], &instances[kind], &joints));
        let (picture, drawn) = renderer.capture(&frame().with_batches(&batches)).unwrap();
        // Two geometric series.
        assert_color(&picture, [1, 0], [2.0 / 3.0, 1.0 / 3.0, 0.0]);
        drawn.draw_calls
    });
    assert_eq!(calls[0], calls[1]);
}
