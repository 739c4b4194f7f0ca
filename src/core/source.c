#include "core/source.h"

#include "core/paths.h"

#include <gaskit/tags.h>

#include <errno.h>
#include <stdio.h>
#include <string.h>

static bool refuse(gasi_problems *problems, const char *name, gas_status status, const char *why) {
    gasi_report(problems, (gas_problem){.status = status, .file = name}, "%s", why);
    return false;
}

static bool too_large(gasi_problems *problems, const char *name) {
    return refuse(problems, name, GAS_ERROR_LIMIT, "the file is past the limit of 256 MB");
}

/* A pipe has no size, so the buffer may have to grow. */
static bool read_stream(gasi_arena *arena, FILE *file, const char *path, gasi_slice *bytes,
                        gasi_problems *problems) {
    size_t capacity = 4096;
    if (fseek(file, 0, SEEK_END) == 0) {
        const long size = ftell(file);
        if (fseek(file, 0, SEEK_SET) != 0 || (ungetc(fgetc(file), file) == EOF && ferror(file)))
            return refuse(problems, path, GAS_ERROR_FILE, strerror(errno));
        if (size > (long)GAS_MAX_FILE_BYTES) return too_large(problems, path);
        if (size > 0) capacity = (size_t)size + 1;
    }
    *bytes = (gasi_slice){"", 0};
    for (;; capacity = capacity > GAS_MAX_FILE_BYTES / 4 ? GAS_MAX_FILE_BYTES + 1 : capacity * 4) {
        char *buffer = gasi_arena_take(arena, capacity);
        if (!buffer) return refuse(problems, path, GAS_ERROR_NO_MEMORY, "out of memory");
        memcpy(buffer, bytes->text, bytes->length);
        bytes->text = buffer;
        bytes->length += fread(buffer + bytes->length, 1, capacity - bytes->length, file);
        if (ferror(file)) return refuse(problems, path, GAS_ERROR_FILE, strerror(errno));
        if (bytes->length > GAS_MAX_FILE_BYTES) return too_large(problems, path);
        if (bytes->length < capacity) return true;
    }
}

bool gasi_read_file(gasi_arena *arena, const char *path, gasi_slice *bytes,
                    gasi_problems *problems) {
    FILE *file = gasi_open_file(path, "rb");
    if (!file) return refuse(problems, path, GAS_ERROR_FILE, strerror(errno));
    const bool read = read_stream(arena, file, path, bytes, problems);
    (void)fclose(file);
    return read;
}

static size_t put_utf8(char *out, uint32_t code) {
    static const unsigned char LEADS[] = {0, 0, 0xC0, 0xE0, 0xF0};
    const size_t length = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    for (size_t i = length - 1; i > 0; i--, code >>= 6)
        out[i] = (char)(0x80 | (code & 0x3F));
    out[0] = (char)(LEADS[length] | code);
    return length;
}

/* Returns the length, or SIZE_MAX if the text is cut short or has half a surrogate pair. */
static size_t from_utf16(char *out, const unsigned char *in, size_t size) {
    const size_t high = in[0] == 0xFF;
    size_t length = 0;
    if (size % 2) return SIZE_MAX;
    for (size_t i = 2; i < size; i += 2) {
        uint32_t code = (uint32_t)in[i + high] << 8 | in[i + 1 - high];
        if (code >= 0xD800 && code <= 0xDFFF) {
            i += 2;
            if (code > 0xDBFF || i == size) return SIZE_MAX;
            const uint32_t low = (uint32_t)in[i + high] << 8 | in[i + 1 - high];
            if (low < 0xDC00 || low > 0xDFFF) return SIZE_MAX;
            code = 0x10000 + ((code - 0xD800) << 10) + (low - 0xDC00);
        }
        length += put_utf8(out + length, code);
    }
    return length;
}

/* In place. Joined files have marks at the start of later lines too, and a file converted twice
 * has \r\r\n. */
static size_t tidy_lines(char *text, size_t length) {
    size_t kept = 0;
    for (size_t i = 0; i < length; i++) {
        const bool line_start = !kept || text[kept - 1] == '\n';
        if (line_start && length - i >= 3 && memcmp(text + i, "\xEF\xBB\xBF", 3) == 0) {
            i += 2;
        } else if (text[i] == '\r') {
            if (length - i >= 3 && memcmp(text + i, "\r\r\n", 3) == 0) i++;
            if (i + 1 < length && text[i + 1] == '\n') i++;
            text[kept++] = '\n';
        } else {
            text[kept++] = text[i];
        }
    }
    const char dos_end_of_file = 0x1A;
    return kept && text[kept - 1] == dos_end_of_file ? kept - 1 : kept;
}

bool gasi_decode_text(gasi_arena *arena, gasi_slice bytes, const char *name, gasi_slice *text,
                      gasi_problems *problems) {
    if (bytes.length > GAS_MAX_FILE_BYTES) return too_large(problems, name);
    const bool utf16 = bytes.length >= 2 && (memcmp(bytes.text, "\xFF\xFE", 2) == 0 ||
                                             memcmp(bytes.text, "\xFE\xFF", 2) == 0);
    char *out = gasi_arena_take(arena, bytes.length + (utf16 ? bytes.length / 2 : 0) + 1);
    if (!out) return refuse(problems, name, GAS_ERROR_NO_MEMORY, "out of memory");
    size_t length = bytes.length;
    if (utf16)
        length = from_utf16(out, (const unsigned char *)bytes.text, bytes.length);
    else if (length)
        memcpy(out, bytes.text, length);
    if (length == SIZE_MAX)
        return refuse(problems, name, GAS_ERROR_SYNTAX, "its UTF-16 is damaged or cut short");
    if (memchr(out, 0, length))
        return refuse(problems, name, GAS_ERROR_SYNTAX,
                      "it holds zero bytes, so it is binary, UTF-32, or UTF-16 with no byte order "
                      "mark; save it as UTF-8");
    length = tidy_lines(out, length);
    out[length] = '\0';
    *text = (gasi_slice){out, length};
    return true;
}
