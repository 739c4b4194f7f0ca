/* The structs of the smaller classes. With this header, every class's struct is known. */
#ifndef GODOT_STRUCTS_H
#define GODOT_STRUCTS_H

#include "scripts.h"

/* An object that only holds values, which are its `field` declarations. */
typedef struct record {
    instance base;
    variant fields;
} record;

value field_of(void *self, string_name field);

struct gd_notice {
    record record;
};

struct gd_result {
    record record;
};

struct gd_request {
    record record;
    variant world;
    gas_ticket ticket;
};

struct gd_effect {
    instance base;
    variant world;
    uint64_t epoch;
    gas_active_effect handle;
    variant name;
};

struct gd_snapshot {
    instance base;
    gas_snapshot *state;
    content *content;
};

struct gd_library {
    instance base;
};

struct gd_error_watcher {
    instance base;
};

struct gd_editor_plugin {
    instance base;
    variant exporter;
};

struct gd_exporter {
    instance base;
    variant added; /* The paths that this export has had. */
};

value of_notice(gd_world *world, const gas_notice *notice);
value of_result(gd_world *world, const gas_task_result *result);
/* Null unless the task is still waiting for the host. */
value of_request(gd_world *world, gas_task task);
value of_effect(gd_world *world, gas_active_effect effect);
/* With its numbers filled in, in the player's language. */
value description_of(gd_world *world, const gas_subject *subject, uint64_t id);
/* Its title, likewise, and the path of its icon. */
value title_of_id(gd_world *world, uint64_t id);
value icon_of_id(gd_world *world, uint64_t id);

/* Calls a function that writes like snprintf, twice if need be, and gives a String. The call is
 * to name `buffer` and `size`. */
#define WRITTEN(result, call)                                                                      \
    do {                                                                                           \
        size_t size = 256;                                                                         \
        char *buffer = scratch(size, 1);                                                           \
        const size_t needed = (call);                                                              \
        if (needed >= size) {                                                                      \
            size = needed + 1;                                                                     \
            buffer = scratch(size, 1);                                                             \
            (void)(call);                                                                          \
        }                                                                                          \
        (result) = of_text(buffer);                                                                \
    } while (0)

/* Seconds, with INF for GAS_FOREVER. */
double seconds_of(gas_time time);

#endif
