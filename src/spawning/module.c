/* Spawned actors and movers, as the world sees them. */
#include "spawning/movers.h"

#include "math/limits.h"
#include "space/placements.h"
#include "world/loading.h"

#include <gaskit/task_kinds.h>

/* ---- Fields ---- */

static GASI_LAYOUT(ORIGIN, gasi_origin, GASI_ID(gasi_origin, from, TEMPLATE),
                   GASI_PLAIN(gasi_origin, volley, UINT, GASI_COUNTER),
                   GASI_PLAIN(gasi_origin, rank, UINT, GASI_COUNTER));
static GASI_LAYOUT(CONTACT, gasi_contact, GASI_PLAIN(gasi_contact, actor, ACTOR),
                   GASI_PLAIN(gasi_contact, state, UINT, GASI_WITHIN(0, GASI_SPENT)));

#define OWN(member, ...) GASI_PLAIN(gasi_mover, member, __VA_ARGS__)
#define WITHIN(member, least, most) OWN(member, FLOAT, GASI_WITHIN(least, most))
#define LENGTH(member) WITHIN(member, 0, GAS_MAX_COORDINATE)
#define INSTANT(member) OWN(member, TIME, GASI_WITHIN(0, 3 * GAS_TIME_MAX))
#define CHOICE(member, last) OWN(member, UINT, GASI_WITHIN(0, last))
/* NOLINTBEGIN(bugprone-macro-parentheses): it is the name of a member. */
#define VECTOR(member, most)                                                                       \
    WITHIN(member.x, -most, most), WITHIN(member.y, -most, most), WITHIN(member.z, -most, most)
#define ANY_VECTOR(member) OWN(member.x, FLOAT), OWN(member.y, FLOAT), OWN(member.z, FLOAT)
/* NOLINTEND(bugprone-macro-parentheses) */

static GASI_LAYOUT(MOVER, gasi_mover, GASI_SPECIAL(gasi_mover, wake, TIMER), ANY_VECTOR(leg.from),
                   ANY_VECTOR(leg.to), INSTANT(leg.since), CHOICE(leg.end, GASI_GIVES_UP),
                   CHOICE(move.course, GASI_RETURNING), OWN(move.returns, BOOL),
                   OWN(move.through_walls, BOOL), VECTOR(move.from, GAS_MAX_COORDINATE),
                   VECTOR(move.to, GAS_MAX_COORDINATE), VECTOR(move.heading, 2), LENGTH(move.speed),
                   LENGTH(move.height), LENGTH(move.turn_rate), LENGTH(move.gap),
                   INSTANT(move.start), INSTANT(move.end), OWN(move.target, ACTOR),
                   OWN(move.effect, UINT), OWN(move.newest, UINT), OWN(move.leader, UINT),
                   WITHIN(move.turn, -8, 8), OWN(move.is_last, BOOL),
                   CHOICE(sense.whom, GAS_TOUCH_ANYONE), CHOICE(sense.once, GAS_ONCE_A_VOLLEY),
                   OWN(sense.is_of_move, BOOL), CHOICE(sense.shape.kind, GAS_SHAPE_RING),
                   LENGTH(sense.shape.radius), LENGTH(sense.shape.inner_radius),
                   WITHIN(sense.shape.angle, 0, 7), LENGTH(sense.shape.length),
                   LENGTH(sense.shape.width), LENGTH(sense.shape.height), OWN(sense.left, UINT),
                   INSTANT(sense.armed_at), GASI_ROWS(gasi_mover, sense.contacts, &CONTACT));

static const gasi_list_kind LISTS[] = {
    {GASI_ORIGIN, "origin", &ORIGIN, GASI_LIST_ROWS, .rare = true, .bars_items = true},
    {GASI_MOVER, "mover", &MOVER, GASI_LIST_RECORDS, GAS_KIND_ACTION, .rare = true,
     .fire = gasi_wake_mover},
    {GASI_VOLLEYS, "volleys", &GASI_INDEX_PAGE, GASI_LIST_INBOUND, .rare = true}};

/* ---- Definitions ---- */

static gas_status define(gas_defs *defs) {
    const gas_status status = gas_define_task_kind(defs, &GASI_MOVE_TASK);
    return status == GAS_OK ? gasi_define_actions(defs, &GASI_SPAWNING_ACTIONS) : status;
}

static void link(gasi_linker *linker) {
    gasi_def_of_movers(linker->defs)->layouts[0] = gasi_link_layout(linker, &MOVER, NULL, NULL);
    gasi_link_each(linker, GAS_KIND_TEMPLATE, gasi_link_template);
}

/* ---- Indexes ---- */

static void forget(gas_world *world, gasi_actor *actor) {
    gasi_index_volley(world, actor, false);
}

static void destroy(gas_world *world, gasi_actor *actor) {
    gasi_drop_mover(world, actor);
    forget(world, actor);
}

static bool has_no_body(const gas_world *world, const gasi_actor *actor) {
    const gasi_template_def *from = gasi_template_of(world, actor);
    return from && from->desc.body == 0;
}

static void index_actor(gas_world *world, gasi_actor *actor) {
    gasi_mover *mover = gasi_mover_of(world, actor);
    if (mover) {
        actor->listening |= GAS_ON(TELEPORTED);
        mover->clearing = (gasi_clearing){.radius = 0};
    }
    gasi_index_volley(world, actor, true);
    if (gasi_origin_of(world, actor)) gasi_set_bodiless(world, actor, has_no_body(world, actor));
}

/* ---- Loads ---- */

/* What is wrong with the actor's mover, or NULL. */
static const char *fault_of(const gas_world *world, const gasi_actor *actor,
                            const gasi_mover *mover) {
    const gasi_component *component = gasi_component_of(world, actor);
    const gas_time now = gasi_clock_now(world, actor, 0);
    const gasi_move *move = &mover->move;
    if (mover != gasi_mover_of(world, actor)) return "is its actor's second mover";
    if (!component || !component->placed) return "moves an actor that has no place";
    if (!move->course && !mover->sense.whom) return "neither moves nor touches";
    if (move->leader && (move->course != GASI_ON_PATH || move->returns))
        return "follows a montage on another path";
    if (mover->wake.phase == GASI_STOPPED || mover->wake.clock) return "would never wake";
    if (mover->leg.since > now || mover->wake.due <= mover->leg.since ||
        move->start > mover->leg.since || move->end > now + GAS_MAX_MOVE_TIME)
        return "has times that are out of order";
    return NULL;
}

static void mend(gasi_loading *loading, gasi_actor *actor) {
    gas_world *world = loading->world;
    if (gasi_count(world, actor, GASI_ORIGIN) > 1)
        gasi_used_list(world, actor, GASI_ORIGIN)->count = 1;
    GASI_EACH(gasi_mover, mover, world, actor, GASI_MOVER) {
        const char *fault = fault_of(world, actor, mover);
        if (fault) gasi_drop_record(loading, actor, GASI_MOVER, &mover->record, fault);
    }
}

/* An actor goes with its template. */
static void conclude(gasi_loading *loading, gasi_actor *actor) {
    gas_world *world = loading->world;
    if (gasi_origin_of(world, actor) && !gasi_life_of(world, actor))
        gasi_queue_destruction(world, actor);
}

static const char *validate(gas_world *world, gasi_actor *actor) {
    const gasi_component *component = gasi_component_of(world, actor);
    if (component && component->bodiless != has_no_body(world, actor))
        return "its body is not that of its template";
    GASI_EACH(gasi_mover, mover, world, actor, GASI_MOVER)
        if (fault_of(world, actor, mover)) return "its mover is unsound";
    return NULL;
}

const gasi_module GASI_SPAWNING_MODULE = {.place = GASI_MODULE_SPAWNING,
                                          .lists = LISTS,
                                          .list_count = GASI_COUNT(LISTS),
                                          .trigger_kinds = &GASI_MOVER_TRIGGER_KINDS,
                                          .define = define,
                                          .declare = gasi_declare_lives,
                                          .link = link,
                                          .hear = gasi_hear_teleport,
                                          .velocity = gasi_velocity_of_move,
                                          .destroy = destroy,
                                          .forget = forget,
                                          .index = index_actor,
                                          .mend = mend,
                                          .conclude = conclude,
                                          .validate = validate};
