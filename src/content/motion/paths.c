#include "content/values.h"

void gasi_read_path(gasi_loader *loader, const char *name, const gasi_node *key,
                    const gasi_node *value) {
    (void)name, (void)value;
    gasi_complain(&loader->reading, key, GAS_ERROR_INVALID,
                  "a path cannot be read from a file yet");
}

void gasi_read_patrol(gasi_loader *loader, const char *name, const gasi_node *key,
                      const gasi_node *value) {
    (void)name, (void)value;
    gasi_complain(&loader->reading, key, GAS_ERROR_INVALID,
                  "a patrol cannot be read from a file yet");
}

void gasi_read_camera(gasi_loader *loader, const char *name, const gasi_node *key,
                      const gasi_node *value) {
    (void)name, (void)value;
    gasi_complain(&loader->reading, key, GAS_ERROR_INVALID,
                  "a camera cannot be read from a file yet");
}
