//! What is drawn in one view, and in which order.

use std::mem::discriminant;

use crate::crowd::{Coat, Crowd, Figure};
use crate::level::{GpuLevel, Selection};
use crate::painter::{self, Stroke};
use crate::pass::Pass;
use crate::pipelines::Program;
use crate::sprite::{Placed, Sheets};
use crate::views::Viewpoint;
use crate::{Drawn, Frame, Purpose, View};

/// A checked frame, with all that it refers to.
pub(crate) struct Scene<'a> {
    pub(crate) frame: &'a Frame<'a>,
    pub(crate) level: Option<&'a GpuLevel>,
    /// What the view in each slot draws of the level.
    pub(crate) selections: &'a [Selection],
    pub(crate) crowd: Crowd<'a>,
    pub(crate) sheets: &'a Sheets,
}

impl Scene<'_> {
    /// Draws what casts a shadow, and returns how many draw calls that took.
    pub(crate) fn draw_casters(&self, mut pass: Pass<'_>, sun: &Viewpoint) -> usize {
        if let Some((level, selection)) = self.level_in(sun) {
            level.draw_solid(&mut pass, selection, false);
        }
        self.crowd.draw(&mut pass, &sun.view, &self.crowd.figures(sun), Coat::Both);
        self.crowd.draw_impostors(&mut pass, sun);
        pass.finish()
    }

    /// Draws what an eye or a mirror sees.
    pub(crate) fn draw(&self, mut pass: Pass<'_>, viewpoint: &Viewpoint) -> Drawn {
        let (Frame { environment, contact_shadows, sprites, sketch, .. }, view) = (self.frame, &viewpoint.view);
        let (is_direct, level) = (viewpoint.purpose == Purpose::Eye, self.level_in(viewpoint));
        let figures = self.crowd.figures(viewpoint);
        let (blended, cut_out): (Vec<_>, Vec<_>) =
            self.sheets.in_view(sprites, viewpoint).into_iter().partition(|sprite| sprite.blended);

        // Contact shadows darken only the level, and the sky fills only what is left.
        if let Some((level, selection)) = level {
            level.draw_depth(&mut pass, selection);
            level.draw_solid(&mut pass, selection, environment.grid > 0.0);
        }
        if is_direct {
            crate::crowd::draw_contact_shadows(&mut pass, view, contact_shadows);
        }
        let mut character_triangles = self.crowd.draw(&mut pass, view, &figures, Coat::Solid);
        let impostors = self.crowd.draw_impostors(&mut pass, viewpoint);
        self.sheets.draw(&mut pass, &cut_out);
        pass.fill(Program::Sky);
        character_triangles += self.paint(&mut pass, view, level, &figures, &blended);
        if let Some(sketch) = sketch.filter(|_| is_direct) {
            pass.draw_quads(Program::Lines, &sketch.lines);
        }
        Drawn {
            characters: figures.len() + impostors,
            impostors,
            character_triangles,
            level_triangles: level.map_or(0, |(_, selection)| selection.triangle_count),
            sprites: blended.len() + cut_out.len(),
            draw_calls: pass.finish(),
            other_draw_calls: 0,
        }
    }

    /// Draws all that is blended, and returns how many of the triangles are characters'.
    fn paint(
        &self,
        pass: &mut Pass<'_>,
        view: &View,
        level: Option<(&GpuLevel, &Selection)>,
        figures: &[Figure],
        sprites: &[Placed],
    ) -> usize {
        let figures = figures.iter().filter_map(|it| Some((Stroke::Figure(*it), self.crowd.middle_if_blended(it)?)));
        let sprites = sprites.iter().map(|sprite| (Stroke::Sprite(sprite), sprite.middle(view)));
        let (mut triangles, strokes) = (0, painter::order(view, level, figures.chain(sprites)));
        for run in strokes.chunk_by(|a, b| discriminant(a) == discriminant(b)) {
            let (mut panes, mut sprites, mut figures) = (Vec::new(), Vec::new(), Vec::new());
            for &stroke in run {
                match stroke {
                    Stroke::Pane(pane) => panes.push(pane),
                    Stroke::Sprite(sprite) => sprites.push(*sprite),
                    Stroke::Figure(figure) => figures.push(figure),
                }
            }
            level.iter().for_each(|(level, _)| level.draw_panes(pass, &panes));
            self.sheets.draw(pass, &sprites);
            triangles += self.crowd.draw(pass, view, &figures, Coat::Blended);
        }
        triangles
    }

    fn level_in(&self, viewpoint: &Viewpoint) -> Option<(&GpuLevel, &Selection)> {
        self.level.map(|level| (level, &self.selections[viewpoint.slot]))
    }
}
