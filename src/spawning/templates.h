/* Templates, and what an actor keeps of the one that it was spawned from.
 *
 * A template makes an effect, its life, which holds its triggers and variables. So those are
 * linked, reviewed, saved, patched and predicted as any effect's are. */
#ifndef GASI_SPAWNING_TEMPLATES_H
#define GASI_SPAWNING_TEMPLATES_H

#include "effects/application.h"

#include <gaskit/teams.h>
#include <gaskit/templates.h>

extern const gasi_module GASI_SPAWNING_MODULE;

typedef struct gasi_first_base {
    const gasi_attribute_def *attribute;
    const gasi_term *value;
} gasi_first_base;

/* Each may be NULL. */
typedef struct gasi_touch_terms {
    const gasi_term *radius, *inner_radius, *angle, *length, *width, *height, *max, *after;
    const gas_query *where;
    gasi_def_list applies;
} gasi_touch_terms;

typedef struct gasi_template_def {
    gasi_def def;
    gas_template_desc desc;
    const gasi_effect_def *life;
    const gasi_def *label;
    gasi_def_list sets;
    const gasi_first_base *bases; /* One for each of its `attributes`. */
    const gasi_term *limit;
    gasi_touch_terms touch;
} gasi_template_def;

/* The one row of GASI_ORIGIN. */
typedef struct gasi_origin {
    uint32_t from;   /* The template. It is 0 only while a load is dropping that. */
    uint64_t volley; /* 0 unless its touches are shared. */
    uint64_t rank;   /* Under a `limit`, it is above those of its owner's older ones. */
} gasi_origin;

/* Of a volley's number too. */
#define GASI_LAST_RANK ((uint64_t)1 << 62)

/* NULL if it was not spawned from one. */
static inline const gasi_origin *gasi_origin_of(const gas_world *world, const gasi_actor *actor) {
    return gasi_count(world, actor, GASI_ORIGIN) ? gasi_rows(world, actor, GASI_ORIGIN) : NULL;
}

static inline const gasi_template_def *gasi_template_of(const gas_world *world,
                                                        const gasi_actor *actor) {
    const gasi_origin *origin = gasi_origin_of(world, actor);
    return origin ? gasi_def_at(world->defs, GAS_KIND_TEMPLATE, origin->from) : NULL;
}

/* ---- templates.c: hooks of the module ---- */

bool gasi_declare_lives(gas_defs *defs);
void gasi_link_template(gasi_linker *linker, void *def);

/* ---- spawn.c ---- */

/* Within a call. `life` is an application of the template's life that has its spec and no target.
 * `desc` has been checked, and its own `life` is not read. `team` is for an actor whose owner has
 * gone. NULL on failure. */
gasi_actor *gasi_spawn(gasi_application *life, const gasi_template_def *from,
                       const gas_spawn_desc *desc, gas_team team);
/* False, with the error set, if the flight will not do for that template. */
bool gasi_use_flight(gas_world *world, const gasi_template_def *from, const gas_move_desc *move);

/* NULL if it has none, or that has ended. */
gasi_effect *gasi_life_of(const gas_world *world, const gasi_actor *actor);
/* Does nothing to an actor that has none. */
void gasi_end_life(gas_world *world, gasi_actor *actor, gas_removal reason);
/* The `ending` of each life. */
void gasi_life_is_ending(gas_world *world, gasi_actor *actor, const gasi_effect *effect);
/* It goes once the reactions that are queued by the end of this change have run. */
void gasi_queue_destruction(gas_world *world, gasi_actor *actor);

#endif
