//! Obstacles, doors and areas: convex volumes that are cut into the mesh at run time, with no voxels.

mod carver;
mod carving;
mod outline;
mod volume;

use std::collections::BTreeMap;
use std::mem;

use bytemuck::NoUninit;
use throng_math::{Aabb, Point3};

pub(crate) use self::carver::Carver;
pub(crate) use self::carving::{Carving, Mark};
pub(crate) use self::volume::{Effect, Volume};
use crate::EditError;
use crate::mesh::{NavMesh, PolygonId};

/// Names an obstacle, a door's volume or an area's. None is given out twice, and it outlives saving and loading.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, NoUninit)]
#[repr(C)]
pub struct VolumeId(pub(crate) u32);

/// When a volume cuts a face. It goes by what the volume is, and not by when it came.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Turn {
    effect: Effect,
    signature: u64,
    id: VolumeId,
}

#[derive(Clone, Default)]
pub(crate) struct Volumes {
    pub by_id: BTreeMap<VolumeId, Volume>,
    pub last_id: u32,
    /// Whether each door that has a volume is open.
    pub doors: BTreeMap<u32, bool>,
    /// How many are areas.
    pub area_count: usize,
    /// The faces that are out of date.
    touched: Vec<u32>,
}

impl Volumes {
    fn of(&self, turn: &Turn) -> &Volume {
        &self.by_id[&turn.id]
    }

    pub(crate) fn is_solid(&self, volume: &Volume) -> bool {
        match volume.effect {
            Effect::Area(_) => false,
            Effect::Door(door) => self.doors.get(&door) == Some(&false),
            Effect::Obstacle => true,
        }
    }
}

impl NavMesh {
    /// Takes out the ground on which the agent would touch the convex hull of some points.
    ///
    /// It leaves alone a floor from which the agent can step over it or walk under it. Its top becomes no floor.
    pub fn add_obstacle(&mut self, points: &[Point3<f32>]) -> Result<VolumeId, EditError> {
        self.add_volume(points, Effect::Obstacle)
    }

    /// Marks the ground in or just under the convex hull of some points as a kind of area, to which
    /// [`PathRules`](crate::PathRules) can give a cost. Other ground is area 0, and where two overlap the higher wins.
    pub fn add_area(&mut self, points: &[Point3<f32>], area: u8) -> Result<VolumeId, EditError> {
        self.add_volume(points, Effect::Area(area))
    }

    /// Adds the convex hull of some points to a numbered door, which starts open. The ground that it would take as an
    /// obstacle gets polygons of its own, which are gone while the door is shut.
    pub fn add_door(&mut self, points: &[Point3<f32>], door: u32) -> Result<VolumeId, EditError> {
        self.add_volume(points, Effect::Door(door))
    }

    /// Gives a volume other points. An error leaves it as it was.
    pub fn move_volume(&mut self, id: VolumeId, points: &[Point3<f32>]) -> Result<(), EditError> {
        let old = self.volumes.by_id.get(&id).ok_or(EditError::NoSuchVolume)?;
        let volume = Volume::new(points, old.effect, &self.settings)?;
        if volume.points != old.points {
            self.take_out(id);
            self.put_in(id, volume);
            self.update_touched();
        }
        Ok(())
    }

    /// Takes a volume away, and gives back the ground as it would be had it never been there.
    pub fn remove_volume(&mut self, id: VolumeId) -> Result<(), EditError> {
        let effect = self.take_out(id).ok_or(EditError::NoSuchVolume)?.effect;
        if let Effect::Door(door) = effect
            && self.volumes.by_id.values().all(|other| other.effect != effect)
        {
            self.volumes.doors.remove(&door);
        }
        self.update_touched();
        Ok(())
    }

    /// Opens or shuts a door. No polygon changes but its own.
    pub fn set_door_open(&mut self, door: u32, is_open: bool) -> Result<(), EditError> {
        if self.is_door_open(door).ok_or(EditError::NoSuchDoor(door))? != is_open {
            let parts = self.volumes.by_id.iter().filter(|(_, volume)| volume.effect == Effect::Door(door));
            let ids: Vec<_> = parts.map(|(&id, _)| id).collect();
            let parts: Vec<_> = ids.into_iter().filter_map(|id| Some((id, self.take_out(id)?))).collect();
            self.volumes.doors.insert(door, is_open);
            parts.into_iter().for_each(|(id, volume)| self.put_in(id, volume));
            self.update_touched();
        }
        Ok(())
    }

    /// Whether a door is open, or `None` if it has no volume.
    pub fn is_door_open(&self, door: u32) -> Option<bool> {
        self.volumes.doors.get(&door).copied()
    }

    /// The number of every door, in order.
    pub fn doors(&self) -> impl Iterator<Item = u32> {
        self.volumes.doors.keys().copied()
    }

    /// The kind of area that a polygon is, or `None` if the handle is stale.
    pub fn area_of(&self, polygon: PolygonId) -> Option<u8> {
        self.resolve(polygon).map(|polygon| polygon.mark.area)
    }

    /// The door that a polygon belongs to, if any.
    pub fn door_of(&self, polygon: PolygonId) -> Option<u32> {
        self.resolve(polygon)?.mark.door
    }

    fn add_volume(&mut self, points: &[Point3<f32>], effect: Effect) -> Result<VolumeId, EditError> {
        let volume = Volume::new(points, effect, &self.settings)?;
        self.volumes.last_id = self.volumes.last_id.checked_add(1).ok_or(EditError::OutOfHandles)?;
        let id = VolumeId(self.volumes.last_id);
        self.put_in(id, volume);
        self.update_touched();
        Ok(id)
    }

    /// Enters a volume, and leaves the faces that it cuts to be updated.
    pub(crate) fn put_in(&mut self, id: VolumeId, volume: Volume) {
        if let Effect::Door(door) = volume.effect {
            self.volumes.doors.entry(door).or_insert(true);
        }
        self.deal_out(id, &volume);
        if self.volumes.is_solid(&volume) {
            self.count_blocker(&volume, 1);
        }
        self.volumes.area_count += usize::from(matches!(volume.effect, Effect::Area(_)));
        self.volumes.by_id.insert(id, volume);
    }

    fn take_out(&mut self, id: VolumeId) -> Option<Volume> {
        let volume = self.volumes.by_id.remove(&id)?;
        for face in self.base.index.faces_in(volume.reach) {
            let turns = &mut self.faces[face as usize].volumes;
            if let Some(place) = turns.iter().position(|turn| turn.id == id) {
                turns.remove(place);
                self.volumes.touched.push(face);
            }
        }
        if self.volumes.is_solid(&volume) {
            self.count_blocker(&volume, -1);
        }
        self.volumes.area_count -= usize::from(matches!(volume.effect, Effect::Area(_)));
        Some(volume)
    }

    /// Tells the faces that a volume cuts of it.
    fn deal_out(&mut self, id: VolumeId, volume: &Volume) {
        let turn = Turn { effect: volume.effect, signature: volume.signature, id };
        for face in self.base.index.faces_in(volume.reach) {
            if let Err(place) = self.faces[face as usize].volumes.binary_search(&turn)
                && carver::cuts(self, face, volume)
            {
                self.faces[face as usize].volumes.insert(place, turn);
                self.volumes.touched.push(face);
            }
        }
    }

    /// Tells the faces of a new base mesh of every volume that reaches into a box.
    pub(crate) fn deal_out_volumes(&mut self, bounds: &Aabb) {
        let volumes = mem::take(&mut self.volumes.by_id);
        let near = volumes.iter().filter(|(_, volume)| volume.reach.intersects(bounds));
        near.for_each(|(&id, volume)| self.deal_out(id, volume));
        self.volumes.by_id = volumes;
        self.volumes.touched.clear();
    }

    pub(crate) fn update_touched(&mut self) {
        let mut faces = mem::take(&mut self.volumes.touched);
        faces.sort_unstable();
        faces.dedup();
        self.update(&faces);
        faces.clear();
        self.volumes.touched = faces;
    }
}
