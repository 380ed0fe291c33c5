//! Judges one case: every engine against the naive solver, a known answer, and the audits.

use crate::puzzle::{Engine, Puzzle, Sample, guard};

/// What an engine did wrong.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{engine}: {message}")]
#[non_exhaustive]
pub struct Fault {
    /// The engine's name, or `naive` if that is the one at odds with a known answer.
    pub engine: &'static str,
    /// What it said, and what is right.
    pub message: String,
}

/// How a case went when no engine was at fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// At least two sources gave the answer, and they agree.
    #[non_exhaustive]
    Agreed {
        /// The heading that the answer counts under.
        class: &'static str,
        /// How many engines ran out of budget, and so went unchecked.
        unfinished: usize,
    },
    /// Budgets ran out, and left nothing to compare. This is not a pass.
    OverBudget,
}

/// A set of engines, ready to be judged.
#[derive(Clone, Debug)]
pub struct Oracle<P: Puzzle> {
    engines: Vec<Engine<P>>,
}

impl<P: Puzzle> Default for Oracle<P> {
    /// The oracle for all of the puzzle's engines.
    fn default() -> Self {
        Self::new(P::engines())
    }
}

impl<P: Puzzle> Oracle<P> {
    /// The oracle for these engines.
    pub fn new(engines: Vec<Engine<P>>) -> Self {
        Self { engines }
    }

    /// Puts a case through every engine and audit. A panic is a fault like any other.
    ///
    /// The right answer is the sample's expected one, or else the naive solver's, or else that of
    /// the first engine to give one.
    pub fn judge(&self, sample: &Sample<P::Case>) -> Result<Outcome, Fault> {
        let case = &sample.case;
        let mut votes = Votes { first: None, count: 0 };
        if let Some(expected) = &sample.expected {
            votes.add("the known answer", expected.clone())?;
        }
        let naive =
            guard(|| P::naive(case)).map_err(|message| Fault { engine: "naive", message })?;
        if let Some(naive) = &naive {
            votes.add("naive", naive.to_string())?;
        }
        let (mut class, mut unfinished) = (None, 0);
        for engine in &self.engines {
            let fault = |message: String| Fault { engine: engine.name(), message };
            let Some(answer) = guard(|| engine.solve(case)).map_err(fault)? else {
                unfinished += 1;
                continue;
            };
            if engine.is_exact() {
                votes.add(engine.name(), answer.to_string())?;
                class.get_or_insert_with(|| P::class(case, &answer));
            }
            guard(|| P::audit(case, &answer, naive.as_ref())).flatten().map_err(fault)?;
        }
        Ok(match class {
            Some(class) if votes.count > 1 => Outcome::Agreed { class, unfinished },
            _ => Outcome::OverBudget,
        })
    }
}

/// The answers so far, which all equal the first.
struct Votes {
    first: Option<(&'static str, String)>,
    count: usize,
}

impl Votes {
    fn add(&mut self, engine: &'static str, answer: String) -> Result<(), Fault> {
        self.count += 1;
        match &self.first {
            Some((source, first)) if *first != answer => Err(Fault {
                engine,
                message: format!("answers {answer}, but {source} gives {first}"),
            }),
            Some(_) => Ok(()),
            None => {
                self.first = Some((engine, answer));
                Ok(())
            }
        }
    }
}
