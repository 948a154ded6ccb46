//! Agents beside the published figures for people, in the experiments that the manual plots.

#[path = "../../examples/fundamental_diagram/trials.rs"]
mod trials;

#[test]
fn speed_falls_with_density_as_weidmann_found() {
    for density in [0.5, 1.5, 3.0] {
        let (agents, people) = (trials::speed_at(density).unwrap(), trials::weidmann(density));
        assert!((agents - people).abs() < 0.12, "{agents} m/s at {density} a square metre, and people {people}");
    }
}

#[test]
fn a_door_passes_as_many_agents_as_it_would_people() {
    for width in [1.0, 2.0, 3.0] {
        let flow = trials::flow_through(width).unwrap();
        assert!((1.2..=1.9).contains(&flow), "{flow} a second for each of {width} m");
    }
}
