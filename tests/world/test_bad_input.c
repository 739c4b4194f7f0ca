#include "../support/stage.h"

static const char CONTENT[] = "tags: A\n"
                              "clocks: Turn\n"
                              "attribute_sets: {Stats: {Health: 1}, Other: {Mana: 1}}\n"
                              "effects: {Long: {duration: 5}, Hit: {}}\n"
                              "abilities: {Wait: {input: go, steps: [{wait: 1}]}}";

TEST(zero_stale_and_foreign_handles_are_told_apart) {
    start(CONTENT);
    const gas_active_effect effect = apply(orc, "Long").active_effect;
    const gas_ability_spec spec = grant(hero, "Wait");
    gas_attempt attempt;
    gas_activate_spec(world, spec, NULL, &attempt);
    gas_revoke(world, spec);
    gas_actor_destroy(world, orc);
    assert_rejected(gas_add_tag(world, (gas_actor){0}, TAG("A")), GAS_ERROR_ZERO_HANDLE,
                    "actor handle is zero");
    assert_rejected(gas_has_tag(world, orc, TAG("A")), GAS_ERROR_STALE_HANDLE, "destroyed");
    assert_rejected(gas_has_tag(world, hero, (gas_tag){0}), GAS_ERROR_ZERO_HANDLE, "tag is zero");
    assert_rejected(gas_add_tag(world, hero, (gas_tag){1, 1, 12345}), GAS_ERROR_FOREIGN_HANDLE,
                    "other definitions");
    assert_rejected(gas_apply(world, hero, (gas_effect){0}, NULL, NULL), GAS_ERROR_ZERO_HANDLE,
                    "effect handle is zero");
    assert_rejected(gas_apply(world, hero, (gas_effect){ABILITY("Wait").id}, NULL, NULL),
                    GAS_ERROR_INVALID, "'Wait' is no effect");
    assert_rejected(gas_apply(world, hero, (gas_effect){EFFECT("Hit").id ^ 1ULL << 40}, NULL, NULL),
                    GAS_ERROR_FOREIGN_HANDLE, "other definitions");
    assert_rejected(gas_apply(world, hero, EFFECT("Hit"), &(gas_apply_desc){.source = orc}, NULL),
                    GAS_ERROR_STALE_HANDLE, "destroyed");
    assert_rejected(gas_remove_effect(world, effect), GAS_ERROR_STALE_HANDLE,
                    "actor has been destroyed");
    assert_rejected(gas_revoke(world, spec), GAS_ERROR_STALE_HANDLE,
                    "ability spec no longer exists");
    assert_rejected(gas_cancel_run(world, attempt.run), GAS_ERROR_STALE_HANDLE,
                    "run no longer exists");
    assert_rejected(gas_cancel_run(world, (gas_run){0}), GAS_ERROR_ZERO_HANDLE,
                    "run handle is zero");
    assert_rejected(gas_value(world, hero, ATTRIBUTE("Mana")), GAS_ERROR_MISSING,
                    "no attribute 'Other.Mana'");
    assert_int_equal(errors, 13);
}

TEST(numbers_that_are_not_finite_are_refused_where_they_enter) {
    start(CONTENT);
    const gas_active_effect effect = apply(hero, "Long").active_effect;
    assert_rejected(gas_set_base(world, hero, ATTRIBUTE("Health"), NAN), GAS_ERROR_BAD_NUMBER,
                    "base is NaN");
    assert_rejected(
        gas_apply(world, hero, EFFECT("Hit"), &(gas_apply_desc){.level = INFINITY}, NULL),
        GAS_ERROR_BAD_NUMBER, "level is infinite");
    assert_rejected(gas_apply(world, hero, EFFECT("Hit"),
                              &(gas_apply_desc){.callers = GAS_CALLERS({TAG("A"), NAN})}, NULL),
                    GAS_ERROR_BAD_NUMBER, "caller value");
    assert_rejected(gas_advance(world, gas_seconds(NAN)), GAS_ERROR_BAD_NUMBER, "step is NaN");
    assert_rejected(gas_advance(world, -1), GAS_ERROR_BAD_NUMBER, "step is negative");
    assert_rejected(gas_set_rate(world, hero, -1), GAS_ERROR_BAD_NUMBER, "rate");
    assert_rejected(gas_shift_time_left(world, effect, gas_seconds(NAN)), GAS_ERROR_BAD_NUMBER,
                    "shift");
    assert_rejected(gas_set_effect_level(world, effect, NAN), GAS_ERROR_BAD_NUMBER, "level");
    assert_rejected(gas_send_event(world, hero, &(gas_event){TAG("A"), .magnitude = NAN}),
                    GAS_ERROR_BAD_NUMBER, "magnitude");
    assert_rejected(gas_set_position(world, hero, (gas_vec3){NAN, 0, 0}), GAS_ERROR_BAD_NUMBER,
                    "position");
    assert_rejected(gas_set_aim(world, hero, &(gas_target){.point = {0, INFINITY, 0}}),
                    GAS_ERROR_BAD_NUMBER, "not finite");
    assert_rejected(gas_grant(world, hero, ABILITY("Wait"), &(gas_grant_desc){NAN}),
                    GAS_ERROR_BAD_NUMBER, "level");
    assert_ok(gas_advance(world, GAS_TIME_MAX));
    assert_rejected(gas_advance(world, 1), GAS_ERROR_LIMIT, "past GAS_TIME_MAX");
}

TEST(null_arguments_are_errors) {
    start(CONTENT);
    assert_rejected(gas_send_event(world, hero, NULL), GAS_ERROR_NULL, "event is null");
    assert_rejected(gas_matches(world, hero, NULL), GAS_ERROR_NULL, "query is null");
    assert_rejected(gas_restore(world, NULL), GAS_ERROR_NULL, "snapshot is null");
    assert_rejected(gas_activate(world, hero, ABILITY("Wait"),
                                 &(gas_activate_desc){.targets = {NULL, 2}}, NULL),
                    GAS_ERROR_NULL, "targets is null");
    assert_rejected(gas_select(world, QUERY("A"), NULL, 3), GAS_ERROR_NULL, "null");
    const gas_status statuses[] = {gas_add_tag(NULL, hero, TAG("A")),
                                   gas_advance(NULL, 1),
                                   gas_advance_clock(NULL, CLOCK("Turn"), 1),
                                   gas_apply(NULL, hero, EFFECT("Hit"), NULL, NULL),
                                   gas_activate(NULL, hero, ABILITY("Wait"), NULL, NULL),
                                   gas_press(NULL, hero, INPUT("go"), NULL),
                                   gas_remove_effect(NULL, (gas_active_effect){0}),
                                   gas_revoke(NULL, (gas_ability_spec){0}),
                                   gas_restore(NULL, NULL),
                                   gas_commit(NULL),
                                   gas_end(NULL),
                                   gas_apply_to_self(NULL, EFFECT("Hit")),
                                   gas_emit(NULL, hero, ATTRIBUTE("Health"), GAS_ADD, 1),
                                   gas_rule_block(NULL),
                                   gas_task_report(NULL, NULL),
                                   gas_answer_request(NULL, (gas_ticket){0}, NULL),
                                   gas_set_physics(NULL, NULL),
                                   gas_sync_test(NULL, NULL, NULL),
                                   gas_world_compare(NULL, world),
                                   gas_world_error(NULL)->status};
    for (size_t i = 0; i < COUNT(statuses); i++)
        assert_status(statuses[i], GAS_ERROR_NULL);
    assert_false(gas_actor_create(NULL, 0).id || gas_wait_delay(NULL, 1, NULL).serial ||
                 gas_wait_confirm(NULL, NULL).serial || gas_uses(NULL, 0)->effect.id ||
                 gas_take_notices(NULL).count || gas_world_hash(NULL) ||
                 gas_actor_copy(NULL, world, hero).id || gas_find_targets(NULL, NULL).count);
}

static bool meddle(gas_activation *act) {
    note("%s", gas_status_name(gas_add_tag(act->world, act->actor, TAG("A"))));
    note("%s", gas_status_name(gas_commit(act)));
    note("%s", gas_status_name(gas_end(act)));
    note("%d", (int)gas_wait_delay(act, 1, NULL).serial);
    gas_random(act->world, act->actor);
    note("%s", gas_status_name(gas_world_error(act->world)->status));
    return false;
}

TEST(a_rule_cannot_change_the_world) {
    open_defs(NULL);
    gas_define_ability(defs, &(gas_ability_desc){"Meddle", .can_activate = meddle});
    start(CONTENT);
    grant(hero, "Meddle");
    assert_rejected(activate(hero, "Meddle", orc), GAS_REFUSED, "'Meddle' was refused: custom");
    assert_notes("GAS_ERROR_NOT_ALLOWED GAS_ERROR_NOT_ALLOWED GAS_ERROR_NOT_ALLOWED 0 "
                 "GAS_ERROR_NOT_ALLOWED");
}

static void run_the_loop(gas_activation *act) {
    assert_status(gas_advance(act->world, 1), GAS_ERROR_NOT_ALLOWED);
    assert_contains(last_error.message, "gas_advance is not allowed inside a callback");
    assert_null(gas_snapshot_create(act->world));
    assert_status(gas_world_destroy(act->world), GAS_ERROR_NOT_ALLOWED);
    assert_int_equal(gas_take_notices(act->world).count, 0);
    gas_end(act);
}

TEST(a_reaction_cannot_do_the_game_loops_work) {
    open_defs(NULL);
    gas_define_ability(defs, &(gas_ability_desc){"Loop", .activate = run_the_loop});
    start("");
    assert_int_equal(activate(hero, "Loop", orc), 0);
    assert_int_equal(errors, 4);
    assert_int_equal(gas_now(world), 0);
}

static bool can_if_it_can(gas_activation *act) {
    gas_check_activation(act->world, act->spec, NULL, &(gas_check){0});
    return true;
}

TEST(a_rule_that_asks_about_itself_gets_an_error_and_not_the_end_of_the_stack) {
    open_defs(NULL);
    gas_define_ability(defs, &(gas_ability_desc){"Loop", .can_activate = can_if_it_can});
    start("tags: A");
    assert_int_equal(activate(hero, "Loop", OWNER), 0);
    assert_contains(last_error.message, "limit of 8 deep");
}

TEST(validation_finds_code_that_has_written_outside_its_state) {
    open_defs(NULL);
    gas_define_store(defs, &(gas_store_desc){"Purse", GAS_STATE(int)});
    start("tags: A");
    char *purse = gas_store_edit(world, hero, STORE("Purse"));
    assert_ok(gas_world_validate(world));
    memset(purse - 16, 0, 16);
    assert_status(gas_world_validate(world), GAS_ERROR_MISMATCH);
    assert_string_equal(last_error.message, "actors[1]: a record and its entry differ");
}

static void wait_for_a_misspelt_effect(gas_activation *act) {
    gas_wait_effect_received(act, gas_find_tag(defs, "Posion", NULL), GAS_THEN_END);
}

TEST(a_misspelt_name_is_never_read_as_all_or_as_none) {
    open_defs(NULL);
    gas_define_ability(defs, &(gas_ability_desc){"Wait", .activate = wait_for_a_misspelt_effect});
    start("tags: [Poison]\neffects: {Curse: {duration: infinite}}");
    apply_from(orc, hero, "Curse");
    const gas_effect effect = gas_find_effect(defs, "Cruse", NULL);
    const gas_ability ability = gas_find_ability(defs, "Wiat", NULL);
    const gas_query *tags = gas_condition_query(defs, gas_find_condition(defs, "Bad", NULL));
    assert_rejected(gas_remove_effects(world, hero, &(gas_effect_filter){effect, .source = orc}),
                    GAS_ERROR_UNKNOWN_NAME, "effect's name was not found");
    assert_rejected(
        gas_remove_effects(world, hero, &(gas_effect_filter){.source = orc, .ability = ability}),
        GAS_ERROR_UNKNOWN_NAME, "ability's name was not found");
    assert_rejected(
        gas_remove_effects(world, hero, &(gas_effect_filter){.tags = tags, .source = orc}),
        GAS_ERROR_UNKNOWN_NAME, "condition's name was not found");
    assert_rejected(gas_running(world, hero, ability), GAS_ERROR_UNKNOWN_NAME, "not found");
    assert_rejected(gas_actor_now(world, hero, gas_find_clock(defs, "Trun", NULL)),
                    GAS_ERROR_UNKNOWN_NAME, "clock's name was not found");
    assert_rejected(gas_grant(world, hero, ABILITY("Wait"),
                              &(gas_grant_desc){.input = gas_find_input(defs, "Frie", NULL)}),
                    GAS_ERROR_UNKNOWN_NAME, "input's name was not found");
    assert_rejected(gas_set_animator(world, hero, gas_find_animator(defs, "Idel", NULL)),
                    GAS_ERROR_UNKNOWN_NAME, "animator's name was not found");
    activate(hero, "Wait", OWNER);
    assert_int_equal(running(hero, "Wait"), 0);
    assert_contains(last_error.message, "was its name found?");
}

TEST(a_look_up_that_is_given_an_error_gives_zero) {
    start("effects: {Curse: {duration: infinite}}");
    gas_error error;
    assert_int_equal(gas_find_effect(defs, "Cruse", &error).id, 0);
    assert_contains(error.message, "Curse");
}
