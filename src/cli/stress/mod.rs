//! `gridproof stress`.

mod args;
mod custom;
mod excerpt;
mod json;
mod outcome;
mod puzzle;
mod session;
mod text;

use std::ffi::OsString;

use anyhow::{Result, bail};

pub(super) use self::args::Args;
use self::args::Problem;
use self::outcome::Outcome;
use self::session::Session;
use super::status::Status;
use crate::energy::Energy;
use crate::judge::stress::build::Unbuilt;
use crate::judge::stress::supervisor;
use crate::klingon::{Klingon, Letters};

#[derive(clap::Args)]
pub(super) struct Supervise {
    #[arg(last = true)]
    command: Vec<OsString>,
}

pub(super) fn supervise(args: &Supervise) -> Result<Status> {
    // This fails only if the judge has gone, and then nobody is left to tell.
    _ = supervisor::supervise(&args.command);
    Ok(Status::Fine)
}

pub(super) fn run(args: &Args) -> Result<Status> {
    let session = Session::new(args);
    let stress = match args.puzzle {
        Problem::Custom => custom::stress,
        _ if args.naive.is_some() => bail!("--naive, --gen and --checker are for `stress custom`"),
        Problem::Energy => puzzle::stress::<Energy>,
        Problem::Klingon => puzzle::stress::<Klingon>,
        Problem::Letters => puzzle::stress::<Letters>,
    };
    let outcome = match stress(&session) {
        Ok(outcome) => outcome,
        Err(Unbuilt::Refused(message)) => Outcome::Refused(message),
        Err(Unbuilt::Stopped) => Outcome::Stopped,
        Err(Unbuilt::Error(error)) => return Err(error),
    };
    let report = if args.json { json::report } else { text::report };
    say!("{}", report(&outcome, session.seed).trim_end());
    Ok(outcome.status())
}
