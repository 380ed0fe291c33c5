//! The last lines of a dialogue between a solver and an interactor.

use std::collections::VecDeque;
use std::fmt;

use crate::text::words;

/// The most lines that are kept. That is about a screenful, however long the dialogue is.
const MOST_LINES: usize = 40;
/// The most bytes that are kept of each line.
const LONGEST_LINE: usize = 1_000;

/// Which of a dialogue's two programs is speaking.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Solver,
    Interactor,
}

#[derive(Clone, Default)]
pub(crate) struct Transcript {
    /// How many lines came before those that are kept.
    earlier_lines: u64,
    lines: VecDeque<(Side, Vec<u8>)>,
    /// Whether the last line is incomplete: its `\n` has not arrived yet.
    is_open: bool,
}

impl Transcript {
    /// Whether the solver has said this word in the lines that are kept.
    pub(in crate::judge) fn has_solver_said(&self, word: &[u8]) -> bool {
        self.lines
            .iter()
            .any(|(side, line)| *side == Side::Solver && words(line).any(|it| it == word))
    }

    /// Adds bytes that one side has printed, which may begin and end within a line.
    pub(super) fn add(&mut self, side: Side, bytes: &[u8]) {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            let goes_on = self.is_open && self.lines.back().is_some_and(|line| line.0 == side);
            let open = if goes_on { self.lines.pop_back() } else { None };
            let (_, mut line) = open.unwrap_or((side, Vec::new()));
            line.extend(piece.iter().take(LONGEST_LINE - line.len()));
            self.lines.push_back((side, line));
            self.is_open = !piece.ends_with(b"\n");
            if self.lines.len() > MOST_LINES {
                self.lines.pop_front();
                self.earlier_lines += 1;
            }
        }
    }
}

/// Shows each line indented, after its speaker's name, and with control codes escaped.
impl fmt::Display for Transcript {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = |(side, line): &(Side, Vec<u8>)| {
            let speaker = if *side == Side::Solver { "solution:" } else { "interactor:" };
            format!("  {speaker:12}{}", line.trim_ascii_end().escape_ascii())
        };
        let heading = match self.earlier_lines {
            _ if self.lines.is_empty() => Some("  (neither program said anything)".to_owned()),
            0 => None,
            count => Some(format!("  [{count} lines before]")),
        };
        f.write_str(
            &heading.into_iter().chain(self.lines.iter().map(line)).collect::<Vec<_>>().join("\n"),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_that_comes_in_pieces_is_one_line_and_only_the_last_lines_stay() {
        let mut transcript = Transcript::default();
        transcript.add(Side::Interactor, "0\n".repeat(MOST_LINES).as_bytes());
        transcript.add(Side::Solver, b"? 1");
        transcript.add(Side::Solver, b"2\n!");
        let last = Vec::from(transcript.lines).split_off(MOST_LINES - 2);
        assert_eq!(last, [(Side::Solver, b"? 12\n".into()), (Side::Solver, b"!".into())]);
        assert_eq!(transcript.earlier_lines, 2);
    }
}
