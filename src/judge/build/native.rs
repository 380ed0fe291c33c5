//! Builds sources in C++, C and Rust.

use std::fs;

use super::cache::{self, cached};
use super::{BuildError, BuildJob, BuiltForms, recorder};
use crate::judge::process::{CommandLine, words};

/// The flags of the C++ standards to try, the likeliest first. Several are tried because each standard reserves names
/// that older code uses. The last imitates the compilers of the oldest judges, whose headers brought in more.
const CPP_DIALECTS: [&str; 6] = [
    "-std=gnu++17",
    "-std=gnu++20",
    "-std=gnu++14",
    "-std=gnu++11",
    "-std=gnu++98",
    "-std=gnu++98 -fpermissive -include cstdio -include cstdlib -include cstring -include climits",
];
const C_DIALECTS: [&str; 2] = ["-std=gnu17", "-std=gnu89"];
/// The prefixes of flags that bring in files which the preprocessor's output does not show, such as libraries. A
/// build with such a flag is not cached.
const LINKING_FLAGS: [&str; 6] = ["-l", "-L", "-Wl", "@", "--extern", "-fprofile"];
/// The lines that the contest puts before a class's source. Some solutions rely on them.
const CONTEST_HEADERS: &str =
    "#include <iostream>\n#include <string>\n#include <vector>\nusing namespace std;\n";
/// Renames the source's own `main`, so that the driver can have one. The warning is turned off because a function may
/// end with no `return` only while it is named `main`.
const RENAME_MAIN: &str =
    "#define main gridproof_own_main\n#pragma GCC diagnostic ignored \"-Wreturn-type\"\n";

pub(super) fn cpp(job: &BuildJob<'_>) -> Result<BuiltForms, BuildError> {
    let Some(class) = job.options.class else {
        return try_dialects(job, "c++", &CPP_DIALECTS, |tool| match job.options.is_recorded {
            true => recorder::build_cpp(job, tool),
            false => whole(job, tool, &[]),
        });
    };
    // The driver is included before the source, out of reach of the source's macros. Only the call of it comes after.
    let driver = job.write("driver.h", &[class.cpp, RENAME_MAIN].concat())?;
    let call = format!("#undef main\nsigned main() {{ gridproof_drive<{}>(); }}\n", class.name);
    let inputs = words!["-include", driver, "-include", job.source, job.write("call.cpp", &call)?];
    try_dialects(job, "c++", &CPP_DIALECTS, |tool| {
        let driven = link_class(job, tool, &inputs).map(|run| job.driven(tool, class, run));
        if !job.text.contains("main") {
            return driven.map(BuiltForms::One);
        }
        match (whole(job, tool, &[]), driven) {
            (Ok(BuiltForms::One(whole)), Ok(class)) => {
                Ok(BuiltForms::Both { whole, class: Ok(class) })
            }
            (Ok(BuiltForms::One(whole)), Err(BuildError::Refused(why)))
                if defines(job, tool, class.name)? =>
            {
                Ok(BuiltForms::Both { whole, class: Err(why) })
            }
            (Err(BuildError::Refused(_)), Ok(class)) => Ok(BuiltForms::One(class)),
            (whole, Ok(_) | Err(BuildError::Refused(_))) => whole,
            (_, Err(unbuilt)) => Err(unbuilt),
        }
    })
}

/// Builds a class with its driver, and returns the command that runs it. If it does not compile with its own headers
/// alone, it is tried again with `CONTEST_HEADERS`.
fn link_class(
    job: &BuildJob<'_>,
    tool: &CommandLine,
    inputs: &CommandLine,
) -> Result<CommandLine, BuildError> {
    let alone = match link(job, tool, inputs, "driven") {
        Err(BuildError::Refused(message)) => message,
        linked => return linked,
    };
    let headers = words!["-include", job.write("contest.h", CONTEST_HEADERS)?];
    match link(job, tool, &[headers, inputs.clone()].concat(), "driven") {
        // Report the shorter message. Both have the real errors, and the wrong choice of headers adds more.
        Err(BuildError::Refused(helped)) if alone.len() < helped.len() => {
            Err(BuildError::Refused(alone))
        }
        linked => linked,
    }
}

/// Whether the source, which is known to compile, really defines `class`, and does not just name it in a comment.
fn defines(job: &BuildJob<'_>, tool: &CommandLine, class: &str) -> Result<bool, BuildError> {
    let probe =
        job.write("probe.cpp", &format!("extern char gridproof_probe[sizeof({class})];\n"))?;
    match job
        .compile(&[tool.clone(), words!["-fsyntax-only", "-include", job.source, probe]].concat())
    {
        Err(BuildError::Refused(_)) => Ok(false),
        compiled => compiled.map(|_| true),
    }
}

pub(super) fn c(job: &BuildJob<'_>) -> Result<BuiltForms, BuildError> {
    try_dialects(job, "cc", &C_DIALECTS, |tool| whole(job, tool, &["-lm"]))
}

pub(super) fn rust(job: &BuildJob<'_>) -> Result<BuiltForms, BuildError> {
    // rustc refuses a second `--edition`, so ours is left out if the user gave one.
    let is_chosen = job.options.flags.iter().any(|flag| flag.starts_with("--edition"));
    let tool = job.tool(if is_chosen { "rustc -O" } else { "rustc -O --edition=2021" });
    whole(job, &tool, &["--crate-name=solver"])
}

/// Calls `build` with the compiler's command for each of `dialects`, and returns the first build that compiles. If
/// none does, the error has the first dialect's message. If the user gave `-std=`, only that is tried.
fn try_dialects(
    job: &BuildJob<'_>,
    compiler: &str,
    dialects: &[&str],
    build: impl Fn(&CommandLine) -> Result<BuiltForms, BuildError>,
) -> Result<BuiltForms, BuildError> {
    let usual = format!("{compiler} -O2 -DONLINE_JUDGE");
    if job.options.flags.iter().any(|flag| flag.starts_with("-std=")) {
        return build(&job.tool(&usual));
    }
    let mut messages = Vec::new();
    for dialect in dialects {
        match build(&job.tool(&format!("{usual} {dialect}"))) {
            Err(BuildError::Refused(message)) => messages.push(message),
            built => return built,
        }
    }
    Err(BuildError::Refused(messages.swap_remove(0)))
}

pub(super) fn whole(
    job: &BuildJob<'_>,
    tool: &CommandLine,
    after: &[&str],
) -> Result<BuiltForms, BuildError> {
    let mut inputs = words![job.source];
    inputs.extend(after.iter().map(Into::into));
    Ok(BuiltForms::One(job.whole(tool, link(job, tool, &inputs, "solver")?)))
}

/// Compiles `inputs` with `tool` into the executable `name`, through the cache, and returns the command that runs it.
/// The inputs are put before the flags, since the flags may name libraries.
pub(super) fn link(
    job: &BuildJob<'_>,
    tool: &CommandLine,
    inputs: &CommandLine,
    name: &str,
) -> Result<CommandLine, BuildError> {
    let program = job.folder.join(name);
    let output: CommandLine = words!["-o", program];
    let command = [&tool[..1], inputs, &tool[1..]].concat();
    cached(
        || ingredients(job, &command),
        &program,
        || job.compile(&[command.clone(), output].concat()).map(drop),
    )?;
    Ok(words![program])
}

/// Returns the cache key of a build: the compiler's identity, its `command`, and all the text that it reads, with the
/// path of this build's temporary folder left out. `None` if the build may depend on more, such as a library.
fn ingredients(job: &BuildJob<'_>, command: &CommandLine) -> Option<impl std::hash::Hash + use<>> {
    let is_plain = |flag: &String| {
        !LINKING_FLAGS.iter().any(|it| flag.starts_with(it))
            && !std::path::Path::new(flag).is_file()
    };
    let compiler = command[0].to_str().filter(|_| job.options.flags.iter().all(is_plain))?;
    let text =
        if compiler == "rustc" { rust_sources(job, command) } else { preprocessed(job, command) }?;
    let text = format!("{command:?}{text}").replace(job.folder.to_str()?, "");
    Some((cache::identity(compiler), text))
}

/// Returns the preprocessor's output, for the cache key. That has the text of every included header, and the
/// compiler's version among its macros. `None` if a header is precompiled, since the build then need not follow that
/// header's text.
fn preprocessed(job: &BuildJob<'_>, command: &CommandLine) -> Option<String> {
    let (file, flags) = (job.folder.join("preprocessed"), words!["-E", "-dD", "-fpch-preprocess"]);
    job.compile(&[command.clone(), flags.clone(), words!["-o", file]].concat()).ok()?;
    let text = fs::read(file).ok()?.escape_ascii().to_string();
    (!text.contains("#pragma GCC pch_preprocess")).then(|| format!("{flags:?}{text}"))
}

/// Returns the text of a Rust build's cache key: rustc's version, its list of the files and environment variables
/// that the build reads, and the contents of those files.
fn rust_sources(job: &BuildJob<'_>, command: &CommandLine) -> Option<String> {
    let list = job.compile(&[command.clone(), words!["--emit=dep-info=-"]].concat()).ok()?;
    let files = list
        .lines()
        .filter(|line| !line.starts_with('#'))
        .filter_map(|line| line.strip_suffix(':'));
    let sources: Vec<Vec<u8>> =
        files.map(|file| fs::read(file.replace("\\ ", " ")).ok()).collect::<Option<_>>()?;
    Some(format!("{}{list}{sources:?}", job.compile(&words!["rustc", "-vV"]).ok()?))
}
