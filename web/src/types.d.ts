// The shapes that the kernel's JSON has.

type Json = null | boolean | number | string | Json[] | JsonObject;
type JsonObject = { [name: string]: Json };

interface Schema {
  type?: string | string[];
  "x-kind"?: string;
  description?: string;
  enum?: string[];
  items?: Schema;
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  required?: string[];
}

type Mode = "EXPLORE" | "VERIFY";

interface Capability {
  capability_id: string;
  title: string;
  description: string;
  unavailable?: string;
  domain: string;
  modes: Mode[];
  default_mode: Mode;
  input_schema: Schema;
  output_schema: Schema;
  examples: { payload: JsonObject; value: Json }[];
  related: string[];
  limits: { default_seconds: number; request_bytes: number };
}

interface Problem {
  code: string;
  message: string;
  path?: string;
  fix?: string;
}

/** A call's result, or the report of a replay. */
interface Result {
  claim?: string;
  conclusion: "TRUE" | "FALSE" | "UNKNOWN";
  assurance: { level: "HEURISTIC" | "COMPUTED" | "VERIFIED"; method?: string; checker?: string; record_uri?: string };
  execution?: { status: string; runtime_ms: number };
  output?: JsonObject;
  scope?: string;
  obligations?: string[];
  diagnostics?: Problem[];
  claim_digest?: string;
  result_uri?: string;
}

/** What a claim of a claims file comes to. */
type ClaimRow = {
  file?: string;
  name: string;
  status: "REFUTED" | "TESTED" | "PROVEN" | "UNKNOWN";
  witness?: Json;
  scope: string;
  proof?: string;
  note?: string;
  record_uri?: string;
};

interface Call {
  id: string;
  /** JSON text, which only the kernel reads: `JSON.parse` would round numbers and drop repeated keys. */
  payload: string;
  mode: Mode;
  seconds?: number;
}

/** What stands in each field of a form. */
type Texts = Record<string, string>;

type Child = Node | string | false | null | undefined;
type Attributes = Record<string, string | number | boolean | undefined>;

interface View {
  title: string;
  node: HTMLElement;
  /** Ends the view's work when another takes its place. */
  leave?: () => void;
}
