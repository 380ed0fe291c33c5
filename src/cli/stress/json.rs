//! What `stress --json` prints.

use serde_json::{Value, json};

use super::excerpt;
use super::session::Session;
use crate::bench::Finding;
use crate::judge::stress::custom::Validity;
use crate::judge::stress::{Costs, Judged, Verdict};
use crate::lock::lock;

pub(super) fn stopped(seed: u64) -> String {
    json!({ "verdict": null, "seed": seed, "cases": 0, "stopped": true }).to_string()
}

/// The report for a compiler's message.
pub(super) fn refused(message: &str, seed: u64) -> String {
    let (verdict, _) = Verdict::CompileError.names();
    json!({ "verdict": verdict, "seed": seed, "cases": 0, "message": message }).to_string()
}

pub(super) fn report(session @ Session { report, .. }: &Session) -> String {
    let solver = &session.solver;
    let (verdict, _) = session.verdict().names();
    let mut object = json!({ "verdict": verdict, "seed": report.seed, "cases": session.cases() });
    let Costs { mut cpu, mut wall, mut memory, slow_once } = *lock(&solver.costs);
    if let Some((finding, judged)) = session.found() {
        add_finding(&mut object, session, finding, judged);
        (cpu, wall, memory) = (judged.run.cpu, judged.run.wall, judged.run.memory);
    } else {
        object["stopped"] = json!(report.stopped);
        object["uncompared"] = json!(report.total().partly_compared);
        object["slow_once"] = json!(slow_once);
        object["shapes"] = json!(report.total().shapes);
    }
    if let Some(facts) = &session.custom {
        object["distinct"] = json!(facts.distinct);
        if session.found().is_some() {
            object["valid_by"] = json!(facts.valid_by.map(|validity| match validity {
                Validity::Generator => "generator",
                Validity::Validator => "validator",
                Validity::Inference => "inference",
            }));
            object["original_file"] = json!(facts.original.as_ref().map(|it| it.to_string_lossy()));
        }
    }
    if session.found().is_none() {
        object["gaps"] = json!(session.gaps());
    }
    object["seconds"] = json!(wall.as_secs_f64());
    object["cpu_seconds"] = json!(cpu.as_secs_f64());
    object["megabytes"] = json!(memory >> 20);
    object["time_limit"] = json!(solver.limits.time.as_secs_f64());
    object["memory_limit"] = json!(solver.limits.megabytes);
    object["built"] = json!(solver.program.description);
    object.to_string()
}

fn add_finding(object: &mut Value, session: &Session, finding: &Finding, judged: &Judged) {
    let Judged { verdict, input, expected, run, objection } = judged;
    let expected = expected.as_deref().map(<[u8]>::trim_ascii);
    let stack_warning = run.stack_warning().filter(|_| *verdict == Verdict::RuntimeError);
    object["input"] = json!(String::from_utf8_lossy(input));
    object["expected"] = json!(expected.map(String::from_utf8_lossy));
    object["actual"] = json!(excerpt::of(&run.stdout));
    object["cells"] = json!(finding.size);
    object["file"] = json!(session.saved.as_ref().map(|(file, _)| file.to_string_lossy()));
    object["repeats"] = json!(finding.repeats);
    object["warnings"] =
        json!(finding.warnings.iter().cloned().chain(stack_warning).collect::<Vec<_>>());
    if *verdict == Verdict::RuntimeError {
        object["ending"] = json!(run.ending());
    }
    if let Some(objection) = objection {
        object["checker"] = json!(objection);
    }
    if *verdict != Verdict::Accepted && !run.stderr_end.is_empty() {
        object["stderr"] = json!(run.stderr_end);
    }
}
