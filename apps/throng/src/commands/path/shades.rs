use throng_nav::terrain::Terrain;

/// One of `count` colours for each region, which its neighbours don't have unless they have them all.
pub(crate) fn of_regions(terrain: &Terrain, count: usize) -> Vec<usize> {
    let mut shades: Vec<usize> = Vec::new();
    for (index, region) in terrain.regions().iter().enumerate() {
        let neighbors = || region.chokes.iter().flat_map(|&choke| terrain.chokes()[choke].regions);
        let is_free = |shade: &usize| neighbors().all(|other| shades.get(other) != Some(shade));
        shades.push((index..index + count).map(|shade| shade % count).find(is_free).unwrap_or(0));
    }
    shades
}
