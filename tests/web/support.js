// The built site, served from a copy outside the checkout, in real Chromium.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const inCheckout = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const scratch = mkdtempSync(join(tmpdir(), "jacobian-web-"));
export const site = { folder: join(scratch, "site"), url: "" };
export const environment = { ...process.env, JACOBIAN_STATE_DIR: join(scratch, "state") };

export const COUNTEREXAMPLE = {
  ...JSON.parse(readFileSync(inCheckout("docs/counterexample.json"), "utf8")),
  points: [
    ["0", "0", "-1/4"],
    ["1", "-3/2", "13/2"],
    ["-1", "3/2", "13/2"],
  ],
};

let server, browser;

before(async () => {
  cpSync(inCheckout("web/dist"), site.folder, { recursive: true });
  const stdio = ["ignore", "pipe", "inherit"];
  server = spawn(process.execPath, [inCheckout("web/tools/serve.js"), site.folder, "0"], { cwd: scratch, stdio });
  [site.url] = /http\S+/.exec(await once(server.stdout, "data"));
  browser = await chromium.launch({ executablePath: process.env.JACOBIAN_CHROMIUM });
});

after(async () => {
  await browser?.close();
  server?.kill();
  rmSync(scratch, { recursive: true });
});

/** A page in a new profile. The test fails if it asks for anything outside, or if the browser reports an error. */
export async function open(t, address = "", { crashes = false, ...options } = {}) {
  const url = new URL(address, site.url);
  const own = url.protocol === "file:" ? url.href : site.url;
  const context = await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"], ...options });
  const faults = [];
  context.on("request", (request) => {
    if (![own, "blob:", "data:"].some((start) => request.url().startsWith(start))) faults.push(request.url());
  });
  // What the content security policy blocks shows here, and as no request.
  context.on("console", (message) => message.type() === "error" && !crashes && faults.push(message.text()));
  context.on("weberror", (error) => crashes || faults.push(error.error().stack));
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  const page = await context.newPage();
  await page.goto(url.href);
  return page;
}

export const link = (id, mode, texts) => `#${id}/${mode}?${new URLSearchParams(texts)}`;

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** Such as "FALSE VERIFIED", once there is a verdict. */
export async function verdict(place) {
  const badges = place.locator(".badges .badge");
  await badges.first().waitFor();
  return (await badges.allTextContents()).join(" ");
}

export async function copied(page, name) {
  await page.evaluate(() => navigator.clipboard.writeText(""));
  await press(page, name);
  for (;;) {
    const text = await page.evaluate(() => navigator.clipboard.readText());
    if (text) return text;
  }
}

export async function downloaded(page, control) {
  const [download] = await Promise.all([page.waitForEvent("download"), control.click()]);
  const path = join(scratch, download.suggestedFilename());
  await download.saveAs(path);
  return path;
}

/** As from a file manager. */
export async function drop(page, target, files) {
  const [box, session] = [await target.boundingBox(), await page.context().newCDPSession(page)];
  const drag = { x: box.x + 10, y: box.y + 10, data: { items: [], files, dragOperationsMask: 1 } };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await session.send("Input.dispatchDragEvent", { type, ...drag });
}

export function scratchFile(name, content) {
  writeFileSync(join(scratch, name), content);
  return join(scratch, name);
}

/** The native command's reply. Its exit status is 1 for FALSE. */
export function native(...words) {
  try {
    return JSON.parse(
      execFileSync(process.env.JACOBIAN_BINARY, [...words, "--json"], { env: environment, maxBuffer: 1 << 28 }),
    );
  } catch (error) {
    if (error.status !== 1) throw error;
    return JSON.parse(error.stdout);
  }
}

/** The clauses that put n + 1 pigeons into n holes, which a SAT solver takes very long to refute. */
export function pigeonhole(holes) {
  const range = (length) => Array.from({ length }, (_, index) => index);
  const seat = (pigeon, hole) => pigeon * holes + hole + 1;
  const seated = range(holes + 1).map((pigeon) => range(holes).map((hole) => seat(pigeon, hole)));
  const apart = range(holes).flatMap((hole) =>
    range(holes + 1).flatMap((one) => range(one).map((other) => [-seat(one, hole), -seat(other, hole)])),
  );
  return JSON.stringify([...seated, ...apart]);
}
