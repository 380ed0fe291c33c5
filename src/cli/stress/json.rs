//! What `stress --json` prints.

use serde_json::{Value, json};

use super::excerpt;
use super::session::Session;
use crate::bench::Finding;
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

pub(super) fn report(session @ Session { solver, report, .. }: &Session) -> String {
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
    object["input"] = json!(String::from_utf8_lossy(input));
    object["expected"] = json!(expected.map(String::from_utf8_lossy));
    object["actual"] = json!(excerpt::of(&run.stdout));
    object["cells"] = json!(finding.size);
    object["file"] = json!(session.saved.as_ref().map(|(file, _)| file.to_string_lossy()));
    object["repeats"] = json!(finding.repeats);
    object["warnings"] = json!(finding.warnings);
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
