/* Saves: a world, or one actor, as portable bytes that outlive a patch. Everything in them goes by
 * name. None of these calls is allowed inside a callback. */
#ifndef GASKIT_SAVES_H
#define GASKIT_SAVES_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

/* They use the world's allocator, outside its max_bytes, and leave `save` empty on failure. The
 * same state gives the same bytes on every platform. A save that could not be loaded is refused:
 * one past GAS_MAX_FILE_BYTES, or with a field outside its range. */
GAS_API gas_status gas_save_world(gas_world *world, gas_blob *save);
/* With its items: the actors with no key and no abilities that it names in a store, or has as the
 * source of an endless effect or an effect spec, and theirs in turn. A store does not bring a
 * creature: one that is placed, shares an attribute with it, and has no effect specs. */
GAS_API gas_status gas_save_actor(gas_world *world, gas_actor actor, gas_blob *save);

/* How to load. Zeroed, anything that would be lost fails the load. */
typedef struct gas_load_desc {
    /* Something in the save may have no place in the content: a definition, tag, callback or field
     * that is gone, and has no redirect; or a run or a wait that cannot go on rightly. That fails
     * the load, unless this is set. */
    bool drop_unknown;
    /* Hears of each such thing once, with its name as `word`: as a warning, if it is dropped. */
    gas_reporter reporter;
    uint64_t key; /* For an actor: replaces the key that it was saved with, unless 0. */
    /* A state that gives only its size cannot be checked, so under other content it fails the load.
     * Set this to vouch that each such struct is laid out as it was. It is then read as it is, even
     * if its fields have been listed since. */
    bool same_structs;
} gas_load_desc;

/* Replaces the world's whole state. Handles from the saved world are good again, and notices that
 * have not been taken are dropped. A load that fails leaves the world as it was.
 *
 * With the same content no callback runs, and the future is identical. With changed content, what
 * the patch has changed reaches the saved game, with the notices and reactions that any such change
 * has. Where that would lose, repeat or skip something, the load fails and names it. `desc` may be
 * NULL. */
GAS_API gas_status gas_load_world(gas_world *world, const void *save, size_t save_size,
                                  const gas_load_desc *desc);

/* Adds the actor, or replaces the one with its key, as gas_actor_copy does. Under a new key it is a
 * new actor, with dice of its own. */
GAS_API gas_actor gas_load_actor(gas_world *world, const void *save, size_t save_size,
                                 const gas_load_desc *desc);

/* Hot reload: moves the world to other frozen definitions, as a save and a load of changed content
 * would. Actors and other instances keep their handles; find definitions and tags again. As with
 * a load, notices that have not been taken are dropped. Once it has succeeded, the old definitions
 * and their snapshots can be destroyed. */
GAS_API gas_status gas_reload(gas_world *world, const gas_defs *defs, const gas_load_desc *desc);

/* ---- Files ---- */

/* Writes a new file beside `path`, flushes it to the disk, and renames it. So whatever goes wrong,
 * `path` holds either all of its old bytes or all of the new. It removes any `path`.N.new that a
 * killed write has left. */
GAS_API gas_status gas_write_file(const char *path, const void *data, size_t size,
                                  gas_error *error);
/* `allocator` may be NULL. */
GAS_API gas_status gas_read_file(const char *path, const gas_allocator *allocator, gas_blob *blob,
                                 gas_error *error);

/* gas_save_world, and then gas_write_file. */
GAS_API gas_status gas_save_to_path(gas_world *world, const char *path);
/* gas_read_file, and then gas_load_world. */
GAS_API gas_status gas_load_from_path(gas_world *world, const char *path,
                                      const gas_load_desc *desc);

#ifdef __cplusplus
}
#endif
#endif
