/* The actions module, as the world sees it. */
#include "actions/places.h"
#include "actions/sets.h"
#include "actions/triggers.h"

#include "world/component.h"
#include "world/loading.h"

static gas_status define(gas_defs *defs) {
    gas_status status = gasi_define_actions(defs, &GASI_FLOW_ACTIONS);
    if (status == GAS_OK) status = gasi_define_actions(defs, &GASI_BASIC_ACTIONS);
    if (status == GAS_OK) status = gasi_define_actions(defs, &GASI_TEAM_ACTIONS);
    if (status == GAS_OK) status = gasi_define_actions(defs, &GASI_PLACE_ACTIONS);
    if (status == GAS_OK) status = gasi_define_actions(defs, &GASI_FINDING_ACTIONS);
    if (status == GAS_OK) status = gasi_define_actions(defs, &GASI_SET_ACTIONS);
    return status;
}

static const unsigned HOLDERS[] = {GASI_EFFECTS, GASI_RUNS};

/* Gives what is wrong with the holder, or NULL. */
typedef const char *holder_visitor(gas_world *world, unsigned list, gasi_record *record,
                                   const gasi_script *script);

static const char *visit_holders(gas_world *world, const gasi_actor *actor, holder_visitor *visit) {
    for (size_t i = 0; !actor->proxy && i < GASI_COUNT(HOLDERS); i++) {
        const unsigned list = HOLDERS[i];
        GASI_EACH(gasi_record, record, world, actor, list) {
            const gasi_script *script = world->defs->lists[list]->holder->script_of(world, record);
            const char *fault = script->trigger_count || script->cells.count
                                    ? visit(world, list, record, script)
                                    : NULL;
            if (fault) return fault;
        }
    }
    return NULL;
}

/* ---- Loads and arrivals ---- */

/* A trigger that a patch has added counts moves from here. */
static const char *note_lacking_places(gas_world *world, unsigned list, gasi_record *record,
                                       const gasi_script *script) {
    for (uint32_t i = 0; gasi_has_trigger(script, GASI_BY_MOVING) && i < script->trigger_count;
         i++) {
        const gasi_trigger *trigger = &script->triggers[i];
        if (trigger->kind->cause != GASI_BY_MOVING) continue;
        gas_vec3 *last = (void *)((char *)record + trigger->last->offset);
        gasi_actor *sides[GASI_SIDES] = {0};
        world->defs->lists[list]->holder->find_sides(world, record, sides);
        const gasi_actor *on = sides[trigger->on];
        const gasi_component *component = on ? gasi_component_of(world, on) : NULL;
        if (component && !gas_vec3_is_finite(*last)) *last = component->placement.position;
    }
    return NULL;
}

static void index_actor(gas_world *world, gasi_actor *actor) {
    gasi_listen_for_triggers(world, actor);
    visit_holders(world, actor, note_lacking_places);
}

/* Its conditions may read differently now, and the actors whose moves it awaits be elsewhere. */
static const char *look_again(gas_world *world, unsigned list, gasi_record *record,
                              const gasi_script *script) {
    for (uint32_t i = 0; i < script->trigger_count; i++)
        if (script->triggers[i].last) gasi_follow_trigger(world, list, record, i, GASI_ANY_TOPIC);
    return NULL;
}

static void adopt(gas_world *world, gasi_actor *actor) {
    visit_holders(world, actor, look_again);
}

static void refresh(gasi_loading *loading, gasi_actor *actor) {
    adopt(loading->world, actor);
}

/* ---- What holds between calls ---- */

static const char *check_holder(gas_world *world, unsigned list, gasi_record *record,
                                const gasi_script *script) {
    gasi_actor *sides[GASI_SIDES] = {0};
    world->defs->lists[list]->holder->find_sides(world, record, sides);
    for (uint32_t i = 0; i < script->trigger_count; i++) {
        const gasi_trigger *trigger = &script->triggers[i];
        if (!gasi_is_following(world, trigger->watches, sides, record))
            return "a trigger would not hear of what it waits for";
    }
    return gasi_are_cells_sound(&script->cells, record) ? NULL
                                                        : "steps have kept what is not a number";
}

static const char *validate(gas_world *world, gasi_actor *actor) {
    return visit_holders(world, actor, check_holder);
}

const gasi_module GASI_ACTIONS_MODULE = {.place = GASI_MODULE_ACTIONS,
                                         .inputs = &GASI_SET_INPUTS,
                                         .trigger_kinds = &GASI_BASIC_TRIGGER_KINDS,
                                         .scratch_bytes = sizeof(gasi_firing),
                                         .define = define,
                                         .link = gasi_link_actions,
                                         .hear = gasi_tell_triggers,
                                         .destroy = gasi_test_conditions_on,
                                         .index = index_actor,
                                         .adopt = adopt,
                                         .refresh = refresh,
                                         .validate = validate};
