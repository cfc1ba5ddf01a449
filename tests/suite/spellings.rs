//! Random boards in random dialects with random decorations. Each must come back as that very
//! board or as an error, and never as another.

use itertools::Itertools;
use lightsout::{Puzzle, ReadOptions, Reader, Rules};
use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

use crate::model::random;
use crate::run::run;

type Table = Vec<Vec<String>>;

struct Writer<'a> {
    random: &'a mut ChaCha8Rng,
    states: u8,
    cells: Vec<Vec<u8>>,
}

impl Writer<'_> {
    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        *items.choose(self.random).unwrap()
    }

    fn one_in(&mut self, times: u32) -> bool {
        self.random.random_ratio(1, times)
    }

    /// Often thin, and often dark along its edges.
    fn draw(random: &mut ChaCha8Rng) -> Writer<'_> {
        let mut writer = Writer { random, states: 2, cells: Vec::new() };
        let [rows, cols] = [(); 2].map(|()| writer.pick(&[1, 2, 2, 3, 3, 4, 5, 7, 11]));
        let (states, lit) =
            (writer.pick(&[2, 2, 2, 3, 4, 10]), writer.pick(&[0, 20, 50, 50, 50, 80, 100]));
        let [top, bottom, left, right] = [(); 4].map(|()| writer.one_in(5));
        for row in 0..rows {
            let cell = |col| {
                let is_margin = (top && row == 0)
                    || (bottom && row + 1 == rows)
                    || (left && col == 0)
                    || (right && col + 1 == cols);
                let is_lit = !is_margin && writer.random.random_ratio(lit, 100);
                if is_lit { writer.random.random_range(1..states) } else { 0 }
            };
            let row = (0..cols).map(cell).collect();
            writer.cells.push(row);
        }
        Writer { states, ..writer }
    }

    fn symbols(&mut self, may_be_words: bool) -> Table {
        let pairs = [
            ["0", "1"],
            ["B", "W"],
            ["b", "w"],
            [".", "#"],
            ["-", "X"],
            [".", "*"],
            ["⬛", "🟨"],
            ["０", "１"],
            ["False", "True"],
            ["off", "on"],
            ["0.0", "1.0"],
        ];
        let pair = self.pick(&pairs[..if may_be_words { 11 } else { 8 }]);
        let spell = |&state: &u8| {
            if self.states == 2 { pair[usize::from(state)].into() } else { state.to_string() }
        };
        self.cells.iter().map(|row| row.iter().map(spell).collect()).collect()
    }

    /// Blanks the dark cells, unless the lit ones make a solid block, whose margins would not count.
    fn blank_out(&mut self, table: &mut Table) {
        let lit_rows =
            self.cells.iter().positions(|row| row.iter().any(|&state| state > 0)).collect_vec();
        let lit = |row: &usize| self.cells[*row].iter().positions(|&state| state > 0).collect_vec();
        let is_run = |at: &[usize]| at.is_empty() || at[at.len() - 1] - at[0] + 1 == at.len();
        let is_solid = is_run(&lit_rows)
            && lit_rows.iter().map(lit).all_equal()
            && lit_rows.iter().all(|row| is_run(&lit(row)));
        if !is_solid && self.cells[0].len() > 1 && self.one_in(3) {
            let cells = table.iter_mut().flatten().zip(self.cells.iter().flatten());
            cells.filter(|(_, state)| **state == 0).for_each(|(text, _)| text.clear());
        }
    }

    /// Returns whether there is a header. `has_rule` says that the dialect would set it apart.
    fn label(&mut self, table: &mut Table, has_rule: bool) -> bool {
        let (style, first) = (self.pick(&["A", "", "", "V"]), self.pick(&[0, 1]));
        let (has_header, has_column) =
            self.pick(&[(false, false), (false, false), (true, true), (true, false)]);
        let (cols, is_number) = (table[0].len(), style.is_empty());
        // Numbers that are all states are labels only with a corner or a rule to say so.
        let is_one_cell = cols * table.len() == 1;
        if !has_header
            || (is_number && is_one_cell)
            || (is_number && !has_column && !has_rule && first + cols <= self.states.into())
        {
            return false;
        }
        let name = |col: usize| {
            if style == "A" {
                char::from(b'A' + col as u8).into()
            } else {
                format!("{style}{}", col + first)
            }
        };
        let mut header = (0..cols).map(name).collect_vec();
        if has_column {
            header.insert(0, String::new());
            table
                .iter_mut()
                .zip(first..)
                .for_each(|(row, number)| row.insert(0, number.to_string()));
        }
        table.insert(0, header);
        true
    }

    fn plain(&mut self) -> Vec<String> {
        let (table, gap) = (self.symbols(false), self.pick(&["", "", " "]));
        let rows = table.iter().map(|row| row.join(gap)).collect_vec();
        let width = rows[0].chars().count();
        match self.random.random_range(0..6) {
            0 => {
                let [corner, line, side] = self.pick(&[["+", "-", "|"], ["┼", "─", "│"]]);
                let border = format!("{corner}{}{corner}", line.repeat(width));
                let framed = rows.iter().map(|row| format!("{side}{row}{side}"));
                itertools::chain!([border.clone()], framed, [border]).collect()
            }
            1 => vec![rows.join("/")],
            _ => rows,
        }
    }

    fn sheet(&mut self) -> Vec<String> {
        let (mut table, separator, quote) =
            (self.symbols(true), self.pick(&[",", ";", "\t", ", "]), self.pick(&["", "", "\""]));
        self.blank_out(&mut table);
        self.label(&mut table, false);
        table
            .iter()
            .map(|row| row.iter().map(|field| format!("{quote}{field}{quote}")).join(separator))
            .collect()
    }

    /// As pandas and R print a table.
    fn aligned(&mut self) -> Vec<String> {
        let mut table = self.symbols(true);
        self.label(&mut table, false);
        table.iter().map(|row| row.iter().map(|field| format!("{field:>6}")).join("")).collect()
    }

    fn table(&mut self) -> Vec<String> {
        let (mut table, is_markdown) = (self.symbols(true), self.one_in(2));
        self.blank_out(&mut table);
        let has_header = self.label(&mut table, is_markdown);
        let emphasis = if is_markdown && self.one_in(4) { "**" } else { "" };
        let field = |field: &String| {
            if field.chars().any(char::is_alphanumeric) {
                format!(" {emphasis}{field}{emphasis} ")
            } else {
                format!(" {field} ")
            }
        };
        let mut lines =
            table.iter().map(|row| format!("|{}|", row.iter().map(field).join("|"))).collect_vec();
        let rule = |line: &str, joint: &str| {
            format!("{joint}{}", format!("{line}{joint}").repeat(table[0].len()))
        };
        if !is_markdown {
            return lines
                .into_iter()
                .flat_map(|line| [rule("---", "+"), line])
                .chain([rule("---", "+")])
                .collect();
        }
        if has_header {
            lines.insert(1, rule(self.pick(&["-", "---", ":-:", " --- "]), "|"));
        }
        lines
    }

    fn boxes(&mut self) -> Vec<String> {
        let (gap, is_ticked) = (self.pick(&["", " "]), self.states == 2 && self.one_in(2));
        let spell = |&state: &u8| {
            if is_ticked { ["[ ]", "[x]"][usize::from(state)].into() } else { format!("[{state}]") }
        };
        self.cells.iter().map(|row| row.iter().map(spell).join(gap)).collect()
    }

    fn program_output(&mut self) -> Vec<String> {
        let strings = self.symbols(false).iter().map(|row| row.concat()).collect_vec();
        let rows = self.cells.iter().map(|row| format!("{row:?}")).collect_vec();
        let escape = |c: char| {
            if c.is_ascii() {
                c.into()
            } else {
                c.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")).join("")
            }
        };
        let text = match self.random.random_range(0..6) {
            0 => format!("{:?}", self.cells),
            1 => format!("{:#?}", self.cells),
            2 => format!("array([{}], dtype=uint8)", rows.join(",\n       ")),
            3 => format!("[{}]", rows.join("\n ").replace(',', "")),
            4 if self.cells[0].len() > 1 => format!("{strings:?}").chars().map(escape).collect(),
            _ => format!("{{\"name\": \"Level 3\", \"par\": 4,\n \"grid\": {:?}}}", self.cells),
        };
        text.lines().map(String::from).collect()
    }

    fn write(&mut self) -> String {
        let dialect = self.pick(&[
            Self::plain,
            Self::plain,
            Self::sheet,
            Self::sheet,
            Self::aligned,
            Self::table,
            Self::boxes,
            Self::program_output,
        ]);
        let mut lines = dialect(self);
        let size = format!("{}x{}", self.cells.len(), self.cells[0].len());
        let above = [
            &size,
            "# from the second pack",
            "Level 12",
            "The long goodbye\n----------------",
            "## Puzzle\n",
            "// unsolved",
        ];
        if self.one_in(6) {
            lines = itertools::chain!(["```".into()], lines, ["```".into()]).collect();
        }
        if self.one_in(2) {
            lines.insert(0, self.pick(&above).into());
        }
        lines.join("\n").replace('\n', self.pick(&["\n", "\n", "\r\n"]))
            + self.pick(&["", "\n", "\n\n"])
    }
}

#[test]
fn a_board_comes_back_as_itself_or_as_an_error() {
    const BOARDS: usize = 30_000;
    let (mut random, mut misread, mut refused) = (random(1), Vec::new(), Vec::new());
    for _ in 0..BOARDS {
        let mut writer = Writer::draw(&mut random);
        let (text, rules) = (writer.write(), Rules::default().with_states(writer.states).unwrap());
        let expected = Puzzle::from_cells(&rules, &writer.cells).unwrap().to_string();
        match Puzzle::from_text(&rules, &text).map(|puzzle| puzzle.to_string()) {
            Ok(found) if found == expected => {}
            Ok(found) => misread.push(format!(
                "{text:?} with {} states read as {found:?}, not {expected:?}",
                writer.states
            )),
            Err(error) => refused.push(format!(
                "{text:?} with {} states: {}",
                writer.states,
                error.to_string().lines().next().unwrap()
            )),
        }
    }
    let shortest = |cases: &[String]| {
        cases.iter().sorted_by_key(|case| case.len()).step_by(cases.len() / 40 + 1).join("\n")
    };
    assert!(misread.is_empty(), "{} misread:\n{}", misread.len(), shortest(&misread));
    assert!(refused.len() < BOARDS / 100, "{} refused:\n{}", refused.len(), shortest(&refused));
}

/// One cell mistyped, lost or doubled, or one line added.
fn damage(text: &str, random: &mut ChaCha8Rng) -> String {
    let mut lines = text.lines().map(String::from).collect_vec();
    let at = random.random_range(0..lines.len());
    let cells =
        lines[at].match_indices(['0', '1', 'B', 'W', '#', 'X']).map(|(at, _)| at).collect_vec();
    match cells.choose(random).filter(|_| random.random()) {
        Some(&cell) => {
            lines[at].replace_range(cell..=cell, ["V", "?", "é", "l", "~"].choose(random).unwrap())
        }
        None => {
            let extra =
                ["NOTE", "WNVN", "Sam: 100", "see above", "1 0 ?", "par 4", "# note", "------"];
            lines.insert(at + random.random_range(0..2), extra.choose(random).unwrap().to_string());
        }
    }
    lines.join("\n")
}

#[test]
fn damage_gives_the_same_board_or_a_note_or_an_error() {
    let (mut random, mut silent, mut answered) = (random(2), Vec::new(), 0);
    for _ in 0..20_000 {
        let mut writer = Writer::draw(&mut random);
        let (text, rules) = (writer.write(), Rules::default().with_states(writer.states).unwrap());
        let expected = Puzzle::from_cells(&rules, &writer.cells).unwrap().to_string();
        let text = damage(&text, &mut random);
        let entry = Reader::new(text.as_bytes(), &rules, &ReadOptions::default()).only();
        let Ok(found) = entry.puzzle.map(|puzzle| puzzle.to_string()) else { continue };
        answered += 1;
        if found != expected && entry.notes.is_empty() {
            silent.push(format!("{text:?} read as {found:?}, not {expected:?}"));
        }
    }
    silent.sort_by_key(String::len);
    assert!(
        silent.is_empty(),
        "{} in silence:\n{}",
        silent.len(),
        silent.iter().take(30).join("\n")
    );
    assert!(answered > 2000, "refusing everything is no virtue");
}

#[test]
fn what_show_prints_of_a_batch_reads_back_as_the_same_boards() {
    let (mut random, mut batch, mut expected) = (random(3), String::new(), Vec::new());
    for _ in 0..3000 {
        let writer = Writer::draw(&mut random);
        batch += &format!("# rules: --states {}\n{:?}\n\n", writer.states, writer.cells);
        expected.push((
            writer.states,
            Puzzle::from_cells(
                &Rules::default().with_states(writer.states).unwrap(),
                &writer.cells,
            )
            .unwrap()
            .to_string(),
        ));
    }
    let shown = run("show --batch", batch).expect(0);
    let read =
        Reader::new(shown.as_bytes(), &Rules::default(), &ReadOptions::default()).map(|entry| {
            assert_eq!(entry.notes, []);
            entry.puzzle.map(|puzzle| (puzzle.states(), puzzle.to_string())).unwrap()
        });
    itertools::assert_equal(read, expected);
}
