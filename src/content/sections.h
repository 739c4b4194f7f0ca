/* The top-level keys of a content file, and the definitions under them. */
#ifndef GASI_CONTENT_SECTIONS_H
#define GASI_CONTENT_SECTIONS_H

#include "content/reader.h"

extern const gasi_keys GASI_FILE_KEYS;
/* It has no rows. src/scenario reads the section, and gives the form that describes it. */
extern const gasi_keys GASI_SCENARIO_SECTION;

/* One definition, as a file has it. */
typedef struct gasi_entry {
    const gasi_key *section;
    const char *name;
    const gasi_yaml *key;
    const gasi_yaml *value;
} gasi_entry;

/* Fills a zeroed descriptor, name and all, and notes its place. Says whether all was well. */
bool gasi_read_definition(gasi_loader *loader, const gasi_entry *entry, void *desc);

/* For the kinds that need more than that before they are defined. */
typedef void gasi_definer(gasi_loader *loader, const gasi_entry *entry);
gasi_definer gasi_read_attribute_set;
gasi_definer gasi_read_path, gasi_read_camera;
gasi_definer gasi_read_skeleton, gasi_read_clip, gasi_read_animator, gasi_read_clip_set,
    gasi_read_montage, gasi_read_hitbox_set;

#endif
