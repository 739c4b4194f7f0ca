/* A description is plain text, in which {formula} or {formula:style} stands for a number, and {{
 * and }} for braces.
 *
 * Nothing of it is kept from the freeze. It is compiled each time that it is filled in, so a
 * translation takes the same path. */
#include "interface/descriptions.h"

#include "abilities/defs.h"
#include "interface/figures.h"
#include "interface/quantities.h"

/* One pass over a text. */
typedef struct reading {
    gasi_linker *linker;
    const gasi_site *site;
    gasi_quantities quantities;
    gasi_writer writer;
    const char *decimal_mark;
} reading;

/* The first of `signs` that is in no quoted name, or else the terminator. */
static char *find_unquoted(char *at, const char *signs) {
    for (bool quoted = false; *at && (quoted || !strchr(signs, *at)); at++)
        if (*at == '"') quoted = !quoted;
    return at;
}

static double work_out(const gasi_subject *subject, const gasi_term *term) {
    const gasi_effect_def *effect = gasi_effect_within(subject->def);
    if (subject->def->kind == GAS_KIND_ABILITY)
        effect = ((const gasi_ability_def *)subject->def)->numbers_effect;
    gasi_application app;
    if (!gasi_imagine(&app, subject, effect ? effect : &GASI_NO_EFFECT)) return NAN;
    return gasi_shown_value(&app, term);
}

/* `field` is what was between two braces, and now has a terminator. */
static void read_field(reading *in, gasi_binder *binder, char *field) {
    gasi_compiler *compiler = &binder->compiler;
    gasi_figure_style style = {0};
    char *colon = find_unquoted(field, ":");
    if (*colon && !gasi_read_figure_style(gasi_slice_of(colon + 1), &style)) {
        gasi_refuse_formula(compiler, (gasi_slice){colon, 1}, GAS_ERROR_SYNTAX,
                            "'%.*s' is no style; after the colon write any of +, the decimals from "
                            "0 to %d, and %%, as in {slow:1%%}",
                            GASI_SHOW(gasi_slice_of(colon + 1)), GASI_MOST_DECIMALS);
        return;
    }
    *colon = '\0';
    if (!gasi_trim(gasi_slice_of(field)).length) {
        gasi_refuse_formula(compiler, (gasi_slice){field - 1, 1}, GAS_ERROR_SYNTAX,
                            "the braces have no formula; for the braces themselves, write {{}}");
        return;
    }
    gasi_term *term = gasi_parse_formula(compiler, field);
    if (term) gasi_check_term(compiler, term, GASI_NUMBER_TERM);
    gasi_count_terms(binder, compiler->terms);
    if (gasi_finish_operand(binder, term) && in->quantities.subject)
        gasi_write_figure(&in->writer, work_out(in->quantities.subject, term), style,
                          in->decimal_mark);
}

/* `brace` is one that is not doubled. Gives what follows its field, or NULL if the rest of the text
 * cannot be read. */
static char *read_braces(reading *in, gasi_binder binder, char *brace) {
    char *end = *brace == '{' ? find_unquoted(brace + 1, "{}") : NULL;
    if (!end || *end != '}') {
        gasi_refuse_formula(&binder.compiler, (gasi_slice){brace, 1}, GAS_ERROR_SYNTAX,
                            "this %c is never %s; for the brace itself, write %c%c", *brace,
                            end ? "closed" : "opened", *brace, *brace);
        return NULL;
    }
    *end = '\0';
    read_field(in, &binder, brace + 1);
    return binder.compiler.stopped ? NULL : end + 1;
}

static void read_text(reading *in, const char *given) {
    const size_t length = strlen(given);
    if (length > GAS_MAX_DESCRIPTION_BYTES) {
        gasi_link_error(in->linker, in->site, GAS_ERROR_LIMIT, "it is past the limit of %d bytes",
                        GAS_MAX_DESCRIPTION_BYTES);
        return;
    }
    /* Each formula is cut out of one copy, so a mistake's character counts from the text's start.
     */
    char *text = gasi_link_take(in->linker, length + 1, 1);
    if (!text) return;
    memcpy(text, given, length + 1);
    gasi_needs needs = {0};
    const gasi_setting setting = gasi_setting_of_description(&in->quantities, &needs);
    for (char *at = text; at && *at;) {
        char *brace = at + strcspn(at, "{}");
        const bool is_doubled = *brace && brace[1] == *brace;
        gasi_write(&in->writer, "%.*s", (int)(brace - at) + is_doubled, at);
        if (!*brace) return;
        at = is_doubled
                 ? brace + 2
                 : read_braces(in, gasi_binder_for(in->linker, in->site, &setting, text), brace);
    }
}

void gasi_check_descriptions(gasi_linker *linker) {
    gasi_arena arena = {.memory = &linker->defs->tags->memory};
    gasi_linker own = {linker->defs, .arena = &arena, .problems = linker->problems};
    gasi_def **all = linker->defs->all.items;
    for (size_t i = linker->defs->built_in; i < linker->defs->all.count; i++) {
        const gas_display_desc *display = gasi_display_of(all[i]);
        if (!display || !display->description) continue;
        own.def = all[i];
        reading in = {&own, GASI_AT(display->description), .quantities = {.def = all[i]}};
        read_text(&in, display->description);
        gasi_arena_reset(&arena);
    }
    gasi_arena_free(&arena);
}

/* ---- The game's calls ---- */

/* Nothing is captured or followed here, so the definitions are only read. */
static gas_status read_for_game(reading *in, const gas_defs *defs, gasi_memory *memory,
                                const char *text, gas_error *error) {
    gasi_arena arena = {.memory = memory};
    gasi_problems problems = {0};
    gasi_linker linker = {(gas_defs *)defs, (gasi_def *)in->quantities.def, .arena = &arena,
                          .problems = &problems};
    in->linker = &linker;
    read_text(in, text);
    in->linker = NULL;
    gasi_arena_free(&arena);
    const gas_status status = gasi_problems_end(&problems);
    if (status != GAS_OK && error) *error = problems.error;
    return status;
}

/* A font is never given a part of a character. */
static void cut_at_character(const gasi_writer *writer) {
    if (writer->length < writer->size || writer->size < 2) return;
    size_t start = writer->size - 2;
    while (start && ((unsigned char)writer->buffer[start] & 0xC0) == 0x80)
        start--;
    if (!gasi_utf8_length(gasi_slice_of(writer->buffer + start))) writer->buffer[start] = '\0';
}

static size_t describe(const gasi_subject *subject, gas_wording wording, char *buffer,
                       size_t size) {
    gas_world *world = subject->world;
    const char *text = wording.text ? wording.text : gasi_display_of(subject->def)->description;
    if (!text) return 0;
    reading in = {.site = GASI_BELOW(NULL, wording.text ? "translation" : "description"),
                  .quantities = {subject->def, subject},
                  .writer = gasi_writer_on(buffer, size),
                  .decimal_mark = wording.decimal_mark ? wording.decimal_mark : "."};
    gas_error error;
    if (read_for_game(&in, world->defs, &world->memory, text, &error) != GAS_OK) {
        gasi_fail_with(world, &error);
        return gasi_writer_on(buffer, size).length;
    }
    cut_at_character(&in.writer);
    return in.writer.length;
}

size_t gas_describe(gas_world *world, const gas_subject *given, const gas_wording *wording,
                    char *buffer, size_t size) {
    size_t length = gasi_writer_on(buffer, size).length;
    if (!world) return length;
    gasi_subject subject;
    if (gasi_use_subject(world, given, &subject))
        length = describe(&subject, *GASI_OR_ZEROED(gas_wording, wording), buffer, size);
    gasi_done_reading(world);
    return length;
}

gas_status gas_check_description(const gas_defs *defs, uint64_t id, const char *text,
                                 gas_error *error) {
    if (!gasi_defs_frozen(defs, error)) return defs ? GAS_ERROR_NOT_FROZEN : GAS_ERROR_NULL;
    if (!text) return gasi_set_error(error, GAS_ERROR_NULL, "the text is null");
    const gasi_def *def = gasi_any_def(defs, id);
    if (!gasi_display_of(def))
        return gasi_set_error(error, GAS_ERROR_INVALID,
                              "the handle is of no ability, effect, attribute or template here");
    gasi_memory memory = {.allocator = defs->tags->memory.allocator};
    reading in = {.site = GASI_BELOW(NULL, "translation"), .quantities = {.def = def}};
    return read_for_game(&in, defs, &memory, text, error);
}
