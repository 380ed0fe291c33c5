//! The command line. Only this module prints, and only it picks the exit status.
//!
//! Read this file first: it lists the subcommands, each of which has a file or folder of its name. Then read
//! what they share: `input` reads cases, `output` prints, `puzzles` lists the puzzles, `findings` saves and
//! shows failures, `interrupt` handles Ctrl-C, and `search` runs the search for a longest walk with progress.

#[macro_use]
mod output;

mod check;
mod completions;
mod export;
mod findings;
mod generate;
mod input;
mod interrupt;
mod play;
mod puzzles;
mod replay;
mod search;
mod show;
mod solve;
#[cfg(target_os = "linux")]
mod stress;
mod triage;
mod verify;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::engine::Conclusion;

/// Fast solvers for two grid puzzles, and the bench that keeps them right.
#[derive(Parser)]
#[command(version, max_term_width = 100, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const AFTER_HELP: &str = "\
Examples:
  gridproof check
  gridproof solve energy --example 16 --min-energy

Exit status:
  0  all is well
  1  a finding: a disagreement, a failed solver or a wrong expected answer
  2  bad input or usage
  3  inconclusive: stopped early, or over budget, so not all was tested";

// `defer` builds a subcommand's flags only when they are needed. Building those of every subcommand would take
// a fifth of a short run.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Compare every fast solver with its naive twin, on examples, saved cases and generated ones
    Check(check::Args),
    /// Put saved cases through every engine and checker, and save any failure shrunk
    Replay(replay::Args),
    /// Turn a fuzzer's crash files into shrunk regressions, and fail if one does not reproduce
    Triage(triage::Args),
    /// Print the answer to each case
    #[command(
        subcommand,
        after_help = "Examples:
  gridproof solve energy --example 16
  gridproof solve klingon --example classic"
    )]
    Solve(solve::PuzzleCommand),
    /// Check a folder that `solve --proof` wrote, with no solver
    Verify(verify::Args),
    /// Draw a case, as text or as a picture
    Show(show::Args),
    /// Print a random case, or draft a generator from a problem's samples
    Generate(generate::Args),
    /// Search, trace and play Klingon Paths in the terminal, on the classic city unless one is given
    Play(play::Args),
    /// Find a case that breaks your own solver, and shrink it
    #[cfg(target_os = "linux")]
    Stress(Box<stress::Args>),
    /// Write a test set that rejects every planted bug, for another judge
    Export(export::Args),
    /// Print a script that completes commands and flags in a shell
    Completions(completions::Args),
    /// One run of a solver, for `stress`
    #[cfg(target_os = "linux")]
    #[command(hide = true)]
    Supervise,
}

/// Parses the process's arguments, runs the subcommand that they name, and returns the exit status.
pub fn main() -> ExitCode {
    let cli = Cli::try_parse().unwrap_or_else(|error| {
        if error.use_stderr() {
            check::report_bad_usage(&error);
        }
        error.exit()
    });
    let result = match cli.command {
        Command::Check(args) => check::run(&args),
        Command::Replay(args) => replay::run(&args),
        Command::Triage(args) => triage::run(&args),
        Command::Solve(puzzle) => solve::run(&puzzle),
        Command::Verify(args) => verify::run(&args),
        Command::Show(args) => show::run(&args),
        Command::Generate(args) => generate::run(&args),
        #[cfg(target_os = "linux")]
        Command::Stress(args) => stress::run(&args),
        Command::Play(args) => play::run(&args),
        Command::Completions(args) => completions::run(&args, &Cli::command()),
        Command::Export(args) => export::run(&args),
        #[cfg(target_os = "linux")]
        Command::Supervise => {
            crate::judge::process::supervisor::supervise().map(|()| Conclusion::Passed)
        }
    };
    ExitCode::from(match result {
        Ok(Conclusion::Passed) => 0,
        Ok(Conclusion::Failed) => 1,
        Ok(Conclusion::Inconclusive) => 3,
        Err(error) => {
            note!("error: {error:#}");
            2
        }
    })
}
