/* What teams are to one another. The definitions have one sorted table of pairs, and the world's
 * own actor has another, of those that play has changed. */
#include "world/teams.h"

#include "world/formulas/followers.h"
#include "world/journal.h"

#include <stdlib.h>

typedef struct gasi_relation_row {
    uint32_t
        first; /* The lower. In the definitions, 0 is any team that has no row with `second`. */
    uint32_t second;
    uint32_t relation;
} relation_row;

GASI_LAYOUT(GASI_RELATION_ROW, relation_row, GASI_PLAIN(relation_row, first, UINT),
            GASI_PLAIN(relation_row, second, UINT),
            GASI_PLAIN(relation_row, relation, UINT, GASI_WITHIN(0, GAS_ENEMY)));

static relation_row row_for(uint32_t team, uint32_t other, gas_relation relation) {
    return team < other ? (relation_row){team, other, relation}
                        : (relation_row){other, team, relation};
}

static int by_teams(const void *left, const void *right) {
    const relation_row *a = left;
    const relation_row *b = right;
    if (a->first != b->first) return a->first < b->first ? -1 : 1;
    return (a->second > b->second) - (a->second < b->second);
}

static int by_teams_and_relation(const void *left, const void *right) {
    const int order = by_teams(left, right);
    if (order) return order;
    return (int)((const relation_row *)left)->relation -
           (int)((const relation_row *)right)->relation;
}

static relation_row *find_row(const void *rows, size_t count, uint32_t team, uint32_t other) {
    const relation_row wanted = row_for(team, other, GAS_NEUTRAL);
    return count ? bsearch(&wanted, rows, count, sizeof wanted, by_teams) : NULL;
}

static const relation_row *defined_row(const gas_defs *defs, uint32_t team, uint32_t other) {
    return find_row(defs->relations, defs->relation_count, team, other);
}

static relation_row *changed_row(const gas_world *world, uint32_t team, uint32_t other) {
    const gasi_actor *own = gasi_actor_in(world, 0);
    return find_row(gasi_rows(world, own, GASI_RELATIONS), gasi_count(world, own, GASI_RELATIONS),
                    team, other);
}

GASI_NOINLINE static gas_relation look_up(const gas_world *world, uint32_t team, uint32_t other) {
    const relation_row *row = changed_row(world, team, other);
    if (!row) row = defined_row(world->defs, team, other);
    if (row) return (gas_relation)row->relation;
    if (team == other) return GAS_ALLY;
    const bool is_peace = defined_row(world->defs, 0, team) || defined_row(world->defs, 0, other);
    return is_peace ? GAS_NEUTRAL : GAS_ENEMY;
}

GASI_ALWAYS_INLINE gas_relation relation_of_teams(const gas_world *world, uint32_t team,
                                                  uint32_t other) {
    if (!team || !other) return GAS_NEUTRAL;
    if (world->defs->relation_count || gasi_count(world, gasi_actor_in(world, 0), GASI_RELATIONS))
        return look_up(world, team, other);
    return team == other ? GAS_ALLY : GAS_ENEMY;
}

gas_relation gasi_relation_of(const gas_world *world, const gasi_actor *actor,
                              const gasi_actor *other) {
    const uint32_t team = gasi_team_of(world, actor).id;
    const uint32_t others = gasi_team_of(world, other).id;
    const gas_relation relation = relation_of_teams(world, team, others);
    if (team != others || relation == GAS_ALLY) return relation;
    return gasi_credit_for(world, actor) == gasi_credit_for(world, other) ? GAS_ALLY : relation;
}

/* ---- The game's calls ---- */

gas_relation gas_relation_of(gas_world *world, gas_actor actor, gas_actor other) {
    const gasi_actor *first = gasi_use_actor(world, actor);
    const gasi_actor *second = first ? gasi_use_actor(world, other) : NULL;
    return second ? gasi_relation_of(world, first, second) : GAS_NEUTRAL;
}

gas_relation gas_team_relation(gas_world *world, gas_team team, gas_team other) {
    return gasi_use_world(world) ? relation_of_teams(world, team.id, other.id) : GAS_NEUTRAL;
}

static void change_relation(gas_world *world, relation_row change) {
    gasi_actor *own = gasi_actor_in(world, 0);
    relation_row *row = changed_row(world, change.first, change.second);
    if (!row) {
        const relation_row *rows = gasi_rows(world, own, GASI_RELATIONS);
        size_t place = gasi_count(world, own, GASI_RELATIONS);
        while (place && by_teams(&rows[place - 1], &change) > 0)
            place--;
        row = gasi_insert(world, gasi_open_list(world, own, GASI_RELATIONS), place, sizeof *row);
    }
    if (!row) return;
    *row = change;
    gasi_touch(world, own);
    gasi_tell_followers(world, own, gasi_input_topic(GASI_CHANGES_WITH_RELATIONS, 0));
}

gas_status gas_set_relation(gas_world *world, gas_team team, gas_team other,
                            gas_relation relation) {
    if (!gasi_use_world(world)) return gasi_status(world);
    if (!team.id || !other.id)
        return gasi_fail(world, GAS_ERROR_INVALID,
                         "a relation is between two teams, and 0 is none");
    if ((unsigned)relation > GAS_ENEMY)
        return gasi_fail(world, GAS_ERROR_INVALID, "%d is not a gas_relation", (int)relation);
    if (!gasi_begin(world, NULL)) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_SET_RELATION, .key = (uint64_t)team.id << 32 | other.id,
                .count = relation);
    change_relation(world, row_for(team.id, other.id, relation));
    return gasi_end(world, GAS_OK);
}

void gasi_mend_relations(gas_world *world, gasi_actor *actor) {
    const size_t count = gasi_count(world, actor, GASI_RELATIONS);
    if (!count) return;
    relation_row *rows = gasi_rows(world, actor, GASI_RELATIONS);
    qsort(rows, count, sizeof *rows, by_teams_and_relation);
    uint32_t kept = 1;
    for (size_t i = 1; i < count; i++)
        if (by_teams(&rows[kept - 1], &rows[i])) rows[kept++] = rows[i];
    gasi_used_list(world, actor, GASI_RELATIONS)->count = kept;
}

/* ---- Definitions ---- */

typedef struct team_def {
    gasi_def def;
    gas_team_desc desc;
    gasi_def_list named[GAS_ENEMY + 1]; /* By their relation to it. */
} team_def;

gas_status gas_define_team(gas_defs *defs, const gas_team_desc *desc) {
    return gasi_add_definition(defs, GAS_KIND_TEAM, sizeof(team_def), &GASI_TEAM_KEYS, desc);
}

static const char *const *names_with(const team_def *team, unsigned relation) {
    const char *const *const members[] = {&team->desc.neutrals, &team->desc.allies,
                                          &team->desc.enemies};
    return members[relation];
}

static void link_names(gasi_linker *linker, void *def) {
    team_def *team = def;
    const gasi_slice name = gasi_slice_of(team->def.name);
    gasi_link_require(linker, NULL,
                      gas_team_named(name.text).id && !gasi_slice_is(name, "source") &&
                          !gasi_slice_is(name, "none"),
                      "a team cannot be named source, none or 0");
    for (unsigned relation = 0; relation <= GAS_ENEMY; relation++) {
        team->named[relation] = gasi_link_defs(linker, GAS_KIND_TEAM, names_with(team, relation));
        linker->defs->relation_count += team->named[relation].count;
    }
    linker->defs->relation_count += team->desc.peaceful;
}

static size_t add_rows(relation_row *rows, const team_def *team) {
    const uint32_t id = gas_team_named(team->def.name).id;
    size_t count = 0;
    if (team->desc.peaceful) rows[count++] = row_for(0, id, GAS_NEUTRAL);
    for (unsigned relation = 0; relation <= GAS_ENEMY; relation++)
        for (size_t i = 0; i < team->named[relation].count; i++)
            rows[count++] = row_for(id, gas_team_named(team->named[relation].items[i]->name).id,
                                    (gas_relation)relation);
    return count;
}

/* Of the rows for one pair, the table finds only one. So whoever says otherwise is told. */
static void check_agreement(gasi_linker *linker, void *def) {
    static const char *const WORDS[] = {"neutral", "allies", "enemies"};
    const team_def *team = def;
    for (unsigned relation = 0; relation <= GAS_ENEMY; relation++) {
        for (size_t i = 0; i < team->named[relation].count; i++) {
            const char *other = team->named[relation].items[i]->name;
            const relation_row *row = defined_row(linker->defs, gas_team_named(team->def.name).id,
                                                  gas_team_named(other).id);
            if (row->relation != relation)
                gasi_link_error(linker, GASI_AT(*names_with(team, relation)), GAS_ERROR_INVALID,
                                "'%s' and '%s' are also said to be %s", team->def.name, other,
                                WORDS[row->relation]);
        }
    }
}

/* A row here has a team's number and the id of its definition. */
static void check_numbers_differ(gasi_linker *linker) {
    const gasi_registry *teams = &linker->defs->kinds[GAS_KIND_TEAM];
    relation_row *rows = gasi_link_take(linker, teams->count, sizeof *rows);
    if (!rows) return;
    for (uint32_t id = 1; id <= teams->count; id++)
        rows[id - 1] = (relation_row){gas_team_named(teams->by_id[id]->name).id, id, 0};
    qsort(rows, teams->count, sizeof *rows, by_teams);
    for (uint32_t i = 1; i < teams->count; i++) {
        if (rows[i].first != rows[i - 1].first) continue;
        linker->def = teams->by_id[rows[i].second];
        gasi_link_error(linker, NULL, GAS_ERROR_DUPLICATE,
                        "its name gives the same number as '%s' does; change either",
                        teams->by_id[rows[i - 1].second]->name);
    }
    linker->def = NULL;
}

void gasi_link_teams(gasi_linker *linker) {
    gas_defs *defs = linker->defs;
    const gasi_registry *teams = &defs->kinds[GAS_KIND_TEAM];
    defs->relation_count = 0;
    if (!teams->count) return;
    check_numbers_differ(linker);
    gasi_link_each(linker, GAS_KIND_TEAM, link_names);
    relation_row *rows = gasi_link_take(linker, defs->relation_count + 1, sizeof *rows);
    defs->relations = rows;
    defs->relation_count = 0;
    if (!rows) return;
    for (uint32_t id = 1; id <= teams->count; id++)
        defs->relation_count += add_rows(rows + defs->relation_count, (void *)teams->by_id[id]);
    qsort(rows, defs->relation_count, sizeof *rows, by_teams_and_relation);
    gasi_link_each(linker, GAS_KIND_TEAM, check_agreement);
}

gasi_named_team gasi_link_team(gasi_linker *linker, const gasi_site *site, const char *name) {
    const gasi_slice word = gasi_slice_of(name);
    if (gasi_slice_is(word, "source")) return (gasi_named_team){.is_sources = true};
    const gasi_def *team =
        gasi_slice_is(word, "none") ? NULL : gasi_link_def_at(linker, site, GAS_KIND_TEAM, name);
    return (gasi_named_team){gas_team_named(team ? team->name : NULL), false};
}
