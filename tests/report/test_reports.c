/* What a report records. editor/tests/report-*.test.ts test what the page makes of it. */
#include "../support/stage.h"

static const char CONTENT[] =
    "tags: [Wet, Wet.Soaked, Wet.Soaked.Through]\n"
    "attribute_sets: {Stats: {Speed: {base: 10, max: 20}, Mana: 5}}\n"
    "effects:\n"
    "  Slow: {duration: 2, modifiers: {attribute: Speed, multiply: 0.5, group: legs}}\n"
    "  Limp: {duration: 1, modifiers: {attribute: Speed, multiply: 0.75, group: legs}}\n"
    "  Dry: {apply_if: Wet}\n"
    "abilities: {Run: {cost: {Mana: 4}, cooldown: 3, steps: {wait: 1}}}\n";

static gas_report *report;

static void end_report(void *ended) {
    gas_report_destroy(ended);
}

static void open_report(gas_report_desc desc) {
    report = gas_report_create(&desc, NULL);
    assert_non_null(report);
    after_test(end_report, report);
}

static gas_status add(void) {
    return gas_report_add(report, world, gas_take_notices(world));
}

/* Terminated. It lasts until the end of the test. */
static char *page(void) {
    gas_blob blob;
    assert_ok(gas_report_page(report, &blob));
    char *text = memcpy(calloc(blob.size + 1, 1), blob.data, blob.size);
    assert_int_equal(strlen(text), blob.size);
    gas_blob_free(&blob);
    after_test(free, text);
    return text;
}

/* The place in the table of a string, given as JSON. No string has a plain quote inside it. */
static int number_of(const char *json) {
    const char *text = strstr(page(), "\"strings\":[") + strlen("\"strings\":[");
    for (int number = 0; *text == '"'; number++) {
        const size_t length = strcspn(text + 1, "\"");
        if (length == strlen(json) && memcmp(text + 1, json, length) == 0) return number;
        text += length + 3;
    }
    fail_msg("the page has no string %s", json);
    return 0;
}

/* The records on one line, which a test can write with {text} for the number of a string. */
static size_t count_records(const char *pattern) {
    char wanted[1024];
    char name[256];
    size_t length = 0;
    for (; *pattern; pattern++) {
        if (*pattern != '{') {
            wanted[length++] = (char)(*pattern == '\'' ? '"' : *pattern);
            continue;
        }
        (void)snprintf(name, sizeof name, "%.*s", (int)strcspn(pattern + 1, "}"), pattern + 1);
        length += (size_t)snprintf(wanted + length, sizeof wanted - length, "%d", number_of(name));
        pattern += strlen(name) + 1;
    }
    wanted[length] = '\0';
    char *records = strstr(page(), "\"records\":");
    char *end = records;
    for (const char *c = records; *c != '<'; c++)
        if (*c != '\n') *end++ = *c;
    *end = '\0';
    size_t count = 0;
    for (const char *at = records; (at = strstr(at, wanted)); at++)
        count++;
    return count;
}

#define assert_recorded(pattern) assert_int_equal(count_records(pattern), 1)

TEST(a_value_is_explained_when_its_reasons_change_even_if_it_does_not) {
    start(CONTENT);
    open_report((gas_report_desc){0});
    apply_from(orc, hero, "Slow");
    assert_ok(add());
    assert_recorded(
        "['value',1,{Speed},['base',10],['modifier',0.5,0,{Slow},{multiply},2,1,{legs}],"
        "['channel',5,0],['max',20,1,0],['result',5]]");
    advance(0.5);
    apply(hero, "Limp");
    assert_ok(add());
    assert_recorded("['modifier',0.75,6,{Limp},{multiply},1,1,{legs}]");
    gas_add_tag(world, hero, TAG("Wet"));
    assert_ok(add());
    assert_int_equal(count_records("['value',1,{Speed}"), 2);
    assert_int_equal(count_records("['value',1,{Mana}"), 1);
}

TEST(a_refusal_has_its_reasons_and_while_they_last_their_particulars) {
    start(CONTENT);
    open_report((gas_report_desc){0});
    activate(hero, "Run", OWNER);
    advance(2);
    activate(hero, "Run", OWNER);
    apply(hero, "Dry");
    assert_ok(add());
    assert_recorded("{cooldown, cost},{cooldown: 1 left\\u000acost: it needs 4 Mana, and the owner "
                    "can spend 1\\u000a}]");
    assert_recorded("{apply_if},{apply_if: the target does not meet Wet}]");
    activate(hero, "Run", OWNER);
    advance(0.5);
    assert_ok(add());
    assert_recorded("{cooldown, cost},{cooldown: 1 left\\u000a}]");
}

TEST(a_refusal_is_never_given_the_particulars_of_a_later_moment) {
    start(CONTENT);
    open_report((gas_report_desc){0});
    activate(hero, "Run", OWNER);
    activate(hero, "Run", OWNER);
    gas_shift_cooldown(world, hero, ABILITY("Run"), -GAS_SECOND);
    gas_set_base(world, hero, ATTRIBUTE("Mana"), 2);
    assert_ok(add());
    assert_recorded(",{cooldown: 3 left\\u000a}]");
}

static const char FORMULAS[] =
    "attribute_sets: {Stats: {Health: {base: 50, max: Power * 20}, Power: 4, Armour: 1, Mana: 9}}\n"
    "effects:\n"
    "  Hit: {modifiers: [{attribute: Health, add: -1}, {attribute: Health, add: -target.Health / 10}]}\n"
    "  Burn: {duration: 2, period: 1, stacking: {}, modifiers: {attribute: Health, add: -source.Power / 2}}\n"
    "  Guard: {duration: 9, modifiers: {attribute: Armour, add: 'min(2, target.Power)'}}\n"
    "  Finish: {apply_if: Health < 10}\n"
    "  Split: {modifiers: {attribute: Health, add: 1 / (target.Power - 4)}}\n"
    "abilities:\n"
    "  Cast: {cost: {Mana: source.Power + 2}, steps: {wait: 0}}\n"
    "  Rage: {requires: Power > 5}\n";

static void start_explaining(void) {
    start(FORMULAS);
    world = another_world(&(gas_world_desc){.notices = GAS_NOTICES_ALL, .explain_formulas = true});
    hero = spawn(world, HERO);
    orc = spawn(world, ORC);
    open_report((gas_report_desc){0});
}

TEST(a_lasting_formula_and_a_bound_are_explained_again_when_an_input_changes) {
    start_explaining();
    apply(hero, "Guard");
    assert_ok(add());
    assert_recorded(",1,0,{min(2, Power 4) = 2}]");
    assert_contains(page(), "Power 4 \xC3\x97 20 = 80");
    gas_set_base(world, hero, ATTRIBUTE("Power"), 5);
    assert_ok(add());
    assert_recorded(",1,0,{min(2, Power 5) = 2}]");
}

TEST(an_executed_formula_has_the_inputs_of_its_own_moment) {
    start_explaining();
    apply(hero, "Hit");
    apply(hero, "Hit");
    apply_from(orc, hero, "Burn");
    apply_from(orc, hero, "Burn");
    advance(1);
    activate(hero, "Cast", OWNER);
    gas_set_base(world, hero, ATTRIBUTE("Power"), 7);
    assert_ok(add());
    /* A plain number has none, like the change of value that follows. */
    assert_int_equal(count_records("50,49,{Hit},0,0]"), 2);
    assert_recorded("49,44,{Hit},0,{-Health 50 / 10 = -5}]");
    assert_recorded("{Hit},0,{-Health 44 / 10 = -4.4}]");
    assert_recorded("{Burn},0,{-Power 4 / 2 = -2, for each of 2 stacks}]");
    assert_recorded("9,3,{Cast (cost)},0,{-(Power 4 + 2) = -6}]");
}

TEST(a_refusal_by_a_formula_shows_it_filled_in) {
    start_explaining();
    apply(hero, "Finish");
    apply(hero, "Split");
    activate(hero, "Cast", OWNER);
    advance(1);
    activate(hero, "Cast", OWNER);
    assert_ok(add());
    activate(hero, "Rage", OWNER);
    assert_ok(add());
    assert_recorded("{apply_if: the target does not meet Health 50 \\u003c 10}]");
    assert_recorded("{bad_magnitude: 1 / (Power 4 - 4) has no finite answer}]");
    assert_recorded(
        "{cost: it needs 6 Mana, which is Power 4 + 2, and the owner can spend 3\\u000a}]");
    assert_recorded("{missing_tags: the owner does not meet Power 4 \\u003e 5\\u000a}]");
}

TEST(a_world_that_does_not_ask_is_given_no_formulas) {
    start(FORMULAS);
    apply(hero, "Hit");
    const gas_notices notices = gas_take_notices(world);
    size_t executions = 0;
    for (size_t i = 0; i < notices.count; i++) {
        if (gas_notice_at(notices, i)->kind != GAS_NOTICE_EXECUTED) continue;
        assert_null(gas_notice_at(notices, i)->text);
        executions++;
    }
    assert_int_equal(executions, 2);
}

TEST(a_report_that_starts_in_mid_game_lists_what_actors_hold) {
    start(CONTENT);
    activate(hero, "Run", OWNER);
    apply_from(orc, hero, "Slow");
    const char *const tags[] = {"Wet", "Wet", "Wet.Soaked", "Wet.Soaked.Through"};
    for (size_t i = 0; i < COUNT(tags); i++)
        gas_add_tag(world, hero, TAG(tags[i]));
    advance(0.25);
    gas_take_notices(world);
    open_report((gas_report_desc){0});
    const uint64_t hash = gas_world_hash(world);
    assert_ok(add());
    assert_true(gas_world_hash(world) == hash);
    assert_recorded("['time',0.25],['holds',1,['ability',{Run},");
    assert_recorded(",1,2,0],['tag',{Wet},0,2,0,0],['tag',{Wet.Soaked},0,1,0,0],");
}

TEST(a_rewind_leaves_the_records_of_a_game_that_never_rolled_back) {
    start(CONTENT);
    open_report((gas_report_desc){0});
    apply(hero, "Slow");
    assert_ok(add());
    gas_snapshot *snapshot = gas_snapshot_create(world);
    const size_t before = count_records("[");
    advance(1);
    apply(orc, "Slow");
    spawn(world, 9);
    assert_ok(add());
    gas_restore(world, snapshot);
    assert_ok(gas_report_rewind(report, world));
    assert_int_equal(count_records("["), before);
    advance(1.5);
    apply(orc, "Slow");
    assert_ok(add());
    assert_int_equal(count_records("['value',2,{Speed},['base',10],['modifier'"), 1);
    assert_int_equal(count_records("['value',1,{Speed}"), 1);
    assert_int_equal(count_records("['actor',3,"), 0);
    /* With no call, time that goes back is noticed, and everything is listed again. */
    gas_restore(world, snapshot);
    gas_snapshot_destroy(snapshot);
    assert_ok(add());
    assert_int_equal(count_records("['time',1.5]"), 0);
    assert_int_equal(count_records("['holds',1"), 2);
}

/* ---- The map ---- */

TEST(a_game_with_no_places_records_no_map) {
    start(CONTENT);
    open_report((gas_report_desc){0});
    assert_ok(gas_set_team(world, hero, gas_team_named("red")));
    assert_ok(add());
    assert_int_equal(count_records("['place'") + count_records("['look'"), 0);
}

TEST(a_look_is_recorded_with_its_figures_and_again_only_when_it_changes) {
    start("teams: {Red: }\n"
          "attribute_sets: {Stats: {Mana: 5}}\n"
          "volumes: {Pit: {centre: [9, 0, 0], size: [2, 4, 6]}}\n"
          "templates: {Pool: {touch: {shape: ring, radius: 3, inner_radius: 1}}}");
    open_report((gas_report_desc){0});
    assert_ok(gas_set_placement(world, hero, (gas_placement){{1, 2, 3}, {0, 0, -4}, 0.5F}));
    assert_ok(gas_set_team(world, hero, (gas_team){7}));
    assert_ok(gas_add_wall(world, (gas_actor){0}, &(gas_wall){{0, 0, 1}, {4, 0, 1}, 0.25F}));
    assert_ok(gas_add_volume(world, (gas_actor){0}, gas_find_volume(defs, "Pit", NULL)));
    gas_spawn(world, gas_find_template(defs, "Pool", NULL), &(gas_spawn_desc){.life.source = hero});
    const uint64_t hash = gas_world_hash(world);
    assert_ok(add());
    assert_true(gas_world_hash(world) == hash);
    assert_recorded("['place',1,0,1,2,3,0,0,-1],['look',1,7,0,0,0.5,0,0]");
    assert_recorded("['look',0,0,0,0,0,0,0,['wall',0,0,1,4,0,1,0.25],"
                    "['volume',{Pit},9,0,0,0,2,0,0,0,4,0,0,0,6]]");
    assert_recorded("['look',3,7,1,{Pool},0,1,0,['ring',3,1,0,0,0]]");
    assert_ok(gas_set_base(world, hero, ATTRIBUTE("Mana"), 1));
    assert_ok(add());
    assert_int_equal(count_records("['look'"), 3);
    assert_ok(gas_remove_walls(world, (gas_actor){0}));
    assert_ok(gas_set_team(world, hero, gas_team_named("Red")));
    assert_ok(add());
    assert_recorded("['look',0,0,0,0,0,0,0,['volume'");
    assert_int_equal(count_records("['look'"), 6);
    assert_true(number_of("Red") > 0);
}

enum { FRAMES = 600 };

static gas_vec3 on_a_straight(int frame) {
    return (gas_vec3){(float)frame / 12, 0, 0};
}

/* It runs round, stands still, and is teleported. */
static gas_vec3 on_a_tour(int frame) {
    const double turned = (frame < 300 ? frame : frame < 400 ? 300 : frame - 100) / 60.0;
    return (gas_vec3){(float)(5 * gas_cos(turned)) + (frame > 500 ? 50.0F : 0.0F), 0,
                      (float)(5 * gas_sin(turned))};
}

static void walk(gas_vec3 (*way)(int), int first, int end) {
    for (int frame = first; frame < end; frame++) {
        if (frame) assert_ok(gas_advance(world, GAS_SECOND / 60));
        assert_ok(gas_set_position(world, hero, way(frame)));
        assert_ok(add());
    }
}

/* How far from its way the page would put the hero, at the worst frame. */
static double worst_stray(gas_vec3 (*way)(int)) {
    double since = 0;
    double course[10] = {0};
    double worst = 0;
    const char *next = strstr(page(), "\"records\":");
    for (int frame = 0; frame < FRAMES; frame++) {
        const double now = frame / 60.0;
        for (const char *time; (time = strstr(next, "[\"time\","));) {
            const double then = strtod(time + strlen("[\"time\","), NULL);
            if (then > now + 0.001) break;
            next = time + 1;
            char *place = strstr(next, "[\"place\",1");
            const char *later = strstr(next, "[\"time\",");
            if (!place || (later && later < place)) continue;
            since = then;
            place += strlen("[\"place\",1");
            for (size_t i = 0; i < COUNT(course); i++)
                course[i] = *place == ',' ? strtod(place + 1, &place) : 0;
        }
        const gas_vec3 shown = {(float)(course[1] + course[7] * (now - since)), 0,
                                (float)(course[3] + course[9] * (now - since))};
        const double stray = gas_vec3_distance(shown, way(frame));
        if (stray > worst) worst = stray;
    }
    return worst;
}

TEST(a_steady_run_takes_three_records_however_long_it_is) {
    start(CONTENT);
    open_report((gas_report_desc){0});
    walk(on_a_straight, 0, FRAMES);
    assert_int_equal(count_records("['place'"), 3);
    assert_true(worst_stray(on_a_straight) < 0.01);
}

TEST(the_map_is_never_further_off_than_an_actor_goes_in_20_ms_even_after_a_rewind) {
    start(CONTENT);
    open_report((gas_report_desc){0});
    walk(on_a_tour, 0, 100);
    gas_snapshot *snapshot = gas_snapshot_create(world);
    walk(on_a_straight, 100, 130);
    gas_restore(world, snapshot);
    gas_snapshot_destroy(snapshot);
    assert_ok(gas_report_rewind(report, world));
    walk(on_a_tour, 100, FRAMES);
    assert_true(worst_stray(on_a_tour) <= 5 * 0.0201);
    assert_true(count_records("['place'") < FRAMES / 8);
}

TEST(an_actor_that_follows_another_with_its_eyes_is_not_recorded_at_every_frame) {
    start(CONTENT);
    open_report((gas_report_desc){0});
    for (int frame = 0; frame < FRAMES; frame++) {
        const gas_vec3 facing = {1, 0, (float)frame / FRAMES};
        assert_ok(gas_set_placement(world, hero, (gas_placement){on_a_straight(frame), facing}));
        assert_ok(gas_set_placement(world, orc, (gas_placement){.facing = facing}));
        assert_ok(add());
        assert_ok(add());
        assert_ok(gas_advance(world, GAS_SECOND / 60));
    }
    assert_int_equal(count_records("['place',1"), 3 + 4); /* It turns by 45 degrees. */
    assert_int_equal(count_records("['place',2"), 20);
}

static gas_vec3 in_strides(int frame) {
    return on_a_straight(frame < 540 ? frame - frame % 6 : 540);
}

TEST(strides_are_one_course_whose_end_is_the_last_of_them) {
    start(CONTENT);
    open_report((gas_report_desc){0});
    walk(in_strides, 0, FRAMES);
    assert_int_equal(count_records("['place'"), 4);
    assert_recorded("['place',1,0.1,1,0,0,0,0,0,5,0,0,0.1]");
    assert_recorded("['place',1,9,45,0,0,0,0,0]");
}

static gas_vec3 at_random(int frame) {
    return (gas_vec3){(float)(frame * frame % 97), 0, 0};
}

TEST(a_map_that_has_had_its_share_ends_and_the_events_go_on) {
    start(CONTENT);
    open_report((gas_report_desc){.max_bytes = 20000});
    walk(at_random, 0, FRAMES);
    apply(hero, "Slow");
    assert_ok(add());
    assert_recorded("['unmapped']");
    assert_recorded("['modifier',0.5,");
}

TEST(a_team_has_the_last_name_that_it_was_given) {
    open_report((gas_report_desc){0});
    assert_ok(gas_report_name_team(report, (gas_team){4}, "Old"));
    assert_ok(gas_report_name_team(report, (gas_team){4}, "New"));
    assert_contains(page(), "\"teams\":[[4,2]]");
    assert_int_equal(number_of("New"), 2);
    assert_int_equal(gas_report_name_team(report, (gas_team){4}, NULL), GAS_ERROR_NULL);
    assert_int_equal(gas_report_name_team(NULL, (gas_team){4}, "New"), GAS_ERROR_NULL);
}

static const char *name_oddly(gas_world *in, gas_actor actor, void *user) {
    (void)in, (void)actor;
    return user;
}

static size_t count_of(const char *text, const char *part) {
    size_t count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

TEST(no_name_can_leave_its_string) {
    static const char ODD[] = "</script><!--\"\\'&\n\x7F\xE2\x80\xA8\xE2\x80\xA9"
                              "\xC3\xA9\xF0\x9F\x94\xA5\xFF\xED\xA0\x80\xE2";
    start(CONTENT);
    open_report((gas_report_desc){.title = ODD});
    gas_world *odd = gas_world_create(
        defs, &(gas_world_desc){.name_actor = name_oddly, .callback_user = (void *)ODD}, NULL);
    spawn(odd, 1);
    assert_ok(gas_report_add(report, odd, (gas_notices){0}));
    gas_world_destroy(odd);
    assert_ok(gas_report_note(report, ODD));
    assert_int_equal(number_of("\\u003c/script\\u003e\\u003c!--\\u0022\\u005c'\\u0026\\u000a\\u007f"
                               "\\u2028\\u2029\xC3\xA9\xF0\x9F\x94\xA5\\ufffd\\ufffd\\ufffd\\ufffd"
                               "\\ufffd"),
                     1);
    assert_recorded("['actor',1,1]");
    assert_recorded("['note',1]");
    assert_int_equal(count_of(page(), "</script"), 2);
    assert_int_equal(count_of(page(), "<!--"), 0);
}

TEST(the_page_is_whole_and_may_fetch_nothing) {
    open_report((gas_report_desc){0});
    const char *text = page();
    assert_memory_equal(text, "<!DOCTYPE html>\n", 16);
    assert_string_equal(text + strlen(text) - 8, "</html>\n");
    assert_contains(text, "content=\"default-src 'none';");
    const char *const unwanted[] = {"://", " src=", "innerHTML", "/*DATA", "/*STYLE", "/*SCRIPT"};
    for (size_t i = 0; i < COUNT(unwanted); i++)
        assert_null(strstr(text, unwanted[i]));
}

TEST(a_full_report_keeps_what_came_before_and_says_so) {
    start(CONTENT);
    open_report((gas_report_desc){.max_bytes = 4000});
    size_t added = 0;
    do {
        advance(3);
        apply(hero, "Slow");
    } while (add() == GAS_OK && ++added < 100);
    assert_in_range(added, 5, 50);
    assert_status(gas_report_note(report, "late"), GAS_ERROR_LIMIT);
    assert_contains(page(), "\"cut\":\"the report is past its limit of 4000 bytes\"");
    assert_int_equal(count_records("['event',{effect_applied}"), added);
}

TEST(running_out_of_memory_anywhere_leaves_whole_records_and_no_leak) {
    start(CONTENT);
    activate(hero, "Run", OWNER);
    apply(hero, "Slow");
    const gas_notices notices = gas_take_notices(world);
    counted_memory memory = {0};
    for (size_t allowed = 0, whole = 0; !whole; allowed++) {
        memory = (counted_memory){.fail_from = allowed + 1};
        report = gas_report_create(&(gas_report_desc){"A title", counting(&memory)}, NULL);
        const gas_status status = gas_report_add(report, world, notices);
        gas_blob blob;
        whole = gas_report_page(report, &blob) == GAS_OK && status == GAS_OK;
        gas_blob_free(&blob);
        memory.fail_from = 0;
        if (report) assert_int_equal(count_records("["), count_records("]"));
        if (report && status != GAS_OK) assert_contains(page(), "ran out of memory");
        gas_report_destroy(report);
        assert_int_equal(memory.bytes, 0);
    }
}

static void add_from_inside(gas_activation *act) {
    note("%s", gas_status_name(gas_report_add(report, act->world, (gas_notices){0})));
}

TEST(bad_arguments_are_errors) {
    open_defs(NULL);
    gas_define_ability(defs, &(gas_ability_desc){"Nosy", .activate = add_from_inside});
    start(CONTENT);
    open_report((gas_report_desc){0});
    activate(hero, "Nosy", OWNER);
    assert_notes("GAS_ERROR_NOT_ALLOWED");
    assert_status(gas_report_add(report, NULL, (gas_notices){0}), GAS_ERROR_NULL);
    assert_status(gas_report_add(report, world, (gas_notices){.count = 1}), GAS_ERROR_NULL);
    assert_status(gas_report_add(NULL, world, (gas_notices){0}), GAS_ERROR_NULL);
    assert_status(gas_report_note(report, NULL), GAS_ERROR_NULL);
    assert_status(gas_report_page(report, NULL), GAS_ERROR_NULL);
    assert_status(gas_report_write(report, ""), GAS_ERROR_FILE);
    assert_status(gas_report_error(NULL)->status, GAS_ERROR_NULL);
    assert_ok(add());
}

TEST(a_scenario_explains_each_instant_of_a_long_advance) {
    char text[1024];
    (void)snprintf(text, sizeof text,
                   "%sscenario: {actors: {a: {sets: Stats}}, script: [{apply: Slow}, "
                   "{advance: 1.5}, {apply: Limp}, {advance: 60}]}",
                   CONTENT);
    open_defs(NULL);
    gas_scenario *scenario = gas_read_scenario(defs, text, strlen(text), "s.yaml", NULL, NULL);
    assert_ok(gas_defs_freeze(defs));
    open_report((gas_report_desc){0});
    assert_ok(gas_play_scenario(scenario, &(gas_play_desc){.report = report}, NULL, NULL));
    gas_scenario_destroy(scenario);
    assert_recorded("['result',7.5]],['time',2.5]");
    assert_contains(page(), "\"end\":61.5,");
}

static const char GRAPHS[] =
    "graphs:\n"
    "  Door: {nodes: {go: {kind: start, then: {to: open, delay: 1}}, open: {kind: log, text: x}}}\n"
    "  Last: {nodes: {end: {kind: death, on: $owner, then: say}, say: {kind: log, text: x}}}\n";

TEST(a_signal_is_recorded_with_its_wire_even_if_it_is_late_or_its_graph_has_ended) {
    start(GRAPHS);
    world = another_world(&(gas_world_desc){.notices = GAS_NOTICES_REPORT});
    hero = spawn(world, HERO);
    open_report((gas_report_desc){0});
    gas_start_graph(world, hero, (gas_graph){handle_of(GAS_KIND_GRAPH, "Door")}, NULL);
    gas_start_graph(world, hero, (gas_graph){handle_of(GAS_KIND_GRAPH, "Last")}, NULL);
    advance(1);
    assert_ok(gas_actor_destroy(world, hero));
    assert_ok(add());
    assert_recorded("['wire',{Door},{go},{out},{open},{in}]");
    assert_recorded("['wire',{Last},{end},{out},{say},{in}]");
    assert_contains(page(), "\"lacks_signals\":false");
}

TEST(a_report_says_if_its_world_keeps_the_signals_from_it) {
    start(GRAPHS);
    open_report((gas_report_desc){0});
    assert_ok(add());
    assert_contains(page(), "\"lacks_signals\":true");
}

TEST(what_a_bound_has_cut_from_a_change_is_recorded) {
    start(
        "attribute_sets: {Stats: {Health: {base: 50, min: 0, pool: true}, Mana: {base: 0.1, max: 5}}}\n"
        "effects:\n"
        "  Hit: {modifiers: {attribute: Health, add: -30}}\n"
        "  Sip: {modifiers: {attribute: Mana, add: 0.2}}\n"
        "  Gulp: {modifiers: {attribute: Mana, add: 9.7}}\n");
    open_report((gas_report_desc){0});
    apply(hero, "Hit");
    apply(hero, "Sip");
    assert_ok(add());
    assert_int_equal(count_records("['excess'"), 0);
    apply(hero, "Hit");
    apply(hero, "Gulp");
    assert_ok(add());
    assert_recorded("['excess',-10,1]");
    assert_recorded("['excess',5,0]");
}

TEST(the_json_is_the_data_of_the_page_on_one_line) {
    start(CONTENT);
    open_report((gas_report_desc){.title = "two\nlines"});
    apply(hero, "Slow");
    assert_ok(add());
    gas_blob json;
    assert_ok(gas_report_json(report, &json));
    char *data = strstr(page(), "application/json\">") + strlen("application/json\">");
    for (char *end; (end = strchr(data, '\n'));)
        *end = ' ';
    assert_memory_equal(data, json.data, json.size);
    assert_memory_equal(data + json.size, "</script>", strlen("</script>"));
    gas_blob_free(&json);
    assert_status(gas_report_json(report, NULL), GAS_ERROR_NULL);
}
