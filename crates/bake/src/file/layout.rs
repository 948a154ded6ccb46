//! The records of what a level has besides its surfaces.

use serde::{Deserialize, Serialize};
use throng_model::{Brush, Level, Light, LightKind, Mark, MarkKind, Start, Structure};

use super::convert;

#[derive(PartialEq, Serialize, Deserialize)]
pub(super) struct LayoutRecord {
    marks: Vec<MarkRecord>,
    barriers: Vec<[[f32; 3]; 3]>,
    /// A position and a direction each.
    starts: Vec<[[f32; 3]; 2]>,
    lights: Vec<LightRecord>,
    structure: Option<StructureRecord>,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct MarkRecord {
    name: String,
    kind: MarkKindRecord,
    points: Vec<[f32; 3]>,
    meshes: Vec<usize>,
}

#[derive(PartialEq, Serialize, Deserialize)]
enum MarkKindRecord {
    Door { is_open: bool },
    Ladder,
    Area { ground: String },
    Point,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct LightRecord {
    kind: LightKindRecord,
    position: [f32; 3],
    direction: [f32; 3],
    color: [f32; 3],
    intensity: f32,
    range: Option<f32>,
}

#[derive(PartialEq, Serialize, Deserialize)]
enum LightKindRecord {
    Sun,
    Point,
    Spot { inner: f32, outer: f32 },
}

#[derive(PartialEq, Serialize, Deserialize)]
struct StructureRecord {
    brushes: Vec<Vec<[f64; 4]>>,
    hints: Vec<Vec<[f64; 3]>>,
    inside: Vec<[f32; 3]>,
    leak: Vec<[f32; 3]>,
}

impl LayoutRecord {
    pub(super) fn of(level: &Level) -> Self {
        Self {
            marks: level.marks.iter().map(MarkRecord::of).collect(),
            barriers: level.barriers.iter().map(|triangle| triangle.map(Into::into)).collect(),
            starts: level.starts.iter().map(|start| [start.position.into(), start.forward.into()]).collect(),
            lights: level.lights.iter().map(LightRecord::of).collect(),
            structure: level.structure.as_ref().map(StructureRecord::of),
        }
    }

    pub(super) fn restore(self, level: &mut Level) {
        let start = |[position, forward]: [[f32; 3]; 2]| Start { position: position.into(), forward: forward.into() };
        level.marks = self.marks.into_iter().map(MarkRecord::restore).collect();
        level.barriers = self.barriers.into_iter().map(|triangle| triangle.map(Into::into)).collect();
        level.starts = self.starts.into_iter().map(start).collect();
        level.lights = self.lights.into_iter().map(LightRecord::restore).collect();
        level.structure = self.structure.map(StructureRecord::restore);
    }
}

impl MarkRecord {
    fn of(mark: &Mark) -> Self {
        let kind = match &mark.kind {
            &MarkKind::Door { is_open } => MarkKindRecord::Door { is_open },
            MarkKind::Ladder => MarkKindRecord::Ladder,
            MarkKind::Area { ground } => MarkKindRecord::Area { ground: ground.clone() },
            MarkKind::Point => MarkKindRecord::Point,
            kind => unreachable!("{kind:?} needs a record, since the two crates are released together"),
        };
        Self { name: mark.name.clone(), kind, points: convert(&mark.points), meshes: mark.meshes.clone() }
    }

    fn restore(self) -> Mark {
        let kind = match self.kind {
            MarkKindRecord::Door { is_open } => MarkKind::Door { is_open },
            MarkKindRecord::Ladder => MarkKind::Ladder,
            MarkKindRecord::Area { ground } => MarkKind::Area { ground },
            MarkKindRecord::Point => MarkKind::Point,
        };
        let mut mark = Mark::new(self.name, kind, convert(&self.points));
        mark.meshes = self.meshes;
        mark
    }
}

impl LightRecord {
    fn of(&Light { kind, position, direction, color, intensity, range, .. }: &Light) -> Self {
        let kind = match kind {
            LightKind::Sun => LightKindRecord::Sun,
            LightKind::Point => LightKindRecord::Point,
            LightKind::Spot { inner, outer } => LightKindRecord::Spot { inner, outer },
        };
        Self { kind, position: position.into(), direction: direction.into(), color, intensity, range }
    }

    fn restore(self) -> Light {
        let Self { kind, position, direction, color, intensity, range } = self;
        let kind = match kind {
            LightKindRecord::Sun => LightKind::Sun,
            LightKindRecord::Point => LightKind::Point,
            LightKindRecord::Spot { inner, outer } => LightKind::Spot { inner, outer },
        };
        Light::new(kind, position.into(), intensity)
            .with_direction(direction.into())
            .with_color(color)
            .with_range(range)
    }
}

impl StructureRecord {
    fn of(Structure { brushes, hints, inside, leak, .. }: &Structure) -> Self {
        Self {
            brushes: brushes.iter().map(|brush| convert(&brush.planes)).collect(),
            hints: hints.iter().map(|hint| convert(hint)).collect(),
            inside: convert(inside),
            leak: convert(leak),
        }
    }

    fn restore(self) -> Structure {
        Structure::new(self.brushes.iter().map(|planes| Brush { planes: convert(planes) }).collect())
            .with_hints(self.hints.iter().map(|hint| convert(hint)).collect())
            .with_inside(convert(&self.inside))
            .with_leak(convert(&self.leak))
    }
}
