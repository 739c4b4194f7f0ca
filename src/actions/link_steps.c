/* From nested steps to a flat array.
 *
 *     the step's `if`     fails to the else
 *     the step            fails to the else
 *       its body          which it runs itself, and then goes on past
 *     its then
 *     a jump past the else
 *     its else
 */
#include "actions/link.h"

gasi_step *gasi_step_at(gasi_step_linker *in, uint32_t place) {
    return place < in->steps.count ? &in->steps.items[place] : &in->spare;
}

static bool make_room(gasi_step_linker *in) {
    if (in->steps.count < in->capacity) return true;
    const uint32_t capacity = in->capacity ? 2 * in->capacity : 4;
    gasi_step *larger = gasi_link_take(in->linker, capacity, sizeof *larger);
    if (!larger) return false;
    if (in->steps.count) memcpy(larger, in->steps.items, in->steps.count * sizeof *larger);
    in->steps.items = larger;
    in->capacity = capacity;
    return true;
}

uint32_t gasi_emit_step(gasi_step_linker *in, const gas_step_desc *desc,
                        gasi_result (*run)(const gasi_action_call *call)) {
    if (!make_room(in)) return UINT32_MAX;
    const uint32_t place = in->steps.count++;
    in->steps.items[place] = (gasi_step){run,
                                         .recipients = GASI_NO_RECIPIENTS,
                                         .next = place + 1,
                                         .otherwise = place + 1,
                                         .desc = desc,
                                         .kind = GASI_STEP_FLOW};
    return place;
}

void gasi_give_formula(gasi_step_linker *in, uint32_t place, const gasi_site *site,
                       const char *text, gasi_term_type type) {
    gasi_argument *argument = gasi_link_take(in->linker, 1, sizeof *argument);
    if (!argument) return;
    argument->given = true;
    argument->text = text;
    const bool is_point = type == GASI_ANY_TERM && text && text[gasi_length_to_comma(text)];
    if (is_point) type = GASI_PLACE_TERM;
    argument->term = type == GASI_PLACE_TERM ? gasi_link_place(in, site, text)
                                             : gasi_link_step_formula(in, site, text, type);
    const bool is_actor = argument->term && argument->term->type == GASI_ACTOR_TERM;
    argument->type = is_actor ? GAS_TYPE_ACTOR : GAS_TYPE_FLOAT;
    if (type == GASI_PLACE_TERM || (argument->term && argument->term->type == GASI_PLACE_TERM))
        argument->type = GAS_TYPE_VECTOR;
    gasi_step_at(in, place)->arguments = argument;
    gasi_step_at(in, place)->argument_count = 1;
}

/* ---- Finding the action ---- */

/* The kinds of step that have a word of their own are actions too. */
static const char *const KIND_NAMES[] = {"commit", "wait", "wait_release", "wait_event",
                                         "apply",  "send", "cue",          "do"};

/* It does nothing, and succeeds. */
static void expand_stand_in(gasi_step_linker *in, const gas_step_desc *desc,
                            const gasi_action *action) {
    (void)action;
    gasi_step_at(in, gasi_emit_jump(in, desc))->kind = GAS_STEP_ACTION;
}

/* For an action of the game's that a tool has not linked. It takes any options. */
static const gasi_action STAND_IN = {{.name = "an action of the game's"},
                                     .expand = expand_stand_in};

static const gasi_action *find_action(gasi_step_linker *in, const gas_step_desc *desc) {
    const char *name = desc->kind == GAS_STEP_ACTION ? desc->name : KIND_NAMES[desc->kind];
    const gasi_site *site = GASI_AT(*desc);
    if (!gasi_link_require(in->linker, site, name, "the step needs the name of an action"))
        return NULL;
    const gas_defs *defs = in->linker->defs;
    if (defs->allows_native && !gas_defs_has(defs, GAS_KIND_ACTION, name)) return &STAND_IN;
    const gasi_site *of_key = GASI_BELOW(site, name);
    const gasi_action_def *def =
        gasi_link_def_at(in->linker, desc->options.count ? of_key : site, GAS_KIND_ACTION, name);
    return def ? gasi_action_of(def) : NULL;
}

static bool is_allowed(const gasi_step_linker *in, const gas_step_desc *desc, const char *name,
                       unsigned traits) {
    const unsigned refused = traits & (in->refuses | (in->in_body ? GASI_WAITS_A_WHILE : 0));
    const char *why = "it is only for an effect";
    if (refused & GASI_NEEDS_RUN) why = "it is only for an ability";
    if (refused & GASI_WAITS_A_WHILE)
        why =
            "only an ability's own steps can wait, so apply an effect that lasts, and give it a trigger";
    if (refused)
        gasi_link_error(in->linker, GASI_AT(*desc), GAS_ERROR_INVALID, "%s cannot `%s`; %s",
                        in->in_body ? "a step's own `steps`" : in->what, name, why);
    return !refused;
}

/* ---- One step ---- */

/* A step of one of the older kinds, as the action that it stands for. */
static void link_older_kind(gasi_step_linker *in, const gas_step_desc *desc, gasi_step *step) {
    const gasi_site *site = GASI_BELOW(GASI_AT(*desc), KIND_NAMES[desc->kind]);
    const bool named = desc->kind >= GAS_STEP_WAIT_EVENT;
    step->kind = desc->kind;
    step->to_self = desc->to ? desc->to == GAS_TO_SELF : desc->kind == GAS_STEP_CUE;
    if (!gasi_link_require(in->linker, site, named == (desc->name != NULL),
                           named ? "the step needs a name" : "the step takes no name") ||
        !gasi_link_require(in->linker, site, desc->kind == GAS_STEP_DO || !desc->options.count,
                           "only a `do` step or an action takes options") ||
        (in->link_own && in->link_own(in, desc, step)))
        return;

    const char *others = in->found && !desc->to ? "found" : "targets";
    const gas_option options[] = {{KIND_NAMES[desc->kind], desc->name},
                                  {"to", step->to_self ? "self" : others}};
    gasi_link_arguments(in, desc, (gasi_options){options, GASI_COUNT(options)}, step);
    if (!step->argument_count) return;
    step->effect.id = step->arguments->def ? step->arguments->def->handle : 0;
    step->tag = step->arguments->tag;
}

static unsigned kind_for(const gasi_action *action) {
    if (action->traits & GASI_ONLY_STEERS) return GASI_STEP_FLOW;
    return action->traits & GASI_WAITS_A_WHILE ? GASI_STEP_OTHER_WAIT : GAS_STEP_ACTION;
}

static void require_plain_waits(gasi_step_linker *in, const gas_step_desc *desc, uint32_t first) {
    gasi_link_require(in->linker, GASI_AT(*desc), desc->steps.count, "it needs `steps` that wait");
    for (const gasi_step *step = in->steps.items + first; step < in->steps.items + in->steps.count;
         step++) {
        const unsigned traits = step->action ? step->action->traits : 0;
        const gas_step_desc *own = step->desc;
        if (!gasi_link_require(in->linker, GASI_AT(*own),
                               traits & GASI_WAITS_A_WHILE && !(traits & GASI_NEEDS_LIST) &&
                                   !own->then.count && !own->otherwise.count && !own->steps.count,
                               "each of these steps is one wait that can end, with no if, then, "
                               "else or steps of its own"))
            return;
    }
}

static void link_body(gasi_step_linker *in, const gas_step_desc *desc, uint32_t place) {
    const bool outer = in->in_body;
    const gasi_cell *outer_found = in->found;
    const gasi_step *holder = gasi_step_at(in, place);
    const bool gathers = holder->action && holder->action->traits & GASI_GATHERS;
    in->in_body = !gathers;
    if (holder->found) in->found = holder->found;
    gasi_link_steps(in, GASI_STEP_DESCS(desc->steps));
    if (gathers) require_plain_waits(in, desc, place + 1);
    in->found = outer_found;
    in->in_body = outer;
    gasi_step *step = gasi_step_at(in, place);
    step->next = step->body_end = in->steps.count;
}

/* `action` is NULL for a `do`. Gives the step's place. */
static uint32_t link_action(gasi_step_linker *in, const gas_step_desc *desc,
                            const gasi_action *action) {
    const uint32_t place = gasi_emit_step(in, desc, action ? action->run : NULL);
    gasi_step *step = gasi_step_at(in, place);
    step->action = action;
    step->has_else = desc->otherwise.count;
    if (desc->kind == GAS_STEP_ACTION) {
        step->kind = kind_for(action);
        gasi_link_arguments(in, desc, GASI_OPTIONS_OF(desc), step);
    } else {
        link_older_kind(in, desc, step);
    }
    if (!action) return place;
    if (action->link && step->arguments) action->link(in, GASI_AT(*desc), step);
    if (action->traits & GASI_WAITS_A_WHILE) in->waits++;
    if (action->traits & GASI_HAS_BODY) link_body(in, desc, place);
    return place;
}

static gasi_result test(const gasi_action_call *call) {
    return call->values->number != 0 ? GASI_DONE : GASI_FAILED;
}

uint32_t gasi_emit_test(gasi_step_linker *in, const gas_step_desc *desc,
                        const gas_option *condition) {
    if (!condition) return UINT32_MAX;
    const uint32_t place = gasi_emit_step(in, desc, test);
    gasi_give_formula(in, place, GASI_BELOW(GASI_AT(*desc), condition->name), condition->value,
                      GASI_CONDITION_TERM);
    return place;
}

static const gas_option *guard_of(const gas_step_desc *desc) {
    for (size_t i = 0; desc->kind == GAS_STEP_ACTION && i < desc->options.count; i++)
        if (gasi_slice_is(gasi_slice_of(desc->options.items[i].name), "if"))
            return &desc->options.items[i];
    return NULL;
}

static gasi_result go_on(const gasi_action_call *call) {
    (void)call;
    return GASI_DONE;
}

uint32_t gasi_emit_jump(gasi_step_linker *in, const gas_step_desc *desc) {
    return gasi_emit_step(in, desc, go_on);
}

static bool is_well_formed(gasi_step_linker *in, const gas_step_desc *desc,
                           const gasi_action *action) {
    if (!action)
        return gasi_link_require(
            in->linker, GASI_AT(*desc), in->link_own,
            "only an ability's own steps can `do` a node; name an action instead");
    return is_allowed(in, desc, action->desc.name, action->traits) &&
           gasi_link_require(in->linker, GASI_AT(desc->steps),
                             !desc->steps.count || action->traits & GASI_HAS_BODY,
                             "this action has no `steps`; write `then` for what follows it") &&
           (desc->kind != GAS_STEP_ACTION || action == &STAND_IN ||
            gasi_check_options(in, desc, action));
}

static void link_step(gasi_step_linker *in, const gas_step_desc *desc) {
    const gasi_action *action = desc->kind == GAS_STEP_DO ? NULL : find_action(in, desc);
    if ((!action && desc->kind != GAS_STEP_DO) || !is_well_formed(in, desc, action)) return;
    const uint32_t guard = gasi_emit_test(in, desc, guard_of(desc));
    uint32_t place = UINT32_MAX;
    if (action && action->expand)
        action->expand(in, desc, action);
    else
        place = link_action(in, desc, action);

    gasi_link_steps(in, GASI_STEP_DESCS(desc->then));
    const uint32_t jump = desc->otherwise.count ? gasi_emit_jump(in, desc) : UINT32_MAX;
    gasi_step_at(in, guard)->otherwise = gasi_step_at(in, place)->otherwise = in->steps.count;
    gasi_link_steps(in, GASI_STEP_DESCS(desc->otherwise));
    gasi_step_at(in, jump)->next = in->steps.count;
}

void gasi_link_steps(gasi_step_linker *in, gasi_step_descs descs) {
    for (size_t i = 0; i < descs.count; i++) {
        const uint32_t before = in->locals->bytes;
        link_step(in, &descs.items[i]);
        if (before <= GASI_MOST_LOCAL_BYTES && in->locals->bytes > GASI_MOST_LOCAL_BYTES &&
            !in->locals->start)
            gasi_link_error(in->linker, GASI_AT(descs.items[i]), GAS_ERROR_LIMIT,
                            "the steps are past the limit of %d locals", GAS_MAX_LOCALS);
    }
}

gasi_steps gasi_link_pass(gasi_step_linker in, gasi_step_descs descs) {
    gasi_cells locals = {0};
    in.locals = &locals;
    in.refuses |= GASI_WAITS_A_WHILE;
    gasi_link_steps(&in, descs);
    in.steps.local_bytes = locals.bytes;
    return in.steps;
}
