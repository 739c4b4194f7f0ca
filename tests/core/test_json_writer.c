/* The JSON writer has no public call, so this test links the library's helpers. */
#include "core/json_writer.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static char text[512];
static gasi_writer writer;

static gasi_json_writer start(gasi_json_style style) {
    writer = gasi_writer_on(text, sizeof text);
    return (gasi_json_writer){.writer = &writer, .style = style};
}

static void write_sample(gasi_json_writer *json) {
    gasi_json_open_object(json, NULL);
    gasi_json_open_array(json, "list");
    gasi_json_bool(json, NULL, true);
    gasi_json_open_object(json, NULL);
    gasi_json_close_object(json);
    gasi_json_close_array(json);
    gasi_json_string(json, "none", NULL);
    gasi_json_close_object(json);
}

static void each_style_has_its_own_white_space(void **state) {
    (void)state;
    gasi_json_writer json = start(GASI_JSON_COMPACT);
    write_sample(&json);
    assert_string_equal(text, "{\"list\":[true,{}],\"none\":null}");
    json = start(GASI_JSON_SPACED);
    write_sample(&json);
    assert_string_equal(text, "{\"list\": [true, {}], \"none\": null}");
    json = start(GASI_JSON_INDENTED);
    write_sample(&json);
    assert_string_equal(text, "{\n  \"list\": [\n    true,\n    {}\n  ],\n  \"none\": null\n}");
}

static void one_array_can_leave_the_style(void **state) {
    (void)state;
    gasi_json_writer json = start(GASI_JSON_INDENTED);
    gasi_json_open_array(&json, NULL);
    gasi_json_open_array(&json, NULL);
    gasi_json_set_lines(&json, false);
    gasi_json_count(&json, NULL, 1);
    gasi_json_splice(&json, gasi_slice_of(", 2"));
    gasi_json_close_array(&json);
    gasi_json_raw(&json, NULL, gasi_slice_of("[3]"));
    gasi_json_close_array(&json);
    assert_string_equal(text, "[\n  [1, 2],\n  [3]\n]");
}

static void keys_and_strings_stay_text(void **state) {
    (void)state;
    gasi_json_writer json = start(GASI_JSON_COMPACT);
    gasi_json_slice(&json, "a\"\\", (gasi_slice){"<\n\0\xff\xe2\x80\xa8\xc3\xa9", 9});
    assert_string_equal(text, "\"a\\\"\\\\\":\"<\\u000a\\u0000\\ufffd\\u2028\xc3\xa9\"");
    json = start(GASI_JSON_COMPACT);
    json.in_html = true;
    gasi_json_string(&json, NULL, "</script>&");
    assert_string_equal(text, "\"\\u003c/script\\u003e\\u0026\"");
}

static void numbers_are_exact_rounded_or_real(void **state) {
    (void)state;
    gasi_json_writer json = start(GASI_JSON_COMPACT);
    gasi_json_number(&json, NULL, 0.1);
    gasi_json_number(&json, NULL, 0.30000000000000004);
    gasi_json_rounded(&json, NULL, 0.30000000000000004);
    gasi_json_rounded(&json, NULL, -2);
    gasi_json_real(&json, NULL, -2);
    gasi_json_real(&json, NULL, 1e30);
    gasi_json_count(&json, NULL, UINT64_MAX);
    gasi_json_number(&json, NULL, NAN);
    gasi_json_real(&json, NULL, INFINITY);
    assert_string_equal(text,
                        "0.1,0.30000000000000004,0.3,-2,-2.0,1e+30,18446744073709551615,null,null");
}

static void a_buffer_gets_all_and_a_short_writer_counts_it(void **state) {
    (void)state;
    const char *whole = "{\"list\":[true,{}],\"none\":null}";
    gasi_memory memory;
    assert_true(gasi_memory_init(&memory, (gas_allocator){0}, NULL));
    gasi_buffer buffer = {.memory = &memory};
    write_sample(&(gasi_json_writer){.buffer = &buffer});
    assert_true(gasi_slices_equal(gasi_buffer_text(&buffer), gasi_slice_of(whole)));
    gasi_buffer_free(&buffer);

    writer = gasi_writer_on(text, 5);
    write_sample(&(gasi_json_writer){.writer = &writer});
    assert_string_equal(text, "{\"li");
    assert_int_equal(writer.length, strlen(whole));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_style_has_its_own_white_space),
        cmocka_unit_test(one_array_can_leave_the_style),
        cmocka_unit_test(keys_and_strings_stay_text),
        cmocka_unit_test(numbers_are_exact_rounded_or_real),
        cmocka_unit_test(a_buffer_gets_all_and_a_short_writer_counts_it)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
