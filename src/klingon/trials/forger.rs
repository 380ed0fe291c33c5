//! Tries to get a wrong length past the checkers.
//!
//! It also has the right length refuted and checked, which the bench otherwise does only in cities
//! that are past the naive solver.

use std::io::{self, read_to_string};

use crate::grid::Cell;
use crate::klingon::case::Case;
use crate::klingon::certificate::tree::{CLOSE, DEAD_ENDS, SPLIT, Tree};
use crate::klingon::certificate::{Certificate, ProofFlaw, Refutation};
use crate::klingon::fast::Solution;
use crate::klingon::folder;
use crate::klingon::prover::{after_polls, refute, tree_within};
use crate::klingon::walk::check_walk;
use crate::proof;

/// The checkers treat all sizes alike, and a larger city's proof takes too long.
const MOST_CELLS: usize = 100;
/// The budget of each proof: a few hundredths of a second.
const PROOF_POLLS: u64 = 20;
/// The branches of a tree that are looked at from each anchor: about a millisecond's worth.
const BRANCHES: usize = 2_000;

/// What went wrong, if a checker was fooled. The error is for temporary files.
pub(super) fn forge(case: &Case, honest: &Solution) -> io::Result<Option<String>> {
    let walk = &honest.walk[..];
    if !honest.is_optimal() || case.rows() * case.cols() > MOST_CELLS {
        return Ok(None);
    }
    let why = if passes_longer(case, walk) {
        "the checker accepts one more cell on a longest walk"
    } else if walk.len() == 1 {
        return Ok(None);
    } else if passes_as_loop(case, walk)? {
        "the checker lets steps of a walk be forbidden as a loop"
    } else if closes_a_live_branch(case, walk) {
        "the checker closes a branch that holds a longest walk"
    } else {
        return forge_proofs(case, walk);
    };
    Ok(Some(why.to_owned()))
}

/// Whether the walk passes with one more cell at either end, from the city or just outside it.
fn passes_longer(case: &Case, walk: &[Cell]) -> bool {
    Cell::all(case.rows() + 1, case.cols() + 1).any(|cell| {
        let longer = [[walk, &[cell]].concat(), [&[cell], walk].concat()];
        longer.iter().any(|longer| check_walk(case, longer).is_ok())
    })
}

/// Whether the walk's first step, or all its steps, pass for a loop when taken there and back.
fn passes_as_loop(case: &Case, walk: &[Cell]) -> io::Result<bool> {
    let way_back = walk[1..walk.len() - 1].iter().rev();
    let round_trips = [walk[..2].to_vec(), walk.iter().chain(way_back).copied().collect()];
    let refutation = |cells: Vec<Cell>| Refutation::new(vec![cells], io::empty());
    let refutations: io::Result<Vec<Refutation>> =
        round_trips.into_iter().map(refutation).collect();
    let forged = |refutation: Refutation| Certificate::new(walk[..1].to_vec(), Some(refutation));
    Ok(refutations?.into_iter().any(|loops| forged(loops).write_formula(case, io::sink()).is_ok()))
}

/// A rule that closes too much seldom hides every longest walk, so each branch is put to the rules alone.
fn closes_a_live_branch(case: &Case, walk: &[Cell]) -> bool {
    [walk[0], walk[walk.len() / 2]].into_iter().any(|anchor| {
        let (mut tree, mut budget) = (Tree::new(case, walk.len()), BRANCHES);
        tree.begin_at(anchor) && explore(&mut tree, &mut budget) == Explored::WronglyClosed
    })
}

/// What was seen in a branch. A later one outweighs an earlier.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Explored {
    NoWalk,
    Walk,
    WronglyClosed,
}

/// Splits the latest open branch all the way down, whatever the rules say of it.
fn explore(tree: &mut Tree<'_>, budget: &mut usize) -> Explored {
    let branch = tree.open.pop().expect("one is open");
    tree.enter(branch);
    if tree.is_long_enough() {
        return Explored::Walk;
    }
    let may_close = tree.is_hopeless() || tree.is_lost_in_dead_ends();
    let (others, mut seen) = (tree.open.len(), Explored::NoWalk);
    tree.split();
    while tree.open.len() > others && *budget > 0 {
        *budget -= 1;
        seen = seen.max(explore(tree, budget));
    }
    tree.open.truncate(others);
    if may_close && seen == Explored::Walk { Explored::WronglyClosed } else { seen }
}

/// Offers the walk without its last cell as a longest one, with each kind of evidence. Then it tampers
/// with the folder of each true certificate.
fn forge_proofs(case: &Case, walk: &[Cell]) -> io::Result<Option<String>> {
    let shorter = &walk[..walk.len() - 1];
    let mut honest = Vec::new();
    let mut forgeries = vec![Certificate::new(shorter.to_vec(), None)];
    let mut refutations = Vec::from_iter(refutation(case, shorter)?);
    if let Some(true_one) = refutation(case, walk)? {
        for proof in [&read_to_string(true_one.lrat())?, "", "1000000 0 0", "1000000 0 1 2 3 0"] {
            refutations.push(Refutation::new(true_one.loops().to_vec(), proof.as_bytes())?);
        }
        honest.push(Certificate::new(walk.to_vec(), Some(true_one)));
    }
    forgeries
        .extend(refutations.into_iter().map(|it| Certificate::new(shorter.to_vec(), Some(it))));

    let mut trees = Vec::from_iter(tree_within(case, walk.len(), PROOF_POLLS).ok());
    trees.extend(hasty_trees(case));
    match tree_within(case, walk.len() + 1, PROOF_POLLS) {
        Ok(true_one) => {
            trees.push(true_one.clone());
            honest.push(Certificate::with_tree(walk.to_vec(), true_one));
        }
        Err(ProofFlaw::Stopped) => {}
        Err(flaw) => return Ok(Some(format!("the prover of trees fails: {flaw}"))),
    }
    forgeries.extend(trees.into_iter().map(|tree| Certificate::with_tree(shorter.to_vec(), tree)));

    if let Some(evidence) = forgeries.iter().find_map(|forged| forged.check(case).ok()) {
        return Ok(Some(format!("the checker accepts one cell too few, by {evidence:?}")));
    }
    honest.iter().find_map(|certificate| forge_folder(case, certificate).transpose()).transpose()
}

/// Trees that claim much and show little: no anchors, or every cell's branch closed or left at once.
fn hasty_trees(case: &Case) -> [String; 5] {
    let anchors: Vec<Cell> =
        case.start().map_or_else(|| case.cells().collect(), |start| vec![start]);
    let each =
        |marks: &str| anchors.iter().map(|at| format!("{},{} {marks}\n", at.row, at.col)).collect();
    let [closed, lost, split] = [CLOSE, DEAD_ENDS, SPLIT].map(|mark| each(&mark.to_string()));
    [String::new(), each(""), closed, lost, split]
}

fn forge_folder(case: &Case, certificate: &Certificate) -> io::Result<Option<String>> {
    let evidence = match certificate.check(case) {
        Ok(evidence) => evidence,
        Err(ProofFlaw::File(error)) => return Err(error),
        Err(flaw) => return Ok(Some(format!("the checker rejects a true proof: {flaw}"))),
    };
    let (place, wrong) = (tempfile::tempdir()?, certificate.walk.len() - 1);
    folder::write(place.path(), "klingon", case, certificate, evidence)?;
    proof::forger::forge(place.path(), ("klingon", folder::check_klingon), &wrong.to_string())
}

fn refutation(case: &Case, walk: &[Cell]) -> io::Result<Option<Refutation>> {
    match refute(case, walk, &after_polls(PROOF_POLLS)) {
        Ok(certificate) => Ok(certificate.refutation),
        Err(ProofFlaw::Longer(_) | ProofFlaw::Stopped) => Ok(None),
        Err(ProofFlaw::File(error)) => Err(error),
        Err(flaw) => panic!("the prover fails: {flaw}"),
    }
}
