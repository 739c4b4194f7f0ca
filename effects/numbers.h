/* Numbers that effects modify.
 *
 * Each name that some modifier gives as its `number` stands in for an attribute that no actor has.
 * So its modifiers lie in an actor's index after those of the real attributes, and stack, switch
 * off, follow their inputs, save and keep secrets as those do. But no value is kept: a formula that
 * uses the number folds the rows onto its base when it is read.
 *
 * A name that no modifier gives is linked as it always was, and costs nothing. */
#ifndef GASI_EFFECTS_NUMBERS_H
#define GASI_EFFECTS_NUMBERS_H

#include "effects/attributes.h"

#include <gaskit/explain.h>

/* A rate of zero would lose the time that is left. A power of two gives it back exactly. */
#define GASI_SLOWEST_RATE (1.0 / 65536)

typedef struct gasi_modified_number {
    gasi_attribute_def attribute;
    bool is_found; /* An ability or an effect has a number of this name. */
    struct gasi_modified_number *next;
} gasi_modified_number;

/* One number of one definition. It is the `details` of the terms that read it. */
typedef struct gasi_number_use {
    const char *name;
    const gasi_attribute_def *paid_in; /* Of a cost. */
    bool has_least;                    /* Modifiers cannot take it below `least`. */
    double least;
    bool snapshot;
    bool is_live; /* It is read with no run, so none can take its modifiers. */
    bool is_rate; /* Its base is always 1. */
    /* The link fills these in. */
    const gasi_attribute_def *number;
    const gasi_def *holder;
    const struct gasi_number_use *next;
} gasi_number_use;

extern const gasi_input GASI_NUMBER_INPUT, GASI_SHAPED_NUMBER_INPUT, GASI_NUMBER_PRE_INPUT,
    GASI_NUMBER_SCALE_INPUT, GASI_NUMBER_POST_INPUT, GASI_STRETCH_INPUT;

/* ---- link_numbers.c ---- */

/* These come before and after the linking of all effects. */
void gasi_gather_modified_numbers(gasi_linker *linker);
void gasi_find_audiences_of_numbers(gasi_linker *linker);

/* For a modifier that has a `number`. Gives what stands in for its attribute. */
gasi_attribute_def *gasi_link_number_modifier(gasi_linker *linker, const gasi_effect_def *effect,
                                              const gas_modifier_desc *desc,
                                              gasi_modifier *modifier);

/* A number of the definition that is being linked, whose value before any modifier is `base`. That
 * may be NULL, and is given back as it is if nothing modifies the name. */
gasi_term *gasi_bind_modifiable(gasi_binder *binder, gasi_term *base, gasi_number_use use);
/* The same, for a whole term that has its code. */
const gasi_term *gasi_link_modifiable(gasi_linker *linker, const gasi_setting *setting,
                                      const gasi_term *base, gasi_number_use use);
/* Likewise for a number such as "cooldown", unless one of `own` has that name, and so would be
 * modified twice. */
const gasi_term *gasi_link_built_in_number(gasi_linker *linker, const gasi_setting *setting,
                                           const gasi_numbers *own, const gasi_term *base,
                                           gasi_number_use use);
/* Makes a timer last `length`, divided by the number that is called `rate`, and follow both while
 * it runs. `length` multiplies the effect's `duration`, and is NULL for 1. */
void gasi_link_pace(gasi_linker *linker, const gasi_setting *setting, gasi_effect_def *effect,
                    const gasi_term *length, const char *rate);

/* ---- numbers.c ---- */

/* NULL unless the term is a number that effects modify. Its base is then its first operand. */
static inline const gasi_number_use *gasi_number_read_by(const gasi_term *term) {
    const bool is_number =
        term->input == &GASI_NUMBER_INPUT || term->input == &GASI_SHAPED_NUMBER_INPUT;
    return is_number ? term->details : NULL;
}

/* Whether any effect on the actor modifies any number. */
static inline bool gasi_has_modified_numbers(const gas_world *world, const gasi_actor *actor) {
    const size_t count = gasi_count(world, actor, GASI_MODIFIERS);
    const gasi_modifier_row *rows = gasi_rows(world, actor, GASI_MODIFIERS);
    return count && rows[count - 1].key >> GASI_KEY_ATTRIBUTE_SHIFT >
                        world->defs->kinds[GAS_KIND_ATTRIBUTE].count;
}

/* A number, as one ability or application is reading it. */
typedef struct gasi_number_reading {
    const gasi_number_use *use;
    const gasi_application *app; /* May be NULL. */
} gasi_number_reading;

gasi_reader gasi_number_reader(const gasi_number_reading *reading);
/* Whether its `of`, its `attribute` and its effect's `spends_stacks` let it count for a
 * gasi_number_reader. */
bool gasi_is_meant_for(const gasi_modifier *modifier, const gasi_reader *reader);
/* The least that modifiers can make of this base. */
double gasi_least_of_number(const gasi_number_use *use, double base);
/* `owner` may be NULL. */
double gasi_modify_number(const gas_world *world, const gasi_actor *owner,
                          const gasi_number_reading *reading, double base);

/* All of a number's modifiers together make (base + pre) * scale + post. Each is finite. */
typedef struct gasi_number_shape {
    double pre;
    double scale;
    double post;
} gasi_number_shape;

gasi_number_shape gasi_shape_of_number(const gas_world *world, const gasi_actor *owner,
                                       const gasi_number_reading *reading);

/* The shape that a run has taken for one of its numbers, which stands for all the modifiers. */
typedef struct gasi_taken_number {
    uint32_t number;
    uint32_t paid_in;
    double pre;
    double scale;
    double post;
} gasi_taken_number;

/* NULL if there is none. `taken` may be NULL. */
const gasi_taken_number *gasi_find_taken(const gas_world *world, const gasi_vec *taken,
                                         const gasi_number_use *use);

/* What the duration of the application's effect is to be multiplied by. */
static inline double gasi_stretch_of(const gasi_application *app) {
    const gasi_term *stretch = app->spec.def->stretch;
    return stretch ? app->numbers[stretch->capture] : 1;
}

/* For an effect that has a `stretch`: if that has changed, the share that is left stays the same.
 */
void gasi_restretch(gasi_application *app, gasi_effect *effect);

/* ---- explain.c ---- */

/* `reading` is NULL if nothing modifies the number. */
gas_status gasi_explain_number(gas_world *world, const gasi_actor *owner,
                               const gasi_number_reading *reading, double base,
                               gas_reason_visitor *visit, void *user);

/* The `user` of gasi_narrate_reason, which writes a line for each reason. */
typedef struct gasi_narrator {
    gas_world *world;
    gasi_writer writer;
    const char *subject;
} gasi_narrator;
gas_reason_visitor gasi_narrate_reason;

#endif
