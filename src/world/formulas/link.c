#include "world/formulas/link.h"

#include "core/random.h"

#include <inttypes.h>

/* Of one definition. Functions that share inputs could otherwise multiply without end. */
enum { MOST_TERMS = 1 << 18 };
/* Of all definitions. A few bytes that name a long formula cost as much as all of it. */
enum { MOST_EXPANDED_TERMS = 1 << 22 };

/* ---- Mistakes ---- */

/* A mistake inside a named formula is shown where this text uses it. */
static void report(gasi_compiler *compiler, gasi_slice at, gas_status status, const char *message) {
    const gasi_binder *binder = (gasi_binder *)compiler;
    const gasi_expansion *innermost = binder->linker->expansion;
    for (const gasi_expansion *in = innermost; in != binder->outside; in = in->outer)
        at = in->at;
    gasi_site site = binder->site ? *binder->site : (gasi_site){0};
    const bool is_in_text = binder->text && at.text && !binder->linker->within;
    if (is_in_text) {
        const gasi_slice before = {binder->text, (size_t)(at.text - binder->text)};
        site.character = (uint32_t)gasi_count_characters(before) + 1;
        if (status == GAS_ERROR_UNKNOWN_NAME) site.word = at;
    }
    if (innermost == binder->outside)
        gasi_link_error(binder->linker, &site, status, "%s", message);
    else
        gasi_link_error(binder->linker, &site, status, "in %s '%s', %s", innermost->kind,
                        innermost->name, message);
}

gasi_binder gasi_binder_for(gasi_linker *linker, const gasi_site *site, const gasi_setting *setting,
                            const char *text) {
    const gasi_expansion *outside = linker->expansion;
    return (gasi_binder){{linker->arena, gasi_is_known_name, gasi_resolve_name, report,
                          .in_snapshot = outside && outside->in_snapshot,
                          .depth = outside ? outside->terms_above : 0,
                          .stopped = setting->needs->terms > MOST_TERMS},
                         linker,
                         site,
                         setting,
                         text,
                         .outside = outside};
}

/* ---- Inputs ---- */

static bool is_offered(gasi_binder *binder, const gasi_term *term, const gasi_input *input) {
    const gasi_setting *setting = binder->setting;
    if (input->needs & setting->lacks) {
        const char *cure = input->spelling == GASI_AS_CALLER
                               ? "only an effect can be given caller values"
                               : setting->cure;
        gasi_refuse_formula(&binder->compiler, term->text, GAS_ERROR_INVALID,
                            "%s cannot read '%.*s'%s%s", setting->what, GASI_SHOW(term->text),
                            cure ? "; " : "", cure ? cure : "");
        return false;
    }
    if (!input->changes) return true;
    const bool is_kept =
        setting->capturing > GASI_CAPTURES_FOR_STEPS || (setting->capturing && term->snapshot);
    if (term->side == GASI_OTHER_SIDE && (is_kept || setting->lasts)) {
        gasi_refuse_formula(&binder->compiler, term->text, GAS_ERROR_INVALID,
                            "%s must know whom it reads; put the if(...) round all of '%.*s'",
                            setting->what, GASI_SHOW(term->text));
        return false;
    }
    if (binder->text && term->snapshot && setting->lasts && !setting->capturing) {
        gasi_refuse_formula(&binder->compiler, term->text, GAS_ERROR_INVALID,
                            "%s has nowhere to keep a snapshot of '%.*s'; only an effect has",
                            setting->what, GASI_SHOW(term->text));
        return false;
    }
    return true;
}

static bool is_captured(const gasi_setting *setting, const gasi_term *term) {
    const gasi_input *input = term->input;
    if (!setting->capturing || !input->changes) return false;
    if (term->snapshot) return true;
    if (setting->capturing == GASI_CAPTURES_FOR_STEPS)
        return term->side == GASI_SOURCE_SIDE && input->changes == GASI_CHANGES_WITH_ATTRIBUTE;
    if (input->changes >= GASI_CHANGES_WITH_FUNCTION) return false;
    return setting->capturing == GASI_CAPTURES_ALL || term->side == GASI_SOURCE_SIDE ||
           input->changes >= GASI_CHANGES_WITH_PLACES || input->needs & GASI_NEEDS_TIME;
}

void gasi_add_capture(gasi_linker *linker, gasi_needs *needs, gasi_term *term, const char *name) {
    gasi_term_list *capture = gasi_link_take(linker, 1, sizeof *capture);
    if (!capture) return;
    *capture = (gasi_term_list){term, name, NULL};
    *(needs->captures ? &needs->last_capture->next : &needs->captures) = capture;
    needs->last_capture = capture;
    term->capture = (int32_t)needs->capture_count++;
}

/* As source_current_snapshot(Stats.Power). Saves know a capture by this. */
static const char *name_of_capture(const gasi_binder *binder, const gasi_term *term) {
    const gasi_def *subject = term->subject;
    const char *of = subject ? subject->name : "";
    if (term->tag.id) of = gasi_table_name(binder->linker->defs->tags, term->tag.id);
    if (term->operands) {
        uint64_t hash = gasi_hash_text(0, of);
        for (size_t i = 0; i < term->text.length; i++)
            hash = gasi_hash_add(hash, (unsigned char)term->text.text[i]);
        of = gasi_link_text(binder->linker, "%016" PRIx64, hash);
    }
    return gasi_link_text(binder->linker, "%s_%s%s%s(%s%s)",
                          term->side == GASI_SOURCE_SIDE ? "source" : "target", term->input->name,
                          term->snapshot ? "_snapshot" : "", term->in_condition ? "_tested" : "",
                          term->exact ? "=" : "", of);
}

/* Inputs of one text that read the same thing share a capture. */
static void capture(gasi_binder *binder, gasi_term *term) {
    gasi_needs *needs = binder->setting->needs;
    const char *name = name_of_capture(binder, term);
    const bool may_be_odd = term->in_condition || term->input->needs & GASI_NEEDS_TIME ||
                            term->input->changes == GASI_CHANGES_WITH_FUNCTION;
    term->read = may_be_odd ? gasi_read_odd_capture : NULL;
    for (const gasi_term_list *twin = binder->first_shared; twin; twin = twin->next) {
        if (strcmp(twin->name, name) != 0) continue;
        term->capture = twin->term->capture;
        return;
    }
    gasi_add_capture(binder->linker, needs, term, name);
    if (binder->text && !binder->first_shared) binder->first_shared = needs->last_capture;
    if (term->input->needs & GASI_NEEDS_TIME) needs->captures_drift = true;
}

static void watch(gasi_linker *linker, gasi_needs *needs, uint32_t topic, gasi_scope_side side) {
    gasi_input_watch *added = gasi_link_take(linker, 1, sizeof *added);
    if (!added) return;
    *added = (gasi_input_watch){topic, (uint8_t)side, needs->watches};
    needs->watches = added;
}

static void follow(const gasi_binder *binder, const gasi_term *term) {
    const gasi_changes_with changes = term->input->changes;
    gasi_def *subject = (gasi_def *)term->subject;
    gasi_linker *linker = binder->linker;
    gasi_needs *needs = binder->setting->needs;
    if (!changes || changes == GASI_CHANGES_WITH_SCOPE) return;
    if (changes == GASI_CHANGES_WITH_FUNCTION && !subject->followed) return;

    if (subject) subject->followed = true;
    if (changes == GASI_CHANGES_WITH_TAGS) gasi_follow_tag(linker, term->tag);
    if (binder->setting->lasts && term->input->needs & GASI_NEEDS_TIME) needs->drifts = true;

    const uint32_t topic =
        gasi_input_topic(changes, subject && changes != GASI_CHANGES_WITH_TEAM ? subject->id : 0);
    watch(linker, needs, topic, term->side);
    if (changes >= GASI_CHANGES_WITH_PLACES) watch(linker, needs, topic, GASI_SOURCE_SIDE);
    if (changes >= GASI_CHANGES_WITH_RELATIONS) watch(linker, needs, topic, GASI_NO_SIDE);
}

void gasi_follow_query(gasi_linker *linker, gasi_needs *needs, const gas_query *query) {
    if (!query || query->formula) return;
    for (const gasi_query_node *node = query->nodes; node < query->nodes + query->nodes->size;
         node++)
        if (node->op >= GASI_TAG) gasi_follow_tag(linker, (gas_tag){node->id, node->span, 0});
    watch(linker, needs, gasi_input_topic(GASI_CHANGES_WITH_TAGS, 0), GASI_TARGET_SIDE);
}

void gasi_bind_input(gasi_binder *binder, gasi_term *term, const gasi_input *input) {
    const gasi_setting *setting = binder->setting;
    term->snapshot = term->snapshot || binder->compiler.in_snapshot;
    term->in_condition = binder->in_condition;
    term->name =
        term->name.length && input->spelling == GASI_AS_ATTRIBUTE ? term->name : term->text;
    if (!is_offered(binder, term, input)) return;

    term->op = GASI_OP_INPUT;
    if (!term->type) term->type = (uint8_t)input->type;
    term->input = input;
    term->read = input->read;
    if (input == &GASI_STACKS_INPUT) setting->needs->reads_stacks = true;
    if (is_captured(setting, term)) capture(binder, term);
    term->is_plain = input->spelling == GASI_AS_ATTRIBUTE && term->side < GASI_SIDES &&
                     term->read != gasi_read_odd_capture &&
                     !((const gasi_def *)term->subject)->audience;
    if (!term->snapshot && (setting->lasts || term->capture != GASI_NOT_CAPTURED))
        follow(binder, term);

    gasi_term_list *caller = input->spelling == GASI_AS_CALLER
                                 ? gasi_link_take(binder->linker, 1, sizeof *caller)
                                 : NULL;
    if (!caller) return;
    *caller = (gasi_term_list){term, .next = setting->needs->callers};
    setting->needs->callers = caller;
}

void gasi_bind_found_actor(gasi_binder *binder, gasi_term *term, const gasi_input *input,
                           gasi_term_type wanted) {
    (void)wanted;
    gasi_bind_input(binder, term, input);
    if (binder->setting->lasts || term->capture != GASI_NOT_CAPTURED)
        gasi_refuse_formula(&binder->compiler, term->text, GAS_ERROR_INVALID,
                            "%s cannot follow or keep '%.*s'; read that in a step",
                            binder->setting->what, GASI_SHOW(term->text));
}

/* ---- Things that stand for a formula ---- */

bool gasi_enter_expansion(gasi_binder *binder, gasi_expansion *expansion) {
    const gasi_expansion *outer = binder->linker->expansion;
    for (const gasi_expansion *in = outer; in; in = in->outer) {
        if (in->name != expansion->name) continue;
        gasi_refuse_formula(&binder->compiler, expansion->at, GAS_ERROR_INVALID,
                            "%s '%s' is worked out from itself; take it out of the cycle",
                            expansion->kind, expansion->name);
        return false;
    }
    expansion->outer = outer;
    expansion->in_snapshot = binder->compiler.in_snapshot;
    expansion->terms_above = binder->compiler.depth;
    expansion->depth = outer ? outer->depth + 1 : 1;
    if (expansion->depth > GAS_MAX_NESTING) {
        gasi_refuse_formula(&binder->compiler, expansion->at, GAS_ERROR_LIMIT,
                            "it is past the limit of %d levels of nesting", GAS_MAX_NESTING);
        return false;
    }
    binder->linker->expansion = expansion;
    return true;
}

void gasi_leave_expansion(const gasi_binder *binder) {
    binder->linker->expansion = binder->linker->expansion->outer;
}

void gasi_stand_for(gasi_binder *binder, gasi_term *term, gasi_term *meaning) {
    if (!meaning) {
        binder->compiler.failed = true;
        return;
    }
    term->op = GASI_OP_SAME;
    term->type = meaning->type;
    term->operands = meaning;
}

/* Once that limit has been reported, every later use fails in silence. */
static gasi_term *parse_expansion(gasi_binder *binder, const char *text) {
    gasi_linker *linker = binder->linker;
    if (linker->expanded_terms > MOST_EXPANDED_TERMS) return NULL;
    const uint32_t before = binder->compiler.terms;
    gasi_term *meaning = gasi_parse_formula(&binder->compiler, text);
    if (meaning) linker->expanded_terms += binder->compiler.terms - before;
    if (linker->expanded_terms <= MOST_EXPANDED_TERMS) return meaning;
    gasi_refuse_formula(&binder->compiler, (gasi_slice){0}, GAS_ERROR_LIMIT,
                        "the uses of named formulas are past the limit of %d terms in all",
                        MOST_EXPANDED_TERMS);
    return NULL;
}

void gasi_expand_text(gasi_binder *binder, gasi_term *term, gasi_expansion of, const char *text,
                      gasi_term_type wanted) {
    of.at = term->text;
    if (!gasi_enter_expansion(binder, &of)) return;
    gasi_term *meaning = parse_expansion(binder, text);
    /* Its type is checked where it is used, but a lone name or call must know which to look for. */
    const bool is_name = meaning && (meaning->op == GASI_OP_NAME || meaning->op == GASI_OP_CALL);
    if (meaning) gasi_check_term(&binder->compiler, meaning, is_name ? wanted : GASI_ANY_TERM);
    gasi_leave_expansion(binder);
    gasi_stand_for(binder, term, meaning);
}

/* ---- Whole formulas ---- */

gasi_term *gasi_make_term(gasi_linker *linker, gasi_operator op, gasi_term *first,
                          gasi_term *second) {
    gasi_term *term = gasi_link_take(linker, 1, sizeof *term);
    if (!term) return NULL;
    *term =
        (gasi_term){(uint8_t)op, GASI_NUMBER_TERM, .operands = first, .capture = GASI_NOT_CAPTURED};
    if (first) first->next = second;
    return term;
}

gasi_term *gasi_make_number(gasi_linker *linker, double value) {
    gasi_term *number = gasi_make_term(linker, GASI_OP_NUMBER, NULL, NULL);
    if (!number) return NULL;
    number->value = value;
    number->constant = true;
    return number;
}

static bool generate_code(gasi_compiler *compiler, gasi_term *term, bool only_finite) {
    if (!term || compiler->failed || compiler->stopped) return false;
    if (term->constant) return true;
    const gas_status status = gasi_generate_code(compiler->arena, term, only_finite);
    if (status == GAS_ERROR_LIMIT)
        gasi_refuse_formula(compiler, term->text, status,
                            "the formula is past the limit of %d levels of nesting",
                            GAS_MAX_NESTING);
    if (status == GAS_ERROR_NO_MEMORY)
        gasi_refuse_formula(compiler, term->text, status, "out of memory");
    return status == GAS_OK;
}

bool gasi_finish_operand(gasi_binder *binder, gasi_term *operand) {
    return generate_code(&binder->compiler, operand, false);
}

bool gasi_count_terms(gasi_binder *binder, uint32_t terms) {
    gasi_compiler *compiler = &binder->compiler;
    gasi_needs *needs = binder->setting->needs;
    needs->terms += terms;
    if (needs->terms > MOST_TERMS)
        gasi_refuse_formula(compiler, (gasi_slice){0}, GAS_ERROR_LIMIT,
                            "its magnitudes are past the limit of %d terms in all", MOST_TERMS);
    /* The rest of the definition is passed over, or each use of a function would report it. */
    if (compiler->stopped) needs->terms = MOST_TERMS + 1;
    return !compiler->stopped;
}

const gasi_term *gasi_link_formula(gasi_linker *linker, const gasi_site *site,
                                   const gasi_setting *setting, const char *text,
                                   gasi_term_type type) {
    if (!text) return NULL;
    gasi_binder binder = gasi_binder_for(linker, site, setting, text);
    binder.in_condition = type == GASI_CONDITION_TERM;
    gasi_term *term = gasi_parse_formula(&binder.compiler, text);
    if (term) gasi_check_term(&binder.compiler, term, type);
    gasi_count_terms(&binder, binder.compiler.terms);
    return generate_code(&binder.compiler, term, true) ? term : NULL;
}

/* ---- Conditions ---- */

typedef struct query_trial {
    gasi_binder binder;
    bool is_formula;
} query_trial;

static void note_unknown_tag(void *user, gasi_slice name) {
    query_trial *trial = user;
    const gasi_setting *setting = trial->binder.setting;
    for (size_t i = 0; i < name.length; i++)
        if (strchr("+*/<>%,$", name.text[i]) || name.text[i] == '\xE2') trial->is_formula = true;
    if (setting->resolve || gasi_is_known_name(&trial->binder.compiler, name) ||
        gasi_is_reserved_word(trial->binder.linker->defs, name))
        trial->is_formula = true;
}

const gas_query *gasi_link_condition_at(gasi_linker *linker, const gasi_site *site,
                                        const gasi_setting *setting, const char *text) {
    if (!text) return NULL;
    query_trial trial = {gasi_binder_for(linker, site, setting, text), false};
    const gasi_query_listener listener = {note_unknown_tag, &trial};
    gas_error error = {0};
    const gas_tag_table *tags = linker->defs->tags;
    const gas_query *query = gasi_query_parse(tags, linker->arena, text, &listener, &error);
    if (query) return query;
    /* If it is a query with a mistake, that is reported as for any other. */
    if (!trial.is_formula && error.status != GAS_ERROR_SYNTAX)
        return gasi_link_query_at(linker, site, text);

    const gasi_term *formula = gasi_link_formula(linker, site, setting, text, GASI_CONDITION_TERM);
    query = formula ? gasi_query_of_formula(tags, linker->arena, formula, text) : NULL;
    if (formula && !query) gasi_link_error(linker, NULL, GAS_ERROR_NO_MEMORY, "out of memory");
    return query;
}

static gasi_setting about_one_actor(const char *what, const char *cure, gasi_needs *needs) {
    return (gasi_setting){what,
                          GASI_NEEDS_SOURCE | GASI_NEEDS_OWNER | GASI_NEEDS_LEVEL |
                              GASI_NEEDS_STACKS | GASI_NEEDS_CALLERS,
                          cure, GASI_TARGET_SIDE, .needs = needs};
}

const gasi_term *gasi_link_actor_number(gasi_linker *linker, const char *const *text) {
    const gasi_setting setting =
        about_one_actor("this number", "it is about one actor, as in 1 + Threat", &(gasi_needs){0});
    return gasi_link_formula(linker, GASI_AT(*text), &setting, *text, GASI_NUMBER_TERM);
}

const gas_query *gasi_link_actor_condition(gasi_linker *linker, const gasi_site *site,
                                           const char *text) {
    const gasi_setting setting = about_one_actor(
        "this condition", "it is about one actor, as in Health > 0", &(gasi_needs){0});
    return gasi_link_condition_at(linker, site, &setting, text);
}
