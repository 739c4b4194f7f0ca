/* How costs grow. Each job makes n things, uses each once, and gets rid of them. It is timed at a
 * size and at ten times that, so the time for one thing stays the same if the job is linear. */
#include "bench.h"

#include <stdio.h>

enum { MANY = 1000, NAME_BYTES = 24 };

typedef struct yard {
    gas_defs *defs;
    gas_world *world;
    gas_actor actor;
    size_t usual;
    uint64_t (*job)(struct yard *y, size_t count);
    uint64_t heard;
    gas_tag tags[MANY];
    gas_ability abilities[MANY];
    gas_listener listeners[MANY];
    gas_ability waiter;
    gas_effect buff, ward, bond;
    gas_graph level;
    gas_attribute_set stats;
} yard;

static void end_at_once(gas_activation *act) {
    gas_end(act);
}

static void woken(gas_activation *act, const gas_task_result *result) {
    ((yard *)act->user)->heard += result->status == GAS_TASK_COMPLETED;
    gas_end(act);
}

/* Its spec's level says which event. */
static void wait_for_event(gas_activation *act) {
    gas_wait_event(act, ((yard *)act->user)->tags[(size_t)act->level - 1], woken);
}

static void hear(gas_world *world, const gas_notice *notice, void *user) {
    (void)world, (void)notice;
    ((yard *)user)->heard++;
}

static const char *name_of(char *name, size_t i) {
    (void)snprintf(name, NAME_BYTES, "Group%u.Item%u", (unsigned)(i % 50), (unsigned)i);
    return name;
}

/* It hears of the death of each player. */
static void define_level(gas_defs *defs) {
    gas_define_graph(
        defs, &(gas_graph_desc){
                  "Level", .nodes = GAS_NODES(
                               {"joined", "player_spawned", .then = GAS_WIRES({.to = "watch"})},
                               {"watch", "attach", .options = GAS_OPTIONS({"event", "dies"})},
                               {"dies", "death", .then = GAS_WIRES({.to = "say"})},
                               {"say", "log", .options = GAS_OPTIONS({"text", "One down"})})});
}

static void define_yard(yard *y) {
    char name[NAME_BYTES];
    gas_defs *defs = y->defs = gas_defs_create(NULL, NULL);
    gas_define_attribute_set(
        defs, &(gas_attribute_set_desc){"Stats", GAS_ATTRIBUTES({"Speed", .base = 100})});
    gas_define_effect(defs, &(gas_effect_desc){"Buff", GAS_VALUE(1),
                                               .modifiers = GAS_MODIFIERS(
                                                   GAS_MODIFIER("Speed", GAS_ADD, GAS_VALUE(1)))});
    gas_define_effect(defs, &(gas_effect_desc){"Ward", GAS_VALUE(1), .grants_tags = "Group0"});
    gas_define_effect(defs, &(gas_effect_desc){"Bond", GAS_VALUE(1),
                                               .modifiers = GAS_MODIFIERS(GAS_MODIFIER(
                                                   "Speed", GAS_ADD, GAS_ATTRIBUTE("Speed")))});
    define_level(defs);
    gas_define_ability(defs, &(gas_ability_desc){"Waiter", .activate = wait_for_event, .user = y,
                                                 .callbacks = GAS_CALLBACKS(woken)});
    for (size_t i = 0; i < MANY; i++) {
        gas_define_tags(defs, name_of(name, i));
        gas_define_ability(defs, &(gas_ability_desc){name, .activate = end_at_once});
        gas_define_listener(defs, &(gas_listener_desc){name, GAS_ON(EVENT), hear, y, .tag = name});
    }
    require(gas_defs_freeze(defs) == GAS_OK, gas_defs_error(defs)->message);
    for (size_t i = 0; i < MANY; i++) {
        y->tags[i] = gas_find_tag(defs, name_of(name, i), NULL);
        y->abilities[i] = gas_find_ability(defs, name, NULL);
        y->listeners[i] = gas_find_listener(defs, name, NULL);
    }
    y->waiter = gas_find_ability(defs, "Waiter", NULL);
    y->buff = gas_find_effect(defs, "Buff", NULL);
    y->ward = gas_find_effect(defs, "Ward", NULL);
    y->bond = gas_find_effect(defs, "Bond", NULL);
    y->level = gas_find_graph(defs, "Level", NULL);
    y->stats = gas_find_attribute_set(defs, "Stats", NULL);
}

/* Each gives how many of its things did what they should. */

/* Gives how many notices of the kind there were. */
static uint64_t destroy_crowd(yard *y, size_t count, gas_notice_kind kind) {
    uint64_t heard = 0;
    for (uint64_t key = 1; key <= count; key++) {
        gas_actor_destroy(y->world, gas_actor_find(y->world, key));
        heard += drain(y->world, kind);
    }
    return heard;
}

static uint64_t crowd_with(yard *y, size_t count, gas_effect effect, const gas_apply_desc *desc) {
    for (uint64_t key = 1; key <= count; key++) {
        const gas_actor actor = gas_actor_create(y->world, key);
        gas_add_attributes(y->world, actor, y->stats);
        gas_apply(y->world, actor, effect, desc, NULL);
        drain(y->world, GAS_NOTICE_ACTOR_CREATED);
    }
    return destroy_crowd(y, count, GAS_NOTICE_EFFECT_REMOVED);
}

static uint64_t actors(yard *y, size_t count) {
    return crowd_with(y, count, y->buff, NULL);
}

static uint64_t followers(yard *y, size_t count) {
    return crowd_with(y, count, y->bond, &(gas_apply_desc){.source = y->actor});
}

static uint64_t watched(yard *y, size_t count) {
    const gas_graph_instance level = gas_start_graph(y->world, y->actor, y->level, NULL);
    for (uint64_t key = 1; key <= count; key++) {
        gas_player_spawned(y->world, gas_actor_create(y->world, key), (gas_actor){0});
        drain(y->world, GAS_NOTICE_ACTOR_CREATED);
    }
    const uint64_t deaths = destroy_crowd(y, count, GAS_NOTICE_LOGGED);
    gas_stop_graph(y->world, level);
    return deaths;
}

static uint64_t pile_up(yard *y, size_t count, gas_effect effect) {
    for (size_t i = 0; i < count; i++)
        gas_apply(y->world, y->actor, effect, NULL, NULL);
    gas_advance(y->world, GAS_SECOND);
    return drain(y->world, GAS_NOTICE_EFFECT_REMOVED);
}

static uint64_t effects(yard *y, size_t count) {
    return pile_up(y, count, y->ward);
}

static uint64_t modifiers(yard *y, size_t count) {
    return pile_up(y, count, y->buff);
}

static void start_afresh(yard *y) {
    gas_actor_destroy(y->world, y->actor);
    y->actor = gas_actor_create(y->world, 0);
    gas_add_attributes(y->world, y->actor, y->stats);
}

static uint64_t abilities(yard *y, size_t count) {
    for (size_t i = 0; i < count; i++)
        gas_grant(y->world, y->actor, y->abilities[i], NULL);
    for (size_t i = 0; i < count; i++)
        gas_activate(y->world, y->actor, y->abilities[i], NULL, NULL);
    start_afresh(y);
    return drain(y->world, GAS_NOTICE_ABILITY_ENDED);
}

static uint64_t tags_held(yard *y, size_t count) {
    uint64_t held = 0;
    for (size_t i = 0; i < count; i++)
        gas_add_tag(y->world, y->actor, y->tags[i]);
    for (size_t i = 0; i < count; i++) {
        held += gas_has_tag(y->world, y->actor, y->tags[i]);
        gas_remove_tag(y->world, y->actor, y->tags[i]);
    }
    return drain(y->world, GAS_NOTICE_TAG_REMOVED) == held ? held : 0;
}

static uint64_t tags_defined(yard *y, size_t count) {
    (void)y;
    char name[NAME_BYTES];
    gas_defs *defs = gas_defs_create(NULL, NULL);
    for (size_t i = 0; i < count; i++)
        gas_define_tags(defs, name_of(name, i));
    gas_defs_freeze(defs);
    uint64_t found = 0;
    for (size_t i = 0; i < count; i++)
        found += gas_find_tag(defs, name_of(name, i), NULL).id != 0;
    gas_defs_destroy(defs);
    return found;
}

static uint64_t send_each(yard *y, size_t count) {
    y->heard = 0;
    for (size_t i = 0; i < count; i++)
        gas_send_event(y->world, y->actor, &(gas_event){.tag = y->tags[i]});
    start_afresh(y);
    drain(y->world, GAS_NOTICE_EVENT);
    return y->heard;
}

static uint64_t listeners(yard *y, size_t count) {
    for (size_t i = 0; i < count; i++)
        gas_listen(y->world, y->actor, y->listeners[i]);
    return send_each(y, count);
}

static uint64_t tasks(yard *y, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const gas_grant_desc desc = {.level = (double)i + 1};
        gas_activate_spec(y->world, gas_grant(y->world, y->actor, y->waiter, &desc), NULL, NULL);
    }
    return send_each(y, count);
}

static uint64_t ten_of_usual_size(void *subject) {
    yard *y = subject;
    uint64_t done = 0;
    for (size_t i = 0; i < 10; i++)
        done += y->job(y, y->usual);
    return done;
}

static uint64_t one_of_ten_times(void *subject) {
    yard *y = subject;
    return y->job(y, 10 * y->usual);
}

void bench_growth(void) {
    static const struct {
        const char *name;
        size_t usual;
        uint64_t (*job)(yard *y, size_t count);
    } JOBS[] = {{"grow_actors", 10000, actors},           {"grow_effects", MANY / 10, effects},
                {"grow_modifiers", MANY / 10, modifiers}, {"grow_abilities", MANY / 10, abilities},
                {"grow_tags_held", MANY / 10, tags_held}, {"grow_tags_defined", 2000, tags_defined},
                {"grow_listeners", MANY / 10, listeners}, {"grow_tasks", MANY / 10, tasks},
                {"grow_followers", 10000, followers},     {"grow_watched", 10000, watched}};
    yard *y = allocate(1, sizeof *y);
    define_yard(y);
    for (size_t i = 0; i < COUNT(JOBS); i++) {
        y->world = gas_world_create(y->defs, &(gas_world_desc){.notices = GAS_NOTICES_ALL}, NULL);
        y->actor = gas_actor_create(y->world, 0);
        start_afresh(y);
        y->usual = JOBS[i].usual;
        y->job = JOBS[i].job;
        run_race(&(race){JOBS[i].name,
                         "ns",
                         10 * y->usual,
                         10 * y->usual,
                         y,
                         {{NULL, ten_of_usual_size}, {"x10", one_of_ten_times}}});
        gas_world_destroy(y->world);
    }
    gas_defs_destroy(y->defs);
    free(y);
}
