/* The kinds of event. Each judge picks the output for a notice that its event has heard. */
#include "sequence/events.h"
#include "sequence/levels/levels.h"
#include "sequence/link/scope.h"
#include "sequence/nodes/table.h"

#include <math.h>

enum { FIRST = GASI_OWN_OPTIONS, SECOND };

static int judge_loaded(gasi_node_call *call, gasi_wait *wait, const gas_notice *notice) {
    enum { UNLOADED = 3 };
    (void)wait;
    if (!gasi_hears_level(call->shown.world, call->instance, notice)) return GASI_NO_OUTPUT;
    if (notice->reason == GAS_LEVEL_UNLOADED) return UNLOADED;
    return notice->reason >= GAS_LEVEL_LOADED && notice->reason <= GAS_LEVEL_RESET
               ? (int)notice->reason - GAS_LEVEL_LOADED
               : GASI_NO_OUTPUT;
}

static int judge_startup(gasi_node_call *call, gasi_wait *wait, const gas_notice *notice) {
    (void)wait;
    const bool is_heard = gasi_hears_level(call->shown.world, call->instance, notice);
    return is_heard && notice->reason == GAS_LEVEL_STARTUP ? 0 : GASI_NO_OUTPUT;
}

static int judge_ended(gasi_node_call *call, gasi_wait *wait, const gas_notice *notice) {
    (void)call, (void)wait;
    return notice->reason == GAS_GAME_ENDED ? 0 : GASI_NO_OUTPUT;
}

static int judge_player(gasi_node_call *call, gasi_wait *wait, const gas_notice *notice) {
    (void)wait;
    call->shown.signal = (gas_signal){notice->source, notice->actor, 0};
    return 0;
}

static bool is_about(const gasi_node_call *call, size_t option, const gas_notice *notice) {
    return notice->attribute.id == call->node->options[option].literal.id;
}

static int judge_damage(gasi_node_call *call, gasi_wait *wait, const gas_notice *notice) {
    (void)wait;
    call->shown.signal.value = notice->old_value - notice->value;
    return is_about(call, FIRST, notice) && notice->value < notice->old_value &&
                   isfinite(call->shown.signal.value)
               ? 0
               : GASI_NO_OUTPUT;
}

/* 0 if the tag has come, 1 if it has gone. Its descendants count. */
static int judge_tag(gasi_node_call *call, size_t option, const gas_notice *notice) {
    const gasi_filter filter = {gasi_set_of_mask(GAS_ON(TAG_ADDED) | GAS_ON(TAG_REMOVED)),
                                .tag = gas_node_read(&call->shown, option).tag};
    gas_notice heard;
    if (!filter.tag.id || !gasi_filter_passes(call->shown.world, &filter, notice, NULL, &heard))
        return GASI_NO_OUTPUT;
    return heard.kind == GAS_NOTICE_TAG_REMOVED;
}

static int judge_tag_change(gasi_node_call *call, gasi_wait *wait, const gas_notice *notice) {
    (void)wait;
    call->shown.signal.instigator = notice->actor;
    return judge_tag(call, FIRST, notice);
}

/* Once for each life, however many ways it ends. */
static int judge_death(gasi_node_call *call, gasi_wait *wait, const gas_notice *notice) {
    enum { BY_ATTRIBUTE = 1, BY_TAG = 2, DESTROYED = 4 };
    const unsigned before = wait->dead;
    unsigned after = before;
    if (notice->kind == GAS_NOTICE_ACTOR_DESTROYED) {
        after |= DESTROYED;
    } else if (notice->kind != GAS_NOTICE_ATTRIBUTE_CHANGED) {
        const int change = judge_tag(call, SECOND, notice);
        if (change != GASI_NO_OUTPUT) after = change ? after & ~(unsigned)BY_TAG : after | BY_TAG;
    } else if (is_about(call, FIRST, notice)) {
        after = notice->value > 0 ? after & ~(unsigned)BY_ATTRIBUTE : after | BY_ATTRIBUTE;
    }
    wait->dead = (uint8_t)after;
    call->shown.signal.value = 0;
    return after && !before ? 0 : GASI_NO_OUTPUT;
}

static void link_death(gasi_graph_scope *scope, const gasi_site *site, gasi_graph_node *node) {
    (void)site;
    const gasi_def *health = gasi_defs_find(scope->linker->defs, GAS_KIND_ATTRIBUTE,
                                            gasi_slice_of("Health"), false, NULL);
    if (health && !node->options[FIRST].literal.given && !node->options[SECOND].literal.given)
        node->options[FIRST].literal.id = health->handle;
}

static int judge_event(gasi_node_call *call, gasi_wait *wait, const gas_notice *notice) {
    (void)wait;
    return gas_tag_matches(notice->tag, gas_node_read(&call->shown, FIRST).tag) ? 0
                                                                                : GASI_NO_OUTPUT;
}

static int judge_threshold(gasi_node_call *call, gasi_wait *wait, const gas_notice *notice) {
    (void)wait;
    enum { BELOW, REACHED };
    if (!is_about(call, FIRST, notice)) return GASI_NO_OUTPUT;
    const double limit = gasi_number_at(&call->shown, SECOND);
    const bool is_below = gasi_compare(notice->value, GAS_BELOW, limit);
    if (is_below == gasi_compare(notice->old_value, GAS_BELOW, limit)) return GASI_NO_OUTPUT;
    call->shown.signal.value = notice->value;
    return is_below ? BELOW : REACHED;
}

static int judge_input(gasi_node_call *call, gasi_wait *wait, const gas_notice *notice) {
    (void)wait;
    call->shown.signal.instigator = notice->actor;
    return is_about(call, FIRST, notice) ? notice->kind == GAS_NOTICE_INPUT_RELEASED
                                         : GASI_NO_OUTPUT;
}

#define CHECKS                                                                                     \
    OPTION(BOOL, "enabled", OR("true"),                                                            \
           ABOUT("Whether it fires, until a signal on an input changes that.")),                   \
        OPTION(CONDITION, "filter", OPTIONAL, ABOUT("What the instigator must meet.")),            \
        OPTION(INT, "max", OR("0"), A_COUNT, .unit = "signals",                                    \
               ABOUT("The most that it fires until a reset. 0 is no limit.")),                     \
        OPTION(FLOAT, "gap", OR("0"), A_TIME,                                                      \
               ABOUT("The least time from one firing to the next."))
#define OF_ACTORS                                                                                  \
    CHECKS, OPTION(ACTORS, "on", OPTIONAL,                                                         \
                   ABOUT("The actors that it is attached to when the graph starts."))
#define EVENT(name, outputs, about, ...)                                                           \
    {"gas." name,                                                                                  \
     "enable, disable, toggle, reset",                                                             \
     outputs,                                                                                      \
     OPTIONS(__VA_ARGS__),                                                                         \
     ABOUT(about),                                                                                 \
     .run = gasi_switch_event,                                                                     \
     .state = GAS_STATE_WITH(gasi_event_state, GAS_FIELD(gasi_event_state, switched, UINT),        \
                             GAS_FIELD(gasi_event_state, attached, UINT))},                        \
        GASI_EVENT

NODE_TABLE(
    GASI_EVENT_NODES,
    {{"gas.start", .inputs = "",
      ABOUT("Fires when the graph starts, with the signal that was given to `gas_start_graph`.")},
     .role = GASI_START},
    {EVENT("level_loaded", "loaded, beginning, reset, unloaded",
           "Fires when its level has loaded, is beginning, has been reset, or is being unloaded.",
           CHECKS),
     GASI_TOPIC_LEVEL, GAS_ON(LEVEL), .judge = judge_loaded},
    {EVENT("level_startup", "out", "Fires when its level has started up.", CHECKS),
     GASI_TOPIC_LEVEL, GAS_ON(LEVEL), .judge = judge_startup},
    {EVENT("game_ended", "out", "Fires when the host or an `end_game` node ends the game.", CHECKS),
     GASI_TOPIC_LEVEL, GAS_ON(LEVEL), .judge = judge_ended},
    {EVENT(
         "player_spawned", "out",
         "Fires when the host says that a player has spawned. The player is the instigator, and the spawn point the originator.",
         CHECKS),
     GASI_TOPIC_PLAYER, GAS_ON(SPAWNED), .judge = judge_player},
    {EVENT(
         "remote_event", "out",
         "Fires when the host or a `fire_remote_event` node fires its name, with their instigator and value.",
         CHECKS, DEFINITION(LABEL, "name", ABOUT("The name that it listens for."))),
     GASI_TOPIC_REMOTE, .notices = GAS_ON(REMOTE_EVENT)},
    {EVENT("touch", "touched, untouched",
           "Fires when a touch begins, and when it ends. The toucher is the instigator.", OF_ACTORS,
           DEFINITION(VOLUME, "volume", OPTIONAL,
                      ABOUT("What is touched. With none, it hears the host's own physics."))),
     GASI_TOPIC_TOUCH, .notices = GAS_ON(TOUCHED) | GAS_ON(UNTOUCHED)},
    {EVENT("used", "out",
           "Fires when the host says that the actor has been used. The user is the instigator.",
           OF_ACTORS),
     GASI_TOPIC_USE, .notices = GAS_ON(USED)},
    {EVENT(
         "damaged", "out",
         "Fires when an effect's execution lowers an attribute. The effect's source is the instigator, and the loss is the value.",
         OF_ACTORS, DEFINITION(ATTRIBUTE, "attribute", OR("Health"), ABOUT("What it watches."))),
     GASI_TOPIC_ACTOR, GAS_ON(EXECUTED), .judge = judge_damage},
    {EVENT(
         "death", "out",
         "Fires once a life: when the attribute falls to 0, the tag comes, or the actor is destroyed. If it died by the attribute, the killer is the instigator.",
         OF_ACTORS,
         DEFINITION(ATTRIBUTE, "attribute", OPTIONAL,
                    ABOUT("What it watches. With no `tag` either, it is Health, if there is one.")),
         OPTION(TAG, "tag", OPTIONAL, ABOUT("A tag that marks the dead."))),
     GASI_TOPIC_ACTOR, GAS_ON(ACTOR_DESTROYED) | GAS_ON(ATTRIBUTE_CHANGED) | GASI_TAG_NOTICES,
     judge_death, .link = link_death},
    {EVENT(
         "gameplay_event", "out",
         "Fires when the actor gets a gameplay event, with the event's instigator, and its magnitude as the value.",
         OF_ACTORS, OPTION(TAG, "tag", ABOUT("What it listens for. Its descendants count too."))),
     GASI_TOPIC_ACTOR, GAS_ON(EVENT), .judge = judge_event},
    {EVENT("tag_changed", "added, removed",
           "Fires when the actor gains or loses a tag. The actor is the instigator.", OF_ACTORS,
           OPTION(TAG, "tag", ABOUT("What it listens for. Its descendants count too."))),
     GASI_TOPIC_ACTOR, GASI_TAG_NOTICES, .judge = judge_tag_change},
    {EVENT(
         "threshold", "below, reached",
         "Fires when an attribute crosses a limit. The source of the change is the instigator, and the value is the new one.",
         OF_ACTORS, DEFINITION(ATTRIBUTE, "attribute", ABOUT("What it watches.")),
         OPTION(
             FLOAT, "limit",
             ABOUT("`below` fires on falling under it, and `reached` on rising to it or past."))),
     GASI_TOPIC_ACTOR, GAS_ON(ATTRIBUTE_CHANGED), .judge = judge_threshold},
    {EVENT("input", "pressed, released",
           "Fires when the actor's input is pressed or released. The actor is the instigator.",
           OF_ACTORS, DEFINITION(INPUT, "input", ABOUT("What it listens for."))),
     GASI_TOPIC_ACTOR, GAS_ON(INPUT_PRESSED) | GAS_ON(INPUT_RELEASED), .judge = judge_input});
