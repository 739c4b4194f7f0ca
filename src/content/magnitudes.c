/* Magnitudes. */
#include "content/values.h"

static const char *const KINDS[] = {"curve", "attribute", "caller", "function"};

static void read_term(gasi_reading *reading, const gasi_yaml *node, void *field) {
    gas_magnitude *term = gasi_take(reading, 1, sizeof *term);
    if (term) gasi_read_magnitude(reading, node, term);
    *(const gas_magnitude **)field = term;
}

static GASI_CONTENT_MAP(MAGNITUDE, "a magnitude",
                        GASI_KEY_AS("curve", gas_magnitude, name, gasi_read_name),
                        GASI_KEY_AS("attribute", gas_magnitude, name, gasi_read_name),
                        GASI_KEY_AS("caller", gas_magnitude, name, gasi_read_name),
                        GASI_KEY_AS("function", gas_magnitude, name, gasi_read_function),
                        GASI_CHOICE(gas_magnitude, of, "source, target"),
                        GASI_CHOICE(gas_magnitude, read, "current, base, bonus"),
                        GASI_KEY_OF(gas_magnitude, snapshot, gasi_read_bool),
                        GASI_KEY_OF(gas_magnitude, scale, read_term),
                        GASI_KEY_OF(gas_magnitude, pre, read_term),
                        GASI_KEY_OF(gas_magnitude, post, read_term));

bool gasi_is_magnitude(const gasi_yaml *node) {
    for (size_t i = 0; i < MAGNITUDE.count; i++)
        if (gasi_member(node, MAGNITUDE.keys[i].name)) return true;
    return false;
}

void gasi_read_magnitude(gasi_reading *reading, const gasi_yaml *node, void *field) {
    gas_magnitude *magnitude = field;
    *magnitude = (gas_magnitude){.kind = GAS_MAGNITUDE_VALUE};
    if (node->type != GASI_MAP) {
        gasi_read_number(reading, node, &magnitude->value);
        return;
    }
    const size_t before = reading->problems.count;
    gasi_read_map(reading, node, &MAGNITUDE, magnitude);
    size_t kinds = 0;
    for (size_t i = 0; i < GASI_COUNT(KINDS); i++) {
        if (!gasi_member(node, KINDS[i])) continue;
        magnitude->kind = (gas_magnitude_kind)(GAS_MAGNITUDE_CURVE + i);
        kinds++;
    }
    if (kinds > 1 || (!kinds && reading->problems.count == before))
        gasi_complain(reading, node, GAS_ERROR_INVALID,
                      "a magnitude needs exactly one of curve, attribute, caller and function");
    else if (kinds && magnitude->kind != GAS_MAGNITUDE_ATTRIBUTE &&
             (gasi_member(node, "of") || gasi_member(node, "read") ||
              gasi_member(node, "snapshot")))
        gasi_complain(reading, node, GAS_ERROR_INVALID,
                      "`of`, `read` and `snapshot` go only with `attribute`");
    if (kinds == 1 && magnitude->name) return;
    magnitude->kind = GAS_MAGNITUDE_VALUE;
    magnitude->value = 1;
}
