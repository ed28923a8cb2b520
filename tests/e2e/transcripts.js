import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { binary, root, scratch } from "./support.js";

/** Runs each `$ ` line of a page's console blocks, whose output must be the lines under it. `…` matches anything. */
export function assertTranscripts(page) {
  const cwd = scratch();
  cpSync(join(root, "docs"), join(cwd, "docs"), { recursive: true });
  const PATH = `${dirname(binary)}:${process.env.PATH}`;
  const env = { ...process.env, PATH, JACOBIAN_BINARY: binary, JACOBIAN_STATE_DIR: scratch() };
  const blocks = [...readFileSync(join(root, page), "utf8").matchAll(/^```console\n([^]*?)^```/gm)];
  const steps = blocks.flatMap(([, block]) => block.replaceAll("\\\n", "").split(/^\$ /m).slice(1));
  assert.ok(steps.length > 0);
  for (const step of steps) {
    const [line, ...expected] = step.trimEnd().split("\n");
    const { stdout } = spawnSync("bash", ["-c", `${line} 2>&1`], { cwd, env, encoding: "utf8" });
    const pattern = expected.join("\n").replace(/[$()*+.?[\\\]^{|}]/g, "\\$&").replaceAll("…", "[^]*");
    assert.match(stdout.trimEnd(), new RegExp(`^${pattern}$`));
  }
}
