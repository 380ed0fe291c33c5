//! Checks the syntax of a Python source, and gives the command that runs it on CPython or PyPy.

use super::{BuildError, BuildJob, BuiltForms, recorder};
use crate::judge::process::{CommandLine, words};

/// A Python script that checks the file named by its argument. It fails on a syntax error. Otherwise it prints the
/// interpreter's path on one line, and the quoted names of the file's top-level classes on the next.
const CHECK: &str = "\
import ast, sys
sys.tracebacklimit = 0
tree = ast.parse(open(sys.argv[1], 'rb').read(), sys.argv[1])
compile(tree, sys.argv[1], 'exec')
print(sys.executable)
print(*(ascii(node.name) for node in tree.body if isinstance(node, ast.ClassDef)))";

pub(super) fn build(job: &BuildJob<'_>) -> Result<BuiltForms, BuildError> {
    let python = if job.options.pypy { "pypy3" } else { "python3" };
    let checked = job.compile(&words![python, "-I", "-c", CHECK, job.source])?;
    let (interpreter, classes) = checked.split_once('\n').unwrap_or((python, ""));
    let tool = job.tool(python);
    // Start CPython by its real path. A version manager's `python3` is a script that takes longer than most cases.
    let start = if job.options.pypy { python } else { interpreter };
    // -B keeps compiled modules out of the user's folder.
    let run =
        |script: CommandLine| [words![start], tool[1..].to_vec(), words!["-B"], script].concat();
    let recorder = job.options.is_recorded.then(|| recorder::for_python(job)).transpose()?;
    let whole = job.whole(&tool, run([recorder.unwrap_or_default(), words![job.source]].concat()));
    Ok(match job.options.class.filter(|class| classes.contains(&format!("'{}'", class.name))) {
        Some(class) => {
            let command = run(words![job.write("gridproof_driver.py", class.python)?, job.source]);
            BuiltForms::Both { whole, class: Ok(job.driven(&tool, class, command)) }
        }
        None => BuiltForms::One(whole),
    })
}
