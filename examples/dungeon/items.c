/* An item is an actor that owns an effect spec for each affix, at the level that was rolled. So the
 * world saves it, and what it gives a wearer is whatever has the item as its source. A worn one
 * follows its wearer through gas_save_actor. */
#include "dungeon.h"

#include <stdio.h>

enum { AFFIXES, COUNT };
enum { BEST_ROLL = 100 };

#define EACH_AFFIX(spec, world, item)                                                              \
    for (gas_effect_spec spec = gas_next_effect_spec(world, item, (gas_effect_spec){0});           \
         (spec).serial; (spec) = gas_next_effect_spec(world, item, spec))

static void drop_item(gas_node *node) {
    gas_world *world = node->world;
    const gas_variant pool = gas_node_read(node, AFFIXES);
    size_t wanted = (size_t)gas_node_read(node, COUNT).number;
    const gas_actor item = gas_actor_create(world, 0);

    /* Taking each with the chance wanted / remaining makes every subset equally likely. */
    for (size_t index = 0; index < pool.count; index++) {
        if (gas_random_below(world, item, (uint32_t)(pool.count - index)) >= wanted) continue;
        const gas_apply_desc roll = {.level = 1 + gas_random_below(world, item, BEST_ROLL)};
        gas_make_effect_spec(world, item, (gas_effect){pool.items[index].id}, &roll);
        wanted--;
    }
    gas_add_tag(world, item, tag_named(world, "Item"));
    gas_node_fire(node, 0);
}

gas_status define_items(gas_defs *defs) {
    const gas_node_kind_desc desc = {
        .name = "drop_item",
        .options = GAS_NODE_OPTIONS(
            {.name = "affixes", .type = GAS_TYPE_DEFINITION, .kind = GAS_KIND_EFFECT, .list = true},
            {.name = "count", .type = GAS_TYPE_INT, .least = 1}),
        .run = drop_item,
    };
    return gas_define_node_kind(defs, &desc);
}

gas_actor pick_up(gas_world *world) {
    const gas_actor item = first_with(world, "Item");
    if (item.id) gas_remove_tag(world, item, tag_named(world, "Item"));
    return item;
}

void equip(gas_world *world, gas_actor wearer, gas_actor item) {
    EACH_AFFIX(spec, world, item) {
        gas_apply_effect_spec(world, wearer, spec, NULL, NULL);
    }
}

void unequip(gas_world *world, gas_actor wearer, gas_actor item) {
    gas_remove_effects(world, wearer, &(gas_effect_filter){.source = item});
}

double roll_of(gas_world *world, gas_actor item, const char *affix) {
    EACH_AFFIX(spec, world, item) {
        gas_effect_info info;
        gas_read_effect_spec(world, spec, &info);
        if (info.effect.id == id_named(world, GAS_KIND_EFFECT, affix)) return info.level;
    }
    return 0;
}

size_t describe(gas_world *world, gas_actor item, const char *title) {
    size_t count = 0;
    printf("%s:", title);
    EACH_AFFIX(spec, world, item) {
        gas_effect_info info;
        gas_read_effect_spec(world, spec, &info);
        printf("%s %s (roll %.0f)", count++ ? "," : "",
               gas_name(gas_world_defs(world), info.effect.id), info.level);
    }
    printf("\n");
    return count;
}
