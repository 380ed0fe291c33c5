//! Reads a table that has one case in each row, under headings that name the arguments.

use super::arguments::{NAMES, P, answer, argument, is_answer_label};
use super::record::{ParsedEntries, is_other, record};
use crate::energy::case::Limits;
use crate::forms::Diagnostics;
use crate::forms::table::{self, Field, Row, RowSyntax};

/// The headings of a table.
pub(super) struct TableHeadings<'a> {
    headings: Row<'a>,
    /// Whether the headings only name the arguments in their usual order. Such a line might be just a title above cases
    /// in any form, so it is no error if the lines under it cannot be read as rows.
    pub is_plain: bool,
}

impl<'a> TableHeadings<'a> {
    pub fn headed_by(line: &'a str) -> Option<Self> {
        let row = Row::split(line);
        let places: Vec<usize> = row.values().filter_map(argument).collect();
        let others = row.values().filter(|name| is_other(name)).count();
        // The names of two arguments may be missing, since headings may have their own words for N and M. A sentence
        // that mentions the arguments has many other words, so at most three others are allowed unless the line has
        // delimiters.
        let is_headings = places.len() >= NAMES.len() - 2
            && row.cells.len() >= NAMES.len()
            && (row.form == RowSyntax::Delimited || others <= 3);
        let is_wider =
            row.form == RowSyntax::Delimited && places.len() == NAMES.len() && others > 0;
        let answers_early = row.values().take(NAMES.len()).any(is_answer_label) && others == 0;
        let is_labelled = row.indent > usize::from(line.trim_start().starts_with('|'));
        let is_plain = places.is_sorted() && !is_wider && !answers_early && !is_labelled;
        is_headings.then_some(Self { headings: row, is_plain })
    }

    pub fn read(
        &self,
        diagnostics: &mut Diagnostics<'a>,
        rows: &'a str,
        limits: Limits,
    ) -> ParsedEntries {
        let entry = |row: Row<'a>| {
            let entries = self.headings.values().zip(self.align(&row));
            record(row.text, entries, limits).map_err(|refusal| refusal.into_error(diagnostics))
        };
        let entries = table::rows(rows).map(entry).collect::<ParsedEntries>()?;
        let first = table::rows(rows).next().map(|row| self.align(&row)).unwrap_or_default();
        for (index, name) in self.headings.cells.iter().enumerate() {
            let has_answers = first.get(index).is_some_and(|cell| answer(&cell.value).is_some());
            if is_other(&name.value) && !has_answers {
                diagnostics.leave_out(name.place, "a column that is no argument");
            }
        }
        Ok(entries)
    }

    /// The cells of `row`, lined up with the headings. If the row has more cells than there are headings, the surplus
    /// is joined onto `p`, since a list without quotes is split into several cells.
    fn align(&self, row: &Row<'a>) -> Vec<Field<'a>> {
        let empties = std::iter::repeat_n(Field::new(&row.text[..0]), row.indent);
        let mut cells: Vec<Field<'a>> =
            empties.chain(row.cells.clone()).skip(self.headings.indent).collect();
        let surplus = cells.len().saturating_sub(self.headings.cells.len());
        if let Some(p) = self
            .headings
            .values()
            .position(|name| argument(name) == Some(P))
            .filter(|_| surplus > 0)
        {
            let rest: Vec<_> = cells.drain(p + 1..=p + surplus).map(|cell| cell.value).collect();
            cells[p].value = format!("{} {}", cells[p].value, rest.join(" ")).into();
        }
        cells
    }
}
