//! The order of the source's layers, as `docs/architecture.md` gives it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// By module, such as `game::tree`: the modules that it names with `crate::`, outside comments, macros and tests.
fn imports() -> BTreeMap<String, BTreeSet<String>> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let (mut sources, mut paths) = (BTreeMap::new(), vec![root.clone()]);
    while let Some(path) = paths.pop() {
        if path.is_dir() {
            paths.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
            continue;
        }
        let name = path.strip_prefix(&root).unwrap().with_extension("");
        let parts: Vec<_> = name.iter().map(|part| part.to_str().unwrap()).filter(|&part| part != "mod").collect();
        sources.insert(parts.join("::"), fs::read_to_string(path).unwrap());
    }
    sources.retain(|name, _| !["lib", "manual"].contains(&name.as_str()) && !name.ends_with("_tests"));
    let module_of = |path: &str| {
        let starts_path =
            |name: &&String| path.strip_prefix(*name).is_some_and(|rest| rest.starts_with([':', ';', ')']));
        sources.keys().rfind(starts_path).unwrap_or_else(|| panic!("crate::{path} names no module")).clone()
    };
    let named_in = |source: &str| {
        let code = source.split("mod tests {").next().unwrap().lines();
        let code = code.filter(|line| !line.trim().starts_with("//") && !line.contains('$'));
        let paths = code.inspect(|line| assert!(!line.contains("super::"), "name the whole path: {line}"));
        paths.flat_map(|line| line.split("crate::").skip(1)).map(module_of).collect()
    };
    sources.iter().map(|(name, source)| (name.clone(), named_in(source))).collect()
}

#[test]
fn a_layer_imports_only_earlier_ones() {
    let rows = include_str!("../../docs/architecture.md").lines().skip_while(|line| !line.starts_with("| layer"));
    let cells = rows.map_while(|row| row.split('|').nth(1));
    let layers: Vec<_> = cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).collect();
    let layer = |module: &str| {
        let place = layers.iter().position(|&layer| module.split("::").next() == Some(layer));
        place.unwrap_or_else(|| panic!("{module} is in no layer"))
    };
    for (module, imported) in imports() {
        for other in imported {
            assert!(layer(&other) <= layer(&module), "{module} imports {other}");
        }
    }
}

#[test]
fn no_import_runs_in_a_circle() {
    let mut left = imports();
    assert!(left["board::board"].contains("position::position"));
    while let Some((leaf, _)) =
        left.iter().find(|&(name, imported)| imported.iter().all(|other| other == name || !left.contains_key(other)))
    {
        left.remove(&leaf.clone());
    }
    assert!(left.is_empty(), "these are in a circle, or import one: {:?}", left.keys());
}

#[test]
fn a_folder_has_at_most_twenty_files() {
    let mut folders = vec![Path::new(env!("CARGO_MANIFEST_DIR")).join("src")];
    while let Some(folder) = folders.pop() {
        let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
        let (inner, files): (Vec<_>, Vec<_>) = paths.partition(|path| path.is_dir());
        assert!(files.len() <= 20, "{} has {} files", folder.display(), files.len());
        folders.extend(inner);
    }
}
