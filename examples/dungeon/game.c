/* Opening a release of the game, and finding things in it. */
#include "dungeon.h"

#include <gaskit/content.h>
#include <stdio.h>
#include <stdlib.h>

void check(bool holds, const char *claim) {
    if (holds) return;
    (void)fprintf(stderr, "failed: %s\n", claim);
    exit(EXIT_FAILURE);
}

static void on_problem(const gas_problem *problem, void *user) {
    (void)user;
    (void)fprintf(stderr, "%s\n", problem->text);
}

static void on_error(gas_world *world, const gas_error *error, void *user) {
    (void)world;
    (void)user;
    check(false, error->message);
}

gas_world *open_game(const char *path) {
    gas_defs *defs = gas_defs_create(&(gas_defs_desc){.reporter = {.report = on_problem}}, NULL);
    check(defs && define_damage(defs) == GAS_OK && define_items(defs) == GAS_OK &&
              gas_load_content(defs, path, NULL, NULL) == GAS_OK && gas_defs_freeze(defs) == GAS_OK,
          "the content loads");

    const gas_world_desc desc = {.seed = 7, .notices = GAS_ON(LOGGED), .on_error = on_error};
    gas_error error;
    gas_world *world = gas_world_create(defs, &desc, &error);
    if (!world) check(false, error.message);
    return world;
}

void close_game(gas_world *world) {
    gas_defs *defs = (gas_defs *)gas_world_defs(world);
    gas_world_destroy(world);
    gas_defs_destroy(defs);
}

gas_actor actor_named(gas_world *world, const char *name) {
    return gas_actor_find(world, gas_key_named(name));
}

gas_tag tag_named(gas_world *world, const char *name) {
    gas_error error = {.status = GAS_OK};
    const gas_tag tag = gas_find_tag(gas_world_defs(world), name, &error);
    check(error.status == GAS_OK, error.message);
    return tag;
}

uint64_t id_named(gas_world *world, gas_kind kind, const char *name) {
    gas_error error = {.status = GAS_OK};
    const uint64_t id = gas_defs_find(gas_world_defs(world), kind, name, &error);
    check(error.status == GAS_OK, error.message);
    return id;
}

gas_actor first_with(gas_world *world, const char *tag) {
    const gas_tag wanted = tag_named(world, tag);
    gas_actor actor = gas_actor_next(world, (gas_actor){0});
    while (actor.id && !gas_has_tag(world, actor, wanted))
        actor = gas_actor_next(world, actor);
    return actor;
}
