/* Saves under changed content. A hot reload is the same mechanism. */
#include "saving.h"

static gas_blob saved;

/* Saves the world and ends the game. Define the new code after this, and then call `patched`. */
static void save_and_quit(void) {
    assert_ok(gas_save_world(world, &saved));
    clean_up_now();
    open_defs(NULL);
}

static void forget_save(void *blob) {
    gas_blob_free(blob);
}

static gas_status load_saved(bool drop) {
    problems = (problem_log){0};
    const gas_status status = gas_load_world(
        world, saved.data, saved.size, &(gas_load_desc){drop, .reporter = logging(&problems)});
    assert_ok(gas_world_validate(world));
    return status;
}

static gas_status patched(const char *content) {
    after_test(forget_save, &saved);
    start(content);
    return load_saved(false);
}

static gas_status patch_to(const char *content) {
    save_and_quit();
    return patched(content);
}

static double seconds_left(gas_actor actor, const char *effect) {
    return gas_to_seconds(gas_time_left(world, actor, EFFECT(effect)));
}

TEST(added_names_and_tuned_numbers_load_with_new_magnitudes_and_the_time_that_has_passed) {
    start(
        "tags: [Slowed, Wet]\nattribute_sets: {Stats: {Speed: 100, Health: 100}}\n"
        "effects:\n  Slow: {duration: 10, grants_tags: Slowed, modifiers: {attribute: Speed, multiply: 0.5}}\n"
        "  Poison: {duration: 10, period: 2, modifiers: {attribute: Health, add: -1}}");
    gas_add_tag(world, hero, TAG("Wet"));
    apply(hero, "Slow");
    apply(hero, "Poison");
    advance(4.5);
    assert_ok(patch_to(
        "tags: [A.New, Chilled, Slowed, Wet]\nattribute_sets: {Early: {X: 1}, Stats: {Speed: 200, Health: 100, Armour: 3}}\n"
        "effects:\n  Acid: {duration: 1}\n"
        "  Slow: {duration: 99, grants_tags: Chilled, modifiers: [{attribute: Armour, add: 1}, {attribute: Speed, multiply: 0.8}]}\n"
        "  Poison: {duration: 10, period: 1, modifiers: {attribute: Health, add: -10}}"));
    assert_string_equal(problems.text, "");
    assert_true(has(hero, "Wet") && has(hero, "Chilled") && !has(hero, "Slowed"));
    assert_near(value(hero, "Speed"), 160);
    assert_near(value(hero, "Armour"), 4);
    assert_near(seconds_left(hero, "Slow"), 94.5);
    assert_string_equal(take_log(GAS_ON(TAG_ADDED) | GAS_ON(TAG_REMOVED)),
                        "hero gains tag Chilled; hero loses tag Slowed");
    advance(2);
    assert_near(value(hero, "Health"), 77);
}

TEST(a_snapshot_and_a_caller_value_survive_while_a_new_capture_is_taken_now) {
    start(
        "tags: Extra\nattribute_sets: {Stats: {Power: 10, Luck: 1, A: 0, B: 0}}\n"
        "effects: {Gift: {duration: infinite, modifiers: {attribute: A, add: {attribute: Power, snapshot: true, post: {caller: Extra}}}}}");
    gas_apply(world, hero, EFFECT("Gift"),
              &(gas_apply_desc){orc, .callers = GAS_CALLERS({TAG("Extra"), 0.5})}, NULL);
    gas_set_base(world, orc, ATTRIBUTE("Power"), 1000);
    gas_set_base(world, orc, ATTRIBUTE("Luck"), 7);
    assert_ok(patch_to(
        "tags: [Bonus]\nredirects: {Extra: Bonus, Power: Might}\nattribute_sets: {Stats: {Might: 10, Luck: 1, A: 0, B: 0}}\n"
        "effects: {Gift: {duration: infinite, modifiers: [{attribute: B, add: {attribute: Luck, snapshot: true}}, "
        "{attribute: A, add: {attribute: Might, snapshot: true, scale: 2, post: {caller: Bonus}}}]}}"));
    assert_near(value(hero, "A"), 20.5);
    assert_near(value(hero, "B"), 7);
    assert_near(base(orc, "Might"), 1000);
}

TEST(redirects_carry_over_tags_sets_effects_clocks_and_an_abilitys_cooldown_with_no_warning) {
    start("tags: [Old, Older]\nclocks: Turn\nattribute_sets: {Stats: {Health: 5}}\n"
          "effects: {Curse: {clock: Turn, duration: 3}}\nabilities: {Dash: {cooldown: 4}}");
    gas_add_tag(world, hero, TAG("Old"));
    gas_add_tag(world, hero, TAG("Older"));
    gas_set_base(world, hero, ATTRIBUTE("Health"), 2);
    apply(hero, "Curse");
    activate(hero, "Dash", OWNER);
    gas_advance_clock(world, CLOCK("Turn"), GAS_SECOND);
    save_and_quit();
    after_test(forget_save, &saved);
    start(
        "tags: New\nclocks: Round\nredirects: {Older: Old, Old: New, Stats: Vitals, Curse: Hex, Hex: Doom, Dash: Blink, Turn: Round}\n"
        "attribute_sets: {Vitals: {Health: 5}}\neffects: {Doom: {clock: Round, duration: 3}}\nabilities: {Blink: {cooldown: 4}}");
    assert_string_equal(problems.text, "");
    assert_ok(load_saved(false));
    assert_int_equal(gas_tag_count(world, hero, TAG("New")), 2);
    assert_near(base(hero, "Vitals.Health"), 2);
    assert_near(seconds_left(hero, "Doom"), 2);
    assert_true(gas_cooldown_of(world, hero, ABILITY("Blink")).left == 4 * GAS_SECOND);
}

TEST(what_is_gone_fails_the_load_by_name_or_is_dropped_with_a_report_and_all_that_it_gave) {
    start(
        "tags: [Wet, Lit]\nattribute_sets: {Stats: {Speed: 10, Luck: 1}}\nabilities: {Glow: }\n"
        "effects: {Torch: {duration: 9, grants_tags: Lit, grants_abilities: {ability: Glow}, modifiers: {attribute: Speed, add: 5}}, Flash: {duration: 1}}");
    gas_add_tag(world, hero, TAG("Wet"));
    apply(hero, "Torch");
    apply(orc, "Torch");
    apply(orc, "Flash");
    assert_status(
        patch_to("attribute_sets: {Stats: {Speed: 10}}\nabilities: {Glow: }\neffects: {Flash: }"),
        GAS_ERROR_UNKNOWN_NAME);
    assert_string_equal(
        last_error.message,
        "tag 'Wet' is not declared; add a redirect if it was renamed, or else set drop_unknown (and 3 more)");
    assert_int_equal(problems.errors, 4);
    assert_ok(load_saved(true));
    assert_string_equal(
        problems.text,
        "warning: tag 'Wet' is not declared, so it was dropped\n"
        "warning: attribute 'Stats.Luck' is not defined (2 times), so it was dropped\n"
        "warning: effect 'Torch' is not defined (2 times), so it was dropped\n"
        "warning: effect 'Flash' no longer lasts, so it was dropped\n");
    assert_near(value(orc, "Speed"), 10);
    assert_int_equal(gas_granted(world, orc, ABILITY("Glow")), 0);
}

TEST(limits_bounds_conditions_and_periods_follow_the_patch) {
    start(
        "tags: [Wet, On]\nattribute_sets: {Stats: {Max: 100, Health: {base: 90, max: Max}, N: 0}}\neffects:\n"
        "  Pile: {duration: 9, stacking: {limit: 5}, modifiers: {attribute: Max, add: 0}}\n"
        "  Idle: {duration: 9, active_if: Wet, grants_tags: On}\n  Dry: {duration: 9}\n"
        "  Flat: {duration: 9, modifiers: {attribute: N, add: 1}}");
    gas_apply(world, hero, EFFECT("Pile"), &(gas_apply_desc){.stacks = 5}, NULL);
    apply(hero, "Idle");
    apply(hero, "Dry");
    apply(hero, "Flat");
    assert_ok(patch_to(
        "tags: [Wet, On]\nattribute_sets: {Stats: {Max: 100, Health: {base: 90, max: Max}, N: 0}}\neffects:\n"
        "  Pile: {duration: 9, stacking: {limit: 2}, modifiers: {attribute: Max, add: -10}}\n"
        "  Idle: {duration: 9, grants_tags: On}\n  Dry: {duration: 9, remove_if: On}\n"
        "  Flat: {duration: 9, period: 1, modifiers: {attribute: N, add: 1}}"));
    assert_true(stacks(hero, "Pile") == 2 && has(hero, "On") && !stacks(hero, "Dry"));
    assert_near(base(hero, "Health"), 80);
    assert_near(value(hero, "N"), 0);
    advance(2);
    assert_near(value(hero, "N"), 2);
}

TEST(granted_abilities_and_inputs_follow_the_patch_but_a_players_own_choices_stay) {
    start(
        "abilities: {A: {input: fire}, B: , C: , D: {input: jump}}\nability_sets: {Kit: {abilities: [{ability: A}, {ability: B}]}}");
    const gas_granted_set kit =
        gas_grant_set(world, hero, (gas_ability_set){handle_of(GAS_KIND_ABILITY_SET, "Kit")},
                      &(gas_grant_desc){.level = 3});
    const gas_ability_spec first = gas_find_spec(world, hero, ABILITY("A"));
    gas_set_spec_level(world, first, 9);
    const gas_ability_spec rebound = grant(hero, "D");
    gas_set_spec_input(world, rebound, INPUT("Confirm"));
    assert_ok(patch_to(
        "abilities: {A: {input: attack}, B: , C: , D: {input: jump}}\nability_sets: {Kit: {abilities: [{ability: C}, {ability: A}]}}"));
    gas_spec_info info;
    assert_true(gas_read_spec(world, first, &info) == GAS_OK && info.level == 9 &&
                info.input.id == INPUT("attack").id);
    assert_true(gas_read_spec(world, rebound, &info) == GAS_OK &&
                info.input.id == INPUT("Confirm").id);
    assert_true(gas_read_spec(world, gas_find_spec(world, hero, ABILITY("C")), &info) == GAS_OK &&
                info.level == 3);
    assert_int_equal(gas_granted(world, hero, ABILITY("B")), 0);
    gas_revoke_set(world, kit);
    assert_int_equal(gas_granted(world, hero, (gas_ability){0}), 1);
}

TEST(a_run_of_steps_goes_on_from_the_same_wait_whatever_is_put_before_it) {
    start(
        "tags: [One, Two, Three]\nabilities: {Cast: {steps: [{wait: 1}, {cue: One}, {wait: 1}, {cue: Two}]}}");
    activate(hero, "Cast", OWNER);
    advance(1.5);
    assert_ok(patch_to(
        "tags: [One, Two, Three]\nabilities: {Cast: {steps: [commit, {cue: Three}, {wait: 1}, {cue: One}, {wait: 5}, {cue: Three}]}}"));
    advance(4.5);
    assert_string_equal(take_log(GAS_NOTICES_CUES), "hero plays cue Three");
    assert_int_equal(running(hero, "Cast"), 0);
}

static void first(gas_activation *act, const gas_task_result *result) {
    (void)act, (void)result;
    note("first");
}

static void second(gas_activation *act, const gas_task_result *result) {
    (void)act, (void)result;
    note("second");
}

static void lend_and_wait(gas_activation *act) {
    gas_apply_for_run(act, act->target, gas_uses(act, 0)->effect);
    gas_wait_delay(act, GAS_SECOND, second);
}

static void note_end(gas_activation *act, gas_end_reason reason) {
    (void)act;
    note("%s", gas_end_reason_name(reason));
}

static const char LOAN[] = "tags: Busy\neffects: {Loan: {duration: infinite}}";

static void define_cast(gas_callbacks callbacks) {
    gas_define_ability(defs, &(gas_ability_desc){"Cast", .owns_tags = "Busy", .uses = "Loan",
                                                 .activate = lend_and_wait, .end = note_end,
                                                 .callbacks = callbacks});
}

static void save_in_mid_cast(void) {
    open_defs(NULL);
    define_cast((gas_callbacks)GAS_CALLBACKS(first, second));
    start(LOAN);
    activate(hero, "Cast", orc);
    save_and_quit();
}

TEST(a_callback_is_found_by_its_name_or_its_redirect_and_not_by_its_place) {
    save_in_mid_cast();
    define_cast((gas_callbacks){"later, first", GAS_LIST(gas_callback, second, first)});
    gas_define_redirect(defs, "second", "later");
    assert_ok(patched(LOAN));
    advance(1);
    assert_notes("second");
}

TEST(a_run_whose_callback_is_gone_ends_as_failed_and_leaves_nothing) {
    save_in_mid_cast();
    define_cast((gas_callbacks)GAS_CALLBACKS(first));
    assert_status(patched(LOAN), GAS_ERROR_UNKNOWN_NAME);
    assert_contains(last_error.message, "ability 'Cast': it has no callback 'second'");
    assert_notes("");
    assert_ok(load_saved(true));
    assert_notes("failed");
    assert_true(!has(hero, "Busy") && !stacks(orc, "Loan") && !running(hero, "Cast"));
}

TEST(a_run_whose_ability_is_gone_takes_back_what_it_had_lent) {
    save_in_mid_cast();
    assert_status(patched(LOAN), GAS_ERROR_UNKNOWN_NAME);
    assert_ok(load_saved(true));
    assert_string_equal(problems.text,
                        "warning: ability 'Cast' is not defined (2 times), so it was dropped\n");
    assert_true(!has(hero, "Busy") && !stacks(orc, "Loan"));
}

typedef struct old_purse {
    int16_t gold;
    float luck;
    int32_t debt;
    uint8_t slots[3];
    gas_effect charm;
    int32_t unused;
} old_purse;

typedef struct new_purse {
    gas_effect charm;
    uint8_t slots[2];
    double luck;
    uint32_t debt;
    double coins;
    int32_t gems;
} new_purse;

static void save_purse(int32_t debt, uint8_t last_slot) {
    open_defs(NULL);
    gas_define_store(
        defs, &(gas_store_desc){"Purse", GAS_STATE_WITH(old_purse, GAS_FIELD(old_purse, gold, INT),
                                                        GAS_FIELD(old_purse, luck, FLOAT),
                                                        GAS_FIELD(old_purse, debt, INT),
                                                        GAS_ARRAY_FIELD(old_purse, slots, UINT),
                                                        GAS_FIELD(old_purse, charm, DEFINITION),
                                                        GAS_FIELD(old_purse, unused, INT))});
    start("effects: {Charm: }");
    *(old_purse *)gas_store_edit(world, hero, STORE("Purse")) =
        (old_purse){-300, 0.5F, debt, {1, 2, last_slot}, EFFECT("Charm"), 0};
    save_and_quit();
    gas_store_desc desc = {
        "Purse",
        GAS_STATE_WITH(new_purse, GAS_FIELD(new_purse, charm, DEFINITION),
                       GAS_ARRAY_FIELD(new_purse, slots, UINT), GAS_FIELD(new_purse, luck, FLOAT),
                       GAS_FIELD_WITHIN(new_purse, debt, UINT, 0, 1000),
                       GAS_FIELD(new_purse, coins, FLOAT), GAS_FIELD(new_purse, gems, INT))};
    desc.state.initial = &(new_purse){.debt = 11, .gems = 5};
    gas_define_store(defs, &desc);
    gas_define_redirect(defs, "gold", "coins");
}

TEST(a_states_fields_may_be_added_moved_renamed_and_widened) {
    save_purse(40, 0);
    assert_ok(patched("effects: {Able: , Charm: }"));
    const new_purse *purse = gas_store_read(world, hero, STORE("Purse"));
    assert_true(purse->coins == -300 && purse->luck == 0.5 && purse->debt == 40 &&
                purse->gems == 5);
    assert_true(purse->slots[1] == 2 && purse->charm.id == EFFECT("Charm").id);
}

TEST(a_value_that_no_longer_fits_its_field_is_a_loss) {
    static const int32_t DEBTS[] = {-1, 1001};
    for (size_t i = 0; i < COUNT(DEBTS); i++) {
        save_purse(DEBTS[i], 3);
        assert_status(patched("effects: {Able: }"), GAS_ERROR_UNKNOWN_NAME);
        assert_ok(load_saved(true));
        assert_string_equal(
            problems.text,
            "warning: store 'Purse': effect 'Charm' is not defined, so it was dropped\n"
            "warning: store 'Purse': field 'state.debt' cannot hold its saved value, so it was dropped\n"
            "warning: store 'Purse': field 'state.slots' has fewer items now, so it was dropped\n");
        assert_int_equal(((const new_purse *)gas_store_read(world, hero, STORE("Purse")))->debt,
                         11);
        clean_up_now();
    }
}

typedef struct wallet {
    int32_t gold;
    int32_t deaths;
} wallet;

static void save_unlisted(wallet held) {
    open_defs(NULL);
    gas_define_store(defs, &(gas_store_desc){"Raw", GAS_STATE(wallet)});
    start("tags: A");
    *(wallet *)gas_store_edit(world, hero, STORE("Raw")) = held;
    save_and_quit();
}

static int32_t gold(void) {
    return ((const wallet *)gas_store_read(world, hero, STORE("Raw")))->gold;
}

static gas_status load_vouched(void) {
    return gas_load_world(world, saved.data, saved.size, &(gas_load_desc){.same_structs = true});
}

TEST(a_state_with_no_fields_is_refused_under_other_content_unless_the_game_vouches_for_it) {
    save_unlisted((wallet){5000, 3});
    gas_define_store(defs, &(gas_store_desc){"Raw", GAS_STATE(wallet)});
    assert_status(patched("tags: B"), GAS_ERROR_UNKNOWN_NAME);
    assert_contains(last_error.message, "the state of store 'Raw' was saved with no list");
    assert_contains(last_error.message, "set same_structs");
    assert_ok(load_saved(true));
    assert_int_equal(gold(), 0);
    assert_ok(load_vouched());
    assert_int_equal(gold(), 5000);
}

TEST(a_state_with_no_fields_loads_under_the_same_content_or_if_it_is_blank) {
    for (int32_t held = 0; held <= 1; held++) {
        save_unlisted((wallet){held});
        gas_define_store(defs, &(gas_store_desc){"Raw", GAS_STATE(wallet)});
        assert_ok(patched(held ? "tags: A" : "tags: B"));
        assert_int_equal(gold(), held);
        clean_up_now();
    }
}

TEST(a_state_with_no_fields_loads_at_no_other_size) {
    save_unlisted((wallet){7});
    gas_define_store(defs, &(gas_store_desc){"Raw", .state.size = 2 * sizeof(wallet)});
    assert_status(patched("tags: A"), GAS_ERROR_UNKNOWN_NAME);
    assert_status(load_vouched(), GAS_ERROR_UNKNOWN_NAME);
    assert_contains(last_error.message, "has changed its size");
}

TEST(a_state_can_be_given_its_list_of_fields_and_their_ranges_hold) {
    for (int32_t deaths = 9; deaths <= 10; deaths++) {
        save_unlisted((wallet){5000, deaths});
        gas_define_store(
            defs,
            &(gas_store_desc){"Raw", GAS_STATE_WITH(wallet, GAS_FIELD(wallet, gold, INT),
                                                    GAS_FIELD_WITHIN(wallet, deaths, INT, 0, 9))});
        assert_status(patched("tags: A"), GAS_ERROR_UNKNOWN_NAME);
        assert_contains(last_error.message, "set same_structs");
        assert_int_equal(load_vouched(), deaths == 9 ? GAS_OK : GAS_ERROR_UNKNOWN_NAME);
        assert_int_equal(gold(), deaths == 9 ? 5000 : 0);
        clean_up_now();
    }
}

static void fill_till(gas_node *node) {
    *(wallet *)node->state = (wallet){1, 2};
}

static void define_unlisted_context_and_node(void) {
    clean_up_now();
    open_defs(&(gas_defs_desc){.context = GAS_STATE(wallet)});
    gas_define_node_kind(
        defs, &(gas_node_kind_desc){"till", .state = GAS_STATE(wallet), .run = fill_till});
}

TEST(a_context_or_a_node_with_no_fields_is_refused_too) {
#define SHOP                                                                                       \
    "effects: {E: {duration: 1}}\ngraphs: {G: {nodes: {s: {kind: start, then: t}, t: till}}}\n"
    define_unlisted_context_and_node();
    start(SHOP);
    gas_apply(world, hero, EFFECT("E"),
              &(gas_apply_desc){.context = &(gas_context){.data = &(wallet){1, 2}}}, NULL);
    gas_start_graph(world, hero, (gas_graph){handle_of(GAS_KIND_GRAPH, "G")}, NULL);
    assert_ok(gas_save_world(world, &saved));
    define_unlisted_context_and_node();
    assert_status(patched(SHOP "tags: New"), GAS_ERROR_UNKNOWN_NAME);
    assert_contains(problems.text, "the context of effect 'E' was saved with no list");
    assert_contains(problems.text, "the t.state of graph 'G' was saved with no list");
    assert_ok(load_vouched());
}

TEST(a_hot_reload_keeps_instance_handles_catches_old_definition_handles_and_fails_whole) {
    start(
        "tags: [Added, Lit]\nattribute_sets: {Stats: {Speed: 10}}\neffects: {Haste: {duration: 5, modifiers: {attribute: Speed, add: 3}}}");
    gas_defs *newer = defs;
    defs = NULL;
    start(
        "tags: Lit\nattribute_sets: {Stats: {Speed: 10}}\neffects: {Haste: {duration: 5, modifiers: {attribute: Speed, add: 1}}, Old: {duration: 1}}");
    const gas_active_effect haste = apply(hero, "Haste").active_effect;
    const gas_effect old_handle = EFFECT("Haste");
    const gas_tag old_tag = TAG("Lit");
    apply(hero, "Old");
    assert_rejected(gas_reload(world, newer, NULL), GAS_ERROR_UNKNOWN_NAME,
                    "effect 'Old' is not defined");
    assert_rejected(gas_reload(world, NULL, NULL), GAS_ERROR_NULL, "definitions");
    assert_ptr_equal(gas_world_defs(world), defs);
    advance(2);
    gas_take_notices(world);
    assert_ok(gas_reload(world, newer, NULL));
    defs = newer;
    assert_string_equal(take_log(GAS_NOTICES_ALL), "hero's Speed goes from 11 to 13");
    gas_effect_info info;
    assert_true(gas_read_effect(world, haste, &info) == GAS_OK && info.time_left == 3 * GAS_SECOND);
    assert_rejected(gas_apply(world, hero, old_handle, NULL, NULL), GAS_ERROR_FOREIGN_HANDLE,
                    "find it again");
    assert_rejected(gas_add_tag(world, hero, old_tag), GAS_ERROR_FOREIGN_HANDLE, "find it again");
}

static uint64_t fingerprint_of(const char *text) {
    start(text);
    const uint64_t fingerprint = gas_defs_fingerprint(defs);
    clean_up_now();
    return fingerprint;
}

/* Each "<a|b>" is a in the original, and b in one variant. */
static const char *variant(size_t number) {
    static const char FORM[] =
        "tags: [A, <B|C>]\nclocks: Turn\ncurves: {K: {keys: {<1|2>: <3|4>}, interpolation: <step|cubic>}}\n"
        "attribute_sets: {Stats: {M: <1|2>, D: {meta: <true|false>}, H: {min: <0|-1>, max: M, follows_max: <ratio|clamp>}}}\n"
        "effects:\n  E: {duration: <1|2>, period: <1|2>, tick_on_apply: <true|false>, resume: <tick|reset>, chance: <0.5|1>, "
        "immune_to: <A|'!A'>, spends_stacks: <1|2>, grants_abilities: {ability: G, on_removal: <keep|finish>}, "
        "stacking: {by: <source|target>, limit: <2|3>, duration: <keep|extend>, period: <reset|keep>, expiry: <clear|refresh>, overflow: <deny|clear>}}\n"
        "  F: {duration: 1, modifiers: {attribute: <H|M>, <override|add>: {attribute: M, of: <source|target>, read: <base|bonus>, "
        "snapshot: <true|false>, <pre|post>: 1}, channel: <0|1>, priority: <1|2>}}\n"
        "abilities: {G: {instancing: <per_actor|none>, retrigger: <true|false>, input_buffer: <0.1|0.2>, cost: {H: <1|2>}, "
        "trigger: {<event|tag_added>: A}, steps: [{<send|cue>: A, to: <self|target>}, {wait: <1|2>}]}}";
    static char text[sizeof FORM];
    char *out = text;
    size_t seen = 0;
    for (const char *at = FORM; *at; at++) {
        if (*at != '<') {
            *out++ = *at;
            continue;
        }
        const char *from = ++seen == number ? strchr(at, '|') + 1 : at + 1;
        out = (char *)memcpy(out, from, strcspn(from, "|>")) + strcspn(from, "|>");
        at = strchr(at, '>');
    }
    *out = '\0';
    return number <= seen ? text : NULL;
}

TEST(every_setting_changes_the_fingerprint_and_the_order_of_definition_does_not) {
    const uint64_t original = fingerprint_of(variant(0));
    size_t number = 1;
    for (; variant(number); number++)
        if (fingerprint_of(variant(number)) == original) fail_msg("%s", variant(number));
    assert_true(number > 30);
    assert_true(fingerprint_of("tags: [A, B]\neffects: {E: , F: }") ==
                fingerprint_of("effects: {F: , E: }\ntags: [B, A]"));
}
