/* Waiting until something holds. What depends on several things is tested in the queue, not as each
 * one changes, so that it does not see the middle of a change. */
#include "abilities/tasks/tasks.h"
#include "effects/attributes.h"
#include "effects/inputs.h"
#include "world/tag_counts.h"

static gas_actor or_owner(const gas_activation *act, gas_actor actor) {
    return actor.id || !act ? actor : act->actor;
}

static void test_soon(gas_task_call *task, const gas_notice *notice) {
    (void)notice;
    gas_task_sleep(task, (gas_clock){0}, 0);
}

typedef struct tag_wait {
    gas_actor actor;
    gas_tag tag;
    bool held;
} tag_wait;

static gas_status start_tag(gas_task_call *task, const void *given) {
    const tag_wait *wait = given;
    if (!gasi_use_tag(task->world, wait->tag)) return gasi_status(task->world);
    if (gas_actor_exists(task->world, wait->actor) &&
        gas_has_tag(task->world, wait->actor, wait->tag) == wait->held)
        return gas_task_report(task, NULL);
    return gas_task_watch(task, &(gas_watch){wait->held ? GAS_ON(TAG_ADDED) : GAS_ON(TAG_REMOVED),
                                             wait->actor, .tag = wait->tag});
}

const gas_task_kind_desc GASI_TAG_TASK = {.name = "gas.tag", .start = start_tag};

gas_task gas_wait_tag_added(gas_activation *act, gas_actor actor, gas_tag tag,
                            gas_callback callback) {
    return gasi_start_built_in(act, GASI_TASK_TAG, &(tag_wait){or_owner(act, actor), tag, true},
                               callback);
}

gas_task gas_wait_tag_removed(gas_activation *act, gas_actor actor, gas_tag tag,
                              gas_callback callback) {
    return gasi_start_built_in(act, GASI_TASK_TAG, &(tag_wait){or_owner(act, actor), tag, false},
                               callback);
}

typedef struct condition_wait {
    gas_actor actor;
    gas_condition condition;
} condition_wait;

const gasi_condition_def *gasi_condition_awaited_by(const gas_world *world, const gasi_task *task) {
    const gasi_def *kind = gasi_built_in_def(world->defs, GASI_TASK_CONDITION);
    if (task->record.def != kind->id) return NULL;
    const condition_wait *wait = gasi_state_of(kind->layouts, &task->record);
    return gasi_def_of(world->defs, GAS_KIND_CONDITION, wait->condition.id);
}

void gasi_follow_awaited_inputs(gas_world *world, const gasi_task *task, bool present) {
    const gasi_condition_def *condition = gasi_condition_awaited_by(world, task);
    if (!condition) return;
    gasi_actor *const actors[GASI_SIDES] = {gasi_owner_of(world, &task->record),
                                            gasi_actor_of(world, task->watched)};
    gasi_set_following(world, condition->needs.watches, actors, GASI_TASKS, &task->record, present);
}

static bool is_for_server_to_test(const gasi_task_call *call, const gasi_scope *scope,
                                  const gas_query *condition) {
    if (!gasi_is_unknown(scope, condition->formula)) return false;
    const gasi_run *run = gasi_run_of(scope->world, call->actor, call->task);
    return !run || gasi_ability_of(scope->world, &run->record)->desc.execution != GAS_LOCAL_ONLY;
}

typedef enum prospect { IS_MET, MAY_COME_WITH_TIME, NEEDS_A_CHANGE } prospect;

static prospect prospect_of(const gasi_task_call *call) {
    gas_world *world = call->shown.world;
    const condition_wait *wait = call->shown.state;
    const gasi_condition_def *condition = gasi_condition_awaited_by(world, call->task);
    const gasi_actor *tested = gasi_actor_of(world, wait->actor);
    if (!condition || !tested) return NEEDS_A_CHANGE;
    gasi_scope scope = gasi_scope_of_actor(world, tested);
    scope.actors[GASI_SOURCE_SIDE] = call->actor;
    if (!is_for_server_to_test(call, &scope, condition->query) &&
        gasi_holds_in(&scope, tested, condition->query))
        return IS_MET;
    if (condition->needs.drifts && gasi_is_drifting(&scope, condition->query->formula))
        return MAY_COME_WITH_TIME;
    return NEEDS_A_CHANGE;
}

static void test_condition(gas_task_call *task) {
    const prospect found = prospect_of((gasi_task_call *)task);
    if (found == IS_MET) gas_task_report(task, NULL);
    if (found == MAY_COME_WITH_TIME) gas_task_sleep(task, (gas_clock){0}, GASI_DRIFT_PERIOD);
}

/* An arrival that changes nothing for it leaves its timer alone, so a copy stays an exact one. */
static bool is_undisturbed(const gasi_task_call *call) {
    const prospect found = prospect_of(call);
    if (found == MAY_COME_WITH_TIME) return call->task->wake.phase != GASI_STOPPED;
    return found == NEEDS_A_CHANGE;
}

void gasi_wake_for_input(gas_world *world, gasi_record *record, uint32_t topic) {
    gasi_task_call call = gasi_call_of(world, gasi_owner_of(world, record), (gasi_task *)record);
    if (topic != GASI_ANY_TOPIC || !is_undisturbed(&call)) test_soon(&call.shown, NULL);
}

/* No notice tells of the tags that an actor arrives with, or finds on those around it. */
static void look_again(gas_world *world, gasi_task *task) {
    if (gasi_condition_awaited_by(world, task))
        gasi_wake_for_input(world, &task->record, GASI_ANY_TOPIC);
    const gasi_actor *watched = gasi_actor_of(world, task->watched);
    if (!watched || task->record.def != gasi_built_in_def(world->defs, GASI_TASK_TAG)->id) return;
    const bool awaits_adding = gasi_set_has(&task->filter.kinds, GAS_NOTICE_TAG_ADDED);
    if (gasi_has(world, watched, task->filter.tag) != awaits_adding) return;
    gasi_task_call call = gasi_call_of(world, gasi_owner_of(world, &task->record), task);
    gas_task_report(&call.shown, NULL);
}

void gasi_adopt_waits(gas_world *world, gasi_actor *actor) {
    GASI_EACH(gasi_task, task, world, actor, GASI_TASKS)
        look_again(world, task);
    for (gasi_index_row row = {0};
         gasi_index_next(world, actor, GASI_WATCHERS, &row, UINT64_MAX);) {
        gasi_task *task = gasi_at(&world->heap, row.record);
        if (gasi_owner_of(world, &task->record) != actor) look_again(world, task);
    }
}

static gas_status start_condition(gas_task_call *task, const void *given) {
    const condition_wait *wait = given;
    if (!gasi_use_def(task->world, GAS_KIND_CONDITION, wait->condition.id))
        return gasi_status(task->world);
    *(condition_wait *)task->state = *wait;
    test_condition(task);
    return gas_task_watch(
        task, &(gas_watch){GAS_ON(TAG_ADDED) | GAS_ON(TAG_REMOVED), .actor = wait->actor});
}

const gas_task_kind_desc GASI_CONDITION_TASK = {
    .name = "gas.condition",
    .start = start_condition,
    .hear = test_soon,
    .wake = test_condition,
    .state = GAS_STATE_WITH(condition_wait, GAS_FIELD(condition_wait, actor, ACTOR),
                            GAS_FIELD(condition_wait, condition, DEFINITION))};

gas_task gas_wait_condition(gas_activation *act, gas_actor actor, gas_condition condition,
                            gas_callback callback) {
    return gasi_start_built_in(act, GASI_TASK_CONDITION,
                               &(condition_wait){or_owner(act, actor), condition}, callback);
}

typedef struct threshold {
    gas_actor actor;
    gas_attribute attribute;
    gas_attribute over; /* Zero unless it is a ratio. */
    double limit;
    gas_comparison is;
} threshold;

/* It is NaN, and so meets no limit, while the actor lacks an attribute. */
static double measure(gas_world *world, const threshold *wait) {
    const double value =
        gasi_read_attribute_input(world, &GASI_CURRENT_INPUT, wait->actor, wait->attribute);
    if (!wait->over.id) return value;
    const double over =
        gasi_read_attribute_input(world, &GASI_CURRENT_INPUT, wait->actor, wait->over);
    return gasi_operate(GASI_OP_DIVIDE, value, over, 0);
}

static void test_threshold(gas_task_call *task) {
    const threshold *wait = task->state;
    const double value = measure(task->world, wait);
    if (isfinite(value) && gasi_compare(value, wait->is, wait->limit))
        gas_task_report(task, &(gas_task_result){.value = value});
}

static void hear_threshold(gas_task_call *task, const gas_notice *notice) {
    const threshold *wait = task->state;
    if (!wait->over.id)
        test_threshold(task);
    else if (notice->attribute.id == wait->attribute.id || notice->attribute.id == wait->over.id)
        test_soon(task, notice);
}

static gas_status start_threshold(gas_task_call *task, const void *given) {
    const threshold *wait = given;
    gas_world *world = task->world;
    if ((unsigned)wait->is > GAS_NOT_EQUAL)
        return gasi_fail(world, GAS_ERROR_INVALID, "%d is not a gas_comparison", (int)wait->is);
    if (!gasi_use_number(world, wait->limit, "the limit") ||
        (gas_actor_exists(world, wait->actor) &&
         (!gasi_use_attribute(world, wait->actor, wait->attribute) ||
          (wait->over.id && !gasi_use_attribute(world, wait->actor, wait->over)))))
        return gasi_status(world);
    *(threshold *)task->state = *wait;
    test_threshold(task);
    return gas_task_watch(task,
                          &(gas_watch){GAS_ON(ATTRIBUTE_CHANGED), wait->actor,
                                       .attribute = {wait->over.id ? 0 : wait->attribute.id}});
}

const gas_task_kind_desc GASI_THRESHOLD_TASK = {
    .name = "gas.threshold",
    .start = start_threshold,
    .hear = hear_threshold,
    .wake = test_threshold,
    .state = GAS_STATE_WITH(
        threshold, GAS_FIELD(threshold, actor, ACTOR), GAS_FIELD(threshold, attribute, DEFINITION),
        GAS_FIELD(threshold, over, DEFINITION), GAS_FIELD(threshold, limit, FLOAT),
        GAS_FIELD_WITHIN(threshold, is, UINT, 0, GAS_NOT_EQUAL))};

gas_task gas_wait_threshold(gas_activation *act, gas_actor actor, gas_attribute attribute,
                            gas_comparison is, double limit, gas_callback callback) {
    return gasi_start_built_in(act, GASI_TASK_THRESHOLD,
                               &(threshold){or_owner(act, actor), attribute, {0}, limit, is},
                               callback);
}

gas_task gas_wait_ratio(gas_activation *act, gas_actor actor, gas_attribute attribute,
                        gas_attribute over, gas_comparison is, double limit,
                        gas_callback callback) {
    if (act && !gasi_use_def(act->world, GAS_KIND_ATTRIBUTE, over.id))
        return gasi_fail_to_start(act);
    return gasi_start_built_in(act, GASI_TASK_THRESHOLD,
                               &(threshold){or_owner(act, actor), attribute, over, limit, is},
                               callback);
}
