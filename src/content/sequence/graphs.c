#include "content/values.h"

void gasi_read_volume(gasi_loader *loader, const char *name, const gasi_node *key,
                      const gasi_node *value) {
    (void)name, (void)value;
    gasi_complain(&loader->reading, key, GAS_ERROR_INVALID,
                  "a volume cannot be read from a file yet");
}

void gasi_read_timeline(gasi_loader *loader, const char *name, const gasi_node *key,
                        const gasi_node *value) {
    (void)name, (void)value;
    gasi_complain(&loader->reading, key, GAS_ERROR_INVALID,
                  "a timeline cannot be read from a file yet");
}

void gasi_read_graph(gasi_loader *loader, const char *name, const gasi_node *key,
                     const gasi_node *value) {
    (void)name, (void)value;
    gasi_complain(&loader->reading, key, GAS_ERROR_INVALID,
                  "a graph cannot be read from a file yet");
}
