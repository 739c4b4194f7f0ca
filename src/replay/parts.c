#include "replay/parts.h"

#include "core/problems.h"
#include "save/format.h"

#include <gaskit/saves.h>

#include <errno.h>

enum { SMALLEST_PART = GASI_HEADER_BYTES + GASI_CHECKSUM_BYTES, LONGEST_READ = 1 << 20 };

/* As far as these first bytes of it can tell. A size that no part has is left for its reader to
 * complain of. */
static size_t size_of_part(const void *bytes, size_t count) {
    const uint64_t size = count < SMALLEST_PART ? 0 : gasi_sealed_size(bytes);
    return size < SMALLEST_PART || size > GAS_MAX_FILE_BYTES ? SMALLEST_PART : (size_t)size;
}

/* In steps, so that a false size takes no more memory than the file has bytes. */
static gas_status read_part(gasi_parts *parts, gasi_memory *memory, gas_error *error) {
    gasi_array *buffer = &parts->buffer;
    buffer->count = 0;
    while (!feof(parts->file) && buffer->count < size_of_part(buffer->items, buffer->count)) {
        const size_t missing = size_of_part(buffer->items, buffer->count) - buffer->count;
        const size_t step = missing < LONGEST_READ ? missing : LONGEST_READ;
        if (!gasi_array_reserve(memory, buffer, buffer->count + step, 1))
            return gasi_set_no_memory(error);
        buffer->count += fread((char *)buffer->items + buffer->count, 1, step, parts->file);
        if (ferror(parts->file))
            return gasi_set_error(error, GAS_ERROR_FILE, "the replay's file cannot be read: %s",
                                  strerror(errno));
    }
    parts->rest = (gasi_slice){buffer->items, buffer->count};
    return GAS_OK;
}

gas_status gasi_take_part(gasi_parts *parts, gasi_memory *memory, gasi_replay_part *part,
                          gas_error *error) {
    const gas_status status = parts->file ? read_part(parts, memory, error) : GAS_OK;
    if (status != GAS_OK) return status;
    const gasi_slice rest = parts->rest;
    const size_t size = size_of_part(rest.text, rest.length);
    if (size > rest.length) {
        *part = (gasi_replay_part){rest, true};
        parts->rest.length = 0;
        return GAS_OK;
    }
    *part = (gasi_replay_part){{rest.text, size}, false};
    parts->rest = (gasi_slice){rest.text + size, rest.length - size};
    return GAS_OK;
}

void gasi_free_parts(gasi_parts *parts, gasi_memory *memory) {
    if (parts->file) (void)fclose(parts->file);
    gasi_array_free(memory, &parts->buffer, 1);
}
