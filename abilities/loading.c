/* Fitting loaded specs, runs and tasks to the content as it is now. */
#include "abilities/loading.h"

#include "abilities/charges.h"
#include "abilities/receipts.h"
#include "abilities/specs.h"
#include "abilities/tasks/tasks.h"
#include "world/redirects.h"

#define NO_INPUT "\"none\""

/* A spec that has its ability's input goes on having it, whatever a patch makes that. */
static gasi_slice name_input(const gasi_place *place, uint32_t input) {
    if (input == gasi_ability_of(place->world, place->record)->input) return gasi_slice_of("");
    return gasi_slice_of(input ? gasi_name_at(place->world->defs, GAS_KIND_INPUT, input)
                               : NO_INPUT);
}

static bool find_input(const gasi_place *place, gasi_slice name, uint32_t *input) {
    const gasi_def *def = gasi_defs_find(place->world->defs, GAS_KIND_INPUT, name, false, NULL);
    *input = def ? def->id : name.length ? 0 : gasi_ability_of(place->world, place->record)->input;
    return def || !name.length || gasi_slice_is(name, NO_INPUT);
}

const gasi_symbols GASI_INPUT_SYMBOLS = {"input", name_input, find_input, NULL};

static bool is_of_kind(const gas_world *world, const gasi_task *task, gasi_built_in kind) {
    return task->record.def == gasi_built_in_def(world->defs, kind)->id;
}

static bool is_in_group(const gas_world *world, const gasi_actor *actor, const gasi_task *task) {
    const gasi_task *group = gasi_find(world, actor, GASI_TASKS, task->group);
    return group && group->run == task->run && task->group > task->record.serial &&
           is_of_kind(world, group, GASI_TASK_GROUP);
}

/* The load may yet drop that node's wait, or have done so already. */
static bool is_of_node(const gas_world *world, const gasi_actor *actor, const gasi_task *task) {
    return !task->callback && task->group && !gasi_find(world, actor, GASI_TASKS, task->group) &&
           gasi_record_after(world, actor, GASI_TASKS, task->group) == task;
}

static bool has_lost_its_node(const gas_world *world, const gasi_actor *actor,
                              const gasi_task *task) {
    return task->group && task->group < task->record.serial &&
           !gasi_node_wait_of(world, actor, task);
}

static bool can_do_without_run(const gas_world *world, const gasi_actor *actor,
                               const gasi_task *task) {
    return !task->run && is_of_node(world, actor, task) &&
           !is_of_kind(world, task, GASI_TASK_INPUT) && !is_of_kind(world, task, GASI_TASK_TARGETS);
}

static void mend_task(gas_world *world, gasi_actor *actor, gasi_task *task) {
    if (!is_in_group(world, actor, task) && !is_of_node(world, actor, task)) task->group = 0;
    /* A handle finds its actor whatever the lowest bit of its generation, but an index does not. */
    if (task->watched.id) task->watched.id |= (uint64_t)1 << 32;
    if (!gasi_kind_of(world, task)->desc.tick) {
        task->step.phase = GASI_STOPPED;
    } else if (task->step.phase == GASI_STOPPED) {
        task->step.phase = GASI_PHASE_TASK;
        task->step.order = task->order;
        task->ticked = gasi_clock_now(world, actor, 0);
    }
}

void gasi_mend_abilities(gasi_loading *loading, gasi_actor *actor) {
    gas_world *world = loading->world;
    gasi_look_for_saved_charges(loading, actor);
    gasi_place_runs(loading, actor);
    if (loading->other_content) {
        gasi_drop_runs_of_other_bodies(loading, actor);
        gasi_renumber_grants(world, actor);
    }
    GASI_EACH(gasi_ability_spec, spec, world, actor, GASI_SPECS)
        spec->runs = 0;
    GASI_EACH(gasi_run, run, world, actor, GASI_RUNS) {
        gasi_ability_spec *spec = gasi_find(world, actor, GASI_SPECS, run->spec);
        run->tasks = 0;
        gasi_mend_receipt(gasi_ability_of(world, &run->record), run);
        if (spec && spec->record.def == run->record.def) {
            spec->runs++;
            run->spec_record = spec->record.self;
        } else {
            gasi_drop_record(loading, actor, GASI_RUNS, &run->record, "has a run but no spec");
        }
    }
    GASI_EACH(gasi_ability_spec, spec, world, actor, GASI_SPECS)
        if (spec->lapsing && !spec->runs) loading->changed = true;
    GASI_EACH(gasi_task, task, world, actor, GASI_TASKS) {
        gasi_run *run = gasi_run_of(world, actor, task);
        if (run) run->tasks++;
        if (run || can_do_without_run(world, actor, task))
            mend_task(world, actor, task);
        else
            gasi_drop_record(loading, actor, GASI_TASKS, &task->record, NULL);
    }
    GASI_EACH(gasi_task, task, world, actor, GASI_TASKS)
        if (has_lost_its_node(world, actor, task)) loading->changed = true;
}

/* Part of a stack that a patch has joined or split is still its lender's to take back. */
static void follow_heirs(gasi_loading *loading, const gasi_vec *lent) {
    gasi_lent *rows = lent ? gasi_vec_items(&loading->world->heap, lent) : NULL;
    for (size_t i = 0; rows && i < lent->count; i++)
        rows[i].effect.serial = gasi_claim_heir(loading, rows[i].effect);
}

void gasi_refresh_abilities(gasi_loading *loading, gasi_actor *actor) {
    gas_world *world = loading->world;
    GASI_EACH(gasi_record, run, world, actor, GASI_RUNS)
        follow_heirs(loading, gasi_lent_by(world, GASI_RUNS, run));
    GASI_EACH(gasi_granted_set, granted, world, actor, GASI_GRANTED_SETS)
        follow_heirs(loading, &granted->lent);
    gasi_revoke_unlisted(world, actor);
    gasi_refresh_triggers(loading, actor);
    gasi_refresh_grants(loading, actor);
    GASI_EACH(gasi_ability_spec, spec, world, actor, GASI_SPECS)
        if (spec->lapsing && !spec->runs) gasi_revoke(world, actor, spec, GAS_END_REVOKED);
    GASI_EACH(gasi_task, task, world, actor, GASI_TASKS)
        if (has_lost_its_node(world, actor, task)) gasi_cancel_task(world, actor, task);
    /* Its condition may read differently now. */
    GASI_EACH(gasi_task, task, world, actor, GASI_TASKS) {
        if (task->record.def != gasi_built_in_def(world->defs, GASI_TASK_CONDITION)->id) continue;
        gasi_task_call call = gasi_call_of(world, actor, task);
        gas_task_sleep(&call.shown, (gas_clock){0}, 0);
    }
}

void gasi_conclude_abilities(gasi_loading *loading, gasi_actor *actor) {
    gasi_adopt_saved_charges(loading->world, actor);
    if (!loading->other_content) return;
    gasi_refresh_set_effects(loading, actor);
    gasi_refresh_loans(loading, actor);
    gasi_resume_runs(loading->world, actor);
}

void gasi_orphan_ability(gas_world *world, gasi_actor *actor, unsigned list, gasi_record *record) {
    const uint64_t serial = record->serial;
    const gasi_vec *lent = gasi_lent_by(world, list, record);
    if (lent) gasi_take_all_back(world, lent);
    gasi_run *run = list == GASI_TASKS ? gasi_run_of(world, actor, (gasi_task *)record) : NULL;
    if (run) gasi_end_run(world, actor, run, GAS_END_FAILED);
    if (list != GASI_EFFECTS && list != GASI_GRANTED_SETS) return;
    GASI_EACH(gasi_ability_spec, spec, world, actor, GASI_SPECS)
        if (spec->granted_by == serial) gasi_revoke(world, actor, spec, GAS_END_REVOKED);
}

static const char *check_counts(const gas_world *world, const gasi_actor *actor) {
    size_t runs = 0;
    size_t tasks = 0;
    GASI_EACH(gasi_ability_spec, spec, world, actor, GASI_SPECS) {
        if (spec->retrying || spec->told || spec->withdrawn || (spec->lapsing && !spec->runs))
            return "a spec was left in mid-change";
        runs += spec->runs;
    }
    GASI_EACH(gasi_run, run, world, actor, GASI_RUNS) {
        if (gasi_find(world, actor, GASI_SPECS, run->spec) != gasi_spec_of_run(world, run))
            return "a run has outlived its spec";
        tasks += run->tasks;
    }
    GASI_EACH(gasi_task, task, world, actor, GASI_TASKS)
        tasks += !task->run;
    return runs == gasi_count(world, actor, GASI_RUNS) &&
                   tasks == gasi_count_records(world, actor, GASI_TASKS)
               ? NULL
               : "its runs or its tasks are miscounted";
}

const char *gasi_validate_abilities(gas_world *world, gasi_actor *actor) {
    GASI_EACH(gasi_task, task, world, actor, GASI_TASKS) {
        if (task->run && !gasi_run_of(world, actor, task)) return "a task has outlived its run";
        if (!task->run && !gasi_node_wait_of(world, actor, task))
            return "a task has outlived its node's wait";
        if (task->ending || task->waking) return "a task was left in mid-change";
        if (gasi_has_lost_watched(world, &task->record, task->watched))
            return "a task is watching an actor that has been destroyed";
    }
    for (gasi_index_row row = {0};
         gasi_index_next(world, actor, GASI_WATCHERS, &row, UINT64_MAX);) {
        const gasi_task *task = gasi_at(&world->heap, row.record);
        if (task->record.self != row.record || task->watched.id != actor->handle.id)
            return "a task that has ended is still watching it";
    }
    return check_counts(world, actor);
}
