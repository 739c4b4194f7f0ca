/* Labels, which content declares by using them. One that is not well formed is left to the link. */
#include "sequence/link/scope.h"
#include "sequence/timelines/timeline.h"

static bool declare(gas_defs *defs, gasi_slice text) {
    gasi_name name;
    return !text.length || text.text[0] == '$' ||
           gasi_name_read(&name, text, "label", NULL) != GAS_OK ||
           gasi_define_name(defs, GAS_KIND_LABEL, name.text);
}

static bool declare_in_node(gas_defs *defs, const char *kind_name, const gas_option *options,
                            size_t count) {
    const gasi_node_kind *kind = gasi_find_node_kind(defs, kind_name);
    for (size_t i = 0; kind && i < kind->desc.options.count; i++) {
        const gas_option_desc *option = &kind->desc.options.items[i];
        if (option->type != GAS_TYPE_DEFINITION || option->kind != GAS_KIND_LABEL || !option->name)
            continue;
        const char *given = gasi_option_text(options, count, option->name);
        for (gasi_slice list = gasi_list_of(given ? given : option->fallback), name;
             gasi_list_next(&list, &name);)
            if (!declare(defs, name)) return false;
    }
    return true;
}

static bool declare_in_graph(gas_defs *defs, const gas_graph_desc *graph) {
    for (size_t i = 0; i < graph->nodes.count; i++) {
        const gas_node_desc *node = &graph->nodes.items[i];
        if (!declare_in_node(defs, node->kind, node->options.items, node->options.count))
            return false;
    }
    return true;
}

static bool declare_in_steps(gas_defs *defs, gasi_step_descs steps) {
    for (size_t i = 0; i < steps.count; i++) {
        const gas_step_desc *step = &steps.items[i];
        if ((step->kind == GAS_STEP_DO &&
             !declare_in_node(defs, step->name, step->options.items, step->options.count)) ||
            !declare_in_steps(defs, GASI_STEP_DESCS(step->then)) ||
            !declare_in_steps(defs, GASI_STEP_DESCS(step->otherwise)) ||
            !declare_in_steps(defs, GASI_STEP_DESCS(step->steps)))
            return false;
    }
    return true;
}

static bool declare_in_timeline(gas_defs *defs, const gas_timeline_desc *timeline) {
    for (size_t i = 0; i < timeline->tracks.count; i++) {
        const gas_timeline_track *track = &timeline->tracks.items[i];
        if (track->kind == GAS_TRACK_TOGGLE && !declare(defs, gasi_slice_of(track->name)))
            return false;
        if (!declare(defs, gasi_slice_of(track->material)) ||
            !declare(defs, gasi_slice_of(gasi_parameter_of_track(track))))
            return false;
        for (size_t key = 0; track->kind == GAS_TRACK_EVENT && key < track->keys.count; key++)
            if (!declare(defs, gasi_slice_of(track->keys.items[key].name))) return false;
    }
    return true;
}

bool gasi_declare_labels(gas_defs *defs) {
    bool fine = true;
    for (size_t i = defs->built_in; i < defs->all.count && fine; i++) {
        const gasi_def *def = ((gasi_def **)defs->all.items)[i];
        const void *desc = def + 1;
        if (def->kind == GAS_KIND_GRAPH) fine = declare_in_graph(defs, desc);
        if (def->kind == GAS_KIND_ABILITY)
            fine = declare_in_steps(defs, GASI_STEP_DESCS(((const gas_ability_desc *)desc)->steps));
        if (def->kind == GAS_KIND_TIMELINE) fine = declare_in_timeline(defs, desc);
    }
    return fine;
}

gas_status gas_define_labels(gas_defs *defs, const char *names) {
    return gasi_define_names(defs, GAS_KIND_LABEL, names);
}
