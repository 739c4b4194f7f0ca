#include "match.h"

typedef struct purse {
    int32_t colour, gold, grudge;
} purse;

static const char CONTENT[] =
    "tags: [Burning, Cue.Fire, Cue.Bang]\n"
    "clocks: Turn\n"
    "attribute_sets:\n"
    "  Stats: {Health: 100, Ammo: {base: 1, audience: owner}, Threat: {base: 2, audience: server}}\n"
    "effects:\n"
    "  Burn: {duration: 30, grants_tags: Burning, cues: Cue.Fire,\n"
    "         modifiers: {attribute: Health, add: -5}}\n"
    "  Curse: {duration: 2, clock: Turn, grants_tags: Burning}\n"
    "  Bang: {cues: Cue.Bang, modifiers: [{attribute: Ammo, add: 10}, {attribute: Threat, add: 10}]}\n";

static void begin(const gas_server_desc *desc) {
    open_defs(NULL);
    gas_define_store(
        defs, &(gas_store_desc){"Purse",
                                GAS_STATE_WITH(purse, GAS_FIELD(purse, colour, INT),
                                               GAS_FIELD_FOR(purse, gold, INT, GAS_FOR_OWNER),
                                               GAS_FIELD_FOR(purse, grudge, INT, GAS_FOR_SERVER))});
    gas_define_store(defs,
                     &(gas_store_desc){"Hand", GAS_STATE(int64_t), .audience = GAS_FOR_OWNER});
    gas_define_store(defs, &(gas_store_desc){"Score", GAS_STATE(int64_t), .per_world = true});
    gas_define_store(defs, &(gas_store_desc){"Map", GAS_STATE(unsigned char[100000])});
    start(CONTENT);
    serve(desc);
}

static const char *secrets_seen_by(const player *who) {
    const purse *held = gas_store_read(who->world, hero, STORE("Purse"));
    note("%g %g %d %d %d %d", seen(who, hero, "Ammo"), seen(who, hero, "Threat"), (int)held->colour,
         (int)held->gold, (int)held->grudge,
         (int)*(const int64_t *)gas_store_read(who->world, hero, STORE("Hand")));
    return take_notes();
}

TEST(each_value_reaches_its_audience_and_no_further) {
    begin(NULL);
    player *owner = join(FAIR, hero);
    player *other = join(FAIR, orc);
    apply_from(orc, hero, "Bang");
    *(purse *)gas_store_edit(world, hero, STORE("Purse")) = (purse){3, 4, 5};
    *(int64_t *)gas_store_edit(world, hero, STORE("Hand")) = 6;
    *(int64_t *)gas_store_edit(world, OWNER, STORE("Score")) = 7;
    play_for(0.3);
    assert_string_equal(secrets_seen_by(owner), "11 2 3 4 0 6");
    assert_string_equal(secrets_seen_by(other), "1 2 3 0 0 0");
    assert_int_equal(*(const int64_t *)gas_store_read(other->world, OWNER, STORE("Score")), 7);
    assert_string_equal(told(owner, GAS_ON(EXECUTED)), "hero takes +10 Ammo by Bang from orc");
    assert_string_equal(told(other, GAS_ON(EXECUTED) | GAS_ON(CUE_EXECUTED)),
                        "hero plays cue Cue.Bang");
}

TEST(a_bound_must_be_known_to_the_owner) {
    open_defs(NULL);
    const char text[] = "attribute_sets: {S: {Max: {audience: server}, Health: {max: Max}}}";
    assert_status(gas_read_content(defs, text, strlen(text), "a.yaml", NULL, NULL),
                  GAS_ERROR_INVALID);
    assert_contains(problems.text, "only the server knows this bound");
}

TEST(the_mode_says_who_has_the_effects) {
    begin(NULL);
    player *owner = join(FAIR, hero);
    player *other = join(FAIR, OWNER);
    const gas_actor wolf = spawn(world, 9);
    assert_ok(gas_server_set_replication(server, orc, GAS_REPLICATE_FULL));
    assert_ok(gas_server_set_replication(server, wolf, GAS_REPLICATE_MINIMAL));
    const gas_actor all[] = {hero, orc, wolf};
    for (size_t i = 0; i < COUNT(all); i++)
        apply(all[i], "Burn");
    play_for(1);
    for (size_t i = 0; i < COUNT(all); i++)
        note("%d%d", (int)gas_stacks(owner->world, all[i], EFFECT("Burn")),
             (int)gas_stacks(other->world, all[i], EFFECT("Burn")));
    assert_notes("10 11 00");
    assert_string_equal(told(other, GAS_ON(EFFECT_APPLIED)), "orc gets Burn");
    for (size_t i = 0; i < COUNT(all); i++)
        assert_true(seen(other, all[i], "Health") == 95 && sees_tag(other, all[i], "Burning") &&
                    gas_active_cues(other->world, all[i], NULL, 0) == 1);
    gas_active_effect burn = gas_next_effect(other->world, orc, NULL, (gas_active_effect){0});
    assert_in_range(gas_time_left(other->world, orc, EFFECT("Burn")), GAS_SECONDS(29),
                    GAS_SECONDS(29.1));
    assert_status(gas_remove_effect(other->world, burn), GAS_REFUSED);
    assert_status(gas_server_set_owner(server, wolf, other->peer), GAS_ERROR_INVALID);
    assert_status(gas_server_set_replication(server, hero, GAS_REPLICATE_MINIMAL),
                  GAS_ERROR_INVALID);
}

IN_ALL_WEATHERS(only_relevant_actors_are_sent) {
    begin(&(gas_server_desc){.selective = true});
    apply(orc, "Burn");
    player *me = join(sky, hero);
    assert_int_equal(gas_client_standing_of(me->client, hero), GAS_OWNED);
    assert_int_equal(gas_client_standing_of(me->client, orc), GAS_ABSENT);
    const uint64_t kinds = GAS_ON(ACTOR_CREATED) | GAS_ON(ACTOR_DESTROYED) | GAS_NOTICES_CUES;
    apply(orc, "Bang");
    play_for(0.1);
    assert_ok(gas_server_set_relevant(server, orc, me->peer, true));
    play_for(1);
    assert_string_equal(told(me, kinds), "orc appears; orc starts cue Cue.Fire");
    assert_ok(gas_server_set_relevant(server, orc, me->peer, false));
    assert_ok(gas_server_set_relevant(server, hero, me->peer, false));
    play_for(1);
    assert_int_equal(me->heard[me->heard_count - 1].reason, 1);
    assert_string_equal(told(me, kinds), "orc stops cue Cue.Fire; orc is destroyed");
    assert_true(gas_actor_exists(me->world, hero));
    assert_ok(gas_server_set_relevant(server, orc, (gas_peer){0}, true));
    assert_true(gas_actor_exists(join(sky, OWNER)->world, orc));
}

static uint64_t bytes_in_a_second(player *me) {
    const uint64_t before = server_view(me).bytes_sent;
    play_for(1);
    return server_view(me).bytes_sent - before;
}

TEST(an_unchanged_actor_costs_no_bytes) {
    begin(NULL);
    player *me = join(FAIR, hero);
    play_for(5);
    const uint64_t idle = bytes_in_a_second(me);
    for (uint64_t key = 10; key < 300; key++)
        apply(spawn(world, key), "Burn");
    play_for(1);
    /* Not even if it is touched. */
    for (gas_actor actor = orc; (actor = gas_actor_next(world, actor)).id;)
        gas_set_base(world, actor, ATTRIBUTE("Threat"), 9);
    assert_int_equal(bytes_in_a_second(me), idle);
    assert_int_equal(gas_actor_count(me->world), 292);
}

IN_ALL_WEATHERS(a_large_state_is_split_and_a_small_change_to_it_stays_small) {
    begin(NULL);
    unsigned char *map = gas_store_edit(world, orc, STORE("Map"));
    for (size_t i = 0; i < 100000; i++)
        map[i] = (unsigned char)(i * i >> 5);
    player *me = join(sky, hero);
    assert_memory_equal(gas_store_read(me->world, orc, STORE("Map")), map, 100000);
    assert_in_range(me->down.largest, 1000, GAS_MAX_PACKET_BYTES);
    map = gas_store_edit(world, orc, STORE("Map"));
    map[7]++, map[99000]++;
    assert_in_range(bytes_in_a_second(me), 1, 3000);
    assert_memory_equal(gas_store_read(me->world, orc, STORE("Map")), map, 100000);
}

static void expect_equal_health(gas_world *side, void *user) {
    ++*(int *)user;
    assert_near(gas_value(side, hero, ATTRIBUTE("Health")),
                gas_value(side, orc, ATTRIBUTE("Health")));
}

IN_ALL_WEATHERS(owned_actors_are_confirmed_together_for_one_tick) {
    int rewinds = 0;
    begin(NULL);
    player *me =
        add_player(sky, hero, &(gas_client_desc){.rewound = expect_equal_health, .user = &rewinds});
    gas_server_set_owner(server, orc, me->peer);
    for (unsigned char i = 0; i < 120; i++) {
        /* The two are several packets apart. */
        memset(gas_store_edit(world, hero, STORE("Map")), i, 3000);
        gas_set_base(world, hero, ATTRIBUTE("Health"), i);
        gas_set_base(world, orc, ATTRIBUTE("Health"), i);
        frame();
    }
    play_for(3);
    assert_true(rewinds > 20 && seen(me, orc, "Health") == 119);
}

IN_ALL_WEATHERS(an_actor_changes_hands) {
    begin(NULL);
    apply(hero, "Burn");
    player *first = join(sky, hero);
    player *second = join(sky, OWNER);
    assert_ok(gas_server_set_owner(server, hero, second->peer));
    play_for(1);
    assert_int_equal(gas_client_standing_of(first->client, hero), GAS_PROXY);
    assert_int_equal(gas_client_standing_of(second->client, hero), GAS_OWNED);
    assert_int_equal(gas_stacks(second->world, hero, EFFECT("Burn")), 1);
    assert_int_equal(first->heard_count + second->heard_count, 0);
}

IN_ALL_WEATHERS(a_slot_that_is_used_again_between_frames_holds_another_actor) {
    begin(NULL);
    player *me = join(sky, hero);
    apply(orc, "Bang");
    gas_actor_destroy(world, orc);
    const gas_actor wolf = spawn(world, ORC);
    assert_int_equal(gas_actor_index(wolf), gas_actor_index(orc));
    play_for(1);
    assert_true(gas_actor_find(me->world, ORC).id == wolf.id);
    assert_string_equal(
        told(me, GAS_ON(ACTOR_CREATED) | GAS_ON(ACTOR_DESTROYED) | GAS_NOTICES_CUES),
        "orc is destroyed; actor 2 appears; orc plays cue Cue.Bang");
}

TEST(named_clocks_are_the_servers) {
    begin(NULL);
    player *me = join(FAIR, hero);
    apply(hero, "Curse");
    gas_advance_clock(world, CLOCK("Turn"), GAS_SECOND);
    play_for(3);
    assert_true(gas_time_left(me->world, hero, EFFECT("Curse")) == GAS_SECOND);
    gas_advance_clock(world, CLOCK("Turn"), GAS_SECOND);
    play_for(0.3);
    assert_false(sees_tag(me, hero, "Burning"));
}

IN_ALL_WEATHERS(clients_follow_a_server_that_goes_back_in_time) {
    begin(NULL);
    gas_snapshot *before = gas_snapshot_create(world);
    player *me = join(sky, hero);
    apply(hero, "Burn");
    apply(spawn(world, 9), "Burn");
    play_for(3);
    assert_ok(gas_restore(world, before));
    gas_snapshot_destroy(before);
    play_for(1);
    assert_agrees(me);
    assert_in_range(gas_now(me->world), GAS_SECOND, GAS_SECONDS(1.3));
}
