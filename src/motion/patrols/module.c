/* Patrols, as the world sees them. */
#include "motion/patrols/state.h"
#include "world/journal.h"

static void follow(gas_world *world, gasi_record *record, uint32_t topic) {
    (void)topic;
    gasi_retest_pause(world, (gasi_patrolling *)record);
}

static const gasi_list_kind LISTS[] = {
    {GASI_PATROLS_LIST, .row = &GASI_PATROLLING, .fire = gasi_fire_patrol, .follow = follow}};

static void join(gas_defs *defs) {
    gasi_join_patrol_task(defs);
    gasi_join_patrol_node(defs);
}

static void perform(gas_world *world, const gasi_command *command) {
    const gas_actor actor = command->actor;
    if (command->kind == GASI_DO_START_PATROL)
        gas_start_patrol(world, actor, (gas_patrol_kind){command->what});
    if (command->kind == GASI_DO_STOP_PATROL) gas_stop_patrol(world, actor);
    if (command->kind == GASI_DO_PAUSE_PATROL) gas_pause_patrol(world, actor, command->flag);
    if (command->kind == GASI_DO_SET_PATROL_RATE) gas_set_patrol_rate(world, actor, command->value);
}

/* For a condition of tags alone. A formula hears of its inputs through `follow`. */
static bool settle(gas_world *world, gasi_actor *actor, bool again) {
    (void)again;
    gasi_patrolling *patrol = gasi_patrol_of(world, actor);
    const gas_query *condition = patrol ? gasi_patrol_def_of(world, patrol)->paused_if : NULL;
    if (!condition || gasi_is_formula(condition)) return false;
    gasi_retest_pause(world, patrol);
    return true;
}

/* A push that is too small to matter is left alone until the patrol next moves its actor. */
static void moved(gas_world *world, gasi_actor *actor, const gas_vec3 *from) {
    (void)from;
    gasi_patrolling *patrol = gasi_patrol_of(world, actor);
    if (!patrol || patrol->walk.paused) return;
    const gas_vec3 at = gasi_component_of(world, actor)->placement.position;
    const gas_vec3 *own = &patrol->walk.position;
    if (at.x == own->x && at.y == own->y && at.z == own->z) return;
    const gasi_patrol_def *def = gasi_patrol_def_of(world, patrol);
    const float push = gas_vec3_distance(gasi_bounded_point(at), gasi_bounded_point(*own));
    if (push > (def->request.id ? 0 : def->desc.arrival_radius)) gasi_queue_patrol(world, patrol);
}

/* A patrol faces the way that it goes. */
static bool velocity(const gas_world *world, const gasi_actor *actor, gas_vec3 *own) {
    const gasi_patrolling *patrol = gasi_patrol_of(world, actor);
    if (!patrol || !gasi_patrol_moves_actor(world, patrol)) return false;
    *own = (gas_vec3){patrol->speed * patrol->walk.rate, 0, 0};
    return true;
}

static void destroy(gas_world *world, gasi_actor *actor) {
    gasi_patrolling *patrol = gasi_patrol_of(world, actor);
    if (patrol) gasi_end_patrol(world, patrol, GAS_PATROL_STOPPED);
}

static void index_patrol(gas_world *world, gasi_actor *actor) {
    const gasi_patrolling *patrol = gasi_patrol_of(world, actor);
    if (patrol) gasi_follow_pause(world, patrol, true);
}

static void forget(gas_world *world, gasi_actor *actor) {
    const gasi_patrolling *patrol = gasi_patrol_of(world, actor);
    if (patrol) gasi_follow_pause(world, patrol, false);
}

static const char *validate(gas_world *world, gasi_actor *actor) {
    const gasi_patrolling *patrol = gasi_patrol_of(world, actor);
    if (!patrol) return NULL;
    if (gasi_count(world, actor, GASI_PATROLS) > 1) return "it has two patrols";
    if (patrol->queued || patrol->walk.phase == GAS_PATROL_DONE)
        return "its patrol was left in mid-change";
    const gas_time set = patrol->event.phase == GASI_STOPPED ? GAS_FOREVER : patrol->event.due;
    if (set != gasi_patrol_due(world, patrol) ||
        (patrol->step.phase != GASI_STOPPED) != gasi_patrol_moves_actor(world, patrol))
        return "its patrol's timers are not those of its progress";
    return NULL;
}

const gasi_module GASI_PATROLS_MODULE = {.place = GASI_MODULE_PATROLS,
                                         .lists = LISTS,
                                         .list_count = GASI_COUNT(LISTS),
                                         .join = join,
                                         .link = gasi_link_patrols,
                                         .review = gasi_review_patrols,
                                         .perform = perform,
                                         .settle = settle,
                                         .answer = gasi_answer_patrol,
                                         .moved = moved,
                                         .velocity = velocity,
                                         .destroy = destroy,
                                         .forget = forget,
                                         .index = index_patrol,
                                         .outline = gasi_outline_patrol,
                                         .mend = gasi_mend_patrol,
                                         .refresh = gasi_refresh_patrol,
                                         .reconcile = gasi_reconcile_patrols,
                                         .orphaned = gasi_orphan_patrol,
                                         .validate = validate};
