/* The values that outlast a playback: materials' parameters, which are their actor's, and what each
 * track ended with, which is for a host that reads it a frame later. */
#include "sequence/timelines/timeline.h"

/* ---- Materials ---- */

typedef struct material_row {
    double value;
    gas_vec3 vector;
    uint32_t material;
    uint32_t parameter;
    uint8_t kind;
} material_row;

enum { MAY_GO = GASI_VITAL | GASI_DERIVED };

#define OWN(member, ...) GASI_PLAIN(material_row, member, __VA_ARGS__)
GASI_LAYOUT(GASI_MATERIAL_ROW, material_row,
            GASI_ID(material_row, material, LABEL, .flags = MAY_GO),
            GASI_ID(material_row, parameter, LABEL, .flags = MAY_GO),
            OWN(kind, UINT, GASI_WITHIN(0, GAS_TRACK_COLOUR)), OWN(value, FLOAT),
            OWN(vector.x, FLOAT), OWN(vector.y, FLOAT), OWN(vector.z, FLOAT));
#undef OWN

void gasi_set_material(gas_world *world, const gasi_track *track, const gas_track_value *value) {
    gasi_actor *actor = track->group ? gasi_actor_of(world, value->actor) : gasi_actor_in(world, 0);
    if (!actor || actor->proxy || actor->dying) return;
    const material_row set = {value->value, value->vector, gasi_id_of(track->material.id),
                              gasi_id_of(track->label.id), (uint8_t)track->desc->kind};
    material_row *rows = gasi_rows(world, actor, GASI_MATERIALS);
    const size_t count = gasi_count(world, actor, GASI_MATERIALS);
    size_t place = 0;
    while (place < count &&
           (rows[place].material != set.material || rows[place].parameter != set.parameter))
        place++;
    material_row *row =
        place < count
            ? &rows[place]
            : gasi_insert(world, gasi_open_list(world, actor, GASI_MATERIALS), count, sizeof *row);
    if (row) *row = set;
    gasi_touch(world, actor);
}

size_t gas_material_values(gas_world *world, gas_actor actor, gas_material_value *values,
                           size_t capacity) {
    const gasi_actor *found = gasi_use_actor_or_world(world, actor);
    if (!found || (capacity && !gasi_use_pointer(world, values, "the list"))) return 0;
    const material_row *rows = gasi_rows(world, found, GASI_MATERIALS);
    const size_t count = gasi_count(world, found, GASI_MATERIALS);
    for (size_t i = 0; i < count && i < capacity; i++)
        values[i] =
            (gas_material_value){{gasi_handle_at(world->defs, GAS_KIND_LABEL, rows[i].material)},
                                 {gasi_handle_at(world->defs, GAS_KIND_LABEL, rows[i].parameter)},
                                 (gas_track_kind)rows[i].kind,
                                 rows[i].value,
                                 rows[i].vector};
    return count;
}

/* ---- Last values. An owner's rows are oldest first. ---- */

typedef struct last_row {
    gas_track_value last;
    uint64_t playback;
    gas_time ended; /* On the owner's clock. */
    uint32_t timeline;
    uint32_t track;
} last_row;

#define OWN(member, type) GASI_PLAIN(last_row, member, type)
GASI_LAYOUT(GASI_LAST_VALUE_ROW, last_row, GASI_ID(last_row, timeline, TIMELINE, .flags = MAY_GO),
            OWN(playback, UINT), OWN(track, UINT), OWN(ended, TIME), OWN(last.actor, ACTOR),
            OWN(last.value, FLOAT), OWN(last.vector.x, FLOAT), OWN(last.vector.y, FLOAT),
            OWN(last.vector.z, FLOAT), OWN(last.facing.x, FLOAT), OWN(last.facing.y, FLOAT),
            OWN(last.facing.z, FLOAT));

/* Those of other timelines stay, since the host may not have had its turn to read them. */
static void forget_old_values(gas_world *world, gasi_actor *owner, uint32_t timeline,
                              gas_time now) {
    last_row *rows = gasi_rows(world, owner, GASI_LAST_VALUES);
    const size_t count = gasi_count(world, owner, GASI_LAST_VALUES);
    size_t kept = 0;
    size_t old = 0;
    for (; old < count && now - rows[old].ended > GAS_SECOND; old++)
        if (rows[old].timeline != timeline) rows[kept++] = rows[old];
    if (kept == old) return;
    memmove(rows + kept, rows + old, (count - old) * sizeof *rows);
    gasi_used_list(world, owner, GASI_LAST_VALUES)->count -= (uint32_t)(old - kept);
}

void gasi_keep_last_values(gas_world *world, const gasi_playback *playback) {
    gasi_actor *owner = gasi_owner_of(world, &playback->record);
    if (owner->dying || owner->proxy) return;
    const gasi_timeline_def *def = gasi_timeline_of(world, playback);
    const gas_time now = gasi_clock_now(world, owner, 0);
    forget_old_values(world, owner, def->def.id, now);
    for (uint32_t i = 0; i < def->desc.tracks.count; i++) {
        const gas_track_kind kind = def->tracks[i].desc->kind;
        if (kind == GAS_TRACK_EVENT || kind == GAS_TRACK_CAMERA || kind == GAS_TRACK_ANIMATION)
            continue;
        const gas_track_value value =
            gasi_read_track(world, playback, &def->tracks[i], playback->at);
        if (!gas_vec3_is_finite(value.vector)) continue;
        last_row *row = gasi_insert(world, gasi_open_list(world, owner, GASI_LAST_VALUES),
                                    gasi_count(world, owner, GASI_LAST_VALUES), sizeof *row);
        if (!row) return;
        *row = (last_row){value, playback->record.serial, now, def->def.id, i};
    }
}

bool gasi_read_last_value(const gas_world *world, gas_playback playback, size_t track,
                          gas_track_value *value) {
    const gasi_actor *owner = gasi_actor_or_world(world, playback.actor);
    if (!owner) return false;
    const last_row *rows = gasi_rows(world, owner, GASI_LAST_VALUES);
    for (size_t i = gasi_count(world, owner, GASI_LAST_VALUES); i--;) {
        if (rows[i].playback != playback.serial || rows[i].track != track) continue;
        *value = rows[i].last;
        return true;
    }
    return false;
}
