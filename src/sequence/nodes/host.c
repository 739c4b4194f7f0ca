/* Nodes that speak to the host. */
#include "sequence/level.h"
#include "sequence/link/scope.h"
#include "sequence/nodes/table.h"

#include <float.h>

enum { SECONDS, AT, RADIUS, ACTORS, MATERIALS };

static void stream_textures(gas_node *node) {
    const gas_time time = node->input ? 0 : gasi_time_at(node, SECONDS);
    const gas_variant actors = gas_node_read(node, ACTORS);
    const gas_variant materials = gas_node_read(node, MATERIALS);
    const double radius = gasi_number_at(node, RADIUS);
    gas_textures *wishes =
        gasi_scratch(node->world, (actors.count + materials.count + 1) * sizeof *wishes);
    size_t count = 0;
    if (!wishes) return;
    if (gasi_is_given(node, AT))
        wishes[count++] =
            (gas_textures){true, gas_node_read(node, AT).vector,
                           radius > 0 && radius < FLT_MAX ? (float)radius : 0, .left = time};
    for (size_t i = 0; i < actors.count; i++)
        wishes[count++] = (gas_textures){.actor = actors.actors[i], .left = time};
    for (size_t i = 0; i < materials.count; i++)
        wishes[count++] = (gas_textures){.material = {materials.items[i].id}, .left = time};
    gasi_hold_textures(node->world, wishes, count);
    gas_node_fire(node, 0);
}

static void link_textures(gasi_scope *scope, const gasi_site *key, gasi_graph_node *node) {
    const gasi_operand *options = node->options;
    gasi_link_require(scope->linker, key,
                      options[AT].literal.given || options[ACTORS].literal.given ||
                          options[MATERIALS].literal.given,
                      "stream_textures needs `at`, `actors` or `materials`");
}

static void sound_mode(gas_node *node) {
    gasi_set_sound_mode(node->world, node->input ? 0 : gasi_id_of(gas_node_read(node, 0).id));
    gas_node_fire(node, 0);
}

static void end_game(gas_node *node) {
    gas_raise_level_event(node->world, GAS_GAME_ENDED);
    gas_node_fire(node, 0);
}

static void request(gas_node *node) {
    enum { WHAT, AMOUNT, ACTOR, PLACE, TIMEOUT };
    const gas_target target = {gas_node_read(node, ACTOR).actor,
                               gasi_is_given(node, PLACE) ? GAS_TARGET_LOCATION : GAS_TARGET_ACTOR,
                               .point = gas_node_read(node, PLACE).vector};
    if (node->input)
        gas_node_stop(node);
    else
        gas_node_request(node, gas_node_read(node, WHAT).tag, gasi_number_at(node, AMOUNT), &target,
                         gasi_is_given(node, TIMEOUT) ? gasi_time_at(node, TIMEOUT) : GAS_FOREVER);
}

static void end_request(gas_node *node, const gas_task_result *result) {
    if (result->status != GAS_TASK_CANCELLED)
        gasi_fire_with(node, result->status != GAS_TASK_COMPLETED, result->value);
}

NODE_TABLE(
    GASI_HOST_NODES,
    {{"gas.stream_textures", "start, stop",
      OPTIONS(OPTION(FLOAT, "seconds", OR("15"), A_TIME), OPTION(VECTOR, "at", OPTIONAL),
              OPTION(FLOAT, "radius", OR("0"), .most = 1e30), OPTION(ACTORS, "actors", OPTIONAL),
              DEFINITION(LABEL, "materials", OPTIONAL, .list = true)),
      .run = stream_textures},
     .link = link_textures},
    {.desc = {"gas.sound_mode", "start, stop", OPTIONS(DEFINITION(LABEL, "mode")),
              .run = sound_mode}},
    {.desc = {"gas.end_game", .run = end_game}},
    {.desc = {"gas.request", "start, stop", "done, failed",
              OPTIONS(OPTION(TAG, "tag"), OPTION(FLOAT, "amount", OR("$value")),
                      OPTION(ACTOR, "actor", OR("$instigator")), OPTION(VECTOR, "at", OPTIONAL),
                      OPTION(FLOAT, "timeout", OPTIONAL, A_TIME)),
              .run = request, end_request}});
