/* Five of the mechanics, in C. Each takes the place of its twin in ../mechanics, and passes that
 * one's scenario: gaskit run chain-lightning.yaml --plugin in-c.so */
#ifndef IN_C_H
#define IN_C_H

#include <gaskit/gaskit.h>

extern const gas_body_desc CHAIN_LIGHTNING, MULTISHOT, CAST, INTERRUPT;
extern const gas_function_desc BURST_IF_BROKEN;
extern const gas_action_desc SPREAD;

#endif
