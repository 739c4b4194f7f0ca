/* The keys of steps and triggers, which effects and abilities share. */
#include "effects/keys.h"

#include "schema/rows.h"

#include <gaskit/actions.h>

#define DESC gas_step_desc
static const gasi_key STEP_ROWS[] = {
    {C_KEY(3, kind), CHOICE("commit, wait, wait_release, wait_event, apply, send, cue, do, action"),
     .selector = true, REQUIRED},
    {KEY_AS(2, "wait", seconds), GASI_MAGNITUDE, .unit = "seconds", ONE_OF(GAS_STEP_WAIT),
     .about = "Waits this long."},
    {KEY_AS(1, "wait_event", name), TAG, ONE_OF(GAS_STEP_WAIT_EVENT),
     .about = "Waits until the owner gets this event."},
    {KEY_AS(1, "apply", name), DEFINITION(EFFECT), ONE_OF(GAS_STEP_APPLY),
     .about = "Applies an effect at the ability's level. A refusal does not end the run."},
    {KEY_AS(1, "send", name), TAG, ONE_OF(GAS_STEP_SEND), .about = "Sends an event."},
    {KEY_AS(1, "cue", name), TAG, ONE_OF(GAS_STEP_CUE), .about = "Plays a cue."},
    {KEY_AS(1, "do", name), DEFINITION(NODE), ONE_OF(GAS_STEP_DO),
     .about = "Runs an action of graphs. The step's other keys are its options."},
    {KEY_AS(1, "action", name), .only_in_c = true, TEXT, ONE_OF(GAS_STEP_ACTION)},
    {KEY(4, to), CHOICE(", target, self"), .only_with = "apply, send, cue",
     .fallback = "target, but self for a cue",
     .about = "Who gets it. A step for a target that is missing is skipped."},
    {C_KEY(5, options), LIST(GASI_OPTION_KEYS)},
    {KEY(6, then), GASI_STEPS, .about = "The steps that follow if it succeeds."},
    {KEY_AS(7, "else", otherwise), GASI_STEPS, .about = "The steps that follow if it fails."},
    {KEY(8, steps), GASI_STEPS, .about = "The steps that an action such as `repeat` runs."}};
const gasi_keys GASI_STEP_KEYS = {TABLE("a step", STEP_ROWS), .example = "commit or {apply: Burn}"};
#undef DESC

#define DESC gas_trigger
#define FILTERS_AND_STEPS                                                                          \
    {KEY(2, on), NAME, .fallback = "self",                                                         \
     .about = "To whom it happens: `self`, `source` or `target`."},                                \
        {KEY(3, tags), CONDITION,                                                                  \
         .about = "It fires only if the tags of what has happened match."},                        \
        {KEY(4, attribute), DEFINITION(ATTRIBUTE), .about = "It fires only for this attribute."},  \
        {KEY(5, effect), DEFINITION(EFFECT), .about = "It fires only for this effect."},           \
        {KEY(6, ability), DEFINITION(ABILITY), .about = "It fires only for this ability."},        \
        {KEY(8, chance), FORMULA, .fallback = "1",                                                 \
         .about = "How likely it is to fire, from 0 to 1."},                                       \
        {KEY(9, gap), FORMULA, .unit = "seconds",                                                  \
         .about = "How long after firing it cannot fire again."},                                  \
        {KEY(12, secondary), BOOL,                                                                 \
         .about = "A trigger on hits also fires for those that a reaction has made."},             \
        {KEY(10, max), COUNT, .fallback = "no limit", .about = "How often it can fire in all."}, { \
        KEY(11, steps), GASI_STEPS, .about = "What it does. These cannot wait."                    \
    }
#define KIND KEY(1, kind), NAME, .fallback = "condition", .about = "What happens."
#define IF                                                                                         \
    KEY_AS(7, "if", condition), CONDITION,                                                         \
        .about = "It fires only if this holds. With no `kind`, it fires when this comes true."
static const gasi_key TRIGGER_ROWS[] = {{KIND}, {IF}, FILTERS_AND_STEPS};
static const gasi_keys TRIGGER = {TABLE("a trigger of steps", TRIGGER_ROWS),
                                  CURES("cooldown", "write `gap`"),
                                  .example = "{kind: tick, steps: {apply: Burn}}"};
static const gasi_key ENDING_ROWS[] = {{KIND}, {IF, SHORTHAND}, FILTERS_AND_STEPS};
static const gasi_keys ENDING = {TABLE("an ending", ENDING_ROWS),
                                 .example = "moved, Mana < 5 or {kind: event, tags: Event.Hit}"};
#undef DESC

#define DESC gas_script_desc
static const gasi_key SCRIPT_ROWS[] = {
    {KEY(1, variables), GASI_NAMED_NUMBERS,
     .about = "Numbers that each instance keeps and its steps can `set`, with their first values."},
    {KEY(2, triggers), LIST(TRIGGER), .most = GAS_MAX_TRIGGERS,
     .about = "Steps that it takes whenever something happens."},
    {KEY(3, until), LIST(ENDING), .most = GAS_MAX_TRIGGERS,
     .about = "Triggers that end it early. Each may be only a condition, or only a kind."},
    {KEY(4, finally), GASI_STEPS, .about = "Steps that it takes once, however it ends."}};
const gasi_keys GASI_SCRIPT_KEYS = {TABLE("a script", SCRIPT_ROWS)};
#undef DESC
