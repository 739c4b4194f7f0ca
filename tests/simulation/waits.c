#include "waits.h"

#define WAIT(kind, ...)                                                                            \
    {                                                                                              \
        kind, {"start", "start", "stop"}, {"done", "failed"}, {                                    \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    }
#define FIRING(kind, ...)                                                                          \
    {                                                                                              \
        kind, {"start", "start", "stop"}, {"done", "failed", "each"}, {                            \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    }
#define OF                                                                                         \
    { "of", "$instigator" }
#define SOON                                                                                       \
    { "timeout", "0.7" }

static const pattern WAITS[] = {
    WAIT("wait_clock", {"seconds", "1"}, {"clock", "Turn"}),
    FIRING("wait_repeat", {"every", "0.3"}, {"count", "3"}),
    FIRING("wait_ticks", SOON),
    WAIT("wait_event", {"tag", "A"}, OF),
    WAIT("wait_tag_added", {"tag", "B"}, {"of", "$who"}, SOON),
    WAIT("wait_tag_removed", {"tag", "A"}, OF),
    WAIT("wait_tag_count", {"tag", "A"}),
    WAIT("wait_condition", {"condition", "Ready"}, OF),
    WAIT("wait_attribute_change", {"attribute", "Mana"}, OF),
    WAIT("wait_threshold", {"attribute", "Health"}, {"is", "below"}, {"limit", "60"}),
    WAIT("wait_effect_received", OF, SOON),
    WAIT("wait_effect_dealt", SOON),
    WAIT("wait_immunity", OF, SOON),
    WAIT("wait_effect_removed", {"effect", "E1"}, OF),
    FIRING("wait_stack_change", {"effect", "E2"}, OF),
    WAIT("wait_ability_activated", OF),
    WAIT("wait_ability_ended", SOON),
    FIRING("wait_notice", {"notice", "tag_added"}, {"repeats", "true"}, SOON),
    WAIT("wait_release", SOON),
    WAIT("wait_input", {"input", "Jump"}),
    WAIT("wait_confirm", SOON),
    WAIT("wait_targets", {"shape", "sphere_at_owner"}, {"radius", "5"}, SOON),
    WAIT("wait_request", {"tag", "C"}, SOON),
    FIRING("wait_timeline", {"timeline", "T0"}),
    WAIT("wait_graph", {"graph", "G1"}, SOON),
    FIRING("wait_patrol", {"patrol", "Round"}, SOON),
    FIRING("wait_montage", {"montage", "Swing"}),
    FIRING("Errand", {"haste", "1"}),
    FIRING("Errand", {"haste", "0"}, SOON)};

#define DEED(kind, ...)                                                                            \
    {                                                                                              \
        kind, {"in"}, {"done", "failed"}, {                                                        \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    }

static const pattern DEEDS[] = {
    DEED("action.apply", {"effect", "E2"}, {"to", "$list"}, {"with.C", "$real * $value"}),
    DEED("action.remove", {"effect", "any"}, {"limit", "$count + 1"}, {"into", "$real"}),
    DEED("action.send", {"tag", "$tag"}, {"to", "target"}, {"amount", "$who.Power"}),
    DEED("action.commit", {"part", "cooldown"}),
    DEED("change", {"attribute", "Mana"}, {"by", "clamp(target.Power / $value, -9, 9)"}),
    DEED("change_time", {"effect", "any"}, {"by", "-0.2"}),
    DEED("change_cooldown", {"ability", "any"}, {"times", "50%"}),
    DEED("transfer", {"effect", "any"}, {"to", "$who"}, {"limit", "1"}),
    DEED("roll", {"chance", "0.5"}),
    DEED("note_place", {"name", "$place"}, OF),
    DEED("action.teleport", {"place", "$place"}, {"actors", "$list"}),
    DEED("refund", {"share", "0.5"}),
    DEED("action.spawn", {"template", "Thing"}, {"at", "$instigator"}, {"into", "$who"}),
    DEED("propel", {"actors", "$list"}, {"to", "$place"}, {"time", "0.3"}),
    DEED("halt", {"actors", "$instigator"}),
    DEED("wall", {"from", "$place"}, {"to", "offset($who, 2)"}),
    {"find",
     {"in"},
     {"each", "done", "failed"},
     {{"radius", "5"}, {"except", "$list"}, {"into", "$who"}}},
    {"pick", {"in"}, {"each", "done", "failed"}, {{"effect", "any"}, {"limit", "2"}}}};

const pattern *any_wait_node(uint64_t roll) {
    return &WAITS[DIE(COUNT(WAITS))];
}

const pattern *any_action_node(uint64_t roll) {
    return ONE_IN(3) ? &DEEDS[DIE(COUNT(DEEDS))] : any_wait_node(FRESH);
}
