//! The code blocks of a page of the manual, as things that a reader does and sees.

/// Shown output that holds one of these is from a command that fails. `< ` begins a line of a `diff`.
const FAILURES: [&str; 6] = ["FAILED", "WA (", "Error: ", "# finding: ", "\n< ", "to review"];

pub enum Block {
    /// A `console` block.
    Commands(Vec<Shown>),
    /// A `rust` block whose first line is a comment with a file's name.
    File { name: String, text: String },
}

/// A command, with the lines under it. `…` stands for any text in a line, or alone for any lines.
pub struct Shown {
    pub command: String,
    pub output: Vec<String>,
}

pub fn blocks(page: &str) -> Vec<Block> {
    let fenced = page.split("```").skip(1).step_by(2);
    fenced.filter_map(block).collect()
}

fn block(fenced: &str) -> Option<Block> {
    let (language, text) = fenced.split_once('\n').unwrap();
    match language {
        "console" => Some(Block::Commands(commands(text))),
        "rust" | "rust,no_run" | "rust,test_harness,no_run" => {
            let name = text.lines().next()?.strip_prefix("// ")?;
            name.ends_with(".rs").then(|| Block::File { name: name.into(), text: text.into() })
        }
        "text" | "toml" => None,
        _ => panic!("nothing would run a block of {language:?}:\n{text}"),
    }
}

fn commands(text: &str) -> Vec<Shown> {
    let mut commands = Vec::new();
    for line in text.lines() {
        match line.strip_prefix("$ ") {
            Some(command) => commands.push(Shown { command: command.into(), output: Vec::new() }),
            None => commands.last_mut().expect("a command comes first").output.push(line.into()),
        }
    }
    commands
}

impl Shown {
    pub fn fails(&self) -> bool {
        let output = self.output.join("\n");
        FAILURES.iter().any(|mark| output.contains(mark))
    }

    /// A command that is shown with no output may print anything.
    pub fn fits(&self, printed: &str) -> bool {
        self.output.is_empty() || lines_fit(&self.output, &printed.lines().collect::<Vec<_>>())
    }
}

fn lines_fit(shown: &[String], printed: &[&str]) -> bool {
    match (shown, printed) {
        ([], _) => printed.is_empty(),
        ([gap, rest @ ..], _) if gap == "…" => {
            (0..=printed.len()).any(|skipped| lines_fit(rest, &printed[skipped..]))
        }
        ([line, rest @ ..], [first, others @ ..]) => {
            line_fits(line, first.trim_end()) && lines_fit(rest, others)
        }
        (_, []) => false,
    }
}

fn line_fits(shown: &str, printed: &str) -> bool {
    let Some((start, rest)) = shown.split_once('…') else { return shown == printed };
    printed.strip_prefix(start).is_some_and(|printed| {
        (0..=printed.len()).filter_map(|at| printed.get(at..)).any(|end| line_fits(rest, end))
    })
}

#[test]
fn shown_output_fits_only_what_has_its_lines_in_order() {
    let [shown] = &commands("$ run\n7\n…\nseed … of 9\n")[..] else { panic!() };
    for printed in ["7\nseed 1 of 9\n", "7\na\nb\nseed 1 of 2 of 9\n"] {
        assert!(shown.fits(printed), "{printed}");
    }
    for printed in ["", "7", "77\nseed 1 of 9", "a\n7\nseed 1 of 9", "7\nseed 1 of 9\na"] {
        assert!(!shown.fits(printed), "{printed}");
    }
}
