//! How a clip's end meets its start, measured at the character's own vertices.

use throng_animation::Clip;
use throng_math::{Point3, Vector3};

use super::{Character, Posed};

/// How many times a second velocities are measured...
const STEP_RATE: f32 = 30.0;

/// ...but in no fewer steps than this in one clip...
const FEWEST_STEPS: usize = 8;

/// ...and no more than this.
const MOST_STEPS: usize = 256;

/// A vertex, and the length of something that happens to it.
#[derive(Clone, Copy, Default)]
pub(super) struct Worst {
    pub(super) mesh: usize,
    pub(super) vertex: usize,
    pub(super) length: f32,
}

/// A clip with a length, as a loop on a character that has vertices and has passed its check.
pub(super) struct Seam<'a> {
    character: &'a Character,
    clip: &'a Clip,
    steps: usize,
}

/// A vector for each vertex of each mesh.
type Field = Vec<Vec<Vector3<f32>>>;

impl<'a> Seam<'a> {
    pub(super) fn new(character: &'a Character, clip: &'a Clip) -> Self {
        let steps = ((clip.period() * STEP_RATE).round() as usize).clamp(FEWEST_STEPS, MOST_STEPS);
        Self { character, clip, steps }
    }

    /// The furthest that a vertex jumps. The travel of the whole body over the ground doesn't count.
    pub(super) fn gap(&self) -> Worst {
        let mut moves = self.moves(0, self.steps);
        let along = |axis: usize| median(moves.iter().flatten().map(|moved| moved[axis]).collect());
        let travel = Vector3::new(along(0), 0.0, along(2));
        moves.iter_mut().flatten().for_each(|moved| *moved -= travel);
        longest(&moves)
    }

    /// The most that a vertex's velocity changes at the seam, in units a second.
    pub(super) fn jolt(&self) -> Worst {
        let (mut changes, before) = (self.moves(0, 1), self.moves(self.steps - 1, self.steps));
        for (change, before) in changes.iter_mut().flatten().zip(before.iter().flatten()) {
            *change = (*change - before) / self.step_time();
        }
        longest(&changes)
    }

    /// The most that one vertex's velocity changes inside the clip. A key may fall within a step, so that step is
    /// passed over and those on either side are compared.
    pub(super) fn inner_jolt(&self, Worst { mesh, vertex, .. }: Worst) -> f32 {
        let place = |step: usize| self.posed(step).vertices_of(&self.character.meshes[mesh])[vertex];
        let places: Vec<Point3<f32>> = (0..=self.steps).map(place).collect();
        let changes = places.array_windows().map(|[a, b, c, d]| ((d - c) - (b - a)).norm());
        changes.fold(0.0, f32::max) / self.step_time()
    }

    fn moves(&self, from: usize, to: usize) -> Field {
        let [from, to] = [from, to].map(|step| self.posed(step));
        let meshes = from.vertices().zip(to.vertices());
        meshes.map(|(from, to)| from.iter().zip(to).map(|(from, to)| to - from).collect()).collect()
    }

    fn posed(&self, step: usize) -> Posed<'a> {
        let time_left = self.step_time() * (self.steps - step) as f32;
        Posed::new(self.character, Some((self.clip, self.clip.duration() - time_left)))
    }

    fn step_time(&self) -> f32 {
        self.clip.period() / self.steps as f32
    }
}

fn longest(field: &Field) -> Worst {
    let all = field.iter().enumerate().flat_map(|(mesh, vectors)| {
        vectors.iter().enumerate().map(move |(vertex, vector)| Worst { mesh, vertex, length: vector.norm() })
    });
    all.max_by(|a, b| a.length.total_cmp(&b.length)).unwrap_or_default()
}

fn median(mut values: Vec<f32>) -> f32 {
    let middle = values.len() / 2;
    *values.select_nth_unstable_by(middle, f32::total_cmp).1
}
