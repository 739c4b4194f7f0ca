#include "effects/keys.h"

#include "schema/rows.h"
#include "world/keys.h"

#include <gaskit/effects.h>
#include <gaskit/rules.h>

#define LASTING .lasting = true
#define FREE_TEXT TEXT, .may_be_blank = true

#define DESC gas_magnitude
static const gasi_key MAGNITUDE_ROWS[] = {
    {C_KEY(5, kind), CHOICE("none, value, curve, attribute, caller, function, infinite, formula"),
     .selector = true, REQUIRED},
    {C_KEY(6, value), NUMBER, SHORTHAND, ONE_OF(GAS_MAGNITUDE_VALUE)},
    {KEY_AS(1, "curve", name), DEFINITION(CURVE), ONE_OF(GAS_MAGNITUDE_CURVE),
     .about = "The value of a curve at the level."},
    {KEY_AS(1, "attribute", name), DEFINITION(ATTRIBUTE), ONE_OF(GAS_MAGNITUDE_ATTRIBUTE),
     .about = "The value of an attribute. One that the actor lacks reads 0."},
    {KEY_AS(1, "caller", name), TAG, ONE_OF(GAS_MAGNITUDE_CALLER),
     .about = "The number that whoever applies the effect gives under this tag."},
    {KEY_AS(1, "function", name), DEFINITION(FUNCTION), ONE_OF(GAS_MAGNITUDE_FUNCTION),
     .about = "What a C function computes."},
    {KEY_AS(1, "formula", name), FORMULA, ONE_OF(GAS_MAGNITUDE_FORMULA), .only_in_c = true},
    {KEY(7, of), CHOICE("source, target"), .only_with = "attribute",
     .about = "Whose attribute it reads."},
    {KEY(8, read), CHOICE("current, base, bonus"), .only_with = "attribute",
     .about = "Which value it reads. The bonus is the current value less the base."},
    {KEY(9, snapshot), BOOL, .only_with = "attribute",
     .about = "Reads the attribute once. Otherwise a lasting modifier follows it."},
    {KEY(2, scale), POINTER(GASI_MAGNITUDE_KEYS), .fallback = "1",
     .about = "Multiplies it. The result is scale * (value + pre) + post."},
    {KEY(3, pre), POINTER(GASI_MAGNITUDE_KEYS), .fallback = "0",
     .about = "Is added before scaling."},
    {KEY(4, post), POINTER(GASI_MAGNITUDE_KEYS), .fallback = "0",
     .about = "Is added after scaling."}};
const gasi_keys GASI_MAGNITUDE_KEYS = {TABLE("a magnitude", MAGNITUDE_ROWS),
                                       .example = "1.5, 40 + 0.6 * source.Power or {curve: Rank}"};
const gasi_keys GASI_BOUND_KEYS = {TABLE("a number, an attribute or a formula", MAGNITUDE_ROWS)};
const gasi_keys GASI_NUMBERS_KEYS = {TABLE("an ability's numbers", MAGNITUDE_ROWS)};
#undef DESC

#define DESC gas_named_number
static const gasi_key NAMED_NUMBER_ROWS[] = {{ENTRY_NAME(1)},
                                             {C_KEY(2, value), GASI_MAGNITUDE, SHORTHAND}};
const gasi_keys GASI_NAMED_NUMBER_KEYS = {TABLE("a named number", NAMED_NUMBER_ROWS),
                                          .example = "{reach: 6, jumps: 2 + level}"};
#undef DESC

/* None of these has a number, so rewording changes no fingerprint. */
#define DESC gas_display_datum
static const gasi_key DATUM_ROWS[] = {{ENTRY_NAME(0)}, {C_KEY(0, value), FREE_TEXT, SHORTHAND}};
static const gasi_keys DATUM = {TABLE("an entry of data", DATUM_ROWS),
                                .example = "{rarity: epic, slot: 2}"};
#undef DESC

#define DESC gas_display_desc
static const gasi_key DISPLAY_ROWS[] = {
    {KEY(0, title), FREE_TEXT, .fallback = "its name", .about = "What a player knows it as."},
    {KEY(0, description), FREE_TEXT,
     .about = "Its tooltip. A formula in braces is filled in, as in `Deals {damage}`."},
    {KEY(0, icon), FREE_TEXT, .about = "Any text that the game can find its picture by."},
    {KEY(0, data), LIST(DATUM), .most = GAS_MAX_DISPLAY_DATA,
     .about = "Anything else for the game's interface, by name. Play never reads it."}};
const gasi_keys GASI_DISPLAY_KEYS = {TABLE("what is displayed", DISPLAY_ROWS)};
#undef DESC

#define DESC gas_curve_key
static const gasi_key CURVE_KEY_ROWS[] = {{C_KEY(1, x), NUMBER, .map_key = true},
                                          {C_KEY(2, y), NUMBER, SHORTHAND}};
static const gasi_keys CURVE_KEY = {TABLE("a curve's key", CURVE_KEY_ROWS),
                                    .example = "{1: 10, 3: 20}"};
#undef DESC

#define DESC gas_curve_desc
static const gasi_key CURVE_ROWS[] = {
    {ENTRY_NAME(1)},
    {KEY(2, keys), LIST(CURVE_KEY), REQUIRED,
     .about = "Its value at each level. It holds its first and last values beyond them."},
    {KEY(3, interpolation), INTERPOLATION, .about = "How it goes from one key to the next."}};
const gasi_keys GASI_CURVE_KEYS = {TABLE("a curve", CURVE_ROWS)};
#undef DESC

#define DESC gas_function_desc
static const gasi_key FUNCTION_ROWS[] = {{ENTRY_NAME(1)},
                                         {CODE(compute)},
                                         {CODE(test)},
                                         {CODE(run)},
                                         {C_KEY(4, inputs), LIST(GASI_MAGNITUDE_KEYS)},
                                         {C_KEY(2, uses), NAME, .several = true},
                                         {C_KEY(5, each_change), BOOL},
                                         {C_KEY(3, state), STATE},
                                         {CODE(user)},
                                         {C_KEY(6, parameters), NAME, .several = true},
                                         {C_KEY(7, varies), BOOL},
                                         {C_KEY(8, needs), STRUCT(GASI_NEEDS_KEYS)}};
const gasi_keys GASI_FUNCTION_KEYS = {TABLE("a function", FUNCTION_ROWS)};
#undef DESC

#define DESC gas_attribute_desc
static const gasi_key ATTRIBUTE_ROWS[] = {
    {ENTRY_NAME(1)},
    {KEY(7, base), NUMBER, SHORTHAND, .may_be_blank = true, PLAIN,
     .about = "The value that it starts with."},
    {KEY(2, min), STRUCT(GASI_BOUND_KEYS), PLAIN,
     .about = "Neither its base nor its current value goes below this."},
    {KEY(3, max), STRUCT(GASI_BOUND_KEYS), PLAIN,
     .about =
         "Neither its base nor its current value goes above this. If the bounds cross, `min` wins."},
    {KEY(8, follows_max), CHOICE("clamp, ratio, distance"),
     .about =
         "When `max` moves, it falls only if it must, keeps its share, or keeps its distance."},
    {KEY(9, meta), BOOL,
     .about = "Makes it an inbox, such as Damage, that returns to 0 after each change."},
    {KEY(4, before_execute), DEFINITION(FUNCTION),
     .about = "A C function that may edit the amount of each executed modifier."},
    {KEY(5, before_change), DEFINITION(FUNCTION),
     .about = "A C function that may edit the new base."},
    {KEY(6, after_execute), DEFINITION(FUNCTION),
     .about = "A C function that hears of each executed modifier."},
    {KEY(10, audience), AUDIENCE, PLAIN, .about = "Who may know its value, in a network game."},
    {KEY(11, pool), BOOL,
     .about = "What a lasting effect adds to it can be spent, and is spent first."},
    {KEY(12, damages), DEFINITION(ATTRIBUTE),
     .about = "Makes each change of this meta attribute a hit, which takes from that pool."},
    {KEY(13, heals), DEFINITION(ATTRIBUTE),
     .about =
         "Makes each change of this meta attribute a hit, which adds to that pool. A pool may name itself."},
    {KEY(14, on_empty), DEFINITION(EFFECT),
     .about =
         "The effect that the hit which empties this pool applies. An actor that has it is dead."},
    {KEY(0, display), GASI_DISPLAY}};
const gasi_keys GASI_ATTRIBUTE_KEYS = {TABLE("an attribute", ATTRIBUTE_ROWS),
                                       .example = "{Mana: 50, Health: {base: 100, min: 0}}"};
#undef DESC

#define DESC gas_attribute_set_desc
static const gasi_key ATTRIBUTE_SET_ROWS[] = {
    {ENTRY_NAME(1)},
    {C_KEY(2, attributes), LIST(GASI_ATTRIBUTE_KEYS), SHORTHAND, .checked_apart = true}};
const gasi_keys GASI_ATTRIBUTE_SET_KEYS = {TABLE("an attribute set", ATTRIBUTE_SET_ROWS)};
#undef DESC

#define DESC gas_modifier_desc
#define OPERATION(spelling, op) KEY_AS(2, spelling, magnitude), GASI_MAGNITUDE, ONE_OF(op), PLAIN
static const gasi_key MODIFIER_ROWS[] = {
    {KEY(1, attribute), DEFINITION(ATTRIBUTE), PLAIN,
     .about = "The attribute that it changes. Beside `number: cost`, the part of the cost."},
    {KEY(10, number), NAME,
     .about =
         "In place of an attribute: a number of the owner's abilities, and of the effects that the owner applies."},
    {KEY(11, of), NAME, .several = true, .only_with = "number",
     .about =
         "It counts only for these abilities and effects, and for what those abilities apply."},
    {C_KEY(7, op), CHOICE("add, multiply, divide, compound, add_final, override"), .selector = true,
     REQUIRED, PLAIN},
    {OPERATION("add", GAS_ADD), .about = "Is added before any multiplying."},
    {OPERATION("multiply", GAS_MULTIPLY),
     .about = "Multiplies it. Lasting ones add up, so 1.5 and 1.5 give 2."},
    {OPERATION("divide", GAS_DIVIDE),
     .about = "Divides it. Lasting ones add up, so 1.5 and 1.5 divide by 2."},
    {OPERATION("compound", GAS_COMPOUND),
     .about = "Multiplies it. Lasting ones multiply, so 1.5 and 1.5 give 2.25."},
    {OPERATION("add_final", GAS_ADD_FINAL), .about = "Is added after all multiplying."},
    {OPERATION("override", GAS_OVERRIDE), .about = "Replaces the result of its channel."},
    {KEY(8, channel), INTEGER(-GAS_MAX_CHANNEL, GAS_MAX_CHANNEL), PLAIN, LASTING,
     .about = "Lasting modifiers act channel by channel, each on the result of the one below."},
    {KEY(9, priority), ANY_INTEGER, PLAIN, LASTING,
     .about = "Among overrides the highest wins, and then the newest."},
    {KEY(3, group), DEFINITION(GROUP), DECLARES, PLAIN, LASTING,
     .about =
         "Any name. Of the lasting modifiers with the same group, attribute, operation and channel, only the furthest from neutral counts."},
    {KEY(4, if_source), CONDITION,
     .about = "It counts only if the source met this when the effect was made."},
    {KEY(5, if_target), CONDITION, .about = "It counts only while the target meets this."},
    {KEY(6, if_spec), CONDITION, PLAIN, LASTING,
     .about =
         "It counts only for an ability or an effect whose tags, or whose ability's tags, match. So it is left out of an attribute's current value."}};
const gasi_keys GASI_MODIFIER_KEYS = {TABLE("a modifier", MODIFIER_ROWS)};
#undef DESC

#define DESC gas_granted_desc
static const gasi_key GRANTED_ROWS[] = {
    {KEY(1, ability), DEFINITION(ABILITY), REQUIRED, SHORTHAND, .about = "The ability to grant."},
    {KEY(2, level), GASI_MAGNITUDE, .fallback = "the level of what grants it",
     .about = "The level that it is granted at."},
    {KEY(3, input), DEFINITION(INPUT), DECLARES, .fallback = "the ability's own",
     .about = "The input that it is bound to."},
    {KEY(4, on_removal), CHOICE("cancel, finish, keep"),
     .about = "When what granted it goes, it is cancelled, may finish its run, or stays."}};
const gasi_keys GASI_GRANTED_KEYS = {TABLE("a granted ability", GRANTED_ROWS)};
#undef DESC

#define DESC gas_interceptor_desc
static const gasi_key INTERCEPTOR_ROWS[] = {
    {KEY(1, function), DEFINITION(FUNCTION), SHORTHAND,
     .about = "The C function that sees the other effect, and may edit or stop it."},
    {KEY_AS(2, "if", condition), CONDITION,
     .about = "It sees only what meets this. A bare tag is one of the passing effect or hit."},
    {KEY(3, priority), ANY_INTEGER, .about = "The highest goes first, and then the oldest."},
    {KEY(4, attribute), DEFINITION(ATTRIBUTE), .fallback = "with a stage, any that damages a pool",
     .about = "It sees each executed change of this attribute, and not whole effects."},
    {KEY(5, stage),
     CHOICE(", bonus, critical, avoid, mitigate, share, defer, absorb, last_stand, after"),
     .about = "It sees hits, at this stage."},
    {KEY(6, order), CHOICE("oldest, newest, least_time, most_time, fewest_stacks, most_stacks"),
     .about = "Which effect goes first in a stage, at one priority."},
    {KEY(7, steps), GASI_STEPS, .about = "What it does, in place of a function."}};
static const gasi_keys INTERCEPTOR = {
    TABLE("an interceptor", INTERCEPTOR_ROWS),
    CURES("chance", "put its steps in the `then` of a `roll`", "tags", "write them in `if`")};
#undef DESC

#define DESC gas_hit_rule_desc
static const gasi_key HIT_RULE_ROWS[] = {
    {ENTRY_NAME(1)},
    {KEY(2, interceptor), STRUCT(INTERCEPTOR), .inlined = true},
    {KEY(3, replaces), DEFINITIONS(HIT_RULE), .about = "Rules that then no longer hold."}};
const gasi_keys GASI_HIT_RULE_KEYS = {TABLE("a rule", HIT_RULE_ROWS)};
#undef DESC

/* These share the numbers of an effect's keys. */
#define DESC gas_stacking_desc
static const gasi_key STACKING_ROWS[] = {
    {KEY(30, by), CHOICE(", target, source"), .fallback = "target",
     .about = "Whether all applications share one instance, or each source has its own."},
    {KEY(31, limit), INTEGER(1, UINT32_MAX), .unit = "stacks", WORDS({"none", NULL, "Any number."}),
     .fallback = "none", .about = "The most stacks that it can have."},
    {KEY(32, duration), CHOICE("refresh, keep, extend, replace"),
     .about = "What a new stack does to the time left. `refresh` never shortens it."},
    {KEY(33, period), CHOICE("keep, reset"),
     .about = "What a new stack does to the time until the next tick."},
    {KEY(34, expiry), CHOICE("clear, drop_one, refresh"),
     .about = "When its time runs out it ends, loses one stack, or starts again."},
    {KEY(35, overflow), CHOICE("allow, deny, clear"),
     .about =
         "At the limit, `allow` lets an application refresh it, `deny` refuses that, and `clear` refuses it and removes every stack."},
    {KEY(15, on_overflow), DEFINITIONS(EFFECT),
     .about = "Effects to apply when it is applied at its limit."},
    {KEY(37, carry_over), GASI_MAGNITUDE,
     .about = "A refresh keeps the time left too, up to this share of the new duration, as 30%."},
    {KEY(38, strength), GASI_MAGNITUDE, .fallback = "all are equal",
     .about =
         "How strong an application is. One that is weaker than the running one is refused, and a stronger one never cuts the time left."}};
const gasi_keys GASI_STACKING_KEYS = {TABLE("stacking", STACKING_ROWS),
                                      .initial =
                                          &(const gas_stacking_desc){.by = GAS_STACK_BY_TARGET}};
#undef DESC

#define DESC gas_effect_desc
static const gas_magnitude FOR_EVER = GAS_INFINITE;
static const gasi_key EFFECT_ROWS[] = {
    {ENTRY_NAME(1)},
    GASI_EXTENDING_ROWS(EFFECT),
    {KEY(19, duration), GASI_MAGNITUDE, PLAIN, .unit = "seconds",
     WORDS({"infinite", &FOR_EVER, "It lasts until it is removed."}), .fallback = "instant",
     .about = "How long it lasts. An instant effect has no duration."},
    {KEY(20, period), GASI_MAGNITUDE, PLAIN, .unit = "seconds", LASTING,
     .about = "The time between ticks. With one, its modifiers change the base on each tick."},
    {KEY_AS(27, "tick_on_apply", skip_first_tick), BOOL, PLAIN, .opposite = true,
     .about = "Whether it also ticks as it is applied."},
    {KEY(39, live_period), BOOL,
     .about = "Whether the period follows its formula while it runs, and keeps its progress."},
    {KEY(40, partial_tick), BOOL,
     .about = "Whether, when its time runs out between ticks, a last one deals its share."},
    {KEY(28, resume), CHOICE("keep, reset, tick"),
     .about = "When inhibition ends, its period goes on, starts again, or ticks at once."},
    {KEY(2, clock), DEFINITION(CLOCK), PLAIN, .fallback = "the owner's own",
     .about = "The clock that times it."},
    {KEY(22, modifiers), LIST(GASI_MODIFIER_KEYS), .most = GAS_MAX_MODIFIERS, PLAIN,
     .about = "What it does to attributes."},
    {KEY(3, executions), DEFINITIONS(FUNCTION),
     .about = "C functions to run when it is instant or ticks."},
    {KEY(4, tags), TAGS, PLAIN, .about = "What it is, for other effects' conditions."},
    {KEY(5, grants_tags), TAGS, PLAIN, LASTING,
     .about = "Tags that the target holds while it is active."},
    {KEY(6, blocks_abilities), TAGS, LASTING,
     .about = "Abilities with any of these tags cannot start while it is active."},
    {KEY(7, cues), TAGS, PLAIN, .about = "Cues that the host plays for it."},
    {KEY(23, grants_abilities), LIST(GASI_GRANTED_KEYS), LASTING,
     .about = "Abilities that the target has while it is active."},
    {KEY(61, team), NAME, LASTING,
     .about =
         "The team that the target is on while it is active: a team's name, `source` for the source's, or `none`. The newest such effect wins."},
    {KEY(8, apply_if), CONDITION, .about = "It is refused unless the target meets this."},
    {KEY(9, active_if), CONDITION, LASTING,
     .about = "It is inhibited while the target does not meet this."},
    {KEY(10, remove_if), CONDITION,
     .about = "It is removed, or refused, when the target meets this."},
    {KEY(11, requirement), DEFINITION(FUNCTION), .about = "A C function that may refuse it."},
    {KEY(21, chance), GASI_MAGNITUDE, .fallback = "1",
     .about = "How likely it is to land, from 0 to 1."},
    {KEY(12, removes), CONDITION, .about = "As it lands, it removes the effects whose tags match."},
    {KEY(13, immune_to), CONDITION, LASTING,
     .about = "While it is active, effects whose tags match are refused."},
    {KEY(14, immune_to_source), CONDITION, LASTING,
     .about = "While it is active, effects whose source's or ability's tags match are refused."},
    {KEY(29, spends_stacks), COUNT, .unit = "stacks",
     .about =
         "How many stacks it loses each time its immunity stops an effect, or a run takes its modifiers of numbers."},
    {KEY(24, on_incoming), LIST(INTERCEPTOR), LASTING,
     .about = "Interceptors of the effects that come to its owner."},
    {KEY(25, on_outgoing), LIST(INTERCEPTOR), LASTING,
     .about = "Interceptors of the effects that its owner applies."},
    {KEY(60, on_activation), LIST(INTERCEPTOR), LASTING,
     .about = "Interceptors of its owner's activations, which have steps."},
    {C_KEY(26, state), STATE, LASTING},
    {KEY(1, stacking), STRUCT(GASI_STACKING_KEYS), PLAIN, .spread = true, LASTING,
     .fallback = "each application stands alone",
     .about = "Makes applications add stacks to one instance."},
    {KEY(16, on_apply), DEFINITIONS(EFFECT), .about = "Effects to apply after it lands."},
    {KEY(17, on_expire), DEFINITIONS(EFFECT), .about = "Effects to apply when its time runs out."},
    {KEY(18, on_early_removal), DEFINITIONS(EFFECT),
     .about = "Effects to apply when it is removed before that."},
    {KEY_AS(36, "numbers", named_numbers), GASI_NAMED_NUMBERS, PLAIN,
     .about = "Numbers that its formulas can use by name."},
    {KEY(50, script), GASI_SCRIPT},
    {KEY(0, display), GASI_DISPLAY}};
const gasi_keys GASI_EFFECT_KEYS = {
    TABLE("an effect", EFFECT_ROWS),
    CURES("steps", "they go in `triggers`, with a `kind` such as applied or tick")};
#undef DESC
