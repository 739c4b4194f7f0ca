/* The host's calls. */
#include "spawning/movers.h"

#include "abilities/runs.h"
#include "effects/apply.h"
#include "math/limits.h"
#include "world/actors.h"
#include "world/component.h"
#include "world/journal.h"
#include "world/queue.h"

/* ---- Moves ---- */

gas_status gasi_propel(gas_world *world, gasi_actor *actor, const gas_move_desc *desc,
                       gasi_application *effect) {
    if (!gasi_may_start(world)) return gasi_status(world);
    const gasi_leader *leader = gasi_leader_in(world);
    if (desc->path == GAS_MOVE_ROOT_MOTION && !(leader && leader->find(world, actor)))
        return gasi_decline(world, "the actor is playing no montage");
    gas_outcome outcome;
    gasi_clear_outcome(&outcome);
    if (effect) {
        effect->outcome = &outcome;
        gasi_capture(effect, GAS_OF_SOURCE);
        gasi_begin_inside(world);
        const gas_status status = gasi_end_application(effect, gasi_apply(effect));
        effect->outcome = NULL;
        if (status != GAS_OK) return status;
        if (outcome.target.id != actor->handle.id)
            return gasi_fail(world, GAS_REFUSED, "the move's effect has gone to another actor");
    }
    gasi_start_move(world, actor, desc, outcome.active_effect.serial);
    return GAS_OK;
}

static bool use_placed(gas_world *world, const gasi_actor *actor) {
    const gasi_component *component = gasi_component_of(world, actor);
    if (component && component->placed) return true;
    gasi_fail(world, GAS_ERROR_INVALID, "the actor has no place; call gas_set_placement first");
    return false;
}

static bool use_effect(gas_world *world, const gas_move_desc *desc) {
    if (!desc->effect.id) return true;
    const gasi_effect_def *def = gasi_use_def(world, GAS_KIND_EFFECT, desc->effect.id);
    if (def && !def->lasting)
        gasi_fail(world, GAS_ERROR_INVALID, "effect '%s' is instant, so it cannot last for a move",
                  def->def.name);
    return def && def->lasting && (!desc->source.id || gasi_use_actor(world, desc->source));
}

gas_status gas_propel(gas_world *world, gas_actor actor, const gas_move_desc *desc) {
    gasi_actor *moved = gasi_use_actor(world, actor);
    if (!moved) return gasi_status(world);
    if (!desc) return gasi_fail(world, GAS_ERROR_NULL, "the move is null");
    if (!gasi_use_move(world, desc) || !use_placed(world, moved) || !use_effect(world, desc) ||
        !gasi_prepare(world, sizeof(gasi_mover) + GASI_FAR_BYTES) || !gasi_begin(world, moved))
        return gasi_status(world);
    GASI_RECORD(world, GASI_DO_PROPEL, actor, .moves = {desc, 1, sizeof *desc});
    const gasi_effect_def *def = gasi_def_of(world->defs, GAS_KIND_EFFECT, desc->effect.id);
    gasi_actor *source = desc->source.id ? gasi_actor_of(world, desc->source) : moved;
    gasi_application effect;
    if (def && !gasi_start(&effect, world, def, source, moved)) return gasi_end(world, GAS_OK);
    return gasi_end(world, gasi_propel(world, moved, desc, def ? &effect : NULL));
}

gas_status gas_halt(gas_world *world, gas_actor actor) {
    gasi_actor *moved = gasi_use_actor(world, actor);
    if (!moved || !gasi_begin(world, moved)) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_HALT, .actor = actor);
    gasi_halt(world, moved);
    return gasi_end(world, GAS_OK);
}

/* ---- Spawning ---- */

static bool use_spawn_desc(gas_world *world, const gasi_template_def *from,
                           const gas_spawn_desc *desc) {
    gas_error error;
    if (!gasi_accept_point("the position", desc->position, &error) ||
        !gasi_accept_point("the facing", desc->facing, &error)) {
        gasi_fail(world, error.status, "%s", error.message);
        return false;
    }
    if (gas_actor_find(world, desc->key).id) {
        gasi_fail(world, GAS_ERROR_DUPLICATE, "another actor has that key");
        return false;
    }
    return !desc->move || gasi_use_flight(world, from, desc->move);
}

gas_actor gas_spawn(gas_world *world, gas_template from, const gas_spawn_desc *desc) {
    static const gas_spawn_desc DEFAULTS;
    if (!desc) desc = &DEFAULTS;
    const gasi_template_def *def =
        gasi_use_world(world) ? gasi_use_def(world, GAS_KIND_TEMPLATE, from.id) : NULL;
    double level = 1;
    if (!def || !use_spawn_desc(world, def, desc) ||
        !gasi_use_all_but_source(world, def->life, &desc->life, &level))
        return (gas_actor){0};
    gasi_actor *owner = gasi_use_actor_or_world(world, desc->life.source);
    if (!owner || !gasi_prepare_actor(world, sizeof(gasi_mover) + GASI_FAR_BYTES) ||
        !gasi_begin_even_on_proxy(world, owner))
        return (gas_actor){0};
    GASI_RECORD(world, GASI_DO_SPAWN, .what = from.id, GASI_APPLICATION_OF(&desc->life),
                .position = desc->position, .facing = desc->facing, .key = desc->key,
                .check = desc->volley,
                .moves = {desc->move, desc->move != NULL, sizeof *desc->move});
    gasi_application life;
    const gasi_actor *actor = NULL;
    if (gasi_start(&life, world, def->life, owner->handle.id ? owner : NULL, NULL) &&
        gasi_take_apply_desc(&life, &desc->life, level, NULL))
        actor = gasi_spawn(&life, def, desc, (gas_team){0});
    const gas_actor handle = actor ? actor->handle : (gas_actor){0};
    gasi_end(world, GAS_OK);
    return world->failed ? (gas_actor){0} : handle;
}

gas_actor gas_launch(gas_activation *act, gas_template from, const gas_move_desc *move) {
    if (!gasi_use_owner(act)) return (gas_actor){0};
    const gas_placement owner = gas_placement_of(act->world, act->actor);
    const gas_spawn_desc desc = {
        {act->actor, act->level, true, .ability = act->ability, .context = gas_context_of(act)},
        owner.position,
        owner.facing,
        .move = move};
    return gas_spawn(act->world, from, &desc);
}

gas_template gas_template_of(gas_world *world, gas_actor actor) {
    const gasi_actor *spawned = gasi_use_actor(world, actor);
    const gasi_template_def *from = spawned ? gasi_template_of(world, spawned) : NULL;
    return (gas_template){from ? from->def.handle : 0};
}
