//! Which key does what.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::app::{App, Dialog, Mode, SettingsDialog};
use super::job::{BackgroundJob, JobEvent};
use super::print;

/// The two lines of help at the foot of the screen, as pairs of a key and what it does.
pub(super) const HELP: [&[(&str, &str)]; 2] = [
    &[
        ("s", "search/stop"),
        ("r", "reset"),
        ("n", "new city"),
        ("o", "settings"),
        ("p", "print"),
        ("q", "quit"),
    ],
    &[
        ("u", "undo"),
        ("c", "compare"),
        ("g", "play computer"),
        ("G", "computer first"),
        ("2", "two players"),
    ],
];

pub(super) fn press(app: &mut App, key: KeyEvent) {
    if key.modifiers.contains(KeyModifiers::CONTROL) {
        app.has_quit |= key.code == KeyCode::Char('c');
        return;
    }
    match app.dialog.take() {
        Some(Dialog::Settings(settings)) => edit_settings(app, settings, key.code),
        Some(Dialog::Print(path)) if matches!(key.code, KeyCode::Char('y' | 'Y')) => {
            app.message = format!("Sending {}.", path.display());
            app.print_job =
                Some(BackgroundJob::spawn(move |_, _| JobEvent::Message(print::send(&path))));
        }
        Some(Dialog::Print(_)) => {}
        None => act(app, key.code),
    }
}

fn act(app: &mut App, key: KeyCode) {
    match key {
        KeyCode::Up => app.arrow(-1, 0),
        KeyCode::Down => app.arrow(1, 0),
        KeyCode::Left => app.arrow(0, -1),
        KeyCode::Right => app.arrow(0, 1),
        KeyCode::Enter | KeyCode::Char(' ') if app.walk.is_empty() || app.mode == Mode::Search => {
            app.choose(app.cursor)
        }
        KeyCode::Backspace | KeyCode::Char('u') => app.undo(),
        KeyCode::Esc | KeyCode::Char('s') if app.is_searching() => {
            app.job.iter().for_each(BackgroundJob::stop)
        }
        KeyCode::Char('s') => app.begin(Mode::Search),
        KeyCode::Char('r') => app.begin(Mode::Trace),
        KeyCode::Char('c') => app.compare(),
        KeyCode::Char('g') => app.begin(Mode::Game { computer: Some(1) }),
        KeyCode::Char('G') => app.begin(Mode::Game { computer: Some(0) }),
        KeyCode::Char('2') => app.begin(Mode::Game { computer: None }),
        KeyCode::Char('n') => app.new_city(app.settings).expect("only valid settings are kept"),
        KeyCode::Char('o') => {
            let fields = app.settings.map(|number| number.to_string());
            app.dialog =
                Some(Dialog::Settings(SettingsDialog { fields, current: 0, is_typing: false }));
        }
        KeyCode::Char('p') => app.print(),
        KeyCode::Char('q') => app.has_quit = true,
        _ => {}
    }
}

fn edit_settings(app: &mut App, settings: SettingsDialog, key: KeyCode) {
    let SettingsDialog { mut fields, mut current, is_typing } = settings;
    let number = |field: &String| field.parse::<usize>().unwrap_or(0);
    let field = &mut fields[current];
    match key {
        KeyCode::Char(digit @ '0'..='9') if !is_typing => *field = digit.into(),
        KeyCode::Char(digit @ '0'..='9') if field.len() < 6 => field.push(digit),
        KeyCode::Backspace => _ = field.pop(),
        KeyCode::Right => *field = (number(field) + 1).to_string(),
        KeyCode::Left => *field = number(field).saturating_sub(1).max(1).to_string(),
        KeyCode::Down | KeyCode::Tab => current = (current + 1) % 3,
        KeyCode::Up | KeyCode::BackTab => current = (current + 2) % 3,
        KeyCode::Esc | KeyCode::Char('q') => return,
        KeyCode::Enter => match app.new_city(fields.each_ref().map(number)) {
            Ok(()) => return,
            Err(error) => app.message = format!("No: {error}."),
        },
        _ => {}
    }
    let is_typing = matches!(key, KeyCode::Char('0'..='9') | KeyCode::Backspace);
    app.dialog = Some(Dialog::Settings(SettingsDialog { fields, current, is_typing }));
}
