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

static gasi_view view_of(const gasi_tracked *tracked, bool for_predictor) {
    if (for_predictor) return tracked->owner.id ? GASI_OWNERS_VIEW : GASI_PREDICTORS_VIEW;
    return tracked->mode == GAS_REPLICATE_FULL ? GASI_FULL_VIEW : GASI_PUBLIC_VIEW;
}

typedef struct image_readers {
    gasi_readers readers;
    const gas_server *server;
    const gasi_tracked *subject;
} image_readers;

static gas_standing standing_for_predictor(const gasi_readers *readers, gas_actor actor) {
    const image_readers *of = (const image_readers *)readers;
    return gasi_standing_for(gasi_tracked_of(of->server, actor), gasi_predictor_of(of->subject));
}

static gas_standing standing_for_watchers(const gasi_readers *readers, gas_actor actor) {
    const image_readers *of = (const image_readers *)readers;
    const gasi_tracked *tracked = gasi_tracked_of(of->server, actor);
    const gasi_watch *watches = of->subject->watches.items;
    for (size_t i = 0; tracked != of->subject && i < of->subject->watches.count; i++) {
        const gas_peer peer = of->server->peers[watches[i].peer]->handle;
        if (gasi_standing_for(of->subject, peer) == GAS_PROXY &&
            gasi_standing_for(tracked, peer) == GAS_ABSENT)
            return GAS_ABSENT;
    }
    return GAS_PROXY;
}

gasi_image *gasi_image_of(gas_server *server, gasi_tracked *tracked, bool for_predictor) {
    const gas_world *world = server->side.world;
    gasi_image **held = &tracked->images[for_predictor];
    if (tracked->fresh[for_predictor]) return *held;
    gasi_image *image = spare_image(server);
    if (!image) return NULL;
    const image_readers of = {
        {for_predictor ? standing_for_predictor : standing_for_watchers}, server, tracked};
    gasi_arena_reset(&server->arena);
    gasi_out_clear(&image->bytes);
    gasi_out_image(&image->bytes, world, gasi_actor_in(world, gasi_slot_of(tracked->handle)),
                   view_of(tracked, for_predictor), &of.readers, &server->arena);
    if (image->bytes.failed) return NULL;
    tracked->fresh[for_predictor] = true;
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
