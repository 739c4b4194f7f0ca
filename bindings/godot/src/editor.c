/* In Godot's editor: the inspector's lists of names, warnings on nodes, and exporting content. */
#include "structs.h"

/* ---- The inspector ---- */

/* From a kind to its names, as "Burn,Stun". They are those of the content that was checked last, so
 * that an actor has them in a scene of its own too. */
static variant suggestions;

static const struct suggested {
    const char *property;
    gas_kind kind;
    const char *values; /* For a Dictionary, the type and the hint of its values. */
} SUGGESTED[] = {{"attribute_sets", GAS_KIND_ATTRIBUTE_SET, ""},
                 {"base_values", GAS_KIND_ATTRIBUTE, ";3:"},
                 {"tags", TAGS_KIND, ""},
                 {"abilities", GAS_KIND_ABILITY, ""},
                 {"effects", GAS_KIND_EFFECT, ""},
                 {"input_actions", GAS_KIND_INPUT, ";4/43:"},
                 {"spawn_scenes", GAS_KIND_TEMPLATE, ";24/17:PackedScene"}};

static void remember_names(content *loaded) {
    keep(&suggestions, empty(TYPE(DICTIONARY)));
    for (size_t i = 0; i < COUNT(SUGGESTED); i++) {
        const value names = names_of_kind(loaded, SUGGESTED[i].kind);
        const value offered = empty(TYPE(ARRAY));
        /* The library's own, as "Dash (recharge)", are left out, as are any that a hint cannot hold. */
        for (size_t k = 0, count = count_of(names); k < count; k++)
            if (!strpbrk(as_text(item_of(names, k)), "(,;:")) append(offered, item_of(names, k));
        put(&suggestions, of_int(SUGGESTED[i].kind), CALL(join, of_text(","), offered));
    }
}

void check_in_editor(gd_world *world) {
    keep(&world->errors, empty(TYPE(ARRAY)));
    content *loaded =
        load_content(&(content_source){&world->settings.content_files, &world->settings.scripts,
                                       wants_2d(world), &world->watch, &world->errors});
    if (loaded && count_of(&world->watch.files)) remember_names(loaded);
    release_content(loaded);
    CALL(update_configuration_warnings, of_instance(world));
}

static void suggest(GDExtensionPropertyInfo *property) {
    const char *called = text_of(*(const string_name *)property->name);
    for (size_t i = 0; i < COUNT(SUGGESTED); i++) {
        const value names = at(&suggestions, of_int(SUGGESTED[i].kind));
        if (strcmp(called, SUGGESTED[i].property) != 0 || !as_bool(names)) continue;
        const value hint =
            of_text(format("%d/%d:%s%s", TYPE(STRING), GODOT_PROPERTY_HINT_ENUM_SUGGESTION,
                           as_text(names), SUGGESTED[i].values));
        property->hint = GODOT_PROPERTY_HINT_TYPE_STRING;
        godot.destroy[TYPE(STRING)](property->hint_string);
        godot.unbox[TYPE(STRING)](property->hint_string, (void *)hint);
    }
}

void actor_adjust_property(gd_actor *self, GDExtensionPropertyInfo *property) {
    (void)self;
    if (godot.is_editor) suggest(property);
}

void world_adjust_property(gd_world *self, GDExtensionPropertyInfo *property) {
    if (!godot.is_editor) return;
    suggest(property);
    if (same(*(const string_name *)property->name, NAME(collision_mask)) && wants_2d(self))
        property->hint = GODOT_PROPERTY_HINT_LAYERS_2D_PHYSICS;
}

/** override GasWorld._get_configuration_warnings() -> PackedStringArray */
value world_get_configuration_warnings(gd_world *self) {
    const value warnings = empty(TYPE(ARRAY));
    if (!count_of(&self->settings.content_files))
        append(warnings, of_text("Add the YAML files that define its attributes and abilities to "
                                 "Content Files."));
    if (type_of(&self->errors) == TYPE(ARRAY)) CALL(append_array, warnings, &self->errors);
    return warnings;
}

/* ---- Exporting. Content files are no resources, so Godot would leave them out. ---- */

/** class GasExporter extends EditorExportPlugin [internal]
 * Adds the content of each exported scene's worlds to the pack. */

/** override GasExporter._get_name() -> String */
value exporter_get_name(gd_exporter *self) {
    (void)self;
    return of_text("gaskit");
}

/** override GasExporter._export_begin() */
void exporter_export_begin(gd_exporter *self) {
    keep(&self->added, empty(TYPE(DICTIONARY)));
}

static void add_content(gd_exporter *self, value files, value scripts) {
    watch read = {0};
    const value errors = empty(TYPE(ARRAY));
    release_content(load_content(&(content_source){files, scripts, false, &read, errors}));
    const value paths = CALL(keys, &read.files);
    for (size_t i = 0, count = count_of(paths); i < count; i++) {
        const value path = item_of(paths, i);
        const value bytes = bytes_at(path);
        if (as_bool(at(&self->added, path)) || type_of(bytes) == TYPE(NIL) ||
            !as_bool(CALL(begins_with, path, of_text("res://"))))
            continue;
        put(&self->added, path, of_bool(true));
        CALL(add_file, of_instance(self), path, bytes, of_bool(false));
    }
    if (count_of(errors))
        CALL(add_message, CALL(get_export_platform, of_instance(self)),
             of_int(GODOT_EXPORT_MESSAGE_ERROR), of_text("gaskit"), item_of(errors, 0));
    clear_watch(&read);
}

/* What the scene sets on a node that is a world, or may be, as an instance of another scene. */
static value settings_of(value scene, value node) {
    const value settings = empty(TYPE(DICTIONARY));
    const char *type = as_text(CALL(get_node_type, scene, node));
    if (*type && strcmp(type, "GasWorld") != 0) return settings;
    for (int64_t i = 0; i < as_int(CALL(get_node_property_count, scene, node)); i++)
        put(settings, CALL(get_node_property_name, scene, node, of_int(i)),
            CALL(get_node_property_value, scene, node, of_int(i)));
    return settings;
}

/** override GasExporter._export_file(path: String, type: String) */
void exporter_export_file(gd_exporter *self, value path, value type) {
    if (strcmp(as_text(type), "PackedScene") != 0) return;
    const value scene = CALL(get_state, CALL(load, SINGLETON(ResourceLoader), path));
    for (int64_t i = 0, nodes = as_int(CALL(get_node_count, scene)); i < nodes; i++) {
        const scope opened = open_scope();
        const value settings = settings_of(scene, of_int(i));
        if (as_bool(AT(content_files, settings)))
            add_content(self, AT(content_files, settings), AT(scripts, settings));
        close_scope(opened);
    }
}

void exporter_dispose(gd_exporter *self) {
    keep(&self->added, NIL);
}

/** class GasEditorPlugin extends EditorPlugin [internal]
 * Holds the exporter. The extension adds it, so there is no plugin to enable. */

void editor_plugin_notify(gd_editor_plugin *self, int32_t what) {
    if (what == GODOT_NOTIFICATION_ENTER_TREE) {
        keep(&self->exporter, of_instance(new_instance(&EXPORTER_CLASS)));
        CALL(add_export_plugin, of_instance(self), &self->exporter);
    } else if (what == GODOT_NOTIFICATION_EXIT_TREE) {
        CALL(remove_export_plugin, of_instance(self), &self->exporter);
        keep(&self->exporter, NIL);
    }
}

void start_editor(void) {
    register_classes(true);
    godot.editor_add_plugin(&NAME(GasEditorPlugin));
    void (*load_help)(const char *xml) =
        (void (*)(const char *))godot.find("editor_help_load_xml_from_utf8_chars");
    for (const class_info *const *of = CLASSES; load_help && *of; of++)
        if (!(*of)->is_internal) load_help((*of)->help);
}

void stop_editor(void) {
    godot.editor_remove_plugin(&NAME(GasEditorPlugin));
    unregister_classes(true);
    keep(&suggestions, NIL);
}
