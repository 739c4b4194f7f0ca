/* The modules that all definitions start with. */
#include "actions/actions.h"
#include "interface/descriptions.h"
#include "placeholders/placeholders.h"
#include "review/review.h"
#include "space/module.h"
#include "spawning/templates.h"

static void review(gasi_linker *linker) {
    gasi_check_descriptions(linker);
    gasi_review_definitions(linker);
}

gas_defs *gas_defs_create(const gas_defs_desc *desc, gas_error *error) {
    static const gasi_module *const MODULES[] = {
        &GASI_WORLD_MODULE,         &GASI_SPACE_MODULE,        &GASI_ACTIONS_MODULE,
        &GASI_EFFECTS_MODULE,       &GASI_ABILITIES_MODULE,    &GASI_SEQUENCE_MODULE,
        &GASI_SPAWNING_MODULE,      &GASI_PATROLS_PLACEHOLDER, &GASI_CAMERAS_PLACEHOLDER,
        &GASI_ANIMATION_PLACEHOLDER};
    _Static_assert(GASI_COUNT(MODULES) == GASI_MODULE_COUNT, "each place needs a module");
    gas_defs *defs = gasi_defs_create(MODULES, desc, error);
    if (defs) defs->review = review;
    return defs;
}
