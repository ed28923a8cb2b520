// The browser's builds are rewritten after they are compiled, and a panic must still end the call.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Kernel, initSync } from "../../wasm/pkg/kernel/jacobian.js";
import { endless, root } from "./support.js";

test("a panic in wasm traps", () => {
  initSync({ module: readFileSync(join(root, "wasm/pkg/kernel/jacobian_bg.wasm")) });
  const kernel = new Kernel();
  let thrown;
  // A call from within the listener finds the listener's cell borrowed.
  kernel.invoke(JSON.stringify({ ...endless, timeout_seconds: 0.7 }), () => {
    try {
      kernel.invoke("{}");
    } catch (error) {
      thrown = error;
    }
  });
  assert.ok(thrown instanceof WebAssembly.RuntimeError, String(thrown));
  assert.match(thrown.message, /unreachable/);
});
