/* From the text of a step's options to its arguments. */
#include "actions/link.h"
#include "core/numbers.h"

const char *gasi_entry_of_option(const gas_option *given, const char *option) {
    const size_t length = strlen(option);
    const bool is_entry =
        given->name && strncmp(given->name, option, length) == 0 && given->name[length] == '.';
    return is_entry ? given->name + length + 1 : NULL;
}

static bool is_map(const gas_option_desc *option) {
    return option->type == GAS_TYPE_FLOAT && option->list;
}

static bool is_given_as(const gas_option *given, const gasi_action *action, size_t place) {
    const gas_option_desc *option = &action->desc.options.items[place];
    const gasi_slice name = gasi_slice_of(given->name);
    if (is_map(option)) return gasi_entry_of_option(given, option->name);
    return gasi_slice_is(name, option->name) || (!place && gasi_slice_is(name, action->desc.name));
}

const gas_option *gasi_find_option(gasi_options given, const gasi_action *action, size_t place) {
    for (const gas_option *each = given.items; each && each < given.items + given.count; each++)
        if (each->value && *each->value && is_given_as(each, action, place)) return each;
    return NULL;
}

/* ---- Which options are given ---- */

static bool can_remember(const gasi_action *action) {
    for (size_t place = 0; place < action->desc.options.count; place++)
        if (action->desc.options.items[place].type == GAS_TYPE_ACTORS) return true;
    return action->traits & GASI_REMEMBERS;
}

static bool is_remember(const gas_option *given) {
    return gasi_slice_is(gasi_slice_of(given->name), "remember");
}

static bool is_known(const gas_option *given, const gasi_action *action) {
    const gasi_slice name = gasi_slice_of(given->name);
    if (!given->name || gasi_slice_is(name, "if")) return true;
    if (is_remember(given)) return can_remember(action);
    for (size_t place = 0; place < action->desc.options.count; place++)
        if (is_given_as(given, action, place)) return true;
    return gasi_slice_is(name, action->desc.name) && !(given->value && *given->value);
}

/* For what designers write by analogy with other steps. Empty if it is none of those. */
static gasi_hint cure_for_option(const gas_defs *defs, const char *name,
                                 const gasi_action *action) {
    gasi_hint cure = {""};
    unsigned place;
    const bool says_whom =
        gasi_find_choice(&(gasi_key){.choices = "to, of, from, on, target"}, name, &place);
    for (size_t i = 0; says_whom && i < action->desc.options.count; i++)
        if (i && action->desc.options.items[i].type == GAS_TYPE_ACTORS)
            gasi_print(cure.text, sizeof cure.text, "; `%s` says whom it acts on",
                       action->desc.options.items[i].name);
    if (strcmp(name, "chance") == 0)
        gasi_print(cure.text, sizeof cure.text, "; put the step in the `then` of a `roll`");
    else if (gas_defs_has(defs, GAS_KIND_ACTION, name))
        gasi_print(cure.text, sizeof cure.text, "; a step has one action, so make a list of two");
    return cure;
}

static void refuse_option(gasi_linker *linker, const gasi_site *site, const char *name,
                          const gasi_action *action) {
    char known[400];
    gasi_writer writer = gasi_writer_on(known, sizeof known);
    gasi_nearest nearest = gasi_nearest_to(gasi_slice_of(name));
    for (size_t place = 0; place < action->desc.options.count; place++) {
        const gas_option_desc *option = &action->desc.options.items[place];
        gasi_nearest_offer(&nearest, option->name);
        gasi_write(&writer, "%s%s%s", place ? ", " : "; its options are ", option->name,
                   is_map(option) ? " (a map)" : "");
    }
    gasi_hint hint = cure_for_option(linker->defs, name, action);
    if (!*hint.text) hint = gasi_nearest_hint(&nearest);
    if (gasi_slice_is(nearest.wanted, action->desc.name))
        gasi_link_error(linker, site, GAS_ERROR_INVALID, "%s takes no value", action->desc.name);
    else
        gasi_link_error(linker, site, GAS_ERROR_UNKNOWN_NAME, "%s has no option '%.*s'%s",
                        action->desc.name, GASI_SHOW(nearest.wanted),
                        *hint.text ? hint.text : known);
}

bool gasi_check_options(gasi_step_linker *in, const gas_step_desc *desc,
                        const gasi_action *action) {
    const gasi_site *site = GASI_AT(*desc);
    bool fine = true;
    for (size_t i = 0; i < desc->options.count; i++) {
        const gas_option *given = &desc->options.items[i];
        if (is_known(given, action)) continue;
        gasi_site of_key = *site;
        of_key.word = (gasi_slice){given->name, strcspn(given->name, ".")};
        refuse_option(in->linker, &of_key, given->name, action);
        fine = false;
    }
    /* One that is missing may be one that is misspelt. */
    for (size_t place = 0; fine && place < action->desc.options.count; place++) {
        const gas_option_desc *option = &action->desc.options.items[place];
        if (option->fallback || gasi_find_option(GASI_OPTIONS_OF(desc), action, place)) continue;
        gasi_link_error(in->linker, site, GAS_ERROR_INVALID, "%s needs %s `%s`", action->desc.name,
                        place ? "the option" : "a value: its", option->name);
        fine = false;
    }
    return fine;
}

/* ---- Their values ---- */

static const gasi_term *link_choice(gasi_linker *linker, const gasi_site *site,
                                    const gas_option_desc *option, const char *text) {
    unsigned place = 0;
    if (!gasi_find_choice(&(gasi_key){.choices = option->choices}, text, &place))
        gasi_link_error(linker, site, GAS_ERROR_INVALID, "expected one of %s, not '%.*s'",
                        option->choices, GASI_SHOW(gasi_slice_of(text)));
    return gasi_make_number(linker, place);
}

static const gasi_term *link_number(gasi_step_linker *in, const gasi_site *site,
                                    const gas_option_desc *option, const char *text) {
    const gasi_term *term = gasi_link_step_formula(in, site, text, GASI_NUMBER_TERM);
    if (!term || !term->constant) return term;
    const bool has_range = option->least != 0 || option->most != 0;
    if (has_range && term->value < option->least)
        gasi_link_error(in->linker, site, GAS_ERROR_INVALID, "it is below %s",
                        GASI_NUMBER(option->least));
    if (option->most > option->least && term->value > option->most)
        gasi_link_error(in->linker, site, GAS_ERROR_INVALID, "it is above %s",
                        GASI_NUMBER(option->most));
    gasi_link_require(in->linker, site,
                      option->type != GAS_TYPE_INT || term->value == trunc(term->value),
                      "it is not a whole number");
    return term;
}

static const gasi_term *link_bool(gasi_step_linker *in, const gasi_site *site, const char *text) {
    bool value;
    if (gasi_parse_bool(gasi_slice_of(text), &value)) return gasi_make_number(in->linker, value);
    return gasi_link_step_formula(in, site, text, GASI_CONDITION_TERM);
}

static gasi_tags link_tags(gasi_linker *linker, const gasi_site *site, const char *text) {
    gas_tag *items = gasi_link_take(linker, gasi_list_count(text), sizeof *items);
    size_t count = 0;
    for (gasi_slice list = gasi_list_of(text), name; items && gasi_list_next(&list, &name);)
        items[count++] = gasi_link_tag_at(
            linker, site, gasi_link_text(linker, "%.*s", (int)name.length, name.text));
    return (gasi_tags){items, count};
}

static bool means_all_targets(const char *text) {
    return gasi_slice_is(gasi_slice_of(text), "target") ||
           gasi_slice_is(gasi_slice_of(text), "targets");
}

static gasi_argument link_argument(gasi_step_linker *in, const gasi_site *site,
                                   const gas_option_desc *option, const char *text) {
    gasi_argument argument = {true, option->type, .text = text};
    if (in->fills_arguments && strcmp(text, GASI_GIVEN_LATER) == 0) return argument;
    if (option->type <= GAS_TYPE_INT)
        argument.term = link_number(in, site, option, text);
    else if (option->type == GAS_TYPE_BOOL)
        argument.term = link_bool(in, site, text);
    else if (option->type == GAS_TYPE_VECTOR)
        argument.term = gasi_link_place(in, site, text);
    else if (option->type == GAS_TYPE_CHOICE)
        argument.term = link_choice(in->linker, site, option, text);
    else if (option->type == GAS_TYPE_TAG && option->list)
        argument.tags = link_tags(in->linker, site, text);
    else if (option->type == GAS_TYPE_TAG)
        argument.tag = gasi_link_tag_at(in->linker, site, text);
    else if (option->type == GAS_TYPE_DEFINITION)
        argument.def = gasi_link_def_at(in->linker, site, option->kind, text);
    else if (option->type == GAS_TYPE_ACTOR ||
             (option->type == GAS_TYPE_ACTORS && !means_all_targets(text)))
        argument.term = gasi_link_step_formula(in, site, text, GASI_ACTOR_TERM);
    return argument;
}

/* Gives how many arguments there now are. */
static size_t link_entries(gasi_step_linker *in, const gas_step_desc *desc, const char *option,
                           gasi_argument *arguments, size_t count) {
    for (size_t i = 0; i < desc->options.count; i++) {
        const gas_option *given = &desc->options.items[i];
        const char *key = gasi_entry_of_option(given, option);
        const gasi_site *site = GASI_BELOW(GASI_AT(*desc), given->name);
        if (!key) continue;
        if (count == GAS_MAX_ACTION_OPTIONS) {
            gasi_link_error(in->linker, site, GAS_ERROR_LIMIT,
                            "the step is past the limit of %d options", GAS_MAX_ACTION_OPTIONS);
            break;
        }
        arguments[count++] = (gasi_argument){
            true, GAS_TYPE_FLOAT, gasi_link_step_formula(in, site, given->value, GASI_NUMBER_TERM),
            .tag = gasi_link_tag_at(in->linker, site, key)};
    }
    return count;
}

void gasi_link_arguments(gasi_step_linker *in, const gas_step_desc *desc, gasi_options options,
                         gasi_step *step) {
    const gas_action_desc *action = &step->action->desc;
    size_t count = action->options.count;
    gasi_argument *arguments =
        gasi_link_take(in->linker, count + desc->options.count, sizeof *arguments);
    if (!arguments) return;
    for (size_t place = 0; place < action->options.count; place++) {
        const gas_option_desc *option = &action->options.items[place];
        const gas_option *given = gasi_find_option(options, step->action, place);
        const char *text = given ? given->value : option->fallback;
        if (!given && in->found && text && strcmp(text, "target") == 0) text = "found";
        const gasi_site *site = GASI_BELOW(GASI_AT(*desc), given ? given->name : option->name);
        arguments[place].type = option->type;
        if (is_map(option))
            count = link_entries(in, desc, option->name, arguments, count);
        else if (text && *text)
            arguments[place] = link_argument(in, site, option, text);
        if (option->type == GAS_TYPE_ACTORS) step->recipients = (uint8_t)place;
    }
    for (size_t i = 0; i < options.count; i++)
        if (is_remember(&options.items[i]))
            step->remembers = gasi_declare_local(in, GASI_BELOW(GASI_AT(*desc), "remember"),
                                                 options.items[i].value, GASI_SET_CELL);
    step->arguments = arguments;
    step->argument_count = (uint8_t)count;
}
