//! The stored form of volumes, doors and links.

use serde::{Deserialize, Serialize};

use super::require;
use crate::carve::{Effect, Volume};
use crate::{Link, LinkId, LinkKind, LoadError, NavMesh, VolumeId};

#[derive(Serialize, Deserialize)]
pub(super) struct EditsRecord {
    last_volume: u32,
    volumes: Vec<VolumeRecord>,
    last_link: u32,
    links: Vec<LinkRecord>,
}

#[derive(Serialize, Deserialize)]
struct VolumeRecord {
    id: u32,
    effect: EffectRecord,
    points: Vec<[f32; 3]>,
}

#[derive(Serialize, Deserialize)]
enum EffectRecord {
    Obstacle,
    Area(u8),
    Door { door: u32, is_open: bool },
}

#[derive(Serialize, Deserialize)]
struct LinkRecord {
    id: u32,
    ends: [[f32; 3]; 2],
    kind: KindRecord,
    cost: f32,
    rise: f32,
    is_two_way: bool,
}

#[derive(Serialize, Deserialize)]
enum KindRecord {
    Jump,
    Drop,
    Vault,
    Ladder,
    Custom(u16),
}

impl EditsRecord {
    /// `None` for a navmesh that never had a volume or a link.
    pub(super) fn of(navmesh: &NavMesh) -> Option<Self> {
        let volume = |(id, volume): (&VolumeId, &Volume)| {
            let effect = match volume.effect {
                Effect::Obstacle => EffectRecord::Obstacle,
                Effect::Area(area) => EffectRecord::Area(area),
                Effect::Door(door) => EffectRecord::Door { door, is_open: !navmesh.volumes.is_solid(volume) },
            };
            VolumeRecord { id: id.0, effect, points: volume.points.iter().map(|&point| point.into()).collect() }
        };
        let (last_volume, last_link) = (navmesh.volumes.last_id, navmesh.links.last_id);
        (last_volume > 0 || last_link > 0).then(|| Self {
            last_volume,
            volumes: navmesh.volumes.by_id.iter().map(volume).collect(),
            last_link,
            links: navmesh.links().map(LinkRecord::of).collect(),
        })
    }

    /// `automatic` is the sorted ids of the links that are so.
    pub(super) fn restore(self, automatic: &[u32], navmesh: &mut NavMesh) -> Result<(), LoadError> {
        require(are_handles(self.volumes.iter().map(|volume| volume.id), self.last_volume), "a volume is misnamed")?;
        require(are_handles(self.links.iter().map(|link| link.id), self.last_link), "a link is misnamed")?;
        require(are_handles(automatic.iter().copied(), self.last_link), "an automatic link is misnamed")?;
        (navmesh.volumes.last_id, navmesh.links.last_id) = (self.last_volume, self.last_link);

        for VolumeRecord { id, effect, points } in self.volumes {
            let effect = match effect {
                EffectRecord::Obstacle => Effect::Obstacle,
                EffectRecord::Area(area) => Effect::Area(area),
                EffectRecord::Door { door, is_open } => {
                    navmesh.volumes.doors.insert(door, is_open);
                    Effect::Door(door)
                }
            };
            let points: Vec<_> = points.into_iter().map(Into::into).collect();
            let volume = Volume::new(&points, effect, &navmesh.settings);
            navmesh.put_in(VolumeId(id), volume.or(Err(LoadError::Invalid("a volume is out of range")))?);
        }
        navmesh.update_touched();

        for record in self.links {
            let (id, link) = record.restore();
            require(navmesh.check_link(&link).is_ok(), "a link is out of range")?;
            navmesh.links.push(id, Link { is_automatic: automatic.binary_search(&id.0).is_ok(), ..link });
        }
        navmesh.rechart(&Vec::from_iter(0..navmesh.links.entries.len()), &[]);
        Ok(())
    }
}

/// Whether some numbers rise, from above zero to no more than the last that was given out.
fn are_handles(ids: impl Iterator<Item = u32> + Clone, last: u32) -> bool {
    ids.clone().all(|id| (1..=last).contains(&id)) && ids.is_sorted_by(|a, b| a < b)
}

impl LinkRecord {
    fn of((id, link): (LinkId, &Link)) -> Self {
        let kind = match link.kind {
            LinkKind::Jump => KindRecord::Jump,
            LinkKind::Drop => KindRecord::Drop,
            LinkKind::Vault => KindRecord::Vault,
            LinkKind::Ladder => KindRecord::Ladder,
            LinkKind::Custom(number) => KindRecord::Custom(number),
        };
        Self {
            id: id.0,
            ends: [link.start.into(), link.end.into()],
            kind,
            cost: link.cost,
            rise: link.rise,
            is_two_way: link.is_two_way,
        }
    }

    fn restore(self) -> (LinkId, Link) {
        let Self { id, ends: [start, end], kind, cost, rise, is_two_way } = self;
        let kind = match kind {
            KindRecord::Jump => LinkKind::Jump,
            KindRecord::Drop => LinkKind::Drop,
            KindRecord::Vault => LinkKind::Vault,
            KindRecord::Ladder => LinkKind::Ladder,
            KindRecord::Custom(number) => LinkKind::Custom(number),
        };
        (LinkId(id), Link { start: start.into(), end: end.into(), kind, cost, rise, is_two_way, is_automatic: false })
    }
}
