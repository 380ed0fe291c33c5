//! An outside solver, and its verdict on one case.

use std::ffi::OsString;
use std::sync::{Arc, RwLock};

use anyhow::Result;

use super::process::{self, Limits, Run};
use super::verdict::Verdict;
use crate::bench::runner::Cancelled;
use crate::judge::answer;
use crate::puzzle::contest::Contest;
use crate::puzzle::{Sample, watch};

pub(crate) struct Solver {
    pub command: Vec<OsString>,
    pub limits: Limits,
    /// No case with more cells is run.
    pub max_size: usize,
    /// Whether output after the first line is ignored.
    pub first_line_only: bool,
    /// Shared by ordinary runs. A run whose time must be trusted takes it alone.
    pub machine: RwLock<()>,
}

/// A case, and how the solver did on it.
pub(crate) struct Judged<C> {
    pub sample: Sample<C>,
    pub verdict: Verdict,
    /// `None` if no solver of ours could give it, and so any output passed.
    pub expected: Option<String>,
    pub run: Run,
}

impl Solver {
    /// `None` if the case is too large, or if the run was cancelled.
    pub(super) fn judge<P: Contest>(
        &self,
        sample: Sample<P::Case>,
        is_cancelled: Cancelled<'_>,
    ) -> Result<Option<Judged<P::Case>>> {
        if P::size(&sample.case) > self.max_size {
            return Ok(None);
        }
        let expected = watch::about(Arc::new(sample.clone()), || answer::likely::<P>(&sample))?;
        let input = P::stdin(&sample.case);
        let shared = self.machine.read();
        let mut run = process::run(&self.command, &input, self.limits, is_cancelled)?;
        drop(shared);
        let verdict =
            |run: &Run| Verdict::of(run, self.limits, expected.as_deref(), self.first_line_only);
        if run.as_ref().map(verdict) == Some(Verdict::TimeLimit) {
            let _alone = self.machine.write();
            run = process::run(&self.command, &input, self.limits, is_cancelled)?;
        }
        Ok(run.map(|run| Judged {
            sample,
            verdict: verdict(&run),
            expected: expected.clone(),
            run,
        }))
    }
}
