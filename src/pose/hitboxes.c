/* Defining hitboxes, and keeping their history. */
#include "pose/hitboxes.h"

#include "core/random.h"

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
    hitboxes->stamp = hitboxes->steps = desc->steps ? (uint32_t)desc->steps : DEFAULT_STEPS;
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

/* ---- The ring ---- */

static size_t frame_size(const gas_hitboxes *hitboxes) {
    return sizeof(gasi_hitbox_frame) + hitboxes->widest * sizeof(gas_transform);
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

gas_status gasi_check_hitbox_joints(const gas_hitboxes *hitboxes, int set, const gas_matrix *joints,
                                    size_t count, gas_error *error) {
    const gas_status status = gasi_check_matrices(hitboxes->skeleton, joints, count, error);
    if (status != GAS_OK) return status;
    if (!gasi_roster_has(&hitboxes->set_names, set))
        return gasi_set_error(error, GAS_ERROR_INVALID, "there is no hitbox set %d", set);
    const gasi_hitbox *items = hitboxes->sets[set].items;
    for (size_t i = 0; i < hitboxes->sets[set].count; i++)
        for (unsigned column = 0; column < 4; column++)
            if (!gasi_vector_fits(gas_matrix_column(&joints[items[i].joint], column)))
                return gasi_set_error(error, GAS_ERROR_BAD_NUMBER, "joint '%s': " GASI_UNFIT,
                                      items[i].desc.joint);
    return GAS_OK;
}

static gas_status check_step(const gas_hitboxes *hitboxes, const gas_hitbox_history *history,
                             const gas_hitbox_step *step, gas_error *error) {
    if (step->time < 0 || step->time > GAS_TIME_MAX ||
        (history->count && step->time < frame_at(hitboxes, history, history->count - 1U)->time))
        return gasi_set_error(
            error, GAS_ERROR_BAD_NUMBER,
            "a step's time must be from 0 to GAS_TIME_MAX, and not before the last step's");
    return gasi_check_hitbox_joints(hitboxes, step->set, step->joints, step->count, error);
}

void gasi_bound_frame(gasi_hitbox_frame *frame, const gasi_hitbox_set *set,
                      const gas_transform *joints) {
    frame->centre = (gas_vec3){0, 0, 0};
    frame->radius = 0;
    for (size_t i = 0; i < set->count; i++)
        frame->centre =
            gas_vec3_add_scaled(frame->centre, joints[i].translation, 1 / (float)set->count);
    for (size_t i = 0; i < set->count; i++)
        frame->radius =
            fmaxf(frame->radius, gas_vec3_distance(frame->centre, joints[i].translation) +
                                     set->items[i].reach * gasi_largest_scale(joints[i].scale));
}

static void fill_frame(gasi_hitbox_frame *frame, const gasi_hitbox_set *set,
                       const gas_matrix *matrices) {
    gas_transform *joints = gasi_frame_joints(frame);
    for (size_t i = 0; i < set->count; i++)
        joints[i] = gas_matrix_to_transform(&matrices[set->items[i].joint]);
    gasi_bound_frame(frame, set, joints);
}

gas_status gas_hitbox_record(gas_hitbox_history *history, const gas_hitboxes *hitboxes,
                             const gas_hitbox_step *step, gas_error *error) {
    if (!belongs(hitboxes, history)) return refuse_history(hitboxes, history, error);
    if (!step) return gasi_set_error(error, GAS_ERROR_NULL, "the step is null");
    gas_hitbox_step own = *step;
    const gas_status status = check_step(hitboxes, history, &own, error);
    if (status != GAS_OK) return status;
    const gasi_hitbox_frame *last =
        history->count ? frame_at(hitboxes, history, history->count - 1U) : NULL;
    if (last && last->time == own.time)
        own.teleported |= last->teleported != 0;
    else if (history->count < hitboxes->steps)
        history->count++;
    else
        history->oldest = (uint16_t)place_of(hitboxes, history, 1);
    gasi_hitbox_frame *frame =
        memset(frame_at(hitboxes, history, history->count - 1U), 0, frame_size(hitboxes));
    *frame = (gasi_hitbox_frame){
        .time = own.time, .set = (uint32_t)own.set, .teleported = own.teleported};
    fill_frame(frame, &hitboxes->sets[own.set], own.joints);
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
    moment->to_joints = gasi_frame_joints(to);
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

gas_transform gasi_joint_at_moment(const gasi_moment *moment, size_t hitbox) {
    const gas_transform from = moment->from_joints[hitbox];
    return moment->to == moment->from
               ? from
               : gas_transform_lerp(from, moment->to_joints[hitbox], moment->share);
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
