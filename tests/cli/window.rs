//! What `solve` and `show` print on a terminal of 80 by 24.

use crate::run::{Folder, run};
use crate::snapshot::snapshot;
use crate::terminal::Terminal;

/// The screen once the command has ended and has printed its last words.
fn screen(folder: &Folder, line: &str, last_words: &str) -> String {
    let mut terminal = Terminal::open(folder, line);
    terminal.exits(0);
    terminal.shows(last_words)
}

/// A city whose one longest walk goes to and fro along every other row.
fn snake(side: usize) -> String {
    let value = |row: usize, col: usize| {
        let turn = if row % 4 == 1 { side - 1 } else { 0 };
        if row.is_multiple_of(2) || col == turn { 1 + row * side + col } else { 1 }
    };
    let line =
        |row| (0..side).map(|col| format!("{} ", value(row, col))).collect::<String>() + "\n";
    "start: 0,0\n".to_owned() + &(0..side).map(line).collect::<String>()
}

#[test]
fn a_small_city_is_drawn_whole_under_its_answer() {
    let folder = Folder::new();
    screen(folder.write("letters", "AAA\nCDB"), "solve letters letters", "C → D → B");
    let classic = screen(&folder, "solve klingon --example classic --certify", "→");
    assert!(classic.starts_with("20\nproven") && !classic.contains("pipe"), "{classic}");
}

#[test]
fn a_city_that_is_a_little_too_tall_keeps_its_values() {
    let folder = Folder::new();
    snapshot(
        "window-steps",
        &screen(folder.write("city", snake(11)), "solve klingon city", "last"),
    );
}

#[test]
fn a_large_city_leaves_its_answer_on_the_screen_and_a_pipe_gets_it_all() {
    let folder = Folder::new();
    folder.write("city", snake(19));
    snapshot("window-solve", &screen(&folder, "solve klingon city", "picture"));
    snapshot(
        "window-corner",
        &screen(folder.write("wide", snake(41)), "show klingon wide", "picture"),
    );
    assert!(screen(&folder, "show klingon city --solution", "(18,0)").starts_with('┌'));
    assert_eq!(folder.run("solve klingon city").out.matches('(').count(), 10 * 19 + 9);
    assert_eq!(folder.run("show klingon wide").out.lines().count(), 41);
}

#[test]
fn a_board_has_a_legend_and_a_large_one_is_shown_in_blocks() {
    let folder = Folder::new();
    snapshot("window-board", &screen(&folder, "show energy --example 2 --solution", "Possible"));
    screen(&folder, "show energy --example 0", "1 wall, 0 free. Start (0,0), target (1,1)");
    let large = screen(&folder, "show energy --example 16 --solution", "ossible");
    snapshot("window-large-board", &large);
    assert_eq!(run("show energy --example 16").out.len(), 2000 * 2001);
}

#[test]
fn a_long_route_is_abridged() {
    let folder = Folder::new();
    folder.write("line", "1, 2000, {0,0,0,0,2147483647}, 0, 0, 0, 1999, 1");
    let shown = screen(&folder, "solve energy line --route", "(0,1999)");
    assert!(shown.starts_with("Possible\nroute: (0,0) -1->") && shown.contains('…'), "{shown}");
}

#[test]
fn a_watched_search_fits_too() {
    let folder = Folder::new();
    folder.write("city", run("generate klingon --seed 1 --rows 30 --cols 30 --values 200").out);
    let mut screen = Terminal::open(&folder, "solve klingon city --watch");
    assert!(screen.shows("in a city of 30×30").starts_with("longest "));
    screen.press("\x03").exits(3);
}
