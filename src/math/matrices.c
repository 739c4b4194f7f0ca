#include <gaskit/transforms.h>

#include <float.h>
#include <math.h>

static gas_matrix of_columns(gas_vec3 x, gas_vec3 y, gas_vec3 z, gas_vec3 at) {
    return (gas_matrix){
        {x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, at.x, at.y, at.z, 1}};
}

gas_matrix gas_matrix_identity(void) {
    return (gas_matrix){{[0] = 1, [5] = 1, [10] = 1, [15] = 1}};
}

gas_matrix gas_matrix_from_transform(gas_transform transform) {
    const gas_quat q = transform.rotation;
    const gas_vec3 twice = {q.x + q.x, q.y + q.y, q.z + q.z};
    const gas_vec3 of_x = gas_vec3_scale(twice, q.x);
    const gas_vec3 of_y = gas_vec3_scale(twice, q.y);
    const gas_vec3 of_w = gas_vec3_scale(twice, q.w);
    const float zz = twice.z * q.z;
    const gas_vec3 x = {1 - (of_y.y + zz), of_x.y + of_w.z, of_x.z - of_w.y};
    const gas_vec3 y = {of_x.y - of_w.z, 1 - (of_x.x + zz), of_y.z + of_w.x};
    const gas_vec3 z = {of_x.z + of_w.y, of_y.z - of_w.x, 1 - (of_x.x + of_y.y)};
    return of_columns(gas_vec3_scale(x, transform.scale.x), gas_vec3_scale(y, transform.scale.y),
                      gas_vec3_scale(z, transform.scale.z), transform.translation);
}

/* The rotation of three unit axes, any of which may be zero or lie along another. */
static gas_quat rotation_of(const gas_vec3 axes[3]) {
    static const gas_vec3 OWN[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (unsigned first = 0; first < 3; first++) {
        const unsigned second = (first + 1) % 3;
        const gas_vec3 normal = gas_vec3_cross(axes[first], axes[second]);
        if (gas_vec3_dot(normal, normal) < 1e-10F) continue;
        gas_vec3 square[3];
        square[first] = axes[first];
        square[(first + 2) % 3] = gas_vec3_normalize(normal);
        square[second] = gas_vec3_cross(square[(first + 2) % 3], axes[first]);
        return gas_quat_from_axes(square[0], square[1], square[2]);
    }
    for (unsigned i = 0; i < 3; i++)
        if (gas_vec3_dot(axes[i], axes[i]) > 0) return gas_quat_from_to(OWN[i], axes[i]);
    return gas_quat_identity();
}

gas_transform gas_matrix_to_transform(const gas_matrix *matrix) {
    gas_vec3 axes[3];
    float scales[3];
    for (unsigned i = 0; i < 3; i++) {
        axes[i] = gas_vec3_normalize(gas_matrix_column(matrix, i));
        scales[i] = gas_clampf(gas_vec3_length(gas_matrix_column(matrix, i)), 0, FLT_MAX);
    }
    if (gas_vec3_dot(gas_vec3_cross(axes[0], axes[1]), axes[2]) < 0) {
        axes[0] = gas_vec3_negate(axes[0]);
        scales[0] = -scales[0];
    }
    return (gas_transform){
        gas_matrix_position(matrix), rotation_of(axes), {scales[0], scales[1], scales[2]}};
}

gas_matrix gas_matrix_multiply(const gas_matrix *parent, const gas_matrix *child) {
    return of_columns(gas_matrix_vector(parent, gas_matrix_column(child, 0)),
                      gas_matrix_vector(parent, gas_matrix_column(child, 1)),
                      gas_matrix_vector(parent, gas_matrix_column(child, 2)),
                      gas_matrix_point(parent, gas_matrix_position(child)));
}

/* In doubles, where the determinant of no float matrix overflows or vanishes. */
bool gas_matrix_invert(const gas_matrix *matrix, gas_matrix *inverse) {
    const gas_matrix given = *matrix;
    const float *m = given.m;
    double rows[3][4];
    for (size_t row = 0; row < 3; row++) {
        const float *a = m + 4 * ((row + 1) % 3);
        const float *b = m + 4 * ((row + 2) % 3);
        for (size_t i = 0; i < 3; i++)
            rows[row][i] =
                (double)a[(i + 1) % 3] * b[(i + 2) % 3] - (double)a[(i + 2) % 3] * b[(i + 1) % 3];
        rows[row][3] = -(rows[row][0] * m[12] + rows[row][1] * m[13] + rows[row][2] * m[14]);
    }
    const double determinant = rows[0][0] * m[0] + rows[0][1] * m[1] + rows[0][2] * m[2];
    *inverse = gas_matrix_identity();
    if (determinant == 0) return false;
    gas_matrix result = *inverse;
    for (size_t i = 0; i < 12; i++) {
        const double value = rows[i % 3][i / 3] / determinant;
        if (!(fabs(value) <= FLT_MAX)) return false;
        result.m[i / 3 * 4 + i % 3] = (float)value;
    }
    *inverse = result;
    return true;
}

bool gas_matrix_is_finite(const gas_matrix *matrix) {
    for (size_t i = 0; i < 16; i++)
        if (!isfinite(matrix->m[i])) return false;
    return true;
}
