/* What paths and cameras need between being read and being defined. */
#include "camera/keys.h"
#include "content/loader.h"
#include "content/sections.h"

#include <gaskit/actor_patrols.h>
#include <gaskit/world_cameras.h>

void gasi_read_path(gasi_loader *loader, const gasi_entry *entry) {
    gas_path_desc path = {0};
    /* Its patrols would be blamed for the points that could not be read. */
    if (!gasi_read_definition(loader, entry, &path)) loader->incomplete = true;
    gas_define_path(loader->defs, &path);
}

/* The settings that the map gives as zero, in its order. NULL if there are none. */
static const char *zeroes_in(gasi_reading *reading, const gasi_yaml *map,
                             const gas_camera_settings *settings) {
    if (!map || map->type != GASI_MAP) return NULL;
    const size_t size = sizeof(gasi_key_names);
    gasi_writer names = gasi_writer_on(gasi_take(reading, size, 1), size);
    for (size_t i = 0; i < map->count; i++) {
        const char *name = gasi_key_at(map, i)->text;
        if (!gasi_has_key(gasi_find_key(&GASI_CAMERA_SETTINGS_KEYS, name, &(size_t){0}), settings))
            gasi_write(&names, "%s%s", names.length ? ", " : "", name);
    }
    return names.length ? names.buffer : NULL;
}

/* In a descriptor a setting of zero overrides only if `zeroes` names it. A file just writes it. */
void gasi_read_camera(gasi_loader *loader, const gasi_entry *entry) {
    gas_camera_desc camera = {0};
    const bool is_sound = gasi_read_definition(loader, entry, &camera);
    const gasi_yaml *volumes = gasi_member(entry->value, "volumes");
    for (size_t i = 0; is_sound && i < camera.volumes.count; i++) {
        gas_camera_override *volume = (gas_camera_override *)&camera.volumes.items[i];
        const gasi_yaml *settings = gasi_member(gasi_item_at(volumes, i), "settings");
        volume->zeroes = zeroes_in(&loader->reading, settings, volume->settings);
    }
    const gasi_yaml *modes = gasi_member(entry->value, "modes");
    for (size_t i = 0; is_sound && i < camera.modes.count; i++) {
        gas_mode_override *mode = (gas_mode_override *)&camera.modes.items[i];
        const gasi_yaml *settings = gasi_member(gasi_value_at(modes, i), "settings");
        mode->zeroes = zeroes_in(&loader->reading, settings, mode->settings);
    }
    gas_define_camera(loader->defs, &camera);
}
