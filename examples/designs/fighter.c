/* A fighter: hit-stop for two of four, and a deflect that covers only the front. */
#include "design.h"

static void hit_stop(gas_world *world, const gas_notice *hit, void *user) {
    (void)user;
    gas_hold(world, hit->actor, GAS_SECONDS(0.1));
    gas_hold(world, hit->source, GAS_SECONDS(0.1));
}

static void deflect(gas_rule *rule) {
    if (!rule->redirects && gas_is_facing(rule->world, rule->target, rule->source, 0.5F))
        gas_rule_redirect(rule, rule->source);
}

int main(void) {
    gas_defs *defs = gas_defs_create(NULL, NULL);
    gas_define_listener(defs, &(gas_listener_desc){.name = "HitStop",
                                                   .kinds = GAS_ON(EFFECT_APPLIED),
                                                   .tag = "Hit.Heavy",
                                                   .hear = hit_stop,
                                                   .every_actor = true});
    gas_define_function(defs, &(gas_function_desc){.name = "Deflect", .run = deflect});
    gas_world *world = start_design(defs, EXAMPLES_FOLDER "/designs/fighter.yaml");
    const gas_ability any = {0};
    gas_actor fighters[4];
    for (unsigned i = 0; i < 4; i++) {
        fighters[i] = spawn(world, i + 1);
        gas_set_placement(world, fighters[i],
                          (gas_placement){.position = {(float)i, 0, 0}, .facing = {1, 0, 0}});
        if (i) use(world, fighters[i], "Taunt", (gas_actor){0});
    }

    use(world, fighters[0], "Punch", fighters[1]);
    gas_advance(world, GAS_SECONDS(0.35));
    expect(gas_running(world, fighters[0], any) && gas_running(world, fighters[1], any),
           "the two who traded the blow are a tenth of a second behind");
    expect(!gas_running(world, fighters[2], any) && !gas_running(world, fighters[3], any),
           "the other two are not");
    gas_advance(world, GAS_SECONDS(0.05));
    expect(!gas_running(world, fighters[0], any), "the hit-stop ends by itself");

    use(world, fighters[2], "Parry", (gas_actor){0});
    use(world, fighters[3], "Shoot", fighters[2]);
    expect(value_of(world, fighters[3], "Health") == 95 &&
               value_of(world, fighters[2], "Health") == 100,
           "a shot from the front goes back");
    use(world, fighters[0], "Shoot", fighters[2]);
    expect(value_of(world, fighters[2], "Health") == 95, "a shot from behind hits");
    return finish(world, defs);
}
