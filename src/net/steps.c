/* What a client is sent of steps and triggers, and which of them it takes. */
#include "net/steps.h"

#include "abilities/runs.h"
#include "net/lineage.h"

static gasi_inquiry inquire_of_run(const gas_world *world, const gasi_readers *readers,
                                   const gasi_record *record) {
    const gasi_parties parties = {gasi_owner_of(world, record)->handle,
                                  ((const gasi_run *)record)->target};
    return (gasi_inquiry){world, readers, parties, .holder = record};
}

/* Its cells count what it hears, so they are as secret as that. */
static bool may_know_cause(const gasi_inquiry *inquiry, const gasi_trigger *trigger) {
    const gas_actor on =
        trigger->on == GASI_SOURCE_SIDE ? inquiry->parties.source : inquiry->parties.target;
    const bool is_about_an_actor =
        trigger->kind->cause == GASI_BY_NOTICE || trigger->kind->cause == GASI_BY_MOVING;
    if (is_about_an_actor && inquiry->readers->standing_of(inquiry->readers, on) == GAS_ABSENT)
        return false;
    if (!trigger->filter.attribute) return true;
    const gasi_def *attribute =
        gasi_def_at(inquiry->world->defs, GAS_KIND_ATTRIBUTE, trigger->filter.attribute);
    return gasi_may_know(inquiry->readers, (gasi_secret){attribute->audience, on});
}

static bool may_know_trigger(const gasi_inquiry *inquiry, const gasi_trigger *trigger) {
    return may_know_cause(inquiry, trigger) && gasi_may_know_term(inquiry, trigger->condition) &&
           gasi_may_know_term(inquiry, trigger->chance) &&
           gasi_may_know_term(inquiry, trigger->gap);
}

/* ---- What is sent ---- */

static void censor_values(const gasi_inquiry *inquiry, const gasi_cells *cells, gasi_record *copy) {
    for (const gasi_cell *cell = cells->newest; cell; cell = cell->next) {
        if (!cell->secrecy) continue;
        const bool is_known = gasi_may_know_cell(inquiry, cell);
        if (!is_known) gasi_clear_cell(copy, cell);
        gasi_set_secrecy(copy, cell, is_known ? GAS_FOR_EVERYONE : GAS_FOR_SERVER);
    }
}

void gasi_censor_cells(const gas_world *world, const gasi_readers *readers, unsigned list,
                       gasi_record *copy, const gasi_inquiry *of_effect) {
    const gasi_script *script = world->defs->lists[list]->holder->script_of(world, copy);
    gasi_inquiry inquiry = of_effect ? *of_effect : inquire_of_run(world, readers, copy);
    inquiry.holder = copy;
    if (script->variables) censor_values(&inquiry, script->variables, copy);
    for (uint32_t i = 0; i < script->trigger_count; i++) {
        const gasi_trigger *trigger = &script->triggers[i];
        const gasi_cell *const cells[] = {trigger->fired, trigger->ready_at, trigger->last};
        for (size_t k = 0; k < GASI_COUNT(cells); k++)
            if (cells[k] && !may_know_trigger(&inquiry, trigger)) gasi_clear_cell(copy, cells[k]);
    }
}

/* ---- On a client ---- */

static gasi_inquiry inquire_on_client(const gasi_frame *frame, gasi_client_reader *client) {
    gasi_inquiry inquiry = gasi_inquire_on_client(&frame->scope, client);
    inquiry.holder = frame->record;
    if (frame->list == GASI_RUNS && !inquiry.parties.target.id)
        inquiry.parties.target = ((const gasi_run *)frame->record)->target;
    return inquiry;
}

/* It has no server to ask. */
static bool is_local(const gasi_frame *frame) {
    return gasi_is_local(frame->scope.world, frame->self, frame->list, frame->record);
}

static bool can_work_out(const gasi_frame *frame, const gasi_step *step) {
    gasi_client_reader client;
    const gasi_inquiry inquiry = inquire_on_client(frame, &client);
    for (size_t i = 0; i < step->argument_count; i++)
        if (!gasi_can_work_out(&inquiry, &frame->scope, step->arguments[i].term)) return false;
    return gasi_can_work_out(&inquiry, &frame->scope, step->seconds) &&
           (!step->reads || gasi_may_know_cell(&inquiry, step->reads));
}

/* Whether the steps after it are the same, and mean the same, whatever comes of it. */
static bool can_be_passed_over(const gasi_step *step) {
    if (step->next != step->otherwise) return false;
    const gasi_cell *result = step->sets ? step->sets : step->into;
    if (result) return result->secrecy;
    return step->action && !(step->action->traits & (GASI_WAITS_A_WHILE | GASI_ONLY_STEERS));
}

gasi_result gasi_predict_step(gasi_frame *frame, const gasi_step *step, gasi_step_taker *take) {
    const gasi_cell *result = step->sets ? step->sets : step->into;
    const bool is_known = is_local(frame) || can_work_out(frame, step);
    if (result && result->secrecy)
        gasi_set_secrecy(frame->record, result, is_known ? GAS_FOR_EVERYONE : GAS_FOR_SERVER);
    if (is_known) return take(frame, step);
    /* So that a correction loads it again. */
    gasi_touch(frame->scope.world, frame->self);
    if (can_be_passed_over(step)) return GASI_DONE;
    frame->over = frame->left_to_server = true;
    return GASI_WAITING;
}

bool gasi_client_leaves_to_server(gasi_frame *frame, const gasi_term *term) {
    if (!frame->record || is_local(frame)) return false;
    gasi_client_reader client;
    const gasi_inquiry inquiry = inquire_on_client(frame, &client);
    if (gasi_can_work_out(&inquiry, &frame->scope, term)) return false;
    gasi_touch(frame->scope.world, frame->self);
    frame->over = frame->left_to_server = true;
    return true;
}

gas_audience gasi_secrecy_on_client(const gasi_scope *scope, const gasi_term *term,
                                    gas_actor keeper) {
    (void)keeper;
    return gasi_is_unknown(scope, term) ? GAS_FOR_SERVER : GAS_FOR_EVERYONE;
}

bool gasi_client_foresees_trigger(const gasi_frame *frame, const gasi_trigger *trigger) {
    if (is_local(frame)) return true;
    gasi_client_reader client;
    const gasi_inquiry inquiry = inquire_on_client(frame, &client);
    if (trigger->fired || trigger->ready_at || trigger->last)
        return may_know_trigger(&inquiry, trigger);
    return gasi_can_work_out(&inquiry, &frame->scope, trigger->condition) &&
           gasi_can_work_out(&inquiry, &frame->scope, trigger->chance);
}
