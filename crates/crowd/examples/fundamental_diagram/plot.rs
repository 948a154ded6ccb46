//! Two charts side by side, as SVG.

use crate::trials::{JAM_DENSITY, weidmann};

/// The size of a chart's axes, and where their lower ends are, in pixels.
const WIDTH: f32 = 330.0;
const HEIGHT: f32 = 230.0;
const BOTTOM: f32 = 270.0;

const PEOPLE: &str = "#b9c0c8";
const AGENTS: &str = "#c8401e";

/// People a second for each metre of door.
const PUBLISHED_FLOWS: [f32; 2] = [1.2, 1.9];

/// Takes speeds by density, and flows by width.
pub(crate) fn svg(speeds: &[[f32; 2]], flows: &[[f32; 2]]) -> String {
    let left = Chart { left: 50.0, most: [6.0, 1.5], steps: [1.0, 0.25] };
    let right = Chart { left: 450.0, most: [4.0, 2.5], steps: [1.0, 0.5] };
    let curve = (1..=54).map(|step| JAM_DENSITY * step as f32 / 54.0).map(|density| [density, weidmann(density)]);
    let [least, most] = PUBLISHED_FLOWS;
    let band = [[0.0, least], [4.0, least], [4.0, most], [0.0, most]];
    let parts = [
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 800 340" font-family="sans-serif" font-size="13">"#
            .into(),
        r#"<rect width="800" height="340" fill="white"/>"#.into(),
        left.axes("Walking speed, m/s", "Density, per square metre"),
        format!(r#"<polyline points="{}" fill="none" stroke="{PEOPLE}" stroke-width="5"/>"#, left.points(curve)),
        left.dots(speeds),
        right.axes("Flow, per second and metre", "Width of the door, m"),
        format!(r#"<polygon points="{}" fill="{PEOPLE}" opacity="0.6"/>"#, right.points(band)),
        right.dots(flows),
        format!(r#"<circle cx="290" cy="326" r="4" fill="{AGENTS}"/>{}"#, text([300.0, 330.0], "start", "Throng")),
        format!(r#"<path d="M380 326h24" stroke="{PEOPLE}" stroke-width="6"/>"#),
        text([410.0, 330.0], "start", "People, as published"),
        "</svg>\n".into(),
    ];
    parts.join("\n")
}

struct Chart {
    /// Pixels.
    left: f32,
    /// The values at the far ends of the axes, and between their marks.
    most: [f32; 2],
    steps: [f32; 2],
}

impl Chart {
    fn pixel(&self, [x, y]: [f32; 2]) -> [f32; 2] {
        [self.left + WIDTH * x / self.most[0], BOTTOM - HEIGHT * y / self.most[1]]
    }

    fn axes(&self, title: &str, across: &str) -> String {
        let marks = |axis: usize| {
            (0..=(self.most[axis] / self.steps[axis]).round() as u32).map(move |mark| mark as f32 * self.steps[axis])
        };
        let columns = marks(0).map(|x| text([self.pixel([x, 0.0])[0], BOTTOM + 17.0], "middle", &x.to_string()));
        let rows = marks(1).map(|value| {
            let [x, y] = self.pixel([0.0, value]);
            let label = text([x - 6.0, y + 4.0], "end", &value.to_string());
            format!(r#"<path d="M{x} {y:.1}h{WIDTH}" stroke="gainsboro"/>{label}"#)
        });
        let middle = self.left + WIDTH / 2.0;
        let titles = [text([middle, 24.0], "middle", title), text([middle, BOTTOM + 36.0], "middle", across)];
        columns.chain(rows).chain(titles).collect::<Vec<_>>().join("\n")
    }

    fn points(&self, values: impl IntoIterator<Item = [f32; 2]>) -> String {
        values.into_iter().map(|value| self.pixel(value)).map(|[x, y]| format!("{x:.1},{y:.1} ")).collect()
    }

    fn dots(&self, values: &[[f32; 2]]) -> String {
        let dot = |[x, y]: [f32; 2]| format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="4" fill="{AGENTS}"/>"#);
        values.iter().map(|&value| dot(self.pixel(value))).collect()
    }
}

fn text([x, y]: [f32; 2], anchor: &str, words: &str) -> String {
    format!(r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}">{words}</text>"#)
}
