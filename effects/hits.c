#include "effects/hits.h"

#include "effects/active.h"
#include "effects/apply.h"
#include "effects/interceptions.h"
#include "effects/pools.h"
#include "world/contexts.h"
#include "world/journal.h"
#include "world/queue.h"
#include "world/tag_counts.h"

#include <stdlib.h>

/* ---- Secondary hits ---- */

gasi_occasion gasi_occasion_now(const gas_world *world) {
    const gasi_work *work = gasi_work_of(world);
    if (work->occasion.hit) return work->occasion;
    const gasi_reaction *queue = world->queue.items;
    size_t place = world->chain.current;
    while (place && !queue[place - 1].hit && queue[place - 1].parent < place)
        place = queue[place - 1].parent;
    return (gasi_occasion){.hit = place ? queue[place - 1].hit : NULL};
}

void gasi_give_occasion(gas_world *world, size_t count, const gasi_hit *hit) {
    gasi_reaction *queue = world->queue.items;
    for (size_t i = count; i < world->queue.count; i++)
        if (!queue[i].hit) queue[i].hit = hit;
}

static bool remembers_occasion(const gasi_spec *spec) {
    for (size_t i = 0; i < spec->extra_count; i++)
        if (spec->extras[i].kind == GASI_EXTRA_SECONDARY) return true;
    return false;
}

static void make_secondary(gas_world *world, gasi_spec *spec) {
    gasi_extra *extra = remembers_occasion(spec) ? NULL : gasi_add_extras(world, spec, 1);
    if (extra) *extra = (gasi_extra){.kind = GASI_EXTRA_SECONDARY};
}

void gasi_pass_on_occasion(gas_world *world, const gasi_spec *holder, gasi_spec *spec) {
    if (remembers_occasion(holder)) make_secondary(world, spec);
}

void gasi_remember_occasion(gas_world *world, gasi_spec *spec) {
    if (gasi_occasion_now(world).hit) make_secondary(world, spec);
}

const gas_hit *gas_causing_hit(const gas_world *world) {
    const gasi_hit *hit = world && world->depth ? gasi_occasion_now(world).hit : NULL;
    return hit ? &hit->shown : NULL;
}

/* ---- The line of interceptors that a hit passes ---- */

typedef enum station_side { OUTGOING, INCOMING, STANDING } station_side;

typedef struct station {
    const gasi_role *role;
    gasi_effect *effect; /* NULL for a standing rule. */
    station_side side;
    int64_t rank; /* By its `order`. */
    size_t place; /* In which it was found. */
} station;

typedef struct passage {
    gasi_application *app;
    gasi_hit *hit;
    gas_change change;
    bool is_futile; /* It can change no pool, so only the first standing rules see it. */
    station *stations;
    size_t count;
    size_t capacity;
    size_t passed;
    station few[12];
    gasi_rule_frame rule_frame;
} passage;

static int compare(int64_t first, int64_t second) {
    return (first > second) - (first < second);
}

static int in_order(const void *left, const void *right) {
    const station *first = left;
    const station *second = right;
    if (first->role->stage != second->role->stage)
        return compare(first->role->stage, second->role->stage);
    if (first->role->priority != second->role->priority)
        return compare(second->role->priority, first->role->priority);
    if (first->side != second->side) return compare(first->side, second->side);
    /* Those that ask for an order come before those that do not. */
    if (first->role->order != second->role->order)
        return compare(second->role->order, first->role->order);
    if (first->rank != second->rank) return compare(first->rank, second->rank);
    return compare((int64_t)first->place, (int64_t)second->place);
}

static void add_station(passage *way, station added) {
    if (way->count == way->capacity) {
        station *larger = gasi_scratch(way->app->world, 2 * way->capacity * sizeof *larger);
        if (!larger) return;
        way->stations = memcpy(larger, way->stations, way->count * sizeof *larger);
        way->capacity *= 2;
    }
    added.place = way->count;
    way->stations[way->count++] = added;
}

static int64_t rank_of(const gas_world *world, const gasi_actor *owner, const gasi_effect *effect,
                       gas_pick_order order) {
    if (order == GAS_OLDEST_FIRST) return 0;
    if (order == GAS_NEWEST_FIRST) return -(int64_t)effect->instance.record.serial;
    if (order == GAS_FEWEST_STACKS_FIRST) return effect->instance.stacks;
    if (order == GAS_MOST_STACKS_FIRST) return -(int64_t)effect->instance.stacks;
    const gas_time left = gasi_time_left(world, owner, &effect->expiry);
    const gas_time length = left == GAS_FOREVER ? INT64_MAX : left;
    return order == GAS_LEAST_TIME_FIRST ? length : -length;
}

GASI_ALWAYS_INLINE void add_interceptors(passage *way, station_side side) {
    const gas_world *world = way->app->world;
    const gasi_actor *owner = side == OUTGOING ? way->app->sender : way->app->target;
    if (!owner || !(owner->roles & GASI_GUARDS_HITS) || way->is_futile ||
        way->app->spec.def->bypass)
        return;
    gasi_index_row row =
        gasi_first_role(side == OUTGOING ? GASI_ROLE_OUTGOING_HITS : GASI_ROLE_INCOMING_HITS);
    for (gasi_effect *effect; (effect = gasi_next_role(world, owner, &row));) {
        const gasi_role *role = &gasi_effect_def_of(world, &effect->instance)->roles[row.detail];
        if (role->stage >= way->hit->stage && gasi_role_sees(role, way->hit->attribute))
            add_station(way, (station){role, effect, side,
                                       .rank = rank_of(world, owner, effect, role->order)});
    }
}

static void sort_rest(passage *way) {
    qsort(way->stations + way->passed, way->count - way->passed, sizeof(station), in_order);
}

static void line_up(passage *way) {
    const gasi_attribute_def *attribute = way->hit->attribute;
    way->stations = way->few;
    way->capacity = GASI_COUNT(way->few);
    way->count = way->passed = 0;
    const gas_stage from = way->hit->stage;
    for (size_t i = 0, count = attribute->rule_count; i < count; i++)
        if (attribute->rules[i]->stage >= from)
            add_station(way, (station){attribute->rules[i], .side = STANDING});
    const size_t rules = way->count;
    add_interceptors(way, OUTGOING);
    add_interceptors(way, INCOMING);
    if (way->count > rules) sort_rest(way);
}

/* ---- The stages ---- */

static bool is_futile(gasi_application *app, const gasi_hit *hit) {
    const gasi_attribute_def *pool = hit->attribute->pool;
    const gasi_attribute_row *row = gasi_attribute_of(app->world, app->target, pool);
    if (!row) return true;
    return hit->shown.heals ? gasi_is_past_healing(app, pool)
                            : gasi_is_dead(app->world, app->target, pool, row);
}

/* It goes on from the stage that it is in, with the new target's interceptors. */
static bool follow_redirect(passage *way) {
    gasi_application *app = way->app;
    way->hit->shown.target = app->target->handle;
    if (!gasi_attribute_of(app->world, app->target, way->hit->attribute)) return false;
    size_t kept = way->passed;
    for (size_t i = way->passed; i < way->count; i++) {
        if (way->stations[i].side == INCOMING) continue;
        way->stations[kept] = way->stations[i];
        way->stations[kept].place = kept;
        kept++;
    }
    way->count = kept;
    way->is_futile = is_futile(app, way->hit);
    add_interceptors(way, INCOMING);
    sort_rest(way);
    return true;
}

static bool is_spent(const passage *way, gas_stage stage) {
    if (stage <= GAS_STAGE_MITIGATE || stage == GAS_STAGE_AFTER) return false;
    return way->is_futile || way->change.amount <= 0 || way->app->target->proxy;
}

static gasi_fate pass_station(passage *way, const station *at) {
    gasi_hit *hit = way->hit;
    hit->stage = at->role->stage;
    if (is_spent(way, hit->stage)) return GASI_PASSED;
    const gasi_fate fate = gasi_run_interceptor(way->app, at->effect, at->role, &way->change);
    if (hit->stage == GAS_STAGE_AFTER) return GASI_PASSED;
    if (way->change.amount < 0 && hit->stage >= GAS_STAGE_ABSORB) way->change.amount = 0;
    hit->shown.amount = way->change.amount;
    if (hit->stage == GAS_STAGE_ABSORB)
        hit->shown.absorbed = fmax(hit->shown.landed - hit->shown.amount, 0);
    return fate;
}

static bool has_station_by(const passage *way, gas_stage last) {
    return way->passed < way->count && way->stations[way->passed].role->stage <= last;
}

GASI_NOINLINE static bool pass_stations(passage *way, gas_stage last) {
    while (has_station_by(way, last)) {
        const station at = way->stations[way->passed++];
        const gasi_fate fate = pass_station(way, &at);
        if (fate == GASI_BLOCKED || way->app->world->failed) return false;
        if (fate == GASI_REDIRECTED && !follow_redirect(way)) return false;
    }
    return true;
}

/* Up to and including `last`. False if the hit is blocked. */
static bool pass_stages(passage *way, gas_stage last) {
    return !has_station_by(way, last) || pass_stations(way, last);
}

static bool pass_unstaged_interceptors(passage *way) {
    gasi_application *app = way->app;
    const gasi_actor *target = app->target;
    way->hit->stage = GAS_STAGE_SHARE;
    if (!gasi_is_guarded(app)) return true;
    if (!gasi_pass_interceptors(app, &way->change)) return false;
    way->hit->shown.amount = way->change.amount;
    return app->target == target || follow_redirect(way);
}

static bool approach(passage *way, gas_stage from) {
    gasi_application *app = way->app;
    if (app->is_direct && from <= GAS_STAGE_AVOID && gasi_is_immune(app)) return false;
    if (!pass_stages(way, GAS_STAGE_MITIGATE)) return false;
    if (from <= GAS_STAGE_MITIGATE && !pass_unstaged_interceptors(way)) return false;
    return pass_stages(way, GAS_STAGE_DEFER);
}

/* Executes its attribute, and says whether any of it goes on to the pool. */
static bool land(passage *way) {
    gasi_application *app = way->app;
    gasi_hit *hit = way->hit;
    gas_change *change = &way->change;
    const bool is_own_pool = hit->attribute->pool == hit->attribute;
    if (is_own_pool && change->amount > 0) {
        gasi_keep_for_cues(app, hit->attribute, change->op, change->amount);
    } else {
        const double value =
            gasi_change_attribute(app, hit->attribute, change->op, change->amount).value;
        if (!app->target->proxy) change->amount = is_own_pool ? 0 : value;
    }
    change->op = GAS_ADD;
    hit->shown.amount = change->amount;
    if (app->target->proxy || change->amount <= 0 || is_futile(app, hit)) return false;
    hit->shown.landed = change->amount;
    return true;
}

static void write_pool(passage *way) {
    gasi_application *app = way->app;
    gas_hit *shown = &way->hit->shown;
    const gasi_attribute_def *pool = way->hit->attribute->pool;
    if (shown->amount <= 0) return;
    const double sign = shown->heals ? 1 : -1;
    const double made = gasi_change_attribute(app, pool, GAS_ADD, sign * shown->amount).made;
    shown->dealt = fmax(sign * made, 0) + 0.0;
    shown->excess = fmax(shown->amount - shown->dealt, 0);

    gasi_attribute_row *row = gasi_attribute_of(app->world, app->target, pool);
    shown->killed =
        !shown->heals && !row->emptied && gasi_is_empty(app->world, app->target, pool, row);
    if (shown->killed && pool->on_empty) gasi_follow_with_death(app, pool);
}

static void announce(gasi_application *app, gasi_hit *hit) {
    if (!gasi_spec_notice(app->world, app->target, GAS_NOTICE_HIT, &app->spec)) return;
    const gas_hit *shown = gasi_show_hit(hit, app);
    gas_notice *notice = gasi_spec_notice(app->world, app->target, GAS_NOTICE_HIT, &app->spec);
    if (!notice || app->world->failed) return;
    notice->attribute = shown->attribute;
    notice->amount = shown->dealt;
    notice->reason = shown->heals ? GAS_HIT_HEALED : GAS_HIT_DAMAGED;
    if (shown->killed) notice->reason = GAS_HIT_KILLED;
    notice->hit = shown;
    notice->key = 0;
    const gas_notice *kill =
        shown->killed ? gasi_scratch_copy(app->world, notice, sizeof *notice) : NULL;
    gasi_announce_spec(app->world, app->target, notice, &app->spec);
    if (kill) gasi_credit_owners(app->world, kill, (const gasi_def *)app->spec.def);
}

static void pass(passage *way, gas_stage from) {
    gasi_hit *hit = way->hit;
    hit->shown.blocked = !approach(way, from);
    if (hit->shown.blocked || !land(way)) return;
    hit->shown.blocked = !pass_stages(way, GAS_STAGE_LAST_STAND);
    if (hit->shown.blocked || is_futile(way->app, hit)) return;
    write_pool(way);
    hit->stage = GAS_STAGE_AFTER;
    pass_stages(way, GAS_STAGE_AFTER);
    announce(way->app, hit);
}

static gasi_hit *start_hit(const gasi_application *app, const gasi_blow *blow) {
    gasi_hit *hit = gasi_scratch(app->world, sizeof *hit);
    if (!hit) return NULL;
    const gasi_attribute_def *attribute = blow->attribute;
    const gasi_occasion occasion = gasi_occasion_now(app->world);
    const gas_hit shown = {.attribute = {attribute->def.handle},
                           .pool = {attribute->pool->def.handle},
                           .source = app->spec.source,
                           .target = app->target->handle,
                           .effect = {app->spec.def->def.handle},
                           .ability = app->spec.ability,
                           .asked = blow->amount,
                           .amount = blow->amount,
                           .heals = attribute->desc.heals,
                           .bare = blow->bare,
                           .secondary =
                               blow->secondary || occasion.hit || remembers_occasion(&app->spec)};
    *hit = (gasi_hit){shown, attribute, occasion, blow->from, app->is_direct, NULL};
    return hit;
}

const gasi_hit *gasi_strike(gasi_application *app, const gasi_blow *blow) {
    gas_world *world = app->world;
    gasi_hit *hit =
        gasi_attribute_of(world, app->target, blow->attribute) ? start_hit(app, blow) : NULL;
    if (!hit) return NULL;

    /* Its marks and its redirects are its own, and not those of the effect's next change. */
    const gasi_spec spec = app->spec;
    gasi_actor *const target = app->target;
    gasi_hit *const outer_hit = app->hit;
    const uint8_t redirects = app->redirects;
    gasi_work *work = gasi_work_of(world);
    const gasi_occasion outer = work->occasion;
    const size_t queued = world->queue.count;
    work->occasion = (gasi_occasion){.hit = hit};
    app->hit = hit;
    for (size_t i = 0; i < blow->tags.count; i++)
        gasi_mark_passing(app, blow->tags.items[i]);

    passage way;
    way.app = app;
    way.hit = hit;
    way.change = (gas_change){hit->shown.attribute, (gas_op)blow->op, .amount = blow->amount};
    way.is_futile = blow->amount <= 0 || is_futile(app, hit);
    way.rule_frame.frame.self = NULL;
    hit->rule_frame = &way.rule_frame;
    line_up(&way);
    pass(&way, blow->from);
    hit->rule_frame = NULL;

    if (world->queue.count > queued || work->follow_ups.first) gasi_show_hit(hit, app);
    gasi_give_occasion(world, queued, hit);
    work->occasion = outer;
    app->spec = spec;
    app->target = target;
    app->hit = outer_hit;
    app->redirects = redirects;
    return hit;
}

/* ---- Its tags ---- */

const gas_hit *gasi_show_hit(gasi_hit *hit, const gasi_application *app) {
    if (hit->shown.tags) return &hit->shown;
    const gasi_tags tags = gasi_tags_of_spec(app->world, &app->spec);
    void *view = gasi_scratch(app->world, gasi_tag_view_bytes(tags.count));
    if (view) hit->shown.tags = gasi_make_tag_view(app->world, view, tags.items, tags.count);
    return &hit->shown;
}

/* ---- Hits that need no effect ---- */

void gasi_start_direct(gasi_application *app, gas_world *world, const gasi_spec *cause,
                       gasi_actor *target) {
    gasi_start(app, world, &GASI_NO_EFFECT, gasi_actor_of(world, cause->source), target);
    app->spec = *cause;
    if (!cause->def) app->spec.def = &GASI_NO_EFFECT;
    app->is_direct = true;
}

const gasi_hit *gasi_deal(gas_world *world, const gasi_spec *cause, gasi_actor *target,
                          const gasi_blow *blow) {
    gasi_application app;
    gasi_start_direct(&app, world, cause, target);
    gasi_work *work = gasi_work_of(world);
    const gasi_follow_ups outer = work->follow_ups;
    work->follow_ups.first = NULL;
    const gasi_hit *hit = gasi_strike(&app, blow);
    gasi_finish_work(world);
    work->follow_ups = outer;
    return hit;
}

typedef struct later_hit {
    gasi_spec cause;
    gasi_blow blow;
} later_hit;

static void deal_later_hit(gas_world *world, gasi_actor *target, void *data) {
    const later_hit *later = data;
    gasi_deal(world, &later->cause, target, &later->blow);
}

void gasi_follow_with_hit(gas_world *world, const gasi_spec *cause, gasi_actor *target,
                          const gasi_blow *blow) {
    later_hit *later = gasi_scratch(world, sizeof *later);
    if (!later) return;
    *later = (later_hit){gasi_inherited_spec(world, cause, cause->def), *blow};
    gasi_follow_by(world, &cause->def->def, target, deal_later_hit, later);
}

const gasi_def *gasi_use_sole_attribute(gas_world *world, bool heals) {
    const gasi_def *sole = heals ? world->defs->sole_healing : world->defs->sole_damage;
    if (!sole)
        gasi_fail(world, GAS_ERROR_INVALID,
                  "no attribute, or more than one, `%s` a pool; name one in a gas_hit_desc, or use "
                  "stock combat",
                  heals ? "heals" : "damages");
    return sole;
}

static const gasi_attribute_def *use_hit_attribute(gas_world *world, const gas_hit_desc *desc) {
    if (desc->attribute.id) return gasi_use_def(world, GAS_KIND_ATTRIBUTE, desc->attribute.id);
    return (const gasi_attribute_def *)gasi_use_sole_attribute(world, false);
}

bool gasi_use_hit_desc(gas_world *world, const gas_hit_desc *desc) {
    if (!gasi_use_pointer(world, desc, "the hit")) return false;
    const gasi_attribute_def *def = use_hit_attribute(world, desc);
    if (!def || (desc->type.id && !gasi_use_tag(world, desc->type)) ||
        !gasi_use_number(world, desc->amount, "the amount") ||
        !gasi_use_container(world, desc->tags) ||
        !gasi_use_def_or_none(world, GAS_KIND_ABILITY, desc->ability.id) ||
        !gasi_use_context(world, desc->context))
        return false;
    if (!def->pool)
        gasi_fail(world, GAS_ERROR_INVALID,
                  "attribute '%s' makes no hits; say which pool it `damages` or `heals`",
                  def->def.name);
    else if ((unsigned)desc->from >= GAS_STAGE_AFTER)
        gasi_fail(world, GAS_ERROR_INVALID, "a hit starts from a stage before `after`, not from %d",
                  (int)desc->from);
    else
        return true;
    return false;
}

gasi_blow gasi_blow_of(gas_world *world, const gas_hit_desc *desc) {
    const size_t contained = desc->tags ? desc->tags->count : 0;
    const size_t count = contained + (desc->type.id != 0);
    gas_tag *tags = count ? gasi_scratch(world, count * sizeof *tags) : NULL;
    for (size_t i = 0; tags && i < count; i++)
        tags[i] = i < contained ? gas_tags_at(desc->tags, i) : desc->type;
    return (gasi_blow){use_hit_attribute(world, desc),
                       GAS_ADD,
                       desc->amount,
                       desc->from,
                       .secondary = desc->secondary,
                       .tags = {tags, tags ? count : 0}};
}

gas_status gasi_deal_at_level(gas_world *world, gas_actor target, const gas_hit_desc *desc,
                              double level, gas_hit *outcome) {
    if (outcome) *outcome = (gas_hit){.amount = 0};
    gasi_actor *actor = gasi_use_actor(world, target);
    if (!actor || !gasi_use_hit_desc(world, desc)) return gasi_status(world);
    gasi_actor *sender = desc->source.id ? gasi_use_actor(world, desc->source) : actor;
    if (!sender || !gasi_begin_even_on_proxy(world, sender)) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_DEAL_HIT, target, desc->attribute.id, .value = desc->amount,
                .source = desc->source, .tags = desc->tags, .count = desc->from,
                .flag = desc->secondary, .other = desc->ability.id, .context = desc->context,
                .tag = desc->type);
    gasi_spec cause = {NULL,          sender->handle, level,
                       desc->ability, .stacks = 1,    .context = desc->context};
    const gasi_def *ability = gasi_def_of(world->defs, GAS_KIND_ABILITY, desc->ability.id);
    if (ability) gasi_add_extra_tags(world, &cause, ability->tags);
    gasi_blow blow = gasi_blow_of(world, desc);
    blow.amount = fmax(blow.amount, 0);
    const gasi_hit *hit = gasi_deal(world, &cause, actor, &blow);
    if (outcome && hit) {
        *outcome = hit->shown;
        outcome->tags = NULL;
    }
    return gasi_end(world, GAS_OK);
}

gas_status gas_deal_hit(gas_world *world, gas_actor target, const gas_hit_desc *desc,
                        gas_hit *outcome) {
    return gasi_deal_at_level(world, target, desc, 1, outcome);
}
