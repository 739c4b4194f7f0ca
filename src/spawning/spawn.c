/* Spawning an actor, and the end of its life. */
#include "spawning/movers.h"

#include "effects/active.h"
#include "effects/apply.h"
#include "math/limits.h"
#include "space/placements.h"
#include "world/queue.h"
#include "world/teams.h"

#include <gaskit/attributes.h>

/* ---- Lives ---- */

gasi_effect *gasi_life_of(const gas_world *world, const gasi_actor *actor) {
    const gasi_template_def *from = gasi_template_of(world, actor);
    return from ? gasi_find_of(world, actor, GASI_EFFECTS, from->life->def.id) : NULL;
}

void gasi_end_life(gas_world *world, gasi_actor *actor, gas_removal reason) {
    gasi_effect *life = gasi_life_of(world, actor);
    if (life && !actor->proxy) gasi_remove_effect(world, actor, life, reason);
}

static void destroy(gas_world *world, const gasi_reaction *reaction) {
    if (!reaction->actor->dying) gas_actor_destroy(world, reaction->actor->handle);
}

static void go_to_back_of_queue(gas_world *world, const gasi_reaction *reaction) {
    static const gasi_reaction_kind DESTROY = {.run = destroy, .drop = destroy};
    gasi_queue(world, &DESTROY, reaction->def, reaction->actor, NULL, NULL);
}

void gasi_queue_destruction(gas_world *world, gasi_actor *actor) {
    static const gasi_reaction_kind WAIT = {.run = go_to_back_of_queue,
                                            .drop = go_to_back_of_queue};
    gasi_queue(world, &WAIT, gasi_def_of_movers(world->defs), actor, NULL, NULL);
}

void gasi_life_is_ending(gas_world *world, gasi_actor *actor, const gasi_effect *effect) {
    if (actor->dying || effect != gasi_life_of(world, actor)) return;
    gasi_drop_mover(world, actor);
    gasi_queue_destruction(world, actor);
}

/* ---- The numbers that it is born with ---- */

typedef struct birth {
    gasi_application *life;
    const gasi_template_def *from;
    bool has_no_answer;
} birth;

static double work_out(birth *in, const gasi_term *term) {
    if (!term) return 0;
    const gasi_scope scope = gasi_scope_of(in->life);
    const double value = gasi_evaluate_in(&scope, term);
    if (isfinite(value)) return value;
    gasi_report_no_answer(&scope, term, "template", in->from->def.name);
    in->has_no_answer = true;
    return 0;
}

static float work_out_size(birth *in, const gasi_term *term) {
    return (float)fmin(fmax(work_out(in, term), 0), GAS_MAX_COORDINATE);
}

/* 0 if there is no such term. */
static uint32_t work_out_count(birth *in, const gasi_term *term) {
    return term ? (uint32_t)fmin(fmax(work_out(in, term), 1), UINT32_MAX) : 0;
}

/* `armed_at` counts from now. */
static gasi_sense work_out_sense(birth *in) {
    const gas_touch_desc *desc = in->from->desc.touch;
    const gasi_touch_terms *terms = &in->from->touch;
    if (!desc) return (gasi_sense){.whom = GAS_TOUCH_NOBODY};
    gasi_sense sense = {(uint8_t)(desc->whom ? desc->whom : GAS_TOUCH_NON_ALLIES),
                        (uint8_t)desc->once, .shape.kind = desc->shape};
    sense.shape.radius = work_out_size(in, terms->radius);
    sense.shape.inner_radius = work_out_size(in, terms->inner_radius);
    sense.shape.angle = fminf(work_out_size(in, terms->angle), 360) * (float)(GAS_PI / 180);
    sense.shape.length = work_out_size(in, terms->length);
    sense.shape.width = work_out_size(in, terms->width);
    sense.shape.height = work_out_size(in, terms->height);
    sense.left = work_out_count(in, terms->max);
    sense.armed_at = gasi_nearest_time(work_out(in, terms->after));
    return sense;
}

/* In scratch memory. NULL if it has none, or there is no room. */
static gas_attribute_value *work_out_bases(birth *in) {
    const size_t count = in->from->desc.attributes.count;
    gas_attribute_value *values =
        count ? gasi_scratch(in->life->world, count * sizeof *values) : NULL;
    for (size_t i = 0; values && i < count; i++) {
        const gasi_first_base *base = &in->from->bases[i];
        values[i] = (gas_attribute_value){{base->attribute->def.handle}, work_out(in, base->value)};
    }
    return values;
}

/* ---- Its parts ---- */

static void add_set(gas_world *world, gas_actor actor, gas_attribute_set set,
                    const gas_attribute_value *values, size_t count) {
    gas_attribute_value of_set[GAS_MAX_NAMED_NUMBERS];
    size_t taken = 0;
    for (size_t i = 0; i < count; i++)
        if (gas_set_of(world->defs, values[i].attribute).id == set.id) of_set[taken++] = values[i];
    gas_add_attributes_with(world, actor, set, of_set, taken);
}

static void add_attributes(gas_world *world, gas_actor actor, const gasi_template_def *from,
                           const gas_attribute_value *values) {
    const size_t count = from->desc.attributes.count;
    for (size_t i = 0; i < from->sets.count; i++)
        add_set(world, actor, (gas_attribute_set){from->sets.items[i]->handle}, values, count);
    for (size_t i = 0; i < count; i++)
        if (!gas_has_attribute(world, actor, values[i].attribute))
            add_set(world, actor, gas_set_of(world->defs, values[i].attribute), values, count);
}

/* Ends the oldest until the owner has room for one more. Gives that one's rank. */
static uint64_t make_room(gas_world *world, const gasi_actor *owner, const gasi_template_def *from,
                          uint32_t limit) {
    for (;;) {
        gasi_actor *oldest = NULL;
        uint64_t highest = 0;
        uint32_t count = 0;
        for (gasi_actor *each = gasi_next_owned(world, owner, 0); each;
             each = gasi_next_owned(world, owner, gasi_slot_of(each->handle))) {
            if (gasi_template_of(world, each) != from || !gasi_life_of(world, each) || each->proxy)
                continue;
            const uint64_t rank = gasi_origin_of(world, each)->rank;
            if (!count++ || rank < gasi_origin_of(world, oldest)->rank) oldest = each;
            if (rank > highest) highest = rank;
        }
        if (!oldest || count < limit || world->failed)
            return highest < GASI_LAST_RANK ? highest + 1 : highest;
        gasi_end_life(world, oldest, GAS_REMOVED_EARLY);
    }
}

static uint64_t volley_of(const gas_world *world, const gasi_template_def *from,
                          const gasi_actor *owner, uint64_t number) {
    if (!from->desc.touch || from->desc.touch->once != GAS_ONCE_A_VOLLEY) return 0;
    if (!number) number = gasi_hash_add(world->chain.key, world->chain.current);
    const uint64_t maker = gasi_hash_add(from->def.name_hash, owner ? owner->identity : 0);
    return gasi_hash_add(maker, number) % GASI_LAST_RANK + 1;
}

/* NULL when out of memory. */
static gasi_actor *make_actor(gas_world *world, const gasi_template_def *from, gasi_origin origin,
                              const gas_spawn_desc *desc) {
    gasi_actor *actor = gasi_actor_of(world, gas_actor_create(world, desc->key));
    gasi_origin *row =
        actor ? gasi_insert(world, gasi_open_list(world, actor, GASI_ORIGIN), 0, sizeof *row)
              : NULL;
    gasi_component *component = row ? gasi_edit_component(world, actor) : NULL;
    if (!component) return NULL;
    *row = origin;
    component->bodiless = from->desc.body == 0;
    gasi_place_actor(world, actor, (gas_placement){desc->position, desc->facing, from->desc.body});
    return actor;
}

static void start_touching(gas_world *world, gasi_actor *actor, gasi_sense sense) {
    gasi_mover *mover = gasi_open_mover(world, actor);
    if (!mover) return;
    mover->sense = sense;
    mover->sense.armed_at += gasi_clock_now(world, actor, 0);
    gasi_join_volley(world, actor, mover);
    gasi_start_mover(world, actor, mover);
}

/* False, with the error set and the actor destroyed, if that is refused. */
static bool give_life(gasi_application *life, gasi_actor *actor) {
    gas_world *world = life->world;
    if (!life->spec.source.id) {
        life->sender = actor;
        life->spec.source = actor->handle;
    }
    life->target = actor;
    gasi_capture(life, GAS_OF_SOURCE);
    gasi_begin_inside(world);
    if (gasi_end_application(life, gasi_apply(life)) == GAS_OK) return true;
    if (!world->failed) gas_actor_destroy(world, actor->handle);
    return false;
}

gasi_actor *gasi_spawn(gasi_application *life, const gasi_template_def *from,
                       const gas_spawn_desc *desc, gas_team team) {
    gas_world *world = life->world;
    gasi_actor *owner = life->sender && !life->sender->dying ? life->sender : NULL;
    birth in = {life, from, false};
    const gasi_sense sense = work_out_sense(&in);
    const gas_attribute_value *bases = work_out_bases(&in);
    const uint32_t limit = work_out_count(&in, from->limit);
    if (in.has_no_answer || world->failed || !gasi_may_start(world)) return NULL;

    const gasi_origin origin = {from->def.id, volley_of(world, from, owner, desc->volley),
                                limit && owner ? make_room(world, owner, from, limit) : 0};
    gasi_actor *actor = make_actor(world, from, origin, desc);
    if (!actor) return NULL;
    if (owner)
        gasi_give_owner(world, actor, owner);
    else if (team.id)
        gas_set_team(world, actor->handle, team);
    gasi_publish(world, actor,
                 &(gas_notice){GAS_NOTICE_SPAWNED, .source = owner ? owner->handle : (gas_actor){0},
                               .label = {from->label->handle}, .position = desc->position});
    add_attributes(world, actor->handle, from, bases);
    if (world->failed || !give_life(life, actor)) return NULL;
    if (!gasi_life_of(world, actor)) return actor;
    for (size_t i = 0; i < from->touch.applies.count; i++)
        gasi_make_spec_like(life, (const gasi_effect_def *)from->touch.applies.items[i], actor);
    if (sense.whom && !world->failed) start_touching(world, actor, sense);
    if (desc->move && !world->failed) gasi_start_move(world, actor, desc->move, 0);
    return world->failed ? NULL : actor;
}

bool gasi_use_flight(gas_world *world, const gasi_template_def *from, const gas_move_desc *move) {
    const char *fault = NULL;
    if (from->desc.touch && from->desc.touch->shape != GAS_SHAPE_SPHERE)
        fault = "its `touch` is no sphere, and so cannot be swept";
    if (move->effect.id) fault = "a flight has no effect; give it the template's `on_apply`";
    if (move->path == GAS_MOVE_ROOT_MOTION) fault = "a new actor has no montage to follow";
    if (fault) gasi_fail(world, GAS_ERROR_INVALID, "template '%s': %s", from->def.name, fault);
    return !fault && gasi_use_move(world, move);
}
