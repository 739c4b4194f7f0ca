/* The loops over joints. They are written once, in kernel_bodies.h, and compiled for each width. */
#ifndef GASI_POSE_KERNELS_H
#define GASI_POSE_KERNELS_H

#include <gaskit/poses.h>

/* 32-bit Arm is left out, as its vector division is an estimate. */
#if !defined(GAS_NO_SIMD) && (defined(__SSE2__) || defined(_M_X64) || defined(__aarch64__) ||      \
                              defined(_M_ARM64) || defined(__wasm_simd128__))
#define GASI_FOUR_LANES
#if defined(__GNUC__) && !defined(_MSC_VER) && defined(__x86_64__)
#define GASI_EIGHT_LANES
#endif
#endif

enum {
    GASI_BLOCK = 8,
    GASI_TRANSLATION_ROW = 0,
    GASI_ROTATION_ROW = 3,
    GASI_SCALE_ROW = 7,
    GASI_ROWS = 10
};

/* Eight joints, with a row for each number. The layout is the same at every width. */
typedef struct gasi_block {
    float rows[GASI_ROWS][GASI_BLOCK];
} gasi_block;

/* The times at which any joint of a strip has a key. Strips share them where they can. */
typedef struct gasi_key_times {
    const float *times;
    uint32_t count;
    float per_second; /* Keys, on average: a first guess at where a time falls. */
} gasi_key_times;

/* One part of a block over time. A frame is that part's rows at a key or, if `cubic`, four sets of
 * them: the terms of a polynomial that runs to the next key. */
typedef struct gasi_strip {
    const gasi_key_times *keys; /* NULL if nothing moves; there is then one frame. */
    const float *frames;
    bool cubic;
} gasi_strip;

enum { GASI_BOXES_IN_BLOCK = 32 };

typedef struct gasi_boxes {
    float sides[6][GASI_BOXES_IN_BLOCK]; /* The low x, y and z, and then the high ones. */
} gasi_boxes;

/* A shot along one axis: a side at x is reached at the share (x - start) * per_unit of its way. */
typedef struct gasi_shot_axis {
    float entering_start, leaving_start, per_unit;
    unsigned entering_side, leaving_side;
} gasi_shot_axis;

/* `mask` has a weight for each joint of each block, and may be NULL. */
typedef struct gasi_kernels {
    gas_lanes lanes;
    /* There are three strips for each block. */
    void (*sample)(gasi_block *out, size_t blocks, const gasi_strip *strips, float seconds);
    void (*blend)(gasi_block *out, size_t blocks, const gasi_block *from, const gasi_block *to,
                  float weight, const float *mask);
    void (*subtract)(gasi_block *out, size_t blocks, const gasi_block *of,
                     const gasi_block *reference);
    void (*add)(gasi_block *out, size_t blocks, const gasi_block *difference, float weight,
                const float *mask);
    void (*to_model)(gas_matrix *model, size_t joints, const gasi_block *local, const int *parents,
                     const gas_matrix *root);
    void (*skin)(gas_matrix *out, const gas_skin *skin, const gas_matrix *model);
    /* Whether these matrices, or the first `count` if `which` is NULL, are finite. */
    bool (*finite)(const gas_matrix *matrices, const int *which, size_t count);
    /* A bit for each box that a shot enters within this share of its way. */
    uint32_t (*enter_boxes)(const gasi_boxes *boxes, const gasi_shot_axis axes[3], float share);
} gasi_kernels;

extern const gasi_kernels gasi_kernels_1, gasi_kernels_4, gasi_kernels_8;

#endif
