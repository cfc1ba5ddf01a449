//! Runs the examples in the README and the docs.
//!
//! In a `console` block, a line that starts with `$ ` is a shell command, and the lines after it
//! are what it prints. A line of `...` stands for any lines.

use std::path::Path;

use crate::run::{Scratch, feed, names_in, shell};

fn pages() -> Vec<String> {
    let docs = names_in("docs").into_iter().filter(|name| name.ends_with(".md"));
    docs.map(|name| format!("docs/{name}"))
        .chain(["README.md".into(), "CHANGELOG.md".into()])
        .collect()
}

fn matches(expected: &str, found: &str) -> bool {
    match expected
        .split_once("...\n")
        .filter(|(before, _)| before.is_empty() || before.ends_with('\n'))
    {
        None => expected == found,
        Some((before, after)) => found.strip_prefix(before).is_some_and(|rest| {
            (0..=rest.len()).filter_map(|at| rest.get(at..)).any(|rest| matches(after, rest))
        }),
    }
}

#[test]
fn every_example_prints_what_the_page_says() {
    let scratch = Scratch::new();
    std::os::unix::fs::symlink(std::fs::canonicalize("boards").unwrap(), scratch.path("boards"))
        .unwrap();
    let mut examples = 0;
    for page in pages() {
        let text = std::fs::read_to_string(&page).unwrap();
        let blocks =
            text.split("```console").skip(1).map(|rest| rest.split("\n```").next().unwrap());
        for example in blocks
            .flat_map(|block| block.split("\n$ ").skip(1))
            .map(|example| format!("{example}\n"))
        {
            let (line, expected) = example.split_once('\n').unwrap();
            let script = format!("exec 2>&1; {line}");
            let found = feed(shell(&script).current_dir(scratch.path("")), "").stdout;
            assert!(matches(expected, &found), "{page}: `{line}` printed:\n{found}");
            examples += 1;
        }
    }
    assert!(examples > 25);
    let readme = std::fs::read_to_string("README.md").unwrap();
    let args = readme.lines().find_map(|line| line.strip_prefix("cargo run -- ")).unwrap();
    crate::run::run(args, "").expect(0);
}

/// The name that GitHub gives each heading of a page.
fn anchors(page: &Path) -> Vec<String> {
    let anchor = |line: &str| {
        let words = line.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|c: char| !c.is_alphanumeric() && !"-_".contains(c), "")
    };
    let text = std::fs::read_to_string(page).unwrap();
    text.lines().filter(|line| line.starts_with('#')).map(anchor).collect()
}

#[test]
fn every_link_leads_somewhere_and_the_picture_is_current() {
    for page in pages() {
        let text = std::fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.starts_with("http")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let path = Path::new(&page);
            let path = if file.is_empty() { path.into() } else { path.with_file_name(file) };
            assert!(path.exists(), "{page} links to {link}");
            assert!(anchor.is_empty() || anchors(&path).contains(&anchor.into()), "{page}: {link}");
        }
    }
    assert_eq!(
        crate::run::run("boards/example.txt --format svg", "").expect(0),
        std::fs::read_to_string("docs/example.svg").unwrap()
    );
}
