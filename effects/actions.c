/* The actions that apply effects, play cues and send events. */
#include "actions/rows.h"
#include "effects/apply.h"
#include "effects/hits.h"
#include "effects/planned.h"
#include "effects/scripts.h"
#include "world/events.h"

#include <gaskit/cues.h>

enum { EFFECT, TO, STACKS, LEVEL, DURATION, SOURCE, TAGS, LEND, CALLER, OPTION_COUNT };

gas_actor gasi_source_in(const gasi_action_call *call, size_t option) {
    const gasi_term *term = call->arguments[option].term;
    if (term->input == &GASI_SIDE_INPUT && term->side == GASI_SOURCE_SIDE)
        return call->frame->scope.application->spec.source;
    return call->values[option].actor ? call->values[option].actor->handle : (gas_actor){0};
}

bool gasi_add_extras_of_step(gasi_spec *spec, const gasi_action_call *call, gasi_tags own) {
    const size_t first_caller = call->step->action->desc.options.count;
    const gas_actor keeper = call->actor ? call->actor->handle : (gas_actor){0};
    const gasi_tags of_ability = call->frame->ability_tags;
    const size_t count = call->count - first_caller + own.count + of_ability.count;
    gasi_extra *extra = count ? gasi_add_extras(call->world, spec, count) : NULL;
    if (!extra) return !count;
    for (size_t i = first_caller; i < call->count; i++)
        *extra++ = (gasi_extra){GASI_EXTRA_CALLER, call->arguments[i].tag.id,
                                .audience = gasi_audience_of_relayed(call->world, keeper),
                                .value = call->values[i].number};
    for (size_t i = 0; i < own.count; i++)
        *extra++ = (gasi_extra){GASI_EXTRA_TAG, .tag = own.items[i].id};
    for (size_t i = 0; i < of_ability.count; i++)
        *extra++ = (gasi_extra){GASI_EXTRA_ABILITY_TAG, .tag = of_ability.items[i].id};
    return true;
}

/* Within a call, which it ends. */
GASI_ALWAYS_INLINE gas_status apply_for_step(const gasi_action_call *call, gasi_spec *spec,
                                             gasi_actor *sender, gas_outcome *outcome) {
    gas_world *world = call->world;
    const gasi_tags tags = call->arguments[TAGS].tags;
    const gasi_spec *holder = &call->frame->scope.application->spec;
    const bool has_extras =
        call->count > OPTION_COUNT || tags.count || call->frame->ability_tags.count;
    if (GASI_UNLIKELY(has_extras) && !gasi_add_extras_of_step(spec, call, tags))
        return gasi_end(world, GAS_OK);
    if (GASI_UNLIKELY(holder->extra_count)) gasi_pass_on_occasion(world, holder, spec);
    if (GASI_UNLIKELY(tags.count))
        return gasi_apply_in_full(world, spec, sender, call->actor, outcome);
    return gasi_apply_spec(world, spec, sender, call->actor, outcome);
}

GASI_ALWAYS_INLINE gasi_result apply_spec(const gasi_action_call *call, gasi_spec *spec) {
    gas_world *world = call->world;
    gasi_actor *sender = gasi_actor_of(world, spec->source);
    if (!gasi_begin_application(world, spec->def, sender, call->actor)) return GASI_FAILED;
    gas_outcome room;
    gas_outcome *outcome = call->values[LEND].number != 0 ? &room : NULL;
    gasi_clear_outcome(outcome);
    const gas_status status = apply_for_step(call, spec, sender, outcome);
    if (outcome)
        gasi_holder_of(call->frame)
            ->lend(call->frame, outcome->active_effect, (gas_effect){spec->def->def.handle});
    return gasi_done_if(status == GAS_OK);
}

static gasi_result apply(const gasi_action_call *call) {
    const gasi_frame *frame = call->frame;
    const gasi_effect_def *def = (const gasi_effect_def *)call->arguments[EFFECT].def;
    const double stacks = call->arguments[STACKS].given ? call->values[STACKS].number : 1;
    if (stacks < 1) return GASI_FAILED;
    gasi_spec spec = {def,
                      gasi_source_in(call, SOURCE),
                      call->arguments[LEVEL].given ? call->values[LEVEL].number
                                                   : frame->scope.level,
                      frame->scope.application->spec.ability,
                      stacks < INT32_MAX ? (uint32_t)stacks : INT32_MAX,
                      .context = frame->context};
    if (call->arguments[DURATION].given) {
        spec.duration = gasi_nearest_time(call->values[DURATION].number);
        if (spec.duration <= 0) return GASI_FAILED;
    }
    gas_context with_hit;
    if (call->hit) {
        with_hit = frame->context ? *frame->context : (gas_context){.causer = 0};
        with_hit.hit = call->hit;
        spec.context = &with_hit;
    }
    return apply_spec(call, &spec);
}

static void link_apply(gasi_step_linker *in, const gasi_site *site, gasi_step *step) {
    const gasi_argument *arguments = step->arguments;
    const gasi_effect_def *def = (const gasi_effect_def *)arguments[EFFECT].def;
    if (!def) return;
    gasi_link_require(in->linker, GASI_BELOW(site, "duration"),
                      !arguments[DURATION].given || def->desc.duration.kind,
                      "the effect is instant, so it takes no duration");
    gasi_link_require(in->linker, GASI_BELOW(site, "stacks"),
                      !arguments[STACKS].given || def->desc.stacking.by || in->may_be_futile,
                      "the effect does not stack; give it `stacking`, or `repeat` the step");
    gasi_link_require(in->linker, GASI_BELOW(site, "for_run"),
                      !arguments[LEND].given || !(in->refuses & GASI_NEEDS_RUN),
                      "only an ability has a run; remove the effect in `finally`");
}

static gasi_result cue(const gasi_action_call *call) {
    const gasi_frame *frame = call->frame;
    const gasi_actor *source = call->values[3].actor;
    const gas_cue played = {call->arguments->tag, source ? source->handle : (gas_actor){0},
                            frame->scope.level, .magnitude = call->values[2].number};
    return gasi_done_if(
        gas_execute_cue(call->world, call->actor->handle, &played, frame->context) == GAS_OK);
}

static gasi_result send(const gasi_action_call *call) {
    enum { TAG, RECIPIENT, AMOUNT, INSTIGATOR };
    const gas_event event = {call->arguments[TAG].tag, gasi_source_in(call, INSTIGATOR),
                             .magnitude = call->values[AMOUNT].number,
                             .context = call->frame->context};
    gasi_send_event(call->world, call->actor, &event);
    return GASI_DONE;
}

ACTION_TABLE(
    GASI_EFFECT_ACTIONS,
    {{"apply",
      OPTIONS(
          DEFINITION(EFFECT, "effect", ABOUT("What to apply.")), WHOM("to", "target"),
          OPTION(INT, "stacks", OPTIONAL, ABOUT("How many, if not 1. With none, the step fails.")),
          OPTION(FLOAT, "level", OPTIONAL, ABOUT("Its level, if not that of what holds the step.")),
          OPTION(FLOAT, "duration", OPTIONAL, IN_SECONDS, ABOUT("Replaces its own.")),
          OPTION(ACTOR, "source", OR("source"), ABOUT("Whom it is from.")),
          OPTION(TAG, "tags", OPTIONAL, .list = true, ABOUT("Join its own.")),
          OPTION(BOOL, "for_run", OPTIONAL, ABOUT("It is taken back when the run ends.")),
          OPTION(FLOAT, "caller", OPTIONAL, .list = true, ABOUT("Its caller values, by tag."))),
      ABOUT("Applies an effect, and fails if it is refused.")},
     apply,
     GASI_FOLLOWS_UP,
     .link = link_apply},
    {{"cue",
      OPTIONS(OPTION(TAG, "tag", ABOUT("The cue.")), WHOM("to", "self"),
              OPTION(FLOAT, "amount", OPTIONAL, ABOUT("The number that it carries.")),
              OPTION(ACTOR, "source", OR("source"), ABOUT("Who causes it."))),
      ABOUT("Plays a cue.")},
     cue,
     .traits = GASI_FOLLOWS_UP},
    {{"send",
      OPTIONS(OPTION(TAG, "tag", ABOUT("The event's tag.")), WHOM("to", "target"),
              OPTION(FLOAT, "amount", OPTIONAL, ABOUT("The number that it carries.")),
              OPTION(ACTOR, "source", OR("source"), ABOUT("Its instigator."))),
      ABOUT("Sends a gameplay event.")},
     send,
     .traits = GASI_ON_RETURN});
