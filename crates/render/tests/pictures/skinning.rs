//! A mesh that the GPU deforms looks like a copy that `throng-animation` has deformed on the CPU.

use throng_animation::skinning::{self, DualTransform};
use throng_math::{Affine, Rng, Transform, UnitQuaternion, Vector3};
use throng_model::{Influences, Mesh, MorphTarget};
use throng_render::{Batch, Picture, Skinning};

use crate::characters::{on_stage, puppet};
use crate::studio::*;

const JOINTS: usize = 12;
const TARGETS: usize = 3;

fn vector(rng: &mut Rng, reach: f32) -> Vector3<f32> {
    Vector3::from_fn(|_, _| rng.range(-reach..reach))
}

/// A card that morph targets bend and that `count` joints move, each corner by its own weights.
fn supple_card(rng: &mut Rng, count: usize) -> Mesh {
    let mut card = square([0.0; 3], 24.0);
    let mut weigh = |_| Influences::new((JOINTS - count..JOINTS).map(|joint| (joint as u16, rng.range(0.1..1.0))));
    card.influences = (0..4).filter_map(&mut weigh).collect();
    for _ in 0..TARGETS {
        let [positions, normals] = [3.0, 0.3].map(|reach| (0..4).map(|_| vector(rng, reach)).collect());
        card.morph_targets.push(MorphTarget::new(positions).with_normals(normals));
    }
    card
}

/// Joints that stretch, shift, and turn by about half a turn, where their quaternions differ in sign.
fn contorted_palette(rng: &mut Rng) -> Vec<Affine> {
    let joint = |_| Transform {
        translation: vector(rng, 8.0),
        rotation: UnitQuaternion::from_scaled_axis(Vector3::z() * -2.2 + vector(rng, 0.9)),
        scale: Vector3::repeat(1.0) + vector(rng, 0.4),
    };
    (0..JOINTS).map(joint).map(|joint| joint.to_affine()).collect()
}

fn deformed(card: &Mesh, weights: &[f32], blend: impl Fn(&Influences) -> Affine) -> Mesh {
    let mut mesh = card.clone();
    skinning::morph(&mut mesh.positions, card.morph_targets.iter().map(|target| &target.positions[..]), weights);
    skinning::morph(&mut mesh.normals, card.morph_targets.iter().map(|target| &target.normals[..]), weights);
    for (vertex, influences) in card.influences.iter().enumerate() {
        let map = on_stage(0.0, 0.0).placement * blend(influences);
        mesh.positions[vertex] = map.transform_point(mesh.positions[vertex]);
        mesh.normals[vertex] = skinning::transform_normal(&map, mesh.normals[vertex]);
    }
    mesh
}

fn differing_pixels(a: &Picture, b: &Picture) -> usize {
    a.pixels.chunks(4).zip(b.pixels.chunks(4)).filter(|(a, b)| a[0].abs_diff(b[0]) > 1).count()
}

#[test]
fn both_kinds_of_skinning_match_the_cpu_and_not_each_other() {
    let (Some(mut on_gpu), Some(mut on_cpu)) = (renderer(), renderer()) else { return };
    let lit = frame().with_environment(sun_from(Vector3::new(0.3, 0.4, 1.0)));
    let mut rng = Rng::new(7);
    for count in [2, 4, 8, 8, 8] {
        let (card, palette) = (supple_card(&mut rng, count), contorted_palette(&mut rng));
        let duals: Vec<_> = palette.iter().copied().map(DualTransform::from).collect();
        let weights = [(); TARGETS].map(|()| rng.range(-1.0..1.0));
        let id = on_gpu.add_character(&puppet([(card.clone(), paint(WHITE))], JOINTS)).unwrap();

        let [linear, dual] = [Skinning::Linear, Skinning::DualQuaternion].map(|method| {
            let expected = deformed(&card, &weights, |influences| match method {
                Skinning::Linear => skinning::linear_blend(&palette, influences.iter()),
                _ => skinning::dual_quaternion_blend(&duals, influences.iter()),
            });
            on_cpu.set_level(&level([(expected, paint(WHITE))], vec![])).unwrap();

            // The one that shows comes second, so that it is found only by counting past the first.
            let instances = [on_stage(999.0, 0.0), on_stage(0.0, 0.0)];
            let (joints, weights) = ([&[Affine::IDENTITY; JOINTS], &palette[..]].concat(), [[0.0; TARGETS], weights]);
            let batch = Batch::new(id, &instances, &joints).with_morph_weights(weights.as_flattened());
            let picture = shoot(&mut on_gpu, &lit.with_batches(&[batch.with_skinning(method)]));
            assert!(differing_pixels(&picture, &shoot(&mut on_cpu, &lit)) <= 1, "{method:?} with {count} joints");
            picture
        });
        assert!(differing_pixels(&linear, &dual) > 10);
    }
}
