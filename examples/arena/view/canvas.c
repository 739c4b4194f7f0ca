/* SDL's renderer, and a texture for each letter. */
#include "canvas.h"

#include "game/failure.h"

#include <SDL.h>
#include <SDL_ttf.h>

enum { FIRST_LETTER = ' ', LETTERS = '~' - ' ' + 1 };

struct letter {
    SDL_Texture *texture;
    float width, height;
};

struct canvas {
    SDL_Window *window;
    SDL_Surface *surface; /* In place of the window. */
    SDL_Renderer *renderer;
    /* Drawn `scale` times too large and then shrunk, since SDL does not smooth a triangle's edges.
     */
    SDL_Texture *picture;
    int scale;
    struct letter letters[TYPE_SIZES][LETTERS];
};

static const char *system_font(void) {
    static const char *const PLACES[] = {"/usr/share/fonts/truetype/dejavu/DejaVuSans-Bold.ttf",
                                         "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans-Bold.ttf",
                                         "/usr/share/fonts/TTF/DejaVuSans-Bold.ttf"};
    for (size_t i = 0; i < SDL_arraysize(PLACES); i++) {
        SDL_RWops *file = SDL_RWFromFile(PLACES[i], "rb");
        if (file && SDL_RWclose(file) == 0) return PLACES[i];
    }
    return NULL;
}

static bool load_letters(struct canvas *canvas, const char *path, enum type_size size) {
    static const int POINTS[TYPE_SIZES] = {13, 18, 52};
    TTF_Font *font = TTF_OpenFont(path, POINTS[size] * canvas->scale);
    if (!font) return false;
    for (int i = 0; i < LETTERS; i++) {
        SDL_Surface *shape = TTF_RenderGlyph_Blended(font, (Uint16)(FIRST_LETTER + i),
                                                     (SDL_Color){255, 255, 255, 255});
        if (!shape) continue;
        canvas->letters[size][i] = (struct letter){
            SDL_CreateTextureFromSurface(canvas->renderer, shape),
            (float)shape->w / (float)canvas->scale, (float)shape->h / (float)canvas->scale};
        SDL_FreeSurface(shape);
    }
    TTF_CloseFont(font);
    return true;
}

static bool load_font(struct canvas *canvas, const char *path, gas_error *error) {
    if (!path) path = system_font();
    if (!path)
        return FAIL(error,
                    "DejaVu Sans is not installed; install fonts-dejavu-core, or give --font");
    const bool loaded = TTF_Init() == 0 && load_letters(canvas, path, SMALL) &&
                        load_letters(canvas, path, MEDIUM) && load_letters(canvas, path, LARGE);
    if (!loaded) (void)FAIL(error, "%s: cannot be read as a font: %s", path, SDL_GetError());
    TTF_Quit();
    return loaded;
}

static bool open_window(struct canvas *canvas, gas_error *error) {
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0)
        return FAIL(error, "there is no display (%s); --frames N plays without one",
                    SDL_GetError());
    /* With no display SDL falls back on a driver that shows nothing, and the game would seem to
     * hang. */
    if (!SDL_getenv("SDL_VIDEODRIVER") && SDL_strcmp(SDL_GetCurrentVideoDriver(), "offscreen") == 0)
        return FAIL(error, "there is no display; --frames N plays without one");
    canvas->window =
        SDL_CreateWindow("gaskit arena", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, WIDTH,
                         HEIGHT, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (canvas->window)
        canvas->renderer = SDL_CreateRenderer(canvas->window, -1, SDL_RENDERER_PRESENTVSYNC);
    SDL_RendererInfo info;
    if (!canvas->renderer || SDL_GetRendererInfo(canvas->renderer, &info) != 0)
        return FAIL(error, "cannot open a window: %s", SDL_GetError());
    canvas->scale = info.flags & SDL_RENDERER_ACCELERATED ? 2 : 1;
    SDL_RenderSetLogicalSize(canvas->renderer, WIDTH, HEIGHT);
    return true;
}

static bool open_memory(struct canvas *canvas, gas_error *error) {
    canvas->surface =
        SDL_CreateRGBSurfaceWithFormat(0, WIDTH, HEIGHT, 32, SDL_PIXELFORMAT_ARGB8888);
    if (canvas->surface) canvas->renderer = SDL_CreateSoftwareRenderer(canvas->surface);
    canvas->scale = 2;
    return canvas->renderer || FAIL(error, "cannot draw in memory: %s", SDL_GetError());
}

static bool create_picture(struct canvas *canvas, gas_error *error) {
    canvas->picture =
        SDL_CreateTexture(canvas->renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_TARGET,
                          WIDTH * canvas->scale, HEIGHT * canvas->scale);
    if (!canvas->picture) return FAIL(error, "cannot draw to a texture: %s", SDL_GetError());
    SDL_SetTextureScaleMode(canvas->picture, SDL_ScaleModeLinear);
    SDL_SetRenderDrawBlendMode(canvas->renderer, SDL_BLENDMODE_BLEND);
    return true;
}

struct canvas *canvas_open(bool in_window, const char *font, gas_error *error) {
    struct canvas *canvas = SDL_calloc(1, sizeof *canvas);
    if (!canvas) {
        (void)FAIL(error, "out of memory");
        return NULL;
    }
    if ((in_window ? open_window(canvas, error) : open_memory(canvas, error)) &&
        create_picture(canvas, error) && load_font(canvas, font, error))
        return canvas;
    canvas_close(canvas);
    return NULL;
}

void canvas_close(struct canvas *canvas) {
    if (!canvas) return;
    if (canvas->renderer) {
        SDL_SetRenderTarget(canvas->renderer,
                            NULL); /* SDL leaks if a texture is still the target. */
        SDL_RenderFlush(canvas->renderer);
        SDL_DestroyRenderer(canvas->renderer);
    }
    if (canvas->window) SDL_DestroyWindow(canvas->window);
    SDL_FreeSurface(canvas->surface);
    SDL_free(canvas);
}

void canvas_begin(struct canvas *canvas) {
    SDL_SetRenderTarget(canvas->renderer, canvas->picture);
}

void canvas_show(struct canvas *canvas) {
    SDL_SetRenderTarget(canvas->renderer, NULL);
    SDL_RenderClear(canvas->renderer);
    SDL_RenderCopy(canvas->renderer, canvas->picture, NULL, NULL);
    SDL_RenderPresent(canvas->renderer);
}

uint8_t *canvas_pixels(struct canvas *canvas) {
    SDL_Texture *shrunk = SDL_CreateTexture(canvas->renderer, SDL_PIXELFORMAT_ARGB8888,
                                            SDL_TEXTUREACCESS_TARGET, WIDTH, HEIGHT);
    uint8_t *pixels = malloc((size_t)WIDTH * HEIGHT * 3);
    if (!shrunk || !pixels || SDL_SetRenderTarget(canvas->renderer, shrunk) != 0 ||
        SDL_RenderCopy(canvas->renderer, canvas->picture, NULL, NULL) != 0 ||
        SDL_RenderReadPixels(canvas->renderer, NULL, SDL_PIXELFORMAT_RGB24, pixels, WIDTH * 3) !=
            0) {
        free(pixels);
        pixels = NULL;
    }
    canvas_begin(canvas);
    if (shrunk) SDL_DestroyTexture(shrunk);
    return pixels;
}

static SDL_Color sdl_colour(rgba colour) {
    return (SDL_Color){(Uint8)(colour >> 24), (Uint8)(colour >> 16), (Uint8)(colour >> 8),
                       (Uint8)colour};
}

void draw_fan(struct canvas *canvas, const pair *corners, const rgba *colours, int count) {
    SDL_Vertex vertices[MOST_CORNERS];
    int indices[3 * MOST_CORNERS], used = 0, left = 0, right = 0;
    const float scale = (float)canvas->scale;
    for (int i = 0; i < count; i++) {
        vertices[i] = (SDL_Vertex){{corners[i].x * scale, corners[i].y * scale},
                                   .color = sdl_colour(colours[i])};
        left += corners[i].x < 0;
        right += corners[i].x > WIDTH;
        if (i < 2) continue;
        indices[used++] = 0;
        indices[used++] = i - 1;
        indices[used++] = i;
    }
    if (used && left < count && right < count)
        SDL_RenderGeometry(canvas->renderer, NULL, vertices, count, indices, used);
}

static const struct letter *letter_for(const struct canvas *canvas, enum type_size size,
                                       char code) {
    const int index = code - FIRST_LETTER;
    return &canvas->letters[size][index >= 0 && index < LETTERS ? index : '?' - FIRST_LETTER];
}

float letter_width(const struct canvas *canvas, enum type_size size, char code) {
    return letter_for(canvas, size, code)->width;
}

static void draw_letters(struct canvas *canvas, pair at, struct pen pen, const char *text) {
    const SDL_Color colour = sdl_colour(pen.colour);
    const float scale = (float)canvas->scale;
    for (; *text; text++) {
        const struct letter *letter = letter_for(canvas, pen.size, *text);
        const SDL_FRect place = {SDL_floorf(at.x * scale), SDL_floorf(at.y) * scale,
                                 letter->width * scale, letter->height * scale};
        at.x += letter->width;
        if (!letter->texture) continue;
        SDL_SetTextureColorMod(letter->texture, colour.r, colour.g, colour.b);
        SDL_SetTextureAlphaMod(letter->texture, colour.a);
        SDL_RenderCopyF(canvas->renderer, letter->texture, NULL, &place);
    }
}

float draw_text(struct canvas *canvas, pair at, struct pen pen, const char *format, ...) {
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);

    float width = 0;
    for (const char *code = text; *code; code++)
        width += letter_width(canvas, pen.size, *code);
    at.x = SDL_floorf(at.x - width * (float)pen.alignment / 2);
    const float drop = pen.size == LARGE ? 3 : 1;
    const struct pen shadow = {.size = pen.size, .colour = (pen.colour & 0xFF) * 3 / 4};
    draw_letters(canvas, (pair){at.x + drop, at.y + drop}, shadow, text);
    draw_letters(canvas, at, pen, text);
    return width;
}
