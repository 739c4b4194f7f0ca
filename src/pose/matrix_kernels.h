/* The kernels that make matrices, as a part of kernel_bodies.h. */
#include "pose/kernels.h"
#include "pose/lanes.h"

/* A block's local matrices, by column, row and joint. */
typedef struct block_matrices {
    float cells[4][3][GASI_BLOCK];
} block_matrices;

GASI_ALWAYS_INLINE void store_axis(float rows[3][GASI_BLOCK], size_t lane, wide x, wide y, wide z,
                                   wide scale) {
    wide_store(&rows[0][lane], wide_mul(x, scale));
    wide_store(&rows[1][lane], wide_mul(y, scale));
    wide_store(&rows[2][lane], wide_mul(z, scale));
}

GASI_ALWAYS_INLINE void make_matrices(block_matrices *out, const gasi_block *block, size_t lane) {
    const float(*turn)[GASI_BLOCK] = &block->rows[GASI_ROTATION_ROW];
    const float(*scale)[GASI_BLOCK] = &block->rows[GASI_SCALE_ROW];
    const wide one = wide_of(1.0F);
    const wide x = wide_load(&turn[0][lane]), y = wide_load(&turn[1][lane]);
    const wide z = wide_load(&turn[2][lane]), w = wide_load(&turn[3][lane]);
    const wide x2 = wide_add(x, x), y2 = wide_add(y, y), z2 = wide_add(z, z);
    const wide xx = wide_mul(x2, x), yy = wide_mul(y2, y), zz = wide_mul(z2, z);
    const wide xy = wide_mul(y2, x), xz = wide_mul(z2, x), yz = wide_mul(z2, y);
    const wide xw = wide_mul(x2, w), yw = wide_mul(y2, w), zw = wide_mul(z2, w);
    store_axis(out->cells[0], lane, wide_sub(one, wide_add(yy, zz)), wide_add(xy, zw),
               wide_sub(xz, yw), wide_load(&scale[0][lane]));
    store_axis(out->cells[1], lane, wide_sub(xy, zw), wide_sub(one, wide_add(xx, zz)),
               wide_add(yz, xw), wide_load(&scale[1][lane]));
    store_axis(out->cells[2], lane, wide_add(xz, yw), wide_sub(yz, xw),
               wide_sub(one, wide_add(xx, yy)), wide_load(&scale[2][lane]));
    for (size_t row = 0; row < 3; row++)
        wide_store(&out->cells[3][row][lane], wide_load(&block->rows[row][lane]));
}

/* A child's cell is at child[column * across + row * down]. Reading each straight from a block's
 * rows saves transposing them. */
GASI_ALWAYS_INLINE void multiply_into(gas_matrix *out, const gas_matrix *parent, const float *child,
                                      size_t across, size_t down) {
    const column x = column_load(parent->m);
    const column y = column_load(parent->m + 4);
    const column z = column_load(parent->m + 8);
    const column origin = column_load(parent->m + 12);
    for (size_t i = 0; i < 4; i++, child += across) {
        const column flat = column_add(column_scale(x, child[0]), column_scale(y, child[down]));
        const column deep = column_scale(z, child[2 * down]);
        column_store(out->m + 4 * i, column_add(flat, i < 3 ? deep : column_add(deep, origin)));
    }
}

static void to_model(gas_matrix *model, size_t joints, const gasi_block *local, const int *parents,
                     const gas_matrix *root) {
    for (size_t first = 0; first < joints; first += GASI_BLOCK, local++) {
        block_matrices made;
        for (size_t lane = 0; lane < GASI_BLOCK; lane += GASI_LANES)
            make_matrices(&made, local, lane);
        const size_t count = joints - first < GASI_BLOCK ? joints - first : GASI_BLOCK;
        for (size_t lane = 0; lane < count; lane++) {
            const int parent = parents[first + lane];
            multiply_into(&model[first + lane], parent < 0 ? root : &model[parent],
                          (const float *)&made + lane, (size_t)3 * GASI_BLOCK, GASI_BLOCK);
        }
    }
}

static void skin(gas_matrix *out, const gas_skin *of, const gas_matrix *model) {
    for (size_t i = 0; i < of->count; i++)
        multiply_into(&out[i], &model[of->joints ? (size_t)of->joints[i] : i],
                      of->inverse_binds[i].m, 4, 1);
}

/* Zero times anything finite is zero, and times anything else is NaN, which a sum keeps. */
static bool all_finite(const gas_matrix *matrices, const int *which, size_t count) {
    wide sum = wide_of(0.0F);
    for (size_t i = 0; i < count; i++) {
        const float *cells = matrices[which ? (size_t)which[i] : i].m;
        wide own = wide_mul(wide_load(cells), wide_of(0.0F));
        for (size_t cell = GASI_LANES; cell < 16; cell += GASI_LANES)
            own = wide_add_product(own, wide_load(cells + cell), wide_of(0.0F));
        sum = wide_add(sum, own);
    }
    float lanes[GASI_LANES];
    wide_store(lanes, sum);
    bool finite = true;
    for (size_t lane = 0; lane < GASI_LANES; lane++)
        finite &= lanes[lane] == 0;
    return finite;
}
