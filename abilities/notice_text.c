/* Notices as the lines of a combat log. */
#include "abilities/defs.h"

typedef struct line {
    gasi_writer writer;
    gas_world *world;
    const gas_notice *notice;
} line;

static void write_source(line *l, const char *word) {
    if (!l->notice->source.id || l->notice->source.id == l->notice->actor.id) return;
    gasi_write(&l->writer, " %s ", word);
    gasi_write_actor(&l->writer, l->world, l->notice->source);
}

static void write_field(line *l, char code) {
    const gas_defs *defs = l->world->defs;
    const gas_notice *notice = l->notice;
    char reasons[160];
    const char *text = "";
    if (code == 't')
        text = gas_tag_name(defs->tags, notice->tag);
    else if (code == 'e')
        text = gas_name(defs, notice->effect.id);
    else if (code == 'b')
        text = gas_name(defs, notice->ability.id);
    else if (code == 'a')
        text = gas_attribute_name(defs, notice->attribute);
    else if (code == 'i')
        text = gas_name(defs, notice->input.id);
    else if (code == 'E')
        text = gas_effect_refusal_name((gas_effect_refusal)notice->reason);
    else if (code == 'N')
        text = gas_end_reason_name((gas_end_reason)notice->reason);
    else if (code == 'B' && gas_refusals_text(notice->reason, reasons, sizeof reasons))
        text = reasons;
    else if (code == 'f')
        write_source(l, "from");
    else if (code == 'o')
        gasi_write(&l->writer, "%s", GASI_NUMBER(notice->old_value));
    else if (code == 'v')
        gasi_write(&l->writer, "%s", GASI_NUMBER(notice->value));
    else if (code == 'm')
        gasi_write(&l->writer, "%s%s", notice->amount > 0 ? "+" : "", GASI_NUMBER(notice->amount));
    gasi_write(&l->writer, "%s", text);
}

/* A $ and a letter stand for a field. */
static const char *pattern_of(const gas_notice *notice) {
    static const char *const PATTERNS[] = {
        [GAS_NOTICE_ACTOR_CREATED] = " appears",
        [GAS_NOTICE_ACTOR_DESTROYED] = " is destroyed",
        [GAS_NOTICE_TAG_ADDED] = " gains tag $t",
        [GAS_NOTICE_TAG_REMOVED] = " loses tag $t",
        [GAS_NOTICE_TAG_COUNT] = " holds tag $t $v times",
        [GAS_NOTICE_EVENT] = " gets event $t$f",
        [GAS_NOTICE_ATTRIBUTE_CHANGED] = "'s $a goes from $o to $v",
        [GAS_NOTICE_EXECUTED] = " takes $m $a by $e$f",
        [GAS_NOTICE_EFFECT_APPLIED] = " gets $e$f",
        [GAS_NOTICE_EFFECT_REFUSED] = " refuses $e$f: $E",
        [GAS_NOTICE_EFFECT_REMOVED] = "'s $e is removed",
        [GAS_NOTICE_EFFECT_STACKS] = "'s $e goes from $o to $v stacks",
        [GAS_NOTICE_EFFECT_INHIBITED] = "'s $e is inhibited",
        [GAS_NOTICE_EFFECT_RESUMED] = "'s $e resumes",
        [GAS_NOTICE_CUE_EXECUTED] = " plays cue $t",
        [GAS_NOTICE_CUE_ADDED] = " starts cue $t",
        [GAS_NOTICE_CUE_REMOVED] = " stops cue $t",
        [GAS_NOTICE_ABILITY_GRANTED] = " is granted $b",
        [GAS_NOTICE_ABILITY_REVOKED] = " loses $b",
        [GAS_NOTICE_ABILITY_ACTIVATED] = " activates $b",
        [GAS_NOTICE_ABILITY_REFUSED] = " cannot use $b: $B",
        [GAS_NOTICE_ABILITY_COMMITTED] = " commits $b",
        [GAS_NOTICE_ABILITY_ENDED] = "'s $b ends: $N",
        [GAS_NOTICE_INPUT_PRESSED] = " presses $i",
        [GAS_NOTICE_INPUT_RELEASED] = " releases $i",
        [GAS_NOTICE_REQUEST] = "'s $b asks the host for $t",
        [GAS_NOTICE_REQUEST_DROPPED] = "'s $b no longer waits for $t"};
    if (notice->kind == GAS_NOTICE_REQUEST && !notice->ability.id) return " asks the host for $t";
    if (notice->kind == GAS_NOTICE_REQUEST_DROPPED && !notice->ability.id)
        return " no longer waits for $t";
    if (notice->kind == GAS_NOTICE_EFFECT_REMOVED && notice->reason == GAS_EXPIRED)
        return "'s $e expires";
    return (unsigned)notice->kind < GASI_COUNT(PATTERNS) ? PATTERNS[notice->kind] : "";
}

static bool is_verdict(gas_notice_kind kind) {
    return kind == GAS_NOTICE_CONFIRMED || kind == GAS_NOTICE_CANCELLED;
}

static size_t write_verdict(gas_world *world, const gas_notice *verdict, char *buffer,
                            size_t size) {
    gas_notice original = *verdict;
    original.kind = verdict->about;
    gasi_writer writer = gasi_writer_on(buffer, size);
    gasi_write(&writer, "%s: ", gas_notice_kind_name(verdict->kind));
    const bool room = writer.length < size;
    return writer.length + gas_notice_text(world, &original, room ? buffer + writer.length : NULL,
                                           room ? size - writer.length : 0);
}

size_t gas_notice_text(gas_world *world, const gas_notice *notice, char *buffer, size_t size) {
    line l = {gasi_writer_on(buffer, size), world, notice};
    if (!world || !gasi_use_pointer(world, notice, "the notice")) return 0;
    if (is_verdict(notice->kind) && !is_verdict(notice->about))
        return write_verdict(world, notice, buffer, size);
    for (size_t i = 0; i < GASI_MODULE_COUNT; i++) {
        const gasi_module *module = world->defs->modules[i];
        if (module->describe && module->describe(&l.writer, world, notice)) return l.writer.length;
    }
    if (notice->actor.id)
        gasi_write_actor(&l.writer, world, notice->actor);
    else
        gasi_write(&l.writer, "the level");
    for (const char *pattern = pattern_of(notice); *pattern;) {
        const size_t plain = strcspn(pattern, "$");
        gasi_write(&l.writer, "%.*s", (int)plain, pattern);
        pattern += plain;
        if (!*pattern) break;
        write_field(&l, pattern[1]);
        pattern += 2;
    }
    return l.writer.length;
}
