/* Rays and sweeps. Along a line, the distance to a convex core is a convex function, so Newton's
 * method closes in on the first touch and never passes it. One loop thus serves every shape, and
 * gives a swept sphere the box's true rounded corners. */
#include "pose/doubles.h"
#include "pose/hitboxes.h"

enum { MOST_STEPS = 48 };

/* In the space of the shots. */
typedef struct solid {
    vector origin;
    vector axis; /* From the origin to a capsule's other end. */
    turn rotation;
    vector half_size;
    double radius;
    double size;
    bool is_box;
} solid;

typedef struct ray {
    vector from, direction;
    double length, radius;
} ray;

static solid place(const gasi_hitbox *hitbox, gas_transform joint) {
    const gas_hitbox_desc *desc = &hitbox->desc;
    const double scale = gasi_greater(fabsf(joint.scale.x),
                                      gasi_greater(fabsf(joint.scale.y), fabsf(joint.scale.z)));
    solid placed = {
        .origin = plus(widen(joint.translation), widen(gas_transform_vector(joint, desc->centre))),
        .axis = widen(gas_transform_vector(joint, gas_vec3_sub(desc->end, desc->centre))),
        .radius = desc->radius * scale,
        .size = hitbox->reach * scale,
        .is_box = desc->shape == GAS_HITBOX_BOX};
    if (!placed.is_box) return placed;
    const gas_matrix own =
        gas_matrix_from_transform((gas_transform){{0, 0, 0}, desc->rotation, desc->half_size});
    double halves[3];
    for (unsigned i = 0; i < 3; i++)
        halves[i] = gas_vec3_length(gas_vec3_multiply(joint.scale, gas_matrix_column(&own, i)));
    placed.half_size = (vector){halves[0], halves[1], halves[2]};
    placed.rotation = unit_turn(after(widen_turn(joint.rotation),
                                      mirrored(widen_turn(desc->rotation), widen(joint.scale))));
    return placed;
}

static double beyond(double value, double half) {
    return value - clamp(value, -half, half);
}

/* From the nearest point of the core to a point that is given relative to its origin. */
static vector away_from(const solid *shape, vector point) {
    if (!shape->is_box)
        return minus(point,
                     times(shape->axis, clamp(dot(point, shape->axis) *
                                                  inverse_or_zero(dot(shape->axis, shape->axis)),
                                              0, 1)));
    const vector own = turned(undone(shape->rotation), point);
    const vector half = shape->half_size;
    return turned(shape->rotation,
                  (vector){beyond(own.x, half.x), beyond(own.y, half.y), beyond(own.z, half.z)});
}

static bool touches(const solid *shape, const ray *shot, double *distance, vector *normal) {
    const vector start = minus(shot->from, shape->origin);
    const double slack = 1e-7 * (shape->size + shot->radius) + 1e-13 * length_of(start);
    *distance = 0;
    *normal = times(shot->direction, -1);
    for (int step = 0; shape->size > 0 && step < MOST_STEPS; step++) {
        const vector away = away_from(shape, plus(start, times(shot->direction, *distance)));
        const double length = length_of(away);
        const double gap = length - shape->radius - shot->radius;
        if (length > slack) *normal = times(away, 1 / length);
        if (gap <= slack) return true;
        const double closing = -dot(*normal, shot->direction);
        if (!(closing > 0)) return false;
        *distance += gap / closing;
        if (*distance > shot->length) return false;
    }
    return false;
}

static bool comes_within(const ray *shot, vector centre, double radius) {
    const vector offset = minus(centre, shot->from);
    const vector miss =
        minus(offset, times(shot->direction, clamp(dot(offset, shot->direction), 0, shot->length)));
    const double reach =
        (radius + shot->radius) * 1.001 + 1e-6 * (fabs(centre.x) + fabs(centre.y) + fabs(centre.z));
    return dot(miss, miss) <= reach * reach;
}

/* These two are never false for a shot that touches. */

static bool nears_frame(const ray *shot, const gasi_moment *moment) {
    const gasi_bounds *from = &moment->from->bounds;
    const gasi_bounds *to = &moment->to->bounds;
    const vector low = widen(gas_vec3_lerp(from->low, to->low, moment->share));
    const vector high = widen(gas_vec3_lerp(from->high, to->high, moment->share));
    return comes_within(shot, times(plus(low, high), 0.5), length_of(minus(high, low)) / 2);
}

static bool nears_hitbox(const ray *shot, const gasi_moment *moment, const gasi_hitbox *hitbox,
                         size_t index) {
    const gas_vec3 joint = gas_vec3_lerp(moment->from_joints[index].position,
                                         moment->to_joints[index].position, moment->share);
    const float scale = gasi_greater(moment->from->largest_scale, moment->to->largest_scale);
    return comes_within(shot, widen(joint), hitbox->reach * scale);
}

static gas_vec3 narrow(vector v) {
    return (gas_vec3){(float)v.x, (float)v.y, (float)v.z};
}

static void cast(const gas_hitboxes *hitboxes, int index, const gasi_moment *moment, ray shot,
                 gas_hitbox_hit *hit) {
    const gasi_hitbox_set *set = &hitboxes->sets[index];
    if (!nears_frame(&shot, moment)) return;
    for (size_t i = 0; i < set->count; i++) {
        const gasi_hitbox *hitbox = &set->items[i];
        if (!nears_hitbox(&shot, moment, hitbox, i)) continue;
        const solid shape = place(hitbox, gasi_joint_at_moment(moment, i));
        double distance;
        vector normal;
        if (!touches(&shape, &shot, &distance, &normal) || (hit->hit && distance >= shot.length))
            continue;
        shot.length = distance;
        const vector point = minus(plus(shot.from, times(shot.direction, distance)),
                                   times(normal, distance > 0 ? shot.radius : 0));
        *hit = (gas_hitbox_hit){true,
                                hit->clamped,
                                hit->time,
                                (float)distance,
                                narrow(point),
                                narrow(normal),
                                index,
                                (int)i,
                                hitbox->joint,
                                hitbox->desc.name,
                                hitbox->desc.joint};
    }
}

const gas_hitbox_hit GASI_MISS = {.set = GAS_NO_INDEX,
                                  .hitbox = GAS_NO_INDEX,
                                  .joint = GAS_NO_INDEX,
                                  .name = "",
                                  .joint_name = ""};

gas_status gasi_check_shot(const gas_shot *shot, gas_error *error) {
    if (gasi_vector_fits(shot->from) && gasi_vector_fits(shot->to) && shot->radius >= 0 &&
        shot->radius <= GAS_MAX_POSE_VALUE)
        return GAS_OK;
    return gasi_set_error(error, GAS_ERROR_BAD_NUMBER,
                          "the shot's radius is below 0, or " GASI_UNFIT);
}

gas_hitbox_hit gasi_cast_at(const gas_hitboxes *hitboxes, int set, const gasi_moment *moment,
                            const gas_shot *shot, double limit) {
    const vector path = minus(widen(shot->to), widen(shot->from));
    const double length = clamp(length_of(path), 0, limit);
    gas_hitbox_hit found = GASI_MISS;
    found.time = moment->time;
    found.clamped = moment->time != shot->time;
    cast(hitboxes, set, moment, (ray){widen(shot->from), unit(path), length, shot->radius}, &found);
    return found;
}

gas_status gas_hitbox_cast(const gas_hitbox_history *history, const gas_hitboxes *hitboxes,
                           const gas_shot *shot, gas_hitbox_hit *hit, gas_error *error) {
    if (!hit) return gasi_set_error(error, GAS_ERROR_NULL, "the hit is null");
    *hit = GASI_MISS;
    if (!shot) return gasi_set_error(error, GAS_ERROR_NULL, "the descriptor is null");
    gas_status status = gasi_check_shot(shot, error);
    if (status != GAS_OK) return status;
    gasi_moment moment;
    status = gasi_find_moment(hitboxes, history, shot->time, &moment, error);
    if (!moment.from) return status;
    *hit = gasi_cast_at(hitboxes, (int)moment.from->set, &moment, shot, HUGE_VAL);
    return GAS_OK;
}
