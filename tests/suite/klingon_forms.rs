//! A city in any documented form, wrapped and indented at random, reads back as itself.

use fastrand::Rng;
use gridproof::klingon::{Case, Header, parse};
use gridproof::puzzle::Cell;

type Rows = Vec<Vec<String>>;

/// A city, and the dice that decide how it is typed.
struct Typist {
    rng: Rng,
    rows: Rows,
}

impl Typist {
    fn pick(&mut self, options: &[&'static str]) -> &'static str {
        options[self.rng.usize(..options.len())]
    }

    /// What may stand between two items in brackets.
    fn gap(&mut self) -> String {
        match self.rng.u8(..4) {
            0 => format!("\n{}", self.pick(&["", " ", "        ", "\t", "\t\t"])),
            _ => self.pick(&["", " ", "  "]).to_owned(),
        }
    }

    fn list(&mut self, items: &[String], [open, joint, last, close]: [&str; 4]) -> String {
        let mut text = open.to_owned() + &self.gap();
        for (index, item) in items.iter().enumerate() {
            text += &format!(
                "{item}{}{}",
                if index + 1 < items.len() { joint } else { last },
                self.gap()
            );
        }
        text + close
    }

    fn nested(&mut self, quote: &str, marks: [&str; 4]) -> String {
        let quoted =
            |row: &Vec<String>| row.iter().map(|it| format!("{quote}{it}{quote}")).collect();
        let rows: Rows = self.rows.iter().map(quoted).collect();
        let rows: Vec<String> = rows.iter().map(|row| self.list(row, marks)).collect();
        self.list(&rows, marks)
    }

    fn lines(&mut self, separator: &str) -> String {
        let indent = self.pick(&["", " ", "    "]);
        self.rows.iter().map(|row| format!("{indent}{}\n", row.join(separator))).collect()
    }

    /// Each form, with the start if there is one.
    fn forms(&mut self, start: Option<Cell>) -> Vec<String> {
        let (height, width) = (self.rows.len(), self.rows[0].len());
        let is_numeric = self.rows[0][0].parse::<i64>().is_ok();
        let (python, json) = if is_numeric { ("", "") } else { ("'", "\"") };
        let last = self.pick(&["", ","]);
        let mut forms = vec![
            format!("grid = {}", self.nested(python, ["[", ",", last, "]"])),
            format!("array({})", self.nested(python, ["[", ",", "", "]"])),
            self.nested(python, ["[", " ", "", "]"]),
            self.nested(python, ["(", ",", last, ")"]),
            format!("int g[{height}][{width}] = {};", self.nested(python, ["{", ",", last, "}"])),
            format!("var g = new int[][] {};", self.nested(json, ["{", ",", "", "}"])),
            self.nested(json, ["[", ",", "", "]"]),
        ];
        let is_packable = self.rows.iter().flatten().all(|cell| cell.len() == 1);
        let separators =
            [" ", "\t", ",", ", ", ";", " | "].into_iter().chain(is_packable.then_some(""));
        forms.extend(separators.map(|it| format!("{height} {width}\n{}", self.lines(it))));

        let line = start.map(|Cell { row, col }| format!("start: {row},{col}\n"));
        forms.iter_mut().for_each(|form| form.insert_str(0, line.as_deref().unwrap_or_default()));
        let entry =
            start.map(|Cell { row, col }| format!("\"start\": [{row},{}{col}],", self.gap()));
        let grid = self.nested(json, ["[", ",", "", "]"]);
        forms.push(format!("{{{}{}\"grid\": {grid}}}", entry.unwrap_or_default(), self.gap()));
        forms
    }
}

fn rows_of(city: &Case) -> Rows {
    let row = |row| (0..city.cols()).map(|col| city.label(Cell::new(row, col)).into()).collect();
    (0..city.rows()).map(row).collect()
}

#[test]
fn every_documented_form_reads_back_however_it_is_wrapped_and_indented() {
    for seed in 0..500 {
        let mut rng = Rng::with_seed(seed);
        let (height, width, kind) = (rng.usize(1..=5), rng.usize(1..=6), rng.u8(..4));
        let start = rng.bool().then(|| Cell::new(rng.usize(..height), rng.usize(..width)));
        let mut value = || match kind {
            0 => rng.u8(..10).to_string(),
            1 => rng.i32(-99..100).to_string(),
            2 => rng.uppercase().to_string(),
            _ => ["red", "tan", "blue"][rng.usize(..3)].to_owned(),
        };
        let rows: Rows = (0..height).map(|_| (0..width).map(|_| value()).collect()).collect();
        let mut typist = Typist { rng, rows: rows.clone() };
        for form in typist.forms(start) {
            let text =
                typist.pick(&["FORM", "# mine\nFORM\n", "```\nFORM\n```\n"]).replace("FORM", &form);
            let has_header = form.contains(&format!("{height} {width}\n")) && !form.contains('[');
            let header = if has_header { Header::Present } else { Header::Detect };
            let read = parse(&text, header).map(|city| (rows_of(&city), city.start()));
            assert_eq!(read, Ok((rows.clone(), start)), "seed {seed}:\n{text}");
        }
    }
}
