#include "world/errors.h"

#include "world/station.h"

#include <math.h>

static const char CALL_ABANDONED[] =
    "a callback never returned, so a change is half made; restore the world, or destroy it";
static const char WORLD_FAILED[] =
    "the world ran out of memory in mid-change; restore or load it, or destroy it";

/* The handler runs as a rule does, and cannot disturb the error that the caller is about to get. */
static void tell_host(gas_world *world, const gas_error *error) {
    if (!world->desc.on_error || world->reporting) return;
    const gas_error told = *error;
    const gas_error kept = world->error;
    world->reporting = true;
    world->rules++;
    world->desc.on_error(world, &told, world->desc.callback_user);
    world->rules--;
    world->reporting = false;
    world->error = kept;
}

static void write_error(gas_error *error, gas_status status, const char *format, va_list arguments)
    GASI_PRINTF(3, 0);
static void write_error(gas_error *error, gas_status status, const char *format,
                        va_list arguments) {
    gasi_print_list(error->message, sizeof error->message, format, arguments);
    error->status = status;
}

gas_status gasi_fail(gas_world *world, gas_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    write_error(&world->error, status, format, arguments);
    va_end(arguments);
    tell_host(world, &world->error);
    world->refusal.write = NULL;
    return status;
}

gas_status gasi_fail_with(gas_world *world, const gas_error *error) {
    return gasi_fail(world, error->status, "%s", error->message);
}

gas_status gasi_no_memory(gas_world *world) {
    if (world->failed) {
        world->refusal.write = NULL;
        return gasi_set_error(&world->error, GAS_ERROR_WORLD_FAILED, "%s",
                              world->abandoned ? CALL_ABANDONED : WORLD_FAILED);
    }
    if (!world->depth)
        return gasi_fail(world, GAS_ERROR_NO_MEMORY, "out of memory%s; nothing changed",
                         world->memory.budget ? ", or past the world's max_bytes" : "");
    world->failed = true;
    world->slot_count = world->body_count = 0;
    return gasi_fail(world, GAS_ERROR_WORLD_FAILED, WORLD_FAILED);
}

gas_status gasi_decline(gas_world *world, const char *why) {
    if (world->failed) return gasi_no_memory(world);
    world->refusal.write = NULL;
    return gasi_set_error(&world->error, GAS_REFUSED, "%s", why);
}

void gasi_decline_proxy(gas_world *world) {
    gasi_decline(world, "the actor is a proxy here, so only the server can change it");
}

bool gasi_use_whole_world(gas_world *world, const char *call) {
    if (!gasi_use_idle(world, call)) return false;
    if (world->abandoned && world->station) {
        gasi_fail(world, GAS_ERROR_NOT_ALLOWED,
                  "a callback never returned, so destroy the server or the client before %s", call);
        return false;
    }
    if (!gasi_is_client(world)) return true;
    gasi_fail(world, GAS_ERROR_NOT_ALLOWED,
              "%s is not allowed in a client's world, which holds only what the server has sent",
              call);
    return false;
}

void gasi_runaway(gas_world *world, const char *format, ...) {
    if (world->runaway) return;
    world->runaway = true;
    va_list arguments;
    va_start(arguments, format);
    write_error(&world->runaway_error, GAS_ERROR_RUNAWAY, format, arguments);
    va_end(arguments);
    tell_host(world, &world->runaway_error);
}

const gas_error *gas_world_error(gas_world *world) {
    static const gas_error NO_WORLD = {GAS_ERROR_NULL, "the world is null"};
    if (!world) return &NO_WORLD;
    if (world->refusal.write) {
        gasi_writer writer = gasi_writer_on(world->error.message, sizeof world->error.message);
        world->refusal.write(&writer, world->defs, &world->refusal);
        world->refusal.write = NULL;
    }
    return &world->error;
}

bool gasi_use_world(gas_world *world) {
    if (world && world->failed) gasi_no_memory(world);
    return world && !world->failed;
}

void gasi_bad_actor(gas_world *world, gas_actor actor) {
    if (!gasi_use_world(world)) return;
    if (actor.id)
        gasi_fail(world, GAS_ERROR_STALE_HANDLE,
                  "actor %u has been destroyed, or is not of this world", gasi_slot_of(actor));
    else
        gasi_fail(world, GAS_ERROR_ZERO_HANDLE, "the actor handle is zero");
}

void gasi_bad_tag(gas_world *world, gas_tag tag) {
    if (tag.id)
        gasi_fail(world, GAS_ERROR_FOREIGN_HANDLE,
                  "the tag is from other definitions; find it again in these");
    else
        gasi_fail(world, GAS_ERROR_ZERO_HANDLE, "the tag is zero; was its name found?");
}

void gasi_bad_def(gas_world *world, gas_kind kind, uint64_t handle) {
    gas_error error;
    gasi_defs_bad_handle(world->defs, kind, handle, &error);
    gasi_fail_with(world, &error);
}

bool gasi_use_pointer(gas_world *world, const void *pointer, const char *what) {
    if (!pointer) gasi_fail(world, GAS_ERROR_NULL, "%s is null", what);
    return pointer;
}

bool gasi_use_number(gas_world *world, double number, const char *what) {
    if (isfinite(number)) return true;
    gasi_fail(world, GAS_ERROR_BAD_NUMBER, "%s is %s", what, isnan(number) ? "NaN" : "infinite");
    return false;
}

bool gasi_use_duration(gas_world *world, gas_time time, const char *what) {
    if (time >= 0 && time <= GAS_TIME_MAX) return true;
    const char *fault = time < 0 ? "negative" : "past GAS_TIME_MAX";
    gasi_fail(world, GAS_ERROR_BAD_NUMBER, "%s is %s", what,
              time == INT64_MIN ? "NaN, or past GAS_TIME_MAX" : fault);
    return false;
}

bool gasi_use_shift(gas_world *world, gas_time by) {
    return gasi_use_duration(world, by < 0 && by != INT64_MIN ? -by : by, "the shift");
}

bool gasi_use_condition(gas_world *world, const gas_query *query) {
    if (!gasi_use_pointer(world, query, "the query")) return false;
    if (query->table == world->tag_stamp) return true;
    if (query->table == GASI_NO_TABLE)
        gasi_bad_def(world, GAS_KIND_CONDITION, GAS_NOT_FOUND);
    else
        gasi_fail(world, GAS_ERROR_FOREIGN_HANDLE, "the query is from another tag table");
    return false;
}

bool gasi_use_query(gas_world *world, const gas_query *query) {
    if (!gasi_use_condition(world, query)) return false;
    if (!query->formula) return true;
    gasi_fail(world, GAS_ERROR_INVALID,
              "this call tests tags alone, and the condition '%.*s' reads more",
              GASI_SHOW(gasi_slice_of(query->text)));
    return false;
}

bool gasi_use_container(gas_world *world, const gas_tag_container *tags) {
    if (!tags || !tags->count || tags->table == world->tag_stamp) return true;
    gasi_fail(world, GAS_ERROR_FOREIGN_HANDLE, "the container's tags are from another table");
    return false;
}

bool gasi_use_output(gas_world *world, const void *subject, void *output, size_t size) {
    if (!subject && output) memset(output, 0, size);
    return subject && gasi_use_pointer(world, output, "the struct to fill in");
}

const gas_used GASI_NOTHING_USED = {.tag.id = 0};

const gas_used *gasi_use_used(gas_world *world, const gasi_def *def, gasi_uses uses, size_t index) {
    if (index < uses.count) return &uses.items[index];
    gasi_fail(world, GAS_ERROR_INVALID, "%s '%s' has %zu names in its `uses`, so none at index %zu",
              gas_kind_name(def->kind), def->name, uses.count, index);
    return &GASI_NOTHING_USED;
}

bool gasi_use_idle(gas_world *world, const char *call) {
    if (!world) return false;
    if (gasi_is_idle(world)) return true;
    gasi_fail(world, GAS_ERROR_NOT_ALLOWED,
              "%s is not allowed inside a callback; call it from the game loop", call);
    return false;
}

bool gasi_may_run_rules(gas_world *world) {
    enum { DEEPEST = 8 };
    if (world->rules < DEEPEST) return true;
    gasi_fail(
        world, GAS_ERROR_LIMIT,
        "rules are asking one another past the limit of %d deep; do two of them each ask about the other?",
        DEEPEST);
    return false;
}
