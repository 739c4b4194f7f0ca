/* Bytes, numbers, names and shapes. */
#include "save/encoder.h"

#include "world/outlines.h"

/* An array of more items than this is one step. */
enum { MOST_LOOSE_ITEMS = 16 };

/* It is never written to. */
static const gasi_met NOTHING_MET;

gasi_encoder gasi_start_encoding(const gas_world *world) {
    return (gasi_encoder){.place.world = world,
                          .memory.allocator = world->memory.allocator,
                          .met = (gasi_met *)&NOTHING_MET};
}

/* ---- Bytes ---- */

static size_t file_size(const gasi_encoder *encoder) {
    return GASI_HEADER_BYTES + 2 * GASI_LONGEST_NUMBER + encoder->names.bytes.count +
           encoder->shapes.bytes.count + encoder->data.count + GASI_CHECKSUM_BYTES;
}

/* Room for more of one of the file's three parts, or NULL. */
static unsigned char *grow(gasi_encoder *encoder, gasi_array *part, size_t size) {
    enum { AHEAD = 1024 };
    const size_t used = file_size(encoder);
    encoder->data_room = 0;
    if (encoder->status) return NULL;
    if (used > GAS_MAX_FILE_BYTES || size > GAS_MAX_FILE_BYTES - used) {
        encoder->status = GAS_ERROR_LIMIT;
        return NULL;
    }
    if (part->count + size >= part->capacity &&
        !gasi_array_reserve(&encoder->memory, part, part->count + size + size / 4 + AHEAD, 1)) {
        encoder->status = GAS_ERROR_NO_MEMORY;
        return NULL;
    }
    const size_t allowed =
        encoder->data.count + (GAS_MAX_FILE_BYTES - used) - (part == &encoder->data ? 0 : size);
    encoder->data_room = allowed < encoder->data.capacity ? allowed : encoder->data.capacity;
    return (unsigned char *)part->items + part->count;
}

unsigned char *gasi_grow_data(gasi_encoder *encoder, size_t size) {
    return grow(encoder, &encoder->data, size);
}

static void close_table(gasi_numbering *table, const unsigned char *end) {
    table->bytes.count = (size_t)(end - (unsigned char *)table->bytes.items);
    table->count++;
}

void gasi_put_bytes(gasi_encoder *encoder, const void *bytes, size_t size) {
    unsigned char *out = size ? gasi_grow_data(encoder, size) : NULL;
    if (out) gasi_close_data(encoder, (unsigned char *)memcpy(out, bytes, size) + size);
}

void gasi_put_number(gasi_encoder *encoder, uint64_t number) {
    unsigned char *out = gasi_open_data(encoder, GASI_LONGEST_NUMBER);
    if (out) encoder->data.count += (size_t)(gasi_write_leb128(out, number) - out);
}

void gasi_put_signed(gasi_encoder *encoder, int64_t number) {
    gasi_put_number(encoder, gasi_zigzag(number));
}

/* ---- What has been met ---- */

static void *allocate_zeroed(gasi_encoder *encoder, size_t size) {
    void *block = encoder->status ? NULL : gasi_allocate_zeroed(&encoder->memory, size);
    if (!block && !encoder->status) encoder->status = GAS_ERROR_NO_MEMORY;
    return block;
}

static void free_met(gasi_encoder *encoder, gasi_met *met, size_t mask) {
    if (met != &NOTHING_MET) gasi_release(&encoder->memory, met, (mask + 1) * sizeof *met);
}

static void remember(gasi_encoder *encoder, gasi_met met) {
    if (2 * encoder->met_count >= encoder->met_mask) {
        gasi_met *const old = encoder->met;
        const size_t old_mask = encoder->met_mask;
        const size_t count = old_mask ? 4 * (old_mask + 1) : 128;
        gasi_met *grown = allocate_zeroed(encoder, count * sizeof met);
        if (!grown) return;
        encoder->met = grown;
        encoder->met_mask = count - 1;
        for (size_t i = 0; i <= old_mask; i++)
            if (old[i].address) *gasi_find_met(encoder, old[i].address) = old[i];
        free_met(encoder, old, old_mask);
    }
    *gasi_find_met(encoder, met.address) = met;
    encoder->met_count++;
}

/* ---- Names ---- */

typedef struct text_entry {
    uint32_t hash;
    uint32_t number; /* From 1; 0 is a free entry. */
    uint32_t start;  /* Of its text, among the table's bytes. */
    uint32_t length;
} text_entry;

static text_entry *text_entry_at(const gasi_array *entries, size_t place) {
    return (text_entry *)entries->items + (place & (entries->count - 1));
}

static bool make_room_for_text(gasi_encoder *encoder) {
    gasi_array *entries = &encoder->by_text;
    if (4 * encoder->names.count < 3 * entries->count) return true;
    const size_t count = entries->count ? 4 * entries->count : 256;
    const gasi_array grown = {allocate_zeroed(encoder, count * sizeof(text_entry)), count, count};
    if (!grown.items) return false;
    for (size_t i = 0; i < entries->count; i++) {
        const text_entry *old = text_entry_at(entries, i);
        size_t place = old->hash;
        while (old->number && text_entry_at(&grown, place)->number)
            place++;
        if (old->number) *text_entry_at(&grown, place) = *old;
    }
    gasi_array_free(&encoder->memory, entries, sizeof(text_entry));
    *entries = grown;
    return true;
}

/* It only places the name in a table, so it may differ between platforms. */
static uint32_t hash_of_text(gasi_slice text) {
    const size_t WORD = sizeof(uint64_t);
    uint64_t hash = text.length;
    for (size_t i = 0; text.length < WORD && i < text.length; i++)
        hash = hash << 8 | (unsigned char)text.text[i];
    for (size_t end = text.length; text.length >= WORD && end; end -= end < WORD ? end : WORD)
        hash = gasi_mix(hash ^ gasi_read_bits(text.text + (end < WORD ? 0 : end - WORD), WORD));
    return (uint32_t)(hash * GASI_GOLDEN >> 32);
}

/* The text is in two parts. Gives where it starts among the table's bytes. */
static size_t add_name(gasi_encoder *encoder, gasi_slice start, gasi_slice rest) {
    const size_t length = start.length + rest.length;
    unsigned char *out = grow(encoder, &encoder->names.bytes, GASI_LONGEST_NUMBER + length);
    if (!out) return 0;
    out = gasi_write_leb128(out, length);
    if (start.length) memcpy(out, start.text, start.length);
    memcpy(out + start.length, rest.text, rest.length);
    close_table(&encoder->names, out + length);
    return encoder->names.bytes.count - length;
}

/* Names here keep their case, so the definitions' own map will not do. */
static uint32_t number_of_text(gasi_encoder *encoder, gasi_slice text) {
    if (!text.length || encoder->status || !make_room_for_text(encoder)) return 0;
    const uint32_t hash = hash_of_text(text);
    const char *table = encoder->names.bytes.items;
    text_entry *found;
    for (size_t place = hash; (found = text_entry_at(&encoder->by_text, place))->number; place++)
        if (found->hash == hash && found->length == text.length &&
            memcmp(table + found->start, text.text, text.length) == 0)
            return found->number;
    const size_t start = add_name(encoder, (gasi_slice){0}, text);
    if (encoder->status) return 0;
    *found =
        (text_entry){hash, (uint32_t)encoder->names.count, (uint32_t)start, (uint32_t)text.length};
    return found->number;
}

uint64_t gasi_meet_name(gasi_encoder *encoder, gasi_slice name) {
    if (!name.length) return 0;
    const gasi_met *met = gasi_find_met(encoder, name.text);
    if (met->address && met->length == name.length) return met->number;
    const bool is_new = !met->address;
    const uint32_t number = number_of_text(encoder, name);
    if (is_new) remember(encoder, (gasi_met){name.text, NULL, number, (uint32_t)name.length});
    return number;
}

/* Nothing refers to it, so it needs no entry. */
static void add_outline(gasi_encoder *encoder, const gasi_def *def) {
    gasi_arena arena = {.memory = &encoder->memory};
    const gasi_slice outline = gasi_make_outline(&arena, encoder->place.world->defs, def);
    if (!outline.text) encoder->status = GAS_ERROR_NO_MEMORY;
    if (outline.length) add_name(encoder, gasi_slice_of(GASI_OUTLINE_MARK), outline);
    gasi_arena_free(&arena);
}

uint64_t gasi_meet_def(gasi_encoder *encoder, const gasi_def *def) {
    char text[GAS_MAX_NAME_BYTES + 32];
    const gasi_slice parts[] = {
        gasi_slice_of(gas_kind_name(def->kind)), {":", 1}, gasi_slice_of(def->name)};
    size_t length = 0;
    for (size_t i = 0; i < GASI_COUNT(parts); length += parts[i++].length)
        memcpy(text + length, parts[i].text, parts[i].length);
    const size_t known = encoder->names.count;
    const uint32_t number = number_of_text(encoder, (gasi_slice){text, length});
    if (encoder->names.count > known && !encoder->without_outlines) add_outline(encoder, def);
    remember(encoder, (gasi_met){def, NULL, number, 0});
    return number;
}

void gasi_put_def(gasi_encoder *encoder, const gasi_def *def) {
    gasi_put_number(encoder, gasi_number_of_def(encoder, def));
}

/* ---- Shapes ---- */

static uint32_t items_in(const gasi_field *field) {
    return field->count ? field->count : 1;
}

/* A symbol may be named by the rest of its struct, which gasi_put_values does not have. */
static bool is_one_step(const gasi_field *field) {
    return items_in(field) > MOST_LOOSE_ITEMS && field->type != GASI_FIELD_SYMBOL;
}

static const gasi_shape *nested_shape(gasi_encoder *encoder, const gasi_field *field) {
    if (field->type < GASI_FIELD_ROWS) return NULL;
    return gasi_shape_of(encoder, gasi_nested(encoder->place.world, field));
}

static void write_shape(gasi_encoder *encoder, const gasi_layout *layout) {
    enum { NUMBERS_EACH = 5 };
    unsigned char *out = grow(encoder, &encoder->shapes.bytes,
                              (1 + (size_t)layout->count * NUMBERS_EACH) * GASI_LONGEST_NUMBER);
    if (!out) return;
    out = gasi_write_leb128(out, layout->count);
    for (size_t i = 0; i < layout->count; i++) {
        const gasi_field *field = &layout->fields[i];
        const gasi_code code = gasi_code_of(field);
        out = gasi_write_leb128(out, number_of_text(encoder, gasi_slice_of(field->name)));
        *out++ = (unsigned char)code;
        *out++ = (field->flags & GASI_DERIVED) != 0;
        out = gasi_write_leb128(out, items_in(field));
        if (code == GASI_CODE_BYTES) out = gasi_write_leb128(out, field->size);
        if (field->type >= GASI_FIELD_ROWS)
            out = gasi_write_leb128(out, nested_shape(encoder, field)->number);
    }
    close_table(&encoder->shapes, out);
    grow(encoder, &encoder->shapes.bytes, 0);
}

static gasi_put_step *add_steps(gasi_encoder *encoder, gasi_put_step *steps,
                                const gasi_field *field) {
    const uint32_t items = items_in(field);
    gasi_put_step step = {{0}, field->offset, items, field, nested_shape(encoder, field)};
    if (is_one_step(field)) {
        *steps = step;
        return steps + 1;
    }
    step.count = 1;
    if (!(encoder->alone && field->type == GAS_FIELD_ACTOR))
        step.shortcut = gasi_shortcut_for(field);
    for (uint32_t item = 0; item < items; item++, step.offset += field->size)
        *steps++ = step;
    return steps;
}

/* A shape comes after those that it holds. */
const gasi_shape *gasi_meet_layout(gasi_encoder *encoder, const gasi_layout *layout) {
    static const gasi_shape FAILED;
    size_t count = 0;
    for (size_t i = 0; i < layout->count; i++)
        count += is_one_step(&layout->fields[i]) ? 1 : items_in(&layout->fields[i]);
    /* The encoder may have been moved since it was started. */
    encoder->arena.memory = &encoder->memory;
    gasi_shape *shape = encoder->status ? NULL : gasi_arena_take(&encoder->arena, sizeof *shape);
    gasi_put_step *steps = shape ? gasi_arena_take(&encoder->arena, count * sizeof *steps) : NULL;
    if (!steps) {
        if (!encoder->status) encoder->status = GAS_ERROR_NO_MEMORY;
        return &FAILED;
    }
    gasi_put_step *end = steps;
    for (size_t i = 0; i < layout->count; i++)
        end = add_steps(encoder, end, &layout->fields[i]);
    write_shape(encoder, layout);
    *shape = (gasi_shape){encoder->shapes.count, layout->size, steps, end,
                          count * GASI_LONGEST_SHORTCUT};
    remember(encoder, (gasi_met){layout, shape, 0, 0});
    return shape;
}

const gasi_shape *gasi_put_shape(gasi_encoder *encoder, const gasi_layout *layout) {
    const gasi_shape *shape = gasi_shape_of(encoder, layout);
    gasi_put_number(encoder, shape->number);
    return shape;
}

/* ---- The file ---- */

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
    unsigned char counts[2][GASI_LONGEST_NUMBER];
    const size_t names = (size_t)(gasi_write_leb128(counts[0], encoder->names.count) - counts[0]);
    const size_t shapes = (size_t)(gasi_write_leb128(counts[1], encoder->shapes.count) - counts[1]);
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
    gasi_arena_free(&encoder->arena);
    free_met(encoder, encoder->met, encoder->met_mask);
    gasi_array_free(&encoder->memory, &encoder->by_text, sizeof(text_entry));
    gasi_array_free(&encoder->memory, &encoder->names.bytes, 1);
    gasi_array_free(&encoder->memory, &encoder->shapes.bytes, 1);
    gasi_array_free(&encoder->memory, &encoder->data, 1);
}

void gas_blob_free(gas_blob *blob) {
    if (!blob) return;
    gasi_memory memory = {blob->allocator, blob->size, 0};
    gasi_release(&memory, blob->data, blob->size);
    *blob = (gas_blob){0};
}
