//! `gridproof play`, an interactive Klingon Paths in the terminal. This file sets up the terminal, and runs the
//! event loop.
//!
//! Read `app` (the state and its actions) next, then `keys` (which key does what), `view` and `grid` (drawing),
//! `job` (background threads) and `print` (saving and printing a page).

mod app;
mod grid;
mod job;
mod keys;
mod print;
mod view;

use std::io::{self, IsTerminal};
use std::mem::ManuallyDrop;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use crossterm::event::{self, DisableMouseCapture, EnableMouseCapture, Event};
use crossterm::event::{KeyEventKind, MouseButton, MouseEvent, MouseEventKind};
use crossterm::{cursor, execute, style};

use self::app::App;
use self::grid::Viewport;
use super::input::InputArgs;
use super::interrupt;
use crate::engine::Conclusion;
use crate::klingon::Klingon;
use crate::puzzle::Puzzle;

/// How long the event loop waits for input before it draws again. Each new longest walk stays on the screen
/// this long, unless input comes first.
const FRAME: Duration = Duration::from_millis(60);

#[derive(clap::Args)]
#[command(after_help = "Examples:
  gridproof play
  gridproof play --example gap")]
pub(super) struct Args {
    #[command(flatten)]
    source: InputArgs,
}

pub(super) fn run(args: &Args) -> Result<Conclusion> {
    let InputArgs { files, example, .. } = &args.source;
    // If the city comes through stdin, keys come straight from the terminal.
    let has_keys = io::stdin().is_terminal() || files.iter().any(|file| file.as_os_str() == "-");
    ensure!(
        has_keys && io::stdout().is_terminal(),
        "play needs a terminal; in a script, use `solve klingon`"
    );
    let mut app = App::new(match files.is_empty() && example.is_none() {
        true => Klingon::examples().swap_remove(0).case,
        false => args.source.single::<Klingon>()?,
    });

    interrupt::catch_all();
    let mut viewport = Viewport::default();
    // With colour off, crossterm would end reverse video at each change of colour. So crossterm's colour is
    // forced on, and the grid itself uses no colours if the user has turned them off.
    style::force_color_output(true);
    // On a panic, ratatui's hook restores the screen before the message is printed. This guard also ends mouse
    // capture and shows the cursor, and restores the screen on an ordinary exit.
    let _restore = TerminalGuard;
    // The `drop` of ratatui's `Terminal` would panic if the terminal has closed, so it is never run.
    let mut terminal = ManuallyDrop::new(ratatui::try_init().context("cannot use the terminal")?);
    execute!(io::stdout(), EnableMouseCapture)?;
    let events = events().context("cannot start a thread")?;
    while !app.has_quit && !interrupt::is_stopped() {
        app.handle_events()?;
        terminal
            .draw(|frame| view::draw(frame, &app, &mut viewport))
            .context("the terminal has gone")?;
        let Ok(event) = events.recv_timeout(FRAME) else { continue };
        match event? {
            Event::Key(key) if key.kind != KeyEventKind::Release => keys::press(&mut app, key),
            Event::Mouse(MouseEvent { kind, column, row, .. }) if app.dialog.is_none() => {
                match (kind, viewport.cell_at(column, row)) {
                    (MouseEventKind::Down(MouseButton::Right), _) => app.undo(),
                    (MouseEventKind::Down(MouseButton::Left), Some(cell)) => app.choose(cell),
                    (MouseEventKind::Drag(MouseButton::Left), Some(cell)) => app.drag(cell),
                    _ => {}
                }
            }
            _ => {}
        }
    }
    Ok(Conclusion::Passed)
}

/// Returns a channel of the terminal's key and mouse events. They are read on a thread of their own, since
/// crossterm never returns from a read once the terminal has closed, whatever its timeout.
fn events() -> io::Result<mpsc::Receiver<io::Result<Event>>> {
    let (sender, events) = mpsc::sync_channel(0);
    thread::Builder::new().spawn(move || while sender.send(event::read()).is_ok() {})?;
    Ok(events)
}

/// Restores the terminal when dropped: it ends mouse capture, shows the cursor and leaves ratatui's screen.
struct TerminalGuard;

impl Drop for TerminalGuard {
    fn drop(&mut self) {
        // If the terminal has gone, there is nothing to restore.
        _ = execute!(io::stdout(), DisableMouseCapture, cursor::Show);
        _ = ratatui::try_restore();
    }
}
