import { test } from "node:test";
import "./support.js";

const { assertTranscripts } = await import("../e2e/transcripts.js");

test("the tutorial's commands print what it shows", () => assertTranscripts("docs/lean-tutorial.md"));
