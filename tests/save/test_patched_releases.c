/* Saves of 1.0.0 under patched content. They have no outlines, so a load must tell what it can from
 * the rest. */
#include "saving.h"

#define FOLDER SOURCE_ROOT "/tests/save/released/1.0.0/"

/* Loads a scene of test_released.c, with one piece of its content's text replaced. Unless the edit
 * is the whole patch, a tag is added as well. */
static gas_status load_edited(const char *scene, const char *old, const char *now, bool whole) {
    static char text[1 << 15];
    clean_up_now();
    gas_blob *content = new_blob();
    assert_ok(gas_read_file(FOLDER "game.yaml", NULL, content, NULL));
    char *original = calloc(1, content->size + 1);
    after_test(free, original);
    memcpy(original, content->data, content->size);
    const char *at = strstr(original, old);
    assert_non_null(at);
    (void)snprintf(text, sizeof text, "%.*s%s%s", (int)(at - original), original, now,
                   at + strlen(old));
    open_defs(NULL);
    if (!whole) gas_define_tags(defs, "Added");
    start(text);
    (void)snprintf(text, sizeof text, FOLDER "%s.world.gsave", scene);
    return gas_load_from_path(world, text, NULL);
}

static double health_lost_by_orc(void) {
    const double before = value(orc, "Health");
    advance(0.9);
    return before - value(orc, "Health");
}

#define BOLT "{wait: 0.05}, commit, {apply: Light}, {wait: 0.5}"

TEST(a_run_finds_its_wait_when_one_step_is_added_tuned_or_removed) {
    static const char *const EDITS[] = {
        ("{wait: 0.5}, " BOLT),
        "{wait: 0.05}, commit, {wait: 0.5}, {apply: Light}, {wait: 0.5}",
        "commit, {apply: Light}, {wait: 0.5}",
        "{wait: 0.25}, commit, {apply: Light}, {wait: 0.5}",
        "{wait: 0.05}, commit, {apply: Light}, {wait: 0.75}",
        "{wait: 0.05}, commit, {apply: Light}"};
    assert_ok(load_edited("steps-wait", BOLT, BOLT, true));
    const double heavy = health_lost_by_orc();
    const double stamina = value(hero, "Stamina");
    assert_true(heavy > 0);
    for (size_t i = 0; i < COUNT(EDITS); i++) {
        assert_ok(load_edited("steps-wait", BOLT, BOLT, true));
        const double health = value(orc, "Health");
        assert_ok(load_edited("steps-wait", BOLT, EDITS[i], true));
        advance(0.9);
        assert_near(value(orc, "Health"), health - heavy);
        assert_near(value(hero, "Stamina"), stamina);
    }
}

TEST(among_other_changes_a_run_goes_on_only_if_one_wait_fits) {
    assert_ok(
        load_edited("steps-wait-event", "[wait_release,", "[{wait: 1}, wait_release,", false));
    assert_int_equal(running(hero, "Vigil"), 1);
    assert_status(load_edited("steps-wait", BOLT, "commit, {apply: Light}, {wait: 0.5}", false),
                  GAS_ERROR_UNKNOWN_NAME);
    assert_contains(last_error.message, "a step of ability 'Bolt'");
}

static double seconds_left(const char *effect) {
    return gas_to_seconds(gas_time_left(world, hero, EFFECT(effect)));
}

TEST(a_duration_reaches_them_where_it_cannot_have_been_a_callers_own) {
    assert_ok(load_edited("effects", "duration: 4\n", "duration: 2\n", true));
    assert_near(seconds_left("Haste"), 1.4);
    assert_ok(load_edited("effects", "duration: 4\n", "duration: 2\n", false));
    assert_near(seconds_left("Haste"), 3.4);
    assert_ok(load_edited("effects", "Buff: {duration: infinite", "Buff: {duration: 7", false));
    assert_near(seconds_left("Buff"), 7);
    assert_ok(load_edited("steps-wait", "{duration: 4, tags", "{duration: 1, tags", false));
    assert_near(seconds_left("Bolt (cooldown)"), 0.95);
    assert_ok(load_edited("steps-wait", "cooldown: {duration: 4, tags: Cooldown.Bolt}", "", false));
    assert_false(has(hero, "Cooldown.Bolt"));
}

TEST(they_keep_their_bases) {
    assert_ok(load_edited("jump", "Speed: {base: 10", "Speed: {base: 20", true));
    assert_near(value(hero, "Speed"), 10);
}

TEST(an_ability_that_is_added_to_a_set_is_granted) {
    assert_ok(load_edited("effects", "[Echo]", "[Echo, Vigil]", false));
    assert_int_equal(gas_granted(world, hero, ABILITY("Vigil")), 1);
}

/* Written by 1.0.0: the hero has Idle and both sets, and each A has been revoked by hand. */
static void load_kits(const char *more) {
    char text[512];
    (void)snprintf(text, sizeof text,
                   "tags: T\nabilities: {A: , B: , Idle: {%ssteps: {wait_event: T}}}\n"
                   "ability_sets: {Alone: {abilities: A}, First: {abilities: [A, B]}}",
                   more);
    start(text);
    assert_ok(gas_load_from_path(world, SOURCE_ROOT "/tests/save/kept/kits-1.gsave", NULL));
}

TEST(what_was_revoked_stays_so_where_it_has_left_a_gap_and_a_new_passive_starts) {
    load_kits("trigger: granted, ");
    assert_int_equal(gas_granted(world, hero, ABILITY("A")), 0);
    assert_int_equal(gas_granted(world, hero, ABILITY("B")), 1);
    assert_int_equal(running(hero, "Idle"), 1);
}
