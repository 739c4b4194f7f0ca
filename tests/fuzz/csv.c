#include "fuzz.h"

#include <math.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    gas_defs *defs = read_as("fuzz.csv", bytes, size);
    for (size_t i = 0; i < gas_defs_count(defs, GAS_KIND_CURVE); i++)
        require(!isnan(gas_curve_value(defs, (gas_curve){gas_defs_at(defs, GAS_KIND_CURVE, i)}, 1.5,
                                       NULL)),
                "a curve gives a number");
    gas_defs_destroy(defs);
    return 0;
}
