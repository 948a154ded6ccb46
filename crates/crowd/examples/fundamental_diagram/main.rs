//! Measures walking speed against density and the flow through doors, and plots both beside the figures for people.
//!
//! `cargo run -p throng-crowd --example fundamental_diagram -- docs/reference/fundamental-diagram.svg`

#![expect(clippy::print_stdout, reason = "the figures are its output")]

mod plot;
mod trials;

use std::error::Error;

/// Agents a square metre.
const DENSITIES: [f32; 11] = [0.25, 0.5, 1.0, 1.5, 2.0, 2.5, 3.0, 3.5, 4.0, 4.5, 5.0];
/// Metres.
const DOORS: [f32; 3] = [1.0, 2.0, 3.0];

fn main() -> Result<(), Box<dyn Error>> {
    let (mut speeds, mut flows) = (Vec::new(), Vec::new());
    for density in DENSITIES {
        let speed = trials::speed_at(density)?;
        println!("{density:.2} a square metre: {speed:.2} m/s, and people {:.2}", trials::weidmann(density));
        speeds.push([density, speed]);
    }
    for width in DOORS {
        let flow = trials::flow_through(width)?;
        println!("a door of {width} m: {flow:.2} a second for each metre");
        flows.push([width, flow]);
    }
    if let Some(path) = std::env::args().nth(1) {
        std::fs::write(&path, plot::svg(&speeds, &flows)).map_err(|cause| format!("can't write {path}: {cause}"))?;
    }
    Ok(())
}
