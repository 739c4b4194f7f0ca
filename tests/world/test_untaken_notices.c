/* Notices that a host asks for, and takes late or never. */
#include "../save/saving.h"

#define FRAME (GAS_SECOND / 60)

static void begin(void) {
    start("tags: [Hit]");
    gas_take_notices(world);
}

/* Its notice points to an event, so it has a payload too. */
static void hit(size_t times) {
    for (size_t i = 0; i < times; i++)
        assert_ok(gas_send_event(world, hero, &(gas_event){TAG("Hit"), orc}));
}

static void hit_each_frame(int frames) {
    for (int frame = 0; frame < frames; frame++) {
        hit(1);
        assert_ok(gas_advance(world, FRAME));
    }
}

TEST(notices_that_are_never_taken_are_bounded_reported_and_counted) {
    begin();
    hit_each_frame(10000);
    const size_t bytes = gas_world_bytes(world);
    hit_each_frame(30000);
    assert_int_equal(gas_world_bytes(world), bytes);
    assert_int_equal(errors, 40000 / (4096 + 601));
    assert_status(last_error.status, GAS_ERROR_LIMIT);
    assert_contains(last_error.message, "gas_take_notices");
    const gas_notices notices = gas_take_notices(world);
    assert_int_equal(notices.count + notices.dropped, 40000);
    assert_int_equal(gas_take_notices(world).dropped, 0);
}

TEST(a_host_that_never_advances_is_bounded_too) {
    begin();
    world = another_world(&(gas_world_desc){.notices = GAS_ON(EVENT), .max_notices = 4});
    hero = spawn(world, HERO);
    hit(10000);
    const size_t bytes = gas_world_bytes(world);
    hit(30000);
    assert_int_equal(gas_world_bytes(world), bytes);
    assert_contains(last_error.message, "max_notices (4)");
}

TEST(a_host_that_takes_them_within_600_advances_loses_none) {
    begin();
    for (int round = 0; round < 3; round++) {
        hit(20000);
        hit_each_frame(600);
        const gas_notices notices = gas_take_notices(world);
        assert_int_equal(notices.count, 20600);
        assert_int_equal(notices.dropped, 0);
    }
    assert_int_equal(errors, 0);
}

TEST(loading_again_and_again_keeps_nothing_of_the_notices_that_it_drops) {
    begin();
    const gas_blob *save = save_of(world);
    size_t bytes = 0;
    for (int round = 0; round < 100; round++) {
        hit(100);
        assert_ok(load(world, save));
        if (round == 1) bytes = gas_world_bytes(world);
    }
    assert_int_equal(gas_world_bytes(world), bytes);
}

static const char LOGS[] =
    "graphs: {G: {variables: {gold: {type: int, value: 5}}, nodes: {\n"
    "  a: {kind: remote_event, name: a, then: plain}, plain: {kind: log, text: The gate opens},\n"
    "  b: {kind: remote_event, name: b, then: filled}, filled: {kind: log, text: 'Gold: {gold}'}}}}";

static void fire(gas_world *in, const char *name) {
    assert_ok(gas_fire_remote_event(in, gas_find_label(gas_world_defs(in), name, NULL), OWNER, 0));
}

static const gas_notice *only_notice(gas_world *in) {
    const gas_notices notices = gas_take_notices(in);
    assert_int_equal(notices.count, 1);
    return notices.first;
}

static gas_world *start_logging(const gas_defs *content) {
    gas_world *made = gas_world_create(content, &(gas_world_desc){.notices = GAS_ON(LOGGED)}, NULL);
    assert_true(gas_start_level(made, gas_find_graph(content, "G", NULL)).serial);
    return made;
}

TEST(a_logs_own_words_last_as_long_as_the_definitions) {
    start(LOGS);
    gas_world *logging_world = start_logging(defs);
    fire(logging_world, "a");
    const gas_notice plain = *only_notice(logging_world);
    for (int frame = 0; frame < 3; frame++) {
        fire(logging_world, "b");
        const gas_notice *filled = only_notice(logging_world);
        assert_string_equal(filled->text, "Gold: 5");
        assert_int_equal(filled->reason, 1);
    }
    gas_world_destroy(logging_world);
    assert_string_equal(plain.text, "The gate opens");
    assert_int_equal(plain.reason, 0);
}

TEST(a_reload_leaves_no_notice_that_names_the_old_definitions) {
    start(LOGS);
    gas_defs *old = gas_defs_create(NULL, NULL);
    assert_ok(gas_read_content(old, LOGS, sizeof LOGS - 1, "old.yaml", NULL, NULL));
    assert_ok(gas_defs_freeze(old));
    gas_world *logging_world = start_logging(old);
    fire(logging_world, "a");
    assert_ok(gas_reload(logging_world, defs, NULL));
    gas_defs_destroy(old);
    fire(logging_world, "b");
    const gas_notice *waiting = only_notice(logging_world);
    assert_string_equal(waiting->text, "Gold: 5");
    assert_true(waiting->graph.id == gas_find_graph(defs, "G", NULL).id);
    gas_world_destroy(logging_world);
}
