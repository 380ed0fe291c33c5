//! The smallest case on which an engine fails: by the generator's choices, then by the puzzle's own
//! shrinker.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::draw::{GENERATOR, redraw};
use super::fault::{Fault, FaultKind, watched};
use super::oracle::Oracle;
use super::runner::Runner;
use super::shrink::Shrinker;
use super::simplify::simplify;
use crate::puzzle::choices::Origin;
use crate::puzzle::{Puzzle, Sample};

/// How long a shrink may go on. Nearly all end by themselves within a second.
pub(super) const SHRINK_TIME: Duration = Duration::from_secs(5);
/// How much of that goes to the choices, if the puzzle has a shrinker of its own.
const CHOICES_TIME: Duration = Duration::from_secs(1);
/// The fresh small and medium cases that a shrink tries: a few tenths of a second of each.
const FRESH_CASES: [u64; 2] = [3_000, 300];

/// A failing case, its fault, and the panic or hang that cut the search for it short, if one did.
type Smallest<C> = (Sample<C>, Fault, Option<Fault>);

/// The smallest case found on which the same engine fails in the same way.
pub(crate) fn minimise<P: Puzzle>(
    oracle: &Oracle<P>,
    runner: Runner<'_>,
    sample: Sample<P::Case>,
    fault: Fault,
) -> Smallest<P::Case> {
    let (started, case) = (Instant::now(), sample.case.clone());
    let runner = Runner { patience: runner.patience.min(SHRINK_TIME), ..runner };
    let Some((origin, scale)) = sample.origin.clone() else {
        return by_shrinker(oracle, runner, started + SHRINK_TIME, sample, fault);
    };
    let look = move || (redraw::<P>(origin, scale).1, P::size(&case), !P::shrink(&case).is_empty());
    let (choices, size, has_shrinker) = match runner.finish("shrinker", look) {
        Ok(seen) => seen,
        Err(breakdown) => return (sample, fault, Some(breakdown.fault)),
    };
    let deadline = started + if has_shrinker { CHOICES_TIME } else { SHRINK_TIME };
    let (judge, followed) = (oracle.clone(), fault.clone());
    let (simpler, mishap) = simplify(runner, deadline, choices, move |edited, is_simpler, _| {
        let draw = || {
            let (sample, made) = redraw::<P>(Origin::Edited(edited.into()), scale);
            // Where choices do not decide the size, simpler ones may give a larger case.
            let is_larger = has_shrinker && P::size(&sample.case) > size;
            (is_simpler(&made) && !is_larger).then_some((sample, made))
        };
        let (sample, made) = watched(GENERATOR, draw).ok()??;
        let fault = judge.judge(&sample).err().filter(|fault| fault.is_like(&followed))?;
        Some((made, (sample, fault)))
    });
    let (sample, fault) = simpler.unwrap_or((sample, fault));
    if has_shrinker && mishap.is_none() {
        by_shrinker(oracle, runner, started + SHRINK_TIME, sample, fault)
    } else {
        (sample, fault, mishap)
    }
}

fn by_shrinker<P: Puzzle>(
    oracle: &Oracle<P>,
    runner: Runner<'_>,
    deadline: Instant,
    sample: Sample<P::Case>,
    fault: Fault,
) -> Smallest<P::Case> {
    let (oracle, followed) = (oracle.clone(), fault.clone());
    let shrinker = Shrinker::<P, Fault> {
        runner,
        test: Arc::new(move |case, _| {
            let fault = oracle.judge(&Sample::new("shrunk", case.clone())).err()?;
            fault.is_like(&followed).then_some(fault)
        }),
        deadline,
        fresh: FRESH_CASES,
    };
    let mut best = (sample.case.clone(), fault);
    let mishap = shrinker.run(&mut best).err();
    if best.1.kind == FaultKind::Panic
        && let Ok(Some(alone)) = shrinker.first_failure(vec![best.0.clone()])
    {
        // Beside other cases, the message from a solver's own thread may have been another's.
        best = alone;
    }
    let (case, fault) = best;
    // A known answer belongs to the original case alone.
    (if case == sample.case { sample } else { Sample::new("shrunk", case) }, fault, mishap)
}
