/* A kind of graph node, which designers then use by name. */
#include "example.h"

#include <gaskit/content.h>

#include <string.h>

enum { WHO, BELOW, ATTRIBUTE };
enum { WOUNDED, HEALTHY };

static void is_wounded(gas_node *node) {
    const gas_attribute health = {gas_node_read(node, ATTRIBUTE).id};
    const double left = gas_value(node->world, gas_node_read(node, WHO).actor, health);
    gas_node_fire(node, left < gas_node_read(node, BELOW).number ? WOUNDED : HEALTHY);
}

static const gas_node_kind_desc IS_WOUNDED = {
    .name = "is_wounded",
    .outputs = "wounded, healthy",
    .run = is_wounded,
    .options = GAS_NODE_OPTIONS(
        {.name = "who", .type = GAS_TYPE_ACTOR, .fallback = "$instigator"},
        {.name = "below", .type = GAS_TYPE_FLOAT},
        {"attribute", GAS_TYPE_DEFINITION, GAS_KIND_ATTRIBUTE, .fallback = "Health"})};

static const char LEVEL[] = "attribute_sets: {Stats: {Health: 20}}\n"
                            "graphs:\n"
                            "  Shrine:\n"
                            "    nodes:\n"
                            "      pray: {kind: used, on: $owner, then: check}\n"
                            "      check: {kind: is_wounded, below: 30, then: {wounded: choir}}\n"
                            "      choir: {kind: sound_mode, mode: Choir}\n";

int main(void) {
    gas_defs *defs = gas_defs_create(NULL, NULL);
    gas_error error;
    gas_define_node_kind(defs, &IS_WOUNDED);
    if (gas_read_content(defs, LEVEL, strlen(LEVEL), "shrine.yaml", NULL, &error) != GAS_OK)
        expect(false, error.message);
    gas_world *world = start_world(defs);
    const gas_actor shrine = gas_actor_create(world, 1);
    gas_start_graph(world, shrine, gas_find_graph(defs, "Shrine", NULL), NULL);

    gas_actor_used(world, shrine, spawn(world, 2));
    expect(strcmp(gas_name(defs, gas_sound_mode(world).id), "Choir") == 0,
           "the shrine sings for the wounded");
    return finish(world, defs);
}
