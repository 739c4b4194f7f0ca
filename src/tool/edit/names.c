/* The names that a game has, for completion. The page reads most from the text itself, but not
 * those of stock content, of tables, or of the plugin. */
#include "tool/edit/edit.h"

static void write_tags(gasi_json_writer *json, const gas_tag_table *tags) {
    gasi_json_open_array(json, "tag");
    for (size_t i = 0; i < gas_tag_table_count(tags); i++) {
        const gas_tag tag = gas_tag_table_at(tags, i);
        gasi_json_open_object(json, NULL);
        gasi_json_string(json, "name", gas_tag_name(tags, tag));
        gasi_json_string(json, "about", gas_tag_comment(tags, tag));
        gasi_json_close_object(json);
    }
    gasi_json_close_array(json);
}

static void write_kind(gasi_json_writer *json, const gas_defs *defs, gas_kind kind) {
    gasi_json_open_array(json, gas_kind_name(kind));
    for (size_t i = 0; i < gas_defs_count(defs, kind); i++) {
        gasi_json_open_object(json, NULL);
        gasi_json_string(json, "name", gas_name(defs, gas_defs_at(defs, kind, i)));
        gasi_json_close_object(json);
    }
    gasi_json_close_array(json);
}

/* {path, unsaved} -> {names: {kind: [{name, about}]}}. With mistakes in the content, {}. */
void edit_names(edit_call *call) {
    const char *path = edit_path(call, "path");
    gas_defs *defs = path ? edit_create_defs(call, false) : NULL;
    if (defs && gas_load_content(defs, path, &call->content, NULL) == GAS_OK &&
        gas_defs_freeze(defs) == GAS_OK) {
        gasi_json_open_object(&call->reply, "names");
        write_tags(&call->reply, gas_defs_tags(defs));
        for (int kind = 0; kind < GAS_KIND_COUNT; kind++)
            write_kind(&call->reply, defs, (gas_kind)kind);
        gasi_json_close_object(&call->reply);
    }
    gas_defs_destroy(defs);
}
