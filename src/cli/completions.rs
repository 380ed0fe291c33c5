//! `gridproof completions`.

use anyhow::Result;
use clap_complete::Shell;

use super::output;
use crate::engine::Conclusion;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  gridproof completions bash > gridproof.bash")]
pub(super) struct Args {
    /// Which shell the script is for
    shell: Shell,
}

pub(super) fn run(args: &Args, program: &clap::Command) -> Result<Conclusion> {
    // The script is made from a copy with only the visible commands, since it would offer hidden ones too.
    let shown = program
        .get_subcommands()
        .filter(|command| !command.is_hide_set())
        .cloned()
        .collect::<Vec<_>>();
    let mut command =
        clap::Command::new("gridproof").version(env!("CARGO_PKG_VERSION")).subcommands(shown);
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "gridproof", &mut script);
    output::write(String::from_utf8_lossy(&script).trim_end())?;
    Ok(Conclusion::Passed)
}
