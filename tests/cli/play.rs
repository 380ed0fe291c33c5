//! `play`, and what `solve` shows on a terminal.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::run::{Folder, run};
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
    screen.press("00\r").shows("must be from 1 to 200");
    screen.press("\x7f\t0\t00\r").shows("80×80");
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
fn solve_watches_and_draws_the_walk_on_a_terminal() {
    let folder = Folder::new();
    folder.write("city", run("generate klingon --seed 1 --rows 30 --cols 30 --values 200").out);
    let mut screen = Terminal::open(&folder, "solve klingon city --watch");
    assert!(screen.shows("Ctrl-C stops").starts_with("longest "));
    screen.press("\x03").exits(3);
    let mut screen = Terminal::open(folder.write("letters", "AAA\nCDB"), "solve letters letters");
    screen.exits(0);
    screen.shows("C → D → B");
}
