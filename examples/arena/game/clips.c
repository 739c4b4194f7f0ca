/* The clips, as tables of angles. A game with an artist would name a glTF file in its content. */
#include "game.h"

enum { TURNED_JOINTS = 11, MOST_KEYS = 6 };

static const char *const TURNED[TURNED_JOINTS] = {
    "Hips",      "Chest",     "BackArm",  "BackForearm", "FrontArm", "FrontForearm",
    "FrontHand", "BackThigh", "BackShin", "FrontThigh",  "FrontShin"};

/* Degrees are anticlockwise for a fighter who faces right: a limb swings forward, and the chest
 * leans back. */
struct key {
    int milliseconds;
    int height; /* Of the hips, in centimetres. */
    int degrees[TURNED_JOINTS];
};

struct clip {
    const char *name;
    struct key keys[MOST_KEYS]; /* Those that are left over have no height. */
    gas_additive additive;
};

// clang-format off
static const struct clip CLIPS[] = {
    /*                           hips chest  back arm   front arm, hand  back leg   front leg */
    {.name = "Idle", {
        {   0, 88, {  0,  -4,   10,  40,   -10,  40,   0,    28, -30,   -10, -16}},
        { 900, 85, {  0,  -7,   14,  48,    -8,  46,   0,    32, -38,    -6, -24}},
        {1800, 88, {  0,  -4,   10,  40,   -10,  40,   0,    28, -30,   -10, -16}}}},
    {.name = "Walk", {
        {   0, 89, {  0,  -4,  -18,  20,    15,  30,   0,    26,  -6,   -18, -12}},
        { 225, 95, {  0,  -3,    0,  25,     0,  30,   0,     2,  -6,    20, -55}},
        { 450, 89, {  0,  -4,   20,  35,   -15,  30,   0,   -18, -12,    26,  -6}},
        { 675, 95, {  0,  -3,    0,  25,     0,  30,   0,    20, -55,     2,  -6}},
        { 900, 89, {  0,  -4,  -18,  20,    15,  30,   0,    26,  -6,   -18, -12}}}},
    {.name = "Run", {
        {   0, 92, { -8, -10,  -45,  70,    40,  80,   0,    62, -30,   -28, -45}},
        { 135, 86, { -8, -13,    0,  85,     0,  80,   0,    22, -45,    38,-115}},
        { 270, 92, { -8, -10,   55,  90,   -40,  80,   0,   -28, -45,    62, -30}},
        { 405, 86, { -8, -13,    0,  85,     0,  80,   0,    38,-115,    22, -45}},
        { 540, 92, { -8, -10,  -45,  70,    40,  80,   0,    62, -30,   -28, -45}}}},
    {.name = "Air", {
        {   0, 95, { -4,  -6,  -60,  40,    30,  60,   0,    70,-100,     5, -60}},
        { 500, 95, { -4,  -6,  -70,  30,    30,  60,   0,    60, -80,     0, -50}},
        {1000, 95, { -4,  -6,  -60,  40,    30,  60,   0,    70,-100,     5, -60}}}},
    {.name = "Dash", {
        {   0, 68, {-28, -20,  -40,  20,   -40,  20,   0,   100, -85,   -18, -25}},
        { 200, 68, {-28, -24,  -45,  15,   -40,  20,   0,   100, -85,   -22, -20}}}},
    {.name = "Down", {
        {   0, 88, { 10,  20,   40,  40,    30,  40,   0,    20, -30,     0, -20}},
        { 250, 62, { 50,  15,   70,  30,    60,  30, -60,    25, -50,     5, -40}},
        { 480, 17, { 88,   2,   30,  20,    10,  10, -90,    30, -55,     5,  -8}},
        { 650, 15, { 90,   0,    5,   5,    -4,   6, -90,    22, -48,    -2,   0}}}},
    {.name = "HoldSword",  {{0, 95, {[4] = -12, 62, -12}}, {1000, 95, {[4] = -12, 62, -12}}}},
    {.name = "HoldStaff",  {{0, 95, {[4] =  22, 70,  -8}}, {1000, 95, {[4] =  22, 70,  -8}}}},
    {.name = "HoldSpear",  {{0, 95, {[4] = -32, 80, -16}}, {1000, 95, {[4] = -32, 80, -16}}}},
    {.name = "HoldHammer", {{0, 95, {[4] =  10, 75, -22}}, {1000, 95, {[4] =  10, 75, -22}}}},
    {.name = "Downstroke", {
        {   0, 95, {  0,   8,   40,  50,   130,  50, -40}},
        {  60, 95, {  0,  12,   50,  50,   150,  50, -50}},
        { 150, 95, {  0, -22,  -40,  40,    75,   5, -85}},
        { 320, 95, {  0, -18,  -35,  40,    50,  10, -80}}}},
    {.name = "Upstroke", {
        {   0, 95, {  0, -20,  -30,  40,    35,  10, -85}},
        {  60, 95, {  0, -24,   20,  40,    10,  10, -85}},
        { 150, 95, {  0,   8,  -50,  30,   110,  10, -70}},
        { 320, 95, {  0,  10,  -40,  30,   130,  25, -60}}}},
    {.name = "Finisher", {
        {   0, 88, {  0,  10,  -20,  40,   130,  30, -50,    28, -30,   -10, -16}},
        { 150, 94, {  4,  18,   70,  50,   160,  50, -45,    60, -80,   -12,  -8}},
        { 200, 84, { -4,  -8,   20,  40,   135,  15, -70,    60, -65,   -22, -10}},
        { 250, 70, {-12, -26,  -50,  30,    92,   0, -80,    78, -72,   -28, -14}},
        { 500, 72, {-10, -22,  -45,  30,    80,   5, -80,    74, -70,   -26, -16}}}},
    {.name = "Thrust", {
        {   0, 88, {  0,   0,    0,   0,   -35,  80, -30,    28, -30,   -10, -16}},
        { 500, 80, {  6,  10,    0,   0,   -85,  85, -14,    32, -25,    -5, -50}},
        { 610, 73, {-10, -18,    0,   0,    60,  30, -62,    72, -68,   -28, -12}},
        {1000, 76, { -8, -14,    0,   0,    45,  35, -58,    66, -64,   -24, -16}}}},
    {.name = "Smash", {
        {   0, 88, {  0,   0,    0,   0,    30,  75, -25,    28, -30,   -10, -16}},
        { 450, 92, {  4,  12,    0,   0,   135,  50, -55,    24, -18,   -14, -10}},
        { 760, 92, {  6,  18,    0,   0,   150,  50, -60,    24, -18,   -16, -10}},
        { 840, 82, { -4,  -8,    0,   0,   125,  20, -70,    50, -50,   -18, -16}},
        { 910, 68, {-14, -30,    0,   0,    85,   8, -68,    78, -76,   -20, -28}},
        {1550, 70, {-12, -28,    0,   0,    82,  10, -70,    74, -74,   -20, -28}}}},
    {.name = "Stamp", {
        {   0, 88, {  0,   0,    0,   0,    20,  75, -20,    28, -30,   -10, -16}},
        { 600, 95, {  8,  12,    0,   0,    70,  70, -40,    95, -90,   -10,  -4}},
        { 750, 68, {-10, -22,    0,   0,    30,  60, -25,    72, -76,   -15, -40}},
        {1250, 76, { -6, -14,    0,   0,    20,  70, -25,    60, -62,   -14, -30}}}},
    {.name = "Roar", {
        {   0, 76, { -6, -22,    0,   0,    20,  70, -20,    58, -62,   -12, -34}},
        { 350, 84, {  6,  20,    0,   0,    20,  50, -40,    22, -24,   -22, -10}},
        {1200, 84, {  6,  24,    0,   0,    24,  48, -42,    22, -24,   -22, -10}},
        {1600, 88, {  0,   0,    0,   0,    20,  70, -20,    28, -30,   -10, -16}}}},
    {.name = "Flinch", {{0, 95, {0, 6}}, {50, 93, {3, 14}}, {260, 95, {0}}}, GAS_ADDITIVE_LOCAL},
};
// clang-format on

static gas_status define_clip(gas_defs *defs, const struct clip *clip) {
    float times[MOST_KEYS];
    gas_vec3 hips[MOST_KEYS];
    gas_quat turns[TURNED_JOINTS][MOST_KEYS];
    size_t count = 0;
    for (; count < MOST_KEYS && clip->keys[count].height; count++) {
        const struct key *key = &clip->keys[count];
        times[count] = (float)key->milliseconds / 1000;
        hips[count] = (gas_vec3){0, (float)key->height / 100, 0};
        for (size_t i = 0; i < TURNED_JOINTS; i++)
            turns[i][count] =
                gas_quat_from_axis_angle((gas_vec3){0, 0, 1}, GAS_DEGREES(key->degrees[i]));
    }
    gas_joint_track_desc tracks[1 + TURNED_JOINTS] = {
        {"Hips", GAS_JOINT_TRANSLATION, GAS_LINEAR, count, times, (const float *)hips}};
    for (size_t i = 0; i < TURNED_JOINTS; i++)
        tracks[1 + i] = (gas_joint_track_desc){.joint = TURNED[i],
                                               .part = GAS_JOINT_ROTATION,
                                               .count = count,
                                               .times = times,
                                               .values = (const float *)turns[i]};
    return gas_define_clip(
        defs, &(gas_clip_desc){clip->name, GAS_ARRAY(tracks), .additive = clip->additive});
}

gas_status define_clips(gas_defs *defs) {
    gas_status status = GAS_OK;
    for (size_t i = 0; i < COUNT_OF(CLIPS) && status == GAS_OK; i++)
        status = define_clip(defs, &CLIPS[i]);
    return status;
}
