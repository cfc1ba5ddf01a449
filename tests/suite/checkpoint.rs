//! `--checkpoint` and `--shard`: whatever happens to the pieces, the answer has the same bytes.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::MetadataExt;

use itertools::Itertools;
use rand::RngExt;

use crate::model::{plain_board, random};
use crate::run::{Outcome, Scratch, command, feed, given_enough_time, names_in, run, shell};

/// A search with its own folder, and what it prints without one.
struct Search {
    args: String,
    folder: String,
    answer: String,
    _scratch: Scratch,
}

impl Search {
    fn new(args: &str) -> Self {
        let scratch = Scratch::new();
        let (folder, answer) = (scratch.path("work"), run(args, "").expect(0));
        Self { args: format!("{args} --checkpoint {folder}"), folder, answer, _scratch: scratch }
    }

    fn run(&self, more: &str) -> Outcome {
        run(&format!("{} {more}", self.args), "")
    }

    #[track_caller]
    fn finish(&self) {
        assert_eq!(self.run("").expect(0), self.answer);
    }

    /// Each piece's path and inode, which changes when it is written again.
    fn pieces(&self) -> BTreeMap<String, u64> {
        let names = names_in(&self.folder).into_iter().filter(|name| name.ends_with(".piece"));
        let paths = names.map(|name| format!("{}/{name}", self.folder));
        paths.map(|path| (path.clone(), fs::metadata(path).unwrap().ino())).collect()
    }
}

/// A 65×65 board without symmetry, as a file.
fn scrambled(scratch: &Scratch) -> String {
    let mut random = random(5);
    let presses = itertools::iproduct!(1..=65, 1..=65).filter(|_| random.random()).collect_vec();
    scratch.write("board.txt", plain_board(65, 65, presses))
}

#[test]
fn a_finished_checkpoint_is_read_and_not_written_again_in_any_format() {
    let search = Search::new("--all-lit 65");
    assert_eq!(search.run("--format count").expect(0), "1867\n");
    let pieces = search.pieces();
    assert!(pieces.len() > 10);
    search.finish();
    assert_eq!(search.run("--shard 2/7").expect(0), search.answer);
    assert_eq!(search.pieces(), pieces);
    assert_eq!(search.run("--all").expect(0), run("--all-lit 65 --all", "").expect(0));
}

#[test]
fn shards_in_any_number_give_the_same_bytes() {
    let scratch = Scratch::new();
    for (board, shards) in
        [("--all-lit 61".into(), 1), ("--all-lit 65".into(), 5), (scrambled(&scratch), 3)]
    {
        let search = Search::new(&format!("{board} --format json"));
        // Each shard is run twice at once.
        let pass = || {
            let start =
                |shard| command(&format!("{} --shard {shard}/{shards}", search.args)).spawn();
            let children: Vec<_> = (1..=shards).chain(1..=shards).map(start).try_collect().unwrap();
            children
                .into_iter()
                .map(|child| Outcome::from(child.wait_with_output().unwrap()))
                .collect_vec()
        };
        let mut unfinished = 0;
        for outcome in std::iter::repeat_with(pass).take(8).flatten() {
            unfinished += usize::from(outcome.code == 3);
            let expected = if outcome.code == 3 { (3, "") } else { (0, &*search.answer) };
            assert_eq!((outcome.code, &*outcome.stdout), expected, "{}", outcome.stderr);
        }
        assert!((1..7 * 2 * shards).contains(&unfinished), "{board}: {unfinished}");
        let pieces = search.pieces();
        search.finish();
        assert_eq!(search.pieces(), pieces);
    }
}

#[test]
fn without_one_shard_nothing_is_ever_proven() {
    let search = Search::new("--all-lit 65 --format count");
    // The first stage is done whole, so that it is the sieve that lacks a share.
    search.run("--shard 1/1").expect(3);
    for shard in [1, 3].repeat(4) {
        let outcome = search.run(&format!("--shard {shard}/3"));
        assert!(
            outcome.stderr.contains("this shard is done, and sieving has"),
            "{}",
            outcome.stderr
        );
        assert_eq!(outcome.expect(3), "");
    }
    search.finish();
}

#[test]
fn a_torn_altered_or_misplaced_piece_is_done_again() {
    let search = Search::new("--all-lit 65");
    search.finish();
    /// Changes a piece, given another.
    type Damage = fn(&mut Vec<u8>, &[u8]);
    let damages: [Damage; 6] = [
        |bytes, _| bytes.clear(),
        |bytes, _| bytes.truncate(bytes.len() - 8),
        |bytes, _| bytes.extend([0; 8]),
        |bytes, _| bytes[40] ^= 1,
        |bytes, _| *bytes.iter_mut().rev().nth(20).unwrap() ^= 1,
        |bytes, other| *bytes = other.into(),
    ];
    let paths = search.pieces().into_keys().collect_vec();
    for damage in damages {
        let saved = paths.iter().map(|path| fs::read(path).unwrap()).collect_vec();
        let mut damaged = saved.clone();
        for (at, (path, bytes)) in paths.iter().zip(&mut damaged).enumerate() {
            damage(bytes, &saved[(at + 1) % saved.len()]);
            fs::write(path, bytes).unwrap();
        }
        search.finish();
        assert_ne!(fs::read(&paths[0]).unwrap(), damaged[0]);
        assert_eq!(fs::read(&paths[0]).unwrap(), saved[0]);
    }
}

#[test]
fn work_for_another_board_other_rules_or_another_format_is_refused() {
    let search = Search::new("--all-lit 65");
    search.finish();
    let (pieces, scratch) = (search.pieces(), Scratch::new());
    for other in
        ["--all-lit 61", "--all-lit 65 --wrap", "--all-lit 65 --goal on", &scrambled(&scratch)]
    {
        run(&format!("{other} --checkpoint {}", search.folder), "").refused(&[
            "another board",
            "65x65",
            "help:",
        ]);
    }
    assert_eq!(search.pieces(), pieces);
    let path = pieces.into_keys().next().unwrap();
    let mut bytes = fs::read(&path).unwrap();
    bytes["lightsout checkpoint ".len()] = b'2';
    fs::write(&path, bytes).unwrap();
    search.run("").refused(&[&path, "format 2"]);
}

#[test]
fn a_full_disk_is_an_error_that_leaves_no_part_of_a_piece() {
    let search = Search::new("--all-lit 65 --format count");
    let script = format!("ulimit -f 1; lightsout {}", search.args);
    feed(&mut shell(&script), "").refused(&["cannot save work in", &search.folder]);
    assert_eq!(names_in(&search.folder), [""; 0]);
    search.finish();
}

#[test]
#[cfg_attr(
    not(feature = "peer-tests"),
    ignore = "it takes seconds to run out of memory, so only CI runs it"
)]
fn a_search_whose_lists_cannot_fit_ends_even_without_a_time_limit() {
    let scratch = Scratch::new();
    let script = format!(
        "ulimit -v 40000; lightsout --all-lit 95 --format count --time-limit 0 --checkpoint {}",
        scratch.path("work")
    );
    let outcome = feed(&mut shell(&script), "");
    assert!(
        outcome.code == 3 && outcome.stderr.contains("than it has memory for"),
        "{}",
        outcome.stderr
    );
}

#[test]
fn a_kill_at_any_moment_loses_only_unfinished_work() {
    let scratch = Scratch::new();
    let search = Search::new(&scrambled(&scratch));
    fs::create_dir(&search.folder).unwrap();
    let (mut saved, mut kills) = (search.pieces(), 0);
    // A shard ends with its stage, so however late a kill comes, there is work left for the next run.
    loop {
        let mut child = command(&format!("{} --shard 1/1", search.args)).spawn().unwrap();
        while search.pieces() == saved && child.try_wait().unwrap().is_none() {
            std::thread::yield_now();
        }
        child.kill().unwrap();
        child.wait().unwrap();
        let before = std::mem::replace(&mut saved, search.pieces());
        assert!(before.iter().all(|(path, inode)| saved.get(path) == Some(inode)));
        if saved == before {
            break;
        }
        kills += 1;
    }
    assert!(kills >= 2, "{kills}");
    // A shard with no share of its own can finish only if the killed runs have saved everything.
    assert_eq!(search.run("--shard 9999/9999").expect(0), search.answer);
    assert_eq!(search.pieces(), saved);
}

/// A shard with no share of its own can finish only if every piece is read.
#[test]
fn a_checkpoint_of_format_1_opens_whole() {
    let (search, released) = (Search::new("--all-lit 39"), "tests/promised/checkpoint-1");
    fs::create_dir(&search.folder).unwrap();
    search.run("--shard 999/999").expect(3);
    for name in names_in(released) {
        fs::copy(format!("{released}/{name}"), format!("{}/{name}", search.folder)).unwrap();
    }
    assert_eq!(search.run("--shard 999/999").expect(0), search.answer);
}

#[test]
fn misuse_is_refused_and_a_search_that_cannot_be_saved_says_so() {
    let scratch = Scratch::new();
    let (folder, file) = (scratch.path("work"), scratch.write("file", ""));
    run("--all-lit 5 --shard 1/2", "").refused(&["--checkpoint"]);
    run(&format!("--all-lit 5 --checkpoint {file}"), "").refused(&["cannot save work in"]);
    for (args, word) in [
        ("--shard 0/2", "I/N"),
        ("--shard 3/2", "I/N"),
        ("--shard 2", "I/N"),
        ("--batch", "one board"),
        ("--engine sat", "SAT"),
        ("--any", "--any"),
    ] {
        run(&format!("{args} --checkpoint {folder}"), "W").refused(&[word]);
    }
    assert_eq!(
        Search::new("boards/example.txt --format count").run("--shard 2/2").expect(0),
        "11\n"
    );
    let stopped = run(&format!("--all-lit 159 --time-limit 0.2 --checkpoint {folder}"), "");
    assert!(
        stopped.code == 3 && stopped.stderr.contains("nothing was saved"),
        "{}",
        stopped.stderr
    );
}

#[test]
fn a_stopped_search_gives_the_time_left_and_the_command_that_would_finish() {
    let outcome = given_enough_time(|seconds| {
        let outcome =
            run(&format!("--all-lit 131 --time-limit {seconds} --threads 1 --format count"), "");
        Some(outcome).filter(|outcome| outcome.stderr.contains("would finish"))
    });
    let (advice, command) = outcome.stderr.trim_end().rsplit_once("\n  ").expect(&outcome.stderr);
    assert!(advice.contains("help: this would finish in about"), "{advice}");
    let rest = " --all-lit 131 --threads 1 --format count --time-limit 0 --checkpoint checkpoint";
    assert!(command.ends_with(rest) && outcome.code == 3, "{command}");
}
