/* A simulation's results. What is read must be written, and then read again as the same. */
#include "fuzz.h"

#include <gaskit/simulator.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    gas_sim_results *results = gas_sim_from_json(bytes, size, "fuzz.json", NULL, NULL);
    if (!results) return 0;
    gas_blob texts[GAS_SIM_JSON + 1];
    for (gas_sim_format format = GAS_SIM_TABLE; format <= GAS_SIM_JSON; format++)
        require(gas_sim_text(results, format, &texts[format], NULL) == GAS_OK, "it is written");
    gas_error error = {GAS_OK, ""};
    gas_sim_results *again =
        gas_sim_from_json(texts[GAS_SIM_JSON].data, texts[GAS_SIM_JSON].size, "", NULL, &error);
    require(gas_sim_count(again) == gas_sim_count(results), error.message);
    require(gas_sim_merge(results, again, NULL) == GAS_ERROR_DUPLICATE, "it has the same seeds");
    for (gas_sim_format format = GAS_SIM_TABLE; format <= GAS_SIM_JSON; format++)
        gas_blob_free(&texts[format]);
    gas_sim_results_destroy(results);
    gas_sim_results_destroy(again);
    return 0;
}
