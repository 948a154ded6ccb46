//! Crates and the like, which can be pushed about.

use throng_math::{Affine, Point3, Vector3};
use throng_physics::{Body, Placement, Shape};
use throng_store::StateHasher;

use super::rules::Rules;
use super::setup::Reader;
use crate::WorldError;
use crate::physical::{PhysicsAction, Prop};
use crate::scene::values::or;
use crate::scene::{SceneError, tables};

/// Kilograms a cubic metre: that of a crate with little in it.
const DENSITY: f32 = 35.0;

/// The least thickness of a prop, as a share of its longest side.
const THINNEST: f32 = 0.05;

/// A prop is the box round its model.
#[derive(Clone, Debug)]
pub(super) struct PropPlan {
    pub(super) model: usize,
    /// From the model's space to the body's.
    pub(super) fit: Affine,
    body: Body,
}

impl PropPlan {
    pub(super) fn read(reader: &mut Reader<'_>, table: &tables::Prop) -> Result<Vec<Self>, SceneError> {
        let (model, scale, bounds) = reader.model(&table.model, table.size.map(f32::from))?;
        let size = bounds.size().sup(&Vector3::repeat(bounds.size().max() * THINNEST)) * scale;
        let shape = Shape::cuboid(size).map_err(|error| reader.scene.error(table.model.span(), error))?;
        let body = Body::dynamic(shape, or(table.mass, DENSITY * size.product()));
        body.check().map_err(|error| reader.scene.error(table.model.span(), error))?;
        let fit = Affine::standing(Point3::from(-bounds.center().coords * scale), 0.0, scale);
        let on = |ground: Point3<f32>| Self {
            model,
            fit,
            body: body.clone().at(ground + Vector3::y() * (0.5 * size.y + 0.05)),
        };
        let (places, player) = (reader.points(&table.at)?, reader.scene.tables.player.as_ref());
        let starts = player.map_or(Ok(Vec::new()), |player| reader.points(&player.at))?;
        let is_on_a_start = |place: &Point3<f32>| {
            starts.iter().map(|start| (start - place).abs()).any(|off| off.y < size.y && off.xz() < size.xz() * 0.5)
        };
        if places.iter().any(is_on_a_start) {
            return Err(reader.scene.error(table.at.span(), "the player would start inside this prop"));
        }
        Ok(places.into_iter().map(on).collect())
    }

    pub(super) fn hash_into(&self, hasher: &mut StateHasher) {
        hasher.write(&self.body.placement.translation.vector);
        hasher.write(&self.body.mass);
    }
}

impl Rules<'_> {
    pub(super) fn place_props(&mut self) -> Result<(), WorldError> {
        for plan in &self.plan.props {
            let body = self.add_prop(Prop::new(plan.body.clone()))?;
            self.play.props.push(body);
        }
        Ok(())
    }

    /// Puts a prop somewhere else, at rest.
    pub(super) fn replace_prop(&mut self, prop: usize, placement: Placement) -> Result<(), WorldError> {
        let body = self.add_prop(Prop::new(self.plan.props[prop].body.clone().with_placement(placement)))?;
        let earlier = std::mem::replace(&mut self.play.props[prop], body);
        self.try_to(PhysicsAction::RemoveProp(earlier))
    }
}
