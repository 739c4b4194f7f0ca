#include "content/animation/parts.h"

#define SECTION(member, reader) GASI_KEY_OF(gas_section_desc, member, reader)
GASI_LIST_READER(read_sections, gas_section_desc, "a section", SECTION(name, gasi_read_new_name),
                 SECTION(start, gasi_read_span), SECTION(end, gasi_read_span),
                 SECTION(next, gasi_read_name), SECTION(clip, gasi_read_name))

#define KEY(member, reader) GASI_KEY_OF(gas_montage_desc, member, reader)
static GASI_CONTENT_MAP(MONTAGE, "a montage", KEY(animators, gasi_read_names),
                        KEY(clip, gasi_read_name), KEY(slot, gasi_read_new_name),
                        KEY(sections, read_sections), KEY(notifies, gasi_read_notifies),
                        KEY(blend_in, gasi_read_span), KEY(blend_out, gasi_read_span),
                        KEY(rate, gasi_read_number));

void gasi_read_montage(gasi_loader *loader, const gasi_entry *entry) {
    const char *name = entry->name;
    const gasi_yaml *key = entry->key;
    const gasi_yaml *value = entry->value;
    gas_montage_desc montage = {.name = name};
    if (!gasi_read_rig_map(loader, value, &MONTAGE, &montage)) return;
    gasi_note_place(loader, GAS_KIND_MONTAGE, name, key, value, false);
    if (gas_define_montage(loader->defs, &montage) != GAS_OK) loader->incomplete = true;
}
