//! Shrinks a case by shrinking the choices that its generator made.
//!
//! The generator is run again on edited choices, so every case that is tried is one that it could have
//! given. An edit is kept if the case still fails, and the choices that were then made are *simpler*:
//! fewer, or as many and the first that differs is nearer to its simplest. That cannot go on for ever.

mod loops;
mod search;
mod spans;
mod values;

use std::sync::{Arc, Mutex};
use std::time::Instant;

pub(crate) use self::search::IsSimpler;
use self::search::Search;
use super::fault::Fault;
use super::runner::{Cancelled, Ending, Runner};
use crate::lock::lock;
use crate::puzzle::choices::Choice;

/// The failure on the simplest choices that were found, if any are simpler than these, and the panic
/// or hang that cut the search short, if one did.
///
/// `attempt` runs the generator on edited choices. If those that it makes are simpler, and their case
/// fails, it gives them and the failure.
pub(crate) fn simplify<F: Send + 'static>(
    runner: Runner<'_>,
    deadline: Instant,
    choices: Vec<Choice>,
    attempt: impl Fn(&[Choice], IsSimpler<'_>, Cancelled<'_>) -> Option<(Vec<Choice>, F)>
    + Send
    + Sync
    + 'static,
) -> (Option<F>, Option<Fault>) {
    // It is kept here, since a worker that hangs gives nothing back.
    let best = Arc::new(Mutex::new(None));
    let kept = Arc::clone(&best);
    let work = move |choices: Vec<Choice>, is_cancelled: Cancelled<'_>| {
        let is_over = || is_cancelled() || Instant::now() >= deadline;
        let keep = |edited: &[Choice], is_simpler: IsSimpler<'_>| {
            let (made, failure) = attempt(edited, is_simpler, &is_over)?;
            *lock(&kept) = Some(failure);
            Some(made)
        };
        run(&mut Search::new(choices, &keep, &is_over));
        Ok::<(), ()>(())
    };
    let mishap = match runner.run(std::iter::once(choices), work, |_, ()| ()) {
        Ending::Broken(breakdown) => Some(breakdown.fault),
        _ => None,
    };
    (lock(&best).take(), mishap)
}

/// Each group of passes is dearer than the one before, and waits while that still deletes choices. It
/// does not wait for lower values: two that must stay close can be lowered in turn for ever.
fn run(search: &mut Search<'_>) {
    const PASSES: [&[fn(&mut Search<'_>)]; 3] = [
        &[values::lower_lone, spans::delete],
        &[values::clear_blocks, values::lower_equals, values::lower_each, spans::reorder],
        &[values::lower_pairs, values::redistribute],
    ];
    values::dwarf(search);
    while !search.is_over() {
        let (gains, length) = (search.gains, search.best.len());
        for group in PASSES {
            if search.best.len() == length {
                group.iter().for_each(|pass| pass(search));
            }
        }
        if search.gains == gains {
            spans::delete_any(search);
        }
        if search.gains == gains {
            return;
        }
    }
}
