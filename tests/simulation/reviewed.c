/* Strict definitions accept a random ability and its effect exactly if they can work. Playing the
 * ability with every set of tags tells whether they can. */
#include "game.h"

#include <inttypes.h>

static const char *const TAGS[] = {"A", "A.x", "B"};
static const char *const QUERIES[] = {"A", "!A", "A.x", "A.x & !A", "A & !B", "A | B", "!A.x"};

enum { TAG_SETS = 1 << COUNT(TAGS), ROUNDS = 40 };

#define MAYBE(sides, array) (ONE_IN(sides) ? ONE_OF(array) : NULL)

static void define_harm(gas_defs *defs, uint64_t roll) {
    static const double DURATIONS[] = {0, 1, 1, 1e10, 1e10};
    static const double PERIODS[] = {1e-4, 1, 1, 1e10, 1e10};
    const bool hits_meta = ONE_IN(2);
    gas_modifier_desc modifier = {"Health", GAS_ADD, .magnitude = GAS_VALUE(-1)};
    if (hits_meta) modifier = (gas_modifier_desc){"Damage", GAS_ADD, .magnitude = GAS_VALUE(1)};
    if (ONE_IN(10)) modifier.magnitude = (gas_magnitude)GAS_CALLER("B");
    gas_effect_desc harm = {"Harm", .modifiers = {&modifier, 1, 0}, .apply_if = MAYBE(2, QUERIES),
                            .remove_if = MAYBE(3, TAGS)};
    if (ONE_IN(2)) harm.duration = (gas_magnitude)GAS_VALUE(ONE_OF(DURATIONS));
    if (harm.duration.kind && ONE_IN(2)) harm.period = (gas_magnitude)GAS_VALUE(ONE_OF(PERIODS));
    if (ONE_IN(8)) harm.chance = (gas_magnitude)GAS_VALUE(DIE(2));
    gas_define_effect(defs, &harm);
}

/* NULL if they are refused. */
static gas_defs *make_defs(uint64_t roll, bool strict) {
    gas_defs *defs = gas_defs_create(&(gas_defs_desc){.strict = strict}, NULL);
    gas_define_stock_combat(defs);
    gas_define_tags(defs, "A.x, B");
    gas_define_attribute_set(
        defs, &(gas_attribute_set_desc){
                  "Magic", GAS_ATTRIBUTES({"Mana", 10, GAS_VALUE(0), .max = GAS_VALUE(10)})});
    define_harm(defs, FRESH);
    gas_define_ability(defs,
                       &(gas_ability_desc){"Cast", .required = MAYBE(2, QUERIES),
                                           .blocked_by = MAYBE(3, TAGS),
                                           .cost = GAS_COSTS({"Mana", GAS_VALUE(1 + DIE(11))}),
                                           .steps = GAS_STEPS({GAS_STEP_APPLY, .name = "Harm"})});
    if (gas_defs_freeze(defs) == GAS_OK) return defs;
    gas_defs_destroy(defs);
    return NULL;
}

static gas_actor make_actor(gas_world *world, const char *attribute_set, unsigned tags) {
    const gas_defs *defs = gas_world_defs(world);
    const gas_actor actor = gas_actor_create(world, 0);
    gas_add_attributes(world, actor, gas_find_attribute_set(defs, attribute_set, NULL));
    for (size_t i = 0; i < COUNT(TAGS); i++)
        if (tags >> i & 1) gas_add_tag(world, actor, gas_find_tag(defs, TAGS[i], NULL));
    return actor;
}

static bool can_harm(const gas_defs *defs) {
    gas_world *world = gas_world_create(defs, NULL, NULL);
    const gas_ability cast = gas_find_ability(defs, "Cast", NULL);
    bool harmed = false;
    for (unsigned tags = 0; tags < TAG_SETS * TAG_SETS && !harmed; tags++) {
        const gas_actor caster = make_actor(world, "Magic", tags % TAG_SETS);
        const gas_actor victim = make_actor(world, "Combat", tags / TAG_SETS);
        gas_activate_once(world, caster, cast, 1, &(gas_activate_desc){.target = victim}, NULL);
        harmed = gas_value(world, victim, gas_find_attribute(defs, "Health", NULL)) < 100;
    }
    gas_world_destroy(world);
    return harmed;
}

/* Gives what is wrong, or NULL. */
static const char *judge(uint64_t roll) {
    gas_defs *lenient = make_defs(roll, false);
    if (!lenient) return "content did not open by default";
    gas_defs *strict = make_defs(roll, true);
    const bool accepted = strict;
    const bool works = can_harm(lenient);
    gas_defs_destroy(strict);
    gas_defs_destroy(lenient);
    if (accepted == works) return NULL;
    return accepted ? "strict definitions accepted what can never work"
                    : "strict definitions refused what can work";
}

bool play_reviewed(uint64_t seed, outcome *result) {
    for (unsigned round = 0; round < ROUNDS; round++) {
        const char *failure = judge(mix(mix(seed) + round));
        if (!failure) continue;
        (void)snprintf(result->failure, sizeof result->failure, "seed %" PRIu64 ", review %u: %s",
                       seed, round, failure);
        return false;
    }
    return true;
}
