//! Times whole processes.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

/// The working tree's program.
pub const PROGRAM: &str = env!("CARGO_BIN_EXE_gridproof");

/// What a process printed and cost.
pub struct Run {
    pub output: String,
    pub milliseconds: f64,
    pub megabytes: f64,
}

impl Run {
    /// A word of the output.
    pub fn word(&self, index: usize) -> &str {
        self.output.split_whitespace().nth(index).unwrap_or_default()
    }
}

/// The quickest of several runs, with a file on stdin.
pub fn best_of(runs: usize, command: &mut Command, input: &Path) -> Run {
    let run = |_: usize| {
        command.stdin(File::open(input).expect("the case opens"));
        command.stdout(Stdio::piped()).stderr(Stdio::null());
        // On Linux a child's peak memory starts at its parent's, so that is first reset to what is held now.
        _ = std::fs::write("/proc/self/clear_refs", "5");
        let (started, mut output) = (Instant::now(), String::new());
        let mut child = command.spawn().expect("the program starts");
        child.stdout.take().expect("it is piped").read_to_string(&mut output).expect("it is text");
        let usage = child.wait4().expect("the program ends").rusage;
        let milliseconds = started.elapsed().as_secs_f64() * 1e3;
        Run { output, milliseconds, megabytes: usage.maxrss as f64 / 1e6 }
    };
    let quickest = (0..runs).map(run).min_by(|a, b| a.milliseconds.total_cmp(&b.milliseconds));
    quickest.expect("there is a run")
}

pub fn geometric_mean(ratios: &[f64]) -> f64 {
    (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp()
}

/// `gridproof` with these arguments.
pub fn ours(arguments: &[&str]) -> Command {
    let mut command = Command::new(PROGRAM);
    command.args(arguments);
    command
}

/// A file or folder under `benches/`.
pub fn resource(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("benches").join(path)
}

/// A C++ baseline, built for this very processor.
pub fn baseline(name: &str) -> Command {
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let mut compile = Command::new("c++");
    compile.args(["-std=c++17", "-O3", "-march=native", "-o"]).arg(&program);
    let status = compile.arg(resource(&format!("baselines/{name}.cpp"))).status();
    assert!(status.expect("a C++ compiler, `c++`, is installed").success());
    Command::new(program)
}
