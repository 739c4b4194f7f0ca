#ifndef GASI_SAVE_GET_QUICKLY_H
#define GASI_SAVE_GET_QUICKLY_H

#include "save/decoder.h"

/* Reads fields by their shortcuts, from `saved` on, for as long as their values are usual ones.
 * Gives the first that it has left to gasi_get_value, or `end`. */
const gasi_saved_field *gasi_get_quickly(gasi_decoder *decoder, const gasi_saved_field *saved,
                                         const gasi_saved_field *end, char *data);
/* The same for whole rows, of a shape that is bound and not empty. Gives how many it has read. The
 * next may have been read in part, which does no harm when it is read again. */
size_t gasi_get_rows_quickly(gasi_decoder *decoder, const gasi_saved_shape *shape, char *rows,
                             size_t count);
/* The same for the items of an array whose field has room for so many. Gives how many it has read.
 */
size_t gasi_get_items_quickly(gasi_decoder *decoder, const gasi_saved_field *saved, size_t room,
                              char *data);

#endif
