#include "abilities/scripts.h"

#include "abilities/loading.h"
#include "abilities/policies.h"
#include "abilities/retiming.h"

static gasi_passing passing_of_trigger(gasi_activation *act) {
    const gas_event *event = gas_trigger_event(&act->shown);
    if (!event) return GASI_NOTHING_PASSING;
    const gas_notice notice = {
        GAS_NOTICE_EVENT,  .actor = act->shown.actor,  .source = event->instigator,
        .tag = event->tag, .amount = event->magnitude, .event = event};
    return gasi_passing_of(act->shown.world, &notice, NULL);
}

gasi_frame *gasi_frame_of_run(gasi_run_frame *room, gasi_activation *act, bool reads_event) {
    gasi_frame *frame = &room->frame;
    *frame = (gasi_frame){gasi_scope_of_run(&room->app, act, NULL),
                          act->actor,
                          GASI_RUNS,
                          &act->run->record,
                          .event = &GASI_NOTHING_PASSING,
                          .activation = &act->shown};
    frame->scope.host = frame;
    frame->context = room->app.spec.context;
    if (act->spec->tags.count) {
        const gasi_tags tags = gasi_extra_tags(act->shown.world, act->spec);
        const gas_tag *copy =
            gasi_scratch_copy(act->shown.world, tags.items, tags.count * sizeof *copy);
        frame->ability_tags = (gasi_tags){copy, copy ? tags.count : 0};
    }
    if (reads_event) {
        room->event = passing_of_trigger(act);
        frame->event = &room->event;
    }
    return frame;
}

/* ---- The holder ---- */

static const gasi_script *script_of(const gas_world *world, const gasi_record *record) {
    return &gasi_ability_of(world, record)->script;
}

static void find_sides(const gas_world *world, const gasi_record *record, gasi_actor **sides) {
    sides[GASI_SOURCE_SIDE] = gasi_owner_of(world, record);
    sides[GASI_TARGET_SIDE] = gasi_actor_of(world, ((const gasi_run *)record)->target);
}

static void open_frame(gas_world *world, gasi_record *record, void (*use)(gasi_frame *, void *),
                       void *user) {
    gasi_actor *owner = gasi_owner_of(world, record);
    if (owner->proxy || gasi_is_inert(world, gasi_ability_of(world, record))) return;
    gasi_activation act;
    gasi_show_loaded_run(&act, world, owner, (gasi_run *)record);
    act.ending = !gasi_is_live(record);
    gasi_run_frame room;
    use(gasi_frame_of_run(&room, &act, false), user);
}

/* One plain target needs no list. */
static gas_targets targets_of(const gasi_frame *frame) {
    return ((const gasi_run *)frame->record)->extras ? gas_targets_of(frame->activation)
                                                     : (gas_targets){0};
}

static void set_targets(const gasi_frame *frame, gas_targets targets) {
    gasi_run *run = (gasi_run *)frame->record;
    gasi_store_targets(frame->scope.world, run, targets);
    gasi_touch(frame->scope.world, frame->self);
    frame->activation->target = run->target;
    frame->scope.application->target = gasi_actor_of(frame->scope.world, run->target);
}

static void lend(const gasi_frame *frame, gas_active_effect applied, gas_effect effect) {
    gasi_lend_for_run((gasi_activation *)frame->activation, applied, effect);
}

static void keep_applied(const gasi_frame *frame, gas_effect effect, gas_targets targets) {
    if (gasi_is_live(frame->record)) gas_keep_applied(frame->activation, effect, targets);
}

static void end(const gasi_frame *frame, bool cancelled) {
    (cancelled ? gas_end_cancelled : gas_end)(frame->activation);
}

static gas_time time_left(const gasi_frame *frame) {
    return gasi_wait_left(frame->scope.world, frame->self, (const gasi_run *)frame->record);
}

static gasi_record *granter_of(const gasi_frame *frame) {
    const gasi_ability_spec *spec = ((const gasi_activation *)frame->activation)->spec;
    return gasi_find(frame->scope.world, frame->self, GASI_EFFECTS, spec->granted_by);
}

const gasi_holder GASI_RUN_HOLDER = {script_of,
                                     find_sides,
                                     open_frame,
                                     .targets_of = targets_of,
                                     .set_targets = set_targets,
                                     .lend = lend,
                                     .keep_applied = keep_applied,
                                     .end = end,
                                     .time_left = time_left,
                                     .granter_of = granter_of};

/* ---- Its start and its end ---- */

/* A save may lack a variable, which is then NaN. */
static void give_first_values(gas_world *world, gasi_actor *actor, gasi_run *run,
                              bool only_lacking) {
    gasi_activation act;
    gasi_show_loaded_run(&act, world, actor, run);
    gasi_run_frame room;
    const gasi_frame *frame = gasi_frame_of_run(&room, &act, act.def->body.reads_event);
    const gas_script_desc *script = &act.def->desc.script;
    for (size_t i = 0; i < script->variables.count; i++) {
        const gasi_cell *cell =
            gasi_find_cell(&act.def->script.cells, gasi_slice_of(script->variables.items[i].name));
        double *variable = gasi_cell_in(frame, cell);
        if (only_lacking && isfinite(*variable)) continue;
        const gasi_term *term = act.def->first_values[i];
        const double value = gasi_evaluate_in_frame(frame, term);
        *variable = isfinite(value) ? value : 0;
        if (world->station)
            gasi_set_secrecy(&run->record, cell,
                             world->station->steps->secrecy_of(&frame->scope, term, actor->handle));
    }
}

void gasi_mend_script(gas_world *world, gasi_actor *actor, gasi_run *run) {
    const gasi_ability_def *def = gasi_ability_of(world, &run->record);
    if (gasi_are_cells_sound(&def->script.cells, &run->record)) return;
    if (def->desc.script.variables.count) give_first_values(world, actor, run, true);
    gasi_mend_cells(&def->script.cells, &run->record);
}

void gasi_start_script(gas_world *world, gasi_actor *actor, gasi_run *run) {
    const gasi_ability_def *def = gasi_ability_of(world, &run->record);
    memset((char *)run + def->script.cells.start, 0, def->script.cells.bytes);
    if (def->desc.script.variables.count) give_first_values(world, actor, run, false);
    gasi_note_places(world, GASI_RUNS, &run->record, GASI_BOTH_SIDES);
    gasi_index_triggers(world, GASI_RUNS, &run->record, true);
    gasi_test_trigger_conditions(world, GASI_RUNS, &run->record);
}

void gasi_end_script(gas_world *world, gasi_actor *actor, gasi_run *run) {
    const gasi_passing event = {actor->handle, run->target, .level = run->level,
                                .cancelled = run->reason != GAS_END_FINISHED,
                                .ability = {gasi_ability_of(world, &run->record)->def.handle}};
    gasi_index_triggers(world, GASI_RUNS, &run->record, false);
    gasi_raise_triggers(world, GASI_RUNS, &run->record, GASI_BY_ANY_END, &event);
}
