//! One crate's public items, a line each, with nothing in them that moving a private module would change.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::Result;

/// Traits that the compiler implements and that programs don't ask for.
const UNPROMISED: [&str; 6] = ["Freeze", "RefUnwindSafe", "StructuralPartialEq", "Unpin", "UnsafeUnpin", "UnwindSafe"];

/// Lists `library` from what rustdoc wrote at `json`. The traits of a type share a line, and their methods have none.
pub(crate) fn of(json: &Path, library: &str) -> Result<String> {
    let api = public_api::Builder::from_rustdoc_json(json)
        .omit_blanket_impls(true)
        .include_function_parameter_names(true)
        .build()?;
    let mut lines: Vec<String> = Vec::new();
    let mut trait_impls = BTreeSet::new();
    for item in api.items() {
        // `public_api` leaves the colon out of a bound on an associated type.
        let line = shorten(&item.to_string().replace("Itemcore::", "Item: ").replace("Itercore::", "Iter: "), library);
        if line.starts_with("impl") && line.contains(" for ") {
            trait_impls.insert(item.id());
            add_impl(&mut lines, &line);
        } else if line.starts_with("impl") {
            // With no bounds, it says nothing that its methods don't.
            lines.extend(line.replace(": usize", "").contains(": ").then_some(line));
        } else if !item.parent_id().is_some_and(|parent| trait_impls.contains(&parent)) || line.starts_with("pub type")
        {
            lines.push(line.replacen("pub ", "", 1));
        }
    }
    Ok(lines.into_iter().map(|line| line + "\n").collect())
}

/// Lists the features that a manifest declares, and what the default ones are.
pub(crate) fn features(manifest: &str) -> String {
    let table = manifest.lines().skip_while(|&line| line != "[features]").skip(1);
    let entries = table.take_while(|line| !line.starts_with('[')).filter(|line| line.starts_with(char::is_alphabetic));
    let names = entries.map(|line| line.split(' ').next().filter(|&name| name != "default").unwrap_or(line));
    names.map(|name| format!("feature {name}\n")).collect()
}

/// Adds `impl Trait for Type`, to the last line if that is for the same type under the same bounds.
fn add_impl(lines: &mut Vec<String>, line: &str) {
    let Some((head, target)) = line.split_once(" for ") else { return };
    let (opening, name) = head.split_at(end_of_generics(head) + 1);
    if UNPROMISED.contains(&name.trim_start_matches('!')) {
        return;
    }
    let ending = format!(" for {target}");
    match lines.last_mut().filter(|last| last.starts_with(opening) && last.ends_with(&ending)) {
        Some(last) => last.insert_str(last.len() - ending.len(), &format!(", {name}")),
        None => lines.push(line.to_owned()),
    }
}

/// Where the space after `impl` or `impl<..>` is.
fn end_of_generics(head: &str) -> usize {
    let (mut depth, mut last) = (0, ' ');
    let outside = |letter| {
        depth += i32::from(letter == '<') - i32::from(letter == '>' && last != '-');
        last = letter;
        letter == ' ' && depth == 0
    };
    head.find(outside).unwrap_or("impl".len())
}

/// Drops the library's name from its own paths, and the modules from those of other crates.
fn shorten(line: &str, library: &str) -> String {
    let in_path = |letter: char| letter.is_alphanumeric() || "_:".contains(letter);
    let shorten_path = |piece: &str| match piece.strip_prefix(library).and_then(|rest| rest.strip_prefix("::")) {
        Some(own) => own.to_owned(),
        None => {
            let modules = piece.split_inclusive("::").take_while(|part| is_module(part));
            piece[modules.map(str::len).sum::<usize>()..].to_owned()
        }
    };
    line.split_inclusive(|letter| !in_path(letter)).map(shorten_path).collect()
}

fn is_module(part: &str) -> bool {
    part.starts_with(char::is_lowercase) && part.ends_with("::")
}

/// The lines that only `old` has, after a minus, then those that only `new` has, after a plus.
pub(crate) fn changes(old: &str, new: &str) -> String {
    let [old, new] = [old, new].map(|text| text.lines().collect::<BTreeSet<_>>());
    let gone = old.difference(&new).map(|line| format!("- {line}\n"));
    gone.chain(new.difference(&old).map(|line| format!("+ {line}\n"))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_library_s_own_modules_are_named() {
        let line = "pub fn throng_nav::grid::Grid::at(p: &throng_math::ray::Ray) -> core::option::Option<Self::Cell>";
        assert_eq!(shorten(line, "throng_nav"), "pub fn grid::Grid::at(p: &Ray) -> Option<Self::Cell>");
    }

    #[test]
    fn traits_share_a_line_only_under_the_same_bounds() {
        let mut lines = Vec::new();
        let impls = ["impl Clone for A", "impl !Freeze for A", "impl !Sync for A", "impl<T: Fn() -> u8> Send for A"];
        impls.iter().for_each(|line| add_impl(&mut lines, line));
        assert_eq!(lines, ["impl Clone, !Sync for A", "impl<T: Fn() -> u8> Send for A"]);
    }

    #[test]
    fn a_changed_line_shows_as_one_gone_and_one_come() {
        assert_eq!(changes("fn a()\nfn b(u8)\n", "fn a()\nfn b(u16)\n"), "- fn b(u8)\n+ fn b(u16)\n");
    }
}
