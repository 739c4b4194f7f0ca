/* Tables for the tag suites. */
#ifndef TEST_TABLES_H
#define TEST_TABLES_H

#include "../support/check.h"

static inline void destroy_table(void *table) {
    gas_tag_table_destroy(table);
}

/* `log` may be NULL. */
static inline gas_tag_table *new_table(problem_log *log) {
    gas_tag_table *table = gas_tag_table_create(NULL, NULL);
    if (log) gas_tag_table_set_reporter(table, logging(log));
    after_test(destroy_table, table);
    return table;
}

/* The names are separated by commas. */
static inline gas_tag_table *frozen_table(const char *names) {
    gas_tag_table *table = new_table(NULL);
    char copy[1024];
    (void)snprintf(copy, sizeof copy, "%s", names);
    for (const char *name = strtok(copy, ","); name; name = strtok(NULL, ","))
        assert_ok(gas_tag_table_add(table, name, NULL));
    assert_ok(gas_tag_table_freeze(table));
    return table;
}

/* Three levels, `width` wide at each. */
static inline gas_tag_table *wide_table(int width) {
    gas_tag_table *table = new_table(NULL);
    for (int i = 0; i < width * width * width; i++) {
        char name[48];
        (void)snprintf(name, sizeof name, "T%d.T%d.T%d", i % width, i / width % width,
                       i / width / width);
        assert_ok(gas_tag_table_add(table, name, NULL));
    }
    assert_ok(gas_tag_table_freeze(table));
    return table;
}

static inline const char *all_names(const gas_tag_table *table) {
    static char text[4096];
    text[0] = '\0';
    for (size_t i = 0; i < gas_tag_table_count(table); i++)
        (void)snprintf(text + strlen(text), sizeof text - strlen(text), "%s%s", i ? ", " : "",
                       gas_tag_name(table, gas_tag_table_at(table, i)));
    return text;
}

static inline gas_tag_container container_of(const gas_tag_table *table, const char *names) {
    gas_tag_container tags = {0};
    assert_ok(gas_tags_parse(table, &tags, names, NULL));
    return tags;
}

/* The model: by spelling, with no ids. */
static inline bool named_under(const gas_tag_table *table, gas_tag tag, gas_tag parent,
                               bool exact) {
    const char *name = gas_tag_name(table, tag);
    const size_t length = strlen(gas_tag_name(table, parent));
    return strncmp(name, gas_tag_name(table, parent), length) == 0 &&
           (!name[length] || (name[length] == '.' && !exact));
}

static inline bool model_has(const gas_tag_table *table, const gas_tag_container *tags, gas_tag tag,
                             bool exact) {
    for (size_t i = 0; i < gas_tags_count(tags); i++)
        if (named_under(table, gas_tags_at(tags, i), tag, exact)) return true;
    return false;
}

static inline gas_tag random_tag(const gas_tag_table *table, uint64_t *seed) {
    return gas_tag_table_at(table, pick(seed, gas_tag_table_count(table)));
}

static inline gas_tag_container random_tags(const gas_tag_table *table, uint64_t *seed, int most) {
    gas_tag_container tags = {0};
    for (uint32_t left = pick(seed, (size_t)most + 1); left; left--)
        assert_ok(gas_tags_add(table, &tags, random_tag(table, seed)));
    return tags;
}

#endif
