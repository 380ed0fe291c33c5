//! The state of `gridproof play`, and what each action does to it.

use std::path::PathBuf;

use anyhow::Result;

use super::job::{BackgroundJob, JobEvent};
use super::print;
use crate::grid::Cell;
use crate::klingon::fast::Solution;
use crate::klingon::game::naive::moves;
use crate::klingon::{self, Case, Flaw, check_walk};
use crate::render::Figure;

const WELCOME: &str = "Move with the arrows and press Enter to start a walk, or click a cell.";

/// Who makes the walk that is on the screen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    /// The user traces a walk by hand.
    Trace,
    /// The screen shows the longest walk that the search has found.
    Search,
    /// Two sides take turns to extend the walk. `computer` is the side that the computer plays, 0 (first) or 1,
    /// or `None` if two people play.
    Game { computer: Option<usize> },
}

/// A modal dialog, which receives the key presses until it is closed.
pub(super) enum Dialog {
    Settings(SettingsDialog),
    Print(PathBuf),
}

/// The settings dialog while it is being edited. `fields` has the text of a new city's rows, columns and
/// values.
pub(super) struct SettingsDialog {
    pub fields: [String; 3],
    /// The index in `fields` of the field that has the cursor.
    pub current: usize,
    /// Whether a typed digit is appended to the current field. Otherwise it replaces the field's text.
    pub is_typing: bool,
}

/// The state of `gridproof play`, which keys and clicks change and `view` draws.
pub(super) struct App {
    pub city: Case,
    pub mode: Mode,
    pub walk: Vec<Cell>,
    pub cursor: Cell,
    /// The longest walk and the lowest upper bound that any search of this city has reported.
    pub best: Option<Solution>,
    /// The background thread that is searching for the longest walk, or choosing the computer's move.
    pub job: Option<BackgroundJob>,
    /// The background thread that is sending a page to the printer. It is kept apart from `job`, so that
    /// printing does not cancel a search or the computer's move.
    pub print_job: Option<BackgroundJob>,
    pub dialog: Option<Dialog>,
    pub message: String,
    /// The rows, the columns and the largest value of the next random city.
    pub settings: [usize; 3],
    pub has_quit: bool,
}

impl App {
    pub fn new(city: Case) -> Self {
        Self {
            cursor: city.start().unwrap_or(Cell::new(0, 0)),
            city,
            mode: Mode::Trace,
            walk: Vec::new(),
            best: None,
            job: None,
            print_job: None,
            dialog: None,
            message: WELCOME.to_owned(),
            settings: [8, 8, 25],
            has_quit: false,
        }
    }

    /// Clears the walk, cancels any search or computer's move, and switches to `mode`.
    pub fn begin(&mut self, mode: Mode) {
        (self.mode, self.walk, self.job) = (mode, Vec::new(), None);
        self.message = WELCOME.to_owned();
        match mode {
            Mode::Trace => {}
            Mode::Search => self.search("Searching. Press s to stop."),
            Mode::Game { .. } => self.next_turn(),
        }
    }

    /// Starts afresh on a random city of `rows` by `cols` cells, each with a number from 1 to `values`. Fails, and
    /// changes nothing, if no such city is valid.
    pub fn new_city(&mut self, settings @ [rows, cols, values]: [usize; 3]) -> Result<()> {
        anyhow::ensure!(values > 0, "there must be at least one value");
        let city = klingon::random(fastrand::u64(..), rows, cols, values as u32)?;
        *self = Self { settings, print_job: self.print_job.take(), ..Self::new(city) };
        Ok(())
    }

    fn search(&mut self, message: &str) {
        (self.job, self.message) =
            (Some(BackgroundJob::search(self.city.clone())), message.to_owned());
    }

    /// Starts a search for the optimal length, to compare with the user's traced walk. The search's own walk is
    /// not shown. Outside `Mode::Trace`, this only shows a hint.
    pub fn compare(&mut self) {
        match self.mode {
            Mode::Trace => self.search("Finding the optimum. Press s to stop."),
            _ => self.message = "Press r, and trace a walk to compare.".to_owned(),
        }
    }

    pub fn is_searching(&self) -> bool {
        self.job.is_some() && !matches!(self.mode, Mode::Game { .. })
    }

    /// The side to move, 0 or 1.
    pub fn side(&self) -> usize {
        self.walk.len() % 2
    }

    pub fn is_stuck(&self) -> bool {
        moves(&self.city, &self.walk).next().is_none()
    }

    fn is_computers_turn(&self) -> bool {
        self.mode == Mode::Game { computer: Some(self.side()) }
    }

    /// Handles an arrow key, whose direction is `down` rows and `right` columns. It moves the cursor while
    /// there is no walk or the search is shown, and otherwise steps from the walk's last cell.
    pub fn arrow(&mut self, down: isize, right: isize) {
        let from = self.walk.last().copied().filter(|_| self.mode != Mode::Search);
        let Cell { row, col } = from.unwrap_or(self.cursor);
        let to = Cell::new(row.wrapping_add_signed(down), col.wrapping_add_signed(right));
        match (self.city.contains(to), from) {
            (true, None) => self.cursor = to,
            (true, Some(_)) => self.choose(to),
            (false, _) => self.message = "That is the edge of the city.".to_owned(),
        }
    }

    pub fn drag(&mut self, cell: Cell) {
        if self.mode == Mode::Trace && self.walk.last() != Some(&cell) {
            self.choose(cell);
        }
    }

    /// Handles the user's choice of `cell`, which extends the walk if the step is legal. While tracing,
    /// choosing the walk's second-last cell undoes the last step. In `Mode::Search` it starts a new traced
    /// walk.
    pub fn choose(&mut self, cell: Cell) {
        if self.mode == Mode::Search {
            self.begin(Mode::Trace);
        }
        if self.mode == Mode::Trace && self.walk.iter().nth_back(1) == Some(&cell) {
            self.undo();
        } else if self.mode == Mode::Trace || !self.is_computers_turn() && !self.is_stuck() {
            self.step(cell);
        }
    }

    fn step(&mut self, cell: Cell) {
        self.walk.push(cell);
        let Err(flaw) = check_walk(&self.city, &self.walk) else {
            self.cursor = cell;
            return self.next_turn();
        };
        self.walk.pop();
        self.message = match flaw {
            Flaw::Repeat(_, value) => format!("No: {value} is already on the walk."),
            flaw => format!("No: {flaw}."),
        };
    }

    /// Takes back the user's last step, and the computer's reply to it.
    pub fn undo(&mut self) {
        if self.mode == Mode::Search {
            return;
        }
        self.walk.pop();
        if self.is_computers_turn() {
            self.walk.pop();
        }
        self.cursor = self.walk.last().copied().unwrap_or(self.cursor);
        self.next_turn();
    }

    fn next_turn(&mut self) {
        let (side, is_stuck) = (self.side(), self.is_stuck());
        self.message = match self.mode {
            Mode::Game { computer: None } if is_stuck => {
                format!("Player {} has no safe step. Player {} wins!", side + 1, 2 - side)
            }
            Mode::Game { .. } if is_stuck && self.is_computers_turn() => {
                "The computer has no safe step. You win!".into()
            }
            Mode::Game { .. } if is_stuck => "You have no safe step. The computer wins.".into(),
            Mode::Game { .. } if self.is_computers_turn() => "The computer is thinking.".into(),
            Mode::Game { .. } if self.walk.is_empty() => {
                "Pick the first cell: arrows and Enter, or click.".into()
            }
            Mode::Game { .. } => {
                "Extend the walk by a step. The side with no safe step loses.".into()
            }
            _ if self.walk.is_empty() => WELCOME.into(),
            _ if is_stuck => "No safe step is left. Press u to undo, or c to compare.".into(),
            _ => "Step with the arrows or the mouse.".into(),
        };
        if let Mode::Game { .. } = self.mode {
            let must_think = self.is_computers_turn() && !is_stuck;
            self.job =
                must_think.then(|| BackgroundJob::think(self.city.clone(), self.walk.clone()));
        }
    }

    /// Saves the city as a PDF, with the walk on the screen if there is one. If `lp` is installed, a dialog
    /// then offers to print it.
    pub fn print(&mut self) {
        let upper_bound =
            self.best.as_ref().map_or(self.city.distinct_values(), |best| best.upper_bound);
        let shown =
            (!self.walk.is_empty()).then(|| Solution { walk: self.walk.clone(), upper_bound });
        self.message = match print::save(&Figure::City(&self.city, shown)) {
            Ok(path) => {
                self.dialog = print::has_printer().then(|| Dialog::Print(path.clone()));
                format!("Saved {}.", path.display())
            }
            Err(error) => format!("No: {error:#}."),
        };
    }

    pub fn handle_events(&mut self) -> Result<()> {
        if let Some(JobEvent::Message(message)) =
            self.print_job.as_mut().map(BackgroundJob::event).transpose()?.flatten()
        {
            (self.message, self.print_job) = (message, None);
        }
        let Some(event) = self.job.as_mut().map(BackgroundJob::event).transpose()?.flatten() else {
            return Ok(());
        };
        if !matches!(event, JobEvent::Progress(_)) {
            self.job = None;
        }
        match event {
            JobEvent::Progress(found) => _ = self.learn(found),
            JobEvent::Searched(found) => {
                let best = self.learn(found);
                self.message = match (best.walk.len(), best.is_optimal()) {
                    (length, true) => format!("Proven: the longest walk has {length} cells."),
                    (length, false) => {
                        format!("Stopped, unproven: the best found has {length} cells.")
                    }
                };
            }
            JobEvent::Move(advice) => advice.cell.into_iter().for_each(|cell| self.step(cell)),
            JobEvent::Message(message) => self.message = message,
        }
        Ok(())
    }

    /// Merges what a search has `found` into `best`, keeping the longer walk and the lower of the upper bounds, and
    /// returns `best`. A search that is stopped early may know less than an earlier one, so `found` does not simply
    /// replace `best`. In `Mode::Search`, the best walk is also put on the screen.
    fn learn(&mut self, found: Solution) -> &Solution {
        let best = self.best.get_or_insert_with(|| found.clone());
        best.upper_bound = best.upper_bound.min(found.upper_bound);
        if found.walk.len() > best.walk.len() {
            best.walk = found.walk;
        }
        if self.mode == Mode::Search {
            self.walk.clone_from(&best.walk);
            self.cursor = best.walk[0];
        }
        best
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn app() -> App {
        App::new(klingon::parse("1 2\n3 4\n", klingon::Header::Absent).unwrap())
    }

    #[test]
    fn a_search_that_is_stopped_early_does_not_undo_a_proof() {
        let walk = [(0, 0), (0, 1), (1, 1), (1, 0)].map(|(row, col)| Cell::new(row, col));
        let mut app = app();
        app.learn(Solution { walk: walk.to_vec(), upper_bound: 4 });
        let best = app.learn(Solution { walk: walk[..1].to_vec(), upper_bound: 5 });
        assert_eq!((best.walk.len(), best.upper_bound), (4, 4));
    }

    #[test]
    fn a_new_city_still_waits_for_the_printer() {
        let mut app = app();
        app.print_job = Some(BackgroundJob::spawn(|_, _| JobEvent::Message(String::new())));
        app.new_city([2, 2, 3]).unwrap();
        assert!(app.print_job.is_some());
    }
}
