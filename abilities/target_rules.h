/* Whom an ability may be used on: its own `range`, `targets` and `needs_sight`, and the standing
 * rules of the game.
 *
 * An attempt is first directed, which settles whom it is aimed at, and then checked. Neither
 * changes anything, so a bot, a tooltip and a client that predicts all get the same verdict. */
#ifndef GASI_ABILITIES_TARGET_RULES_H
#define GASI_ABILITIES_TARGET_RULES_H

#include "abilities/runs.h"

/* The words of `targets`, as bits. */
enum {
    GASI_TARGETS_ENEMIES = 1 << 0,
    GASI_TARGETS_ALLIES = 1 << 1,
    GASI_TARGETS_NEUTRALS = 1 << 2,
    GASI_TARGETS_SELF = 1 << 3,
    GASI_TARGETS_POINTS = 1 << 4,
    GASI_TARGETS_NOTHING = 1 << 5,
    GASI_TARGETS_DEAD = 1 << 6,
    GASI_TARGETS_ANYONE =
        GASI_TARGETS_ENEMIES | GASI_TARGETS_ALLIES | GASI_TARGETS_NEUTRALS | GASI_TARGETS_SELF
};

enum {
    GASI_TARGET_REFUSALS =
        GAS_REFUSED_NO_TARGET | GAS_REFUSED_WRONG_TARGET | GAS_REFUSED_RANGE | GAS_REFUSED_SIGHT
};

typedef struct gasi_target_rule_def {
    gasi_def def;
    gas_target_rule_desc desc;
    const gas_query *abilities;
    const gas_query *condition;
    const gas_query *required;
    const gasi_term *redirect;
} gasi_target_rule_def;

void gasi_link_target_rule(gasi_linker *linker, void *def);
/* Once the ability's tags and numbers are linked. */
void gasi_link_picking(gasi_linker *linker, gasi_ability_def *ability);

static inline bool gasi_has_target_rules(const gasi_ability_def *def) {
    return def->picking.whom || def->picking.rules.count;
}

/* Room for what an attempt is aimed at, where that is not what its caller gave. */
typedef struct gasi_direction {
    gas_activate_desc desc;
    gas_target aim;
} gasi_direction;

/* Takes the owner's aim in place of no target, and then follows the rules' redirects. The attempt
 * may then point into `room`. */
void gasi_direct_attempt(gas_world *world, gasi_attempt *attempt, gasi_direction *room);
/* Gives GASI_TARGET_REFUSALS, for an attempt that has been directed. `details` may be NULL. */
uint32_t gasi_check_targets(gas_world *world, const gasi_attempt *attempt, gas_check *details);
/* For a pick that a run makes later, by its owner's aim. */
bool gasi_rules_forbid(gas_world *world, const gasi_ability_def *def, gasi_actor *owner,
                       gas_actor picked);
/* For one of GASI_TARGET_REFUSALS. */
void gasi_explain_target_refusal(gasi_writer *writer, gas_world *world, const gasi_attempt *attempt,
                                 const gas_check *details, uint32_t reason);

#endif
