#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    gas_tag_table *table = gas_tag_table_create(NULL, NULL);
    const gas_status status = gas_tag_table_read_ini(table, bytes, size, "fuzz.ini");
    gas_tag_table_freeze(table);
    require(status == GAS_OK || !gas_tag_table_count(table), "a refused list adds nothing");
    for (size_t i = 0; i < gas_tag_table_count(table); i++) {
        const gas_tag tag = gas_tag_table_at(table, i);
        require(gas_tag_table_find(table, gas_tag_name(table, tag), NULL).id == tag.id,
                "a tag is found by its name");
    }
    gas_tag_table_destroy(table);
    return 0;
}
