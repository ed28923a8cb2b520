// The official conformance suite. Its other scenarios need its own fixture tools, prompts and resources, or a
// feature that this server does not declare: logging, completion, subscriptions, sampling or elicitation.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root, scratch } from "../e2e/support.js";
import { httpServer } from "./support.js";

const BOTH = ["tools-list", "resources-list", "prompts-list", "dns-rebinding-protection", "server-sse-multiple-streams"];

for (const [revision, scenarios] of [
  ["2025-11-25", [...BOTH, "server-initialize", "server-session-lifecycle", "ping"]],
  ["2026-07-28", [...BOTH, "server-stateless", "caching", "http-header-validation", "sep-2164-resource-not-found"]],
]) {
  test(`the scenarios of ${revision} that apply`, async (context) => {
    // The suite cannot send a token.
    const { url } = await httpServer(context, ["--no-auth"]);
    const folder = scratch();
    const words = ["server", "--url", url, "--suite", "all", "--spec-version", revision, "--output-dir", folder];
    await once(spawn(join(root, "tests/conformance/node_modules/.bin/conformance"), words, { stdio: "ignore" }), "exit");
    for (const scenario of scenarios) {
      const name = readdirSync(folder).find((name) => name.startsWith(`server-${scenario}-20`));
      const checks = JSON.parse(readFileSync(join(folder, name, "checks.json")));
      const needsFixture = ({ errorMessage }) => errorMessage?.startsWith("Not testable: server does not list the diagnostic tool");
      assert.deepEqual(checks.filter((check) => ["FAILURE", "WARNING"].includes(check.status) && !needsFixture(check)), []);
      assert.ok(checks.some(({ status }) => status === "SUCCESS"), scenario);
    }
  });
}
