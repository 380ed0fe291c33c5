//! The part of a terminal that some text may take.

use console::measure_text_width;

/// The text that `abridge` puts in place of the middle of a line that is too long.
const GAP: &str = " … (a pipe gets it all) … ";

/// The height and width, in characters, of the terminal space that some text may fill.
#[derive(Clone, Copy)]
pub(crate) struct ScreenSpace {
    pub rows: usize,
    pub cols: usize,
}

impl ScreenSpace {
    /// Returns this space with `rows` fewer rows. The result has at least one row and one column.
    pub fn less(self, rows: usize) -> Self {
        Self { rows: self.rows.saturating_sub(rows).max(1), cols: self.cols.max(1) }
    }

    /// Returns the space that is left once `text` is printed at the top, counting the rows that wrapped lines
    /// take.
    pub fn below(self, text: &str) -> Self {
        let height = |line: &str| measure_text_width(line).div_ceil(self.cols).max(1);
        self.less(text.lines().map(height).sum())
    }

    /// Returns the space that a printed list of cells, such as a walk, may take: a quarter of the rows, rounded
    /// up. The rest is left for the grid.
    pub fn for_list(self) -> Self {
        Self { rows: self.rows.div_ceil(4), ..self }
    }

    /// Whether a text fits with no line wrapped.
    pub fn holds(self, text: &str) -> bool {
        text.lines().count() <= self.rows
            && text.lines().all(|line| measure_text_width(line) <= self.cols)
    }

    /// Shortens `line`, which must be ASCII, to fit in this space when wrapped. Whole words from its middle are
    /// replaced by `GAP`. A line that fits is returned unchanged.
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
