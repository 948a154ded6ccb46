//! `collision.pairs`: the overlapping pairs among many moving boxes, beside parry's BVH.
//!
//! Parry's tree is kept from frame to frame, and is updated, refitted and improved as rapier's broad phase does it.

use std::hint::black_box;

use anyhow::{Result, ensure};
use parry3d::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace};
use throng_benches::{Bench, Outcome, in_turns};
use throng_collision::BroadPhase;
use throng_math::{Aabb, Point3, Rng, Vector3};

type TheirBox = parry3d::bounding_volume::Aabb;

const BOXES: usize = 10_000;
/// The most that a box moves along an axis from one frame to the next, in metres.
const STEP: f32 = 0.1;
const FRAMES: usize = 8;
const REPEATS: usize = 15;

/// The size of each space in metres, and how many of every hundred boxes are eight times as large.
const SCENES: [(&str, [f32; 3], usize); 3] =
    [("in a cube", [45.0; 3], 0), ("on the ground", [170.0, 0.0, 170.0], 0), ("of mixed sizes", [80.0, 30.0, 80.0], 1)];

pub(crate) fn run(bench: &Bench) -> Result<()> {
    for (input, space, giants) in SCENES {
        let our_frames = frames(space, giants);
        let convert =
            |bounds: &Aabb| TheirBox::new(bounds.min.coords.data.0[0].into(), bounds.max.coords.data.0[0].into());
        let their_frames: Vec<Vec<_>> = our_frames.iter().map(|frame| frame.iter().map(convert).collect()).collect();
        let (mut broad_phase, mut peer) = (BroadPhase::new(), Peer::new(&their_frames[0]));
        for (our_frame, their_frame) in our_frames.iter().zip(&their_frames) {
            let (mut ours, mut theirs) = (Vec::new(), Vec::new());
            broad_phase.for_each_pair(our_frame, |a, b| ours.push((a as u32, b as u32)));
            peer.for_each_pair(their_frame, |a, b| theirs.push((a.min(b), a.max(b))));
            ours.sort_unstable();
            theirs.sort_unstable();
            ensure!(ours == theirs, "{input}: our {} pairs differ from parry's {}", ours.len(), theirs.len());
        }
        let (mut our_sum, mut their_sum) = (0, 0);
        let (ours, theirs) = in_turns(
            REPEATS,
            || our_frames.iter().for_each(|frame| broad_phase.for_each_pair(frame, |a, b| our_sum ^= a + b)),
            || their_frames.iter().for_each(|frame| peer.for_each_pair(frame, |a, b| their_sum ^= a + b)),
        );
        black_box((our_sum, their_sum));
        let [ours, theirs] = [ours, theirs].map(|seconds| seconds * 1e3 / FRAMES as f64);
        bench.report(&Outcome { name: "collision.pairs", input, unit: "ms", ours, peer: "parry 0.31", theirs })?;
    }
    Ok(())
}

/// The boxes go out and back, so that no repeat starts with a jump.
fn frames(space: [f32; 3], giants: usize) -> Vec<Vec<Aabb>> {
    let mut rng = Rng::new(1);
    let courses: Vec<_> = (0..BOXES)
        .map(|index| {
            let start = Point3::from(space.map(|side| rng.range(0.0..side)));
            let step = Vector3::from(space.map(|side| rng.range(-STEP..STEP) * side.min(1.0)));
            let size = Vector3::from([(); 3].map(|()| rng.range(0.5..2.0)));
            (start, step, if index % 100 < giants { size * 8.0 } else { size })
        })
        .collect();
    let frame = |time: f32| {
        courses.iter().map(|(start, step, size)| Aabb::new(start + step * time, start + step * time + size)).collect()
    };
    (0..FRAMES).map(|index| frame(index.min(FRAMES - index) as f32)).collect()
}

struct Peer {
    tree: Bvh,
    workspace: BvhWorkspace,
}

impl Peer {
    fn new(boxes: &[TheirBox]) -> Self {
        Self { tree: Bvh::from_leaves(BvhBuildStrategy::Binned, boxes), workspace: BvhWorkspace::default() }
    }

    fn for_each_pair(&mut self, boxes: &[TheirBox], mut visit: impl FnMut(u32, u32)) {
        for (&bounds, index) in boxes.iter().zip(0..) {
            self.tree.insert_or_update_partially(bounds, index, 0.0);
        }
        self.tree.optimize_incremental(&mut self.workspace);
        self.tree.refit(&mut self.workspace);
        self.tree.traverse_bvtt_single_tree::<false>(&mut self.workspace, &mut visit);
    }
}
