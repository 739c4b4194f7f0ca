/* Images of a heap, and keeping them up to date by copying only the lines that have changed.
 *
 * Whoever writes to a tracked heap marks what it wrote, before or after, and then closes a *round*.
 * That moves the marks to a log. An image remembers the log's position when it was last the same as
 * the heap, so the lines in which the two may differ are those that the log has had since. */
#ifndef GASI_HEAP_IMAGES_H
#define GASI_HEAP_IMAGES_H

#include "core/heap.h"

/* Stands for a position that is not known, so that everything is copied. */
enum { GASI_NO_POSITION = 0 };

/* Starts to keep marks, or goes on with room for a heap that has grown. False if there is no memory
 * for them. */
bool gasi_heap_track(gasi_heap *heap);
/* Marks the blocks that have been freed, and closes the round. */
void gasi_heap_close_round(gasi_heap *heap);

/* An image holds the heap's whole state. It is aligned to a line. */
size_t gasi_heap_image_bytes(const gasi_heap *heap);
/* Call these two only between rounds. `position` is when the image and the heap were the same. */
void gasi_heap_save(gasi_heap *heap, void *image, uint64_t position);
/* Loading that fails changes nothing. What it changes goes into the log. */
bool gasi_heap_load(gasi_heap *heap, const void *image, uint64_t position);

/* For checks: the first unit in which they differ, or 0. The image is as large as the heap. */
gasi_ref gasi_heap_first_difference(const gasi_heap *heap, const void *image);

#endif
