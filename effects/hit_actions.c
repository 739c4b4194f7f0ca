#include "effects/hit_actions.h"

#include "actions/rows.h"
#include "effects/hits.h"
#include "effects/interceptions.h"
#include "effects/pools.h"
#include "effects/scripts.h"

/* ---- damage, heal and change ---- */

/* Steps act in their holder's name, and so with its tags. A run's or a rule's have no effect. */
static gasi_spec cause_of(const gasi_action_call *call, gas_context *with_hit) {
    const gasi_frame *frame = call->frame;
    const gasi_spec *holder = &frame->scope.application->spec;
    const bool is_effect = frame->list == GASI_EFFECTS && frame->record;
    gasi_spec cause = {NULL, holder->source, frame->scope.level, holder->ability, .stacks = 1};
    if (is_effect) {
        cause = gasi_inherited_spec(call->world, holder, holder->def);
        if (holder->extra_count)
            gasi_add_extra_tags(call->world, &cause, gasi_tags_of_spec(call->world, holder));
    } else if (frame->record) {
        gasi_add_extra_tags(call->world, &cause, gasi_def_of_holder(frame)->tags);
        gasi_add_extra_tags(call->world, &cause, frame->ability_tags);
    }
    cause.context = frame->context;
    if (!call->hit) return cause;
    *with_hit = frame->context ? *frame->context : (gas_context){.causer = 0};
    with_hit->hit = call->hit;
    cause.context = with_hit;
    return cause;
}

enum { AMOUNT, TO, TAGS, SOURCE, FROM, ATTRIBUTE, INTO };

static gasi_result deal(const gasi_action_call *call) {
    gas_world *world = call->world;
    if (!gasi_begin(world, NULL)) return GASI_FAILED;
    gas_context with_hit;
    gasi_spec cause = cause_of(call, &with_hit);
    cause.source = gasi_source_in(call, SOURCE);
    const gasi_blow blow = {call->step->linked, GAS_ADD, fmax(call->values[AMOUNT].number, 0),
                            (gas_stage)(GAS_STAGE_BONUS + (int)call->values[FROM].number),
                            .tags = call->arguments[TAGS].tags};
    const gasi_hit *hit = gasi_deal(world, &cause, call->actor, &blow);
    if (hit) *call->total += hit->shown.dealt;
    /* A client follows a hit on a proxy no further than its landing. */
    const bool has_landed = hit && !hit->shown.blocked &&
                            (call->actor->proxy ? hit->shown.amount : hit->shown.landed) > 0;
    return gasi_done_if(gasi_end(world, GAS_OK) == GAS_OK && has_landed);
}

/* The option, or else the only attribute that suits. NULL, having reported it, if there is none. */
static const gasi_attribute_def *link_attribute(gasi_step_linker *in, const gasi_site *site,
                                                const gasi_argument *given,
                                                bool (*suits)(const gasi_attribute_def *),
                                                const char *what) {
    const gasi_registry *all = &in->linker->defs->kinds[GAS_KIND_ATTRIBUTE];
    const gasi_attribute_def *found = NULL;
    size_t count = 0;
    for (uint32_t id = 1; id <= all->count; id++) {
        if ((given->given && all->by_id[id] != given->def) || !suits((const void *)all->by_id[id]))
            continue;
        found = (const void *)all->by_id[id];
        count++;
    }
    if (count == 1 || (given->given && !given->def)) return found;
    if (given->given)
        gasi_link_error(in->linker, GASI_BELOW(site, "attribute"), GAS_ERROR_INVALID,
                        "'%s' is no attribute that %s", given->def->name, what);
    else
        gasi_link_error(in->linker, site, GAS_ERROR_INVALID, "%s attribute %s; %s",
                        count ? "more than one" : "no", what,
                        count ? "say which, with `attribute`"
                              : "define one, or write `stock: combat`");
    return NULL;
}

static bool damages(const gasi_attribute_def *attribute) {
    return attribute->desc.damages;
}

static bool heals(const gasi_attribute_def *attribute) {
    return attribute->desc.heals;
}

static void link_hit(gasi_step_linker *in, const gasi_site *site, gasi_step *step) {
    const gasi_term *amount = step->arguments[AMOUNT].term;
    gasi_link_require(in->linker, site,
                      !amount || !amount->constant || amount->value >= 0 || in->may_be_futile,
                      "the amount is negative, so it would do nothing; for a range, use `random`");
    if (step->arguments[INTO].given)
        step->into = gasi_declare_local(in, GASI_BELOW(site, "into"), step->arguments[INTO].text,
                                        GASI_NUMBER_CELL);
}

static void link_damage(gasi_step_linker *in, const gasi_site *site, gasi_step *step) {
    step->linked =
        link_attribute(in, site, &step->arguments[ATTRIBUTE], damages, "`damages` a pool");
    link_hit(in, site, step);
}

static void link_heal(gasi_step_linker *in, const gasi_site *site, gasi_step *step) {
    step->linked = link_attribute(in, site, &step->arguments[ATTRIBUTE], heals, "`heals` a pool");
    link_hit(in, site, step);
}

/* In an interceptor it is a part of what is passing, as an emission is. */
static void change_in_passing(gasi_application *app, gasi_actor *actor,
                              const gasi_attribute_def *attribute, gas_op op, double amount) {
    gasi_actor *target = app->target;
    const bool executed = app->executed;
    app->target = actor;
    gasi_execute_change(app, attribute, op, amount);
    app->target = target;
    app->executed = executed;
}

enum { CHANGED, CHANGE_BY, CHANGE_TO };

static void link_change(gasi_step_linker *in, const gasi_site *site, gasi_step *step) {
    gasi_attribute_def *changed = (gasi_attribute_def *)step->arguments[CHANGED].def;
    /* A step that the host compiles later must leave the definitions as they are. */
    if (changed && in->linker->given_tags) changed->is_changed_by_steps = true;
    gasi_link_require(in->linker, site,
                      step->arguments[CHANGE_BY].given != step->arguments[CHANGE_TO].given,
                      "give exactly one of `by` and `to`; `of` says whose attribute it is");
}

static gasi_result change(const gasi_action_call *call) {
    gas_world *world = call->world;
    const gasi_attribute_def *attribute = (const void *)call->arguments->def;
    const gas_op op = call->arguments[CHANGE_TO].given ? GAS_OVERRIDE : GAS_ADD;
    const double amount = call->values[op == GAS_ADD ? CHANGE_BY : CHANGE_TO].number;
    const gasi_interception *passing = call->frame->interception;
    if (!gasi_attribute_of(world, call->actor, attribute)) return GASI_FAILED;
    if (passing && passing->app) {
        change_in_passing(passing->app, call->actor, attribute, op, amount);
        return GASI_DONE;
    }
    if (!gasi_begin(world, NULL)) return GASI_FAILED;
    gas_context with_hit;
    const gasi_spec cause = cause_of(call, &with_hit);
    gasi_application app;
    gasi_start_direct(&app, world, &cause, call->actor);
    gasi_execute_intercepted(&app, attribute, op, amount);
    return gasi_done_if(gasi_end(world, GAS_OK) == GAS_OK);
}

/* ---- revive ---- */

enum { REVIVED, WITH, POOL };

static gasi_result revive(const gasi_action_call *call) {
    gas_world *world = call->world;
    const gasi_attribute_def *pool = call->step->linked;
    const double full = gasi_bound_of(world, call->actor, &pool->max);
    double value = isinf(full) ? pool->desc.base : full;
    if (call->arguments[WITH].given) value = call->values[WITH].number;
    if (!gasi_begin(world, NULL)) return GASI_FAILED;
    const bool revived = gasi_revive(world, call->actor, pool, value);
    return gasi_done_if(gasi_end(world, GAS_OK) == GAS_OK && revived);
}

static bool is_damaged(const gasi_attribute_def *attribute) {
    return attribute->is_damaged;
}

static void link_revive(gasi_step_linker *in, const gasi_site *site, gasi_step *step) {
    step->linked =
        link_attribute(in, site, &step->arguments[POOL], is_damaged, "is a pool that hits damage");
}

#define HIT_OPTIONS(verb)                                                                          \
    OPTIONS(                                                                                       \
        OPTION(FLOAT, "amount", ABOUT("How much, before any stage.")), WHOM("to", "target"),       \
        OPTION(TAG, "tags", OPTIONAL, .list = true, ABOUT("Such as its type.")),                   \
        OPTION(ACTOR, "source", OR("source"), ABOUT("Whom it is from.")),                          \
        OPTION(CHOICE, "from", OR("bonus"), ABOUT("The stage that it starts from."),               \
               .choices = "bonus, critical, avoid, mitigate, share, defer, absorb, last_stand"),   \
        DEFINITION(ATTRIBUTE, "attribute", OPTIONAL,                                               \
                   ABOUT("Which, if more than one " verb " a pool.")),                             \
        OPTION(STRING, "into", OPTIONAL,                                                           \
               ABOUT("A local or variable that gets what it has dealt in all.")))

ACTION_TABLE(
    GASI_HIT_ACTIONS,
    {{"damage", HIT_OPTIONS("damages"), ABOUT("Deals a hit, and fails if none of it lands.")},
     deal,
     GASI_FOLLOWS_UP,
     .link = link_damage},
    {{"heal", HIT_OPTIONS("heals"), ABOUT("Deals a healing hit, and fails if none of it lands.")},
     deal,
     GASI_FOLLOWS_UP,
     .link = link_heal},
    {{"change",
      OPTIONS(DEFINITION(ATTRIBUTE, "attribute", ABOUT("What to change.")),
              OPTION(FLOAT, "by", OPTIONAL, ABOUT("What to add. It may be negative.")),
              OPTION(FLOAT, "to", OPTIONAL, ABOUT("Its new base, in place of `by`.")),
              WHOM("of", "target")),
      ABOUT("Changes an attribute as an instant effect would, and fails if the actor lacks it.")},
     change,
     GASI_ON_RETURN,
     .link = link_change},
    {{"revive",
      OPTIONS(WHOM("actors", "target"),
              OPTION(FLOAT, "with", OPTIONAL,
                     ABOUT("What the pool then holds, if it is not to be full.")),
              DEFINITION(ATTRIBUTE, "attribute", OPTIONAL,
                         ABOUT("Which pool, if hits damage more than one."))),
      ABOUT("Brings the dead back, and fails for the living.")},
     revive,
     GASI_FOLLOWS_UP,
     .link = link_revive});

/* ---- Triggers ---- */

void gasi_tell_event_of_hit(gasi_passing *event, const gas_hit *hit) {
    event->amount = hit->amount;
    event->asked = hit->asked;
    event->landed = hit->landed;
    event->absorbed = hit->absorbed;
    event->dealt = hit->dealt;
    event->excess = hit->excess;
    event->bare = hit->bare;
    event->secondary = hit->secondary;
    event->killed = hit->killed;
}

static bool is_asked_for(const gasi_trigger *trigger, const gas_hit *hit, gasi_passing *event) {
    gasi_tell_event_of_hit(event, hit);
    return !hit->secondary || trigger->desc->secondary;
}

static bool judge_damage(const gasi_trigger *trigger, const gas_notice *notice,
                         gasi_passing *event) {
    return is_asked_for(trigger, notice->hit, event) && !notice->hit->heals;
}

static bool judge_healing(const gasi_trigger *trigger, const gas_notice *notice,
                          gasi_passing *event) {
    return is_asked_for(trigger, notice->hit, event) && notice->hit->heals;
}

/* An actor dies once, so a death cannot loop, and counts however it has come. */
static bool judge_death(const gasi_trigger *trigger, const gas_notice *notice,
                        gasi_passing *event) {
    (void)trigger;
    gasi_tell_event_of_hit(event, notice->hit);
    return notice->hit->killed;
}

static bool judge_kill(const gasi_trigger *trigger, const gas_notice *notice, gasi_passing *event) {
    return judge_death(trigger, notice, event) && notice->source.id != notice->actor.id;
}

#define ON_HIT(function) .notice = GAS_NOTICE_HIT, .judge = (function)
static const gasi_trigger_kind KINDS[] = {
    {"damaged", "A hit has landed on the actor, even if a shield took it all.",
     ON_HIT(judge_damage), .outlives_holder = true},
    {"dealt", "A hit of the actor's has landed.", ON_HIT(judge_damage), .as_source = true,
     .outlives_holder = true},
    {"healed", "The actor has been healed, even if it was full.", ON_HIT(judge_healing),
     .outlives_holder = true},
    {"healing_dealt", "The actor has healed someone.", ON_HIT(judge_healing), .as_source = true,
     .outlives_holder = true},
    {"killed", "A hit of the actor's, or of anything that it owns, has killed another.",
     ON_HIT(judge_kill), .as_source = true, .outlives_holder = true, .credits_owners = true},
    {"death", "A hit has killed the actor.", ON_HIT(judge_death), .outlives_holder = true}};
const gasi_trigger_kinds GASI_HIT_TRIGGER_KINDS = {KINDS, GASI_COUNT(KINDS)};

/* ---- unspent ---- */

static double read_unspent(const gasi_scope *scope, const gasi_term *term) {
    (void)term;
    const gasi_frame *frame = scope->host;
    return gasi_unspent_of(scope->world, (const gasi_effect *)frame->record);
}

static bool resolve(gasi_binder *binder, gasi_term *term, gasi_term_type wanted) {
    static const gasi_input UNSPENT = {"unspent", .type = GASI_NUMBER_TERM, .read = read_unspent};
    if (gasi_resolve_as(binder->setting->own, binder, term, wanted)) return true;
    if (!gasi_slices_equal(term->name, gasi_slice_of(UNSPENT.name))) return false;
    if (binder->setting->lasts)
        gasi_refuse_formula(
            &binder->compiler, term->text, GAS_ERROR_INVALID,
            "%s cannot follow `unspent`; test it in an interceptor of the stage `after`",
            binder->setting->what);
    gasi_bind_input(binder, term, &UNSPENT);
    return true;
}

static void offer(const gasi_setting *setting, gasi_nearest *nearest) {
    const gasi_setting *outer = setting->own;
    gasi_nearest_offer(nearest, "unspent");
    if (outer->offer) outer->offer(outer, nearest);
}

gasi_setting gasi_with_unspent(gasi_linker *linker, gasi_setting setting) {
    gasi_setting *outer = gasi_link_take(linker, 1, sizeof *outer);
    if (!outer) return setting;
    *outer = setting;
    setting.resolve = resolve;
    setting.offer = offer;
    setting.own = outer;
    return setting;
}
