/* An actor's attributes: finding them, clamping them, and working out their current values. */
#ifndef GASI_EFFECTS_ATTRIBUTES_H
#define GASI_EFFECTS_ATTRIBUTES_H

#include "effects/application.h"
#include "effects/inputs.h"

#include <float.h>
#include <math.h>

gasi_attribute_row *gasi_find_attribute(const gas_world *world, const gasi_actor *actor,
                                        const gasi_attribute_def *def) GASI_PURE;

/* NULL if the actor lacks it. */
GASI_ALWAYS_INLINE gasi_attribute_row *
gasi_attribute_of(const gas_world *world, const gasi_actor *actor, const gasi_attribute_def *def) {
    gasi_attribute_row *row = gasi_guess_attribute(world, actor, def->def.id);
    return GASI_UNLIKELY(!row) ? gasi_find_attribute(world, actor, def) : row;
}

/* The same, with the error set if any argument will not do. */
gasi_attribute_row *gasi_use_attribute(gas_world *world, gas_actor actor, gas_attribute attribute);

/* With no finite answer there is no bound. `earlier` may be NULL. */
double gasi_bound_by_formula(const gas_world *world, const gasi_actor *actor,
                             const gasi_bound *bound, const gasi_earlier_value *earlier) GASI_PURE;

static inline double gasi_bound_of(const gas_world *world, const gasi_actor *actor,
                                   const gasi_bound *bound) {
    if (!GASI_UNLIKELY(bound->reads)) return bound->value;
    if (GASI_UNLIKELY(bound->formula)) return gasi_bound_by_formula(world, actor, bound, NULL);
    const gasi_attribute_row *row = gasi_attribute_of(world, actor, (const void *)*bound->reads);
    return row ? row->current : bound->value;
}

/* Arithmetic that overflows stops at the largest number, so that the state stays finite. */
static inline double gasi_clamp_to(double min, double max, double value) {
    if (GASI_UNLIKELY(!(fabs(value) <= DBL_MAX)))
        value = value > 0 ? DBL_MAX : value < 0 ? -DBL_MAX : 0;
    if (value > max) value = max;
    return (value < min ? min : value) + 0.0;
}

typedef struct gasi_limits {
    double min;
    double max;
} gasi_limits;

GASI_ALWAYS_INLINE gasi_limits gasi_limits_of(const gas_world *world, const gasi_actor *actor,
                                              const gasi_attribute_def *def) {
    if (!GASI_UNLIKELY(!def->has_fixed_bounds))
        return (gasi_limits){def->min.value, def->max.value};
    return (gasi_limits){gasi_bound_of(world, actor, &def->min),
                         gasi_bound_of(world, actor, &def->max)};
}

/* Then it is finite, and no clamp changes it. */
GASI_ALWAYS_INLINE bool gasi_is_well_within(gasi_limits limits, double value) {
    return !GASI_UNLIKELY(!(value > limits.min)) && !GASI_UNLIKELY(!(value < limits.max));
}

GASI_ALWAYS_INLINE double gasi_clamp(const gas_world *world, const gasi_actor *actor,
                                     const gasi_attribute_def *def, double value) {
    const gasi_limits limits = gasi_limits_of(world, actor, def);
    if (gasi_is_well_within(limits, value)) return value + 0.0;
    return gasi_clamp_to(limits.min, limits.max, value);
}

/* The tags that `if_spec` modifiers are tested on. */
typedef struct gasi_reader {
    gasi_has_fn *has;
    const void *holder;
} gasi_reader;

typedef struct gasi_modifier_rows {
    gasi_modifier_row *first;
    gasi_modifier_row *end;
} gasi_modifier_rows;

/* The place of the first row whose key is not below `key`. */
static inline size_t gasi_modifier_place(const gasi_modifier_row *rows, size_t count,
                                         uint64_t key) {
    if (!count || rows[0].key >= key) return 0;
    if (rows[count - 1].key < key) return count;
    size_t low = 1;
    for (count--; low < count;) {
        const size_t middle = (low + count) / 2;
        if (rows[middle].key < key)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

gasi_modifier_rows gasi_modifiers_on(const gas_world *world, const gasi_actor *actor,
                                     uint32_t attribute);
/* `reader` may be NULL, here and below. */
bool gasi_modifier_counts(const gas_world *world, const gasi_modifier_row *row,
                          const gasi_reader *reader);
/* Applies the first channel of `rows` to `input`, and moves rows->first past it. If `used` is not
 * NULL, marks there the rows that shaped the result. */
double gasi_fold_channel(const gas_world *world, gasi_modifier_rows *rows, double input,
                         const gasi_reader *reader, bool *used);
/* What that first channel comes to. */
typedef struct gasi_channel_sum {
    double add;
    double multiplier;
    double divisor;
    double compound;
    double add_final;
    const gasi_modifier_row *override; /* May be NULL. */
} gasi_channel_sum;
gasi_channel_sum gasi_sum_channel(const gas_world *world, gasi_modifier_rows *rows,
                                  const gasi_reader *reader);
/* Clamped. */
double gasi_aggregate(const gas_world *world, const gasi_actor *actor,
                      const gasi_attribute_def *def, gasi_attribute_row *row,
                      const gasi_reader *reader);
gasi_reader gasi_container_reader(const gas_tag_container *tags);

/* Brings the current value up to date, and whatever depends on it. */
void gasi_recompute(gas_world *world, gasi_actor *actor, const gasi_attribute_def *def,
                    gasi_attribute_row *row, const gasi_spec *cause);
/* `old_max` is infinite if the base has nothing to follow. */
void gasi_bound_moved(gas_world *world, gasi_actor *actor, const gasi_attribute_def *def,
                      double old_max, const gasi_spec *cause);
/* Tells the attributes that `def` bounds; `old` was its value, or infinite if it was absent. */
void gasi_tell_bounded(gas_world *world, gasi_actor *actor, const gasi_attribute_def *def,
                       double old, const gasi_spec *cause);

/* The second half of gasi_recompute. Passing on a copy of the cause lets the caller's stay in
 * registers. */
GASI_ALWAYS_INLINE void gasi_set_current(gas_world *world, gasi_actor *actor,
                                         const gasi_attribute_def *def, gasi_attribute_row *row,
                                         double value, const gasi_spec *cause) {
    const double old = row->current;
    row->current = value;
    gasi_touch(world, actor);
    gas_notice *notice = value != old && !row->quiet
                             ? gasi_spec_notice(world, actor, GAS_NOTICE_ATTRIBUTE_CHANGED, cause)
                             : NULL;
    if (notice) {
        notice->attribute.id = def->def.handle;
        notice->old_value = old;
        notice->value = value;
        gasi_announce_spec(world, actor, notice, cause);
    }
    if (GASI_UNLIKELY(def->bounded) && value != old) {
        const gasi_spec passed_on = *cause;
        gasi_tell_bounded(world, actor, def, old, &passed_on);
    }
    gasi_tell_followers(world, actor, row->attribute);
}

/* For one pending attribute, ahead of its turn. */
void gasi_settle_bound_now(gas_world *world, const gasi_actor *actor,
                           const gasi_attribute_def *def);

/* ---- The index of lasting modifiers ---- */

/* Indexes those of a new effect, or takes out those of one that has ended, which was at `self`.
 * Both bring the attributes up to date. `spec` views the effect. */
void gasi_add_modifiers(gas_world *world, gasi_actor *actor, const gasi_spec *spec,
                        const gasi_effect *effect);
void gasi_remove_modifiers(gas_world *world, gasi_actor *actor, const gasi_spec *spec,
                           gasi_ref self);

/* Only the first half of gasi_add_modifiers. */
void gasi_index_modifiers(gas_world *world, gasi_actor *actor, const gasi_effect_def *def,
                          const gasi_effect *effect);

/* These take an application that views the effect. */
/* After its magnitudes, stacks, inhibition or the target's tags have changed. */
void gasi_update_modifiers(const gasi_application *app, gasi_effect *effect);
/* Tests again each lasting `if_target` that is a formula, and says whether any has changed. If
 * `held`, they all fail. */
bool gasi_judge_modifiers(gasi_application *app, gasi_effect *effect, bool held);
/* For checks. */
bool gasi_modifiers_are_current(gas_world *world, gasi_actor *actor);

/* ---- Live captures ---- */

void gasi_index_captures(gas_world *world, gasi_actor *owner, unsigned list,
                         const gasi_instance *instance, bool present);
/* For validation: whether it would hear of a change to each input that it follows. */
bool gasi_are_captures_indexed(const gas_world *world, gasi_actor *owner, unsigned list,
                               const gasi_instance *instance);
/* Says whether any live capture is out of date, and brings them up to date if `write`. */
bool gasi_recapture(gasi_application *app, uint32_t topic, bool write);
/* The `follow` of their lists. */
void gasi_refresh_effect(gas_world *world, gasi_record *record, uint32_t topic);
void gasi_refresh_spec(gas_world *world, gasi_record *record, uint32_t topic);
/* Starts or stops the tick by which it follows what drifts. */
void gasi_keep_time(gasi_application *app, gasi_effect *effect);
/* Works out an active effect's magnitudes again, and passes them on. */
void gasi_reevaluate(gasi_application *app, gasi_effect *effect);

#endif
