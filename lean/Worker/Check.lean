import Worker.Statement

/-! Builds a theorem from a statement and a proof, and has the kernel check it against the untouched library. -/

namespace Worker
open Lean Elab Meta

/-- Marks each `sorry` as an error, which also reports the goal that it stands for. -/
partial def reportGaps (stx : Syntax) : CoreM Unit := do
  if stx.isAtom && ["sorry", "admit", "stop"].contains stx.getAtomVal then
    logErrorAt stx m!"`{stx.getAtomVal}` leaves a goal open"
  stx.getArgs.forM reportGaps

private def hintAtTactics (text : String) : CoreM Unit := do
  if (Parser.runParserCategory (← getEnv) `tactic s!"(\n{text}\n)").isOk then
    logInfo "This reads as tactics. A proof by tactics begins with `by`."

private def elabProof (text : String) (proposition : Expr) : TermElabM Expr := do
  try
    let stx ← parseTerm text
    let proof ← withRef stx do settle (← Term.elabTermEnsuringType stx proposition)
    if proof.hasSorry then reportGaps stx
    -- Any universe will do where the proof leaves one open.
    (collectLevelMVars {} proof).result.forM (assignLevelMVar · .zero)
    return ShareCommon.shareCommon' (← instantiateMVars proof)
  finally
    if ← MonadLog.hasErrors then hintAtTactics text

/-- The theorem is not checked here, since `replay` does that. If `hasty`, nor are the lemmas that tactics make. -/
private def prove (name : Name) (type : Expr) (proof : Source) (hasty : Bool) : JobM Unit :=
  within proof (owner := name) do
    let value ← withOptions (·.setBool `debug.skipKernelTC hasty) (elabProof proof.text type)
    let levelParams := (collectLevelParams (collectLevelParams {} type) value).params.toList
    withOptions (·.setBool `debug.skipKernelTC true |>.setBool `warn.sorry false) do
      addDecl (.thmDecl { name, levelParams, type, value })

/-- Each lemma can use those before it. -/
def proveLemmas (job : Json) (hasty := false) : JobM (Array Name) := do
  (← field (α := Array Json) job "lemmas").mapIdxM fun index helper => do
    let place := s!"lemmas/{index}/"
    let text : String ← field helper "name"
    let name := text.toName
    if !name.isAtomic || name.isAnonymous || name.isInternal || name.toString != text then
      fail s!"{place}name" "a lemma's name must be one plain identifier, such as `step` or `h₁`"
    if (← get).env.contains name then fail s!"{place}name" s!"`{name}` is already declared"
    prove name (← readStatement (← source helper "statement" place) name) (← source helper "proof" place) hasty
    return name

private structure Replay where
  kernel : Kernel.Environment
  seen : NameSet := {}
  /-- The library's constants that the new ones use. -/
  borrowed : Array Name := #[]

/--
Sends `name` to the kernel, after all that elaboration added for it, such as matchers and the lemmas of `omega`.
Only theorems and safe definitions are sent, so nothing new is assumed. A cycle fails as an unknown constant.
-/
private partial def replay (library grown : Environment) (name : Name) : StateRefT Replay IO Unit := do
  if (← get).seen.contains name then return
  modify fun state => { state with seen := state.seen.insert name }
  if library.contains name then return ← modify fun state => { state with borrowed := state.borrowed.push name }
  let (declaration, type, value) ← match grown.toKernelEnv.find? name with
    | some (.thmInfo info) => pure (Declaration.thmDecl info, info.type, info.value)
    | some (.defnInfo info@{ safety := .safe, .. }) => pure (Declaration.defnDecl info, info.type, info.value)
    | _ => throw (.userError s!"the proof rests on `{name}`, which is neither a theorem nor a safe definition")
  (type.getUsedConstants ++ value.getUsedConstants).forM (replay library grown)
  match (← get).kernel.addDecl (options.insert `maxRecDepth (.ofNat 0)) declaration with
  | .ok kernel => modify ({ · with kernel })
  | .error refusal => throw (.userError (shortened 2000 (← (refusal.toMessageData options).toString)))

private def attempt (job : Json) (hasty : Bool) : JobM Json := do
  let (library, name) := ((← get).env, `_theorem)
  -- First, so that no lemma and no proof can change what it means.
  let statement ← source job "statement"
  let proposition ← readStatement statement `_statement
  let showing ← IO.asTask ((showStatement statement proposition).run.run' (← get)) .dedicated
  let stated := (← get).env
  let lemmas ← proveLemmas job hasty
  prove name proposition (← source job "proof") hasty
  stopIfFailed
  let proved := (← get).env
  let replayed := do
    proposition.getUsedConstants.forM (replay library stated)
    (lemmas.push name).forM (replay library proved)
  let ((), { kernel, borrowed, .. }) ← match ← (replayed.run { kernel := library.toKernelEnv }).toBaseIO with
    | .ok result => pure result
    | .error why => fail "proof" (toString why)
  unless (kernel.find? name).any (·.type == proposition) do fail "proof" "the kernel checked another statement"
  modify ({ · with env := library })
  let axioms ← inLibrary (borrowed.flatMapM collectAxioms)
  let axioms := ((axioms.map toString).qsort (· < ·)).eraseReps
  let .ok (some shown) ← IO.wait showing | fail "statement" "Lean could not print the statement"
  return json% {value: $shown, axioms: $axioms, kernel_accepted: true}

/--
The first attempt runs the kernel once, at the end. `decide +kernel` learns from the kernel that it has failed, so a
proof that may use it gets a second attempt.
-/
def check (job : Json) : JobM Json := do
  let untouched ← get
  attempt job (hasty := true) <|> do
    guard (job.compress.find? "kernel").isSome
    set untouched
    attempt job (hasty := false)

end Worker
