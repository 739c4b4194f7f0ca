/* The picture as a PNG file. */
#include "canvas.h"

#include "game/failure.h"

#include <png.h>

#include <stdlib.h>

bool write_screenshot(struct canvas *canvas, const char *path, gas_error *error) {
    uint8_t *pixels = canvas_pixels(canvas);
    if (!pixels) return FAIL(error, "%s: the picture cannot be read back", path);
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = WIDTH, .height = HEIGHT, .format = PNG_FORMAT_RGB};
    const bool written = png_image_write_to_file(&image, path, 0, pixels, 0, NULL);
    free(pixels);
    return written || FAIL(error, "%s: cannot be written: %s", path, image.message);
}
