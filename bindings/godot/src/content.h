/* Frozen definitions, made from files of the project and from scripts, and their names. */
#ifndef GODOT_CONTENT_H
#define GODOT_CONTENT_H

#include "engine.h"

typedef struct content {
    gas_defs *defs;
    size_t users; /* A world, and its snapshots. */
    struct script_code **scripts;
    size_t script_count;
    /* What has been looked up so far. */
    struct known_name *by_name;
    struct known_name *by_id;
} content;

/* What a load has read, so that a change of any of it can be noticed. Zeroed, it is empty. */
typedef struct watch {
    variant files;   /* From a path to [the time it was written, the hash of its bytes]. */
    variant scripts; /* From a script to the hash of its source. */
} watch;

typedef struct content_source {
    value files;   /* A PackedStringArray of Godot's paths. */
    value scripts; /* An Array. In the editor none is run, and only their exports are read. */
    bool is_2d;
    watch *watch;          /* Is filled in, whether or not the load succeeds. */
    value errors;          /* An Array, to which the text of each error is added. */
    gas_reporter listener; /* Hears each problem too. It is optional. */
} content_source;

/* Shows every problem in Godot's output. Gives NULL on failure, and otherwise has one user. */
content *load_content(const content_source *source);
/* Takes NULL too. The last user's release frees it, once no call is under way. */
void release_content(content *loaded);

/* The bytes of a file of Godot's, or null if it cannot be read. */
value bytes_at(value path);
bool has_changed(const watch *watched);
void clear_watch(watch *watched);

/* ---- Names, in names.c. Each is looked up in the library only once. ---- */

/* These give zero, and fill in `error`, for a name that is not defined. */
uint64_t id_named(content *loaded, gas_kind kind, string_name wanted, gas_error *error);
gas_tag tag_named(content *loaded, string_name wanted, gas_error *error);
/* A StringName that lasts as long as the content. It is empty for zero. */
value name_of_id(content *loaded, uint64_t id);
value name_of_attribute(content *loaded, gas_attribute attribute);
value name_of_tag(content *loaded, gas_tag tag);
/* An Array of all of one kind. TAGS_KIND is the tags. */
#define TAGS_KIND GAS_KIND_COUNT
value names_of_kind(content *loaded, gas_kind kind);
void forget_names(content *loaded);

#endif
