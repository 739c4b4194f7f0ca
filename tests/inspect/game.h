/* The content that the inspector's tests and its fuzz target play. */
#ifndef TEST_INSPECT_GAME_H
#define TEST_INSPECT_GAME_H

#define GAME_WITH(haste)                                                                           \
    "tags: [State.Burning, State.Stunned, Data.Damage]\n"                                          \
    "attribute_sets:\n"                                                                            \
    "  Stats: {Health: {base: 100, min: 0}, Mana: 50, Speed: 10}\n"                                \
    "effects:\n"                                                                                   \
    "  Burn:\n"                                                                                    \
    "    {duration: 3, period: 1, grants_tags: State.Burning,\n"                                   \
    "     modifiers: {attribute: Health, add: -5}}\n"                                              \
    "  Haste: {duration: infinite, modifiers: {attribute: Speed, multiply: " haste "}}\n"          \
    "  Wound: {modifiers: {attribute: Health, add: {caller: Data.Damage}}}\n"                      \
    "abilities:\n"                                                                                 \
    "  Fireball:\n"                                                                                \
    "    cost: {Mana: 10}\n"                                                                       \
    "    cooldown: 2\n"                                                                            \
    "    blocked_by: State.Stunned\n"                                                              \
    "    steps: [commit, {wait: 0.5}, {apply: Burn}]\n"                                            \
    "templates:\n"                                                                                 \
    "  Wisp: {duration: 1}\n"                                                                      \
    "graphs:\n"                                                                                    \
    "  Gate:\n"                                                                                    \
    "    variables: {pulls: {type: int}}\n"                                                        \
    "    nodes:\n"                                                                                 \
    "      lever: {kind: remote_event, name: Pull, then: [count, creak]}\n"                        \
    "      count: {kind: counter, variable: $pulls, to: 9}\n"                                      \
    "      creak: {kind: delay, seconds: 1, then: inner}\n"                                        \
    "      inner: {kind: subgraph, graph: Guard}\n"                                                \
    "  Guard:\n"                                                                                   \
    "    nodes:\n"                                                                                 \
    "      begin: {kind: entry, then: call}\n"                                                     \
    "      call: {kind: spawn, what: Soldier, name: Sentry, sets: Stats, then: say}\n"             \
    "      say: {kind: log, text: '<b>{instigator}</b> wakes'}\n"

#define GAME GAME_WITH("1.5")

#endif
