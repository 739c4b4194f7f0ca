/* Rules for the options of the library's kinds of node. */
#include "review/nodes.h"
#include "sequence/formulas.h"

#include <math.h>

const gasi_operand *gasi_operand_named(const gasi_graph_node *node, const char *option) {
    const uint32_t place = gasi_look_up(&node->kind->options, gasi_slice_of(option));
    return place == GASI_UNLISTED ? NULL : &node->options[place];
}

double gasi_constant_named(const gasi_graph_node *node, const char *option) {
    const gasi_operand *operand = gasi_operand_named(node, option);
    return operand->source == GASI_LITERAL && operand->literal.given ? operand->literal.number
                                                                     : NAN;
}

static double constant(const gasi_node_review *at, const char *option) {
    return gasi_constant_named(at->node, option);
}

static const gas_variant *literal(const gasi_node_review *at, const char *option) {
    return &gasi_operand_named(at->node, option)->literal;
}

/* NULL if the option is left out. */
static const void *definition(const gasi_node_review *at, const char *option) {
    return gasi_any_def(at->review->linker->defs, literal(at, option)->id);
}

static bool is_chosen(const gasi_node_review *at, const char *option, const char *choice) {
    const char *text = gasi_option_text(at->written, at->written_count, option);
    return gasi_slice_is(gasi_trim(gasi_slice_of(text)), choice);
}

static void ignored_if(const gasi_node_review *at, bool found, const char *option,
                       const char *reason) {
    gasi_futile_if(at->review, found && gasi_is_written(at, option), GASI_BELOW(at->site, option),
                   "it is ignored, because %s", reason);
}

static void futile_if(const gasi_node_review *at, bool found, const char *option,
                      const char *words) {
    gasi_futile_if(at->review, found, GASI_BELOW(at->site, option), "%s", words);
}

/* ---- Actions ---- */

static void review_apply_step(const gasi_node_review *at) {
    if (at->node->step)
        gasi_review_apply_step(at->review, GASI_BELOW(at->site, "effect"),
                               at->node->step->steps.items);
}

static void review_apply(const gasi_node_review *at) {
    const gasi_effect_def *effect = definition(at, "effect");
    const gasi_operand *caller = gasi_operand_named(at->node, "caller");
    /* A variable may hold any tag. */
    if (!gasi_is_written(at, "caller") || (caller->source == GASI_LITERAL && caller->literal.given))
        review_apply_step(at);
    ignored_if(at, effect->stack_limit == 1 && constant(at, "stacks") > 1, "stacks",
               "the effect has only one stack; give it `stacking` with a higher limit");
    ignored_if(at, !gasi_is_written(at, "caller"), "amount",
               "it has no `caller`; give the tag by which the effect reads it");
}

static void review_remove(const gasi_node_review *at) {
    const gasi_effect_def *effect = definition(at, "effect");
    futile_if(at, !effect->lasting, "effect",
              "an instant effect is never there to be removed; give it a duration");
}

static void review_spawn(const gasi_node_review *at) {
    const gas_variant *effects = literal(at, "effects");
    for (size_t i = 0; i < effects->count; i++)
        gasi_review_application(at->review, GASI_ITEM(GASI_BELOW(at->site, "effects"), i),
                                gasi_reviewed_effect(at->review, effects->items[i].id),
                                (gas_tag){0});
    futile_if(at, constant(at, "count") == 0, "count", "the node spawns nothing; give 1 or more");
    ignored_if(at, !gasi_is_written(at, "at") && !gasi_is_written(at, "near"), "radius",
               "the actor is not placed; give `at` or `near`");
}

static void review_textures(const gasi_node_review *at) {
    ignored_if(at, !gasi_is_written(at, "at"), "radius", "it has no centre; give `at`");
}

static void review_start_of_graph(const gasi_node_review *at) {
    if (!at->node->step) return;
    const gasi_graph_def *graph =
        (const gasi_graph_def *)at->node->step->steps.items->arguments->def;
    const char *option = at->node->kind->options.names[0];
    if (gasi_futile_if(
            at->review, graph->borrowed, GASI_BELOW(at->site, option),
            "the node always fails, as that graph has no variable '%s' of its own; use it as a `subgraph`",
            graph->borrowed ? graph->borrowed : ""))
        return;
    gasi_doubt_if(
        at->review, !graph->events.count, GASI_BELOW(at->site, option),
        "that graph has no `start` and no event, so only the host can set it going; give it one");
}

/* ---- Flow and data ---- */

static void review_switch(const gasi_node_review *at) {
    const bool ranged = is_chosen(at, "mode", "ranged");
    const bool random = is_chosen(at, "mode", "random");
    ignored_if(at, !ranged, "value", "only `mode: ranged` reads it");
    ignored_if(at, !random, "repeats", "only `mode: random` reads it");
    ignored_if(at, ranged, "loop", "a ranged switch takes no turns; leave it out");
    ignored_if(at, random && constant(at, "repeats") == 1, "loop",
               "a random switch that repeats never runs out; write `repeats: false`");
}

static void review_toggle(const gasi_node_review *at) {
    ignored_if(at, gasi_is_written(at, "variable"), "starts_on",
               "the variable says how it starts; give that a `value`");
    ignored_if(at, gasi_is_written(at, "event") && !gasi_is_written(at, "variable"), "starts_on",
               "the event says how it starts; give that `enabled`");
}

static void review_has_tags(const gasi_node_review *at) {
    gasi_review_query(at->review, GASI_BELOW(at->site, "query"), literal(at, "query")->query);
}

static void review_math(const gasi_node_review *at) {
    const bool divides = is_chosen(at, "op", "divide") || is_chosen(at, "op", "remainder");
    futile_if(at, divides && constant(at, "b") == 0, "b",
              "the node always fails, as it divides by zero; give another number");
}

static void review_random(const gasi_node_review *at) {
    const gasi_variable *into = gasi_operand_named(at->node, "into")->variable;
    const bool into_int = into && into->type == GAS_TYPE_INT;
    ignored_if(at, into_int && constant(at, "whole") == 0, "whole",
               "an int variable takes only whole numbers; make the variable a float");
    const bool whole = into_int || constant(at, "whole") == 1;
    futile_if(at, whole && ceil(constant(at, "from")) > floor(constant(at, "to")), "to",
              "the node always fails, as no whole number lies in its range; widen it");
}

static void review_read_list(const gasi_node_review *at) {
    ignored_if(at, gasi_is_written(at, "index"), "pick", "`index` says which; give only one");
}

/* ---- Events ---- */

static void review_event(const gasi_node_review *at) {
    gasi_review_query(at->review, GASI_BELOW(at->site, "filter"), literal(at, "filter")->query);
    ignored_if(at, constant(at, "max") == 1 && constant(at, "gap") > 0, "gap",
               "the event fires only once; raise its `max`");
    futile_if(at,
              at->node->kind->built->topic == GASI_TOPIC_LEVEL &&
                  gasi_needs_tested_actor(literal(at, "filter")->query),
              "filter",
              "the event never fires, as a level's events have no instigator to meet a filter; "
              "leave it out");
}

static const char META_IS_STILL[] =
    "the value of a meta attribute never changes; name the attribute that its hook changes";

static void review_damaged(const gasi_node_review *at) {
    const gasi_attribute_def *attribute = definition(at, "attribute");
    gasi_doubt_if(at->review, attribute->desc.meta, GASI_BELOW(at->site, "attribute"),
                  "the event hears a loss, and damage adds to a meta attribute; name the attribute "
                  "that its hook takes from");
}

static void review_death(const gasi_node_review *at) {
    if (!gasi_is_written(at, "attribute")) return;
    const gasi_attribute_def *attribute = definition(at, "attribute");
    futile_if(at, attribute->desc.meta, "attribute", META_IS_STILL);
    futile_if(at, gasi_range_of_attribute(attribute).low > 0, "attribute",
              "it never falls to 0, as its min is above that; lower the min, or use `threshold`");
}

static void review_threshold(const gasi_node_review *at) {
    const gasi_attribute_def *attribute = definition(at, "attribute");
    const gasi_range range = gasi_range_of_attribute(attribute);
    const double limit = constant(at, "limit");
    futile_if(at, attribute->desc.meta, "attribute", META_IS_STILL);
    futile_if(at, limit <= range.low || limit > range.high, "limit",
              "the attribute's bounds keep it from crossing this limit; give one above its min, "
              "and not above its max");
}

/* ---- Cameras ---- */

static void review_blend(const gasi_node_review *at) {
    futile_if(at, constant(at, "blend") < 0, "blend",
              "the node always fails, as a blend cannot be negative; give seconds, or 0 for a cut");
}

static const struct {
    const char *kind;
    void (*review)(const gasi_node_review *at);
} RULES[] = {{"gas.apply", review_apply},
             {"gas.apply_for_run", review_apply_step},
             {"action.apply", review_apply_step},
             {"gas.remove", review_remove},
             {"gas.spawn", review_spawn},
             {"gas.stream_textures", review_textures},
             {"gas.switch", review_switch},
             {"gas.toggle", review_toggle},
             {"gas.has_tags", review_has_tags},
             {"gas.math", review_math},
             {"gas.random", review_random},
             {"gas.read_list", review_read_list},
             {"gas.damaged", review_damaged},
             {"gas.death", review_death},
             {"gas.threshold", review_threshold},
             {"master_camera", review_blend},
             {"camera_mode", review_blend},
             {"action.start_graph", review_start_of_graph},
             {"action.start_level", review_start_of_graph},
             {"action.restart_level", review_start_of_graph}};

void gasi_review_options(const gasi_node_review *at) {
    if (gasi_role_of(at->node) == GASI_EVENT) review_event(at);
    for (size_t i = 0; i < GASI_COUNT(RULES); i++)
        if (gasi_is_kind(at->node, RULES[i].kind)) RULES[i].review(at);
    const gas_defs *defs = at->review->linker->defs;
    for (size_t i = 0; i < GASI_MODULE_COUNT; i++)
        if (defs->modules[i]->review_node) defs->modules[i]->review_node(at);
}
