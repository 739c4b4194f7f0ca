/* Every kind of callback, each doing anything at all. */
#include "keeping.h"
#include "routines.h"
#include "space.h"
#include "waits.h"

bool is_closing(gas_world *world) {
    return ((referee *)gas_world_user(world))->closing;
}

static void meddle(gas_world *world, uint32_t one_in) {
    const uint64_t roll = roll_in(world);
    if (!is_closing(world) && ONE_IN(one_in)) make_move(world, FRESH);
}

/* ---- Rules. Their calls that would change the world must all be refused. ---- */

static uint64_t roll_for(gas_rule *rule) {
    return (uint64_t)(gas_rule_random(rule) * 1e15);
}

static double compute(gas_rule *rule) {
    const uint64_t roll = (uint64_t)gas_now(rule->world) + rule->stacks;
    if (ONE_IN(8)) make_move(rule->world, FRESH);
    return gas_rule_input(rule, 0) / 16 + DIE(3);
}

static bool test(gas_rule *rule) {
    return !gas_has_tag(rule->world, rule->target, gas_rule_uses(rule, 0)->tag);
}

static void emit(gas_rule *rule) {
    gas_world *world = rule->world;
    const uint64_t roll = roll_for(rule);
    const uint32_t move = DIE(10);
    if (move <= 1) gas_emit(rule, ANY_ACTOR, ANY(gas_attribute, ATTRIBUTE), GAS_ADD, DIE(9) - 4.0);
    if (move == 2)
        gas_emit_event(rule, ANY_ACTOR, &(gas_event){ANY_TAG, .instigator = rule->source});
    if (move == 3 && ONE_IN(2)) gas_emit_effect(rule, ANY_ACTOR, ANY(gas_effect, EFFECT));
    if (move == 4) make_move(world, FRESH);
}

static void intercept(gas_rule *rule) {
    gas_world *world = rule->world;
    const uint64_t roll = roll_for(rule);
    const uint32_t move = DIE(10);
    if (rule->state) ++((cargo *)rule->state)->weight;
    if (move <= 2 && rule->change_count) rule->changes[DIE(rule->change_count)].amount /= 2;
    if (move == 3) gas_rule_block(rule);
    if (move == 4) gas_rule_redirect(rule, ANY_ACTOR);
    if (move == 5) gas_rule_spend(rule, 1);
    if (move == 6 && rule->duration > 0) rule->duration /= 2;
    if (move == 7) emit(rule);
}

static void ask_host(gas_world *world, gas_vec3 centre, float radius, gas_hits *hits, void *user) {
    (void)radius, (void)user;
    const uint64_t roll = (uint64_t)gas_now(world);
    for (uint64_t key = 1 + DIE(KEYS); key <= KEYS; key += 2)
        gas_add_hit(hits, &(gas_target){gas_actor_find(world, key),
                                        .point = {centre.x + (float)DIE(5), 0, 0}});
}

static void note_error(gas_world *world, const gas_error *error, void *user) {
    (void)user;
    if (error->status == GAS_ERROR_RUNAWAY && strstr(error->message, "kept switching"))
        ((referee *)gas_world_user(world))->has_held = true;
}

gas_world *open_world(const gas_defs *defs, referee *user, gas_world_desc desc) {
    desc.user = user;
    desc.on_error = note_error;
    desc.audit_changes = true;
    desc.max_chain_depth = 10;
    desc.max_chain_count = 150;
    gas_world *world = gas_world_create(defs, &desc, NULL);
    gas_physics physics = {.overlap = ask_host};
    choose_physics(defs, &physics);
    if (world) gas_set_physics(world, &physics);
    return world;
}

/* ---- A kind of task ---- */

static gas_status start_errand(gas_task_call *task, const void *arguments) {
    gas_world *world = task->world;
    const uint64_t roll = *(const uint64_t *)arguments;
    *(cargo *)task->state = (cargo){(int32_t)DIE(4), ANY_ACTOR};
    if (ONE_IN(2)) gas_task_watch(task, &(gas_watch){FRESH, ANY_ACTOR, .as_source = ONE_IN(4)});
    if (ONE_IN(4)) gas_task_request(task, ANY_TAG, 1, NULL);
    return gas_task_sleep(task, (gas_clock){ONE_IN(4) ? any_def(world, GAS_KIND_CLOCK, FRESH) : 0},
                          DIE(5) * GAS_SECOND / 10);
}

static gas_status start_errand_for_content(gas_task_call *task, gas_action *action) {
    const uint64_t roll = mix(roll_in(task->world) + (gas_action_read(action, 0).number > 0));
    return start_errand(task, &roll);
}

static void wake_errand(gas_task_call *task) {
    meddle(task->world, 2);
    const bool more = ((cargo *)task->state)->weight-- > 0;
    if (more) gas_task_sleep(task, (gas_clock){0}, GAS_SECOND / 7);
    gas_task_report(task, &(gas_task_result){.status = more ? GAS_TASK_FIRED : GAS_TASK_COMPLETED});
}

static void tick_errand(gas_task_call *task, gas_time step) {
    (void)step;
    meddle(task->world, 8);
}

static void clean_up_errand(gas_task_call *task, gas_task_status status) {
    (void)status;
    meddle(task->world, 3);
}

/* ---- Abilities ---- */

static void go_on(gas_activation *act, const gas_task_result *result);

static void give_up(gas_activation *act, const gas_task_result *result) {
    (void)result;
    meddle(act->world, 2);
    gas_end_cancelled(act);
}

static gas_task wait_for_state(gas_activation *act, gas_callback then, uint64_t roll) {
    gas_world *world = act->world;
    const gas_actor actor = ANY_ACTOR;
    const gas_active_effect effect =
        gas_next_effect(world, actor, NULL, (gas_active_effect){{0}, 0});
    switch (DIE(8)) {
    case 0:
        return gas_wait_tag_added(act, actor, ANY_TAG, then);
    case 1:
        return gas_wait_tag_removed(act, actor, ANY_TAG, then);
    case 2:
        return gas_wait_condition(act, actor, ANY(gas_condition, CONDITION), then);
    case 3:
        return gas_wait_threshold(act, actor, ANY(gas_attribute, ATTRIBUTE), DIE(4), DIE(99), then);
    case 4:
        return gas_wait_ratio(act, actor, ANY(gas_attribute, ATTRIBUTE),
                              ANY(gas_attribute, ATTRIBUTE), DIE(4), 0.9, then);
    case 5:
        return gas_wait_stack_change(act, effect, then);
    default:
        return gas_wait_for(
            act,
            &(gas_watch){FRESH & FRESH, actor, ONE_IN(2) ? ANY_TAG : (gas_tag){0},
                         .effect = {ONE_IN(4) ? any_def(world, GAS_KIND_EFFECT, FRESH) : 0},
                         .as_source = ONE_IN(4), .repeat = ONE_IN(8)},
            then);
    }
}

gas_task wait_for_anything(gas_activation *act, uint64_t roll) {
    static const gas_callback CALLBACKS[] = {go_on, go_on, go_on, give_up, GAS_THEN_END, NULL};
    gas_world *world = act->world;
    const gas_callback then = ONE_OF(CALLBACKS);
    ((referee *)gas_world_user(world))->operations++;
    switch (DIE(19)) {
    case 0:
        return gas_wait_repeat(act, GAS_SECONDS(0.15), ONE_IN(3) ? GAS_ENDLESS : 1 + DIE(2), then);
    case 1:
        return gas_wait_ticks(act, ONE_IN(4) ? then : NULL);
    case 2:
        return ONE_IN(2) ? gas_wait_press(act, then) : gas_wait_release(act, then);
    case 3:
        return gas_wait_input(act, ANY(gas_input, INPUT), then);
    case 4:
        return gas_wait_request(act, ANY_TAG, 1,
                                ONE_IN(2) ? &(gas_target){.actor = act->target} : NULL, then);
    case 5:
        return gas_wait_targets(act, &(gas_targeting){DIE(4), 9, 4, .limit = DIE(3)}, DIE(3), then);
    case 6:
        return gas_wait_clock(act, ANY(gas_clock, CLOCK), GAS_SECOND, then);
    case 7:
    case 8:
        return gas_start_task(act, gas_uses(act, 0)->task, &(uint64_t){FRESH}, then);
    case 9:
    case 10:
        return gas_wait_delay(act, GAS_SECONDS(0.1) * DIE(6), then);
    case 13:
        return wait_for_sequence(act, then, FRESH);
    case 11:
        return wait_for_patrol(act, then, FRESH);
    case 12:
        return wait_for_montage(act, then, FRESH);
    default:
        return wait_for_state(act, then, FRESH);
    }
}

void use_run(gas_activation *act, uint64_t roll) {
    gas_world *world = act->world;
    const uint32_t move = DIE(14);
    ((referee *)gas_world_user(world))->operations++;
    if (move == 0) gas_commit(act);
    if (move == 1 || move == 2) gas_apply_for_run(act, ANY_ACTOR, ANY(gas_effect, EFFECT));
    if (move == 3) gas_apply_to_targets(act, ANY(gas_effect, EFFECT));
    if (move == 4)
        gas_keep_applied(
            act, ANY(gas_effect, EFFECT),
            gas_find_targets(act, &(gas_targeting){GAS_SHAPE_SPHERE_AT_OWNER, .radius = 3}));
    if (move == 5) gas_set_cancellable(act, !ONE_IN(3));
    if (move == 6) gas_send_to(act, act->target, ANY_TAG, 1);
    if (move == 7) gas_execute_cue_on(act, act->actor, ANY_TAG, (double)gas_owner_avatar(act));
    if (move == 8) gas_cancel_task(act, gas_next_task(world, ANY_ACTOR, (gas_task){{0}, 0}));
    if (move == 9 && gas_trigger_event(act))
        gas_send_event(world, ANY_ACTOR, gas_trigger_event(act));
    if (move == 10 && act->state) *(cargo *)act->state = (cargo){(int32_t)DIE(9), act->target};
    if (move == 11 && act->state) gas_add_tag(world, ((cargo *)act->state)->owner, ANY_TAG);
}

static void go_on(gas_activation *act, const gas_task_result *result) {
    (void)result;
    const uint64_t roll = roll_in(act->world);
    if (is_closing(act->world)) return;
    meddle(act->world, 2);
    use_run(act, FRESH);
    if (ONE_IN(4)) gas_end(act);
    const gas_task first = wait_for_anything(act, FRESH);
    if (!ONE_IN(4)) gas_with_timeout(act, first, GAS_SECONDS(0.15) * DIE(6));
    if (!ONE_IN(3)) return;
    const gas_task both[] = {first, wait_for_anything(act, FRESH)};
    (ONE_IN(2) ? gas_wait_first : gas_wait_all)(act, both, COUNT(both), GAS_THEN_END);
}

static void begin(gas_activation *act) {
    go_on(act, NULL);
}

static void finish(gas_activation *act, gas_end_reason reason) {
    (void)reason;
    if (!is_closing(act->world)) use_run(act, roll_in(act->world));
    meddle(act->world, 3);
}

static bool can_go(gas_activation *act) {
    const uint64_t roll = (uint64_t)gas_now(act->world) + act->spec.serial;
    if (ONE_IN(8)) gas_commit(act);
    if (ONE_IN(8)) gas_wait_delay(act, 1, NULL);
    if (ONE_IN(8)) make_move(act->world, FRESH);
    return !ONE_IN(10);
}

static void hear(gas_world *world, const gas_notice *notice, void *user) {
    (void)notice, (void)user;
    meddle(world, 6);
}

static void obey(gas_world *world, gas_actor actor, const void *data, void *user) {
    (void)user;
    const uint64_t roll = *(const uint64_t *)data;
    if (!actor.id && !gas_actor_find(world, 1 + roll % KEYS).id)
        spawn_actor(world, 1 + roll % KEYS, FRESH);
    else
        make_move(world, FRESH);
}

static void define_rules(gas_defs *defs, gas_state_desc state) {
    gas_define_function(
        defs, &(gas_function_desc){"Compute", compute,
                                   .inputs = GAS_INPUTS(GAS_ATTRIBUTE("Mana", .snapshot = true))});
    gas_define_function(defs, &(gas_function_desc){"Test", .test = test, .uses = "E"});
    gas_define_function(defs, &(gas_function_desc){"Execute", .run = emit});
    gas_define_function(defs, &(gas_function_desc){"Hook", .run = emit});
    gas_define_function(defs, &(gas_function_desc){"Guard", .run = intercept});
    gas_define_function(defs, &(gas_function_desc){"Shield", .run = intercept, .each_change = true,
                                                   .state = state});
}

void define_code(gas_defs *defs, uint64_t seed, unsigned patch) {
    static const gas_field FIELDS[] = {GAS_FIELD(cargo, weight, INT),
                                       GAS_FIELD(cargo, owner, ACTOR)};
    static const char *const CALLBACK_NAMES[] = {"go_on, give_up", "go_on, give_up",
                                                 "go_on, surrender", "carry_on, give_up"};
    const gas_state_desc state = {sizeof(cargo), GAS_ARRAY(FIELDS), NULL};
    uint64_t roll = mix(seed) + patch;
    define_rules(defs, state);
    gas_task_kind_desc errand = {
        "Errand",        state,
        start_errand,    NULL,
        wake_errand,     ONE_IN(2) ? tick_errand : NULL,
        clean_up_errand, .options = GAS_ACTION_OPTIONS({"haste", GAS_TYPE_FLOAT})};
    if (seed >= FIRST_SEED_WITH_WAITS)
        errand.start_action = start_errand_for_content;
    else
        errand.options.count = 0;
    gas_define_task_kind(defs, &errand);
    gas_body_desc body = {
        "Wild",
        .uses = "Errand",
        .activate = begin,
        .end = finish,
        .can_activate = can_go,
        .callbacks = {CALLBACK_NAMES[patch % 4], GAS_LIST(gas_callback, go_on, give_up)}};
    if (seed >= FIRST_SEED_WITH_ROUTINES) {
        body.activate = NULL;
        body.routine = WANDER;
    }
    gas_define_body(defs, &body);
    body.name = "WildWithState";
    body.state = state;
    gas_define_body(defs, &body);
    if (patch % 4 == 3) gas_define_redirect(defs, "go_on", "carry_on");
    define_gauge(defs);
    gas_define_store(defs, &(gas_store_desc){"Cargo", state, ONE_IN(8)});
    gas_define_store(defs,
                     &(gas_store_desc){"Table",
                                       GAS_STATE_WITH(table, GAS_FIELD(table, roll, UINT),
                                                      GAS_ARRAY_FIELD(table, actors, ACTOR),
                                                      GAS_ARRAY_FIELD(table, instances, INSTANCE)),
                                       true});
    gas_define_command(
        defs,
        &(gas_command_desc){
            "Obey",
            {sizeof roll, GAS_LIST(gas_field, {"roll", GAS_FIELD_UINT, .size = sizeof roll}), NULL},
            obey,
            .from_clients = true});
    gas_define_listener(
        defs, &(gas_listener_desc){"Ear", FRESH | GAS_ON(EVENT), hear, .every_actor = ONE_IN(8)});
    gas_define_listener(defs, &(gas_listener_desc){"Eye", FRESH | GAS_ON(TAG_COUNT), hear,
                                                   .tag = "A", .as_source = ONE_IN(2)});
}
