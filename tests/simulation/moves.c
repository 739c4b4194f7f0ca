/* Random calls of the API. */
#include "formulas.h"
#include "space.h"
#include "spawning.h"
#include "teams.h"

#include <math.h>

static gas_store table_store(gas_world *world) {
    return gas_find_store(gas_world_defs(world), "Table", NULL);
}

static const table *read_table(gas_world *world) {
    static const table NONE;
    const table *found = gas_store_read(world, (gas_actor){0}, table_store(world));
    return found ? found : &NONE;
}

uint64_t roll_in(gas_world *world) {
    table *dice = gas_store_edit(world, (gas_actor){0}, table_store(world));
    return dice ? mix(++dice->roll) : 0;
}

uint64_t any_def(gas_world *world, gas_kind kind, uint64_t roll) {
    const size_t count = gas_defs_count(gas_world_defs(world), kind);
    return ONE_IN(200) || !count ? 0 : gas_defs_at(gas_world_defs(world), kind, DIE(count));
}

gas_tag any_tag(gas_world *world, uint64_t roll) {
    const gas_tag_table *tags = gas_defs_tags(gas_world_defs(world));
    return gas_tag_table_at(tags, ONE_IN(8) ? DIE(gas_tag_table_count(tags) + 1) : DIE(11));
}

gas_actor any_actor(gas_world *world, uint64_t roll) {
    return ONE_IN(12) ? ONE_OF(read_table(world)->actors) : gas_actor_find(world, 1 + DIE(KEYS));
}

static double any_number(uint64_t roll) {
    static const double ODD[] = {0, -1, 1e300, -1e300, 1e-300, NAN, INFINITY};
    return ONE_IN(40) ? ONE_OF(ODD) : DIE(40) * 0.125;
}

static gas_time any_time(uint64_t roll) {
    static const gas_time ODD[] = {0, 1, GAS_FOREVER, GAS_TIME_MAX, -GAS_SECOND, INT64_MIN};
    return ONE_IN(20) ? ONE_OF(ODD) : DIE(20) * GAS_SECOND / 20;
}

static gas_target any_target(gas_world *world, uint64_t roll) {
    return (gas_target){
        ANY_ACTOR, DIE(3), DIE(4), {(float)DIE(9), (float)DIE(9) / 3, 0}, {0, 0, 1}};
}

/* Puts one of the actor's instances of that type in `handle`, or else any handle that was kept. */
#define INSTANCE(type, handle, next)                                                               \
    type handle = {{0}, 0};                                                                        \
    for (uint32_t left = 1 + DIE(3); left-- && (next).serial;)                                     \
        (handle) = next;                                                                           \
    if (ONE_IN(8)) memcpy(&(handle), &ONE_OF(read_table(world)->instances), sizeof(handle))

static void keep(gas_world *world, uint64_t roll, gas_actor actor, uint64_t serial) {
    table *kept = gas_store_edit(world, (gas_actor){0}, table_store(world));
    if (kept && serial) ONE_OF(kept->instances) = (gas_task){actor, serial};
    if (kept && !serial) ONE_OF(kept->actors) = actor;
}

void spawn_actor(gas_world *world, uint64_t key, uint64_t roll) {
    const gas_actor actor = gas_actor_create(world, key);
    for (size_t i = 0; i < gas_defs_count(gas_world_defs(world), GAS_KIND_ATTRIBUTE_SET); i++)
        gas_add_attributes(
            world, actor,
            (gas_attribute_set){gas_defs_at(gas_world_defs(world), GAS_KIND_ATTRIBUTE_SET, i)});
    gas_grant(world, actor, ANY(gas_ability, ABILITY), NULL);
    gas_grant(world, actor, ANY(gas_ability, ABILITY), NULL);
    keep(world, FRESH, actor, 0);
}

/* What a descriptor may point to. */
typedef struct extras {
    gas_target targets[2];
    cargo data;
    gas_context context;
    gas_tag_container tags;
    gas_caller_value caller;
} extras;

static void make_extras(gas_world *world, uint64_t roll, extras *e) {
    *e = (extras){{any_target(world, FRESH), any_target(world, FRESH)},
                  {(int32_t)DIE(9) - 4, ANY_ACTOR},
                  {ANY_ACTOR, DIE(3), ONE_IN(2) ? e->targets : NULL, ONE_IN(2) ? &e->data : NULL},
                  .caller = {gas_find_tag(gas_world_defs(world), "C", NULL), any_number(FRESH)}};
    gas_tags_add(gas_defs_tags(gas_world_defs(world)), &e->tags, ANY_TAG);
}

static void apply_effect(gas_world *world, gas_actor actor, uint64_t roll) {
    extras e;
    make_extras(world, FRESH, &e);
    const gas_apply_desc desc = {ANY_ACTOR,
                                 any_number(FRESH),
                                 false,
                                 DIE(3),
                                 {&e.caller, !ONE_IN(5), 0},
                                 ONE_IN(5) ? &e.tags : NULL,
                                 ONE_IN(10) ? any_time(FRESH) : 0,
                                 {ONE_IN(5) ? any_def(world, GAS_KIND_ABILITY, FRESH) : 0},
                                 ONE_IN(4) ? &e.context : NULL};
    gas_outcome result;
    if (ONE_IN(12)) {
        gas_make_effect_spec(world, ONE_IN(4) ? (gas_actor){0} : actor, ANY(gas_effect, EFFECT),
                             &desc);
    } else if (gas_apply(world, actor, ANY(gas_effect, EFFECT), &desc, &result) == GAS_OK &&
               ONE_IN(4)) {
        keep(world, FRESH, result.active_effect.actor, result.active_effect.serial);
    }
}

static void change_effect(gas_world *world, gas_actor actor, uint64_t roll) {
    INSTANCE(gas_active_effect, effect, gas_next_effect(world, actor, NULL, effect));
    const gas_actor owner = ONE_IN(4) ? (gas_actor){0} : actor;
    INSTANCE(gas_effect_spec, spec, gas_next_effect_spec(world, owner, spec));
    const uint32_t move = DIE(12);
    if (move <= 1) gas_remove_effect(world, effect);
    if (move == 2) gas_remove_stacks(world, effect, DIE(3));
    if (move == 3) gas_set_time_left(world, effect, any_time(FRESH));
    if (move == 4) gas_shift_time_left(world, effect, any_time(FRESH) / 2 - GAS_SECOND / 4);
    if (move == 5) gas_set_effect_level(world, effect, any_number(FRESH));
    if (move == 6)
        gas_remove_effects(world, actor,
                           ONE_IN(3) ? NULL : &(gas_effect_filter){ANY(gas_effect, EFFECT)});
    if (move == 7) gas_apply_effect_spec(world, ANY_ACTOR, spec, NULL, NULL);
    if (move == 8) gas_clone_effect_spec(world, ANY_ACTOR, spec, ANY_ACTOR);
    if (move >= 9) gas_release_effect_spec(world, spec);
}

static void change_grants(gas_world *world, gas_actor actor, uint64_t roll) {
    INSTANCE(gas_ability_spec, spec, gas_next_spec(world, actor, (gas_ability){0}, spec));
    INSTANCE(gas_granted_set, set, gas_next_granted_set(world, actor, (gas_ability_set){0}, set));
    INSTANCE(gas_run, run, gas_next_run(world, actor, (gas_ability){0}, run));
    extras e;
    make_extras(world, FRESH, &e);
    const gas_grant_desc desc = {any_number(FRESH),
                                 false,
                                 {ONE_IN(3) ? any_def(world, GAS_KIND_INPUT, FRESH) : 0},
                                 DIE(3),
                                 ONE_IN(4) ? &e.tags : NULL};
    const bool room = gas_granted(world, actor, (gas_ability){0}) < 8;
    const uint32_t move = DIE(14);
    if (move <= 2 && room)
        keep(world, FRESH, actor, gas_grant(world, actor, ANY(gas_ability, ABILITY), &desc).serial);
    if (move == 3) gas_revoke(world, spec);
    if (move == 4 && room) gas_grant_set(world, actor, ANY(gas_ability_set, ABILITY_SET), &desc);
    if (move == 5) gas_revoke_set(world, set);
    if (move == 6) gas_set_spec_level(world, spec, any_number(FRESH));
    if (move == 7) gas_set_spec_input(world, spec, desc.input);
    if (move == 8) gas_cancel_run(world, run);
    if (move == 9) gas_activate_once(world, actor, ANY(gas_ability, ABILITY), 2, NULL, NULL);
    if (move == 10) gas_set_cooldown(world, actor, ANY(gas_ability, ABILITY), any_time(FRESH));
    if (move == 11) gas_shift_cooldown(world, actor, ANY(gas_ability, ABILITY), -GAS_SECOND / 4);
    if (move == 12) gas_set_confirm_inputs(world, actor, ANY(gas_input, INPUT), desc.input);
    if (move == 13) gas_explain_activation(world, spec, NULL, (char[64]){0}, 64);
}

static void change_actor(gas_world *world, gas_actor actor, uint64_t roll) {
    const gas_query *query =
        gas_condition_query(gas_world_defs(world), ANY(gas_condition, CONDITION));
    const uint32_t move = DIE(20);
    if (move == 0) gas_add_tag(world, actor, ANY_TAG);
    if (move >= 1 && move <= 4) gas_remove_tag(world, actor, ANY_TAG);
    if (move == 5 || move == 6)
        gas_set_base(world, actor, ANY(gas_attribute, ATTRIBUTE), any_number(FRESH) * 20);
    if (move == 7) gas_set_rate(world, actor, ONE_IN(2) ? 1 : any_number(FRESH));
    if (move == 8) gas_hold(world, actor, any_time(FRESH) % GAS_SECOND);
    if (move == 9 && ONE_IN(4))
        gas_remove_attributes(world, actor, ANY(gas_attribute_set, ATTRIBUTE_SET));
    if (move == 10) gas_add_attributes(world, actor, ANY(gas_attribute_set, ATTRIBUTE_SET));
    if (move == 11) gas_listen(world, actor, ANY(gas_listener, LISTENER));
    if (move == 12) gas_unlisten(world, actor, ANY(gas_listener, LISTENER));
    if (move == 13) gas_set_avatar(world, actor, DIE(3));
    if (move == 14 && ONE_IN(2)) gas_actor_destroy(world, actor);
    if (move == 15 && gas_actor_count(world) < KEYS + 2) spawn_actor(world, DIE(KEYS + 1), FRESH);
    if (move == 16) gas_activate_tagged(world, actor, query, NULL);
    if (move == 17) gas_cancel_tagged(world, actor, query);
    if (move == 18) gas_select(world, query, &actor, 1);
    if (move == 18) gas_add_tag(world, actor, ANY_TAG);
    cargo *held = move == 19 ? gas_store_edit(world, actor,
                                              gas_find_store(gas_world_defs(world), "Cargo", NULL))
                             : NULL;
    if (held) held->weight = (int32_t)gas_random_below(world, actor, 99);
}

static void answer_request(gas_world *world, gas_actor actor, const extras *e, uint64_t roll) {
    gas_task_info info = {.request.id = 0};
    for (gas_task task = {{0}, 0};
         !info.request.id && (task = gas_next_task(world, actor, task)).serial;)
        gas_read_task(world, task, &info);
    gas_answer_request(world, info.ticket,
                       &(gas_answer){ONE_IN(4), any_number(FRESH), {e->targets, DIE(3)}});
}

void make_command(gas_world *world, uint64_t roll) {
    ((referee *)gas_world_user(world))->operations++;
    const gas_actor actor = ANY_ACTOR;
    extras e;
    make_extras(world, FRESH, &e);
    const gas_targets targets = {e.targets, ONE_IN(4) ? DIE(3) : 0};
    const gas_activate_desc desc = {targets.count ? (gas_actor){0} : ANY_ACTOR, targets,
                                    ONE_IN(4) ? ANY_ACTOR : (gas_actor){0},
                                    ONE_IN(4) ? &e.context : NULL};
    INSTANCE(gas_ability_spec, spec, gas_next_spec(world, actor, (gas_ability){0}, spec));
    const uint32_t move = DIE(23);
    if (move <= 3) gas_activate_spec(world, spec, &desc, NULL);
    if (move == 4) gas_activate(world, actor, ANY(gas_ability, ABILITY), &desc, NULL);
    if (move == 5 || move == 6) gas_press(world, actor, ANY(gas_input, INPUT), &desc);
    if (move == 7 && ONE_IN(3))
        gas_set_inputs_down(world, actor, &ANY(gas_input, INPUT), DIE(2));
    else if (move == 7)
        gas_release(world, actor, ANY(gas_input, INPUT));
    if (move == 8) gas_cancel(world, actor, ANY(gas_ability, ABILITY));
    if (move == 9) gas_confirm_targets(world, actor, ONE_IN(2) ? &targets : NULL);
    if (move == 10) gas_set_aim(world, actor, ONE_IN(3) ? NULL : e.targets);
    if (move >= 20) command_level(world, actor, FRESH);
    if (move == 11 || move == 18 || move == 19)
        gas_set_placement(world, actor, (gas_placement){e.targets[0].point, e.targets[1].point, 1});
    if (move == 12 || move == 13)
        gas_send_event(world, actor,
                       &(gas_event){ANY_TAG, desc.source, desc.target, any_number(FRESH),
                                    ONE_IN(3) ? &e.tags : NULL, targets, desc.context});
    if (move == 14) answer_request(world, actor, &e, FRESH);
    if (move >= 15 && move <= 17)
        gas_submit(world, ONE_IN(2) ? actor : (gas_actor){0}, ANY(gas_command, COMMAND),
                   &(uint64_t){FRESH});
}

void make_move(gas_world *world, uint64_t roll) {
    static void (*const MOVES[])(gas_world *, gas_actor, uint64_t) = {
        apply_effect, apply_effect,     change_effect,  change_grants,
        change_actor, change_sequences, change_patrols, change_animation};
    if (ONE_IN(3)) {
        make_command(world, FRESH);
        return;
    }
    ((referee *)gas_world_user(world))->operations++;
    if (change_tide(world, mix(roll)) || change_spawning(world, mix(~roll))) return;
    if (change_teams(world, mix(roll ^ 20))) return;
    if (search_space(world, mix(roll ^ 40))) return;
    ONE_OF(MOVES)(world, ANY_ACTOR, FRESH);
}
