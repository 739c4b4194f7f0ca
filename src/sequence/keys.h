/* The keys of graphs and of kinds of node. */
#ifndef GASI_SEQUENCE_KEYS_H
#define GASI_SEQUENCE_KEYS_H

#include "abilities/keys.h"

#include <gaskit/nodes.h>

extern const gasi_keys GASI_WIRE_KEYS, GASI_NODE_KEYS, GASI_GRAPH_KEYS, GASI_NODE_KIND_KEYS;

/* The option that every latent kind of node has, after its own. */
extern const gas_option_desc GASI_AGAIN_OPTION;

#endif
