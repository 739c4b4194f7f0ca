#include "pose/skeleton.h"

bool gasi_fill_mask(gasi_builder *builder, gas_mask *mask, const gas_skeleton *skeleton,
                    const gas_mask_branch *branches, size_t count) {
    mask->skeleton = skeleton;
    mask->weights = gasi_build_keep(builder, skeleton->block_count * GASI_BLOCK, sizeof(float));
    bool *given = gasi_build_borrow(builder, skeleton->joints.count, sizeof(bool));
    if (!mask->weights || !given) return false;
    for (size_t i = 0; i < count; i++) {
        int joint;
        if (!gasi_roster_need(builder, &skeleton->joints, branches[i].joint, &joint)) return false;
        if (given[joint])
            return GASI_REFUSE(builder, GAS_ERROR_DUPLICATE, "'%s' has two weights",
                               branches[i].joint);
        given[joint] = true;
        mask->weights[joint] = branches[i].weight;
    }
    for (size_t joint = 0; joint < skeleton->joints.count; joint++)
        if (!given[joint] && skeleton->parents[joint] >= 0)
            mask->weights[joint] = mask->weights[skeleton->parents[joint]];
    return true;
}

gas_mask *gas_mask_create(const gas_skeleton *skeleton, const gas_mask_branch *branches,
                          size_t count, gas_error *error) {
    gasi_builder builder = {0};
    gas_mask *mask = gasi_build_for(&builder, sizeof *mask, skeleton);
    const gasi_mask_desc desc = {{branches, count, 0}};
    const gasi_mask_desc *own = gasi_build_accept(&builder, &GASI_MASK_KEYS, &desc);
    if (own) gasi_fill_mask(&builder, mask, skeleton, own->branches.items, count);
    return gasi_build_end(&builder, error);
}

void gas_mask_destroy(gas_mask *mask) {
    gasi_owner_destroy(mask);
}

float gas_mask_weight(const gas_mask *mask, int joint) {
    return mask && gasi_roster_has(&mask->skeleton->joints, joint) ? mask->weights[joint] : 0;
}
