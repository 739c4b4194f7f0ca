/* Reading text as people save it: UTF-8 with or without a mark, UTF-16 with one, any line ends. */
#ifndef GASI_SOURCE_H
#define GASI_SOURCE_H

#include "core/arena.h"
#include "core/problems.h"

/* Each reports its problem and returns false. Results live in the arena. */
bool gasi_read_file(gasi_arena *arena, const char *path, gasi_slice *bytes,
                    gasi_problems *problems);
/* Gives terminated text with \n line ends. It does not check that bytes are UTF-8, so that a
 * reader can forgive them in a comment. */
bool gasi_decode_text(gasi_arena *arena, gasi_slice bytes, const char *name, gasi_slice *text,
                      gasi_problems *problems);

#endif
