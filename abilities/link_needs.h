/* Matching an ability's `uses` and `numbers` to what its C code needs. */
#ifndef GASI_ABILITIES_LINK_NEEDS_H
#define GASI_ABILITIES_LINK_NEEDS_H

#include "abilities/defs.h"

/* Its body's, or else its own. */
gasi_code_needs gasi_needs_of(gasi_linker *linker, const gas_ability_desc *desc);

/* NULL unless the ability gives it by name. */
const gas_named_use *gasi_named_use(const gas_ability_desc *desc, const gasi_need *need);
/* Sets `uses` and `needs`. */
void gasi_link_uses_of(gasi_linker *linker, gasi_ability_def *ability);
/* Sets `numbers` and their names, once the named ones have been linked. */
void gasi_link_numbers_of(gasi_linker *linker, gasi_ability_def *ability,
                          const gasi_setting *setting);

typedef struct gasi_given_number {
    const gas_magnitude *value;    /* NULL if it is missing. */
    const char *name;              /* The need's, or NULL. */
    const gas_named_number *named; /* Its entry, if it is given by name. */
    bool is_fallback;
} gasi_given_number;

/* What the ability gives for one of its code's numbers, or in a later place of its list. */
gasi_given_number gasi_number_at(const gas_ability_desc *desc, gasi_need_list needs, size_t place);
/* As it is written, with no modifiers. NULL if it is missing. */
const gasi_term *gasi_link_given_number(gasi_linker *linker, const gas_ability_desc *desc,
                                        const gasi_setting *setting, gasi_given_number given);

#endif
