//! What `stress` prints at its end.

use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use serde_json::{Value, json};

use super::args::Args;
use crate::cli::output::{self, grouped, shell_path, shell_word};
use crate::cli::puzzles::Drawable;
use crate::cli::status::Status;
use crate::judge::stress::{Judged, Limits, Run, Tally, Verdict};
use crate::puzzle::Sample;
use crate::puzzle::contest::Contest;

/// The most cells that are drawn, and the most characters of a solver's output that are shown.
const DRAWN_CELLS: usize = 1_000;
const SHOWN: usize = 400;

pub(super) struct Reporter<'a> {
    pub args: &'a Args,
    pub seed: u64,
    pub limits: Limits,
}

impl Reporter<'_> {
    fn object(&self, verdict: Verdict, cases: u64) -> Value {
        json!({ "verdict": verdict.names().0, "seed": self.seed, "cases": cases })
    }

    fn print(&self, object: &Value, text: &str, status: Status) -> Result<Status> {
        say!("{}", if self.args.json { object.to_string() } else { text.trim_end().to_owned() });
        Ok(status)
    }

    pub fn compile_error(&self, message: &str) -> Result<Status> {
        let mut object = self.object(Verdict::CompileError, 0);
        object["message"] = message.into();
        let shown: Vec<&str> = message.lines().take(60).collect();
        self.print(
            &object,
            &format!("{}\n{}", Verdict::CompileError, shown.join("\n")),
            Status::Finding,
        )
    }

    pub fn pass(&self, tally: &Tally, was_stopped: bool) -> Result<Status> {
        let cases = tally.cases();
        let mut object = self.object(Verdict::Accepted, cases);
        object["stopped"] = was_stopped.into();
        object["uncompared"] = tally.uncompared.into();
        object["shapes"] = json!(tally.shapes);
        add_cost(&mut object, tally.worst_time, tally.worst_memory);
        let gap = match tally.uncompared {
            _ if was_stopped => Some("it was stopped before its end".to_owned()),
            _ if cases == 0 => Some("no case was run".to_owned()),
            0 => None,
            count => Some(format!(
                "{count} of the cases in {} have no known answer, so any output passed",
                self.args.findings.display()
            )),
        };
        let text = format!(
            "{} on {} cases, seed {}\n{}\n  at worst:  {}\n{}",
            Verdict::Accepted,
            grouped(cases),
            self.seed,
            output::tally("by shape: ", &tally.shapes),
            self.cost(tally.worst_time, tally.worst_memory),
            gap.as_ref().map(|gap| format!("Inconclusive: {gap}")).unwrap_or_default(),
        );
        self.print(&object, &text, if gap.is_some() { Status::Unproven } else { Status::Fine })
    }

    /// A failure, or the slowest case. `size` is that of the case before it was shrunk.
    pub fn case<P: Drawable + Contest>(
        &self,
        judged: &Judged<P::Case>,
        size: usize,
        path: Option<&Path>,
        tally: &Tally,
    ) -> Result<Status> {
        let Judged { sample: Sample { case, .. }, verdict, expected, run } = judged;
        let failed = *verdict != Verdict::Accepted;
        let cases = tally.cases() + u64::from(failed);
        let (input, actual, cells) = (P::stdin(case), escaped(&run.stdout), P::size(case));

        let mut object = self.object(*verdict, cases);
        object["input"] = input.as_str().into();
        object["expected"] = json!(expected);
        object["actual"] = actual.as_str().into();
        object["cells"] = cells.into();
        object["file"] = json!(path.map(Path::to_string_lossy));
        add_cost(&mut object, run.time, run.memory);

        let headline = if failed {
            format!("{verdict} on case")
        } else {
            format!("{verdict}; the slowest of")
        };
        let mut text = format!("{headline} {}, seed {}", grouped(cases), self.seed);
        if cells < size {
            text += &format!(
                "; shrunk from {} cells to {}",
                grouped(size as u64),
                grouped(cells as u64)
            );
        }
        let is_long = input.len() > 8 * DRAWN_CELLS && path.is_some();
        text += &section(
            "Input",
            if is_long { "(too long to show; it is in the file below)" } else { &input },
        );
        let figure = (expected.is_some() && !self.args.json).then(|| P::figure(case, true));
        // After Ctrl-C, no search runs to its end.
        if let Some(figure) = figure.filter(|figure| !figure.is_unproven()) {
            text += &section(
                "Why the expected answer is right",
                &if cells <= DRAWN_CELLS { figure.text() } else { figure.caption() },
            );
        }
        let expected = expected.as_deref().unwrap_or("(not known)");
        text += &format!(
            "\n\nExpected: {expected}\nActual:   {}",
            if actual.is_empty() { "(nothing)" } else { &actual }
        );
        text += &format!("\nCost:     {}", self.cost(run.time, run.memory));
        if *verdict == Verdict::RuntimeError {
            object["ending"] = ending(run).into();
            text += &format!("\nEnded by: {}", ending(run));
        }
        if failed && !run.stderr.is_empty() {
            let stderr = String::from_utf8_lossy(&run.stderr);
            text += &section("The end of its stderr", &stderr);
            object["stderr"] = stderr.into();
        }
        text.extend(path.map(|path| format!("\n\nReplay: {}", self.replay(P::NAME, path))));
        self.print(&object, &text, if failed { Status::Finding } else { Status::Fine })
    }

    fn cost(&self, time: Duration, memory: u64) -> String {
        let [time, most_time] = [time, self.limits.time].map(|time| time.as_secs_f64());
        format!("{time:.3} s of {most_time}, {} MB of {}", memory >> 20, self.limits.memory >> 20)
    }

    fn replay(&self, puzzle: &str, case: &Path) -> String {
        let Args { source, command, time_limit, memory_limit, .. } = self.args;
        let mut words = vec![format!("gridproof stress {puzzle} --case {}", shell_path(case))];
        words.extend(time_limit.map(|limit| format!("--time-limit {}", limit.as_secs_f64())));
        words.extend(memory_limit.map(|limit| format!("--memory-limit {limit}")));
        words.push(source.as_deref().map_or("--".to_owned(), shell_path));
        words.extend(command.iter().map(|word| shell_word(&word.to_string_lossy())));
        words.join(" ")
    }
}

fn add_cost(object: &mut Value, time: Duration, memory: u64) {
    object["seconds"] = time.as_secs_f64().into();
    object["megabytes"] = (memory >> 20).into();
}

fn section(heading: &str, body: &str) -> String {
    let lines: String =
        body.lines().map(|line| format!("\n  {line}").trim_end_matches(' ').to_owned()).collect();
    format!("\n\n{heading}:{lines}")
}

/// The start of a solver's output, on one line, with every odd byte spelled out.
fn escaped(output: &[u8]) -> String {
    let output = output.trim_ascii();
    let more = if output.len() > SHOWN { "…" } else { "" };
    format!("{}{more}", output[..output.len().min(SHOWN)].escape_ascii())
}

fn ending(run: &Run) -> String {
    match (run.status.code(), run.status.signal()) {
        (Some(code), _) => format!("exit status {code}"),
        (_, signal) => {
            let name = signal.and_then(signal_hook::low_level::signal_name).unwrap_or("unknown");
            format!("signal {} ({name})", signal.unwrap_or(0))
        }
    }
}
