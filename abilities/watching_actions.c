/* The actions that wait for something to happen to an actor, or to hold of it. See waiting.h. */
#include "abilities/waiting.h"
#include "effects/attributes.h"

/* Each has the actor that it watches second. One that is gone fails it. */
enum { SUBJECT, OF };

/* Defines an action from the rest of a function that starts its task. */
#define WATCHING(name)                                                                             \
    static gas_task start_##name(const gasi_action_call *call, gas_activation *act, gas_actor of); \
    static gasi_result name(const gasi_action_call *call) {                                        \
        const gasi_actor *of = call->values[OF].actor;                                             \
        if (!of) return GASI_FAILED;                                                               \
        return gasi_await(call, start_##name(call, call->frame->activation, of->handle));          \
    }                                                                                              \
    static gas_task start_##name(const gasi_action_call *call, gas_activation *act, gas_actor of)

/* ---- Notices ---- */

#define WATCHING_TAG(name, ...)                                                                    \
    WATCHING(name) {                                                                               \
        const gas_watch watch = {__VA_ARGS__, .actor = of, .tag = call->arguments->tag};           \
        return gas_wait_for(act, &watch, gasi_resume_steps);                                       \
    }

WATCHING_TAG(wait_event, GAS_ON(EVENT))
WATCHING_TAG(wait_tag_count, GAS_ON(TAG_COUNT))
WATCHING_TAG(wait_effect_received, GAS_ON(EFFECT_APPLIED))
WATCHING_TAG(wait_effect_dealt, GAS_ON(EFFECT_APPLIED), .as_source = true)
WATCHING_TAG(wait_ability_activated, GAS_ON(ABILITY_ACTIVATED))
WATCHING_TAG(wait_ability_committed, GAS_ON(ABILITY_COMMITTED))
WATCHING_TAG(wait_ability_ended, GAS_ON(ABILITY_ENDED))

static void link_wait_event(gasi_step_linker *in, const gasi_site *site, gasi_step *step) {
    (void)in;
    (void)site;
    step->kind = GAS_STEP_WAIT_EVENT;
    step->tag = step->arguments->tag;
}

WATCHING(wait_immunity) {
    return gasi_wait_immunity_of(act, of, call->arguments->tag, gasi_resume_steps);
}

WATCHING(wait_attribute_change) {
    const gas_watch watch = {GAS_ON(ATTRIBUTE_CHANGED), of,
                             .attribute = {gasi_handle_in(call, SUBJECT)}};
    return gas_wait_for(act, &watch, gasi_resume_steps);
}

enum { NOTICE_TAG = OF + 1, NOTICE_ATTRIBUTE, NOTICE_EFFECT, NOTICE_ABILITY, AS_SOURCE, REPEATS };

WATCHING(wait_notice) {
    const gas_watch watch = {0,
                             of,
                             call->arguments[NOTICE_TAG].tag,
                             {gasi_handle_in(call, NOTICE_ATTRIBUTE)},
                             {gasi_handle_in(call, NOTICE_EFFECT)},
                             {gasi_handle_in(call, NOTICE_ABILITY)},
                             call->values[AS_SOURCE].number != 0,
                             call->values[REPEATS].number != 0,
                             {call->step->linked, 1, 0}};
    return gas_wait_for(act, &watch, gasi_resume_steps);
}

static void link_wait_notice(gasi_step_linker *in, const gasi_site *site, gasi_step *step) {
    gas_notice_kind *found = gasi_link_take(in->linker, 1, sizeof *found);
    gasi_nearest nearest = gasi_nearest_to(gasi_slice_of(step->arguments->text));
    step->linked = found;
    for (unsigned kind = 0; found && kind < GAS_NOTICE_KIND_COUNT; kind++) {
        *found = (gas_notice_kind)kind;
        if (gasi_slice_is(nearest.wanted, gas_notice_kind_name(*found))) return;
        gasi_nearest_offer(&nearest, gas_notice_kind_name(*found));
    }
    gasi_link_error(in->linker, site, GAS_ERROR_UNKNOWN_NAME, "no kind of notice is named '%.*s'%s",
                    GASI_SHOW(nearest.wanted), gasi_nearest_hint(&nearest).text);
}

/* ---- Running effects. With no instance, it is gone already. ---- */

typedef gas_task effect_wait(gas_activation *act, gas_active_effect effect, gas_callback callback);

static gas_task watch_oldest(const gasi_action_call *call, gas_activation *act, gas_actor of,
                             effect_wait *wait) {
    const gas_effect_filter filter = {.effect = {gasi_handle_in(call, SUBJECT)}};
    const gas_active_effect oldest =
        gas_next_effect(call->world, of, &filter, (gas_active_effect){{0}, 0});
    return oldest.serial ? wait(act, oldest, gasi_resume_steps)
                         : gas_wait_delay(act, 0, gasi_resume_steps);
}

WATCHING(wait_effect_removed) {
    return watch_oldest(call, act, of, gas_wait_effect_removed);
}

WATCHING(wait_stack_change) {
    return watch_oldest(call, act, of, gas_wait_stack_change);
}

/* ---- States ---- */

WATCHING(wait_tag_added) {
    return gas_wait_tag_added(act, of, call->arguments->tag, gasi_resume_steps);
}

WATCHING(wait_tag_removed) {
    return gas_wait_tag_removed(act, of, call->arguments->tag, gasi_resume_steps);
}

WATCHING(wait_condition) {
    return gas_wait_condition(act, of, (gas_condition){gasi_handle_in(call, SUBJECT)},
                              gasi_resume_steps);
}

enum { IS = OF + 1, LIMIT, OVER };

WATCHING(wait_for_limit) {
    const gas_attribute attribute = {gasi_handle_in(call, SUBJECT)};
    const gas_attribute over = {gasi_handle_in(call, OVER)};
    const gas_comparison is = (gas_comparison)call->values[IS].number;
    const double limit = call->values[LIMIT].number;
    return over.id ? gas_wait_ratio(act, of, attribute, over, is, limit, gasi_resume_steps)
                   : gas_wait_threshold(act, of, attribute, is, limit, gasi_resume_steps);
}

static bool lacks(const gasi_action_call *call, size_t option) {
    const gasi_attribute_def *attribute = (const gasi_attribute_def *)call->arguments[option].def;
    const gasi_actor *of = call->values[OF].actor;
    return of && attribute && !gasi_attribute_of(call->world, of, attribute);
}

static gasi_result wait_threshold(const gasi_action_call *call) {
    return lacks(call, SUBJECT) || lacks(call, OVER) ? GASI_FAILED : wait_for_limit(call);
}

/* ---- The rows ---- */

#define WATCHED OPTION(ACTOR, "of", OR("self"), ABOUT("Whom it watches."))
#define A_TAG OPTION(TAG, "tag", ABOUT("Its descendants count too."))
#define WITH_TAG(things) OPTION(TAG, "tag", OPTIONAL, ABOUT("Only " things " with this tag."))
#define AN_ATTRIBUTE DEFINITION(ATTRIBUTE, "attribute", ABOUT("What it watches."))
#define AN_EFFECT DEFINITION(EFFECT, "effect", ABOUT("It watches the oldest instance."))
#define ROW(name, subject, about)                                                                  \
    { {#name, OPTIONS(subject, WATCHED, TIMEOUT), ABOUT(about)}, name, .traits = WAITS }

ACTION_TABLE(
    GASI_WATCHING_ACTIONS,
    {{"wait_event",
      OPTIONS(OPTION(TAG, "tag", ABOUT("The event's tag, or an ancestor.")), WATCHED, TIMEOUT),
      ABOUT("Waits until an actor gets an event. The value is its number.")},
     wait_event,
     WAITS,
     .link = link_wait_event},
    ROW(wait_tag_added, A_TAG, "Waits until an actor has a tag, unless it has already."),
    ROW(wait_tag_removed, A_TAG, "Waits until an actor lacks a tag, unless it does already."),
    ROW(wait_tag_count, A_TAG,
        "Waits until an actor's count of a tag changes. The value is the new count."),
    ROW(wait_condition,
        DEFINITION(CONDITION, "condition", ABOUT("One of the file's `conditions`.")),
        "Waits until an actor meets a condition, unless it does already."),
    ROW(wait_attribute_change, AN_ATTRIBUTE,
        "Waits until an attribute changes. The value is the new one."),
    {{"wait_threshold",
      OPTIONS(AN_ATTRIBUTE, WATCHED,
              OPTION(CHOICE, "is", .choices = "above, at_least, below, at_most, equal, not_equal",
                     ABOUT("How it must stand to the limit.")),
              OPTION(FLOAT, "limit", ABOUT("Is worked out once, as the wait starts.")),
              DEFINITION(ATTRIBUTE, "over", OPTIONAL, ABOUT("It watches the ratio to this.")),
              TIMEOUT),
      ABOUT(
          "Waits until an attribute is past a limit, unless it is already. It fails if the actor lacks the attribute.")},
     wait_threshold,
     .traits = WAITS},
    ROW(wait_effect_received, WITH_TAG("effects"), "Waits until an effect lands on an actor."),
    ROW(wait_effect_dealt, WITH_TAG("effects"), "Waits until an effect of an actor's lands."),
    ROW(wait_immunity, WITH_TAG("effects"), "Waits until an actor's immunity refuses an effect."),
    ROW(wait_effect_removed, AN_EFFECT,
        "Waits until an effect is gone from an actor, unless it is already."),
    {{"wait_stack_change", OPTIONS(AN_EFFECT, WATCHED, TIMEOUT),
      ABOUT(
          "Fires for each change of an effect's stacks, with them as the value, until it is gone.")},
     wait_stack_change,
     .traits = FIRES},
    ROW(wait_ability_activated, WITH_TAG("abilities"),
        "Waits until an actor activates an ability."),
    ROW(wait_ability_committed, WITH_TAG("abilities"), "Waits until an actor commits an ability."),
    ROW(wait_ability_ended, WITH_TAG("abilities"), "Waits until a run of an actor's ends."),
    {{"wait_notice",
      OPTIONS(
          OPTION(STRING, "notice", ABOUT("Its kind, as tag_added.")), WATCHED, WITH_TAG("notices"),
          DEFINITION(ATTRIBUTE, "attribute", OPTIONAL, ABOUT("Only those about this attribute.")),
          DEFINITION(EFFECT, "effect", OPTIONAL, ABOUT("Only those about this effect.")),
          DEFINITION(ABILITY, "ability", OPTIONAL, ABOUT("Only those about this ability.")),
          OPTION(BOOL, "as_source", OPTIONAL, ABOUT("It hears what the actor does to others.")),
          OPTION(BOOL, "repeats", OPTIONAL, ABOUT("It fires for each, and never completes.")),
          TIMEOUT),
      ABOUT("Waits for any kind of notice about an actor.")},
     wait_notice,
     FIRES,
     .link = link_wait_notice});
