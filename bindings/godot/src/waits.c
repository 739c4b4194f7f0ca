/* What a GasAbility can wait for. A script knows a wait by its serial, an int that is state too. */
#include "scripts.h"

/* A wait that is about to start. */
typedef struct waiting {
    gd_world *world;
    gas_activation *act;
    size_t then;
    bool is_good;
} waiting;

static waiting begin(gd_ability *self, value then) {
    const script_call *call = use_call(self);
    if (!call) return (waiting){0};
    waiting wait = {call->world, call->act, 0, false};
    wait.is_good = find_continuation(self, then, &wait.then);
    return wait;
}

/* These give zero, and spoil the wait, for what is not there. */

static gas_tag tag_to_await(waiting *wait, string_name wanted) {
    const gas_tag found = wait->is_good ? find_tag(wait->world, wanted) : (gas_tag){0};
    wait->is_good = found.id;
    return found;
}

static uint64_t id_to_await(waiting *wait, gas_kind kind, string_name wanted) {
    const uint64_t found = wait->is_good ? find_id(wait->world, kind, wanted) : 0;
    wait->is_good = found;
    return found;
}

static gas_actor actor_to_await(waiting *wait, value given) {
    gas_actor found = {0};
    wait->is_good = wait->is_good && read_actor(wait->world, given, &found);
    return found;
}

/* As in C, a wait that cannot start ends its run, so that nothing is left hanging. */
static int64_t give_up(const waiting *wait) {
    if (wait->act) gas_end_cancelled(wait->act);
    return 0;
}

static int64_t go_on(const waiting *wait, gas_task task) {
    return task.serial ? (int64_t)gas_continue_at(wait->act, task, wait->then).serial : 0;
}

/* The task is started only if all is well. */
#define START(wait, task) ((wait).is_good ? go_on(&(wait), task) : give_up(&(wait)))

/* A length past the longest is for ever. */
static gas_time length_of(double seconds) {
    return gas_seconds_clamped(seconds);
}

/* ---- Time ---- */

/** func GasAbility.wait(seconds: float, then: Callable = Callable()) -> int
 * Goes on after that long on its owner's clock. A cast bar shows it; see
 * [method GasActor.get_cast_progress]. Like every wait, it gives a number for
 * [method set_timeout], [method cancel_wait] and [method wait_first], or 0 if it cannot start,
 * which ends the run. With [constant @GDScript.INF] it only keeps the run going. */
int64_t ability_wait(gd_ability *self, double seconds, value then) {
    const waiting wait = begin(self, then);
    if (wait.is_good && seconds > gas_to_seconds(GAS_TIME_MAX))
        return go_on(&wait,
                     gas_wait_for(wait.act, &(gas_watch){.kinds = GAS_ON(ACTOR_CREATED)}, NULL));
    return START(wait, gas_wait_delay(wait.act, length_of(seconds), NULL));
}

/** func GasAbility.wait_repeat(interval: float, count: int, then: Callable = Callable()) -> int
 * Goes on after each interval, [param count] times or, with -1, until the run ends.
 * [member GasResult.index] counts them. */
int64_t ability_wait_repeat(gd_ability *self, double interval, int64_t count, value then) {
    waiting wait = begin(self, then);
    if (wait.is_good && (count < -1 || count >= GAS_ENDLESS))
        wait.is_good = fail(wait.world, "wait_repeat needs a count that is above 0, or is -1");
    return START(wait, gas_wait_repeat(wait.act, length_of(interval), (uint32_t)count, NULL));
}

/** func GasAbility.wait_ticks(then: Callable) -> int
 * Goes on after each step of the world. [member GasResult.time] is its length. */
int64_t ability_wait_ticks(gd_ability *self, value then) {
    const waiting wait = begin(self, then);
    return START(wait, gas_wait_ticks(wait.act, NULL));
}

/** func GasAbility.wait_clock(clock: StringName, units: float, then: Callable = Callable()) -> int
 * Waits on a clock that content names; see [method GasWorld.advance_clock]. */
int64_t ability_wait_clock(gd_ability *self, string_name clock, double units, value then) {
    waiting wait = begin(self, then);
    const gas_clock found = {id_to_await(&wait, GAS_KIND_CLOCK, clock)};
    return START(wait, gas_wait_clock(wait.act, found, length_of(units), NULL));
}

/* ---- Input ---- */

/** func GasAbility.wait_press(then: Callable = Callable()) -> int
 * Waits for its own input to be pressed again. */
int64_t ability_wait_press(gd_ability *self, value then) {
    const waiting wait = begin(self, then);
    return START(wait, gas_wait_press(wait.act, NULL));
}

/** func GasAbility.wait_release(then: Callable = Callable()) -> int
 * Waits for its own input to be let go. [member GasResult.time] is how long it was held. */
int64_t ability_wait_release(gd_ability *self, value then) {
    const waiting wait = begin(self, then);
    return START(wait, gas_wait_release(wait.act, NULL));
}

/** func GasAbility.wait_input(input: StringName, then: Callable = Callable()) -> int
 * Waits for a press of another input, such as [code]Confirm[/code]. */
int64_t ability_wait_input(gd_ability *self, string_name input, value then) {
    waiting wait = begin(self, then);
    const gas_input found = {id_to_await(&wait, GAS_KIND_INPUT, input)};
    return START(wait, gas_wait_input(wait.act, found, NULL));
}

/* ---- What happens to actors ---- */

/** func GasAbility.wait_event(tag: StringName, then: Callable = Callable()) -> int
 * Waits for its owner to get that event, or one below it. [member GasResult.value] is its
 * magnitude. */
int64_t ability_wait_event(gd_ability *self, string_name tag, value then) {
    waiting wait = begin(self, then);
    const gas_tag found = tag_to_await(&wait, tag);
    return START(wait, gas_wait_event(wait.act, found, NULL));
}

/** func GasAbility.wait_tag_added(tag: StringName, then: Callable = Callable(),
 * actor: Variant = null) -> int
 * Waits until [param actor], by default its owner, has the tag. It may already. */
int64_t ability_wait_tag_added(gd_ability *self, string_name tag, value then, value actor) {
    waiting wait = begin(self, then);
    const gas_tag found = tag_to_await(&wait, tag);
    const gas_actor watched = actor_to_await(&wait, actor);
    return START(wait, gas_wait_tag_added(wait.act, watched, found, NULL));
}

/** func GasAbility.wait_tag_removed(tag: StringName, then: Callable = Callable(),
 * actor: Variant = null) -> int
 * Waits until [param actor], by default its owner, lacks the tag. */
int64_t ability_wait_tag_removed(gd_ability *self, string_name tag, value then, value actor) {
    waiting wait = begin(self, then);
    const gas_tag found = tag_to_await(&wait, tag);
    const gas_actor watched = actor_to_await(&wait, actor);
    return START(wait, gas_wait_tag_removed(wait.act, watched, found, NULL));
}

/** func GasAbility.wait_condition(condition: StringName, then: Callable = Callable(),
 * actor: Variant = null) -> int
 * Waits until [param actor], by default its owner, meets a condition that content names, such as
 * having less than a third of its health. */
int64_t ability_wait_condition(gd_ability *self, string_name condition, value then, value actor) {
    waiting wait = begin(self, then);
    const gas_condition found = {id_to_await(&wait, GAS_KIND_CONDITION, condition)};
    const gas_actor watched = actor_to_await(&wait, actor);
    return START(wait, gas_wait_condition(wait.act, watched, found, NULL));
}

/** func GasAbility.wait_attribute_change(attribute: StringName, then: Callable,
 * actor: Variant = null) -> int
 * Goes on at each change. [member GasResult.value] is the new value. */
int64_t ability_wait_attribute_change(gd_ability *self, string_name attribute, value then,
                                      value actor) {
    waiting wait = begin(self, then);
    const gas_attribute found = {id_to_await(&wait, GAS_KIND_ATTRIBUTE, attribute)};
    const gas_actor watched = actor_to_await(&wait, actor);
    return START(wait, gas_wait_attribute_change(wait.act, watched, found, NULL));
}

/** func GasAbility.wait_hit(role: Gas.HitRole, then: Callable, actor: Variant = null) -> int
 * Goes on at each such hit. [member GasResult.value] is what it has dealt. */
int64_t ability_wait_hit(gd_ability *self, int64_t role, value then, value actor) {
    waiting wait = begin(self, then);
    const gas_actor watched = actor_to_await(&wait, actor);
    return START(wait, gas_wait_hit(wait.act, watched, (gas_hit_role)role, NULL));
}

/** func GasAbility.wait_request(what: StringName, then: Callable = Callable(), amount: float = 0,
 * target: Variant = null) -> int
 * Asks the game to do something slow, such as to jump or to find a path, through
 * [signal GasActor.requested], and waits for the answer. [param what] is a tag. */
int64_t ability_wait_request(gd_ability *self, string_name what, value then, double amount,
                             value target) {
    waiting wait = begin(self, then);
    const gas_tag found = tag_to_await(&wait, what);
    gas_targets given = {0};
    wait.is_good = wait.is_good && read_targets(wait.world, target, &given);
    return START(wait,
                 gas_wait_request(wait.act, found, amount, given.count ? given.items : NULL, NULL));
}

/* ---- Waits that have started ---- */

static gas_task task_of(const gas_activation *act, int64_t serial) {
    return (gas_task){act->actor, (uint64_t)serial};
}

static int64_t wait_for_group(gd_ability *self, value waits, value then,
                              gas_task (*start)(gas_activation *, const gas_task *, size_t,
                                                gas_callback)) {
    const waiting wait = begin(self, then);
    const size_t count = wait.is_good ? count_of(waits) : 0;
    gas_task *tasks = scratch(count, sizeof *tasks);
    for (size_t i = 0; i < count; i++)
        tasks[i] = task_of(wait.act, as_int(item_of(waits, i)));
    return START(wait, start(wait.act, tasks, count, NULL));
}

/** func GasAbility.wait_first(waits: PackedInt64Array, then: Callable = Callable()) -> int
 * Goes on when the first of them ends, and cancels the rest. [member GasResult.index] says which.
 */
int64_t ability_wait_first(gd_ability *self, value waits, value then) {
    return wait_for_group(self, waits, then, gas_wait_first);
}

/** func GasAbility.wait_all(waits: PackedInt64Array, then: Callable = Callable()) -> int
 * Goes on when they have all completed, or as soon as one has failed. */
int64_t ability_wait_all(gd_ability *self, value waits, value then) {
    return wait_for_group(self, waits, then, gas_wait_all);
}

/** func GasAbility.set_timeout(wait: int, seconds: float) -> int
 * Ends that wait after so long, with [constant Gas.TASK_TIMED_OUT]. It gives [param wait] back:
 * [code]set_timeout(wait_press(on_press), 0.4)[/code]. */
int64_t ability_set_timeout(gd_ability *self, int64_t wait, double seconds) {
    const script_call *call = use_call(self);
    if (!call || !wait) return 0;
    return (int64_t)gas_with_timeout(call->act, task_of(call->act, wait), length_of(seconds))
        .serial;
}

/** func GasAbility.cancel_wait(wait: int)
 * Its method is not called again. For one that has ended this does nothing. */
void ability_cancel_wait(gd_ability *self, int64_t wait) {
    const script_call *call = use_call(self);
    const gas_task task = call ? task_of(call->act, wait) : (gas_task){{0}, 0};
    gas_task_info info;
    /* Another run's would be left waiting for nothing, with no call in which to end. */
    if (call && gas_task_exists(call->act->world, task) &&
        gas_read_task(call->act->world, task, &info) == GAS_OK &&
        info.run.serial == call->act->run.serial)
        gas_cancel_task(call->act, task);
}
