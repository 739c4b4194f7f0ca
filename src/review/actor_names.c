/* Rules for the names that graphs and timelines give actors. The host may make an actor of any
 * name, so a name is only doubted, unless its graph lists the right ones. */
#include "sequence/actor_names.h"
#include "review/review.h"
#include "sequence/defs.h"

/* Each doubt costs a pass over all the names. */
enum { MOST_COMPARED = 200000 };

/* Without an ending that only numbers it, as in Guard2, Guard_12 or DoorB. */
static gasi_slice stem_of(const char *name) {
    gasi_slice stem = gasi_slice_of(name);
    if (stem.length > 1 && name[stem.length - 1] >= 'A' && name[stem.length - 1] <= 'Z')
        stem.length--;
    while (stem.length && strchr("0123456789_ -", name[stem.length - 1]))
        stem.length--;
    return stem;
}

static bool are_of_a_series(const char *one, const char *other) {
    const gasi_slice a = stem_of(one);
    const gasi_slice b = stem_of(other);
    return a.length == b.length && memcmp(a.text, b.text, a.length) == 0;
}

/* Among the names that are vouched for: by a spawn, a list or a second use. */
static gasi_nearest nearest_to(const gasi_review *review, const gasi_actor_name *use) {
    const gas_defs *defs = review->linker->defs;
    gasi_nearest nearest = gasi_nearest_to(gasi_slice_of(use->name));
    for (size_t i = defs->built_in;
         i < defs->all.count && ++*review->names_compared <= MOST_COMPARED; i++) {
        for (const gasi_actor_name *other = gasi_actor_names_of(((gasi_def **)defs->all.items)[i]);
             other; other = other->next) {
            const bool is_vouched_for = other->is_spawned || other->is_listed || !other->is_lone;
            ++*review->names_compared;
            if (is_vouched_for && other->key != use->key &&
                !are_of_a_series(use->name, other->name))
                gasi_nearest_offer(&nearest, other->name);
        }
    }
    return nearest;
}

void gasi_review_actor_names(const gasi_review *review, const gasi_def *def) {
    const bool has_list = def->kind == GAS_KIND_GRAPH && ((const gasi_graph_def *)def)->desc.actors;
    for (const gasi_actor_name *use = gasi_actor_names_of(def); use; use = use->next) {
        if (!use->path || use->is_spawned || use->is_listed || !(has_list || use->is_lone))
            continue;
        const gasi_site *site = use->option ? GASI_BELOW(&use->member, use->option) : &use->member;
        const gasi_nearest nearest = nearest_to(review, use);
        if (gasi_futile_if(review, has_list, site,
                           "no graph spawns an actor named '%s', or lists it under `actors`%s",
                           use->name, gasi_nearest_hint(&nearest).text))
            continue;
        gasi_doubt_if(
            review, nearest.best, site,
            "nothing else names an actor '%s'%s If it is right, list it under a graph's `actors`",
            use->name, gasi_nearest_hint(&nearest).text);
    }
}
