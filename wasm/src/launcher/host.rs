//! What Node does for the launcher. Each function is described in npm/lib.

use std::io;

use wasm_bindgen::prelude::*;

pub const STANDARD_OUTPUT: u32 = 1;
pub const STANDARD_ERROR: u32 = 2;

#[wasm_bindgen]
extern "C" {
    /// An error that Node threw.
    pub type Failure;

    #[wasm_bindgen(method, getter)]
    fn code(this: &Failure) -> Option<String>;

    #[wasm_bindgen(method, getter)]
    fn message(this: &Failure) -> String;
}

impl From<Failure> for io::Error {
    fn from(failure: Failure) -> Self {
        let kind = match failure.code().as_deref() {
            Some("ENOENT") => io::ErrorKind::NotFound,
            Some("EPIPE") => io::ErrorKind::BrokenPipe,
            Some("ENOSPC") => io::ErrorKind::StorageFull,
            Some("ETIMEDOUT") => return io::ErrorKind::TimedOut.into(),
            _ => io::ErrorKind::Other,
        };
        io::Error::new(kind, failure.message())
    }
}

#[wasm_bindgen(raw_module = "../lib/files.js")]
extern "C" {
    pub fn absolute(path: &str) -> String;

    pub fn exists(path: &str) -> bool;

    /// A folder's name ends in a slash.
    #[wasm_bindgen(catch)]
    pub fn list(folder: &str) -> Result<Vec<String>, Failure>;

    #[wasm_bindgen(catch)]
    pub fn read(path: &str, limit: usize) -> Result<Vec<u8>, Failure>;

    #[wasm_bindgen(catch)]
    pub fn write(descriptor: u32, text: &str) -> Result<(), Failure>;

    #[wasm_bindgen(catch)]
    pub fn replace(path: &str, content: &str, is_private: bool) -> Result<(), Failure>;

    #[wasm_bindgen(catch)]
    pub fn remove(path: &str) -> Result<(), Failure>;
}

#[wasm_bindgen(raw_module = "../lib/store.js")]
extern "C" {
    #[wasm_bindgen(catch, js_name = makePrivateFolder)]
    pub fn make_private_folder(path: &str) -> Result<(), Failure>;

    #[wasm_bindgen(catch)]
    pub fn keep(path: &str, content: &[u8]) -> Result<(), Failure>;

    #[wasm_bindgen(catch)]
    pub fn claim(path: &str, content: &[u8]) -> Result<bool, Failure>;

    #[wasm_bindgen(catch, js_name = listArtifacts)]
    pub fn list_artifacts(folder: &str) -> Result<Vec<String>, Failure>;

    #[wasm_bindgen(catch)]
    pub fn discard(path: &str) -> Result<(), Failure>;

    #[wasm_bindgen(catch, js_name = beginPruning)]
    pub fn begin_pruning(folder: &str) -> Result<String, Failure>;

    #[wasm_bindgen(catch, js_name = endPruning)]
    pub fn end_pruning(marker: &str) -> Result<(), Failure>;

    #[wasm_bindgen(catch)]
    pub fn prunings(folder: &str) -> Result<String, Failure>;
}

#[wasm_bindgen(raw_module = "../lib/system.js")]
extern "C" {
    pub fn platform() -> String;

    pub fn variable(name: &str) -> Option<String>;

    #[wasm_bindgen(catch, js_name = homeFolder)]
    pub fn home_folder() -> Result<String, Failure>;

    pub fn seconds() -> f64;

    #[wasm_bindgen(js_name = isTerminal)]
    pub fn is_terminal(descriptor: u32) -> bool;

    #[wasm_bindgen(catch, js_name = readLine)]
    pub fn read_line() -> Result<String, Failure>;

    #[wasm_bindgen(js_name = ownCommand)]
    pub fn own_command() -> Vec<String>;

    #[wasm_bindgen(catch)]
    pub fn run(launch: &str, input: &str, seconds: f64) -> Result<String, Failure>;

    #[wasm_bindgen(js_name = catchInterrupts)]
    pub fn catch_interrupts();

    #[wasm_bindgen(js_name = isInterrupted)]
    pub fn is_interrupted() -> bool;

    #[wasm_bindgen(js_name = reportProgress)]
    pub fn report_progress(stage: &str, elapsed: f64, allowed: f64);
}
