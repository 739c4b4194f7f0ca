/* A node's options as keys, so that they have the same checks, words and schema as any other. */
#include "sequence/keys.h"

#include <float.h>
#include <math.h>

static gasi_key_type type_of(const gas_option_desc *option) {
    if (option->written) return GASI_KEY_NAME;
    switch (option->type) {
    case GAS_TYPE_FLOAT:
        return GASI_KEY_NUMBER;
    case GAS_TYPE_INT:
        return GASI_KEY_INTEGER;
    case GAS_TYPE_BOOL:
        return GASI_KEY_BOOL;
    case GAS_TYPE_VECTOR:
        return GASI_KEY_VECTOR;
    case GAS_TYPE_TAG:
        return GASI_KEY_TAG;
    case GAS_TYPE_DEFINITION:
        return GASI_KEY_DEFINITION;
    case GAS_TYPE_CONDITION:
        return GASI_KEY_CONDITION;
    case GAS_TYPE_CHOICE:
        return GASI_KEY_CHOICE;
    case GAS_TYPE_ACTOR:
    case GAS_TYPE_ACTORS:
    case GAS_TYPE_EVENT:
        return GASI_KEY_NAME;
    default:
        return GASI_KEY_LITERAL;
    }
}

static const char *noun_of(const gas_option_desc *option) {
    if (option->written) return "a variable, as `$name`";
    switch (option->type) {
    case GAS_TYPE_STRING:
        return "text";
    case GAS_TYPE_ACTOR:
        return "an actor";
    case GAS_TYPE_ACTORS:
        return "actors";
    case GAS_TYPE_INPUTS:
    case GAS_TYPE_OUTPUTS:
        return "names, or a count";
    default:
        return NULL;
    }
}

/* A key's range is open if it ends at DBL_MAX. */
static double most_of(const gas_option_desc *option) {
    if (option->least > 0 && option->most == 0) return DBL_MAX;
    if (option->type == GAS_TYPE_INT && option->most >= GASI_LARGEST_INT) return DBL_MAX;
    return fmin(option->most, DBL_MAX);
}

gasi_key gasi_key_of_option(const gas_option_desc *option) {
    return (gasi_key){.name = option->name,
                      .type = type_of(option),
                      .about = option->description,
                      .unit = option->unit,
                      .noun = noun_of(option),
                      .fallback = option->fallback,
                      .choices = option->choices,
                      .kind = option->kind,
                      .least = fmax(option->least, -DBL_MAX),
                      .most = most_of(option),
                      .required = !option->fallback,
                      .several =
                          option->list || (option->type == GAS_TYPE_ACTORS && !option->written)};
}

/* A step has no variables to write, and no events to name. */
bool gasi_can_be_step(const gas_node_kind_desc *kind) {
    for (size_t i = 0; i < kind->options.count; i++) {
        const gas_option_desc *option = &kind->options.items[i];
        if (!option->fallback && (option->written || option->type == GAS_TYPE_EVENT)) return false;
    }
    return !kind->only_in_graphs && !kind->resume && !kind->state.size;
}
