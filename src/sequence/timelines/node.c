/* The timeline node. It has one playback, which keeps its position from one play to the next. */
#include "sequence/link/scope.h"
#include "sequence/nodes/table.h"
#include "sequence/timelines/timeline.h"
#include "world/station.h"

enum { TIMELINE, RATE, LOOP, REWIND, START, SKIPPABLE, SEEK_TO };

typedef struct player {
    uint64_t playback;
} player;

gasi_playback *gasi_playback_of_node(const gas_world *world, const gasi_graph *instance,
                                     const gasi_graph_node *node) {
    const player *state = gasi_state_in(instance, node);
    gasi_playback *playback =
        gasi_find(world, gasi_owner_of(world, &instance->record), GASI_PLAYBACKS, state->playback);
    return playback && playback->instance == instance->record.serial &&
                   playback->record.def == gasi_id_of(node->options[TIMELINE].literal.id) &&
                   (!playback->node || playback->node == node->number)
               ? playback
               : NULL;
}

static gas_time start_of(gas_node *node, const gasi_timeline_def *def) {
    const gas_time start = gasi_time_at(node, START);
    return start < def->length ? start : def->length;
}

void gasi_rearm_cut_scene(gas_world *world, gasi_graph *instance, const gasi_graph_node *node) {
    gasi_playback *playback = gasi_playback_of_node(world, instance, node);
    const gasi_timeline_def *def = playback ? gasi_timeline_of(world, playback) : NULL;
    if (!def || !def->camera || (!playback->motion && playback->at != def->length)) return;
    gasi_control_playback(world, playback, GAS_TIMELINE_STOP, 0);
    gasi_touch(world, gasi_owner_of(world, &playback->record));
    gasi_node_call call = gasi_call_on(world, instance, node, playback->signal);
    playback->at = start_of(&call.shown, def);
    playback->backward = true; /* So that a turn plays it forward. */
}

static gasi_playback *make(gas_node *node, const gasi_timeline_def *def) {
    const gasi_node_call *call = gasi_inside(node);
    gasi_playback *playback = gasi_make_playback(node->world, call->actor, def);
    if (!playback) return NULL;
    ((player *)node->state)->playback = playback->record.serial;
    playback->instance = call->instance->record.serial;
    playback->node = call->node->number;
    playback->at = start_of(node, def);
    /* So that a turn plays it forward. */
    playback->backward = node->input == GAS_TIMELINE_TURN;
    return playback;
}

static void prepare(gas_node *node, gasi_playback *playback, const gasi_timeline_def *def) {
    gasi_node_call *call = gasi_inside(node);
    playback->loop = gasi_number_at(node, LOOP) != 0;
    playback->skippable = gasi_number_at(node, SKIPPABLE) != 0;
    playback->rate = gasi_usable_rate(def, gasi_number_at(node, RATE), playback->loop);
    for (size_t i = 0; i < call->node->more_count; i++)
        gasi_bind_group(node->world, playback, i,
                        gasi_read_operand(call, &call->node->more[i]).actor);
}

/* False, having reported it, if a formula that this input may need has no answer. */
static bool has_answers(gas_node *node, bool starts) {
    const bool seeks = node->input == GAS_TIMELINE_SEEK;
    if (starts || seeks) {
        gasi_number_at(node, RATE);
        gasi_number_at(node, START);
    }
    if (seeks) gasi_number_at(node, SEEK_TO);
    return !gasi_inside(node)->unanswered;
}

static void run(gas_node *node) {
    const gasi_node_call *call = gasi_inside(node);
    const gasi_timeline_def *def =
        gasi_def_of(node->world->defs, GAS_KIND_TIMELINE, gas_node_read(node, TIMELINE).id);
    const gas_timeline_change change = (gas_timeline_change)node->input;
    const bool starts = change <= GAS_TIMELINE_REVERSE || change == GAS_TIMELINE_TURN;
    if (call->node->has_formulas && !has_answers(node, starts)) return;
    gasi_playback *playback = gasi_playback_of_node(node->world, call->instance, call->node);
    if (!playback && (starts || change == GAS_TIMELINE_SEEK)) playback = make(node, def);
    if (!playback || (change == GAS_TIMELINE_SKIP && !playback->skippable)) return;
    gasi_touch(node->world, call->actor);
    if (change <= GAS_TIMELINE_REVERSE && playback->motion != GASI_PAUSED &&
        gasi_number_at(node, REWIND) != 0) {
        gasi_control_playback(node->world, playback, GAS_TIMELINE_STOP, 0);
        playback->at = change == GAS_TIMELINE_PLAY ? start_of(node, def) : def->length;
    }
    if (!playback->motion && (starts || change == GAS_TIMELINE_SEEK)) prepare(node, playback, def);
    const bool changes_nothing =
        playback->motion == GASI_PLAYING &&
        change == (playback->backward ? GAS_TIMELINE_REVERSE : GAS_TIMELINE_PLAY);
    if ((starts && !changes_nothing) || !playback->motion) {
        playback->signal = node->signal;
        playback->audience = gasi_audience_of_relayed(node->world, node->owner);
    }
    gasi_control_playback(node->world, playback, change,
                          change == GAS_TIMELINE_SEEK ? gasi_time_at(node, SEEK_TO) : 0);
}

static const gasi_timeline_def *timeline_of(const gasi_graph_scope *scope,
                                            const gasi_graph_node *node) {
    return node->options ? gasi_def_of(scope->linker->defs, GAS_KIND_TIMELINE,
                                       node->options[TIMELINE].literal.id)
                         : NULL;
}

static void link_node(gasi_graph_scope *scope, const gasi_site *site, gasi_graph_node *node) {
    const gasi_timeline_def *def = timeline_of(scope, node);
    const gasi_operand *rate = &node->options[RATE];
    gasi_link_require(scope->linker, GASI_BELOW(site, "rate"),
                      rate->source != GASI_LITERAL ||
                          (rate->literal.number >= 0.001 && rate->literal.number <= GAS_MAX_RATE),
                      "a rate is from 0.001 to 1000; to go backward, use the input `reverse`");
    gasi_link_require(scope->linker, GASI_BELOW(site, "start"),
                      !def || def->length <= 0 ||
                          gas_seconds(node->options[START].literal.number) <= def->length,
                      "it is past the end of the timeline");
    if (def)
        gasi_extend_pins(scope->linker, GASI_BELOW(site, "timeline"), &node->output_names,
                         &def->event_names);
    else
        node->kind = NULL; /* Its outputs are unknown, so its wires would all be blamed. */
}

void gasi_link_groups(gasi_graph_scope *scope, const gasi_site *site, gasi_graph_node *node,
                      const gas_node_desc *desc) {
    const gasi_timeline_def *def = timeline_of(scope, node);
    node->more =
        def ? gasi_link_take(scope->linker, def->group_names.count, sizeof *node->more) : NULL;
    if (!node->more) return;
    node->more_count = def->group_names.count;
    for (size_t i = 0; i < desc->options.count; i++) {
        const gas_option *option = &desc->options.items[i];
        if (!gasi_with_name(option)) continue;
        const gasi_site *at = GASI_BELOW(site, option->name);
        const uint32_t group =
            gasi_link_listed(scope->linker, at, &def->group_names,
                             gasi_slice_of(gasi_with_name(option)), def->def.name, "group");
        if (group != GASI_UNLISTED)
            node->more[group] =
                gasi_link_operand(scope, at, &(gas_option_desc){.type = GAS_TYPE_ACTOR},
                                  option->value ? option->value : "");
    }
}

NODE_TABLE(
    GASI_TIMELINE_NODES,
    {{"gas.timeline", "play, reverse, pause, stop, turn, seek, skip", "completed, reversed",
      OPTIONS(
          DEFINITION(TIMELINE, "timeline", ABOUT("What to play.")),
          OPTION(FLOAT, "rate", OR("1"), ABOUT("Multiplies its speed, by 0.001 to 1,000.")),
          OPTION(BOOL, "loop", OR("false"), ABOUT("It goes round, and never completes.")),
          OPTION(BOOL, "rewind", OR("false"),
                 ABOUT("Play goes back to `start`, and reverse to the end, unless it is paused.")),
          OPTION(FLOAT, "start", OR("0"), A_TIME, ABOUT("Its first position.")),
          OPTION(BOOL, "skippable", OR("false"),
                 ABOUT("`skip` jumps to the end that it is heading for, and fires that output.")),
          OPTION(FLOAT, "seek_to", OR("$value"), .unit = "seconds", ABOUT("Where `seek` goes."))),
      GAS_STATE_WITH(player, GAS_FIELD(player, playback, UINT)), run,
      ABOUT(
          "Plays a timeline. `reversed` fires when it reaches the start, and each event's name is an output too. They carry the signal that set it going. `with` gives actors for its groups.")},
     GASI_TIMELINE,
     .link = link_node});
