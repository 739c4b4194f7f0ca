/* Bytes, numbers, names and shapes. */
#include "save/encoder.h"

#include "world/outlines.h"

enum { LONGEST_NUMBER = 10 };

typedef struct entry {
    uint64_t hash;
    uint32_t number; /* From 1; 0 is a free entry. */
    uint32_t end;    /* Of a name's text, among the table's bytes. */
} entry;

gasi_encoder gasi_start_encoding(const gas_world *world) {
    return (gasi_encoder){.place.world = world, .memory.allocator = world->memory.allocator};
}

static size_t file_size(const gasi_encoder *encoder) {
    return GASI_HEADER_BYTES + 2 * LONGEST_NUMBER + encoder->names.bytes.count +
           encoder->shapes.bytes.count + encoder->data.count + GASI_CHECKSUM_BYTES;
}

static void append(gasi_encoder *encoder, gasi_array *to, const void *bytes, size_t size) {
    if (encoder->status || !size) return;
    if (size > GAS_MAX_FILE_BYTES - file_size(encoder)) {
        encoder->status = GAS_ERROR_LIMIT;
    } else if (!gasi_array_reserve(&encoder->memory, to, to->count + size + 256, 1)) {
        encoder->status = GAS_ERROR_NO_MEMORY;
    } else {
        memcpy((char *)to->items + to->count, bytes, size);
        to->count += size;
    }
}

static size_t write_number(unsigned char *at, uint64_t number) {
    size_t size = 0;
    for (; number >= 0x80; number >>= 7)
        at[size++] = (unsigned char)(number | 0x80);
    at[size] = (unsigned char)number;
    return size + 1;
}

static void append_number(gasi_encoder *encoder, gasi_array *to, uint64_t number) {
    unsigned char bytes[LONGEST_NUMBER];
    append(encoder, to, bytes, write_number(bytes, number));
}

void gasi_put_bytes(gasi_encoder *encoder, const void *bytes, size_t size) {
    append(encoder, &encoder->data, bytes, size);
}

void gasi_put_number(gasi_encoder *encoder, uint64_t number) {
    append_number(encoder, &encoder->data, number);
}

void gasi_put_signed(gasi_encoder *encoder, int64_t number) {
    gasi_put_number(encoder, (uint64_t)number << 1 ^ (number < 0 ? UINT64_MAX : 0));
}

/* The first entry from `*place` on that is free, or has this hash. */
static entry *probe(const gasi_array *entries, uint64_t hash, size_t *place) {
    for (;; ++*place) {
        entry *at = (entry *)entries->items + (*place & (entries->count - 1));
        if (!at->number || at->hash == hash) return at;
    }
}

static bool make_room(gasi_encoder *encoder, gasi_numbering *table) {
    if (encoder->status || 2 * table->count < table->entries.count) return !encoder->status;
    const size_t count = table->entries.count ? 4 * table->entries.count : 256;
    const gasi_array grown = {gasi_allocate_zeroed(&encoder->memory, count * sizeof(entry)), count,
                              count};
    if (!grown.items) {
        encoder->status = GAS_ERROR_NO_MEMORY;
        return false;
    }
    for (size_t i = 0; i < table->entries.count; i++) {
        const entry old = ((entry *)table->entries.items)[i];
        size_t place = (size_t)old.hash;
        while (old.number && probe(&grown, old.hash, &place)->number)
            place++;
        if (old.number) *probe(&grown, old.hash, &place) = old;
    }
    gasi_array_free(&encoder->memory, &table->entries, sizeof(entry));
    table->entries = grown;
    return true;
}

/* Names here keep their case, so the definitions' own map will not do. */
static uint64_t number_of_name(gasi_encoder *encoder, gasi_slice name) {
    gasi_numbering *table = &encoder->names;
    if (!name.length || !make_room(encoder, table)) return 0;
    uint64_t hash = 0;
    for (size_t i = 0; i < name.length; i++)
        hash = (hash ^ (unsigned char)name.text[i]) * 0x100000001B3U;
    hash = (gasi_mix(hash) >> 32) | (uint64_t)name.length << 32;
    entry *found;
    for (size_t place = (size_t)hash; (found = probe(&table->entries, hash, &place))->number;
         place++)
        if (memcmp((char *)table->bytes.items + found->end - name.length, name.text, name.length) ==
            0)
            return found->number;
    append_number(encoder, &table->bytes, name.length);
    append(encoder, &table->bytes, name.text, name.length);
    *found = (entry){hash, (uint32_t)++table->count, (uint32_t)table->bytes.count};
    return found->number;
}

void gasi_put_name(gasi_encoder *encoder, gasi_slice name) {
    gasi_put_number(encoder, number_of_name(encoder, name));
}

/* Nothing refers to it, so it needs no entry. */
static void add_outline(gasi_encoder *encoder, const gasi_def *def) {
    gasi_numbering *table = &encoder->names;
    gasi_arena arena = {.memory = &encoder->memory};
    const gasi_slice outline = gasi_make_outline(&arena, encoder->place.world->defs, def);
    if (!outline.text) encoder->status = GAS_ERROR_NO_MEMORY;
    if (outline.length) {
        append_number(encoder, &table->bytes, 1 + outline.length);
        append(encoder, &table->bytes, GASI_OUTLINE_MARK, 1);
        append(encoder, &table->bytes, outline.text, outline.length);
        table->count++;
    }
    gasi_arena_free(&arena);
}

void gasi_put_def(gasi_encoder *encoder, const gasi_def *def) {
    char text[GAS_MAX_NAME_BYTES + 32];
    const gasi_slice parts[] = {gasi_slice_of(def ? gas_kind_name(def->kind) : NULL),
                                {":", 1},
                                gasi_slice_of(def ? def->name : NULL)};
    size_t length = 0;
    for (size_t i = 0; def && i < GASI_COUNT(parts); length += parts[i++].length)
        memcpy(text + length, parts[i].text, parts[i].length);
    const size_t known = encoder->names.count;
    gasi_put_name(encoder, (gasi_slice){text, length});
    if (encoder->names.count > known && !encoder->without_outlines) add_outline(encoder, def);
}

static uint64_t number_of_shape(gasi_encoder *encoder, const gasi_layout *layout);

static void write_shape(gasi_encoder *encoder, const gasi_layout *layout) {
    gasi_array *bytes = &encoder->shapes.bytes;
    append_number(encoder, bytes, layout->count);
    for (size_t i = 0; i < layout->count; i++) {
        const gasi_field *field = &layout->fields[i];
        const unsigned char code = (unsigned char)gasi_code_of(field);
        append_number(encoder, bytes, number_of_name(encoder, gasi_slice_of(field->name)));
        append(encoder, bytes, &code, 1);
        append_number(encoder, bytes, (field->flags & GASI_DERIVED) != 0);
        append_number(encoder, bytes, field->count ? field->count : 1);
        if (code == GASI_CODE_BYTES) append_number(encoder, bytes, field->size);
        if (field->type >= GASI_FIELD_ROWS)
            append_number(encoder, bytes,
                          number_of_shape(encoder, gasi_nested(encoder->place.world, field)));
    }
}

/* A shape comes after those that it holds. */
static uint64_t number_of_shape(gasi_encoder *encoder, const gasi_layout *layout) {
    gasi_numbering *table = &encoder->shapes;
    const uint64_t hash = gasi_mix((uintptr_t)layout);
    if (!make_room(encoder, table)) return 0;
    const entry *found = probe(&table->entries, hash, &(size_t){(size_t)hash});
    if (found->number) return found->number;
    for (size_t i = 0; i < layout->count; i++)
        if (layout->fields[i].type >= GASI_FIELD_ROWS)
            number_of_shape(encoder, gasi_nested(encoder->place.world, &layout->fields[i]));
    write_shape(encoder, layout);
    if (!make_room(encoder, table)) return 0;
    *probe(&table->entries, hash, &(size_t){(size_t)hash}) =
        (entry){hash, (uint32_t)++table->count, 0};
    return table->count;
}

void gasi_put_shape(gasi_encoder *encoder, const gasi_layout *layout) {
    gasi_put_number(encoder, number_of_shape(encoder, layout));
}

static unsigned char *copy_in(unsigned char *at, const void *bytes, size_t size) {
    if (size) memcpy(at, bytes, size);
    return at + size;
}

gas_status gasi_finish_encoding(const gasi_encoder *encoder, gasi_save_kind kind, gas_blob *blob,
                                gas_error *error) {
    *blob = (gas_blob){0};
    if (encoder->status == GAS_ERROR_BAD_NUMBER)
        return gasi_set_error(error, encoder->status, "%s", encoder->flaw.message);
    if (encoder->status == GAS_ERROR_LIMIT)
        return gasi_set_error(error, GAS_ERROR_LIMIT, "the %s would be past the limit of 256 MB",
                              kind == GASI_REPLAY_SAVE ? "replay" : "save");
    unsigned char counts[2][LONGEST_NUMBER];
    const size_t names = write_number(counts[0], encoder->names.count);
    const size_t shapes = write_number(counts[1], encoder->shapes.count);
    const size_t size = file_size(encoder) - sizeof counts + names + shapes;
    gasi_memory memory = {.allocator = encoder->memory.allocator};
    unsigned char *bytes = encoder->status ? NULL : gasi_allocate(&memory, size);
    if (!bytes) return gasi_set_no_memory(error);
    unsigned char *at = copy_in(bytes + GASI_HEADER_BYTES, counts[0], names);
    at = copy_in(at, encoder->names.bytes.items, encoder->names.bytes.count);
    at = copy_in(at, counts[1], shapes);
    at = copy_in(at, encoder->shapes.bytes.items, encoder->shapes.bytes.count);
    copy_in(at, encoder->data.items, encoder->data.count);
    gasi_seal(bytes, size, kind, encoder->place.world->defs->fingerprint);
    *blob = (gas_blob){bytes, size, memory.allocator};
    return GAS_OK;
}

void gasi_free_encoder(gasi_encoder *encoder) {
    gasi_numbering *tables[] = {&encoder->names, &encoder->shapes};
    for (size_t i = 0; i < GASI_COUNT(tables); i++) {
        gasi_array_free(&encoder->memory, &tables[i]->entries, sizeof(entry));
        gasi_array_free(&encoder->memory, &tables[i]->bytes, 1);
    }
    gasi_array_free(&encoder->memory, &encoder->data, 1);
}

void gas_blob_free(gas_blob *blob) {
    if (!blob) return;
    gasi_memory memory = {blob->allocator, blob->size, 0};
    gasi_release(&memory, blob->data, blob->size);
    *blob = (gas_blob){0};
}
