//! `collect` for the fast solvers, so that an edit of one rebuilds in seconds.
//!
//! rustc compiles every `Vec::from_iter` of a crate as one unit, and every `Map::fold` as another, with
//! their closures inside. Each unit takes longer than all the rest of a rebuild, and is compiled again
//! whenever one of those closures moves by a line. So the fast solvers keep theirs out: they gather in
//! place of `collect`, and fold in place of `sum` and `min`. `.ci/edit-time` shows a lapse.

pub(crate) fn gather<T>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut gathered = Vec::with_capacity(items.size_hint().0);
    for item in items {
        gathered.push(item);
    }
    gathered
}

pub(crate) fn count<T>(items: impl Iterator<Item = T>) -> usize {
    items.fold(0, |count, _| count + 1)
}
