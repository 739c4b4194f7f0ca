/* The actions that wait for a timeline or a graph. See abilities/waiting.h. */
#include "abilities/waiting.h"
#include "sequence/signals.h"
#include "sequence/timelines/timeline.h"

static gasi_result wait_timeline(const gasi_action_call *call) {
    enum { TIMELINE, RATE, LOOP, BACKWARD };
    const gasi_timeline_def *def = (const gasi_timeline_def *)call->arguments[TIMELINE].def;
    const bool loops = call->values[LOOP].number != 0;
    const gas_playback_desc desc = {.rate = gasi_usable_rate(def, call->values[RATE].number, loops),
                                    .backward = call->values[BACKWARD].number != 0,
                                    .loop = loops};
    return gasi_await(call,
                      gas_wait_timeline(call->frame->activation, (gas_timeline){def->def.handle},
                                        &desc, gasi_resume_steps));
}

static gasi_result wait_graph(const gasi_action_call *call) {
    return gasi_await(call,
                      gas_wait_graph(call->frame->activation, (gas_graph){gasi_handle_in(call, 0)},
                                     gasi_resume_steps));
}

ACTION_TABLE(
    GASI_SEQUENCE_ACTIONS,
    {{"wait_timeline",
      OPTIONS(DEFINITION(TIMELINE, "timeline", ABOUT("What to play.")),
              OPTION(FLOAT, "rate", OR("1"), .least = 0.001, .most = GAS_MAX_RATE,
                     ABOUT("Multiplies its speed.")),
              OPTION(BOOL, "loop", OPTIONAL, ABOUT("It goes round, and never completes.")),
              OPTION(BOOL, "backward", OPTIONAL, ABOUT("It plays from the end to the start.")),
              TIMEOUT),
      ABOUT(
          "Plays a timeline, and fires at each event key, with its position as the value. It fails if the timeline is stopped. Ending it early stops the timeline.")},
     wait_timeline,
     .traits = FIRES | GASI_GIVES_TIME},
    {{"wait_graph", OPTIONS(DEFINITION(GRAPH, "graph", ABOUT("What to run.")), TIMEOUT),
      ABOUT(
          "Runs a graph as a part of the ability, until it exits or has nothing left to do. An exit gives the value.")},
     wait_graph,
     .traits = WAITS | GASI_NEEDS_RUN});
