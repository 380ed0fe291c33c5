//! Energy as a [`Puzzle`]: all that the bench needs to test the fast solver.
//!
//! Read the files in this order:
//!
//! - `engines.rs`: the ways in which the fast solver is run.
//! - `output.rs`: what an engine returns, and the audit of that evidence.
//! - `examples.rs`: the contest's examples.
//! - `generate.rs`: random cases, from the families in `shapes.rs`, `jump.rs`, `grown.rs`, `flood.rs` and
//!   `overlaps.rs`. `draws.rs` lets them predict the random values behind the walls.
//! - `freeze.rs`: patches that give chosen walls, and the exhaustive list of tiny cases.
//! - `shrink.rs`: simpler versions of a failing case.
//! - `forger.rs`: tests the certificate checker with false proofs.
//! - `planted.rs`: deliberately wrong solvers, which the bench must catch.
//! - `walls`: tests the wall generator alone.

mod draws;
mod engines;
mod examples;
mod flood;
mod forger;
mod freeze;
pub(super) mod generate;
mod grown;
pub(super) mod jump;
mod output;
mod overlaps;
mod planted;
pub(super) mod shapes;
mod shrink;
mod walls;

pub use self::generate::random;
pub use self::output::EngineOutput;
pub use self::walls::Walls;
use super::parse::Entry;
use crate::energy::case::{Answer, Case, Limits};
use crate::energy::fast::Tuning;
use crate::energy::{naive, parse};
use crate::puzzle::{Depth, Dice, Engine, Puzzle, Sample, Scale, TuningOverrides, forgery};
use crate::text::{ParseError, Remarked};

/// The bench runs the naive solver only if a board's cells times its highest allowed energy is at most this. The
/// answers for larger boards are checked by certificates.
const NAIVE_STATES: usize = 500_000;

/// Energy Game on Grid, for the bench.
#[derive(Clone, Copy, Debug)]
pub struct Energy;

impl Puzzle for Energy {
    const NAME: &'static str = "energy";
    const SCALES: &'static [Scale] = &[Scale::Small, Scale::Medium, Scale::Large];

    type Case = Case;
    type Answer = EngineOutput;

    fn generate(dice: &mut Dice<'_>, scale: Scale) -> Sample<Case> {
        let mut rng = dice.rng();
        let mut overrides = TuningOverrides::draw(&mut rng, Tuning::new);
        forgery::draw_seed(&mut overrides, &mut rng);
        Sample { overrides, ..generate::aimed(dice, scale) }
    }

    fn naive(case: &Case) -> Option<EngineOutput> {
        let states = case.cells().saturating_mul(case.max_energy());
        (states <= NAIVE_STATES).then(|| naive::solve(case).map(EngineOutput::of))?
    }

    fn engines() -> Vec<Engine<Self>> {
        engines::all()
    }

    fn audit(
        case: &Case,
        output: &EngineOutput,
        naive: Option<&EngineOutput>,
    ) -> Result<(), String> {
        output::audit(case, output, naive)
    }

    fn certify(case: &Case, output: &EngineOutput) -> Result<bool, String> {
        let has_time = case.cells() <= engines::AUDITED_CELLS;
        if has_time { output::certify(case, output).map(|()| true) } else { Ok(false) }
    }

    fn class(_: &Case, output: &EngineOutput) -> &'static str {
        match output.answer {
            Answer::Possible => "Possible",
            Answer::Impossible => "Impossible",
        }
    }

    fn shrink(case: &Case) -> Vec<Case> {
        shrink::simpler(case)
    }

    fn size(case: &Case) -> usize {
        case.cells()
    }

    fn parse(text: &str) -> Result<Vec<Sample<Case>>, ParseError> {
        Ok(Self::parse_remarked(text)?.value)
    }

    fn parse_remarked(text: &str) -> Result<Remarked<Vec<Sample<Case>>>, ParseError> {
        // Use the large limits, so that a finding that `replay --large` saved can be read too.
        Self::read(text, Limits::Large)
    }

    fn spell_answer(typed: &str) -> String {
        parse::answer(typed).map_or(typed.to_owned(), |answer| answer.to_string())
    }

    fn examples() -> Vec<Sample<Case>> {
        examples::examples()
    }

    fn exhaustive(depth: Depth) -> impl Iterator<Item = Case> + Send {
        freeze::every_case(if depth == Depth::Full { 12 } else { 6 })
    }

    fn planted() -> Vec<Engine<Self>> {
        planted::bugs()
    }

    fn controls() -> Vec<Engine<Self>> {
        planted::controls()
    }

    fn uniform(dice: &mut Dice<'_>, scale: Scale) -> Option<Case> {
        Some(generate::uniform(dice, scale))
    }
}

impl Energy {
    pub(crate) fn read(
        text: &str,
        limits: Limits,
    ) -> Result<Remarked<Vec<Sample<Case>>>, ParseError> {
        let sample = |Entry { case, expected }| Sample { expected, ..Sample::new("file", case) };
        Ok(parse::read(text, limits)?.map(|entries| entries.into_iter().map(sample).collect()))
    }
}
