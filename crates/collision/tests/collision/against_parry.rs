//! Every pair of shapes against parry, in both dimensions.
//!
//! Parry's iterations sometimes stop short. No disagreement is excused for that: each is settled by a slow search that
//! uses nothing of ours.

use throng_collision::Motion;
use throng_math::Rng;

use crate::specimens::vector;

/// In metres, for what is proved.
const PROVED: f32 = 5e-4;
/// In metres, for what parry finds by iterating.
const AGREED: f32 = 5e-3;
const TRIALS: usize = 24;
/// How many directions or times a slow search tries.
const LOOKS: u16 = 2000;

fn pairs(first: &[&'static str], second: &[&'static str], trials: usize) -> Vec<[&'static str; 2]> {
    first.iter().flat_map(|&a| second.iter().map(move |&b| [a, b])).collect::<Vec<_>>().repeat(trials)
}

macro_rules! suite {
    ($dimension:ident) => {
        mod $dimension {
            use self::parry::query::{self, ShapeCastOptions};
            use super::*;
            use crate::specimens::$dimension::*;

            /// The signed distance is the widest separation in any direction. This climbs to it from many starts.
            fn widest(separation: impl Fn(parry::math::Vector) -> f32, rng: &mut Rng) -> f32 {
                let mut climb = || {
                    let (mut best, mut most, mut stride) = (theirs(vector(rng, 1.0)), f32::NEG_INFINITY, 1.0);
                    for _ in 0..LOOKS {
                        let direction = (best + theirs(vector(rng, stride))).normalize();
                        if separation(direction) > most {
                            (best, most) = (direction, separation(direction));
                        }
                        stride *= 0.996;
                    }
                    most
                };
                (0..12).map(|_| climb()).fold(f32::NEG_INFINITY, f32::max)
            }

            #[test]
            fn convex_contacts_agree() {
                let mut rng = Rng::new(1);
                for kinds in pairs(CONVEX, CONVEX, TRIALS) {
                    let [(a, their_a), (b, their_b)] = kinds.map(|kind| twins(kind, &mut rng));
                    let [(at_a, their_at_a), (at_b, their_at_b)] = [(); 2].map(|()| poses(&mut rng, 1.0));
                    let ours = a.at(&at_a).contact(b.at(&at_b), f32::INFINITY).unwrap();
                    let separation = |normal: parry::math::Vector| {
                        let far = their_a.as_support_map().unwrap().support_point(&their_at_a, normal);
                        (their_b.as_support_map().unwrap().support_point(&their_at_b, -normal) - far).dot(normal)
                    };
                    let proved = separation(theirs(ours.normal));
                    assert!((proved - ours.distance).abs() < PROVED, "{kinds:?} {ours:?} is truly {proved}");
                    assert!((ours.points[1] - ours.points[0] - ours.normal * ours.distance).norm() < 1e-5);
                    for (placed, point) in [a.at(&at_a), b.at(&at_b)].into_iter().zip(ours.points) {
                        let (dot, at) =
                            (throng_collision::Shape::ball(0.0).unwrap(), throng_collision::Pose::at(point));
                        assert!(placed.distance(dot.at(&at)).abs() < AGREED, "{kinds:?} {ours:?} is off a shape");
                    }
                    assert_eq!(a.at(&at_a).overlaps(b.at(&at_b)), ours.distance <= 0.0, "{kinds:?} {ours:?}");

                    let peer = query::contact(&their_at_a, &*their_a, &their_at_b, &*their_b, 100.0).unwrap();
                    let no_better = |peer: &query::Contact| separation(peer.normal1) <= ours.distance + PROVED;
                    assert!(peer.as_ref().is_none_or(no_better), "{kinds:?} {ours:?} {peer:?}");
                    if !peer.is_some_and(|peer| (peer.dist - ours.distance).abs() < AGREED) {
                        let truth = widest(separation, &mut Rng::new(4));
                        println!(
                            "{kinds:?}: ours {}, parry's {:?}, truly {truth}",
                            ours.distance,
                            peer.map(|peer| peer.dist)
                        );
                        assert!((-PROVED..AGREED).contains(&(ours.distance - truth)), "{kinds:?} {ours:?} {truth}");
                    }
                }
            }

            #[test]
            fn composite_distances_agree() {
                let (mut rng, all, mut counts) = (Rng::new(2), [CONVEX, COMPOSITE].concat(), [0; 2]);
                for kinds in [pairs(COMPOSITE, &all, 10), pairs(CONVEX, COMPOSITE, 10)].concat() {
                    let [(a, their_a), (b, their_b)] = kinds.map(|kind| twins(kind, &mut rng));
                    let [(at_a, their_at_a), (at_b, their_at_b)] = [(); 2].map(|()| poses(&mut rng, 1.8));
                    let ours = a.at(&at_a).distance(b.at(&at_b));
                    let peer = query::distance(&their_at_a, &*their_a, &their_at_b, &*their_b).unwrap().distance;
                    let is_underground = kinds.contains(&"height field") && ours < 0.0;
                    assert!(is_underground || (ours.max(0.0) - peer).abs() < AGREED, "{kinds:?} {ours} {peer}");
                    assert_eq!(a.at(&at_a).overlaps(b.at(&at_b)), ours <= 0.0, "{kinds:?} {ours}");
                    counts[usize::from(ours > 0.0)] += 1;
                }
                assert!(counts.iter().all(|&count| count > 50), "{counts:?}");
            }

            #[test]
            fn times_of_impact_agree() {
                let (mut rng, all) = (Rng::new(3), [CONVEX, COMPOSITE].concat());
                let mut hits = 0;
                for kinds in pairs(&all, &all, 5) {
                    let [(a, their_a), (b, their_b)] = kinds.map(|kind| twins(kind, &mut rng));
                    let [(at_a, their_at_a), (at_b, their_at_b)] = [6.0, 0.5].map(|reach| poses(&mut rng, reach));
                    if a.at(&at_a).overlaps(b.at(&at_b)) {
                        continue;
                    }
                    let travel = vector(&mut rng, 2.0) - at_a.position().coords * 1.5;
                    let ours = a.at(&at_a).time_of_impact(&Motion::along(travel), b.at(&at_b), &Motion::STILL);
                    if let Some(ours) = ours {
                        let moved = at_a.moved_by(travel * ours.t);
                        let is_underground = |gap: f32| kinds.contains(&"height field") && gap < 0.0;
                        let gap = a.at(&moved).distance(b.at(&at_b));
                        assert!(gap.abs() < PROVED || is_underground(gap), "{kinds:?} {gap}");
                        hits += 1;
                    }
                    let (still, options) = (Default::default(), ShapeCastOptions::with_max_time_of_impact(1.0));
                    let peer = query::cast_shapes(
                        &their_at_a,
                        theirs(travel),
                        &*their_a,
                        &their_at_b,
                        still,
                        &*their_b,
                        options,
                    );
                    let times = [ours.map(|hit| hit.t), peer.unwrap().map(|hit| hit.time_of_impact)];
                    if (times[0].unwrap_or(1.0) - times[1].unwrap_or(1.0)).abs() > 2e-3 {
                        let gap_at = |time: f32| {
                            let mut moved = their_at_a;
                            moved.translation += theirs(travel) * time;
                            query::distance(&moved, &*their_a, &their_at_b, &*their_b).unwrap().distance
                        };
                        let end = times[0].unwrap_or(1.0);
                        println!("{kinds:?}: times {times:?}, gaps {:?}", times.map(|time| time.map(gap_at)));
                        let mut earlier = (0..LOOKS).map(|look| (end - 1e-3) * f32::from(look) / f32::from(LOOKS));
                        assert!(earlier.all(|time| gap_at(time) > 0.0), "{kinds:?} {times:?} is late");
                        assert!(ours.is_none() || gap_at(end) < PROVED, "{kinds:?} {times:?} is early");
                    }
                }
                assert!(hits > 200, "{hits}");
            }
        }
    };
}

suite!(planar);
suite!(solid);
