/* What a game's interface draws: tooltips, buffs, cast bars and previews. See docs/interface.md.
 * No call here changes the world.
 *
 * display.h has titles and icons, and abilities.h has gas_cooldown_of and gas_charges_of. */
#ifndef GASKIT_INTERFACE_H
#define GASKIT_INTERFACE_H

#include "abilities.h"
#include "hits.h"

#ifdef __cplusplus
extern "C" {
#endif

/* What a tooltip is about. Give one of the first five. */
typedef struct gas_subject {
    gas_ability ability; /* It may also stand beside an effect or a template that it would apply. */
    gas_effect effect;
    gas_template actor_template;
    gas_attribute attribute;
    gas_active_effect running; /* It has its own actors, level and so on, so give nothing else. */

    gas_actor owner;  /* Who has it, or would apply it. With none, attributes read 0. */
    gas_actor target; /* Likewise. */
    double level;     /* 0 is that of the owner's spec of the ability, or else 1... */
    bool zero_level;  /* ...unless this is set. */
    uint32_t stacks;  /* Of an effect. 0 is 1. */
    GAS_LIST_OF(gas_caller_value) callers; /* For an effect, or one that is quoted. */
} gas_subject;

/* ---- Descriptions ---- */

/* How to word a description in the player's language. */
typedef struct gas_wording {
    const char *text;         /* A translation, in place of the description. May be NULL. */
    const char *decimal_mark; /* By default ".". */
} gas_wording;

/* Writes the description with its numbers filled in. A number that has no answer, or that a client
 * is not sent, is "?". `wording` may be NULL. A faulty translation writes nothing, and gives 0 and
 * an error that names the character. */
GAS_API size_t gas_describe(gas_world *world, const gas_subject *subject,
                            const gas_wording *wording, char *buffer, size_t size);
/* Checks a translation as the freeze checks a description, with no world. `id` is that of the
 * handle of an ability, an effect, an attribute or a template. */
GAS_API gas_status gas_check_description(const gas_defs *defs, uint64_t id, const char *text,
                                         gas_error *error);

/* ---- Effects. The lists write up to `capacity` items, and give how many there are in all. ---- */

/* The actor's effects that have a title or an icon, oldest first. A refresh or a new stack moves
 * none of them. `filter` may be NULL. gas_read_effect gives the stacks and the time of each. */
GAS_API size_t gas_list_buffs(gas_world *world, gas_actor actor, const gas_effect_filter *filter,
                              gas_active_effect *buffs, size_t capacity);

/* What gas_list_effect_tags gives. */
typedef struct gas_effect_tag {
    gas_tag tag;
    bool granted; /* To its target. Otherwise it says what the effect is. */
} gas_effect_tag;

/* Of an effect or a running one: its `tags`, those that it was applied with, and its `grants_tags`.
 */
GAS_API size_t gas_list_effect_tags(gas_world *world, const gas_subject *subject,
                                    gas_effect_tag *tags, size_t capacity);

/* What gas_list_modifiers gives. */
typedef struct gas_modifier_info {
    gas_attribute attribute; /* Beside a `number`, the part of the cost, or zero. */
    const char *number;      /* The name of the number that it modifies, or NULL. */
    gas_op op;
    double magnitude; /* With its stacks. NaN if it has no answer, or a client is not sent it. */
    bool lasts;       /* Otherwise it is executed: once, or on each tick. */
    bool conditional; /* It has `if_source`, `if_target`, `if_spec` or `of`. */
} gas_modifier_info;

/* Of an effect or a running one, in the order of its definition. */
GAS_API size_t gas_list_modifiers(gas_world *world, const gas_subject *subject,
                                  gas_modifier_info *modifiers, size_t capacity);

/* ---- Cast bars ---- */

/* A run's wait for time to pass: a delay, or a repeat that has an end. Its times are on the
 * owner's clock. Of a wait on a named clock only `left` is known, in that clock's units. */
typedef struct gas_cast {
    gas_run run; /* Its serial is 0 if there is no cast. */
    gas_ability ability;
    gas_time elapsed;
    gas_time left;
    double progress; /* From 0 to 1: elapsed / (elapsed + left). */
    bool channel;    /* It is a repeat, whose bar usually drains. */
} gas_cast;

/* That of the newest run that has such a wait, among the abilities whose tags match. With NULL for
 * `tags`, that is any ability but a passive. */
GAS_API gas_cast gas_cast_of(gas_world *world, gas_actor actor, const gas_query *tags);
/* That of one run. Of several such waits, it is the first to end. */
GAS_API gas_cast gas_cast_of_run(gas_world *world, gas_run run);

/* ---- Previews ----
 *
 * These try a call on a copy of the world, which they then throw away. It meets every stage, rule,
 * hook and interceptor, but no reaction runs: no trigger, listener or ability. They are not allowed
 * inside a callback, and take time in proportion to the world's state.
 *
 * The dice are not asked. Every roll comes out as `roll`, from 0 to 1, and a chance succeeds if the
 * roll is below it. */

#define GAS_NO_CHANCE_SUCCEEDS 1.0    /* But for a certainty. */
#define GAS_EVERY_CHANCE_SUCCEEDS 0.0 /* But for a chance of 0. */

/* What gas_deal_hit would give. */
GAS_API gas_status gas_preview_hit(gas_world *world, gas_actor target, const gas_hit_desc *desc,
                                   double roll, gas_hit *outcome);
/* What gas_apply would give, with no `active_effect`. `desc` may be NULL. */
GAS_API gas_status gas_preview_effect(gas_world *world, gas_actor target, gas_effect effect,
                                      const gas_apply_desc *desc, double roll,
                                      gas_outcome *outcome);

#ifdef __cplusplus
}
#endif
#endif
