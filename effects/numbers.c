/* Working out the numbers that effects modify, and keeping a timer at the pace that they set. */
#include "effects/numbers.h"

#include "effects/active.h"

/* ---- Which modifiers count ---- */

/* What an `if_spec` is tested on. */
static bool holder_has(const void *holder, gas_tag range) {
    const gasi_number_reading *reading = holder;
    const gasi_def *def = reading->use->holder;
    const bool is_effect = def->kind == GAS_KIND_EFFECT;
    if (gasi_tags_has(is_effect ? ((const gasi_effect_def *)def)->own_tags : def->tags, range))
        return true;
    return reading->app && (gasi_find_extra(&reading->app->spec, GASI_EXTRA_TAG, range) ||
                            gasi_ability_has(reading->app, range));
}

gasi_reader gasi_number_reader(const gasi_number_reading *reading) {
    return (gasi_reader){holder_has, reading};
}

bool gasi_is_meant_for(const gasi_modifier *modifier, const gasi_reader *reader) {
    const gasi_number_reading *reading = reader->holder;
    if (modifier->paid_in && modifier->paid_in != reading->use->paid_in) return false;
    /* A run has either taken it, or began without it. */
    const bool is_for_run = reading->app && reading->app->run && !reading->use->is_live;
    if (modifier->is_for_next_run && is_for_run) return false;
    const uint64_t ability = reading->app ? reading->app->spec.ability.id : 0;
    for (size_t i = 0; i < modifier->of.count; i++)
        if (modifier->of.items[i] == reading->use->holder ||
            modifier->of.items[i]->handle == ability)
            return true;
    return !modifier->of.count;
}

/* ---- Values ---- */

static gasi_modifier_rows rows_of(const gas_world *world, const gasi_actor *owner,
                                  const gasi_number_use *use) {
    if (!owner || !gasi_has_modified_numbers(world, owner)) return (gasi_modifier_rows){0};
    return gasi_modifiers_on(world, owner, use->number->def.id);
}

static double kept_finite(double value) {
    return gasi_clamp_to(-HUGE_VAL, HUGE_VAL, value);
}

double gasi_least_of_number(const gasi_number_use *use, double base) {
    if (!use->has_least) return -HUGE_VAL;
    return base < use->least ? base : use->least;
}

static double give_shape(const gasi_number_use *use, double base, gasi_number_shape shape) {
    if (!isfinite(base)) return base;
    return gasi_clamp_to(gasi_least_of_number(use, base), HUGE_VAL,
                         (base + shape.pre) * shape.scale + shape.post);
}

const gasi_taken_number *gasi_find_taken(const gas_world *world, const gasi_vec *taken,
                                         const gasi_number_use *use) {
    const uint32_t paid_in = use->paid_in ? use->paid_in->def.id : 0;
    for (size_t i = 0; taken && i < taken->count; i++) {
        const gasi_taken_number *row = (gasi_taken_number *)gasi_vec_items(&world->heap, taken) + i;
        if (row->number == use->number->def.id && row->paid_in == paid_in) return row;
    }
    return NULL;
}

static const gasi_taken_number *taken_for(const gas_world *world,
                                          const gasi_number_reading *reading) {
    return reading->app ? gasi_find_taken(world, reading->app->taken, reading->use) : NULL;
}

double gasi_modify_number(const gas_world *world, const gasi_actor *owner,
                          const gasi_number_reading *reading, double base) {
    if (taken_for(world, reading))
        return give_shape(reading->use, base, gasi_shape_of_number(world, owner, reading));
    gasi_modifier_rows rows = rows_of(world, owner, reading->use);
    if (rows.first == rows.end || !isfinite(base)) return base;
    const gasi_reader reader = gasi_number_reader(reading);
    double value = base;
    while (rows.first < rows.end)
        value = gasi_fold_channel(world, &rows, value, &reader, NULL);
    return gasi_clamp_to(gasi_least_of_number(reading->use, base), HUGE_VAL, value);
}

static double read_number(const gasi_scope *scope, const gasi_term *term) {
    const gasi_actor *owner = scope->actors[term->side];
    const gasi_number_reading reading = {term->details, scope->application};
    if (owner && !scope->application)
        gasi_tell_learnt(scope->world, reading.use->number->def.audience, owner->handle);
    return gasi_modify_number(scope->world, owner, &reading,
                              gasi_evaluate_in(scope, term->operands));
}

/* The modifiers of `whole`, and then those of one more channel. */
static gasi_number_shape followed_by(gasi_number_shape whole, gasi_channel_sum channel) {
    if (channel.override) return (gasi_number_shape){0, 0, channel.override->value};
    const double scale = channel.multiplier / channel.divisor * channel.compound;
    if (whole.scale == 1 && whole.post == 0)
        return (gasi_number_shape){whole.pre + channel.add, scale, channel.add_final};
    return (gasi_number_shape){whole.pre, whole.scale * scale,
                               (whole.post + channel.add) * scale + channel.add_final};
}

gasi_number_shape gasi_shape_of_number(const gas_world *world, const gasi_actor *owner,
                                       const gasi_number_reading *reading) {
    const gasi_taken_number *taken = taken_for(world, reading);
    if (taken) return (gasi_number_shape){taken->pre, taken->scale, taken->post};
    const gasi_reader reader = gasi_number_reader(reading);
    gasi_number_shape whole = {0, 1, 0};
    for (gasi_modifier_rows rows = rows_of(world, owner, reading->use); rows.first < rows.end;)
        whole = followed_by(whole, gasi_sum_channel(world, &rows, &reader));
    return (gasi_number_shape){kept_finite(whole.pre), kept_finite(whole.scale),
                               kept_finite(whole.post)};
}

static double read_part(const gasi_scope *scope, const gasi_term *term) {
    const gasi_number_reading reading = {term->details, scope->application};
    const gasi_number_shape whole =
        gasi_shape_of_number(scope->world, scope->actors[term->side], &reading);
    if (term->input == &GASI_NUMBER_PRE_INPUT) return whole.pre;
    return term->input == &GASI_NUMBER_SCALE_INPUT ? whole.scale : whole.post;
}

static double read_shaped(const gasi_scope *scope, const gasi_term *term) {
    const gasi_term *pre = term->operands->next;
    const gasi_number_shape shape = {gasi_evaluate_in(scope, pre),
                                     gasi_evaluate_in(scope, pre->next),
                                     gasi_evaluate_in(scope, pre->next->next)};
    return give_shape(term->details, gasi_evaluate_in(scope, term->operands), shape);
}

/* Saves know the captures by these names. */
#define OF_MODIFIERS(name, reader)                                                                 \
    { name, .type = GASI_NUMBER_TERM, .read = (reader), .changes = GASI_CHANGES_WITH_ATTRIBUTE }
const gasi_input GASI_NUMBER_INPUT = OF_MODIFIERS("number", read_number);
const gasi_input GASI_NUMBER_PRE_INPUT = OF_MODIFIERS("number_pre", read_part);
const gasi_input GASI_NUMBER_SCALE_INPUT = OF_MODIFIERS("number_scale", read_part);
const gasi_input GASI_NUMBER_POST_INPUT = OF_MODIFIERS("number_post", read_part);
const gasi_input GASI_SHAPED_NUMBER_INPUT = {"shaped_number", .type = GASI_NUMBER_TERM,
                                             .read = read_shaped};

/* ---- The pace of a timer ---- */

/* It is divided by, so it is never 0. The least makes a second shorter than any time. */
static double fit_stretch(double stretch) {
    return gasi_clamp_to(1e-12, gas_to_seconds(GAS_TIME_MAX), stretch);
}

static double read_stretch(const gasi_scope *scope, const gasi_term *term) {
    return fit_stretch(gasi_evaluate_in(scope, term->operands));
}

const gasi_input GASI_STRETCH_INPUT = {"stretch", .type = GASI_NUMBER_TERM, .read = read_stretch};

/* A timer that is running never ends in mid-change. */
static gas_time time_of_timer(double seconds) {
    const gas_time time = gasi_nearest_time(seconds);
    return time ? time : 1;
}

static gas_time stretched(gas_time time, double from, double to) {
    return time > 0 ? time_of_timer(gas_to_seconds(time) * to / from) : time;
}

void gasi_restretch(gasi_application *app, gasi_effect *effect) {
    gas_world *world = app->world;
    const gasi_effect_def *def = app->spec.def;
    const double answer = gasi_evaluate(app, def->stretch->operands);
    const double from = fit_stretch(gasi_stretch_of(app));
    const double to = fit_stretch(answer);
    if (to == from || isnan(answer) || gasi_is_unknown_to(app, def->stretch->operands)) return;
    app->numbers[def->stretch->capture] = to;

    /* A duration that is used again and again must not gather rounding errors. */
    gasi_instance *instance = &effect->instance;
    if (def->duration->constant && !instance->duration_given)
        instance->duration = time_of_timer(def->duration->value * to);
    else
        instance->duration = stretched(instance->duration, from, to);

    const gas_time left = gasi_time_left(world, app->target, &effect->expiry);
    if (left <= 0) return;
    const gas_time now = gasi_clock_now(world, app->target, effect->expiry.clock);
    gasi_set_expiry(world, app->target, effect, now + stretched(left, from, to));
    gasi_tell_of_effect(world, app->target, def);
}
