/* Refusing to write what a load would refuse to read, while there is still a game to put right. */
#include "save/encoder.h"

#include <inttypes.h>

static void write_place(gasi_writer *writer, const gasi_encoder *encoder) {
    const gasi_actor *actor = encoder->place.actor;
    if (actor && actor->key)
        gasi_write(writer, "actor %" PRIu64 ": ", actor->key);
    else if (actor && actor->handle.id)
        gasi_write(writer, "actor #%u: ", (unsigned)gasi_slot_of(actor->handle));
    if (encoder->subject)
        gasi_write(writer, "%s '%.*s': ", gas_kind_name(encoder->subject->kind),
                   GASI_SHOW(gasi_slice_of(encoder->subject->name)));
}

/* `how` follows the name. */
GASI_COLD static void refuse(gasi_encoder *encoder, const char *name, const char *how) {
    if (encoder->status || encoder->unchecked) return;
    char place[200];
    gasi_writer writer = gasi_writer_on(place, sizeof place);
    write_place(&writer, encoder);
    encoder->status = gasi_set_error(&encoder->flaw, GAS_ERROR_BAD_NUMBER,
                                     "%sfield '%.*s' %s, so it could not be loaded again", place,
                                     GASI_SHOW(gasi_slice_of(name)), how);
}

GASI_COLD static void refuse_number(gasi_encoder *encoder, const gasi_field *field, double number) {
    char how[150];
    gasi_writer writer = gasi_writer_on(how, sizeof how);
    gasi_write(&writer, "is %s", isnan(number) ? "NaN" : GASI_NUMBER(number));
    if (field->least != 0 || field->most != 0)
        gasi_write(&writer, ", outside its range of %s to %s", GASI_NUMBER(field->least),
                   GASI_NUMBER(field->most));
    refuse(encoder, field->name, how);
}

static void check_number(gasi_encoder *encoder, const gasi_field *field, double number) {
    if (!gasi_fits_range(number, field)) refuse_number(encoder, field, number);
}

static double read_float(const void *at, size_t size) {
    union {
        float narrow;
        double wide;
    } number;
    memcpy(&number, at, size);
    return size == sizeof(float) ? number.narrow : number.wide;
}

void gasi_check_saved_field(gasi_encoder *encoder, const gasi_field *field, const void *at) {
    switch (field->type) {
    case GAS_FIELD_BOOL:
        check_number(encoder, field, *(const char *)at != 0);
        break;
    case GAS_FIELD_INT:
    case GAS_FIELD_TIME:
        check_number(encoder, field, (double)gasi_read_signed(at, field->size));
        break;
    case GAS_FIELD_UINT:
        check_number(encoder, field, (double)gasi_read_bits(at, field->size));
        break;
    case GAS_FIELD_FLOAT:
        check_number(encoder, field, read_float(at, field->size));
        break;
    case GASI_FIELD_ROWS:
        if (field->most != 0 && ((const gasi_vec *)at)->count > field->most)
            refuse(encoder, field->name, "has too many items");
        break;
    default:
        break;
    }
}

void gasi_check_saved_time(gasi_encoder *encoder, const char *name, gas_time time, gas_time most) {
    if (time < 0 || time > most) refuse(encoder, name, "is too far past GAS_TIME_MAX");
}
