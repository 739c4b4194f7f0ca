#include "effects/free_frames.h"

gasi_step_linker gasi_linker_of_free_steps(gasi_linker *linker, const char *what,
                                           gasi_needs *needs) {
    const gasi_setting setting = {what,
                                  GASI_NEEDS_STACKS | GASI_NEEDS_CALLERS,
                                  "for those of an effect, write stacks(target, Effect)",
                                  GASI_OWNER_SIDE,
                                  .has_owner_apart = true,
                                  .needs = needs};
    return (gasi_step_linker){linker, what, GASI_NEEDS_RUN | GASI_NEEDS_EFFECT, .outer = setting};
}

void gasi_open_free_frame(gasi_frame *frame, gasi_application *app, gas_world *world,
                          const gasi_free_parties *parties) {
    static const gasi_effect_def NO_EFFECT;
    gasi_start(app, world, &NO_EFFECT, parties->source, parties->target);
    app->spec.level = parties->level;
    *frame =
        (gasi_frame){gasi_scope_of(app), parties->self ? parties->self : gasi_actor_in(world, 0),
                     .event = &GASI_NOTHING_PASSING, .subject = parties->subject};
    frame->scope.actors[GASI_OWNER_SIDE] = parties->self;
    frame->scope.host = frame;
}

bool gasi_run_free_step(gasi_frame *frame, const gasi_steps *steps) {
    if (!steps->count) return true;
    double locals[GAS_MAX_LOCALS] = {0};
    frame->locals = (char *)locals;
    frame->steps = steps;
    const bool done = gasi_perform_step(frame, steps->items) == GASI_DONE;
    gasi_run_list(frame, steps, done ? steps->items->next : steps->items->otherwise);
    frame->locals = NULL;
    return done;
}
