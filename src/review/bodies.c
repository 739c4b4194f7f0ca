/* Rules for what an ability gives its body: its `uses` and `numbers`, or its graph. */
#include "abilities/link_needs.h"
#include "review/nodes.h"

#include <gaskit/animators.h>

#include <math.h>

/* The values with which a stock body's number works. */
typedef struct number_rule {
    double least;
    double most;
    const char *words;
} number_rule;

static const number_rule ANY = {-HUGE_VAL, HUGE_VAL, ""};
static const number_rule SECONDS = {0, HUGE_VAL, "seconds, from 0"};
static const number_rule INTERVAL = {0.001, HUGE_VAL, "an interval of 1 ms or more"};
static const number_rule LENGTH = {0, HUGE_VAL, "a distance, from 0"};
static const number_rule CHARGES = {1, HUGE_VAL, "one charge or more"};
static const number_rule RATE = {-GAS_MAX_PLAY_RATE, GAS_MAX_PLAY_RATE,
                                 "a rate from 0.001 to 100, or minus that"};

enum { MOST_NUMBERS = 3 };

typedef struct stock_body {
    const char *name;
    const number_rule *numbers[MOST_NUMBERS];
    /* Reviews its `uses`, and gives how many it reads. NULL if it reads just those that it needs,
     * and gives the effects among them no caller value. */
    size_t (*review_uses)(const gasi_review *review, const gasi_ability_def *ability,
                          gasi_uses uses);
} stock_body;

/* Where the ability gives that one of its uses. */
static gasi_site site_of_use(const gasi_ability_def *ability, size_t index, const gasi_site *list) {
    const gasi_need_list needs = ability->code_needs.uses;
    const gas_named_use *named =
        index < needs.count ? gasi_named_use(&ability->desc, &needs.items[index]) : NULL;
    return named ? *GASI_AT(*named) : *GASI_ITEM(list, index);
}

#define USE(index) ((const gasi_site[]){site_of_use(ability, index, GASI_AT(ability->desc.uses))})

static void review_used_effect(const gasi_review *review, const gasi_ability_def *ability,
                               gasi_uses uses, size_t index, gas_tag given) {
    const gasi_effect_def *effect = gasi_reviewed_effect(review, uses.items[index].effect.id);
    gasi_review_application(review, USE(index), effect, given);
}

static size_t review_needed_uses(const gasi_review *review, const gasi_ability_def *ability,
                                 gasi_uses uses) {
    const gasi_need_list needs = ability->code_needs.uses;
    for (size_t i = 0; i < needs.count; i++)
        if (strcmp(needs.items[i].kind, "effect") == 0)
            review_used_effect(review, ability, uses, i, (gas_tag){0});
    return needs.count;
}

static size_t review_effect_and_caller(const gasi_review *review, const gasi_ability_def *ability,
                                       gasi_uses uses) {
    (void)ability;
    review_used_effect(review, ability, uses, 0, uses.items[1].tag);
    return 2;
}

static size_t review_thorns(const gasi_review *review, const gasi_ability_def *ability,
                            gasi_uses uses) {
    gasi_futile_if(review, ability->desc.trigger.kind != GAS_TRIGGER_EVENT,
                   GASI_AT(ability->desc.native),
                   "stock.Thorns starts only from an event; give it `trigger: {event: T}`");
    return review_effect_and_caller(review, ability, uses);
}

bool gasi_survey_graphs(gasi_review *review) {
    const gasi_registry *graphs = &review->linker->defs->kinds[GAS_KIND_GRAPH];
    review->has_game_nodes = gasi_link_take(review->linker, graphs->count + 1U, sizeof(bool));
    if (!review->has_game_nodes) return false;
    for (uint32_t id = 1; id <= graphs->count; id++) {
        const gasi_graph_def *graph = (const gasi_graph_def *)graphs->by_id[id];
        for (uint32_t i = 0; i < graph->node_names.count; i++)
            if (gasi_is_of_game(&graph->nodes[i])) review->has_game_nodes[id] = true;
    }
    return true;
}

static bool has_code(const gasi_review *review, const gasi_ability_def *ability) {
    const gas_ability_desc *desc = &ability->desc;
    if (desc->native || desc->activate || desc->routine.function || desc->end ||
        desc->can_activate || desc->can_pay || desc->pay)
        return true;
    for (size_t i = 0; i < ability->body.count; i++)
        if (ability->body.items[i].node && gasi_is_of_game(ability->body.items[i].node))
            return true;
    return ability->graph && review->has_game_nodes[ability->graph->id];
}

static size_t review_projectile(const gasi_review *review, const gasi_ability_def *ability,
                                gasi_uses uses) {
    const gasi_ability_def *flight =
        gasi_def_of(review->linker->defs, GAS_KIND_ABILITY, uses.items[1].ability.id);
    const bool is_bare = !flight->desc.native && !flight->desc.activate &&
                         !flight->desc.routine.function && !flight->graph && !flight->desc.end;
    gasi_futile_if(review, is_bare, USE(1),
                   "ability '%s' never delivers the effect; give it `native: stock.Flight`",
                   flight->def.name);
    gasi_futile_if(review, flight->cost, USE(1),
                   "ability '%s' can never start, as a projectile has no attributes to pay its "
                   "cost; move the cost to this ability",
                   flight->def.name);
    return review_needed_uses(review, ability, uses);
}

static size_t review_flight(const gasi_review *review, const gasi_ability_def *ability,
                            gasi_uses uses) {
    gasi_futile_if(review, ability->cooldown, GASI_AT_COOLDOWN,
                   "it is ignored, because stock.Flight never commits; move it to the ability that "
                   "launches the projectile");
    return review_needed_uses(review, ability, uses);
}

/* After the montage come tags, each followed by the effects that it brings. */
static size_t review_montage(const gasi_review *review, const gasi_ability_def *ability,
                             gasi_uses uses) {
    (void)ability;
    bool follows_tag = false;
    for (size_t i = 1; i < uses.count; i++) {
        const gas_used *used = &uses.items[i];
        if (!used->effect.id) {
            follows_tag = true;
            gasi_futile_if(review, !used->tag.id, USE(i),
                           "it is ignored; after its montage, stock.Montage takes only tags and "
                           "effects");
        } else if (!gasi_futile_if(review, !follows_tag, USE(i),
                                   "the effect is never applied; put the tag of a notify before "
                                   "it")) {
            review_used_effect(review, ability, uses, i, (gas_tag){0});
        }
    }
    return uses.count;
}

static const stock_body STOCK[] = {{"stock.Jump", {&ANY}, NULL},
                                   {"stock.Sprint", {&INTERVAL}, NULL},
                                   {"stock.Dash", {&CHARGES, &SECONDS, &SECONDS}, NULL},
                                   {"stock.Combo", {&SECONDS, &SECONDS}, NULL},
                                   {"stock.ChargedShot", {&SECONDS}, review_effect_and_caller},
                                   {"stock.Beam", {&INTERVAL, &LENGTH}, NULL},
                                   {"stock.Projectile", {NULL}, review_projectile},
                                   {"stock.Flight", {&ANY, &SECONDS}, review_flight},
                                   {"stock.Blast", {&LENGTH, &LENGTH}, NULL},
                                   {"stock.Aura", {&LENGTH, &INTERVAL}, NULL},
                                   {"stock.Thorns", {&ANY}, review_thorns},
                                   {"stock.Montage", {&RATE, &LENGTH}, review_montage},
                                   {"stock.Equip", {&SECONDS}, NULL},
                                   {"stock.Animate", {NULL}, NULL},
                                   {"stock.Patrol", {NULL}, NULL}};

static void review_stock_numbers(const gasi_review *review, const gasi_ability_def *ability,
                                 const stock_body *body) {
    for (size_t i = 0;; i++) {
        const gasi_given_number given =
            gasi_number_at(&ability->desc, ability->code_needs.numbers, i);
        if (!given.value) return;
        const gasi_site *site = GASI_AT(*given.value);
        const number_rule *rule = i < MOST_NUMBERS ? body->numbers[i] : NULL;
        if (!rule) {
            gasi_doubt_if(review, true, site,
                          "%s reads only %zu numbers, so this one is for gas_spec_number alone",
                          body->name, i);
            return;
        }
        const gasi_range range = gasi_range_of_term(ability->numbers[i]);
        gasi_futile_if(review, range.high < rule->least || range.low > rule->most, site,
                       "%s cannot work with it; give %s", body->name, rule->words);
    }
}

static void review_stock(const gasi_review *review, const gasi_ability_def *ability,
                         const stock_body *body) {
    /* The body's own uses come first. */
    const size_t own = gasi_list_count(ability->code.uses);
    const gasi_uses uses = {ability->uses.items + own, ability->uses.count - own};
    const size_t read =
        (body->review_uses ? body->review_uses : review_needed_uses)(review, ability, uses);
    char takes[200];
    gasi_writer writer = gasi_writer_on(takes, sizeof takes);
    gasi_write_needs(&writer, ability->code_needs.uses);
    gasi_futile_if(review, uses.count > read, USE(read),
                   "it is ignored, because %s takes only: %s; leave it out", body->name, takes);
    review_stock_numbers(review, ability, body);
}

void gasi_review_body(const gasi_review *review, const gasi_ability_def *ability) {
    /* A tool's stand-in for a body of the game's needs nothing, whatever its name. */
    for (size_t i = 0;
         ability->code_needs.uses.count && ability->code.name && i < GASI_COUNT(STOCK); i++)
        if (gasi_compare_names(ability->code.name, STOCK[i].name) == 0)
            review_stock(review, ability, &STOCK[i]);

    const gasi_graph_def *graph = (const gasi_graph_def *)ability->graph;
    gasi_futile_if(review, graph && !graph->events.count, GASI_AT(ability->desc.graph),
                   "the graph has no `start` and no event, so each run ends at once; add a `start` "
                   "node");
    if (has_code(review, ability)) return;
    gasi_futile_if(review, ability->uses.count, GASI_AT(ability->desc.uses),
                   "it is ignored, because only C code reads it; name a body in `native`, or apply "
                   "the effect in `steps`");
    gasi_doubt_if(review, ability->desc.numbers.count, GASI_AT(ability->desc.numbers),
                  "the ability has no C code, so they are for gas_spec_number alone; name a body "
                  "in `native`");
}
