#include "save/format.h"

#include "core/problems.h"
#include "save/checksum.h"

#include <gaskit/saves.h>

/* As in PNG, the first byte and the line ends show up a transfer that took the file for text. */
static const unsigned char MAGIC[] = {0x89, 'G', 'A', 'S', '\r', '\n', 0x1A, '\n'};

enum { VERSION_AT = 8, KIND_AT = 10, SIZE_AT = 12, FINGERPRINT_AT = 20 };

gasi_code gasi_code_of(const gasi_field *field) {
    static const char CODES[] = {
        [GAS_FIELD_BYTES] = GASI_CODE_BYTES,    [GAS_FIELD_BOOL] = GASI_CODE_BOOL,
        [GAS_FIELD_INT] = GASI_CODE_INT,        [GAS_FIELD_UINT] = GASI_CODE_UINT,
        [GAS_FIELD_FLOAT] = GASI_CODE_DOUBLE,   [GAS_FIELD_TIME] = GASI_CODE_TIME,
        [GAS_FIELD_TAG] = GASI_CODE_TAG,        [GAS_FIELD_DEFINITION] = GASI_CODE_DEFINITION,
        [GAS_FIELD_ACTOR] = GASI_CODE_ACTOR,    [GAS_FIELD_INSTANCE] = GASI_CODE_INSTANCE,
        [GASI_FIELD_ID] = GASI_CODE_DEFINITION, [GASI_FIELD_TAG_ID] = GASI_CODE_TAG,
        [GASI_FIELD_SYMBOL] = GASI_CODE_SYMBOL, [GASI_FIELD_LOCAL] = GASI_CODE_UINT,
        [GASI_FIELD_CLOCK] = GASI_CODE_CLOCK,   [GASI_FIELD_TIMER] = GASI_CODE_TIMER,
        [GASI_FIELD_ROWS] = GASI_CODE_ROWS,     [GASI_FIELD_BOX] = GASI_CODE_BOX};
    if (field->type == GAS_FIELD_FLOAT && field->size == sizeof(float)) return GASI_CODE_FLOAT;
    return (gasi_code)CODES[field->type];
}

void gasi_seal(unsigned char *bytes, size_t size, gasi_save_kind kind, uint64_t fingerprint) {
    memcpy(bytes, MAGIC, sizeof MAGIC);
    gasi_put_fixed(bytes + VERSION_AT, 2, GASI_FORMAT_VERSION);
    gasi_put_fixed(bytes + KIND_AT, 2, kind);
    gasi_put_fixed(bytes + SIZE_AT, 8, size);
    gasi_put_fixed(bytes + FINGERPRINT_AT, 8, fingerprint);
    const size_t checked = size - GASI_CHECKSUM_BYTES;
    gasi_put_fixed(bytes + checked, GASI_CHECKSUM_BYTES, gasi_checksum(bytes, checked));
}

uint64_t gasi_sealed_size(const unsigned char *bytes) {
    return gasi_get_fixed(bytes + SIZE_AT, 8);
}

static const char *kind_text(uint64_t kind) {
    return kind == GASI_WORLD_SAVE    ? "a world's save"
           : kind == GASI_ACTOR_SAVE  ? "an actor's save"
           : kind == GASI_REPLAY_SAVE ? "a replay"
                                      : "something that only a newer gaskit reads";
}

static const char *fault_of_frame(const unsigned char *bytes, size_t size) {
    if (!size) return "it is empty";
    if (memcmp(bytes, MAGIC, size < sizeof MAGIC ? size : sizeof MAGIC) != 0) {
        for (size_t at = 1; at <= 3 && at + 3 <= size; at++)
            if (memcmp(bytes + at, MAGIC + 1, 3) == 0)
                return "it has been converted as text; copy it in binary mode";
        return "it is not a gaskit save or replay";
    }
    if (size < GASI_HEADER_BYTES + GASI_CHECKSUM_BYTES || size < gasi_sealed_size(bytes))
        return "it has been cut short";
    if (size > gasi_sealed_size(bytes)) return "it has other bytes after its end";
    const size_t checked = size - GASI_CHECKSUM_BYTES;
    return gasi_checksum(bytes, checked) == gasi_get_fixed(bytes + checked, GASI_CHECKSUM_BYTES)
               ? NULL
               : "it is damaged: its checksum is wrong";
}

gas_status gasi_unseal(const unsigned char *bytes, size_t size, gasi_save_kind kind,
                       gasi_slice *body, uint64_t *fingerprint, gas_error *error) {
    const char *what = kind == GASI_REPLAY_SAVE ? "replay" : "save";
    if (size && !bytes) return gasi_set_error(error, GAS_ERROR_NULL, "the %s is null", what);
    if (size > GAS_MAX_FILE_BYTES)
        return gasi_set_error(error, GAS_ERROR_LIMIT, "the %s is past the limit of 256 MB", what);
    const char *fault = fault_of_frame(bytes, size);
    if (fault)
        return gasi_set_error(error, GAS_ERROR_BAD_SAVE, "the %s cannot be read: %s", what, fault);
    const uint64_t version = gasi_get_fixed(bytes + VERSION_AT, 2);
    if (version != GASI_FORMAT_VERSION)
        return gasi_set_error(
            error, GAS_ERROR_BAD_SAVE,
            "the %s is of format %u, and this gaskit reads up to %d; update the game", what,
            (unsigned)version, GASI_FORMAT_VERSION);
    if (gasi_get_fixed(bytes + KIND_AT, 2) != kind)
        return gasi_set_error(error, GAS_ERROR_BAD_SAVE, "this is %s, not %s",
                              kind_text(gasi_get_fixed(bytes + KIND_AT, 2)), kind_text(kind));
    *fingerprint = gasi_get_fixed(bytes + FINGERPRINT_AT, 8);
    *body = (gasi_slice){(const char *)bytes + GASI_HEADER_BYTES,
                         size - GASI_HEADER_BYTES - GASI_CHECKSUM_BYTES};
    return GAS_OK;
}
