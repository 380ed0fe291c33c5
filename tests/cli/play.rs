//! `play`.

use std::fs;
use std::io::Read;
use std::os::unix::fs::PermissionsExt;
use std::time::Duration;

use portable_pty::{CommandBuilder, PtySize, native_pty_system};

use crate::run::{Folder, PROGRAM, run};
use crate::snapshot::snapshot;
use crate::terminal::Terminal;

const UP: &str = "\x1b[A";
const DOWN: &str = "\x1b[B";
const RIGHT: &str = "\x1b[C";
const LEFT: &str = "\x1b[D";

fn play(folder: &Folder, arguments: &str) -> Terminal {
    let terminal = Terminal::open(folder, &format!("play {arguments}"));
    terminal.shows("players");
    terminal
}

#[test]
fn a_session_of_search_reset_new_city_a_whole_game_and_quit() {
    let folder = Folder::new();
    let mut screen = play(&folder, "");
    let opening = screen.shows("two");
    snapshot("play-opening", &opening);
    screen.press("s").shows("Proven: the longest walk has 20 cells");
    assert!(screen.press("r").shows("Length:  0").contains("Optimum: 20"));
    let new = screen.press("n").wait(|screen| !screen.contents().contains("Optimum"));
    assert_ne!(new, opening);

    // The computer moves first. Every key is tried until a side is stuck.
    let mut text = screen.press("G").shows("Length:  1");
    for key in [UP, RIGHT, DOWN, LEFT].iter().cycle().take(400) {
        if !text.contains("Game over") {
            text = screen.press(key).wait(|screen| !screen.contents().contains("thinking"));
        }
    }
    assert!(text.contains("has no safe step") || text.contains("have no safe step"), "{text}");
    screen.press("q").exits(0);
}

#[test]
fn a_search_lists_its_walk() {
    // From this end, the classic city has one longest walk.
    let folder = Folder::new();
    folder.write("city", format!("start: 4,4\n{}", run("show klingon --example classic").out));
    snapshot("play-search", &play(&folder, "city").press("s").shows("Proven"));
}

#[test]
fn a_walk_is_traced_by_keys_and_mouse_and_compared() {
    let folder = Folder::new();
    let mut screen = play(&folder, "");
    screen.press("\r").press(DOWN).shows("No: 6 is already on the walk.");
    screen.press(RIGHT).press(DOWN).press(DOWN).shows("Length:  4");
    screen.press("u").shows("Length:  3");
    screen.press("\x1b[<0;15;6M\x1b[<0;15;6m").shows("Values: 6 8 2 15");
    snapshot("play-trace", &screen.press("c").shows("Proven"));
    screen.press(LEFT).shows("Optimum: 20, 17 more");
    screen.press("\x03").exits(0);
}

#[test]
fn two_people_or_the_computer_play_by_the_rules() {
    let folder = Folder::new();
    folder.write("row", "1 2 3 1\n");
    let mut screen = play(&folder, "row");
    snapshot("play-game", &screen.press("2\r").press(RIGHT).press(RIGHT).shows("Player 1 wins"));
    // Only an end cell wins, and then every move is forced.
    screen.press("G").shows("Length:  1");
    screen.press(LEFT).press(RIGHT).shows("The computer wins");
}

#[test]
fn settings_give_a_large_city_whose_search_can_be_stopped_in_any_window() {
    let folder = Folder::new();
    let mut screen = play(&folder, "");
    snapshot("play-settings", &screen.press("o").shows("Esc cancel"));
    screen.press("800\r").shows("must be from 1 to 200");
    screen.press("\x7f\t80\t2500\r").shows("80×80");
    screen.press("s").shows("Optimum:");
    screen.resize(3, 20).shows("too");
    screen.resize(12, 44).shows("rows");
    screen.resize(24, 80).press("s").shows("Stopped, unproven");
    screen.press("q").exits(0);
}

#[test]
fn print_saves_a_new_file_and_asks_before_it_uses_lp() {
    let folder = Folder::new();
    folder.write("klingon-1.pdf", "mine");
    let mut screen = play(&folder, "");
    assert!(!screen.press("p").shows("Saved klingon-2.pdf").contains("lp?"));
    folder.write("bin/lp", "#!/bin/sh\necho \"$1\" >>printed\n");
    fs::set_permissions(folder.path("bin/lp"), fs::Permissions::from_mode(0o755)).unwrap();
    screen.press("p").shows("Send klingon-3.pdf to lp?");
    screen.press("npy").shows("Sent klingon-4.pdf");
    let read = |name| fs::read(folder.path(name)).unwrap();
    assert_eq!(
        (read("printed"), read("klingon-1.pdf")),
        (b"klingon-4.pdf\n".into(), b"mine".into())
    );
    assert!(read("klingon-2.pdf").starts_with(b"%PDF"));
}

#[test]
fn play_needs_a_terminal() {
    run("play").exits(2).says("needs a terminal");
}

#[test]
fn typing_replaces_a_setting() {
    play(&Folder::new(), "").press("o20\t").press(RIGHT).press("12\r").shows("20×12");
}

#[test]
fn no_key_waits_for_another_though_many_events_come_at_once() {
    let mut screen = play(&Folder::new(), "");
    screen.signal("STOP").resize(25, 80).press(&"\x1b[<0;1;1m".repeat(120)).press("o");
    screen.signal("CONT").shows("Esc cancel");
}

#[test]
fn a_city_that_does_not_fit_has_an_overview() {
    let folder = Folder::new();
    folder.write("city", run("generate klingon --seed 1 --rows 40 --cols 40 --values 9000").out);
    let mut screen = play(&folder, "city");
    screen.press("\r").press(&RIGHT.repeat(15)).press(&DOWN.repeat(20));
    snapshot("play-overview", &screen.shows("Length:  36"));
    // The part in view is lit, and the first cell is no longer in it.
    screen.wait(|screen| {
        let lit = |row, col| screen.cell(row, col).unwrap().inverse();
        lit(12, 62) && !lit(8, 56)
    });
    assert!(!play(&folder, "").shows("players").contains("Overview"));
}

#[test]
fn without_colour_the_walk_is_still_lit() {
    let folder = Folder::new();
    let mut screen = Terminal::open_with(&folder, "play", &[("NO_COLOR", "1")]);
    screen.shows("players");
    screen.press("2\r").press(RIGHT).shows("Length:  2");
    screen.wait(|screen| {
        let grid = (1..18).flat_map(|row| (1..40).map(move |col| screen.cell(row, col).unwrap()));
        let lit: Vec<_> = grid.filter(|cell| cell.inverse()).collect();
        let text: String = lit.iter().map(|cell| cell.contents().trim()).collect();
        text == "6[8]" && lit.iter().all(|cell| cell.fgcolor() == vt100::Color::Default)
    });
}

#[test]
fn a_signal_leaves_the_terminal_as_it_was() {
    for signal in ["TERM", "HUP", "QUIT"] {
        play(&Folder::new(), "").signal(signal).exits(0);
    }
}

#[test]
fn play_ends_when_its_terminal_goes_away_even_with_no_signal() {
    let pair = native_pty_system().openpty(PtySize::default()).unwrap();
    let mut command = CommandBuilder::new("sh");
    command.args(["-c", "trap '' HUP; exec \"$0\" play", PROGRAM]);
    let mut child = pair.slave.spawn_command(command).unwrap();
    pair.master.try_clone_reader().unwrap().read_exact(&mut [0; 500]).unwrap();
    drop(pair);
    let ended = (0..3000).find_map(|_| {
        std::thread::sleep(Duration::from_millis(10));
        child.try_wait().unwrap()
    });
    let ended = ended.ok_or_else(|| child.kill()).unwrap();
    assert_eq!((ended.exit_code(), ended.signal()), (2, None));
}

#[test]
fn wide_characters_are_not_clipped() {
    let folder = Folder::new();
    let mut screen = play(folder.write("city", "[[東京都, a, 大阪府]]"), "city");
    screen.shows("[東京都]       a   大阪府");
    screen.press("q").exits(0);
}
