//! The engines that the bench runs on a board: each entry point of the fast solver, both as users get it and with the
//! tuning that was generated for the case; one engine for each SIMD level; and the forger, which offers the certificate
//! checker false proofs.

use super::forger::forge;
use super::{Energy, EngineOutput};
use crate::energy::case::Case;
use crate::energy::fast::{self, Tuning};
use crate::puzzle::{Engine, EngineContext, forgery};
use crate::vectors;

/// The most cells for which a generated case has its walls, certificate and least energy checked. Such an audit
/// generates every cell, and the contest's largest board is the most that there is time for.
pub(super) const AUDITED_CELLS: usize = 4_000_000;
/// The most cells for which a generated case is run at every SIMD level. The levels differ only in how they treat one
/// tile, so a few dozen tiles are enough to show any difference.
const CELLS_AT_EVERY_LEVEL: usize = 20_000;
/// The forger runs on one generated case in this many. One run takes as long as six cases do, so the forger gets about
/// a sixth of the time.
const FORGER_PERIOD: usize = 32;

pub(super) fn all() -> Vec<Engine<Energy>> {
    let tuning = |context: EngineContext<'_>| context.overrides.apply(Tuning::new);
    let audited =
        |engine: Engine<Energy>| engine.slow_unless(|sample| sample.case.cells() <= AUDITED_CELLS);
    let mut engines = vec![
        Engine::new("fast", |case| Some(EngineOutput::of(fast::solve(case)))),
        Engine::with_context("tuned", move |case, context| {
            Some(EngineOutput::of(tuning(context).solve(case)))
        }),
    ];
    // In the list below, each tuned engine comes before its untuned twin. A fault that both have is then blamed on the
    // tuned one, whose lower limits let the case shrink to a tiny one.
    engines.extend(
        [
            Engine::with_context("tuned-least-energy", move |case, context| {
                Some(EngineOutput::of_least(case, tuning(context).least_energy(case)))
            }),
            Engine::new("least-energy", |case| {
                Some(EngineOutput::of_least(case, fast::least_energy(case)))
            }),
            Engine::with_context("tuned-certificate", move |case, context| {
                let tuning = tuning(context);
                let layout = Some(tuning.layout(case));
                Some(EngineOutput {
                    layout,
                    ..EngineOutput::of_certificate(tuning.certificate(case))
                })
            }),
            Engine::new("certificate", |case| {
                let layout = Some(fast::layout(case));
                Some(EngineOutput {
                    layout,
                    ..EngineOutput::of_certificate(fast::certificate(case))
                })
            }),
        ]
        .map(audited),
    );
    for (name, level) in vectors::levels() {
        // These engines have `list_limit: 0`, so that even a tiny case with the usual tuning exercises the summaries of
        // tiles, and not the lists of cells.
        let run = move |case: &Case, context: EngineContext<'_>| {
            let tuning = Tuning { level, list_limit: 0, ..tuning(context) };
            let layout = tuning.layout(case);
            let output = EngineOutput::of_route(tuning.route(case, layout.clone()));
            Some(EngineOutput { layout: Some(layout), ..output })
        };
        engines.push(
            Engine::<Energy>::with_context(name, run)
                .slow_unless(|sample| sample.case.cells() <= CELLS_AT_EVERY_LEVEL),
        );
    }
    engines
        .push(Engine::new("route", |case| Some(EngineOutput::of_route(fast::route(case)))).slow());
    let forger = Engine::check("forger", |case, context| forge(case, context.overrides));
    engines.push(forger.slow_unless(|sample| forgery::is_due(&sample.overrides, FORGER_PERIOD)));
    engines
}
