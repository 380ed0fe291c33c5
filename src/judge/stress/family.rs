//! The supervisor's descendants: the solver, and whatever that has started.
//!
//! They are found by their parents in `/proc/PID/stat`. Not every kernel lists a process's children.

use std::collections::HashSet;
use std::time::Duration;
use std::{fs, io};

use rustix::io::Errno;
use rustix::param::{clock_ticks_per_second, page_size};
use rustix::process::{self, Pid, Signal, WaitOptions};

/// What `/proc` says of one process.
struct Process {
    id: Pid,
    parent: u64,
    /// In clock ticks: its own processor time, that of the children it has reaped, and its start.
    own_ticks: u64,
    reaped_ticks: u64,
    started: u64,
    resident_pages: u64,
}

impl Process {
    /// `None` if it has gone.
    fn read(id: Pid) -> Option<Self> {
        // The second field is a name, which may hold any bytes.
        let line = fs::read(format!("/proc/{id}/stat")).ok()?;
        let line = String::from_utf8_lossy(&line);
        let fields: Vec<&str> = line.rsplit(')').next()?.split_whitespace().collect();
        // By their numbers in proc(5).
        let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
        Some(Self {
            id,
            parent: field(4)?,
            own_ticks: field(14)? + field(15)?,
            reaped_ticks: field(16)? + field(17)?,
            started: field(22)?,
            resident_pages: field(24)?,
        })
    }
}

/// What the family has used so far, and holds now.
#[derive(Default)]
pub(super) struct Usage {
    pub time: Duration,
    pub memory: u64,
}

pub(super) struct Family {
    supervisor: Process,
    /// Processes that are older than the supervisor, and so need not be read again.
    strangers: HashSet<Pid>,
}

impl Family {
    /// Makes this process the parent of any descendant whose own parent ends, so that none gets away.
    pub fn found() -> io::Result<Self> {
        process::set_child_subreaper(Some(process::getpid()))?;
        let supervisor = Process::read(process::getpid());
        let supervisor = supervisor.ok_or(io::Error::other("cannot read /proc/PID/stat"))?;
        Ok(Self { supervisor, strangers: HashSet::new() })
    }

    fn descendants(&mut self) -> Vec<Process> {
        let names = fs::read_dir("/proc").into_iter().flatten().flatten();
        let ids: HashSet<Pid> = names
            .filter_map(|name| Pid::from_raw(name.file_name().to_str()?.parse().ok()?))
            .collect();
        self.strangers.retain(|id| ids.contains(id));
        let mut others: Vec<Process> =
            ids.difference(&self.strangers).copied().filter_map(Process::read).collect();
        let older = others.extract_if(.., |other| other.started < self.supervisor.started);
        self.strangers.extend(older.map(|older| older.id));

        let (mut family, mut parents) = (Vec::new(), vec![self.supervisor.id]);
        while let Some(parent) = parents.pop() {
            let is_child = |other: &mut Process| other.parent == parent.as_raw_pid() as u64;
            for child in others.extract_if(.., is_child) {
                parents.push(child.id);
                family.push(child);
            }
        }
        family
    }

    pub fn usage(&mut self) -> Usage {
        let family = self.descendants();
        let ticks = family.iter().map(|member| member.own_ticks + member.reaped_ticks).sum();
        let pages: u64 = family.iter().map(|member| member.resident_pages).sum();
        Usage { time: time_of(ticks), memory: pages * page_size() as u64 }
    }

    /// Kills the solver's process group, and the descendants that have left it.
    pub fn kill(&mut self, leader: Pid) {
        // Each of these fails only if it has already ended.
        _ = process::kill_process_group(leader, Signal::KILL);
        for member in self.descendants() {
            _ = process::kill_process(member.id, Signal::KILL);
        }
    }

    /// Returns once no descendant is left, with the processor time of them all, to a clock tick.
    pub fn reap(mut self, leader: Pid) -> Duration {
        loop {
            match process::wait(WaitOptions::NOHANG) {
                Ok(Some(_)) | Err(Errno::INTR) => {}
                Ok(None) => {
                    self.kill(leader);
                    std::thread::yield_now();
                }
                Err(_) => break,
            }
        }
        time_of(Process::read(self.supervisor.id).map_or(0, |own| own.reaped_ticks))
    }
}

fn time_of(ticks: u64) -> Duration {
    Duration::from_secs(ticks) / clock_ticks_per_second() as u32
}
