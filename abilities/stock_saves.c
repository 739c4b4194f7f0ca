/* Runs of the stock aura, beam and blast in a save of 1.0.0, where those were C.
 *
 * Each has a task that names a callback. That becomes the wait of a step, with the time that it had
 * left. A beam's other task, which ends it on release, is still right as it is. */
#include "abilities/loading.h"
#include "abilities/tasks/tasks.h"

static const struct {
    const char *body;
    const char *callback;
} FORMER[] = {{"stock.Aura", "scan"}, {"stock.Beam", "pulse"}, {"stock.Blast", "explode"}};

/* NULL for any other body. */
static const char *former_callback_of(const gasi_ability_def *def) {
    for (size_t i = 0; def->code.steps.count && i < GASI_COUNT(FORMER); i++)
        if (strcmp(def->code.name, FORMER[i].body) == 0) return FORMER[i].callback;
    return NULL;
}

bool gasi_was_stock_callback(const gasi_ability_def *def, gasi_slice name) {
    const char *former = former_callback_of(def);
    return former && gasi_slice_is(name, former);
}

void gasi_place_stock_run(gas_world *world, gasi_actor *actor, gasi_run *run, gasi_task *task) {
    const gasi_ability_def *def = gasi_ability_of(world, &run->record);
    if (!former_callback_of(def)) return;
    const gasi_step *wait = def->body.items;
    while (!gasi_is_wait_step(wait->kind))
        wait++;
    /* A beam's next pulse is what follows when its wait times out. */
    run->step = wait->has_else ? wait->otherwise : (uint32_t)(wait - def->body.items) + 1;
    if (task->record.def == gasi_built_in_def(world->defs, GASI_TASK_REPEAT)->id)
        gasi_make_next_repeat_last(gasi_call_of(world, actor, task).shown.state);
}
