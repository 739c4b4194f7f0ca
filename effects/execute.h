/* Writing an attribute's base, inline. `outcome` may be NULL. */
#ifndef GASI_EFFECTS_EXECUTE_H
#define GASI_EFFECTS_EXECUTE_H

#include "effects/attributes.h"

static inline double gasi_executed(unsigned op, double base, double amount) {
    if (op == GAS_ADD || op == GAS_ADD_FINAL) return base + amount;
    if (op == GAS_MULTIPLY) return base * (amount > 0 ? amount : 0);
    if (op == GAS_DIVIDE) return amount > 1e-9 ? base / amount : base;
    return op == GAS_COMPOUND ? base * amount : amount;
}

static inline double gasi_asked_by(unsigned op, double base, double amount) {
    return op == GAS_ADD || op == GAS_ADD_FINAL ? amount : gasi_executed(op, base, amount) - base;
}

void gasi_add_to_outcome(gas_outcome *outcome, gas_attribute_outcome change);

GASI_ALWAYS_INLINE void gasi_write_base(gas_world *world, gasi_actor *actor,
                                        const gasi_attribute_def *def, gasi_attribute_row *row,
                                        const gasi_spec *cause, double asked, double value,
                                        gas_outcome *outcome) {
    const double old = row->base;
    const double min = gasi_bound_of(world, actor, def->min);
    value = row->base = gasi_clamp_to(min, gasi_bound_of(world, actor, def->max), value);
    if (value != old) row->as_defined = false;
    const bool reached = value <= min && old > min;
    if (outcome)
        gasi_add_to_outcome(
            outcome, (gas_attribute_outcome){{def->def.handle}, asked, value - old, reached});
    gas_notice *notice = gasi_spec_notice(world, actor, GAS_NOTICE_EXECUTED, cause);
    if (!notice) return;
    notice->attribute.id = def->def.handle;
    notice->amount = asked;
    notice->old_value = old;
    notice->value = value;
    notice->reason = reached;
    gasi_announce_spec(world, actor, notice, cause);
}

/* One modifier, on a plain attribute of an actor that is no proxy. */
GASI_ALWAYS_INLINE void gasi_execute_plain(gas_world *world, gasi_actor *actor,
                                           const gasi_attribute_def *def, gasi_attribute_row *row,
                                           const gasi_spec *cause, unsigned op, double amount,
                                           gas_outcome *outcome) {
    GASI_ASSUME(cause->def);
    gasi_write_base(world, actor, def, row, cause, gasi_asked_by(op, row->base, amount),
                    gasi_executed(op, row->base, amount), outcome);
    if (row->modified)
        gasi_recompute(world, actor, def, row, cause);
    else
        gasi_set_current(world, actor, def, row, row->base, cause);
}

#endif
