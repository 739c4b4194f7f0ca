#include "../support/stage.h"

#define STATS "attribute_sets: {Stats: {Taken: 0, Power: 10}}\n"

static gas_effect_info read_effect(gas_active_effect effect) {
    gas_effect_info info;
    assert_ok(gas_read_effect(world, effect, &info));
    return info;
}

static const char *picked_effects(const gas_effect_filter *filter, gas_pick_order order,
                                  size_t limit) {
    gas_active_effect picked[8];
    const size_t count = gas_pick_effects(world, orc, filter, order, picked, limit);
    for (size_t i = 0; i < count; i++)
        note("%s", gas_name(defs, read_effect(picked[i]).effect.id));
    return take_notes();
}

TEST(effects_are_picked_by_filter_order_and_limit_and_cooldowns_only_by_name) {
    start("tags: [Magic]\n"
          "effects: {A: {duration: 5, tags: Magic}, B: {duration: infinite, stacking: {}},\n"
          "          C: {duration: 2, tags: Magic}, D: {duration: 5, stacking: {}, tags: Magic}}\n"
          "abilities: {Zap: {cooldown: 9}}");
    activate(orc, "Zap", OWNER);
    for (const char *name = "ABCDBDD"; *name; name++)
        apply_from(*name == 'C' ? hero : orc, orc, (char[]){*name, 0});
    const uint64_t hash = gas_world_hash(world);
    static const char *const ORDERS[] = {"A B C D", "D C B A", "C A D B",
                                         "B A D C", "A C B D", "D B A C"};
    for (size_t i = 0; i < COUNT(ORDERS); i++)
        assert_string_equal(picked_effects(NULL, (gas_pick_order)i, 8), ORDERS[i]);
    assert_string_equal(
        picked_effects(&(gas_effect_filter){.tags = QUERY("Magic")}, GAS_NEWEST_FIRST, 2), "D C");
    assert_string_equal(picked_effects(&(gas_effect_filter){.source = hero}, 0, 8), "C");
    assert_string_equal(picked_effects(&(gas_effect_filter){EFFECT("Zap (cooldown)")}, 0, 8),
                        "Zap (cooldown)");
    assert_true(gas_world_hash(world) == hash);
    assert_rejected(gas_pick_effects(world, orc, NULL, 6, NULL, 0), GAS_ERROR_INVALID,
                    "gas_pick_order");
    assert_rejected(gas_pick_effects(world, orc, NULL, 0, NULL, 1), GAS_ERROR_NULL, "list");
}

TEST(stacks_are_added_and_set_within_the_limit_and_the_timers_stay) {
    start(STATS "effects: {Up: {duration: 5, stacking: {limit: 4, overflow: clear},\n"
                "               modifiers: {attribute: Power, add: 1}}}");
    const gas_active_effect up = apply(orc, "Up").active_effect;
    advance(1);
    assert_ok(gas_add_stacks(world, up, 2));
    assert_near(value(orc, "Power"), 13);
    assert_ok(gas_add_stacks(world, up, UINT32_MAX));
    assert_near(value(orc, "Power"), 14);
    assert_ok(gas_set_stacks(world, up, 2));
    assert_true(value(orc, "Power") == 12 && read_effect(up).time_left == 4 * GAS_SECOND);
    assert_ok(gas_set_stacks(world, up, 0));
    assert_false(gas_effect_exists(world, up));
}

/* ---- Copies ---- */

typedef struct tally {
    int32_t count;
} tally;

static void halve(gas_rule *rule) {
    rule->duration /= 2;
}

static void lengthen(gas_rule *rule) {
    rule->duration *= 2;
    if (rule->change_count) rule->changes[0].amount *= 2;
}

static gas_actor elf;

/* It has 3 stacks at level 2, each dealing 2 * 10 + 1 a tick, and 1.5 s of its 10 have passed. */
static gas_active_effect start_plague(void) {
    open_defs(NULL);
    gas_define_function(defs, &(gas_function_desc){"Halve", .run = halve});
    gas_define_function(defs, &(gas_function_desc){"Lengthen", .run = lengthen});
    gas_define_effect(
        defs, &(gas_effect_desc){"Plague", GAS_VALUE(10), GAS_VALUE(1), .tags = "Sick",
                                 .modifiers = GAS_MODIFIERS(GAS_MODIFIER(
                                     "Taken", GAS_ADD,
                                     GAS_FORMULA("level * snapshot(source.Power) + caller.More"))),
                                 .state = GAS_STATE_WITH(tally, GAS_FIELD(tally, count, INT)),
                                 .stacking = {GAS_STACK_BY_SOURCE, 5}});
    start(STATS "tags: [More, Sick, Extra]\n"
                "effects:\n"
                "  Ward: {duration: infinite, immune_to: Sick}\n"
                "  Tough: {duration: infinite, on_incoming: Halve}\n"
                "  Potent: {duration: infinite, on_outgoing: Lengthen}\n"
                "  Boon: {duration: 4, chance: level - 1, modifiers: {attribute: Power, add: 1}}\n"
                "  Worn: {duration: infinite}\n"
                "ability_sets: {Kit: {effects: Worn}}");
    elf = spawn(world, 3);
    gas_tag_container extra = {0};
    gas_tags_add(gas_defs_tags(defs), &extra, TAG("Extra"));
    gas_outcome outcome;
    gas_apply(world, orc, EFFECT("Plague"),
              &(gas_apply_desc){hero, 2, false, 3, GAS_CALLERS({TAG("More"), 1}), &extra},
              &outcome);
    ((tally *)gas_effect_state(world, outcome.active_effect))->count = 7;
    advance(1.5);
    gas_set_base(world, hero, ATTRIBUTE("Power"), 100);
    return outcome.active_effect;
}

static gas_active_effect copy(gas_active_effect effect, gas_actor to, const gas_copy_desc *desc) {
    gas_outcome outcome;
    assert_ok(gas_copy_effect(world, effect, to, desc, &outcome));
    return outcome.active_effect;
}

TEST(a_copy_goes_on_just_as_its_original_does_even_when_the_source_is_gone) {
    const gas_active_effect plague = start_plague();
    gas_actor_destroy(world, hero);
    const gas_active_effect twin = copy(plague, elf, NULL);
    const gas_effect_info info = read_effect(twin);
    assert_true(info.stacks == 3 && info.level == 2 && info.source.id == hero.id);
    assert_true(info.duration == 10 * GAS_SECOND && info.time_left == gas_seconds(8.5));
    assert_true(info.next_tick == gas_seconds(0.5) && value(elf, "Taken") == 0);
    assert_near(gas_effect_caller(world, twin, TAG("More"), 0), 1);
    assert_near(gas_effect_caller(world, twin, TAG("Sick"), -1), -1);
    assert_int_equal(((tally *)gas_effect_state(world, twin))->count, 7);
    assert_true(gas_next_effect(world, elf, &(gas_effect_filter){.tags = QUERY("Extra")},
                                (gas_active_effect){0})
                    .serial);
    advance(20);
    assert_true(value(elf, "Taken") == 9 * 63 && value(orc, "Taken") == 11 * 63);
}

TEST(a_copy_starts_afresh_just_what_is_asked) {
    static const struct {
        uint32_t fresh;
        double taken; /* After half a second. */
    } CASES[] = {{GAS_FRESH_STACKS, 21},
                 {GAS_FRESH_TIME, 63},
                 {GAS_FRESH_LEVEL, 33},
                 {GAS_FRESH_CAPTURES, 603},
                 {GAS_FRESH_VARIABLES, 63}};
    for (size_t i = 0; i < COUNT(CASES); i++) {
        clean_up_now();
        const uint32_t fresh = CASES[i].fresh;
        const gas_active_effect plague = start_plague();
        const gas_active_effect twin = copy(plague, elf, &(gas_copy_desc){fresh});
        advance(0.5);
        assert_near(value(elf, "Taken"), CASES[i].taken);
        assert_near(gas_to_seconds(read_effect(twin).time_left), fresh == GAS_FRESH_TIME ? 9.5 : 8);
        assert_int_equal(((tally *)gas_effect_state(world, twin))->count,
                         fresh == GAS_FRESH_VARIABLES ? 0 : 7);
    }
}

TEST(a_copy_can_have_another_source_and_other_caller_values) {
    const gas_active_effect plague = start_plague();
    assert_rejected(gas_copy_effect(world, plague, elf, &(gas_copy_desc){GAS_FRESH_CALLERS}, NULL),
                    GAS_REFUSED, "caller value for More");
    assert_rejected(gas_copy_effect(world, plague, elf, &(gas_copy_desc){64}, NULL),
                    GAS_ERROR_INVALID, "gas_fresh");
    gas_set_base(world, orc, ATTRIBUTE("Power"), 1);
    copy(plague, elf, &(gas_copy_desc){0, orc, GAS_CALLERS({TAG("More"), 5})});
    advance(0.5);
    assert_near(value(elf, "Taken"), 3 * (2 + 5));
}

TEST(a_move_that_is_refused_leaves_the_original_and_one_that_lands_joins_the_stack) {
    const gas_active_effect plague = start_plague();
    const gas_active_effect ward = apply(elf, "Ward").active_effect;
    assert_rejected(gas_move_effect(world, plague, elf, NULL, NULL), GAS_REFUSED, "immune");
    assert_ok(gas_move_effect(world, plague, orc, NULL, NULL));
    assert_int_equal(stacks(orc, "Plague"), 3);
    gas_remove_effect(world, ward);
    copy(plague, elf, NULL);
    assert_ok(gas_move_effect(world, plague, elf, NULL, NULL));
    assert_true(stacks(elf, "Plague") == 5 && stacks(orc, "Plague") == 0);
}

TEST(a_copy_is_not_rolled_for_or_strengthened_twice_but_its_target_may_shorten_it) {
    start_plague();
    apply(hero, "Potent");
    gas_outcome outcome;
    gas_apply(world, orc, EFFECT("Boon"), &(gas_apply_desc){hero, 2}, &outcome);
    const gas_active_effect twin =
        copy(outcome.active_effect, elf, &(gas_copy_desc){GAS_FRESH_LEVEL});
    assert_true(read_effect(twin).time_left == 8 * GAS_SECOND && value(elf, "Power") == 12);
    gas_remove_effects(world, hero, NULL);
    apply(elf, "Tough");
    assert_true(read_effect(copy(outcome.active_effect, elf, NULL)).time_left == 4 * GAS_SECOND);
}

TEST(an_endless_effect_that_is_on_loan_is_not_copied) {
    start_plague();
    gas_grant_set(world, elf, (gas_ability_set){handle_of(GAS_KIND_ABILITY_SET, "Kit")}, NULL);
    gas_outcome outcome;
    const gas_active_effect worn = gas_next_effect(world, elf, NULL, (gas_active_effect){0});
    assert_status(gas_move_effect(world, worn, orc, NULL, &outcome), GAS_REFUSED);
    assert_true(outcome.refusal == GAS_EFFECT_LENT && !stacks(orc, "Worn") && stacks(elf, "Worn"));
}

TEST(a_spec_gives_its_caller_values_and_a_granted_ability_its_granter) {
    start("tags: [More]\n"
          "effects: {Gift: {duration: 1, grants_abilities: {ability: Zap, on_removal: keep}}}\n"
          "abilities: {Zap: {}}\nability_sets: {Kit: {abilities: Zap}}");
    const gas_effect_spec kept = gas_make_effect_spec(
        world, hero, EFFECT("Gift"), &(gas_apply_desc){.callers = GAS_CALLERS({TAG("More"), 4})});
    assert_near(gas_effect_spec_caller(world, kept, TAG("More"), 0), 4);
    gas_outcome outcome;
    gas_apply_effect_spec(world, orc, kept, NULL, &outcome);
    gas_spec_info info;
    gas_read_spec(world, gas_find_spec(world, orc, ABILITY("Zap")), &info);
    assert_true(info.granting_effect.serial == outcome.active_effect.serial);
    assert_near(gas_effect_caller(world, info.granting_effect, TAG("More"), 0), 4);
    advance(1);
    gas_read_spec(world, gas_find_spec(world, orc, ABILITY("Zap")), &info);
    assert_true(!info.granting_effect.serial && !info.granting_set.serial);

    const gas_granted_set kit =
        gas_grant_set(world, hero, (gas_ability_set){handle_of(GAS_KIND_ABILITY_SET, "Kit")}, NULL);
    gas_read_spec(world, gas_find_spec(world, hero, ABILITY("Zap")), &info);
    assert_true(!info.granting_effect.serial && info.granting_set.serial == kit.serial);
}

/* ---- Cooldowns and waits ---- */

static double cooldown(const char *ability) {
    return gas_to_seconds(gas_cooldown_of(world, hero, ABILITY(ability)).left);
}

static size_t retime(const char *tags, gas_retiming how, double seconds) {
    return gas_retime_cooldowns(world, hero, tags ? QUERY(tags) : NULL, how, gas_seconds(seconds));
}

static void start_schools(void) {
    start("tags: [Fire, Frost, Shared]\n"
          "abilities:\n"
          "  Bolt: {tags: Fire, cooldown: 0}\n"
          "  Blast: {tags: Fire, cooldown: 10}\n"
          "  Spark: {tags: Fire}\n"
          "  Nova: {tags: Frost, cooldown: {duration: 6, tags: Shared}}\n"
          "  Cone: {tags: Frost, cooldown: {duration: 6, tags: Shared}}");
    grant(hero, "Bolt");
    grant(hero, "Spark");
    grant(hero, "Cone");
    activate(hero, "Blast", OWNER);
    activate(hero, "Nova", OWNER);
}

TEST(cooldowns_change_by_their_abilities_tags_and_a_shared_one_changes_once) {
    start_schools();
    assert_int_equal(retime("Frost", GAS_RETIME_BY, -1), 2);
    assert_true(cooldown("Nova") == 5 && cooldown("Cone") == 5 && cooldown("Blast") == 10);
    assert_int_equal(retime("Fire", GAS_RETIME_AT_LEAST, 4), 2);
    assert_true(cooldown("Bolt") == 4 && cooldown("Blast") == 10 && cooldown("Spark") == 0);
    assert_int_equal(activate(hero, "Bolt", OWNER), GAS_REFUSED_COOLDOWN);
    retime(NULL, GAS_RETIME_AT_MOST, 4.5);
    assert_true(cooldown("Bolt") == 4 && cooldown("Blast") == 4.5 && cooldown("Nova") == 4.5);
    gas_revoke(world, gas_find_spec(world, hero, ABILITY("Blast")));
    assert_int_equal(retime("Fire", GAS_RETIME_TO, 0), 2);
    assert_true(cooldown("Bolt") == 0 && cooldown("Blast") == 0 && cooldown("Nova") == 4.5);
    assert_int_equal(retime("Fire", GAS_RETIME_BY, 3), 0);
    assert_rejected(retime("Fire", GAS_RETIME_TO, -3), GAS_ERROR_BAD_NUMBER, "time left");
    assert_rejected(retime("Fire", 5, 1), GAS_ERROR_INVALID, "gas_retiming");
}

TEST(only_running_cooldowns_are_picked) {
    start_schools();
    gas_ability picked[5];
    assert_int_equal(gas_pick_cooldowns(world, hero, NULL, GAS_MOST_TIME_FIRST, picked, 5), 3);
    assert_true(picked[0].id == ABILITY("Blast").id && picked[1].id == ABILITY("Cone").id);
    assert_int_equal(gas_pick_cooldowns(world, hero, QUERY("Fire"), 0, picked, 5), 1);
}

static void beat(gas_activation *act, const gas_task_result *result) {
    (void)result;
    note("%g", gas_to_seconds(gas_owner_now(act)));
}

static void drum(gas_activation *act) {
    gas_wait_repeat(act, GAS_SECOND, 3, beat);
}

TEST(a_wait_is_delayed_or_hastened_and_a_repeat_counts_on_from_there) {
    open_defs(NULL);
    gas_define_ability(
        defs, &(gas_ability_desc){"Drum", .activate = drum, .callbacks = GAS_CALLBACKS(beat)});
    start("tags: [Spell, Go]\n"
          "abilities: {Cast: {tags: Spell, steps: {wait: 2}}, Idle: {steps: {wait_event: Go}}}");
    activate(hero, "Idle", OWNER);
    activate(hero, "Cast", OWNER);
    activate(hero, "Drum", OWNER);
    gas_run runs[3];
    assert_int_equal(gas_pick_waits(world, hero, QUERY("Spell"), 0, runs, 3), 1);
    assert_int_equal(gas_pick_waits(world, hero, NULL, GAS_LEAST_TIME_FIRST, runs, 3), 2);
    advance(0.25);
    assert_ok(gas_retime_wait(world, runs[0], GAS_RETIME_BY, -5 * GAS_SECOND));
    assert_notes("0.25");
    assert_ok(gas_retime_wait(world, runs[1], GAS_RETIME_BY, GAS_SECOND));
    assert_true(gas_wait_left(world, runs[1]) == gas_seconds(2.75));
    advance(2.5);
    assert_notes("1.25 2.25");
    assert_int_equal(running(hero, "Cast"), 1);
    advance(0.25);
    assert_int_equal(running(hero, "Cast"), 0);
    const gas_run idle = gas_next_run(world, hero, ABILITY("Idle"), (gas_run){0});
    assert_rejected(gas_retime_wait(world, idle, GAS_RETIME_TO, 0), GAS_REFUSED, "not waiting");
}
