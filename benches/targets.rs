//! Times the whole program beside two baselines, and prints each ratio beside its target.
//!
//! The baselines are F, the time that Simon Tatham's Flip takes to solve one 19×19 board, and `tr`
//! on the same file. `docs/performance.md` has the method and the current figures.

use std::fs::File;
use std::hint::black_box;
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use itertools::Itertools;
use lightsout::{Engine, Puzzle, Solver};

const LIGHTSOUT: &str = env!("CARGO_BIN_EXE_lightsout");
/// Each figure is the median of this many runs, or of as many as start within `PATIENCE`.
const RUNS: usize = 9;
const PATIENCE: Duration = Duration::from_secs(12);
/// What takes longer than this is run only once.
const LONG_RUN_SECONDS: f64 = 30.0;

#[derive(Clone, Copy)]
struct Measure {
    seconds: f64,
    megabytes: f64,
}

/// Writes the clean rows of a board in another way.
type Spelling = fn(&str) -> String;

struct Bench {
    folder: tempfile::TempDir,
    flip: Measure,
}

/// Runs the command on each input in turn, which is its standard input.
fn measure(program: &str, args: &str, inputs: &[PathBuf]) -> Measure {
    let run = |wrapper: &[&str], input: Option<&PathBuf>| {
        let words: Vec<&str> =
            wrapper.iter().copied().chain([program]).chain(args.split_whitespace()).collect();
        let stdin = input
            .map_or(Stdio::null(), |path| File::open(path).expect("it was just written").into());
        let start = Instant::now();
        let output =
            Command::new(words[0]).args(&words[1..]).stdin(stdin).stdout(Stdio::null()).output();
        let output = output.unwrap_or_else(|error| {
            panic!("{}: {error}; on Debian: apt install sgt-puzzles time", words[0])
        });
        assert!(output.status.success(), "{words:?}: {}", String::from_utf8_lossy(&output.stderr));
        (start.elapsed().as_secs_f64(), output.stderr)
    };
    // This run warms the caches too.
    let (first, report) = run(&["/usr/bin/time", "-f", "%M"], inputs.first());
    let kilobytes: f64 = String::from_utf8_lossy(&report)
        .lines()
        .last()
        .and_then(|line| line.parse().ok())
        .expect("GNU time prints a number");
    let megabytes = kilobytes * 1.024e-3;
    if first > LONG_RUN_SECONDS {
        return Measure { seconds: first, megabytes };
    }
    let start = Instant::now();
    let runs = (0..RUNS).take_while(|&done| done < 3 || start.elapsed() < PATIENCE);
    let times = runs.map(|done| run(&[], inputs.iter().cycle().nth(done)).0).collect();
    Measure { seconds: median(times), megabytes }
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

fn flip(args: &str) -> Measure {
    let program =
        if Path::new("/usr/games/sgt-flip").exists() { "/usr/games/sgt-flip" } else { "sgt-flip" };
    measure(program, &format!("--generate 1 --test-solve {args}"), &[])
}

fn print_row(
    work: &str,
    Measure { seconds, megabytes }: Measure,
    ratio: &str,
    target: &str,
    is_met: bool,
) {
    let time =
        if seconds < 1.0 { format!("{:.1} ms", seconds * 1e3) } else { format!("{seconds:.2} s") };
    println!(
        "| {work} | {time} | {megabytes:.0} MB | {ratio} | {target}{} |",
        if is_met { "" } else { " **missed**" }
    );
}

impl Bench {
    /// A file of random solvable boards, without their headings.
    fn boards(&self, options: &str, seed: usize) -> PathBuf {
        let path = self.folder.path().join(format!("{options} {seed}"));
        let args = format!("generate {options} --seed {seed}");
        let mut child = Command::new(LIGHTSOUT)
            .args(args.split(' '))
            .stdout(Stdio::piped())
            .spawn()
            .expect("it is built");
        let mut file = BufWriter::new(File::create(&path).expect("the folder is writable"));
        for line in
            BufReader::new(child.stdout.take().expect("it is piped")).lines().map_while(Result::ok)
        {
            if !line.starts_with('#') {
                writeln!(file, "{line}").expect("there is room");
            }
        }
        assert!(child.wait().is_ok_and(|status| status.success()), "{args}");
        path
    }

    /// The median over different random boards.
    fn on_random(&self, size: &str, rules: &str, options: &str) -> Measure {
        let shape = format!("--size {size} {rules}");
        let inputs: Vec<PathBuf> = (1..=RUNS).map(|seed| self.boards(shape.trim(), seed)).collect();
        measure(LIGHTSOUT, &format!("{rules} {options}"), &inputs)
    }

    /// `share` is the target as a fraction of F.
    fn against_flip(&self, work: &str, measure: Measure, share: Option<f64>) {
        let in_flips = |share: f64| {
            if share <= 0.2 {
                format!("F/{:.0}", 1.0 / share)
            } else {
                format!("{} F", (share * 100.0).round() / 100.0)
            }
        };
        let ratio = measure.seconds / self.flip.seconds;
        print_row(
            work,
            measure,
            &in_flips(ratio),
            &share.map_or(String::new(), in_flips),
            share.is_none_or(|share| ratio <= share),
        );
    }

    /// `limit` is the target as a multiple of `tr`; memory must then stay under 100 MB too.
    fn against_tr(
        &self,
        work: &str,
        input: PathBuf,
        options: &str,
        (count, unit): (f64, &str),
        limit: Option<f64>,
    ) {
        let input = [input];
        let (own, tr) = (measure(LIGHTSOUT, options, &input), measure("tr", "BW 01", &input));
        let ratio = own.seconds / tr.seconds;
        let target = limit.map_or(String::new(), |limit| format!("{limit} × tr, 100 MB"));
        let is_met = limit.is_none_or(|limit| ratio <= limit && own.megabytes < 100.0);
        print_row(
            work,
            own,
            &format!("{ratio:.1} × tr; {:.1} ns a {unit}", own.seconds * 1e9 / count),
            &target,
            is_met,
        );
        std::fs::remove_file(&input[0]).expect("it exists");
    }

    fn minima(&self) {
        let sat = self.on_random("5", "", "--engine sat");
        print_row("5×5 minimum, SAT", sat, "", "5 ms", sat.seconds < 0.005);
        for (side, share) in [("19", 1.0 / 1000.0), ("39", 1.0 / 200.0), ("65", 1.0 / 30.0)] {
            self.against_flip(
                &format!("{side}×{side} minimum"),
                self.on_random(side, "", ""),
                Some(share),
            );
        }
        self.against_flip("lit 79×79 minimum", measure(LIGHTSOUT, "--all-lit 79", &[]), Some(0.1));
        self.against_flip("79×79 minimum", self.on_random("79", "", ""), Some(1.0));
        let lit = measure(LIGHTSOUT, "--all-lit 123 --time-limit 0", &[]);
        self.against_flip("lit 123×123 minimum", lit, Some(15.0));
        let (own, peer) = (self.on_random("1000", "", ""), flip("100x100c#1"));
        print_row("Flip, 100×100", peer, "", "", true);
        print_row(
            "1000×1000 minimum",
            own,
            &format!("1/{:.0} of that", peer.seconds / own.seconds),
            "less than that",
            own.seconds < peer.seconds,
        );
    }

    /// The SAT engine on boards with many solutions. The targets are shares of F.
    fn sat(&self) {
        const OPTIONS: &str = "--engine sat --format count";
        for (side, share) in [(19, 0.01), (30, 0.1), (32, 0.1), (39, 0.25), (59, 1.0)] {
            let lit = measure(LIGHTSOUT, &format!("--all-lit {side} {OPTIONS}"), &[]);
            self.against_flip(&format!("lit {side}×{side} minimum, SAT"), lit, Some(share));
        }
        for (side, share) in [("30", 0.25), ("32", 0.25), ("39", 8.0)] {
            let random = self.on_random(side, "", OPTIONS);
            self.against_flip(&format!("{side}×{side} minimum, SAT"), random, Some(share));
        }
    }

    fn streams(&self) {
        for (name, size, cells, limit) in [
            ("10,000×10,000", "10000", 1e8, Some(3.0)),
            ("3,162×3,162", "3162", 3162.0 * 3162.0, None),
            ("100×1,000,000", "100x1000000", 1e8, None),
        ] {
            self.against_tr(
                &format!("{name}, `--format grid`"),
                self.boards(&format!("--size {size}"), 1),
                "--format grid",
                (cells, "cell"),
                limit,
            );
        }
        for (name, count, limit) in [("1,000,000", 1e6, Some(10.0)), ("100,000", 1e5, None)] {
            let input = self.boards(&format!("--size 5 --count {count}"), 1);
            self.against_tr(
                &format!("{name} 5×5 boards, `--format count`"),
                input,
                "--batch --format count",
                (count, "board"),
                limit,
            );
        }
    }

    /// Batches that are written in other ways, beside a plain one, and a tall sheet.
    fn spellings(&self) {
        let plain = self.boards("--size 5 --count 100000", 1);
        let text = std::fs::read_to_string(&plain).expect("it was just written");
        let batch = |input: PathBuf| measure(LIGHTSOUT, "--batch --format count", &[input]);
        let baseline = batch(plain).seconds;
        let labelled = |rows: &str| {
            let row = |(at, row): (usize, &str)| format!("{},{}\n", at + 1, row.chars().join(","));
            format!(",A,B,C,D,E\n{}\n", rows.lines().enumerate().map(row).join(""))
        };
        let spellings: [(&str, Spelling, Option<f64>); 3] = [
            ("a title above each", |rows| format!("Level 12\n{rows}\n\n"), Some(8.0)),
            ("as `WB/BW` lines", |rows| rows.replace('\n', "/") + "\n", None),
            ("as labelled CSV", labelled, None),
        ];
        for (name, spell, limit) in spellings {
            let own = batch(self.file(text.trim_end().split("\n\n").map(spell).join("")));
            let (ratio, work) = (own.seconds / baseline, format!("100,000 5×5 boards, {name}"));
            let target = limit.map_or(String::new(), |limit| format!("{limit} ×"));
            let is_met = limit.is_none_or(|limit| ratio <= limit);
            print_row(&work, own, &format!("{ratio:.1} × clean rows"), &target, is_met);
        }
        let pack = Command::new(LIGHTSOUT)
            .args("generate --size 5 --count 100000 --seed 1 --format json".split(' '))
            .output();
        let attempts =
            [self.file(String::from_utf8_lossy(&pack.expect("it is built").stdout).into())];
        let [solved, checked] = ["--batch --format count", "check --batch -"]
            .map(|args| measure(LIGHTSOUT, args, &attempts));
        let ratio = checked.seconds / solved.seconds;
        print_row(
            "`check --batch`, 100,000 5×5 attempts",
            checked,
            &format!("{ratio:.1} × solving them"),
            "5 ×",
            ratio <= 5.0,
        );
        let sheet = self.file("1,0,1\n0,0,0\n0,1,1\n".repeat(1_000_000));
        let own = measure(LIGHTSOUT, "--format count", &[sheet]);
        print_row("an 18 MB CSV of three columns", own, "", "600 MB", own.megabytes < 600.0);
    }

    /// The file that holds `text`, until the next such.
    fn file(&self, text: String) -> PathBuf {
        let path = self.folder.path().join("text");
        std::fs::write(&path, text).map(|()| path).expect("the folder is writable")
    }

    /// A reused `Solver` in this process, beside a batch of the same boards.
    fn library(&self) {
        const COUNT: usize = 1_000_000;
        let input = [self.boards(&format!("--size 5 --count {COUNT}"), 1)];
        let batch = measure(LIGHTSOUT, "--batch --format count", &input).seconds;
        let text = std::fs::read_to_string(&input[0]).expect("it was just written");
        let puzzles: Vec<Puzzle> = text
            .split("\n\n")
            .take(10_000)
            .map(|board| board.parse().expect("it is a board"))
            .collect();
        let mut solver = Solver::default();
        solver.options.engine = Engine::Algebra;
        let mut run = |_| {
            let start = Instant::now();
            puzzles
                .iter()
                .cycle()
                .take(COUNT)
                .for_each(|puzzle| drop(black_box(solver.solve(puzzle))));
            start.elapsed().as_secs_f64()
        };
        let seconds = median((0..RUNS).map(&mut run).collect());
        let (each, ratio) = (seconds * 1e9 / COUNT as f64, seconds / batch);
        let verdict = if ratio <= 2.0 { "" } else { " **missed**" };
        println!(
            "| a 5×5 board on a reused `Solver` | {each:.0} ns | | {ratio:.1} × a batch's board | 2 ×{verdict} |"
        );
    }

    fn rules(&self) {
        for (size, rules) in [
            ("200", "--wrap"),
            ("200", "--pattern square"),
            ("50", "--states 3"),
            ("50", "--states 4"),
            ("50", "--states 6"),
        ] {
            self.against_flip(
                &format!("{size}×{size}, `--any {rules}`"),
                self.on_random(size, rules, "--any"),
                Some(0.2),
            );
        }
        let template = self.folder.path().join("holes");
        let row = |row: usize| {
            (0..200)
                .map(|col| if (row * 200 + col) % 4567 == 1234 { '_' } else { 'B' })
                .chain(['\n'])
                .collect::<String>()
        };
        std::fs::write(&template, (0..200).map(row).collect::<String>())
            .expect("the folder is writable");
        std::env::set_current_dir(self.folder.path()).expect("the folder exists");
        self.against_flip(
            "200×200 with 9 holes, `--any`",
            measure(LIGHTSOUT, "--any", &[self.boards("--like holes", 1)]),
            Some(0.2),
        );
        self.against_flip(
            "30×30 minimum, `--wrap`",
            self.on_random("30", "--wrap", ""),
            Some(0.05),
        );
    }

    /// The mean over a batch, as a few boards take far longer than the rest.
    fn ordered(&self) {
        const COUNT: usize = 300;
        for rules in [
            "--only lit",
            "--only lit,dark",
            "--only lit --pattern x",
            "--only lit,dark --pattern x",
        ] {
            let input = [self.boards(&format!("--size 6 --count {COUNT} {rules}"), 1)];
            let mut mean = measure(LIGHTSOUT, &format!("{rules} --batch --threads 1"), &input);
            mean.seconds /= COUNT as f64;
            self.against_flip(&format!("6×6 minimum, `{rules}`, one thread"), mean, Some(0.02));
        }
    }

    fn tools(&self) {
        for rules in ["--size 11", "--game 2000", "--size 3x5 --states 4"] {
            let args = format!("analyze {rules} --hardest");
            self.against_flip(&format!("`{args}`"), measure(LIGHTSOUT, &args, &[]), Some(0.1));
        }
        let generate = |par: u32| {
            measure(
                LIGHTSOUT,
                &format!("generate --size 5 --presses {par} --count 1000 --seed 1"),
                &[],
            )
        };
        let slowest = (3..=15)
            .map(generate)
            .max_by(|a, b| a.seconds.total_cmp(&b.seconds))
            .expect("there are pars");
        self.against_flip("`generate`, 1,000 5×5 boards of the slowest par", slowest, Some(0.1));
        let pack = "generate --size 5 --presses 3..14 --count 5 --unique --format json --seed 1";
        self.against_flip(
            "`generate`, a pack of 60 unique levels",
            measure(LIGHTSOUT, pack, &[]),
            Some(0.1),
        );
        self.against_flip(
            "`analyze --size 1..1000`",
            measure(LIGHTSOUT, "analyze --size 1..1000", &[]),
            Some(0.2),
        );
        let graphs = self.folder.path().join("graphs");
        Command::new("nauty-geng")
            .args(["-q", "8"])
            .arg(&graphs)
            .status()
            .expect("nauty is installed");
        self.against_flip(
            "all 12,346 graphs on 8 vertices",
            measure(LIGHTSOUT, "--from graph6 --batch", &[graphs]),
            Some(0.1),
        );
        self.against_flip(
            "`analyze --size 5 --histogram`",
            measure(LIGHTSOUT, "analyze --size 5 --histogram", &[]),
            Some(0.2),
        );
    }
}

fn main() {
    let bench = Bench {
        folder: tempfile::tempdir().expect("there is a temporary folder"),
        flip: flip("19x19c#1"),
    };
    println!("| work | time | memory | ratio | target |\n| --- | ---: | ---: | --- | --- |");
    print_row("Flip, 19×19", bench.flip, "F", "", true);
    bench.minima();
    bench.sat();
    bench.streams();
    bench.spellings();
    bench.library();
    bench.rules();
    bench.ordered();
    bench.tools();
}
