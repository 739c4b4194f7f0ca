/* Places, sets and `find`, in steps. */
#include "../support/stage.h"

static bool say_who(gas_action *action) {
    note("%u", (unsigned)gas_actor_key(world, action->actor));
    return true;
}

static bool say_number(gas_action *action) {
    note("%.4g", gas_action_read(action, 0).number);
    return true;
}

static bool say_place(gas_action *action) {
    const gas_variant place = gas_action_read(action, 0);
    const gas_vec3 at = place.vector;
    if (place.given)
        note("[%g %g %g]", roundf(at.x * 100) / 100.0 + 0, roundf(at.y * 100) / 100.0 + 0,
             roundf(at.z * 100) / 100.0 + 0);
    else
        note("nowhere");
    return true;
}

#define GAME "stock: combat\ntags: [Wet, Go]\n"

static void open_game(void) {
    open_defs(NULL);
    gas_define_action(defs, &(gas_action_desc){
                                "who",
                                GAS_ACTION_OPTIONS({"whom", GAS_TYPE_ACTORS, .fallback = "target"}),
                                .run = say_who});
    gas_define_action(
        defs, &(gas_action_desc){"number", GAS_ACTION_OPTIONS({"value", .type = GAS_TYPE_FLOAT}),
                                 .run = say_number});
    gas_define_action(defs, &(gas_action_desc){"place",
                                               GAS_ACTION_OPTIONS({"at", .type = GAS_TYPE_VECTOR}),
                                               .run = say_place});
}

static gas_actor row[5];

/* The hero is at the origin and faces along z. Actors 10 to 14 stand 1 to 5 ahead of it, with 50,
 * 20, 80, 20 and 100 Health. The orc is nowhere. */
static void line_up(const char *content) {
    static const double HEALTH[] = {50, 20, 80, 20, 100};
    char text[2048];
    (void)snprintf(text, sizeof text, GAME "%s", content);
    clean_up_now();
    open_game();
    start(text);
    assert_ok(gas_add_attributes(world, hero, SET("Combat")));
    assert_ok(gas_set_placement(world, hero, (gas_placement){.facing = {0, 0, 1}}));
    for (size_t i = 0; i < COUNT(row); i++) {
        row[i] = gas_actor_create(world, 10 + i);
        assert_ok(gas_add_attributes(world, row[i], SET("Combat")));
        assert_ok(gas_set_base(world, row[i], ATTRIBUTE("Health"), HEALTH[i]));
        assert_ok(gas_set_position(world, row[i], (gas_vec3){0, 0, (float)i + 1}));
    }
    assert_ok(gas_add_tag(world, row[2], TAG("Wet")));
}

/* What these steps say, as an ability of the hero's whose target is actor 14. */
static const char *said_by(const char *steps) {
    char content[1024];
    (void)snprintf(content, sizeof content,
                   "conditions: {Weak: Health < 50}\neffects: {Mark: {duration: 1}}\n"
                   "abilities: {A: {numbers: {own: Health}, steps: %s}}",
                   steps);
    line_up(content);
    assert_int_equal(activate(hero, "A", row[4]), 0);
    assert_int_equal(errors, 0);
    return take_notes();
}

#define assert_says(steps, expected) assert_string_equal(said_by(steps), expected)
#define assert_finds(options, expected)                                                            \
    assert_says("{find: sphere, radius: 9, each: who, " options "}", expected)

/* ---- find ---- */

TEST(find_narrows_by_condition_and_exception) {
    assert_finds("with_self: true, limit: 2", "1 10");
    assert_finds("where: Wet", "12");
    assert_finds("where: Weak", "11 13");
    assert_finds("where: 'Health < self.Health & !has(Wet) & distance(self, found) > 1'", "11 13");
    assert_finds("where: Health == own", "14");
    assert_finds("except: 'target, if(true, target, self), event.source'", "10 11 12 13");
    assert_finds("enemies_of: event.source", "");
}

TEST(find_orders_before_it_limits) {
    assert_finds("order: farthest, limit: 2", "14 13");
    assert_finds("lowest: Health, limit: 3", "11 13 10");
    assert_finds("lowest: Health, order: farthest, limit: 3", "13 11 10");
    assert_finds("highest: Health, limit: 2", "14 12");
    assert_finds("lowest: sqrt(Health - 30)", "10 12 14 11 13");
    assert_finds("limit: Power - 100", "");
}

TEST(a_random_order_gives_each_its_share) {
    line_up(
        "abilities: {A: {steps: {find: sphere, radius: 9, order: random, limit: 2, each: who}}}");
    size_t times[5] = {0};
    for (size_t i = 0; i < 500; i++) {
        activate(hero, "A", OWNER);
        const char *said = take_notes();
        assert_true(strlen(said) == 5 && said[1] != said[4]);
        times[said[1] - '0']++;
        times[said[4] - '0']++;
    }
    for (size_t i = 0; i < COUNT(times); i++)
        assert_in_range(times[i], 160, 240);
}

TEST(a_shape_stands_at_any_place_and_faces_any_other) {
    assert_says("{find: cone, radius: 2, angle: 10, each: who}", "10 11");
    assert_says("{find: cone, radius: 2, angle: 10, toward: [1, 0, 0], each: who}", "");
    assert_says("{find: line, length: 2, at: target, toward: self, each: who}", "14 13 12");
    assert_says("{find: box, length: 2, width: 0, at: 'offset(self, 3)', each: who}", "12 11 13");
    assert_says("{find: ring, inner_radius: 2, radius: 3, at: aim, each: who}", "12 11");
    assert_says("{find: sphere, radius: 0 - Health, at: [0, 0, 2], each: who}", "11");
    assert_says("{find: sphere, radius: 1e300 * Health, limit: 1e300, count: n, then: {number: n}}",
                "5");
    assert_says("{find: sphere, radius: 9, at: event.source, each: who, else: {number: 0}}", "0");
}

TEST(in_each_steps_act_on_the_one_found_and_target_stays_as_it_is) {
    assert_says("{find: sphere, radius: 2, each: [who, {who: target}]}", "10 14 11 14");
    assert_says(
        "{find: sphere, radius: 2, each: [{find: sphere, radius: 1, at: found, except: found, each: who}, who]}",
        "11 10 10 12 11");
    assert_says("{find: sphere, radius: 2, each: [{apply: Mark}, stop]}", "");
    assert_true(stacks(row[0], "Mark") == 1 && !stacks(row[1], "Mark") && !stacks(row[4], "Mark"));
    assert_says("{find: sphere, radius: 9, each: [who, {destroy: target}]}", "10 11 12 13");
}

TEST(into_gives_a_local_the_first_or_the_run_all_of_them) {
    assert_says("[{find: sphere, radius: 2, into: first}, {who: first}, who]", "10 14");
    assert_says("[{find: sphere, radius: 2, into: target}, who, {number: distance}]", "10 11 1");
    assert_says("[{find: sphere, radius: 0, into: target}, who]", "");
    line_up(
        "abilities: {A: {steps: commit, finally: [{find: sphere, radius: 2, into: target}, who]}}");
    activate(hero, "A", row[4]);
    assert_notes("10 11");
}

TEST(an_interceptor_finds_whom_to_share_a_hit_with) {
    line_up(
        "effects: {Share: {duration: 9, on_incoming: {stage: share, steps: {find: sphere, radius: 2, count: n,"
        " each: {damage: event.amount / 4}, then: {set: event.amount, to: event.amount * (1 - n / 4)}}}}}");
    apply(hero, "Share");
    assert_ok(gas_deal_hit(world, hero, &(gas_hit_desc){ATTRIBUTE("Damage"), .amount = 40}, NULL));
    assert_true(value(hero, "Health") == 80 && value(row[0], "Health") == 40 &&
                value(row[1], "Health") == 10);
}

#define WALL "{wall: [-1, 0, 3.5], to: [1, 0, 3.5]}"

TEST(a_ray_finds_in_order_as_far_as_the_first_wall) {
    assert_says("{find: ray, length: 2, each: who}", "10 11");
    assert_says("{find: ray, length: 1e300 * Health, where: Weak, each: who}", "11 13");
    assert_says("{find: ray, length: 0, at: target, each: who}", "14");
    assert_says("{find: ray, length: 9, at: 'offset(self, 0, 1)', each: who}", "");
    assert_says("{find: ray, length: 1, width: 2, at: 'offset(self, 0, 1)', each: who}", "10");
    assert_says("[" WALL ", {find: ray, length: 9, order: farthest, each: who}]", "12 11 10");
    assert_says("[" WALL ", {find: line, length: 9, each: who}]", "10 11 12 13 14");
}

TEST(a_ray_that_finds_nobody_makes_its_wall_the_runs_target) {
    assert_says("[" WALL ", {find: ray, length: 9, where: Health > 90, into: target, count: n,"
                " else: {place: aim}}, {number: n}]",
                "[0 0 3.5] 0");
    assert_says("[" WALL ", {find: ray, length: 9, limit: 1, into: target}, {place: aim}, who]",
                "[0 0 1] 10");
}

TEST(a_named_condition_has_the_finder_as_its_source_and_each_as_its_target) {
    line_up("conditions: {Frail: target.Health < source.Health / 2}\n"
            "abilities: {A: {steps: {find: sphere, radius: 9, condition: Frail, each: who}}}");
    activate(hero, "A", row[4]);
    assert_notes("11 13");
}

TEST(an_effect_is_kept_on_those_who_are_found_until_they_leave_or_the_run_ends) {
    line_up(
        "effects: {Glow: {duration: infinite}}\n"
        "abilities: {A: {until: {kind: event}, finally: {find: sphere, radius: 9, keep_applied: Glow},"
        " steps: {repeat: forever, every: 1, steps: {find: sphere, radius: 2, keep_applied: Glow}}}}");
    activate(hero, "A", OWNER);
    gas_take_notices(world);
    assert_ok(gas_set_position(world, hero, (gas_vec3){0, 0, 4}));
    advance(1);
    assert_true(!stacks(row[0], "Glow") && stacks(row[1], "Glow") == 1 && stacks(row[4], "Glow"));
    assert_string_equal(take_log(GAS_ON(EFFECT_REMOVED)), "actor 10's Glow is removed");
    send(hero, "Go", hero);
    for (size_t i = 0; i < COUNT(row); i++)
        assert_int_equal(stacks(row[i], "Glow"), 0);
    assert_int_equal(errors, 0);
}

/* ---- wait_targets ---- */

#define AIMED(options)                                                                             \
    "abilities: {A: {steps: [{wait_targets: " options ", else: {number: 0}}, who]}}"

TEST(a_run_waits_for_the_player_to_confirm_what_is_then_aimed_at) {
    line_up(AIMED("sphere_at_aim, range: 3, radius: 1, limit: 2"));
    activate(hero, "A", OWNER);
    assert_ok(gas_set_aim(world, hero, &(gas_target){row[4]}));
    assert_notes("");
    press(hero, "Confirm");
    assert_notes("12 11");

    activate(hero, "A", OWNER);
    assert_ok(gas_confirm_targets(world, hero, &(gas_targets){&(gas_target){row[0]}, 1}));
    assert_notes("10");
}

TEST(a_wait_for_targets_fails_on_cancel_and_when_it_times_out) {
    line_up(AIMED("aim, timeout: 1"));
    activate(hero, "A", OWNER);
    press(hero, "Cancel");
    assert_notes("0");
    activate(hero, "A", OWNER);
    advance(1);
    assert_notes("0");
}

/* ---- Sets ---- */

TEST(a_set_has_each_actor_once_until_it_is_forgotten_or_destroyed) {
    assert_says(
        "[{who: target, remember: s}, {find: sphere, radius: 2, remember: s}, {who: target, remember: s},"
        " {number: size(s)}, {find: sphere, radius: 9, where: among(s), each: who}, {destroy: target},"
        " {number: size(s)}, {forget: s}, {number: 'if(among(self, s), 9, size(s))'}]",
        "14 14 3 10 11 14 2 0");
}

TEST(a_triggers_set_lasts_one_pass_and_a_runs_is_shared_with_its_triggers) {
#define NEXT "{find: sphere, radius: 9, except: s, remember: s, limit: 1, each: who}"
    line_up("effects: {E: {duration: 9, triggers: {kind: event, steps: {repeat: 2, steps: " NEXT
            "}}}}\n"
            "abilities: {A: {steps: [" NEXT ", stay], triggers: {kind: event, steps: " NEXT "},"
            " until: size(s) == 3}}");
    const gas_active_effect effect = apply(hero, "E").active_effect;
    send(hero, "Go", hero);
    send(hero, "Go", hero);
    assert_notes("10 11 10 11");
    assert_ok(gas_remove_effect(world, effect));

    activate(hero, "A", OWNER);
    send(hero, "Go", hero);
    assert_ok(gas_world_validate(world));
    send(hero, "Go", hero);
    assert_notes("10 11 12");
    assert_int_equal(running(hero, "A"), 0);
}

TEST(an_echo_starts_with_empty_sets) {
    assert_says("[commit, echo, " NEXT "]", "10 10");
}

/* ---- Places ---- */

TEST(places_are_made_from_others) {
    assert_says("[{place: 'offset(self, 1, 2, 3)'}, {place: 'offset(turned(self, 90), 2)'}]",
                "[-2 3 1] [-2 0 0]");
    assert_says("[{place: 'toward(self, aim, 2)'}, {place: 'toward(self, aim, 9)'},"
                " {place: 'toward(target, self, -1)'}, {place: 'offset(toward(self, self), 1)'}]",
                "[0 0 2] [0 0 5] [0 0 6] [0 0 1]");
    assert_says("[{place: [1, 1 + 1, abs(-3)]}, {place: 'if(Health > 0, target, point(1, 1, 1))'}]",
                "[1 2 3] [0 0 5]");
    assert_says(
        "[{place: aim(self)}, {place: 'offset(self, 1e39)'}, {place: 'turned(self, 1 / Armour)'}]",
        "nowhere nowhere nowhere");
}

TEST(a_local_keeps_a_place_and_its_facing_or_is_nowhere) {
    assert_says("[{note_place: home}, {let: {there: aim}}, {teleport: there}, {place: self},"
                " {place: 'offset(home, 1)'}, {set: there, to: event.source}, {place: there},"
                " {teleport: there, else: {number: 0}}, {let: {spot: [1, 2, 3]}}, {place: spot}]",
                "[0 0 5] [0 0 1] nowhere 0 [1 2 3]");
}

TEST(an_actor_turns_to_a_place_unless_it_is_there_or_that_is_nowhere) {
    assert_says(
        "[{turn_to: [3, 0, -4]}, {place: 'offset(self, 5)'}, {turn_to: self, else: {number: 1}},"
        " {turn_to: event.source, else: {number: 2}}, {place: 'offset(self, 5)'}]",
        "[3 0 -4] 1 2 [3 0 -4]");
}

TEST(formulas_measure_between_places) {
    assert_says(
        "[{number: 'distance(self, point(3, 0, 4))'}, {number: 'angle(self, point(1, 0, 0))'},"
        " {number: 'angle(self, point(0, 0, -1))'}, {number: 'angle(self, self)'},"
        " {number: 'distance(self, event.source)'}, {if: 'angle(self, event.source) < 1', else: who}]",
        "5 90 180 0 0 14");
    assert_says(
        "[{wall: [-1, 0, 2.5], to: [1, 0, 2.5]}, {if: 'sees(self, target)', else: {number: 0}},"
        " {find: sphere, radius: 9, in_sight: true, each: who}, remove_walls,"
        " {if: 'sees(self, target)', then: {number: 1}}]",
        "0 10 11 1");
}

TEST(a_lasting_formula_follows_the_angle_between_its_source_and_its_target) {
    line_up("effects: {Gaze: {duration: infinite, active_if: 'angle(source, target) < 45',"
            " modifiers: {attribute: Armour, add: 'distance(source, target)'}}}");
    apply_from(hero, row[1], "Gaze");
    assert_near(value(row[1], "Armour"), 2);
    assert_ok(gas_set_position(world, row[1], (gas_vec3){3, 0, 4}));
    assert_near(value(row[1], "Armour"), 5);
    assert_ok(gas_set_placement(world, hero, (gas_placement){.facing = {0, 0, -1}}));
    assert_near(value(row[1], "Armour"), 0);
}

TEST(aim_gives_way_to_a_named_number_only_if_that_has_its_name) {
    line_up("abilities: {A: {numbers: {aim: 3, max-hits: 2}, steps: {number: aim * max-hits}}}");
    activate(hero, "A", OWNER);
    assert_notes("6");
    assert_says("[{let: {there: aim}}, {number: own}, {place: there}]", "100 [0 0 5]");
}

/* ---- Mistakes ---- */

static void assert_refused(const char *content, const char *at, const char *message) {
    char text[1024];
    char place[64];
    (void)snprintf(text, sizeof text, GAME "%s", content);
    (void)snprintf(place, sizeof place,
                   "game.yaml:3:%d: ", (int)(strstr(content, at) - content) + 1);
    clean_up_now();
    open_game();
    gas_read_content(defs, text, strlen(text), "game.yaml", NULL, NULL);
    if (problems.errors != 1 || !strstr(problems.text, place) || !strstr(problems.text, message))
        fail_msg("%s\nwants %s%s\nnot %s", content, place, message, problems.text);
}

#define STEPS(text) "abilities: {A: {steps: " text "}}"
#define FIND(text) STEPS("{find: sphere, radius: 1, " text "}")
#define EFFECT_WITH(text) "effects: {E: {duration: 1, " text "}}"

TEST(mistakes_are_refused_where_they_stand) {
    assert_refused(STEPS("{find: cone, radius: 1}"), "{find", "a cone needs `angle`");
    assert_refused(FIND("enemies_of: ~"), "~", "`enemies_of` has no value");
    assert_refused(STEPS("{find: ray, width: 1}"), "{find", "a ray needs `length`");
    assert_refused(STEPS("{wait_targets: ray}"), "{wait", "a ray needs `range`");
    assert_refused(STEPS("{wait_targets: sphere_at_aim}"), "{wait", "a sphere needs `radius`");
    assert_refused(STEPS("{wait_targets: aim, radius: 2}"), "2}", "only a sphere has");
    assert_refused(EFFECT_WITH("finally: {find: sphere, radius: 1, keep_applied: E}"), "E}",
                   "only an ability can keep");
    assert_refused(FIND("width: 2"), "2}", "a sphere has no `width`");
    assert_refused(STEPS("{find: sphere, radius: -1}"), "-1", "below 0");
    assert_refused(FIND("except: strukc"), "strukc", "no actor is named 'strukc'");
    assert_refused(FIND("where: Helth > 0"), "Helth", "did you mean 'Health'?");
    assert_refused(FIND("at: Health"), "Health", "a number, where a place belongs");
    assert_refused(FIND("lowest: 1, highest: 2"), "2}", "not both");
    assert_refused(FIND("each: {wait: 1}"), "{wait", "cannot `wait`");
    assert_refused(FIND("each: [who, {damage: Helth}]"), "Helth", "did you mean 'Health'?");
    assert_refused(FIND("then: {who: found}"), "found", "no actor is named 'found'");
    assert_refused(FIND("remember: s, then: {let: {t: s}}"), "s}", "write size(set)");
    assert_refused(STEPS("{number: aim}"), "aim", "a place, where a number belongs");
    assert_refused(STEPS("{if: aim == aim, then: stop}"), "aim", "measure it");
    assert_refused(STEPS("{number: 1, remember: s}"), "remember", "no option 'remember'");
    assert_refused(EFFECT_WITH("finally: {find: sphere, radius: 1, into: target}"), "target",
                   "only an ability can change its target");
    assert_refused(EFFECT_WITH("active_if: 'sees(source, target)'"), "sees", "would not hear");
}
