/* Trigger volumes, and who is touching what.
 *
 * An actor touches a volume while its sphere (see gas_placement) meets it. That is tested whenever
 * either moves, along the whole straight way, so passing right through gives a touch and an
 * untouch. A teleport passes through nothing. Every touch ends in an untouch, also when an actor is
 * destroyed or a volume removed.
 */
#ifndef GASKIT_VOLUMES_H
#define GASKIT_VOLUMES_H

#include "notices.h"
#include "transforms.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A sphere has a radius, and a box a size. */
typedef struct gas_volume_desc {
    const char *name;
    gas_vec3 centre; /* In the world, or from the position of the actor that holds it. */
    float radius;
    gas_vec3 size;
    gas_quat rotation; /* Of a box; zero is none. */
    /* A volume turns with its holder: it is as given while that faces along x, or has no facing. */
    bool ignores_turns;
    bool ignores_crossings; /* Only where a move ends is tested. */
} gas_volume_desc;

/* Copies the descriptor. A volume does nothing until it is in a world. */
GAS_API gas_status gas_define_volume(gas_defs *defs, const gas_volume_desc *desc);
/* Lasts as long as the definitions. NULL for a bad handle. */
GAS_API const gas_volume_desc *gas_volume_definition(const gas_defs *defs, gas_volume volume);

/* Puts the volume in the world, until gas_remove_volume. It is also there while a `touch` event
 * listens to it. With a holder it moves with that actor, which never touches it. A zero holder is
 * the world. */
GAS_API gas_status gas_add_volume(gas_world *world, gas_actor holder, gas_volume volume);
/* Undoes gas_add_volume. If that takes it away, each touch of it ends. */
GAS_API gas_status gas_remove_volume(gas_world *world, gas_actor holder, gas_volume volume);
/* Whether the volume is in the world with that holder, for either reason. */
GAS_API bool gas_has_volume(gas_world *world, gas_actor holder, gas_volume volume);

/* From the host's own physics. Saying the same twice does nothing. */
GAS_API gas_status gas_set_touching(gas_world *world, gas_actor toucher, gas_actor touched,
                                    bool touching);

/* One thing that an actor is touching. */
typedef struct gas_touch {
    gas_actor actor;   /* The one touched, or the volume's holder. */
    gas_volume volume; /* Zero for one that the host reported. */
} gas_touch;

/* What the actor touches, oldest first. Gives how many there are, and writes as many as fit. */
GAS_API size_t gas_touches_of(gas_world *world, gas_actor toucher, gas_touch *touches,
                              size_t capacity);

#ifdef __cplusplus
}
#endif
#endif
