/* Tags and queries need no world. */
#include "example.h"

int main(void) {
    gas_tag_table *table = gas_tag_table_create(NULL, NULL);
    gas_tag_table_add(table, "Wet.Rain", NULL);
    gas_tag_table_add(table, "Oiled", NULL);
    gas_tag_table_add(table, "Immune.Fire", NULL);
    gas_tag_table_freeze(table);

    gas_tag_container held = {0};
    gas_tags_parse(table, &held, "Wet.Rain", NULL);
    expect(gas_tags_has(&held, gas_tag_table_find(table, "Wet", NULL)),
           "a child answers for its parent");

    gas_query *soaked = gas_query_parse(table, "(Wet | Oiled) & !Immune", NULL);
    expect(gas_query_matches(soaked, &held), "rain soaks");
    gas_tags_parse(table, &held, "Immune.Fire", NULL);
    expect(!gas_query_matches(soaked, &held), "but not the immune");

    gas_query_destroy(soaked);
    gas_tags_free(&held);
    gas_tag_table_destroy(table);
    return 0;
}
