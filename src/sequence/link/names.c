/* Names inside a graph or a timeline, and the errors about them. */
#include "core/punctuation.h"
#include "sequence/link/scope.h"
#include "world/redirects.h"

enum { MOST_NAME_BYTES = 100 };

uint32_t gasi_link_listed(gasi_linker *linker, const gasi_site *site,
                          const gasi_directory *directory, gasi_slice name, const char *subject,
                          const char *what) {
    const uint32_t place = gasi_look_up(directory, name);
    if (place != GASI_UNLISTED) return place;
    const gasi_hint hint =
        linker->hints++ < GASI_MAX_HINTS ? gasi_directory_hint(directory, name) : (gasi_hint){""};
    gasi_link_error(linker, site, GAS_ERROR_UNKNOWN_NAME, "%.*s has no %s '%.*s'%s",
                    GASI_SHOW(gasi_slice_of(subject)), what, GASI_SHOW(name), hint.text);
    return GASI_UNLISTED;
}

bool gasi_link_member_name(gasi_linker *linker, const gasi_site *site, const char *name) {
    gasi_name clean;
    gas_error error;
    const gasi_slice text = gasi_slice_of(name);
    if (gasi_name_read(&clean, text, "item", &error) != GAS_OK) {
        gasi_link_error(linker, site, error.status, "%s", error.message);
        return false;
    }
    gasi_link_member(linker, text);
    return gasi_link_require(
               linker, site, clean.length == text.length && !strpbrk(name, "./$"),
               "the name holds a dot, a slash or a dollar sign, or has a space at an end") &&
           gasi_link_require(linker, site, text.length <= MOST_NAME_BYTES,
                             "the name is past the limit of 100 bytes");
}

void gasi_link_punctuation(gasi_linker *linker, const gasi_site *site, gasi_slice name) {
    const gasi_stray stray = gasi_find_stray(name, GASI_QUOTED_ITEM);
    if (!stray.cause) return;
    const char *complaint =
        gasi_link_text(linker, "the name '%.*s' %s", GASI_SHOW(name), stray.cause);
    if (stray.refused)
        gasi_link_error(linker, site, GAS_ERROR_BAD_NAME, "%s", complaint);
    else
        gasi_link_advise(linker, site, false, complaint);
}

void gasi_link_directory(gasi_linker *linker, const gasi_site *site, gasi_directory *directory) {
    const uint32_t repeated = gasi_close_directory(directory);
    if (repeated != GASI_UNLISTED)
        gasi_link_error(linker, site, GAS_ERROR_DUPLICATE,
                        "'%.*s' is there twice; names ignore case",
                        GASI_SHOW(gasi_slice_of(directory->names[repeated])));
}

const char *gasi_option_text(const gas_option *options, size_t count, const char *name) {
    for (size_t i = 0; i < count; i++)
        if (gasi_slice_is(gasi_slice_of(options[i].name), name))
            return options[i].value ? options[i].value : "";
    return NULL;
}

const char *gasi_with_name(const gas_option *option) {
    static const char WITH[] = "with.";
    return option->name && strncmp(option->name, WITH, sizeof WITH - 1) == 0
               ? option->name + sizeof WITH - 1
               : NULL;
}
