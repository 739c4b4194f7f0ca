/* Defining skeletons, clips, animators, clip sets, montages and hitbox sets. */
#include "core/random.h"
#include "motion/animation/state.h"

#define NUMBER GASI_SCALAR_PART
#define LIST(type, member, shape) GASI_PART(type, member, LIST, &(shape))

static GASI_SHAPE(VECTOR, gas_vec3, NUMBER(gas_vec3, x), NUMBER(gas_vec3, y), NUMBER(gas_vec3, z));
static GASI_SHAPE(ROTATION, gas_quat, NUMBER(gas_quat, x), NUMBER(gas_quat, y), NUMBER(gas_quat, z),
                  NUMBER(gas_quat, w));
#define STRUCT(type, member, shape) GASI_PART(type, member, STRUCT, &(shape))
static GASI_SHAPE(TRANSFORM, gas_transform, STRUCT(gas_transform, translation, VECTOR),
                  STRUCT(gas_transform, rotation, ROTATION), STRUCT(gas_transform, scale, VECTOR));

static GASI_SHAPE(JOINT, gas_joint_desc, GASI_TEXT(gas_joint_desc, name),
                  GASI_TEXT(gas_joint_desc, parent), STRUCT(gas_joint_desc, rest, TRANSFORM),
                  NUMBER(gas_joint_desc, collapsed));
static GASI_SHAPE(SOCKET, gas_socket_desc, GASI_TEXT(gas_socket_desc, name),
                  GASI_TEXT(gas_socket_desc, joint), STRUCT(gas_socket_desc, offset, TRANSFORM));
static GASI_SHAPE(SKELETON, gas_skeleton_desc, GASI_TEXT(gas_skeleton_desc, name),
                  LIST(gas_skeleton_desc, joints, JOINT), LIST(gas_skeleton_desc, sockets, SOCKET));

static GASI_SHAPE(TRACK, gas_joint_track_desc, GASI_TEXT(gas_joint_track_desc, joint),
                  NUMBER(gas_joint_track_desc, part), NUMBER(gas_joint_track_desc, interpolation),
                  NUMBER(gas_joint_track_desc, count));
static GASI_SHAPE(NOTIFY, gas_notify_desc, GASI_TEXT(gas_notify_desc, name),
                  NUMBER(gas_notify_desc, time), NUMBER(gas_notify_desc, duration));
static GASI_SHAPE(CLIP, gas_clip_desc, GASI_TEXT(gas_clip_desc, name),
                  LIST(gas_clip_desc, tracks, TRACK), NUMBER(gas_clip_desc, duration),
                  LIST(gas_clip_desc, notifies, NOTIFY), NUMBER(gas_clip_desc, additive),
                  GASI_TEXT(gas_clip_desc, root_joint), STRUCT(gas_clip_desc, root_up, VECTOR),
                  NUMBER(gas_clip_desc, root_turns), GASI_TEXT(gas_clip_desc, skeleton),
                  GASI_TEXT(gas_clip_desc, reference_name));
static GASI_SHAPE(KEYED_CLIP, gasi_keyed_clip, STRUCT(gasi_keyed_clip, desc, CLIP),
                  NUMBER(gasi_keyed_clip, keys_hash));

static GASI_SHAPE(PARAMETER, gas_parameter_desc, GASI_TEXT(gas_parameter_desc, name),
                  NUMBER(gas_parameter_desc, initial));
static GASI_SHAPE(STATE, gas_machine_state_desc, GASI_TEXT(gas_machine_state_desc, name),
                  GASI_TEXT(gas_machine_state_desc, layer));
static GASI_SHAPE(CONDITION, gas_parameter_condition, GASI_TEXT(gas_parameter_condition, parameter),
                  NUMBER(gas_parameter_condition, test), NUMBER(gas_parameter_condition, value));
static GASI_SHAPE(TRANSITION, gas_transition_desc, GASI_TEXT(gas_transition_desc, from),
                  GASI_TEXT(gas_transition_desc, to), LIST(gas_transition_desc, when, CONDITION),
                  NUMBER(gas_transition_desc, fade), NUMBER(gas_transition_desc, after),
                  NUMBER(gas_transition_desc, at_end), NUMBER(gas_transition_desc, keep_phase));
static GASI_SHAPE(BRANCH, gas_mask_branch, GASI_TEXT(gas_mask_branch, joint),
                  NUMBER(gas_mask_branch, weight));
static GASI_SHAPE(OVERLAY, gas_overlay_desc, GASI_TEXT(gas_overlay_desc, layer),
                  GASI_TEXT(gas_overlay_desc, slot), LIST(gas_overlay_desc, mask, BRANCH),
                  GASI_TEXT(gas_overlay_desc, weight), NUMBER(gas_overlay_desc, in_step));
static GASI_SHAPE(SAMPLE, gas_layer_sample, GASI_TEXT(gas_layer_sample, role),
                  NUMBER(gas_layer_sample, x), NUMBER(gas_layer_sample, y),
                  NUMBER(gas_layer_sample, rate));
static GASI_SHAPE(LAYER, gas_layer_desc, GASI_TEXT(gas_layer_desc, name),
                  LIST(gas_layer_desc, samples, SAMPLE), GASI_TEXT(gas_layer_desc, x),
                  GASI_TEXT(gas_layer_desc, y), NUMBER(gas_layer_desc, x_period),
                  NUMBER(gas_layer_desc, y_period), NUMBER(gas_layer_desc, once));
static GASI_SHAPE(ANIMATOR, gas_animator_desc, GASI_TEXT(gas_animator_desc, name),
                  LIST(gas_animator_desc, parameters, PARAMETER),
                  LIST(gas_animator_desc, states, STATE),
                  LIST(gas_animator_desc, transitions, TRANSITION),
                  LIST(gas_animator_desc, overlays, OVERLAY),
                  LIST(gas_animator_desc, layers, LAYER), GASI_TEXT(gas_animator_desc, skeleton),
                  GASI_TEXT(gas_animator_desc, clip_set));

static GASI_SHAPE(BINDING, gas_clip_binding, GASI_TEXT(gas_clip_binding, role),
                  GASI_TEXT(gas_clip_binding, clip));
static GASI_SHAPE(CLIP_SET, gas_clip_set_desc, GASI_TEXT(gas_clip_set_desc, name),
                  LIST(gas_clip_set_desc, bindings, BINDING),
                  GASI_TEXT(gas_clip_set_desc, inherits), GASI_TEXT(gas_clip_set_desc, animators));

static GASI_SHAPE(SECTION, gas_section_desc, GASI_TEXT(gas_section_desc, name),
                  NUMBER(gas_section_desc, start), GASI_TEXT(gas_section_desc, next),
                  NUMBER(gas_section_desc, end), GASI_TEXT(gas_section_desc, clip));
static GASI_SHAPE(MONTAGE, gas_montage_desc, GASI_TEXT(gas_montage_desc, name),
                  GASI_TEXT(gas_montage_desc, clip), GASI_TEXT(gas_montage_desc, slot),
                  LIST(gas_montage_desc, sections, SECTION),
                  LIST(gas_montage_desc, notifies, NOTIFY), NUMBER(gas_montage_desc, blend_in),
                  NUMBER(gas_montage_desc, blend_out), NUMBER(gas_montage_desc, rate),
                  GASI_TEXT(gas_montage_desc, animators));

static GASI_SHAPE(HITBOX, gas_hitbox_desc, GASI_TEXT(gas_hitbox_desc, joint),
                  NUMBER(gas_hitbox_desc, shape), NUMBER(gas_hitbox_desc, radius),
                  STRUCT(gas_hitbox_desc, centre, VECTOR), STRUCT(gas_hitbox_desc, end, VECTOR),
                  STRUCT(gas_hitbox_desc, half_size, VECTOR),
                  STRUCT(gas_hitbox_desc, rotation, ROTATION), GASI_TEXT(gas_hitbox_desc, name));
static GASI_SHAPE(HITBOX_SET, gas_hitbox_set_desc, GASI_TEXT(gas_hitbox_set_desc, name),
                  LIST(gas_hitbox_set_desc, hitboxes, HITBOX),
                  GASI_TEXT(gas_hitbox_set_desc, skeleton), NUMBER(gas_hitbox_set_desc, steps));

gasi_notify_name gasi_name_notify(const char *name, gas_animation_event_kind kind) {
    gasi_notify_name whole;
    gasi_writer writer = gasi_writer_on(whole.text, sizeof whole.text);
    gasi_write(&writer, "%s%s", name,
               kind == GAS_ANIMATION_WINDOW_BEGIN ? ".Begin"
               : kind == GAS_ANIMATION_WINDOW_END ? ".End"
                                                  : "");
    return whole;
}

static bool declare_tag(gas_defs *defs, const char *name, gas_animation_event_kind kind) {
    return gas_define_tags(defs, gasi_name_notify(name, kind).text) == GAS_OK;
}

/* The link reports one that has no name. */
static bool declare_tags(gas_defs *defs, const gas_notify_desc *notifies, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const char *name = notifies[i].name;
        if (!name || !*name) continue;
        if (!declare_tag(defs, name, GAS_ANIMATION_NOTIFY) ||
            (notifies[i].duration && !(declare_tag(defs, name, GAS_ANIMATION_WINDOW_BEGIN) &&
                                       declare_tag(defs, name, GAS_ANIMATION_WINDOW_END))))
            return false;
    }
    return true;
}

/* Gives NULL on failure. The first definition of the module's brings the module in. */
static void *define(gas_defs *defs, gas_kind kind, size_t size, const gasi_shape *shape,
                    const void *desc) {
    void *def = gasi_define_shaped(defs, kind, size, shape, desc);
    if (def) gasi_join(defs, &GASI_ANIMATION_MODULE);
    return def;
}

static gas_status status_of(const gas_defs *defs, const void *defined) {
    return defined ? GAS_OK : gasi_defs_status(defs);
}

gas_status gas_define_skeleton(gas_defs *defs, const gas_skeleton_desc *desc) {
    return status_of(defs,
                     define(defs, GAS_KIND_SKELETON, sizeof(gasi_skeleton_def), &SKELETON, desc));
}

static bool keep_numbers(gas_defs *defs, const float **numbers, size_t count, uint64_t *hash) {
    if (!*numbers) return true;
    for (size_t i = 0; i < count; i++)
        *hash = gasi_hash_add(*hash, gasi_read_bits(*numbers + i, sizeof(float)));
    *numbers = gasi_arena_copy(&defs->tags->arena, *numbers, count * sizeof(float));
    if (!*numbers) gasi_report_only(&defs->tags->problems, GAS_ERROR_NO_MEMORY, "out of memory");
    return *numbers;
}

static bool keep_keys(gas_defs *defs, gasi_keyed_clip *clip) {
    gas_joint_track_desc *tracks = (gas_joint_track_desc *)clip->desc.tracks.items;
    size_t room = GAS_MAX_CLIP_BYTES / sizeof(float);
    for (size_t i = 0; i < clip->desc.tracks.count; i++) {
        gas_joint_track_desc *track = &tracks[i];
        const size_t width =
            gasi_part_width(track->part) * (track->interpolation == GAS_CUBIC ? 3 : 1);
        if (track->count > room / width) {
            gasi_report_only(&defs->tags->problems, GAS_ERROR_LIMIT,
                             "clip '%s': the keys are past the limit of 256 MB a clip",
                             clip->desc.name);
            return false;
        }
        room -= track->count * width;
        if (!keep_numbers(defs, &track->times, track->count, &clip->keys_hash) ||
            !keep_numbers(defs, &track->values, track->count * width, &clip->keys_hash))
            return false;
    }
    return true;
}

gas_status gas_define_clip(gas_defs *defs, const gas_clip_desc *desc) {
    const gasi_keyed_clip given = {.desc = *GASI_OR_ZEROED(gas_clip_desc, desc)};
    const gas_defs_mark mark = gas_defs_mark_now(defs);
    gasi_clip_def *clip =
        define(defs, GAS_KIND_CLIP, sizeof *clip, &KEYED_CLIP, desc ? &given : NULL);
    if (!clip || !defs) return gasi_defs_status(defs);
    const gas_clip_desc *own = &clip->keyed.desc;
    return keep_keys(defs, &clip->keyed) &&
                   declare_tags(defs, own->notifies.items, own->notifies.count)
               ? GAS_OK
               : gasi_defs_undo(defs, mark);
}

gas_status gas_define_animator(gas_defs *defs, const gas_animator_desc *desc) {
    return status_of(defs,
                     define(defs, GAS_KIND_ANIMATOR, sizeof(gasi_animator_def), &ANIMATOR, desc));
}

gas_status gas_define_clip_set(gas_defs *defs, const gas_clip_set_desc *desc) {
    return status_of(defs,
                     define(defs, GAS_KIND_CLIP_SET, sizeof(gasi_clip_set_def), &CLIP_SET, desc));
}

gas_status gas_define_montage(gas_defs *defs, const gas_montage_desc *desc) {
    const gas_defs_mark mark = gas_defs_mark_now(defs);
    const gasi_montage_def *montage =
        define(defs, GAS_KIND_MONTAGE, sizeof *montage, &MONTAGE, desc);
    if (!montage) return gasi_defs_status(defs);
    return declare_tags(defs, montage->desc.notifies.items, montage->desc.notifies.count)
               ? GAS_OK
               : gasi_defs_undo(defs, mark);
}

gas_status gas_define_hitbox_set(gas_defs *defs, const gas_hitbox_set_desc *desc) {
    return status_of(
        defs, define(defs, GAS_KIND_HITBOX_SET, sizeof(gasi_hitbox_set_def), &HITBOX_SET, desc));
}

static const void *frozen_def(const gas_defs *defs, gas_kind kind, const char *name,
                              gas_error *error) {
    const uint64_t handle = gas_defs_find(defs, kind, name, error);
    return handle ? gasi_frozen_def(defs, kind, handle, error) : NULL;
}

const gas_skeleton *gas_defs_skeleton(const gas_defs *defs, const char *name, gas_error *error) {
    const gasi_skeleton_def *def = frozen_def(defs, GAS_KIND_SKELETON, name, error);
    return def ? def->built : NULL;
}

const gas_clip *gas_defs_clip(const gas_defs *defs, const char *name, gas_error *error) {
    const gasi_clip_def *def = frozen_def(defs, GAS_KIND_CLIP, name, error);
    return def ? def->built : NULL;
}

const gas_animator *gas_defs_animator(const gas_defs *defs, gas_animator_kind animator,
                                      gas_error *error) {
    const gasi_animator_def *def = gasi_frozen_def(defs, GAS_KIND_ANIMATOR, animator.id, error);
    return def ? def->built : NULL;
}
