/* Waiting for time to pass. */
#include "abilities/tasks/tasks.h"

typedef struct delay {
    gas_clock clock;
    gas_time length;
} delay;

static gas_status start_delay(gas_task_call *task, const void *given) {
    const delay *arguments = given;
    if (arguments->length) return gas_task_sleep(task, arguments->clock, arguments->length);
    return gasi_use_def_or_none(task->world, GAS_KIND_CLOCK, arguments->clock.id)
               ? gas_task_report(task, NULL)
               : gasi_status(task->world);
}

const gas_task_kind_desc GASI_DELAY_TASK = {.name = "gas.delay", .start = start_delay};

gas_task gas_wait_delay(gas_activation *act, gas_time length, gas_callback callback) {
    return gasi_start_built_in(act, GASI_TASK_DELAY, &(delay){{0}, length}, callback);
}

gas_task gas_wait_clock(gas_activation *act, gas_clock clock, gas_time length,
                        gas_callback callback) {
    if (act && !gasi_use_def(act->world, GAS_KIND_CLOCK, clock.id)) return gasi_fail_to_start(act);
    return gasi_start_built_in(act, GASI_TASK_DELAY, &(delay){clock, length}, callback);
}

typedef struct repeat {
    gas_time interval;
    uint64_t done;
    uint32_t count; /* Once it has started, 0 is for ever. */
} repeat;

static gas_status start_repeat(gas_task_call *task, const void *given) {
    const repeat *arguments = given;
    if (arguments->interval >= 0 && arguments->interval < GAS_MILLISECOND)
        return gasi_fail(task->world, GAS_ERROR_BAD_NUMBER, "the interval is under 1 ms");
    if (!arguments->count)
        return gasi_fail(task->world, GAS_ERROR_BAD_NUMBER,
                         "the count is 0; to repeat for ever, give GAS_ENDLESS");
    *(repeat *)task->state =
        (repeat){arguments->interval, 0, arguments->count == GAS_ENDLESS ? 0 : arguments->count};
    return gas_task_sleep(task, (gas_clock){0}, arguments->interval);
}

/* It counts from when it was due, so that a fast clock does not make it drift. */
static void wake_repeat(gas_task_call *task) {
    const gasi_task_call *call = (gasi_task_call *)task;
    repeat *state = task->state;
    const bool last = ++state->done == state->count;
    gas_task_sleep(task, (gas_clock){0},
                   state->interval -
                       (gasi_clock_now(task->world, call->actor, 0) - call->task->wake.due));
    gas_task_result result = {GAS_TASK_FIRED, .index = (size_t)(state->done - 1)};
    /* An action's `steps` are for firings, and so would miss the last. */
    if (!last || gasi_is_task_of_action(task->world, call->actor, call->task))
        gas_task_report(task, &result);
    result.status = GAS_TASK_COMPLETED;
    if (last) gas_task_report(task, &result);
}

void gasi_make_next_repeat_last(void *state) {
    repeat *task = state;
    *task = (repeat){task->interval, .count = 1};
}

gas_time gasi_repeat_goes_on_for(const void *state) {
    const repeat *task = state;
    if (task->done >= task->count) return GAS_FOREVER;
    const gas_time firings = (gas_time)(task->count - task->done - 1);
    return firings > GAS_TIME_MAX / task->interval ? GAS_TIME_MAX : firings * task->interval;
}

const gas_task_kind_desc GASI_REPEAT_TASK = {
    .name = "gas.repeat",
    .start = start_repeat,
    .wake = wake_repeat,
    .state = GAS_STATE_WITH(repeat,
                            GAS_FIELD_WITHIN(repeat, interval, TIME, GAS_MILLISECOND, GAS_TIME_MAX),
                            GAS_FIELD(repeat, done, UINT), GAS_FIELD(repeat, count, UINT))};

gas_task gas_wait_repeat(gas_activation *act, gas_time interval, uint32_t count,
                         gas_callback callback) {
    return gasi_start_built_in(act, GASI_TASK_REPEAT, &(repeat){interval, 0, count}, callback);
}

static void tick(gas_task_call *task, gas_time step) {
    gas_task_report(task, &(gas_task_result){GAS_TASK_FIRED, .time = step});
}

const gas_task_kind_desc GASI_TICKS_TASK = {.name = "gas.ticks", .tick = tick};

gas_task gas_wait_ticks(gas_activation *act, gas_callback callback) {
    return gasi_start_built_in(act, GASI_TASK_TICKS, NULL, callback);
}
