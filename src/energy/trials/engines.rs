//! What the bench runs on a board: each entry point as users get it and with the case's own tuning, and
//! each vector level.

use super::forger::forge;
use super::{Energy, Reading};
use crate::energy::case::Case;
use crate::energy::fast::{self, Tuning};
use crate::puzzle::{Brief, Engine, forgery};
use crate::vectors;

/// An audit draws every cell. The contest's largest board is the most that a generated case has time for.
pub(super) const AUDITED_CELLS: usize = 4_000_000;
/// The levels differ only in how they treat one tile, so a few dozen tiles show it all.
const CELLS_AT_EVERY_LEVEL: usize = 20_000;
/// The forger takes as long as six cases do. On one case in so many, it has a sixth of the time.
const FORGER_PERIOD: usize = 32;

pub(super) fn all() -> Vec<Engine<Energy>> {
    let tuning = |brief: Brief<'_>| brief.settings.apply(Tuning::new);
    let audited =
        |engine: Engine<Energy>| engine.slow_unless(|sample| sample.case.cells() <= AUDITED_CELLS);
    let mut engines = vec![
        Engine::new("fast", |case| Some(Reading::of(fast::solve(case)))),
        Engine::briefed("tuned", move |case, brief| Some(Reading::of(tuning(brief).solve(case)))),
    ];
    // A tuned engine comes before its twin. A fault that both have is then its own, and can shrink to a
    // tiny case with lower limits.
    engines.extend(
        [
            Engine::briefed("tuned-least-energy", move |case, brief| {
                Some(Reading::of_least(case, tuning(brief).least_energy(case)))
            }),
            Engine::new("least-energy", |case| {
                Some(Reading::of_least(case, fast::least_energy(case)))
            }),
            Engine::briefed("tuned-certificate", move |case, brief| {
                let tuning = tuning(brief);
                let layout = Some(tuning.layout(case));
                Some(Reading { layout, ..Reading::of_certificate(tuning.certificate(case)) })
            }),
            Engine::new("certificate", |case| {
                let layout = Some(fast::layout(case));
                Some(Reading { layout, ..Reading::of_certificate(fast::certificate(case)) })
            }),
        ]
        .map(audited),
    );
    for (name, level) in vectors::levels() {
        // They list no cells, so that even a tiny case with no tuning goes through the summaries.
        let run = move |case: &Case, brief: Brief<'_>| {
            let tuning = Tuning { level, list_limit: 0, ..tuning(brief) };
            let layout = tuning.layout(case);
            let reading = Reading::of_route(tuning.route(case, layout.clone()));
            Some(Reading { layout: Some(layout), ..reading })
        };
        engines.push(
            Engine::<Energy>::briefed(name, run)
                .slow_unless(|sample| sample.case.cells() <= CELLS_AT_EVERY_LEVEL),
        );
    }
    engines.push(Engine::new("route", |case| Some(Reading::of_route(fast::route(case)))).slow());
    let forger = Engine::check("forger", |case, brief| forge(case, brief.settings));
    engines.push(forger.slow_unless(|sample| forgery::is_due(&sample.settings, FORGER_PERIOD)));
    engines
}
