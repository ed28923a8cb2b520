import Worker.Check
import Worker.Library

/-! The goals that tactics leave, and the lemmas that could help with the first. -/

namespace Worker
open Lean Elab Meta LibrarySearch

/-- Runs the job's tactics on its statement. After a failure the goals are those of the tactic that failed. -/
private def afterTactics (job : Json) (use : Syntax → List MVarId → TermElabM α) : JobM α := do
  let proposition ← readStatement (← source job "statement") `_statement
  discard (proveLemmas job)
  stopIfFailed
  let tactics ← source job "tactics"
  within tactics do
    let goal := (← mkFreshExprSyntheticOpaqueMVar proposition).mvarId!
    let sequence := Parser.optional (Parser.symbol "by") >> Parser.optional Parser.Tactic.tacticSeq
    let stx ← parse sequence.fn tactics.text
    use stx (← Term.withSynthesize (Tactic.run goal (stx.getArgs.forM Tactic.evalTactic)))

def proofState (job : Json) : JobM Json := do
  let goals ← afterTactics job fun stx goals => do
    if (← getMCtx).eAssignment.foldl (fun found _ term => found || term.hasSorry) false then
      reportGaps stx
      unless ← MonadLog.hasErrors do logError "a tactic gave up a goal without proving it"
    goals.toArray.mapM fun goal => return shortened 4000 (toString (← ppGoal goal))
  return json% {value: $goals}

private structure Premise where
  name : Name
  tactic : String
  /-- The goals that the tactic leaves. -/
  remaining : Nat

private def applying (goal : MVarId) : MetaM (Array Premise) := do
  let candidates ← librarySearchSymm libSearchFindDecls goal
  (candidates.take 400).filterMapM fun ((side, context), name, direction) => withoutModifyingState <| observing? do
    setMCtx context
    let left ← side.apply (← mkLibrarySearchLemma name direction)
    left.forM fun next => discard (next.isAssigned <||> (next.getType >>= isProp) <&&> next.assumptionCore)
    let left ← left.filterM fun next => return !(← next.isAssigned)
    let term ← withOptions (·.setBool `pp.mvars false |>.setBool `pp.proofs true) do
      ppExpr (← Core.transform (← instantiateMVars (.mvar goal)) (post := fun part => return .done part.eta.headBeta))
    return { name, tactic := s!"{if left.isEmpty then "exact" else "refine"} {oneLine term}", remaining := left.length }

private def rewriting (goal : MVarId) (names : Array Name) : MetaM (Array Premise) :=
  names.filterMapM fun name => withoutModifyingState <| observing? do
    let target ← instantiateMVars (← goal.getType)
    let result ← goal.rewrite target (← mkConstWithFreshMVarLevels name)
    guard (result.eNew != target)
    let closes ← observing? do withReducible (← goal.replaceTargetEq result.eNew result.eqProof).applyRfl
    return { name, tactic := s!"rw [{name}]", remaining := result.mvarIds.length + if closes.isSome then 0 else 1 }

/-- How much of a type's vocabulary is the goal's, from 0 to 1. A rare constant counts for more than a common one. -/
private def likeness (goal : MVarId) : MetaM (Array Name → Float) := do
  let mut uses : Std.HashMap Name Nat := {}
  for entry in ← index do
    for name in entry.constants do uses := uses.alter name fun count => some (count.getD 0 + 1)
  let weight (names : Array Name) := (names.map fun name => 1 / Float.log (2 + (uses.getD name 0).toFloat)).sum
  let wanted := (← instantiateMVars (← mkForallFVars (← getLCtx).getFVars (← goal.getType))).getUsedConstants
  let whole := weight wanted
  return fun names =>
    let shared := weight (names.filter wanted.contains)
    shared / (whole + weight names - shared + 1e-9)

/-- The number of goals that a tactic leaves, if it runs. A printed term does not always read back. -/
private def tryTactic (goal : MVarId) (text : String) : TermElabM (Option Nat) := do
  let saved ← Term.saveState
  let attempt := Term.withoutErrToSorry do
    let stx ← parse Parser.Tactic.tacticSeq.fn text
    let left ← Term.withSynthesize (Tactic.run goal (Tactic.withoutRecover (Tactic.evalTactic stx)))
    return if ← MonadLog.hasErrors then none else some left.length
  try tryCatchRuntimeEx attempt fun _ => pure none finally saved.restore (restoreInfo := true)

/-- Best first, with the tactic that introduces the goal's hypotheses, under the names that the premises use. -/
private def rankedPremises (goal : MVarId) : MetaM (String × List Premise) := withoutModifyingMCtx do
  let (introduced, goal) ← withOptions (·.setBool `tactic.hygienic false) goal.intros
  goal.withContext do
    let names ← introduced.toList.mapM fun hypothesis => toString <$> hypothesis.getUserName
    let opening := if names.isEmpty then "" else s!"intro {" ".intercalate names}; "
    let like ← likeness goal
    let scored := ((← index).filter (·.isTheorem)).map fun entry => (like entry.constants, entry.name)
    let related := ((scored.filter (·.1 > 0)).toList.mergeSort (·.1 ≥ ·.1)).take 300 |>.toArray.map (·.2)
    let ranked ← ((← applying goal) ++ (← rewriting goal related)).mapM fun premise => do
      let score := like (← getConstInfo premise.name).type.getUsedConstants
      return (if premise.remaining == 0 then 2 + score else score / premise.remaining.toFloat, premise)
    return (opening, (ranked.toList.mergeSort (·.1 ≥ ·.1)).map (·.2))

private def premisesFor (goal : MVarId) (limit : Nat) : TermElabM (Array Json) := do
  let (opening, ranked) ← rankedPremises goal
  let mut found : Array (Name × Json) := #[]
  for { name, tactic, .. } in ranked do
    for tactic in [opening ++ tactic, s!"{opening}apply {name}"] do
      if found.size ≥ limit || found.any (·.1 == name) then break
      if let some left ← tryTactic goal tactic then
        found := found.push (name, json% {name: $name, type: $(← typeOf name), tactic: $tactic, goals_left: $left})
  return found.map (·.2)

def premises (job : Json) : JobM Json := do
  let limit ← field job "limit"
  afterTactics job fun _ => fun
    | [] => return json% {value: []}
    | goal :: _ => return json% {value: $(← premisesFor goal limit), goal: $(toString (← ppGoal goal))}

end Worker
