/* A card with a description. The library fills in its numbers, from those that play uses. */
#include "stage.h"

#define MARGIN 9.0F
#define HEADING 26.0F
#define LINE 17.0F

enum { MOST_BYTES = 512 };

/* How many letters of the text fit on a line. A word is broken only if it fills one by itself. */
static int fit(const struct canvas *canvas, const char *text) {
    int count = 0, words = 0;
    for (float width = 0; text[count]; count++) {
        if (text[count] == ' ') words = count + 1;
        width += letter_width(canvas, SMALL, text[count]);
        if (width > TOOLTIP_WIDTH - 2 * MARGIN) return words ? words : count;
    }
    return count;
}

/* Gives the height that it takes. With no corner, it draws nothing. */
static float write_description(const struct stage *stage, const gas_subject *subject,
                               const pair *corner) {
    char text[MOST_BYTES];
    gas_describe(stage->game->world, subject, NULL, text, sizeof text);
    float height = HEADING;
    for (const char *line = text; *line;) {
        const int count = fit(stage->canvas, line);
        if (corner)
            draw_text(stage->canvas, (pair){corner->x + MARGIN, corner->y + height},
                      (struct pen){SMALL, WHITE, LEFT}, "%.*s", count, line);
        line += count;
        height += LINE;
    }
    return height + MARGIN;
}

float tooltip_height(const struct stage *stage, const gas_subject *subject) {
    return write_description(stage, subject, NULL);
}

void draw_tooltip(const struct stage *stage, const gas_subject *subject, pair corner,
                  const char *title, rgba colour) {
    const float height = tooltip_height(stage, subject);
    draw_box(stage->canvas, (struct box){corner.x, corner.y, TOOLTIP_WIDTH, height}, 0x1C2136F8);
    draw_box(stage->canvas, (struct box){corner.x, corner.y, 3, height}, colour);
    draw_text(stage->canvas, (pair){corner.x + MARGIN, corner.y + 6},
              (struct pen){SMALL, colour, LEFT}, "%s", title);
    write_description(stage, subject, &corner);
}
