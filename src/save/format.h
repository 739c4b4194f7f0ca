/* The frame and the codes of a save or a replay. docs/save-format.md has every byte. What is here
 * must never change meaning: add codes, or raise the version and keep reading the old one. */
#ifndef GASI_SAVE_FORMAT_H
#define GASI_SAVE_FORMAT_H

#include "core/text.h"
#include "save/shortcuts.h"

enum { GASI_FORMAT_VERSION = 1, GASI_HEADER_BYTES = 28, GASI_CHECKSUM_BYTES = 4 };

typedef enum gasi_save_kind {
    GASI_WORLD_SAVE = 'W',
    GASI_ACTOR_SAVE = 'A',
    GASI_REPLAY_SAVE = 'R'
} gasi_save_kind;

typedef enum gasi_code {
    GASI_CODE_BOOL = 'b',
    GASI_CODE_INT = 'i',
    GASI_CODE_UINT = 'u',
    GASI_CODE_FLOAT = 'f',
    GASI_CODE_DOUBLE = 'd',
    GASI_CODE_TIME = 't',
    GASI_CODE_BYTES = 'x',
    GASI_CODE_TAG = 'g',
    GASI_CODE_DEFINITION = 'n',
    GASI_CODE_SYMBOL = 's',
    GASI_CODE_ACTOR = 'a',
    GASI_CODE_INSTANCE = 'h',
    GASI_CODE_CLOCK = 'c',
    GASI_CODE_TIMER = 'w',
    GASI_CODE_ROWS = 'r',
    GASI_CODE_BOX = 'o',
    GASI_CODE_RECORDS = 'R' /* Only of an actor's list. */
} gasi_code;

/* A name that starts with this is the outline of the definition that is named just before it. */
#define GASI_OUTLINE_MARK "\n"

/* How an actor's own save names actors. */
enum { GASI_NOBODY, GASI_ITSELF, GASI_GONE, GASI_BY_KEY, GASI_GONE_AS, GASI_BY_PLACE };

/* Stands for GAS_NOT_FOUND, which must not load as the zero that a filter reads as "all". */
#define GASI_NOT_FOUND_NAME "\"not found\""

/* No actor starts with this, since it is no shape's number. */
enum { GASI_ITEMS_FOLLOW = 0 };

/* The latest that a save may have, of an actor's clock and of a timer. */
#define GASI_LATEST_READING (2 * GAS_TIME_MAX)
#define GASI_LATEST_TIMER (4 * GAS_TIME_MAX)

gasi_code gasi_code_of(const gasi_field *field);

/* Writes the header and the checksum around a body that is already in place. */
void gasi_seal(unsigned char *bytes, size_t size, gasi_save_kind kind, uint64_t fingerprint);
/* The size that a header gives, unchecked. */
uint64_t gasi_sealed_size(const unsigned char *bytes);
/* Checks both, and gives the body. */
gas_status gasi_unseal(const unsigned char *bytes, size_t size, gasi_save_kind kind,
                       gasi_slice *body, uint64_t *fingerprint, gas_error *error);

#endif
