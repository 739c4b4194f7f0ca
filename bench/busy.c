#include "busy.h"

#include <stdio.h>

enum { BUFFS = 5, SKILLS = 1, LOOSE_TAGS = 5, ACTING = 100 };

typedef struct bag {
    int32_t gold;
    int32_t kills;
    float heat;
    uint32_t items[5];
} bag;

static void cast(gas_activation *act) {
    if (gas_commit(act) == GAS_OK) {
        gas_apply_to_targets(act, gas_uses(act, 0)->effect);
        gas_apply_to_targets(act, gas_uses(act, 1)->effect);
    }
    gas_end(act);
}

static void stop(gas_activation *act, const gas_task_result *result) {
    (void)result;
    gas_end(act);
}

static void hold(gas_activation *act) {
    gas_wait_delay(act, GAS_SECONDS(1e6), stop);
}

typedef struct name {
    char text[24];
} name;

static name numbered(const char *stem, size_t number) {
    name made;
    (void)snprintf(made.text, sizeof made.text, "%s%zu", stem, number);
    return made;
}

static void define_buffs(gas_defs *defs, double tuning) {
    static const char *const RAISED[] = {"Speed", "Armour", "Power", "Luck", "Focus"};
    for (size_t i = 0; i < BUFFS; i++) {
        const name effect = numbered("Buff", i);
        const name tag = numbered("Buffed.By", i);
        gas_define_tags(defs, tag.text);
        gas_define_effect(
            defs, &(gas_effect_desc){
                      effect.text, GAS_VALUE(1e6), .grants_tags = i % 2 ? tag.text : NULL,
                      .modifiers = GAS_MODIFIERS(
                          GAS_MODIFIER(RAISED[i % 5], GAS_ADD, GAS_VALUE(i ? 2 : tuning)),
                          GAS_MODIFIER(RAISED[(i + 2) % 5], GAS_MULTIPLY, GAS_VALUE(1.1)))});
    }
}

static void define_abilities(gas_defs *defs) {
    gas_define_tags(defs, "State.Casting, State.Guarding, State.Burning, Cooldown.Bolt");
    gas_define_effect(defs, &(gas_effect_desc){"Hit", .modifiers = GAS_MODIFIERS(GAS_MODIFIER(
                                                          "Health", GAS_ADD, GAS_VALUE(-5)))});
    gas_define_effect(
        defs, &(gas_effect_desc){
                  "Burn", GAS_VALUE(0.3), GAS_VALUE(0.1), true, .grants_tags = "State.Burning",
                  .modifiers = GAS_MODIFIERS(GAS_MODIFIER("Health", GAS_ADD, GAS_VALUE(-1)))});
    gas_define_ability(defs, &(gas_ability_desc){"Bolt", .owns_tags = "State.Casting",
                                                 .cost = GAS_COSTS({"Mana", GAS_VALUE(1)}),
                                                 .cooldown = GAS_VALUE(0.5),
                                                 .cooldown_tags = "Cooldown.Bolt",
                                                 .uses = "Hit, Burn", .activate = cast});
    gas_define_ability(defs,
                       &(gas_ability_desc){"Guard", .owns_tags = "State.Guarding", .activate = hold,
                                           .callbacks = GAS_CALLBACKS(stop)});
    for (size_t i = 0; i < SKILLS; i++) {
        const name skill = numbered("Skill", i);
        gas_define_ability(defs, &(gas_ability_desc){skill.text, .activate = hold,
                                                     .callbacks = GAS_CALLBACKS(stop)});
    }
}

gas_defs *define_busy_game(double tuning) {
    gas_defs *defs = gas_defs_create(NULL, NULL);
    for (size_t i = 0; i < LOOSE_TAGS; i++) {
        const name tag = numbered("Trait.Number", i);
        gas_define_tags(defs, tag.text);
    }
    gas_define_attribute_set(
        defs,
        &(gas_attribute_set_desc){
            "Stats",
            GAS_ATTRIBUTES({"Health", 1e9, .min = GAS_VALUE(0)}, {"Mana", 1e9, .min = GAS_VALUE(0)},
                           {"Speed", .base = 100}, {"Armour", .base = 10}, {"Power", .base = 10},
                           {"Luck", .base = 10}, {"Focus", .base = 10}, {"Agility", .base = 10},
                           {"Stamina", .base = 10})});
    define_buffs(defs, tuning);
    define_abilities(defs);
    gas_define_store(
        defs, &(gas_store_desc){"Bag", .state = GAS_STATE_WITH(bag, GAS_FIELD(bag, gold, INT),
                                                               GAS_FIELD(bag, kills, INT),
                                                               GAS_FIELD(bag, heat, FLOAT),
                                                               GAS_ARRAY_FIELD(bag, items, UINT))});
    require(gas_defs_freeze(defs) == GAS_OK, gas_defs_error(defs)->message);
    return defs;
}

static void equip(const busy_game *g, gas_actor actor) {
    gas_world *world = g->world;
    gas_add_attributes(world, actor, gas_find_attribute_set(g->defs, "Stats", NULL));
    for (size_t i = 0; i < BUFFS; i++) {
        const name tag = numbered("Trait.Number", i);
        const name buff = numbered("Buff", i);
        const name skill = numbered("Skill", i);
        if (i < LOOSE_TAGS) gas_add_tag(world, actor, gas_find_tag(g->defs, tag.text, NULL));
        if (i < SKILLS) gas_grant(world, actor, gas_find_ability(g->defs, skill.text, NULL), NULL);
        gas_apply(world, actor, gas_find_effect(g->defs, buff.text, NULL), NULL, NULL);
    }
    const gas_ability guard = gas_find_ability(g->defs, "Guard", NULL);
    gas_grant(world, actor, g->bolt, NULL);
    gas_grant(world, actor, guard, NULL);
    gas_activate(world, actor, guard, NULL, NULL);
    gas_set_position(world, actor, (gas_vec3){(float)pick(4000) / 10, 0, (float)pick(4000) / 10});
    *(bag *)gas_store_edit(world, actor, g->bag) =
        (bag){(int32_t)pick(5000), 3, 0.5F, {pick(900), pick(900), pick(900)}};
    require(drain(world, GAS_NOTICE_EFFECT_APPLIED) == BUFFS, "making a busy actor");
}

busy_game make_busy_game(size_t actors) {
    gas_defs *defs = define_busy_game(2);
    const busy_game g = {
        defs,
        gas_world_create(defs, &(gas_world_desc){.notices = GAS_NOTICES_ALL}, NULL),
        allocate(actors, sizeof(gas_actor)),
        actors,
        gas_find_ability(defs, "Bolt", NULL),
        gas_find_store(defs, "Bag", NULL),
        0};
    for (size_t i = 0; i < actors; i++) {
        g.actors[i] = gas_actor_create(g.world, i + 1);
        equip(&g, g.actors[i]);
    }
    return g;
}

void free_busy_game(busy_game *g) {
    gas_world_destroy(g->world);
    gas_defs_destroy(g->defs);
    free(g->actors);
}

uint64_t play_busy_frame(busy_game *g) {
    for (size_t i = g->frame++ % ACTING; i < g->count; i += ACTING)
        gas_activate(g->world, g->actors[i], g->bolt,
                     &(gas_activate_desc){.target = g->actors[(i * 7 + 13) % g->count]}, NULL);
    gas_advance(g->world, FRAME);
    return drain(g->world, GAS_NOTICE_ABILITY_COMMITTED);
}

bool hashes_as_its_save(const busy_game *g) {
    gas_blob save;
    gas_world *other = gas_world_create(gas_world_defs(g->world), NULL, NULL);
    const bool same = gas_save_world(g->world, &save) == GAS_OK &&
                      gas_load_world(other, save.data, save.size, NULL) == GAS_OK &&
                      gas_world_hash(other) == gas_world_hash(g->world);
    gas_blob_free(&save);
    gas_world_destroy(other);
    return same;
}
