#include "sequence/volumes/volumes.h"

#include "space/leeway.h"
#include "world/journal.h"
#include "world/queue.h"

#include <math.h>

GASI_LAYOUT(GASI_VOLUME, gasi_volume, GASI_PLAIN(gasi_volume, added, BOOL));

gas_status gas_define_volume(gas_defs *defs, const gas_volume_desc *desc) {
    return gasi_add_definition(defs, GAS_KIND_VOLUME, sizeof(gasi_volume_def), &GASI_VOLUME_KEYS,
                               desc);
}

const gas_volume_desc *gas_volume_definition(const gas_defs *defs, gas_volume volume) {
    const gasi_volume_def *def = gasi_frozen_def(defs, GAS_KIND_VOLUME, volume.id, NULL);
    return def ? &def->desc : NULL;
}

static void link_volume(gasi_linker *linker, void *def) {
    gasi_volume_def *volume = def;
    const gas_volume_desc *desc = &volume->desc;
    const gas_vec3 size = desc->size;
    const bool box = size.x != 0 || size.y != 0 || size.z != 0;
    if (gasi_link_require(linker, NULL, box != (desc->radius != 0),
                          "a volume has a `radius` or a `size`, and not both"))
        gasi_link_require(linker, GASI_AT(desc->size),
                          !box || (size.x != 0 && size.y != 0 && size.z != 0),
                          "each side of a box must be above 0");
    volume->box =
        gasi_turned_box(gasi_widen(desc->centre), size, gas_quat_normalize(desc->rotation));
    volume->turns = !desc->ignores_turns && (box || !gasi_wide_is_zero(volume->box.centre));
    volume->reach = 1.001 * (box ? gasi_wide_length(gasi_widen(size)) / 2 : desc->radius);
    volume->def.layouts[0] = gasi_link_layout(linker, &GASI_VOLUME, NULL, NULL);
}

void gasi_link_volumes(gasi_linker *linker) {
    gasi_link_each(linker, GAS_KIND_VOLUME, link_volume);
}

static const gasi_volume_def *def_of(const gas_world *world, uint32_t id) {
    return gasi_def_at(world->defs, GAS_KIND_VOLUME, id);
}

gasi_volume *gasi_held_volume(const gas_world *world, const gasi_actor *holder, uint32_t id) {
    gasi_index_row row = {.key = gasi_topic_key(GASI_TOPIC_VOLUME, id)};
    return gasi_index_next(world, holder, GASI_WATCHES, &row, row.key + 1)
               ? gasi_at(&world->heap, row.record)
               : NULL;
}

void gasi_index_volume(gas_world *world, gasi_actor *holder, gasi_volume *volume, bool present) {
    gasi_ball ball;
    if (present) holder->listening |= GASI_LISTEN_MOVES;
    gasi_set_indexed(world, holder, GASI_WATCHES,
                     (gasi_index_row){gasi_topic_key(GASI_TOPIC_VOLUME, volume->record.def), 1, 0,
                                      volume->record.self},
                     present);
    if (!present || !gasi_ball_of_volume(world, volume, &ball)) {
        gasi_take_from_grid(world, &volume->filed, GASI_OF_VOLUMES);
        return;
    }
    gasi_file_in_grid(world, &volume->filed, GASI_OF_VOLUMES, volume->record.self, 0, &ball);
    gasi_take_leeway_near(world, &ball);
}

static gasi_volume *make_volume(gas_world *world, gasi_actor *holder, uint32_t id) {
    const gasi_def *def = &def_of(world, id)->def;
    gasi_volume *volume = gasi_record_create(world, holder, GASI_VOLUMES, def, def->layouts);
    if (!volume) return NULL;
    gasi_index_volume(world, holder, volume, true);
    gasi_update_touchers(world, holder, id, NULL);
    return volume;
}

void gasi_update_volume(gas_world *world, gasi_actor *holder, uint32_t id) {
    if (!id || world->failed) return;
    gasi_volume *volume = gasi_held_volume(world, holder, id);
    gasi_index_row row = {.key = gasi_topic_key(GASI_TOPIC_TOUCH, id)};
    const bool needed =
        !holder->dying && ((volume && volume->added) ||
                           gasi_index_next(world, holder, GASI_WATCHES, &row, row.key + 1));
    if (needed && !volume) make_volume(world, holder, id);
    if (needed || !volume) return;
    gasi_index_volume(world, holder, volume, false);
    gasi_record_end(world, holder, GASI_VOLUMES, &volume->record);
    gasi_update_touchers(world, holder, id, NULL);
}

static gasi_actor *use_holder(gas_world *world, gas_actor holder, gas_volume volume) {
    gasi_actor *actor = gasi_use_actor_or_world(world, holder);
    return actor && gasi_use_def(world, GAS_KIND_VOLUME, volume.id) ? actor : NULL;
}

static gas_status set_added(gas_world *world, gas_actor holder, gas_volume volume, bool added) {
    gasi_actor *actor = use_holder(world, holder, volume);
    if (!actor || !gasi_begin(world, actor)) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_SET_VOLUME, holder, volume.id, .flag = added);
    const uint32_t id = gasi_id_of(volume.id);
    gasi_volume *found = gasi_held_volume(world, actor, id);
    if (!found && added) found = make_volume(world, actor, id);
    if (found) {
        found->added = added;
        gasi_touch(world, actor);
        gasi_update_volume(world, actor, id);
    }
    return gasi_end(world, GAS_OK);
}

gas_status gas_add_volume(gas_world *world, gas_actor holder, gas_volume volume) {
    return set_added(world, holder, volume, true);
}

gas_status gas_remove_volume(gas_world *world, gas_actor holder, gas_volume volume) {
    return set_added(world, holder, volume, false);
}

bool gas_has_volume(gas_world *world, gas_actor holder, gas_volume volume) {
    const gasi_actor *actor = use_holder(world, holder, volume);
    return actor && gasi_held_volume(world, actor, gasi_id_of(volume.id));
}

void gasi_move_volumes(gas_world *world, gasi_actor *actor, const gas_vec3 *from) {
    if (!gasi_has_volumes(world)) return;
    gasi_update_toucher(world, actor, from);
    GASI_EACH(gasi_volume, volume, world, actor, GASI_VOLUMES) {
        gasi_index_volume(world, actor, volume, true);
        gasi_update_touchers(world, actor, volume->record.def, from);
    }
}
