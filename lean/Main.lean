import Worker.Goals
import Std.Async.Process

/-!
usage: worker MEMORY_BYTES now|ahead MODULE...

Imports the modules from `LEAN_PATH`, then answers each line of JSON with one, until its input ends.
-/

open Lean Worker

def operation : String → Json → JobM Json
  | "check" => check
  | "statement" => statement
  | "same_statement" => sameStatement
  | "declarations" => searchDeclarations
  | "declaration" => declaration
  | "dependencies" => dependencies
  | "proof_state" => proofState
  | "premises" => premises
  | other => fun _ => fail "operation" s!"there is no operation {other}"

/-- Every job starts from the library as it was imported. `result` is null if the job could not go on. -/
def answer (library : Environment) (job : Json) : IO Json := do
  let (result, session) ← (operation (← field job "operation") job).run.run { env := library }
  return json% {result: $result, failed: $(session.failed), messages: $(session.notes), goals: $(session.goals)}

/-- In kilobytes. Linux can leave out the mapped library, which is large and shared. -/
def memoryInUse : IO Nat := do
  if System.Platform.isOSX || System.Platform.isWindows then
    return (← Std.IO.Process.getResourceUsage).peakResidentSetSizeKb.toNat
  let status ← IO.FS.readFile "/proc/self/status"
  return ((((status.splitOn "RssAnon:").getLastD "").splitOn "kB").headD "").trimAscii.toNat?.getD 0

/-- The status that tells the bridge that the memory limit was passed. -/
def outOfMemory : UInt8 := 77

/-- A thread watches, since the kernel and its big numbers cannot be interrupted. -/
def withMemoryLimit (kilobytes : Nat) (work : IO α) : IO α := do
  let watcher ← IO.asTask (prio := .dedicated) do
    while !(← IO.checkCanceled) do
      if (← memoryInUse) > kilobytes then IO.Process.forceExit outOfMemory
      IO.sleep 10
  try work finally IO.cancel watcher

/-- A worker that is started ahead proves this while it waits, which brings Lean's code and caches into memory. -/
def rehearsal : Json := json% {
  operation: "check", lemmas: [], statement: "∀ (a b : Nat) (c : Int), a < b → a + 1 ≤ 2 * b ∧ c + 0 = c",
  proof: "by\n  intro a b c h\n  constructor\n  · omega\n  · simp"}

def main (arguments : List String) : IO UInt32 := do
  let memory :: start :: modules := arguments | throw (.userError "usage: worker MEMORY_BYTES now|ahead MODULE...")
  searchPathRef.set (← addSearchPathFromEnv [])
  unsafe enableInitializersExecution
  -- Nothing that a library prints can then pass for a report.
  let (input, output) := (← IO.getStdin, ← IO.setStdout (← IO.getStderr))
  let imports := modules.toArray.map fun name => { module := name.toName : Import }
  let library := (← importModules imports options (leakEnv := true) (loadExts := true)).setMainModule `Job
  let limit := (← memoryInUse) + memory.toNat! / 1024
  if start == "ahead" then discard (answer library rehearsal)
  repeat
    let line ← input.getLine
    if line.isEmpty then break
    output.putStrLn (← withMemoryLimit limit do answer library (← IO.ofExcept (Json.parse line))).compress
    output.flush
  IO.Process.forceExit 0
