//! Tests the SAT solver on its own, as a [`Puzzle`]. Cities alone would not do: their formulas cause few conflicts, and
//! never bring the solver's counters near overflow.
//!
//! Read `calls.rs` for what a case is, then `naive.rs` for the truth table that answers a small one. `replies.rs` runs
//! the solver and checks its models and proofs, which is how a large case is judged. `generate.rs` draws the cases.

mod calls;
mod generate;
mod naive;
mod replies;

use self::calls::{Call, Calls};
use self::replies::{Replies, Tuning};
use crate::klingon::sat::Literal;
use crate::puzzle::{Dice, Engine, EngineContext, Puzzle, Sample, Scale, TuningOverrides};
use crate::text::ParseError;
use crate::tuning::usual;

/// The SAT solver, for the bench: do these clauses have a model?
#[derive(Clone, Copy, Debug)]
pub struct Sat;

impl Puzzle for Sat {
    const NAME: &'static str = "sat";
    const SCALES: &'static [Scale] = &[Scale::Small, Scale::Medium, Scale::Large];

    type Case = Calls;
    type Answer = Replies;

    fn generate(dice: &mut Dice<'_>, scale: Scale) -> Sample<Calls> {
        let overrides = TuningOverrides::draw(&mut dice.rng(), Tuning::new);
        Sample { overrides, ..generate::generate(dice, scale) }
    }

    fn naive(calls: &Calls) -> Option<Replies> {
        // The last call of `solve` has the most variables, so going backwards finds at once if any has too many for a
        // truth table.
        let reversed: Vec<bool> =
            calls.questions().iter().rev().map(naive::has_model).collect::<Option<_>>()?;
        Some(Replies::bare(reversed.into_iter().rev().collect()))
    }

    fn engines() -> Vec<Engine<Self>> {
        let proving = |calls: &Calls, context: EngineContext<'_>| {
            Replies::by_solver(calls, context.overrides.apply(Tuning::new), true)
        };
        vec![
            Engine::new("fast", |calls| Replies::by_solver(calls, Tuning::new(&mut usual), false)),
            Engine::with_context("tuned-proving", proving),
        ]
    }

    fn audit(calls: &Calls, replies: &Replies, _: Option<&Replies>) -> Result<(), String> {
        replies.audit(calls)
    }

    fn certify(calls: &Calls, replies: &Replies) -> Result<bool, String> {
        replies.certify(calls, Tuning::new(&mut usual))
    }

    fn class(_: &Calls, replies: &Replies) -> &'static str {
        if replies.ends_with_model() { "model" } else { "refuted" }
    }

    fn shrink(calls: &Calls) -> Vec<Calls> {
        calls.simpler()
    }

    fn size(calls: &Calls) -> usize {
        calls.size()
    }

    fn parse(text: &str) -> Result<Vec<Sample<Calls>>, ParseError> {
        Calls::parse(text).map(Sample::alone_in_file)
    }
}

/// Draws a small formula that usually has no model, for the test of the LRAT checker. Returns its clauses and the
/// solver's LRAT proof, which is incomplete if there is a model. The solver is tuned to delete learnt clauses often.
pub(super) fn with_proof(dice: &mut Dice<'_>) -> (Vec<Vec<Literal>>, String) {
    let clauses = generate::crowded(dice);
    let calls = Calls::new(clauses.iter().cloned().map(Call::Add).collect());
    let tuning = Tuning { first_thinning: dice.roll(1..=4), ..Tuning::new(&mut usual) };
    let proof = Replies::by_solver(&calls, tuning, true).and_then(|replies| replies.proof);
    (clauses, String::from_utf8_lossy(&proof.unwrap_or_default()).into_owned())
}
