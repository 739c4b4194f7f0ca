/* What a patch, a load or an arrival does to nested steps, variables, triggers and `finally`. */
#include "patching.h"

#define PAY(name, amount) name ": {modifiers: {attribute: Gold, add: " amount "}}"
#define PAYMENTS PAY("Pay", "1") ", " PAY("Ten", "10") ", " PAY("Give", "caller.Prize")
#define A(keys) "effects: {" PAYMENTS "}\nabilities: {A: {" keys "}}"
#define E(keys) "effects: {" PAYMENTS ", E: {duration: 9, " keys "}}"
#define GIVE(formula) "{apply: Give, caller: {Prize: " formula "}}"
/* A patch is written with the signs for less and more, so conditions here use these. */
#define BELOW " ≤ "
#define ABOVE " ≥ "
#define NO_PLACE "a run cannot go on from its"

TEST(a_run_in_a_loop_goes_on_with_its_round) {
    CHECK_PATCHES({A("steps: {repeat: 4, every: 1, steps: " GIVE("index") "}"),
                   "use A, wait 1.5, patch", AS_OLD},
                  {A("steps: {repeat: 4, every: <2|1>, steps: {apply: Pay}}"),
                   "use A, wait 0.5, patch", AS_NEW},
                  {A("steps: [<|{cue: Go}, >{repeat: 4, every: 1, steps: " GIVE(
                       "index") "}<|, {apply: Ten}>]"),
                   "use A, wait 1.5, patch", AS_NEW},
                  {A("steps: {repeat: 3, every: 1, steps: [{apply: Pay}<|, {apply: Ten}>]}"),
                   "use A, wait 0.5, patch, wait 5", SHOWS, "Gold 23;"},
                  {A("steps: {repeat: <3|9>, every: 1, steps: {apply: Pay}}"),
                   "use A, wait 1.5, patch", AS_OLD},
                  {A("steps: {repeat: 3, steps: [{apply: Pay}, <{wait: 1}|{cue: Go}>]}"),
                   "use A, wait 1.5, patch", SHOWS, "Gold 3;"});
}

TEST(a_run_is_not_moved_into_or_out_of_a_loop_or_given_anothers_counters) {
    CHECK_PATCHES(
        {A("steps: <[{wait: 1}, {apply: Pay}]|{repeat: 3, steps: [{wait: 1}, {apply: Pay}]}>"),
         "use A, wait 0.5, patch, wait 9", SHOWS, "Gold 3;"},
        {A("steps: <{repeat: 3, steps: [{wait: 1}, {apply: Pay}]}|[{wait: 1}, {apply: Pay}]>"),
         "use A, wait 1.5, patch", REFUSED, NO_PLACE},
        {A("steps: {repeat: <forever|5>, every: 1, steps: {apply: Pay}}"), "use A, wait 1.5, patch",
         REFUSED, NO_PLACE},
        {A("steps: [<|{repeat: 2, steps: {cue: Go}}, >{repeat: 4, every: 1, steps: {apply: Pay}}]"),
         "use A, wait 1.5, patch", REFUSED, NO_PLACE});
}

#define ARM(deed) "[{wait: 1}, {apply: " deed "}]"

TEST(a_run_stays_on_its_side_of_a_branch) {
    CHECK_PATCHES(
        {A("steps: {if: Mana" ABOVE "<5|500>, then: " ARM("Pay") ", else: " ARM("Ten") "}"),
         "use A, wait 0.5, patch", AS_OLD},
        {A("steps: [<|{wait: 0}, >{if: Lit, then: " ARM("Pay") ", else: " ARM("Ten") "}]"),
         "use A, wait 0.5, patch", AS_OLD},
        {A("steps: {if: Lit, then: [{apply: Pay}<|, {wait: 1}>], else: " ARM("Ten") "}"),
         "use A, wait 0.5, patch", AS_NEW},
        {A("steps: {if: '<|!>Lit', then: " ARM("<Pay|Ten>") ", else: " ARM("<Ten|Pay>") "}"),
         "use A, wait 0.5, patch", REFUSED, NO_PLACE},
        {A("steps: [{wait_event: Go, timeout: 1, else: {apply: Ten}}<|, {apply: Pay}>]"),
         "use A, wait 0.5, patch", AS_NEW});
}

#define FIND "{find: sphere, radius: 1, into: near, remember: struck}"

TEST(a_patch_may_add_a_find_ahead_of_a_run_and_not_behind_it) {
    CHECK_PATCHES(
        {A("steps: [{wait: 1}, <|" FIND ", >{apply: Pay}]"), "use A, wait 0.5, patch", AS_NEW},
        {A("steps: [<|" FIND ", >{wait: 1}, {apply: Pay}]"), "use A, wait 0.5, patch", REFUSED,
         NO_PLACE});
}

TEST(a_run_that_stays_follows_its_stay) {
    CHECK_PATCHES(
        {A("steps: [<|{wait_press: 1}, >{apply: Pay}, stay]"), "use A, patch", AS_OLD},
        {A("steps: [{apply: Pay}, <stay|{wait: 1}, {apply: Ten}>]"), "use A, patch", AS_NEW},
        {A("steps: [{apply: Pay}, <stay|{wait_press: 2}>]"), "use A, patch", AS_NEW},
        {A("triggers: {kind: event, steps: {apply: Pay}}<|, steps: [{cue: Go}, stay]>"),
         "use A, patch, send Go", AS_NEW});
}

TEST(a_run_never_reads_a_local_that_it_has_not_made) {
    CHECK_PATCHES(
        {A("steps: [{let: {x: Mana}}, {wait: 1}, <|{cue: Go}, >" GIVE("x") "]"),
         "use A, set Mana 3, patch", AS_NEW},
        {A("steps: [{wait: 1}, <|{let: {x: 7}}, >" GIVE("<7|x>") "]"), "use A, patch", AS_NEW},
        {A("steps: [{apply: Pay}, {let: {<x|y>: 7}}, {wait: 1}, " GIVE("<x|y>") "]"),
         "use A, patch", REFUSED, NO_PLACE});
}

#define ON_GO(steps) "{kind: event, tags: Go, steps: " steps "}"
#define COUNTS "triggers: " ON_GO("{set: n, to: n + 1}")
#define SHOWS_N(formula) "modifiers: {attribute: Gold, add: " formula "}"

TEST(a_patch_leaves_variables_as_they_are_and_starts_new_ones) {
    CHECK_PATCHES(
        {E("variables: {n: <1|50>}, " COUNTS ", " SHOWS_N("n")), "apply E, send Go, patch", AS_OLD},
        {E("variables: {<|m: 5, >n: source.Mana}, " COUNTS ", " SHOWS_N("n<| + m>")),
         "apply E, send Go, set Mana 1, patch, send Go", AS_NEW},
        {E("variables: {<m: 5, |>n: 1}, " COUNTS ", " SHOWS_N("n")), "apply E, send Go, patch",
         AS_OLD},
        {A("variables: {n: <1|50>}, " COUNTS ", steps: [{wait: 1}, " GIVE("n") "]"),
         "use A, send Go, patch", AS_OLD},
        {A("variables: {<|m: Mana / 2, >n: 1}, " COUNTS
           ", steps: [{wait: 1}, " GIVE("n<| + m>") "]"),
         "use A, send Go, patch", AS_NEW});
}

#define ONCE(when, deed) "{if: Health" BELOW when ", max: 1, steps: {apply: " deed "}}"

TEST(a_trigger_keeps_its_count_and_its_gap_among_others_that_come_go_and_move) {
    CHECK_PATCHES({E("triggers: [<|" ONCE("20", "Ten") ", >" ONCE("50", "Pay") "]"),
                   "apply E, set Health 40, patch, set Health 90, set Health 10", AS_NEW},
                  {E("triggers: [<" ONCE("50", "Pay") ", |>" ONCE("20", "Ten") "]"),
                   "apply E, set Health 40, patch, set Health 10", AS_OLD},
                  {E("triggers: [<" ONCE("50", "Pay") ", " ONCE("20", "Ten") "|" ONCE(
                       "25", "Ten") ", " ONCE("60", "Pay") ">]"),
                   "apply E, set Health 40, patch, set Health 90, set Health 10", AS_NEW},
                  {E("triggers: " ONCE("50", "<Pay|Ten>")),
                   "apply E, set Health 40, patch, set Health 90, set Health 10", AS_OLD},
                  {A("triggers: [<|{kind: event, tags: Stop, gap: 1, steps: {apply: Ten}}, >"
                     "{kind: event, tags: Go, gap: 5, steps: {apply: Pay}}]"),
                   "use A, send Go, patch, send Stop, send Go, wait 5, send Go", AS_NEW});
}

TEST(a_patch_that_makes_a_condition_true_fires_its_trigger_once) {
    CHECK_PATCHES(
        {E("triggers: {if: Health" BELOW "<50|100>, steps: {apply: Pay}}"), "apply E, patch",
         AS_NEW},
        {E("triggers: {if: Health" BELOW "<150|100>, steps: {apply: Pay}}"), "apply E, patch",
         AS_NEW},
        {E("grants_tags: Lit<|, until: Mana" ABOVE "5>"), "apply E, patch", AS_NEW},
        {A("owns_tags: Lit, steps: stay<|, until: Mana" ABOVE "5>"), "use A, patch", AS_NEW});
}

static void give_up_on_what_is_lost(const char *form, const char *line) {
    start_version(form, false);
    play_line(line);
    gas_blob *save = new_blob();
    assert_ok(gas_save_world(world, save));
    start_version(form, true);
    assert_int_not_equal(load(world, save), GAS_OK);
    assert_ok(
        gas_load_world(world, save->data, save->size, &(gas_load_desc){.drop_unknown = true}));
    assert_ok(gas_world_validate(world));
}

TEST(a_run_that_is_given_up_runs_its_finally) {
    give_up_on_what_is_lost(A("steps: {repeat: <forever|5>, every: 1, steps: {apply: Pay}}, "
                              "finally: {if: event.cancelled, apply: Ten}"),
                            "use A");
    assert_int_equal(running(hero, "A"), 0);
    advance(5);
    assert_true(value(hero, "Gold") == 11);
}

TEST(an_effect_that_is_given_up_runs_its_finally) {
    give_up_on_what_is_lost(
        E("modifiers: {attribute: Mana, add: <1|caller.Prize>}, finally: {apply: Ten}"), "apply E");
    assert_int_equal(stacks(hero, "E"), 0);
    advance(10);
    assert_true(value(hero, "Gold") == 10);
}

TEST(a_trigger_that_a_patch_adds_counts_moves_from_where_the_actor_is) {
    static const char FORM[] = E("grants_tags: Lit<|, until: moved>");
    start_version(FORM, false);
    place(hero, 3, 4);
    apply(hero, "E");
    assert_ok(carry_over(&(patch_row){FORM}, BY_WORLD));
    place(hero, 3, 4);
    assert_true(has(hero, "Lit"));
    place(hero, 0, 0);
    assert_false(has(hero, "Lit"));
}

TEST(a_new_level_is_heard_by_a_condition) {
    start_version(E("triggers: {if: level == 3, steps: {apply: Pay}}"), false);
    assert_ok(gas_set_effect_level(world, apply(hero, "E").active_effect, 3));
    assert_true(value(hero, "Gold") == 1);
}

TEST(an_actor_that_arrives_alone_hears_the_actors_that_are_there) {
    start_version(E("triggers: [{kind: event, on: source, steps: {apply: Pay}}, "
                    "{if: source.Mana == 7, steps: {apply: Ten}}]"),
                  false);
    apply_from(orc, hero, "E");
    gas_blob *save = new_blob();
    assert_ok(gas_save_actor(world, hero, save));
    for (int is_copy = 0; is_copy <= 1; is_copy++) {
        gas_world *level = another_world(NULL);
        const gas_actor local_orc = spawn(level, ORC);
        assert_ok(gas_set_base(level, local_orc, ATTRIBUTE("Mana"), 7));
        const gas_actor arrived = is_copy ? gas_actor_copy(level, world, hero)
                                          : gas_load_actor(level, save->data, save->size, NULL);
        assert_true(gas_value(level, arrived, ATTRIBUTE("Gold")) == 10);
        assert_ok(gas_send_event(level, local_orc, &(gas_event){TAG("Go")}));
        assert_true(gas_value(level, arrived, ATTRIBUTE("Gold")) == 11);
        assert_ok(gas_world_validate(level));
    }
}

TEST(each_application_of_a_kept_spec_starts_its_own_variables_even_after_a_load) {
    static const char FORM[] = E("variables: {n: source.Mana}, " COUNTS ", " SHOWS_N("n"));
    start_version(FORM, false);
    const gas_effect_spec spec =
        gas_make_effect_spec(world, orc, EFFECT("E"), &(gas_apply_desc){.source = orc});
    assert_ok(gas_apply_effect_spec(world, hero, spec, NULL, NULL));
    send(hero, "Go", hero);
    assert_ok(carry_over(&(patch_row){FORM}, BY_WORLD));
    assert_ok(gas_apply_effect_spec(world, hero, spec, NULL, NULL));
    assert_true(value(hero, "Gold") == 201);
}

TEST(a_patch_does_not_bring_back_a_firing_that_was_cut) {
    static const char FORM[] = E(
        "triggers: [{if: Mana == 100, steps: [{apply: Pay}, {change: Mana, to: 0}, {send: Go}]},\n"
        "  {kind: event, steps: {change: Mana, to: 100}}]");
    start_version(FORM, false);
    assert_status(gas_apply(world, hero, EFFECT("E"), NULL, NULL), GAS_ERROR_RUNAWAY);
    const double paid = value(hero, "Gold");
    assert_ok(carry_over(&(patch_row){FORM}, BY_WORLD));
    assert_true(value(hero, "Gold") == paid);
}
