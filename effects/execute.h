/* Executing modifiers, which write an attribute's base. `outcome` may be NULL. */
#ifndef GASI_EFFECTS_EXECUTE_H
#define GASI_EFFECTS_EXECUTE_H

#include "effects/attributes.h"
#include "effects/work.h"

static inline double gasi_executed(unsigned op, double base, double amount) {
    if (!GASI_UNLIKELY(op != GAS_ADD && op != GAS_ADD_FINAL)) return base + amount;
    if (op == GAS_MULTIPLY) return base * (amount > 0 ? amount : 0);
    if (op == GAS_DIVIDE) return amount > 1e-9 ? base / amount : base;
    return op == GAS_COMPOUND ? base * amount : amount;
}

static inline double gasi_asked_by(unsigned op, double base, double amount) {
    return op == GAS_ADD || op == GAS_ADD_FINAL ? amount : gasi_executed(op, base, amount) - base;
}

void gasi_add_to_outcome(gas_outcome *outcome, gas_attribute attribute, double asked, double made,
                         bool reached_minimum);

/* What has come of one change. */
typedef struct gasi_written {
    double value; /* The base, before a meta attribute returns to 0. */
    double made;  /* Exactly what was asked for, unless a bound or a hook has had its say. */
} gasi_written;

/* Keeps it for the cues, if it is the application's first. The target has the attribute. */
void gasi_keep_for_cues(gasi_application *app, const gasi_attribute_def *attribute, unsigned op,
                        double amount);
/* As gasi_execute_change, for an attribute that is not plain, and never as a hit. */
gasi_written gasi_change_attribute(gasi_application *app, const gasi_attribute_def *attribute,
                                   unsigned op, double amount);

GASI_ALWAYS_INLINE void gasi_tell_of_write(gas_world *world, gasi_actor *actor,
                                           const gasi_spec *cause, double old, double value,
                                           gas_attribute_outcome change, gas_outcome *outcome) {
    if (GASI_UNLIKELY(outcome))
        gasi_add_to_outcome(outcome, change.attribute, change.asked, change.made,
                            change.reached_minimum);
    gas_notice *notice = gasi_spec_notice(world, actor, GAS_NOTICE_EXECUTED, cause);
    if (!notice) return;
    notice->attribute = change.attribute;
    notice->amount = change.asked;
    notice->old_value = old;
    notice->value = value;
    notice->reason = change.reached_minimum;
    gasi_announce_spec(world, actor, notice, cause);
}

GASI_ALWAYS_INLINE void gasi_write_base(gas_world *world, gasi_actor *actor,
                                        const gasi_attribute_def *def, gasi_attribute_row *row,
                                        const gasi_spec *cause, double asked, double value,
                                        gas_outcome *outcome) {
    const double old = row->base;
    const gasi_limits limits = gasi_limits_of(world, actor, def);
    bool reached = false;
    if (gasi_is_well_within(limits, value)) {
        value += 0.0;
    } else {
        value = gasi_clamp_to(limits.min, limits.max, value);
        reached = value <= limits.min && old > limits.min;
    }
    row->base = value;
    if (value != old) row->as_defined = false;
    gasi_tell_of_write(world, actor, cause, old, value,
                       (gas_attribute_outcome){{def->def.handle}, asked, value - old, reached},
                       outcome);
}

/* One modifier, on a plain attribute of an actor that is no proxy. */
GASI_ALWAYS_INLINE void gasi_execute_plain(gas_world *world, gasi_actor *actor,
                                           const gasi_attribute_def *def, gasi_attribute_row *row,
                                           const gasi_spec *cause, unsigned op, double amount,
                                           gas_outcome *outcome) {
    GASI_ASSUME(cause->def);
    gasi_write_base(world, actor, def, row, cause, gasi_asked_by(op, row->base, amount),
                    gasi_executed(op, row->base, amount), outcome);
    GASI_ASSUME(cause->def);
    const double current =
        GASI_UNLIKELY(row->modified) ? gasi_aggregate(world, actor, def, row, NULL) : row->base;
    gasi_set_current(world, actor, def, row, current, cause);
}

#endif
