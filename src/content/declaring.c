/* Names that a file brings into being. A slip in any other name is found when it is looked up. */
#include "content/values.h"

#include <stdlib.h>
#include <utf8proc.h>

void gasi_check_punctuation(gasi_reading *reading, const gasi_yaml *node, gasi_intent intent) {
    const gasi_slice name = gasi_slice_of(node->text);
    const gasi_stray stray = gasi_find_stray(name, intent);
    if (!stray.cause) return;
    const char *cure = "";
    if (intent <= GASI_BARE_KEY) {
        const gasi_stray in_quotes =
            gasi_find_stray(name, intent == GASI_BARE_KEY ? GASI_QUOTED_KEY : GASI_QUOTED_ITEM);
        if (!in_quotes.cause || in_quotes.refused != stray.refused)
            cure = "; if that is meant, put the name in quotes";
    }
    if (stray.refused)
        gasi_complain(reading, node, GAS_ERROR_BAD_NAME, "the name '%.*s' %s%s", GASI_SHOW(name),
                      stray.cause, cure);
    else
        gasi_warn(reading, node, "the name '%.*s' %s%s", GASI_SHOW(name), stray.cause, cure);
}

/* Names are compared by their bytes, and text that has been through macOS can have each accent, and
 * each part of a Korean syllable, as a character of its own. */
static void check_composition(gasi_reading *reading, const gasi_yaml *node) {
    const gasi_slice name = gasi_slice_of(node->text);
    if (gasi_count_characters(name) == name.length) return;
    char *composed = (char *)utf8proc_NFC((const utf8proc_uint8_t *)name.text);
    if (!composed)
        gasi_out_of_memory(reading);
    else if (strcmp(composed, name.text) != 0)
        gasi_warn(reading, node,
                  "the name '%.*s' is not in Unicode's composed form (NFC), so it differs from "
                  "the same name as a keyboard types it",
                  GASI_SHOW(name));
    free(composed);
}

const char *gasi_declared_name(gasi_reading *reading, const gasi_yaml *node, gasi_intent intent) {
    const char *name = gasi_read_name(reading, node);
    if (!name) return NULL;
    /* One that is refused is still given, so that its uses are not blamed too. */
    gasi_check_punctuation(reading, node, intent);
    check_composition(reading, node);
    return name;
}

const char *gasi_read_new_name(gasi_reading *reading, const gasi_yaml *node) {
    return gasi_declared_name(reading, node, node->quoted ? GASI_QUOTED_ITEM : GASI_BARE_ITEM);
}

const char *gasi_read_new_key(gasi_reading *reading, const gasi_yaml *node) {
    gasi_intent intent = node->quoted ? GASI_QUOTED_KEY : GASI_BARE_KEY;
    if (node->from_json) intent = GASI_ROW_NAME;
    return gasi_declared_name(reading, node, intent);
}
