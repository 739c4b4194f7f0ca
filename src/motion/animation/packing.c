#include "motion/animation/packing.h"

static bool keeps_own_time(const gasi_overlay *overlay) {
    return overlay->layer >= 0 && !overlay->in_step;
}

/* With no rows, the stack stays as a new animation has it. */
static void unpack_stack(const gas_world *world, gasi_stack *stack, const gasi_vec *rows) {
    const gasi_fade_row *items = gasi_vec_items(&world->heap, rows);
    if (!rows->count) return;
    *stack = (gasi_stack){.count = rows->count};
    for (size_t i = 0; i < rows->count; i++) {
        stack->entries[i].index = items[i].index;
        stack->entries[i].since = items[i].since;
        stack->entries[i].fade = items[i].fade;
        stack->entries[i].cycle = items[i].cycle;
    }
}

static void unpack_layers(const gasi_unpacked *u) {
    const gasi_animated *animated = u->animated;
    const gasi_parameter_row *parameters = gasi_vec_items(&u->world->heap, &animated->parameters);
    const gasi_overlay_row *overlays = gasi_vec_items(&u->world->heap, &animated->overlays);
    for (size_t i = 0; i < animated->parameters.count; i++)
        if (parameters[i].parameter < GASI_LISTED(u->animator, PARAMETERS)->count)
            gasi_parameters(u->animator, u->animation)[parameters[i].parameter] =
                parameters[i].value;
    for (size_t i = 0; i < u->animator->overlay_count; i++) {
        const gasi_overlay *overlay = &u->animator->overlays[i];
        for (size_t row = 0; keeps_own_time(overlay) && row < animated->overlays.count; row++)
            if ((int)overlays[row].layer == overlay->layer)
                gasi_overlay_cycles(u->animator, u->animation)[i] = overlays[row].cycle;
    }
}

/* A patch may have taken a parameter's damping away, and it has then arrived. */
static void unpack_easings(const gasi_unpacked *u) {
    const gasi_vec *rows = &u->animated->extras.easings;
    const gasi_easing_row *items = gasi_vec_items(&u->world->heap, rows);
    for (size_t i = 0; i < rows->count; i++) {
        const uint32_t parameter = items[i].parameter;
        gasi_easing *easing = gasi_easing_of(u->animator, u->animation, (int)parameter);
        if (easing)
            *easing = items[i].easing;
        else if (parameter < GASI_LISTED(u->animator, PARAMETERS)->count)
            gasi_parameters(u->animator, u->animation)[parameter] = items[i].easing.to;
    }
}

/* Rows that a patch has left out of step with their animator are passed over. */
static void unpack_extras(const gasi_unpacked *u) {
    const gasi_animation_extras *extras = &u->animated->extras;
    const gasi_heap *heap = &u->world->heap;
    const size_t words = extras->gates.count;
    const size_t states = extras->inertias.count;
    if (extras->easings.count) unpack_easings(u);
    if (words && words == gasi_gate_words(u->animator) && u->animated->basis == u->def->basis)
        memcpy(gasi_gates(u->animator, u->animation), gasi_vec_items(heap, &extras->gates),
               words * sizeof(uint64_t));
    if (states && states == u->animated->states.count && u->animator->has_inertia)
        memcpy(gasi_inertias(u->animator, u->animation), gasi_vec_items(heap, &extras->inertias),
               states * sizeof(gasi_inertia));
}

uint32_t gasi_set_of_play(const gasi_animator_def *animator, const gasi_playing *playing) {
    for (uint32_t i = 1; playing->clip_set && i < GASI_LISTED(animator->built, CLIP_SETS)->count;
         i++)
        if (animator->clip_sets[i]->id == playing->clip_set) return i;
    return 0;
}

static int index_of(const gas_world *world, const gas_animator *animator,
                    const gasi_playing *playing) {
    return gas_animator_find(animator, GAS_ANIMATOR_MONTAGES,
                             gasi_montage_def_of(world, playing)->def.name, NULL);
}

const gasi_montage *gasi_version_of(const gas_world *world, const gasi_animated *animated,
                                    const gasi_playing *playing) {
    const gasi_animator_def *animator = gasi_animator_def_of(world, animated);
    return gasi_montage_in(animator->built, index_of(world, animator->built, playing),
                           gasi_set_of_play(animator, playing));
}

static void unpack_play(const gasi_unpacked *u, const gasi_playing *playing) {
    const int index = index_of(u->world, u->animator, playing);
    const gasi_montage *montage = &u->animator->montages[index];
    const gasi_successor_row *rows = gasi_vec_items(&u->world->heap, &playing->successors);
    gasi_play *play = gasi_slot_plays(u->animation, montage->slot);
    while (play->serial)
        play++;
    *play = playing->play;
    play->serial = ++u->animation->last_serial;
    play->montage = (uint8_t)index;
    play->set = playing->clip_set ? (uint8_t)gasi_set_of_play(u->def, playing) : 0;
    for (size_t i = 0; i < montage->section_names.count; i++)
        play->successors[i] = (int8_t)montage->sections[i].next;
    for (size_t i = 0; i < playing->successors.count; i++)
        if (rows[i].section) play->successors[rows[i].section - 1] = (int8_t)(rows[i].next - 1);
}

void gasi_unpack(gasi_unpacked *into, const gas_world *world, const gasi_actor *actor,
                 void *memory) {
    gasi_animated *animated = gasi_only_record(world, actor, GASI_ANIMATIONS);
    into->world = (gas_world *)world;
    into->actor = (gasi_actor *)actor;
    into->animated = animated;
    into->def = gasi_animator_def_of(world, animated);
    into->animator = into->def->built;
    into->animation = gas_animation_place(into->animator, memory,
                                          gas_animation_size(into->animator), animated->now, NULL);
    /* To normalise it again could change its last bits, so that a load would change the state. */
    const gas_quat turn = animated->motion.rotation;
    into->motion = gas_transform_identity();
    into->motion.translation = animated->motion.translation;
    if (gas_quat_dot(turn, turn) != 0) into->motion.rotation = turn;
    into->error.status = GAS_OK;
    unpack_stack(world, &into->animation->states, &animated->states);
    unpack_stack(world, &into->animation->sets, &animated->sets);
    if (animated->states.count) into->animation->machine = animated->machine;
    unpack_layers(into);
    unpack_extras(into);
    GASI_EACH(gasi_playing, playing, world, actor, GASI_MONTAGES)
        unpack_play(into, playing);
}

void gasi_catch_up(gasi_unpacked *u) {
    const gas_time now = gasi_animation_clock(u->world, u->actor);
    const gas_time next = gas_animation_next_event(GASI_BOTH(u));
    gasi_move_animation(u->animator, u->animation, next != GAS_FOREVER && next < now ? next : now,
                        u->def->has_root_motion ? &u->motion : NULL);
}

bool gasi_open_animation(gasi_unpacked *into, gas_world *world, gasi_actor *actor) {
    if (!actor || world->failed) return false;
    const gasi_animated *animated = gasi_only_record(world, actor, GASI_ANIMATIONS);
    if (!animated) {
        gasi_fail(world, GAS_ERROR_MISSING, "the actor has no animator; call gas_set_animator");
        return false;
    }
    void *memory =
        gasi_scratch(world, gas_animation_size(gasi_animator_def_of(world, animated)->built));
    if (!memory) return false;
    gasi_unpack(into, world, actor, memory);
    gasi_catch_up(into);
    return true;
}

int gasi_index_for(gasi_unpacked *u, gas_animator_list list, const gasi_def *def) {
    const int index = gas_animator_find(u->animator, list, def->name, NULL);
    if (index < 0)
        gasi_set_error(&u->error, GAS_ERROR_MISMATCH,
                       "%s '%s' is not for animator '%s'; add that to its `animators`",
                       gas_kind_name(def->kind), def->name, u->def->def.name);
    return index;
}

/* ---- Packing ---- */

/* Zeroed. NULL when out of memory. */
static void *resize(gas_world *world, gasi_vec *rows, size_t count, size_t size) {
    rows->count = 0;
    if (!gasi_vec_reserve(&world->heap, rows, count, size)) return NULL;
    rows->count = (uint32_t)count;
    return memset(gasi_vec_items(&world->heap, rows), 0, count * size);
}

static bool pack_stack(gas_world *world, gasi_vec *rows, const gasi_stack *stack) {
    gasi_fade_row *items = resize(world, rows, (size_t)stack->count, sizeof *items);
    for (size_t i = 0; items && i < rows->count; i++)
        items[i] = (gasi_fade_row){(uint32_t)stack->entries[i].index, stack->entries[i].since,
                                   stack->entries[i].fade, stack->entries[i].cycle};
    return items;
}

static bool pack_layers(const gasi_unpacked *u) {
    gasi_animated *animated = u->animated;
    gasi_parameter_row *parameters =
        resize(u->world, &animated->parameters, GASI_LISTED(u->animator, PARAMETERS)->count,
               sizeof *parameters);
    gasi_overlay_row *overlays =
        resize(u->world, &animated->overlays, u->animator->overlay_count, sizeof *overlays);
    if (!parameters || !overlays) return false;
    for (uint32_t i = 0; i < animated->parameters.count; i++)
        parameters[i] = (gasi_parameter_row){i, gasi_parameters(u->animator, u->animation)[i]};
    animated->overlays.count = 0;
    for (size_t i = 0; i < u->animator->overlay_count; i++)
        if (keeps_own_time(&u->animator->overlays[i]))
            overlays[animated->overlays.count++] =
                (gasi_overlay_row){(uint32_t)u->animator->overlays[i].layer,
                                   gasi_overlay_cycles(u->animator, u->animation)[i]};
    return true;
}

static bool pack_rows(gas_world *world, gasi_vec *rows, const void *items, size_t count,
                      size_t size) {
    rows->count = 0;
    if (!count) return true;
    void *room = resize(world, rows, count, size);
    if (room) memcpy(room, items, count * size);
    return room;
}

static bool pack_easings(const gasi_unpacked *u) {
    gasi_vec *rows = &u->animated->extras.easings;
    rows->count = 0;
    if (!u->animator->damper_count) return true;
    gasi_easing_row *items = resize(u->world, rows, u->animator->damper_count, sizeof *items);
    if (!items) return false;
    rows->count = 0;
    for (size_t i = 0; i < u->animator->damper_count; i++) {
        const gasi_easing *easing = &gasi_easings(u->animator, u->animation)[i];
        if (easing->from == easing->to) continue;
        items[rows->count].parameter = (uint32_t)u->animator->dampers[i].parameter;
        items[rows->count++].easing = *easing;
    }
    return true;
}

static bool pack_extras(const gasi_unpacked *u) {
    gasi_animation_extras *extras = &u->animated->extras;
    const gasi_inertia *inertias = gasi_inertias(u->animator, u->animation);
    size_t states = 0;
    for (int64_t i = 1; u->animator->has_inertia && i < u->animation->states.count; i++)
        if (inertias[i].start.cycle.period) states = (size_t)u->animation->states.count;
    return pack_easings(u) &&
           pack_rows(u->world, &extras->gates, gasi_gates(u->animator, u->animation),
                     gasi_gate_words(u->animator), sizeof(uint64_t)) &&
           pack_rows(u->world, &extras->inertias, inertias, states, sizeof *inertias);
}

static bool pack_play(const gasi_unpacked *u, gasi_playing *playing, const gasi_play *play) {
    const gasi_montage *montage = &u->animator->montages[play->montage];
    gasi_successor_row changed[GAS_MAX_MONTAGE_SECTIONS];
    size_t count = 0;
    for (size_t i = 0; i < montage->section_names.count; i++)
        if (play->successors[i] != montage->sections[i].next)
            changed[count++] =
                (gasi_successor_row){(uint8_t)(i + 1), (uint8_t)(play->successors[i] + 1)};
    playing->play = *play;
    playing->clip_set = play->set ? u->def->clip_sets[play->set]->id : 0;
    gasi_touch(u->world, u->actor);
    void *rows = resize(u->world, &playing->successors, count, sizeof *changed);
    if (rows) memcpy(rows, changed, count * sizeof *changed);
    return rows;
}

bool gasi_pack(const gasi_unpacked *u) {
    gasi_animated *animated = u->animated;
    gas_montage_play place = {0};
    bool packed = pack_stack(u->world, &animated->states, &u->animation->states) &&
                  pack_stack(u->world, &animated->sets, &u->animation->sets) && pack_layers(u) &&
                  pack_extras(u);
    animated->now = u->animation->now;
    animated->basis = u->def->basis;
    animated->machine = u->animation->machine;
    animated->motion = u->motion;
    gasi_touch(u->world, u->actor);
    GASI_EACH(gasi_playing, playing, u->world, u->actor, GASI_MONTAGES) {
        place.serial++;
        const gasi_play *play = gasi_find_play(u->animator, u->animation, place);
        if (play)
            packed = packed && pack_play(u, playing, play);
        else
            gasi_record_end(u->world, u->actor, GASI_MONTAGES, &playing->record);
    }
    return packed;
}
