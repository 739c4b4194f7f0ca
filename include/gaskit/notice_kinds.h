/* The kinds of notice, what each holds, and sets of kinds. */
#ifndef GASKIT_NOTICE_KINDS_H
#define GASKIT_NOTICE_KINDS_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A row gives a kind, its name, and the members of gas_notice that it may set besides `actor`.
 * CHANGE is `old_value` and `value`. CAUSE is `source`, `effect`, `ability`, `level` and `context`,
 * where there is one. The rest of a row is for the library, and src/world/notice_kinds.h explains
 * it. A row's place is its number in saves, so add at the end. */
/* clang-format off */
#define GAS_NOTICE_TABLE(ROW, X)                                                                   \
  ROW(X, ACTOR_CREATED, "actor_created", HOST_KEY | SOURCE,                                        \
      .text = "{actor} appears", .traits = STATE | MINOR, .mark = "arrive")                        \
  /* On a client, `reason` is 1 if it has only been hidden. */                                     \
  ROW(X, ACTOR_DESTROYED, "actor_destroyed", HOST_KEY | REASON,                                    \
      .text = "{actor} is destroyed", .traits = STATE, .mark = "leave")                            \
  /* The numbers count exactly that tag. TAG_COUNT is a change between counts above 0. */          \
  ROW(X, TAG_ADDED, "tag_added", TAG | CHANGE, .json = CHANGE,                                     \
      .text = "{actor} gains tag {tag}", .traits = STATE | MINOR, .track = TAG, .mark = "count")   \
  ROW(X, TAG_REMOVED, "tag_removed", TAG | CHANGE, .json = CHANGE,                                 \
      .text = "{actor} loses tag {tag}", .traits = STATE | MINOR, .track = TAG, .mark = "end")     \
  ROW(X, TAG_COUNT, "tag_count", TAG | CHANGE, .json = CHANGE,                                     \
      .text = "{actor} holds tag {tag} {value} times",                                             \
      .traits = STATE | MINOR, .track = TAG, .mark = "count")                                      \
  ROW(X, EVENT, "event", TAG | SOURCE | AMOUNT | EVENT | CONTEXT, .json = AMOUNT,                  \
      .text = "{actor} gets event {tag}[ from {other}]")                                           \
  /* The numbers are current values. */                                                            \
  ROW(X, ATTRIBUTE_CHANGED, "attribute_changed", CAUSE | ATTRIBUTE | CHANGE, .json = CHANGE,       \
      .text = "{actor}'s {attribute} goes from {old_value} to {value}",                            \
      .traits = STATE | MINOR, .track = ATTRIBUTE, .mark = "plot")                                 \
  /* `amount` is what was asked for, and the change is the base's. */                              \
  ROW(X, EXECUTED, "executed", CAUSE | ATTRIBUTE | CHANGE | AMOUNT | REASON,                       \
      .json = CHANGE | AMOUNT, .reason_flag = "reached_minimum",                                   \
      .text = "{actor} takes {+amount} {attribute}[ by {effect}| by {ability}][ from {other}]",    \
      .traits = ALSO_TO_SOURCE, .track = ATTRIBUTE, .mark = "execute")                             \
  /* In these six, the numbers are stacks. */                                                      \
  ROW(X, EFFECT_APPLIED, "effect_applied", CAUSE | ACTIVE_EFFECT | CHANGE, .json = CHANGE,         \
      .text = "{actor} gets {effect}[ from {other}]",                                              \
      .sent = WITH_EFFECTS, .traits = APPLICATION, .track = EFFECT, .mark = "apply")               \
  ROW(X, EFFECT_REFUSED, "effect_refused", CAUSE | REASON, .reason = EFFECT_REFUSAL,               \
      .text = "{actor} refuses {effect}[ from {other}]: {reason}",                                 \
      .traits = APPLICATION | CHANGES_NOTHING, .track = EFFECT, .mark = "refuse")                  \
  /* `reason` is a gas_removal. */                                                                 \
  ROW(X, EFFECT_REMOVED, "effect_removed", CAUSE | ACTIVE_EFFECT | CHANGE | REASON,                \
      .reason_words = WORDS("expired", "removed_early", "removed_with_actor"),                     \
      .text = "{actor}'s {effect} [{?reason}is removed|expires]",                                  \
      .sent = WITH_EFFECTS, .track = EFFECT, .mark = "end")                                        \
  ROW(X, EFFECT_STACKS, "effect_stacks", CAUSE | ACTIVE_EFFECT | CHANGE, .json = CHANGE,           \
      .text = "{actor}'s {effect} goes from {old_value} to {value} stacks",                        \
      .sent = WITH_EFFECTS, .traits = MINOR, .track = EFFECT, .mark = "count")                     \
  ROW(X, EFFECT_INHIBITED, "effect_inhibited", CAUSE | ACTIVE_EFFECT | CHANGE,                     \
      .text = "{actor}'s {effect} is inhibited",                                                   \
      .sent = WITH_EFFECTS, .track = EFFECT, .mark = "inhibit")                                    \
  ROW(X, EFFECT_RESUMED, "effect_resumed", CAUSE | ACTIVE_EFFECT | CHANGE,                         \
      .text = "{actor}'s {effect} resumes",                                                        \
      .sent = WITH_EFFECTS, .track = EFFECT, .mark = "resume")                                     \
  ROW(X, CUE_EXECUTED, "cue_executed", CAUSE | TAG | AMOUNT, .json = AMOUNT,                       \
      .text = "{actor} plays cue {tag}", .sent = TO_ALL, .traits = ALSO_TO_SOURCE)                 \
  ROW(X, CUE_ADDED, "cue_added", CAUSE | TAG | AMOUNT | ACTIVE_EFFECT, .json = AMOUNT,             \
      .text = "{actor} starts cue {tag}", .traits = STATE | ALSO_TO_SOURCE)                        \
  ROW(X, CUE_REMOVED, "cue_removed", CAUSE | TAG | AMOUNT | ACTIVE_EFFECT, .json = AMOUNT,         \
      .text = "{actor} stops cue {tag}", .traits = STATE)                                          \
  ROW(X, ABILITY_GRANTED, "ability_granted", ABILITY | SPEC | LEVEL,                               \
      .text = "{actor} is granted {ability}", .traits = MINOR, .track = ABILITY)                   \
  ROW(X, ABILITY_REVOKED, "ability_revoked", ABILITY | SPEC | LEVEL,                               \
      .text = "{actor} loses {ability}", .track = ABILITY)                                         \
  ROW(X, ABILITY_ACTIVATED, "ability_activated", ABILITY | RUN | LEVEL,                            \
      .text = "{actor} activates {ability}", .track = ABILITY, .mark = "start")                    \
  /* `amount` is the seconds of cooldown left, or -1 for no end. */                                \
  ROW(X, ABILITY_REFUSED, "ability_refused", ABILITY | SPEC | LEVEL | AMOUNT | REASON,             \
      .reason = REFUSAL_BITS, .text = "{actor} cannot use {ability}: {reason}",                    \
      .traits = CHANGES_NOTHING, .track = ABILITY, .mark = "refuse")                               \
  ROW(X, ABILITY_COMMITTED, "ability_committed", ABILITY | RUN | LEVEL,                            \
      .text = "{actor} commits {ability}", .traits = MINOR, .track = ABILITY)                      \
  ROW(X, ABILITY_ENDED, "ability_ended", ABILITY | RUN | LEVEL | REASON, .reason = END_REASON,     \
      .text = "{actor}'s {ability} ends: {reason}",                                                \
      .traits = MINOR | CHANGES_NOTHING, .track = ABILITY, .mark = "end")                          \
  ROW(X, INPUT_PRESSED, "input_pressed", INPUT,                                                    \
      .text = "{actor} presses {name}", .traits = FIRST_HAND)                                      \
  ROW(X, INPUT_RELEASED, "input_released", INPUT,                                                  \
      .text = "{actor} releases {name}", .traits = FIRST_HAND | CHANGES_NOTHING)                   \
  /* See gas_ticket_of. One that has been dropped needs no answer now. */                          \
  ROW(X, REQUEST, "request", TAG | AMOUNT | ABILITY | CONTEXT | TASK | TICKET, .json = AMOUNT,     \
      .text = "{actor}['s {ability}] asks the host for {tag}")                                     \
  ROW(X, REQUEST_DROPPED, "request_dropped", TAG | AMOUNT | ABILITY | CONTEXT | TASK | TICKET,     \
      .text = "{actor}['s {ability}] no longer waits for {tag}")                                   \
  /* It has no actor. `reason` is a gas_level_event. With no `graph`, it is for every level. */    \
  ROW(X, LEVEL, "level", GRAPH | REASON, .sent = TO_ALL, .text = "the level", .texts = WORDS(      \
      [GAS_LEVEL_STARTUP] = "the level[ {name}] starts up",                                        \
      [GAS_LEVEL_LOADED] = "the level[ {name}] is loaded",                                         \
      [GAS_LEVEL_BEGINNING] = "the level[ {name}] begins",                                         \
      [GAS_LEVEL_RESET] = "the level[ {name}] is reset",                                           \
      [GAS_GAME_ENDED] = "the game ends",                                                          \
      [GAS_LEVEL_UNLOADED] = "the level[ {name}] is unloaded"))                                    \
  /* `label` is what it is, and `source` the spawn point. `reason` is 1 for a player. */           \
  ROW(X, SPAWNED, "spawned", LABEL | POSITION | SOURCE | REASON, .sent = TO_ALL,                   \
      .text = "{actor} spawns[{?reason} as a player| as {name}] at {position}")                    \
  ROW(X, TELEPORTED, "teleported", POSITION, .sent = TO_ALL,                                       \
      .text = "{actor} is teleported to {position}")                                               \
  /* `source` came in or left. A touch that the host gave has no volume. The actor may be none. */ \
  ROW(X, TOUCHED, "touched", SOURCE | VOLUME, .traits = ALSO_TO_SOURCE | NEEDS_SOURCE,             \
      .text = "{source} touches [{actor}'s {name}|{name}|{actor}]")                                \
  ROW(X, UNTOUCHED, "untouched", SOURCE | VOLUME, .traits = ALSO_TO_SOURCE | NEEDS_SOURCE,         \
      .text = "{source} leaves [{actor}'s {name}|{name}|{actor}]")                                 \
  ROW(X, USED, "used", SOURCE, .text = "{source} uses {actor}")                                    \
  /* It has no actor. */                                                                           \
  ROW(X, REMOTE_EVENT, "remote_event", LABEL | SOURCE | AMOUNT, .sent = TO_ALL,                    \
      .text = "remote event {name}[ from {source}]")                                               \
  /* `source` is the instigator, and `value` the signal's. The rest are for gas_read_wire. */      \
  ROW(X, SIGNAL, "signal", GRAPH | INSTANCE | SOURCE | REASON | CHANGE | AMOUNT | LEVEL,           \
      .sent = NEVER, .text = "[{actor}'s ]{name}: {wire}[, for {source}]")                         \
  ROW(X, LOGGED, "logged", GRAPH | TEXT | REASON | SOURCE | VALUE,                                 \
      .sent = NEVER, .text = "[{actor}'s ][{name}|step]: {text}")                                  \
  /* See gas_textures_of. */                                                                       \
  ROW(X, TEXTURES, "textures", LABEL | POSITION | SOURCE | REASON | VALUE | AMOUNT,                \
      .sent = TO_ALL,                                                                              \
      .text = "textures[ of {name}][ of {source}][{?reason} around {position}] "                   \
              "[are held for {amount} s|are let go]", .texts = WORDS(                              \
      [2] = "textures of the group {name} [are held for {amount} s|are let go]"))                  \
  /* It has no actor. */                                                                           \
  ROW(X, SOUND_MODE, "sound_mode", LABEL, .sent = TO_ALL,                                          \
      .text = "the sound mode is [{name}|the default]")                                            \
  /* `reason` is a gas_timeline_change, and `value` the position. */                               \
  ROW(X, TIMELINE, "timeline", TIMELINE | PLAYBACK | REASON | VALUE, .sent = TO_ALL,               \
      .text = "[{actor}'s ]{name} changes", .texts = WORDS(                                        \
      [GAS_TIMELINE_PLAY] = "[{actor}'s ]{name} plays from {seconds}",                             \
      [GAS_TIMELINE_REVERSE] = "[{actor}'s ]{name} reverses from {seconds}",                       \
      [GAS_TIMELINE_PAUSE] = "[{actor}'s ]{name} pauses at {seconds}",                             \
      [GAS_TIMELINE_STOP] = "[{actor}'s ]{name} stops at {seconds}",                               \
      [GAS_TIMELINE_TURN] = "[{actor}'s ]{name} turns at {seconds}",                               \
      [GAS_TIMELINE_SEEK] = "[{actor}'s ]{name} seeks to {seconds}",                               \
      [GAS_TIMELINE_SKIP] = "[{actor}'s ]{name} skips to {seconds}",                               \
      [GAS_TIMELINE_COMPLETED] = "[{actor}'s ]{name} completes at {seconds}",                      \
      [GAS_TIMELINE_REVERSED] = "[{actor}'s ]{name} is back at {seconds}"))                        \
  /* `source` is the group's actor, `reason` a gas_track_kind, and `amount` a toggle's 0 or 1. */  \
  ROW(X, TIMELINE_KEY, "timeline_key", LABEL | PLAYBACK | SOURCE | REASON | VALUE | AMOUNT,        \
      .sent = TO_ALL, .text = "{name} turns [{?amount}on|off][ for {source}]", .texts = WORDS(     \
      [GAS_TRACK_EVENT] = "timeline key {name}[ for {source}]"))                                   \
  /* `source` is the camera, or none for the game's own. `amount` is the blend. */                 \
  ROW(X, CAMERA_CUT, "camera_cut", TIMELINE | PLAYBACK | SOURCE | REASON | VALUE | AMOUNT,         \
      .sent = TO_ALL,                                                                              \
      .text = "[{actor}'s ]{name} [{?reason}cuts the camera|gives the camera back][ to {source}]") \
  /* `reason` is a gas_patrol_event_kind, and `value` the point. */                                \
  ROW(X, PATROL, "patrol", PATROL | POSITION | REASON | VALUE, .text = "{actor}", .texts = WORDS(  \
      [GAS_PATROL_DEPARTED] = "{actor} sets out for point {value} of [{name}|its patrol]",         \
      [GAS_PATROL_MOVE] = "{actor} asks to move toward point {value} of [{name}|its patrol]",      \
      [GAS_PATROL_ARRIVED] = "{actor} reaches point {value} of [{name}|its patrol]",               \
      [GAS_PATROL_FAILED] = "{actor} fails to reach point {value} of [{name}|its patrol]",         \
      [GAS_PATROL_FINISHED] = "{actor} finishes [{name}|its patrol]",                              \
      [GAS_PATROL_STARTED] = "{actor} starts [{name}|its patrol]",                                 \
      [GAS_PATROL_PAUSED] = "{actor} pauses [{name}|its patrol]",                                  \
      [GAS_PATROL_RESUMED] = "{actor} resumes [{name}|its patrol]",                                \
      [GAS_PATROL_STOPPED] = "{actor} stops [{name}|its patrol]"))                                 \
  /* `reason` is a gas_camera_change, which says what the other members mean. */                   \
  ROW(X, CAMERA, "camera", CAMERA | REASON | SOURCE | VALUE | AMOUNT, .sent = TO_ALL,              \
      .text = "[{actor}|everyone]'s camera goes to {camera_mode} mode", .texts = WORDS(            \
      [GAS_CAMERA_REGISTERED] = "{actor} is a player, with camera [{name}|none]",                  \
      [GAS_CAMERA_UNREGISTERED] = "{actor} is no longer a player",                                 \
      [GAS_CAMERA_MASTER] = "the master camera is [{name}|none]",                                  \
      [GAS_CAMERA_ASKED] = "{actor} asks for [{name}|none] as the master camera",                  \
      [GAS_CAMERA_AUTOMATIC] = "the automatic camera is [{?value}on|off]"))                        \
  /* `reason` is a gas_animation_event_kind, `value` the state, and `tag` a notify's. */           \
  ROW(X, ANIMATION, "animation", ANIMATOR | CLIP_SET | REASON | VALUE | TAG, .sent = TO_ALL,       \
      .text = "{actor}'s animation reaches {tag}", .texts = WORDS(                                 \
      [GAS_ANIMATION_STATE] = "{actor} enters state {part}",                                       \
      [GAS_ANIMATION_RUNAWAY] =                                                                    \
          "{actor}'s transitions go round in a circle, and stop in state {part}",                  \
      [GAS_ANIMATION_LINKED] = "{actor} links [{name}|its own clips]"))                            \
  /* `reason` and `tag` likewise. `value` is the section, and `amount` the rate. */                \
  ROW(X, MONTAGE, "montage", MONTAGE | ACTIVE_MONTAGE | REASON | VALUE | AMOUNT | TAG,             \
      .sent = TO_ALL, .text = "{actor}'s [{name}|montage] reaches {tag}", .texts = WORDS(          \
      [GAS_MONTAGE_STARTED] = "{actor} plays [{name}|montage]",                                    \
      [GAS_MONTAGE_SECTION] = "{actor}'s [{name}|montage] enters section {part}",                  \
      [GAS_MONTAGE_BLEND_OUT] = "{actor}'s [{name}|montage] blends out",                           \
      [GAS_MONTAGE_COMPLETED] = "{actor}'s [{name}|montage] completes",                            \
      [GAS_MONTAGE_INTERRUPTED] = "{actor}'s [{name}|montage] is interrupted",                     \
      [GAS_MONTAGE_CANCELLED] = "{actor}'s [{name}|montage] is cancelled"))                        \
  /* Each is a copy of a predicted notice, with its key, but with no event or context. */          \
  ROW(X, CONFIRMED, "confirmed", ABOUT, .sent = NEVER, .text = "confirmed: {about}")               \
  ROW(X, CANCELLED, "cancelled", ABOUT, .sent = NEVER, .text = "cancelled: {about}")              \
  /* See gas_world_desc.trace_steps. `reason` is a gas_trace, and `text` the step or trigger.      \
   * `label` has the handle of a standing rule. */                                                 \
  ROW(X, STEP, "step", EFFECT | ABILITY | LABEL | LEVEL | REASON | TEXT, .sent = NEVER,            \
      .reason_words = WORDS("done", "failed", "waiting", "fired", "if", "max", "gap", "chance"),   \
      .traits = MINOR | CHANGES_NOTHING,                                                           \
      .text = "{actor}['s {effect}|'s {ability}|'s rule {name}] passes over {text}",               \
      .texts = WORDS(                                                                              \
      [GAS_TRACE_DONE] = "{actor}['s {effect}|'s {ability}|'s rule {name}] does {text}",           \
      [GAS_TRACE_FAILED] = "{actor}['s {effect}|'s {ability}|'s rule {name}] fails at {text}",     \
      [GAS_TRACE_WAITING] = "{actor}['s {ability}] waits at {text}",                               \
      [GAS_TRACE_FIRED] = "{actor}['s {effect}|'s {ability}] fires {text}"))                       \
  /* `amount` is what the pool has really lost or gained, and `reason` a gas_hit_result. */        \
  ROW(X, HIT, "hit", CAUSE | ATTRIBUTE | AMOUNT | REASON | HIT, .json = AMOUNT,                    \
      .reason_words = WORDS("damaged", "healed", "killed"), .traits = ALSO_TO_SOURCE | MINOR,      \
      .text = "{actor} is {reason}[ by {other}]: {amount}")                                        \
  /* The numbers are the ids of a gas_team. */                                                     \
  ROW(X, TEAM_CHANGED, "team_changed", CHANGE, .json = CHANGE, .sent = TO_ALL,                     \
      .text = "{actor} [joins team {team}|joins a team{?value}|leaves its team]")                  \
  /* `reason` is a gas_motion_change, `source` the move's target, and `amount` its speed. */       \
  ROW(X, MOTION, "motion", SOURCE | POSITION | REASON | AMOUNT, .json = AMOUNT,                    \
      .reason_words = WORDS("started", "turned", "arrived", "blocked", "halted"),                  \
      .text = "{actor} is halted at {position}", .texts = WORDS(                                   \
      [GAS_MOTION_STARTED] = "{actor} sets out from {position}[ for {source}]",                    \
      [GAS_MOTION_TURNED] = "{actor} turns back at {position}",                                    \
      [GAS_MOTION_ARRIVED] = "{actor} arrives at {position}",                                      \
      [GAS_MOTION_BLOCKED] = "{actor} meets a wall at {position}"))                                \
  /* `reason` is a gas_contact_change, `source` the one touched, and `position` the actor's own. */\
  ROW(X, CONTACT, "contact", SOURCE | POSITION | REASON, .traits = ALSO_TO_SOURCE | NEEDS_SOURCE,  \
      .reason_words = WORDS("began", "ended"),                                                     \
      .text = "{actor} [{?reason}leaves|touches] {source}")                                        \
  /* `source` is the parent. `reason` is 1 if the actor has come off it. */                        \
  ROW(X, ATTACHED, "attached", SOURCE | REASON, .sent = TO_ALL, .reason_flag = "detached",         \
      .text = "{actor} is [{?reason}detached from|attached to] {source}")                           \
  /* A graph or a timeline has needed an actor by a name that nobody has. `text` is that name. */  \
  ROW(X, MISSING_ACTOR, "missing_actor", GRAPH | TIMELINE | TEXT, .sent = NEVER,                   \
      .traits = CHANGES_NOTHING, .text = "[{actor}'s ][{name}|a step] finds no actor named {text}")
/* clang-format on */

/* Calls X(KIND, "name") for each kind. */
#define GAS_NOTICE_LIST(X) GAS_NOTICE_TABLE(GAS_PRIVATE_KIND_AND_NAME, X)
#define GAS_PRIVATE_KIND_AND_NAME(X, kind, name, ...) X(kind, name)

#define GAS_NOTICE_ENUMERATOR(kind, name) GAS_NOTICE_##kind,
/* What a notice is about. GAS_NOTICE_TABLE says which members each kind sets. */
typedef enum gas_notice_kind {
    GAS_NOTICE_LIST(GAS_NOTICE_ENUMERATOR) GAS_NOTICE_KIND_COUNT
} gas_notice_kind;
#undef GAS_NOTICE_ENUMERATOR

/* What a STEP notice tells of. */
typedef enum gas_trace {
    GAS_TRACE_DONE, /* These three are of a step... */
    GAS_TRACE_FAILED,
    GAS_TRACE_WAITING,
    GAS_TRACE_FIRED, /* ...and the rest of a trigger: it has fired, or what has held it back. */
    GAS_TRACE_IF_FAILS,
    GAS_TRACE_AT_MAX,
    GAS_TRACE_IN_GAP,
    GAS_TRACE_UNLUCKY
} gas_trace;

/* As "tag_added". */
GAS_API const char *gas_notice_kind_name(gas_notice_kind kind);

/* ---- Sets of kinds. Whatever takes a mask takes a list too, and has the kinds of both. ---- */

/* A mask is a uint64_t, as GAS_ON(TAG_ADDED) | GAS_ON(TAG_REMOVED). This many kinds have a bit
 * each, and all later ones share the next bit. */
#define GAS_NOTICES_WITH_A_BIT 56
/* It does not compile for a later kind. To ask for one alone, put it in the list. */
#define GAS_ON(kind)                                                                               \
    ((uint64_t)sizeof(char[GAS_NOTICE_##kind < GAS_NOTICES_WITH_A_BIT ? 1 : -1])                   \
     << GAS_NOTICE_##kind)
/* The bit that all the kinds with none of their own share. */
#define GAS_NOTICES_LATER ((uint64_t)1 << GAS_NOTICES_WITH_A_BIT)
/* The mask of the three notices of cues. */
#define GAS_NOTICES_CUES (GAS_ON(CUE_EXECUTED) | GAS_ON(CUE_ADDED) | GAS_ON(CUE_REMOVED))
/* All but the trace of graphs, which is GAS_ON(SIGNAL). */
#define GAS_NOTICES_ALL (~GAS_ON(SIGNAL))

/* The bit that stands for any kind in a mask: `mask & gas_notice_bit(notice->kind)`. */
GAS_INLINE uint64_t gas_notice_bit(gas_notice_kind kind) {
    return (unsigned)kind < GAS_NOTICES_WITH_A_BIT ? (uint64_t)1 << kind : GAS_NOTICES_LATER;
}

/* As GAS_LIST(gas_notice_kind, GAS_NOTICE_EVENT). The call that is given one copies it. */
typedef GAS_LIST_OF(gas_notice_kind) gas_notice_kinds;

#ifdef __cplusplus
}
#endif
#endif
