/* The code of the actions that placeholders/animation_actions.c defines. A step may act on any
 * actor, so it fails with no error for one whose animator lacks what it names. */
#include "actions/places.h"
#include "motion/animation/state.h"

#include <float.h>

/* The order of each row's options. */
enum { WHAT, HOW_MUCH, SECTION, HEIGHT = SECTION };

static gas_time fade_of(const gasi_action_call *call) {
    return gasi_nearest_time(call->values[HOW_MUCH].number);
}

static bool set_parameter(const gasi_action_call *call, const gasi_animator_def *def) {
    const char *name = call->arguments[WHAT].text;
    const int index = gas_animator_find(def->built, GAS_ANIMATOR_PARAMETERS, name, NULL);
    const double value = fmax(-FLT_MAX, fmin(call->values[HOW_MUCH].number, FLT_MAX));
    return index >= 0 && !(def->drive && def->drive->values[index]) &&
           gas_set_parameter(call->world, call->actor->handle, name, (float)value) == GAS_OK;
}

static bool start_montage(const gasi_action_call *call, const gasi_def *montage) {
    const gasi_argument *section = &call->arguments[SECTION];
    const gas_start_montage_desc desc = {.rate = gasi_steps_rate(call->values[HOW_MUCH].number),
                                         .section = section->given ? section->text : NULL};
    return gas_start_montage(call->world, call->actor->handle, (gas_montage){montage->handle},
                             &desc)
        .serial;
}

static bool look_at(const gasi_action_call *call) {
    const gasi_term *term = call->arguments[WHAT].term;
    const gasi_actor *target = term ? gasi_evaluate_actor(&call->frame->scope, term) : NULL;
    gas_placement place = {.radius = 0};
    if (!target && !gasi_place_of_option(call, WHAT, &place)) return false;
    const double height =
        fmax(-GAS_MAX_POSE_VALUE, fmin(call->values[HEIGHT].number, GAS_MAX_POSE_VALUE));
    const gas_look_desc desc = {
        target ? target->handle : (gas_actor){0},
        gas_vec3_add_scaled(place.position, gas_up(call->world->defs), (float)height),
        fade_of(call)};
    return gas_look_at(call->world, call->actor->handle, &desc) == GAS_OK;
}

static bool lists(const gasi_animator_def *def, gas_animator_list list, const char *name) {
    return gas_animator_find(def->built, list, name, NULL) >= 0;
}

bool gasi_do_animation_action(const gasi_action_call *call, unsigned action) {
    gas_world *world = call->world;
    const gas_actor actor = call->actor->handle;
    const gasi_argument *what = &call->arguments[WHAT];
    if (call->actor->proxy) return false;
    if (action == GASI_SET_ANIMATOR)
        return gas_set_animator(world, actor, (gas_animator_kind){what->def->handle}) == GAS_OK;

    const gasi_animated *animated = gasi_only_record(world, call->actor, GASI_ANIMATIONS);
    if (!animated) return false;
    const gasi_animator_def *def = gasi_animator_def_of(world, animated);
    switch (action) {
    case GASI_SET_PARAMETER:
        return set_parameter(call, def);
    case GASI_ENTER_STATE:
        return lists(def, GAS_ANIMATOR_STATES, what->text) &&
               gas_enter_state(world, actor, what->text, fade_of(call)) == GAS_OK;
    case GASI_LINK_CLIP_SET:
        return (!what->def || lists(def, GAS_ANIMATOR_CLIP_SETS, what->def->name)) &&
               gas_link_clip_set(world, actor, (gas_clip_set){what->def ? what->def->handle : 0},
                                 fade_of(call)) == GAS_OK;
    case GASI_LOOK_AT:
        return look_at(call);
    case GASI_LOOK_AWAY:
        return gas_look_away(world, actor, gasi_nearest_time(call->values->number)) == GAS_OK;
    default:
        return lists(def, GAS_ANIMATOR_MONTAGES, what->def->name) && start_montage(call, what->def);
    }
}
