#include "content/values.h"

#include "core/numbers.h"

gasi_hint gasi_describe(const gasi_yaml *node) {
    static const char *const TYPES[] = {"nothing", "", "a list", "a map"};
    gasi_hint words;
    gasi_writer writer = gasi_writer_on(words.text, sizeof words.text);
    if (node->type != GASI_SCALAR)
        gasi_write(&writer, "%s", TYPES[node->type]);
    else
        gasi_write(&writer, "%s'%.*s'", node->quoted ? "the quoted text " : "",
                   GASI_SHOW(gasi_slice_of(node->text)));
    return words;
}

static bool expected(gasi_reading *reading, const gasi_yaml *node, const char *what) {
    return gasi_complain(reading, node, GAS_ERROR_INVALID, "expected %s, not %s", what,
                         gasi_describe(node).text);
}

bool gasi_expect_map(gasi_reading *reading, const gasi_yaml *node, const char *what) {
    if (node->type == GASI_NULL || node->type == GASI_MAP) return true;
    const char *cure = node->quoted ? NULL : gasi_cure_for_joined_pair(node->text);
    return gasi_complain(reading, node, GAS_ERROR_INVALID, "expected a map for %s, not %s%s", what,
                         gasi_describe(node).text, cure ? cure : "");
}

gasi_hint gasi_nearest_choice(const char *word, const char *choices) {
    char names[512];
    gasi_print(names, sizeof names, "%s", choices);
    gasi_nearest nearest = gasi_nearest_to(gasi_slice_of(word));
    for (char *name = names; *name; name += strspn(name, " ")) {
        const size_t length = strcspn(name, ",");
        const bool more = name[length];
        name[length] = '\0';
        gasi_nearest_offer(&nearest, name);
        name += length + more;
    }
    return gasi_nearest_hint(&nearest);
}

bool gasi_parse_scalar(const gasi_yaml *node, double *number) {
    return node->type == GASI_SCALAR && !node->quoted &&
           gasi_parse_number(gasi_slice_of(node->text), number);
}

bool gasi_is_number(const gasi_yaml *node) {
    double number;
    return gasi_parse_scalar(node, &number);
}

void gasi_read_bool(gasi_reading *reading, const gasi_yaml *node, bool *value) {
    if (node->quoted || !gasi_parse_bool(gasi_slice_of(node->text), value))
        expected(reading, node, "true or false");
}

const char *gasi_read_name(gasi_reading *reading, const gasi_yaml *node) {
    gasi_name name;
    gas_error error;
    if (node->type != GASI_SCALAR || node->broken) {
        expected(reading, node, "a name");
    } else if (node->folded) {
        gasi_complain(
            reading, node, GAS_ERROR_BAD_NAME,
            "%s runs over several lines; in a list, start each line with '- ' at one indent",
            gasi_describe(node).text);
    } else if (strncmp(node->text, "\xE2\x80\x9C", 3) == 0 ||
               strncmp(node->text, "\xE2\x80\x98", 3) == 0) {
        gasi_complain(reading, node, GAS_ERROR_BAD_NAME,
                      "%s starts with a curly quote; use a straight one, or none",
                      gasi_describe(node).text);
    } else if (gasi_name_read(&name, gasi_slice_of(node->text), "item", &error) != GAS_OK) {
        gasi_complain(reading, node, error.status, "%s%s", error.message,
                      strchr(node->text, ',') ? "; a list is written [A, B]" : "");
    } else if (name.length == node->count) {
        return node->text;
    } else {
        const char *text = gasi_arena_text(&reading->arena, name.text, name.length);
        if (!text) gasi_out_of_memory(reading);
        return text;
    }
    return NULL;
}
