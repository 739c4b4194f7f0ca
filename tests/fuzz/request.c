/* An inspector's requests, with a zero byte between each and the next. A frame follows each. */
#include "../inspect/game.h"
#include "fuzz.h"

#include <jansson.h>

enum { MOST_REQUESTS = 64 };

/* The two actors' ids are 4294967297 and 4294967298. */
static gas_world *make_world(const gas_defs *defs) {
    gas_world *world = gas_world_create(defs, NULL, NULL);
    for (uint64_t key = 1; key <= 2; key++)
        gas_add_attributes(world, gas_actor_create(world, key),
                           gas_find_attribute_set(defs, "Stats", NULL));
    gas_start_graph(world, (gas_actor){0}, gas_find_graph(defs, "Gate", NULL), NULL);
    return world;
}

static void ask(gas_inspector *inspector, gas_world *world, const char *request, size_t length) {
    const uint64_t hash = gas_world_hash(world);
    json_t *answer = json_loads(gas_inspector_ask(inspector, request, length), 0, NULL);
    require(json_is_object(answer), "an answer is a JSON object");
    const bool only_looks = length >= 4 && memcmp(request, "view", 4) == 0;
    if (only_looks || json_object_get(answer, "error"))
        require(gas_world_hash(world) == hash, "a view, or a refusal, changes nothing");
    json_decref(answer);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static gas_defs *defs;
    if (!defs) defs = read_as("game.yaml", (const uint8_t *)GAME, strlen(GAME));
    gas_world *world = make_world(defs);
    gas_inspector *inspector = gas_inspector_create(
        world, &(gas_inspector_desc){.allow_control = true, .history_frames = 4}, NULL);
    for (size_t at = 0, count = 0; at < size && count < MOST_REQUESTS; count++) {
        const uint8_t *end = memchr(bytes + at, 0, size - at);
        const size_t length = end ? (size_t)(end - bytes) - at : size - at;
        ask(inspector, world, (const char *)bytes + at, length);
        at += length + 1;
        if (!gas_inspector_frame(inspector)) continue;
        if (count % 8 == 1)
            gas_fire_remote_event(world, gas_find_label(defs, "Pull", NULL), (gas_actor){0}, 0);
        gas_advance(world, GAS_SECOND / 4);
    }
    require(gas_world_validate(world) == GAS_OK, "the world stays sound");
    gas_inspector_detach(inspector);
    require(gas_inspector_frame(inspector), "a game that has been left goes on");
    gas_inspector_destroy(inspector);
    gas_world_destroy(world);
    return 0;
}
