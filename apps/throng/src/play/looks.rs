//! What tells one agent from the next: the colour of its clothes, and its height. Both last all its life.

use throng_crowd::AgentId;
use throng_math::{Affine, Point3, Rng, Vector3};
use throng_model::Character;
use throng_render::Instance;

/// What a town's dyers could make, in linear red, green and blue.
const DYES: [[f32; 3]; 12] = [
    [0.62, 0.07, 0.05], // madder
    [0.80, 0.25, 0.05], // rust
    [0.85, 0.58, 0.08], // weld
    [0.30, 0.40, 0.08], // moss
    [0.06, 0.30, 0.13], // Lincoln green
    [0.06, 0.36, 0.40], // teal
    [0.08, 0.20, 0.60], // woad
    [0.30, 0.48, 0.80], // pale woad
    [0.28, 0.09, 0.38], // orchil
    [0.70, 0.22, 0.28], // rose
    [0.33, 0.18, 0.08], // walnut
    [0.88, 0.82, 0.68], // undyed
];

/// How bright the most worn cloth is, beside new.
const MOST_FADED: f32 = 0.65;

/// How much taller or shorter than the rest someone may be, as a share of their height.
const HEIGHT_SPREAD: f32 = 0.06;

/// How much of a dye shows on a character that takes it all over, face and all.
const WASH: f32 = 0.4;

/// Nobody wears a dye that is within this angle of a livery, in radians between the two colours.
const LOOKALIKE: f32 = 0.3;

/// How one kind of character is dressed.
pub(super) struct Wardrobe {
    /// Whether it takes its dye faintly and everywhere, since no material is marked to take it in full.
    is_washed: bool,
    dyes: Vec<[f32; 3]>,
}

impl Wardrobe {
    /// Marks all the materials of a character that has no mark. `liveries` are the colours of a game's players and
    /// groups, which nobody else may seem to wear.
    pub(super) fn fit(character: &mut Character, liveries: &[[f32; 3]]) -> Self {
        let is_washed = !character.materials.iter().any(|material| material.tinted);
        character.materials.iter_mut().for_each(|material| material.tinted |= is_washed);
        Self::avoiding(liveries, is_washed)
    }

    fn avoiding(liveries: &[[f32; 3]], is_washed: bool) -> Self {
        let is_free =
            |&dye: &[f32; 3]| liveries.iter().all(|&it| Vector3::from(it).angle(&Vector3::from(dye)) > LOOKALIKE);
        let free: Vec<_> = DYES.into_iter().filter(is_free).collect();
        Self { is_washed, dyes: if free.is_empty() { DYES.into() } else { free } }
    }

    /// An agent as it is drawn. It is stretched only upward, from its feet, so that its steps keep their length.
    /// A group's `livery` takes the place of its own dye.
    pub(super) fn dress(
        &self,
        agent: AgentId,
        livery: Option<[f32; 3]>,
        mut placement: Affine,
        feet: Point3<f32>,
    ) -> Instance {
        let mut rng = Rng::new(agent.to_bits());
        let (dye, wear) = (self.dyes[rng.below(self.dyes.len() as u32) as usize], rng.range(MOST_FADED..1.0));
        let (dye, wear) = livery.map_or((dye, wear), |livery| (livery, 1.0));
        let stretch = 1.0 + rng.range(-HEIGHT_SPREAD..HEIGHT_SPREAD);
        placement.rows[1] = placement.rows[1].map(|part| part * stretch);
        placement.rows[1][3] += feet.y * (1.0 - stretch);
        let brightest = dye.into_iter().fold(f32::MIN_POSITIVE, f32::max);
        let washed = |channel: f32| 1.0 + (channel / brightest * wear - 1.0) * WASH;
        Instance::new(placement)
            .with_tint(dye.map(|channel| if self.is_washed { washed(channel) } else { channel * wear }))
    }
}

#[cfg(test)]
mod tests {
    use throng_jobs::Jobs;
    use throng_nav::{BakeSettings, NavMesh};
    use throng_world::{Action, Command, Content, World, WorldSettings};

    use super::*;

    fn all_differ(mut values: Vec<f32>) -> bool {
        values.sort_by(f32::total_cmp);
        values.is_sorted_by(|a, b| a < b)
    }

    #[test]
    fn the_town_wears_no_red_where_the_guards_do() {
        let dyes = Wardrobe::avoiding(&[[0.55, 0.02, 0.02]], false).dyes;
        assert!(!dyes.contains(&DYES[0]) && dyes.len() >= 9, "{dyes:?}");
    }

    #[test]
    fn no_two_have_the_same_tint_height_or_phase_and_all_keep_their_feet() {
        let (jobs, at) = (Jobs::serial(), |x, z| Point3::new(x, 5.0, z));
        let floor = [[at(-20.0, -20.0), at(0.0, 20.0), at(20.0, -20.0)]];
        let navmesh = NavMesh::bake(&floor, &BakeSettings::default(), &jobs).unwrap();
        let mut world = World::new(Content::new(navmesh), WorldSettings::default()).unwrap();
        world.tick(&[Command::new(0, Action::populate(30))], &jobs);
        assert_eq!(world.crowd().len(), 30);
        assert!(all_differ(world.gaits().iter().map(|gait| gait.phase()).collect()));

        for wardrobe in [false, true].map(|is_washed| Wardrobe::avoiding(&[], is_washed)) {
            let (mut heights, mut tints) = (Vec::new(), Vec::new());
            for (&agent, &feet) in world.crowd().ids().iter().zip(world.crowd().positions()) {
                let Instance { placement, tint, .. } =
                    wardrobe.dress(agent, None, Affine::standing(feet, 0.0, 1.0), feet);
                assert!((placement.transform_point(Point3::origin()) - feet).norm() < 1e-5);
                heights.push(placement.transform_vector(Vector3::y()).y);
                tints.push(tint.iter().sum());
            }
            assert!(heights.iter().all(|height| (0.94..=1.06).contains(height)), "{heights:?}");
            assert!(all_differ(heights) && all_differ(tints));
        }
    }
}
