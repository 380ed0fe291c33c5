//! The command line. Only this module prints, and only it picks the exit status.

#[macro_use]
mod output;
#[macro_use]
mod puzzles;

mod check;
mod completions;
mod export;
mod findings;
mod form;
mod generate;
mod input;
mod interrupt;
mod play;
mod replay;
mod search;
mod show;
mod solve;
mod status;
#[cfg(target_os = "linux")]
mod stress;
mod triage;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use self::status::Status;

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
  3  inconclusive: stopped early, or over budget, so not all was shown";

#[derive(Subcommand)]
enum Command {
    Check(check::Args),
    Replay(replay::Args),
    Triage(triage::Args),
    Solve(solve::Args),
    Show(show::Args),
    Generate(generate::Args),
    Play(play::Args),
    #[cfg(target_os = "linux")]
    Stress(stress::Args),
    Export(export::Args),
    Completions(completions::Args),
    #[cfg(target_os = "linux")]
    #[command(hide = true)]
    Supervise(stress::Supervise),
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    let result = match Cli::parse().command {
        Command::Check(args) => check::run(&args),
        Command::Replay(args) => replay::run(&args),
        Command::Triage(args) => triage::run(&args),
        Command::Solve(args) => solve::run(&args),
        Command::Show(args) => show::run(&args),
        Command::Generate(args) => generate::run(&args),
        #[cfg(target_os = "linux")]
        Command::Stress(args) => stress::run(&args),
        Command::Play(args) => play::run(&args),
        Command::Completions(args) => completions::run(&args, &Cli::command()),
        Command::Export(args) => export::run(&args),
        #[cfg(target_os = "linux")]
        Command::Supervise(args) => stress::supervise(&args),
    };
    ExitCode::from(match result {
        Ok(Status::Fine) => 0,
        Ok(Status::Finding) => 1,
        Ok(Status::Unproven) => 3,
        Err(error) => {
            note!("error: {error:#}");
            2
        }
    })
}
