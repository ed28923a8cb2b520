//! A child that loads cvc5's library and acts as its command would: a script in, the replies out.

#![allow(unsafe_code)]

use std::error::Error;
use std::ffi::{CStr, CString, OsString, c_char, c_int, c_void};
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::Command;
use std::sync::OnceLock;

use libloading::Library;

const HOST_ARGUMENT: &str = "--serve-cvc5-library";

/// cvc5 recurses over terms.
const STACK_BYTES: usize = 256 << 20;

const SMT_LIB_2_6: c_int = 0;

static HOST: OnceLock<(OsString, Vec<OsString>)> = OnceLock::new();

/// For a program that cannot call [`serve_cvc5_if_asked`] as it starts. This command must pass one more argument to
/// [`serve_cvc5`].
pub fn set_cvc5_host(program: OsString, arguments: Vec<OsString>) {
    _ = HOST.set((program, arguments));
}

pub(super) fn host(folder: &Path) -> io::Result<Command> {
    let (program, arguments) = match HOST.get() {
        Some(host) => host.clone(),
        // This name still works after an upgrade has replaced the file.
        None if cfg!(target_os = "linux") => ("/proc/self/exe".into(), vec![HOST_ARGUMENT.into()]),
        None => (std::env::current_exe()?.into(), vec![HOST_ARGUMENT.into()]),
    };
    let mut command = Command::new(program);
    // Our allocator's idle reserve would count against cvc5's memory limit.
    command.args(arguments).arg(folder).env("MIMALLOC_ARENA_RESERVE", "0");
    Ok(command)
}

/// Returns unless this process was started as the library's host.
pub fn serve_cvc5_if_asked() {
    let mut arguments = std::env::args_os().skip(1);
    if let (Some(flag), Some(folder)) = (arguments.next(), arguments.next())
        && flag == HOST_ARGUMENT
    {
        serve_cvc5(folder.as_ref());
    }
}

/// Runs the script on standard input with the wheel in `folder`, and ends the process.
pub fn serve_cvc5(folder: &Path) -> ! {
    let folder = folder.to_owned();
    let serve = move || {
        let outcome = run(&folder).inspect_err(|error| eprintln!("{error}"));
        std::process::exit(i32::from(outcome.is_err()))
    };
    _ = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(serve).map(|thread| thread.join());
    std::process::exit(1)
}

fn run(folder: &Path) -> Result<(), Box<dyn Error>> {
    type Handle = *mut c_void;
    type Text = *const c_char;
    let [solver, parser] = super::wheel::libraries(folder).ok_or("the library is gone")?;
    // SAFETY: the operator installed these libraries. They are never unloaded.
    let [solver, parser] = unsafe { Box::leak(Box::new([Library::new(solver)?, Library::new(parser)?])) };
    let mut script = Vec::new();
    io::stdin().read_to_end(&mut script)?;
    let script = CString::new(script)?;
    // SAFETY: the signatures are those of cvc5.h and cvc5_parser.h. Each handle lives until the process ends, and each
    // string that comes back is used before the next call.
    unsafe {
        let new_terms = solver.get::<unsafe extern "C" fn() -> Handle>(b"cvc5_term_manager_new")?;
        let new_solver = solver.get::<unsafe extern "C" fn(Handle) -> Handle>(b"cvc5_new")?;
        let new_symbols = parser.get::<unsafe extern "C" fn(Handle) -> Handle>(b"cvc5_symbol_manager_new")?;
        let new_parser = parser.get::<unsafe extern "C" fn(Handle, Handle) -> Handle>(b"cvc5_parser_new")?;
        let set_input = parser.get::<unsafe extern "C" fn(Handle, c_int, Text, Text)>(b"cvc5_parser_set_str_input")?;
        let next = parser.get::<unsafe extern "C" fn(Handle, *mut Text) -> Handle>(b"cvc5_parser_next_command")?;
        let invoke = parser.get::<unsafe extern "C" fn(Handle, Handle, Handle) -> Text>(b"cvc5_cmd_invoke")?;
        let terms = new_terms();
        let (solver, symbols) = (new_solver(terms), new_symbols(terms));
        let parser = new_parser(solver, symbols);
        set_input(parser, SMT_LIB_2_6, script.as_ptr(), c"query".as_ptr());
        loop {
            let mut error: Text = std::ptr::null();
            let command = next(parser, &mut error);
            if !error.is_null() {
                return Err(CStr::from_ptr(error).to_string_lossy().into());
            }
            if command.is_null() {
                return Ok(io::stdout().flush()?);
            }
            io::stdout().write_all(CStr::from_ptr(invoke(command, solver, symbols)).to_bytes())?;
        }
    }
}
