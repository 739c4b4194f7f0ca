/* Starting, waking and ending movers. */
#include "spawning/movers.h"

#include "effects/active.h"
#include "math/limits.h"
#include "space/placements.h"
#include "space/velocities.h"
#include "world/coasting.h"
#include "world/journal.h"
#include "world/queue.h"

#include <float.h>

/* A little more than rounding can move a point that lies there. */
static float slack_at(gas_vec3 point) {
    return 2 * FLT_EPSILON * (1 + fabsf(point.x) + fabsf(point.y) + fabsf(point.z));
}

/* Whatever is this near counts as touching. */
static float skin_at(gas_vec3 point) {
    return 1e-4F + 2 * slack_at(point);
}

static void announce(gas_world *world, gasi_actor *actor, const gasi_move *move,
                     gas_motion_change change) {
    gasi_publish(world, actor,
                 &(gas_notice){GAS_NOTICE_MOTION, change, .source = move->target,
                               .position = gasi_component_of(world, actor)->placement.position,
                               .amount = move->speed});
    gasi_tell_of_velocity(world, actor, NULL);
}

/* ---- Walls ---- */

/* What walls stop: its body or, if it has none, the sphere that it touches with. */
static float girth_of(const gasi_component *component, const gasi_sense *sense) {
    const bool has_sphere = sense->whom && sense->shape.kind == GAS_SHAPE_SPHERE;
    return component->bodiless && has_sphere ? sense->shape.radius : component->placement.radius;
}

/* False if the host's physics or a replay has a say in sweeps. */
static inline bool does_grid_decide(const gas_world *world) {
    const gas_physics *physics = &world->physics;
    return !physics->ray && !physics->overlap && !physics->sweep &&
           !(world->journal && world->journal->recall_hits);
}

/* How far along its sweep the wall is. Infinite if it has met none. */
static float way_to_wall(const gas_hits *hits) {
    const gasi_ranked_hit *last = hits->count ? &hits->items[hits->count - 1] : NULL;
    return last && !last->target.actor.id ? last->distance : INFINITY;
}

/* It stops just short, so that rounding cannot leave it on the far side of a thin wall. */
static gas_vec3 point_before_wall(gas_vec3 from, gas_vec3 to, float way) {
    const float clear = way - slack_at(to);
    return clear > 0 ? gasi_point_between(from, to, clear / gasi_distance(from, to)) : from;
}

static float sweep_for_wall(gas_world *world, gas_vec3 from, gas_vec3 to, float girth) {
    const gas_hits hits = gasi_sweep_sphere(world, from, to, girth, GASI_MEETS_SCENERY);
    return way_to_wall(&hits);
}

/* ---- Going along a leg ---- */

static gas_vec3 point_on_leg(const gasi_mover *mover, gas_time now) {
    const gasi_leg *leg = &mover->leg;
    if (now >= mover->wake.due) return leg->to;
    const double share = (double)(now - leg->since) / (double)(mover->wake.due - leg->since);
    return gasi_point_between(leg->from, leg->to, share);
}

static gas_vec3 shifted(gas_vec3 point, gas_vec3 old_base, gas_vec3 base) {
    const gas_vec3 sum = gas_vec3_add(base, gas_vec3_sub(point, old_base));
    return gasi_point_between(sum, sum, 0);
}

/* Something else has moved the actor, so the path goes with it, and the leg is swept again. Gives
 * where the actor gets to, in place of `point`. */
static gas_vec3 follow_push(gas_world *world, const gasi_component *component, gasi_mover *mover,
                            gas_vec3 point) {
    const gas_vec3 at = component->placement.position;
    gasi_move *move = &mover->move;
    point = shifted(point, mover->leg.from, at);
    if (move->course == GASI_ON_PATH) {
        move->from = shifted(move->from, mover->leg.from, at);
        move->to = shifted(move->to, mover->leg.from, at);
    }
    if (mover->leg.end == GASI_MEETS_WALL) mover->leg.end = GASI_GOES_ON;
    if (move->through_walls) return point;
    const float way = sweep_for_wall(world, at, point, girth_of(component, &mover->sense));
    if (isinf(way)) return point;
    mover->leg.end = GASI_MEETS_WALL;
    return point_before_wall(at, point, way);
}

/* One with no body faces the way that it goes. */
static inline gas_vec3 facing_on_way(const gasi_component *component, const gasi_move *move) {
    return component->bodiless ? move->heading : component->placement.facing;
}

gas_vec3 gasi_turn_facing(const gas_world *world, gas_vec3 facing, float angle) {
    facing = gas_vec3_normalize(facing);
    return gas_quat_rotate(gas_quat_from_axis_angle(gas_up(world->defs), angle),
                           gasi_is_zero_vector(facing) ? (gas_vec3){1, 0, 0} : facing);
}

/* It turns at an even speed along its path. */
static void put_led_at(gas_world *world, gasi_actor *actor, const gasi_mover *mover, gas_vec3 point,
                       gas_time now) {
    const gasi_move *move = &mover->move;
    gas_placement place = gasi_component_of(world, actor)->placement;
    const gas_time elapsed = (now < move->end ? now : move->end) - mover->leg.since;
    const bool turns = move->turn != 0 && elapsed > 0;
    if (!turns && gasi_is_same_point(point, place.position)) return;
    place.position = point;
    if (turns) {
        const double share = (double)elapsed / (double)(move->end - move->start);
        place.facing = gasi_turn_facing(world, place.facing, (float)(move->turn * share));
    }
    gasi_place_actor(world, actor, place);
}

/* Brings the actor to where it is now. */
static void carry(gas_world *world, gasi_actor *actor, gasi_mover *mover, gas_time now) {
    gasi_component *component = gasi_rows(world, actor, GASI_COMPONENT);
    gas_vec3 point = point_on_leg(mover, now);
    if (GASI_UNLIKELY(!gasi_is_same_point(component->placement.position, mover->leg.from)))
        point = follow_push(world, component, mover, point);
    if (GASI_UNLIKELY(mover->move.leader))
        put_led_at(world, actor, mover, point, now);
    else if (!gasi_is_same_point(point, component->placement.position))
        gasi_place_actor(world, actor,
                         (gas_placement){point, facing_on_way(component, &mover->move),
                                         component->placement.radius});
}

/* ---- Looking ahead ---- */

/* What a mover has found on the leg that it has laid. */
typedef struct outlook {
    gas_time until;
    gas_hits others;
    float wall;
    float skin; /* Those of `others` that are no further off are touching it now. */
    bool is_swept;
} outlook;

static gas_time beat_after(gas_time time) {
    return time - time % GAS_BEAT + GAS_BEAT;
}

static void sweep_leg(gas_world *world, const gasi_component *component, gasi_mover *mover,
                      bool is_armed, outlook *seen) {
    const gasi_leg *leg = &mover->leg;
    const gas_shape *shape = &mover->sense.shape;
    const float girth = girth_of(component, &mover->sense);
    const gasi_short_way way = gasi_way_between(leg->from, leg->to);
    const bool heeds_walls = !mover->move.through_walls &&
                             !(does_grid_decide(world) && isfinite(way.half) &&
                               gasi_is_free_of_walls(world, &mover->clearing, &way, girth));
    seen->is_swept = is_armed && shape->kind == GAS_SHAPE_SPHERE;
    const bool does_both = seen->is_swept && heeds_walls && girth == shape->radius;
    if (seen->is_swept)
        seen->others = gasi_sweep_sphere(world, leg->from, leg->to, shape->radius,
                                         does_both ? GASI_MEETS_ALL : GASI_MEETS_ACTORS);
    if (does_both)
        seen->wall = way_to_wall(&seen->others);
    else if (heeds_walls)
        seen->wall = sweep_for_wall(world, leg->from, leg->to, girth);
}

/* Lays the leg from where the actor is, to the first beat that is later than `after`. */
static outlook look_ahead(gas_world *world, const gasi_actor *actor, gasi_mover *mover,
                          gas_time now, gas_time after) {
    const gasi_component *component = gasi_component_of(world, actor);
    const gas_vec3 at = component->placement.position;
    const gasi_sense *sense = &mover->sense;
    const bool is_armed = sense->whom && now >= sense->armed_at;
    const bool is_arming = sense->whom && !is_armed;
    outlook seen = {beat_after(after), .wall = INFINITY, .skin = INFINITY};
    if (is_arming && (!mover->move.course || sense->armed_at < seen.until))
        seen.until = sense->armed_at;
    mover->leg = (gasi_leg){at, at, now, GASI_GOES_ON};
    if (mover->move.course) {
        seen.until = gasi_lay_leg(world, actor, &mover->move, &mover->leg, seen.until);
        sweep_leg(world, component, mover, is_armed, &seen);
    }
    if (seen.is_swept)
        seen.skin = skin_at(at);
    else if (is_armed)
        seen.others = gasi_overlap_shape(world, &sense->shape, component->placement);
    return seen;
}

/* Cuts the leg short at the first thing that it meets, and gives when that is. */
static gas_time cut_leg(gas_world *world, const gasi_actor *actor, gasi_mover *mover,
                        const outlook *seen) {
    gasi_leg *leg = &mover->leg;
    const gasi_ranked_hit *first =
        seen->is_swept ? gasi_first_contact(world, actor, mover, &seen->others) : NULL;
    if (!first && isinf(seen->wall)) return seen->until;
    const float length = gasi_distance(leg->from, leg->to);
    const bool is_wall = !first || seen->wall <= first->distance + slack_at(leg->to);
    const float way = is_wall ? seen->wall : first->distance;
    const double share = way < length ? (double)way / length : 1;
    if (is_wall) {
        leg->to = point_before_wall(leg->from, leg->to, way);
        leg->end = GASI_MEETS_WALL;
    } else if (share < 1) {
        leg->to = gasi_point_between(leg->from, leg->to, share);
        leg->end = GASI_GOES_ON;
    }
    const gas_time due = leg->since + (gas_time)((double)(seen->until - leg->since) * share + 0.5);
    /* It has come too late for this waking. */
    const bool is_here = !is_wall && way <= seen->skin;
    return is_here ? leg->since + GAS_MILLISECOND : due;
}

static void set_wake(gas_world *world, const gasi_actor *actor, gasi_mover *mover, gas_time due,
                     gas_time soonest) {
    gasi_timer_set(world, actor, &mover->wake, due > soonest ? due : soonest, GASI_PHASE_TICK,
                   mover->wake.order);
}

/* Movers wake after the ticks of their instant, and the oldest first. A client has no count of the
 * world's timers, but it has the time and a volley's order. So it picks the same one of two arrows
 * that reach a target together. */
static uint64_t age_of_new_mover(const gas_world *world, const gasi_actor *actor) {
    enum { PLACE_BITS = 10, SLOT_BITS = 12, TIME_BITS_DROPPED = 20 };
    const uint64_t last_place = (1U << PLACE_BITS) - 1;
    const uint64_t place = world->chain.actors < last_place ? world->chain.actors : last_place;
    const uint64_t birth = (uint64_t)world->now >> TIME_BITS_DROPPED << PLACE_BITS | place;
    return (uint64_t)1 << 63 | birth << SLOT_BITS | gasi_slot_of(actor->handle) % (1U << SLOT_BITS);
}

gasi_mover *gasi_open_mover(gas_world *world, gasi_actor *actor) {
    gasi_mover *mover = gasi_mover_of(world, actor);
    if (mover) return mover;
    const gasi_def *def = gasi_def_of_movers(world->defs);
    mover = gasi_record_create(world, actor, GASI_MOVER, def, def->layouts);
    if (!mover) return NULL;
    gasi_timer_init(&mover->wake, GASI_MOVER, &mover->record, 0);
    mover->wake.order = age_of_new_mover(world, actor);
    return mover;
}

void gasi_start_mover(gas_world *world, gasi_actor *actor, gasi_mover *mover) {
    const gas_time now = gasi_clock_now(world, actor, 0);
    const gas_time soonest = now + GAS_MILLISECOND;
    gasi_touch(world, actor);
    if (!mover->move.course) {
        mover->leg = (gasi_leg){.since = now};
        set_wake(world, actor, mover, mover->sense.armed_at, soonest);
        return;
    }
    const outlook seen = look_ahead(world, actor, mover, now, soonest - 1);
    const gas_time due = cut_leg(world, actor, mover, &seen);
    /* One that sets out again whenever it arrives would otherwise do so in every millisecond. */
    const bool has_caught_up =
        mover->move.course == GASI_HOMING && mover->leg.end == GASI_ARRIVES && due < soonest;
    set_wake(world, actor, mover, has_caught_up ? beat_after(soonest - 1) : due, soonest);
}

/* ---- Endings ---- */

static void end_if_still(gas_world *world, const gasi_reaction *reaction) {
    const gasi_mover *mover = gasi_mover_of(world, reaction->actor);
    if (!reaction->actor->dying && !(mover && mover->move.course))
        gasi_end_life(world, reaction->actor, GAS_EXPIRED);
}

static void end_mover(gas_world *world, gasi_actor *actor, gasi_mover *mover) {
    gasi_timer_stop(world, &mover->wake);
    gasi_record_end(world, actor, GASI_MOVER, &mover->record);
}

static float height_of(const gas_world *world, gas_vec3 point) {
    return gas_vec3_dot(point, gas_up(world->defs));
}

/* Straight below the point, at the lower end of an arc. Any other move leaves it where it is. */
static gas_vec3 ground_under(const gas_world *world, const gasi_move *move, gas_vec3 point) {
    const float ground = fminf(height_of(world, move->from), height_of(world, move->to));
    if (!(move->height > 0) || height_of(world, point) <= ground) return point;
    *(world->defs->has_z_up ? &point.z : &point.y) = ground;
    return point;
}

/* Nothing else would bring down what an arc has left in the air. */
static void drop(gas_world *world, gasi_actor *actor, const gasi_mover *mover) {
    const gasi_component *component = gasi_component_of(world, actor);
    const gasi_template_def *from = gasi_template_of(world, actor);
    gas_placement place = component->placement;
    const gas_vec3 ground = ground_under(world, &mover->move, place.position);
    if (gasi_is_same_point(ground, place.position) || mover->move.is_overtaken ||
        (component->bodiless && !(from && from->desc.stays)))
        return;
    const float way =
        sweep_for_wall(world, place.position, ground, girth_of(component, &mover->sense));
    place.position = isinf(way) ? ground : point_before_wall(place.position, ground, way);
    gasi_place_actor(world, actor, place);
}

/* Leaves it still. Gives the move's effect, which is for the caller to remove, or NULL. */
static gasi_effect *clear_move(gas_world *world, gasi_actor *actor, gasi_mover *mover) {
    gasi_effect *effect = gasi_find(world, actor, GASI_EFFECTS, mover->move.effect);
    mover->move = (gasi_move){.course = GASI_STILL};
    if (mover->sense.is_of_move) {
        gasi_end_contacts(world, actor, mover);
        mover->sense = (gasi_sense){.contacts = mover->sense.contacts};
        mover->sense.contacts.count = 0;
    }
    return effect;
}

/* Its triggers hear of it first, and so may send it on. */
static void end_move(gas_world *world, gasi_actor *actor, gasi_mover *mover,
                     gas_motion_change why) {
    static const gasi_reaction_kind LANDING = {.run = end_if_still, .drop = end_if_still};
    announce(world, actor, &mover->move, why);
    if (why != GAS_MOTION_ARRIVED) drop(world, actor, mover);
    gasi_effect *effect = clear_move(world, actor, mover);
    if (mover->sense.whom)
        gasi_start_mover(world, actor, mover);
    else
        end_mover(world, actor, mover);
    if (effect)
        gasi_remove_effect(world, actor, effect,
                           why == GAS_MOTION_ARRIVED ? GAS_EXPIRED : GAS_REMOVED_EARLY);
    const gasi_template_def *from = gasi_template_of(world, actor);
    if (from && from->desc.body == 0 && !from->desc.stays)
        gasi_queue(world, &LANDING, &from->def, actor, NULL, NULL);
}

/* NULL unless it is moving. */
static gasi_mover *catch_up(gas_world *world, gasi_actor *actor) {
    gasi_mover *mover = gasi_mover_of(world, actor);
    if (!mover || !mover->move.course) return NULL;
    gasi_touch(world, actor);
    /* With its timer stopped it is awake, and has been carried. */
    if (mover->wake.phase != GASI_STOPPED)
        carry(world, actor, mover, gasi_clock_now(world, actor, 0));
    return mover;
}

bool gasi_halt(gas_world *world, gasi_actor *actor) {
    gasi_mover *mover = catch_up(world, actor);
    if (mover) end_move(world, actor, mover, GAS_MOTION_HALTED);
    return mover;
}

void gasi_drop_mover(gas_world *world, gasi_actor *actor) {
    gasi_mover *mover = gasi_mover_of(world, actor);
    if (!mover) return;
    if (!actor->dying) catch_up(world, actor);
    gasi_end_contacts(world, actor, mover);
    end_mover(world, actor, mover);
}

static void halt_where_it_is(gas_world *world, const gasi_reaction *reaction) {
    gasi_mover *mover = reaction->subject;
    if (!gasi_is_live(&mover->record) || !mover->move.is_overtaken) return;
    gasi_touch(world, reaction->actor);
    end_move(world, reaction->actor, mover, GAS_MOTION_HALTED);
}

/* A teleport is the newer move. What has no body flies on, as through a portal. */
void gasi_hear_teleport(gas_world *world, gasi_actor *actor, const gas_notice *notice,
                        const gasi_def *subject, bool as_source) {
    static const gasi_reaction_kind HALT = {.run = halt_where_it_is, .drop = halt_where_it_is};
    (void)subject;
    if (notice->kind != GAS_NOTICE_TELEPORTED || as_source) return;
    gasi_mover *mover = gasi_mover_of(world, actor);
    if (!mover || !mover->move.course || gasi_component_of(world, actor)->bodiless) return;
    mover->leg.to = mover->leg.from;
    mover->move.is_overtaken = true;
    gasi_queue(world, &HALT, gasi_def_of_movers(world->defs), actor, mover, NULL);
}

/* ---- Root motion ---- */

/* Has its montage lay the path to the next beat. False if that is over. */
static bool follow_leader(gas_world *world, gasi_actor *actor, gasi_move *move, gas_time delay) {
    const gasi_leader *leader = gasi_leader_in(world);
    const gas_vec3 at = gasi_component_of(world, actor)->placement.position;
    move->from = move->to = gasi_point_between(at, at, 0);
    move->start = gasi_clock_now(world, actor, 0);
    move->end = beat_after(move->start + delay - 1);
    move->turn = 0;
    move->is_last = true;
    if (!leader || !leader->lead(world, actor, move, move->start + delay)) return false;
    move->to = gasi_point_between(move->to, move->to, 0);
    move->heading = gas_vec3_direction(move->from, move->to);
    const double seconds = gas_to_seconds(move->end - move->start);
    const double speed = seconds > 0 ? gas_vec3_distance(move->from, move->to) / seconds : 0;
    move->speed = (float)fmin(speed, GAS_MAX_COORDINATE);
    gasi_tell_of_velocity(world, actor, NULL);
    return true;
}

static void plan_led_move(gas_world *world, gasi_actor *actor, gasi_move *move,
                          const gas_move_desc *desc, uint64_t leader) {
    *move = (gasi_move){GASI_ON_PATH,
                        .through_walls = desc->through_walls,
                        .turn_rate = desc->turn_rate,
                        .gap = desc->gap,
                        .target = desc->target,
                        .leader = leader};
    if (leader) gasi_leader_in(world)->begin(world, actor, move, desc);
    follow_leader(world, actor, move, GAS_MILLISECOND);
}

void gasi_relay_move(gas_world *world, gasi_actor *actor, uint64_t leader) {
    gasi_mover *mover = gasi_mover_of(world, actor);
    if (!mover || mover->move.leader != leader || mover->move.is_overtaken) return;
    catch_up(world, actor);
    if (follow_leader(world, actor, &mover->move, GAS_MILLISECOND))
        gasi_start_mover(world, actor, mover);
    else
        end_move(world, actor, mover, GAS_MOTION_HALTED);
}

/* ---- Starting a move ---- */

void gasi_start_move(gas_world *world, gasi_actor *actor, const gas_move_desc *desc,
                     uint64_t effect) {
    const bool is_led = desc->path == GAS_MOVE_ROOT_MOTION;
    const uint64_t leader = is_led ? gasi_leader_in(world)->find(world, actor) : 0;
    gasi_effect *replaced = NULL;
    gasi_mover *mover = catch_up(world, actor);
    /* To warp a montage's move is not to start another. */
    const bool goes_on = mover && leader && mover->move.leader == leader;
    /* An arc that takes over from another sets out from the air, and comes down to the same ground.
     */
    const bool has_goal = desc->has_goal || desc->target.id;
    const bool juggles = mover && desc->path == GAS_MOVE_ARC && !has_goal;
    const gasi_move last = mover ? mover->move : (gasi_move){.course = GASI_STILL};
    if (mover) {
        if (!goes_on) announce(world, actor, &mover->move, GAS_MOTION_HALTED);
        if (!juggles && !has_goal) drop(world, actor, mover);
        replaced = clear_move(world, actor, mover);
    }
    mover = gasi_open_mover(world, actor);
    if (!mover) return;
    if (is_led)
        plan_led_move(world, actor, &mover->move, desc, leader);
    else
        mover->move = gasi_plan_move(world, actor, desc);
    if (juggles && !last.is_overtaken) {
        const gas_vec3 from = mover->move.from;
        mover->move.to = shifted(mover->move.to, from, ground_under(world, &last, from));
    }
    mover->move.effect = effect;
    mover->move.newest = actor->serial;
    if (desc->touches && !mover->sense.whom)
        mover->sense =
            (gasi_sense){(uint8_t)desc->touches, GAS_ONCE_EVER, true,
                         .shape.radius = gasi_component_of(world, actor)->placement.radius,
                         .contacts = mover->sense.contacts};
    actor->listening |= GAS_ON(TELEPORTED);
    if (!goes_on) announce(world, actor, &mover->move, GAS_MOTION_STARTED);
    gasi_start_mover(world, actor, mover);
    if (replaced && replaced->instance.record.serial != effect)
        gasi_remove_effect(world, actor, replaced, GAS_REMOVED_EARLY);
}

/* ---- Waking ---- */

/* Gives the mover, unless its contacts have ended it or started it afresh. */
static gasi_mover *tell_contacts(gas_world *world, gasi_mover *mover) {
    mover = gasi_tell_contacts(world, mover);
    return mover && mover->wake.phase == GASI_STOPPED ? mover : NULL;
}

/* At the end of its way it still touches what is there. */
static gasi_mover *touch_at_end(gas_world *world, gasi_actor *actor, gasi_mover *mover,
                                gas_time now) {
    if (!mover->sense.whom || now < mover->sense.armed_at) return mover;
    const gas_placement placement = gasi_component_of(world, actor)->placement;
    gas_shape shape = mover->sense.shape;
    if (shape.kind == GAS_SHAPE_SPHERE) shape.radius += skin_at(placement.position);
    const gas_hits others = gasi_overlap_shape(world, &shape, placement);
    const bool has_news = gasi_update_contacts(world, actor, mover, &others, INFINITY);
    return has_news ? tell_contacts(world, mover) : mover;
}

/* Says whether it goes on, having turned back. */
static bool reach_end(gas_world *world, gasi_actor *actor, gasi_mover *mover, gas_time now) {
    static const gas_motion_change CHANGES[] = {[GASI_ARRIVES] = GAS_MOTION_ARRIVED,
                                                [GASI_MEETS_WALL] = GAS_MOTION_BLOCKED,
                                                [GASI_GIVES_UP] = GAS_MOTION_HALTED};
    if (!touch_at_end(world, actor, mover, now)) return false;
    if (!mover->move.returns) {
        end_move(world, actor, mover, CHANGES[mover->leg.end]);
        return false;
    }
    gasi_turn_back(world, actor, &mover->move, now);
    gasi_end_contacts(world, actor, mover);
    announce(world, actor, &mover->move, GAS_MOTION_TURNED);
    return gasi_steer(world, &mover->move, gasi_component_of(world, actor)->placement.position, 0);
}

/* False if its move has ended. */
static bool move_on(gas_world *world, gasi_actor *actor, gasi_mover *mover, gas_time now) {
    gasi_move *move = &mover->move;
    if (move->effect && !gasi_find(world, actor, GASI_EFFECTS, move->effect)) {
        end_move(world, actor, mover, GAS_MOTION_HALTED);
        return false;
    }
    carry(world, actor, mover, now);
    if (move->leader && !move->is_last && mover->leg.end == GASI_ARRIVES) {
        if (follow_leader(world, actor, move, 1)) return true;
        end_move(world, actor, mover, GAS_MOTION_HALTED);
        return false;
    }
    if (mover->leg.end != GASI_GOES_ON) return reach_end(world, actor, mover, now);
    if (move->course == GASI_ON_PATH) return true;
    gasi_tell_of_velocity(world, actor, NULL);
    if (gasi_steer(world, move, gasi_component_of(world, actor)->placement.position,
                   now - mover->leg.since))
        return true;
    end_move(world, actor, mover, GAS_MOTION_HALTED);
    return false;
}

/* Whether the grid alone can say what it touches. */
static inline bool is_simple(const gas_world *world, const gasi_mover *mover, gas_time now) {
    return now >= mover->sense.armed_at && mover->sense.shape.kind == GAS_SHAPE_SPHERE &&
           does_grid_decide(world);
}

/* Whether it is in the middle of a move that nothing has disturbed or is watching. */
static inline bool is_cruising(const gas_world *world, const gasi_actor *actor,
                               const gasi_component *component, const gasi_mover *mover,
                               gas_time beat) {
    return beat < mover->move.end && mover->leg.end == GASI_GOES_ON && !mover->move.effect &&
           !gasi_are_moves_heeded(actor) && !gasi_may_meet_volumes(world, component) &&
           gasi_is_same_point(component->placement.position, mover->leg.from);
}

/* Whether no contact would begin or end. */
static inline bool keeps_contacts(gas_world *world, const gasi_actor *actor,
                                  const gasi_mover *mover, const gasi_leg *leg) {
    if (mover->sense.contacts.count && !gasi_do_contacts_hold(world, actor, mover, leg->from))
        return false;
    const gasi_ball ball = {gasi_widen(leg->from), mover->sense.shape.radius};
    return !mover->sense.whom || gasi_is_way_clear(world, actor, mover, &ball,
                                                   gasi_wide_sub(gasi_widen(leg->to), ball.centre));
}

static inline bool meets_no_wall(const gas_world *world, const gasi_component *component,
                                 gasi_mover *mover, const gasi_leg *leg) {
    const gasi_short_way way = gasi_way_between(leg->from, leg->to);
    return mover->move.through_walls ||
           gasi_is_free_of_walls(world, &mover->clearing, &way, girth_of(component, &mover->sense));
}

/* For one that is still, such as a mine. */
GASI_NOINLINE static bool lie_in_wait(gas_world *world, const gasi_actor *actor, gasi_mover *mover,
                                      gas_time now) {
    const gas_vec3 at = gasi_component_of(world, actor)->placement.position;
    const gasi_leg leg = {at, at, now, GASI_GOES_ON};
    if (!keeps_contacts(world, actor, mover, &leg)) return false;
    mover->leg = leg;
    return true;
}

/* For a move that follows an actor. `steered` is the move, turned toward that. */
GASI_NOINLINE static bool lay_steered_leg(const gas_world *world, const gasi_actor *actor,
                                          const gasi_mover *mover, gasi_move *steered,
                                          gasi_leg *leg) {
    *steered = mover->move;
    if (!gasi_steer(world, steered, leg->from, leg->since - mover->leg.since)) return false;
    gasi_lay_leg(world, actor, steered, leg, beat_after(leg->since));
    return leg->end == GASI_GOES_ON;
}

/* Fast path for a beat that meets nothing, and tells of nothing. It leaves the timer to its caller.
 * If it gives false, nothing has changed. */
static bool cruise(gas_world *world, gasi_actor *actor, gasi_mover *mover, gas_time now) {
    gasi_move *move = &mover->move;
    const gas_time beat = beat_after(now);
    if (!is_simple(world, mover, now)) return false;
    if (!move->course) return lie_in_wait(world, actor, mover, now);
    gasi_component *component = gasi_rows(world, actor, GASI_COMPONENT);
    if (!is_cruising(world, actor, component, mover, beat)) return false;
    gasi_leg leg = {mover->leg.to, .since = now};
    gasi_move steered;
    if (move->course == GASI_ON_PATH)
        leg.to = gasi_point_on_path(world, move, beat);
    else if (!lay_steered_leg(world, actor, mover, &steered, &leg))
        return false;
    if (!keeps_contacts(world, actor, mover, &leg) || !meets_no_wall(world, component, mover, &leg))
        return false;
    if (!gasi_is_same_point(leg.from, mover->leg.from)) {
        component->placement.facing = facing_on_way(component, move);
        gasi_shift_actor(world, component, leg.from);
    }
    if (move->course != GASI_ON_PATH) *move = steered;
    mover->leg = leg;
    return true;
}

static inline bool coast(gas_world *world, gasi_actor *actor, gasi_timer *timer) {
    gasi_mover *mover = (gasi_mover *)gasi_record_of_timer(timer);
    const gas_time now = gasi_clock_now(world, actor, 0);
    if (actor->clock.rate != 1 || actor->clock.since > world->now || now % GAS_BEAT ||
        !cruise(world, actor, mover, now))
        return false;
    gasi_random_next(&mover->record.seed);
    timer->due = now + GAS_BEAT;
    return true;
}

GASI_NOINLINE static void wake(gas_world *world, gasi_actor *actor, gasi_mover *mover,
                               gas_time now) {
    if (mover->move.course && !move_on(world, actor, mover, now)) return;
    outlook seen = look_ahead(world, actor, mover, now, now);
    if ((seen.others.count || mover->sense.contacts.count) &&
        gasi_update_contacts(world, actor, mover, &seen.others, seen.skin)) {
        if (!tell_contacts(world, mover)) return;
        if (mover->move.course) seen = look_ahead(world, actor, mover, now, now);
    }
    set_wake(world, actor, mover, cut_leg(world, actor, mover, &seen), now + 1);
}

void gasi_wake_mover(gas_world *world, gasi_actor *actor, gasi_record *record, size_t offset) {
    (void)offset;
    const gas_time now = gasi_clock_now(world, actor, 0);
    gasi_mover *mover = (gasi_mover *)record;
    if (!cruise(world, actor, mover, now)) {
        wake(world, actor, mover, now);
        return;
    }
    set_wake(world, actor, mover, beat_after(now), 0);
    gasi_coast_on(world, GASI_MOVER, GAS_BEAT, coast);
}

bool gasi_velocity_of_move(const gas_world *world, const gasi_actor *actor, gas_vec3 *velocity) {
    const gasi_mover *mover = gasi_mover_of(world, actor);
    if (!mover || !mover->move.course) return false;
    *velocity =
        gasi_to_own_axes(world, actor, gas_vec3_scale(mover->move.heading, mover->move.speed));
    return true;
}

bool gas_motion_of(gas_world *world, gas_actor actor, gas_motion *motion) {
    const gasi_actor *owner = gasi_use_actor(world, actor);
    const gasi_component *component = owner ? gasi_component_of(world, owner) : NULL;
    const gasi_mover *mover = gasi_mover_of(world, owner);
    const bool is_moving = mover && mover->move.course;
    if (!motion) return is_moving;
    *motion =
        (gas_motion){.position = component ? component->placement.position : (gas_vec3){0, 0, 0}};
    if (!is_moving) return false;
    const gasi_leg *leg = &mover->leg;
    const gas_time span = mover->wake.due - leg->since;
    if (mover->wake.phase == GASI_STOPPED || span < GAS_MILLISECOND)
        motion->velocity = gas_vec3_scale(mover->move.heading, mover->move.speed);
    else
        motion->velocity =
            gas_vec3_scale(gas_vec3_sub(leg->to, leg->from), (float)(1 / gas_to_seconds(span)));
    if (mover->wake.phase != GASI_STOPPED && gasi_is_same_point(motion->position, leg->from))
        motion->position = point_on_leg(mover, gasi_clock_now(world, owner, 0));
    return true;
}
