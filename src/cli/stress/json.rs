//! What `stress --json` prints.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::time::Duration;

use serde::Serialize;

use super::excerpt;
use super::outcome::{Finding, Outcome, Pass};
use crate::cli::output;
use crate::judge::stress::{Solver, Verdict};

#[derive(Serialize)]
struct Report<'a> {
    verdict: Option<&'static str>,
    seed: u64,
    cases: u64,
    #[serde(flatten)]
    detail: Detail<'a>,
    #[serde(flatten)]
    cost: Option<Cost<'a>>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Detail<'a> {
    Stopped {
        stopped: bool,
    },
    Refused {
        message: &'a str,
    },
    Passed {
        stopped: bool,
        uncompared: u64,
        slow_once: u64,
        shapes: &'a BTreeMap<&'static str, u64>,
    },
    Found {
        input: Cow<'a, str>,
        expected: Option<Cow<'a, str>>,
        actual: String,
        cells: usize,
        file: Option<Cow<'a, str>>,
        repeats: Option<bool>,
        #[serde(skip_serializing_if = "Option::is_none")]
        ending: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        checker: Option<&'a str>,
        #[serde(skip_serializing_if = "str::is_empty")]
        stderr: &'a str,
    },
}

#[derive(Serialize)]
struct Cost<'a> {
    seconds: f64,
    cpu_seconds: f64,
    megabytes: u64,
    time_limit: f64,
    memory_limit: u64,
    built: &'a str,
}

impl<'a> Cost<'a> {
    fn of(solver: &'a Solver, cpu: Duration, wall: Duration, memory: u64) -> Option<Self> {
        Some(Self {
            seconds: wall.as_secs_f64(),
            cpu_seconds: cpu.as_secs_f64(),
            megabytes: memory >> 20,
            time_limit: solver.limits.time.as_secs_f64(),
            memory_limit: solver.limits.megabytes,
            built: &solver.program.description,
        })
    }
}

pub(super) fn report(outcome: &Outcome, seed: u64) -> String {
    let (verdict, cases, detail, cost) = match outcome {
        Outcome::Stopped => (None, 0, Detail::Stopped { stopped: true }, None),
        Outcome::Refused(message) => {
            (Some(Verdict::CompileError), 0, Detail::Refused { message }, None)
        }
        Outcome::Passed(pass) => {
            let Pass { solver, tally, .. } = &**pass;
            let cost = Cost::of(solver, tally.worst_cpu, tally.worst_wall, tally.worst_memory);
            (Some(Verdict::Accepted), tally.cases(), passed(pass), cost)
        }
        Outcome::Found(finding) => {
            let Finding { solver, verdict, cases, run, .. } = &**finding;
            (
                Some(*verdict),
                *cases,
                found(finding),
                Cost::of(solver, run.cpu, run.wall, run.memory),
            )
        }
    };
    let verdict = verdict.map(|verdict| verdict.names().0);
    output::json(&Report { verdict, seed, cases, detail, cost })
}

fn passed(Pass { tally, was_stopped, .. }: &Pass) -> Detail<'_> {
    let (uncompared, slow_once) = (tally.uncompared, tally.slow_once);
    Detail::Passed { stopped: *was_stopped, uncompared, slow_once, shapes: &tally.shapes }
}

fn found(finding: &Finding) -> Detail<'_> {
    let Finding { verdict, input, expected, run, size, repeats, saved, .. } = finding;
    Detail::Found {
        input: String::from_utf8_lossy(input),
        expected: expected.as_deref().map(|answer| String::from_utf8_lossy(answer.trim_ascii())),
        actual: excerpt::of(&run.stdout),
        cells: *size,
        file: saved.as_ref().map(|(file, _)| file.to_string_lossy()),
        repeats: *repeats,
        checker: finding.objection.as_deref(),
        ending: (*verdict == Verdict::RuntimeError).then(|| run.ending()),
        stderr: if *verdict == Verdict::Accepted { "" } else { &run.stderr_end },
    }
}
