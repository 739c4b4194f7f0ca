/* Patrols, in a game that defines no path and no patrol. */
#include "placeholders/placeholders.h"
#include "world/notices.h"

#include "abilities/waiting.h"
#include <gaskit/actor_patrols.h>

static gas_status start_task(gas_task_call *task, const void *arguments) {
    return gasi_refuse_task(task, GAS_KIND_PATROL, arguments);
}

static const gas_task_kind_desc TASK = {.name = GASI_PATROL_TASK, .start = start_task};

static gasi_result wait_patrol(const gasi_action_call *call) {
    const gasi_patrol_arguments arguments = {{gasi_handle_in(call, 0)}, true};
    return gasi_await_on_actor(call, GASI_PATROL_TASK, &arguments);
}

static ACTION_TABLE(
    ACTIONS,
    {{"wait_patrol", OPTIONS(DEFINITION(PATROL, "patrol", ABOUT("What to walk.")), TIMEOUT),
      ABOUT(
          "Walks the owner on a patrol, and fires at each arrival, with the point as the value. It fails if the patrol is stopped or taken over. Ending it early pauses the patrol.")},
     wait_patrol,
     .traits = FIRES});

static const gas_body_desc BODY = {
    .name = "stock.Patrol",
    .description =
        "Commits, and walks its owner on a patrol until that finishes. Cancelling the run pauses the patrol, so the next run resumes it.",
    .needs = GAS_NEEDS_OF(gasi_patrol_needs),
    .activate = gasi_absent_activate,
    .callbacks = {"on_patrol", GAS_LIST(gas_callback, gasi_absent_callback)}};

static const gas_option_desc NODE_OPTIONS[] = {
    [GASI_PATROL_OPTION_PATROL] = {.name = "patrol",
                                   .type = GAS_TYPE_DEFINITION,
                                   .kind = GAS_KIND_PATROL,
                                   .description = "What to walk."},
    [GASI_PATROL_OPTION_ACTOR] = {
        .name = "actor",
        .type = GAS_TYPE_ACTOR,
        .fallback = "$owner",
        .description =
            "Who walks it. If that is `$instigator` or `$originator`, a pause is for its own signal's. Any other pause is for all that the node has started."}};

static const gas_node_kind_desc NODE = {
    .name = "patrol",
    .category = "Actors",
    .description =
        "Starts or resumes a patrol. It fires `out` at once, and `arrived` at each arrival, with the point as the value. It fires `interrupted` if the patrol is stopped, replaced, or taken over by another task or node.",
    .inputs = "start, pause",
    .outputs = "out, arrived, finished, interrupted",
    .options = GAS_ARRAY(NODE_OPTIONS),
    .run = gasi_absent_run,
    .resume = gasi_absent_resume};

static gas_status define(gas_defs *defs) {
    gas_status status = gas_define_task_kind(defs, &TASK);
    if (status == GAS_OK) status = gas_define_body(defs, &BODY);
    if (status == GAS_OK) status = gasi_define_actions(defs, &ACTIONS);
    if (status == GAS_OK) status = gas_define_node_kind(defs, &NODE);
    return status;
}

/* What it takes to say that a saved patrol has stopped. The names are those of GASI_PATROLLING. */
typedef struct lost_patrol {
    gasi_record record;
    struct {
        gas_vec3 position;
        uint32_t point;
        float rate;
    } walk;
    struct {
        uint64_t task;
    } driver;
    struct {
        uint64_t check;
        gas_vec3 goal;
        uint16_t tag;
    } move;
    float speed;
} lost_patrol;

#define OWN(member, type) GASI_PLAIN(lost_patrol, member, type)
static GASI_LAYOUT(LOST_PATROL, lost_patrol, OWN(walk.position.x, FLOAT),
                   OWN(walk.position.y, FLOAT), OWN(walk.position.z, FLOAT), OWN(walk.point, UINT),
                   OWN(walk.rate, FLOAT), OWN(driver.task, UINT),
                   GASI_SPECIAL(lost_patrol, move.check, LOCAL), OWN(move.goal.x, FLOAT),
                   OWN(move.goal.y, FLOAT), OWN(move.goal.z, FLOAT),
                   GASI_SPECIAL(lost_patrol, move.tag, TAG_ID, .flags = GASI_DERIVED),
                   OWN(speed, FLOAT));

static const gasi_list_kind LIST = {GASI_PATROLS_LIST, .row = &LOST_PATROL};

void gasi_announce_move(gas_world *world, gasi_actor *actor, gas_notice_kind kind,
                        const gasi_move_request *move) {
    const gasi_component *component = gasi_component_of(world, actor);
    const gas_target goal = {.kind = GAS_TARGET_LOCATION, .point = move->goal};
    const gas_context context = {.causer = component ? component->avatar : actor->key,
                                 .hit = &goal};
    gasi_publish(world, actor,
                 &(gas_notice){.kind = kind,
                               .tag = gasi_tag_at(world, move->tag),
                               .amount = move->speed,
                               .context = &context,
                               .task = {actor->handle, move->patrol},
                               .ticket_check = move->check});
}

static void stop_lost_patrol(gas_world *world, gasi_actor *actor, unsigned list,
                             gasi_record *record) {
    if (list != GASI_PATROLS) return;
    const lost_patrol *patrol = (lost_patrol *)record;
    if (patrol->move.check && patrol->move.tag)
        gasi_announce_move(world, actor, GAS_NOTICE_REQUEST_DROPPED,
                           &(gasi_move_request){record->serial, patrol->move.check,
                                                (double)patrol->speed * patrol->walk.rate,
                                                patrol->move.goal, patrol->move.tag});
    const gas_notice notice = {.kind = GAS_NOTICE_PATROL,
                               .reason = GAS_PATROL_STOPPED,
                               .time = world->now,
                               .actor = actor->handle,
                               .position = patrol->walk.position,
                               .value = patrol->walk.point};
    gasi_publish(world, actor, &notice);
    gasi_task *task = gasi_find(world, actor, GASI_TASKS, patrol->driver.task);
    if (task && gasi_kind_of(world, task)->desc.start == start_task)
        gasi_report_task(world, actor, task,
                         &(gas_task_result){GAS_TASK_FAILED, .index = patrol->walk.point,
                                            .value = patrol->walk.point, .notice = &notice});
}

static void perform(gas_world *world, const struct gasi_command *command) {
    (void)command;
    gasi_refuse_command(world, GAS_KIND_PATROL);
}

const gasi_module GASI_PATROLS_PLACEHOLDER = {.place = GASI_MODULE_PATROLS,
                                              .lists = &LIST,
                                              .list_count = 1,
                                              .define = define,
                                              .perform = perform,
                                              .orphaned = stop_lost_patrol};
