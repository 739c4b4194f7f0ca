/* One call that loads content, and what the readers of its parts share. */
#ifndef GASI_CONTENT_LOADER_H
#define GASI_CONTENT_LOADER_H

#include "content/document.h"

#include <gaskit/content.h>
#include <gaskit/gaskit.h>

/* Reports problems at nodes, and holds what is read. */
typedef struct gasi_reading {
    gasi_memory memory;
    gasi_arena arena;
    gasi_problems problems;
    size_t hints;
    const struct gasi_form *const *own_forms; /* Besides those of definitions. May be NULL. */
    void *form_context;                       /* Whatever those need. */
    const gasi_yaml *heir;            /* The definition being read, if it extends another. */
    const struct gasi_loader *origin; /* Of the files, if it is not the loader's own reading. */
    const gasi_yaml *searched; /* A list in which a problem's word was last found, and where. */
    size_t searched_to;
    size_t searched_bytes;
    bool stopped; /* Out of memory, or past a limit that all the rest would be past too. */
} gasi_reading;

typedef struct gasi_pending_set gasi_pending_set;

/* Places are kept for each kind of definition, and for redirects. */
enum { GASI_KIND_REDIRECT = GAS_KIND_COUNT };

typedef struct gasi_loader {
    gasi_reading reading; /* First, so that a reader of values can get back to the loader. */
    gas_defs *defs;
    gas_content_desc desc;
    const gasi_yaml *current; /* What is being defined; NULL during the check. */
    bool checking;
    bool misread;    /* Some of what the files say could not be read. */
    bool incomplete; /* A file could not be read, so a check would blame every use of its names. */
    gasi_name_map places[GAS_KIND_COUNT + 1];
    gasi_name_map said; /* Problems of what extends or is extended, by place and message. */
    gasi_name_map files;
    size_t depth; /* Of includes. */
    size_t layer; /* How many times over the file being read is one that another `extends`. */
    gasi_name_map claims; /* What files that extend others define or drop, as "effects.Burn". */
    gasi_name_map sets;
    gasi_pending_set *first_set;
    gasi_pending_set *last_set;
    const gasi_yaml *last_scenario; /* Of the file just read: its own, or else that of its base. */
    gasi_array scenarios;           /* The node of each. */
    const gasi_yaml *scenario;      /* That of a file which the caller named. */
    struct gasi_model *models;      /* The glTF files that have been read. */
} gasi_loader;

static inline gasi_loader *gasi_loader_of(gasi_reading *reading) {
    return (gasi_loader *)reading;
}

/* The loader whose files are being read. A scenario is read again for each play. */
static inline const gasi_loader *gasi_origin_of(gasi_reading *reading) {
    return reading->origin ? reading->origin : gasi_loader_of(reading);
}

/* Says nothing of a node that is broken. Returns false. */
bool gasi_complain(gasi_reading *reading, const gasi_yaml *node, gas_status status,
                   const char *format, ...) GASI_PRINTF(4, 5);
void gasi_warn(gasi_reading *reading, const gasi_yaml *node, const char *format, ...)
    GASI_PRINTF(3, 4);
/* For what can never work or is ignored: a warning, or for strict definitions an error. */
void gasi_call_futile(gasi_reading *reading, const gasi_yaml *node, const char *format, ...)
    GASI_PRINTF(3, 4);
/* Zeroed. NULL when out of memory, which these have then reported. */
void *gasi_take(gasi_reading *reading, size_t count, size_t item_size);
bool gasi_out_of_memory(gasi_reading *reading);

/* ---- Places ---- */

/* Call it just before defining, so that problems found then or in the check get its place. Where
 * some of it is `misread`, the check's rules could blame the rest unjustly, so they go unsaid. */
void gasi_note_place(gasi_loader *loader, unsigned kind, const char *name, const gasi_yaml *key,
                     const gasi_yaml *value, bool misread);
/* The place, in the node of a descriptor, of a problem's key, word and character. */
gas_problem gasi_place_of_problem(gasi_reading *reading, const gas_problem *problem,
                                  const gasi_yaml *node);
/* The definitions' reporter during a load. */
void gasi_relay_problem(const gas_problem *problem, void *loader);

/* ---- Files that extend others. Such a file is read before the one that it extends. ---- */

/* False if a file that extends this one defines or drops the name. */
bool gasi_claim(gasi_loader *loader, const char *section, const char *name);
/* Reads the file that `path` names, without what the map `drops` lists, which may be NULL. */
void gasi_extend(gasi_loader *loader, const gasi_yaml *path, const gasi_yaml *drops,
                 gas_interpolation interpolation);

/* ---- Files ---- */

/* What a path that is written in `file` means: it starts from where that file really is. */
const char *gasi_path_from(gasi_loader *loader, const char *file, const char *path);
/* One name for a file, however it is reached. Both give NULL when out of memory. */
const char *gasi_identity_of(gasi_loader *loader, const char *path);
/* `bytes` is NULL to read the file. `from` is the include, or NULL for a file of the caller's. */
void gasi_load_file(gasi_loader *loader, const char *path, const gasi_slice *bytes,
                    const gasi_yaml *from, gas_interpolation interpolation);
/* The path in a node, from the folder of that node's file. NULL if it has been complained of. */
const char *gasi_path_at(gasi_loader *loader, const gasi_yaml *node);
/* Reads a file that is not content. The bytes last until the next such call. */
bool gasi_fetch_file(gasi_loader *loader, const char *path, gasi_slice *bytes, gas_error *error);
void gasi_read_document(gasi_loader *loader, const gasi_yaml *root, bool included,
                        gas_interpolation interpolation);
void gasi_read_csv(gasi_loader *loader, gasi_slice text, const char *file,
                   gas_interpolation interpolation);
void gasi_read_json_table(gasi_loader *loader, const gasi_yaml *root,
                          gas_interpolation interpolation);

/* ---- Attribute sets ---- */

/* Sets wait until every file is read, since a table and a content file may each give part of one.
 */
void gasi_set_table_base(gasi_loader *loader, const gasi_yaml *row, double base);
void gasi_define_sets(gasi_loader *loader);

/* Reports what is wrong with a file's `scenario`, once its definitions have been checked. */
typedef void gasi_scenario_checker(gasi_loader *loader, const gasi_yaml *scenario);

/* The whole load. If `scenario` is not NULL, the loader is kept for it on success. */
gas_status gasi_load(gas_defs *defs, const char *const *paths, size_t count,
                     const gasi_slice *bytes, const gas_content_desc *desc,
                     gasi_scenario_checker *check_scenario, gasi_loader **scenario,
                     gas_error *error);
void gasi_loader_destroy(gasi_loader *loader);

#endif
