/* Keeping an animation's parameters and gates up to date with its animator's formulas. They are
 * worked out whenever it is stored, and a change of any input has it stored. */
#include "motion/animation/packing.h"
#include "space/velocities.h"
#include "world/queue.h"
#include "world/station.h"

#include <float.h>

/* An actor that the host has not placed for longer than this is standing still. */
#define STRIDE_LASTS (GAS_SECOND / 4)

static float to_float(double number) {
    return (float)fmax(-FLT_MAX, fmin(number, FLT_MAX));
}

/* ---- Speed ---- */

/* NULL if the host has not placed it lately. */
static gasi_stride_row *stride_of(const gas_world *world, const gasi_animated *animated,
                                  gas_time now) {
    if (!animated->extras.stride.count) return NULL;
    gasi_stride_row *stride = gasi_vec_items(&world->heap, &animated->extras.stride);
    return now - stride->at <= STRIDE_LASTS ? stride : NULL;
}

static gas_vec3 velocity_of(const gasi_unpacked *u) {
    gas_vec3 velocity = {0, 0, 0};
    if (gasi_velocity_by_modules(u->world, u->actor, &velocity)) return velocity;
    const gasi_stride_row *stride =
        stride_of(u->world, u->animated, gasi_animation_clock(u->world, u->actor));
    if (!stride || !stride->span) return velocity;
    const gas_vec3 moved = gasi_to_own_axes(u->world, u->actor, stride->moved);
    const double seconds = gas_to_seconds(stride->span);
    return (gas_vec3){to_float(moved.x / seconds), to_float(moved.y / seconds),
                      to_float(moved.z / seconds)};
}

/* A placement that comes alone is a jump, and has no speed. Those of one instant add up. One that
 * only turns the actor, before its next move is due, does not say that it has stopped. */
static void note_stride(gas_world *world, gasi_actor *actor, gasi_animated *animated,
                        gas_vec3 moved) {
    const gas_time now = gasi_animation_clock(world, actor);
    const gasi_stride_row *last = stride_of(world, animated, now);
    if (last && gas_vec3_dot(moved, moved) == 0 && now - last->at < last->span) return;
    gasi_stride_row next = {now, last ? now - last->at : 0, moved};
    if (last && last->at == now)
        next = (gasi_stride_row){now, last->span, gas_vec3_add(last->moved, moved)};
    if (!next.span || !gas_vec3_is_finite(next.moved)) next.moved = (gas_vec3){0, 0, 0};
    gasi_touch(world, actor);
    animated->extras.stride.count = 0;
    gasi_stride_row *row = gasi_insert(world, &animated->extras.stride, 0, sizeof *row);
    if (row) *row = next;
}

void gasi_hear_velocity(gas_world *world, gasi_actor *actor, const gas_vec3 *hosts_move) {
    gasi_animated *animated = gasi_only_record(world, actor, GASI_ANIMATIONS);
    const gasi_drive *drive = animated ? gasi_animator_def_of(world, animated)->drive : NULL;
    if (!drive || !drive->reads_speed || actor->proxy) return;
    if (hosts_move) note_stride(world, actor, animated, *hosts_move);
    gasi_queue_drive(world, &animated->record, GASI_ANY_TOPIC);
}

gas_time gasi_animation_due(const gasi_unpacked *u) {
    const gas_time next = gas_animation_next_event(GASI_BOTH(u));
    if (!u->animated->extras.stride.count) return next;
    const gasi_stride_row *stride = gasi_vec_items(&u->world->heap, &u->animated->extras.stride);
    const gas_time stops = stride->at + STRIDE_LASTS + 1;
    return stops > GAS_TIME_MAX || (next != GAS_FOREVER && next < stops) ? next : stops;
}

/* ---- Inputs ---- */

/* The `host` of the formulas' scope. */
typedef struct driven {
    gas_vec3 velocity;
    const float *parameters;
} driven;

static double read_speed(const gasi_scope *scope, const gasi_term *term) {
    const gas_vec3 own = ((const driven *)scope->host)->velocity;
    if (term->value == GASI_SPEED_AHEAD) return own.x;
    if (term->value == GASI_SPEED_RIGHT) return own.y;
    if (term->value == GASI_SPEED_UP) return own.z;
    return sqrt((double)own.x * own.x + (double)own.y * own.y);
}

static double read_parameter(const gasi_scope *scope, const gasi_term *term) {
    return ((const driven *)scope->host)->parameters[(size_t)term->value];
}

const gasi_input GASI_SPEED_INPUT = {"speed", .type = GASI_NUMBER_TERM, .read = read_speed,
                                     .changes = GASI_CHANGES_WITH_SCOPE};
const gasi_input GASI_PARAMETER_INPUT = {"parameter", .type = GASI_NUMBER_TERM,
                                         .read = read_parameter,
                                         .changes = GASI_CHANGES_WITH_SCOPE};

/* ---- Working out ---- */

/* A formula with no finite answer leaves its parameter as it is. That is reported only when an
 * input has changed, and not at each footstep. */
static void drive_parameters(const gasi_unpacked *u, const gasi_scope *scope, bool is_new) {
    for (int i = 0; i < (int)GASI_LISTED(u->animator, PARAMETERS)->count; i++) {
        const gasi_term *formula = u->def->drive->values[i];
        if (!formula || gasi_is_unknown(scope, formula)) continue;
        const double value = gasi_evaluate_in(scope, formula);
        if (isnan(value)) {
            if (is_new || u->animated->stale)
                gasi_report_no_answer(scope, formula, "animator", u->def->def.name);
        } else if (is_new) {
            gasi_put_parameter(u->animator, u->animation, i, to_float(value));
        } else {
            gas_animation_set(GASI_BOTH(u), i, to_float(value), NULL);
        }
    }
}

void gasi_drive_animation(const gasi_unpacked *u, bool is_new) {
    if (u->actor->proxy) return;
    const gasi_drive *drive = u->def->drive;
    driven host = {.parameters = gasi_parameters(u->animator, u->animation)};
    if (drive->reads_speed) host.velocity = velocity_of(u);
    if (!stride_of(u->world, u->animated, gasi_animation_clock(u->world, u->actor)))
        u->animated->extras.stride.count = 0;
    gasi_scope scope = gasi_scope_of_actor(u->world, u->actor);
    scope.host = &host;
    drive_parameters(u, &scope, is_new);
    for (int gate = 0; gate < (int)u->animator->gate_count; gate++) {
        const gas_query *condition = drive->conditions[gate];
        if (!gasi_is_unknown(&scope, condition->formula))
            gasi_set_gate(u->animator, u->animation, gate,
                          gasi_holds_in(&scope, u->actor, condition));
    }
}

/* ---- Following ---- */

void gasi_follow_inputs(gas_world *world, const gasi_animated *animated, bool present) {
    const gasi_drive *drive = gasi_animator_def_of(world, animated)->drive;
    gasi_actor *actor = gasi_owner_of(world, &animated->record);
    if (!drive || (present && actor->proxy)) return;
    if (present && drive->reads_speed) actor->listening |= GASI_LISTEN_PUSHES;
    gasi_actor *const actors[GASI_SIDES] = {actor, actor, actor};
    gasi_set_following(world, drive->watches, actors, GASI_ANIMATIONS, &animated->record, present);
}

static void drive_in_turn(gas_world *world, const gasi_reaction *reaction) {
    gasi_animated *animated = reaction->subject;
    gasi_unpacked u;
    if (gasi_is_live(&animated->record) && gasi_open_animation(&u, world, reaction->actor))
        gasi_store_animation(&u);
    animated->stale = false;
}

void gasi_queue_drive(gas_world *world, gasi_record *animated, uint32_t topic) {
    static const gasi_reaction_kind DRIVE = {.run = drive_in_turn, .drop = drive_in_turn};
    (void)topic;
    gasi_animated *own = (gasi_animated *)animated;
    if (own->stale) return;
    own->stale = true;
    gasi_queue(world, &DRIVE, &gasi_animator_def_of(world, own)->def,
               gasi_owner_of(world, animated), own, NULL);
}
