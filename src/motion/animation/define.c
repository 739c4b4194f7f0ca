/* Defining skeletons, clips, animators, clip sets, montages and hitbox sets. */
#include "core/random.h"
#include "motion/animation/state.h"
#include "schema/rows.h"

#define DESC gasi_keyed_clip
static const gasi_key KEYED_CLIP_ROWS[] = {{KEY(1, desc), STRUCT(GASI_CLIP_KEYS), .inlined = true},
                                           {C_KEY(2, keys_hash)}};
static const gasi_keys KEYED_CLIP = {TABLE("a clip with its keys", KEYED_CLIP_ROWS)};
#undef DESC

gasi_notify_name gasi_name_notify(const char *name, gas_animation_event_kind kind) {
    gasi_notify_name whole;
    gasi_print(whole.text, sizeof whole.text, "%s%s", name,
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
static void *define(gas_defs *defs, gas_kind kind, size_t size, const gasi_keys *keys,
                    const void *desc) {
    void *def = gasi_define(defs, kind, size, keys, desc);
    if (def) gasi_join(defs, &GASI_ANIMATION_MODULE);
    return def;
}

static gas_status status_of(const gas_defs *defs, const void *defined) {
    return defined ? GAS_OK : gasi_defs_status(defs);
}

gas_status gas_define_skeleton(gas_defs *defs, const gas_skeleton_desc *desc) {
    return status_of(defs, define(defs, GAS_KIND_SKELETON, sizeof(gasi_skeleton_def),
                                  &GASI_SKELETON_KEYS, desc));
}

static bool keep_numbers(gas_defs *defs, const float **numbers, size_t count, uint64_t *hash) {
    if (!*numbers) return true;
    uint64_t sum = *hash;
    for (size_t i = 0; i < count; i++)
        sum = gasi_hash_add(sum, gasi_read_bits(*numbers + i, sizeof(float)));
    *hash = sum;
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
    return status_of(defs, define(defs, GAS_KIND_ANIMATOR, sizeof(gasi_animator_def),
                                  &GASI_ANIMATOR_KEYS, desc));
}

gas_status gas_define_clip_set(gas_defs *defs, const gas_clip_set_desc *desc) {
    return status_of(defs, define(defs, GAS_KIND_CLIP_SET, sizeof(gasi_clip_set_def),
                                  &GASI_CLIP_SET_KEYS, desc));
}

gas_status gas_define_montage(gas_defs *defs, const gas_montage_desc *desc) {
    const gas_defs_mark mark = gas_defs_mark_now(defs);
    const gasi_montage_def *montage =
        define(defs, GAS_KIND_MONTAGE, sizeof *montage, &GASI_MONTAGE_KEYS, desc);
    if (!montage) return gasi_defs_status(defs);
    return declare_tags(defs, montage->desc.notifies.items, montage->desc.notifies.count)
               ? GAS_OK
               : gasi_defs_undo(defs, mark);
}

gas_status gas_define_hitbox_set(gas_defs *defs, const gas_hitbox_set_desc *desc) {
    return status_of(defs, define(defs, GAS_KIND_HITBOX_SET, sizeof(gasi_hitbox_set_def),
                                  &GASI_HITBOX_SET_KEYS, desc));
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

const gas_clip *gas_defs_clip_for(const gas_defs *defs, const char *skeleton, const char *name,
                                  gas_error *error) {
    const gasi_skeleton_def *player = frozen_def(defs, GAS_KIND_SKELETON, skeleton, error);
    const gasi_clip_def *clip = player ? frozen_def(defs, GAS_KIND_CLIP, name, error) : NULL;
    if (!clip) return NULL;
    const gas_clip *built = gasi_clip_for(player, clip);
    if (!built)
        gasi_set_error(error, GAS_ERROR_MISMATCH,
                       "clip '%s' is of skeleton '%s'; add that to what '%s' `borrows`",
                       clip->def.name, clip->skeleton->def.name, player->def.name);
    return built;
}

const gas_animator *gas_defs_animator(const gas_defs *defs, gas_animator_kind animator,
                                      gas_error *error) {
    const gasi_animator_def *def = gasi_frozen_def(defs, GAS_KIND_ANIMATOR, animator.id, error);
    return def ? def->built : NULL;
}
