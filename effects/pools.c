#include "effects/pools.h"

#include "effects/active.h"
#include "world/journal.h"
#include "world/tag_counts.h"

/* ---- What has been spent of an effect ---- */

typedef struct extra_list {
    gasi_extra *items;
    size_t count;
} extra_list;

static extra_list extras_of(const gas_world *world, const gasi_effect *effect) {
    if (!effect->instance.extras) return (extra_list){NULL, 0};
    const gasi_extras *extras = gasi_at(&world->heap, effect->instance.extras);
    return (extra_list){gasi_vec_items(&world->heap, &extras->items), extras->items.count};
}

static gasi_extra *find_spent(const gas_world *world, const gasi_effect *effect,
                              uint32_t modifier) {
    const extra_list extras = extras_of(world, effect);
    for (size_t i = 0; i < extras.count; i++)
        if (extras.items[i].kind == GASI_EXTRA_SPENT && extras.items[i].modifier == modifier)
            return &extras.items[i];
    return NULL;
}

double gasi_less_spent(const gas_world *world, const gasi_effect *effect, uint32_t modifier,
                       double whole) {
    const gasi_extra *spent = whole > 0 ? find_spent(world, effect, modifier) : NULL;
    if (!spent || spent->value <= 0) return whole;
    return whole > spent->value ? whole - spent->value : 0;
}

static double whole_of(const gas_world *world, const gasi_effect *effect, uint32_t modifier) {
    const gasi_effect_def *def = gasi_effect_def_of(world, &effect->instance);
    return gasi_stacked(&def->modifiers[modifier],
                        effect->numbers[def->needs.capture_count + modifier],
                        effect->instance.stacks);
}

double gasi_unspent_of(gas_world *world, const gasi_effect *effect) {
    const gasi_effect_def *def = gasi_effect_def_of(world, &effect->instance);
    double sum = 0;
    for (uint32_t i = 0; i < def->modifier_count; i++) {
        const double whole = def->modifiers[i].can_be_spent ? whole_of(world, effect, i) : 0;
        if (whole <= 0) continue;
        gasi_tell_read(world, &def->modifiers[i].attribute->def,
                       gasi_owner_of(world, &effect->instance.record)->handle);
        sum += gasi_less_spent(world, effect, i, whole);
    }
    return sum;
}

static double spent_without(const gas_world *world, const gasi_effect *effect,
                            const gasi_extra *spent, uint64_t lost_stacks) {
    const uint32_t stacks = effect->instance.stacks;
    if (lost_stacks >= stacks) return 0;
    const double lost = whole_of(world, effect, spent->modifier) / stacks * (double)lost_stacks;
    return lost > 0 ? fmax(spent->value - lost, 0) : spent->value;
}

void gasi_forget_spent(const gas_world *world, gasi_effect *effect, uint32_t lost_stacks) {
    const extra_list extras = extras_of(world, effect);
    for (size_t i = 0; i < extras.count; i++)
        if (extras.items[i].kind == GASI_EXTRA_SPENT)
            extras.items[i].value = spent_without(world, effect, &extras.items[i], lost_stacks);
}

/* A copy brings what was spent of its original. Its extras are in scratch memory. */
static void add_spent(gasi_application *app, gasi_extra spent) {
    for (size_t i = 0; app->copy && i < app->spec.extra_count; i++) {
        gasi_extra *brought = (gasi_extra *)&app->spec.extras[i];
        if (brought->kind != GASI_EXTRA_SPENT || brought->modifier != spent.modifier) continue;
        brought->value = fmin(brought->value + spent.value, DBL_MAX);
        return;
    }
    gasi_extra *carried = gasi_add_extras(app->world, &app->spec, 1);
    if (carried) *carried = spent;
}

void gasi_carry_spent(gasi_application *app, const gasi_effect *effect) {
    const uint64_t stacks = (uint64_t)effect->instance.stacks + app->spec.stacks;
    const uint32_t limit = app->spec.def->stack_limit;
    const uint64_t replaced = stacks > limit ? stacks - limit : 0;
    const extra_list extras = extras_of(app->world, effect);
    for (size_t i = 0; i < extras.count; i++) {
        gasi_extra spent = extras.items[i];
        if (spent.kind != GASI_EXTRA_SPENT) continue;
        spent.value = spent_without(app->world, effect, &spent, replaced);
        if (spent.value > 0) add_spent(app, spent);
    }
}

/* NULL when out of memory. */
static gasi_extra *open_spent(gas_world *world, gasi_effect *effect, uint16_t modifier) {
    gasi_extra *spent = find_spent(world, effect, modifier);
    if (spent) return spent;
    gasi_instance *instance = &effect->instance;
    if (!instance->extras) instance->extras = gasi_make_box(world, sizeof(gasi_extras));
    if (!instance->extras) return NULL;
    gasi_extras *extras = gasi_at(&world->heap, instance->extras);
    spent = gasi_insert(world, &extras->items, extras->items.count, sizeof *spent);
    if (spent) *spent = (gasi_extra){GASI_EXTRA_SPENT, .modifier = modifier};
    return spent;
}

/* ---- Spending ---- */

static bool can_be_spent(const gasi_modifier_row *row) {
    return !row->flags && (row->op == GAS_ADD || row->op == GAS_ADD_FINAL) && row->value > 0;
}

static bool share_group(const gasi_modifier_row *first, const gasi_modifier_row *second) {
    return first->key == second->key && first->key & ((1U << GASI_KEY_CHANNEL_SHIFT) - 1);
}

/* Of a group, only the largest is in the pool. */
static bool is_in_pool(gasi_modifier_rows rows, const gasi_modifier_row *row) {
    if (!can_be_spent(row)) return false;
    if (!share_group(row, row)) return true;
    for (const gasi_modifier_row *other = rows.first; other < rows.end; other++) {
        if (other == row || other->flags || !share_group(row, other)) continue;
        const double size = fabs(other->value);
        if (size > row->value || (size == row->value && other < row)) return false;
    }
    return true;
}

static double sum_of_additions(gasi_modifier_rows rows) {
    double sum = 0;
    for (const gasi_modifier_row *row = rows.first; row < rows.end; row++)
        if (is_in_pool(rows, row)) sum += row->value;
    return sum;
}

double gasi_pool_of(const gas_world *world, const gasi_actor *actor,
                    const gasi_attribute_row *row) {
    return row->base + sum_of_additions(gasi_modifiers_on(world, actor, row->attribute));
}

static bool expires_before(const gasi_application *app, const gasi_modifier_row *first,
                           const gasi_modifier_row *second) {
    const gasi_effect *one = gasi_at(&app->world->heap, first->effect);
    const gasi_effect *other = gasi_at(&app->world->heap, second->effect);
    const gas_time ones = gasi_time_left(app->world, app->target, &one->expiry);
    const gas_time others = gasi_time_left(app->world, app->target, &other->expiry);
    if (ones != others) return gasi_longer(ones, others) == others;
    return one->instance.record.serial < other->instance.record.serial;
}

static gasi_modifier_row *next_to_spend(const gasi_application *app, gasi_modifier_rows rows) {
    gasi_modifier_row *next = NULL;
    for (gasi_modifier_row *row = rows.first; row < rows.end; row++)
        if (is_in_pool(rows, row) && (!next || expires_before(app, row, next))) next = row;
    return next;
}

static void spend_row(const gasi_application *app, gasi_modifier_row *row, double amount) {
    gasi_effect *effect = gasi_at(&app->world->heap, row->effect);
    gasi_extra *spent = open_spent(app->world, effect, row->index);
    if (!spent) return;
    const double whole = whole_of(app->world, effect, row->index);
    spent->value = fmin(amount < row->value ? fmax(spent->value, 0) + amount : whole, DBL_MAX);
    row->value = gasi_less_spent(app->world, effect, row->index, whole);
    gasi_touch(app->world, app->target);
}

/* Gives what is still to be taken. The additions of a group overlap, so they are spent together. */
static double spend(const gasi_application *app, gasi_modifier_rows rows, double amount) {
    for (gasi_modifier_row *next;
         amount > 0 && !app->world->failed && (next = next_to_spend(app, rows));) {
        const double taken = fmin(amount, next->value);
        for (gasi_modifier_row *row = rows.first; row < rows.end; row++)
            if (row == next || (share_group(row, next) && can_be_spent(row)))
                spend_row(app, row, taken);
        amount -= taken;
    }
    return amount;
}

gasi_written gasi_write_pool(gasi_application *app, const gasi_attribute_def *pool,
                             gasi_attribute_row *row, double asked, double value,
                             gas_outcome *outcome) {
    gas_world *world = app->world;
    const gasi_modifier_rows rows = gasi_modifiers_on(world, app->target, pool->def.id);
    const double min = gasi_bound_of(world, app->target, &pool->min);
    const double max = gasi_bound_of(world, app->target, &pool->max);
    const double old_base = row->base;
    const double old_additions = sum_of_additions(rows);
    if (asked < 0 && old_additions > 0) value = old_base - spend(app, rows, -asked);

    const double additions = asked < 0 ? sum_of_additions(rows) : old_additions;
    const double room = additions > 0 ? fmax(old_base, max - additions) : max;
    row->base = gasi_clamp_to(min, fmin(room, max), value);
    if (row->base != old_base) row->as_defined = false;

    const double before = fmin(old_base + old_additions, DBL_MAX);
    const double after = fmin(row->base + additions, DBL_MAX);
    gasi_tell_of_write(world, app->target, &app->spec, before, after,
                       (gas_attribute_outcome){
                           {pool->def.handle}, asked, after - before, after <= min && before > min},
                       outcome);
    return (gasi_written){row->base, row->base == value ? asked : after - before};
}

/* ---- Death ---- */

static double floor_of(const gas_world *world, const gasi_actor *actor,
                       const gasi_attribute_def *pool) {
    const double min = gasi_bound_of(world, actor, &pool->min);
    return isinf(min) ? 0 : min;
}

bool gasi_is_empty(const gas_world *world, const gasi_actor *actor, const gasi_attribute_def *pool,
                   const gasi_attribute_row *row) {
    return row->current <= floor_of(world, actor, pool);
}

static gasi_effect *death_of(const gas_world *world, const gasi_actor *actor,
                             const gasi_attribute_def *pool) {
    return pool->on_empty ? gasi_find_of(world, actor, GASI_EFFECTS, pool->on_empty->id) : NULL;
}

/* One that only a lasting modifier has brought to nothing can still be killed. */
bool gasi_is_dead(const gas_world *world, const gasi_actor *actor, const gasi_attribute_def *pool,
                  const gasi_attribute_row *row) {
    if (row->emptied || death_of(world, actor, pool)) return true;
    return gasi_is_empty(world, actor, pool, row) && row->base <= floor_of(world, actor, pool);
}

/* A client is not sent a proxy's effects, but has the tags that they grant. */
static bool shows_death(const gas_world *world, const gasi_actor *proxy,
                        const gasi_attribute_def *pool, const gasi_attribute_row *row) {
    const gasi_tags tags = ((const gasi_effect_def *)pool->on_empty)->grants;
    return tags.count ? gasi_has(world, proxy, *tags.items)
                      : gasi_is_empty(world, proxy, pool, row);
}

bool gasi_has_died(const gas_world *world, const gasi_actor *actor) {
    const gasi_attribute_row *rows = gasi_rows(world, actor, GASI_ATTRIBUTES);
    for (size_t i = 0; i < gasi_count(world, actor, GASI_ATTRIBUTES); i++) {
        const gasi_attribute_def *pool =
            gasi_def_at(world->defs, GAS_KIND_ATTRIBUTE, rows[i].attribute);
        if (!pool->on_empty) continue;
        if (actor->proxy ? shows_death(world, actor, pool, &rows[i])
                         : rows[i].emptied || death_of(world, actor, pool))
            return true;
    }
    return false;
}

/* An effect that is about to remove the death is a revival. */
bool gasi_is_past_healing(gasi_application *app, const gasi_attribute_def *pool) {
    const gasi_effect *death = death_of(app->world, app->target, pool);
    if (!death) return gasi_attribute_of(app->world, app->target, pool)->emptied;
    if (!app->spec.def->removes || app->tick || app->is_direct) return true;
    gasi_spec spec;
    gas_context view;
    gasi_view_spec(app->world, &death->instance, &spec, &view);
    return !gasi_holder_meets(app, app->spec.def->removes, gasi_spec_has, &spec);
}

bool gasi_revive(gas_world *world, gasi_actor *actor, const gasi_attribute_def *pool,
                 double value) {
    static const gasi_spec NO_CAUSE;
    gasi_attribute_row *row = gasi_attribute_of(world, actor, pool);
    if (actor->proxy || !row || !gasi_is_dead(world, actor, pool, row) ||
        value <= floor_of(world, actor, pool))
        return false;
    for (gasi_effect *death; !world->failed && (death = death_of(world, actor, pool));)
        gasi_remove_effect(world, actor, death, GAS_REMOVED_EARLY);
    row = gasi_attribute_of(world, actor, pool);
    row->emptied = false;
    row->as_defined = false;
    row->base = gasi_clamp(world, actor, pool, value);
    gasi_recompute(world, actor, pool, row, &NO_CAUSE);
    return true;
}

/* ---- The public calls ---- */

/* NULL, with the error set, unless the actor has it and it is a pool. */
static const gasi_attribute_def *use_pool(gas_world *world, gas_actor actor, gas_attribute pool) {
    const gasi_attribute_row *row = gasi_use_attribute(world, actor, pool);
    if (!row) return NULL;
    const gasi_attribute_def *def = gasi_def_at(world->defs, GAS_KIND_ATTRIBUTE, row->attribute);
    if (def->is_pool) return def;
    gasi_fail(world, GAS_ERROR_INVALID, "attribute '%s' is no pool; set `pool` on it",
              def->def.name);
    return NULL;
}

bool gas_is_dead(gas_world *world, gas_actor actor, gas_attribute pool) {
    const gasi_attribute_def *def = use_pool(world, actor, pool);
    if (!def) return false;
    const gasi_actor *owner = gasi_actor_of(world, actor);
    return gasi_is_dead(world, owner, def, gasi_attribute_of(world, owner, def));
}

static void write_refusal(gasi_writer *writer, const gas_defs *defs, const gasi_refusal *refusal) {
    (void)defs;
    gasi_write(writer, "the actor was not revived, since its '%s' has not been emptied",
               refusal->def->name);
}

gas_status gas_revive(gas_world *world, gas_actor actor, gas_attribute pool, double value) {
    const gasi_attribute_def *def = use_pool(world, actor, pool);
    if (!def || !gasi_use_number(world, value, "the value")) return gasi_status(world);
    gasi_actor *owner = gasi_actor_of(world, actor);
    if (value <= floor_of(world, owner, def))
        return gasi_fail(world, GAS_ERROR_INVALID,
                         "a revival must leave something in '%s'; give a value above its minimum",
                         def->def.name);
    if (!gasi_begin(world, owner)) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_REVIVE, actor, pool.id, .value = value);
    const gas_status status =
        gasi_end(world, gasi_revive(world, owner, def, value) ? GAS_OK : GAS_REFUSED);
    if (status != GAS_REFUSED) return status;
    return gasi_turn_down(world, (gasi_refusal){.write = write_refusal, .def = &def->def});
}

double gas_unspent(gas_world *world, gas_active_effect effect) {
    const gasi_effect *found =
        gasi_use_record(world, GASI_EFFECTS, effect.actor, effect.serial, "active effect");
    return found ? gasi_unspent_of(world, found) : 0;
}
