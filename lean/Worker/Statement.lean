import Worker.Session

/-! Reads a proposition, and prints it so that it reads back as itself. -/

namespace Worker
open Lean Elab Meta

/-- Finishes elaboration, and refuses a term with a hole. -/
def settle (term : Expr) : TermElabM Expr := do
  Term.synthesizeSyntheticMVarsNoPostponing
  let term ← instantiateMVars term
  if ← Term.logUnassignedUsingErrorInfos (← getMVars term) then throwAbortTerm
  if term.hasExprMVar then throwError "Lean could not fill in every part of{indentExpr term}"
  return term

private def elabProposition (stx : Syntax) : TermElabM Expr := Term.withoutErrToSorry <| withRef stx do
  let proposition ← settle (← Term.elabTermEnsuringType stx (mkSort .zero))
  let named := (collectLevelParams {} proposition).params.toList
  let proposition ← Term.withLevelNames named (Term.levelMVarToParam proposition)
  if ← MonadLog.hasErrors then throwAbortTerm
  if proposition.hasSorry then throwError "a statement cannot contain `sorry`"
  instantiateMVars proposition

def readStatement (source : Source) (owner : Name) : JobM Expr := within source (owner := owner) do
  if ["theorem ", "lemma ", "example ", "import "].any (source.text.trimAscii.toString.startsWith ·) then
    throwError "give the proposition alone, such as `∀ n : Nat, n + 0 = n`, with no `theorem`, name or `import`"
  elabProposition (← parseTerm source.text)

private def readsBackAs (proposition : Expr) (text : String) : TermElabM Bool := do
  let saved ← Term.saveState
  let named := (collectLevelParams {} proposition).params.toList
  let agrees := Term.withLevelNames named do
    let reread ← elabProposition (← parseTerm text)
    let env ← getEnv
    -- Each `match` gets a definition of its own, which only the kernel sees through.
    pure (reread == proposition) <||> withReducibleAndInstances (isDefEq reread proposition) <||>
      pure (!proposition.getUsedConstants.all env.isImportedConst &&
        Kernel.isDefEq env {} reread proposition matches .ok true)
  try tryCatchRuntimeEx agrees fun _ => pure false finally saved.restore (restoreInfo := true)

/--
Notation hides instances, so `1 + 1 = 0` could stand for a statement about a private `+`. Each style shows more than
the one before, and the first that reads back is used. The last hides nothing.
-/
def showStatement (source : Source) (proposition : Expr) : JobM String := within source do
  let print (flags : List Name) := do
    let common := [`pp.numericTypes, `pp.funBinderTypes, `pp.letVarTypes, `pp.coercions.types, `pp.deepTerms]
    let style := (common ++ flags).foldl (·.setBool · true) (options.insert `pp.maxSteps (.ofNat (1 <<< 30)))
    -- `k.succ` does not read back as a pattern.
    let style := style.setBool `pp.fieldNotation flags.isEmpty
    oneLine <$> withOptions (fun _ => style) (ppExpr proposition)
  for flags in [[], [`pp.proofs], [`pp.proofs, `pp.analyze], [`pp.proofs, `pp.explicit]] do
    let text ← print flags
    for text in [text, s!"open Classical in {text}"] do
      if ← readsBackAs proposition text then return text
  print [`pp.proofs, `pp.all]

def statement (job : Json) : JobM Json := do
  let source ← source job "statement"
  return json% {value: $(← showStatement source (← readStatement source `_statement))}

/-- Without abbreviations, the definitions that `match` made, and the names of universes. -/
private def bare (proposition : Expr) : MetaM Expr := do
  let env ← getEnv
  let names := (collectLevelParams {} proposition).params.toList
  let renumbered := proposition.instantiateLevelParams names (names.mapIdx fun index _ => .param (.num `u index))
  Meta.transform (← deltaExpand renumbered (!env.isImportedConst ·)) fun term => do
    if term.isMData then return .visit term.mdataExpr!
    return (← withReducible (unfoldDefinition? term)).elim .continue .visit

def sameStatement (job : Json) : JobM Json := do
  let (leftSource, rightSource) := (← source job "left", ← source job "right")
  let (left, right) := (← readStatement leftSource `_left, ← readStatement rightSource `_right)
  let agree ← within leftSource do return (← bare left) == (← bare right)
  return json% {value: $agree, left: $(← showStatement leftSource left), right: $(← showStatement rightSource right)}

end Worker
