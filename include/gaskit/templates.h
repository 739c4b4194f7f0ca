/* Templates, and the actors that are spawned from them. A projectile, a pool, a mine and a summon
 * are each such an actor, with an owner, a life, a shape and triggers. See docs/spawning.md. */
#ifndef GASKIT_TEMPLATES_H
#define GASKIT_TEMPLATES_H

#include "activation.h"
#include "effects.h"
#include "moves.h"
#include "shapes.h"

#ifdef __cplusplus
extern "C" {
#endif

/* How often one actor is touched. */
typedef enum gas_touch_once {
    GAS_ONCE_AN_ENTRY, /* Again each time that it comes in, and when a flight turns back. */
    GAS_ONCE_EVER,
    GAS_ONCE_A_VOLLEY /* By only one of the actors that were spawned together. */
} gas_touch_once;

/* What a spawned actor touches. Each magnitude is worked out once, as the actor is spawned, and one
 * below zero counts as zero. */
typedef struct gas_touch_desc {
    /* As in gas_shape, but that the angle is in degrees. Only a sphere can be spawned in flight. */
    gas_shape_kind shape;
    gas_magnitude radius;
    gas_magnitude inner_radius;
    gas_magnitude angle;
    gas_magnitude length;
    gas_magnitude width;
    gas_magnitude height;

    gas_touchable whom; /* By default GAS_TOUCH_NON_ALLIES. */
    const char *where;  /* A condition on the other actor, which is its `target`. */
    gas_touch_once once;
    gas_magnitude max;   /* Its life ends after this many touches, and no sooner than the first. */
    gas_magnitude after; /* Seconds in which it touches nothing yet. */
    /* Effects. The actor keeps a spec of each from its spawn, so it hits as its owner was then,
     * even if that has gone. A touch applies every spec that it keeps, before its triggers run. */
    const char *applies;
} gas_touch_desc;

/* A kind of actor that can be spawned: a projectile, a pool, a mine or a summon. */
typedef struct gas_template_desc {
    const char *name;

    /* The actor's life is an effect, "Name (life)", whose source is its owner. These members are
     * that effect's, as in gas_effect_desc. The actor is destroyed when the effect ends. */
    gas_magnitude duration; /* In seconds. With none it lasts until something ends it. */
    gas_magnitude period;
    bool skip_first_tick;
    const char *clock;
    const char *tags; /* Its hits have these. */
    const char *grants_tags;
    const char *cues;
    GAS_LIST_OF(gas_granted_desc) grants_abilities;
    const char *on_apply;
    GAS_LIST_OF(gas_named_number) named_numbers;
    gas_script_desc script;

    const char *sets; /* Of attributes. */
    /* First bases, by attribute. Each adds its set too. */
    GAS_LIST_OF(gas_named_number) attributes;
    /* The radius of its placement. With 0 it has no body: no search, ray or volume meets it. */
    float body;
    const gas_touch_desc *touch; /* With NULL it touches nothing. */
    /* One that has no body ends when a move of its does, unless this is set. */
    bool stays;
    /* How many one owner may have, from 1. One more ends the oldest. By default any number. */
    gas_magnitude limit;

    /* As in gas_effect_desc. */
    const char *extends;
    const char *drops;
    const char *gives;

    gas_display_desc display; /* What a player is shown of it. */
} gas_template_desc;

/* It also defines the effect of its life, and a label of its name. */
GAS_API gas_status gas_define_template(gas_defs *defs, const gas_template_desc *desc);

/* Where, and as whose, gas_spawn makes an actor. */
typedef struct gas_spawn_desc {
    /* How its life is applied: `source` is the owner, and may be zero. The level, the caller
     * values, the ability and the context reach its steps, and `duration` replaces the template's.
     */
    gas_apply_desc life;
    gas_vec3 position;
    gas_vec3 facing;
    const gas_move_desc *move; /* Its flight, or NULL. */
    uint64_t key;              /* As for gas_actor_create. */
    /* Those of one template and one owner that have the same number are a volley. With 0, those are
     * that one callback spawns. */
    uint64_t volley;
} gas_spawn_desc;

/* Makes an actor, which a SPAWNED notice tells of. `desc` may be NULL. Gives zero on failure, and
 * if its life is refused, as for a duration that is not above zero. */
GAS_API gas_actor gas_spawn(gas_world *world, gas_template from, const gas_spawn_desc *desc);
/* As the step `spawn`: where the run's owner is and faces, as the owner's, and with the run's
 * level, ability and context. `move` is its flight, or NULL. */
GAS_API gas_actor gas_launch(gas_activation *act, gas_template from, const gas_move_desc *move);
/* What it was spawned from, or zero. A client knows this of a proxy too. */
GAS_API gas_template gas_template_of(gas_world *world, gas_actor actor);

#ifdef __cplusplus
}
#endif
#endif
