/* Short ways to run a graph, and to read what it has said. */
#ifndef TEST_LEVEL_H
#define TEST_LEVEL_H

#include "../support/stage.h"

#define GRAPH(name) ((gas_graph){handle_of(GAS_KIND_GRAPH, name)})
#define LABEL(name) ((gas_label){handle_of(GAS_KIND_LABEL, name)})
#define VOLUME(name) ((gas_volume){handle_of(GAS_KIND_VOLUME, name)})
#define TIMELINE(name) ((gas_timeline){handle_of(GAS_KIND_TIMELINE, name)})
#define NOBODY ((gas_actor){0})

#define GAME                                                                                       \
    "tags: [Friend, State.Dead, State.Wet.Soaked, Hit.Crit, Ask]\n"                                \
    "attribute_sets: {Stats: {Health: {base: 100, min: 0}, Mana: 50}}\n"                           \
    "effects: {Hurt: {modifiers: {attribute: Health, add: -40}}, Wet: {duration: infinite, grants_tags: State.Wet}}\n"

static gas_graph_instance level;

/* The node `say`: its word, and then the instigator's key and the value where they are not 0. */
static inline void say(gas_node *node) {
    char words[100];
    const gas_actor who = node->signal.instigator;
    int length = snprintf(words, sizeof words, "%s", gas_node_read(node, 0).text);
    if (gas_actor_exists(node->world, who))
        length += snprintf(words + length, 30, "@%d", (int)gas_actor_key(node->world, who));
    if (node->signal.value != 0) (void)snprintf(words + length, 30, "=%g", node->signal.value);
    note("%s", words);
    gas_node_fire(node, 0);
}

static inline void define_say(gas_defs *in) {
    assert_ok(gas_define_node_kind(
        in, &(gas_node_kind_desc){"say", .options = GAS_NODE_OPTIONS({"word", GAS_TYPE_STRING}),
                                  .run = say}));
}

static inline void open_level(void) {
    open_defs(NULL);
    define_say(defs);
}

/* Loads GAME and this, and starts the graph G for the world, if there is one. */
static inline void load_level(const char *content) {
    static char whole[8000];
    (void)snprintf(whole, sizeof whole, GAME "%s", content);
    start(whole);
    level = gas_defs_has(defs, GAS_KIND_GRAPH, "G")
                ? gas_start_graph(world, NOBODY, GRAPH("G"), NULL)
                : (gas_graph_instance){{0}, 0};
}

static inline void play(const char *content) {
    open_level();
    load_level(content);
}

#define G(nodes) "graphs: {G: {nodes: {" nodes "}}}\n"
#define G_WITH(variables, nodes) "graphs: {G: {variables: {" variables "}, nodes: {" nodes "}}}\n"
#define SAY(word) #word ": {kind: say, word: " #word "}, "
#define IN(name, then) #name ": {kind: entry, then: " then "}, "

static inline void enter_with(const char *entry, gas_actor instigator, double value) {
    assert_ok(gas_enter_graph(world, level, entry, (gas_signal){.instigator = instigator, value}));
}

/* Each letter is an entry. */
static inline void enter(const char *letters) {
    for (; *letters; letters++)
        enter_with((const char[]){*letters, '\0'}, NOBODY, 0);
}

static inline gas_actor named(const char *name) {
    return gas_actor_find(world, gas_key_named(name));
}

static inline gas_actor make_named(const char *name, gas_vec3 position) {
    const gas_actor actor = gas_actor_create(world, gas_key_named(name));
    assert_ok(gas_set_position(world, actor, position));
    return actor;
}

#define assert_vector(actual, ...)                                                                 \
    do {                                                                                           \
        const gas_vec3 got = (actual);                                                             \
        if (!(gas_vec3_distance(got, (gas_vec3){__VA_ARGS__}) < 1e-3))                             \
            fail_msg("expected [%s], got [%g, %g, %g]", #__VA_ARGS__, got.x, got.y, got.z);        \
    } while (0)
#define assert_at(actor, ...) assert_vector(gas_placement_of(world, actor).position, __VA_ARGS__)
#define assert_facing(actor, ...) assert_vector(gas_placement_of(world, actor).facing, __VA_ARGS__)

/* Goes on in a fresh world, by way of a save. */
static inline void move_through_save(void) {
    gas_blob save;
    gas_world *fresh = another_world(NULL);
    assert_ok(gas_save_world(world, &save));
    assert_ok(gas_load_world(fresh, save.data, save.size, NULL));
    assert_ok(gas_world_compare(fresh, world));
    assert_ok(gas_world_validate(fresh));
    gas_blob_free(&save);
    world = fresh;
}

#endif
