//! The languages that gridproof can build, and the extra time and memory that a contest's judge allows each.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail};

use crate::judge::process::ResourceLimits;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Language {
    Cpp,
    C,
    Rust,
    Python,
    Java,
}

impl Language {
    pub fn of(source: &Path) -> Result<Self> {
        let interpreter = match source.extension().and_then(OsStr::to_str).unwrap_or_default() {
            "cpp" | "cc" | "cxx" | "c++" | "C" => return Ok(Self::Cpp),
            "c" => return Ok(Self::C),
            "rs" => return Ok(Self::Rust),
            "py" => return Ok(Self::Python),
            "java" => return Ok(Self::Java),
            "js" | "mjs" | "cjs" => "node ",
            "rb" => "ruby ",
            "pl" => "perl ",
            "php" => "php ",
            "lua" => "lua ",
            "sh" => "bash ",
            "" | "out" => "",
            _ => "INTERPRETER ",
        };
        let path = PathBuf::from(".").join(source);
        bail!(
            "{} is not a .cpp, .c, .rs, .py or .java file; give the command that runs it after `--`, \
             as in `-- {interpreter}{}`",
            source.display(),
            shlex::try_quote(&path.to_string_lossy())?
        )
    }

    /// Returns `limits` raised by the allowances that the Baekjoon Online Judge gives the language. Java, for
    /// example, gets twice the time plus 1 s, and twice the memory plus 16 MB.
    pub fn allowed(self, limits: ResourceLimits) -> ResourceLimits {
        let (times, seconds, megabytes) = match self {
            Self::Cpp | Self::C | Self::Rust => return limits,
            Self::Java => (2, 1, 16),
            Self::Python => (3, 2, 32),
        };
        let time = times * limits.time + Duration::from_secs(seconds);
        ResourceLimits { time, megabytes: 2 * limits.megabytes + megabytes, ..limits }
    }
}
