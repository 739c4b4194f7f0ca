/* Nodes that speak to the host. */
#include "sequence/levels/levels.h"
#include "sequence/link/scope.h"
#include "sequence/nodes/table.h"

#include <float.h>

enum { SECONDS, AT, RADIUS, ACTORS, MATERIALS, GROUPS };

static void stream_textures(gas_node *node) {
    const gas_time time = node->input ? 0 : gasi_time_at(node, SECONDS);
    const gas_variant actors = gas_node_read(node, ACTORS);
    const gas_variant materials = gas_node_read(node, MATERIALS);
    const gas_variant groups = gas_node_read(node, GROUPS);
    const double radius = gasi_number_at(node, RADIUS);
    gas_textures *wishes = gasi_scratch(
        node->world, (actors.count + materials.count + groups.count + 1) * sizeof *wishes);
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
    for (size_t i = 0; i < groups.count; i++)
        wishes[count++] = (gas_textures){.left = time, .group = {groups.items[i].id}};
    gasi_hold_textures(node->world, wishes, count, gasi_level_of_node(gasi_inside(node)));
    gas_node_fire(node, 0);
}

static void link_textures(gasi_graph_scope *scope, const gasi_site *site, gasi_graph_node *node) {
    const gasi_operand *options = node->options;
    gasi_link_require(scope->linker, site,
                      options[AT].literal.given || options[ACTORS].literal.given ||
                          options[MATERIALS].literal.given || options[GROUPS].literal.given,
                      "stream_textures needs `at`, `actors`, `materials` or `groups`");
}

static void sound_mode(gas_node *node) {
    gasi_set_sound_mode(node->world, node->input ? 0 : gasi_id_of(gas_node_read(node, 0).id),
                        gasi_level_of_node(gasi_inside(node)));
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
      OPTIONS(OPTION(FLOAT, "seconds", OR("15"), A_TIME, ABOUT("How long to keep them.")),
              OPTION(VECTOR, "at", OPTIONAL, IN_SPACE,
                     ABOUT("Asks for the textures around this place.")),
              OPTION(FLOAT, "radius", OR("0"), .most = 1e30, IN_SPACE,
                     ABOUT("How far around `at`.")),
              OPTION(ACTORS, "actors", OPTIONAL, ABOUT("Asks for the textures of these actors.")),
              DEFINITION(LABEL, "materials", OPTIONAL, .list = true,
                         ABOUT("Asks for the textures of these materials.")),
              DEFINITION(
                  LABEL, "groups", OPTIONAL, .list = true,
                  ABOUT("Asks for these whole groups of textures, by the host's names for them."))),
      .run = stream_textures,
      ABOUT(
          "Asks the host to keep textures in memory, by a `TEXTURES` notice and `gas_held_textures`. It does not wait. It needs `at`, `actors`, `materials` or `groups`.")},
     .link = link_textures},
    {.desc =
         {"gas.sound_mode", "start, stop",
          OPTIONS(DEFINITION(LABEL, "mode", ABOUT("The host's name for it."))), .run = sound_mode,
          ABOUT(
              "Sets the host's sound mode, by a `SOUND_MODE` notice and `gas_sound_mode`. A stop returns to the default.")}},
    {.desc = {"gas.end_game", .run = end_game, ABOUT("Raises the level's event `game_ended`.")}},
    {.desc = {
         "gas.request", "start, stop", "done, failed",
         OPTIONS(
             OPTION(TAG, "tag", ABOUT("What is asked for.")),
             OPTION(FLOAT, "amount", OR("$value"), ABOUT("A number for the host.")),
             OPTION(ACTOR, "actor", OR("$instigator"), ABOUT("The actor of the request's target.")),
             OPTION(VECTOR, "at", OPTIONAL, IN_SPACE, ABOUT("Makes the target a place.")),
             OPTION(
                 FLOAT, "timeout", OPTIONAL, A_TIME,
                 ABOUT(
                     "With no answer by then, it fires `failed`. By default it waits for ever."))),
         .run = request, end_request,
         ABOUT(
             "Asks the host to do something, by a `REQUEST` notice and `gas_next_node_request`, and waits. The answer gives the value.")}});
