#include "world/needs.h"

/* ---- What can be used ---- */

typedef struct gasi_usable {
    gas_kind kind; /* GAS_KIND_COUNT for a tag. */
    const char *type;
    size_t offset; /* In a gas_used. */
} gasi_usable;

/* Every handle in a gas_used has this size. */
enum { HANDLE_BYTES = sizeof(uint64_t) };
_Static_assert(sizeof(gas_tag) == HANDLE_BYTES, "a tag is copied as any other handle is");

#define ROW(kind, type, member)                                                                    \
    { GAS_KIND_##kind, #type, offsetof(gas_used, member) }
static const gasi_usable USABLE[] = {
    ROW(CLOCK, gas_clock, clock),
    ROW(CONDITION, gas_condition, condition),
    ROW(STORE, gas_store, store),
    ROW(LISTENER, gas_listener, listener),
    ROW(CURVE, gas_curve, curve),
    ROW(ATTRIBUTE_SET, gas_attribute_set, attribute_set),
    ROW(ATTRIBUTE, gas_attribute, attribute),
    ROW(EFFECT, gas_effect, effect),
    ROW(INPUT, gas_input, input),
    ROW(TASK, gas_task_kind, task),
    ROW(ABILITY, gas_ability, ability),
    ROW(ABILITY_SET, gas_ability_set, ability_set),
    ROW(LABEL, gas_label, label),
    ROW(VOLUME, gas_volume, volume),
    ROW(TIMELINE, gas_timeline, timeline),
    ROW(GRAPH, gas_graph, graph),
    ROW(PATH, gas_path, path),
    ROW(PATROL, gas_patrol_kind, patrol),
    ROW(CAMERA, gas_camera_kind, camera),
    ROW(ANIMATOR, gas_animator_kind, animator),
    ROW(CLIP_SET, gas_clip_set, clip_set),
    ROW(MONTAGE, gas_montage, montage),
    ROW(HITBOX_SET, gas_hitbox_set, hitbox_set),
    ROW(TEMPLATE, gas_template, actor_template),
};
#undef ROW
static const gasi_usable TAG = {GAS_KIND_COUNT, "gas_tag", offsetof(gas_used, tag)};
static const char NUMBER_TYPE[] = "gas_number_id";

static const char *word_for(const gasi_usable *usable) {
    return usable == &TAG ? "tag" : gas_kind_name(usable->kind);
}

static const char *article_for(const char *word) {
    return *word && strchr("aeiou", *word) ? "an" : "a";
}

static const gasi_usable *usable_of_kind(gasi_slice word) {
    for (size_t i = 0; i < GASI_COUNT(USABLE); i++)
        if (gasi_slice_is(word, word_for(&USABLE[i]))) return &USABLE[i];
    return gasi_slice_is(word, word_for(&TAG)) ? &TAG : NULL;
}

static const gasi_usable *usable_of_type(const char *type) {
    for (size_t i = 0; i < GASI_COUNT(USABLE); i++)
        if (strcmp(type, USABLE[i].type) == 0) return &USABLE[i];
    return strcmp(type, TAG.type) == 0 ? &TAG : NULL;
}

static bool has_handle(const gas_used *used, const gasi_usable *usable) {
    return !gasi_is_zeroed((const char *)used + usable->offset, HANDLE_BYTES);
}

/* NULL if the name is of nothing. */
static const gasi_usable *first_kind_of(const gas_used *used) {
    for (size_t i = 0; i < GASI_COUNT(USABLE); i++)
        if (has_handle(used, &USABLE[i])) return &USABLE[i];
    return has_handle(used, &TAG) ? &TAG : NULL;
}

/* ---- Names ---- */

static gas_used look_up(const gas_defs *defs, gasi_slice name) {
    gas_used used = {.tag = gasi_table_find(defs->tags, name, false, NULL)};
    for (size_t i = 0; i < GASI_COUNT(USABLE); i++) {
        const gasi_def *def = gasi_defs_find(defs, USABLE[i].kind, name, false, NULL);
        if (def) memcpy((char *)&used + USABLE[i].offset, &def->handle, HANDLE_BYTES);
    }
    return used;
}

static void report_unknown(gasi_linker *linker, const gasi_site *site, gasi_slice name) {
    const gas_defs *defs = linker->defs;
    if (gasi_name_map_find(&defs->short_names, name)) {
        /* Several sets have an attribute of that name, and this says which. */
        gasi_link_def_at(linker, site, GAS_KIND_ATTRIBUTE,
                         gasi_link_text(linker, "%.*s", (int)name.length, name.text));
        return;
    }
    gasi_nearest nearest = gasi_nearest_to(name);
    if (linker->hints++ < GASI_MAX_HINTS) {
        for (size_t i = 0; i < GASI_COUNT(USABLE); i++)
            gasi_nearest_offer_map(&nearest, &defs->kinds[USABLE[i].kind].by_name);
        gasi_nearest_offer_map(&nearest, &defs->tags->nodes_by_name);
    }
    gasi_site at_word = *site;
    at_word.word = name;
    gasi_link_error(linker, &at_word, GAS_ERROR_UNKNOWN_NAME,
                    "no tag or definition is named '%.*s'%s", GASI_SHOW(name),
                    gasi_nearest_hint(&nearest).text);
}

gas_used gasi_link_used(gasi_linker *linker, const gasi_site *site, gasi_slice name) {
    const gas_used used = look_up(linker->defs, name);
    if (linker->given_tags) linker->given_tags[used.tag.id] = true;
    if (!first_kind_of(&used)) report_unknown(linker, site, name);
    return used;
}

gasi_uses gasi_link_uses(gasi_linker *linker, const char *const *names) {
    gas_used *items = gasi_link_take(linker, gasi_list_count(*names), sizeof *items);
    size_t count = 0;
    gasi_slice name;
    for (gasi_slice list = gasi_list_of(*names); items && gasi_list_next(&list, &name);)
        items[count++] = gasi_link_used(linker, GASI_AT(*names), name);
    return (gasi_uses){items, count};
}

/* ---- Needs ---- */

static bool is_number(const gas_need *member) {
    return strcmp(member->type, NUMBER_TYPE) == 0;
}

static bool is_inside(const gas_needs_desc *desc, const gas_need *member) {
    const size_t size = is_number(member) ? sizeof(gas_number_id) : HANDLE_BYTES;
    return member->offset <= desc->size && size <= desc->size - member->offset;
}

void gasi_check_needs(gasi_linker *linker, const gas_needs_desc *desc) {
    for (size_t i = 0; i < desc->members.count; i++) {
        const gas_need *member = &desc->members.items[i];
        const gasi_site *site = GASI_AT(*member);
        if (!is_number(member) && !usable_of_type(member->type))
            gasi_link_error(linker, site, GAS_ERROR_INVALID,
                            "content cannot give '%s' as a %s; make it a gas_number_id, a gas_tag, "
                            "or the handle of a definition, such as gas_effect",
                            member->name, member->type);
        else
            gasi_link_require(linker, site, is_inside(desc, member),
                              "the member lies outside the struct");
        for (size_t before = 0; before < i; before++)
            if (gasi_compare_names(desc->members.items[before].name, member->name) == 0)
                gasi_link_error(linker, site, GAS_ERROR_DUPLICATE, "two needs are named '%s'",
                                member->name);
    }
}

static void list_members(gasi_code_needs *needs, const gas_needs_desc *desc) {
    for (size_t i = 0; i < desc->members.count; i++) {
        const gas_need *member = &desc->members.items[i];
        const gasi_usable *type = usable_of_type(member->type);
        if (!is_inside(desc, member)) continue;
        if (type)
            needs->uses.items[needs->uses.count++] = (gasi_need){
                member->name, word_for(type), type, member, .fallback = member->fallback};
        else if (is_number(member))
            needs->numbers.items[needs->numbers.count++] = (gasi_need){
                member->name, "number",         NULL,
                member,       member->fallback, .formula = GAS_FORMULA(member->fallback)};
    }
}

gasi_code_needs gasi_list_needs(gasi_linker *linker, const gas_needs_desc *desc, const char *kinds,
                                const char *numbers) {
    const size_t most = desc->members.count + gasi_list_count(kinds) + gasi_list_count(numbers);
    gasi_need *items = most ? gasi_link_take(linker, 2 * most, sizeof *items) : NULL;
    if (!items) return (gasi_code_needs){0};
    gasi_code_needs needs = {{items, 0}, {items + most, 0}, desc->size};
    if (desc->members.count) {
        list_members(&needs, desc);
        return needs;
    }
    for (gasi_slice list = gasi_list_of(kinds), word; gasi_list_next(&list, &word);)
        needs.uses.items[needs.uses.count++] = (gasi_need){
            NULL, gasi_link_text(linker, "%.*s", GASI_SHOW(word)), .type = usable_of_kind(word)};
    for (gasi_slice list = gasi_list_of(numbers), word; gasi_list_next(&list, &word);)
        needs.numbers.items[needs.numbers.count++] = (gasi_need){
            gasi_link_text(linker, "%.*s", (int)word.length, word.text), .kind = "number"};
    return needs;
}

size_t gasi_find_need(gasi_need_list list, const char *name) {
    size_t place = 0;
    while (place < list.count &&
           !(list.items[place].name && gasi_slice_is(gasi_slice_of(name), list.items[place].name)))
        place++;
    return place;
}

void gasi_write_needs(gasi_writer *writer, gasi_need_list list) {
    for (size_t i = 0; i < list.count; i++) {
        const gasi_need *need = &list.items[i];
        gasi_write(writer, "%s%s", i ? ", " : "", need->name ? need->name : need->kind);
        if (need->name && need->type)
            gasi_write(writer, " (%s %s)", article_for(need->kind), need->kind);
    }
}

gas_used gasi_link_needed(gasi_linker *linker, const gasi_site *site, gasi_need *need,
                          gasi_slice name) {
    const bool is_left_out = !name.length && need->fallback && !*need->fallback;
    if (is_left_out) {
        need->given = "";
        return (gas_used){.tag.id = 0};
    }
    const gas_used used = gasi_link_used(linker, site, name);
    const gasi_usable *found = first_kind_of(&used);
    if (!found) return used;
    if (need->type && has_handle(&used, need->type)) {
        need->given = gasi_link_text(linker, "%.*s", (int)name.length, name.text);
        return used;
    }
    gasi_site at_word = *site;
    at_word.word = name;
    gasi_link_error(linker, &at_word, GAS_ERROR_INVALID,
                    "'%.*s' is %s %s, but its C code needs %s %s %s%s", GASI_SHOW(name),
                    article_for(word_for(found)), word_for(found), article_for(need->kind),
                    need->kind, need->name ? "as " : "in that place", need->name ? need->name : "");
    return used;
}

const void *gasi_fill_needs(gasi_linker *linker, const gasi_code_needs *needs, const gas_used *used,
                            size_t first_number) {
    char *filled = needs->size ? gasi_link_take(linker, 1, needs->size) : NULL;
    if (!filled) return NULL;
    for (size_t i = 0; i < needs->uses.count; i++) {
        const gasi_need *need = &needs->uses.items[i];
        if (need->member)
            memcpy(filled + need->member->offset, (const char *)&used[i] + need->type->offset,
                   HANDLE_BYTES);
    }
    for (size_t i = 0; i < needs->numbers.count; i++) {
        const gas_need *member = needs->numbers.items[i].member;
        const gas_number_id id = first_number + i;
        if (member) memcpy(filled + member->offset, &id, sizeof id);
    }
    return filled;
}
