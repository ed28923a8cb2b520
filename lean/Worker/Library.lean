import Worker.Session

/-! Looks up and searches the imported declarations. -/

namespace Worker
open Lean Elab Meta

structure Entry where
  name : Name
  lowercase : String
  /-- Those that its type mentions. -/
  constants : Array Name
  isTheorem : Bool

/-- The library does not change while the worker runs, so its index is made once. Simpler types come first. -/
initialize indexCache : IO.Ref (Option (Array Entry)) ← IO.mkRef none

def index : CoreM (Array Entry) := do
  if let some entries ← indexCache.get then return entries
  let env ← getEnv
  let mut ranked := #[]
  for data in env.header.moduleData do
    for info in data.constants do
      let name := info.name
      if name.isInternalDetail || info.isUnsafe || Linter.isDeprecated env name || !allowCompletion env name then continue
      let (constants, lowercase) := (info.type.getUsedConstants, (name.toString (escape := false)).toLower)
      let entry : Entry := { name, lowercase, constants, isTheorem := info matches .thmInfo _ }
      ranked := ranked.push (4 * constants.size + lowercase.length, entry)
  let entries := (ranked.toList.mergeSort (·.1 ≤ ·.1)).toArray.map (·.2)
  indexCache.set entries
  return entries

def typeOf (name : Name) : MetaM String := return shortened 2000 (oneLine (← ppExpr (← getConstInfo name).type))

private def sortedNames (names : Array Name) : Array String := ((names.map toString).qsort (· < ·)).eraseReps

private def has (text part : String) : Bool := (text.find? part).isSome

/-- An exact name first, then names that hold every word, then types that mention it, then documentation. -/
private def byName (query : String) (limit : Nat) : CoreM (Array Name) := do
  let (env, entries, exact) := (← getEnv, ← index, query.toName)
  let words := (query.toLower.splitOn " ").filter (· != "")
  let named := entries.filter fun entry => words.all (has entry.lowercase)
  let (whole, partly) := named.partition fun entry => entry.lowercase.endsWith ("." ++ "_".intercalate words)
  let mut found := #[exact].filter env.contains
  for entry in whole ++ partly ++ entries.filter (·.constants.contains exact) do
    if found.size < limit && !found.contains entry.name then found := found.push entry.name
  for entry in entries do
    if found.size ≥ limit then break
    if let some text ← findSimpleDocString? env entry.name then
      if words.all (has text.toLower) && !found.contains entry.name then found := found.push entry.name
  return found

private def elabPattern (stx : Syntax) : TermElabM AbstractMVarsResult := Term.withoutErrToSorry do
  let read (stx : Syntax) := do
    let pattern ← Term.elabTerm stx none
    Term.synthesizeSyntheticMVars (postpone := .yes) (ignoreStuckTC := true)
    abstractMVars (← instantiateMVars pattern)
  let saved ← Term.saveState
  try read stx catch exception =>
    -- People write `a + b` for `?a + ?b`.
    saved.restore
    let env ← getEnv
    let isFree (name : Name) := name.isAtomic && !name.isAnonymous && name.toString.length ≤ 2 && !env.contains name
    let holed ← stx.replaceM fun part => do
      if part.isOfKind ``Parser.Term.syntheticHole || part.isOfKind hygieneInfoKind then return part
      if part.isIdent && isFree part.getId then some <$> `(?$(⟨part⟩):ident) else return none
    try read holed catch _ => throw exception

/-- A pattern with arrows or `∀` must fit the conclusion and the hypotheses. Any other may fit any subterm. -/
private def fits (pattern : AbstractMVarsResult) (type : Expr) : MetaM Bool := withReducible do
  let agrees (wanted found : Expr) :=
    pure (wanted.getAppFn.isMVar || wanted.toHeadIndex == found.toHeadIndex) <&&> isDefEq wanted found
  if pattern.expr.getLambdaBody.isForall then
    forallTelescope type fun binders conclusion => withNewMCtxDepth do
      let (holes, _, wanted) ← forallMetaTelescope (← openAbstractMVarsResult pattern).2.2
      agrees wanted conclusion <&&> holes.allM fun hole =>
        hole.mvarId!.isAssigned <||> binders.anyM fun binder => do agrees (← inferType hole) (← inferType binder)
  else
    let (found, head) := (← IO.mkRef false, pattern.expr.getLambdaBody.getAppFn.constName?)
    forEachExpr' type fun part => do
      if head.all part.isAppOf then
        if ← withNewMCtxDepth do agrees (← openAbstractMVarsResult pattern).2.2 part then found.set true
      return !(← found.get)
    found.get

private def byType (query : String) (limit : Nat) : TermElabM (Array Name) := do
  let pattern ← elabPattern (← parseTerm query)
  let needed ← pattern.expr.getLambdaBody.getUsedConstants.filterM fun name => return !(← isInstance name)
  let mut found := #[]
  for entry in ← index do
    if found.size ≥ limit then break
    if ← pure (needed.all entry.constants.contains) <&&> fits pattern (← getConstInfo entry.name).type then
      found := found.push entry.name
  return found

def searchDeclarations (job : Json) : JobM Json := do
  let (query, limit) := (← source job "query", ← field job "limit")
  within query do
    let text := query.text.trimAscii.toString
    let isWords := text.all (fun c => isIdRest c || c == '.' || c == ' ') &&
      !(text.splitOn " ").any fun word => word == "_" || word.startsWith "?"
    let names ← if isWords then byName text limit else byType query.text limit
    let described ← names.mapM fun name => do
      let summary := (← findDocString? (← getEnv) name).map fun text =>
        ("doc", toJson (shortened 200 (((text.splitOn "\n\n").headD "").replace "\n" " ").trimAscii.toString))
      return Json.mkObj ([("name", toJson name), ("type", toJson (← typeOf name))] ++ summary.toList)
    return json% {value: $described}

private def find (job : Json) : TermElabM ConstantInfo := do
  let text := (← field (α := String) job "name").trimAscii.toString
  if let some info := (← getEnv).find? text.toName then return info
  let similar ← byName ((text.splitOn ".").getLastD text) 5
  let hint := if similar.isEmpty then m!"" else m!". Similar names: {similar.toList}"
  throwError "there is no declaration `{shortened 80 text}`{hint}"

private def kindOf : ConstantInfo → String
  | .thmInfo _ => "theorem"
  | .axiomInfo _ => "axiom"
  | .defnInfo _ | .quotInfo _ => "definition"
  | .opaqueInfo _ => "opaque"
  | .inductInfo _ => "inductive"
  | .ctorInfo _ => "constructor"
  | .recInfo _ => "recursor"

def declaration (job : Json) : JobM Json := inLibrary do
  let (info, env) := (← find job, ← getEnv)
  return json% {
    value: $(← typeOf info.name), kind: $(kindOf info), «module»: $(← findModuleOf? info.name),
    doc: $(← findDocString? env info.name), axioms: $(sortedNames (← collectAxioms info.name))}

def dependencies (job : Json) : JobM Json := inLibrary do
  let info ← find job
  let inType := info.type.getUsedConstants
  let inBody := (info.value? (allowOpaque := true)).elim #[] (·.getUsedConstants)
  return json% {
    value: $(sortedNames (inType ++ inBody)), in_type: $(sortedNames inType),
    axioms: $(sortedNames (← collectAxioms info.name))}

end Worker
