//! Klingon Paths as a [`Puzzle`] for the bench: its cases, its engines, their audits and its planted bugs.
//!
//! Read this file first, then `engines.rs` for the searches under test and `output.rs` for the audit of their answers.
//! `generate.rs` draws cities, as the type in `draft.rs`, with the help of `shapes.rs` and `grown.rs`. `shrink.rs`
//! simplifies a failing city, `examples.rs` has the documented ones, and `planted.rs` has wrong solvers that the bench
//! must catch. `letters.rs` reuses these parts for Letters.
//!
//! Three folders test other parts alone: `forger` the checkers and provers, `sat` the SAT solver, and `lrat` the LRAT
//! checker. The last two write their clauses with `dimacs.rs`.

mod dimacs;
pub(super) mod draft;
mod engines;
mod examples;
mod forger;
mod generate;
mod grown;
pub(super) mod letters;
mod lrat;
mod output;
mod planted;
mod sat;
mod shapes;
mod shrink;

use std::ops::RangeInclusive;

use self::draft::Bounds;
pub use self::generate::random;
pub use self::lrat::Lrat;
pub use self::output::EngineOutput;
pub use self::sat::Sat;
use crate::klingon::case::{Case, MAX_SIDE};
use crate::klingon::certificate::ProofFlaw;
use crate::klingon::naive;
use crate::klingon::parse::{Header, read};
use crate::klingon::prover::certify_within;
use crate::puzzle::{Depth, Dice, Engine, Puzzle, Sample, Scale};
use crate::text::{ParseError, Remarked};

/// The most walks that the bench lets the naive solver try.
const NAIVE_WALKS: u64 = 300_000;
/// The budget for proving one answer, in polls of the provers' `stop` callback. It is about half a second, which is
/// enough for most cities that the fast solver finishes within its own budget.
const PROOF_POLLS: u64 = 200;

const BOUNDS: Bounds = Bounds { side: MAX_SIDE, values: usize::MAX, is_cornered: false };

/// Klingon Paths, for the bench.
#[derive(Clone, Copy, Debug)]
pub struct Klingon;

impl Puzzle for Klingon {
    const NAME: &'static str = "klingon";
    const SCALES: &'static [Scale] = &[Scale::Small, Scale::Medium, Scale::Large];

    type Case = Case;
    type Answer = EngineOutput;

    fn generate(dice: &mut Dice<'_>, scale: Scale) -> Sample<Case> {
        let overrides = engines::draw_overrides(&mut dice.rng());
        let sample = Sample { overrides, ..generate::aimed(dice, scale, BOUNDS) };
        let lowest = dice.roll(0..=1);
        sample.map(|draft| draft.numbered(lowest))
    }

    fn naive(case: &Case) -> Option<EngineOutput> {
        let census = naive::solve_within(case, NAIVE_WALKS)?;
        Some(EngineOutput::of(census.longest.len()))
    }

    fn engines() -> Vec<Engine<Self>> {
        engines::all()
    }

    fn audit(case: &Case, output: &EngineOutput, _: Option<&EngineOutput>) -> Result<(), String> {
        output.audit(case)
    }

    fn bounds(output: &EngineOutput) -> Option<RangeInclusive<i64>> {
        Some(output.bounds())
    }

    fn certify(case: &Case, output: &EngineOutput) -> Result<bool, String> {
        let Some(solution) = &output.solution else { return Ok(false) };
        match certify_within(case, &solution.walk, PROOF_POLLS) {
            Ok(()) => Ok(true),
            Err(ProofFlaw::Stopped | ProofFlaw::TooLarge | ProofFlaw::File(_)) => Ok(false),
            Err(flaw @ ProofFlaw::Longer(_)) => Err(format!("answers {output}, but {flaw}")),
            Err(flaw) => {
                Err(format!("answers {output}, but the checker rejects the proof: {flaw}"))
            }
        }
    }

    fn class(case: &Case, output: &EngineOutput) -> &'static str {
        if output.length == case.distinct_values() { "every value" } else { "fewer" }
    }

    fn shrink(case: &Case) -> Vec<Case> {
        shrink::simpler(case)
    }

    fn size(case: &Case) -> usize {
        case.rows() * case.cols()
    }

    fn parse(text: &str) -> Result<Vec<Sample<Case>>, ParseError> {
        Ok(Self::parse_remarked(text)?.value)
    }

    fn parse_remarked(text: &str) -> Result<Remarked<Vec<Sample<Case>>>, ParseError> {
        Ok(read(text, Header::Detect)?.map(Sample::alone_in_file))
    }

    fn examples() -> Vec<Sample<Case>> {
        examples::cities()
    }

    fn exhaustive(depth: Depth) -> impl Iterator<Item = Case> + Send {
        // Every city of up to `most` cells is tried with a free start, and those of up to `most_with_starts` cells from
        // each fixed start too.
        let (most, most_with_starts) = if depth == Depth::Full { (9, 9) } else { (6, 4) };
        generate::every_city(most).flat_map(move |draft| {
            let (city, has_starts) = (draft.numbered(1), draft.values.len() <= most_with_starts);
            let starts =
                [None].into_iter().chain(city.cells().filter(move |_| has_starts).map(Some));
            starts.filter_map(move |start| city.clone().with_start(start).ok())
        })
    }

    fn planted() -> Vec<Engine<Self>> {
        planted::engines(planted::KLINGON)
    }

    fn controls() -> Vec<Engine<Self>> {
        planted::engines(planted::CONTROL)
    }

    fn uniform(dice: &mut Dice<'_>, scale: Scale) -> Option<Case> {
        Some(generate::uniform(dice, scale, BOUNDS).numbered(1))
    }
}
