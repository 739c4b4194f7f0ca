/* Images, counted by their holders and reused. */
#include "net/server/server.h"

void gasi_hold_image(gas_server *server, gasi_image **holder, gasi_image *image) {
    gasi_image *old = *holder;
    if (image) image->holders++;
    *holder = image;
    if (!old || --old->holders) return;
    old->next_spare = server->spare_images;
    server->spare_images = old;
}

/* It stays among the spares. */
static gasi_image *spare_image(gas_server *server) {
    gasi_memory *memory = &server->side.memory;
    if (server->spare_images) return server->spare_images;
    gasi_image *image = gasi_allocate_zeroed(memory, sizeof *image);
    if (image) image->bytes.memory = image->delta.memory = memory;
    return server->spare_images = image;
}

static bool are_equal(const gasi_array *a, const gasi_array *b) {
    return a->count == b->count && memcmp(a->items, b->items, a->count) == 0;
}

gasi_image *gasi_image_of(gas_server *server, gasi_tracked *tracked, bool for_owner) {
    const gas_world *world = server->side.world;
    gasi_image **held = &tracked->images[for_owner];
    if (tracked->fresh[for_owner]) return *held;
    gasi_image *image = spare_image(server);
    if (!image) return NULL;
    gasi_out_clear(&image->bytes);
    gasi_out_image(&image->bytes, world, gasi_actor_in(world, gasi_slot_of(tracked->handle)),
                   for_owner                             ? GASI_OWNERS_VIEW
                   : tracked->mode == GAS_REPLICATE_FULL ? GASI_FULL_VIEW
                                                         : GASI_PUBLIC_VIEW);
    if (image->bytes.failed) return NULL;
    tracked->fresh[for_owner] = true;
    if (*held && are_equal(&(*held)->bytes.bytes, &image->bytes.bytes)) return *held;
    server->spare_images = image->next_spare;
    image->serial = ++server->images_made;
    image->has_delta = false;
    gasi_hold_image(server, held, image);
    return image;
}

const gasi_out *gasi_delta_between(const gasi_image *from, gasi_image *to) {
    const uint64_t serial = from ? from->serial : 0;
    if (to->has_delta && to->delta_from == serial) return &to->delta;
    gasi_out_clear(&to->delta);
    gasi_out_delta(&to->delta, from ? gasi_in_from(&from->bytes) : gasi_in_of(NULL, 0),
                   gasi_in_from(&to->bytes));
    to->delta_from = serial;
    to->has_delta = !to->delta.failed;
    return &to->delta;
}

void gasi_free_spare_images(gas_server *server) {
    while (server->spare_images) {
        gasi_image *image = server->spare_images;
        server->spare_images = image->next_spare;
        gasi_out_free(&image->bytes);
        gasi_out_free(&image->delta);
        gasi_release(&server->side.memory, image, sizeof *image);
    }
}
