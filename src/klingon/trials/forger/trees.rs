//! Tests tree proofs: the prover's verdicts, the rules that close a branch, and the checker's rejection of malformed
//! proofs.

use fastrand::Rng;

use super::plain_tree::PlainTree;
use super::{
    ForgerStop, PROOF_POLLS, all_but_last, expect_found, expect_proven, expect_rejected, fault,
    possible_length,
};
use crate::grid::Cell;
use crate::klingon::case::Case;
use crate::klingon::certificate::tree::{CLOSE, DEAD_ENDS, SPLIT, Tree};
use crate::klingon::certificate::{Certificate, ProofByCases};
use crate::klingon::prover::tree_within;

/// The most branches that `explore` visits from one anchor cell: a few tenths of a millisecond's worth.
const BRANCHES: usize = 500;
/// How many mutated copies of each valid tree proof are offered to the checker.
const BENDS: usize = 8;
/// A valid tree proof of more bytes than this is not used for forgeries.
const MOST_BENT_BYTES: usize = 3_000;

/// Tests the prover and the checker of trees on `case`, of which `longest` is a longest walk. Returns a valid
/// certificate with a tree proof, or `None` if the prover ran out of budget.
pub(super) fn forge(
    case: &Case,
    longest: &[Cell],
    rng: &mut Rng,
) -> Result<Option<Certificate>, ForgerStop> {
    let length = longest.len();
    let possible = possible_length(longest, rng);
    expect_found(case, possible, tree_within(case, possible, PROOF_POLLS))?;
    let anywhere = (longest[rng.usize(..length)], rng.usize(2..=length));
    for (anchor, cells) in [(longest[0], length), anywhere] {
        let (mut tree, mut budget) = (Tree::new(case, cells), BRANCHES);
        if tree.begin_at(anchor) && explore(&mut tree, &mut budget) == Explored::WronglyClosed {
            return fault(format!(
                "the checker closes a branch from {anchor} that has a walk of {cells} cells"
            ));
        }
    }
    let with_walk =
        |tree: String| Certificate::by_cases(longest.to_vec(), ProofByCases::Tree(tree));
    let proven = tree_within(case, length + 1, PROOF_POLLS);
    let pruned = proven.as_ref().ok().cloned();
    let honest = expect_proven(case, proven.map(with_walk))?;
    let unpruned = PlainTree::new(case, length + 1).write_unpruned();
    unpruned.clone().map(|tree| expect_proven(case, Ok(with_walk(tree)))).transpose()?;

    let true_trees = pruned.into_iter().chain(unpruned);
    for tree in true_trees.filter(|tree| tree.len() <= MOST_BENT_BYTES) {
        expect_rejected(
            case,
            &Certificate::by_cases(all_but_last(longest), ProofByCases::Tree(tree.clone())),
        )?;
        for _ in 0..BENDS {
            let bent = bent(case, &tree, rng);
            if with_walk(bent.clone()).check(case).is_ok()
                && !PlainTree::new(case, length + 1).follow(&bent)
            {
                return fault(format!("the checker accepts a tree that is not whole: {bent:?}"));
            }
        }
    }
    Ok(honest)
}

/// What `explore` found in a branch: no walk of the wanted length, such a walk, or such a walk in a branch that the
/// checker's rules would close. The results of sub-branches are combined by `max`, so a later variant overrides an
/// earlier one.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Explored {
    NoWalk,
    Walk,
    WronglyClosed,
}

/// Searches the top open branch of `tree` without pruning, for up to `budget` sub-branches, and reports whether the
/// checker's rules would close one that holds a walk of the wanted length. An unsound rule seldom hides every longest
/// walk, so the rules are tested on each branch and not only by the final answer.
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

/// A copy of the proof `tree` with one random mutation: a line is dropped, repeated, made up or given another anchor,
/// or its marks are changed.
fn bent(case: &Case, tree: &str, rng: &mut Rng) -> String {
    let mut lines: Vec<String> = tree.lines().map(str::to_owned).collect();
    let Some(last) = lines.len().checked_sub(1) else { return format!("0,0 {CLOSE}") };
    let index = if rng.bool() { last } else { rng.usize(..=last) };
    let line = &mut lines[index];
    let first_mark = line.find(' ').map_or(0, |space| space + 1);
    let at = if rng.bool() { line.len() - 1 } else { rng.usize(first_mark..line.len()) };
    let mark = [SPLIT, CLOSE, DEAD_ENDS, '?'][rng.usize(..4)];
    let anchor = format!("{},{} ", rng.usize(..=case.rows() + 1), rng.usize(..=case.cols() + 1));
    match rng.u8(..10) {
        0 | 1 => _ = lines.remove(index),
        2 => lines.insert(index, lines[index].clone()),
        3 => line.replace_range(..first_mark, &anchor),
        4 => lines.insert(index, format!("{anchor}{mark}")),
        5 => line.truncate(at),
        6 => line.truncate(first_mark),
        7 => _ = line.remove(at),
        8 => line.insert(at + 1, mark),
        _ => line.replace_range(at..=at, &mark.to_string()),
    }
    lines.join("\n")
}
