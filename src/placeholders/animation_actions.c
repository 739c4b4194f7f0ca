/* The actions that steer an animator. Their code is in motion/animation/actions.c. */
#include "actions/rows.h"
#include "placeholders/placeholders.h"

#include <gaskit/animators.h>

static gasi_result act(const gasi_action_call *call);

/* ---- Names within animators. A step cannot know its actor's, so any animator's will do. ---- */

static void refuse_name(gasi_step_linker *in, const gasi_site *site, const char *kind,
                        const char *name, const gasi_nearest *nearest) {
    gasi_link_error(in->linker, site, GAS_ERROR_UNKNOWN_NAME, "no animator has a %s '%s'%s", kind,
                    name, gasi_nearest_hint(nearest).text);
}

static const gas_animator_desc *next_animator(const gasi_step_linker *in, size_t *cursor) {
    return gas_next_descriptor(in->linker->defs, GAS_KIND_ANIMATOR, cursor);
}

static void link_parameter(gasi_step_linker *in, const gasi_site *site, gasi_step *step) {
    const char *name = step->arguments->text;
    if (!name) return;
    gasi_nearest nearest = gasi_nearest_to(gasi_slice_of(name));
    bool follows_formula = false;
    size_t cursor = 0;
    for (const gas_animator_desc *animator; (animator = next_animator(in, &cursor));) {
        for (size_t i = 0; i < animator->parameters.count; i++) {
            const gas_parameter_desc *parameter = &animator->parameters.items[i];
            if (!parameter->name) continue;
            gasi_nearest_offer(&nearest, parameter->name);
            if (!gasi_slice_is(gasi_slice_of(name), parameter->name)) continue;
            if (!parameter->value) return;
            follows_formula = true;
        }
    }
    if (follows_formula)
        gasi_link_error(in->linker, site, GAS_ERROR_INVALID,
                        "parameter '%s' follows its `value`, so it cannot be set", name);
    else
        refuse_name(in, site, "parameter", name, &nearest);
}

static void link_state(gasi_step_linker *in, const gasi_site *site, gasi_step *step) {
    const char *name = step->arguments->text;
    if (!name) return;
    gasi_nearest nearest = gasi_nearest_to(gasi_slice_of(name));
    size_t cursor = 0;
    for (const gas_animator_desc *animator; (animator = next_animator(in, &cursor));) {
        for (size_t i = 0; i < animator->states.count; i++) {
            const char *state = animator->states.items[i].name;
            if (!state) continue;
            if (gasi_slice_is(gasi_slice_of(name), state)) return;
            gasi_nearest_offer(&nearest, state);
        }
    }
    refuse_name(in, site, "state", name, &nearest);
}

static void link_look(gasi_step_linker *in, const gasi_site *site, gasi_step *step) {
    (void)step;
    size_t cursor = 0;
    for (const gas_animator_desc *animator; (animator = next_animator(in, &cursor));)
        if (animator->look.joints.count) return;
    gasi_link_error(in->linker, site, GAS_ERROR_MISSING,
                    "no animator has a `look`; give one, as in look: {joints: {Head: 1}}");
}

/* ---- The rows ---- */

#define FADE(words) OPTION(FLOAT, "fade", OR("0"), IN_SECONDS, ABOUT(words))

static ACTION_TABLE(
    ACTIONS,
    [GASI_SET_ANIMATOR] =
        {{"set_animator",
          OPTIONS(DEFINITION(ANIMATOR, "animator", ABOUT("The one to give.")), WHOM("of", "self")),
          ABOUT("Gives actors an animator, in its first state. One that has it already keeps it.")},
         .run = act},
    [GASI_SET_PARAMETER] =
        {{"set_parameter",
          OPTIONS(OPTION(STRING, "name", ABOUT("A parameter that has no `value`.")),
                  OPTION(FLOAT, "to", ABOUT("Its new value, which a damped one sets out for.")),
                  WHOM("of", "self")),
          ABOUT("Sets a parameter of actors' animators.")},
         act,
         .link = link_parameter},
    [GASI_ENTER_STATE] =
        {{"enter_state",
          OPTIONS(OPTION(STRING, "state", ABOUT("The state to enter.")),
                  FADE("How long the old state takes to fade into it."), WHOM("of", "self")),
          ABOUT("Puts actors' animators in a state, whatever their transitions say.")},
         act,
         .link = link_state},
    [GASI_LINK_CLIP_SET] =
        {{"link_clip_set",
          OPTIONS(DEFINITION(CLIP_SET, "clip_set", OPTIONAL,
                             ABOUT("With none, the one that the animator starts with.")),
                  FADE("How long the old set takes to fade into it."), WHOM("of", "self")),
          ABOUT("Cross-fades actors' layers to a clip set, and keeps their phases.")},
         .run = act},
    [GASI_START_MONTAGE] = {{"start_montage",
                             OPTIONS(DEFINITION(MONTAGE, "montage", ABOUT("What to play.")),
                                     OPTION(FLOAT, "play_rate", OR("1"),
                                            ABOUT("Multiplies the montage's own rate.")),
                                     OPTION(STRING, "section", OPTIONAL,
                                            ABOUT("The section to start in, if not the first.")),
                                     WHOM("of", "self")),
                             ABOUT("Plays a montage on actors, and does not wait for it.")},
                            act,
                            .link = gasi_link_montage_start},
    [GASI_LOOK_AT] =
        {{"look_at",
          OPTIONS(OPTION(VECTOR, "place",
                         ABOUT("An actor, which it then follows, or any other place.")),
                  OPTION(FLOAT, "fade", OR("0.25"), IN_SECONDS,
                         ABOUT("How long it takes to turn.")),
                  OPTION(FLOAT, "height", OR("0"), .unit = "world units",
                         ABOUT("How far above that it looks, as at a face.")),
                  WHOM("of", "self")),
          ABOUT("Turns the joints of actors' `look` toward something, until they look elsewhere.")},
         act,
         .link = link_look},
    [GASI_LOOK_AWAY] = {{"look_away",
                         OPTIONS(OPTION(FLOAT, "fade", OR("0.25"), IN_SECONDS,
                                        ABOUT("How long it takes to turn back.")),
                                 WHOM("of", "self")),
                         ABOUT("Gives those joints back to the animation.")},
                        act,
                        .link = link_look});

static gasi_result act(const gasi_action_call *call) {
    const gasi_module *module = call->world->defs->modules[GASI_MODULE_ANIMATION];
    return gasi_done_if(module->act &&
                        module->act(call, (unsigned)(call->step->action - ACTIONS.items)));
}

gas_status gasi_define_animation_actions(gas_defs *defs) {
    return gasi_define_actions(defs, &ACTIONS);
}
