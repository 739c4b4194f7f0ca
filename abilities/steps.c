/* Abilities made of steps. A run keeps the place of its next one. */
#include "abilities/loading.h"
#include "abilities/plain_steps.h"
#include "abilities/scripts.h"
#include "abilities/tasks/tasks.h"

/* Saves name a step by these. */
static const char *const KEYS[] = {"commit", "wait", "wait_release", "wait_event",
                                   "apply",  "send", "cue",          "do",
                                   "action", "flow", "other_wait"};

/* ---- Linking ---- */

/* The sequence module links a `do`, once its kinds of node are linked. */
static bool link_own(gasi_step_linker *in, const gas_step_desc *desc, gasi_step *step) {
    if (desc->kind == GAS_STEP_WAIT) gasi_link_older_wait(in, desc, step);
    return desc->kind == GAS_STEP_WAIT || desc->kind == GAS_STEP_DO;
}

static unsigned parts_committed_in(gasi_step_descs steps) {
    unsigned parts = 0;
    for (size_t i = 0; i < steps.count; i++)
        parts |= gasi_parts_committed_by(&steps.items[i]);
    return parts;
}

static unsigned parts_left_unpaid(const gasi_ability_def *ability) {
    const gas_ability_desc *desc = &ability->desc;
    const gas_script_desc *script = &desc->script;
    unsigned written = parts_committed_in(GASI_STEP_DESCS(desc->steps)) |
                       parts_committed_in(GASI_STEP_DESCS(script->finally));
    for (size_t i = 0; i < script->triggers.count; i++)
        written |= parts_committed_in(GASI_STEP_DESCS(script->triggers.items[i].steps));
    for (size_t i = 0; i < script->until.count; i++)
        written |= parts_committed_in(GASI_STEP_DESCS(script->until.items[i].steps));
    const unsigned owed = (ability->cost || desc->pay || desc->can_pay ? GASI_COMMITS_COST : 0) |
                          (ability->cooldown || ability->recharge ? GASI_COMMITS_COOLDOWN : 0);
    return owed & ~written ? (GASI_COMMITS_COST | GASI_COMMITS_COOLDOWN) & ~written : 0;
}

/* A step that nobody wrote has no descriptor. */
static void link_unwritten(gasi_step_linker *in, const char *action, const char *value) {
    const gas_step_desc desc = GAS_DO(action, value);
    const uint32_t place = in->steps.count;
    gasi_link_steps(in, (gasi_step_descs){&desc, 1, 0});
    gasi_step_at(in, place)->desc = NULL;
}

static void link_variables(gasi_step_linker *in, gasi_ability_def *ability) {
    const gas_script_desc *script = &ability->desc.script;
    ability->first_values = gasi_link_take(in->linker, script->variables.count, sizeof(void *));
    const gasi_setting setting = gasi_setting_of_steps(in);
    for (size_t i = 0; ability->first_values && i < script->variables.count; i++) {
        const gas_named_number *variable = &script->variables.items[i];
        if (!gasi_check_variable(in->linker, script, i, &ability->named_numbers)) continue;
        const gasi_term *value = gasi_link_term(in->linker, &setting, &variable->value);
        ability->first_values[i] = value ? value : gasi_make_number(in->linker, 0);
        gasi_cell *cell = gasi_add_cell(in->linker, in->locals, variable->name, GASI_NUMBER_CELL);
        if (cell) cell->variable = true;
    }
}

static void name_steps(gasi_linker *linker, gasi_steps *steps) {
    unsigned seen[GASI_COUNT(KEYS)] = {0};
    for (gasi_step *step = steps->items; step && step < steps->items + steps->count; step++)
        step->name = gasi_link_text(linker, "%s %u", KEYS[step->kind], ++seen[step->kind]);
}

/* With nothing to do but answer triggers, it stays. */
static bool only_listens(const gasi_ability_def *ability) {
    const gas_ability_desc *desc = &ability->desc;
    return gasi_has_steps(ability) && !desc->graph && !desc->native && !desc->steps.count &&
           (desc->script.triggers.count || desc->script.until.count);
}

void gasi_link_script(gasi_linker *linker, gasi_ability_def *ability, const gasi_setting *setting) {
    static const char *const PARTS[] = {"", "cost", "cooldown", "all"};
    gasi_script *script = &ability->script;
    script->cells.start = GASI_RUN.size + ability->receipt.size;
    const gasi_step_linker holder = {linker, "an ability", GASI_NEEDS_EFFECT, *setting,
                                     .variables = &script->cells};
    gasi_step_linker in = holder;
    in.locals = &script->cells;
    in.link_own = link_own;
    /* A body's steps come first, so that no variable of the ability's hides a word of theirs. */
    const bool is_from_body = ability->code.steps.count;
    if (is_from_body) gasi_link_steps_of_body(&in, ability);
    link_variables(&in, ability);
    const unsigned unpaid = is_from_body ? 0 : parts_left_unpaid(ability);
    if (unpaid) link_unwritten(&in, "commit", PARTS[unpaid]);
    gasi_link_steps(&in, GASI_STEP_DESCS(ability->desc.steps));
    if (only_listens(ability)) link_unwritten(&in, "stay", NULL);
    ability->body = in.steps;
    name_steps(linker, &ability->body);
    gasi_find_plain_steps(&ability->body);
    gasi_link_triggers(&holder, &ability->desc.script, script);
    ability->has_script = script->cells.count || script->trigger_count;
}

/* ---- Places in saves ---- */

/* A run's place goes by the step before it. That is one that waits, unless a patch has moved it. */
static gasi_slice name_step(const gasi_place *place, uint32_t step) {
    return gasi_slice_of(
        step ? gasi_ability_of(place->world, place->record)->body.items[step - 1].name : "");
}

enum { ORDINAL_BITS = 24 };

/* What the name stands for depends on the run's task too, so gasi_place_runs finds that. */
static bool find_step(const gasi_place *place, gasi_slice name, uint32_t *step) {
    (void)place;
    *step = 0;
    const char *space = name.length ? memchr(name.text, ' ', name.length) : NULL;
    if (!space) return !name.length;
    uint32_t kind = 0;
    const gasi_slice key = {name.text, (size_t)(space - name.text)};
    while (kind < GASI_COUNT(KEYS) && !gasi_slice_is(key, KEYS[kind]))
        kind++;
    uint32_t ordinal = 0;
    for (const char *digit = space + 1; digit < name.text + name.length; digit++) {
        ordinal = ordinal * 10 + (uint32_t)(*digit - '0');
        if (*digit < '0' || *digit > '9' || ordinal >> ORDINAL_BITS) return false;
    }
    if (kind == GASI_COUNT(KEYS) || !ordinal) return false;
    *step = GASI_UNPLACED | kind << ORDINAL_BITS | ordinal;
    return true;
}

gasi_step_name gasi_name_of_unplaced(uint32_t step) {
    const unsigned kind = (step & ~GASI_UNPLACED) >> ORDINAL_BITS;
    return (gasi_step_name){kind, step & ((1U << ORDINAL_BITS) - 1), KEYS[kind]};
}

uint32_t gasi_step_named(const gasi_ability_def *def, gasi_step_name name) {
    uint32_t seen = 0;
    for (uint32_t i = 0; i < def->body.count; i++)
        if (def->body.items[i].kind == name.kind && ++seen == name.ordinal) return i + 1;
    return 0;
}

bool gasi_has_steps(const gasi_ability_def *def) {
    return def->code.activate == gasi_run_steps;
}

const gasi_symbols GASI_STEP_SYMBOLS = {"step", name_step, find_step, NULL};

/* ---- Running ---- */

static void run_from(gasi_frame *frame, uint32_t place) {
    const gasi_activation *act = (gasi_activation *)frame->activation;
    frame->place = &act->run->step;
    if (gasi_run_list(frame, &act->def->body, place)) gas_end(frame->activation);
}

void gasi_run_steps_from(gasi_activation *act, uint32_t place) {
    gasi_run_frame room;
    if (!gasi_take_plain_steps(act, &place)) return;
    if (place < act->def->body.count)
        run_from(gasi_frame_of_run(&room, act, act->def->body.reads_event), place);
    else
        gas_end(&act->shown);
}

void gasi_run_steps(gas_activation *act) {
    gasi_run_steps_from((gasi_activation *)act, 0);
}

/* What a wait has heard is `event` until the next one. */
static void take_result(gasi_run_frame *room, const gasi_step *wait,
                        const gas_task_result *result) {
    if (wait->kind == GAS_STEP_WAIT) return;
    const gas_notice *heard = result->notice;
    if (heard) room->event = gasi_passing_of(room->frame.scope.world, heard, NULL);
    if (!heard || gasi_mask_has(GAS_ON(INPUT_PRESSED) | GAS_ON(INPUT_RELEASED), heard->kind))
        room->event.amount =
            gas_to_seconds(wait->kind == GAS_STEP_WAIT_RELEASE ? result->time : result->elapsed);
    room->event.value = gasi_value_of_wait(wait->action, result);
    /* The input is still down, and has been for all of the wait. */
    if (wait->kind == GAS_STEP_WAIT_RELEASE && result->status != GAS_TASK_COMPLETED)
        room->event.amount = room->event.value = gas_to_seconds(result->elapsed);
}

/* The run keeps its place, as it goes on waiting. */
static void run_steps_of_wait(gasi_frame *frame, const gasi_steps *body, const gasi_step *wait) {
    if (!wait->body_end || wait->action->traits & GASI_GATHERS) return;
    uint32_t place = 0;
    frame->place = &place;
    frame->steps = body;
    gasi_run_body(&(gasi_action_call){frame->scope.world, frame, .step = wait});
    if (frame->over && !frame->left_to_server) gas_end(frame->activation);
}

/* A patch may have moved the run to just before a step, and so after one that does not wait. */
void gasi_resume_steps(gas_activation *shown, const gas_task_result *result) {
    gasi_activation *act = (gasi_activation *)shown;
    const gasi_steps *body = &act->def->body;
    const gasi_step *wait = act->run->step ? &body->items[act->run->step - 1] : NULL;
    const bool completed = result->status == GAS_TASK_COMPLETED;
    const bool fired = result->status == GAS_TASK_FIRED;
    if (!completed && !fired && !(wait && wait->has_else)) {
        gas_end_cancelled(shown);
        return;
    }
    const bool has_waited = wait && gasi_is_wait_step(wait->kind);
    const uint32_t next = !has_waited ? act->run->step : completed ? wait->next : wait->otherwise;
    if (!fired && !body->reads_event) {
        gasi_run_steps_from(act, next);
        return;
    }
    gasi_run_frame room;
    gasi_frame *frame = gasi_frame_of_run(&room, act, body->reads_event);
    if (has_waited && body->reads_event) take_result(&room, wait, result);
    if (fired && has_waited) run_steps_of_wait(frame, body, wait);
    if (!fired) run_from(frame, next);
}
