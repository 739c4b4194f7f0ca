/* What an actor looks at. It has no events, so it needs no timer: weights follow from the clock. */
#include "motion/animation/packing.h"
#include "pose/animator/solvers.h"
#include "world/component.h"
#include "world/journal.h"

static void weigh(const gas_world *world, const gasi_vec *rows, gas_time now,
                  float weights[GAS_MAX_GAZE_TARGETS]) {
    const gasi_gaze_row *items = gasi_vec_items(&world->heap, rows);
    float left = 1;
    for (size_t i = rows->count; i-- > 0;) {
        const gas_time time = now > items[i].since ? now : items[i].since;
        weights[i] = i ? left * gasi_fade_share(items[i].since, items[i].fade, time) : left;
        left -= weights[i];
    }
}

void gasi_find_gaze_targets(const gas_world *world, const gasi_actor *actor,
                            const gasi_animated *animated, gas_surroundings *around) {
    const gasi_gaze_row *rows = gasi_vec_items(&world->heap, &animated->extras.gazes);
    weigh(world, &animated->extras.gazes, gasi_animation_clock(world, actor), around->weights);
    for (size_t i = 0; i < animated->extras.gazes.count; i++) {
        const gasi_actor *target = gasi_actor_of(world, rows[i].target);
        const gasi_component *component = target ? gasi_component_of(world, target) : NULL;
        around->targets[i] = rows[i].point;
        if (component && component->placed)
            around->targets[i] = gas_vec3_add(rows[i].point, component->placement.position);
        else if (rows[i].kind != GASI_AT_POINT)
            around->weights[i] = 0;
    }
}

static bool is_same_gaze(const gasi_gaze_row *a, const gasi_gaze_row *b) {
    return a->kind == b->kind && a->target.id == b->target.id && a->point.x == b->point.x &&
           a->point.y == b->point.y && a->point.z == b->point.z;
}

/* Drops what no longer shows and, if there is still no room, the oldest. So a point that is given
 * afresh at each step is followed closely. */
static void add_gaze(gas_world *world, gasi_animated *animated, gasi_gaze_row added) {
    gasi_vec *rows = &animated->extras.gazes;
    gasi_gaze_row kept[GAS_MAX_GAZE_TARGETS + 1] = {{.kind = GASI_AT_NOTHING}};
    float weights[GAS_MAX_GAZE_TARGETS];
    const gasi_gaze_row *items = gasi_vec_items(&world->heap, rows);
    if (is_same_gaze(rows->count ? &items[rows->count - 1] : kept, &added)) return;
    weigh(world, rows, added.since, weights);
    size_t count = added.fade && !rows->count;
    for (size_t i = 0; added.fade && i < rows->count; i++)
        if (weights[i] > 0) kept[count++] = items[i];
    if (count || added.kind != GASI_AT_NOTHING) kept[count++] = added;

    rows->count = 0;
    for (size_t i = count > GAS_MAX_GAZE_TARGETS; i < count; i++) {
        gasi_gaze_row *row = gasi_insert(world, rows, rows->count, sizeof *row);
        if (row) *row = kept[i];
    }
}

static gas_status look(gas_world *world, gas_actor actor, gasi_gaze_row gaze) {
    gasi_unpacked u;
    if (!gasi_open_animation(&u, world, gasi_use_actor(world, actor))) return gasi_status(world);
    gasi_leave_animation(&u, GAS_OK);
    if (gaze.target.id && !gasi_use_actor(world, gaze.target)) return gasi_status(world);
    if (!gas_vec3_is_finite(gaze.point))
        return gasi_fail(world, GAS_ERROR_BAD_NUMBER, "the point to look at is not finite");
    if (!gasi_is_span(gaze.fade)) return gasi_fail(world, GAS_ERROR_BAD_NUMBER, GASI_BAD_SPAN);
    if (!u.animator->ik || !u.animator->ik->gaze.count)
        return gasi_decline(world, "the actor's animator has no `look`");

    if (!gasi_begin(world, u.actor)) return gasi_status(world);
    GASI_RECORD(world, gaze.kind == GASI_AT_NOTHING ? GASI_DO_LOOK_AWAY : GASI_DO_LOOK_AT, actor,
                .target = gaze.target, .position = gaze.point, .time = gaze.fade);
    gaze.since = gasi_animation_clock(world, u.actor);
    gasi_touch(world, u.actor);
    add_gaze(world, u.animated, gaze);
    return gasi_end(world, GAS_OK);
}

gas_status gas_look_at(gas_world *world, gas_actor actor, const gas_look_desc *desc) {
    if (!gasi_use_actor(world, actor) || !gasi_use_pointer(world, desc, "the descriptor"))
        return gasi_status(world);
    return look(world, actor,
                (gasi_gaze_row){desc->target, .fade = desc->fade, .point = desc->point,
                                .kind = desc->target.id ? GASI_AT_ACTOR : GASI_AT_POINT});
}

gas_status gas_look_away(gas_world *world, gas_actor actor, gas_time fade) {
    return look(world, actor, (gasi_gaze_row){.fade = fade, .kind = GASI_AT_NOTHING});
}
