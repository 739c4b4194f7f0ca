/* Abilities made of steps. A run keeps the place of its next one. */
#include "abilities/loading.h"
#include "abilities/runs.h"
#include "abilities/tasks/tasks.h"

/* Saves name a step by these. */
static const char *const KEYS[] = {"commit", "wait", "wait_release", "wait_event",
                                   "apply",  "send", "cue",          "do"};

static gasi_step link_step(gasi_linker *linker, const gasi_setting *setting,
                           const gas_step_desc *desc) {
    gasi_step step = {.kind = desc->kind,
                      .to_self = desc->to ? desc->to == GAS_TO_SELF : desc->kind == GAS_STEP_CUE};
    const gasi_site *site = GASI_BELOW(GASI_AT(*desc), KEYS[desc->kind]);
    const bool named = desc->kind >= GAS_STEP_WAIT_EVENT;
    gasi_link_require(linker, site, named == (desc->name != NULL),
                      named ? "the step needs a name" : "the step takes no name");
    gasi_link_require(linker, site, desc->kind == GAS_STEP_DO || !desc->options.count,
                      "only a `do` step takes options");
    if (desc->kind == GAS_STEP_DO) return step;
    if (desc->kind == GAS_STEP_APPLY) {
        const gasi_def *effect = gasi_link_def(linker, GAS_KIND_EFFECT, &desc->name);
        step.effect.id = effect ? effect->handle : 0;
    } else if (named) {
        step.tag = gasi_link_tag(linker, &desc->name);
    } else if (desc->kind == GAS_STEP_WAIT) {
        gasi_link_require(linker, site, desc->seconds.kind || desc->seconds.value != 0,
                          "the step needs its seconds");
        step.seconds = gasi_link_term(linker, setting, &desc->seconds);
        gasi_link_require(linker, site,
                          !step.seconds || !step.seconds->constant ||
                              !isfinite(step.seconds->value) ||
                              gas_seconds_clamped(step.seconds->value) >= 0,
                          "it is negative");
    }
    return step;
}

void gasi_link_steps(gasi_linker *linker, gasi_ability_def *ability, const gasi_setting *setting) {
    const gas_ability_desc *desc = &ability->desc;
    gasi_step *steps = gasi_link_take(linker, desc->steps.count + 1, sizeof *steps);
    if (!steps) return;
    unsigned seen[GASI_COUNT(KEYS)] = {0};
    bool commits_first = ability->cost || ability->cooldown || desc->pay || desc->can_pay;
    for (size_t i = 0; i < desc->steps.count; i++) {
        steps[i + 1] = link_step(linker, setting, &desc->steps.items[i]);
        const gas_step_kind kind = steps[i + 1].kind;
        if (kind == GAS_STEP_COMMIT) commits_first = false;
        steps[i + 1].name = gasi_link_text(linker, "%s %u", KEYS[kind], ++seen[kind]);
    }
    steps[0] = (gasi_step){GAS_STEP_COMMIT, .name = "commit 1"};
    ability->steps = steps + !commits_first;
    ability->step_count = desc->steps.count + commits_first;
}

/* A run's place goes by the step before it. That is one that waits, unless a patch has moved it. */
static gasi_slice name_step(const gasi_place *place, uint32_t step) {
    return gasi_slice_of(step ? gasi_ability_of(place->world, place->record)->steps[step - 1].name
                              : "");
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
    const gas_step_kind kind = (gas_step_kind)((step & ~GASI_UNPLACED) >> ORDINAL_BITS);
    return (gasi_step_name){kind, step & ((1U << ORDINAL_BITS) - 1), KEYS[kind]};
}

uint32_t gasi_step_named(const gasi_ability_def *def, gasi_step_name name) {
    uint32_t seen = 0;
    for (uint32_t i = 0; i < def->step_count; i++)
        if (def->steps[i].kind == name.kind && ++seen == name.ordinal) return i + 1;
    return 0;
}

bool gasi_has_steps(const gasi_ability_def *def) {
    return def->code.activate == gasi_run_steps;
}

const gasi_symbols GASI_STEP_SYMBOLS = {"step", name_step, find_step, NULL};

static void deliver(gas_activation *act, const gasi_step *step, gas_actor actor) {
    if (step->kind == GAS_STEP_APPLY)
        gas_apply_to(act, actor, step->effect, NULL, NULL);
    else
        (step->kind == GAS_STEP_SEND ? gas_send_to : gas_execute_cue_on)(act, actor, step->tag, 0);
}

static void run_action(gas_activation *act, const gasi_step *step) {
    if (step->kind == GAS_STEP_COMMIT) {
        gas_commit_or_cancel(act);
    } else if (step->kind == GAS_STEP_DO) {
        step->action(act, step->node);
    } else if (step->to_self) {
        deliver(act, step, act->actor);
    } else if (step->kind == GAS_STEP_APPLY) {
        gas_apply_to_targets(act, step->effect);
    } else {
        const gas_targets targets = gas_targets_of(act);
        for (size_t i = 0; i < targets.count; i++)
            deliver(act, step, targets.items[i].actor);
    }
}

/* Says whether the step is one that waits. */
static bool start_wait(gasi_activation *act, const gasi_step *step) {
    if (step->kind == GAS_STEP_WAIT) {
        const double seconds = gasi_evaluate_for(act, step->seconds);
        if (isnan(seconds))
            gasi_fail_to_start(&act->shown);
        else
            gas_wait_delay(&act->shown, gasi_nearest_time(seconds), gasi_resume_steps);
    } else if (step->kind == GAS_STEP_WAIT_RELEASE) {
        gas_wait_release(&act->shown, gasi_resume_steps);
    } else if (step->kind == GAS_STEP_WAIT_EVENT) {
        gas_wait_event(&act->shown, step->tag, gasi_resume_steps);
    } else {
        return false;
    }
    return true;
}

void gasi_run_steps(gas_activation *shown) {
    gasi_activation *act = (gasi_activation *)shown;
    while (act->run->step < act->def->step_count && !gas_has_ended(shown)) {
        const gasi_step *step = &act->def->steps[act->run->step++];
        if (start_wait(act, step)) return;
        run_action(shown, step);
    }
    gas_end(shown);
}

void gasi_resume_steps(gas_activation *act, const gas_task_result *result) {
    if (result->status == GAS_TASK_COMPLETED)
        gasi_run_steps(act);
    else
        gas_end_cancelled(act);
}
