#include "effects/cascade.h"

static bool has_come_round(const gasi_cascade_step *step) {
    for (const gasi_cascade_step *outer = step->outer; outer; outer = outer->outer)
        if (outer->def == step->def && outer->actor == step->actor) return true;
    return false;
}

bool gasi_admit_inner_step(const gas_world *world, gasi_cascade *cascade, gasi_cascade_step *step) {
    step->depth = step->outer->depth + 1;
    step->looping = step->outer->looping || has_come_round(step);
    const bool new_victim = step->actor != step->outer->actor && !step->looping;
    if (new_victim && !cascade->cut) cascade->count = 0;
    if (step->depth < GAS_MAX_FOLLOW_UP_DEPTH && ++cascade->count < world->desc.max_chain_count)
        return true;
    cascade->cut = true;
    return false;
}
