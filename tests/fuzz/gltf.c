#include "fuzz.h"

#include <gaskit/gltf.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    gas_error error = {GAS_OK, ""};
    gas_gltf *gltf = gas_gltf_read(bytes, size, "fuzz.gltf",
                                   &(gas_gltf_desc){.read_file = read_no_file}, &error);
    require(gltf || *error.message, "a refusal says why");
    gas_gltf_destroy(gltf);
    return 0;
}
