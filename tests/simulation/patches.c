/* What must hold of any save that is loaded under other content, or that has been edited. */
#include "../support/reseal.h"
#include "game.h"

static bool starts(const char *path, const char *start) {
    return strncmp(path, start, strlen(start)) == 0;
}

/* A function's magnitude is worked out again after any patch, so values are left out. */
static void add_progress(const char *path, const char *value, void *user) {
    const bool of_effect =
        starts(path, "effects") && (strstr(path, ".stacks") || strstr(path, ".duration") ||
                                    strstr(path, ".period") || strstr(path, ".due"));
    const bool of_spec = starts(path, "specs") && !strstr(path, ".level");
    if (!of_effect && !of_spec && !starts(path, "runs") && !starts(path, "granted_sets")) return;
    /* Any patch tests conditions again, and a cut chain or a destroyed actor leaves one behind. */
    if (strstr(path, ".steps(answer of")) return;
    uint64_t *digest = user;
    for (; *value; value++)
        *digest = *digest * 131 + (unsigned char)*value;
}

static uint64_t digest_progress(gas_world *world) {
    uint64_t digest = 0;
    for (gas_actor actor = {0}; (actor = gas_actor_next(world, actor)).id;)
        gas_actor_walk(world, actor, add_progress, &digest);
    return digest;
}

const char *check_idle_patch(gas_world *world, const gas_blob *save, uint64_t seed,
                             unsigned patch) {
    gas_defs *defs = make_idle_patch(seed, patch);
    referee quiet = {.closing = true};
    /* Any patch gives an effect that was held off another try, since it may be the cure. */
    const bool may_resume = ((const referee *)gas_world_user(world))->has_held;
    const uint64_t excuses = GAS_ON(ATTRIBUTE_CHANGED) | (may_resume ? GAS_ON(EFFECT_RESUMED) : 0);
    gas_world *patched = open_world(defs, &quiet, (gas_world_desc){.seed = 1, .notices = excuses});
    const gas_status status = gas_load_world(patched, save->data, save->size, NULL);
    /* This game's function reads the clock, and a run may be waiting for the value that it moves.
     */
    const bool values_held = !gas_take_notices(patched).count;
    const char *fault = NULL;
    if (status != GAS_OK && status != GAS_ERROR_RUNAWAY)
        fault = "a patch that only adds a name has refused a save";
    else if (status == GAS_OK && values_held && digest_progress(patched) != digest_progress(world))
        fault = "a patch that only adds a name has changed effects, specs or runs";
    gas_world_destroy(patched);
    gas_defs_destroy(defs);
    return fault;
}

static gas_world *open_with_one_actor(const gas_defs *defs, referee *quiet) {
    gas_world *world = open_world(defs, quiet, (gas_world_desc){.seed = 1});
    gas_add_attributes(world, gas_actor_create(world, 1),
                       gas_find_attribute_set(defs, "Vitals", NULL));
    return world;
}

const char *check_new_bases(const gas_defs *old, const gas_defs *now) {
    referee quiet = {.closing = true};
    gas_world *patched = open_with_one_actor(old, &quiet);
    gas_world *fresh = open_with_one_actor(now, &quiet);
    const gas_actor actor = gas_actor_find(fresh, 1);
    bool alike = gas_reload(patched, now, &(gas_load_desc){.drop_unknown = true}) == GAS_OK;
    gas_attribute attribute;
    for (size_t i = 0; alike && (attribute = gas_attribute_at(fresh, actor, i)).id; i++)
        alike = gas_base(patched, actor, attribute) == gas_base(fresh, actor, attribute);
    gas_world_destroy(patched);
    gas_world_destroy(fresh);
    return alike ? NULL : "an actor that has never played lacks the patch's bases";
}

const char *check_altered_save(const gas_defs *defs, const gas_blob *save, uint64_t roll) {
    enum { HEADER = 28, CHECKSUM = 4 };
    unsigned char *bytes = malloc(save->size);
    if (!bytes) return "out of memory";
    memcpy(bytes, save->data, save->size);
    bytes[HEADER + DIE(save->size - HEADER - CHECKSUM)] ^= (unsigned char)(1U << DIE(8));
    reseal(bytes, save->size);
    referee quiet = {.closing = true};
    gas_world *world = open_world(defs, &quiet, (gas_world_desc){.seed = 1});
    gas_load_world(world, bytes, save->size, NULL);
    const bool valid = gas_world_validate(world) == GAS_OK;
    if (!valid) (void)fprintf(stderr, "%s\n", gas_world_error(world)->message);
    gas_world_destroy(world);
    free(bytes);
    return valid ? NULL : "an altered save has given an invalid world";
}
