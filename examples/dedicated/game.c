#include "game.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define OUT_OF_ACTION "State.Dead, Match"
#define ADD(attribute, amount) GAS_MODIFIER(attribute, GAS_ADD, GAS_VALUE(amount))

static const gas_attribute_set_desc STATS = {
    "Stats", GAS_ATTRIBUTES({"Health", 100, .min = GAS_VALUE(0), .max = GAS_VALUE(100)},
                            {"Mana", 100, .min = GAS_VALUE(0), .max = GAS_VALUE(100)},
                            {.name = "Kills"}, {.name = "Deaths"})};

static const gas_effect_desc EFFECTS[] = {
    {.name = "Bruise", .apply_if = "!State.Dead", .modifiers = GAS_MODIFIERS(ADD("Health", -15))},
    {.name = "Burn",
     .duration = GAS_VALUE(1),
     .period = GAS_VALUE(0.25),
     .remove_if = "State.Dead | " OVER,
     .modifiers = GAS_MODIFIERS(ADD("Health", -8))},
    {.name = "Heal", .modifiers = GAS_MODIFIERS(ADD("Health", 20))},
    {.name = "Focus",
     .duration = GAS_INFINITE,
     .period = GAS_VALUE(0.5),
     .remove_if = OVER,
     .modifiers = GAS_MODIFIERS(ADD("Mana", 5))},
    {.name = "Death",
     .duration = GAS_VALUE(0.5),
     .grants_tags = "State.Dead",
     .remove_if = OVER,
     .on_apply = "CountDeath",
     .on_expire = "Respawn"},
    {.name = "Respawn", .modifiers = GAS_MODIFIERS(ADD("Health", 100), ADD("Mana", 100))},
    {.name = "CountDeath", .modifiers = GAS_MODIFIERS(ADD("Deaths", 1))},
    {.name = "CountKill", .modifiers = GAS_MODIFIERS(ADD("Kills", 1))},
};

static const gas_ability_desc ABILITIES[] = {
    {.name = "Strike",
     .blocked_by = OUT_OF_ACTION,
     .cooldown = GAS_VALUE(0.25),
     .steps = GAS_STEPS({GAS_STEP_APPLY, .name = "Bruise"})},
    {.name = "Fireball",
     .cancelled_by = OUT_OF_ACTION,
     .cost = GAS_COSTS({"Mana", GAS_VALUE(30)}),
     .cooldown = GAS_VALUE(1),
     .steps = GAS_STEPS({GAS_STEP_WAIT, .seconds = GAS_VALUE(0.2)}, {.kind = GAS_STEP_COMMIT},
                        {GAS_STEP_APPLY, .name = "Burn"})},
    {.name = "Mend",
     .blocked_by = OUT_OF_ACTION,
     .cost = GAS_COSTS({"Mana", GAS_VALUE(40)}),
     .cooldown = GAS_VALUE(3),
     .steps = GAS_STEPS({GAS_STEP_APPLY, GAS_TO_SELF, .name = "Heal"})},
};

static void apply(gas_world *world, gas_actor actor, const char *effect) {
    gas_apply(world, actor, gas_find_effect(gas_world_defs(world), effect, NULL), NULL, NULL);
}

static void on_health(gas_world *world, const gas_notice *change, void *user) {
    (void)user;
    const bool reached_zero = change->reason;
    if (!reached_zero) return;
    apply(world, change->actor, "Death");
    if (gas_actor_exists(world, change->source)) apply(world, change->source, "CountKill");
}

static void print_error(gas_world *world, const gas_error *error, void *user) {
    (void)world;
    (void)user;
    (void)fprintf(stderr, "error: %s\n", error->message);
}

gas_world *game_create(uint64_t notices) {
    gas_defs *defs = gas_defs_create(NULL, NULL);
    gas_define_tags(defs, "State.Dead, " WAITING ", " OVER);
    gas_define_attribute_set(defs, &STATS);
    for (size_t i = 0; i < sizeof EFFECTS / sizeof EFFECTS[0]; i++)
        gas_define_effect(defs, &EFFECTS[i]);
    for (size_t i = 0; i < sizeof ABILITIES / sizeof ABILITIES[0]; i++)
        gas_define_ability(defs, &ABILITIES[i]);
    gas_define_listener(defs, &(gas_listener_desc){"Reaper", GAS_ON(EXECUTED), on_health,
                                                   .attribute = "Health", .every_actor = true});
    gas_error error;
    gas_world *world = NULL;
    if (gas_defs_freeze(defs) == GAS_OK)
        world = gas_world_create(
            defs, &(gas_world_desc){.notices = notices, .on_error = print_error}, &error);
    else
        error = *gas_defs_error(defs);
    if (world) return world;
    print_error(NULL, &error, NULL);
    exit(1);
}

void game_destroy(gas_world *world) {
    gas_defs *defs = (gas_defs *)gas_world_defs(world);
    gas_world_destroy(world);
    gas_defs_destroy(defs);
}

gas_actor game_add_fighter(gas_world *world, uint64_t number) {
    const gas_defs *defs = gas_world_defs(world);
    const gas_actor fighter = gas_actor_create(world, number);
    gas_add_attributes(world, fighter, gas_find_attribute_set(defs, STATS.name, NULL));
    for (size_t i = 0; i < sizeof ABILITIES / sizeof ABILITIES[0]; i++)
        gas_grant(world, fighter, gas_find_ability(defs, ABILITIES[i].name, NULL), NULL);
    apply(world, fighter, "Focus");
    return fighter;
}

/* Asking first keeps a held button from becoming a refused command on every frame. */
void game_cast(gas_world *world, gas_actor fighter, const char *ability, gas_actor target) {
    const gas_ability_spec spec =
        gas_find_spec(world, fighter, gas_find_ability(gas_world_defs(world), ability, NULL));
    const gas_activate_desc at = {.target = target};
    gas_check check;
    if (gas_check_activation(world, spec, &at, &check) == GAS_OK && !check.refusals)
        gas_activate_spec(world, spec, &at, NULL);
}

gas_tag game_tag(const gas_world *world, const char *name) {
    return gas_find_tag(gas_world_defs(world), name, NULL);
}

double game_value(gas_world *world, gas_actor fighter, const char *attribute) {
    return gas_value(world, fighter, gas_find_attribute(gas_world_defs(world), attribute, NULL));
}

void game_print_scores(gas_world *world) {
    for (gas_actor fighter = {0}; (fighter = gas_actor_next(world, fighter)).id;)
        printf("fighter %" PRIu64 " has %g kills, %g deaths, %g health and %g mana\n",
               gas_actor_key(world, fighter), game_value(world, fighter, "Kills"),
               game_value(world, fighter, "Deaths"), game_value(world, fighter, "Health"),
               game_value(world, fighter, "Mana"));
}
