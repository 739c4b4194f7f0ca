/* When live formulas are read, what they do in a loop or with no answer, and that they replay. */
#include "../support/stage.h"

#define STATS                                                                                      \
    "tags: [Lit, Armed]\nattribute_sets: {Stats: {Health: 100, Power: 10, Gold: 0, Zero: 0}}\n"
#define ADDS(formula) "modifiers: {attribute: Gold, add: '" formula "'}"

static void set(gas_actor actor, const char *attribute, double to) {
    gas_set_base(world, actor, ATTRIBUTE(attribute), to);
}

static void start_with_effect(const char *keys) {
    char content[600];
    (void)snprintf(content, sizeof content, STATS "effects: {Fuse: {duration: 2}, E: {%s}}", keys);
    defs = NULL;
    start(content);
}

/* ---- Inputs ---- */

TEST(distance_is_from_centre_to_centre_and_is_missing_until_both_are_placed) {
    start_with_effect("duration: 9, modifiers: [{attribute: Gold, add: 1 + distance},"
                      "{attribute: Power, add: 1, if_target: distance < 9}]");
    apply_from(orc, hero, "E");
    gas_set_placement(world, hero, (gas_placement){.position = {3, 0, 0}, .radius = 2});
    assert_near(value(hero, "Gold"), 1);
    assert_near(value(hero, "Power"), 10);
    place(orc, 0, 4);
    assert_near(value(hero, "Gold"), 6);
    assert_near(value(hero, "Power"), 11);
}

TEST(what_lasts_reads_time_left_every_tenth_of_a_second_and_when_it_is_retimed) {
    start_with_effect("duration: 9, " ADDS("remaining(target, Fuse)"));
    apply(hero, "E");
    const gas_active_effect fuse = apply(hero, "Fuse").active_effect;
    advance(0.15);
    assert_near(value(hero, "Gold"), 1.9);
    gas_shift_time_left(world, fuse, GAS_SECOND);
    assert_near(value(hero, "Gold"), 2.85);
    gas_remove_effect(world, fuse);
    assert_near(value(hero, "Gold"), 0);
}

TEST(an_application_and_a_tick_read_time_left_exactly) {
    start_with_effect("duration: 9, period: 0.25, " ADDS("remaining(target, Fuse)"));
    apply(hero, "Fuse");
    advance(0.03);
    apply(hero, "E");
    advance(0.25);
    assert_near(value(hero, "Gold"), 1.97 + 1.72);
}

TEST(an_effect_can_remove_itself_by_its_own_time_left) {
    start_with_effect("duration: 2, remove_if: 'stacks(E) > 0 & remaining(E) < 1'");
    apply(hero, "E");
    advance(1);
    assert_int_equal(stacks(hero, "E"), 1);
    advance(0.1);
    assert_int_equal(stacks(hero, "E"), 0);
}

TEST(stacks_count_the_instance_that_is_joined_except_in_apply_if) {
    start_with_effect("duration: 2 * stacks, stacking: {limit: 3}, apply_if: stacks == 1, " ADDS(
        "10 * stacks * stacks"));
    apply(hero, "E");
    apply(hero, "E");
    assert_near(value(hero, "Gold"), 40);
    assert_true(gas_time_left(world, hero, EFFECT("E")) == 4 * GAS_SECOND);
    assert_status(gas_apply(world, hero, EFFECT("E"), &(gas_apply_desc){.stacks = 2}, NULL),
                  GAS_REFUSED);
}

TEST(what_was_read_of_a_destroyed_source_keeps_its_last_value) {
    start_with_effect("duration: 9, " ADDS("source.Power + count(source, Lit) + distance + "
                                           "stacks(source, Fuse) + target.Health"));
    place(hero, 0, 0);
    place(orc, 5, 0);
    gas_add_tag(world, orc, TAG("Lit"));
    apply(orc, "Fuse");
    apply_from(orc, hero, "E");
    gas_actor_destroy(world, orc);
    place(hero, 1, 0);
    set(hero, "Health", 200);
    assert_near(value(hero, "Gold"), 217);
}

/* ---- Conditions ---- */

TEST(a_condition_leaves_out_its_own_effects_tags_and_counts_its_modifiers) {
    start_with_effect("duration: 9, grants_tags: Lit, active_if: 'count(Lit) == 0 & Power > 5', "
                      "modifiers: {attribute: Power, add: 5}");
    apply(hero, "E");
    set(hero, "Power", 1);
    assert_true(has(hero, "Lit"));
    set(hero, "Power", 0);
    assert_false(has(hero, "Lit"));
    assert_int_equal(errors, 0);
}

TEST(a_condition_never_sees_a_new_maximum_beside_a_base_that_has_yet_to_follow) {
    start(
        "attribute_sets: {Stats: {Max: 50, Health: {base: 100, max: 2 * Max, follows_max: ratio}}}\n"
        "effects: {Whole: {duration: 9, remove_if: Health < 2 * Max}}");
    apply(hero, "Whole");
    set(hero, "Max", 80);
    assert_near(value(hero, "Health"), 160);
    assert_int_equal(stacks(hero, "Whole"), 1);
}

TEST(a_base_does_not_follow_a_bound_that_it_never_had) {
    start(
        "attribute_sets:\n"
        "  Stats: {Cap: 10, Pool: {base: 5, min: Might, max: Cap + Wits, follows_max: distance}}\n"
        "  Mind: {Might: 3, Wits: 1}\n"
        "effects: {E: {duration: 9, modifiers: {attribute: Cap, add: target.Might}}}");
    apply(hero, "E");
    assert_ok(gas_add_attributes(world, hero, SET("Mind")));
    assert_near(value(hero, "Pool"), 5);
}

/* ---- Loops ---- */

static void assert_cut(const char *words) {
    assert_status(last_error.status, GAS_ERROR_RUNAWAY);
    assert_contains(last_error.message, words);
    assert_ok(gas_world_validate(world));
}

TEST(a_condition_that_undoes_itself_is_held_off_until_its_inputs_change) {
    start_with_effect("duration: 9, active_if: Gold < 1, " ADDS("5"));
    gas_apply(world, hero, EFFECT("E"), NULL, NULL);
    assert_cut("effect 'E' kept switching on and off");
    assert_near(value(hero, "Gold"), 0);
    set(hero, "Gold", -10);
    assert_near(value(hero, "Gold"), -5);
}

TEST(a_loop_of_conditions_across_actors_is_cut_and_named) {
    start(STATS "effects:\n"
                "  Copy: {duration: 9, grants_tags: Lit, active_if: 'has(source, Lit)'}\n"
                "  Defy: {duration: 9, grants_tags: Lit, active_if: '!has(source, Lit)'}");
    apply_from(orc, hero, "Copy");
    gas_apply(world, orc, EFFECT("Defy"), &(gas_apply_desc){.source = hero}, NULL);
    assert_cut("kept switching on and off");
    assert_true(strstr(last_error.message, "'Copy'") || strstr(last_error.message, "'Defy'"));
}

TEST(a_loop_of_a_condition_through_a_bound_is_cut_and_named) {
    start(
        "attribute_sets: {Stats: {Max: 50, Health: {base: 100, max: 2 * Max, follows_max: ratio}}}\n"
        "effects: {Grow: {duration: 9, modifiers: {attribute: Max, add: 50, if_target: Health < 150}}}");
    gas_apply(world, hero, EFFECT("Grow"), NULL, NULL);
    assert_cut("effect 'Grow' kept switching on and off");
    assert_near(value(hero, "Health"), 100);
}

TEST(loops_of_numbers_are_cut_and_named) {
    start_with_effect("duration: 9, " ADDS("1 + source.Gold"));
    apply_from(orc, hero, "E");
    gas_apply(world, orc, EFFECT("E"), &(gas_apply_desc){.source = hero}, NULL);
    assert_cut("effect 'E' depends on itself");

    defs = NULL;
    start(
        "attribute_sets: {Stats: {Max: 50, Health: {base: 100, max: 2 * Max, follows_max: ratio}}}\n"
        "effects: {Grow: {duration: 9, modifiers: {attribute: Max, add: base(target.Health)}}}");
    gas_apply(world, hero, EFFECT("Grow"), NULL, NULL);
    assert_cut("'Stats.Health' moves its own bound");
}

/* ---- No finite answer ---- */

static void check_finite(const char *path, const char *text, void *user) {
    (void)user;
    char *end;
    if (!isfinite(strtod(text, &end)) && !*end) fail_msg("%s is %s", path, text);
}

static void assert_reported(const char *name, const char *words) {
    assert_contains(last_error.message, name);
    assert_contains(last_error.message, words);
    assert_ok(gas_world_walk(world, check_finite, NULL));
    assert_ok(gas_world_validate(world));
}

TEST(an_effect_is_refused_by_name_if_any_of_its_numbers_has_no_answer) {
    static const char *const PLACES[] = {ADDS("%s"), "duration: '%s'", "duration: 9, period: '%s'",
                                         "chance: '%s'"};
    static const char *const FORMULAS[] = {"1 / target.Zero", "target.Zero / target.Zero",
                                           "sqrt(-target.Power)", "pow(target.Power, 400)"};
    for (size_t i = 0; i < COUNT(PLACES) * COUNT(FORMULAS); i++) {
        char keys[100];
        (void)snprintf(keys, sizeof keys, PLACES[i % COUNT(PLACES)], FORMULAS[i / COUNT(PLACES)]);
        start_with_effect(keys);
        assert_status(gas_apply(world, hero, EFFECT("E"), NULL, NULL), GAS_REFUSED);
        last_error = *gas_world_error(world);
        assert_reported("effect 'E'", "has no finite answer");
        assert_int_equal(stacks(hero, "E"), 0);
    }
}

TEST(a_lasting_modifier_keeps_its_last_answer) {
    start_with_effect("duration: 9, " ADDS("20 / target.Power"));
    apply(hero, "E");
    set(hero, "Power", 0);
    assert_reported("effect 'E'", "20 / Power 0");
    assert_near(value(hero, "Gold"), 2);
    set(hero, "Power", 4);
    assert_near(value(hero, "Gold"), 5);
}

TEST(a_bound_with_no_answer_is_no_bound) {
    start("attribute_sets: {Stats: {Load: 2, Speed: {base: 5, max: 20 / Load}}}");
    set(hero, "Load", 0);
    assert_reported("'Stats.Speed'", "has no finite answer");
    set(hero, "Speed", 1000);
    assert_near(value(hero, "Speed"), 1000);
}

static double odd_result;

static double give_odd_result(gas_rule *rule) {
    (void)rule;
    return odd_result;
}

TEST(a_functions_odd_result_and_an_endless_time_stay_out_of_the_state) {
    static const double ODD[] = {NAN, INFINITY, -INFINITY};
    for (size_t i = 0; i < COUNT(ODD); i++) {
        open_defs(NULL);
        gas_define_function(defs, &(gas_function_desc){"Odd", give_odd_result, .varies = true});
        start(STATS
              "effects:\n"
              "  Live: {duration: infinite, " ADDS(
                  "Odd") "}\n"
                         "  Kept: {duration: 9, " ADDS("if(snapshot(Odd) == 1, 9, 0) + "
                                                       "min(remaining(target, Live), 2)") "}");
        odd_result = 1;
        apply(hero, "Live");
        odd_result = ODD[i];
        apply(hero, "Kept");
        gas_function_changed(world, gas_find_function(defs, "Odd", NULL), hero);
        assert_reported("effect 'Live'", "keeps its last value");
        assert_near(value(hero, "Gold"), 3);
    }
}

TEST(a_granted_level_with_no_answer_is_the_effects_own) {
    start(STATS
          "abilities: {A: {}}\n"
          "effects: {E: {duration: 9, grants_abilities: {ability: A, level: 1 / target.Zero}}}");
    gas_apply(world, hero, EFFECT("E"), &(gas_apply_desc){.level = 3}, NULL);
    assert_reported("'E'", "not finite");
    gas_spec_info spec;
    assert_ok(gas_read_spec(world, gas_find_spec(world, hero, ABILITY("A")), &spec));
    assert_near(spec.level, 3);
}

static uint32_t cast(const char *keys) {
    char content[400];
    (void)snprintf(content, sizeof content,
                   STATS "effects: {Pay: {" ADDS("1") "}}\nabilities: {A: {%s}}", keys);
    defs = NULL;
    start(content);
    return activate(hero, "A", hero);
}

TEST(an_ability_whose_cost_or_cooldown_has_no_answer_is_refused) {
    assert_int_equal(cast("cost: {Power: 1 / Zero}, steps: [{apply: Pay}]"), GAS_REFUSED_COST);
    char why[200];
    gas_explain_activation(world, gas_find_spec(world, hero, ABILITY("A")), NULL, why, sizeof why);
    assert_contains(why, "its cost in Power has no finite answer: 1 / Zero 0");
    assert_int_equal(cast("cost: {Power: 1}, cooldown: 1 / Zero, steps: [{apply: Pay}]"),
                     GAS_REFUSED_COOLDOWN);
    assert_reported("ability 'A'", "1 / Zero 0");
    assert_near(value(hero, "Gold"), 0);
    assert_near(value(hero, "Power"), 10);
}

TEST(a_cost_a_recharge_or_a_count_with_no_answer_is_refused_and_reported) {
    assert_int_equal(cast("cost: {Power: 1 / Zero}, steps: {apply: Pay}"), GAS_REFUSED_COST);
    assert_reported("ability 'A'", "1 / Zero 0");
    assert_int_equal(cast("charges: {count: 2, recharge: 3 / Zero}, steps: {apply: Pay}"),
                     GAS_REFUSED_COOLDOWN);
    assert_reported("ability 'A'", "3 / Zero 0");
    assert_int_equal(cast("charges: {count: 2 / Zero, recharge: 3}, steps: {apply: Pay}"),
                     GAS_REFUSED_COST);
    assert_reported("ability 'A'", "2 / Zero 0");
    assert_near(value(hero, "Gold"), 0);
}

TEST(a_cooldown_that_loses_its_answer_during_the_cast_gives_no_free_cast) {
    assert_int_equal(cast("cooldown: 50 / Power, steps: [{wait: 1}, commit, {apply: Pay}]"), 0);
    set(hero, "Power", 0);
    advance(1);
    assert_reported("ability 'A'", "50 / Power 0");
    assert_near(value(hero, "Gold"), 0);
    assert_int_equal(running(hero, "A"), 0);

    assert_int_equal(cast("cost: {Power: 10}, cooldown: 50 / Power, steps: {apply: Pay}"), 0);
    assert_reported("ability 'A'", "50 / Power 0");
    assert_int_equal(gas_cooldown_of(world, hero, ABILITY("A")).left, GAS_SECONDS(5));
}

TEST(a_wait_with_no_answer_ends_the_run_before_its_next_step) {
    cast("steps: [{wait: 1 / Zero}, {apply: Pay}]");
    assert_reported("ability 'A'", "1 / Zero 0");
    assert_int_equal(errors, 1);
    advance(1);
    assert_near(value(hero, "Gold"), 0);
    assert_int_equal(running(hero, "A"), 0);
}

/* ---- One game, played in several ways ---- */

typedef struct sea {
    double height;
} sea;

static double tide(gas_rule *rule) {
    const sea *now = gas_store_read(rule->world, OWNER, STORE("Sea"));
    return now ? now->height : 0;
}

static void await_fuse(gas_activation *act) {
    gas_wait_condition(act, act->target, CONDITION("Short"), GAS_THEN_END);
}

static void start_sea(void) {
    open_defs(NULL);
    gas_define_store(defs,
                     &(gas_store_desc){"Sea", GAS_STATE_WITH(sea, GAS_FIELD(sea, height, FLOAT)),
                                       .per_world = true});
    gas_define_function(defs, &(gas_function_desc){"Tide", tide, .varies = true});
    gas_define_body(defs, &(gas_body_desc){"Watching", .activate = await_fuse});
    start(STATS
          "conditions: {Short: remaining(Fuse) < 0.77}\n"
          "abilities: {Watch: {native: Watching, owns_tags: Armed}}\n"
          "effects:\n"
          "  Fuse: {duration: 2.03}\n"
          "  Swell: {duration: 9, active_if: 'remaining(source, Fuse) > 0.31', modifiers:\n"
          "    {attribute: Power, add: 'Tide + remaining(source, Fuse) + count(target, Armed)'}}\n"
          "  Earn: {duration: 9, period: 0.07, " ADDS("target.Power") "}");
}

static void raise_tide(gas_world *in, gas_actor about, double height) {
    sea *now = gas_store_edit(in, OWNER, STORE("Sea"));
    if (now) now->height = height;
    gas_function_changed(in, gas_find_function(defs, "Tide", NULL), about);
}

static void set_sail(gas_world *in, gas_actor sailor) {
    gas_apply(in, orc, EFFECT("Fuse"), NULL, NULL);
    gas_apply(in, sailor, EFFECT("Swell"), &(gas_apply_desc){.source = orc}, NULL);
    gas_apply(in, sailor, EFFECT("Earn"), NULL, NULL);
    gas_activate_once(in, sailor, ABILITY("Watch"), 1, &(gas_activate_desc){.target = orc}, NULL);
}

TEST(a_change_of_a_function_reaches_the_actor_that_is_named_or_else_all) {
    start_sea();
    const gas_actor elf = spawn(world, 3);
    set_sail(world, hero);
    set_sail(world, elf);
    raise_tide(world, hero, 5);
    assert_near(value(hero, "Power") - value(elf, "Power"), 5);
    raise_tide(world, OWNER, 6);
    assert_near(value(elf, "Power"), 19.03);
}

TEST(results_are_the_same_at_any_step_size) {
    static const gas_time STEPS[] = {1, 3, 30, 180, 441};
    start_sea();
    set_sail(world, hero);
    gas_snapshot *snapshot = gas_snapshot_create(world);
    double gold[COUNT(STEPS)];
    for (size_t i = 0; i < COUNT(STEPS); i++) {
        assert_ok(gas_restore(world, snapshot));
        for (gas_time step = 0; step < STEPS[i]; step++)
            assert_ok(gas_advance(world, 3 * GAS_SECOND / STEPS[i]));
        gold[i] = value(hero, "Gold");
        assert_true(gold[i] == gold[0] && gold[i] > 43 * 10);
    }
    gas_snapshot_destroy(snapshot);
}

TEST(a_recording_replays_the_change_of_a_function_as_a_command) {
    start_sea();
    assert_ok(gas_start_recording(world, NULL));
    set_sail(world, hero);
    raise_tide(world, hero, 5);
    advance(0.05);
    raise_tide(world, OWNER, 7);
    assert_int_equal(gas_recording_of(world).saves, 1);
    gas_blob bytes;
    assert_ok(gas_save_recording(world, &bytes));
    gas_world *again = another_world(NULL);
    gas_replay *replay = gas_replay_open(again, bytes.data, bytes.size, NULL);
    while (!gas_replay_has_ended(replay))
        assert_ok(gas_replay_step(replay));
    assert_ok(gas_world_compare(again, world));
    assert_near(gas_value(again, hero, ATTRIBUTE("Power")), 20.03);
    gas_replay_close(replay);
    gas_blob_free(&bytes);
}

/* Enough at once that memory runs out while a change is being passed on. */
static void launch_a_fleet(gas_world *in) {
    for (uint64_t key = 100; key < 140; key++)
        set_sail(in, spawn(in, key));
    raise_tide(in, OWNER, 3);
    gas_advance(in, GAS_SECOND / 5);
    gas_remove_effects(in, orc, NULL);
}

TEST(running_out_at_any_allocation_leaves_a_world_that_a_restore_makes_whole) {
    start_sea();
    gas_snapshot *snapshot = gas_snapshot_create(world);
    launch_a_fleet(world);
    size_t failed_worlds = 0;
    for (size_t fail_from = 1, ran_out = true; ran_out; fail_from++) {
        counted_memory memory = {.fail_from = fail_from};
        gas_world *frail = gas_world_create(
            defs, &(gas_world_desc){.notices = GAS_NOTICES_ALL, .allocator = counting(&memory)},
            NULL);
        if (frail && gas_restore(frail, snapshot) == GAS_OK) launch_a_fleet(frail);
        ran_out = memory.allocations >= fail_from;
        memory.fail_from = 0;
        if (!frail) continue;
        if (gas_world_has_failed(frail))
            failed_worlds++;
        else
            assert_ok(gas_world_validate(frail));
        assert_ok(gas_restore(frail, snapshot));
        launch_a_fleet(frail);
        assert_ok(gas_world_compare(frail, world));
        gas_world_destroy(frail);
        assert_int_equal(memory.bytes, 0);
    }
    assert_true(failed_worlds > 0);
    gas_snapshot_destroy(snapshot);
}
