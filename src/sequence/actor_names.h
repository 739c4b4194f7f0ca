/* The actors that graphs and timelines name. Only the host knows which names are right, so these
 * are kept for the review, for tools, and to tell the host of one that nobody has. */
#ifndef GASI_SEQUENCE_ACTOR_NAMES_H
#define GASI_SEQUENCE_ACTOR_NAMES_H

#include "world/link.h"

#include <gaskit/options.h>

/* One use of a name. */
typedef struct gasi_actor_name {
    const char *name;
    uint64_t key;
    const char *path;   /* As "nodes.use.on". NULL in a sub-graph, which has the use as its own. */
    gasi_site member;   /* Its node, variable or group... */
    const char *option; /* ...and the node's option, or NULL. */
    /* Of its operand, or NULL. Its `text` gets the name, unless that is spawned. */
    gas_variant *item;
    bool spawns;     /* This use gives a new actor the name... */
    bool is_spawned; /* ...or some use does. */
    bool is_listed;  /* In the `actors` of some graph. */
    bool is_lone;    /* There is no other use. */
    struct gasi_actor_name *next;
} gasi_actor_name;

/* After graphs and timelines have been linked. */
void gasi_link_actor_names(gasi_linker *linker);
/* The first of a graph's or a timeline's. NULL if it has none, or is of another kind. */
const gasi_actor_name *gasi_actor_names_of(const gasi_def *def);
/* The definition has needed an actor of that name, and there is none. It is not for a name that a
 * graph spawns, whose actor is only yet to come, or dead. */
void gasi_report_missing_actor(gas_world *world, gasi_actor *owner, const gasi_def *def,
                               const char *name);

#endif
