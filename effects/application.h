/* An effect on its way to a target: its spec, its numbers, and the steps that it goes through. */
#ifndef GASI_EFFECTS_APPLICATION_H
#define GASI_EFFECTS_APPLICATION_H

#include "effects/state.h"
#include "world/notices.h"
#include "world/station.h"

/* A view of a spec, wherever it is kept. It is also the cause of a change. */
typedef struct gasi_spec {
    const gasi_effect_def *def; /* NULL for a change that no effect caused. */
    gas_actor source;
    double level;
    gas_ability ability;
    uint32_t stacks;
    gas_time duration; /* Replaces the definition's, unless 0. */
    const gasi_extra *extras;
    size_t extra_count;
    const gas_context *context;
} gasi_spec;

/* The change whose amount an executed cue carries. */
typedef struct gasi_first_change {
    double amount;
    double old_base;
    const gasi_actor *actor;
    const gasi_attribute_def *attribute;
    unsigned op;
} gasi_first_change;

typedef struct gasi_application {
    gasi_spec spec;
    gas_world *world;
    gasi_actor *target; /* NULL while a spec is being made. */
    gasi_actor *sender; /* NULL if the source has been destroyed. */
    double *numbers;
    gas_outcome *outcome; /* May be NULL. */
    gas_time duration;
    gas_time period;
    const struct gasi_copy *copy; /* NULL unless it is a copy of a running effect. */
    double share;                 /* Of a last tick that is a part of one. Otherwise 0. */
    /* If it works out a formula of a run's: that run, and the gasi_taken_numbers that it has. */
    const struct gasi_run *run;
    const gasi_vec *taken;
    const gasi_def *culprit;
    gasi_hit *hit;                       /* The one that is passing, or NULL. */
    struct gasi_redirector *redirectors; /* One for each of `redirects`. */
    const gasi_term *unanswered;         /* The last magnitude that had no finite answer. */
    uint32_t joined; /* The stacks of the instance that it will join, if its formulas read them. */
    uint16_t missing;
    uint8_t redirects;
    bool tick;
    bool kept;           /* Its source's tags are among its extras. */
    bool usual_duration; /* The spec has one, but it was worked out from the definition. */
    bool guesses;        /* It views an instance that does. */
    bool
        is_direct; /* It is a hit alone. Its definition is only its cause, and it has no numbers. */
    bool executed;
    gasi_first_change first_change; /* Once `executed`. */
    gas_context view;
    double few_numbers[8];
} gasi_application;

/* ---- Starting one ---- */

/* Stands for the effect of what has none. Its handle is 0. */
extern const gasi_effect_def GASI_NO_EFFECT;

/* NULL when out of memory. */
static inline double *gasi_room_for_numbers(gasi_application *app) {
    const size_t count = app->spec.def->number_count;
    return count <= GASI_COUNT(app->few_numbers) ? app->few_numbers
                                                 : gasi_scratch(app->world, count * sizeof(double));
}

/* All but its spec and its numbers. */
GASI_ALWAYS_INLINE void gasi_clear_application(gasi_application *app, gas_world *world,
                                               gasi_actor *sender, gasi_actor *target) {
    app->world = world;
    app->sender = sender;
    app->target = target;
    gasi_zero(&app->outcome,
              offsetof(gasi_application, first_change) - offsetof(gasi_application, outcome));
}

/* With a level of 1, one stack, and nothing else. False when out of memory. */
GASI_ALWAYS_INLINE bool gasi_start(gasi_application *app, gas_world *world,
                                   const gasi_effect_def *def, gasi_actor *sender,
                                   gasi_actor *target) {
    app->spec = (gasi_spec){def, sender ? sender->handle : (gas_actor){0}, .level = 1, .stacks = 1};
    gasi_clear_application(app, world, sender, target);
    app->numbers = app->few_numbers;
    if (!GASI_UNLIKELY(def->number_count > GASI_COUNT(app->few_numbers))) return true;
    app->numbers = gasi_room_for_numbers(app);
    return app->numbers;
}

/* Points `spec` at a record. `view` holds its context. */
void gasi_view_spec(const gas_world *world, const gasi_instance *instance, gasi_spec *spec,
                    gas_context *view);
void gasi_view_extras(const gas_world *world, const gasi_instance *instance, gasi_spec *spec,
                      gas_context *view);

/* As that and gasi_share_context_of, in one. */
void gasi_view_and_share_extras(gas_world *world, const gasi_instance *instance, gasi_spec *spec,
                                gas_context *view);

/* All of gasi_view_spec but the extras and the context. `def` is the record's. */
GASI_ALWAYS_INLINE void gasi_view_bare_spec(const gas_world *world, const gasi_effect_def *def,
                                            const gasi_instance *instance, gasi_spec *spec) {
    const uint64_t ability = world->defs->kinds[GAS_KIND_ABILITY].zero_handle + instance->ability;
    *spec = (gasi_spec){def,
                        instance->source,
                        instance->level,
                        {instance->ability ? ability : 0},
                        instance->stacks,
                        .duration = instance->duration};
}

/* gasi_view_spec, inline. */
GASI_ALWAYS_INLINE void gasi_view_spec_as(const gas_world *world, const gasi_effect_def *def,
                                          const gasi_instance *instance, gasi_spec *spec,
                                          gas_context *view) {
    gasi_view_bare_spec(world, def, instance, spec);
    if (GASI_UNLIKELY(instance->extras)) gasi_view_extras(world, instance, spec, view);
}

void gasi_share_context_slowly(gas_world *world, gasi_spec *spec);

/* Before several notices about it are announced. */
GASI_ALWAYS_INLINE void gasi_share_context_of(gas_world *world, gasi_spec *spec) {
    if (GASI_UNLIKELY(spec->context) && spec->context != world->outbox.shared)
        gasi_share_context_slowly(world, spec);
}

static inline bool gasi_has_extra_tags(const gasi_spec *spec) {
    for (size_t i = 0; i < spec->extra_count; i++)
        if (spec->extras[i].kind == GASI_EXTRA_TAG) return true;
    return false;
}

/* Of an active effect, on the effect's own numbers. */
void gasi_view_effect(gasi_application *app, gas_world *world, gasi_actor *actor,
                      gasi_effect *effect);
/* Likewise of a kept spec, which has no target. */
void gasi_view_kept(gasi_application *app, gas_world *world, gasi_instance *kept);
void gasi_store_extras(gas_world *world, gasi_instance *instance, const gasi_spec *spec);

/* Gives a record the spec's source, level, ability, extras and context. */
GASI_ALWAYS_INLINE void gasi_store_spec(gas_world *world, gasi_instance *instance,
                                        const gasi_spec *spec) {
    if (GASI_UNLIKELY(spec->extra_count || spec->context || instance->extras))
        gasi_store_extras(world, instance, spec);
    instance->source = spec->source;
    instance->level = spec->level;
    instance->ability = gasi_id_of(spec->ability.id);
}

/* Lengthens the extras by `count`, in scratch memory, and returns the new ones or NULL. */
gasi_extra *gasi_add_extras(gas_world *world, gasi_spec *spec, size_t count);
void gasi_add_extra_tags(gas_world *world, gasi_spec *spec, gasi_tags tags);
/* Adds a tag to those of the hit that is passing, or else of the application. */
void gasi_mark_passing(gasi_application *app, gas_tag tag);
const gasi_extra *gasi_find_extra(const gasi_spec *spec, gasi_extra_kind kind, gas_tag range);
double gasi_caller_value(const gasi_spec *spec, gas_tag tag, double fallback);
/* These look at its own, extra and granted tags. */
gasi_has_fn gasi_spec_has;
gasi_tags gasi_tags_of_spec(gas_world *world,
                            const gasi_spec *spec); /* May be in scratch memory. */
bool gasi_spec_matches(const gasi_spec *spec, const gas_query *query);
/* Looks at the tags of the ability that it comes from. */
bool gasi_ability_has(const gasi_application *app, gas_tag range);

/* ---- Magnitudes ---- */

/* What its formulas are about. */
GASI_ALWAYS_INLINE gasi_scope gasi_scope_of(gasi_application *app) {
    return (gasi_scope){app->world,      {app->sender, app->target, NULL},
                        app->spec.level, app->spec.stacks + app->joined,
                        app->numbers,    .application = app};
}

double gasi_evaluate_slowly(gasi_application *app, const gasi_term *term);

static inline double gasi_evaluate(gasi_application *app, const gasi_term *term) {
    return term->constant ? term->value : gasi_evaluate_slowly(app, term);
}

double gasi_capture_slowly(gasi_application *app, const gasi_term *term);

GASI_ALWAYS_INLINE void gasi_capture(gasi_application *app, gas_side side) {
    const gasi_effect_plan *plan = &app->spec.def->plan;
    for (uint32_t i = 0; i < plan->capture_counts[side]; i++) {
        const gasi_term *term = plan->captures[side][i];
        const gasi_attribute_row *row =
            gasi_plain_row_in(app->world, side == GAS_OF_SOURCE ? app->sender : app->target, term);
        app->numbers[term->capture] = row ? row->current : gasi_capture_slowly(app, term);
    }
}

/* For a condition on the target, which counts as holding each of `own` once less. */
bool gasi_target_meets(gasi_application *app, const gas_query *condition, gasi_tags own);

/* As gasi_is_unknown. */
static inline bool gasi_is_unknown_to(gasi_application *app, const gasi_term *term) {
    if (!term || !gasi_is_client(app->world)) return false;
    const gasi_scope scope = gasi_scope_of(app);
    return gasi_is_unknown(&scope, term);
}

/* As gasi_target_meets, but gives `otherwise` on a client that cannot know. */
static inline bool gasi_target_meets_or(gasi_application *app, const gas_query *condition,
                                        gasi_tags own, bool otherwise) {
    if (GASI_UNLIKELY(condition->formula) && gasi_is_client(app->world)) {
        gasi_scope scope = gasi_scope_of(app);
        scope.own = own;
        if (gasi_is_unknown(&scope, condition->formula)) return otherwise;
    }
    return gasi_target_meets(app, condition, own);
}

/* For a condition of `app` on the tags of something that is no actor, such as another effect. */
bool gasi_holder_meets(gasi_application *app, const gas_query *condition, gasi_has_fn *has,
                       const void *holder);

static inline double *gasi_magnitudes(const gasi_application *app) {
    return app->numbers + app->spec.def->needs.capture_count;
}

/* Works out each modifier's magnitude. One that is not finite keeps its old value, and gives false.
 */
bool gasi_evaluate_modifiers(gasi_application *app);
/* The same for one of them. */
bool gasi_evaluate_modifier(gasi_application *app, uint32_t modifier);
/* Writes its formula with the inputs filled in. It writes nothing for a plain number, or for one
 * that an interceptor has replaced. */
void gasi_explain_modifier(gasi_writer *writer, gasi_application *app, uint32_t modifier);
double gasi_stacked_slowly(unsigned op, double magnitude, uint32_t stacks);

static inline double gasi_stacked(const gasi_modifier *modifier, double magnitude,
                                  uint32_t stacks) {
    if (!GASI_UNLIKELY(stacks != 1) || modifier->counts_stacks) return magnitude;
    return gasi_stacked_slowly(modifier->op, magnitude, stacks);
}

/* ---- The steps ---- */

/* For an effect that stacks: the instance that it would join, or NULL. */
gasi_effect *gasi_stack_for(const gas_world *world, const gasi_actor *target,
                            const gasi_spec *spec);

static inline gasi_effect *gasi_find_stack(const gasi_application *app) {
    return gasi_stack_for(app->world, app->target, &app->spec);
}

/* Everything that can refuse it but the instance that it would join. It may change the target. */
gas_effect_refusal gasi_admit(gasi_application *app);
/* The part of that which works out its numbers and its times, and asks no interceptor. */
gas_effect_refusal gasi_check_target(gasi_application *app);
/* The whole application, with its follow-ups. The source has been captured. */
gas_effect_refusal gasi_apply(gasi_application *app);
gas_status gasi_end_refused_application(const gasi_application *app, gas_effect_refusal refusal);

/* Ends a call that applied an effect. */
GASI_ALWAYS_INLINE gas_status gasi_end_application(const gasi_application *app,
                                                   gas_effect_refusal refusal) {
    if (GASI_UNLIKELY(refusal)) return gasi_end_refused_application(app, refusal);
    return gasi_end(app->world, GAS_OK);
}

/* False if neither side can have an interceptor or an immunity. */
static inline bool gasi_are_guarded(const gasi_actor *sender, const gasi_actor *target) {
    return target->roles & GASI_GUARDS_INCOMING || (sender && sender->roles & GASI_GUARDS_OUTGOING);
}

static inline bool gasi_is_guarded(const gasi_application *app) {
    return gasi_are_guarded(app->sender, app->target);
}

typedef enum gasi_fate { GASI_PASSED, GASI_BLOCKED, GASI_REDIRECTED } gasi_fate;
/* Runs one side's interceptors for the whole application or, given one, for a change. A redirect
 * changes app->target. */
gasi_fate gasi_intercept_slowly(gasi_application *app, gasi_role_kind side, gas_change *change);

static inline gasi_fate gasi_intercept(gasi_application *app, gasi_role_kind side,
                                       gas_change *change) {
    const gasi_actor *owner = side == GASI_ROLE_OUTGOING ? app->sender : app->target;
    const unsigned guards =
        side == GASI_ROLE_OUTGOING ? GASI_GUARDS_OUTGOING : GASI_GUARDS_INCOMING;
    return owner && owner->roles & guards ? gasi_intercept_slowly(app, side, change) : GASI_PASSED;
}

/* One interceptor, if it is active and its condition holds. `effect` is NULL for a standing rule.
 */
gasi_fate gasi_run_interceptor(gasi_application *app, gasi_effect *effect, const gasi_role *role,
                               gas_change *change);
/* Both sides, following redirects. False if it is blocked. */
bool gasi_pass_interceptors(gasi_application *app, gas_change *change);
bool gasi_is_immune(gasi_application *app);

/* Its modifiers, executions and cues. `own` is left out of the target's tags. */
void gasi_execute(gasi_application *app, gasi_tags own);
/* One modifier, on app->target, with the attribute's hooks. A hit starts at its landing. */
void gasi_execute_change(gasi_application *app, const gasi_attribute_def *attribute, unsigned op,
                         double amount);
/* The same, having passed the interceptors that look at each change. */
void gasi_execute_intercepted(gasi_application *app, const gasi_attribute_def *attribute,
                              unsigned op, double amount);

/* A notice about `spec`, or NULL if nobody wants it. Announce it with gasi_announce_spec. */
GASI_ALWAYS_INLINE gas_notice *gasi_spec_notice(gas_world *world, const gasi_actor *actor,
                                                gas_notice_kind kind, const gasi_spec *spec) {
    if (GASI_UNLIKELY(!spec->def)) return gasi_notice_from(world, actor, kind, spec->source);
    gas_notice *notice = gasi_notice_from(world, actor, kind, spec->source);
    if (!notice) return NULL;
    notice->effect.id = spec->def->def.handle;
    notice->ability = spec->ability;
    notice->level = spec->level;
    notice->context = spec->context;
    return notice;
}

GASI_ALWAYS_INLINE void gasi_announce_spec(gas_world *world, gasi_actor *actor, gas_notice *notice,
                                           const gasi_spec *spec) {
    gasi_announce(world, actor, notice, (const gasi_def *)spec->def);
}

/* `effect` is NULL for an executed cue. The effect has some. */
GASI_ALWAYS_INLINE void gasi_announce_cues_of(gas_world *world, gasi_actor *actor,
                                              const gasi_spec *spec, gas_notice_kind kind,
                                              const gasi_effect *effect, double amount) {
    const gas_tag *cue = spec->def->cues.items;
    const gas_tag *end = cue + spec->def->cues.count;
    do {
        GASI_ASSUME(spec->def);
        gas_notice *notice = gasi_spec_notice(world, actor, kind, spec);
        if (!notice) return;
        notice->tag = *cue;
        notice->amount = amount;
        if (effect) notice->active_effect = gasi_handle_of_effect(actor, effect);
        gasi_announce_spec(world, actor, notice, spec);
    } while (++cue != end);
}

/* The same, where a server may ask the application what the amount was made from. */
void gasi_announce_cues(const gasi_application *app, gas_notice_kind kind,
                        const gasi_effect *effect, double amount);
/* For a lasting effect on a proxy, which gets its cues and nothing else. */
void gasi_guess_cues(gasi_application *app);

/* What a lasting effect's cues carry. */
static inline double gasi_cue_magnitude(const gasi_effect_def *def, const gasi_effect *effect) {
    if (!def->modifier_count) return 0;
    return gasi_stacked(def->modifiers, gasi_numbers_of(effect)[def->needs.capture_count],
                        effect->instance.stacks);
}

#endif
