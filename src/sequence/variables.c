#include "sequence/variables.h"

#include "sequence/actor_names.h"

#include <math.h>

size_t gasi_place_of_actor(const gas_world *world, const gasi_vec *rows, gas_actor actor) {
    const gas_actor *actors = gasi_vec_items(&world->heap, rows);
    size_t place = 0;
    while (place < rows->count && actors[place].id != actor.id)
        place++;
    return place;
}

void gasi_append_actor(gas_world *world, gasi_vec *rows, gas_actor actor) {
    gas_actor *row = gasi_insert(world, rows, rows->count, sizeof actor);
    if (row) *row = actor;
}

/* Lists those that live among `count` handles that are `stride` apart. */
static void list_living(gas_world *world, gas_variant *value, const void *first, size_t count,
                        size_t stride) {
    gas_actor *actors = count ? gasi_brief_scratch(world, count * sizeof *actors) : NULL;
    value->actors = actors;
    value->count = 0;
    for (size_t i = 0; actors && i < count; i++) {
        memcpy(&actors[value->count], (const char *)first + i * stride, sizeof *actors);
        value->count += gasi_actor_of(world, actors[value->count]) != NULL;
    }
    value->actor = value->count ? actors[0] : (gas_actor){0};
}

static void give_actor(gas_world *world, gas_variant *value, gas_actor actor) {
    value->actor = actor;
    if (value->type == GAS_TYPE_ACTORS) list_living(world, value, &actor, 1, 0);
}

static void read_variable(gas_world *world, const gasi_graph *instance,
                          const gasi_variable *variable, gas_variant *value) {
    const void *at = (const char *)instance + variable->offset;
    switch (variable->type) {
    case GAS_TYPE_FLOAT:
    case GAS_TYPE_INT:
    case GAS_TYPE_BOOL:
        value->number = gasi_number_in(instance, variable);
        break;
    case GAS_TYPE_VECTOR:
        value->vector = *(const gas_vec3 *)at;
        break;
    case GAS_TYPE_STRING:
        value->text = at;
        break;
    case GAS_TYPE_TAG:
        value->tag = *(const gas_tag *)at;
        break;
    case GAS_TYPE_ACTOR:
        give_actor(world, value, *(const gas_actor *)at);
        break;
    default:
        list_living(world, value, gasi_vec_items(&world->heap, at), ((const gasi_vec *)at)->count,
                    sizeof(gas_actor));
    }
}

/* `instance` is NULL in a step. */
static void find_named(gas_world *world, const gasi_graph *instance, gas_variant *value) {
    gas_actor *found = value->count ? gasi_scratch(world, value->count * sizeof *found) : NULL;
    for (size_t i = 0; found && i < value->count; i++) {
        found[i] = gas_actor_find(world, value->items[i].id);
        if (!found[i].id && instance && value->items[i].text)
            gasi_report_missing_actor(world, gasi_owner_of(world, &instance->record),
                                      &gasi_graph_def_of(world, &instance->record)->def,
                                      value->items[i].text);
    }
    list_living(world, value, found, found ? value->count : 0, sizeof *found);
    value->items = NULL;
}

gas_variant gasi_read_operand(gasi_node_call *call, const gasi_operand *operand) {
    const gas_node *node = &call->shown;
    gas_variant value = operand->literal;
    if (operand->source == GASI_LITERAL) return value;
    if (operand->formula) {
        value.number = gasi_work_out(call, operand);
    } else if (operand->source == GASI_CONDITION_FORMULA) {
        value.query = gasi_bind_query_to_call(call, value.query);
    } else if (operand->source == GASI_VARIABLE) {
        read_variable(node->world, call->instance, operand->variable, &value);
    } else if (operand->source == GASI_NAMED) {
        find_named(node->world, call->instance, &value);
    } else if (operand->source == GASI_TARGETS) {
        const gas_targets targets =
            node->activation ? gas_targets_of(node->activation) : (gas_targets){NULL, 0};
        list_living(node->world, &value, targets.items, targets.count, sizeof *targets.items);
    } else {
        give_actor(node->world, &value,
                   operand->source == GASI_OWNER        ? node->owner
                   : operand->source == GASI_INSTIGATOR ? node->signal.instigator
                                                        : node->signal.originator);
    }
    return value;
}

void gasi_store_plain(char *at, gas_type type, const gas_variant *value) {
    void *place = at;
    if (type == GAS_TYPE_FLOAT) *(double *)place = value->number;
    if (type == GAS_TYPE_INT)
        *(int64_t *)place = (int64_t)fmin(fmax(value->number, -GASI_LARGEST_INT), GASI_LARGEST_INT);
    if (type == GAS_TYPE_BOOL) *(bool *)place = value->number != 0;
    if (type == GAS_TYPE_VECTOR) *(gas_vec3 *)place = value->vector;
    if (type == GAS_TYPE_TAG) *(gas_tag *)place = value->tag;
    if (type == GAS_TYPE_ACTOR)
        *(gas_actor *)place = value->count && value->actors ? value->actors[0] : value->actor;
    if (type != GAS_TYPE_STRING) return;
    const gasi_slice text = gasi_slice_of(value->text);
    if (text.length) memmove(at, text.text, text.length);
    memset(at + text.length, 0, GAS_MAX_STRING_BYTES - text.length);
}

bool gasi_use_variant(gas_world *world, gas_type type, const gas_variant *value) {
    if (!gasi_use_pointer(world, value, "the value")) return false;
    if (type <= GAS_TYPE_BOOL) return gasi_use_number(world, value->number, "the value");
    if (type == GAS_TYPE_TAG)
        return gasi_is_tag_left_out(value->tag) || gasi_use_tag(world, value->tag);
    if (type == GAS_TYPE_ACTORS)
        return !value->count || gasi_use_pointer(world, value->actors, "the list of actors");
    if (type == GAS_TYPE_VECTOR && !gas_vec3_is_finite(value->vector))
        gasi_fail(world, GAS_ERROR_BAD_NUMBER, "the vector is not finite");
    else if (type == GAS_TYPE_STRING && gasi_slice_of(value->text).length > GAS_MAX_STRING_BYTES)
        gasi_fail(world, GAS_ERROR_LIMIT,
                  "the text is past the limit of %d bytes that a variable holds",
                  GAS_MAX_STRING_BYTES);
    else
        return true;
    return false;
}

/* Each living actor once. */
static void store_actors(gas_world *world, gasi_vec *rows, const gas_variant *value) {
    rows->count = 0;
    for (size_t i = 0; i < value->count; i++) {
        gasi_actor *actor = gasi_actor_of(world, value->actors[i]);
        if (!actor || actor->marked) continue;
        actor->marked = true;
        gasi_append_actor(world, rows, value->actors[i]);
    }
    for (size_t i = 0; i < value->count; i++) {
        gasi_actor *actor = gasi_actor_of(world, value->actors[i]);
        if (actor) actor->marked = false;
    }
}

void gasi_write_variable(gas_world *world, gasi_graph *instance, const gasi_variable *variable,
                         const gas_variant *value) {
    char *at = (char *)instance + variable->offset;
    if (variable->type == GAS_TYPE_ACTORS)
        store_actors(world, (gasi_vec *)(void *)at, value);
    else
        gasi_store_plain(at, variable->type, value);
}

void gasi_write_variant(gasi_writer *writer, gas_world *world, const gas_variant *value) {
    const gas_vec3 v = value->vector;
    if (value->type <= GAS_TYPE_INT)
        gasi_write(writer, "%s",
                   gasi_format_number(value->number, value->type == GAS_TYPE_INT ? 16 : 12).text);
    if (value->type == GAS_TYPE_BOOL)
        gasi_write(writer, "%s", value->number != 0 ? "true" : "false");
    if (value->type == GAS_TYPE_VECTOR)
        gasi_write(writer, "(%s, %s, %s)", gasi_format_number(v.x, 6).text,
                   gasi_format_number(v.y, 6).text, gasi_format_number(v.z, 6).text);
    if (value->type == GAS_TYPE_STRING) gasi_write(writer, "%s", value->text);
    if (value->type == GAS_TYPE_TAG)
        gasi_write(writer, "%s", gas_tag_name(world->defs->tags, value->tag));
    if (value->type == GAS_TYPE_ACTOR) gasi_write_actor(writer, world, value->actor);
    for (size_t i = 0; value->type == GAS_TYPE_ACTORS && i < value->count; i++) {
        gasi_write(writer, "%s", i ? ", " : "");
        gasi_write_actor(writer, world, value->actors[i]);
    }
}

/* ---- For nodes ---- */

static const gasi_operand *use_option(gas_node *node, size_t option) {
    const gasi_node_call *call = (gasi_node_call *)node;
    if (!call) return NULL;
    if (option < call->node->kind->desc.options.count) return &call->node->options[option];
    gasi_fail(node->world, GAS_ERROR_INVALID, "node '%s' has no option %zu",
              call->node->kind->def.name, option);
    return NULL;
}

gas_variant gas_node_read(gas_node *node, size_t option) {
    const gasi_operand *operand = use_option(node, option);
    if (!operand) return (gas_variant){.text = ""};
    /* Fast paths for a literal, and for a number that is one variable or the signal's value. */
    gasi_node_call *call = (gasi_node_call *)node;
    if (operand->source == GASI_LITERAL) return operand->literal;
    if (!operand->formula) return gasi_read_operand(call, operand);
    gas_variant value = operand->literal;
    if (operand->source == GASI_VARIABLE)
        value.number = gasi_number_in(call->instance, operand->variable);
    else if (operand->source == GASI_SIGNAL_VALUE && value.type == GAS_TYPE_FLOAT)
        value.number = node->signal.value;
    else
        value.number = gasi_work_out(call, operand);
    return value;
}

gas_status gas_node_write(gas_node *node, size_t option, const gas_variant *value) {
    const gasi_node_call *call = (gasi_node_call *)node;
    const gasi_operand *operand = use_option(node, option);
    if (!operand || !gasi_may_act(node->world)) return gasi_status(node ? node->world : NULL);
    if (!operand->literal.given) return GAS_OK;
    if (!operand->variable)
        return gasi_fail(node->world, GAS_ERROR_INVALID,
                         "option %zu of node '%s' is not a variable; mark it `written`", option,
                         call->node->kind->def.name);
    if (!gasi_use_variant(node->world, operand->variable->type, value))
        return gasi_status(node->world);
    gasi_write_variable(node->world, call->instance, operand->variable, value);
    return gasi_world_status(node->world);
}

gas_time gasi_time_at(gas_node *node, size_t option) {
    return gasi_nearest_time(gasi_number_at(node, option));
}

/* ---- For the host ---- */

const gasi_variable *gasi_use_variable(gas_world *world, const gasi_graph_def *graph,
                                       const char *name) {
    const gasi_slice text = gasi_slice_of(name);
    const uint32_t place = gasi_look_up(&graph->variable_names, text);
    if (place != GASI_UNLISTED) return &graph->variables[place];
    gasi_fail(world, GAS_ERROR_UNKNOWN_NAME, "graph '%s' has no variable '%.*s'%s", graph->def.name,
              GASI_SHOW(text), gasi_directory_hint(&graph->variable_names, text).text);
    return NULL;
}

gas_variant gas_variable(gas_world *world, gas_graph_instance instance, const char *name) {
    const gasi_graph *found = gasi_use_instance(world, instance);
    const gasi_variable *variable =
        found ? gasi_use_variable(world, gasi_graph_def_of(world, &found->record), name) : NULL;
    gas_variant value = {variable ? variable->type : GAS_TYPE_FLOAT, variable, .text = ""};
    if (!variable) return value;
    read_variable(world, found, variable, &value);
    gasi_done_reading(world);
    return value;
}

gas_status gas_set_variable(gas_world *world, gas_graph_instance instance, const char *name,
                            const gas_variant *value) {
    gasi_graph *found = gasi_use_instance(world, instance);
    const gasi_variable *variable =
        found ? gasi_use_variable(world, gasi_graph_def_of(world, &found->record), name) : NULL;
    if (!variable || !gasi_use_variant(world, variable->type, value) ||
        !gasi_begin_on(world, &found->record))
        return gasi_status(world);
    GASI_RECORD(world, GASI_DO_SET_VARIABLE, instance.actor,
                gasi_graph_def_of(world, &found->record)->def.handle, instance.serial,
                .variables = {&(gas_variable_value){name, *value}, 1, 0});
    gasi_write_variable(world, found, variable, value);
    return gasi_end(world, GAS_OK);
}

const char *gas_variable_name(const gas_defs *defs, gas_graph graph, size_t index) {
    const gasi_graph_def *def = gasi_frozen_def(defs, GAS_KIND_GRAPH, graph.id, NULL);
    return def && index < def->variable_names.count ? def->variables[index].name : NULL;
}
