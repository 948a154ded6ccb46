//! Text on dark plates. It is only painted, so it never takes the mouse from the game.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Ui, Vec2, pos2, vec2};

/// Sizes of text, in points.
pub(super) const SMALL: f32 = 13.0;
pub(super) const MEDIUM: f32 = 17.0;
pub(super) const LARGE: f32 = 32.0;

pub(super) const WHITE: Color32 = Color32::from_gray(240);
pub(super) const DIM: Color32 = Color32::from_gray(190);
pub(super) const GOLD: Color32 = Color32::from_rgb(255, 208, 80);
pub(super) const BLOOD: Color32 = Color32::from_rgb(255, 95, 85);
pub(super) const SHADE: Color32 = Color32::from_black_alpha(228);

/// In points: from the window's edge to a plate, and from a plate's edge to its text.
const MARGIN: f32 = 8.0;
const PADDING: Vec2 = vec2(9.0, 6.0);

/// Lines are wrapped at this share of the width.
const WIDEST: f32 = 0.5;

pub(super) struct Canvas {
    pub(super) painter: Painter,
    pub(super) screen: Rect,
    /// What the panel leaves free, less the margin.
    pub(super) area: Rect,
}

impl Canvas {
    pub(super) fn new(ui: &Ui, free: Rect) -> Self {
        Self { painter: ui.painter().clone(), screen: ui.max_rect(), area: free.shrink(MARGIN) }
    }

    /// Where a pixel of the picture is.
    pub(super) fn point_of(&self, [x, y]: [f32; 2]) -> Pos2 {
        pos2(x, y) / self.painter.pixels_per_point()
    }

    /// Writes lines, each with its size and colour, at one side of the area and a share of its height in from the top
    /// or the bottom. Empty ones are left out. Returns the plate.
    pub(super) fn plate(&self, side: Align2, inset: f32, lines: &[(&str, f32, Color32)]) -> Rect {
        let lay_out = |&(text, size, color): &(&str, f32, Color32)| {
            self.painter.layout(text.to_owned(), FontId::proportional(size), color, self.area.width() * WIDEST)
        };
        let galleys: Vec<_> = lines.iter().filter(|(text, ..)| !text.is_empty()).map(lay_out).collect();
        if galleys.is_empty() {
            return Rect::NOTHING;
        }
        let size = galleys.iter().fold(Vec2::ZERO, |all, it| vec2(all.x.max(it.size().x), all.y + it.size().y));
        let inside = self.back(side, inset, size);
        galleys.into_iter().fold(inside.top(), |top, galley| {
            let (left, height) =
                (side.x().align_size_within_range(galley.size().x, inside.x_range()).min, galley.size().y);
            self.painter.galley(pos2(left, top), galley, WHITE);
            top + height
        });
        inside.expand2(PADDING)
    }

    /// Writes keys beside what they do.
    pub(super) fn table(&self, side: Align2, rows: &[(&str, &str)]) {
        let (keys, effects): (Vec<_>, Vec<_>) = rows.iter().copied().unzip();
        let [keys, effects] = [(keys, GOLD), (effects, WHITE)].map(|(lines, color)| {
            self.painter.layout_no_wrap(lines.join("\n"), FontId::proportional(SMALL - 1.0), color)
        });
        let indent = vec2(keys.size().x + PADDING.x, 0.0);
        let inside = self.back(side, 0.0, effects.size() + indent);
        self.painter.galley(inside.min, keys, WHITE);
        self.painter.galley(inside.min + indent, effects, WHITE);
    }

    /// Paints a plate for text of a size, and returns the place for that.
    fn back(&self, side: Align2, inset: f32, size: Vec2) -> Rect {
        let plate =
            side.align_size_within_rect(size + 2.0 * PADDING, self.area.shrink2(vec2(0.0, inset * self.area.height())));
        self.painter.rect_filled(plate, 5.0, SHADE);
        plate.shrink2(PADDING)
    }
}
