//! The walk through open portals from a camera.

use std::collections::VecDeque;

use throng_math::{Aabb, Frustum, Matrix4, Point2};

use crate::geometry::{Bounds, Vec3, winding};
use crate::graph::{Enclosure, Exit};
use crate::lens::{Lens, Rect};
use crate::tree::NOWHERE;
use crate::{Cells, Visibility};

/// What a camera can see: for each cell, the part of the screen that shows it. Keep it, and it allocates nothing.
///
/// A cell that is seen through several portals gets the rectangle around all the views, so a walk takes time in
/// proportion to the portals in view, however they are joined. Until its first [`look`](Self::look) it sees everything.
#[derive(Clone, Debug, Default)]
pub struct Sight {
    camera: Option<(Frustum, Lens)>,
    /// For each cell. There are none if the camera is outside the cells, and then only the frustum culls.
    windows: Vec<Rect>,
    /// The cells that the near plane touches.
    starts: Vec<u32>,
    queue: VecDeque<u32>,
    is_queued: Vec<bool>,
    outlines: [Vec<Vec3>; 2],
}

impl Sight {
    /// A sight that has not looked yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Finds what a camera sees. Its matrix is from world space to clip space with depth reversed, as in
    /// [`throng_math::projection`]. `is_shut` is asked about doors by number; one that is ajar is not shut.
    pub fn look(&mut self, level: &Visibility, view_projection: &Matrix4<f32>, is_shut: impl Fn(u32) -> bool) {
        let lens = Lens::new(view_projection);
        self.camera = Some((Frustum::from_view_projection(view_projection), lens));
        self.windows.clear();
        let Some(viewpoint) = lens.viewpoint() else { return };
        if !self.find_starts(level, &viewpoint.near_corners) {
            return;
        }
        self.windows.resize(level.cell_count(), Rect::EMPTY);
        self.is_queued.clear();
        self.is_queued.resize(level.cell_count(), false);
        for index in 0..self.starts.len() {
            self.widen(self.starts[index], Rect::SCREEN);
        }

        let pvs = level.pvs.get();
        while let Some(cell) = self.queue.pop_front() {
            self.is_queued[cell as usize] = false;
            let window = self.windows[cell as usize];
            for exit in &level.exits[level.exits_of(cell)] {
                let may_pass = !self.windows[exit.to as usize].contains(&window)
                    && viewpoint.is_behind(&exit.plane, level.margin())
                    && pvs.is_none_or(|pvs| self.starts.iter().any(|&start| pvs.contains(start, exit.to)))
                    && !level.portals[exit.portal as usize].door.is_some_and(&is_shut);
                if may_pass {
                    let view = self.through(level, exit, &lens, &window);
                    self.widen(exit.to, view);
                }
            }
        }
    }

    /// Whether any of a box may be in the picture. One in a doorway is seen if either room is.
    ///
    /// # Panics
    /// May do if `level` is not the one that was looked at.
    pub fn sees(&self, level: &Visibility, bounds: &Aabb) -> bool {
        self.sees_where(bounds, |rect| {
            level.tree.any_in_box(&Bounds::from(bounds).grown(level.margin()), |cell| match cell {
                NOWHERE => level.enclosure != Enclosure::Sealed,
                cell => self.windows[cell as usize].overlaps(rect),
            })
        })
    }

    /// Like [`sees`](Self::sees), but quicker and tighter, for something that stays in the cells that
    /// [`Visibility::cells_touching`] gave.
    pub fn sees_in(&self, cells: &Cells, bounds: &Aabb) -> bool {
        self.sees_where(bounds, |rect| {
            cells.0.iter().any(|&cell| self.windows.get(cell as usize).is_none_or(|window| window.overlaps(rect)))
        })
    }

    /// The cells in view, each with the least and greatest corner of its part of the screen, which runs from -1 to 1.
    /// There are none if the camera is outside the cells.
    pub fn windows(&self) -> impl Iterator<Item = (u32, [Point2<f32>; 2])> {
        (0..).zip(&self.windows).filter(|(_, window)| !window.is_empty()).map(|(cell, window)| (cell, window.corners()))
    }

    fn sees_where(&self, bounds: &Aabb, shows: impl FnOnce(&Rect) -> bool) -> bool {
        let Some((frustum, lens)) = &self.camera else { return true };
        frustum.intersects_aabb(bounds) && (self.windows.is_empty() || shows(&lens.around_box(&bounds.into())))
    }

    /// The picture starts at the near plane, which may reach through a portal or a wall. Returns whether all of it is
    /// in cells.
    fn find_starts(&mut self, level: &Visibility, near_corners: &[Vec3; 4]) -> bool {
        self.starts.clear();
        level.tree.for_each_in_box(&Bounds::around(near_corners).grown(level.margin()), |cell| self.starts.push(cell));
        self.starts.sort_unstable();
        self.starts.dedup();
        // A box round the near plane may touch a wall that the plane itself stays clear of.
        let touches_nowhere = self.starts.pop_if(|cell| *cell == NOWHERE).is_some();
        let [a, b, c, d] = *near_corners;
        let is_clear = |(from, to)| level.tree.is_clear(level.tree.root, from, to);
        !touches_nowhere || winding::edges(near_corners).chain([(a, c), (b, d)]).all(is_clear)
    }

    /// The part of a window that a portal takes up.
    fn through(&mut self, level: &Visibility, exit: &Exit, lens: &Lens, window: &Rect) -> Rect {
        let [outline, spare] = &mut self.outlines;
        outline.clone_from(&level.portals[exit.portal as usize].corners);
        for side in lens.frustum_of(window) {
            winding::clip_into(outline, &side, spare);
            std::mem::swap(outline, spare);
        }
        lens.around(outline).intersection(window)
    }

    fn widen(&mut self, cell: u32, view: Rect) {
        let window = &mut self.windows[cell as usize];
        if !view.is_empty() && !window.contains(&view) {
            *window = window.union(&view);
            if !std::mem::replace(&mut self.is_queued[cell as usize], true) {
                self.queue.push_back(cell);
            }
        }
    }
}
