//! The manual's commands are run as a reader would run them, and print what is shown.

use std::fs;
use std::path::{Path, PathBuf};

use crate::run::{CACHE, Folder, PROGRAM, repository, shell_with};
use crate::terminal::Terminal;
use crate::tools::has;
use crate::transcript::{Block, Shown, blocks};

/// These two are what runs this file, so they cannot be run from it.
const CALLERS: [&str; 2] = ["cargo test", ".ci/release 60"];

/// Someone at a shell in a copy of the repository.
struct Reader {
    home: Folder,
    working_folder: PathBuf,
    /// It has `gridproof` in it, or will once the reader has installed that.
    programs: PathBuf,
}

impl Reader {
    fn new(programs: &Path) -> Self {
        let home = Folder::new();
        let working_folder = home.path("gridproof");
        fs::create_dir(&working_folder).unwrap();
        Self { home, working_folder, programs: programs.into() }
    }

    /// Whether it succeeded, and all that it printed.
    fn shell(&self, line: &str) -> (bool, String) {
        let mut shell = shell_with("bash", &self.programs);
        shell.args(["-eo", "pipefail", "-c", &format!("exec 2>&1; {line}")]);
        shell.current_dir(&self.working_folder).env("REPOSITORY", repository(""));
        shell.env_remove("CI").env_remove("GRIDPROOF_SEED").env_remove("RUST_BACKTRACE");
        shell.env("CARGO_INSTALL_ROOT", kept("tools")).env("CARGO_TARGET_DIR", kept("build"));
        let output = shell.output().unwrap();
        (output.status.success(), String::from_utf8_lossy(&output.stdout).into_owned())
    }

    fn prepare(&self, line: &str) {
        let (succeeded, printed) = self.shell(line);
        assert!(succeeded, "{line}\n{printed}");
    }

    /// Follows a page from the top of the checkout, and gives the count of commands that were run.
    fn follow(&mut self, page: &Path, is_wanted: fn(&[Shown]) -> bool) -> usize {
        self.working_folder = self.home.path("gridproof");
        let mut count = 0;
        let mut is_skipping = false;
        for block in blocks(&fs::read_to_string(page).unwrap()) {
            match block {
                Block::Commands(commands) => {
                    is_skipping = !is_wanted(&commands);
                    for shown in commands.iter().filter(|_| !is_skipping) {
                        self.run(shown);
                        count += 1;
                    }
                }
                Block::File { .. } if is_skipping => {}
                Block::File { name, text } => {
                    fs::write(self.working_folder.join(name), text).unwrap();
                }
            }
        }
        count
    }

    fn run(&mut self, shown: &Shown) {
        let command = shown.command.as_str();
        if let Some(folder) = command.strip_prefix("cd ") {
            self.working_folder = self.working_folder.join(folder).canonicalize().unwrap();
        } else if command == "gridproof play" {
            let mut screen = Terminal::open(&self.home, "play");
            screen.shows("Move with the arrows");
            screen.press("q").exits(0);
        } else if !CALLERS.contains(&command) {
            // A longer limit lets a shrink run to its end, however busy the machine.
            let patient = command.replace("stress custom", "stress custom --time-limit 60");
            let (succeeded, printed) = self.shell(&patient);
            let output = shown.output.join("\n");
            assert!(shown.fits(&printed), "$ {command}\n{printed}\nThe manual shows:\n{output}");
            assert_eq!(succeeded, !shown.fails(), "$ {command}\n{printed}");
        }
    }
}

/// A folder that outlives the test, so that other people's crates are built once.
fn kept(name: &str) -> PathBuf {
    Path::new(CACHE).join("manual").join(name)
}

fn pages() -> Vec<PathBuf> {
    let docs = fs::read_dir(repository("docs")).unwrap().map(|file| file.unwrap().path());
    let mut pages: Vec<_> = docs.filter(|file| file.extension().unwrap() == "md").collect();
    pages.sort();
    pages.insert(0, repository("README.md"));
    pages
}

#[test]
fn the_commands_that_need_no_cargo_print_what_is_shown_and_make_the_pictures() {
    if !["c++", "python3"].into_iter().all(has) {
        return;
    }
    let needs_no_cargo =
        |commands: &[Shown]| !commands.iter().any(|shown| shown.command.contains("cargo "));
    let mut reader = Reader::new(Path::new(PROGRAM).parent().unwrap());
    reader.prepare(r#"cp -r "$REPOSITORY/examples" . && mkdir docs"#);
    let count: usize = pages().iter().map(|page| reader.follow(page, needs_no_cargo)).sum();
    assert!(count >= 12, "only {count} commands were found");

    for picture in ["docs/energy.svg", "docs/klingon.svg"] {
        let made = fs::read(reader.home.path("gridproof").join(picture)).unwrap();
        let kept = fs::read(repository(picture)).unwrap();
        assert!(made == kept, "{picture} is out of date; docs/play.md has its command");
    }
}

#[test]
#[ignore = "it builds everything as a reader would, which only .ci/release has time for"]
fn every_command_prints_what_is_shown() {
    let mut reader = Reader::new(&kept("tools/bin"));
    reader.prepare(
        r#"git -C "$REPOSITORY" ls-files --cached --others --exclude-standard |
           tar -c -C "$REPOSITORY" --ignore-failed-read -T - | tar -xm
           git init -q && git add -A
           git -c user.name=reader -c user.email=reader@example.com commit -qm copy"#,
    );
    let count: usize = pages().iter().map(|page| reader.follow(page, |_| true)).sum();
    assert!(count >= 30, "only {count} commands were found");
}

#[test]
fn every_link_leads_to_a_file_and_a_heading_in_it() {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
        words.replace(|char: char| char != '-' && !char.is_alphanumeric(), "")
    };
    let mut count = 0;
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).map(|rest| rest.split_once(')').unwrap().0);
        for link in links.filter(|link| !link.starts_with("https://")) {
            let (file, wanted) = link.split_once('#').unwrap_or((link, ""));
            let file = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let target = fs::read_to_string(file).expect(link);
            let mut anchors = target.lines().filter(|line| line.starts_with('#')).map(anchor);
            assert!(wanted.is_empty() || anchors.any(|it| it == wanted), "{link} in {page:?}");
            count += 1;
        }
    }
    assert!(count >= 30, "only {count} links were found");
}

#[test]
fn no_command_of_the_manual_deletes_files() {
    for page in pages() {
        for line in fs::read_to_string(&page).unwrap().lines() {
            let deletes = ["$ rm ", "$ git clean"].iter().any(|command| line.starts_with(command));
            assert!(!deletes, "{page:?}: {line}");
        }
    }
}
