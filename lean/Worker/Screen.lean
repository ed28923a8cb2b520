import Lean
import Worker.Words

/-! Refuses syntax that is not known to be safe, before any of it is elaborated. -/

namespace Worker
open Lean Elab

private def words : Std.HashSet String := .ofList allowedWords

/-- A token without Latin letters is notation, except for quotations and `∎`, which stands for `try?`. -/
private def isAllowed (token : String) : Bool :=
  if token.any Char.isAlpha then words.contains token else !token.any fun c => c == '`' || c == '∎'

private def literals : List SyntaxNodeKind :=
  [strLitKind, numLitKind, charLitKind, scientificLitKind, interpolatedStrLitKind, `hexnum]

private def isGrouping (kind : SyntaxNodeKind) : Bool :=
  kind == nullKind || kind == groupKind || kind == `patternIgnore || kind.getRoot == `token

private partial def ownTokens (stx : Syntax) : Array Syntax :=
  stx.getArgs.flatMap fun part => if part.isAtom then #[part] else if isGrouping part.getKind then ownTokens part else #[]

private def mentions (names : List String) (name : Name) : Bool :=
  name.eraseMacroScopes.components.any fun part => names.contains (part.toString (escape := false))

private def hasKind (stx : Syntax) (last : String) : Bool :=
  stx.getKind matches .str .. && stx.getKind.getString! == last

/-- Some tactics compile and run the value of a setting, so it must be a plain literal. -/
private partial def isLiteral : Syntax → Bool
  | `($_:num) | `(.$_:ident) | `(.$_:ident [$[$_:num],*]) | `([$[$_:num],*]) => true
  | `($name:ident) => [`true, `false].contains name.getId.eraseMacroScopes
  | `({ $[$names:ident := $values],* }) =>
    values.all (isLiteral ·.raw) && !names.any (mentions compilingSettings ·.getId)
  | _ => false

private def screenSetting (item : Syntax) : TermElabM Unit := do
  if mentions compilingSettings item[1].getId then
    throwErrorAt item "`{item[1].getId}` is not allowed, since it runs compiled code. Try `decide +kernel`."
  if hasKind item "valConfigItem" && !isLiteral item[3] then
    throwErrorAt item[3] "the value of a tactic's setting must be a literal, such as `true`, `100` or `.pos [1]`"

private def advice : String → String
  | "native_decide" => " It runs compiled code. Try `decide +kernel`."
  | "bv_decide" => " It runs compiled code. Try `bv_omega`, `grind` or `decide +kernel`."
  | "inferInstanceAs" => " It compiles a definition. Use `(inferInstance : …)`."
  | "rec" => " It adds a declaration. Use `induction`, or a helper lemma."
  | _ => ""

/-- All that a node can turn into, if macros alone give it its meaning. -/
private def expansions (stx : Syntax) : TermElabM (List Syntax) := do
  let (env, kind) := (← getEnv, stx.getKind)
  unless (Term.termElabAttribute.getEntries env kind).isEmpty do return []
  unless (Tactic.tacticElabAttribute.getEntries env kind).isEmpty do return []
  (macroAttribute.getValues env kind).filterMapM fun expand =>
    try some <$> liftMacroM (expand stx) catch _ => pure none

/-- A library's own macro passes if what it expands to does. `depth` bounds macros within macros. -/
partial def screen (stx : Syntax) (depth := 12) : TermElabM Unit := do
  if stx.isIdent && mentions compilingConstants stx.getId then
    throwErrorAt stx "`{stx.getId}` is not allowed, since it runs compiled code"
  if literals.contains stx.getKind then return
  if ["posConfigItem", "negConfigItem", "valConfigItem"].any (hasKind stx) then screenSetting stx
  stx.getArgs.forM (screen · depth)
  if isGrouping stx.getKind then return
  let tokens := ownTokens stx
  if tokens.any (·.getAtomVal == "set_option") && !allowedOptions.contains stx[1].getId.eraseMacroScopes then
    throwErrorAt stx[1] "this option is not allowed. Those that are: {allowedOptions}"
  if let some token := tokens.find? (!isAllowed ·.getAtomVal.trimAscii.toString) then
    let expanded ← if depth == 0 then pure [] else expansions stx
    let passes ← try expanded.forM (screen · (depth - 1)); pure !expanded.isEmpty catch _ => pure false
    unless passes do throwErrorAt token "`{token.getAtomVal}` is not allowed here.{advice token.getAtomVal}"

end Worker
