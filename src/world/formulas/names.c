/* What the names in a formula mean.
 *
 * Where a condition belongs, a tag comes first. Then come the setting's own names, an actor's side,
 * the language's words, attributes, and the game's constants, formulas and functions. Names ignore
 * case, but a word such as `level` gives way to an attribute that is spelled `Level`. */
#include "world/formulas/vocabulary.h"

static const gas_defs *defs_of(const gasi_binder *binder) {
    return binder->linker->defs;
}

/* The text of the term from `skipped` bytes on. */
static gasi_slice text_after(const gasi_term *term, size_t skipped) {
    if (skipped >= term->text.length || *term->text.text == '"') return term->text;
    return (gasi_slice){term->text.text + skipped, term->text.length - skipped};
}

/* ---- Actors, tags and definitions ---- */

static bool bind_tag(gasi_binder *binder, gasi_term *term, gasi_slice name, gasi_slice at) {
    term->tag = gasi_table_find(defs_of(binder)->tags, name, false, NULL);
    if (!term->tag.id) gasi_refuse_tag(binder, name, at);
    if (term->exact) term->tag.span = 1;
    return term->tag.id;
}

static bool bind_subject(gasi_binder *binder, gasi_term *term, gas_kind kind, gasi_slice name,
                         gasi_slice at) {
    term->subject = gasi_definition_named(binder, kind, name);
    if (!term->subject) gasi_refuse_definition(binder, kind, name, at);
    return term->subject;
}

/* False if the name is no actor's. If it is one that the setting lacks, that is reported. */
static bool bind_actor(gasi_binder *binder, gasi_term *term) {
    const gasi_setting *setting = binder->setting;
    const gasi_scope_side side = gasi_side_named(term->name);
    if (side == GASI_NO_SIDE) return false;
    term->side =
        side == GASI_OWNER_SIDE && !setting->has_owner_apart ? GASI_SOURCE_SIDE : (uint8_t)side;
    if (setting->lacks & 1U << side)
        gasi_refuse_formula(&binder->compiler, term->text, GAS_ERROR_INVALID, "%s has no %s%s%s",
                            setting->what, GASI_SIDE_NAMES[side], setting->cure ? "; " : "",
                            setting->cure ? setting->cure : "");
    else
        gasi_bind_input(binder, term, &GASI_SIDE_INPUT);
    return true;
}

/* Makes `term` read the actor that `actor` gives. It then has no operands but that one. */
static bool take_actor(gasi_binder *binder, gasi_term *term, gasi_term *actor) {
    if (actor->type != GASI_ACTOR_TERM) return false;
    const bool is_side = actor->input == &GASI_SIDE_INPUT;
    term->side = is_side ? actor->side : GASI_OTHER_SIDE;
    term->operands = is_side ? NULL : actor;
    actor->next = NULL;
    return is_side || gasi_finish_operand(binder, actor);
}

/* For an input that names no actor. The last three stand round the side and `at`, in the cure. */
static bool take_bare_side(gasi_binder *binder, gasi_term *term, gasi_slice at, const char *before,
                           const char *between, const char *after) {
    if (binder->setting->bare_actor && binder->setting->resolve) {
        gasi_term *actor = gasi_make_term(binder->linker, GASI_OP_NAME, NULL, NULL);
        if (!actor) return false;
        actor->type = GASI_ANY_TERM;
        actor->name = gasi_slice_of(binder->setting->bare_actor);
        actor->text = at;
        return binder->setting->resolve(binder, actor, GASI_ACTOR_TERM) &&
               take_actor(binder, term, actor);
    }
    term->side = (uint8_t)binder->setting->bare;
    if (term->side != GASI_NO_SIDE) return true;
    gasi_refuse_formula(&binder->compiler, at, GAS_ERROR_INVALID,
                        "'%.*s' could be either side's; write %ssource%s%.*s%s or %starget%s%.*s%s",
                        GASI_SHOW(at), before, between, GASI_SHOW(at), after, before, between,
                        GASI_SHOW(at), after);
    return false;
}

/* The actor in front of a dot, which may have a dot of its own, as event.source has. NULL if there
 * is none, or when out of memory. */
static gasi_term *actor_in_front_of(gasi_binder *binder, const gasi_term *written) {
    gasi_slice rest = written->name;
    gasi_slice word;
    for (int words = 0; words < 2 && gasi_take_prefix(&rest, &word); words++) {
        gasi_term *actor = gasi_make_term(binder->linker, GASI_OP_NAME, NULL, NULL);
        if (!actor) return NULL;
        const size_t length = written->name.length - rest.length - 1;
        actor->type = GASI_ANY_TERM;
        actor->name = (gasi_slice){written->name.text, length};
        actor->text = (gasi_slice){written->text.text, length};
        const gasi_setting *setting = binder->setting;
        if (setting->resolve && setting->resolve(binder, actor, GASI_ACTOR_TERM))
            return actor->type == GASI_ACTOR_TERM ? actor : NULL;
        if (bind_actor(binder, actor)) return actor;
    }
    return NULL;
}

typedef enum outcome { BOUND, REFUSED, NO_SUCH_NAME } outcome;

/* Gives `term` the side and the subject of `written`, which is as Health or source.Health. */
static outcome bind_attribute(gasi_binder *binder, gasi_term *term, const gasi_term *written) {
    gasi_slice name = written->name;
    gasi_slice at = written->text;
    gasi_term *actor =
        gasi_names_attribute(binder, name) ? NULL : actor_in_front_of(binder, written);
    if (actor) {
        at = text_after(written, actor->name.length + 1);
        name.text += actor->name.length + 1;
        name.length -= actor->name.length + 1;
        if (!gasi_names_attribute(binder, name) && gasi_names_tag(binder, name)) {
            gasi_refuse_formula(&binder->compiler, at, GAS_ERROR_UNKNOWN_NAME,
                                "'%.*s' is a tag, and no attribute; write has(%.*s, %.*s)",
                                GASI_SHOW(name), GASI_SHOW(actor->name), GASI_SHOW(name));
            return REFUSED;
        }
        if (!take_actor(binder, term, actor)) return REFUSED;
    } else if (!gasi_names_attribute(binder, name)) {
        return NO_SUCH_NAME;
    } else if (!take_bare_side(binder, term, at, "", ".", "")) {
        return REFUSED;
    }
    term->name = name;
    const gasi_def *set = binder->setting->set;
    term->subject = set ? gasi_find_attribute_in(defs_of(binder), set, name) : NULL;
    return term->subject || bind_subject(binder, term, GAS_KIND_ATTRIBUTE, name, at) ? BOUND
                                                                                     : REFUSED;
}

/* ---- Calls ---- */

static size_t count_operands(const gasi_term *term) {
    size_t count = 0;
    GASI_EACH_OPERAND(operand, term)
    count++;
    return count;
}

bool gasi_has_arguments(gasi_binder *binder, const gasi_term *call, const char *name,
                        const char *parameters) {
    const size_t wanted = gasi_list_count(parameters);
    if (count_operands(call) == wanted) return true;
    gasi_refuse_formula(&binder->compiler, call->text, GAS_ERROR_INVALID,
                        "%s takes %zu argument%s, not %zu; write %s(%s)", name, wanted,
                        wanted == 1 ? "" : "s", count_operands(call), name,
                        parameters ? parameters : "");
    return false;
}

static gas_kind kind_named(gasi_slice name) {
    unsigned kind = 0;
    while (kind < GAS_KIND_COUNT && !gasi_slice_is(name, gas_kind_name((gas_kind)kind)))
        kind++;
    return (gas_kind)kind;
}

static bool bind_named_argument(gasi_binder *binder, gasi_term *call, const gasi_term *argument,
                                gasi_slice parameter) {
    if (argument->op != GASI_OP_NAME && argument->op != GASI_OP_NUMBER) {
        gasi_refuse_formula(&binder->compiler, argument->text, GAS_ERROR_INVALID,
                            "expected the name of the %.*s, not '%.*s'", GASI_SHOW(parameter),
                            GASI_SHOW(argument->text));
        return false;
    }
    call->exact = argument->exact;
    const gas_kind kind = kind_named(parameter);
    if (kind == GAS_KIND_COUNT) return bind_tag(binder, call, argument->name, argument->text);
    const outcome attribute =
        kind == GAS_KIND_ATTRIBUTE ? bind_attribute(binder, call, argument) : NO_SUCH_NAME;
    if (attribute != NO_SUCH_NAME) return attribute == BOUND;
    return bind_subject(binder, call, kind, argument->name, argument->text);
}

static bool ends_in(gasi_slice text, const char *word) {
    const size_t length = strlen(word);
    return text.length >= length && strncmp(text.text + text.length - length, word, length) == 0;
}

static gasi_term_type type_of_parameter(gasi_slice parameter) {
    if (ends_in(parameter, "actor")) return GASI_ACTOR_TERM;
    if (ends_in(parameter, "place")) return GASI_PLACE_TERM;
    return gasi_slice_is(parameter, "set") ? GASI_SET_TERM : GASI_NUMBER_TERM;
}

static bool bind_argument(gasi_binder *binder, gasi_term *call, gasi_term *argument,
                          gasi_slice parameter) {
    if (gasi_slice_is(parameter, "tag") || kind_named(parameter) != GAS_KIND_COUNT)
        return bind_named_argument(binder, call, argument, parameter);
    gasi_check_term(&binder->compiler, argument, type_of_parameter(parameter));
    if (gasi_slice_is(parameter, "actor")) return take_actor(binder, call, argument);
    gasi_term **end = &call->operands;
    while (*end)
        end = &(*end)->next;
    *end = argument;
    argument->next = NULL;
    return gasi_finish_operand(binder, argument);
}

static void bind_call(gasi_binder *binder, gasi_term *call, const gasi_input *input) {
    gasi_slice parameters = gasi_list_of(input->parameters);
    gasi_slice parameter;
    gasi_term *argument = call->operands;
    /* An effect or a tag may have a name such as Target. */
    const bool lacks_actor = argument && strncmp(input->parameters, "actor,", 6) == 0 &&
                             count_operands(call) + 1 == gasi_list_count(input->parameters) &&
                             (gasi_side_named(argument->name) == GASI_NO_SIDE ||
                              gasi_is_known_name(&binder->compiler, argument->name));
    const size_t left_out = gasi_list_count(input->parameters) - count_operands(call);
    if (!lacks_actor && left_out > input->optional &&
        !gasi_has_arguments(binder, call, input->name, input->parameters))
        return;
    call->side = GASI_TARGET_SIDE;
    call->operands = NULL;
    if (lacks_actor) {
        char before[64];
        gasi_print(before, sizeof before, "%s(", input->name);
        gasi_list_next(&parameters, &parameter);
        if (!take_bare_side(binder, call, argument->text, before, ", ", ")")) return;
    }
    bool bound = true;
    for (gasi_term *next; argument && gasi_list_next(&parameters, &parameter); argument = next) {
        next = argument->next;
        bound = bind_argument(binder, call, argument, parameter) && bound;
    }
    if (bound && input->bind)
        input->bind(binder, call, input, input->type);
    else if (bound)
        gasi_bind_input(binder, call, input);
}

static bool bind_games_function(gasi_binder *binder, gasi_term *term, gasi_term_type wanted) {
    term->subject = gasi_definition_named(binder, GAS_KIND_FUNCTION, term->name);
    if (!term->subject) return false;
    const gasi_input *input = gasi_input_spelled(defs_of(binder), GASI_AS_FUNCTION);
    input->bind(binder, term, input, wanted);
    return true;
}

static double read_stand_in(const gasi_scope *scope, const gasi_term *term) {
    (void)scope;
    return term->type == GASI_CONDITION_TERM;
}

/* For a function of the game's that is not here. It takes any arguments, and gives what is wanted.
 */
static void bind_stand_in(gasi_binder *binder, gasi_term *call, gasi_term_type wanted) {
    static const gasi_input STAND_IN = {"function", .read = read_stand_in,
                                        .needs = GASI_NEEDS_STATE};
    GASI_EACH_OPERAND(argument, call)
    gasi_check_term(&binder->compiler, argument, GASI_ANY_TERM);
    call->operands = NULL;
    call->side = GASI_TARGET_SIDE;
    call->type = wanted == GASI_ACTOR_TERM ? GASI_NUMBER_TERM : (uint8_t)wanted;
    gasi_bind_input(binder, call, &STAND_IN);
}

static void resolve_call(gasi_binder *binder, gasi_term *call, gasi_term_type wanted) {
    const gas_defs *defs = defs_of(binder);
    const gasi_input *input = gasi_function_named(defs, call->name);
    if (input) {
        bind_call(binder, call, input);
        return;
    }
    if (bind_games_function(binder, call, wanted)) return;
    gasi_slice rest = call->name;
    gasi_slice prefix;
    const bool is_something_else =
        gasi_is_reserved_word(defs, call->name) || gasi_names_attribute(binder, call->name) ||
        (gasi_take_prefix(&rest, &prefix) && gasi_side_named(prefix) != GASI_NO_SIDE);
    if (defs->allows_native && !is_something_else)
        bind_stand_in(binder, call, wanted);
    else
        gasi_refuse_call(binder, call);
}

/* ---- Names ---- */

static void bind_bare_tag(gasi_binder *binder, gasi_term *term) {
    if (!bind_tag(binder, term, term->name, text_after(term, term->exact))) return;
    if (binder->setting->tests_holder)
        gasi_bind_input(binder, term, &GASI_HOLDER_HAS_INPUT);
    else if (take_bare_side(binder, term, term->text, "has(", ", ", ")"))
        gasi_bind_input(binder, term, &GASI_HAS_INPUT);
}

/* A word such as `level`. `this.level` is always the word. */
static bool bind_word(gasi_binder *binder, gasi_term *term) {
    gasi_slice name = term->name;
    gasi_slice prefix;
    const bool is_own = gasi_take_prefix(&name, &prefix) && gasi_slice_is(prefix, "this");
    if (!is_own) name = term->name;
    const gasi_input *word = gasi_word_named(defs_of(binder), name);
    if (!word) return false;

    if (!is_own && gasi_names_attribute(binder, name)) {
        const gasi_setting *setting = binder->setting;
        if (word->needs & setting->lacks || !gasi_slices_equal(name, gasi_slice_of(word->name)))
            return false;
        const gasi_def *attribute = gasi_definition_named(binder, GAS_KIND_ATTRIBUTE, name);
        if (setting->bare != GASI_NO_SIDE && attribute &&
            strcmp(strrchr(attribute->name, '.') + 1, word->name) == 0) {
            gasi_refuse_formula(&binder->compiler, term->text, GAS_ERROR_INVALID,
                                "'%s' is also an attribute; write %s for that, or this.%s",
                                word->name, attribute->name, word->name);
            return true;
        }
    }
    term->side = GASI_TARGET_SIDE;
    gasi_bind_input(binder, term, word);
    return true;
}

static bool bind_caller(gasi_binder *binder, gasi_term *term) {
    gasi_slice tag = term->name;
    gasi_slice prefix;
    if (!gasi_take_prefix(&tag, &prefix) || !gasi_slice_is(prefix, "caller")) return false;
    if (bind_tag(binder, term, tag, text_after(term, prefix.length + 1)))
        gasi_bind_input(binder, term, gasi_input_spelled(defs_of(binder), GASI_AS_CALLER));
    return true;
}

static void resolve_name(gasi_binder *binder, gasi_term *term, gasi_term_type wanted) {
    const gasi_setting *setting = binder->setting;
    const bool is_of_event = setting->has_event && term->name.length > strlen("event.") &&
                             strncmp(term->name.text, "event.", strlen("event.")) == 0;
    const bool names_tag = term->exact || (!is_of_event && gasi_names_tag(binder, term->name));
    if (names_tag && (term->exact || wanted == GASI_CONDITION_TERM)) {
        bind_bare_tag(binder, term);
        return;
    }
    if (setting->resolve && setting->resolve(binder, term, wanted)) return;
    const bool may_be_actor =
        wanted == GASI_ACTOR_TERM || !gasi_names_attribute(binder, term->name);
    if ((may_be_actor && bind_actor(binder, term)) || bind_word(binder, term) ||
        bind_caller(binder, term))
        return;
    if (wanted == GASI_CONDITION_TERM && gasi_expand_named(binder, term, wanted)) return;

    const outcome attribute = bind_attribute(binder, term, term);
    if (attribute == BOUND)
        gasi_bind_input(binder, term, gasi_input_spelled(defs_of(binder), GASI_AS_ATTRIBUTE));
    if (attribute != NO_SUCH_NAME || gasi_expand_named(binder, term, wanted) ||
        bind_games_function(binder, term, wanted))
        return;
    if (names_tag && wanted != GASI_NUMBER_TERM)
        bind_bare_tag(binder, term);
    else
        gasi_refuse_name(binder, term, wanted);
}

void gasi_resolve_name(gasi_compiler *compiler, gasi_term *term, gasi_term_type wanted) {
    gasi_binder *binder = (gasi_binder *)compiler;
    if (term->op == GASI_OP_CALL)
        resolve_call(binder, term, wanted);
    else
        resolve_name(binder, term, wanted);
    if (term->op != GASI_OP_INPUT && term->op != GASI_OP_SAME) compiler->failed = true;
}
