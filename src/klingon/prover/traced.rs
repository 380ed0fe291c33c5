//! One run of CaDiCaL that writes its proof.
//!
//! The `cadical` crate builds the solver's whole C interface, but wraps none of its proof tracing,
//! so this module calls that interface itself. It holds all of the project's `unsafe` operations.
#![expect(unsafe_code, reason = "these are calls into C")]

use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::io;
use std::path::Path;

/// What `ccadical_solve` gives.
const SATISFIABLE: c_int = 10;
const UNSATISFIABLE: c_int = 20;

type Solver = *mut c_void;
type Stream = *mut c_void;
type Stop<'a> = &'a dyn Fn() -> bool;

/// How a run ended.
pub(super) enum SatResult {
    Refuted,
    /// Each variable's value, by its number.
    Model(Vec<bool>),
    Stopped,
}

unsafe extern "C" {
    fn ccadical_init() -> Solver;
    fn ccadical_release(solver: Solver);
    fn ccadical_set_option(solver: Solver, name: *const c_char, value: c_int);
    fn ccadical_set_terminate(
        solver: Solver,
        state: *mut c_void,
        ask: extern "C" fn(*mut c_void) -> c_int,
    );
    fn ccadical_trace_proof(solver: Solver, proof: Stream, name: *const c_char) -> c_int;
    fn ccadical_read_dimacs(
        solver: Solver,
        path: *const c_char,
        variables: *mut c_int,
        strict: c_int,
    ) -> *const c_char;
    fn ccadical_solve(solver: Solver) -> c_int;
    fn ccadical_val(solver: Solver, literal: c_int) -> c_int;
    fn fopen(path: *const c_char, mode: *const c_char) -> Stream;
    fn ferror(stream: Stream) -> c_int;
    fn fclose(stream: Stream) -> c_int;
}

/// Solves a DIMACS file, and writes LRAT text to another. A panic in `stop` ends the process.
///
/// The formula comes from a file since only then does CaDiCaL keep the first numbers for its clauses.
pub(super) fn solve(formula: &Path, proof: &Path, mut stop: Stop<'_>) -> io::Result<SatResult> {
    let c_path = |path: &Path| CString::new(path.as_os_str().as_encoded_bytes());
    let (formula, proof) = (c_path(formula)?, c_path(proof)?);
    // SAFETY: both arguments are C strings.
    let stream = unsafe { fopen(proof.as_ptr(), c"w".as_ptr()) };
    if stream.is_null() {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: the solver is made here and released last, and the stream, the strings and `stop` all
    // outlive it. Options and tracing are set before any clause, as it requires. Its error message
    // is a C string, which is copied while the solver lives, and values are read only from a model.
    let verdict = unsafe {
        let solver = ccadical_init();
        ccadical_set_option(solver, c"lrat".as_ptr(), 1);
        ccadical_set_option(solver, c"binary".as_ptr(), 0);
        ccadical_trace_proof(solver, stream, proof.as_ptr());
        ccadical_set_terminate(solver, (&raw mut stop).cast(), ask);
        let mut variables = 0;
        let error = ccadical_read_dimacs(solver, formula.as_ptr(), &mut variables, 1);
        let is_true = |variable: c_int| variable > 0 && ccadical_val(solver, variable) > 0;
        let verdict = match error.is_null().then(|| ccadical_solve(solver)) {
            Some(SATISFIABLE) => Ok(SatResult::Model((0..=variables).map(is_true).collect())),
            Some(UNSATISFIABLE) => Ok(SatResult::Refuted),
            Some(_) => Ok(SatResult::Stopped),
            None => Err(io::Error::other(CStr::from_ptr(error).to_string_lossy())),
        };
        ccadical_release(solver);
        verdict
    };
    // SAFETY: the stream is open, and nothing uses it after this.
    if unsafe { ferror(stream) | fclose(stream) } != 0 {
        return Err(io::Error::other(format!("cannot write {}", proof.to_string_lossy())));
    }
    verdict
}

extern "C" fn ask(stop: *mut c_void) -> c_int {
    // SAFETY: this is the pointer that `solve` gave, to a `Stop` that outlives the solver.
    c_int::from(unsafe { *stop.cast::<Stop<'_>>() }())
}
