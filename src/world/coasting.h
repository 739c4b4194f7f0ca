/* Coasting: many timers that are due together, set nothing off, and are then due together again,
 * such as those of arrows in clear flight. They are worked through in their order, with no chain
 * and no queue, and then change buckets all at once. */
#ifndef GASI_WORLD_COASTING_H
#define GASI_WORLD_COASTING_H

#include "world/timers.h"

/* Does all that firing the timer would, except to put it on its schedule again. It announces and
 * queues nothing. If there is more to do than that, it changes nothing and gives false. */
typedef bool gasi_coast(gas_world *world, gasi_actor *actor, gasi_timer *timer);

/* For the end of a `fire` that has itself set nothing off. Takes the timers of that list which come
 * next, for as long as they can coast. Each is then due `stride` later. */
GASI_ALWAYS_INLINE void gasi_coast_on(gas_world *world, unsigned list, gas_time stride,
                                      gasi_coast *coast) {
    gasi_timer *first = world->holding || world->failed
                            ? NULL
                            : gasi_timer_due_now(world, world->advanced_schedule);
    if (!first) return;
    const gasi_ref bucket = first->links.previous;
    gasi_timer *last = NULL;
    for (gasi_timer *timer = first; timer->list == list;) {
        gasi_actor *actor = gasi_owner_of(world, gasi_record_of_timer(timer));
        if (!coast(world, actor, timer)) break;
        gasi_touch(world, actor);
        last = timer;
        if (timer->links.next == bucket) break;
        timer = gasi_at(&world->heap, timer->links.next);
    }
    if (last) gasi_put_off_timers(world, world->advanced_schedule, first, last, stride);
}

#endif
