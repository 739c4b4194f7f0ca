#include "abilities/keys.h"

#include "schema/rows.h"
#include "world/keys.h"

#include <gaskit/abilities.h>
#include <gaskit/task_kinds.h>

#define DESC gas_cost_desc
static const gasi_key COST_ROWS[] = {
    {C_KEY(1, attribute), DEFINITION(ATTRIBUTE), .map_key = true, REQUIRED},
    {C_KEY(2, amount), GASI_MAGNITUDE, SHORTHAND}};
static const gasi_keys COST = {TABLE("a cost", COST_ROWS), .example = "{Mana: 30}"};
#undef DESC

static const gas_magnitude NEVER = GAS_INFINITE;

#define DESC gas_charges_desc
static const gasi_key CHARGES_ROWS[] = {
    {KEY(1, count), GASI_MAGNITUDE, .unit = "charges",
     .about = "The most that it holds, rounded down."},
    {KEY(2, recharge), GASI_MAGNITUDE, .unit = "seconds",
     WORDS({"infinite", &NEVER, "Only `add_charges` restores them, as with ammunition."}),
     .about = "The time to regain one. A change alters the pace of the one under way."},
    {KEY(3, clock), DEFINITION(CLOCK), .fallback = "the owner's own",
     .about = "The clock that times it."}};
static const gasi_keys CHARGES = {TABLE("charges", CHARGES_ROWS),
                                  .example = "{count: 3, recharge: 8}"};
#undef DESC

/* These share the numbers of an ability's keys, as those of its cooldown do. */
#define DESC gas_trigger_desc
static const gasi_key TRIGGER_ROWS[] = {
    {C_KEY(26, kind), CHOICE("none, event, tag_added, tag_present, granted"), .selector = true,
     REQUIRED},
    {KEY_AS(13, "event", tag), TAG, ONE_OF(GAS_TRIGGER_EVENT),
     .about = "It starts at this event, with the event's instigator as its target."},
    {KEY_AS(13, "tag_added", tag), TAG, ONE_OF(GAS_TRIGGER_TAG_ADDED),
     .about = "It starts when the owner gains this tag."},
    {KEY_AS(13, "tag_present", tag), TAG, ONE_OF(GAS_TRIGGER_TAG_PRESENT),
     .about = "It starts when the owner has this tag, and is cancelled when the tag goes."}};
static const gasi_keys TRIGGER = {
    TABLE("a trigger", TRIGGER_ROWS),
    CURES("kind",
          "`trigger` starts the ability; for steps that it takes while it runs, write `triggers`"),
    .example = "granted or {event: Event.Hit}"};
#undef DESC

#define DESC gas_named_use
static const gasi_key NAMED_USE_ROWS[] = {{ENTRY_NAME(1), REQUIRED},
                                          {C_KEY(2, value), NAME, SHORTHAND, REQUIRED}};
static const gasi_keys NAMED_USE = {TABLE("a named use", NAMED_USE_ROWS),
                                    .example = "{hit: Scorch}"};
#undef DESC

#define DESC gas_routine
static const gasi_key ROUTINE_ROWS[] = {{CODE(function)}, {C_KEY(1, waits), TEXT}};
static const gasi_keys ROUTINE = {TABLE("a routine", ROUTINE_ROWS)};
#undef DESC

/* A list of callbacks is hashed by its length. */
static const gasi_key CALLBACK_ROWS[] = {
    {"function", .size = sizeof(gas_callback), .only_in_c = true, SHORTHAND, REQUIRED}};
static const gasi_keys CALLBACK_KEYS = {"a callback", sizeof(gas_callback), CALLBACK_ROWS,
                                        .count = 1};
#define CALLBACK_NAMES(place) KEY_AS(place, "callbacks", callbacks.names), .only_in_c = true, TEXT
#define CALLBACK_FUNCTIONS(place)                                                                  \
    KEY_AS(place, "callbacks", callbacks.functions), .only_in_c = true, LIST(CALLBACK_KEYS)

#define DESC gas_ability_desc
static const gasi_key COOLDOWN_ROWS[] = {
    {KEY_AS(19, "duration", cooldown), GASI_MAGNITUDE, .unit = "seconds", SHORTHAND,
     .about = "How long it lasts. Zero or less is none."},
    {KEY_AS(11, "tags", cooldown_tags), TAGS,
     .about = "The owner holds these meanwhile. Holding one from any source refuses the ability."},
    {KEY_AS(12, "clock", cooldown_clock), DEFINITION(CLOCK), .fallback = "the owner's own",
     .about = "The clock that times it."}};
static const gasi_keys COOLDOWN = {TABLE("a cooldown", COOLDOWN_ROWS),
                                   .example = "3 or {duration: 3, tags: [Cooldown.Dash]}"};

static const gas_trigger_desc ON_GRANT = {.kind = GAS_TRIGGER_GRANTED};
static const gasi_key ABILITY_ROWS[] = {
    {ENTRY_NAME(1)},
    GASI_EXTENDING_ROWS(ABILITY),
    {KEY(24, instancing), CHOICE("per_actor, per_execution, none"), PLAIN,
     .about =
         "`per_actor` is one run at a time, with state that is kept between runs. `per_execution` is many at once, each with fresh state, and `none` many with no state."},
    {KEY(25, retrigger), BOOL, PLAIN,
     .about =
         "With `per_actor`, activating it while it runs starts it again. Otherwise that is refused."},
    {KEY(2, tags), TAGS, PLAIN,
     .about = "What it is, for other abilities and effects to block or cancel."},
    {KEY(3, owns_tags), TAGS, PLAIN, .about = "Tags that the owner holds while it runs."},
    {KEY_AS(4, "requires", required), CONDITION, PLAIN,
     .about = "It starts only if the owner meets this. In C this is `required`."},
    {KEY_AS(5, "source_requires", source_required), CONDITION,
     .about = "If it has a source, it starts only if the source meets this."},
    {KEY_AS(6, "target_requires", target_required), CONDITION,
     .about = "If it has a target, it starts only if the target meets this."},
    {KEY(60, range), GASI_MAGNITUDE, WORLD_UNITS, .fallback = "any",
     .about =
         "How far its target may be, from centre to centre. Its formulas read this as `range`."},
    {KEY(61, targets), NAME, .several = true,
     .fallback = "with a `range` or `needs_sight`, [anyone, points]",
     .about =
         "It needs a target, out of `enemies`, `allies`, `neutrals`, `self`, `anyone` and `points`. With `nothing` it can do without, and with `dead` those actors may be dead."},
    {KEY(62, needs_sight), BOOL, .about = "No wall or scenery may lie between it and its target."},
    {KEY(7, blocked_by), TAGS, PLAIN, .about = "It cannot start while the owner has any of these."},
    {KEY(8, cancelled_by), TAGS, PLAIN,
     .about = "Any of these on the owner cancels it, and blocks it too."},
    {KEY(9, blocks), TAGS, PLAIN,
     .about = "Abilities with any of these tags cannot start while it runs."},
    {KEY(10, cancels), TAGS, PLAIN,
     .about = "Abilities with any of these tags are cancelled as it starts."},
    {KEY(18, cost), LIST(COST), .most = GAS_MAX_MODIFIERS, PLAIN,
     .about = "What a commit takes from each attribute."},
    {GROUP("cooldown", COOLDOWN), .unit = "seconds", PLAIN,
     .about = "The time after a commit in which it cannot start."},
    {KEY(51, charges), STRUCT(CHARGES),
     .about = "Uses that a commit spends, and that are regained one at a time."},
    {KEY(1, trigger), STRUCT(TRIGGER), .spread = true,
     WORDS({"granted", &ON_GRANT, "It starts when it is granted: a passive."}),
     .about = "Makes it start by itself."},
    {KEY(14, input), DEFINITION(INPUT), DECLARES, PLAIN,
     .about = "The input that starts it, unless its grant gives another. Naming one declares it."},
    {KEY(27, input_buffer), SECONDS, AT_LEAST(0), PLAIN,
     .about = "How long a press that cannot start it goes on trying."},
    {KEY(21, steps), GASI_STEPS, PLAIN,
     .about = "What it does, in order. It commits first unless a step is `commit`, and then ends."},
    {KEY(50, script), GASI_SCRIPT, PLAIN},
    {KEY(28, graph), DEFINITION(GRAPH), PLAIN, .about = "A graph to run in place of steps."},
    {KEY(16, native), DEFINITION(BODY), PLAIN, .about = "A C body to run in place of steps."},
    {KEY(15, uses), NAME, .several = true, .or_map = true, PLAIN,
     .about = "Tags and definitions that its C code is given: a map by name, or a list in order."},
    {KEY_AS(70, "uses", named_uses), LIST(NAMED_USE), .most = GAS_MAX_NEEDS, PLAIN,
     .only_in_c = true},
    {KEY(20, numbers), LIST(GASI_NUMBERS_KEYS), PLAIN,
     .about =
         "Numbers for its C code and its formulas, as a map by name. C code can also take a list, in order."},
    {KEY_AS(31, "numbers", named_numbers), GASI_NAMED_NUMBERS, PLAIN, .only_in_c = true},
    {KEY(29, execution), CHOICE("local_predicted, local_only, server_initiated, server_only"),
     .about = "Where it runs, in a network game."},
    {KEY(30, client_may), CHOICE("default, start, end, neither, both"),
     .hashed_as_zero = GAS_CLIENT_MAY_BOTH,
     .about =
         "What its owner's client may ask for. By default that is both, unless it has a trigger."},
    {KEY(0, display), GASI_DISPLAY},
    {CODE(activate), PLAIN},
    {C_KEY(71, routine), STRUCT(ROUTINE), PLAIN},
    {C_KEY(72, needs), STRUCT(GASI_NEEDS_KEYS), PLAIN},
    {CODE(end), PLAIN},
    {CODE(can_activate)},
    {CODE(can_pay)},
    {CODE(pay), PLAIN},
    {CALLBACK_NAMES(17), PLAIN},
    {CALLBACK_FUNCTIONS(22), PLAIN},
    {C_KEY(23, state), STATE, PLAIN},
    {CODE(user), PLAIN}};
#define LEND_IT "give that to an effect, and `apply` it with `for_run`"
const gasi_keys GASI_ABILITY_KEYS = {TABLE("an ability", ABILITY_ROWS),
                                     CURES("duration", "end its steps with a `wait`", "on_incoming",
                                           LEND_IT, "on_outgoing", LEND_IT, "modifiers", LEND_IT)};
#undef DESC

#define DESC gas_target_rule_desc
static const gasi_key TARGET_RULE_ROWS[] = {
    {ENTRY_NAME(1)},
    {KEY_AS(2, "requires", required), CONDITION, SHORTHAND,
     .about = "A pick that does not meet this is refused. In C this is `required`."},
    {KEY(3, redirect), FORMULA, .noun = "an actor",
     .about = "Becomes the only target, if there is one and the ability may pick it."},
    {KEY_AS(4, "if", condition), CONDITION, .about = "The rule holds only if this does."},
    {KEY(5, abilities), CONDITION, .about = "It holds only for abilities whose own tags match."}};
const gasi_keys GASI_TARGET_RULE_KEYS = {TABLE("a target rule", TARGET_RULE_ROWS),
                                         .example = "{Stealth: \"!State.Hidden\"}"};
#undef DESC

#define DESC gas_body_desc
static const gasi_key BODY_ROWS[] = {{ENTRY_NAME(1)},
                                     {C_KEY(2, needs_uses), TEXT},
                                     {C_KEY(3, needs_numbers), TEXT},
                                     {C_KEY(4, uses), NAME, .several = true},
                                     {CODE(activate)},
                                     {C_KEY(10, routine), STRUCT(ROUTINE)},
                                     {C_KEY(9, needs), STRUCT(GASI_NEEDS_KEYS)},
                                     {CODE(end)},
                                     {CODE(can_activate)},
                                     {CODE(can_pay)},
                                     {CODE(pay)},
                                     {CALLBACK_NAMES(5)},
                                     {CALLBACK_FUNCTIONS(6)},
                                     {C_KEY(7, state), STATE},
                                     {CODE(user)},
                                     {C_KEY(0, description), TEXT},
                                     {C_KEY(0, has_charges), BOOL},
                                     {C_KEY(8, steps), GASI_STEPS}};
const gasi_keys GASI_BODY_KEYS = {TABLE("a body", BODY_ROWS)};
#undef DESC

#define DESC gas_ability_set_desc
static const gasi_key ABILITY_SET_ROWS[] = {
    {ENTRY_NAME(1)},
    {KEY(3, abilities), LIST(GASI_GRANTED_KEYS),
     .about = "Abilities that are granted and revoked with it."},
    {KEY(2, effects), DEFINITIONS(EFFECT),
     .about = "Effects that are applied with it. Those that last are removed with it."}};
const gasi_keys GASI_ABILITY_SET_KEYS = {TABLE("an ability set", ABILITY_SET_ROWS)};
#undef DESC

#define DESC gas_task_kind_desc
static const gasi_key TASK_KIND_ROWS[] = {
    {ENTRY_NAME(1)},
    {C_KEY(2, state), STATE},
    {CODE(start)},
    {CODE(hear)},
    {CODE(wake)},
    {CODE(tick)},
    {CODE(clean_up)},
    {CODE(user)},
    {CODE(start_action)},
    {C_KEY(0, options), LIST(GASI_OPTION_DESC_KEYS), .most = GAS_MAX_ACTION_OPTIONS - 1},
    {C_KEY(0, description), TEXT},
    {C_KEY(0, outlasts_answer), BOOL}};
const gasi_keys GASI_TASK_KIND_KEYS = {TABLE("a kind of task", TASK_KIND_ROWS)};
#undef DESC
