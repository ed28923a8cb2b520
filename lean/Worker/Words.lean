/-! The keywords and options that a caller may write. None runs the caller's code or declares anything. -/

namespace Worker

private def split (text : String) : List String :=
  (text.replace "\n" " ").splitOn " " |>.filter (· != "")

private def terms := split "
  Prop Sort Type by calc else exists forall from fun generalizing have haveI if imax in let letI
  let_fun match matches max mod_cast motive nat_lit nofun nomatch show sorry suffices then with bif
  open hiding renaming scoped set_option true false
  do for mut return break continue unless s! #v["

private def tactics := split "
  ac_nf ac_nf0 ac_rfl admit all_goals and_intros any_goals apply apply? apply_assumption apply_ext_theorem
  apply_mod_cast apply_rfl apply_rules assumption assumption_mod_cast at bv_omega by_cases case case' cases cbv change
  classical clear clear_value congr constructor contradiction decide decide_cbv delta disch discharger done dsimp
  dsimp! dsimp? eq_refl erw exact exact? exact_mod_cast exfalso expose_names ext ext1 extract_lets fail
  fail_if_success false_or_by_contra first focus fun_cases fun_induction funext generalize get_elem_tactic
  guard_expr guard_hyp guard_target have' induction infer_instance injection injections intro intros iterate left
  let' let_to_have lift_lets next norm_cast obtain omega only push_cast rcases refine refine' refine_lift rename
  rename_i repeat repeat' repeat1' replace revert rewrite rfl rfl' right rintro rotate_left rotate_right rw rw?
  rw_mod_cast rwa show_term simp simp! simp? simp_all simp_all! simp_all? simp_wf simpa simpa! simpa? skip solve
  solve_by_elim specialize split stop subst subst_eqs subst_vars symm symm_saturate trace trace_state trivial try
  unfold unhygienic using using! with_reducible with_reducible_and_instances with_unfolding_all"

private def conv := split "
  conv conv' arg args enter lhs rhs occs pattern reduce simp_match tactic tactic' whnf zeta"

private def grind := split "
  grind grind? grind_linarith grind_order grobner cutsat lia ac approx cases? cases_next eager finish finish? funCC
  gen inj instantiate linarith mbtc ring use usr"

/-- Tactics of Mathlib and of the libraries that it imports. -/
private def mathlib := split "
  Sort* Type* abel abel_nf absurd aesop algebraize apply_fun assumption' beta_reduce bound by_cases! by_contra
  by_contra! cancel_denoms cases' casesm choose choose! clear! compute_degree compute_degree! congr! congrm
  constructorm continuity contrapose contrapose! conv_lhs conv_rhs convert convert_to exacts existsi exp fapply
  fconstructor field field_simp filter_upwards fin_cases finiteness fun_prop gcongr generalize_proofs grw group
  induction' inhabit interval_cases itauto lift linarith! linear_combination match_scalars measurability mod_cases
  module monicity mono nlinarith nlinarith! noncomm_ring nontriviality norm norm_num norm_num1 nth_rewrite nth_rw order
  peel positivity pull push push_neg qify reduce_mod_char rel rify ring! ring1 ring_nf ring_nf! rsuffices set set!
  simp_rw split_ands split_ifs subsingleton swap tauto tfae_finish tfae_have to trans use! wlog wlog! zify
  pick_goal on_goal"

def allowedWords : List String := terms ++ tactics ++ conv ++ grind ++ mathlib

/-- Options that only move a limit. -/
def allowedOptions : List Lean.Name :=
  [`maxRecDepth, `maxHeartbeats, `exponentiation.threshold, `synthInstance.maxHeartbeats, `synthInstance.maxSize]

/--
Names that make Lean run compiled code, as a setting of a tactic or as a constant. `autoParam` runs the syntax that a
definition evaluates to, so no allowed word may compile a definition of the caller's, as `inferInstanceAs` does.
-/
def compilingSettings : List String := ["native", "try?"]
def compilingConstants : List String :=
  ["autoParam", "reduceBool", "reduceNat", "ofReduceBool", "ofReduceNat", "trustCompiler"]

end Worker
