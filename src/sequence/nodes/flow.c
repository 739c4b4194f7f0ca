/* Nodes that decide where a signal goes, and when. */
#include "sequence/events.h"
#include "sequence/link/scope.h"
#include "sequence/nodes/table.h"
#include "world/station.h"

typedef struct latch {
    uint64_t count;
    uint8_t switched;
} latch;
#define LATCH                                                                                      \
    .state = GAS_STATE_WITH(latch, GAS_FIELD(latch, count, UINT), GAS_FIELD(latch, switched, UINT))

static void pass_on(gas_node *node) {
    gas_node_fire(node, 0);
}

static void gate(gas_node *node) {
    enum { OPEN, CLOSES_AFTER };
    latch *state = node->state;
    const bool open = gasi_is_on(node, state->switched, OPEN);
    if (node->input) {
        *state = (latch){0, gasi_switch(open, node->input - 1)};
    } else if (open) {
        const double limit = gasi_number_at(node, CLOSES_AFTER);
        if (limit > 0 && (double)++state->count >= limit) *state = (latch){0, GASI_SWITCHED_OFF};
        pass_on(node);
    }
}

static void delay(gas_node *node) {
    enum { START, STOP };
    if (node->input == STOP)
        gas_node_stop(node);
    else if (!gas_node_pause(node, node->input != START) && node->input == START)
        gas_node_wait(node, gasi_time_at(node, 0));
}

static void end_delay(gas_node *node, const gas_task_result *result) {
    if (result->status != GAS_TASK_CANCELLED || result->index) gas_node_fire(node, result->index);
}

enum { SWITCH_OUTPUTS, SWITCH_MODE, SWITCH_LOOP, SWITCH_REPEATS, SWITCH_LIMITS, SWITCH_VALUE };
enum { IN_TURN, AT_RANDOM, RANGED };

static size_t count_unmarked(const gas_node *node, size_t pins) {
    size_t count = 0;
    for (size_t i = 0; i < pins; i++)
        count += !((const bool *)node->state)[i];
    return count;
}

/* An output that has had its turn is marked. */
static size_t take_turn(gas_node *node, size_t outputs, bool random) {
    bool *marks = node->state;
    if (!count_unmarked(node, outputs) && gasi_number_at(node, SWITCH_LOOP) != 0)
        memset(marks, 0, outputs);
    const size_t left = count_unmarked(node, outputs);
    size_t skip = random && left ? (size_t)(gas_node_random(node) * (double)left) : 0;
    for (size_t i = 0; i < outputs; i++) {
        if (marks[i] || skip--) continue;
        marks[i] = !random || gasi_number_at(node, SWITCH_REPEATS) == 0;
        return i;
    }
    return outputs;
}

static void choose(gas_node *node) {
    const size_t outputs = gas_node_read(node, SWITCH_OUTPUTS).count;
    const double mode = gasi_number_at(node, SWITCH_MODE);
    const gas_variant limits = gas_node_read(node, SWITCH_LIMITS);
    if (node->input) {
        memset(node->state, 0, outputs);
        return;
    }
    size_t output = mode == RANGED ? 0 : take_turn(node, outputs, mode == AT_RANDOM);
    while (output < limits.count &&
           gasi_number_at(node, SWITCH_VALUE) >= limits.items[output].number)
        output++;
    if (output < outputs) gas_node_fire(node, output);
}

static void link_switch(gasi_graph_scope *scope, const gasi_site *site, gasi_graph_node *node) {
    const gas_variant *limits = &node->options[SWITCH_LIMITS].literal;
    const size_t outputs = node->options[SWITCH_OUTPUTS].literal.count;
    const bool ranged = node->options[SWITCH_MODE].literal.number == RANGED;
    bool fits = ranged ? limits->count + 1 == outputs : !limits->count;
    for (size_t i = 1; i < limits->count; i++)
        fits = fits && limits->items[i - 1].number < limits->items[i].number;
    gasi_link_require(scope->linker, GASI_BELOW(site, "limits"), fits || !outputs,
                      ranged ? "a ranged switch needs rising `limits`, one fewer than its outputs"
                             : "only `mode: ranged` has limits");
}

static void do_n(gas_node *node) {
    latch *state = node->state;
    if (node->input)
        state->count = 0;
    else if ((double)state->count < gasi_number_at(node, 0))
        state->count++, gas_node_fire(node, 0);
    else
        gas_node_fire(node, 1);
}

typedef struct last_pass {
    gas_time at;
    bool passed;
} last_pass;

static void throttle(gas_node *node) {
    last_pass *state = node->state;
    const gas_time now = gasi_clock_now(node->world, gasi_inside(node)->actor, 0);
    const bool blocked = state->passed && now - state->at < gasi_time_at(node, 0);
    if (!blocked) *state = (last_pass){now, true};
    gas_node_fire(node, blocked);
}

static void wait_for_all(gas_node *node) {
    const size_t count = gas_node_read(node, 0).count;
    const bool resets = node->input == count;
    ((bool *)node->state)[node->input] = !resets;
    if (!resets && count_unmarked(node, count)) return;
    memset(node->state, 0, count);
    if (!resets) pass_on(node);
}

/* Last, so that a wire that names no input does not reset it. */
static void link_wait_for_all(gasi_graph_scope *scope, const gasi_site *site,
                              gasi_graph_node *node) {
    gasi_extend_pins(scope->linker, site, &node->input_names,
                     &(gasi_directory){(const char *[]){"reset"}, .count = 1});
}

static void sequence(gas_node *node) {
    for (size_t i = 0; i < gasi_inside(node)->node->output_names.count; i++)
        gas_node_fire(node, i);
}

static void for_each(gas_node *node) {
    const gas_variant list = gas_node_read(node, 0);
    gasi_fire_for_each(node, list.actors, list.count);
}

static void toggle(gas_node *node) {
    enum { STARTS_ON, VARIABLE_OPTION, EVENT };
    const gasi_node_call *call = gasi_inside(node);
    const uint64_t number = gas_node_read(node, EVENT).id;
    gasi_node_call event =
        number ? gasi_call_on(
                     node->world, call->instance,
                     &gasi_graph_def_of(node->world, &call->instance->record)->nodes[number - 1],
                     node->signal)
               : *call;
    void *state = gasi_state_in(call->instance, event.node);
    uint8_t *switched =
        number ? &((gasi_event_state *)state)->switched : &((latch *)state)->switched;
    const bool was_on =
        gasi_is_given(node, VARIABLE_OPTION)
            ? gasi_number_at(node, VARIABLE_OPTION) != 0
            : gasi_is_on(&event.shown, *switched, number ? GASI_ENABLED : STARTS_ON);
    /* Its first input is the toggle. */
    *switched = gasi_switch(was_on, (node->input + 2) % 3);
    gasi_write_number(node, VARIABLE_OPTION, *switched == GASI_SWITCHED_ON);
    gas_node_fire(node, *switched != GASI_SWITCHED_ON);
}

/* A sub-graph's exit has the wires of the pin that it is. */
static void leave(gas_node *node) {
    const gasi_node_call *call = gasi_inside(node);
    if (call->node->outputs)
        gasi_send(call, 0);
    else
        gasi_end_graph(
            node->world, call->instance,
            &(gas_task_result){gasi_number_at(node, 0) != 0 ? GAS_TASK_FAILED : GAS_TASK_COMPLETED,
                               .value = node->signal.value});
}

static void fire_remote_event(gas_node *node) {
    gasi_set_relaying(node->world, gasi_is_relayed(node, 1));
    gas_fire_remote_event(node->world, (gas_label){gas_node_read(node, 0).id},
                          node->signal.instigator, gasi_number_at(node, 1));
    gasi_set_relaying(node->world, false);
    pass_on(node);
}

NODE_TABLE(
    GASI_FLOW_NODES,
    {.desc = {"gas.gate", "in, open, close, toggle",
              OPTIONS(OPTION(BOOL, "open", OR("true"), ABOUT("How it starts.")),
                      OPTION(INT, "closes_after", OR("0"), A_COUNT, .unit = "signals",
                             ABOUT("It closes once so many have passed. 0 is never."))),
              LATCH, gate, ABOUT("Passes signals on while it is open.")}},
    {.desc =
         {"gas.delay", "start, stop, pause", "finished, aborted",
          OPTIONS(OPTION(FLOAT, "seconds", A_TIME, ABOUT("How long it waits."))), .run = delay,
          end_delay,
          ABOUT(
              "Holds a signal for a time. A stop fires `aborted`, and a start resumes it if it is paused.")}},
    {{"gas.switch", "in, reset", "",
      OPTIONS(
          OPTION(OUTPUTS, "outputs", ABOUT("Its outputs. A count numbers them from 1.")),
          OPTION(CHOICE, "mode", OR("in_turn"), .choices = "in_turn, random, ranged",
                 ABOUT("It picks the next, any, or the one whose range holds `value`.")),
          OPTION(BOOL, "loop", OR("true"),
                 ABOUT("It starts again once every output has had its turn.")),
          OPTION(BOOL, "repeats", OR("true"),
                 ABOUT("For `random`: an output may come again before the rest have had a turn.")),
          OPTION(
              FLOAT, "limits", OPTIONAL, .list = true,
              ABOUT(
                  "For `ranged`: the rising limits between the outputs. A value on a limit takes the later output.")),
          OPTION(FLOAT, "value", OR("$value"), ABOUT("For `ranged`: the number that picks."))),
      .run = choose,
      ABOUT("Sends each signal to one of its outputs. A reset gives them all their turns again.")},
     .link = link_switch,
     GASI_MARKS_OUTPUTS},
    {.desc =
         {"gas.do_n", "in, reset", "out, spent",
          OPTIONS(OPTION(INT, "times", OR("1"), A_COUNT, .unit = "signals",
                         ABOUT("How many pass."))),
          LATCH, do_n,
          ABOUT("Passes the first signals on, and sends the rest to `spent` until it is reset.")}},
    {.desc = {"gas.throttle", NULL, "out, blocked",
              OPTIONS(OPTION(FLOAT, "seconds", A_TIME,
                             ABOUT("The least time between two that pass."))),
              GAS_STATE_WITH(last_pass, GAS_FIELD_WITHIN(last_pass, at, TIME, 0, 2 * GAS_TIME_MAX),
                             GAS_FIELD(last_pass, passed, BOOL)),
              throttle,
              ABOUT("Passes a signal on, and then sends others to `blocked` for a time.")}},
    {{"gas.wait_for_all", "",
      OPTIONS(OPTION(INPUTS, "inputs", ABOUT("Its inputs. A count numbers them from 1."))),
      .run = wait_for_all,
      ABOUT(
          "Fires once each of its inputs has had a signal, and then starts again. It also has the input `reset`.")},
     .link = link_wait_for_all,
     GASI_MARKS_INPUTS},
    {.desc = {"gas.sequence", NULL, "",
              OPTIONS(OPTION(OUTPUTS, "outputs",
                             ABOUT("Its outputs. A count numbers them from 1."))),
              .run = sequence, ABOUT("Fires all its outputs, in order.")}},
    {.desc =
         {"gas.for_each", NULL, "each, done",
          OPTIONS(OPTION(ACTORS, "list", ABOUT("The actors to go through."))), .run = for_each,
          ABOUT(
              "Fires `each` for every actor, with it as the instigator and its place as the value, and then `done`. What one sets off in the graph runs, as far as it can with no waiting, before the next.")}},
    {.desc = {"gas.toggle", "toggle, on, off", "on, off",
              OPTIONS(OPTION(BOOL, "starts_on", OR("false"),
                             ABOUT("How it starts, if it has no `variable` or `event`.")),
                      VARIABLE(BOOL, "variable", OPTIONAL, ABOUT("A bool to switch.")),
                      OPTION(EVENT, "event", OPTIONAL,
                             ABOUT("An event node to enable and disable."))),
              LATCH, toggle, ABOUT("Switches on or off, and fires the output for how it now is.")}},
    {{"gas.subgraph", "", "", OPTIONS(DEFINITION(GRAPH, "graph", ABOUT("The one to copy."))),
      ABOUT(
          "Puts a copy of a graph inside this one. Its entries are the inputs, and its exits the outputs.")},
     .role = GASI_SUBGRAPH},
    {{"gas.entry", .run = pass_on,
      ABOUT("An input of a sub-graph. At the top, `gas_enter_graph` sends a signal from it.")},
     .role = GASI_ENTRY},
    {{"gas.exit", NULL, "",
      OPTIONS(
          OPTION(BOOL, "failed", OR("false"),
                 ABOUT("At the top, the graph ends as failed, which cancels an ability's run."))),
      .run = leave, ABOUT("An output of a sub-graph. At the top, it ends the instance.")},
     .role = GASI_EXIT},
    {.desc = {"gas.fire_remote_event",
              OPTIONS(DEFINITION(LABEL, "name", ABOUT("The name that they listen for.")),
                      OPTION(FLOAT, "value", OR("$value"), ABOUT("The value of their signals."))),
              .run = fire_remote_event,
              ABOUT("Fires the `remote_event` nodes of a name, in every graph.")}});
