/* Attaching one actor to another: a lamp to a guard, or a rider to a lift. See docs/graphs.md.
 *
 * An attached actor is placed whenever its parent is, and keeps its place relative to that. If
 * anything else moves it, it keeps the new place from then on. Destroying a parent detaches its
 * children where they are. */
#ifndef GASKIT_ATTACHMENTS_H
#define GASKIT_ATTACHMENTS_H

#include "space.h"

#ifdef __cplusplus
extern "C" {
#endif

#define GAS_MAX_ATTACHMENT_DEPTH 16 /* The most parents that an actor can have above it. */

/* How an actor follows its parent. Zeroed, it keeps the place that it has. */
typedef struct gas_attach_desc {
    /* With `has_offset`, the actor jumps so far ahead of its parent, to the right and up, and faces
     * the same way. Otherwise it stays where it is or, if it has no place, goes to the parent's. */
    gas_vec3 offset;
    bool has_offset;
    bool ignores_turns; /* It follows the parent's position alone. */
} gas_attach_desc;

/* Replaces any parent that it has. The parent must have been placed. GAS_ERROR_INVALID if the actor
 * would be above itself, and GAS_ERROR_LIMIT past the depth above. `desc` may be NULL. */
GAS_API gas_status gas_attach(gas_world *world, gas_actor actor, gas_actor parent,
                              const gas_attach_desc *desc);
/* It stays where it is. This does nothing to an actor that has no parent. */
GAS_API gas_status gas_detach(gas_world *world, gas_actor actor);
/* Zero if it has none, or if a client lacks that one. */
GAS_API gas_actor gas_parent_of(gas_world *world, gas_actor actor);

#ifdef __cplusplus
}
#endif
#endif
