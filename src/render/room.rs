//! The part of a terminal that some text may take.

use console::measure_text_width;

/// Stands for the middle of a line that is too long.
const GAP: &str = " … (a pipe gets it all) … ";

/// In characters.
#[derive(Clone, Copy)]
pub(crate) struct Room {
    pub rows: usize,
    pub cols: usize,
}

impl Room {
    /// With fewer rows, but at least one row and one column.
    pub fn less(self, rows: usize) -> Self {
        Self { rows: self.rows.saturating_sub(rows).max(1), cols: self.cols.max(1) }
    }

    /// What is left under a text whose long lines wrap.
    pub fn below(self, text: &str) -> Self {
        let height = |line: &str| measure_text_width(line).div_ceil(self.cols).max(1);
        self.less(text.lines().map(height).sum())
    }

    /// The share of a list of cells, which leaves most of the room to their grid.
    pub fn for_list(self) -> Self {
        Self { rows: self.rows.div_ceil(4), ..self }
    }

    /// Whether a text fits with no line wrapped.
    pub fn holds(self, text: &str) -> bool {
        text.lines().count() <= self.rows
            && text.lines().all(|line| measure_text_width(line) <= self.cols)
    }

    /// A line of ASCII, without as many words from its middle as would not fit.
    pub fn abridge(self, line: &str) -> String {
        let half = (self.rows * self.cols).saturating_sub(measure_text_width(GAP)) / 2;
        let ends = || {
            let (head, _) = line[..half].rsplit_once(' ')?;
            let (_, tail) = line[line.len() - half..].split_once(' ')?;
            Some([head, GAP, tail].concat())
        };
        match line.len() > self.rows * self.cols {
            true => ends().unwrap_or_else(|| GAP.trim().to_owned()),
            false => line.to_owned(),
        }
    }
}
