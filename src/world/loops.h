/* Tells a loop of reactions from work that is only wide or long.
 *
 * Most chains end within max_chain_count and max_chain_depth, and never come here. Past either,
 * each reaction is one of three sorts:
 *
 * - New: this definition has not yet reacted in this way for this actor. Actors that the chain made
 *   itself do not count, so there can be only so many of these.
 * - Looping: it is not new, and since its last new ancestor the same reaction has come round again.
 *   What follows from it is looping too, until something new does.
 * - Neither, as when one killer hears of each of many victims.
 *
 * Only looping reactions count toward max_chain_count, and depth counts from the last new ancestor.
 * So a blast on any number of victims ends, and so does a row of barrels that light one another. */
#ifndef GASI_WORLD_LOOPS_H
#define GASI_WORLD_LOOPS_H

#include "world/queue.h"
#include "world/records.h"

typedef enum gasi_verdict { GASI_MAY_RUN, GASI_TOO_DEEP, GASI_TOO_MANY } gasi_verdict;

typedef struct gasi_loop_watch gasi_loop_watch;

/* Of the chain's current reaction. `*kept` is NULL at first, and is then for the rest of the chain.
 */
gasi_verdict gasi_judge_reaction(gas_world *world, gasi_loop_watch **kept);

/* Call it for an actor that a reaction has made. */
void gasi_note_birth(gas_world *world, gasi_actor *actor);

/* ---- Breeding ----
 *
 * What makes two of itself at each tick or end is in no chain for long, so it is cut by its number.
 * Ask only of what content makes, since the host's own calls cannot breed. Each of these reports
 * the cut, and names `def`. */

/* Whether the actor has no room for another effect or run. */
bool gasi_holds_too_many(gas_world *world, const gasi_actor *actor, unsigned list,
                         const gasi_def *def);

/* A quick test that comes before that one, and reports nothing. */
static inline bool gasi_is_crowded(const gas_world *world, const gasi_actor *actor, unsigned list) {
    return gasi_count(world, actor, list) > world->desc.max_chain_count;
}

/* Whether no more triggers of the actor's effects or runs may be queued. Each of them may hear of
 * each other's coming, so these are cut long before there are too many of those. */
bool gasi_is_flooded_by(gas_world *world, const gasi_actor *actor, unsigned list,
                        const gasi_def *def);

/* Whether the world has no room for an actor that a spawned one would spawn. */
bool gasi_is_overrun_by(gas_world *world, const gasi_def *def);

#endif
