/* Dumps, diffs and the sync test. */
#include "world/notices.h"
#include "world/snapshot.h"
#include "world/walk.h"

static gasi_walk walk_of(const gas_world *world, const gasi_actor *actor, size_t limit) {
    gasi_walk walk = {.limit = limit};
    gasi_walk_state(world, actor, &walk);
    return walk;
}

static gas_status show_state(gas_world *world, const gasi_actor *actor, gas_field_visitor *visit,
                             void *user) {
    if (!visit) return gasi_fail(world, GAS_ERROR_NULL, "the visitor is null");
    world->rules++;
    gasi_walk_state(world, actor, &(gasi_walk){.visit = visit, .user = user});
    world->rules--;
    return GAS_OK;
}

gas_status gas_world_walk(gas_world *world, gas_field_visitor *visit, void *user) {
    return gasi_use_world(world) ? show_state(world, NULL, visit, user) : gasi_status(world);
}

gas_status gas_actor_walk(gas_world *world, gas_actor actor, gas_field_visitor *visit, void *user) {
    const gasi_actor *owner = gasi_use_actor(world, actor);
    return owner ? show_state(world, owner, visit, user) : gasi_status(world);
}

typedef struct field_text {
    char path[240];
    char value[100];
} field_text;

static void keep_field(const char *path, const char *value, void *user) {
    field_text *field = user;
    gasi_print(field->path, sizeof field->path, "%s", path);
    gasi_print(field->value, sizeof field->value, "%s", value);
}

static field_text field_at(const gas_world *world, size_t number) {
    field_text field = {{0}, {0}};
    gasi_walk_state(world, NULL,
                    &(gasi_walk){.limit = number, .visit = keep_field, .user = &field});
    return field;
}

/* Bisects on the hashes of the first n fields, which needs no memory. */
void gasi_find_difference(const gas_world *first, const gas_world *second, const char *in_first,
                          const char *in_second, gas_error *error) {
    if (walk_of(first, NULL, 0).hash == walk_of(second, NULL, 0).hash) return;
    size_t low = 1;
    for (size_t high = walk_of(first, NULL, 0).fields; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (walk_of(first, NULL, middle).hash == walk_of(second, NULL, middle).hash)
            low = middle + 1;
        else
            high = middle;
    }
    const field_text a = field_at(first, low);
    const field_text b = field_at(second, low);
    gasi_set_error(error, GAS_ERROR_MISMATCH, "%s is %s %s, and %s %s", a.path, a.value, in_first,
                   b.value, in_second);
}

gas_status gas_world_compare(gas_world *world, gas_world *other) {
    if (!gasi_use_world(world) || !gasi_use_pointer(world, other, "the other world"))
        return gasi_status(world);
    if (other->failed)
        return gasi_fail(world, GAS_ERROR_WORLD_FAILED, "the other world has failed");
    gas_error difference = {.status = GAS_OK};
    gasi_find_difference(world, other, "here", "in the other world", &difference);
    return difference.status == GAS_OK ? GAS_OK : gasi_fail_with(world, &difference);
}

static gas_status report_desync(gas_world *world, const gas_snapshot *first_run) {
    const gas_world_desc desc = {.allocator = world->desc.allocator};
    gas_world *first = gas_world_create(world->defs, &desc, NULL);
    gas_error difference = {GAS_ERROR_MISMATCH,
                            "the two runs differ, and there is no memory to find out where"};
    if (first && gas_restore(first, first_run) == GAS_OK)
        gasi_find_difference(first, world, "the first time", "after the rollback", &difference);
    gas_world_destroy(first);
    return gasi_fail_with(world, &difference);
}

static uint64_t run_digested(gas_world *world, void (*step)(gas_world *, void *), void *user) {
    world->digest = 0;
    world->digesting = true;
    gasi_tap_notices(world, true);
    step(world, user);
    world->digesting = false;
    gasi_tap_notices(world, false);
    return world->digest;
}

static gas_status run_twice(gas_world *world, const gas_snapshot *before,
                            void (*step)(gas_world *, void *), void *user) {
    gasi_age_notices(world);
    const uint64_t takes = world->takes;
    const size_t untaken = world->outbox.notices.count;
    const uint64_t notices = run_digested(world, step, user);
    const uint64_t hash = gas_world_hash(world);
    gas_snapshot *after = gas_snapshot_create(world);
    if (!after) return gasi_status(world);
    gas_status status = gasi_restore(world, before, world->takes == takes ? untaken : 0);
    if (status == GAS_OK) {
        const bool same_notices = run_digested(world, step, user) == notices;
        if (!gasi_use_world(world))
            status = gasi_status(world);
        else if (gas_world_hash(world) != hash)
            status = report_desync(world, after);
        else if (!same_notices)
            status = gasi_fail(world, GAS_ERROR_MISMATCH,
                               "the two runs end in the same state, but their notices differ");
    }
    gas_snapshot_destroy(after);
    return status;
}

gas_status gas_sync_test(gas_world *world, void (*step)(gas_world *world, void *user), void *user) {
    if (!gasi_use_idle(world, "gas_sync_test")) return gasi_status(world);
    if (!step) return gasi_fail(world, GAS_ERROR_NULL, "the step is null");
    if (world->station)
        return gasi_fail(world, GAS_ERROR_NOT_ALLOWED,
                         "a world that has a server or a client cannot be sync-tested");
    if (world->digesting)
        return gasi_fail(world, GAS_ERROR_NOT_ALLOWED, "a sync test is already under way");
    gas_snapshot *before = gas_snapshot_create(world);
    if (!before) return gasi_status(world);
    const gas_status status = run_twice(world, before, step, user);
    gas_snapshot_destroy(before);
    return status;
}
