/* The keys of graphs, volumes, timelines and kinds of node. */
#ifndef GASI_SEQUENCE_KEYS_H
#define GASI_SEQUENCE_KEYS_H

#include "abilities/keys.h"

#include <gaskit/nodes.h>

extern const gasi_keys GASI_WIRE_KEYS, GASI_NODE_KEYS, GASI_GRAPH_KEYS, GASI_NODE_KIND_KEYS;
extern const gasi_keys GASI_VOLUME_KEYS, GASI_TIMELINE_KEYS, GASI_TRACK_KEYS, GASI_TRACK_KEY_KEYS;

/* Of a number in a timeline's key, so that any blend of two still fits a float. */
#define GASI_LARGEST_KEYED 1e30

/* The largest GAS_TYPE_INT. */
#define GASI_LARGEST_INT 9007199254740992.0

/* The row that the option would be. It has no member. */
gasi_key gasi_key_of_option(const gas_option_desc *option);

/* Whether an ability's step can `do` a node of that kind. */
bool gasi_can_be_step(const gas_node_kind_desc *kind);

/* The option that every latent kind of node has, after its own. */
extern const gas_option_desc GASI_AGAIN_OPTION;

#endif
