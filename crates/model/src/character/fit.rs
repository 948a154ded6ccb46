use throng_animation::detail::Poser;
use throng_animation::humanoid::{Humanoid, HumanoidError, HumanoidSettings};
use throng_animation::planting::Planter;
use throng_animation::{Locomotion, LocomotionClips, SkinBounds};
use throng_math::{Aabb, Affine, OutOfRange, Point3, Vector3};

use super::{Character, Role};
use crate::ModelError;

/// A character made into an agent of some height.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Fit {
    /// Its idle, walk and run, with speeds in metres a second.
    pub locomotion: Locomotion,
    /// Metres to one of the character's units.
    pub scale: f32,
    /// How far above the ground, in metres, its origin must be for its feet to stand there. Usually 0.
    pub lift: f32,
    /// Its limbs, unless it has another build.
    pub humanoid: Option<Humanoid>,
}

impl Fit {
    /// The map from the character's own space to the world, for an agent whose feet are at a point.
    #[inline]
    pub fn placement(&self, feet: Point3<f32>, heading: f32) -> Affine {
        Affine::standing(feet + Vector3::y() * self.lift, heading - self.locomotion.facing(), self.scale)
    }
}

impl Character {
    /// Scales the character's [`stature`](Self::stature) to a height in metres, and studies its idle, walk and run.
    pub fn fit(&self, agent_height: f32) -> Result<Fit, ModelError> {
        OutOfRange::check_in("the height", agent_height, OutOfRange::POSITIVE, "m")?;
        let stature = self.stature()?;
        let scale = agent_height / stature.height;
        let [idle, walk, run] = [Role::Idle, Role::Walk, Role::Run].map(|role| self.clip_for(role));
        let (clips, humanoid) = (LocomotionClips::new(idle, walk, run), self.humanoid());
        let locomotion = match &humanoid {
            Ok(humanoid) => Locomotion::for_humanoid(humanoid, clips, scale)?,
            Err(error) if self.humanoid_settings != HumanoidSettings::default() => return Err(misfit(error)),
            Err(_) => Locomotion::new(&self.skeleton, clips, scale)?,
        };
        Ok(Fit { locomotion, scale, lift: -stature.ground * scale, humanoid: humanoid.ok() })
    }

    /// What poses it at any level of detail, with planted feet if it is a humanoid. `fit` must be its own.
    pub fn poser(&self, fit: &Fit) -> Result<Poser, ModelError> {
        let planter = fit.humanoid.as_ref().map(|humanoid| Planter::new(humanoid).with_floor(-fit.lift / fit.scale));
        Ok(Poser::new(&fit.locomotion, &self.skin)?.with_planter(planter))
    }

    /// Boxes from which culling bounds follow for any pose, with morph weights from 0 to 1.
    ///
    /// Give the result a palette for the bounds of one pose, or give it to [`Locomotion::bounds`] for those of all.
    pub fn skin_bounds(&self) -> SkinBounds {
        let mut bounds = SkinBounds::new(&self.skin);
        for mesh in &self.meshes {
            for (vertex, (&position, influences)) in mesh.positions.iter().zip(&mesh.influences).enumerate() {
                let offsets = mesh.morph_targets.iter().filter_map(|target| target.positions.get(vertex));
                let reach = offsets.fold(Aabb::new(position, position), |reach, offset| {
                    Aabb::new(reach.min + offset.inf(&Vector3::zeros()), reach.max + offset.sup(&Vector3::zeros()))
                });
                bounds.include(reach.min, influences.iter());
                bounds.include(reach.max, influences.iter());
            }
        }
        bounds
    }
}

fn misfit(error: &HumanoidError) -> ModelError {
    ModelError::Invalid { part: "it can't be the humanoid that its settings describe".into(), cause: error.to_string() }
}
