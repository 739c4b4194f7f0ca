#include "abilities/target_rules.h"

#include "abilities/targeting.h"
#include "effects/pools.h"
#include "world/station.h"
#include "world/teams.h"

/* ---- Whom it may pick ---- */

static const gasi_target_rule_def *rule_at(const gasi_attempt *attempt, size_t place) {
    return (const gasi_target_rule_def *)attempt->def->picking.rules.items[place];
}

/* The instigator of an event has not been picked. */
static size_t count_rules(const gasi_attempt *attempt) {
    return attempt->event ? 0 : attempt->def->picking.rules.count;
}

static gasi_scope scope_of_pick(gas_world *world, const gasi_attempt *attempt,
                                const gasi_actor *picked) {
    gasi_scope scope = gasi_scope_of_actor(world, picked);
    scope.actors[GASI_SOURCE_SIDE] = scope.actors[GASI_OWNER_SIDE] = attempt->actor;
    return scope;
}

/* A client leaves to the server a rule that it cannot work out. */
static bool is_unknown(const gasi_scope *scope, const gas_query *condition) {
    return condition && gasi_is_unknown(scope, condition->formula);
}

static bool is_in_force(const gasi_scope *scope, const gasi_target_rule_def *rule) {
    return !is_unknown(scope, rule->condition) &&
           gasi_holds_in(scope, scope->actors[GASI_TARGET_SIDE], rule->condition);
}

/* The first that forbids the pick, or NULL. */
static const gasi_target_rule_def *rule_against(gas_world *world, const gasi_attempt *attempt,
                                                const gasi_actor *picked) {
    const gasi_scope scope = scope_of_pick(world, attempt, picked);
    for (size_t i = 0; i < count_rules(attempt); i++) {
        const gasi_target_rule_def *rule = rule_at(attempt, i);
        if (rule->required && is_in_force(&scope, rule) && !is_unknown(&scope, rule->required) &&
            !gasi_holds_in(&scope, picked, rule->required))
            return rule;
    }
    return NULL;
}

static unsigned word_for(const gas_world *world, const gasi_actor *owner, const gasi_actor *other) {
    static const unsigned BY_RELATION[] = {[GAS_NEUTRAL] = GASI_TARGETS_NEUTRALS,
                                           [GAS_ALLY] = GASI_TARGETS_ALLIES,
                                           [GAS_ENEMY] = GASI_TARGETS_ENEMIES};
    return owner == other ? GASI_TARGETS_SELF : BY_RELATION[gasi_relation_of(world, owner, other)];
}

/* To an ability that takes only points, an actor is no more than a place. */
static bool picks_actors(const gasi_ability_def *def) {
    return def->picking.whom & GASI_TARGETS_ANYONE || !(def->picking.whom & GASI_TARGETS_POINTS);
}

static bool is_among_its_targets(const gas_world *world, const gasi_attempt *attempt,
                                 const gasi_actor *picked) {
    const unsigned whom = attempt->def->picking.whom;
    if (!whom) return true;
    return whom & word_for(world, attempt->actor, picked) &&
           (whom & GASI_TARGETS_DEAD || !gasi_has_died(world, picked));
}

static bool may_pick(gas_world *world, const gasi_attempt *attempt, const gasi_actor *picked) {
    return !picks_actors(attempt->def) ||
           (is_among_its_targets(world, attempt, picked) && !rule_against(world, attempt, picked));
}

bool gasi_rules_forbid(gas_world *world, const gasi_ability_def *def, gasi_actor *owner,
                       gas_actor picked) {
    const gasi_actor *actor = gasi_actor_of(world, picked);
    return actor && rule_against(world, &(gasi_attempt){.def = def, .actor = owner}, actor);
}

/* ---- Directing ---- */

static gas_targets targets_or(const gasi_attempt *attempt, const gas_target *only) {
    return attempt->desc->targets.count ? attempt->desc->targets : (gas_targets){only, 1};
}

static gas_activate_desc *take_over(gasi_attempt *attempt, gasi_direction *room) {
    room->desc =
        (gas_activate_desc){.source = attempt->desc->source, .context = attempt->desc->context};
    attempt->desc = &room->desc;
    return &room->desc;
}

static void take_aim(gas_world *world, gasi_attempt *attempt, gasi_direction *room) {
    const gasi_component *component = gasi_component_of(world, attempt->actor);
    if (!component || !component->aim) return;
    room->aim = *(const gas_target *)gasi_at(&world->heap, component->aim);
    const gasi_actor *actor = gasi_actor_of(world, room->aim.actor);
    const unsigned whom = attempt->def->picking.whom;
    if (room->aim.actor.id ? !actor : !(whom & GASI_TARGETS_POINTS)) return;
    /* One that needs no target is not to be refused for where the player happens to point. */
    if (actor && whom & GASI_TARGETS_NOTHING && !may_pick(world, attempt, actor)) return;
    if (room->aim.kind == GAS_TARGET_ACTOR)
        take_over(attempt, room)->target = room->aim.actor;
    else
        take_over(attempt, room)->targets = (gas_targets){&room->aim, 1};
}

/* NULL if no rule sends it to another whom it may pick. */
static const gasi_actor *redirect_of(gas_world *world, const gasi_attempt *attempt,
                                     const gasi_actor *picked) {
    const gasi_scope scope = scope_of_pick(world, attempt, picked);
    for (size_t i = 0; i < count_rules(attempt); i++) {
        const gasi_target_rule_def *rule = rule_at(attempt, i);
        if (!rule->redirect || !is_in_force(&scope, rule) ||
            gasi_is_unknown(&scope, rule->redirect))
            continue;
        const gasi_actor *other = gasi_evaluate_actor(&scope, rule->redirect);
        if (other && may_pick(world, attempt, other)) return other;
    }
    return NULL;
}

void gasi_direct_attempt(gas_world *world, gasi_attempt *attempt, gasi_direction *room) {
    const gas_activate_desc *given = attempt->desc;
    if (attempt->def->picking.whom && !attempt->event && !given->target.id && !given->targets.count)
        take_aim(world, attempt, room);
    if (!picks_actors(attempt->def)) return;
    const gas_target only = {.actor = attempt->desc->target};
    const gas_targets targets = targets_or(attempt, &only);
    for (size_t i = 0; i < targets.count; i++) {
        const gasi_actor *picked = gasi_actor_of(world, targets.items[i].actor);
        const gasi_actor *other = picked ? redirect_of(world, attempt, picked) : NULL;
        if (!other) continue;
        if (other != picked || targets.count > 1) take_over(attempt, room)->target = other->handle;
        return;
    }
}

/* ---- Range and sight ---- */

/* Infinite if it has none, or if this is a client that cannot work it out. NaN reaches nobody. */
static double range_of(gas_world *world, const gasi_attempt *attempt) {
    const gasi_term *range = attempt->def->picking.range;
    if (!range || range->constant) return range ? range->value : HUGE_VAL;
    gasi_activation act;
    gasi_show_attempt(&act, world, attempt);
    gasi_application app;
    const gasi_scope scope = gasi_scope_of_run(&app, &act, range);
    return gasi_is_unknown(&scope, range) ? HUGE_VAL : gasi_evaluate_for(&act, range);
}

/* As formulas have it, so that `distance > range` agrees with a refusal to the last bit. */
static double distance_between(gas_vec3 from, gas_vec3 to) {
    const double x = (double)from.x - to.x;
    const double y = (double)from.y - to.y;
    const double z = (double)from.z - to.z;
    return sqrt(x * x + y * y + z * z);
}

/* With the target where it was `ago`. */
static uint32_t check_reach(gas_world *world, const gasi_attempt *attempt, const gas_target *target,
                            double range, gas_time ago, gas_check *details) {
    const gasi_actor *actor = gasi_actor_of(world, target->actor);
    const gasi_body own = gasi_body_of(world, attempt->actor, 0);
    const gasi_body other =
        actor ? gasi_body_of(world, actor, ago) : (gasi_body){target->point, 0, true};
    /* A game that places neither of them has no distances. */
    if (actor == attempt->actor || (!own.placed && !other.placed)) return 0;
    const bool are_placed = own.placed && other.placed;
    const double distance = are_placed ? distance_between(own.position, other.position) : HUGE_VAL;
    uint32_t refusals = 0;
    if (!(distance <= (actor ? range : range * GASI_ROUNDING))) refusals |= GAS_REFUSED_RANGE;
    /* A client may pair an actor that is near with a point that is far. */
    if (actor && target->kind != GAS_TARGET_ACTOR && gasi_client_is_asking(world) &&
        distance_between(own.position, target->point) > (range + 2 * other.radius) * GASI_ROUNDING)
        refusals |= GAS_REFUSED_RANGE;
    if (attempt->def->desc.needs_sight &&
        !(are_placed && gasi_can_see(world, own.position, other.position)))
        refusals |= GAS_REFUSED_SIGHT;
    if (details && refusals & GAS_REFUSED_RANGE) {
        details->range = range;
        details->distance = distance;
    }
    return refusals;
}

/* A client's command passes if it does now, or would have in the picture that its player had. */
static uint32_t check_reach_with_lag(gas_world *world, const gasi_attempt *attempt,
                                     const gas_target *target, double range, gas_check *details) {
    const uint32_t refusals = check_reach(world, attempt, target, range, 0, details);
    const gasi_component *component = gasi_component_of(world, attempt->actor);
    if (!refusals || !target->actor.id || !component || !component->lag ||
        !gasi_client_is_asking(world))
        return refusals;
    return check_reach(world, attempt, target, range, component->lag, NULL) ? refusals : 0;
}

/* ---- The whole check ---- */

static uint32_t check_pick(gas_world *world, const gasi_attempt *attempt,
                           const gas_target *target) {
    const unsigned whom = attempt->def->picking.whom;
    const gasi_actor *actor = gasi_actor_of(world, target->actor);
    if (actor) return may_pick(world, attempt, actor) ? 0 : GAS_REFUSED_WRONG_TARGET;
    if (!whom) return 0;
    if (target->actor.id || target->kind == GAS_TARGET_ACTOR)
        return whom & GASI_TARGETS_NOTHING ? 0 : GAS_REFUSED_NO_TARGET;
    return whom & GASI_TARGETS_POINTS ? 0 : GAS_REFUSED_WRONG_TARGET;
}

static bool is_somewhere(const gas_world *world, const gas_target *target) {
    return target->actor.id ? gasi_actor_of(world, target->actor) != NULL
                            : target->kind != GAS_TARGET_ACTOR;
}

uint32_t gasi_check_targets(gas_world *world, const gasi_attempt *attempt, gas_check *details) {
    const gas_target only = {.actor = attempt->desc->target};
    const gas_targets targets = targets_or(attempt, &only);
    const bool has_reach = attempt->def->picking.range || attempt->def->desc.needs_sight;
    double range = HUGE_VAL;
    for (size_t i = 0; i < targets.count; i++) {
        const gas_target *target = &targets.items[i];
        uint32_t refusals = check_pick(world, attempt, target);
        if (has_reach && is_somewhere(world, target)) {
            if (range == HUGE_VAL) range = range_of(world, attempt);
            refusals |= check_reach_with_lag(world, attempt, target, range, details);
        }
        if (refusals && details) details->target = target->actor;
        if (refusals) return refusals;
    }
    return 0;
}

/* ---- Explaining ---- */

static const char *noun_for(const gas_world *world, const gasi_attempt *attempt,
                            const gasi_actor *picked) {
    if (!picked) return "a point";
    const unsigned word = word_for(world, attempt->actor, picked);
    if (word & attempt->def->picking.whom) return "dead";
    if (word == GASI_TARGETS_SELF) return "the owner itself";
    if (word == GASI_TARGETS_ALLIES) return "an ally";
    return word == GASI_TARGETS_ENEMIES ? "an enemy" : "neutral";
}

static void explain_pick(gasi_writer *writer, gas_world *world, const gasi_attempt *attempt,
                         const gasi_actor *picked) {
    if (!picked || !is_among_its_targets(world, attempt, picked)) {
        const char *targets = attempt->def->desc.targets;
        gasi_write(writer, "the target is %s, and its `targets` are %s",
                   noun_for(world, attempt, picked), targets ? targets : "the living");
        return;
    }
    const gasi_target_rule_def *rule = rule_against(world, attempt, picked);
    const gasi_scope scope = scope_of_pick(world, attempt, picked);
    gasi_write(writer, "rule '%s' requires ", rule ? rule->def.name : "");
    if (rule && rule->required->formula)
        gasi_write_term(writer, rule->required->formula, &scope, NULL);
    else if (rule)
        gasi_query_write(writer, world->defs->tags, rule->required);
}

void gasi_explain_target_refusal(gasi_writer *writer, gas_world *world, const gasi_attempt *attempt,
                                 const gas_check *details, uint32_t reason) {
    if (reason == GAS_REFUSED_NO_TARGET)
        gasi_write(writer, "it needs a target; give one, set the owner's aim, or add `nothing` to "
                           "its `targets`");
    else if (reason == GAS_REFUSED_WRONG_TARGET)
        explain_pick(writer, world, attempt, gasi_actor_of(world, details->target));
    else if (reason == GAS_REFUSED_SIGHT)
        gasi_write(writer, "the owner cannot see the target");
    else if (isnan(details->range))
        gasi_write(writer, "its range has no finite answer");
    else if (isinf(details->distance))
        gasi_write(writer, "only one of the owner and the target has been placed");
    else
        gasi_write(writer, "the target is %s away, and its range is %s",
                   GASI_NUMBER(details->distance), GASI_NUMBER(details->range));
}
