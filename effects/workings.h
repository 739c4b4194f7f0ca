/* Workings: a formula with its inputs filled in as they were when it was used, which a world that
 * has `explain_formulas` adds to an EXECUTED or an EFFECT_REFUSED notice as its `text`.
 *
 * The text is added once the notice is in the host's outbox. So nothing in the world hears it, no
 * client is sent it, and the play is the same without it. Out of memory, it is left out. */
#ifndef GASI_EFFECTS_WORKINGS_H
#define GASI_EFFECTS_WORKINGS_H

#include "effects/application.h"

/* Those of all the modifiers, which are written before the first is executed, as their magnitudes
 * were worked out then. An item is NULL for a plain number. They last until the queue has drained.
 */
GASI_COLD const char **gasi_write_workings(gasi_application *app);

/* The place that the next notice will have in the outbox. */
static inline size_t gasi_next_notice(const gas_world *world) {
    return world->outbox.notices.count;
}

/* Gives one modifier's working to its notice, which has been announced since the place `from`.
 * `workings` may be NULL. */
GASI_COLD void gasi_show_working(const gasi_application *app, const char **workings,
                                 uint32_t modifier, size_t from);
/* The same for a refusal, if a formula is its cause. */
GASI_COLD void gasi_show_refusal(gasi_application *app, gas_effect_refusal refusal, size_t from);

#endif
