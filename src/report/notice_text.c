/* A notice as a line of a log, and as JSON. Both follow its row in GAS_NOTICE_TABLE.
 *
 * A row's text is a pattern:
 *
 *     {field}    The field, as write_field has it.
 *     {?field}   Nothing. It only asks whether the notice has the field.
 *     [a|b|c]    The first of these whose fields the notice all has, or else nothing.
 *
 * A notice has a handle or a reason that is not zero, and a number that is above zero. Brackets do
 * not nest, and only the pattern is read for these marks, never a name. */
#include "report/notice_text.h"

#include "core/json_writer.h"
#include "sequence/variables.h"

#include <gaskit/cameras.h>
#include <gaskit/hits.h>

#include <inttypes.h>

static const char *word_at(gasi_texts words, uint32_t place) {
    return place < words.count ? words.items[place] : NULL;
}

gasi_reason_text gasi_reason_of(const gas_notice *notice) {
    const gasi_notice_row *row = gasi_checked_row_of(notice->kind);
    gasi_reason_text reason;
    gasi_writer writer = gasi_writer_on(reason.text, sizeof reason.text);
    const char *word = word_at(row->reason_words, notice->reason);
    if (row->reason == GASI_REASON_EFFECT_REFUSAL)
        word = gas_effect_refusal_name((gas_effect_refusal)notice->reason);
    else if (row->reason == GASI_REASON_END_REASON)
        word = gas_end_reason_name((gas_end_reason)notice->reason);
    else if (row->reason == GASI_REASON_REFUSAL_BITS)
        gas_refusals_text(notice->reason, reason.text, sizeof reason.text);
    if (word) gasi_write(&writer, "%s", word);
    return reason;
}

/* The prediction that a verdict is about. Any other notice gives itself. */
static gas_notice original_of(const gas_notice *notice) {
    gas_notice original = *notice;
    if (gasi_checked_row_of(notice->kind)->holds & GASI_HOLDS_ABOUT) original.kind = notice->about;
    return original;
}

/* ---- Fields. Each of these says whether the notice has the one that it writes. ---- */

typedef struct line {
    gasi_writer *writer;
    gas_world *world;
    const gas_notice *notice;
} line;

static void write_notice(const line *to);

static bool write_word(const line *to, const char *word) {
    gasi_write(to->writer, "%s", word);
    return *word;
}

static bool write_actor(const line *to, gas_actor actor, const char *otherwise) {
    if (actor.id)
        gasi_write_actor(to->writer, to->world, actor);
    else
        write_word(to, otherwise);
    return actor.id;
}

static bool write_number(const line *to, const char *sign, double number) {
    gasi_write(to->writer, "%s%s", number > 0 ? sign : "", GASI_NUMBER(number));
    return number > 0;
}

static bool write_seconds(const line *to) {
    gasi_write(to->writer, "%s s", gasi_format_number(to->notice->value, 6).text);
    return to->notice->value > 0;
}

static bool write_reason(const line *to) {
    write_word(to, gasi_reason_of(to->notice).text);
    return to->notice->reason;
}

static bool write_position(const line *to) {
    gasi_write_variant(to->writer, to->world,
                       &(gas_variant){GAS_TYPE_VECTOR, .vector = to->notice->position});
    return true;
}

/* On one line, whatever it holds. */
static bool write_text(const line *to) {
    const char *text = to->notice->text;
    for (const char *c = text; c && *c; c++)
        gasi_write(to->writer, "%c", (unsigned char)*c < ' ' ? ' ' : *c);
    return text && *text;
}

static bool write_wire(const line *to) {
    const gas_wire wire = gas_read_wire(to->world->defs, to->notice);
    gasi_write(to->writer, "%s%s%s -> %s.%s", *wire.from ? wire.from : "...",
               *wire.output ? "." : "", wire.output, wire.to, wire.input);
    return true;
}

static bool write_camera_mode(const line *to) {
    if (to->notice->value == GAS_CAMERA_GROUP) return write_word(to, "group");
    return write_word(to, to->notice->value == GAS_CAMERA_FOLLOW ? "follow" : "its default");
}

static bool write_part(const line *to) {
    const gas_defs *defs = to->world->defs;
    for (size_t i = 0; i < GASI_MODULE_COUNT; i++) {
        const gasi_module *module = defs->modules[i];
        const char *name = module->name_part ? module->name_part(defs, to->notice) : NULL;
        if (name) return write_word(to, name);
    }
    return false;
}

const char *gasi_name_of_team(const gas_defs *defs, gas_team team) {
    for (size_t i = 0; team.id && i < gas_defs_count(defs, GAS_KIND_TEAM); i++) {
        const char *name = gas_name(defs, gas_defs_at(defs, GAS_KIND_TEAM, i));
        if (gas_team_named(name).id == team.id) return name;
    }
    return "";
}

static bool write_team(const line *to) {
    const double id = to->notice->value;
    return id >= 1 && id <= UINT32_MAX &&
           write_word(to, gasi_name_of_team(to->world->defs, (gas_team){(uint32_t)id}));
}

static bool write_about(const line *to) {
    const gas_notice original = original_of(to->notice);
    if (gasi_checked_row_of(original.kind)->holds & GASI_HOLDS_ABOUT) return false;
    write_notice(&(line){to->writer, to->world, &original});
    return true;
}

static bool is(gasi_slice field, const char *name) {
    return gasi_slices_equal(field, (gasi_slice){name, strlen(name)});
}

static bool write_field(const line *to, gasi_slice field) {
    const gas_defs *defs = to->world->defs;
    const gas_notice *notice = to->notice;
    if (is(field, "actor")) return write_actor(to, notice->actor, "the level");
    if (is(field, "source")) return write_actor(to, notice->source, "");
    /* The source, unless that is the actor itself. */
    if (is(field, "other"))
        return notice->source.id != notice->actor.id && write_actor(to, notice->source, "");
    if (is(field, "tag")) return write_word(to, gas_tag_name(defs->tags, notice->tag));
    if (is(field, "effect")) return write_word(to, gas_name(defs, notice->effect.id));
    if (is(field, "ability")) return write_word(to, gas_name(defs, notice->ability.id));
    if (is(field, "attribute")) return write_word(to, gas_attribute_name(defs, notice->attribute));
    /* Of any other definition in the first union, and of its part that `value` is the number of. */
    if (is(field, "name")) return write_word(to, gas_name(defs, notice->label.id));
    if (is(field, "part")) return write_part(to);
    if (is(field, "old_value")) return write_number(to, "", notice->old_value);
    if (is(field, "value")) return write_number(to, "", notice->value);
    if (is(field, "amount")) return write_number(to, "", notice->amount);
    if (is(field, "+amount")) return write_number(to, "+", notice->amount);
    /* These three read `value`. */
    if (is(field, "seconds")) return write_seconds(to);
    if (is(field, "camera_mode")) return write_camera_mode(to);
    if (is(field, "team")) return write_team(to);
    if (is(field, "reason")) return write_reason(to);
    if (is(field, "position")) return write_position(to);
    if (is(field, "text")) return write_text(to);
    if (is(field, "wire")) return write_wire(to);
    if (is(field, "about")) return write_about(to);
    /* A slip in a row shows, and a test looks for it. */
    gasi_write(to->writer, "{%.*s}", GASI_SHOW(field));
    return true;
}

/* ---- Patterns ---- */

static void take_back(gasi_writer *writer, size_t length) {
    if (length < writer->size) writer->buffer[length] = '\0';
    writer->length = length;
}

/* Writes up to the next bracket or bar, and gives that place. Sets `lacks_field` if the notice
 * lacks one on the way. */
static const char *write_stretch(const line *to, const char *pattern, bool *lacks_field) {
    for (;;) {
        const size_t plain = strcspn(pattern, "{[|]");
        if (plain) gasi_write(to->writer, "%.*s", (int)plain, pattern);
        pattern += plain;
        if (*pattern != '{') return pattern;

        const bool only_asks = pattern[1] == '?';
        const char *name = pattern + 1 + only_asks;
        const gasi_slice field = {name, strcspn(name, "}")};
        const size_t start = to->writer->length;
        if (!write_field(to, field)) *lacks_field = true;
        if (only_asks) take_back(to->writer, start);
        pattern = name + field.length + 1;
    }
}

/* `pattern` is at an opening bracket. Gives what follows the closing one. */
static const char *write_choice(const line *to, const char *pattern) {
    const size_t start = to->writer->length;
    do {
        bool lacks_field = false;
        pattern = write_stretch(to, pattern + 1, &lacks_field);
        if (!lacks_field) break;
        take_back(to->writer, start);
    } while (*pattern == '|');
    return strchr(pattern, ']') + 1;
}

static void write_notice(const line *to) {
    const gasi_notice_row *row = gasi_checked_row_of(to->notice->kind);
    const char *pattern = word_at(row->texts, to->notice->reason);
    if (!pattern) pattern = row->text;
    bool lacks_field = false; /* Outside brackets, that changes nothing. */
    pattern = write_stretch(to, pattern, &lacks_field);
    while (*pattern)
        pattern = write_stretch(to, write_choice(to, pattern), &lacks_field);
}

size_t gas_notice_text(gas_world *world, const gas_notice *notice, char *buffer, size_t size) {
    gasi_writer writer = gasi_writer_on(buffer, size);
    if (!world || !gasi_use_pointer(world, notice, "the notice")) return 0;
    write_notice(&(line){&writer, world, notice});
    return writer.length;
}

/* ---- JSON ---- */

static void put_name(gasi_json_writer *json, const char *key, const char *name) {
    if (name && *name) gasi_json_string(json, key, name);
}

static void put_hit(gasi_json_writer *json, const gas_defs *defs, const gas_hit *hit) {
    gasi_json_real(json, "asked", hit->asked);
    gasi_json_real(json, "absorbed", hit->absorbed);
    gasi_json_real(json, "excess", hit->excess);
    gasi_json_bool(json, "secondary", hit->secondary);
    gasi_json_open_array(json, "tags");
    for (size_t i = 0; hit->tags && i < hit->tags->count; i++)
        gasi_json_string(json, NULL, gas_tag_name(defs->tags, gas_tags_at(hit->tags, i)));
    gasi_json_close_array(json);
}

static void put_members(gasi_json_writer *json, gas_world *world, const gas_notice *notice) {
    const gas_defs *defs = world->defs;
    const gasi_notice_row *row = gasi_checked_row_of(notice->kind);
    put_name(json, "actor", gasi_hosts_name_for(world, notice->actor));
    put_name(json, "source", gasi_hosts_name_for(world, notice->source));
    put_name(json, "tag", gas_tag_name(defs->tags, notice->tag));
    put_name(json, "effect", gas_name(defs, notice->effect.id));
    put_name(json, "ability", gas_name(defs, notice->ability.id));
    if (row->holds & GASI_HOLDS_ATTRIBUTE)
        put_name(json, "attribute", gas_attribute_name(defs, notice->attribute));
    const gasi_def *def = gasi_any_def(defs, notice->label.id);
    if (def && row->holds & GASI_HOLDS_DEFINITION)
        put_name(json, gas_kind_name(def->kind), def->name);

    if (row->json & GASI_HOLDS_OLD_VALUE) gasi_json_real(json, "old_value", notice->old_value);
    if (row->json & GASI_HOLDS_VALUE) gasi_json_real(json, "value", notice->value);
    if (row->json & GASI_HOLDS_AMOUNT) gasi_json_real(json, "amount", notice->amount);
    if (notice->effect.id || notice->ability.id) gasi_json_real(json, "level", notice->level);
    put_name(json, "reason", gasi_reason_of(notice).text);
    if (row->reason_flag) gasi_json_bool(json, row->reason_flag, notice->reason);
    if (row->holds & GASI_HOLDS_HIT && notice->hit) put_hit(json, defs, notice->hit);
    if (notice->kind == GAS_NOTICE_EXECUTED || notice->kind == GAS_NOTICE_EFFECT_REFUSED)
        put_name(json, "formula", notice->text);
}

size_t gas_notice_json(gas_world *world, const gas_notice *notice, char *buffer, size_t size) {
    gasi_writer writer = gasi_writer_on(buffer, size);
    if (!world || !gasi_use_pointer(world, notice, "the notice")) return 0;
    const gas_notice original = original_of(notice);
    char text[GASI_LONGEST_LINE];
    gasi_json_writer json = {.writer = &writer};
    gasi_json_open_object(&json, NULL);
    gasi_json_real(&json, "time", gas_to_seconds(notice->time));
    gasi_json_string(&json, "kind", gas_notice_kind_name(notice->kind));
    if (original.kind != notice->kind)
        gasi_json_string(&json, "about", gas_notice_kind_name(original.kind));
    if (notice->predicted) gasi_json_bool(&json, "predicted", true);
    put_members(&json, world, &original);

    gasi_writer key = gasi_writer_on(text, sizeof text);
    gasi_write(&key, "%016" PRIx64, notice->key);
    gasi_json_string(&json, "key", text);
    gas_notice_text(world, notice, text, sizeof text);
    gasi_json_string(&json, "text", text);
    gasi_json_close_object(&json);
    return writer.length;
}
