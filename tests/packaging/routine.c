/* A routine, its needs and its state, in what C11 and C++17 have in common. Each of the macros that
 * are tested for here makes a mistake that must not compile. */
#include <gaskit/gaskit.h>

typedef enum hand { LEFT, RIGHT } hand;

GAS_DECLARE_NEEDS(flurry_needs, (gas_attribute, pool, "Health"), (gas_number_id, blows, "3"));
GAS_DECLARE_STATE(flurry_state, (int, blow), (hand, next), (gas_time, began), (gas_vec3, at, [2]),
                  GAS_MEMBER_WITHIN(unsigned, landed, 0, 9));
#ifdef POINTER_IN_STATE
GAS_DECLARE_STATE(dangling, (const char *, text));
#endif

static void flurry(gas_activation *act) {
    const flurry_needs *my = (const flurry_needs *)act->needs;
    flurry_state *state = (flurry_state *)act->state;
    GAS_BEGIN(act);
#ifdef LOCAL_ACROSS_A_WAIT
    for (int blow = 0; blow < 3; blow++)
#else
    for (state->blow = 0; state->blow < gas_number(act, my->blows); state->blow++)
#endif
    {
        GAS_AWAIT(swung, gas_wait_delay(act, GAS_SECOND, NULL));
        const double health = gas_value(act->world, act->actor, my->pool);
        gas_set_base(act->world, act->actor, my->pool, health - ++state->landed);
    }
#ifdef WAIT_NOT_LISTED
    GAS_AWAIT(rested, gas_wait_delay(act, GAS_SECOND, NULL));
#endif
    GAS_END_OF(flurry, swung);
}

int main(void) {
    const gas_attribute_set_desc stats = {"Stats", GAS_ATTRIBUTES({"Health", 100})};
    static const gas_routine ROUTINE = GAS_ROUTINE(flurry);
    static const gas_needs_desc NEEDS = GAS_NEEDS_OF(flurry_needs);
    static const gas_state_desc STATE = GAS_STATE_OF(flurry_state);
    gas_ability_desc ability = {"Flurry"};
    ability.routine = ROUTINE;
    ability.needs = NEEDS;
    ability.state = STATE;
    gas_defs *defs = gas_defs_create(NULL, NULL);
    gas_define_attribute_set(defs, &stats);
    gas_define_ability(defs, &ability);
    if (gas_defs_freeze(defs) != GAS_OK) return 1;

    gas_world *world = gas_world_create(defs, NULL, NULL);
    const gas_actor hero = gas_actor_create(world, 1);
    gas_add_attributes(world, hero, gas_find_attribute_set(defs, "Stats", NULL));
    gas_activate_once(world, hero, gas_find_ability(defs, "Flurry", NULL), 1, NULL, NULL);
    gas_advance(world, 10 * GAS_SECOND);
    const double health = gas_value(world, hero, gas_find_attribute(defs, "Health", NULL));
    gas_world_destroy(world);
    gas_defs_destroy(defs);
    return health == 100 - 1 - 2 - 3 ? 0 : 2;
}
