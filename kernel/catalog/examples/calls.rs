//! The catalog with no server and no database, for profiling: each line in is the arguments of
//! `capability.invoke`, and each line out is its result.

use std::io::{self, Write};
use std::sync::Arc;

use jacobian_runtime::memory::Metered;
use jacobian_runtime::{MemoryStore, Runtime, SystemClock, Unattended};

#[global_allocator]
static ALLOCATOR: Metered<std::alloc::System> = Metered(std::alloc::System);

fn main() -> io::Result<()> {
    let runtime = Runtime::new(
        jacobian_catalog::capabilities(),
        Arc::new(MemoryStore::default()),
        Arc::new(SystemClock::default()),
    );
    for line in io::stdin().lines() {
        let reply = runtime.invoke(serde_json::from_str(&line?)?, Arc::new(Unattended));
        io::stdout().write_all(format!("{}\n", reply.structured).as_bytes())?;
    }
    Ok(())
}
