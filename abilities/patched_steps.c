/* Finding a saved run's place among steps that a patch has changed.
 *
 * A deed is a step that changes the game: a commit, an apply, a send or a `do`. The run goes on
 * from a place where it neither repeats a deed that it has done, nor passes one that it has yet to
 * do. Among those places it takes the one where the old steps and the new line up best. If there is
 * no such place, the run is a loss.
 *
 * Nested steps are compared as the flat array that they compile to. A run must also stay within the
 * same loops and branches, and have a value for every local that is made before its place. */
#include "abilities/loading.h"
#include "abilities/scripts.h"
#include "abilities/tasks/tasks.h"
#include "core/random.h"
#include "effects/loading.h"
#include "world/outlines.h"
#include "world/queue.h"
#include "world/redirects.h"

/* Lining up costs the product of the lengths. Longer lists may only be tuned. */
enum { MOST_ALIGNED = 256 };

/* A step, as far as it can be compared with one of other content. */
typedef struct likeness {
    uint64_t kind;
    uint64_t identity;
    uint64_t nesting; /* See nesting_of. */
} likeness;

/* The memo of an ability's outline. */
typedef struct comparison {
    likeness *old;
    likeness *now;
    size_t old_count;
    size_t count;
    bool has_same_jumps;
    gasi_resumption *resumptions; /* By the old place... */
    bool *sought;                 /* ...and whether each has been worked out. */
} comparison;

/* ---- Loops and branches ---- */

static uint64_t digest_options(const gas_step_desc *desc) {
    uint64_t digest = 0;
    for (size_t i = 0; desc && i < desc->options.count; i++)
        digest += gasi_hash_keys(&GASI_OPTION_KEYS, &desc->options.items[i]);
    return digest;
}

/* It fails to just past the jump that comes back to the step after it. */
static bool starts_loop(const gasi_steps *body, uint32_t place) {
    const uint32_t end = body->items[place].otherwise;
    return end > place + 1 && body->items[end - 1].next == place + 1;
}

static bool is_part_of_repeat(const gasi_step *step) {
    return step->desc && gasi_slice_is(gasi_slice_of(step->desc->name), "repeat");
}

/* Stands for all that a place is within, or is 0. A loop goes by its number, as its counters do,
 * and by whether it has a count. A branch goes by its side, and by what has chosen it. */
static uint64_t nesting_of(const gasi_steps *body, uint32_t place) {
    uint64_t digest = 0;
    uint64_t loops = 0;
    for (uint32_t i = 0; i < place; i++) {
        const gasi_step *step = &body->items[i];
        loops += starts_loop(body, i);
        if (step->next <= place && step->otherwise <= place) continue;
        if (starts_loop(body, i))
            digest = gasi_hash_add(digest, 2 * loops + step->argument_count);
        else if (!is_part_of_repeat(step))
            digest = gasi_hash_add(digest, digest_options(step->desc) + (step->next > place));
    }
    return digest;
}

/* 0 if each step simply leads to the next. */
static uint64_t digest_jumps(const gasi_steps *body) {
    uint64_t digest = 0;
    for (uint32_t i = 0; i < body->count; i++) {
        const gasi_step *step = &body->items[i];
        if (step->next == i + 1 && step->otherwise == i + 1) continue;
        digest = gasi_hash_add(digest, (uint64_t)step->next << 32 | step->otherwise);
        digest = gasi_hash_add(digest, 2 * i + (starts_loop(body, i) && step->argument_count));
    }
    return digest;
}

/* ---- Locals ---- */

static bool is_local(const gasi_cell *cell) {
    return !cell->hidden && !cell->variable;
}

/* ---- The outline ---- */

/* The one wait that has no task. */
static bool is_stay(const gasi_step *step) {
    return step->action && strcmp(step->action->desc.name, "stay") == 0;
}

static gasi_fact fact_of_step(const gas_defs *defs, const gasi_ability_def *def, size_t index) {
    const gasi_step *step = &def->body.items[index];
    gasi_fact fact = {.first = step->kind, .name = gasi_slice_of("")};
    if (is_stay(step)) {
        fact.name = gasi_slice_of("stay");
    } else if (step->kind == GAS_STEP_WAIT) {
        fact.second = gasi_digest_term(defs, step->seconds);
    } else if (step->kind >= GAS_STEP_DO && step->desc) {
        fact.second = digest_options(step->desc);
        fact.name = gasi_slice_of(step->desc->name);
    } else if (step->effect.id || step->tag.id) {
        fact.second = step->to_self;
        fact.name = gasi_slice_of(step->effect.id ? gas_name(defs, step->effect.id)
                                                  : gasi_table_name(defs->tags, step->tag.id));
    }
    return fact;
}

void gasi_outline_steps(gasi_writer *writer, const gas_defs *defs, const gasi_ability_def *def) {
    if (!gasi_has_steps(def)) return;
    const uint64_t jumps = digest_jumps(&def->body);
    if (jumps) gasi_write_fact(writer, "jumps", jumps, 0, NULL);
    for (uint32_t i = 0; i < def->body.count; i++) {
        const gasi_fact fact = fact_of_step(defs, def, i);
        gasi_write_fact(writer, "step", fact.first, fact.second, fact.name.text);
        if (jumps && gasi_is_wait_step(fact.first))
            gasi_write_fact(writer, "nesting", i, nesting_of(&def->body, i), NULL);
    }
    for (const gasi_cell *cell = def->script.cells.newest; cell; cell = cell->next)
        if (!cell->hidden) gasi_write_fact(writer, "cell", cell->type, cell->made_by, cell->name);
}

static uint64_t identify_subject(const gas_defs *defs, const gasi_fact *fact) {
    if (fact->first == GAS_STEP_APPLY) {
        const gasi_def *effect = gasi_find_saved_def(defs, GAS_KIND_EFFECT, fact->name);
        return effect ? effect->id : 0;
    }
    if (fact->first < GAS_STEP_DO) return gasi_table_find(defs->tags, fact->name, false, NULL).id;
    uint64_t hash = 0;
    for (size_t i = 0; i < fact->name.length; i++)
        hash = gasi_hash_add(hash, (unsigned char)gasi_fold(fact->name.text[i]));
    return hash;
}

static likeness likeness_of(const gas_defs *defs, const gasi_fact *fact) {
    const uint64_t subject = fact->name.length ? identify_subject(defs, fact) : 0;
    return (likeness){
        fact->first, gasi_hash_add(gasi_hash_add(gasi_mix(fact->first), fact->second), subject), 0};
}

/* ---- Lining up ---- */

static size_t count_like(const likeness *steps, size_t count, likeness wanted) {
    size_t like = 0;
    for (size_t i = 0; i < count; i++)
        like += steps[i].identity == wanted.identity;
    return like;
}

/* A deed that only one side has may stand for one that only the other has, so those count as one. A
 * `do` can apply an effect too. */
static void pool_unmatched(likeness *steps, size_t count, const likeness *others,
                           size_t other_count) {
    for (likeness *step = steps; step < steps + count; step++)
        if (gasi_is_deed_step(step->kind) && !count_like(others, other_count, *step))
            step->identity = 1 + (step->kind >= GAS_STEP_DO ? GAS_STEP_APPLY : step->kind);
}

static bool can_be_aligned(const comparison *c) {
    return c->old_count <= MOST_ALIGNED && c->count <= MOST_ALIGNED;
}

/* NULL when out of memory. */
static comparison *compare(gasi_loading *loading, const gasi_ability_def *def, gasi_outline *was) {
    if (was->memo) return was->memo;
    const gas_defs *defs = loading->world->defs;
    comparison *c = gasi_take_for_load(loading, 1, sizeof *c);
    if (!c) return NULL;
    c->old = gasi_take_for_load(loading, was->count, sizeof *c->old);
    c->now = gasi_take_for_load(loading, def->body.count, sizeof *c->now);
    c->resumptions = gasi_take_for_load(loading, was->count + 1, sizeof *c->resumptions);
    c->sought = gasi_take_for_load(loading, was->count + 1, sizeof *c->sought);
    if (loading->out_of_memory) return NULL;
    for (const gasi_fact *fact = NULL; (fact = gasi_next_fact(was, "step", fact));)
        c->old[c->old_count++] = likeness_of(defs, fact);
    for (; c->count < def->body.count; c->count++) {
        const gasi_fact fact = fact_of_step(defs, def, c->count);
        c->now[c->count] = likeness_of(defs, &fact);
    }
    for (const gasi_fact *fact = NULL; (fact = gasi_next_fact(was, "nesting", fact));)
        if (fact->first < c->old_count) c->old[fact->first].nesting = fact->second;
    c->has_same_jumps = gasi_fact_of(was, "jumps").first == digest_jumps(&def->body);
    if (can_be_aligned(c)) {
        for (uint32_t i = 0; i < c->count; i++)
            c->now[i].nesting = nesting_of(&def->body, i);
        pool_unmatched(c->old, c->old_count, c->now, c->count);
        pool_unmatched(c->now, c->count, c->old, c->old_count);
    }
    was->memo = c;
    return c;
}

static unsigned score_pair(likeness old, likeness now) {
    if (old.identity != now.identity) return gasi_is_wait_step(old.kind) && old.kind == now.kind;
    return gasi_is_deed_step(old.kind) ? 8 : 3;
}

/* Leaves in scores[n] how well `old` lines up with the first n new steps or, if `from_end`, with
 * the last n. It is the usual longest common subsequence, with weights. */
static void align(const comparison *c, const likeness *old, size_t old_count, bool from_end,
                  unsigned *scores) {
    memset(scores, 0, (c->count + 1) * sizeof *scores);
    for (size_t i = 0; i < old_count; i++) {
        const likeness step = old[from_end ? old_count - 1 - i : i];
        unsigned diagonal = 0;
        for (size_t n = 1; n <= c->count; n++) {
            const unsigned paired =
                diagonal + score_pair(step, c->now[from_end ? c->count - n : n - 1]);
            diagonal = scores[n];
            if (scores[n] < scores[n - 1]) scores[n] = scores[n - 1];
            if (scores[n] < paired) scores[n] = paired;
        }
    }
}

static gasi_deeds list_deeds(const likeness *steps, size_t count, uint64_t *room) {
    for (size_t i = 0; i < count; i++)
        room[i] = gasi_is_deed_step(steps[i].kind) ? steps[i].identity : 0;
    return (gasi_deeds){room, count};
}

static gasi_resumption resume_after(likeness old, likeness now, size_t step) {
    if (!gasi_is_wait_step(old.kind) || old.identity == now.identity)
        return (gasi_resumption){(uint32_t)step, GASI_WAIT_KEPT, .found = true};
    if (old.kind == GAS_STEP_WAIT)
        return (gasi_resumption){(uint32_t)step, GASI_WAIT_RETIMED, .found = true};
    /* It is to wait for something else. */
    return (gasi_resumption){(uint32_t)step - 1, GASI_WAIT_OVER, .found = true};
}

/* For a wait that has no counterpart just before `step`. One that has only moved back still runs
 * out. */
static gasi_resumption resume_at(const comparison *c, size_t place, size_t step) {
    const likeness wait = c->old[place - 1];
    const bool moved = !gasi_is_wait_step(wait.kind) ||
                       count_like(c->now, step, wait) > count_like(c->old, place - 1, wait);
    return (gasi_resumption){(uint32_t)step, moved && step ? GASI_WAIT_KEPT : GASI_WAIT_OVER,
                             .found = true};
}

static gasi_resumption line_up(gasi_loading *loading, const comparison *c, size_t place) {
    unsigned before[MOST_ALIGNED + 1];
    unsigned after[MOST_ALIGNED + 1];
    uint64_t deeds[2][MOST_ALIGNED];
    align(c, c->old, place - 1, false, before);
    align(c, c->old + place, c->old_count - place, true, after);
    const gasi_places fair = gasi_fair_places(loading, list_deeds(c->old, c->old_count, deeds[0]),
                                              place, list_deeds(c->now, c->count, deeds[1]));
    const likeness wait = c->old[place - 1];
    gasi_resumption best = {.found = false};
    unsigned best_score = 0;
    for (size_t step = fair.first; step <= fair.last; step++) {
        const unsigned rest = after[c->count - step];
        const unsigned pair = step ? score_pair(wait, c->now[step - 1]) : 0;
        if (pair && c->now[step - 1].nesting == wait.nesting &&
            (!best.found || before[step - 1] + pair + rest > best_score)) {
            best = resume_after(wait, c->now[step - 1], step);
            best_score = before[step - 1] + pair + rest;
        }
        const uint64_t nesting = step < c->count ? c->now[step].nesting : 0;
        if (nesting == wait.nesting && (!best.found || before[step] + rest > best_score)) {
            best = resume_at(c, place, step);
            best_score = before[step] + rest;
        }
    }
    return best;
}

static bool is_only_tuned(const comparison *c) {
    if (c->old_count != c->count || !c->has_same_jumps) return false;
    for (size_t i = 0; i < c->count; i++)
        if (c->old[i].kind != c->now[i].kind ||
            (gasi_is_deed_step(c->old[i].kind) && c->old[i].identity != c->now[i].identity))
            return false;
    return true;
}

/* Whether the old steps had made that local, or had it as a variable, by `old_place`. */
static bool had_value(const gasi_outline *was, size_t old_place, const gasi_cell *cell) {
    for (const gasi_fact *fact = NULL; (fact = gasi_next_fact(was, "cell", fact));)
        if (gasi_slice_is(fact->name, cell->name))
            return fact->first == cell->type && fact->second <= old_place;
    return false;
}

/* Going on from `place` would read a local that nothing has set. `was` may be NULL. */
static bool lacks_a_local(const gasi_ability_def *def, uint32_t place, const gasi_outline *was,
                          size_t old_place) {
    for (const gasi_cell *cell = def->script.cells.newest; cell; cell = cell->next)
        if (is_local(cell) && cell->made_by <= place && !(was && had_value(was, old_place, cell)))
            return true;
    return false;
}

static gasi_resumption resume_by_outline(gasi_loading *loading, const gasi_ability_def *def,
                                         gasi_outline *was, gasi_step_name name) {
    comparison *c = compare(loading, def, was);
    if (!c) return (gasi_resumption){.found = false};
    size_t place = 0;
    for (uint32_t seen = 0; seen < name.ordinal; place++) {
        if (place == c->old_count) return (gasi_resumption){.found = false};
        seen += c->old[place].kind == name.kind;
    }
    gasi_resumption *known = &c->resumptions[place];
    if (c->sought[place]) return *known;
    if (is_only_tuned(c))
        *known = resume_after(c->old[place - 1], c->now[place - 1], place);
    else if (can_be_aligned(c))
        *known = line_up(loading, c, place);
    if (lacks_a_local(def, known->step, was, place)) known->found = false;
    c->sought[place] = true;
    return *known;
}

/* ---- The load ---- */

/* A save with no outline is from before loops, branches and locals. */
static gasi_resumption resume_flat_run(gasi_loading *loading, const gasi_run *run,
                                       const gasi_task *task) {
    const gasi_ability_def *def = gasi_ability_of(loading->world, &run->record);
    gasi_resumption found = gasi_resume_without_outline(loading, run, task);
    const uint32_t wait = found.step - (found.step && found.fate != GASI_WAIT_OVER);
    if (found.found && (nesting_of(&def->body, wait) || lacks_a_local(def, found.step, NULL, 0)))
        found.found = false;
    return found;
}

/* `task` is the wait of its step, or NULL. */
static gasi_resumption find_resumption(gasi_loading *loading, const gasi_run *run,
                                       const gasi_task *task) {
    const gasi_ability_def *def = gasi_ability_of(loading->world, &run->record);
    const gasi_step_name name = gasi_name_of_unplaced(run->step);
    gasi_outline *was = gasi_saved_outline(loading, &def->def);
    if (!gasi_has_steps(def)) return (gasi_resumption){.found = false};
    const bool stays = !task && was && name.kind == GASI_STEP_OTHER_WAIT;
    if ((!task && !stays) || (was && was->same)) {
        const uint32_t step = gasi_step_named(def, name);
        return (gasi_resumption){step, GASI_WAIT_KEPT, .found = step != 0};
    }
    if (!was) return resume_flat_run(loading, run, task);
    gasi_resumption found = resume_by_outline(loading, def, was, name);
    if (stays && !(found.step && is_stay(&def->body.items[found.step - 1])))
        found.fate = GASI_WAIT_OVER;
    return found;
}

static void place_run(gasi_loading *loading, gasi_actor *actor, gasi_run *run,
                      const gasi_task *task) {
    const gasi_resumption found = find_resumption(loading, run, task);
    if (found.found) {
        run->step = found.step;
        run->wait_fate = (uint8_t)found.fate;
        return;
    }
    const gasi_ability_def *def = gasi_ability_of(loading->world, &run->record);
    const gasi_step_name name = gasi_name_of_unplaced(run->step);
    gasi_note_loss(loading, "set drop_unknown to end it",
                   "a run cannot go on from its %s %u without perhaps repeating or skipping a step "
                   "of ability '%s'",
                   name.key, (unsigned)name.ordinal, def->def.name);
    if (!loading->other_content || !gasi_has_trigger(&def->script, GASI_BY_ANY_END)) {
        gasi_drop_record(loading, actor, GASI_RUNS, &run->record, NULL);
        return;
    }
    run->step = 0;
    run->wait_fate = GASI_WAIT_LOST;
}

/* NULL unless the task is the wait of a step. */
static gasi_run *run_of_step(const gas_world *world, const gasi_actor *actor,
                             const gasi_task *task) {
    gasi_run *run = gasi_run_of(world, actor, task);
    if (!run) return NULL;
    const gasi_ability_def *def = gasi_ability_of(world, &run->record);
    return gasi_callback_at(def, task->callback) == gasi_resume_steps ? run : NULL;
}

void gasi_place_runs(gasi_loading *loading, gasi_actor *actor) {
    gas_world *world = loading->world;
    GASI_EACH(gasi_task, task, world, actor, GASI_TASKS) {
        gasi_run *run = run_of_step(world, actor, task);
        if (run && !run->step) gasi_place_stock_run(world, actor, run, task);
        if (run && run->step & GASI_UNPLACED) place_run(loading, actor, run, task);
    }
    GASI_EACH(gasi_run, run, world, actor, GASI_RUNS)
        if (run->step & GASI_UNPLACED) place_run(loading, actor, run, NULL);
}

/* The time that it has waited still counts. With no answer, it waits as long as it would have. */
static void retime(gas_world *world, gasi_actor *actor, gasi_run *run, gasi_task *task) {
    gasi_activation act;
    gasi_show_loaded_run(&act, world, actor, run);
    gasi_run_frame room;
    const double seconds =
        gasi_seconds_of_wait(gasi_frame_of_run(&room, &act, act.def->body.reads_event),
                             &act.def->body.items[run->step - 1]);
    if (isnan(seconds)) return;
    const gas_time length = gasi_nearest_time(seconds);
    const gas_time waited = gasi_clock_now(world, actor, 0) - task->started;
    gasi_task_call call = gasi_call_of(world, actor, task);
    if (waited >= 0)
        gas_task_sleep(&call.shown, (gas_clock){0}, length > waited ? length - waited : 0);
}

/* For a run whose `stay` has gone, and which so has no task to report. */
static void go_on(gas_world *world, const gasi_reaction *reaction) {
    if (!gasi_is_live(reaction->subject)) return;
    gasi_activation act;
    gasi_show_run(&act, world, reaction, reaction->subject);
    gasi_resume_steps(&act.shown, &(gas_task_result){.status = GAS_TASK_COMPLETED});
}

void gasi_resume_runs(gas_world *world, gasi_actor *actor) {
    static const gasi_reaction_kind GO_ON = {.run = go_on};
    GASI_EACH(gasi_run, run, world, actor, GASI_RUNS)
        if (run->wait_fate == GASI_WAIT_LOST) gasi_end_run(world, actor, run, GAS_END_FAILED);
    GASI_EACH(gasi_task, task, world, actor, GASI_TASKS) {
        gasi_run *run = run_of_step(world, actor, task);
        if (!run) continue;
        if (run->wait_fate == GASI_WAIT_RETIMED) retime(world, actor, run, task);
        if (run->wait_fate == GASI_WAIT_OVER)
            gasi_report_status(world, actor, task, GAS_TASK_COMPLETED);
        run->wait_fate = GASI_WAIT_KEPT;
    }
    GASI_EACH(gasi_run, run, world, actor, GASI_RUNS) {
        if (run->wait_fate == GASI_WAIT_OVER)
            gasi_queue(world, &GO_ON, &gasi_ability_of(world, &run->record)->def, actor, run, NULL);
        run->wait_fate = GASI_WAIT_KEPT;
    }
}
