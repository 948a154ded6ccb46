//! What the names that artists give to clips and bones mean.

pub(super) use throng_animation::words;

/// How many names an error offers.
const NEAR_NAMES: usize = 5;

pub(super) fn has_any(words: &[String], wanted: &[&str]) -> bool {
    words.iter().any(|word| wanted.contains(&word.as_str()))
}

/// A clip's name without the object that FBX puts before it, or the layer that Blender puts after:
/// `Armature|Walk|BaseLayer`.
pub(super) fn unprefixed(name: &str) -> &str {
    let is_layer = |part: &str| words(part).iter().any(|word| word == "layer");
    let name = match name.rsplit_once('|') {
        Some((rest, last)) if rest.contains('|') && is_layer(last) => rest,
        _ => name,
    };
    name.rsplit('|').next().unwrap_or(name)
}

/// The few names most like a mistyped one, best first.
pub(super) fn nearest<'a>(wanted: &str, names: impl Iterator<Item = &'a str>) -> Vec<String> {
    let wanted = wanted.to_lowercase();
    let likeness = |name: &str| {
        let name = unprefixed(name).to_lowercase();
        strsim::jaro_winkler(&wanted, &name) + f64::from(u8::from(name.contains(&wanted)))
    };
    let mut ranked: Vec<_> = names.filter(|name| !name.is_empty()).map(|name| (likeness(name), name)).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(b.1)));
    ranked.dedup();
    ranked.into_iter().take(NEAR_NAMES).map(|(_, name)| name.to_owned()).collect()
}
