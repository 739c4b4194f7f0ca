/* Results as text. */
#include "simulator/results.h"

#include "core/problems.h"

#define AS_TEXT(code, text) text,

const char *gas_sim_subject_name(gas_sim_subject subject) {
    static const char *const NAMES[] = {GAS_SIM_SUBJECT_LIST(AS_TEXT)};
    return (unsigned)subject < GASI_COUNT(NAMES) ? NAMES[subject] : "(not a subject)";
}

const char *gas_sim_measure_name(gas_sim_measure measure) {
    static const char *const NAMES[] = {GAS_SIM_MEASURE_LIST(AS_TEXT)};
    return (unsigned)measure < GASI_COUNT(NAMES) ? NAMES[measure] : "(not a measure)";
}

gas_status gas_sim_text(const gas_sim_results *results, gas_sim_format format, gas_blob *text,
                        gas_error *error) {
    if (text) *text = (gas_blob){0};
    if (!results || !text)
        return gasi_set_error(error, GAS_ERROR_NULL, "the %s null",
                              text ? "results are" : "blob is");
    if ((unsigned)format > GAS_SIM_JSON)
        return gasi_set_error(error, GAS_ERROR_INVALID, "%d is not a gas_sim_format", (int)format);
    gasi_memory memory = {.allocator = results->memory.allocator};
    gasi_buffer buffer = {.memory = &memory};
    (format == GAS_SIM_TABLE ? gasi_write_sim_table
     : format == GAS_SIM_CSV ? gasi_write_sim_csv
                             : gasi_write_sim_json)(&buffer, results);
    return gasi_buffer_to_blob(&buffer, text) ? GAS_OK : gasi_set_no_memory(error);
}
