//! `gridproof` in a real pseudo-terminal, with the screen as a user would see it.

use std::io::{Read, Write};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::run::{Folder, PROGRAM, signal_to};

pub struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    pty: Box<dyn MasterPty + Send>,
    keys: Box<dyn Write + Send>,
    parser: Arc<Mutex<vt100::Parser>>,
    /// Echo, line editing and so on, before the program began.
    modes: String,
}

fn modes(pty: &dyn MasterPty) -> String {
    format!("{:?}", pty.get_termios().unwrap().local_flags)
}

impl Terminal {
    /// 80 by 24. The only programs on its `PATH` are those in the folder's `bin`.
    pub fn open(folder: &Folder, line: &str) -> Self {
        Self::open_with(folder, line, &[])
    }

    pub fn open_with(folder: &Folder, line: &str, variables: &[(&str, &str)]) -> Self {
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = CommandBuilder::new(PROGRAM);
        command.args(line.split_whitespace());
        command.cwd(folder.path(""));
        command.env("PATH", folder.path("bin"));
        command.env("TERM", "xterm");
        command.env_remove("NO_COLOR");
        variables.iter().for_each(|(name, value)| command.env(name, value));
        let modes = modes(&*pair.master);
        let child = pair.slave.spawn_command(command).unwrap();
        let parser = Arc::new(Mutex::new(vt100::Parser::new(24, 80, 0)));
        let (mut output, shared) = (pair.master.try_clone_reader().unwrap(), parser.clone());
        std::thread::spawn(move || {
            let mut bytes = [0; 1 << 16];
            while let Ok(count @ 1..) = output.read(&mut bytes) {
                shared.lock().unwrap().process(&bytes[..count]);
            }
        });
        Self { child, keys: pair.master.take_writer().unwrap(), pty: pair.master, parser, modes }
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.keys.write_all(keys.as_bytes()).unwrap();
        self
    }

    pub fn signal(&mut self, name: &str) -> &mut Self {
        signal_to(self.child.process_id().unwrap(), name);
        self
    }

    /// Waits until the screen passes a test and has stopped changing, and gives it as text.
    #[track_caller]
    pub fn wait(&self, test: impl Fn(&vt100::Screen) -> bool) -> String {
        let (started, mut last) = (Instant::now(), String::new());
        loop {
            let screen = self.parser.lock().unwrap().screen().clone();
            let rows: Vec<_> =
                screen.rows(0, 200).map(|row| row.trim_end().replace('\u{A0}', " ")).collect();
            let text = rows.join("\n");
            if test(&screen) && text == last {
                return text;
            }
            assert!(started.elapsed() < Duration::from_secs(30), "the screen stays\n{text}");
            last = text;
            std::thread::sleep(Duration::from_millis(15));
        }
    }

    #[track_caller]
    pub fn shows(&self, text: &str) -> String {
        self.wait(|screen| screen.contents().contains(text))
    }

    pub fn resize(&mut self, rows: u16, cols: u16) -> &mut Self {
        self.parser.lock().unwrap().screen_mut().set_size(rows, cols);
        self.pty.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        self
    }

    /// Asserts that the program ends with this status, and leaves the terminal as it found it.
    #[track_caller]
    pub fn exits(&mut self, status: u32) -> String {
        assert_eq!(self.child.wait().unwrap().exit_code(), status);
        assert_eq!(modes(&*self.pty), self.modes);
        self.wait(|screen| {
            let has_mouse = screen.mouse_protocol_mode() != vt100::MouseProtocolMode::None;
            !screen.alternate_screen() && !screen.hide_cursor() && !has_mouse
        })
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if self.child.try_wait().unwrap().is_none() {
            self.child.kill().unwrap();
        }
    }
}
