/* Hits: damage and healing on their way to a pool, such as Health.
 *
 * An attribute says which pool it `damages` or `heals`, and each executed change of it is then a
 * hit. A hit passes the stages of gas_stage in order. In each it meets the interceptors of its
 * source's and its target's effects, and the standing rules. The engine then writes the pool, and
 * announces GAS_NOTICE_HIT. */
#ifndef GASKIT_HITS_H
#define GASKIT_HITS_H

#include "effects.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Its amounts are positive for damage and for healing alike. One that it has not come to is 0. */
typedef struct gas_hit {
    gas_attribute attribute; /* As Damage. */
    gas_attribute pool;      /* As Health. */
    gas_actor source;        /* May have been destroyed. */
    gas_actor target;        /* After any redirect. */
    gas_effect effect;       /* Either of these may be zero. */
    gas_ability ability;
    const gas_tag_container *tags; /* Its effect's, those that it was given, and its marks. */

    double asked;    /* Before any stage. */
    double amount;   /* As it stands. */
    double landed;   /* As it came to GAS_STAGE_ABSORB. */
    double absorbed; /* In that stage. */
    double dealt;    /* What the pool really lost or gained. */
    double excess;   /* The rest of `amount`: overkill, or overhealing. */

    bool heals;
    bool bare;      /* It is a modifier or a gas_emit, so stock armour and criticals pass it by. */
    bool secondary; /* A reaction to another hit has made it. */
    bool blocked;   /* By an interceptor or an immunity. */
    bool killed;    /* It has emptied the pool. */
} gas_hit;

/* A hit to deal. `amount` is positive, for damage and for healing alike. */
typedef struct gas_hit_desc {
    gas_attribute
        attribute; /* One that damages or heals a pool. Zero is the only one that damages. */
    double amount;
    gas_actor source;              /* By default the target. */
    const gas_tag_container *tags; /* May be NULL. */
    /* It passes over the stages before this, so that a share of a hit is not mitigated twice. */
    gas_stage from;
    bool secondary;      /* Makes it so. One that a reaction to a hit deals is secondary anyway. */
    gas_ability ability; /* That deals it, if any. gas_deal_hit gives the hit its tags too. */
    const gas_context *context; /* May be NULL. */
    gas_tag type; /* One more tag, such as Damage.Fire, which needs no container. May be zero. */
} gas_hit_desc;

/* Deals a hit that needs no effect. A target that is dead, or lacks the attribute, takes nothing,
 * and that is no error. `outcome` may be NULL. It has no `tags`; the notice has those. */
GAS_API gas_status gas_deal_hit(gas_world *world, gas_actor target, const gas_hit_desc *desc,
                                gas_hit *outcome);

/* In an ability's body, a task's callback or a listener: the hit that has set it off, directly or
 * through other reactions. Otherwise NULL. It lasts until the callback returns. */
GAS_API const gas_hit *gas_causing_hit(const gas_world *world);

/* ---- Pools ---- */

/* Whether it has the pool's `on_empty` effect, or has nothing left in the pool. */
GAS_API bool gas_is_dead(gas_world *world, gas_actor actor, gas_attribute pool);
/* Removes the pool's `on_empty` effect, and sets its base to `value`, which is above its minimum.
 * Gives GAS_REFUSED, and changes nothing, if the actor is not dead. */
GAS_API gas_status gas_revive(gas_world *world, gas_actor actor, gas_attribute pool, double value);
/* What is left of all that the effect adds to pools. */
GAS_API double gas_unspent(gas_world *world, gas_active_effect effect);

/* ---- Standing rules ---- */

/* An interceptor that needs no effect. It sees the hits on every actor that has its attribute. */
typedef struct gas_hit_rule_desc {
    const char *name;
    /* It needs a `stage`. With neither a function nor steps, the rule only drops others. */
    gas_interceptor_desc interceptor;
    const char *replaces; /* Rules that then no longer hold, as "stock.armour". */
} gas_hit_rule_desc;

/* Copies the descriptor. The rule then holds in every world of these definitions. */
GAS_API gas_status gas_define_hit_rule(gas_defs *defs, const gas_hit_rule_desc *desc);

#ifdef __cplusplus
}
#endif
#endif
