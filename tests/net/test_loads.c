/* Loads and restores on a served world. */
#include "../save/saving.h"
#include "match.h"

enum { BOSS = 7 };

static bool restores; /* Which of the two ways the test goes back by. */
static gas_snapshot *snapshot;
static const gas_blob *save;
static size_t cues_stepped;

static void count_cues(const gas_network_step *step) {
    for (size_t i = 0; i < step->notices.count; i++)
        cues_stepped += gas_notice_at(step->notices, i)->kind == GAS_NOTICE_CUE_EXECUTED;
}

static player *begin(void) {
    start("tags: [Cue.Blast]\n"
          "attribute_sets: {Stats: {Health: 100}}\n"
          "effects: {Blast: {cues: Cue.Blast, modifiers: {attribute: Health, add: -30}}}\n"
          "abilities: {Channel: {input: fire, steps: wait_release}}\n");
    grant(hero, "Channel");
    serve(&(gas_server_desc){.step = count_cues});
    cues_stepped = 0;
    return join(FAIR, hero);
}

static void end_snapshot(void *subject) {
    gas_snapshot_destroy(subject);
}

static void checkpoint(void) {
    if (!restores) {
        save = save_of(world);
        return;
    }
    snapshot = gas_snapshot_create(world);
    after_test(end_snapshot, snapshot);
}

static void go_back(void) {
    assert_ok(restores ? gas_restore(world, snapshot) : load(world, save));
}

/* Runs the body with a save and a load, and with a snapshot and a restore. */
#define BOTH_WAYS(sentence)                                                                        \
    static void sentence##_one_way(void);                                                          \
    TEST(sentence) {                                                                               \
        for (int way = 0; way < 2; way++) {                                                        \
            restores = way;                                                                        \
            sentence##_one_way();                                                                  \
            clean_up_now();                                                                        \
        }                                                                                          \
    }                                                                                              \
    static void sentence##_one_way(void)

static void assert_standing(const player *who, gas_actor actor, gas_standing expected) {
    assert_int_equal(gas_server_owner_of(server, actor).id == who->peer.id, expected == GAS_OWNED);
    for (int i = 0; i < 30; i++) {
        frame();
        if (expected == GAS_ABSENT) assert_false(gas_actor_exists(who->world, actor));
    }
    assert_int_equal(gas_client_standing_of(who->client, actor), expected);
}

BOTH_WAYS(an_actor_that_takes_an_undone_ones_handle_has_none_of_its_sharing) {
    const player *me = begin();
    checkpoint();
    const gas_actor pet = spawn(world, 0);
    const gas_actor spy = spawn(world, 0);
    assert_ok(gas_server_set_owner(server, pet, me->peer));
    assert_ok(gas_server_set_relevant(server, spy, (gas_peer){0}, false));
    play_for(0.5);
    go_back();
    assert_true(spawn(world, 0).id == pet.id && spawn(world, BOSS).id == spy.id);
    assert_standing(me, pet, GAS_PROXY);
    assert_standing(me, spy, GAS_PROXY);
    assert_standing(me, hero, GAS_OWNED);
}

BOTH_WAYS(destroyed_actors_come_back_with_their_owners_and_as_hidden_as_they_were) {
    const player *me = begin();
    const player *other = join(FAIR, OWNER);
    const gas_actor trap = spawn(world, 0);
    assert_ok(gas_server_set_relevant(server, trap, (gas_peer){0}, false));
    assert_ok(gas_server_set_relevant(server, trap, other->peer, true));
    assert_ok(gas_server_set_relevant(server, orc, other->peer, false));
    assert_ok(gas_server_set_replication(server, orc, GAS_REPLICATE_FULL));
    checkpoint();
    for (int death = 0; death < 2; death++) {
        assert_ok(gas_actor_destroy(world, hero));
        assert_ok(gas_actor_destroy(world, orc));
        assert_ok(gas_actor_destroy(world, trap));
        spawn(world, BOSS);
        play_for(1);
        go_back();
        assert_standing(me, trap, GAS_ABSENT);
        assert_standing(other, trap, GAS_PROXY);
        assert_standing(other, orc, GAS_ABSENT);
        assert_standing(me, orc, GAS_PROXY);
        assert_standing(me, hero, GAS_OWNED);
        assert_int_equal(gas_server_replication_of(server, orc), GAS_REPLICATE_FULL);
    }
}

BOTH_WAYS(a_key_that_a_player_has_since_taken_does_not_give_them_its_old_actor) {
    const player *me = begin();
    checkpoint();
    assert_ok(gas_actor_destroy(world, orc));
    assert_ok(gas_server_set_owner(server, spawn(world, ORC), me->peer));
    play_for(0.5);
    go_back();
    assert_standing(me, orc, GAS_PROXY);
}

BOTH_WAYS(a_player_who_has_joined_again_gets_their_earlier_self) {
    player *me = begin();
    checkpoint();
    assert_ok(gas_server_end_peer(server, me->peer, GAS_LEFT, NULL));
    assert_ok(gas_actor_destroy(world, hero));
    reconnect(me);
    assert_ok(gas_server_set_owner(server, spawn(world, HERO), me->peer));
    play_for(1);
    go_back();
    assert_standing(me, hero, GAS_OWNED);
}

TEST(a_save_from_elsewhere_is_matched_by_key_and_not_by_handle) {
    const player *me = begin();
    assert_ok(gas_server_set_relevant(server, orc, (gas_peer){0}, false));
    gas_world *elsewhere = another_world(NULL);
    const gas_actor boss = spawn(elsewhere, BOSS);
    assert_ok(gas_actor_destroy(elsewhere, spawn(elsewhere, 0)));
    const gas_actor new_hero = spawn(elsewhere, HERO);
    const gas_actor new_orc = spawn(elsewhere, ORC);
    assert_true(boss.id == hero.id);
    assert_ok(load(world, save_of(elsewhere)));
    assert_standing(me, new_orc, GAS_ABSENT);
    assert_standing(me, boss, GAS_PROXY);
    assert_standing(me, new_hero, GAS_OWNED);
}

TEST(an_actor_that_is_loaded_or_copied_back_keeps_its_sharing) {
    const player *me = begin();
    gas_world *lobby = another_world(NULL);
    gas_blob *saved_orc = new_blob();
    assert_ok(gas_server_set_relevant(server, orc, (gas_peer){0}, false));
    play_for(0.5);
    assert_ok(gas_save_actor(world, orc, saved_orc));
    const gas_actor waiting = gas_actor_copy(lobby, world, hero);
    for (int destroyed = 0; destroyed < 2; destroyed++) {
        orc = gas_load_actor(world, saved_orc->data, saved_orc->size, NULL);
        hero = gas_actor_copy(world, lobby, waiting);
        assert_standing(me, orc, GAS_ABSENT);
        assert_standing(me, hero, GAS_OWNED);
        assert_ok(gas_actor_destroy(world, hero));
        assert_ok(gas_actor_destroy(world, orc));
        play_for(0.5);
    }
    const gas_load_desc as_hero = {.key = HERO};
    assert_standing(me, gas_load_actor(world, saved_orc->data, saved_orc->size, &as_hero),
                    GAS_PROXY);
}

BOTH_WAYS(nothing_of_the_undone_future_reaches_a_client_or_a_step) {
    const player *me = begin();
    checkpoint();
    apply(hero, "Blast");
    go_back();
    play_for(1);
    assert_near(seen(me, hero, "Health"), 100);
    assert_int_equal(times_heard(me, GAS_NOTICE_CUE_EXECUTED), 0);
    assert_int_equal(times_heard(me, GAS_NOTICE_EXECUTED), 0);
    assert_int_equal(cues_stepped, 0);
}

TEST(what_came_before_the_snapshot_is_still_sent) {
    const player *me = begin();
    restores = true;
    apply(hero, "Blast");
    checkpoint();
    for (int trial = 0; trial < 3; trial++) {
        apply(hero, "Blast");
        go_back();
    }
    assert_status(gas_load_world(world, "junk", 4, NULL), GAS_ERROR_BAD_SAVE);
    play_for(1);
    assert_near(seen(me, hero, "Health"), 70);
    assert_int_equal(times_heard(me, GAS_NOTICE_CUE_EXECUTED), 1);
    assert_int_equal(cues_stepped, 1);
}

BOTH_WAYS(an_input_stays_held_through_a_load_only_if_the_player_still_holds_it) {
    player *me = begin();
    assert_ok(gas_press(me->world, hero, INPUT("fire"), NULL));
    play_for(0.5);
    checkpoint();
    go_back();
    play_for(0.5);
    assert_int_equal(running(hero, "Channel"), 1);
    assert_ok(gas_release(me->world, hero, INPUT("fire")));
    play_for(0.5);
    go_back();
    assert_int_equal(running(hero, "Channel"), 1);
    frame();
    assert_int_equal(running(hero, "Channel"), 0);
}

BOTH_WAYS(a_load_does_not_bring_back_the_inputs_of_a_player_who_has_left) {
    player *me = begin();
    assert_ok(gas_press(me->world, hero, INPUT("fire"), NULL));
    play_for(0.5);
    checkpoint();
    assert_ok(gas_client_leave(me->client));
    play_for(0.5);
    go_back();
    frame();
    assert_int_equal(running(hero, "Channel"), 0);
}

TEST(when_it_has_forgotten_a_hidden_actor_the_server_hides_those_that_it_does_not_know) {
    const player *me = begin();
    restores = true;
    assert_ok(gas_server_set_relevant(server, orc, (gas_peer){0}, false));
    checkpoint();
    assert_ok(gas_actor_destroy(world, orc));
    gas_snapshot *latest = gas_snapshot_create(world);
    after_test(end_snapshot, latest);
    size_t bytes = 0;
    for (uint64_t key = 100; key < 10000; key++) {
        const gas_actor passing = spawn(world, key);
        assert_ok(gas_snapshot_take(world, latest));
        assert_ok(gas_actor_destroy(world, passing));
        if (key % 10 == 0) frame();
        if (key == 7000) bytes = gas_server_bytes(server);
    }
    assert_in_range(gas_server_bytes(server), 1, bytes + bytes / 10);
    play_for(0.5);
    go_back();
    assert_standing(me, orc, GAS_ABSENT);
    assert_standing(me, hero, GAS_OWNED);
}

TEST(a_served_world_refuses_a_hot_reload) {
    begin();
    assert_rejected(gas_reload(world, defs, NULL), GAS_ERROR_NOT_ALLOWED, "served");
}
