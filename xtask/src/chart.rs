//! Draws each benchmark's worst ratio as a bar, from the lines that `bench --json` prints.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

/// Pixels: the height of a row, where a ratio of 1 is, and the length of a factor of ten.
const ROW: usize = 22;
const PARITY: f64 = 190.0;
const DECADE: f64 = 230.0;
const WIDTH: usize = 900;

/// These set a part of Throng's tick beside the whole, which is no race.
const LEFT_OUT: [&str; 2] = ["world.serial", "world.spikes"];

pub(crate) fn run(results: &str, chart: &str) -> Result<()> {
    let lines = fs::read_to_string(results).with_context(|| format!("can't read {results}"))?;
    let svg = draw(&worst_ratios(&lines).with_context(|| results.to_owned())?)?;
    fs::write(chart, svg).with_context(|| format!("can't write {chart}"))
}

/// Each benchmark's least ratio, with the peer that it is to.
fn worst_ratios(lines: &str) -> Result<BTreeMap<String, (f64, String)>> {
    let mut worst = BTreeMap::new();
    for (line, number) in lines.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty()) {
        let (name, bar) = read(line).with_context(|| format!("line {number} is not a benchmark's result"))?;
        if !LEFT_OUT.contains(&&*name) && worst.get(&name).is_none_or(|&(least, _)| bar.0 < least) {
            worst.insert(name, bar);
        }
    }
    ensure!(!worst.is_empty(), "it holds no results");
    Ok(worst)
}

fn read(line: &str) -> Option<(String, (f64, String))> {
    let row: Value = serde_json::from_str(line).ok()?;
    let ratio = Some(row["theirs"].as_f64()? / row["ours"].as_f64()?).filter(|&it| it.is_normal() && it > 0.0)?;
    let text = |key: &str| Some(row[key].as_str()?.replace('&', "&amp;").replace('<', "&lt;"));
    Some((text("name")?, (ratio, text("peer")?)))
}

#[expect(clippy::disallowed_methods, reason = "the logarithm only places a bar")]
fn place_of(ratio: f64) -> f64 {
    PARITY + DECADE * ratio.log10()
}

fn draw(bars: &BTreeMap<String, (f64, String)>) -> Result<String> {
    let (mut svg, bottom) = (String::new(), (bars.len() + 2) * ROW);
    let size = format!(r#"width="{WIDTH}" height="{}""#, bottom + ROW + 8);
    writeln!(svg, r#"<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="13">"#)?;
    writeln!(svg, r#"<rect {size} fill="white"/>"#)?;
    writeln!(
        svg,
        r#"<text x="12" y="{ROW}" font-weight="bold">The peer's cost over Throng's, on the worst input</text>"#
    )?;
    for ratio in [1.0, 3.0, 10.0, 30.0, 100.0] {
        let (x, shade) = (place_of(ratio), if ratio == 1.0 { "black" } else { "gainsboro" });
        writeln!(svg, r#"<path d="M{x:.1} {}V{bottom}" stroke="{shade}"/>"#, 2 * ROW - 4)?;
        writeln!(svg, r#"<text x="{x:.1}" y="{}" text-anchor="middle">{ratio}×</text>"#, bottom + 18)?;
    }
    for ((name, (ratio, peer)), top) in bars.iter().zip((2 * ROW..).step_by(ROW)) {
        let (end, baseline) = (place_of(*ratio), top + 13);
        let (colour, digits) = (if *ratio < 1.0 { "firebrick" } else { "steelblue" }, usize::from(*ratio < 10.0));
        writeln!(svg, r#"<text x="12" y="{baseline}">{name}</text>"#)?;
        writeln!(svg, r#"<path d="M{PARITY} {top}H{end:.1}v17H{PARITY}z" fill="{colour}"/>"#)?;
        let (x, digits) = (end.max(PARITY) + 6.0, digits + usize::from(*ratio < 2.0));
        writeln!(svg, r#"<text x="{x:.1}" y="{baseline}">{ratio:.digits$}× <tspan fill="gray">{peer}</tspan></text>"#)?;
    }
    Ok(svg + "</svg>\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bar_is_the_worst_input_on_a_log_scale() {
        let line = |theirs| format!(r#"{{"name": "a", "ours": 2, "peer": "R&D", "theirs": {theirs}}}"#);
        let svg = draw(&worst_ratios(&[line(90), line(20), String::new(), line(50)].join("\n")).unwrap()).unwrap();
        assert!(svg.contains("H420.0v") && svg.contains(r#"10× <tspan fill="gray">R&amp;D"#), "{svg}");
        assert_eq!(worst_ratios(&(line(1) + "\n{}")).unwrap_err().to_string(), "line 2 is not a benchmark's result");
    }
}
