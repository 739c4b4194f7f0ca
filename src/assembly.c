/* The one place that knows every module. */
#include "motion/animation/state.h"
#include "review/review.h"
#include "world/random.h"

gas_defs *gas_defs_create(const gas_defs_desc *desc, gas_error *error) {
    static const gasi_module *const MODULES[] = {
        &GASI_WORLD_MODULE,     &GASI_EFFECTS_MODULE, &GASI_ABILITIES_MODULE,
        &GASI_SEQUENCE_MODULE,  &GASI_PATROLS_MODULE, &GASI_CAMERAS_MODULE,
        &GASI_ANIMATION_MODULE, &GASI_DICE_MODULE,    NULL};
    gas_defs *defs = gasi_defs_create(MODULES, desc, error);
    if (defs) defs->review = gasi_review_definitions;
    return defs;
}
