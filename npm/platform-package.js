// Writes the package that carries the binary for the platform that this runs on, ready for `npm pack`.
// usage: node npm/platform-package.js BINARY FOLDER

import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { PLATFORM, PROGRAM } from "./lib/native.js";

const [binary, folder] = process.argv.slice(2);
if (!binary || !folder) throw new Error("usage: node npm/platform-package.js BINARY FOLDER");

const { name, version, license } = JSON.parse(readFileSync(new URL("package.json", import.meta.url), "utf8"));
const manifest = {
  name: `${name}-${PLATFORM}`,
  version,
  description: `The ${name} binary for ${PLATFORM}.`,
  license,
  private: true,
  os: [process.platform],
  cpu: [process.arch],
};
mkdirSync(folder, { recursive: true });
writeFileSync(join(folder, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
copyFileSync(binary, join(folder, PROGRAM));
copyFileSync(new URL("../LICENSE", import.meta.url), join(folder, "LICENSE"));
