/* Reading what definitions give to be displayed. */
#include "abilities/defs.h"
#include "interface/subjects.h"
#include "spawning/templates.h"

const gas_display_desc *gasi_display_of(const gasi_def *def) {
    if (!def) return NULL;
    switch (def->kind) {
    case GAS_KIND_ABILITY:
        return &((const gasi_ability_def *)def)->desc.display;
    case GAS_KIND_EFFECT:
        return &((const gasi_effect_def *)def)->desc.display;
    case GAS_KIND_ATTRIBUTE:
        return &((const gasi_attribute_def *)def)->desc.display;
    case GAS_KIND_TEMPLATE:
        return &((const gasi_template_def *)def)->desc.display;
    default:
        return NULL;
    }
}

const gas_display_desc *gas_display_of(const gas_defs *defs, uint64_t id) {
    static const gas_display_desc NOTHING;
    const gas_display_desc *display = gasi_display_of(gasi_any_def(defs, id));
    return display ? display : &NOTHING;
}

const char *gas_title_of(const gas_defs *defs, uint64_t id) {
    const char *title = gas_display_of(defs, id)->title;
    if (title) return title;
    const gasi_def *def = gasi_any_def(defs, id);
    if (def && def->kind == GAS_KIND_ATTRIBUTE)
        return gas_attribute_name(defs, (gas_attribute){id});
    return gas_name(defs, id);
}

const char *gas_display_data(const gas_defs *defs, uint64_t id, const char *name) {
    const gas_display_desc *display = gas_display_of(defs, id);
    for (size_t i = 0; name && i < display->data.count; i++)
        if (gasi_slice_is(gasi_slice_of(display->data.items[i].name), name))
            return display->data.items[i].value;
    return NULL;
}
