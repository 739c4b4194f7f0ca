/* Pools: attributes such as Health and Shield, in which what a lasting effect adds can be spent.
 *
 * A pool holds its base and what is left of each addition. An effect keeps what has been spent of a
 * modifier as an extra, from the first time that any is, and the modifier's row has that much less.
 * So the effect's end takes only what is left, and the value is still worked out, never undone. */
#ifndef GASI_EFFECTS_POOLS_H
#define GASI_EFFECTS_POOLS_H

#include "effects/execute.h"

/* The value of the modifier's row, where `whole` is what it would be with nothing spent. */
double gasi_less_spent(const gas_world *world, const gasi_effect *effect, uint32_t modifier,
                       double whole);
/* Of all its additions to pools. */
double gasi_unspent_of(gas_world *world, const gasi_effect *effect);

/* Its base, and what is left of all that has been added. */
double gasi_pool_of(const gas_world *world, const gasi_actor *actor, const gasi_attribute_row *row);

/* Takes the place of gasi_write_base for an addition to a pool. */
gasi_written gasi_write_pool(gasi_application *app, const gasi_attribute_def *pool,
                             gasi_attribute_row *row, double asked, double value,
                             gas_outcome *outcome);

/* Stacks are spent oldest first, so those that go take what was spent of them along. The first is
 * for an application that is about to join the effect, and the second for stacks about to go. */
void gasi_carry_spent(gasi_application *app, const gasi_effect *effect);
void gasi_forget_spent(const gas_world *world, gasi_effect *effect, uint32_t lost_stacks);

/* ---- Death ---- */

/* Whether its current value is at its minimum or, if it has none, at 0. */
bool gasi_is_empty(const gas_world *world, const gasi_actor *actor, const gasi_attribute_def *pool,
                   const gasi_attribute_row *row);
/* As gas_is_dead. The actor has the pool. */
bool gasi_is_dead(const gas_world *world, const gasi_actor *actor, const gasi_attribute_def *pool,
                  const gasi_attribute_row *row);
/* Whether it has the `on_empty` effect of any pool. It works on a proxy too. */
bool gasi_has_died(const gas_world *world, const gasi_actor *actor);
/* Whether the application may not raise its target's pool, since that has died. */
bool gasi_is_past_healing(gasi_application *app, const gasi_attribute_def *pool);
/* As gas_revive, within a call. False if the actor is not dead. */
bool gasi_revive(gas_world *world, gasi_actor *actor, const gasi_attribute_def *pool, double value);

#endif
