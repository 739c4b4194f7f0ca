/* Commands as calls: the rows of world/command_list.h, and what they use. */
#include "replay/commands.h"
#include "sequence/levels/levels.h"

#include <gaskit/gaskit.h>

/* The definition that the command `c` names, its actor's instance, and its descriptors. */
#define WHAT(type) ((type){c->what})
#define OWN(type) ((type){c->actor, c->serial})
/* An optional module makes its own calls, so that a recording does not link it. */
#define BY_MODULE(name) world->defs->modules[GASI_MODULE_##name]->perform(world, c)
#define ATTEMPT (&(gas_activate_desc){c->target, c->targets, c->source, c->context})
#define GRANTING (&(gas_grant_desc){c->level, c->flag, {c->other}, c->key, c->tags})
#define FILTER (&(gas_effect_filter){{c->what}, c->query, c->source, {c->other}})
#define HIT                                                                                        \
    (&(gas_hit_desc){{c->what},                                                                    \
                     c->value,                                                                     \
                     c->source,                                                                    \
                     c->tags,                                                                      \
                     (gas_stage)c->count,                                                          \
                     c->flag,                                                                      \
                     {c->other},                                                                   \
                     c->context,                                                                   \
                     c->tag})
#define APPLICATION                                                                                \
    (&(gas_apply_desc){c->source,                                                                  \
                       c->level,                                                                   \
                       c->flag,                                                                    \
                       c->count,                                                                   \
                       GASI_ITEMS_OF(c->callers),                                                  \
                       c->tags,                                                                    \
                       c->time,                                                                    \
                       {c->other},                                                                 \
                       c->context})

static const gas_target *only_target(const gasi_command *c) {
    return c->targets.count ? c->targets.items : NULL;
}

static const gas_move_desc *only_move(const gasi_command *c) {
    return c->moves.count ? c->moves.items : NULL;
}

static void advance(gas_world *world, const gasi_command *c) {
    if (c->actor.id)
        gas_advance_actor_clock(world, c->actor, WHAT(gas_clock), c->time);
    else if (c->what)
        gas_advance_clock(world, WHAT(gas_clock), c->time);
    else
        gas_advance(world, c->time);
}

static void activate(gas_world *world, const gasi_command *c) {
    if (c->serial)
        gas_activate_spec(world, OWN(gas_ability_spec), ATTEMPT, NULL);
    else
        gas_activate(world, c->actor, WHAT(gas_ability), ATTEMPT, NULL);
}

static void cancel(gas_world *world, const gasi_command *c) {
    if (c->serial)
        gas_cancel_run(world, OWN(gas_run));
    else if (c->what)
        gas_cancel(world, c->actor, WHAT(gas_ability));
    else
        gas_cancel_all(world, c->actor);
}

static void load_actor(gas_world *world, const gasi_command *c) {
    gas_load_actor(
        world, c->save.text, c->save.length,
        &(gas_load_desc){.drop_unknown = c->flag, .key = c->key, .same_structs = c->count});
}

static void set_variable(gas_world *world, const gasi_command *c) {
    static const gas_variable_value NONE;
    const gas_variable_value *given = c->variables.count ? c->variables.items : &NONE;
    gas_set_variable(world, OWN(gas_graph_instance), given->name, &given->value);
}

static void call(gas_world *world, const gasi_command *c) {
    switch (c->kind) {
#define GASI_COMMAND(kind, ...)                                                                    \
    case GASI_DO_##kind:                                                                           \
        (void)(__VA_ARGS__);                                                                       \
        break;
#define GASI_CLIENT_COMMAND(kind, call, ...) GASI_COMMAND(kind, call)
#include "world/command_list.h"
    case GASI_COMMAND_KINDS:
        break;
    }
}

void gasi_do_command(gas_world *world, const gasi_command *command) {
    world->asked_as = command->asked_as;
    call(world, command);
    world->asked_as = 0;
}
