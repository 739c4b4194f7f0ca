/* Defining hitboxes, and keeping their history. */
#include "pose/hitboxes.h"

#include "core/random.h"

#include <float.h>

enum { DEFAULT_STEPS = 32 };

static bool add_hitbox(gasi_builder *builder, const gas_skeleton *skeleton, gasi_hitbox *hitbox,
                       gas_hitbox_desc desc) {
    if (!gasi_roster_need(builder, &skeleton->joints, desc.joint, &hitbox->joint)) return false;
    if (desc.shape != GAS_HITBOX_BOX) desc.half_size = (gas_vec3){0, 0, 0};
    if (desc.shape != GAS_HITBOX_CAPSULE) desc.end = desc.centre;
    const float thinnest = fminf(desc.half_size.x, fminf(desc.half_size.y, desc.half_size.z));
    if (thinnest < 0 || desc.radius + thinnest == 0)
        return GASI_REFUSE(builder, GAS_ERROR_BAD_NUMBER,
                           "it needs a radius above 0, or a box's half size above 0 on each axis");
    desc.rotation = gas_quat_normalize(desc.rotation);
    desc.joint = skeleton->joints.names[hitbox->joint];
    desc.name = desc.name ? gasi_build_text(builder, desc.name) : desc.joint;
    hitbox->desc = desc;
    hitbox->reach = fmaxf(gas_vec3_length(desc.centre), gas_vec3_length(desc.end)) +
                    gas_vec3_length(desc.half_size) + desc.radius;
    return desc.name != NULL;
}

static bool add_set(gasi_builder *builder, gas_hitboxes *hitboxes,
                    const gas_hitbox_set_desc *desc) {
    gasi_hitbox_set *set = &hitboxes->sets[hitboxes->set_names.count];
    const gas_hitbox_desc *items = desc->hitboxes.items;
    GASI_BUILD_AT(builder, *desc);
    if (!gasi_roster_add(builder, &hitboxes->set_names, desc->name)) return false;
    *set = (gasi_hitbox_set){gasi_build_keep(builder, desc->hitboxes.count, sizeof(gasi_hitbox)),
                             desc->hitboxes.count};
    for (size_t i = 0; set->items && i < set->count; i++) {
        GASI_BUILD_AT(builder, items[i]);
        if (!add_hitbox(builder, hitboxes->skeleton, &set->items[i], items[i])) return false;
    }
    if (set->count > hitboxes->widest) hitboxes->widest = set->count;
    hitboxes->stamp =
        (uint32_t)gasi_hash_add(gasi_hash_text(hitboxes->stamp, desc->name), set->count) | 1;
    return set->items != NULL;
}

void gasi_fill_hitboxes(gasi_builder *builder, gas_hitboxes *hitboxes, const gas_skeleton *skeleton,
                        const gas_hitboxes_desc *desc) {
    hitboxes->skeleton = skeleton;
    hitboxes->steps = desc->steps ? (uint32_t)desc->steps : DEFAULT_STEPS;
    hitboxes->stamp = (uint32_t)gasi_hash_add(hitboxes->steps, sizeof(gasi_past_joint));
    hitboxes->sets = gasi_build_keep(builder, desc->sets.count, sizeof(gasi_hitbox_set));
    if (!hitboxes->sets ||
        !gasi_roster_begin(builder, &hitboxes->set_names, "hitbox set", desc->sets.count))
        return;
    for (size_t i = 0; i < desc->sets.count; i++)
        if (!add_set(builder, hitboxes, &desc->sets.items[i])) return;
}

gas_hitboxes *gas_hitboxes_create(const gas_skeleton *skeleton, const gas_hitboxes_desc *desc,
                                  gas_error *error) {
    const gas_hitboxes_desc *given = GASI_OR_ZEROED(gas_hitboxes_desc, desc);
    gasi_builder builder = {
        .kind = "hitboxes", .name = given->name, .problems.reporter = given->reporter};
    gas_hitboxes *hitboxes = gasi_build_for(&builder, sizeof *hitboxes, skeleton);
    const gas_hitboxes_desc *own = gasi_build_accept(&builder, &GASI_HITBOXES_KEYS, desc);
    if (own) gasi_fill_hitboxes(&builder, hitboxes, skeleton, own);
    return gasi_build_end(&builder, error);
}

void gas_hitboxes_destroy(gas_hitboxes *hitboxes) {
    gasi_owner_destroy(hitboxes);
}

int gas_hitboxes_find_set(const gas_hitboxes *hitboxes, const char *name, gas_error *error) {
    return gasi_roster_find(hitboxes ? &hitboxes->set_names : NULL, gasi_slice_of(name), error);
}

const char *gas_hitboxes_set_name(const gas_hitboxes *hitboxes, int set) {
    return gasi_roster_name(hitboxes ? &hitboxes->set_names : NULL, set);
}

/* ---- Measuring a frame ---- */

typedef struct tally {
    gasi_bounds bounds;
    float largest_scale;
    float squares; /* The sum of those of all its numbers, so it is NaN if any of them is. */
} tally;

static const tally NOTHING_YET = {
    .bounds = {{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}}};

GASI_ALWAYS_INLINE void measure(tally *sum, const gasi_hitbox *hitbox, gasi_past_joint joint) {
    const float x = gas_vec3_dot(joint.axes[0], joint.axes[0]);
    const float y = gas_vec3_dot(joint.axes[1], joint.axes[1]);
    const float z = gas_vec3_dot(joint.axes[2], joint.axes[2]);
    /* FLT_MIN stands for a square that has vanished. */
    const float scale = sqrtf(gasi_greater(gasi_greater(x, y), gasi_greater(z, FLT_MIN)));
    const float reach = hitbox->reach * scale;
    const gas_vec3 corner = {reach, reach, reach};
    sum->bounds =
        gasi_join_bounds(sum->bounds, (gasi_bounds){gas_vec3_sub(joint.position, corner),
                                                    gas_vec3_add(joint.position, corner)});
    sum->largest_scale = gasi_greater(sum->largest_scale, scale);
    sum->squares += x + y + z + gas_vec3_dot(joint.position, joint.position);
}

void gasi_measure_frame(gasi_hitbox_frame *frame, const gasi_hitbox_set *set,
                        const gasi_past_joint *joints) {
    tally sum = NOTHING_YET;
    for (size_t i = 0; i < set->count; i++)
        measure(&sum, &set->items[i], joints[i]);
    frame->bounds = sum.bounds;
    frame->largest_scale = sum.largest_scale;
}

static GASI_COLD gas_status find_unfit(const gasi_hitbox_set *set, const gas_matrix *joints,
                                       gas_error *error) {
    for (const gasi_hitbox *item = set->items; item < set->items + set->count; item++)
        for (unsigned column = 0; column < 4; column++)
            if (!gasi_vector_fits(gas_matrix_column(&joints[item->joint], column)))
                return gasi_set_error(error, GAS_ERROR_BAD_NUMBER, "joint '%s': " GASI_UNFIT,
                                      item->desc.joint);
    return GAS_OK;
}

gas_status gasi_measure_hitboxes(const gas_hitboxes *hitboxes, int set, const gas_matrix *joints,
                                 size_t count, gasi_hitbox_frame *frame, gas_error *error) {
    const gas_status status = gasi_check_matrices(hitboxes->skeleton, joints, count, error);
    if (status != GAS_OK) return status;
    if (!gasi_roster_has(&hitboxes->set_names, set))
        return gasi_set_error(error, GAS_ERROR_INVALID, "there is no hitbox set %d", set);

    const gasi_hitbox_set *chosen = &hitboxes->sets[set];
    tally sum = NOTHING_YET;
    for (const gasi_hitbox *item = chosen->items; item < chosen->items + chosen->count; item++)
        measure(&sum, item, gasi_past_joint_of(&joints[item->joint]));
    frame->bounds = sum.bounds;
    frame->largest_scale = sum.largest_scale;
    const bool surely_fits = sum.squares < GAS_MAX_POSE_VALUE * GAS_MAX_POSE_VALUE / 2;
    return surely_fits ? GAS_OK : find_unfit(chosen, joints, error);
}

/* ---- The ring ---- */

static size_t frame_size(const gas_hitboxes *hitboxes) {
    return sizeof(gasi_hitbox_frame) + hitboxes->widest * sizeof(gasi_past_joint);
}

static size_t place_of(const gas_hitboxes *hitboxes, const gas_hitbox_history *history,
                       size_t age) {
    const size_t place = history->oldest + age;
    return place < hitboxes->steps ? place : place - hitboxes->steps;
}

static gasi_hitbox_frame *frame_at(const gas_hitboxes *hitboxes, const gas_hitbox_history *history,
                                   size_t age) {
    return (void *)((char *)(history + 1) +
                    place_of(hitboxes, history, age) * frame_size(hitboxes));
}

size_t gas_hitbox_history_size(const gas_hitboxes *hitboxes) {
    return hitboxes ? sizeof(gas_hitbox_history) + hitboxes->steps * frame_size(hitboxes) : 0;
}

gas_hitbox_history *gas_hitbox_history_place(const gas_hitboxes *hitboxes, void *memory,
                                             size_t size, gas_error *error) {
    if (!hitboxes) gasi_set_error(error, GAS_ERROR_NULL, "the hitboxes are null");
    if (!hitboxes || !gasi_check_room(memory, size, gas_hitbox_history_size(hitboxes), error))
        return NULL;
    gas_hitbox_history *history = memset(memory, 0, gas_hitbox_history_size(hitboxes));
    history->stamp = hitboxes->stamp;
    return history;
}

static bool belongs(const gas_hitboxes *hitboxes, const gas_hitbox_history *history) {
    return hitboxes && history && history->stamp == hitboxes->stamp &&
           history->count <= hitboxes->steps && history->oldest < hitboxes->steps;
}

static gas_status refuse_history(const gas_hitboxes *hitboxes, const gas_hitbox_history *history,
                                 gas_error *error) {
    if (!hitboxes || !history)
        return gasi_set_error(error, GAS_ERROR_NULL, "the hitboxes or the history are null");
    return gasi_set_error(error, GAS_ERROR_FOREIGN_HANDLE,
                          "the history was not placed for these hitboxes, or is damaged");
}

static bool is_in_order(const gas_hitboxes *hitboxes, const gas_hitbox_history *history,
                        gas_time time) {
    return time >= 0 && time <= GAS_TIME_MAX &&
           (!history->count || time >= frame_at(hitboxes, history, history->count - 1U)->time);
}

gas_status gas_hitbox_record(gas_hitbox_history *history, const gas_hitboxes *hitboxes,
                             const gas_hitbox_step *step, gas_error *error) {
    if (!belongs(hitboxes, history)) return refuse_history(hitboxes, history, error);
    if (!step) return gasi_set_error(error, GAS_ERROR_NULL, "the step is null");
    if (!is_in_order(hitboxes, history, step->time))
        return gasi_set_error(
            error, GAS_ERROR_BAD_NUMBER,
            "a step's time must be from 0 to GAS_TIME_MAX, and not before the last step's");
    gasi_hitbox_frame added = {
        .time = step->time, .set = (uint32_t)step->set, .teleported = step->teleported};
    const gas_status status =
        gasi_measure_hitboxes(hitboxes, step->set, step->joints, step->count, &added, error);
    if (status != GAS_OK) return status;

    const gasi_hitbox_frame *last =
        history->count ? frame_at(hitboxes, history, history->count - 1U) : NULL;
    if (last && last->time == added.time)
        added.teleported |= last->teleported != 0;
    else if (history->count < hitboxes->steps)
        history->count++;
    else
        history->oldest = (uint16_t)place_of(hitboxes, history, 1);

    gasi_hitbox_frame *frame = frame_at(hitboxes, history, history->count - 1U);
    gasi_past_joint *joints = gasi_frame_joints(frame);
    const gasi_hitbox_set *set = &hitboxes->sets[added.set];
    *frame = added;
    for (size_t i = 0; i < set->count; i++)
        joints[i] = gasi_past_joint_of(&step->joints[set->items[i].joint]);
    memset(joints + set->count, 0, (hitboxes->widest - set->count) * sizeof *joints);
    return GAS_OK;
}

gas_status gasi_find_moment(const gas_hitboxes *hitboxes, const gas_hitbox_history *history,
                            gas_time time, gasi_moment *moment, gas_error *error) {
    *moment = (gasi_moment){.time = time};
    if (!belongs(hitboxes, history)) return refuse_history(hitboxes, history, error);
    if (!history->count) return GAS_OK;
    size_t age = 0;
    for (size_t left = history->count; left > 1; left -= left / 2)
        if (frame_at(hitboxes, history, age + left / 2)->time <= time) age += left / 2;
    const gasi_hitbox_frame *from = frame_at(hitboxes, history, age);
    const gasi_hitbox_frame *to =
        age + 1 < history->count ? frame_at(hitboxes, history, age + 1) : from;
    if (from->set >= hitboxes->set_names.count || from->time < 0 || to->time < from->time)
        return refuse_history(hitboxes, history, error);
    *moment = gasi_moment_between(from, to, time);
    moment->from_joints = gasi_frame_joints(from);
    moment->to_joints = gasi_frame_joints(moment->to);
    return GAS_OK;
}

gasi_moment gasi_moment_between(const gasi_hitbox_frame *from, const gasi_hitbox_frame *to,
                                gas_time time) {
    time = time < from->time ? from->time : time > to->time ? to->time : time;
    gasi_moment moment = {.from = from, .to = from, .time = time};
    if (time == from->time || to->teleported || to->set != from->set) return moment;
    moment.to = to;
    moment.share = (float)((double)(time - from->time) / (double)(to->time - from->time));
    return moment;
}

static gas_matrix matrix_of(const gasi_past_joint *joint) {
    const gas_vec3 *axes = joint->axes;
    const gas_vec3 at = joint->position;
    return (gas_matrix){{axes[0].x, axes[0].y, axes[0].z, 0, axes[1].x, axes[1].y, axes[1].z, 0,
                         axes[2].x, axes[2].y, axes[2].z, 0, at.x, at.y, at.z, 1}};
}

static gas_transform take_apart(const gasi_past_joint *joint) {
    const gas_matrix matrix = matrix_of(joint);
    return gas_matrix_to_transform(&matrix);
}

gas_transform gasi_joint_at_moment(const gasi_moment *moment, size_t hitbox) {
    const gas_transform from = take_apart(&moment->from_joints[hitbox]);
    if (moment->to == moment->from) return from;
    return gas_transform_lerp(from, take_apart(&moment->to_joints[hitbox]), moment->share);
}

int gas_hitbox_joint_at(const gas_hitbox_history *history, const gas_hitboxes *hitboxes,
                        gas_time time, int hitbox, gas_transform *joint) {
    gasi_moment moment;
    gasi_find_moment(hitboxes, history, time, &moment, NULL);
    if (!moment.from || hitbox < 0 || (size_t)hitbox >= hitboxes->sets[moment.from->set].count)
        return GAS_NO_INDEX;
    if (joint) *joint = gasi_joint_at_moment(&moment, (size_t)hitbox);
    return (int)moment.from->set;
}
