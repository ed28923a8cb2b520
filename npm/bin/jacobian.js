#!/usr/bin/env node
// Runs the native binary where there is one, and otherwise the same command from wasm.

const native = process.env.JACOBIAN_WASM === "1" ? undefined : await import("../lib/native.js");
const binary = native?.findBinary();
if (binary) native?.runBinary(binary, process.argv.slice(2));
else await import("./jacobian-wasm.js");
