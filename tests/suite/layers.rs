//! The shape of the source, as `docs/code.md` describes it.

use std::path::{Path, PathBuf};

use itertools::Itertools;

/// From the top down.
const LAYERS: [&str; 9] =
    ["cli", "report", "tools", "read", "solve", "sat", "algebra", "puzzle", "support"];

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

/// Each line of a layer that is no comment, with where it is.
fn code_of(layer: &str) -> Vec<(String, String)> {
    let lines = |path: PathBuf| {
        let text = std::fs::read_to_string(&path).unwrap();
        let numbered = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().starts_with("//"));
        numbered.map(|(at, line)| (format!("{}:{at}", path.display()), line.into())).collect_vec()
    };
    files_in(&Path::new("src").join(layer)).into_iter().flat_map(lines).collect()
}

/// Where `layer` has a line that `is_wrong`.
fn offences(layer: &str, is_wrong: impl Fn(&str) -> bool) -> Vec<String> {
    code_of(layer).into_iter().filter(|(_, line)| is_wrong(line)).map(|(at, _)| at).collect()
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| !c.is_alphanumeric() && c != '_')
}

#[test]
fn no_import_points_up() {
    let entries = LAYERS.iter().chain(&["lib.rs", "main.rs"]).copied().sorted().collect_vec();
    assert_eq!(crate::run::names_in("src"), entries);
    for (depth, layer) in LAYERS.iter().enumerate() {
        // A path through a re-export in `lib.rs` names no layer, and so is refused too.
        let points_up = |line: &str| {
            let mut targets = line.split("crate::").skip(1).flat_map(|path| words(path).next());
            targets.any(|target| !LAYERS[depth..].contains(&target))
        };
        assert_eq!(offences(layer, points_up), [""; 0]);
        let climbs_out = |line: &str| line.contains("super::super") || line.contains("lightsout::");
        assert_eq!(offences(layer, climbs_out), [""; 0]);
        let root = std::fs::read_to_string(format!("src/{layer}/mod.rs")).unwrap();
        assert!(!root.lines().any(|line| line.starts_with("use super::")), "{layer}");
    }
}

#[test]
fn the_engines_see_only_the_system_and_not_each_other() {
    let names_a_rule =
        |line: &str| words(line).any(|word| ["Puzzle", "Wiring", "Target"].contains(&word));
    for engine in ["sat", "algebra"] {
        assert_eq!(offences(engine, names_a_rule), [""; 0]);
    }
    assert_eq!(offences("sat", |line| line.contains("crate::algebra")), [""; 0]);
}

/// The code of a file, without comments and without its module of tests.
fn product_code(path: &Path) -> String {
    let text = std::fs::read_to_string(path).unwrap();
    let lines = text.lines().take_while(|line| !line.starts_with("mod tests {"));
    lines.filter(|line| !line.trim().starts_with("//")).join("\n")
}

/// Which of the files and folders directly in `folder` import which, by name.
fn imports_within(folder: &Path) -> Vec<(String, String)> {
    let parts = |path: &Path| {
        path.iter().map(|part| part.to_str().unwrap().replace(".rs", "")).collect_vec()
    };
    let modules = crate::run::names_in(folder.to_str().unwrap())
        .iter()
        .map(|name| name.replace(".rs", ""))
        .collect_vec();
    let mut imports = Vec::new();
    for path in files_in(folder).into_iter().filter(|path| !path.ends_with("tests.rs")) {
        let (code, inside) = (product_code(&path), parts(path.strip_prefix(folder).unwrap()));
        let is_at_top = inside[1..].iter().all(|part| part == "mod");
        let starts = [format!("crate::{}::", parts(folder)[1..].join("::")), "super::".into()];
        for rest in
            starts[..1 + usize::from(is_at_top)].iter().flat_map(|start| code.split(start).skip(1))
        {
            let paths = rest
                .strip_prefix('{')
                .map_or(vec![rest], |list| list.split(';').next().unwrap().split(',').collect());
            let targets = paths
                .iter()
                .filter_map(|path| words(path.trim()).next())
                .filter(|word| modules.iter().any(|module| module == word));
            imports.extend(targets.map(|target| (inside[0].clone(), target.to_owned())));
        }
    }
    imports.into_iter().filter(|(from, to)| from != to).unique().collect()
}

#[test]
fn no_modules_of_a_folder_import_each_other_in_a_circle() {
    let files = files_in(Path::new("src"));
    let folders = files.iter().filter_map(|file| file.parent()).unique();
    let mut circles = folders.filter(|folder| *folder != Path::new("src")).map(|folder| {
        let mut imports = imports_within(folder);
        // A module that imports nothing, or that nothing imports, is in no circle.
        while let Some(at) = imports.iter().position(|(from, to)| {
            imports.iter().all(|(other, _)| other != to)
                || imports.iter().all(|(_, other)| other != from)
        }) {
            imports.remove(at);
        }
        imports
            .iter()
            .map(|(from, to)| format!("{}: {from} imports {to}\n", folder.display()))
            .join("")
    });
    assert_eq!(circles.join(""), "");
    assert!(imports_within(Path::new("src/read")).contains(&("lenient".into(), "exact".into())));
}

#[test]
fn the_exact_reader_knows_nothing_of_the_lenient_one() {
    assert_eq!(offences("read/exact", |line| words(line).any(|word| word == "lenient")), [""; 0]);
}
