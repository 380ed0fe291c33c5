//! The screen: the city, a panel beside it, a message and the keys.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Clear, Padding, Paragraph, Wrap};

use super::app::{App, Dialog, Mode, SettingsDialog};
use super::grid::{self, Viewport};
use super::keys::HELP;
use crate::cli::output::printable;
use crate::grid::Cell;
use crate::render::overview::Sketch;
use crate::render::{ScreenSpace, text};

const PANEL_WIDTH: u16 = 28;
/// The rows that the side panel keeps when the overview of the city is drawn under it: two for its border, and
/// five for its figures or the rules.
const PANEL_HEIGHT: u16 = 7;

pub(super) fn draw(frame: &mut Frame<'_>, app: &App, viewport: &mut Viewport) {
    let screen = frame.area();
    if screen.width < 40 || screen.height < 10 {
        *viewport = Viewport::default();
        let message = Paragraph::new("The window is too small. Enlarge it, or press q.");
        return frame.render_widget(message.wrap(Wrap { trim: true }), screen);
    }
    let keys: Vec<Line<'_>> = HELP.iter().map(|keys| keys.iter().flat_map(key).collect()).collect();
    let key_lines = keys.iter().map(|line| (line.width() as u16).div_ceil(screen.width)).sum();
    let [top, message, bottom] = Layout::vertical([
        Constraint::Fill(1),
        Constraint::Length(2),
        Constraint::Length(key_lines),
    ])
    .areas(screen);
    let city_width = (grid::full_size(app).width + 4)
        .max(32)
        .min(screen.width - PANEL_WIDTH.min(screen.width / 3));
    let [left, right] =
        Layout::horizontal([Constraint::Length(city_width), Constraint::Fill(1)]).areas(top);

    let title = format!(
        " Klingon Paths: {}×{}, {} values ",
        app.city.rows(),
        app.city.cols(),
        app.city.distinct_values()
    );
    let block = Block::bordered().padding(Padding::horizontal(1));
    let (inner, size) = (block.inner(left), grid::full_size(app));
    let area = inner.centered(Constraint::Length(size.width), Constraint::Length(size.height));
    viewport.draw(app, area, frame.buffer_mut());
    let corners = viewport.corners(app);
    let extent = corners.map(|[first, last]| {
        format!(" rows {}–{}, columns {}–{} ", first.row, last.row, first.col, last.col)
    });
    frame.render_widget(block.clone().title(title).title_bottom(extent.unwrap_or_default()), left);
    let right = corners.map_or(right, |corners| overview(frame, app, corners, right));

    let (title, lines) = panel(app);
    frame.render_widget(
        Paragraph::new(lines).wrap(Wrap { trim: true }).block(block.title(title)),
        right,
    );
    frame.render_widget(
        Paragraph::new(format!(" {}", printable(&app.message))).bold().wrap(Wrap { trim: false }),
        message,
    );
    frame.render_widget(Paragraph::new(keys).wrap(Wrap { trim: false }), bottom);
    app.dialog.iter().for_each(|dialog| ask(frame, dialog, top));
}

/// Draws a small map of the whole city at the foot of `area`, with the part in view (between `corners`)
/// highlighted. Returns the rest of `area`, which is all of it if the map has no room.
fn overview(frame: &mut Frame<'_>, app: &App, corners: [Cell; 2], area: Rect) -> Rect {
    let block = Block::bordered().title(" Overview ");
    let most = block.inner(Rect { height: area.height.saturating_sub(PANEL_HEIGHT), ..area });
    if most.is_empty() {
        return area;
    }
    let room = ScreenSpace { rows: most.height.into(), cols: most.width.into() };
    let sketch = Sketch::new(&app.city, &app.walk, room);
    let [first, last] = corners.map(|corner| sketch.place(corner));
    let line = |(row, characters): (usize, &Vec<char>)| {
        let span = |(col, &character): (usize, &char)| {
            let is_in_view =
                (first.row..=last.row).contains(&row) && (first.col..=last.col).contains(&col);
            match (is_in_view, character) {
                (true, _) => character.to_string().reversed(),
                (false, ' ') => "·".dim(),
                (false, _) => character.to_string().into(),
            }
        };
        characters.iter().enumerate().map(span).collect::<Line<'_>>().centered()
    };
    let lines: Vec<Line<'_>> = sketch.lines.iter().enumerate().map(line).collect();
    let height = Constraint::Length(lines.len() as u16 + 2);
    let [rest, foot] = Layout::vertical([Constraint::Fill(1), height]).areas(area);
    frame.render_widget(Paragraph::new(lines).block(block), foot);
    rest
}

fn key<'a>((key, action): &(&str, &str)) -> [Span<'a>; 3] {
    [
        " ".into(),
        format!("\u{A0}{key}\u{A0}").reversed(),
        format!("\u{A0}{}", action.replace(' ', "\u{A0}")).into(),
    ]
}

fn panel(app: &App) -> (&'static str, Vec<Line<'static>>) {
    let mut lines = vec![format!("Length:  {}", app.walk.len())];
    let title = match app.mode {
        Mode::Trace => " Your walk ",
        Mode::Search => " Search ",
        Mode::Game { computer } => {
            let name = match computer {
                None => format!("player {}", app.side() + 1),
                Some(side) => if side == app.side() { "the computer" } else { "you" }.to_owned(),
            };
            lines.push(if app.is_stuck() {
                "Game over".to_owned()
            } else {
                format!("To move: {name}")
            });
            " Game "
        }
    };
    if let Some(best) = app.best.as_ref().filter(|_| !matches!(app.mode, Mode::Game { .. })) {
        let (length, bound) = (best.walk.len(), best.upper_bound);
        lines.push(match (best.is_optimal(), app.mode) {
            (true, Mode::Trace) if app.walk.len() == length => {
                format!("Optimum: {length}, and you have it!")
            }
            (true, Mode::Trace) => format!("Optimum: {length}, {} more", length - app.walk.len()),
            (true, _) => format!("Optimum: {length}"),
            (false, _) => format!("Optimum: {length} to {bound}"),
        });
    }
    if let Some(job) = app.job.as_ref().filter(|_| app.is_searching()) {
        lines.push(format!("Time:    {} s", job.started.elapsed().as_secs()));
    }
    if app.walk.is_empty() {
        lines.push("\nWalk up, down, left or right, as far as you can. Never stand on a number that you have already seen.".into());
    } else {
        // List at most 2,000 cells, since no panel has room for more.
        let cells = &app.walk[..app.walk.len().min(2_000)];
        let values: Vec<&str> = cells.iter().map(|&cell| app.city.label(cell)).collect();
        lines.push(format!("\nCells: {}\n\nValues: {}", text::walk(cells), values.join(" ")));
    }
    (title, lines.join("\n").lines().map(|line| Line::from(line.to_owned())).collect())
}

fn ask(frame: &mut Frame<'_>, dialog: &Dialog, over: Rect) {
    let (title, lines): (&str, Vec<Line<'_>>) = match dialog {
        Dialog::Print(path) => (
            " Print ",
            vec![format!("Send {} to lp?", path.display()).into(), "y yes, n no".into()],
        ),
        Dialog::Settings(SettingsDialog { fields, current, .. }) => {
            let field = |(index, name): (usize, &str)| {
                let line = Line::from(format!(
                    "{} {name:<13}{:>6} ",
                    if index == *current { '>' } else { ' ' },
                    fields[index]
                ));
                if index == *current { line.reversed() } else { line }
            };
            let fields = ["Rows", "Columns", "Values, 1 to"].into_iter().enumerate().map(field);
            let hints = ["", "↑↓ choose, ←→ or type to change", "Enter new city, Esc cancel"];
            (" Settings ", fields.chain(hints.map(Line::from)).collect())
        }
    };
    let area = over.centered(Constraint::Length(36), Constraint::Length(lines.len() as u16 + 2));
    frame.render_widget(Clear, area);
    frame.render_widget(
        Paragraph::new(lines).block(Block::bordered().title(title).padding(Padding::horizontal(1))),
        area,
    );
}
