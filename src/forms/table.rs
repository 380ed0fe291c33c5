//! Cuts text into rows of cells, whatever separates them.

use std::borrow::Cow;

use super::number::is_number;

/// The most cells that are read from one row. No parser needs more: Energy's longest row has about 500 numbers.
pub(crate) const MOST_CELLS: usize = 1_000;
/// The record terminator that the CSV reader is given. UTF-8 never has this byte, so a row that runs over
/// several lines is still read as one record.
const NO_TERMINATOR: u8 = 0xFF;

/// A cell's value with no quotes, and the slice of the text that it came from.
#[derive(Clone, Debug)]
pub(crate) struct Field<'a> {
    pub value: Cow<'a, str>,
    pub place: &'a str,
}

impl<'a> Field<'a> {
    pub fn new(place: &'a str) -> Self {
        Self { value: place.into(), place }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RowSyntax {
    Spaced,
    /// The cells are separated by commas, semicolons, bars or tabs.
    Delimited,
    /// The cells are the items of a list in brackets.
    Listed,
}

#[derive(Clone, Debug)]
pub(crate) struct Row<'a> {
    pub text: &'a str,
    pub form: RowSyntax,
    /// The count of empty cells before the first that has a value.
    pub indent: usize,
    /// The row's cells, without the empty ones at its start and its end.
    pub cells: Vec<Field<'a>>,
    /// Whether the next line that is not blank is a horizontal rule, such as the `|---|` under a table's
    /// headings.
    pub is_underlined: bool,
}

/// Splits `text` into rows, one for each line that has a cell. Blank lines and horizontal rules are skipped.
pub(crate) fn rows(text: &str) -> impl Iterator<Item = Row<'_>> {
    let mut lines = text.lines().filter(|line| !line.trim().is_empty()).peekable();
    let next = move || {
        let line = lines.find(|line| !is_rule(line))?;
        Some(Row {
            is_underlined: lines.peek().is_some_and(|next| is_rule(next)),
            ..Row::split(line)
        })
    };
    std::iter::from_fn(next).filter(|row| !row.cells.is_empty())
}

/// Whether `line` is a horizontal rule of a drawn table, such as `|---|---|` or `====`. A line of single
/// dashes, such as `- - -`, is not, since they may stand for missing values.
pub(crate) fn is_rule(line: &str) -> bool {
    line.chars().all(|c| c.is_whitespace() || "|+-=:,;".contains(c))
        && ["--", "==", "|-", "+-", ":-", "-:"].iter().any(|stroke| line.contains(stroke))
}

impl<'a> Row<'a> {
    pub fn listed(text: &'a str, cells: Vec<Field<'a>>) -> Self {
        Self { text, form: RowSyntax::Listed, indent: 0, cells, is_underlined: false }
    }

    pub fn split(text: &'a str) -> Self {
        let line = text.trim_end_matches(|c: char| c.is_whitespace() || ",;|".contains(c));
        // Remove quotes that enclose the whole line. A spreadsheet adds them to a line that was pasted into one cell.
        let pasted =
            line.trim().strip_prefix(quote(line)).and_then(|it| it.strip_suffix(quote(line)));
        let pasted = pasted.filter(|inside| !inside.contains(quote(line)) && !is_number(inside));
        let (form, mut cells) = fields(pasted.unwrap_or(line));
        let indent = cells.iter().take_while(|cell| cell.value.is_empty()).count();
        cells.truncate(
            cells.iter().rposition(|cell| !cell.value.is_empty()).map_or(indent, |last| last + 1),
        );
        cells.drain(..indent);
        Self { text, form, indent, cells, is_underlined: false }
    }

    pub fn values(&self) -> impl Iterator<Item = &str> + Clone {
        self.cells.iter().map(|cell| &*cell.value)
    }
}

fn fields(line: &str) -> (RowSyntax, Vec<Field<'_>>) {
    match delimiter(line) {
        Some(delimiter) => (RowSyntax::Delimited, delimited(line, delimiter)),
        None => {
            let words = line.split_whitespace().take(MOST_CELLS);
            (RowSyntax::Spaced, words.map(unpadded).map(Field::new).collect())
        }
    }
}

fn unpadded(cell: &str) -> &str {
    cell.trim_matches(|c: char| c.is_whitespace() || c == '"' || c == '\'')
}

fn quote(line: &str) -> char {
    if line.contains('"') { '"' } else { '\'' }
}

/// Returns the character that separates the cells of `line`, or `None` if only whitespace does. Quoted text is
/// ignored. It tries `;`, `|`, tab and comma in that order: commas come last, since they may also separate
/// thousands.
fn delimiter(line: &str) -> Option<char> {
    let unquoted: String = line.split(quote(line)).step_by(2).collect::<Vec<_>>().join("_");
    // In a row that runs over several lines, a line end counts as a space.
    let unquoted = unquoted.replace('\n', " ");
    let inside = unquoted.trim();
    let has_tabs_between =
        inside.contains('\t') && !inside.contains(",\t") && !inside.contains("\t,");
    let is_tabbed = !inside.contains(' ') && (has_tabs_between || !inside.contains(','));
    [';', '|', '\t', ','].into_iter().find(|&c| unquoted.contains(c) && (c != '\t' || is_tabbed))
}

fn delimited(line: &str, delimiter: char) -> Vec<Field<'_>> {
    // The CSV reader sees a quote only at the very start of a field, but people type a space before it. So
    // whitespace before an opening quote is removed first.
    let opening = |piece: &str| {
        Some(piece.trim_start())
            .filter(|piece| piece.starts_with(quote(line)))
            .map_or(piece.len(), str::len)
    };
    let pieces = line.split_inclusive(delimiter).take(MOST_CELLS);
    let strict: String = pieces.map(|piece| &piece[piece.len() - opening(piece)..]).collect();
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .delimiter(delimiter as u8)
        .quote(quote(line) as u8)
        .terminator(csv::Terminator::Any(NO_TERMINATOR))
        .from_reader(strict.as_bytes());
    let record = reader.records().flatten().next().unwrap_or_default();
    let mut rest = line;
    let field = |value: &str| {
        let value = unpadded(value);
        let (from, length) = rest.find(value).map_or((0, 0), |at| (at, value.len()));
        let (place, after) = rest[from..].split_at(length);
        rest = after.split_once(delimiter).map_or(after, |(_, rest)| rest);
        Field { value: value.to_owned().into(), place }
    };
    record.iter().map(field).collect()
}
