/* Hits, their stages and standing rules, from C. */
#include "../support/stage.h"

static const char VITALS[] =
    "tags: [Down, Fire, Lucky]\n"
    "attribute_sets: {Stats: {Life: {base: 100, min: 0, max: 100, on_empty: Fallen},\n"
    "                         Harm: {meta: true, damages: Life}, Aid: {meta: true, heals: Life}}}\n";
static const char FALLEN[] = "  Fallen: {duration: infinite, grants_tags: Down}\n";

static void define(const char *name, void (*run)(gas_rule *)) {
    if (!defs) open_defs(NULL);
    assert_ok(
        gas_define_function(defs, &(gas_function_desc){name, .run = run, .user = (void *)name}));
}

static void start_with(const char *effects, const char *more) {
    char content[4096];
    (void)snprintf(content, sizeof content, "%seffects:\n%s%s%s", VITALS, FALLEN, effects, more);
    start(content);
}

static gas_hit deal(gas_actor target, gas_hit_desc desc) {
    gas_hit hit;
    if (!desc.attribute.id) desc.attribute = ATTRIBUTE("Harm");
    assert_ok(gas_deal_hit(world, target, &desc, &hit));
    assert_ok(gas_world_validate(world));
    return hit;
}

static void say(gas_rule *rule) {
    note("%s", (const char *)rule->user);
}

static void halve(gas_rule *rule) {
    rule->changes->amount /= 2;
}

TEST(a_hit_goes_by_stage_then_priority_then_source_target_and_rule) {
    static const char *const NAMES[] = {"in", "out", "rule", "first", "old", "late", "heal"};
    for (size_t i = 0; i < COUNT(NAMES); i++)
        define(NAMES[i], say);
    start_with(
        "  Guard: {duration: 9, on_incoming: [{function: old, attribute: Harm, priority: 99},\n"
        "    {function: late, stage: after}, {function: in, stage: bonus},\n"
        "    {function: first, stage: bonus, priority: 1}]}\n"
        "  Fury: {duration: 9, on_outgoing: [{function: out, stage: bonus},\n"
        "    {function: out, stage: absorb}, {function: heal, stage: bonus, attribute: Aid}]}\n",
        "rules: {Law: {function: rule, stage: bonus}}");
    apply(orc, "Guard");
    apply(hero, "Fury");
    deal(orc, (gas_hit_desc){.amount = 10, .source = hero});
    assert_notes("first out in rule old out late");
    deal(orc, (gas_hit_desc){.amount = 10, .source = hero, .from = GAS_STAGE_SHARE});
    assert_notes("out late");
    deal(orc, (gas_hit_desc){ATTRIBUTE("Aid"), 10, hero});
    assert_notes("heal");
}

static void be_lucky(gas_rule *rule) {
    gas_rule_mark(rule, TAG("Lucky"));
    rule->changes->amount *= 4;
}

TEST(a_hit_tells_its_amounts_and_its_marks_and_those_are_its_own) {
    define("Luck", be_lucky);
    define("Halve", halve);
    start_with(
        "  Twice: {tags: Fire, modifiers: [{attribute: Harm, add: 70}, {attribute: Aid, add: 1}]}\n",
        "rules: {Luck: {function: Luck, stage: critical}, Ward: {function: Halve, stage: absorb,"
        " if: Lucky}}");
    gas_take_notices(world);
    apply_from(hero, orc, "Twice");
    const gas_notices notices = gas_take_notices(world);
    size_t seen = 0;
    for (size_t i = 0; i < notices.count; i++) {
        const gas_notice *notice = gas_notice_at(notices, i);
        if (notice->kind != GAS_NOTICE_HIT) continue;
        const gas_hit *hit = notice->hit;
        assert_true(hit->asked == 70 && hit->landed == 280 && hit->absorbed == 140);
        assert_true(hit->amount == 140 && hit->dealt == 100 && hit->excess == 40);
        assert_true(hit->killed && hit->bare && !hit->secondary && hit->source.id == hero.id);
        char json[600];
        gas_notice_json(world, notice, json, sizeof json);
        assert_contains(json, "\"tags\":[\"Fire\",\"Lucky\"]");
        assert_contains(json, "orc is killed by hero: 100");
        seen++;
    }
    assert_int_equal(seen, 1);
    assert_true(value(orc, "Life") == 0 && stacks(orc, "Fallen") == 1);
}

TEST(the_dead_take_nothing_until_they_are_revived) {
    start_with("  Mend: {modifiers: {attribute: Life, add: 5}}\n"
               "  Raise: {removes: Down, modifiers: {attribute: Aid, add: 30}}\n",
               "");
    assert_status(gas_revive(world, orc, ATTRIBUTE("Life"), 10), GAS_REFUSED);
    assert_true(deal(orc, (gas_hit_desc){.amount = 100}).killed);
    apply(orc, "Mend");
    assert_true(deal(orc, (gas_hit_desc){ATTRIBUTE("Aid"), .amount = 5}).dealt == 0);
    assert_true(value(orc, "Life") == 0 && gas_is_dead(world, orc, ATTRIBUTE("Life")));
    gas_set_base(world, orc, ATTRIBUTE("Life"), 1);
    assert_false(deal(orc, (gas_hit_desc){.amount = 100}).killed);

    assert_ok(gas_revive(world, orc, ATTRIBUTE("Life"), 10));
    assert_true(value(orc, "Life") == 10 && !has(orc, "Down"));
    assert_true(deal(orc, (gas_hit_desc){.amount = 100}).killed);
    apply(orc, "Raise");
    assert_true(value(orc, "Life") == 30 && !has(orc, "Down"));
}

static void return_it(gas_rule *rule) {
    note("%g%s", rule->hit->dealt, rule->hit->secondary ? "s" : "");
    gas_emit_hit(rule, rule->source, &(gas_hit_desc){rule->hit->attribute, rule->hit->dealt / 2});
}

TEST(an_interceptor_does_not_see_a_hit_that_it_has_led_to) {
    define("Return", return_it);
    start_with("  Spines: {duration: 9, on_incoming: {function: Return, stage: after}}\n", "");
    apply(hero, "Spines");
    apply(orc, "Spines");
    deal(orc, (gas_hit_desc){.amount = 40, .source = hero});
    assert_notes("40 20s");
    assert_true(value(orc, "Life") == 50 && value(hero, "Life") == 80);
}

static void poison_back(gas_world *in, const gas_notice *notice, void *user) {
    (void)user;
    note("%s", notice->hit->secondary ? "secondary" : "first");
    assert_true(gas_causing_hit(in)->dealt == notice->amount);
    if (!notice->hit->secondary)
        gas_apply(in, notice->source, EFFECT("Poison"), &(gas_apply_desc){notice->actor}, NULL);
}

TEST(what_a_reaction_to_a_hit_applies_is_secondary_in_its_ticks_and_its_follow_ups) {
    open_defs(NULL);
    gas_define_listener(
        defs, &(gas_listener_desc){"Venom", GAS_ON(HIT), poison_back, .every_actor = true});
    start_with("  Poison: {duration: 1.5, period: 1, tick_on_apply: false, on_expire: Pop,\n"
               "           modifiers: {attribute: Harm, add: 1}}\n"
               "  Pop: {modifiers: {attribute: Harm, add: 2}}\n",
               "");
    deal(orc, (gas_hit_desc){.amount = 5, .source = hero});
    assert_null(gas_causing_hit(world));
    gas_blob save;
    assert_ok(gas_save_world(world, &save));
    assert_ok(gas_load_world(world, save.data, save.size, NULL));
    gas_blob_free(&save);
    advance(2);
    assert_notes("first secondary secondary");
}

static void send_to_source(gas_rule *rule) {
    gas_rule_redirect(rule, rule->source);
}

TEST(a_redirected_hit_goes_on_from_its_stage) {
    define("Mirror", send_to_source);
    define("Halve", halve);
    start_with("  Mirror: {duration: 9, on_incoming: {function: Mirror, stage: share}}\n"
               "  Ward: {duration: 9, on_incoming: {function: Halve, stage: absorb}}\n",
               "rules: {Plate: {function: Halve, stage: mitigate}}");
    apply(orc, "Mirror");
    apply(orc, "Ward");
    apply(hero, "Ward");
    const gas_hit hit = deal(orc, (gas_hit_desc){.amount = 40, .source = hero});
    assert_true(hit.target.id == hero.id && hit.dealt == 10 && value(orc, "Life") == 100);
}

TEST(a_rule_replaces_or_drops_another_and_an_immunity_stops_a_direct_hit) {
    define("a", say);
    define("b", say);
    define("c", say);
    start_with("  Proof: {duration: 9, immune_to: Fire}\n",
               "rules: {A: {function: a, stage: bonus}, B: {function: b, stage: avoid},\n"
               "        C: {function: c, stage: avoid, replaces: A}, NoB: {replaces: B}}");
    apply(orc, "Proof");
    deal(orc, (gas_hit_desc){.amount = 1});
    assert_notes("c");
    gas_tag_container fire = {0};
    gas_tags_add(gas_defs_tags(defs), &fire, TAG("Fire"));
    assert_true(deal(orc, (gas_hit_desc){.amount = 1, .tags = &fire}).blocked);
}

TEST(a_recording_plays_hits_and_revivals_as_commands) {
    start_with("", "");
    assert_ok(gas_start_recording(world, NULL));
    deal(orc, (gas_hit_desc){.amount = 500, .source = hero, .from = GAS_STAGE_DEFER});
    assert_ok(gas_revive(world, orc, ATTRIBUTE("Life"), 25));
    advance(1);
    gas_blob tape;
    assert_ok(gas_save_recording(world, &tape));
    gas_world *other = another_world(NULL);
    gas_replay *replay = gas_replay_open(other, tape.data, tape.size, NULL);
    while (!gas_replay_has_ended(replay))
        assert_ok(gas_replay_step(replay));
    gas_replay_close(replay);
    gas_blob_free(&tape);
    assert_true(gas_world_hash(other) == gas_world_hash(world));
}

TEST(a_bad_hit_or_revival_changes_nothing) {
    start_with("", "");
    const gas_attribute harm = ATTRIBUTE("Harm");
    assert_rejected(gas_deal_hit(world, orc, NULL, NULL), GAS_ERROR_NULL, "the hit");
    assert_rejected(gas_deal_hit(world, orc, &(gas_hit_desc){ATTRIBUTE("Life"), .amount = 1}, NULL),
                    GAS_ERROR_INVALID, "makes no hits");
    assert_rejected(gas_deal_hit(world, orc, &(gas_hit_desc){harm, .amount = NAN}, NULL),
                    GAS_ERROR_BAD_NUMBER, "the amount");
    assert_rejected(
        gas_deal_hit(world, orc, &(gas_hit_desc){harm, 1, .from = GAS_STAGE_AFTER}, NULL),
        GAS_ERROR_INVALID, "a stage before");
    assert_rejected(gas_revive(world, orc, harm, 1), GAS_ERROR_INVALID, "is no pool");
    assert_rejected(gas_revive(world, orc, ATTRIBUTE("Life"), 0), GAS_ERROR_INVALID,
                    "above its minimum");
}

static void assert_refused(const char *content, const char *words) {
    clean_up_now();
    define("Say", say);
    assert_int_not_equal(gas_read_content(defs, content, strlen(content), "bad.yaml", NULL, NULL),
                         GAS_OK);
    assert_contains(problems.text, words);
}

TEST(the_freeze_refuses_pools_and_rules_that_could_not_work) {
    assert_refused("attribute_sets: {S: {A: 1, B: {damages: A}}}", "only a meta attribute");
    assert_refused("attribute_sets: {S: {A: {meta: true, pool: true}}}", "cannot be meta");
    assert_refused("attribute_sets: {S: {A: 1, B: {meta: true, damages: A, heals: A}}}",
                   "not both");
    assert_refused("attribute_sets: {S: {A: {on_empty: E}}}\neffects: {E: {duration: 1}}",
                   "only a hit empties");
    assert_refused("attribute_sets: {S: {A: {on_empty: E}, B: {meta: true, damages: A}}}\n"
                   "effects: {E: {}}",
                   "give that a duration");
    assert_refused("rules: {R: {function: Say, stage: bonus}}", "only hits have stages");
    assert_refused("rules: {R: {function: Say}}", "needs a `stage`");
    assert_refused("rules: {R: {replaces: R}}", "cannot replace itself");
    assert_refused("rules: {R: {}}", "it does nothing");
}
