#include "pose/builder.h"

enum { CACHE_LINE = 64, KEY_BYTES = 512 };

/* An object of no kind has no reporter, and no place in its error but what the message gives. */
static void report_at(gasi_builder *builder, const char *key, gas_status status,
                      const char *message) {
    const gas_problem place = {.status = status,
                               .kind = builder->kind,
                               .name = builder->name ? builder->name : "",
                               .key = key,
                               .word = builder->word};
    if (builder->kind || !*key)
        gasi_report(&builder->problems, place, "%s", message);
    else
        gasi_report(&builder->problems, place, "%s: %s", key, message);
}

void gasi_build_report(gasi_builder *builder, gas_status status, const char *format, ...) {
    if (builder->problems.count) return;
    char key[KEY_BYTES];
    gasi_writer path = gasi_writer_on(key, sizeof key);
    gasi_write_path_to(&path, builder->keys, builder->desc, builder->site);

    char message[2048];
    va_list arguments;
    va_start(arguments, format);
    gasi_print_list(message, sizeof message, format, arguments);
    va_end(arguments);
    report_at(builder, key, status, message);
}

static void *checked(gasi_builder *builder, void *block) {
    if (!block) gasi_build_report(builder, GAS_ERROR_NO_MEMORY, "out of memory");
    return block;
}

void *gasi_build_begin(gasi_builder *builder, size_t size, gas_allocator allocator) {
    gasi_memory memory;
    gas_error error;
    if (!gasi_memory_init(&memory, allocator, &error)) {
        gasi_build_report(builder, error.status, "%s", error.message);
        return NULL;
    }
    gasi_owner *owner = checked(builder, gasi_allocate_zeroed(&memory, size));
    if (!owner) return NULL;
    owner->memory = memory;
    owner->size = size;
    owner->arena.memory = builder->scratch.memory = &owner->memory;
    return builder->owner = owner;
}

static bool report_first_fault(const gasi_key_fault *fault, void *builder) {
    report_at(builder, fault->key, fault->status, fault->message);
    return false;
}

const void *gasi_build_accept(gasi_builder *builder, const gasi_keys *keys, const void *desc) {
    if (!desc) gasi_build_report(builder, GAS_ERROR_NULL, "the descriptor is null");
    if (builder->problems.count) return NULL;
    gasi_find_key_faults(keys, desc, report_first_fault, builder);
    if (builder->problems.count) return NULL;

    void *copy = gasi_build_borrow(builder, 1, keys->size);
    if (!copy) return NULL;
    gas_error error;
    if (gasi_copy_keys(&builder->scratch, keys, copy, desc, &error) != GAS_OK) {
        gasi_build_report(builder, error.status, "%s", error.message);
        return NULL;
    }
    builder->keys = keys;
    builder->desc = copy;
    return copy;
}

void *gasi_build_end(gasi_builder *builder, gas_error *error) {
    gasi_arena_free(&builder->scratch);
    if (!builder->problems.count) return builder->owner;
    gasi_owner_destroy(builder->owner);
    if (error) *error = builder->problems.error;
    return NULL;
}

void gasi_owner_destroy(void *object) {
    gasi_owner *owner = object;
    if (!owner) return;
    for (gasi_roster *roster = owner->rosters; roster; roster = roster->next)
        gasi_name_map_free(&roster->map, &owner->memory);
    gasi_arena_free(&owner->arena);
    gasi_release(&owner->memory, owner, owner->size);
}

bool gasi_check_room(const void *memory, size_t size, size_t needed, gas_error *error) {
    if (memory && size >= needed && (uintptr_t)memory % 8 == 0) return true;
    gasi_set_error(error, memory ? GAS_ERROR_INVALID : GAS_ERROR_NULL,
                   "it needs %zu bytes of memory, aligned to 8", needed);
    return false;
}

void *gasi_build_keep(gasi_builder *builder, size_t count, size_t item_size) {
    if (count > SIZE_MAX / 4 / item_size) return checked(builder, NULL);
    const size_t size = count * item_size;
    const size_t slack = size < CACHE_LINE ? 0 : CACHE_LINE - 1;
    char *block = checked(builder, gasi_arena_zeroed(&builder->owner->arena, size + slack, 1));
    return block ? block + ((0 - (uintptr_t)block) & slack) : NULL;
}

void *gasi_build_borrow(gasi_builder *builder, size_t count, size_t item_size) {
    return checked(builder, gasi_arena_zeroed(&builder->scratch, count, item_size));
}

const char *gasi_build_text(gasi_builder *builder, const char *text) {
    const gasi_slice slice = gasi_slice_of(text);
    return checked(builder, gasi_arena_text(&builder->owner->arena, slice.text, slice.length));
}

bool gasi_roster_begin(gasi_builder *builder, gasi_roster *roster, const char *kind,
                       size_t capacity) {
    *roster = (gasi_roster){.kind = kind, .next = builder->owner->rosters};
    builder->owner->rosters = roster;
    roster->names = gasi_build_keep(builder, capacity, sizeof *roster->names);
    return roster->names != NULL;
}

bool gasi_roster_add(gasi_builder *builder, gasi_roster *roster, const char *name) {
    const gasi_slice given = gasi_slice_of(name);
    if (!given.length)
        return GASI_REFUSE(builder, GAS_ERROR_BAD_NAME, "the %s has no name", roster->kind);
    if (given.length > GAS_MAX_NAME_BYTES)
        return GASI_REFUSE(builder, GAS_ERROR_LIMIT,
                           "%s '%.*s...' is past the limit of %d bytes a name", roster->kind,
                           GASI_SHOW(given), GAS_MAX_NAME_BYTES);
    if (gasi_name_map_find(&roster->map, given))
        return GASI_REFUSE(builder, GAS_ERROR_DUPLICATE, "there is already a %s '%s'", roster->kind,
                           name);
    const char **entry = &roster->names[roster->count];
    *entry = gasi_build_text(builder, name);
    if (!*entry || !gasi_name_map_add(&roster->map, &builder->owner->arena, gasi_slice_of(*entry),
                                      (void *)entry))
        return GASI_REFUSE(builder, GAS_ERROR_NO_MEMORY, "out of memory");
    roster->count++;
    return true;
}

int gasi_roster_find(const gasi_roster *roster, gasi_slice name, gas_error *error) {
    if (!roster) {
        gasi_set_error(error, GAS_ERROR_NULL, "there is nothing to find '%.*s' in",
                       GASI_SHOW(name));
        return GAS_NO_INDEX;
    }
    const char **entry = gasi_name_map_find(&roster->map, name);
    if (entry) return (int)(entry - roster->names);
    if (!error) return GAS_NO_INDEX;
    gasi_nearest nearest = gasi_nearest_to(name);
    gasi_nearest_offer_map(&nearest, &roster->map);
    gasi_set_error(error, GAS_ERROR_UNKNOWN_NAME, "there is no %s '%.*s'%s", roster->kind,
                   GASI_SHOW(name), gasi_nearest_hint(&nearest).text);
    return GAS_NO_INDEX;
}

bool gasi_roster_need(gasi_builder *builder, const gasi_roster *roster, const char *name,
                      int *index) {
    gas_error error = {0};
    *index = gasi_roster_find(roster, gasi_slice_of(name), &error);
    if (*index >= 0) return true;
    builder->word = name;
    return GASI_REFUSE(builder, error.status, "%s", error.message);
}
