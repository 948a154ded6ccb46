//! The painter's algorithm: all that is blended in one view, from the furthest to the nearest.
//!
//! The level's panes come in the exact order of their BSP tree. Sprites and characters drop into its cells by their
//! middles, and are sorted by depth within each.

use throng_math::Point3;
use throng_spatial::BspLayer;

use crate::View;
use crate::crowd::{Figure, Group};
use crate::level::{GpuLevel, Pane, Selection};
use crate::sprite::Placed;

/// Characters within so many metres are painted strictly by depth. The rest of a cell go kind by kind, or a mixed crowd
/// would take a draw call for each. A count in place of a distance would let culling change the order.
const STRICTLY_SORTED_WITHIN: f32 = 20.0;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Stroke<'a> {
    Pane(&'a Pane),
    Sprite(&'a Placed),
    Figure(Figure),
}

/// A stroke that counts as a point.
struct Mover<'a> {
    stroke: Stroke<'a>,
    middle: Point3<f32>,
    depth: f32,
    /// Those that have one are painted first, group by group.
    group: Option<Group>,
    /// Decides between equal depths.
    turn: usize,
}

/// Puts some strokes, each with its middle, in order among the panes of a level.
pub(crate) fn order<'a>(
    view: &View,
    level: Option<(&'a GpuLevel, &Selection)>,
    strokes: impl Iterator<Item = (Stroke<'a>, Point3<f32>)>,
) -> Vec<Stroke<'a>> {
    let tree = level.and_then(|(level, selection)| Some((level.panes.tree.as_ref()?, &level.panes.all, selection)));
    let loose = level.filter(|_| tree.is_none()).into_iter().flat_map(|(level, selection)| {
        level.panes.all.iter().filter(|pane| selection.includes(pane)).map(|pane| (Stroke::Pane(pane), pane.middle))
    });
    let mover = |(turn, (stroke, middle)): (usize, (_, Point3<f32>))| Mover {
        stroke,
        middle,
        depth: view.forward.dot(&(middle - view.eye)),
        group: match stroke {
            Stroke::Figure(figure) if (middle - view.eye).norm() > STRICTLY_SORTED_WITHIN => Some(figure.group),
            _ => None,
        },
        turn,
    };
    let mut movers: Vec<_> = loose.chain(strokes).enumerate().map(mover).collect();

    let mut painted = Vec::with_capacity(movers.len());
    let Some((tree, panes, selection)) = tree else {
        paint_cell(&mut movers, &mut painted);
        return painted;
    };
    let visit = |layer: BspLayer<'_, '_, Mover<'a>>| match layer {
        BspLayer::Fragment(fragment) => {
            let pane = &panes[fragment.index];
            painted.extend(selection.includes(pane).then_some(Stroke::Pane(pane)));
        }
        BspLayer::Things(movers) => paint_cell(movers, &mut painted),
    };
    tree.for_each_back_to_front_with(view.origin(), &mut movers, |mover| mover.middle, visit);
    painted
}

fn paint_cell<'a>(movers: &mut [Mover<'a>], painted: &mut Vec<Stroke<'a>>) {
    let rank = |mover: &Mover<'_>| (mover.group.is_none(), mover.group);
    movers.sort_unstable_by(|a, b| rank(a).cmp(&rank(b)).then(b.depth.total_cmp(&a.depth)).then(a.turn.cmp(&b.turn)));
    painted.extend(movers.iter().map(|mover| mover.stroke));
}
