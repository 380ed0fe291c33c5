//! What `stress` prints for a person.

use std::time::Duration;

use super::excerpt;
use super::outcome::{Finding, Outcome, Pass};
use crate::cli::output::{self, grouped};
use crate::judge::stress::{Limits, Verdict};

/// The most bytes of an input that are shown if it is saved, and the most lines of a compiler's message.
const INPUT_BYTES: usize = 8_000;
const MESSAGE_LINES: usize = 60;

pub(super) fn report(outcome: &Outcome, seed: u64) -> String {
    match outcome {
        Outcome::Stopped => "Inconclusive: it was stopped before the solver was built".to_owned(),
        Outcome::Refused(message) => {
            let shown: Vec<&str> = message.lines().take(MESSAGE_LINES).collect();
            format!("{}\n{}", Verdict::CompileError, shown.join("\n"))
        }
        Outcome::Passed(pass) => passed(pass, seed),
        Outcome::Found(finding) => found(finding, seed),
    }
}

fn passed(pass @ Pass { solver, tally, .. }: &Pass, seed: u64) -> String {
    let mut lines = Vec::new();
    if tally.cases() > 0 {
        let worst = cost(solver.limits, tally.worst_cpu, tally.worst_wall, tally.worst_memory);
        lines.push(format!(
            "{} on {} cases, seed {seed}",
            Verdict::Accepted,
            grouped(tally.cases())
        ));
        lines.push(output::tally("by shape: ", &tally.shapes));
        lines.push(format!("  at worst:  {worst}"));
        lines.push(format!("  solver:    {}", solver.program.description));
    }
    if tally.slow_once > 0 {
        let count = tally.slow_once;
        lines.push(format!("Warning: {count} of the cases got TLE once, which did not repeat"));
    }
    lines.extend(pass.gap().map(|gap| format!("Inconclusive: {gap}")));
    lines.join("\n")
}

fn found(finding: &Finding, seed: u64) -> String {
    let Finding { solver, verdict, input, expected, run, reason, saved, .. } = finding;
    let mut parts = vec![headline(finding, seed)];
    parts.push(match saved {
        Some(_) if input.len() > INPUT_BYTES => {
            "Input: too long to show; see the file below".into()
        }
        _ => section("Input", &String::from_utf8_lossy(input)),
    });
    parts.extend(
        reason.as_deref().map(|reason| section("Why the expected answer is right", reason)),
    );

    let shown = |output: &[u8]| Some(excerpt::of(output)).filter(|shown| !shown.is_empty());
    let expected = expected.as_deref().map_or(Some("(not known)".into()), shown);
    let mut facts = vec![
        format!("Expected: {}", expected.unwrap_or("(nothing)".into())),
        format!("Actual:   {}", shown(&run.stdout).unwrap_or("(nothing)".into())),
        format!("Cost:     {}", cost(solver.limits, run.cpu, run.wall, run.memory)),
        format!("Solver:   {}", solver.program.description),
    ];
    facts
        .extend((*verdict == Verdict::RuntimeError).then(|| format!("Ended by: {}", run.ending())));
    parts.push(facts.join("\n"));
    parts.extend(hint(finding));
    if finding.repeats == Some(false) {
        parts.push(
            "Warning: this failure does not repeat, so it was not shrunk and its replay may pass.\n\
             Look for uninitialised memory, a race, or a use of the clock or of random numbers."
                .to_owned(),
        );
    }
    if *verdict != Verdict::Accepted && !run.stderr_end.is_empty() {
        parts.push(section("The end of its stderr", &run.stderr_end));
    }
    parts.extend(saved.as_ref().map(|(_, replay)| format!("Replay: {replay}")));
    parts.join("\n\n")
}

fn headline(
    Finding { verdict, cases, size, original_size, unit, .. }: &Finding,
    seed: u64,
) -> String {
    let which = if *verdict == Verdict::Accepted { "; the slowest of" } else { " on case" };
    let mut headline = format!("{verdict}{which} {}, seed {seed}", grouped(*cases));
    if size < original_size {
        let [from, to] = [original_size, size].map(|&size| grouped(size as u64));
        headline += &format!("; shrunk from {from} {unit} to {to}");
    }
    headline
}

/// What the figures alone do not tell.
fn hint(Finding { solver, verdict, expected, run, objection, .. }: &Finding) -> Option<String> {
    let limits = solver.limits;
    Some(match verdict {
        Verdict::TimeLimit if run.cpu <= limits.time => format!(
            "It was ended after {} s on the clock: it sleeps or waits, or the machine is very busy.\n\
             --time-limit S raises the limit.",
            limits.backstop().as_secs_f64()
        ),
        Verdict::TimeLimit => "--time-limit S raises the limit.".to_owned(),
        Verdict::MemoryLimit if run.memory >> 20 < limits.megabytes => {
            "It asked for more memory than it could have, so the cost leaves that out.\n\
             --memory-limit MB raises the limit."
                .to_owned()
        }
        Verdict::MemoryLimit => "--memory-limit MB raises the limit.".to_owned(),
        Verdict::WrongAnswer if run.stdout.trim_ascii().is_empty() => format!(
            "It printed nothing{}. A solver reads stdin and prints its answer to stdout;\n\
             look for a file that it opens in their place, or for output that is never flushed.",
            if run.has_read_input { "" } else { ", and read no input" }
        ),
        Verdict::WrongAnswer => match objection.as_deref() {
            Some("") => "The checker rejects it.".to_owned(),
            Some(objection) => section("The checker rejects it", objection),
            None => excerpt::difference(expected.as_deref()?, &run.stdout)?,
        },
        _ => return None,
    })
}

fn cost(limits: Limits, cpu: Duration, wall: Duration, memory: u64) -> String {
    let [cpu, limit, wall] = [cpu, limits.time, wall].map(|time| time.as_secs_f64());
    let (megabytes, most) = (memory >> 20, limits.megabytes);
    format!("{cpu:.3} s of {limit} on the CPU, {wall:.3} s on the clock, {megabytes} MB of {most}")
}

fn section(heading: &str, body: &str) -> String {
    let lines: String =
        body.lines().map(|line| format!("\n  {line}").trim_end_matches(' ').to_owned()).collect();
    format!("{heading}:{lines}")
}
