//! Makes floors of kerbs: single cells, too steep to stand on, between two treads that are a step apart. An upright
//! riser shares its cell with a tread. One that leans or is bevelled may have a cell to itself, and would be a wall.
//!
//! A tread is level for two cells. Without that, the gaps between the facets of a heap of rubble would be steps up it.

use super::Rules;
use super::heightfield::{Heightfield, Span, greater, lesser};
use super::window::{EAST, SOUTH, Window, opposite};

#[derive(Default)]
pub(super) struct Kerbs {
    spans: Vec<u32>,
}

impl Kerbs {
    /// All are found before any becomes a floor, so that one kerb doesn't lead to the next, up a cliff.
    pub(super) fn pave(&mut self, heightfield: &mut Heightfield, window: &Window, rules: &Rules) {
        for z in 2..window.depth - 2 {
            for cell in window.index([2, z])..window.index([window.width - 2, z]) {
                for (index, span) in heightfield.column(cell) {
                    if span.is_solid() && !span.is_floor(rules) && is_kerb(span, cell, heightfield, window, rules) {
                        self.spans.push(index);
                    }
                }
            }
        }
        for index in self.spans.drain(..) {
            let span = &mut heightfield.spans[index as usize];
            span.ground = span.high;
        }
    }
}

/// Whether it has a tread on two opposite sides, and its top and theirs are all within one climb.
fn is_kerb(span: &Span, cell: usize, heightfield: &Heightfield, window: &Window, rules: &Rules) -> bool {
    let floor_near = |cell: usize, height: f32, reach: f32| {
        let mut column = heightfield.column(cell).map(|(_, other)| other);
        column.find(|other| other.is_floor(rules) && (other.ground - height).abs() <= reach)
    };
    let tread_toward = |direction: usize| {
        let next = window.beside(cell, direction);
        let tread = floor_near(next, span.high, rules.climb)?;
        floor_near(window.beside(next, direction), tread.ground, rules.flatness).and(Some(tread))
    };
    [EAST, SOUTH].into_iter().any(|direction| {
        let Some(ahead) = tread_toward(direction) else { return false };
        tread_toward(opposite(direction)).is_some_and(|behind| {
            greater(span.high, greater(ahead.high, behind.high)) - lesser(ahead.ground, behind.ground) <= rules.climb
        })
    })
}
