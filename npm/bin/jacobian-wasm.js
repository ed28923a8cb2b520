// The command from wasm. Setup registers this file where there is no native binary.

import { runFromWasm } from "../lib/wasm.js";

runFromWasm(process.argv.slice(2));
