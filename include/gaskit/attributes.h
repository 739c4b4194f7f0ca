/* Attributes. Each has a base, which instant effects and ticks write, and a current value, which
 * lasting modifiers shape. */
#ifndef GASKIT_ATTRIBUTES_H
#define GASKIT_ATTRIBUTES_H

#include "display.h"
#include "magnitudes.h"
#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

/* What the base does when `max` moves. */
typedef enum gas_follow {
    GAS_FOLLOW_CLAMP,   /* Falls with it, if it must, and stays there. */
    GAS_FOLLOW_RATIO,   /* Keeps its share of it. */
    GAS_FOLLOW_DISTANCE /* Keeps its distance from it. */
} gas_follow;

/* One number that an actor can have, such as Health. */
typedef struct gas_attribute_desc {
    const char *name; /* With no dots. Its full name is "Set.Name". */
    double base;
    /* GAS_VALUE, or GAS_ATTRIBUTE for another's current value. They clamp both base and current;
     * if they cross, min wins. An attribute that the actor lacks is no bound. */
    gas_magnitude min;
    gas_magnitude max;
    gas_follow follows_max;
    bool meta; /* An inbox, such as Damage: it returns to zero once after_execute has seen it. */
    /* Names of functions, run for each executed modifier. See gas_change. */
    const char *before_execute;
    const char *before_change;
    const char *after_execute;
    gas_audience audience;

    /* What a lasting effect adds to it can be spent. An executed loss takes from those additions
     * first, the soonest to expire first, and an effect's end takes only what is left. */
    bool pool;
    /* Either names a pool, and makes each executed change of this meta attribute a hit; see hits.h.
     * A pool that `heals` itself makes a hit of each addition above zero. */
    const char *damages;
    const char *heals;
    /* A lasting effect, which the hit that empties this pool applies. An actor that has it is dead:
     * it takes no hits, and no addition raises the pool. */
    const char *on_empty;

    gas_display_desc display; /* What a player is shown of it. */
} gas_attribute_desc;

/* Attributes that an actor is given together. */
typedef struct gas_attribute_set_desc {
    const char *name;
    GAS_LIST_OF(gas_attribute_desc) attributes;
} gas_attribute_set_desc;

/* The list of a set's attributes. */
#define GAS_ATTRIBUTES(...) GAS_LIST(gas_attribute_desc, __VA_ARGS__)

/* Copies the descriptor. gas_add_attributes gives the set to an actor. */
GAS_API gas_status gas_define_attribute_set(gas_defs *defs, const gas_attribute_set_desc *desc);

/* Zero for a bad handle. */
GAS_API gas_attribute_set gas_set_of(const gas_defs *defs, gas_attribute attribute);
/* Its name without its set, if no other set has that name; otherwise its full name. */
GAS_API const char *gas_attribute_name(const gas_defs *defs, gas_attribute attribute);

/* A starting base, for gas_add_attributes_with. */
typedef struct gas_attribute_value {
    gas_attribute attribute;
    double base;
} gas_attribute_value;

/* Gives the actor a set, at its starting bases. Adding a set that the actor has is an error. */
GAS_API gas_status gas_add_attributes(gas_world *world, gas_actor actor, gas_attribute_set set);
/* As gas_add_attributes, but `values` replace starting bases, before clamping. */
GAS_API gas_status gas_add_attributes_with(gas_world *world, gas_actor actor, gas_attribute_set set,
                                           const gas_attribute_value *values, size_t count);
/* Modifiers of its attributes stay, and count again if it comes back. */
GAS_API gas_status gas_remove_attributes(gas_world *world, gas_actor actor, gas_attribute_set set);
/* Whether the actor has the attribute's set. */
GAS_API bool gas_has_attribute(gas_world *world, gas_actor actor, gas_attribute attribute);
/* Lists the actor's attributes. Gives zero past the end. */
GAS_API gas_attribute gas_attribute_at(gas_world *world, gas_actor actor, size_t index);

/* The current value: the base with its lasting modifiers, clamped. An attribute that the actor
 * lacks gives 0, and GAS_ERROR_MISSING. */
GAS_API double gas_value(gas_world *world, gas_actor actor, gas_attribute attribute);
/* The value before lasting modifiers. It fails as gas_value does. */
GAS_API double gas_base(gas_world *world, gas_actor actor, gas_attribute attribute);
/* The value as an effect with these tags would capture it: with its `if_spec` modifiers. */
GAS_API double gas_value_for(gas_world *world, gas_actor actor, gas_attribute attribute,
                             const gas_tag_container *tags);
/* Clamps, and runs no hooks. */
GAS_API gas_status gas_set_base(gas_world *world, gas_actor actor, gas_attribute attribute,
                                double base);

#ifdef __cplusplus
}
#endif
#endif
