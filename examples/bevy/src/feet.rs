//! Throng plants the feet of the pose that Bevy has made, just before it would be drawn.

use bevy::math::Affine3A;
use bevy::prelude::*;
use throng::animation::humanoid::{Humanoid, Side};
use throng::animation::planting::{Footing, Planter, Stance};
use throng::animation::{Joint, Skeleton};
use throng::math::{self, Affine};

use crate::level::Level;

#[derive(Component)]
pub struct Feet {
    /// Each before its children, as in the skeleton.
    joints: Vec<Entity>,
    pub ankles: [Entity; 2],
    /// How high they are when it stands, in metres.
    pub ankle_height: f32,
    planter: Planter,
    footing: Footing,
    matrices: Vec<Affine>,
}

impl Feet {
    /// Describes a rig at rest to Throng, which finds its legs.
    pub fn of(root: Entity, children: &Query<&Children>, nodes: &Query<(&Name, &Transform, &ChildOf)>) -> Result<Self> {
        let joints: Vec<_> = [root].into_iter().chain(children.iter_descendants(root)).collect();
        let describe = |&entity: &Entity| {
            let (name, &Transform { translation, rotation, scale }, child_of) = nodes.get(entity)?;
            let rest =
                math::Transform { translation: translation.into(), rotation: rotation.into(), scale: scale.into() };
            Ok(Joint { name: name.to_string(), parent: joints.iter().position(|&it| it == child_of.parent()), rest })
        };
        let humanoid = Humanoid::find(&Skeleton::new(joints.iter().map(describe).collect::<Result<_>>()?)?)?;
        let ankles = Side::BOTH.map(|side| joints[humanoid.leg(side).foot]);
        let ankle_height = humanoid.stance().model_position(humanoid.leg(Side::Left).foot).y;
        let (planter, footing) = (Planter::new(&humanoid), Footing::default());
        Ok(Self { joints, ankles, ankle_height, planter, footing, matrices: Vec::new() })
    }
}

/// Skinning reads the joints' `GlobalTransform`s, so this runs once those are propagated, and overwrites them.
pub fn plant(
    time: Res<Time>,
    level: Res<Level>,
    mut walkers: Query<(&mut Feet, &GlobalTransform)>,
    mut globals: Query<&mut GlobalTransform, Without<Feet>>,
) -> Result {
    for (mut feet, body) in &mut walkers {
        let Feet { joints, planter, footing, matrices, .. } = &mut *feet;
        let to_model = body.affine().inverse();
        matrices.clear();
        for &joint in &*joints {
            matrices.push((to_model * globals.get(joint)?.affine()).into());
        }
        let stance = Stance::new(body.affine().into());
        planter.plant(footing, stance, time.delta_secs(), |point| level.ground_at(point), matrices);
        for (&joint, &matrix) in joints.iter().zip(&*matrices) {
            *globals.get_mut(joint)? = (body.affine() * Affine3A::from(matrix)).into();
        }
    }
    Ok(())
}
