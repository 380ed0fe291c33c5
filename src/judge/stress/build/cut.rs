//! The contest's editor plugins mark the lines of their self-test, and submit a class without them.

const BEGIN: &str = "BEGIN CUT HERE";
const END: &str = "END CUT HERE";

/// The source as it is submitted, if any of it is cut. Its other lines keep their numbers.
pub(super) fn submitted(source: &str) -> Option<String> {
    let mut lines: Vec<&str> = source.lines().collect();
    let (mut begin, mut is_cut) = (None, false);
    for (index, line) in source.lines().enumerate() {
        if line.trim_matches(['/', '*', '#', ' ', '\t', '\u{FEFF}']) == BEGIN {
            begin.get_or_insert(index);
        } else if line.contains(END)
            && let Some(begin) = begin.take()
        {
            lines[begin..=index].fill("");
            is_cut = true;
        }
    }
    is_cut.then(|| lines.join("\n") + "\n")
}
