/* The library reports a problem by definition, key and word. This finds the node that it means. */
#include "content/heirs.h"
#include "content/sections.h"
#include "schema/inherit.h"

#include <stdlib.h>

/* Thousands of errors in one huge value would each search it. Past this much, they get the place of
 * what holds them. */
enum { MOST_SEARCHED = 1 << 25 };

typedef struct place {
    const gasi_yaml *key;
    const gasi_yaml *value;
    bool misread;
    bool lacks_base; /* Its `extends` is wrong, so whatever else it lacks is no news. */
} place;

void gasi_note_place(gasi_loader *loader, unsigned kind, const char *name, const gasi_yaml *key,
                     const gasi_yaml *value, bool misread) {
    loader->current = key;
    if (gasi_name_map_find(&loader->places[kind], gasi_slice_of(name))) return;
    place *noted = gasi_take(&loader->reading, 1, sizeof *noted);
    if (!noted) return;
    *noted = (place){key, value, misread, false};
    if (!gasi_name_map_add(&loader->places[kind], &loader->reading.arena, gasi_slice_of(name),
                           noted))
        gasi_out_of_memory(&loader->reading);
}

static unsigned kind_of(const gas_problem *problem) {
    unsigned kind = 0;
    while (kind < GAS_KIND_COUNT && strcmp(problem->kind, gas_kind_name((gas_kind)kind)) != 0)
        kind++;
    return kind;
}

static place *place_of(const gasi_loader *loader, unsigned kind, const char *name) {
    return gasi_name_map_find(&loader->places[kind], gasi_slice_of(name));
}

/* One step of a path such as "modifiers[0].attribute". Gives `from` if the file has no such step.
 */
static place step(gasi_reading *reading, place from, const char **path) {
    const gasi_yaml *node = from.value;
    if (**path == '[') {
        char *end;
        const size_t index = strtoul(*path + 1, &end, 10);
        const bool by_name =
            node->type == GASI_MAP &&
            (strcmp(from.key->text, "cost") == 0 || strcmp(from.key->text, "numbers") == 0 ||
             strcmp(from.key->text, "modes") == 0 || strcmp(from.key->text, "keys") == 0);
        *path = end + 1;
        if (by_name && index < node->count)
            return (place){.key = gasi_key_at(node, index), .value = gasi_value_at(node, index)};
        return index < gasi_item_count(node)
                   ? (place){.key = gasi_item_at(node, index), .value = gasi_item_at(node, index)}
                   : from;
    }
    *path += **path == '.';
    /* A key may have dots in it, as the tag of a caller value has. */
    const bool is_whole =
        node->type == GASI_MAP && node->count <= GAS_MAX_ACTION_OPTIONS && gasi_member(node, *path);
    gasi_slice name = {*path, is_whole ? strlen(*path) : strcspn(*path, ".[")};
    *path += name.length;
    if (gasi_slice_is(name, "steps") && !gasi_member(node, "steps")) name = gasi_slice_of("each");
    for (size_t i = 0;
         node->type == GASI_MAP && i < node->count && reading->searched_bytes++ <= MOST_SEARCHED;
         i++)
        if (gasi_slice_is(name, gasi_key_at(node, i)->text))
            return (place){.key = gasi_key_at(node, i), .value = gasi_value_at(node, i)};
    return from;
}

/* Where the word stands whole in a name or a condition, or NULL. */
static const char *word_in(const char *text, const char *word) {
    static const char SIGNS[] = "&|!()=\" \t\n";
    const size_t length = strlen(word);
    for (const char *at = text; length && (at = strstr(at, word)); at++)
        if ((at == text || strchr(SIGNS, at[-1])) && strchr(SIGNS, at[length])) return at;
    return NULL;
}

/* A list's bad names come in order, so each search goes on from the last. */
static const gasi_yaml *search(gasi_reading *reading, const gasi_yaml *node, const char *word) {
    reading->searched_bytes += 16 + (node->type <= GASI_SCALAR ? node->count : 0);
    if (reading->searched_bytes > MOST_SEARCHED) return NULL;
    if (node->type <= GASI_SCALAR) return word_in(node->text, word) ? node : NULL;
    const size_t count = node->type == GASI_MAP ? 2 * (size_t)node->count : node->count;
    const size_t start = reading->searched == node ? reading->searched_to + 1 : 0;
    for (size_t i = 0; i < count && reading->searched_bytes <= MOST_SEARCHED; i++) {
        const gasi_yaml *found = search(reading, node->items[(start + i) % count], word);
        if (!found) continue;
        if (node->type == GASI_LIST && found == node->items[(start + i) % count]) {
            reading->searched = node;
            reading->searched_to = (start + i) % count;
        }
        return found;
    }
    return NULL;
}

static gas_problem place_of_word(const gasi_yaml *scalar, const char *word) {
    const gasi_slice before = {scalar->text, (size_t)(word_in(scalar->text, word) - scalar->text)};
    if (!before.length) return gasi_place_of(scalar, GAS_OK);
    return gasi_place_in_scalar(scalar, (uint32_t)gasi_count_characters(before) + 1, GAS_OK);
}

static gas_problem locate(gasi_reading *reading, const gas_problem *problem, place at,
                          const char *path) {
    while (*path)
        at = step(reading, at, &path);
    if (problem->character) return gasi_place_in_formula(at.value, problem->character, GAS_OK);
    const gasi_yaml *found = problem->word ? search(reading, at.value, problem->word) : NULL;
    if (found) return place_of_word(found, problem->word);
    const bool is_of_value = *problem->key && at.value->type == GASI_SCALAR && !problem->word;
    return gasi_place_of(is_of_value ? at.value : at.key, GAS_OK);
}

gas_problem gasi_place_of_problem(gasi_reading *reading, const gas_problem *problem,
                                  const gasi_yaml *node) {
    return locate(reading, problem, (place){.key = node, .value = node}, problem->key);
}

/* ---- Definitions that extend others ---- */

/* NULL unless definitions of that kind can be extended. */
static const gasi_keys *extensible_keys(unsigned kind) {
    GASI_EACH_KEY(section, &GASI_FILE_KEYS)
        if (section->kind == kind && section->keys && gasi_is_extensible(section->keys))
            return section->keys;
    return NULL;
}

/* NULL if it has none in these files. */
static place *base_of(const gasi_loader *loader, unsigned kind, const place *heir) {
    const gasi_yaml *name = extensible_keys(kind) ? gasi_member(heir->value, "extends") : NULL;
    return name ? place_of(loader, kind, name->text) : NULL;
}

/* What it takes from its bases is as doubtful as they are. */
static place with_doubts_of_bases(const gasi_loader *loader, unsigned kind, const place *heir) {
    place whole = *heir;
    for (unsigned i = 0; i < GAS_MAX_NESTING && (heir = base_of(loader, kind, heir)); i++) {
        whole.misread = whole.misread || heir->misread;
        whole.lacks_base = whole.lacks_base || heir->lacks_base;
    }
    return whole;
}

static const void *descriptor_named(gasi_loader *loader, unsigned kind, const char *name) {
    size_t cursor = 0;
    for (const char *const *desc; loader->reading.searched_bytes++ <= MOST_SEARCHED &&
                                  (desc = gas_next_descriptor(loader->defs, kind, &cursor));)
        if (strcmp(*desc, name) == 0) return desc;
    return NULL;
}

/* A problem with an inherited key is placed where that is written or, if that is not in these
 * files, at the `extends` that brings it in. */
static gas_problem locate_in_family(gasi_loader *loader, const gas_problem *problem,
                                    const place *at) {
    const unsigned kind = kind_of(problem);
    const gasi_keys *keys = gasi_member(at->value, "extends") ? extensible_keys(kind) : NULL;
    const void *merged = keys ? descriptor_named(loader, kind, problem->name) : NULL;
    if (!merged) return locate(&loader->reading, problem, *at, problem->key);
    char path[1024];
    gasi_writer writer = gasi_writer_on(path, sizeof path);
    gasi_write_path_by_names(&writer, keys, merged, problem->key);
    const place *holder = at;
    for (unsigned i = 0; holder && i <= GAS_MAX_NESTING; i++) {
        if (gasi_gives_path(keys, holder->value, path))
            return locate(&loader->reading, problem, *holder, path);
        holder = base_of(loader, kind, holder);
    }
    return gasi_place_of(gasi_member(at->value, "extends"), GAS_OK);
}

/* Notes it, and says whether an heir is only repeating what has been said of that very place. */
static bool is_repeated_by_heir(gasi_loader *loader, const gas_problem *placed, const place *at) {
    if (!extensible_keys(kind_of(placed))) return false;
    char text[1400];
    gasi_print(text, sizeof text, "%u:%u:%s:%s", (unsigned)placed->line, (unsigned)placed->column,
               placed->message, placed->file);
    if (gasi_name_map_find(&loader->said, gasi_slice_of(text)))
        return gasi_member(at->value, "extends");
    char *kept = gasi_arena_text(&loader->reading.arena, text, strlen(text));
    if (!kept ||
        !gasi_name_map_add(&loader->said, &loader->reading.arena, gasi_slice_of(kept), kept))
        gasi_out_of_memory(&loader->reading);
    return false;
}

/* ---- Relaying ---- */

static void move_to(gas_problem *problem, gas_problem to) {
    problem->file = to.file;
    problem->line = to.line;
    problem->column = to.column;
}

static bool is_of_kind(const gas_problem *problem, gas_kind kind) {
    return problem->kind && strcmp(problem->kind, gas_kind_name(kind)) == 0;
}

void gasi_relay_problem(const gas_problem *problem, void *user) {
    gasi_loader *loader = user;
    gas_problem placed = *problem;
    const bool redirect = problem->kind && strcmp(problem->kind, "redirect") == 0;
    place *found = loader->checking && problem->kind
                       ? place_of(loader, kind_of(problem), problem->name)
                       : NULL;
    const bool fatal = problem->status == GAS_ERROR_NO_MEMORY ||
                       (problem->status == GAS_ERROR_LIMIT && !loader->checking);
    /* What is missing from other definitions, or from a redirect, may yet be defined. The freeze
     * reports it if it is not. But a broken kind of node explains the errors of its uses. */
    const bool of_node = is_of_kind(problem, GAS_KIND_NODE);
    const bool elsewhere = !found && !(of_node && problem->status == GAS_ERROR_INVALID);
    if (loader->checking && !fatal &&
        (redirect ? problem->warning : elsewhere && !problem->warning))
        return;
    /* A named formula is nothing but its text, so a misread one has none to find fault with. */
    const bool is_of_text =
        (problem->word || problem->character || problem->status == GAS_ERROR_SYNTAX) &&
        !is_of_kind(problem, GAS_KIND_FORMULA);
    const place doubts = found ? with_doubts_of_bases(loader, kind_of(problem), found) : (place){0};
    if (!fatal && (doubts.lacks_base || (doubts.misread && !is_of_text))) return;
    if (found && strcmp(problem->key, "extends") == 0) found->lacks_base = true;
    if (found && problem->futile && loader->misread) return;
    if (found)
        move_to(&placed, locate_in_family(loader, problem, found));
    else if (loader->current && !problem->file)
        move_to(&placed, gasi_place_of(loader->current, GAS_OK));
    if (found && !fatal && is_repeated_by_heir(loader, &placed, found)) return;
    if (!loader->reading.stopped)
        gasi_report(&loader->reading.problems, placed, "%s", problem->message);
    if (fatal) loader->reading.stopped = true;
}
