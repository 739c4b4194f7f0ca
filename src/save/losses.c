/* What a save has, and the content has no place for. */
#include "save/decoder.h"

void gasi_lose(gasi_decoder *decoder, unsigned flags, const char *format, ...) {
    const bool vital = flags & GASI_VITAL || decoder->brittle;
    const bool silent = decoder->muted || (flags & GASI_DERIVED && !decoder->brittle);
    decoder->loading.changed = true;
    if (vital ? decoder->doom.doomed : silent) return;
    char text[sizeof decoder->doom_text];
    gasi_writer writer = gasi_writer_on(vital ? decoder->doom_text : text, sizeof text);
    if (decoder->subject)
        gasi_write(&writer, "%s '%.*s': ", gas_kind_name(decoder->subject->kind),
                   GASI_SHOW(gasi_slice_of(decoder->subject->name)));
    va_list arguments;
    va_start(arguments, format);
    gasi_write_list(&writer, format, arguments);
    va_end(arguments);
    if (vital)
        decoder->doom = (gasi_doom){true, silent};
    else
        gasi_note_loss(&decoder->loading, NULL, "%s", text);
}

void gasi_lose_unlisted_state(gasi_decoder *decoder, gasi_slice field) {
    static const char CURE[] = "set same_structs if the struct has not changed, or else "
                               "drop_unknown; GAS_STATE_WITH needs neither";
    const gasi_def *subject = decoder->subject;
    if (decoder->muted) return;
    if (decoder->brittle && !decoder->doom.doomed) decoder->doom = (gasi_doom){true, true};
    gasi_note_loss(
        &decoder->loading, CURE,
        "the %.*s of %s '%.*s' was saved with no list of its fields, under other content",
        GASI_SHOW(field), subject ? gas_kind_name(subject->kind) : "a",
        GASI_SHOW(gasi_slice_of(subject ? subject->name : "command")));
}

bool gasi_take_doom(gasi_decoder *decoder, gasi_doom outer, bool matters) {
    const gasi_doom doom = decoder->doom;
    if (doom.doomed && !doom.silent && matters && !outer.doomed)
        gasi_note_loss(&decoder->loading, NULL, "%s", decoder->doom_text);
    decoder->doom = outer;
    return doom.doomed;
}

/* A loss's text quotes the thing itself last. NULL if it quotes nothing. A name may hold
 * apostrophes, as "Rock 'n' Roll" does, so only a quote that follows a space, outside any other,
 * opens one. */
static const char *lost_name(gasi_loading *loading, const char *text) {
    const char *start = NULL;
    bool is_inside = false;
    for (const char *quote = strchr(text, '\''); quote; quote = strchr(quote + 1, '\'')) {
        if (is_inside) {
            is_inside = !strchr(" :,", quote[1]);
        } else if (quote == text || quote[-1] == ' ') {
            start = quote + 1;
            is_inside = true;
        }
    }
    const char *end = strrchr(text, '\'');
    if (!start || end < start) return NULL;
    return gasi_arena_text(&loading->arena, start, (size_t)(end - start));
}

gas_status gasi_judge_losses(gasi_decoder *decoder, const gas_load_desc *desc, const char *cure) {
    gasi_loading *loading = &decoder->loading;
    if (loading->out_of_memory) gasi_decoder_no_memory(decoder);
    if (!gasi_is_decoding(decoder) || !loading->losses.count) return decoder->error.status;
    gasi_problems problems = {.reporter = desc->reporter};
    for (size_t i = 0; i < loading->losses.count; i++) {
        const gasi_loss *loss = ((gasi_loss **)loading->losses.items)[i];
        char times[40];
        gasi_writer writer = gasi_writer_on(times, sizeof times);
        if (loss->count > 1) gasi_write(&writer, " (%zu times)", loss->count);
        const gas_problem place = {GAS_ERROR_UNKNOWN_NAME, .warning = desc->drop_unknown,
                                   .word = lost_name(loading, loss->text)};
        if (desc->drop_unknown)
            gasi_report(&problems, place, "%s%s, so it was dropped", loss->text, times);
        else
            gasi_report(&problems, place, "%s%s; %s", loss->text, times,
                        loss->cure ? loss->cure : cure);
    }
    if (gasi_problems_end(&problems) != GAS_OK) decoder->error = problems.error;
    return decoder->error.status;
}
