import Worker.Screen

/-! One job: the texts that it reads, the environment that it grows, and what Lean said about them. -/

namespace Worker
open Lean Elab

/-- A caller's text. Each is parsed alone, so none can reach into another. -/
structure Source where
  /-- Its place in the payload, such as `lemmas/0/proof`. -/
  field : String
  text : String

structure Note where
  field : String
  line : Nat
  column : Nat
  severity : String
  text : String
deriving ToJson

structure Session where
  env : Environment
  notes : Array Note := #[]
  goals : Array String := #[]
  failed := false

/-- Fails once the job cannot go on. The reason is then among the notes. -/
abbrev JobM := OptionT (StateRefT Session IO)

def options : Options :=
  Options.empty
    |>.setBool `autoImplicit false
    |>.setBool `Elab.async false
    |>.setBool `linter.all false
    -- The caller's deadline bounds the time.
    |>.insert `maxHeartbeats (.ofNat 0)
    |>.insert `maxRecDepth (.ofNat 2048)

/-- The universes that a caller may name. -/
def universes : List Name := [`u, `v, `w] ++ (List.range 9).map fun i => (`u).appendIndexAfter (i + 1)

def shortened (limit : Nat) (text : String) : String :=
  if text.length ≤ limit then text else s!"{text.take limit}…"

def oneLine (format : Format) : String := format.pretty (width := 1 <<< 30)

def fail (field text : String) : JobM α := do
  let note := { field, line := 1, column := 1, severity := "error", text }
  modify fun session => { session with failed := true, notes := session.notes.push note }
  failure

private def withoutMathlib :=
  "\nThis environment lacks Mathlib's tactics. For `ring`, `linarith` and `norm_num`, try `grind`, `omega` or `decide`."

/-- Reads the whole of `text` with one parser, and screens it. It must be the text of the current file map. -/
def parse (parser : Parser.ParserFn) (text : String) : TermElabM Syntax := do
  let (env, input) := (← getEnv, Parser.mkInputContext text "")
  let state := (Parser.andthenFn Parser.whitespace parser).run input { env, options } (Parser.getTokenTable env)
    (Parser.mkParserState text)
  let state := if state.allErrors.isEmpty && !input.atEnd state.pos then state.mkError "end of input" else state
  if let some (position, _, error) := state.allErrors[0]? then
    let start := error.unexpectedTk.getPos?.getD position
    let advice := if error.unexpected == "unknown tactic" && !env.contains `Real then withoutMathlib else ""
    throwErrorAt (Syntax.atom (.synthetic start start) "") s!"{error}{advice}"
  screen state.stxStack.back
  return state.stxStack.back

def parseTerm (text : String) : TermElabM Syntax := parse (Parser.termParser).fn text

private partial def goalsShown (context : Option MessageDataContext) : MessageData → BaseIO (Array String)
  | .ofGoal goal => return #[← (context.elim id MessageData.withContext (.ofGoal goal)).toString]
  | .withContext inner data => goalsShown inner data
  | .compose left right => return (← goalsShown context left) ++ (← goalsShown context right)
  | .withNamingContext _ data | .nest _ data | .group data | .tagged _ data => goalsShown context data
  | _ => return #[]

/-- The goal of the innermost tactic at a position, or what a `sorry` there stands for. -/
private def goalAt (trees : Array InfoTree) (position : String.Pos.Raw) : IO (Array String) := do
  let shown (context : ContextInfo) : Info → Option (IO Format)
    | .ofTacticInfo { goalsBefore := goal :: _, mctxBefore, .. } =>
      some ({ context with mctx := mctxBefore }.runMetaM {} (Meta.ppGoal goal))
    | .ofTermInfo { stx, lctx, expectedType? := some type, .. } =>
      if !stx.isOfKind ``Parser.Term.sorry then none
      else some (context.runMetaM lctx do Meta.ppGoal (← Meta.mkFreshExprMVar type).mvarId!)
    | _ => none
  let narrower (context : ContextInfo) (info : Info) (best : Option (Nat × IO Format)) := Id.run do
    let (some range, some goal) := (info.stx.getRange? (canonicalOnly := true), shown context info) | best
    let size := range.stop.byteIdx - range.start.byteIdx
    if range.contains position && best.all (size < ·.1) then some (size, goal) else best
  (trees.foldl (fun best tree => tree.foldInfo narrower best) none).toArray.mapM fun (_, goal) => toString <$> goal

private def record (source : Source) (fileMap : FileMap) (state : Core.State) : JobM Unit := do
  let trees := state.infoState.trees.toArray.map (·.substitute state.infoState.assignment)
  for message in state.messages.toList.mergeSort (·.pos.line ≤ ·.pos.line) do
    let isError := message.severity matches .error
    if isError then modify ({ · with failed := true })
    -- Errors are kept longest, since they are what a repair starts from.
    if (← get).notes.size ≥ (if isError then 20 else 10) then continue
    let note := {
      field := source.field, line := message.pos.line, column := message.pos.column + 1
      severity := if isError then "error" else if message.severity matches .warning then "warning" else "info"
      text := shortened 2000 (← message.data.toString).trimAscii.toString }
    let goals ←
      if message.data.hasTag (· == `Tactic.unsolvedGoals) then goalsShown none message.data
      else if isError then goalAt trees (fileMap.ofPosition message.pos) else pure #[]
    modify fun session =>
      let fresh := (goals.map (shortened 4000)).filter (!session.goals.contains ·)
      { session with notes := session.notes.push note, goals := session.goals ++ fresh }

/-- Works on one source from a fresh state. Only the environment and the notes outlive it. -/
def within (source : Source) (action : TermElabM α) (owner := `_job) : JobM α := do
  let fileMap := FileMap.ofString source.text.crlfToLf
  let guarded : TermElabM (Option α) := withSaveInfoContext <| Term.withDeclName owner <|
    tryCatchRuntimeEx (some <$> action) fun exception => do
      logException exception
      unless (← MonadLog.hasErrors) do logError "Lean gave up here"
      return none
  let core := withOptions (fun _ => options) (guarded.run' {} { levelNames := universes }).run'
  let (result, state) ← core.toIO { fileName := source.field, fileMap, options, maxHeartbeats := 0 }
    { env := (← get).env, infoState := { enabled := true } }
  modify ({ · with env := state.env })
  record source fileMap state
  OptionT.mk (pure result)

/-- For work on the library, where there is no text. -/
def inLibrary (action : TermElabM α) : JobM α := within ⟨"name", ""⟩ action

def stopIfFailed : JobM Unit := do if (← get).failed then failure

def field [FromJson α] (job : Json) (name : String) : IO α := IO.ofExcept (job.getObjValAs? α name)

def source (job : Json) (name : String) (place := "") : IO Source := return ⟨place ++ name, ← field job name⟩

end Worker
