/* crowd FILE COUNT [watch]: a game of that many actors, for the editor's tests to attach to. It
 * plays until it is killed. Each actor has the file's set Stats, and the first, whose name is
 * markup, tries the ability Zap in every frame. With `watch`, a page may only look. */
#include <gaskit/content.h>
#include <gaskit/debugger.h>
#include <gaskit/gaskit.h>

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { HERTZ = 30 };

static const char *name_actor(gas_world *world, gas_actor actor, void *user) {
    (void)user;
    const bool is_first = actor.id == gas_actor_find(world, 1).id;
    return is_first ? "<img src=x onerror=alert(1)>" : NULL;
}

static int fail(const gas_error *error) {
    (void)fprintf(stderr, "crowd: %s\n", error->message);
    return 2;
}

int main(int count, char **words) {
    gas_error error = {GAS_ERROR_INVALID, "it needs a file and a count"};
    gas_defs *defs = count > 2 ? gas_defs_create(NULL, &error) : NULL;
    if (!defs || gas_load_content(defs, words[1], NULL, &error) != GAS_OK) return fail(&error);
    if (gas_defs_freeze(defs) != GAS_OK) return fail(gas_defs_error(defs));
    gas_world *world = gas_world_create(defs, &(gas_world_desc){.name_actor = name_actor}, &error);
    if (!world) return fail(&error);
    for (uint64_t key = 1; key <= strtoull(words[2], NULL, 10); key++)
        gas_add_attributes(world, gas_actor_create(world, key),
                           gas_find_attribute_set(defs, "Stats", NULL));
    const gas_ability_spec zap =
        gas_grant(world, gas_actor_find(world, 1), gas_find_ability(defs, "Zap", NULL), NULL);
    const gas_inspector_desc desc = {"<b>Crowd</b>", .allow_control = count == 3};
    gas_debugger *debugger = gas_debugger_open(world, &desc, &error);
    if (!debugger) return fail(&error);
    for (;;) {
        nanosleep(&(struct timespec){.tv_nsec = 1000000000 / HERTZ}, NULL);
        if (!gas_debugger_frame(debugger)) continue;
        gas_check check;
        if (gas_check_activation(world, zap, NULL, &check) == GAS_OK && !check.refusals)
            gas_activate_spec(world, zap, NULL, NULL);
        gas_advance(world, GAS_SECOND / HERTZ);
    }
}
