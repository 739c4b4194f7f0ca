/* A file that extends another, as a patch or a mod does: its definitions take the place of those.
 */
#include "content/values.h"

typedef struct claim {
    size_t layer;
    bool used; /* Something has given way to it. */
} claim;

/* NULL when out of memory. */
static claim *claim_for(gasi_loader *loader, const char *section, const char *name) {
    gasi_reading *reading = &loader->reading;
    /* These two sections share their names, so a patch can make a formula of a constant. */
    if (strcmp(section, "constants") == 0) section = "formulas";
    const size_t size = strlen(section) + strlen(name) + 2;
    char *text = gasi_take(reading, size, 1);
    if (!text) return NULL;
    gasi_print(text, size, "%s.%s", section, name);
    claim *found = gasi_name_map_find(&loader->claims, gasi_slice_of(text));
    if (found) return found;
    claim *made = gasi_take(reading, 1, sizeof *made);
    if (!made) return NULL;
    made->layer = loader->layer;
    if (gasi_name_map_add(&loader->claims, &reading->arena, gasi_slice_of(text), made)) return made;
    gasi_out_of_memory(reading);
    return NULL;
}

bool gasi_claim(gasi_loader *loader, const char *section, const char *name) {
    claim *first = claim_for(loader, section, name);
    if (!first || first->layer >= loader->layer) return first;
    first->used = true;
    return false;
}

/* Claims each name or, afterwards, complains of those that the other file did not have. */
static void go_over(gasi_loader *loader, const gasi_yaml *drops, bool afterwards) {
    gasi_reading *reading = &loader->reading;
    for (size_t i = 0; i < drops->count; i++) {
        const char *section = gasi_key_at(drops, i)->text;
        const gasi_yaml *names = gasi_value_at(drops, i);
        for (size_t item = 0; item < gasi_item_count(names) && !reading->stopped; item++) {
            const char *name = gasi_read_name(reading, gasi_item_at(names, item));
            const claim *held = name ? claim_for(loader, section, name) : NULL;
            if (afterwards && held && !held->used)
                gasi_complain(reading, gasi_item_at(names, item), GAS_ERROR_UNKNOWN_NAME,
                              "the file that this one extends has no '%s' under `%.*s`", name,
                              GASI_SHOW(gasi_slice_of(section)));
        }
    }
}

void gasi_extend(gasi_loader *loader, const gasi_yaml *path, const gasi_yaml *drops,
                 gas_interpolation interpolation) {
    gasi_reading *reading = &loader->reading;
    const size_t before = reading->problems.count;
    if (drops && !gasi_expect_map(reading, drops, "what to drop, such as {effects: [Burn]}"))
        drops = NULL;
    if (drops) go_over(loader, drops, false);
    if (path->type != GASI_SCALAR || !path->count) {
        gasi_complain(reading, path, GAS_ERROR_INVALID, "a file extends one other, by its path");
        loader->incomplete = true;
        return;
    }
    loader->layer++;
    gasi_load_file(loader, path->text, NULL, path, interpolation);
    loader->layer--;
    if (drops && reading->problems.count == before) go_over(loader, drops, true);
}
