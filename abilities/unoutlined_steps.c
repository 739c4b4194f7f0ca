/* Finding a run's place among patched steps, when its save is of 1.0.0 and has no outline.
 *
 * The save names a wait, as "wait 2". It also shows what that waits for, when it began, and whether
 * the run has committed. And its fingerprint proves any patch that changed just one step. */
#include "abilities/loading.h"
#include "abilities/tasks/tasks.h"
#include "world/outlines.h"

/* Trying each edit costs the square of the length. */
enum { MOST_EDITED = 64 };

typedef struct evidence {
    gasi_loading *loading;
    const gasi_ability_def *def;
    const gasi_run *run;
    const gasi_task *task;
    gasi_step_name name;
} evidence;

static const gasi_resumption NOWHERE;

static gasi_resumption go_on(size_t step, gasi_wait_fate fate) {
    return (gasi_resumption){(uint32_t)step, fate, .found = true};
}

static gas_time length_of_wait(const evidence *e) {
    return e->task->wake.due - e->task->started;
}

static size_t count_unwritten(const gasi_ability_def *def) {
    return def->body.count && !def->body.items->desc;
}

static size_t count_kind(const gasi_ability_def *def, size_t end, unsigned kind) {
    size_t count = 0;
    for (size_t i = 0; i < end; i++)
        count += def->body.items[i].kind == kind;
    return count;
}

/* How much longer the run took to reach its wait than today's steps would take to reach the one
 * before `step`. 0 if their length cannot be known. */
static gas_time unexplained_time(const evidence *e, uint32_t step) {
    gas_time time = e->task->started - e->run->started;
    for (const gasi_step *at = e->def->body.items; at < e->def->body.items + step - 1; at++) {
        if (!gasi_is_wait_step(at->kind)) continue;
        if (at->kind != GAS_STEP_WAIT || !at->seconds->constant) return 0;
        if (time > -GAS_TIME_MAX) time -= gas_seconds(at->seconds->value);
    }
    return time;
}

/* ---- Proof ---- */

/* Whether the steps were today's, less `taken` of them at `index`, and with a wait of `length`
 * there unless that is 0. */
static bool were_steps(const evidence *e, size_t index, size_t taken, gas_time length) {
    gas_ability_desc guess = e->def->desc;
    gas_step_desc steps[MOST_EDITED + 1];
    size_t count = 0;
    index -= count_unwritten(e->def);
    for (size_t i = 0; i <= guess.steps.count; i++) {
        if (i == index && length)
            steps[count++] =
                (gas_step_desc){GAS_STEP_WAIT, .seconds = GAS_VALUE(gas_to_seconds(length))};
        if (i < guess.steps.count && (i < index || i >= index + taken))
            steps[count++] = guess.steps.items[i];
    }
    guess.steps.items = steps;
    guess.steps.count = count;
    return gasi_was_described_as(e->loading, &e->def->def, &guess);
}

static gasi_resumption prove_edit_at(const evidence *e, size_t index) {
    const gasi_ability_def *def = e->def;
    gasi_step_name name = e->name;
    const size_t ordinal = count_kind(def, index, name.kind) + 1;
    const bool exists = index < def->body.count;
    if (exists && were_steps(e, index, 1, 0)) {
        name.ordinal += def->body.items[index].kind == name.kind && ordinal <= name.ordinal;
        const uint32_t step = gasi_step_named(def, name);
        return step ? go_on(step, GASI_WAIT_KEPT) : NOWHERE;
    }
    if (name.kind != GAS_STEP_WAIT || ordinal > name.ordinal) return NOWHERE;
    if (ordinal == name.ordinal) {
        if (exists && def->body.items[index].kind == name.kind &&
            were_steps(e, index, 1, length_of_wait(e)))
            return go_on(index + 1, GASI_WAIT_RETIMED);
        return were_steps(e, index, 0, length_of_wait(e)) ? go_on(index, GASI_WAIT_OVER) : NOWHERE;
    }
    /* An earlier wait may have been shortened, lengthened or removed. */
    const uint32_t same = gasi_step_named(def, name);
    if (same && def->body.items[index].kind == name.kind &&
        def->body.items[index].seconds->constant &&
        were_steps(e, index, 1,
                   gas_seconds(def->body.items[index].seconds->value) + unexplained_time(e, same)))
        return go_on(same, GASI_WAIT_KEPT);
    name.ordinal--;
    const uint32_t step = gasi_step_named(def, name);
    return step && were_steps(e, index, 0, unexplained_time(e, step)) ? go_on(step, GASI_WAIT_KEPT)
                                                                      : NOWHERE;
}

/* ---- Likelihood ---- */

static bool waits_alike(const evidence *e, uint32_t step) {
    const gasi_step *wait = &e->def->body.items[step - 1];
    if (wait->kind != e->name.kind) return false;
    if (wait->kind == GAS_STEP_WAIT_EVENT) return wait->tag.id == e->task->filter.tag.id;
    return wait->kind != GAS_STEP_WAIT || !wait->seconds->constant ||
           gas_seconds(wait->seconds->value) == length_of_wait(e);
}

/* A commit that is not written may have come with a cost that the patch has added. */
static bool agrees_on_commit(const evidence *e, uint32_t step) {
    const gasi_ability_def *def = e->def;
    if (count_unwritten(def) || !count_kind(def, def->body.count, GAS_STEP_COMMIT)) return true;
    return (count_kind(def, step, GAS_STEP_COMMIT) != 0) == e->run->committed;
}

static bool has_done_nothing(const gasi_ability_def *def, uint32_t step) {
    for (const gasi_step *at = def->body.items; at < def->body.items + step; at++)
        if (gasi_is_deed_step(at->kind) && at->kind != GAS_STEP_COMMIT) return false;
    return true;
}

static gasi_resumption weigh(const evidence *e) {
    const gasi_ability_def *def = e->def;
    uint32_t alike = 0;
    size_t alike_count = 0;
    for (uint32_t step = 1; step <= def->body.count; step++) {
        if (!waits_alike(e, step) || !agrees_on_commit(e, step)) continue;
        alike = step;
        alike_count++;
    }
    const uint32_t named = gasi_step_named(def, e->name);
    if (!named || !agrees_on_commit(e, named)) {
        if (alike_count == 1) return go_on(alike, GASI_WAIT_KEPT);
        /* It was in a wind-up that is gone. */
        const bool commits_first = def->body.count && def->body.items->kind == GAS_STEP_COMMIT;
        return commits_first && !e->run->committed ? go_on(0, GASI_WAIT_OVER) : NOWHERE;
    }
    const gas_time unexplained = unexplained_time(e, named);
    const bool on_time = unexplained > -GAS_MILLISECOND && unexplained < GAS_MILLISECOND;
    if (waits_alike(e, named))
        return on_time || alike_count == 1 ? go_on(named, GASI_WAIT_KEPT) : NOWHERE;
    if (alike_count || !has_done_nothing(def, named)) return NOWHERE;
    return e->name.kind == GAS_STEP_WAIT ? go_on(named, GASI_WAIT_RETIMED)
                                         : go_on(named - 1, GASI_WAIT_OVER);
}

gasi_resumption gasi_resume_without_outline(gasi_loading *loading, const gasi_run *run,
                                            const gasi_task *task) {
    const gasi_ability_def *def = gasi_ability_of(loading->world, &run->record);
    const evidence e = {loading, def, run, task, gasi_name_of_unplaced(run->step)};
    const bool is_flat = def->body.count == count_unwritten(def) + def->desc.steps.count;
    for (size_t index = count_unwritten(def);
         is_flat && index <= def->body.count && def->body.count <= MOST_EDITED; index++) {
        const gasi_resumption proven = prove_edit_at(&e, index);
        if (proven.found) return proven;
    }
    return weigh(&e);
}
