/* A field with the hero at its origin, on team 1, and foes on team 2. */
#ifndef TEST_FIELD_H
#define TEST_FIELD_H

#include "../support/stage.h"

#define TEMPLATE(name) ((gas_template){handle_of(GAS_KIND_TEMPLATE, name)})

#define assert_at(actor, x, y, z)                                                                  \
    assert_true(gas_vec3_distance(where(actor), (gas_vec3){x, y, z}) < 1e-3F)

static inline gas_vec3 where(gas_actor actor) {
    return gas_placement_of(world, actor).position;
}

static inline void enlist(gas_actor actor, uint32_t team, float x, float z) {
    assert_ok(gas_set_placement(world, actor, (gas_placement){{x, 0, z}, {1, 0, 0}, 0.5F}));
    assert_ok(gas_set_team(world, actor, (gas_team){team}));
    assert_ok(gas_add_attributes(world, actor, SET("Combat")));
}

static inline gas_actor foe(float x, float z) {
    const gas_actor actor = gas_actor_create(world, 100 + gas_actor_count(world));
    enlist(actor, 2, x, z);
    return actor;
}

/* The content has `stock: combat`. */
static inline void start_field(const char *content) {
    start(content);
    enlist(hero, 1, 0, 0);
}

static inline gas_actor shoot(const char *name, gas_move_desc move) {
    const gas_actor shot =
        gas_spawn(world, TEMPLATE(name), &(gas_spawn_desc){{hero}, where(hero), .move = &move});
    assert_true(shot.id);
    return shot;
}

static inline gas_actor put(const char *name, float x, float z) {
    const gas_actor thing = gas_spawn(world, TEMPLATE(name), &(gas_spawn_desc){{hero}, {x, 0, z}});
    assert_true(thing.id);
    return thing;
}

static inline void wall_at(float x) {
    assert_ok(gas_add_wall(world, OWNER, &(gas_wall){{x, 0, -50}, {x, 0, 50}}));
}

static inline void kill(gas_actor actor) {
    assert_ok(gas_deal_hit(world, actor,
                           &(gas_hit_desc){.attribute = ATTRIBUTE("Damage"), .amount = 1e6}, NULL));
}

static inline double health(gas_actor actor) {
    return value(actor, "Health");
}

#endif
