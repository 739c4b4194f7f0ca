/* The actions that need only the world: tags, places and actors. */
#include "actions/rows.h"
#include "space/placements.h"
#include "world/notices.h"

#include <gaskit/actor_tags.h>

static gasi_result add_tag(const gasi_action_call *call) {
    return gasi_done_if(gas_add_tag(call->world, call->actor->handle, call->arguments->tag) ==
                        GAS_OK);
}

static gasi_result remove_tag(const gasi_action_call *call) {
    const gas_actor actor = call->actor->handle;
    return gasi_done_if(gas_loose_tag_count(call->world, actor, call->arguments->tag) &&
                        gas_remove_tag(call->world, actor, call->arguments->tag) == GAS_OK);
}

static gasi_result destroy(const gasi_action_call *call) {
    return gasi_done_if(gas_actor_destroy(call->world, call->actor->handle) == GAS_OK);
}

/* ---- Places ---- */

static gasi_result note_place(const gasi_action_call *call) {
    const gasi_actor *actor = call->values[1].actor;
    const gasi_component *component = actor ? gasi_component_of(call->world, actor) : NULL;
    if (!component || !component->placed) return GASI_FAILED;
    *(gas_vec3 *)gasi_cell_in(call->frame, call->step->linked) = component->placement.position;
    return GASI_DONE;
}

static void link_note_place(gasi_step_linker *in, const gasi_site *site, gasi_step *step) {
    step->linked = gasi_declare_local(in, site, step->arguments->text, GASI_PLACE_CELL);
}

static gasi_result teleport(const gasi_action_call *call) {
    if (call->actor->proxy) return GASI_FAILED;
    gas_placement placement = gas_placement_of(call->world, call->actor->handle);
    placement.position = *(const gas_vec3 *)gasi_cell_in(call->frame, call->step->linked);
    gasi_publish(call->world, call->actor,
                 &(gas_notice){GAS_NOTICE_TELEPORTED, .position = placement.position});
    gasi_place_actor(call->world, call->actor, placement);
    return GASI_DONE;
}

static void link_teleport(gasi_step_linker *in, const gasi_site *site, gasi_step *step) {
    const gasi_cell *place = gasi_link_cell(in, site, step->arguments->text);
    gasi_link_require(in->linker, site, !place || place->type == GASI_PLACE_CELL,
                      "that is no place; keep one with note_place");
    step->linked = place;
}

ACTION_TABLE(GASI_BASIC_ACTIONS,
             {{"add_tag", OPTIONS(OPTION(TAG, "tag", ABOUT("What to add.")), WHOM("to", "target")),
               ABOUT("Adds one count of a loose tag.")},
              .run = add_tag},
             {{"remove_tag",
               OPTIONS(OPTION(TAG, "tag", ABOUT("What to remove.")), WHOM("from", "target")),
               ABOUT("Removes one count of a loose tag, and fails if there is none.")},
              .run = remove_tag},
             {{"destroy", OPTIONS(OPTION(ACTORS, "actors", ABOUT("Whom to destroy."))),
               ABOUT("Destroys actors.")},
              .run = destroy},
             {{"note_place",
               OPTIONS(OPTION(STRING, "name", ABOUT("The local that keeps it.")),
                       OPTION(ACTOR, "of", OR("self"), ABOUT("Whose place."))),
               ABOUT("Keeps where an actor is now, and fails if it has no place.")},
              note_place,
              GASI_ONLY_STEERS,
              .link = link_note_place},
             {{"teleport",
               OPTIONS(OPTION(STRING, "place", ABOUT("A local that note_place has set.")),
                       WHOM("actors", "self")),
               ABOUT("Moves actors at once.")},
              teleport,
              .link = link_teleport});
