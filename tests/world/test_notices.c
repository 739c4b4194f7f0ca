#include "../support/stage.h"

static const char CONTENT[] =
    "tags: [State.A, State.B, Ping, Cue]\n"
    "attribute_sets: {Stats: {Health: 100}}\n"
    "effects: {Hit: {cues: Cue, "
    "modifiers: [{attribute: Health, add: -1}, {attribute: Health, add: -1}]},\n"
    "          Burn: {duration: 2, period: 1, cues: Cue}}\n"
    "abilities: {Volley: {steps: [{wait: 1}, {apply: Hit}, {apply: Hit}, {apply: Burn}]}}";

static void note_count(gas_world *in, const gas_notice *notice, void *user) {
    note("%s:%s:%g", (const char *)user,
         gas_tag_name(gas_defs_tags(gas_world_defs(in)), notice->tag), notice->value);
}

TEST(a_listener_chooses_presence_or_every_count_and_a_parent_counts_its_children) {
    open_defs(NULL);
    gas_define_listener(defs,
                        &(gas_listener_desc){"Presence", GAS_ON(TAG_ADDED) | GAS_ON(TAG_REMOVED),
                                             note_count, "p", .tag = "State"});
    gas_define_listener(
        defs, &(gas_listener_desc){"Count", GAS_ON(TAG_COUNT), note_count, "c", .tag = "State"});
    start(CONTENT);
    gas_listen(world, hero, LISTENER("Presence"));
    gas_listen(world, hero, LISTENER("Count"));
    gas_add_tag(world, hero, TAG("State.A"));
    gas_add_tag(world, hero, TAG("State.B"));
    gas_add_tag(world, orc, TAG("State.B"));
    gas_remove_tag(world, hero, TAG("State.A"));
    gas_unlisten(world, hero, LISTENER("Count"));
    gas_remove_tag(world, hero, TAG("State.B"));
    assert_notes("p:State:1 c:State:1 c:State:2 c:State:1 p:State:0");
}

static void relay(gas_world *in, const gas_notice *notice, void *user) {
    (void)user;
    note("<%g", notice->amount);
    for (int i = 1; notice->amount < 10 && i <= 2; i++)
        gas_send_event(in, notice->actor,
                       &(gas_event){notice->tag, .magnitude = notice->amount * 10 + i});
    note(">");
}

TEST(reactions_run_first_in_first_out_and_never_nested) {
    open_defs(NULL);
    gas_define_listener(defs,
                        &(gas_listener_desc){"Relay", GAS_ON(EVENT), relay, .every_actor = true});
    start(CONTENT);
    gas_send_event(world, hero, &(gas_event){TAG("Ping"), .magnitude = 1});
    assert_notes("<1 > <11 > <12 >");
}

static size_t echoes;

static void echo(gas_world *in, const gas_notice *notice, void *user) {
    (void)user;
    echoes++;
    for (int i = 0; i < notice->amount; i++)
        gas_send_event(in, notice->actor, notice->event);
}

TEST(a_chain_that_does_not_stop_is_cut_by_depth_or_by_count_and_named) {
    open_defs(NULL);
    gas_define_listener(defs,
                        &(gas_listener_desc){"Echo", GAS_ON(EVENT), echo, .every_actor = true});
    start(CONTENT);
    echoes = 0;
    assert_status(gas_send_event(world, hero, &(gas_event){TAG("Ping"), .magnitude = 1}),
                  GAS_ERROR_RUNAWAY);
    assert_contains(gas_world_error(world)->message,
                    "max_chain_depth (256) and was cut: ... -> listener 'Echo' -> listener 'Echo'");
    assert_int_equal(echoes, 256);
    echoes = 0;
    assert_status(gas_send_event(world, hero, &(gas_event){TAG("Ping"), .magnitude = 2}),
                  GAS_ERROR_RUNAWAY);
    /* Each queues two, and the limit is on those that are queued. */
    assert_int_equal(echoes, 5003);
    assert_ok(gas_add_tag(world, hero, TAG("Ping")));
}

static size_t keys_of_volley(uint64_t *keys, double delay, bool distraction) {
    advance(delay);
    if (distraction) apply(orc, "Hit");
    gas_take_notices(world);
    activate(hero, "Volley", orc);
    advance(5);
    const gas_notices notices = gas_take_notices(world);
    for (size_t i = 0; i < notices.count; i++)
        keys[i] = gas_notice_at(notices, i)->key;
    return notices.count;
}

TEST(a_replay_gives_the_same_keys_even_later_and_amid_other_things_and_no_two_are_alike) {
    start(CONTENT);
    grant(hero, "Volley");
    gas_snapshot *snapshot = gas_snapshot_create(world);
    uint64_t keys[128] = {0};
    uint64_t replayed[64];
    const size_t count = keys_of_volley(keys, 0, false);
    assert_true(count > 20);
    gas_restore(world, snapshot);
    assert_int_equal(keys_of_volley(replayed, 0.1, true), count);
    assert_memory_equal(keys, replayed, count * sizeof *keys);
    keys_of_volley(keys + count, 0, false);
    for (size_t i = 0; i < 2 * count; i++)
        for (size_t j = 0; j < i; j++)
            assert_true(keys[i] != keys[j]);
    gas_snapshot_destroy(snapshot);
}

TEST(taken_notices_keep_their_payload_while_the_world_goes_on) {
    open_defs(&(gas_defs_desc){.context = GAS_STATE(int)});
    start("tags: [A, B, C, D, E, F, G, H, I]");
    gas_tag_container tags = {0};
    gas_tags_parse(gas_defs_tags(defs), &tags, "A, B, C, D, E, F, G, H, I", NULL);
    int data = 42;
    gas_target target = {orc, GAS_TARGET_HIT, 7};
    gas_send_event(world, hero,
                   &(gas_event){TAG("A"), orc, .tags = &tags, .targets = {&target, 1},
                                .context = &(gas_context){.hit = &target, .data = &data}});
    gas_tags_free(&tags);
    data = 0;
    target.part = 0;
    const gas_notice *notice = gas_take_notices(world).first;
    for (int i = 0; i < 1000; i++)
        send(hero, "B", orc);
    assert_true(gas_tags_has(notice->event->tags, TAG("I")) && notice->event->target.id == hero.id);
    assert_int_equal(*(const int *)notice->context->data, 42);
    assert_int_equal(notice->event->targets.items[0].part + notice->context->hit->part, 14);
}

TEST(the_host_gets_only_the_kinds_that_it_asked_for_and_that_changes_no_state) {
    start(CONTENT);
    gas_world *quiet =
        another_world(&(gas_world_desc){.notices = GAS_NOTICES_CUES, .reserve_bytes = 1 << 20});
    const gas_actor twin = spawn(quiet, HERO);
    spawn(quiet, ORC);
    gas_apply(quiet, twin, EFFECT("Hit"), NULL, NULL);
    apply(hero, "Hit");
    assert_int_equal(gas_take_notices(quiet).count, 1);
    assert_ok(gas_world_compare(world, quiet));
}
