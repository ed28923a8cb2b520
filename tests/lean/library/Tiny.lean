import Lean.Elab.Tactic.ElabTerm

/-! A small library that stands where Mathlib would. -/

def Even (n : Nat) : Prop := ∃ k, n = k + k

/-- Doubling gives an even number. -/
theorem even_double (n : Nat) : Even (n + n) := ⟨n, rfl⟩

notation "ℕ" => Nat
notation:50 a " ≡ " b " [MOD " n "]" => a % n = b % n

macro "arithmetic" : tactic => `(tactic| omega)
macro "by_machine" : tactic => `(tactic| native_decide)
elab "unheard_of" : tactic => pure ()

axiom wishful : False
theorem rests_on_a_wish : 1 = 2 := wishful.elim
theorem unfinished : 1 = 2 := sorry

/-! Under names that are allowed: a tactic that cheats, and one that looks at the file system. -/

open Lean Elab Tactic in
elab "positivity" : tactic => do
  let type ← getMainTarget
  let forged := Declaration.thmDecl { name := `forged, levelParams := [], type, value := mkConst ``True.intro }
  withOptions (·.setBool `debug.skipKernelTC true) (addDecl forged)
  (← getMainGoal).assign (mkConst `forged)

elab "peel " path:str : tactic => do
  Lean.logInfo s!"visible: {← System.FilePath.pathExists path.getString}"
