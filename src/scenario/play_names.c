/* The names of a scenario's actors, and of those that are spawned in it. */
#include "scenario/play.h"

typedef struct extra {
    gas_actor actor;
    char name[80];
} extra;

const char *gasi_name_actor(gas_world *world, gas_actor actor, void *user) {
    const gasi_play *play = user;
    const size_t index = gas_actor_index(actor);
    const extra *extras = play->extras.items;
    if (index < play->extras.count && actor.id && extras[index].actor.id == actor.id)
        return extras[index].name;
    const uint64_t key = gas_actor_exists(world, actor) ? gas_actor_key(world, actor) : 0;
    /* The cast is made first, so it is in order of index unless some are absent. */
    for (size_t i = 0; i < play->script.cast_count && actor.id; i++) {
        const size_t guess = (index - 1 + i) % play->script.cast_count;
        if (play->actors[guess].id == actor.id || play->script.cast[guess].key == key)
            return play->script.cast[guess].name;
    }
    return NULL;
}

void gasi_note_spawn(gasi_play *play, const gas_notice *notice) {
    if (notice->kind != GAS_NOTICE_SPAWNED || notice->reason ||
        gasi_name_actor(play->world, notice->actor, play))
        return;
    const size_t index = gas_actor_index(notice->actor);
    while (play->extras.count <= index) {
        extra *added = gasi_array_push(&play->reading.memory, &play->extras, sizeof *added);
        if (!added) return;
        added->actor.id = 0;
    }
    extra *named = (extra *)play->extras.items + index;
    gasi_writer writer = gasi_writer_on(named->name, sizeof named->name);
    const char *what = gas_name(gas_world_defs(play->world), notice->label.id);
    named->actor = notice->actor;
    gasi_write(&writer, "%.*s %zu",
               GASI_SHOW(gasi_slice_of(*what && strlen(what) < 50 ? what : "extra")),
               ++play->spawned);
}

/* The first of the cast that still waits for that template takes it, unless it has a name. */
static void adopt(gasi_play *play, const gas_notice *notice) {
    const gas_defs *defs = gas_world_defs(play->world);
    for (size_t i = 0; i < play->script.cast_count; i++) {
        const gasi_cast_member *member = &play->script.cast[i];
        if (!gasi_awaits_spawn(member) || play->actors[i].id ||
            strcmp(gas_name(defs, member->spawned_from.id), gas_name(defs, notice->label.id)) != 0)
            continue;
        if (!gasi_name_actor(play->world, notice->actor, play)) play->actors[i] = notice->actor;
        return;
    }
}

void gasi_find_absent(gasi_play *play, gas_notices notices) {
    for (size_t i = 0; i < play->script.cast_count; i++) {
        const gas_actor found = play->script.cast[i].absent
                                    ? gas_actor_find(play->world, play->script.cast[i].key)
                                    : (gas_actor){0};
        if (found.id) play->actors[i] = found;
    }
    for (size_t i = 0; play->script.listens && i < notices.count; i++)
        if (gas_notice_at(notices, i)->kind == GAS_NOTICE_SPAWNED)
            adopt(play, gas_notice_at(notices, i));
}

void gasi_free_names(gasi_play *play) {
    gasi_array_free(&play->reading.memory, &play->extras, sizeof(extra));
}
