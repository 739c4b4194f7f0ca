#include "world/index.h"

#include "world/notices.h"

/* A small index is all heads, and so takes no memory beyond its list. */
enum { MOST_BARE_PAGES = 32, MOST_PAGE_ROWS = 128 };

/* Its rows all come before the next page's head. */
typedef struct page {
    gasi_index_row head;
    gasi_vec rest;
} page;

static const gasi_layout ROW = {sizeof(gasi_index_row), 0, NULL};
GASI_LAYOUT(GASI_INDEX_PAGE, page, GASI_ROWS(page, rest, &ROW));

static int compare(const gasi_index_row *a, const gasi_index_row *b) {
    if (a->key != b->key) return a->key < b->key ? -1 : 1;
    if (a->serial != b->serial) return a->serial < b->serial ? -1 : 1;
    return (a->detail > b->detail) - (a->detail < b->detail);
}

/* How many of the items do not come after `row`. Each is a row, or starts with one. */
static inline size_t count_up_to(const gas_world *world, const gasi_vec *items, size_t size,
                                 const gasi_index_row *row) {
    const char *first = gasi_vec_items(&world->heap, items);
    size_t low = 0;
    for (size_t high = items->count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (compare((const void *)(first + middle * size), row) <= 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static page *page_at(const gas_world *world, const gasi_vec *pages, size_t place) {
    return (page *)gasi_vec_items(&world->heap, pages) + place;
}

static gasi_index_row *rest_of(const gas_world *world, const page *of) {
    return gasi_vec_items(&world->heap, &of->rest);
}

/* Where a row is, or would go. */
typedef struct position {
    size_t pages; /* How many start no later than it. */
    size_t rows;  /* How many of the rest of the last of those come no later. */
} position;

static position position_of(const gas_world *world, const gasi_vec *pages,
                            const gasi_index_row *row) {
    position at = {count_up_to(world, pages, sizeof(page), row), 0};
    if (at.pages)
        at.rows = count_up_to(world, &page_at(world, pages, at.pages - 1)->rest, sizeof *row, row);
    return at;
}

static bool is_at(const gas_world *world, const gasi_vec *pages, position at,
                  const gasi_index_row *row) {
    if (!at.pages) return false;
    const page *last = page_at(world, pages, at.pages - 1);
    return !compare(at.rows ? &rest_of(world, last)[at.rows - 1] : &last->head, row);
}

/* ---- Adding ---- */

/* Starts a page at `place`, with what follows the first `kept` of the rest of the page before. */
static void start_page(gas_world *world, gasi_vec *pages, size_t place, gasi_index_row head,
                       size_t kept) {
    page *added = gasi_insert(world, pages, place, sizeof *added);
    if (!added) return;
    *added = (page){.head = head};
    page *before = added - 1;
    if (!place || kept == before->rest.count) return;
    gasi_store_rows(world, &added->rest, rest_of(world, before) + kept, before->rest.count - kept,
                    sizeof head);
    before->rest.count = (uint32_t)kept;
}

static void split_page(gas_world *world, gasi_vec *pages, size_t place) {
    const size_t half = MOST_PAGE_ROWS / 2;
    start_page(world, pages, place + 1, rest_of(world, page_at(world, pages, place))[half - 1],
               half);
    page_at(world, pages, place)->rest.count--;
}

static void add(gas_world *world, gasi_vec *pages, position at, gasi_index_row row) {
    if (!pages || pages->count < MOST_BARE_PAGES) {
        start_page(world, pages, at.pages, row, at.rows);
        return;
    }
    const size_t place = at.pages ? at.pages - 1 : 0;
    page *home = page_at(world, pages, place);
    gasi_index_row *added = gasi_insert(world, &home->rest, at.rows, sizeof row);
    if (!added) return;
    if (at.pages) {
        *added = row;
    } else {
        *added = home->head;
        home->head = row;
    }
    if (home->rest.count == MOST_PAGE_ROWS) split_page(world, pages, place);
}

/* ---- Removing ---- */

static void take_out(gas_world *world, gasi_vec *pages, position at) {
    page *home = page_at(world, pages, at.pages - 1);
    if (!home->rest.count) {
        if (home->rest.items) gasi_vec_free(&world->heap, &home->rest, sizeof(gasi_index_row));
        gasi_vec_remove(&world->heap, pages, at.pages - 1, sizeof(page));
        return;
    }
    if (!at.rows) home->head = rest_of(world, home)[0];
    gasi_vec_remove(&world->heap, &home->rest, at.rows ? at.rows - 1 : 0, sizeof(gasi_index_row));
}

bool gasi_set_indexed(gas_world *world, gasi_actor *actor, unsigned list, gasi_index_row row,
                      bool present) {
    const gasi_vec *pages = gasi_list(world, actor, list);
    const position at = position_of(world, pages, &row);
    if (present == is_at(world, pages, at, &row)) return false;
    gasi_mark_actor(world, actor);
    if (present)
        add(world, gasi_open_list(world, actor, list), at, row);
    else
        take_out(world, gasi_used_list(world, actor, list), at);
    return true;
}

/* ---- Walking ---- */

/* The first row after `row` that is on the notice's topic, or NULL. With no notice, any row is. */
GASI_ALWAYS_INLINE const gasi_index_row *first_after(const gas_world *world, const gasi_vec *pages,
                                                     const gasi_index_row *row,
                                                     const gas_notice *notice) {
    const position at = position_of(world, pages, row);
    for (size_t place = at.pages ? at.pages - 1 : 0; place < pages->count; place++) {
        const page *current = page_at(world, pages, place);
        const bool is_past_head = place < at.pages;
        if (!is_past_head && (!notice || gasi_is_on_topic(notice, current->head.detail)))
            return &current->head;
        const gasi_index_row *rest = rest_of(world, current);
        for (size_t i = is_past_head ? at.rows : 0; i < current->rest.count; i++)
            if (!notice || gasi_is_on_topic(notice, rest[i].detail)) return &rest[i];
    }
    return NULL;
}

bool gasi_index_next_slowly(const gas_world *world, const gasi_actor *actor, unsigned list,
                            gasi_index_row *row, uint64_t end) {
    if (world->failed) return false;
    const gasi_index_row *next = first_after(world, gasi_list(world, actor, list), row, NULL);
    if (!next || next->key >= end) return false;
    *row = *next;
    return true;
}

bool gasi_index_next_on_topic(const gas_world *world, const gasi_actor *actor, unsigned list,
                              gasi_index_row *row, const gas_notice *notice) {
    if (world->failed) return false;
    const gasi_index_row *next = first_after(world, gasi_list(world, actor, list), row, notice);
    if (next) *row = *next;
    return next;
}
