//! The supervisor's descendants: the solver, and whatever that has started.

use std::fs;
use std::io;

use rustix::io::Errno;
use rustix::process::{self, Pid, Signal, WaitOptions};

/// Makes this process the parent of any descendant whose own parent ends, so that none gets away.
pub(super) fn adopt_orphans() -> io::Result<()> {
    Ok(process::set_child_subreaper(Some(process::getpid()))?)
}

fn descendants() -> Vec<Pid> {
    let (mut family, mut next) = (vec![process::getpid()], 0);
    while let Some(parent) = family.get(next) {
        for thread in fs::read_dir(format!("/proc/{parent}/task")).into_iter().flatten().flatten() {
            let children = fs::read_to_string(thread.path().join("children")).unwrap_or_default();
            family
                .extend(children.split_whitespace().flat_map(str::parse).filter_map(Pid::from_raw));
        }
        next += 1;
    }
    family.split_off(1)
}

/// The memory that they hold now, together.
pub(super) fn resident_bytes() -> u64 {
    let pages = |pid: Pid| {
        let sizes = fs::read_to_string(format!("/proc/{pid}/statm")).ok()?;
        sizes.split(' ').nth(1)?.parse::<u64>().ok()
    };
    descendants().into_iter().filter_map(pages).sum::<u64>() * rustix::param::page_size() as u64
}

/// Kills the solver's process group, and the descendants that have left it.
pub(super) fn kill(leader: Pid) {
    // Each of these fails only if it has already ended.
    _ = process::kill_process_group(leader, Signal::KILL);
    descendants().into_iter().for_each(|pid| _ = process::kill_process(pid, Signal::KILL));
}

/// Returns once no descendant is left.
pub(super) fn bury(leader: Pid) {
    loop {
        match process::wait(WaitOptions::NOHANG) {
            Ok(Some(_)) | Err(Errno::INTR) => {}
            Ok(None) => {
                kill(leader);
                std::thread::yield_now();
            }
            Err(_) => return,
        }
    }
}
