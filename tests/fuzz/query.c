#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static const char *const NAMES[] = {"A", "A.x", "A.y", "B", "Odd name", "C&D"};
    enum { COUNT = sizeof NAMES / sizeof NAMES[0] };
    gas_tag_table *table = gas_tag_table_create(NULL, NULL);
    for (size_t i = 0; i < COUNT; i++)
        gas_tag_table_add(table, NAMES[i], NULL);
    gas_tag_table_freeze(table);
    char *text = calloc(size + 1, 1);
    gas_query *query = gas_query_parse(table, size ? memcpy(text, bytes, size) : text, NULL);
    const size_t length = query ? gas_query_text(table, query, NULL, 0) : 0;
    char *written = calloc(length + 1, 1);
    if (query) gas_query_text(table, query, written, length + 1);
    gas_query *again = query ? gas_query_parse(table, written, NULL) : NULL;
    require(!query || again, "a query's text can be read again");
    for (unsigned held = 0; query && held < 1U << COUNT; held++) {
        gas_tag_container tags = {0};
        for (size_t i = 0; i < COUNT; i++)
            if (held >> i & 1) gas_tags_add(table, &tags, gas_tag_table_at(table, i));
        require(gas_query_matches(query, &tags) == gas_query_matches(again, &tags),
                "and means the same");
    }
    gas_query_destroy(query);
    gas_query_destroy(again);
    gas_tag_table_destroy(table);
    free(text);
    free(written);
    return 0;
}
