/* The actions that need only the world: tags, actors and their clocks. */
#include "actions/rows.h"
#include "world/notices.h"
#include "world/timers.h"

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

static gasi_result hit_stop(const gasi_action_call *call) {
    const gas_time time = gasi_nearest_time(call->values[0].number);
    return gasi_done_if(time > 0 && gas_hold(call->world, call->actor->handle, time) == GAS_OK);
}

ACTION_TABLE(
    GASI_BASIC_ACTIONS,
    {{"add_tag", OPTIONS(OPTION(TAG, "tag", ABOUT("What to add.")), WHOM("to", "target")),
      ABOUT("Adds one count of a loose tag.")},
     .run = add_tag},
    {{"remove_tag", OPTIONS(OPTION(TAG, "tag", ABOUT("What to remove.")), WHOM("from", "target")),
      ABOUT("Removes one count of a loose tag, and fails if there is none.")},
     .run = remove_tag},
    {{"destroy", OPTIONS(OPTION(ACTORS, "actors", ABOUT("Whom to destroy."))),
      ABOUT("Destroys actors.")},
     .run = destroy},
    {{"hit_stop",
      OPTIONS(OPTION(FLOAT, "seconds", IN_SECONDS,
                     ABOUT("How long, by the world's clock. With no time, the step fails.")),
              WHOM("of", "target")),
      ABOUT("Holds actors' own clocks, as `gas_hold` does. Holds overlap; they do not add up.")},
     .run = hit_stop});
