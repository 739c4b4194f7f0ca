#include "../support/stage.h"

static void count_runs(gas_activation *act) {
    note("%d", act->state ? ++*(int *)act->state : 0);
    gas_wait_delay(act, GAS_SECOND, GAS_THEN_END);
}

static void note_end(gas_activation *act, gas_end_reason reason) {
    note("%s:%d", gas_end_reason_name(reason), act->state ? *(int *)act->state : 0);
}

static void define_counter(const char *name, gas_ability_desc desc) {
    if (!defs) open_defs(NULL);
    desc.name = name;
    desc.activate = count_runs;
    desc.end = note_end;
    if (desc.instancing != GAS_NOT_INSTANCED) desc.state.size = sizeof(int);
    assert_ok(gas_define_ability(defs, &desc));
}

TEST(state_is_kept_per_actor_fresh_per_execution_and_absent_when_not_instanced) {
    define_counter("Actor", (gas_ability_desc){0});
    define_counter("Execution", (gas_ability_desc){.instancing = GAS_PER_EXECUTION});
    define_counter("None", (gas_ability_desc){.instancing = GAS_NOT_INSTANCED});
    start("");
    for (int i = 0; i < 3; i++) {
        activate(hero, "Actor", OWNER);
        assert_int_equal(activate(hero, "Actor", OWNER), GAS_REFUSED_ALREADY_RUNNING);
        advance(1);
    }
    assert_notes("1 finished:1 2 finished:2 3 finished:3");
    for (int i = 0; i < 3; i++)
        assert_false(activate(hero, "Execution", OWNER) || activate(hero, "None", OWNER));
    assert_notes("1 0 1 0 1 0");
    assert_int_equal(running(hero, "Execution") + running(hero, "None"), 6);
}

TEST(a_run_ends_once_and_its_end_callback_gets_the_reason_with_its_state) {
    define_counter("Run", (gas_ability_desc){
                              .retrigger = true, .cancelled_by = "Stunned", .owns_tags = "Busy"});
    start("tags: [Stunned, Busy]");
    activate(hero, "Run", OWNER);
    activate(hero, "Run", OWNER);
    assert_int_equal(gas_tag_count(world, hero, TAG("Busy")), 1);
    gas_add_tag(world, hero, TAG("Stunned"));
    assert_int_equal(activate(hero, "Run", OWNER), GAS_REFUSED_BLOCKED_BY_TAGS);
    gas_remove_tag(world, hero, TAG("Stunned"));
    activate(hero, "Run", OWNER);
    gas_revoke(world, gas_find_spec(world, hero, ABILITY("Run")));
    assert_false(has(hero, "Busy"));
    activate(hero, "Run", OWNER);
    gas_actor_destroy(world, hero);
    advance(5);
    assert_notes("1 retriggered:1 2 cancelled:2 3 revoked:3 1 actor_destroyed:1");
}

static bool no(gas_activation *act) {
    (void)act;
    return false;
}

TEST(a_refusal_gives_every_reason_changes_nothing_and_is_explained) {
    open_defs(NULL);
    gas_define_ability(
        defs,
        &(gas_ability_desc){"All", .tags = "Spell", .required = "Armed", .blocked_by = "Wet",
                            .source_required = "Armed", .target_required = "!Wet",
                            .cost = GAS_COSTS({"Mana", GAS_VALUE(30)}, {"Mana", GAS_VALUE(30)}),
                            .cooldown_tags = "Tired", .can_activate = no});
    start("tags: [Spell, Armed, Wet, Tired]\n"
          "attribute_sets: {Stats: {Mana: {base: 55, min: 5}}}\n"
          "effects: {Rest: {duration: 2, grants_tags: Tired}}\n"
          "abilities: {Hush: {blocks: Spell, steps: {wait: 9}}}");
    gas_attempt attempt;
    assert_rejected(gas_activate(world, hero, ABILITY("All"), NULL, &attempt), GAS_REFUSED,
                    "refused: not_granted");
    const gas_ability_spec spec = grant(hero, "All");
    gas_add_tag(world, hero, TAG("Wet"));
    apply(hero, "Rest");
    activate(hero, "Hush", OWNER);
    assert_rejected(gas_activate_spec(world, spec, NULL, NULL), GAS_REFUSED,
                    "missing_tags, blocked_by_tags, blocked_by_ability, cooldown, cost, custom");
    char text[600];
    gas_explain_activation(world, spec, &(gas_activate_desc){hero, .source = orc}, text,
                           sizeof text);
    assert_string_equal(text, "missing_tags: the owner does not meet Armed\n"
                              "blocked_by_tags: the owner has Wet\n"
                              "blocked_by_ability: running ability 'Hush' blocks it\n"
                              "source_tags: the source does not meet Armed\n"
                              "target_tags: the target does not meet !Wet\n"
                              "cooldown: 2 left\n"
                              "cost: it needs 60 Mana, and the owner can spend 50\n"
                              "custom: its can_activate says no\n");
    gas_check check;
    assert_ok(gas_check_activation(world, spec, NULL, &check));
    assert_true(check.blocking_ability.id == ABILITY("Hush").id &&
                check.cooldown_left == 2 * GAS_SECOND && check.available == 50);
}

static void look_around(gas_activation *act) {
    note("%d %zu", has(act->actor, "Busy"), gas_running(act->world, act->actor, (gas_ability){0}));
}

TEST(tags_and_cancels_come_before_the_body_and_a_blocking_tag_stops_no_run) {
    open_defs(NULL);
    gas_define_ability(defs, &(gas_ability_desc){"Solo", GAS_PER_EXECUTION, .tags = "Move.Solo",
                                                 .cancels = "Move", .owns_tags = "Busy",
                                                 .blocked_by = "Wet", .activate = look_around});
    start("tags: [Move.Solo, Busy, Wet]\nabilities: {Walk: {tags: Move, steps: {wait: 9}}}");
    activate(hero, "Walk", OWNER);
    activate(hero, "Solo", OWNER);
    activate(hero, "Solo", OWNER);
    gas_add_tag(world, hero, TAG("Wet"));
    assert_notes("1 1 1 1");
    assert_int_equal(running(hero, "Solo"), 1);
}

static void relent(gas_activation *act, const gas_task_result *result) {
    (void)result;
    gas_set_cancellable(act, true);
}

static void insist(gas_activation *act) {
    gas_set_cancellable(act, false);
    gas_wait_delay(act, GAS_SECOND, relent);
}

TEST(a_run_can_decline_to_be_cancelled_but_not_to_be_revoked) {
    open_defs(NULL);
    gas_define_ability(defs,
                       &(gas_ability_desc){"Insist", .retrigger = true, .cancelled_by = "Stunned",
                                           .activate = insist, .end = note_end,
                                           .callbacks = GAS_CALLBACKS(relent)});
    start("tags: Stunned");
    activate(hero, "Insist", OWNER);
    assert_status(gas_cancel_run(world, gas_next_run(world, hero, (gas_ability){0}, (gas_run){0})),
                  GAS_REFUSED);
    assert_int_equal(activate(hero, "Insist", OWNER), GAS_REFUSED_ALREADY_RUNNING);
    gas_add_tag(world, hero, TAG("Stunned"));
    assert_notes("");
    advance(1);
    activate(orc, "Insist", OWNER);
    gas_revoke(world, gas_find_spec(world, orc, ABILITY("Insist")));
    assert_notes("cancelled:0 revoked:0");
}

static void turn_on_itself(gas_activation *act) {
    gas_wait_delay(act, GAS_SECOND, GAS_THEN_END);
    *(int *)act->state = (int)act->level;
    if (act->level == 1) gas_end(act);
    if (act->level == 2) gas_revoke(act->world, act->spec);
    if (act->level == 3) gas_actor_destroy(act->world, act->actor);
    assert_true(gas_has_ended(act));
    assert_status(gas_commit(act), GAS_REFUSED);
    assert_false(gas_wait_delay(act, 1, NULL).serial);
    assert_ok(gas_end(act));
    note("back:%d", *(int *)act->state);
}

TEST(a_body_can_end_its_run_revoke_its_spec_or_destroy_its_actor) {
    open_defs(NULL);
    gas_define_ability(defs,
                       &(gas_ability_desc){"Self", .owns_tags = "Busy", .activate = turn_on_itself,
                                           .end = note_end, .state = GAS_STATE(int)});
    start("tags: Busy");
    for (int level = 1; level <= 3; level++)
        assert_ok(gas_activate_spec(
            world, gas_grant(world, hero, ABILITY("Self"), &(gas_grant_desc){level}), NULL, NULL));
    advance(2);
    assert_notes("back:1 finished:1 back:2 revoked:2 back:3 actor_destroyed:3");
    assert_int_equal(errors, 0);
}

static void start_another(gas_activation *act) {
    note("%s", gas_status_name(gas_activate(act->world, act->actor, ABILITY("Next"), NULL, NULL)));
    note("%d", gas_world_role(act->world));
}

TEST(activating_from_a_reaction_gives_the_verdict_and_the_body_runs_in_its_turn) {
    define_counter("Next", (gas_ability_desc){0});
    gas_define_ability(defs, &(gas_ability_desc){"First", .activate = start_another});
    start("");
    grant(hero, "Next");
    gas_set_role(world, GAS_REPLAYING);
    activate(hero, "First", OWNER);
    assert_notes("GAS_OK 2 1");
}

TEST(specs_have_levels_and_extra_tags_and_are_activated_and_cancelled_by_tag) {
    start("tags: [Spell.Fire, Extra]\n"
          "attribute_sets: {Stats: {N: 0}}\n"
          "curves: {L: {keys: {0: 0, 9: 9}}}\n"
          "effects: {Add: {modifiers: {attribute: N, add: {curve: L}}}}\n"
          "abilities: {Fire: {tags: Spell.Fire, steps: [{apply: Add, to: self}, {wait: 1}]}}");
    gas_tag_container extra = {0};
    gas_tags_add(gas_defs_tags(defs), &extra, TAG("Extra"));
    const gas_ability_spec first = grant(hero, "Fire");
    gas_grant(world, hero, ABILITY("Fire"), &(gas_grant_desc){5, .tags = &extra});
    gas_set_spec_level(world, first, 2);
    assert_int_equal(gas_activate_tagged(world, hero, QUERY("Spell"), NULL), 2);
    assert_near(value(hero, "N"), 7);
    assert_int_equal(gas_cancel_tagged(world, hero, QUERY("Extra")), 1);
    assert_int_equal(activate(hero, "Fire", OWNER), GAS_REFUSED_ALREADY_RUNNING);
}

TEST(granted_for_one_run_it_goes_when_that_ends_and_cannot_be_kept_by_overlapping_runs) {
    start("tags: Wet\n"
          "abilities: {Scroll: {instancing: per_execution, blocked_by: Wet, steps: {wait: 1}}}");
    assert_ok(gas_activate_once(world, hero, ABILITY("Scroll"), 1, NULL, NULL));
    assert_int_equal(activate(hero, "Scroll", OWNER), GAS_REFUSED_NOT_GRANTED);
    advance(1);
    assert_int_equal(gas_granted(world, hero, ABILITY("Scroll")), 0);
    gas_add_tag(world, hero, TAG("Wet"));
    assert_rejected(gas_activate_once(world, hero, ABILITY("Scroll"), 1, NULL, NULL), GAS_REFUSED,
                    "blocked_by_tags");
}

TEST(a_set_is_granted_and_revoked_as_one_and_takes_back_only_its_own_share_of_an_effect) {
    start("tags: Armed\n"
          "effects: {Grip: {duration: infinite, stacking: {limit: 1}, grants_tags: Armed}}\n"
          "abilities: {Fire: {requires: Armed, steps: {wait: 9}}, "
          "Glow: {trigger: granted, steps: {wait: 99}}}\n"
          "ability_sets: {Rifle: {abilities: [{ability: Fire, input: trigger, level: 3}, Glow], "
          "effects: Grip}}");
    const gas_ability_set rifle = gas_find_ability_set(defs, "Rifle", NULL);
    const gas_granted_set first =
        gas_grant_set(world, hero, rifle, &(gas_grant_desc){.source_key = 77});
    const gas_granted_set second = gas_grant_set(world, hero, rifle, NULL);
    press(hero, "trigger");
    gas_spec_info info;
    gas_read_spec(world, gas_find_spec(world, hero, ABILITY("Fire")), &info);
    assert_true(info.level == 3 && info.source_key == 77 && info.held &&
                gas_running(world, hero, (gas_ability){0}) == 4);
    gas_revoke_set(world, first);
    assert_true(has(hero, "Armed") && gas_running(world, hero, (gas_ability){0}) == 2);
    gas_revoke_set(world, second);
    assert_false(has(hero, "Armed") || gas_granted(world, hero, (gas_ability){0}));
}

static void take_the_body(gas_activation *act) {
    note("%d", (int)gas_owner_avatar(act));
}

TEST(the_component_outlives_a_body_and_a_new_avatar_cancels_only_runs_that_asked_for_it) {
    open_defs(NULL);
    gas_define_ability(defs,
                       &(gas_ability_desc){"Climb", .activate = take_the_body, .end = note_end});
    start("abilities: {Think: {cooldown: 5, steps: {wait: 9}}}");
    activate(hero, "Think", OWNER);
    activate(hero, "Climb", OWNER);
    gas_set_avatar(world, hero, HERO);
    gas_set_avatar(world, hero, 900);
    activate(hero, "Climb", OWNER);
    assert_notes("1 cancelled:0 900");
    assert_true(running(hero, "Think") && gas_cooldown_of(world, hero, ABILITY("Think")).left &&
                gas_actor_key(world, hero) == HERO);
}

TEST(finding_a_spec_passes_over_one_that_is_lapsing) {
    start("abilities: {Slow: {steps: {wait: 1}}}");
    assert_ok(gas_activate_once(world, hero, ABILITY("Slow"), 1, NULL, NULL));
    assert_true(gas_find_spec(world, hero, ABILITY("Slow")).serial);
    const gas_ability_spec lasting = gas_grant(world, hero, ABILITY("Slow"), NULL);
    assert_true(gas_find_spec(world, hero, ABILITY("Slow")).serial == lasting.serial);
}
