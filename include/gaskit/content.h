/* libgaskit-content: definitions from files.
 *
 * It reads YAML and JSON content, Unreal tag lists (.ini), and tables of tags, curves or attributes
 * (.csv, .tsv or .json). A load checks every name, so define first whatever C code the files name.
 * C definitions may name content that is loaded later. The definitions' reporter hears every
 * problem, with its place. A load that fails defines nothing.
 */
#ifndef GASKIT_CONTENT_H
#define GASKIT_CONTENT_H

#include "magnitudes.h"

#ifdef __cplusplus
extern "C" {
#endif

/* How to load content. Zeroed, it reads the file system. */
typedef struct gas_content_desc {
    gas_allocator allocator;
    gas_interpolation interpolation; /* Of curve tables, unless an include says otherwise. */
    bool allow_native; /* Stands in for C functions and bodies that are not defined. */
    /* Reads a file in place of the file system, as from an archive. The bytes need last only until
     * the next call. Returns false if there is no such file. */
    bool (*read_file)(const char *path, const void **bytes, size_t *size, void *user);
    /* Hears of each file that is read, included ones too: for a file watcher, or a build. */
    void (*on_file)(const char *path, void *user);
    void *user;
} gas_content_desc;

/* Files that are loaded in one call may name one another's definitions. A file is read once,
 * however often it is included. A `scenario` is checked, and otherwise ignored. `desc` may be NULL.
 */
GAS_API gas_status gas_load_content_files(gas_defs *defs, const char *const *paths, size_t count,
                                          const gas_content_desc *desc, gas_error *error);
/* As gas_load_content_files, for one file and those that it includes. */
GAS_INLINE gas_status gas_load_content(gas_defs *defs, const char *path,
                                       const gas_content_desc *desc, gas_error *error) {
    return gas_load_content_files(defs, &path, 1, desc, error);
}

/* From memory. `name` stands for the path: it gives the format, and the folder of includes. */
GAS_API gas_status gas_read_content(gas_defs *defs, const void *bytes, size_t length,
                                    const char *name, const gas_content_desc *desc,
                                    gas_error *error);

/* Writes a JSON Schema of content files, with which an editor completes keys, explains them and
 * marks mistakes. It has the library's own nodes, bodies and functions, and those in `defs`, which
 * may be NULL and need not be frozen. With `allow_native` in `desc`, which may be NULL, it accepts
 * any other names of C code too. Free the blob. */
GAS_API gas_status gas_content_schema(const gas_defs *defs, const gas_content_desc *desc,
                                      gas_blob *schema, gas_error *error);

/* Goes before the function that `gaskit --plugin` calls, and exports it from a shared library:
 *
 *     GAS_PLUGIN gas_status gas_define_plugin(gas_defs *defs) { return define_my_game(defs); }
 */
#ifdef __cplusplus
#define GAS_PRIVATE_C_NAME extern "C"
#else
#define GAS_PRIVATE_C_NAME
#endif
#ifdef _WIN32
#define GAS_PLUGIN GAS_PRIVATE_C_NAME __declspec(dllexport)
#else
/* Put before a plug-in's entry point, it exports the function with a C name. */
#define GAS_PLUGIN GAS_PRIVATE_C_NAME __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
}
#endif
#endif
