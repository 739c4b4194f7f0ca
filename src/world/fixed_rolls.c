/* Rolls that a test has decided beforehand. They are rows of the roller's or, if they are anyone's,
 * of the world's own actor, so they roll back and save as any state does. */
#include "world/actors.h"
#include "world/journal.h"
#include "world/random.h"

typedef struct fixed_row {
    double value;
    uint32_t times; /* That are left. 0 is no end. */
    uint32_t effect;
    uint32_t ability;
} fixed_row;

/* The largest roll that there is. */
#define BELOW_ONE 0x1.fffffffffffffp-1

GASI_LAYOUT(GASI_FIXED_ROLL_ROW, fixed_row,
            GASI_PLAIN(fixed_row, value, FLOAT, GASI_WITHIN(0, BELOW_ONE)),
            GASI_PLAIN(fixed_row, times, UINT),
            GASI_ID(fixed_row, effect, EFFECT, .flags = GASI_VITAL),
            GASI_ID(fixed_row, ability, ABILITY, .flags = GASI_VITAL));

static void remove_row(gas_world *world, gasi_actor *actor, const fixed_row *row) {
    const fixed_row *rows = gasi_rows(world, actor, GASI_FIXED_ROLLS);
    gasi_vec_remove(&world->heap, gasi_used_list(world, actor, GASI_FIXED_ROLLS),
                    (size_t)(row - rows), sizeof *row);
}

/* ---- Rolling ---- */

static bool is_for_any(const fixed_row *row) {
    return !row->effect && !row->ability;
}

static bool is_for(const fixed_row *row, const gasi_def *subject) {
    if (is_for_any(row)) return true;
    if (!subject) return false;
    return (subject->kind == GAS_KIND_EFFECT && subject->id == row->effect) ||
           (subject->kind == GAS_KIND_ABILITY && subject->id == row->ability);
}

static bool take_from(gas_world *world, gasi_actor *actor, const gasi_def *subject, double *value) {
    fixed_row *rows = gasi_rows(world, actor, GASI_FIXED_ROLLS);
    const fixed_row *lasting = NULL;
    for (size_t i = 0; i < gasi_count(world, actor, GASI_FIXED_ROLLS); i++) {
        fixed_row *row = &rows[i];
        if (!is_for(row, subject)) continue;
        if (!row->times) {
            if (!lasting || is_for_any(lasting)) lasting = row;
            continue;
        }
        *value = row->value;
        gasi_touch(world, actor);
        if (!--row->times) remove_row(world, actor, row);
        return true;
    }
    if (lasting) *value = lasting->value;
    return lasting;
}

bool gasi_take_fixed_roll(gas_world *world, const gasi_roll *roll, double *value) {
    const gasi_def *subject = gasi_subject_of_roll(world, roll);
    return take_from(world, roll->roller, subject, value) ||
           take_from(world, gasi_actor_in(world, 0), subject, value);
}

/* ---- The game's calls ---- */

/* False, having reported it, if the handle is neither zero nor good. */
static bool find_id(gas_world *world, gas_kind kind, uint64_t handle, uint32_t *id) {
    const gasi_def *def = handle ? gasi_use_def(world, kind, handle) : NULL;
    *id = def ? def->id : 0;
    return def || !handle;
}

static void add_row(gas_world *world, gasi_actor *actor, fixed_row row) {
    fixed_row *rows = gasi_rows(world, actor, GASI_FIXED_ROLLS);
    const size_t count = gasi_count(world, actor, GASI_FIXED_ROLLS);
    gasi_touch(world, actor);
    for (size_t i = 0; !row.times && i < count; i++) {
        if (rows[i].times || rows[i].effect != row.effect || rows[i].ability != row.ability)
            continue;
        rows[i] = row;
        return;
    }
    fixed_row *added =
        gasi_insert(world, gasi_open_list(world, actor, GASI_FIXED_ROLLS), count, sizeof row);
    if (added) *added = row;
}

gas_status gas_fix_roll(gas_world *world, gas_actor actor, const gas_fixed_roll *roll) {
    gasi_actor *roller = gasi_use_actor_or_world(world, actor);
    if (!roller) return gasi_status(world);
    if (!roll) return gasi_fail(world, GAS_ERROR_NULL, "the roll is null");
    if (!(roll->value >= 0 && roll->value <= 1))
        return gasi_fail(world, GAS_ERROR_BAD_NUMBER, "a roll is from 0 to 1");
    if (roll->effect.id && roll->ability.id)
        return gasi_fail(world, GAS_ERROR_INVALID,
                         "a roll is an effect's or an ability's, not both");
    fixed_row row = {fmin(roll->value, BELOW_ONE) + 0.0, .times = roll->times};
    if (!find_id(world, GAS_KIND_EFFECT, roll->effect.id, &row.effect) ||
        !find_id(world, GAS_KIND_ABILITY, roll->ability.id, &row.ability) ||
        !gasi_begin(world, roller))
        return gasi_status(world);
    GASI_RECORD(world, GASI_DO_FIX_ROLL, .actor = actor, .what = roll->effect.id,
                .other = roll->ability.id, .value = roll->value, .count = roll->times);
    add_row(world, roller, row);
    return gasi_end(world, GAS_OK);
}

static void free_rolls(gas_world *world, gasi_actor *actor) {
    if (!gasi_count(world, actor, GASI_FIXED_ROLLS)) return;
    gasi_touch(world, actor);
    gasi_free_list(world, actor, GASI_FIXED_ROLLS);
}

gas_status gas_free_rolls(gas_world *world, gas_actor actor) {
    gasi_actor *roller = gasi_use_actor_or_world(world, actor);
    if (!roller || !gasi_begin(world, roller)) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_FREE_ROLLS, .actor = actor);
    free_rolls(world, roller);
    for (uint32_t slot = 1; !actor.id && slot <= world->slot_count; slot++) {
        if (gasi_is_slot_alive(world, slot)) free_rolls(world, gasi_actor_in(world, slot));
    }
    return gasi_end(world, GAS_OK);
}
