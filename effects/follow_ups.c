/* Effects that follow from others. Each runs, with its own follow-ups, before the next. */
#include "effects/work.h"

#include "world/contexts.h"

struct gasi_follow_up {
    gasi_follow_up *next;
    gasi_actor *target;
    const gasi_effect_def *parent;
    gasi_spec spec;
};

static void inherit_extras(gas_world *world, gasi_spec *spec, const gasi_spec *parent) {
    gasi_extra *inherited =
        parent->extra_count ? gasi_add_extras(world, spec, parent->extra_count) : NULL;
    spec->extra_count = 0;
    for (size_t i = 0; inherited && i < parent->extra_count; i++)
        if (parent->extras[i].kind == GASI_EXTRA_CALLER ||
            parent->extras[i].kind == GASI_EXTRA_ABILITY_TAG)
            inherited[spec->extra_count++] = parent->extras[i];
}

void gasi_follow_with(gas_world *world, const gasi_spec *parent, gasi_actor *target,
                      const gasi_effect_def *def) {
    gasi_work *work = gasi_work_of(world);
    gasi_follow_up *made = gasi_scratch(world, sizeof *made);
    if (!made) return;
    *made = (gasi_follow_up){NULL,
                             target,
                             parent->def,
                             {def, parent->source, parent->level, parent->ability, .stacks = 1}};
    made->spec.context = gasi_copy_context(world, &world->scratch, parent->context);
    inherit_extras(world, &made->spec, parent);
    gasi_follow_ups *queue = &work->follow_ups;
    *(queue->first ? &queue->last->next : &queue->first) = made;
    queue->last = made;
    world->unfinished = true;
}

static void apply(gas_world *world, const gasi_follow_up *follow_up) {
    gasi_application app;
    if (!gasi_start(&app, world, follow_up->spec.def, gasi_actor_of(world, follow_up->spec.source),
                    follow_up->target))
        return;
    app.spec = follow_up->spec;
    gasi_capture(&app, GAS_OF_SOURCE);
    gasi_apply(&app);
}

static void run(gas_world *world, gasi_work *work, const gasi_follow_up *follow_up) {
    gasi_cascade_step step = {.def = &follow_up->spec.def->def, .actor = follow_up->target};
    if (!gasi_enter_step(world, &work->following, &step)) {
        gasi_runaway(world,
                     "follow-up effects passed %s and were cut: ... -> effect '%s' -> effect '%s'",
                     step.depth == GAS_MAX_FOLLOW_UP_DEPTH ? "the depth of 32" : "max_chain_count",
                     follow_up->parent->def.name, follow_up->spec.def->def.name);
        return;
    }
    apply(world, follow_up);
    gasi_leave_step(&work->following);
}

void gasi_run_follow_ups(gas_world *world) {
    gasi_work *work = gasi_work_of(world);
    while (work->follow_ups.first && !world->failed) {
        const gasi_follow_up *follow_up = work->follow_ups.first;
        work->follow_ups.first = follow_up->next;
        if (!follow_up->target->dying) run(world, work, follow_up);
    }
}
