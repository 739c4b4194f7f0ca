/* Nodes that make and move actors, and attach events to them. */
#include "sequence/events.h"
#include "sequence/levels/levels.h"
#include "sequence/link/scope.h"
#include "sequence/nodes/table.h"

static void attach(gas_node *node) {
    const gasi_node_call *call = gasi_inside(node);
    const gasi_graph_node *event = &gasi_graph_def_of(node->world, &call->instance->record)
                                        ->nodes[gas_node_read(node, 0).id - 1];
    const gas_variant to = gas_node_read(node, 1);
    for (size_t i = 0; i < to.count && !node->world->failed; i++)
        gasi_set_attached(node->world, call->instance, event,
                          gasi_actor_of(node->world, to.actors[i]), !node->input);
    gas_node_fire(node, 0);
}

static void link_attach(gasi_graph_scope *scope, const gasi_site *site, gasi_graph_node *node) {
    const uint64_t number = node->options->literal.id;
    gasi_graph_node *event = number ? &scope->root->nodes[number - 1] : NULL;
    if (!event || !event->kind) return;
    event->attachable = true;
    gasi_link_require(scope->linker, GASI_BELOW(site, "event"), gasi_is_of_actors(event),
                      "that event is the level's, and cannot be attached to an actor");
}

/* The place of `near`, or of nothing, moved by `at`. False if there is no such place. */
static bool find_place(gas_node *node, size_t at, gas_placement *place) {
    const gasi_actor *near = gasi_actor_of(node->world, gas_node_read(node, at + 1).actor);
    const gasi_component *component = near ? gasi_component_of(node->world, near) : NULL;
    const bool placed = component && component->placed;
    if (placed) place->facing = component->placement.facing;
    place->position = gas_vec3_add(placed ? component->placement.position : (gas_vec3){0, 0, 0},
                                   gas_node_read(node, at).vector);
    return (placed || !gasi_is_given(node, at + 1)) && gas_vec3_is_finite(place->position);
}

enum { WHAT, NAME, COUNT, AT, NEAR, RADIUS, SETS, TAGS, ABILITIES, EFFECTS, LIST };
enum { MOST_SPAWNED = 10000 };

/* A replay makes the same key, and no name has one like it. */
static uint64_t make_key(gas_world *world) {
    uint64_t key;
    do
        key = gasi_hash_add(world->chain.key, world->chain.records++) << 1 | (uint64_t)1 << 63;
    while (gas_actor_find(world, key).id);
    return key;
}

static void equip(gas_node *node, gas_actor actor) {
    gas_world *world = node->world;
    for (size_t option = SETS; option <= EFFECTS; option++) {
        const gas_variant list = gas_node_read(node, option);
        for (const gas_variant *item = list.items; list.count && item < list.items + list.count;
             item++) {
            if (option == SETS) gas_add_attributes(world, actor, (gas_attribute_set){item->id});
            if (option == TAGS) gas_add_tag(world, actor, item->tag);
            if (option == ABILITIES) gas_grant(world, actor, (gas_ability){item->id}, NULL);
            if (option == EFFECTS) gas_apply(world, actor, (gas_effect){item->id}, NULL, NULL);
        }
    }
}

static void spawn(gas_node *node) {
    enum { SPAWNED, DONE, FAILED };
    gas_world *world = node->world;
    const double wanted = gasi_number_at(node, COUNT);
    const double radius = gasi_number_at(node, RADIUS);
    const uint64_t key =
        gasi_is_given(node, NAME) ? gas_key_named(gas_node_read(node, NAME).text) : 0;
    const gas_variant list = gas_node_read(node, LIST);
    gas_placement place = {.radius = radius > 0 && radius < 1e30 ? (float)radius : 0};
    const bool possible = find_place(node, AT, &place) && wanted >= 0 &&
                          wanted <= (key ? 1 : MOST_SPAWNED) && !gas_actor_find(world, key).id;
    const size_t count = possible ? (size_t)wanted : 0;
    gas_actor *actors = gasi_scratch(world, (list.count + count + 1) * sizeof *actors);
    const gasi_variable *into = gasi_inside(node)->node->options[LIST].variable;
    const size_t kept = into && into->type == GAS_TYPE_ACTORS ? list.count : 0;
    if (actors && kept) memcpy(actors, list.actors, kept * sizeof *actors);
    for (size_t i = 0; actors && i < count; i++) {
        gasi_actor *actor = gasi_actor_of(
            world, actors[kept + i] = gas_actor_create(world, key ? key : make_key(world)));
        if (!actor) return;
        gasi_claim_for_level(gasi_inside(node), actor->handle);
        gasi_publish(world, actor,
                     &(gas_notice){GAS_NOTICE_SPAWNED, .source = gas_node_read(node, NEAR).actor,
                                   .label = {gas_node_read(node, WHAT).id},
                                   .position = place.position});
        equip(node, actor->handle);
        if (gasi_is_given(node, AT) || gasi_is_given(node, NEAR))
            gasi_place_actor(world, actor, place);
    }
    if (!actors) return;
    if (count) gas_node_write(node, LIST, &(gas_variant){.actors = actors, .count = kept + count});
    if (possible)
        gasi_fire_for_each(node, actors + kept, count);
    else
        gas_node_fire(node, FAILED);
}

static void link_spawn(gasi_graph_scope *scope, const gasi_site *site, gasi_graph_node *node) {
    gasi_link_require(scope->linker, GASI_BELOW(site, "count"),
                      !node->options[NAME].literal.given ||
                          node->options[COUNT].literal.number <= 1,
                      "only one actor can have a `name`");
    if (node->options[NAME].source == GASI_LITERAL)
        gasi_link_punctuation(scope->linker, GASI_BELOW(site, "name"),
                              gasi_slice_of(node->options[NAME].literal.text));
}

static void teleport(gas_node *node) {
    const gas_variant actors = gas_node_read(node, 0);
    const bool possible = find_place(node, 1, &(gas_placement){.radius = 0});
    for (size_t i = 0; possible && i < actors.count && !node->world->failed; i++) {
        gasi_actor *actor = gasi_actor_of(node->world, actors.actors[i]);
        gas_placement place = gas_placement_of(node->world, actor->handle);
        if (find_place(node, 1, &place)) gasi_teleport(node->world, actor, place);
    }
    gas_node_fire(node, !possible);
}

static void link_teleport(gasi_graph_scope *scope, const gasi_site *site, gasi_graph_node *node) {
    gasi_link_require(scope->linker, site,
                      node->options[1].literal.given || node->options[2].literal.given,
                      "teleport needs `at`, `near` or both");
}

#define PLACE                                                                                      \
    OPTION(VECTOR, "at", OPTIONAL, IN_SPACE,                                                       \
           ABOUT("A place in the world or, with `near`, an offset from that actor.")),             \
        OPTION(ACTOR, "near", OPTIONAL, ABOUT("An actor whose place and facing are taken."))
#define WHOM(about) OPTION(ACTORS, "actors", OR("$instigator"), ABOUT(about))

NODE_TABLE(
    GASI_ACTOR_NODES,
    {{"gas.attach", "attach, detach",
      OPTIONS(OPTION(EVENT, "event", ABOUT("An event node of this graph.")),
              OPTION(ACTORS, "to", OR("$instigator"),
                     ABOUT("The actors to attach it to, or detach it from."))),
      .run = attach, ABOUT("Makes an event of actors fire for more actors, or for fewer.")},
     .link = link_attach},
    {.desc =
         {"gas.spawn", NULL, "spawned, done, failed",
          OPTIONS(
              DEFINITION(LABEL, "what", OPTIONAL,
                         ABOUT("Tells the host what to show, in the `SPAWNED` notice.")),
              OPTION(STRING, "name", OPTIONAL, ABOUT("The name that gives one new actor its key.")),
              OPTION(INT, "count", OR("1"), .most = MOST_SPAWNED, .unit = "actors",
                     ABOUT("How many to make.")),
              PLACE,
              OPTION(FLOAT, "radius", OR("0"), .most = 1e30, IN_SPACE,
                     ABOUT("Of each one's own sphere, if it is placed.")),
              DEFINITION(ATTRIBUTE_SET, "sets", OPTIONAL, .list = true,
                         ABOUT("The attributes that each gets.")),
              OPTION(TAG, "tags", OPTIONAL, .list = true, ABOUT("The loose tags that each gets.")),
              DEFINITION(ABILITY, "abilities", OPTIONAL, .list = true, ABOUT("Granted to each.")),
              DEFINITION(EFFECT, "effects", OPTIONAL, .list = true, ABOUT("Applied to each.")),
              VARIABLE(ACTORS, "into", OPTIONAL,
                       ABOUT("Gets the new actors. A list keeps those that it has."))),
          .run = spawn,
          ABOUT(
              "Makes actors. It fires `spawned` with each as the instigator, and then `done`. It fires only `failed` if `name` is taken, or `near` has no place.")},
     .link = link_spawn},
    {{"gas.teleport", NULL, "out, failed", OPTIONS(WHOM("Whom to move."), PLACE), .run = teleport,
      ABOUT(
          "Moves actors at once. It needs `at`, `near` or both, and fires `failed` if `near` has no place.")},
     .link = link_teleport});
