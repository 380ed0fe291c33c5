//! Measures and kills a run's tree of processes, which is the supervisor's descendants: the solver, and whatever
//! that has started.
//!
//! Descendants are found by the parent id in each `/proc/PID/stat`, since not every kernel lists a process's
//! children.

use std::collections::HashSet;
use std::path::Path;
use std::time::Duration;
use std::{fs, io};

use rustix::io::Errno;
use rustix::param::{clock_ticks_per_second, page_size};
use rustix::process::{self, Pid, Signal, WaitOptions};

/// What `/proc` says of one process.
struct Process {
    id: Pid,
    parent: u64,
    /// The process's own processor time, user and system, in clock ticks.
    own_ticks: u64,
    /// The processor time of the children that the process has waited for, in clock ticks.
    reaped_ticks: u64,
    /// When the process started, in clock ticks since the system booted.
    started: u64,
    resident_pages: u64,
}

impl Process {
    /// Reads `/proc/PID/stat` for the process `id`. `None` if the process has gone.
    fn read(id: Pid) -> Option<Self> {
        let line = fields(format!("/proc/{id}/stat").as_ref())?;
        let fields: Vec<&str> = line.split_whitespace().collect();
        // Fields go by their numbers in proc(5), and `line` begins at field 3.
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

    fn resident_bytes(&self) -> u64 {
        self.resident_pages * page_size() as u64
    }

    /// Returns the process's proportional set size (PSS): its resident bytes, where a shared page is divided among
    /// the processes that have it.
    fn share_of_memory(&self) -> u64 {
        let kilobytes = |text: String| {
            let line = text.lines().find_map(|line| line.strip_prefix("Pss:"))?;
            line.split_whitespace().next()?.parse::<u64>().ok()
        };
        match fs::read_to_string(format!("/proc/{}/smaps_rollup", self.id)).ok().and_then(kilobytes)
        {
            Some(kilobytes) => kilobytes << 10,
            // The process has gone, or the kernel does not report its PSS.
            None => Self::read(self.id).map_or(0, |now| now.resident_bytes()),
        }
    }

    fn is_awake(&self) -> bool {
        let mut threads =
            fs::read_dir(format!("/proc/{}/task", self.id)).into_iter().flatten().flatten();
        threads.any(|thread| {
            fields(&thread.path().join("stat")).is_some_and(|fields| fields.starts_with(" R"))
        })
    }
}

/// Returns the text of a `stat` file from its third field on. The second field, the command's name in brackets, is
/// skipped because it may hold any bytes.
fn fields(stat: &Path) -> Option<String> {
    Some(String::from_utf8_lossy(&fs::read(stat).ok()?).rsplit(')').next()?.to_owned())
}

/// One measurement of a run's processes together: their processor time so far, and the bytes of memory they hold now.
pub(super) struct Usage {
    pub time: Duration,
    /// Whether any thread of those processes is running, or only waiting for a core.
    pub is_awake: bool,
    pub memory: u64,
}

pub(super) struct ProcessTree {
    supervisor: Process,
    /// Processes that are older than the supervisor. They cannot belong to a run, so they need not be read again.
    strangers: HashSet<Pid>,
    /// The processor time, in clock ticks, of the children that the supervisor had reaped before this run began.
    earlier_ticks: u64,
}

impl ProcessTree {
    /// Starts tracking this process's descendants. The process becomes a subreaper: it adopts any descendant whose
    /// own parent ends, so that none gets away.
    pub fn found() -> io::Result<Self> {
        process::set_child_subreaper(Some(process::getpid()))?;
        let supervisor = Process::read(process::getpid());
        let supervisor = supervisor.ok_or(io::Error::other("cannot read /proc/PID/stat"))?;
        Ok(Self { supervisor, strangers: HashSet::new(), earlier_ticks: 0 })
    }

    /// Marks the start of a run, so that the processor time of earlier runs is not counted in it.
    pub fn begin(&mut self) {
        self.earlier_ticks = self.reaped_ticks();
    }

    fn reaped_ticks(&self) -> u64 {
        Process::read(self.supervisor.id).map_or(0, |own| own.reaped_ticks)
    }

    fn descendants(&mut self, root: u32) -> Vec<Process> {
        let names = fs::read_dir("/proc").into_iter().flatten().flatten();
        let ids: HashSet<Pid> = names
            .filter_map(|name| Pid::from_raw(name.file_name().to_str()?.parse().ok()?))
            .collect();
        self.strangers.retain(|id| ids.contains(id));
        let mut others: Vec<Process> =
            ids.difference(&self.strangers).copied().filter_map(Process::read).collect();
        let older = others.extract_if(.., |other| other.started < self.supervisor.started);
        self.strangers.extend(older.map(|older| older.id));

        let (mut tree, mut parents) = (Vec::new(), vec![root]);
        while let Some(parent) = parents.pop() {
            let is_child = |other: &mut Process| other.parent == u64::from(parent);
            for child in others.extract_if(.., is_child) {
                parents.push(child.id.as_raw_pid() as u32);
                tree.push(child);
            }
        }
        tree
    }

    pub fn usage(&mut self) -> Usage {
        self.usage_under(std::process::id())
    }

    /// Measures the descendants of the process whose id is `supervisor`, which may be another program's supervisor.
    pub fn usage_under(&mut self, supervisor: u32) -> Usage {
        let tree = self.descendants(supervisor);
        let ticks = tree.iter().map(|member| member.own_ticks + member.reaped_ticks).sum();
        let memory = match &tree[..] {
            [only] => only.resident_bytes(),
            // The shares of a page shift if a process ends or forks during the count, so the memory is counted twice
            // and the lower sum is taken.
            _ => [(); 2]
                .map(|()| tree.iter().map(Process::share_of_memory).sum())
                .into_iter()
                .min()
                .unwrap_or(0),
        };
        Usage { time: time_of(ticks), is_awake: tree.iter().any(Process::is_awake), memory }
    }

    /// Kills the solver's process group, and the descendants that have left it.
    pub fn kill(&mut self, leader: Pid) {
        // A kill fails only if its target has already ended, so errors are ignored.
        _ = process::kill_process_group(leader, Signal::KILL);
        for member in self.descendants(std::process::id()) {
            _ = process::kill_process(member.id, Signal::KILL);
        }
    }

    /// Kills and reaps descendants until none is left. If there were orphans, returns the processor time of the whole
    /// run, to a clock tick. Otherwise returns zero.
    pub fn reap(&mut self, leader: Pid) -> Duration {
        let mut had_orphans = false;
        loop {
            match process::wait(WaitOptions::NOHANG) {
                Ok(Some(_)) => had_orphans = true,
                Err(Errno::INTR) => {}
                Ok(None) => {
                    self.kill(leader);
                    std::thread::yield_now();
                }
                Err(_) => break,
            }
        }
        time_of(if had_orphans {
            self.reaped_ticks().saturating_sub(self.earlier_ticks)
        } else {
            0
        })
    }
}

/// Whether the supervisor's parent, the judge, is running or only waiting for a core.
pub(super) fn is_parent_awake() -> bool {
    process::getppid().and_then(Process::read).is_some_and(|parent| parent.is_awake())
}

fn time_of(ticks: u64) -> Duration {
    Duration::from_secs(ticks) / clock_ticks_per_second() as u32
}
