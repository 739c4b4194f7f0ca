#include "../support/stage.h"

/* Random effects on one attribute, against a model that steps a tenth of a second at a time and
 * works everything out from nothing. GASKIT_ROUNDS sets how many games it plays. */

enum { EFFECTS = 8, MOST = 400, FOREVER = -1 };

typedef struct plan {
    int duration, period; /* In tenths. */
    bool first_tick, needs_calm;
    gas_resume resume;
    gas_op op;
    double amount;
    int channel, priority, group;
    gas_stacking_desc stacking;
} plan;

typedef struct instance {
    const plan *plan;
    int source, stacks, left, next_tick;
} instance;

static struct {
    plan plans[EFFECTS];
    instance live[MOST];
    size_t count;
    double base;
    bool storm;
} model;

static double clamped(double x) {
    return fmax(-1e4, fmin(1e4, x));
}

static double amount_of(const instance *e) {
    const double m = e->plan->amount;
    const double by_op[] = {e->stacks * m,     1 + e->stacks * (m - 1), 1 + e->stacks * (m - 1),
                            pow(m, e->stacks), e->stacks * m,           m};
    return by_op[e->plan->op];
}

static bool is_on(const instance *e) {
    return !(e->plan->needs_calm && model.storm);
}

static void tick(const instance *e) {
    const double m = amount_of(e);
    const double b = model.base;
    const double by_op[] = {b + m, b * fmax(m, 0), m > 1e-9 ? b / m : b, b * m, b + m, m};
    model.base = clamped(by_op[e->plan->op]);
}

static bool counts(const instance *e) {
    const plan *p = e->plan;
    const double neutral = p->op == GAS_ADD || p->op == GAS_ADD_FINAL ? 0 : 1;
    for (const instance *other = model.live; p->group && other < model.live + model.count;
         other++) {
        const plan *q = other->plan;
        const double lead = fabs(amount_of(other) - neutral) - fabs(amount_of(e) - neutral);
        if (!q->period && is_on(other) && q->group == p->group && q->op == p->op &&
            q->channel == p->channel && (lead > 0 || (lead == 0 && other < e)))
            return false;
    }
    return !p->period && is_on(e);
}

static double current(void) {
    double x = model.base;
    for (int channel = -1; channel <= 1; channel++) {
        double terms[] = {0, 1, 1, 1, 0};
        const instance *override = NULL;
        for (const instance *e = model.live; e < model.live + model.count; e++) {
            const gas_op op = e->plan->op;
            if (e->plan->channel != channel || !counts(e)) continue;
            if (op == GAS_COMPOUND)
                terms[op] *= amount_of(e);
            else if (op != GAS_OVERRIDE)
                terms[op] += amount_of(e) - (op == GAS_MULTIPLY || op == GAS_DIVIDE);
            else if (!override || e->plan->priority >= override->plan->priority)
                override = e;
        }
        x = override
                ? amount_of(override)
                : (x + terms[0]) * fmax(terms[1], 0) / (terms[2] > 1e-9 ? terms[2] : 1) * terms[3] +
                      terms[4];
    }
    return clamped(x);
}

static void drop(instance *e) {
    memmove(e, e + 1, (size_t)(model.live + --model.count - e) * sizeof *e);
}

/* Says whether it is gone. */
static bool expire(instance *e) {
    const gas_stack_expiry policy = e->plan->stacking.expiry;
    e->left = e->plan->duration;
    if (policy == GAS_EXPIRY_REFRESH || (policy == GAS_EXPIRY_DROP_ONE && --e->stacks))
        return false;
    drop(e);
    return true;
}

static void step(void) {
    for (instance *e = model.live; e < model.live + model.count; e++) {
        if (!e->plan->period || --e->next_tick) continue;
        e->next_tick = e->plan->period;
        if (is_on(e)) tick(e);
    }
    for (instance *e = model.live; e < model.live + model.count;)
        e += !(e->left != FOREVER && !--e->left && expire(e));
}

static bool model_apply(const plan *p, int source, int brought) {
    const gas_stacking_desc *s = &p->stacking;
    const int limit = !s->by ? 1 : s->limit ? (int)s->limit : INT32_MAX;
    instance *e = model.live;
    while (e < model.live + model.count &&
           !(s->by && e->plan == p && (s->by == GAS_STACK_BY_TARGET || e->source == source)))
        e++;
    if (e == model.live + model.count) {
        model.live[model.count++] =
            (instance){p, source, brought < limit ? brought : limit, p->duration, p->period};
        if (p->period && p->first_tick && is_on(e)) tick(e);
        return true;
    }
    if (e->stacks == limit && s->overflow != GAS_OVERFLOW_ALLOW) {
        if (s->overflow == GAS_OVERFLOW_CLEAR) drop(e);
        return false;
    }
    e->stacks = e->stacks + brought < limit ? e->stacks + brought : limit;
    if (s->duration == GAS_DURATION_EXTEND && p->duration != FOREVER) e->left += p->duration;
    if (s->duration == GAS_DURATION_REPLACE ||
        (s->duration == GAS_DURATION_REFRESH && e->left < p->duration))
        e->left = p->duration;
    if (s->period == GAS_PERIOD_RESET) e->next_tick = p->period;
    return true;
}

static void toggle_storm(void) {
    model.storm = !model.storm;
    (model.storm ? gas_add_tag : gas_remove_tag)(world, hero, TAG("Storm"));
    for (instance *e = model.live; !model.storm && e < model.live + model.count; e++) {
        if (!e->plan->needs_calm || !e->plan->period || e->plan->resume == GAS_RESUME_KEEP)
            continue;
        e->next_tick = e->plan->period;
        if (e->plan->resume == GAS_RESUME_TICK) tick(e);
    }
}

static void make_plan(plan *p, const char *name, uint64_t *seed) {
    static const double AMOUNTS[] = {0.5, 0.75, 1.25, 1.5, 2, -0.5};
    *p = (plan){0};
    p->duration = pick(seed, 5) ? 1 + (int)pick(seed, 30) : FOREVER;
    p->period = pick(seed, 3) ? 0 : 1 + (int)pick(seed, 7);
    p->first_tick = pick(seed, 2);
    p->needs_calm = !pick(seed, 3);
    p->resume = pick(seed, 3);
    p->op = pick(seed, 6);
    p->amount = AMOUNTS[pick(seed, COUNT(AMOUNTS))];
    p->channel = p->period ? 0 : (int)pick(seed, 3) - 1;
    p->priority = p->op == GAS_OVERRIDE ? (int)pick(seed, 2) : 0;
    p->group = p->period || p->op == GAS_OVERRIDE ? 0 : (int)pick(seed, 3);
    const uint32_t policies = pick(seed, (size_t)5 * 4 * 2 * 3 * 3);
    p->stacking.by = pick(seed, 3);
    if (p->stacking.by)
        p->stacking = (gas_stacking_desc){p->stacking.by,    policies % 5,      policies / 5 % 4,
                                          policies / 20 % 2, policies / 40 % 3, policies / 120};
    const gas_magnitude infinite = GAS_INFINITE;
    gas_effect_desc desc = {
        name,
        GAS_VALUE(p->duration / 10.0),
        .skip_first_tick = !p->first_tick,
        .resume = p->resume,
        .active_if = p->needs_calm ? "!Storm" : NULL,
        .stacking = p->stacking,
        .modifiers = GAS_MODIFIERS({"X", p->op, GAS_VALUE(p->amount), p->channel, p->priority,
                                    !p->group       ? NULL
                                    : p->group == 1 ? "a"
                                                    : "b"})};
    if (p->duration == FOREVER) desc.duration = infinite;
    if (p->period) desc.period = (gas_magnitude)GAS_VALUE(p->period / 10.0);
    assert_ok(gas_define_effect(defs, &desc));
}

static void change_an_instance(uint64_t *seed) {
    const size_t place = pick(seed, model.count);
    instance *e = &model.live[place];
    gas_active_effect handle = {0};
    for (size_t i = 0; i <= place; i++)
        handle = gas_next_effect(world, hero, NULL, handle);
    const int by = (int)pick(seed, 21) - 10;
    if (pick(seed, 2)) {
        assert_ok(gas_remove_stacks(world, handle, 2));
        if ((e->stacks -= 2) <= 0) drop(e);
    } else if (e->left != FOREVER) {
        assert_ok(gas_shift_time_left(world, handle, by * (GAS_SECOND / 10)));
        if ((e->left += by) <= 0) expire(e);
    }
}

static void compare(void) {
    assert_near(base(hero, "X"), model.base);
    assert_near(value(hero, "X"), current());
    gas_active_effect handle = {0};
    for (const instance *e = model.live; e < model.live + model.count; e++) {
        gas_effect_info info;
        handle = gas_next_effect(world, hero, NULL, handle);
        assert_ok(gas_read_effect(world, handle, &info));
        assert_int_equal(info.stacks, e->stacks);
        assert_int_equal(info.time_left,
                         e->left == FOREVER ? GAS_FOREVER : e->left * (GAS_SECOND / 10));
    }
    assert_false(gas_next_effect(world, hero, NULL, handle).serial);
}

static void play(uint64_t seed) {
    static const char *const NAMES[EFFECTS] = {"A", "B", "C", "D", "E", "F", "G", "H"};
    memset(&model, 0, sizeof model);
    model.base = 100;
    open_defs(NULL);
    for (size_t i = 0; i < EFFECTS; i++)
        make_plan(&model.plans[i], NAMES[i], &seed);
    start("tags: Storm\nattribute_sets: {Stats: {X: {base: 100, min: -1e4, max: 1e4}}}");
    for (int move = 0; move < 120; move++) {
        const uint32_t roll = pick(&seed, 10);
        const uint32_t which = pick(&seed, EFFECTS);
        const uint32_t brought = 1 + pick(&seed, 2);
        if (roll < 4) {
            const gas_status status =
                gas_apply(world, hero, EFFECT(NAMES[which]),
                          &(gas_apply_desc){roll % 2 ? orc : hero, .stacks = brought}, NULL);
            assert_int_equal(status == GAS_OK,
                             model_apply(&model.plans[which], (int)roll % 2, (int)brought));
        } else if (roll == 4) {
            toggle_storm();
        } else if (roll < 7 && model.count) {
            change_an_instance(&seed);
        } else {
            advance(which / 10.0);
            for (uint32_t i = 0; i < which; i++)
                step();
        }
        compare();
    }
}

TEST(aggregation_stacking_and_timing_agree_with_a_slow_model) {
    for (uint64_t seed = 1; seed <= setting("GASKIT_ROUNDS", 300); seed++) {
        play(seed);
        clean_up_now();
    }
}
