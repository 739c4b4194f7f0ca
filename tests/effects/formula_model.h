/* A slow model of live formulas. It has no indexes and tells nobody anything: after every call and
 * every timer it works out every formula again, layer by layer. Its state is one plain struct.
 *
 * It remembers only what the manual says is remembered: snapshots, a destroyed source's last
 * values, a modifier's last answer, and `remaining` as it was last read. */
#ifndef TEST_FORMULA_MODEL_H
#define TEST_FORMULA_MODEL_H

#include "random_formulas.h"

enum { CORE, BODY, GEAR, SETS };
enum { ACTORS = 3, MOST_INSTANCES = 6, KEPT_SPECS = 2, CONDITIONS = 3, STACK_LIMIT = 3 };

static const char *const SET_NAMES[] = {"Core", "Body", "Gear"};
static const unsigned SET_OF[ATTRIBUTES] = {CORE, CORE, BODY, BODY, GEAR, GEAR, BODY};
static const double FIRST_BASES[ATTRIBUTES] = {3, 1, 8, 6, 2, 4, 0};
static const gas_time NEVER = INT64_MAX;
static const gas_time READING_PERIOD = GAS_SECOND / 10;

/* Any of the terms but the magnitude may be NULL. */
typedef struct effect_rules {
    reach reach;
    const term *magnitude;
    const term *if_target;
    const term *active_if;
    const term *remove_if;
    const term *granted_level;
    gas_time duration;
    gas_time period; /* With one it adds to Tally, which nothing reads. */
    bool stacks;
} effect_rules;

typedef struct game_rules {
    effect_rules effects[EFFECTS];
    const term *conditions[CONDITIONS];
    gas_follow follows_max;
    unsigned max_adds; /* Pool is at most 2 * Cap plus this attribute, and at least Might - 4. */
} game_rules;

/* An active effect, or a kept spec. */
typedef struct instance {
    uint64_t serial; /* 0 for a spec that has not been made. */
    uint64_t age;
    unsigned effect;
    unsigned source;
    bool source_gone;
    bool inhibited;
    bool counts;
    double magnitude;
    inputs live;
    inputs frozen;
    gas_time expiry;
    gas_time tick; /* Its next period, or its next reading of `remaining`. */
} instance;

typedef struct model_actor {
    bool alive;
    bool sets[SETS];
    double base[ATTRIBUTES];
    double max; /* Of Pool, when its base last followed it. */
    unsigned loose[LOOSE_TAGS];
    double x; /* NaN until it is placed. */
    size_t count;
    instance effects[MOST_INSTANCES];
    const term *awaited; /* NULL unless it waits for a condition of `watched`. */
    unsigned watched;
} model_actor;

typedef struct model {
    const game_rules *rules;
    gas_time now;
    uint64_t ages;
    double tide;
    model_actor actors[ACTORS];
    instance specs[KEPT_SPECS];
} model;

/* NOLINTBEGIN(bugprone-macro-parentheses): `each` is being declared. */
#define EACH_INSTANCE(each, actor)                                                                 \
    for (instance *each = (actor)->effects; (each) < (actor)->effects + (actor)->count; (each)++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* ---- Reading ---- */

static inline double value_in(const model *game, model_actor *actor, unsigned attribute);

static inline double max_of_pool(const model *game, model_actor *actor) {
    const double max =
        2 * value_in(game, actor, CAP) + value_in(game, actor, game->rules->max_adds);
    return isnan(max) ? INFINITY : max;
}

static inline double within_bounds(const model *game, model_actor *actor, unsigned attribute,
                                   double value) {
    if (attribute != POOL) return value;
    const double min = actor->sets[CORE] ? actor->base[MIGHT] - 4 : -INFINITY;
    return clamped(value, min, max_of_pool(game, actor));
}

static inline double stacked(const effect_rules *rules, const instance *effect) {
    return effect->magnitude * (reads(rules->magnitude, OWN_STACKS) ? 1 : effect->live.stacks);
}

static inline double value_in(const model *game, model_actor *actor, unsigned attribute) {
    if (!actor->sets[SET_OF[attribute]]) return NAN;
    double added = 0;
    EACH_INSTANCE(each, actor) {
        const effect_rules *rules = &game->rules->effects[each->effect];
        if (MODIFIED_BY[each->effect] == attribute && !rules->period && !each->inhibited &&
            each->counts)
            added += stacked(rules, each);
    }
    return within_bounds(game, actor, attribute, actor->base[attribute] + added);
}

static inline actor_view view_of(const model *game, model_actor *actor) {
    actor_view view = {
        .tags = {actor->loose[0] + actor->loose[1], actor->loose[1], actor->loose[2]}};
    for (unsigned i = 0; i < ATTRIBUTES; i++) {
        view.current[i] = value_in(game, actor, i);
        view.base[i] = actor->sets[SET_OF[i]] ? actor->base[i] : NAN;
    }
    EACH_INSTANCE(each, actor) {
        view.stacks[each->effect] += each->live.stacks;
        view.tags[LOOSE_TAGS + each->effect] += !each->inhibited;
    }
    return view;
}

static inline bool holds(const term *condition, const instance *about) {
    return !condition || work_out(condition, (scope){&about->live, &about->frozen, NAN}) != 0;
}

static inline double number_for(const term *number, const instance *about) {
    return work_out(number, (scope){&about->live, &about->frozen, 0});
}

/* `target` is NULL for a spec. */
static inline void read_inputs(model *game, model_actor *target, instance *effect) {
    model_actor *source = effect->source_gone ? NULL : &game->actors[effect->source];
    if (source) effect->live.sides[SOURCE] = view_of(game, source);
    if (target) effect->live.sides[TARGET] = view_of(game, target);
    if (source && target) effect->live.distance = fabs(source->x - target->x);
    effect->live.tide = game->tide;
}

/* ---- Time left ---- */

/* NULL if there is none to read it of. */
static inline model_actor *timed_actor(model *game, model_actor *target, const instance *effect) {
    if (game->rules->effects[effect->effect].reach.timed_side == TARGET) return target;
    return effect->source_gone ? NULL : &game->actors[effect->source];
}

static inline bool is_running_down(double left) {
    return left > 0 && isfinite(left);
}

static inline double remaining_now(model *game, model_actor *target, const instance *effect) {
    model_actor *actor = timed_actor(game, target, effect);
    if (!actor) return effect->live.remaining;
    gas_time last = game->now;
    EACH_INSTANCE(each, actor)
    if (each->effect == game->rules->effects[effect->effect].reach.timed_effect &&
        each->expiry > last)
        last = each->expiry;
    return last == NEVER ? INFINITY : gas_to_seconds(last - game->now);
}

static inline void read_remaining(model *game, model_actor *target, instance *effect) {
    effect->live.remaining = remaining_now(game, target, effect);
    if (game->rules->effects[effect->effect].period) return;
    if (!is_running_down(effect->live.remaining))
        effect->tick = NEVER;
    else if (effect->tick == NEVER)
        effect->tick = game->now + READING_PERIOD;
}

static inline void read_if_timed_by(model *game, model_actor *target, instance *reader,
                                    const model_actor *actor, unsigned effect) {
    if (timed_actor(game, target, reader) == actor &&
        game->rules->effects[reader->effect].reach.timed_effect == effect)
        read_remaining(game, target, reader);
}

/* An instance of the effect has come, gone or been retimed. */
static inline void note_retimed(model *game, const model_actor *actor, unsigned effect) {
    for (model_actor *target = game->actors; target < game->actors + ACTORS; target++)
        EACH_INSTANCE(each, target)
    read_if_timed_by(game, target, each, actor, effect);
    for (size_t i = 0; i < KEPT_SPECS; i++)
        read_if_timed_by(game, NULL, &game->specs[i], actor, effect);
}

/* ---- Working everything out again ---- */

static inline void remove_instance(model *game, model_actor *actor, instance *gone) {
    const unsigned effect = gone->effect;
    actor->count--;
    memmove(gone, gone + 1, (size_t)(actor->effects + actor->count - gone) * sizeof *gone);
    note_retimed(game, actor, effect);
}

static inline void work_out_magnitude(const effect_rules *rules, instance *effect) {
    const double magnitude = number_for(rules->magnitude, effect);
    if (isfinite(magnitude)) effect->magnitude = magnitude;
    effect->counts = holds(rules->if_target, effect);
}

static inline void settle_layer(model *game, model_actor *actor, unsigned layer) {
    const effect_rules *rules = &game->rules->effects[layer];
    for (size_t i = actor->count; i--;) {
        instance *effect = &actor->effects[i];
        if (effect->effect != layer) continue;
        read_inputs(game, actor, effect);
        work_out_magnitude(rules, effect);
        effect->inhibited = !holds(rules->active_if, effect);
        if (rules->remove_if && holds(rules->remove_if, effect))
            remove_instance(game, actor, effect);
    }
}

static inline void follow_bounds(const model *game, model_actor *actor) {
    const double old = actor->max;
    const double max = actor->max = max_of_pool(game, actor);
    double *base = &actor->base[POOL];
    if (isfinite(old) && isfinite(max) && old != max) {
        if (game->rules->follows_max == GAS_FOLLOW_DISTANCE) *base = max - (old - *base);
        if (game->rules->follows_max == GAS_FOLLOW_RATIO && old != 0) *base = *base / old * max;
    }
    *base = within_bounds(game, actor, POOL, *base);
}

static inline void settle_wait(model *game, model_actor *actor) {
    if (!actor->awaited) return;
    instance about = {.source = (unsigned)(actor - game->actors)};
    read_inputs(game, &game->actors[actor->watched], &about);
    if (!game->actors[actor->watched].alive || holds(actor->awaited, &about)) actor->awaited = NULL;
}

static inline void settle(model *game) {
    for (unsigned layer = 0; layer < EFFECTS; layer++) {
        for (size_t i = 0; i < ACTORS; i++)
            settle_layer(game, &game->actors[i], layer);
        for (size_t i = 0; MODIFIED_BY[layer] == CAP && i < ACTORS; i++)
            follow_bounds(game, &game->actors[i]);
    }
    for (size_t i = 0; i < KEPT_SPECS; i++)
        if (game->specs[i].serial) read_inputs(game, NULL, &game->specs[i]);
    for (size_t i = 0; i < ACTORS; i++)
        settle_wait(game, &game->actors[i]);
}

/* ---- Calls ---- */

static inline void execute(model *game, model_actor *actor, instance *effect) {
    const effect_rules *rules = &game->rules->effects[effect->effect];
    work_out_magnitude(rules, effect);
    if (!effect->inhibited && effect->counts) actor->base[TALLY] += stacked(rules, effect);
}

static inline instance make_spec(model *game, unsigned effect, unsigned source, double level,
                                 double caller) {
    instance spec = {.effect = effect,
                     .source = source,
                     .live = {.distance = NAN, .level = level, .stacks = 1, .caller = caller}};
    read_inputs(game, NULL, &spec);
    spec.live.remaining = remaining_now(game, NULL, &spec);
    spec.frozen = spec.live;
    return spec;
}

static inline instance *find_stack(const model *game, model_actor *actor, unsigned effect) {
    EACH_INSTANCE(each, actor)
    if (each->effect == effect && game->rules->effects[effect].stacks) return each;
    return NULL;
}

/* A spec keeps the snapshots of its source, and takes the rest now. */
static inline void take_snapshots(const effect_rules *rules, instance *effect) {
    const inputs of_spec = effect->frozen;
    effect->frozen = effect->live;
    effect->frozen.sides[SOURCE] = of_spec.sides[SOURCE];
    if (rules->reach.timed_side == SOURCE) effect->frozen.remaining = of_spec.remaining;
}

/* Gives the instance that it made or joined, or NULL if it is refused. */
static inline instance *apply_spec(model *game, model_actor *actor, instance spec) {
    const effect_rules *rules = &game->rules->effects[spec.effect];
    instance *stack = find_stack(game, actor, spec.effect);
    read_inputs(game, actor, &spec);
    spec.tick = stack ? stack->tick : rules->period ? game->now + rules->period : NEVER;
    read_remaining(game, actor, &spec);
    take_snapshots(rules, &spec);
    if (rules->remove_if && holds(rules->remove_if, &spec)) return NULL;
    if (stack) spec.live.stacks = spec.frozen.stacks = fmin(stack->live.stacks + 1, STACK_LIMIT);
    if (!isfinite(number_for(rules->magnitude, &spec))) return NULL;

    spec.expiry = rules->duration == NEVER ? NEVER : game->now + rules->duration;
    if (stack && stack->expiry > spec.expiry) spec.expiry = stack->expiry;
    spec.age = stack ? stack->age : ++game->ages;
    spec.inhibited = !holds(rules->active_if, &spec);
    work_out_magnitude(rules, &spec);
    instance *landed = stack ? stack : &actor->effects[actor->count++];
    *landed = spec;
    note_retimed(game, actor, spec.effect);
    if (rules->period && !stack) execute(game, actor, landed);
    return landed;
}

typedef struct timer {
    gas_time due;
    bool expires; /* At one instant all the ticks come first, and the oldest first. */
    model_actor *actor;
    instance *effect;
} timer;

static inline bool comes_before(timer a, timer b) {
    if (a.due != b.due || !b.effect) return a.due <= b.due;
    return a.expires != b.expires ? b.expires : a.effect->age < b.effect->age;
}

static inline timer next_timer(model *game, gas_time end) {
    timer next = {end};
    for (model_actor *actor = game->actors; actor < game->actors + ACTORS; actor++) {
        EACH_INSTANCE(each, actor) {
            const bool expires = each->expiry < each->tick;
            const timer its = {expires ? each->expiry : each->tick, expires, actor, each};
            if (comes_before(its, next)) next = its;
        }
    }
    return next;
}

static inline void pass_time(model *game, gas_time step) {
    const gas_time end = game->now + step;
    for (timer next; (next = next_timer(game, end)).effect; settle(game)) {
        game->now = next.due;
        if (next.expires) {
            remove_instance(game, next.actor, next.effect);
            continue;
        }
        const gas_time period = game->rules->effects[next.effect->effect].period;
        next.effect->tick += period ? period : READING_PERIOD;
        read_remaining(game, next.actor, next.effect);
        if (period) execute(game, next.actor, next.effect);
    }
    game->now = end;
}

/* After an actor has been destroyed or has arrived. A reading of `remaining` is put right at once,
 * unless it is only waiting for its next turn. */
static inline void check_source(model *game, model_actor *target, instance *effect) {
    if (!game->actors[effect->source].alive) effect->source_gone = true;
    const double kept = effect->live.remaining;
    const double left = remaining_now(game, target, effect);
    if (left != kept && !(is_running_down(kept) && is_running_down(left) && left < kept))
        read_remaining(game, target, effect);
}

static inline void check_sources(model *game) {
    for (model_actor *target = game->actors; target < game->actors + ACTORS; target++)
        EACH_INSTANCE(each, target)
    check_source(game, target, each);
    for (size_t i = 0; i < KEPT_SPECS; i++)
        check_source(game, NULL, &game->specs[i]);
}

#endif
