//! The `jacobian` command and its MCP server in Node, for platforms that have no native binary.

mod calculator;
mod host;
mod machine;
mod server;
mod store;

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use jacobian_runtime::{Clock, Runtime};
use wasm_bindgen::prelude::*;

use self::machine::Machine;
use self::server::Server;
use self::store::FolderStore;

#[cfg(not(feature = "kernel"))]
#[global_allocator]
static ALLOCATOR: jacobian_runtime::memory::Metered<std::alloc::System> =
    jacobian_runtime::memory::Metered(std::alloc::System);

struct HostClock;

impl Clock for HostClock {
    fn now(&self) -> Duration {
        Duration::from_secs_f64(host::seconds())
    }
}

fn runtime(state: &Path) -> Runtime {
    Runtime::new(jacobian_catalog::capabilities(), Arc::new(FolderStore::new(state)), Arc::new(HostClock))
}

/// A panic would otherwise be a bare trap.
fn report_panics() {
    std::panic::set_hook(Box::new(|panic| _ = host::write(host::STANDARD_ERROR, &format!("{panic}\n"))));
}

#[wasm_bindgen]
pub struct Ending {
    pub status: u8,
    server: Option<Server>,
}

#[wasm_bindgen]
impl Ending {
    /// The server that `jacobian mcp` leaves for Node's event loop to drive.
    #[wasm_bindgen(js_name = intoServer)]
    pub fn into_server(self) -> Option<Server> {
        self.server
    }
}

/// `words` follow the program's name.
#[wasm_bindgen(js_name = runCommand)]
pub fn run_command(words: Vec<String>) -> Ending {
    report_panics();
    let machine = Machine::default();
    let arguments = ["jacobian".to_owned()].into_iter().chain(words).map(Into::into).collect();
    Ending { status: jacobian_command::run(arguments, &machine) as u8, server: machine.server.take() }
}
