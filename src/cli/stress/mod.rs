//! `gridproof stress`.

mod args;
mod custom;
mod excerpt;
mod json;
mod puzzle;
mod session;
mod text;

use anyhow::{Result, bail};

pub(super) use self::args::Args;
use self::args::Problem;
use super::Status;
use crate::bench::runner::fresh_seed;
use crate::energy::Energy;
use crate::judge::stress::build::Unbuilt;
use crate::klingon::{Klingon, Letters};

pub(super) fn run(args: &Args) -> Result<Status> {
    let stress = match args.puzzle {
        Problem::Custom => custom::stress,
        _ if args.naive.is_some() => bail!("--naive, --gen and --checker are for `stress custom`"),
        Problem::Energy => puzzle::stress::<Energy>,
        Problem::Klingon => puzzle::stress::<Klingon>,
        Problem::Letters => puzzle::stress::<Letters>,
    };
    let seed = args.seed.unwrap_or_else(fresh_seed);
    let (status, report) = match stress(args, args.runner(seed)) {
        Ok(session) if args.json => (session.status(), json::report(&session)),
        Ok(session) => (session.status(), text::report(&session)),
        Err(Unbuilt::Refused(message)) if args.json => {
            (Status::Finding, json::refused(&message, seed))
        }
        Err(Unbuilt::Refused(message)) => (Status::Finding, text::refused(&message)),
        Err(Unbuilt::Stopped) if args.json => (Status::Unproven, json::stopped(seed)),
        Err(Unbuilt::Stopped) => (Status::Unproven, text::STOPPED.to_owned()),
        Err(Unbuilt::Error(error)) => return Err(error),
    };
    say!("{}", report.trim_end());
    Ok(status)
}
