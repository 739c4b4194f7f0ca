/* Cues: tags that tell the host what to show. They reach it as notices: CUE_EXECUTED for an instant
 * effect or a tick, and a CUE_ADDED and then one CUE_REMOVED while a lasting effect is active. */
#ifndef GASKIT_CUES_H
#define GASKIT_CUES_H

#include "notices.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Something for the host to show, as a sound or a burst of particles. */
typedef struct gas_cue {
    gas_tag tag;
    gas_actor source;
    double level;
    double magnitude;                /* Of an effect's first modifier. */
    gas_active_effect active_effect; /* Ignored by gas_execute_cue. */
} gas_cue;

/* A cue that comes from no effect. `context` may be NULL. */
GAS_API gas_status gas_execute_cue(gas_world *world, gas_actor actor, const gas_cue *cue,
                                   const gas_context *context);
/* The cues that are on, for a late joiner or after a restore. Returns how many there are, and
 * writes as many as fit. */
GAS_API size_t gas_active_cues(gas_world *world, gas_actor actor, gas_cue *cues, size_t capacity);

/* A router belongs to the host, not to a world. It gives a cue to the handler of its tag or of its
 * nearest ancestor. A handler that returns true passes it on to the next ancestor's. */
typedef struct gas_cue_router gas_cue_router;
/* Shows a cue. It returns true to pass the cue on. */
typedef bool gas_cue_handler(const gas_notice *cue, void *user);

/* The definitions must be frozen, and outlive it. Returns NULL on failure. */
GAS_API gas_cue_router *gas_cue_router_create(const gas_defs *defs, gas_error *error);
/* Takes NULL too. */
GAS_API void gas_cue_router_destroy(gas_cue_router *router);
/* Replaces the tag's handler; NULL removes it. */
GAS_API gas_status gas_cue_router_set(gas_cue_router *router, const char *tag,
                                      gas_cue_handler *handler, void *user, gas_error *error);
/* Says whether a handler got it. A notice that is no cue is passed over. */
GAS_API bool gas_route_cue(const gas_cue_router *router, const gas_notice *notice);

#ifdef __cplusplus
}
#endif
#endif
