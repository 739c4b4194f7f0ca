/* The tags that the code tests. It does so hundreds of times a step, so they are found once. */
#ifndef ARENA_TAGS_H
#define ARENA_TAGS_H

#define TAG_LIST(X)                                                                                \
    X(KIND, "Kind")                                                                                \
    X(KIND_BOSS, "Kind.Boss")                                                                      \
    X(KIND_GUARD, "Kind.Guard")                                                                    \
    X(KIND_HERO, "Kind.Hero")                                                                      \
    X(KIND_MAGE, "Kind.Mage")                                                                      \
    X(KIND_WISP, "Kind.Wisp")                                                                      \
    X(REQUEST_JUMP, "Request.Jump")                                                                \
    X(SHOT, "Shot")                                                                                \
    X(SHOT_BOLT, "Shot.Bolt")                                                                      \
    X(SHOT_WAVE, "Shot.Wave")                                                                      \
    X(STATE_AIRBORNE, "State.Airborne")                                                            \
    X(STATE_ALERT, "State.Alert")                                                                  \
    X(STATE_BUSY, "State.Busy")                                                                    \
    X(STATE_CASTING, "State.Casting")                                                              \
    X(STATE_CASTING_BEAM, "State.Casting.Beam")                                                    \
    X(STATE_CASTING_METEOR, "State.Casting.Meteor")                                                \
    X(STATE_DASHING, "State.Dashing")                                                              \
    X(STATE_DEAD, "State.Dead")                                                                    \
    X(STATE_STUNNED, "State.Stunned")                                                              \
    X(STATE_WINDING_UP, "State.WindingUp")

#define TAG_ENUMERATOR(code, name) code,
enum tag { TAG_LIST(TAG_ENUMERATOR) TAG_COUNT };
#undef TAG_ENUMERATOR

#endif
