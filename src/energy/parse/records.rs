//! Cases whose arguments are known by name: the rows of a table with headings, and JSON's objects.

use super::arguments::{
    Arguments, NAMES, Number, P, Refusal, SUSPECT_RUN, answer, argument, case_of, is_answer_label,
    read_case, read_number, read_p, unexpected,
};
use super::tokens::{Kind, Tokens};
use crate::energy::case::{Case, Limits};
use crate::puzzle::Sample;
use crate::text::json::{Json, field};
use crate::text::table::{self, Field, Form, Row};
use crate::text::{Ledger, ParseError, canonical_number, numbers_in, quoted};

/// How many objects and lists a case may be wrapped in.
const DEEPEST: usize = 8;

type Samples = Result<Vec<Sample<Case>>, ParseError>;

/// The headings of a table.
pub(super) struct Table<'a> {
    headings: Row<'a>,
    /// Whether they only name the arguments in their usual order, as a title above any form might.
    pub is_plain: bool,
}

impl<'a> Table<'a> {
    pub fn headed_by(line: &'a str) -> Option<Self> {
        let row = Row::split(line);
        let places: Vec<usize> = row.values().filter_map(argument).collect();
        let others = row.values().filter(|name| is_other(name)).count();
        // Headings may have their own words for N and M. A sentence has many more words.
        let is_headings = places.len() >= NAMES.len() - 2
            && row.cells.len() >= NAMES.len()
            && (row.form == Form::Delimited || others <= 3);
        let is_wider = row.form == Form::Delimited && places.len() == NAMES.len() && others > 0;
        let answers_early = row.values().take(NAMES.len()).any(is_answer_label) && others == 0;
        let is_labelled = row.indent > usize::from(line.trim_start().starts_with('|'));
        let is_plain = places.is_sorted() && !is_wider && !answers_early && !is_labelled;
        is_headings.then_some(Self { headings: row, is_plain })
    }

    pub fn read(&self, ledger: &mut Ledger<'a>, rows: &'a str, limits: Limits) -> Samples {
        let sample = |row: Row<'a>| {
            let entries = self.headings.values().zip(self.align(&row));
            record(row.text, entries, limits).map_err(|refusal| refusal.into_error(ledger))
        };
        let samples = table::rows(rows).map(sample).collect::<Samples>()?;
        let first = table::rows(rows).next().map(|row| self.align(&row)).unwrap_or_default();
        for (index, name) in self.headings.cells.iter().enumerate() {
            let has_answers = first.get(index).is_some_and(|cell| answer(&cell.value).is_some());
            if is_other(&name.value) && !has_answers {
                ledger.leave_out(name.place, "a column that is no argument");
            }
        }
        Ok(samples)
    }

    /// A row's cell for each heading. `p` takes all that are left over, since it may have no quotes.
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

fn is_other(name: &str) -> bool {
    argument(name).is_none() && !is_answer_label(name)
}

/// The case with these named values. A log has the answer that was given too, so one that is called
/// expected comes first, and then any other that is called an answer.
fn record<'a, 'name>(
    whole: &'a str,
    entries: impl Iterator<Item = (&'name str, Field<'a>)>,
    limits: Limits,
) -> Result<Sample<Case>, Refusal<'a>> {
    let (mut arguments, mut answers) = (Arguments::default(), Vec::new());
    for (name, value) in entries {
        if let Some(place) = argument(name) {
            if arguments[place].replace(numbers(place, &value)?).is_some() {
                return Err(Refusal(value.place, format!("{} is given twice", NAMES[place])));
            }
        } else if is_answer_label(name) || answer(&value.value).is_some() {
            let rank = (!name.to_lowercase().contains("expected"), is_other(name));
            answers.extend(expectation(&value)?.map(|answer| (rank, answer)));
        }
    }
    let expected = answers.into_iter().min_by_key(|&(rank, _)| rank).map(|(_, answer)| answer);
    if let Some(missing) = arguments.iter().position(Option::is_none) {
        return Err(Refusal(whole, format!("{} is missing", NAMES[missing])));
    }
    Ok(Sample { expected, ..Sample::new("file", case_of(arguments, limits)?) })
}

fn expectation<'a>(Field { value, place }: &Field<'a>) -> Result<Option<String>, Refusal<'a>> {
    match answer(value) {
        Some(answer) => Ok(Some(answer.to_string())),
        None if value.is_empty() || *place == "null" => Ok(None),
        None => Err(Refusal(
            place,
            format!("expected Possible or Impossible, but found {}", quoted(value)),
        )),
    }
}

/// The numbers of an argument. In a cell of its own, `p` needs neither brackets nor a length.
fn numbers<'a>(
    argument: usize,
    Field { value, place }: &Field<'a>,
) -> Result<Vec<Number<'a>>, Refusal<'a>> {
    let text = match argument {
        P if numbers_in(value).count().is_multiple_of(5) => format!("{{{value}}}"),
        P => value.to_string(),
        _ => canonical_number(value).unwrap_or(value.to_string()),
    };
    let read = |tokens: &mut Tokens<'_>| {
        let numbers = if argument == P {
            read_p(tokens)
        } else {
            read_number(tokens, NAMES[argument]).map(|number| vec![number])
        };
        let numbers = numbers.and_then(|numbers| check_end(tokens).map(|()| numbers));
        let numbers = numbers.map_err(|Refusal(_, message)| Refusal(place, message))?;
        Ok(numbers.into_iter().map(|(number, _)| (number, *place)).collect())
    };
    read(&mut Tokens::new(&text))
}

fn check_end<'a>(tokens: &mut Tokens<'a>) -> Result<(), Refusal<'a>> {
    let token = tokens.next();
    if token.kind == Kind::End { Ok(()) } else { Err(unexpected(token, "no more")) }
}

pub(super) fn in_json<'a>(ledger: &mut Ledger<'a>, values: &[&'a str], limits: Limits) -> Samples {
    let mut samples = Vec::new();
    for value in values {
        samples.extend(
            cases_in(ledger, value, limits, 0).map_err(|refusal| refusal.into_error(ledger))?,
        );
    }
    Ok(samples)
}

fn cases_in<'a>(
    ledger: &mut Ledger<'a>,
    value: &'a str,
    limits: Limits,
    depth: usize,
) -> Result<Vec<Sample<Case>>, Refusal<'a>> {
    let mut samples = Vec::new();
    match Json::open(value) {
        _ if depth > DEEPEST => return Err(Refusal(value, "this is nested too deeply".to_owned())),
        Json::Object(entries) => {
            let is_case = entries.iter().any(|(name, _)| argument(name).is_some());
            let (answers, others): (Vec<_>, Vec<_>) = entries
                .iter()
                .filter(|(name, _)| argument(name).is_none())
                .partition(|(name, value)| is_answer_label(name) || answer(value).is_some());
            if is_case {
                samples.push(record(
                    value,
                    entries.iter().map(|(name, value)| (&**name, field(value))),
                    limits,
                )?);
            }
            for (_, other) in others {
                samples.extend(cases_in(ledger, other, limits, depth + 1)?);
            }
            for (_, answer) in answers.into_iter().filter(|_| !is_case) {
                let [only] = &mut samples[..] else {
                    return Err(Refusal(answer, "this answer belongs to no one case".to_owned()));
                };
                only.expected = only.expected.take().or(expectation(&field(answer))?);
            }
        }
        Json::List(items) if items.iter().all(|item| item.starts_with(['[', '{', '"'])) => {
            for item in items {
                samples.extend(cases_in(ledger, item, limits, depth + 1)?);
            }
        }
        _ if numbers_in(value).count() < SUSPECT_RUN => {
            ledger.leave_out(value, "no part of a case")
        }
        _ => samples.push(call(value, limits)?),
    }
    Ok(samples)
}

/// The case in a list or a string of arguments, which may end with its answer.
fn call(value: &str, limits: Limits) -> Result<Sample<Case>, Refusal<'_>> {
    let inside = value.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    let mut tokens = Tokens::new(inside.unwrap_or(value));
    let sample = Sample::new("file", read_case(&mut tokens, limits)?);
    let expected =
        tokens.next_if(|token| answer(token.text).is_some()).and_then(|token| answer(token.text));
    check_end(&mut tokens)?;
    Ok(Sample { expected: expected.map(|answer| answer.to_string()), ..sample })
}
