/* Definitions in files that extend others. The freeze merges them; see schema/inherit.h. */
#ifndef GASI_CONTENT_HEIRS_H
#define GASI_CONTENT_HEIRS_H

#include "content/reader.h"

/* The paths of the keys that a map spells out, for `gives`. NULL when out of memory. */
const char *gasi_list_given_keys(gasi_reading *reading, const gasi_keys *keys,
                                 const gasi_yaml *map);
/* Whether the map has what a problem's path leads to, so that its base does not supply that. */
bool gasi_gives_path(const gasi_keys *keys, const gasi_yaml *map, const char *path);
/* An entry's place in a merged list is not its place in any file. So this writes a path such as
 * "cost[1]" as "cost.Mana", and any other as it is. `desc` is the merged descriptor. */
void gasi_write_path_by_names(gasi_writer *writer, const gasi_keys *keys, const void *desc,
                              const char *path);

#endif
