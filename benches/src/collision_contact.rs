//! `collision.contact`: the distance or depth, normal and points of mixed convex pairs, half of which overlap, beside
//! parry.

use std::hint::black_box;

use anyhow::{Context, Result, ensure};
use parry3d::math::{Pose as TheirPose, Vector};
use parry3d::query;
use parry3d::shape::SharedShape;
use throng_benches::{Bench, Outcome, in_turns};
use throng_collision::{Contact, Pose, Shape};
use throng_math::{Point3, Rng, Vector3, rotation};

const PAIRS: usize = 4_000;
const HULL_POINTS: usize = 16;
/// In metres. Every pair is nearer than this, so each has a full answer.
const REACH: f32 = 10.0;
/// How far our answer may be from the truth, in metres.
const TOLERANCE: f32 = 1e-3;
const REPEATS: usize = 21;

#[derive(Clone, Copy)]
enum Kind {
    Ball,
    Capsule,
    Cuboid,
    Hull,
    Cylinder,
    Cone,
}

const MIXES: [(&str, &[Kind]); 3] = [
    ("balls, capsules, boxes, hulls", &[Kind::Ball, Kind::Capsule, Kind::Cuboid, Kind::Hull]),
    ("with cylinders and cones", &[Kind::Ball, Kind::Capsule, Kind::Cuboid, Kind::Hull, Kind::Cylinder, Kind::Cone]),
    ("boxes and hulls", &[Kind::Cuboid, Kind::Hull]),
];

type Ours = [(Shape<3>, Pose<3>); 2];
type Theirs = [(SharedShape, TheirPose); 2];

pub(crate) fn run(bench: &Bench) -> Result<()> {
    for (input, kinds) in MIXES {
        let (our_pairs, their_pairs) = pairs(kinds)?;
        our_pairs.iter().zip(&their_pairs).try_for_each(|(ours, theirs)| check(ours, theirs)).context(input)?;
        let (ours, theirs) = in_turns(
            REPEATS,
            || our_pairs.iter().for_each(|pair| _ = black_box(our_contact(pair))),
            || their_pairs.iter().for_each(|pair| _ = black_box(their_contact(pair))),
        );
        let [ours, theirs] = [ours, theirs].map(|seconds| seconds * 1e9 / PAIRS as f64);
        bench.report(&Outcome { name: "collision.contact", input, unit: "ns", ours, peer: "parry 0.31", theirs })?;
    }
    Ok(())
}

fn our_contact([(a, at_a), (b, at_b)]: &Ours) -> Option<Contact<3>> {
    a.at(at_a).contact(b.at(at_b), REACH)
}

fn their_contact([(a, at_a), (b, at_b)]: &Theirs) -> Option<query::Contact> {
    query::contact(at_a, &**a, at_b, &**b, REACH).ok().flatten()
}

/// By parry's own support functions, our normal must give our distance, and parry's normal no better a one.
fn check(ours: &Ours, theirs: &Theirs) -> Result<()> {
    let [(a, at_a), (b, at_b)] = theirs;
    let (a, b) = a.as_support_map().zip(b.as_support_map()).context("a shape has no support function")?;
    let separation = |normal: Vector| (b.support_point(at_b, -normal) - a.support_point(at_a, normal)).dot(normal);
    let contact = our_contact(ours).context("we found no contact")?;
    let proved = separation(their_vector(contact.normal));
    ensure!((proved - contact.distance).abs() <= TOLERANCE, "{contact:?} has a true distance of {proved}");
    let peer = their_contact(theirs);
    ensure!(peer.is_none_or(|peer| separation(peer.normal1) <= proved + TOLERANCE), "{peer:?} beats {contact:?}");
    Ok(())
}

fn pairs(kinds: &[Kind]) -> Result<(Vec<Ours>, Vec<Theirs>)> {
    let (mut rng, mut ours, mut theirs) = (Rng::new(1), Vec::new(), Vec::new());
    for index in 0..PAIRS {
        let [a, b] = [(); 2].map(|()| twins(kinds[rng.below(kinds.len() as u32) as usize], &mut rng));
        let ((a, their_a), (b, their_b), should_overlap) = (a?, b?, index % 2 == 0);
        let [(at_a, their_at_a), (at_b, their_at_b)] = loop {
            let poses = [(); 2].map(|()| poses(&mut rng));
            if a.at(&poses[0].0).overlaps(b.at(&poses[1].0)) == should_overlap {
                break poses;
            }
        };
        ours.push([(a, at_a), (b, at_b)]);
        theirs.push([(their_a, their_at_a), (their_b, their_at_b)]);
    }
    Ok((ours, theirs))
}

fn twins(kind: Kind, rng: &mut Rng) -> Result<(Shape<3>, SharedShape)> {
    let [x, y, z] = [(); 3].map(|()| rng.range(0.2..0.8));
    Ok(match kind {
        Kind::Ball => (Shape::ball(x)?, SharedShape::ball(x)),
        Kind::Capsule => (Shape::capsule([[0.0, -y, 0.0], [0.0, y, 0.0]], x)?, SharedShape::capsule_y(y, x)),
        Kind::Cuboid => (Shape::cuboid([2.0 * x, 2.0 * y, 2.0 * z])?, SharedShape::cuboid(x, y, z)),
        Kind::Cylinder => (Shape::cylinder(2.0 * y, x)?, SharedShape::cylinder(y, x)),
        Kind::Cone => (Shape::cone(2.0 * y, x)?, SharedShape::cone(y, x)),
        Kind::Hull => {
            let points = [(); HULL_POINTS].map(|()| Point3::from(vector(rng, 0.8)));
            let theirs = SharedShape::convex_hull(&points.map(|point| their_vector(point.coords)));
            (Shape::convex_hull(&points)?, theirs.context("parry made no hull")?)
        }
    })
}

fn poses(rng: &mut Rng) -> (Pose<3>, TheirPose) {
    let (position, turn) = (vector(rng, 1.5), vector(rng, 2.0));
    (Pose::from_rotation(position, rotation::exp(turn)), TheirPose::new(their_vector(position), their_vector(turn)))
}

fn vector(rng: &mut Rng, reach: f32) -> Vector3<f32> {
    Vector3::from([(); 3].map(|()| rng.range(-reach..reach)))
}

fn their_vector(vector: Vector3<f32>) -> Vector {
    Vector::new(vector.x, vector.y, vector.z)
}
