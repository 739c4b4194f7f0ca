#include "save/shortcuts.h"

/* Every whole number up to here is a double, so comparing it as one gives the exact answer. */
#define EXACT 0x1p53

static bool has_range(const gasi_field *field) {
    return field->least != 0 || field->most != 0;
}

/* `lowest` and `highest` are those of its type. */
static gasi_shortcut for_whole_number(const gasi_field *field, gasi_handling handling,
                                      int64_t lowest, uint64_t highest) {
    if (has_range(field)) {
        if (!(field->least <= EXACT && field->most >= 0)) return (gasi_shortcut){0};
        if (field->least > (double)lowest) lowest = (int64_t)ceil(fmax(field->least, -EXACT));
        if (field->most < (double)highest) highest = (uint64_t)fmin(field->most, 0x1p62);
        if (lowest > 0 && (uint64_t)lowest > highest) return (gasi_shortcut){0};
    } else if (field->type == GAS_FIELD_TIME && !(field->flags & (GASI_GAMES | GASI_DERIVED))) {
        lowest = GAS_FOREVER;
        highest = 3 * GAS_TIME_MAX;
    }
    return (gasi_shortcut){(uint64_t)lowest, highest - (uint64_t)lowest, handling};
}

static gasi_shortcut for_float(const gasi_field *field) {
    const bool is_wide = field->size == sizeof(double);
    const uint64_t infinity = is_wide ? (uint64_t)0x7FF << 53 : (uint64_t)0xFF << 24;
    if (has_range(field)) return (gasi_shortcut){0};
    return (gasi_shortcut){0, gasi_fits_range(NAN, field) ? UINT64_MAX : infinity - 1,
                           is_wide ? GASI_AS_DOUBLE : GASI_AS_FLOAT};
}

static gasi_shortcut for_unsigned(const gasi_field *field) {
    static const uint8_t BY_SIZE[] = {
        [1] = GASI_AS_UINT8, [2] = GASI_AS_UINT16, [4] = GASI_AS_UINT32, [8] = GASI_AS_UINT64};
    return for_whole_number(field, (gasi_handling)BY_SIZE[field->size], 0,
                            UINT64_MAX >> (64 - 8 * field->size));
}

gasi_shortcut gasi_shortcut_for(const gasi_field *field) {
    gasi_handling handling = GASI_GENERALLY;
    switch (field->type) {
    case GAS_FIELD_BOOL:
        return for_whole_number(field, GASI_AS_BOOL, 0, 1);
    case GAS_FIELD_UINT:
    case GASI_FIELD_LOCAL:
        return for_unsigned(field);
    case GAS_FIELD_INT:
    case GAS_FIELD_TIME:
        if (field->size == 8) return for_whole_number(field, GASI_AS_INT64, INT64_MIN, INT64_MAX);
        if (field->size == 4) return for_whole_number(field, GASI_AS_INT32, INT32_MIN, INT32_MAX);
        break;
    case GAS_FIELD_FLOAT:
        return for_float(field);
    case GASI_FIELD_ID:
        if (field->size == sizeof(uint32_t)) handling = GASI_AS_ID;
        break;
    case GASI_FIELD_TAG_ID:
        if (field->size == sizeof(uint16_t)) handling = GASI_AS_TAG_ID;
        break;
    case GAS_FIELD_ACTOR:
        handling = GASI_AS_ACTOR;
        break;
    case GASI_FIELD_TIMER:
        handling = GASI_AS_TIMER;
        break;
    case GASI_FIELD_BOX:
        handling = GASI_AS_BOX;
        break;
    case GASI_FIELD_ROWS:
        handling = GASI_AS_ROWS;
        break;
    default:
        break;
    }
    return (gasi_shortcut){0, 0, handling};
}
