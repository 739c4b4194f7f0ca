/* A patrol whose `paused_if` is a formula. */
#include "walks.h"

#define STATS                                                                                      \
    "attribute_sets: {Stats: {Health: {base: 100, min: 0, max: 100}}}\n"                           \
    "effects:\n"                                                                                   \
    "  Hurt: {modifiers: {attribute: Health, add: -30}}\n"                                         \
    "  Heal: {modifiers: {attribute: Health, add: 45}}\n"                                          \
    "  Frail: {duration: 0.7, modifiers: {attribute: Health, add: -25}}\n"                         \
    "  Chill: {duration: 1, stacking: {by: target, limit: 3}}\n"

static void set_out_with(const char *condition, const char *more) {
    char patrol[200];
    (void)snprintf(patrol, sizeof patrol, ROUND ", paused_if: '%s'", condition);
    start(yard(SQUARE, patrol, more));
    place(hero, 0, 0);
    assert_ok(gas_start_patrol(world, hero, PATROL("Round")));
}

TEST(it_pauses_and_resumes_at_the_instant_that_an_input_changes) {
    set_out_with("Health < 50", STATS);
    skip_ahead(0.25);
    apply(hero, "Hurt");
    advance(0.25);
    apply(hero, "Frail");
    advance(2);
    assert_story("paused@0.5 resumed@1.2 1@1.7");
}

static bool alarm_is_on;

static bool read_alarm(gas_rule *rule) {
    (void)rule;
    return alarm_is_on;
}

TEST(it_follows_a_function_of_the_games) {
    open_defs(NULL);
    assert_ok(gas_define_function(
        defs, &(gas_function_desc){"Alarm", .test = read_alarm, .varies = true}));
    alarm_is_on = false;
    set_out_with("Alarm", "");
    const gas_function alarm = {handle_of(GAS_KIND_FUNCTION, "Alarm")};
    skip_ahead(0.5);
    alarm_is_on = true;
    assert_ok(gas_function_changed(world, alarm, (gas_actor){0}));
    advance(1);
    alarm_is_on = false;
    assert_ok(gas_function_changed(world, alarm, hero));
    assert_story("paused@0.5 resumed@1.5");
    assert_ok(gas_actor_destroy(world, hero));
    assert_ok(gas_function_changed(world, alarm, (gas_actor){0}));
    assert_sound();
}

static void make_a_move(uint64_t *seed, gas_snapshot *snapshot) {
    static const char *const EFFECTS[] = {"Hurt", "Heal", "Frail", "Chill"};
    const size_t move = pick(seed, 14);
    if (move < COUNT(EFFECTS)) apply(hero, EFFECTS[move]);
    if (move == 4)
        (has(hero, "Stunned") ? gas_remove_tag : gas_add_tag)(world, hero, TAG("Stunned"));
    if (move == 5) assert_ok(gas_snapshot_take(world, snapshot));
    if (move == 6) assert_ok(gas_restore(world, snapshot));
    if (move == 7) assert_ok(load(world, save_of(world)));
    if (move == 8)
        assert_ok(gas_start_patrol(world, hero, PATROL(pick(seed, 4) ? "Round" : "Other")));
    if (move == 9) {
        gas_blob *save = new_blob();
        assert_ok(gas_save_actor(world, hero, save));
        apply(hero, "Hurt");
        hero = gas_load_actor(world, save->data, save->size, NULL);
    }
    if (move > 9) advance(0.1 * (double)pick(seed, 6));
}

static void destroy_snapshot(void *snapshot) {
    gas_snapshot_destroy(snapshot);
}

TEST(it_is_paused_just_while_its_formula_holds_through_rollbacks_and_loads) {
    set_out_with("Health < 50 & !Stunned | stacks(Chill) >= 2", STATS);
    gas_snapshot *snapshot = gas_snapshot_create(world);
    after_test(destroy_snapshot, snapshot);
    uint64_t seed = 1;
    size_t pauses = 0;
    enum { MOVES = 400 };
    for (size_t i = 0; i < MOVES; i++) {
        make_a_move(&seed, snapshot);
        assert_sound();
        const bool holds =
            (value(hero, "Health") < 50 && !has(hero, "Stunned")) || stacks(hero, "Chill") >= 2;
        const gas_patrol_info info = patrol_of(hero);
        assert_int_equal(info.paused, holds && info.patrol.id == PATROL("Round").id);
        pauses += info.paused;
    }
    assert_in_range(pauses, MOVES / 20, MOVES - MOVES / 20);
}

TEST(a_patch_of_its_formula_or_of_a_constant_in_it_takes_effect_at_once) {
    set_out_with("Health < Low", STATS "constants: {Low: 50}");
    apply(hero, "Hurt");
    skip_ahead(0.5);
    assert_ok(patch(yard(SQUARE, ROUND ", paused_if: 'Health < Low'", STATS "constants: {Low: 80}"),
                    false));
    assert_story("paused@0.5");
    assert_ok(patch(yard(SQUARE, ROUND ", paused_if: 'stacks(Chill) > 0'", STATS), false));
    assert_story("resumed@0.5");
    apply(hero, "Chill");
    advance(1.2);
    assert_story("paused@0.5 resumed@1.5");
}

TEST(what_it_cannot_follow_is_refused_with_a_cure) {
    static const char *const CASES[][3] = {
        {"effects: {Stun: {duration: 1}}\npatrols: {R: {paused_if: 1 < remaining(Stun)}}",
         "bad.yaml:2:30", "stacks(Stun) > 0"},
        {"patrols: {R: {paused_if: distance < 3}}", "bad.yaml:1:26", "its own actor"}};
    assert_each_refused(CASES, COUNT(CASES));
}
