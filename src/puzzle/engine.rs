//! A named solver, as the bench sees it.

use std::fmt;
use std::sync::Arc;

use super::Puzzle;

type Solve<P> = dyn Fn(&<P as Puzzle>::Case) -> Option<<P as Puzzle>::Answer> + Send + Sync;

/// A named solver under test.
pub struct Engine<P: Puzzle> {
    name: &'static str,
    exact: bool,
    solve: Arc<Solve<P>>,
}

impl<P: Puzzle> Engine<P> {
    /// A solver that must give the right answer, or `None` when its budget runs out.
    pub fn new(
        name: &'static str,
        solve: impl Fn(&P::Case) -> Option<P::Answer> + Send + Sync + 'static,
    ) -> Self {
        Self { name, exact: true, solve: Arc::new(solve) }
    }

    /// Marks a solver whose answer need not be the best: it is audited, but not compared.
    #[must_use]
    pub fn heuristic(self) -> Self {
        Self { exact: false, ..self }
    }

    /// The engine's name in reports.
    pub fn name(&self) -> &'static str {
        self.name
    }

    pub(crate) fn is_exact(&self) -> bool {
        self.exact
    }

    pub(crate) fn solve(&self, case: &P::Case) -> Option<P::Answer> {
        (self.solve)(case)
    }
}

impl<P: Puzzle> Clone for Engine<P> {
    fn clone(&self) -> Self {
        Self { solve: Arc::clone(&self.solve), ..*self }
    }
}

impl<P: Puzzle> fmt::Debug for Engine<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}
