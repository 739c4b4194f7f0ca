/* The values of graphs' variables in a command. Only the member that its variable's type calls for
 * is written, since the host need not have set the others. */
#include "replay/commands.h"

#include "sequence/variables.h"

#define VALUE(member, type) GASI_PLAIN(gas_variant, member, type)

static GASI_LAYOUT(NUMBER, gas_variant, VALUE(number, FLOAT));
static GASI_LAYOUT(VECTOR, gas_variant, VALUE(vector.x, FLOAT), VALUE(vector.y, FLOAT),
                   VALUE(vector.z, FLOAT));
static GASI_LAYOUT(TAG, gas_variant, VALUE(tag, TAG));
static GASI_LAYOUT(ACTOR, gas_variant, VALUE(actor, ACTOR));

/* NULL for a string or a list. */
static const gasi_layout *layout_of(gas_type type) {
    if (type <= GAS_TYPE_BOOL) return &NUMBER;
    if (type == GAS_TYPE_VECTOR) return &VECTOR;
    if (type == GAS_TYPE_TAG) return &TAG;
    return type == GAS_TYPE_ACTOR ? &ACTOR : NULL;
}

static void put_value(gasi_encoder *encoder, gas_type type, gas_variant value) {
    if (type == GAS_TYPE_ACTOR && value.count && value.actors) value.actor = value.actors[0];
    gasi_put_number(encoder, type);
    if (layout_of(type))
        gasi_put_struct(encoder, layout_of(type), &value);
    else if (type == GAS_TYPE_STRING)
        gasi_put_text(encoder, gasi_slice_of(value.text));
    else
        gasi_put_items(encoder, &GASI_ONE_ACTOR, (gasi_items){value.actors, value.count, 0});
}

void gasi_put_variables(gasi_encoder *encoder, const gasi_command *command) {
    const gasi_graph_def *graph =
        gasi_def_of(encoder->place.world->defs, GAS_KIND_GRAPH, command->what);
    gasi_put_number(encoder, command->variables.count);
    for (size_t i = 0; i < command->variables.count; i++) {
        gas_variable_value given;
        gasi_copy_item(&given, sizeof given, command->variables, i);
        const gasi_slice name = gasi_slice_of(given.name);
        gasi_put_text(encoder, name);
        put_value(encoder, graph->variables[gasi_look_up(&graph->variable_names, name)].type,
                  given.value);
    }
}

static void get_value(gasi_decoder *decoder, gasi_arena *arena, gas_variant *value) {
    value->type = (gas_type)gasi_get_at_most(decoder, GAS_TYPE_ACTORS);
    if (layout_of(value->type)) {
        gasi_get_fields(decoder, gasi_get_shape(decoder), layout_of(value->type), value);
    } else if (value->type == GAS_TYPE_STRING) {
        value->text = gasi_get_text(decoder, arena);
    } else {
        const gasi_items actors = gasi_get_items(decoder, arena, &GASI_ONE_ACTOR);
        value->actors = actors.items;
        value->count = actors.count;
    }
}

gasi_items gasi_get_variables(gasi_decoder *decoder, gasi_arena *arena) {
    const size_t count = gasi_get_count(decoder);
    gas_variable_value *variables = gasi_take_to_decode(decoder, arena, count, sizeof *variables);
    for (size_t i = 0; i < count && gasi_is_decoding(decoder); i++) {
        variables[i].name = gasi_get_text(decoder, arena);
        get_value(decoder, arena, &variables[i].value);
    }
    return (gasi_items){variables, gasi_is_decoding(decoder) ? count : 0, 0};
}
