#include "playing.h"

#define QUICK_SAVE SCRATCH_FOLDER "/quick.gsave"

static void close_session(void *session) {
    session_close(session);
    (void)remove(QUICK_SAVE);
}

struct session *start(uint64_t seed) {
    gas_error error;
    struct session *session = session_open(ARENA_CONTENT, seed, QUICK_SAVE, &error);
    if (!session) fail_msg("%s", error.message);
    after_test(close_session, session);
    return session;
}

/* The first test to ask plays the yard, and the others load its save. */
struct session *start_at_the_intro(void) {
    static gas_blob save;
    struct session *session = start(1);
    session->autopilot = true;
    if (save.size) {
        assert_ok(gas_load_world(session->game.world, save.data, save.size, NULL));
        session_cut(session);
        return session;
    }
    for (int frame = 0; frame < 60 * STEPS_A_SECOND && !intro_of(&session->game).serial; frame++)
        wait_frames(session, 1);
    assert_true(intro_of(&session->game).serial);
    assert_ok(gas_save_world(session->game.world, &save));
    return session;
}

void play(struct session *session, struct wishes wishes, int frames) {
    gas_error error;
    for (int frame = 0; frame < frames; frame++)
        if (!session_frame(session, &wishes, &error)) fail_msg("%s", error.message);
}

void wait_frames(struct session *session, int frames) {
    play(session, (struct wishes){0}, frames);
}

void ask(struct session *session, enum request request) {
    play(session, (struct wishes){.requests = request}, 1);
}

uint64_t hash_of(const struct session *session) {
    return gas_world_hash(session->game.world);
}

gas_actor named(const struct session *session, const char *name) {
    return gas_actor_find(session->game.world, gas_key_named(name));
}

gas_actor first_with(const struct session *session, enum tag tag) {
    EACH_ACTOR(actor, session->game.world) {
        if (has(&session->game, actor, tag)) return actor;
    }
    return (gas_actor){0};
}

void remove_the_mage(struct session *session) {
    assert_ok(gas_actor_destroy(session->game.world, named(session, "Mage")));
}

void put_hero(struct session *session, float x) {
    const gas_actor hero = hero_of(&session->game);
    gas_placement place = gas_placement_of(session->game.world, hero);
    place.position = (gas_vec3){x, ground_at(x) + place.radius, place.position.z};
    assert_ok(gas_teleport(session->game.world, hero, place));
}
