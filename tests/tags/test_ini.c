#include "tables.h"

#define SETTINGS "[/Script/GameplayTags.GameplayTagsSettings]\n"
#define LIST "[/Script/GameplayTags.GameplayTagsList]\n"

static gas_tag_table *read_bytes(const char *bytes, size_t size, problem_log *log) {
    gas_tag_table *table = new_table(log);
    assert_ok(gas_tag_table_read_ini(table, bytes, size, "tags.ini"));
    assert_ok(gas_tag_table_freeze(table));
    return table;
}

static gas_tag_table *read_text(const char *text, problem_log *log) {
    return read_bytes(text, strlen(text), log);
}

TEST(every_form_of_entry_is_read) {
    problem_log log = {0};
    const gas_tag_table *table =
        read_text(";METADATA=(Diff=true)\n"
                  "[/Script/GameplayTags.GameplayTagsSettings];here\n"
                  "InvalidTagCharacters=\"\\\"\\',\"\n"
                  "+CommonlyReplicatedTags=Not.This\n"
                  "+GameplayTagList=(Tag=\"A.B\",DevComment=\"x; y, (z) = \\\"q\\\"\");why\n"
                  ";+GameplayTagList=(Tag=\"Commented\")\n"
                  "+GameplayTagList=(Tag=\"a.C\")\n"
                  "+GameplayTagList=(Tag=\"A.B\",DevComment=\"\")\n"
                  "+GameplayTagRedirects=(OldTagName=\"Was\", NewTagName=\"A.C\")\n" LIST
                  "GameplayTagList=(DevComment=\"first\", Tag=\"D\")\n"
                  "  gameplaytaglist = ( Tag = E )\n"
                  ".GameplayTagList=(Tag=\"F\",Extra=(X=\")\",Y=2))\n"
                  "RestrictedGameplayTagList=(bAllowNonRestrictedChildren=False,Tag=\"G\")",
                  &log);
    assert_string_equal(log.text, "");
    assert_string_equal(all_names(table), "A, A.B, A.C, D, E, F, G");
    assert_string_equal(gas_tag_comment(table, gas_tag_table_at(table, 1)), "x; y, (z) = \"q\"");
    assert_int_equal(gas_tag_table_find(table, "Was", NULL).id, 3);
}

TEST(minus_takes_an_earlier_entry_back_and_bang_clears_the_array) {
    const gas_tag_table *table = read_text(
        LIST "GameplayTagList=(Tag=\"Cleared\")\nRestrictedGameplayTagList=(Tag=\"Other\")\n"
             "!GameplayTagList=ClearArray\n"
             "+GameplayTagList=(Tag=\"Gone.Leaf\")\n+GameplayTagList=(Tag=\"Gone.Leaf\")\n"
             "-GameplayTagList=(Tag=\"gone.leaf\",DevComment=\"\")\n"
             "-GameplayTagList=(Tag=\"Back\")\n+GameplayTagList=(Tag=\"Back\")\n"
             "+GameplayTagRedirects=(OldTagName=\"X\",NewTagName=\"Back\")\n"
             "-GameplayTagRedirects=(OldTagName=\"X\",NewTagName=\"Back\")\n",
        NULL);
    assert_string_equal(all_names(table), "Back, Other");
    assert_int_equal(gas_tag_table_redirect_count(table), 0);
}

TEST(marks_line_ends_and_utf16_give_the_clean_result) {
    static const char *const TEXTS[] = {
        "\xEF\xBB\xBF[GameplayTagsList]\r\nGameplayTagList=(Tag=\"Aé😀\")\r\n",
        "[GameplayTagsList]\rGameplayTagList=(Tag=\"Aé😀\")\x1A",
        "[Other]\n\xEF\xBB\xBF[GameplayTagsList]\r\r\nGameplayTagList=(Tag=\"Aé😀\")"};
    for (size_t i = 0; i < COUNT(TEXTS); i++)
        assert_string_equal(all_names(read_text(TEXTS[i], NULL)), "Aé😀");
    static const uint16_t WIDE[] = u"\uFEFF[GameplayTagsList]\r\nGameplayTagList=(Tag=\"Aé😀\")";
    for (size_t high = 0; high < 2; high++) {
        char bytes[sizeof WIDE];
        for (size_t i = 0; i < COUNT(WIDE); i++) {
            bytes[i * 2 + high] = (char)(WIDE[i] >> 8);
            bytes[i * 2 + 1 - high] = (char)WIDE[i];
        }
        assert_string_equal(all_names(read_bytes(bytes, sizeof bytes - 2, NULL)), "Aé😀");
        gas_tag_table *table = new_table(NULL);
        assert_status(gas_tag_table_read_ini(table, bytes + 2, sizeof bytes - 4, NULL),
                      GAS_ERROR_SYNTAX);
        assert_contains(gas_tag_table_error(table)->message, "UTF-16 with no byte order mark");
    }
}

TEST(what_is_passed_over_gets_a_warning) {
    problem_log log = {0};
    const gas_tag_table *table =
        read_text(SETTINGS "+GameplayTagTableList=/Game/Tags.Tags\n"
                           "+GameplayTagList=(Tag=\"A\",DevComment=\"caf\xE9\")\n"
                           "+GameplayTagRedirects=(OldTagName=\"B\",NewTagName=\"\")\n"
                           "+GameplayTagRedirects=(OldTagName=\"C\",NewTagName=\"A\")\n"
                           "+GameplayTagRedirects=(OldTagName=\"C\",NewTagName=\"D\")\n"
                           "[Other]\n+GameplayTagList=(Tag=\"E\")\n",
                  &log);
    assert_string_equal(all_names(table), "A");
    assert_int_equal(log.warnings, 5);
    assert_contains(log.text, "tags.ini:2:22: warning: GameplayTagTableList names a binary asset");
    assert_string_equal(all_names(read_text(SETTINGS, &log)), "");
    assert_int_equal(log.warnings, 5);
    read_text("Tag,DevComment\nA,\n", &log);
    assert_contains(log.text, "no gameplay tag section");
}

TEST(a_bad_file_reports_every_line_and_adds_nothing) {
    problem_log log = {0};
    gas_tag_table *table = new_table(&log);
    assert_ok(gas_tag_table_add(table, "Before", NULL));
    static const char TEXT[] = LIST "GameplayTagList=(Tag=\"Before\",DevComment=\"new\")\n"
                                    "GameplayTagList=(Tag=\"Fine\")\n"
                                    "GameplayTagList=(Tag=\"Open)\n"
                                    "GameplayTagList=(Tag=\"A..B\")\n"
                                    "GameplayTagList(Tag=\"A\")\n"
                                    "GameplayTagList=(DevComment=\"\")\n"
                                    "GameplayTagList=(Tag=“A”)\n";
    assert_status(gas_tag_table_read_ini(table, TEXT, strlen(TEXT), "x.ini"), GAS_ERROR_SYNTAX);
    assert_int_equal(log.errors, 5);
    assert_contains(log.text, "x.ini:4:28: expected a closing quote");
    assert_contains(log.text, "x.ini:5:22: tag 'A..B' has an empty segment");
    assert_contains(gas_tag_table_error(table)->message, "(and 4 more)");
    assert_status(gas_tag_table_load_ini(table, SOURCE_ROOT "/absent.ini"), GAS_ERROR_FILE);
    assert_status(gas_tag_table_load_ini(table, SOURCE_ROOT), GAS_ERROR_FILE);
    assert_status(gas_tag_table_read_ini(table, TEXT, GAS_MAX_FILE_BYTES + 1, NULL),
                  GAS_ERROR_LIMIT);
    assert_ok(gas_tag_table_freeze(table));
    assert_string_equal(all_names(table), "Before");
    assert_string_equal(gas_tag_comment(table, gas_tag_table_at(table, 0)), "");
}

TEST(any_failed_allocation_adds_nothing_and_leaks_nothing) {
    static const char TEXT[] = LIST "GameplayTagList=(Tag=\"A.B\",DevComment=\"c\")\n"
                                    "GameplayTagRedirects=(OldTagName=\"X\",NewTagName=\"A\")\n";
    gas_status status = GAS_ERROR_NO_MEMORY;
    for (size_t from = 2; status != GAS_OK; from++) {
        counted_memory memory = {.fail_from = from};
        gas_tag_table *table =
            gas_tag_table_create(&(gas_tag_table_desc){.allocator = counting(&memory)}, NULL);
        status = gas_tag_table_read_ini(table, TEXT, strlen(TEXT), NULL);
        assert_true(status == GAS_OK || status == GAS_ERROR_NO_MEMORY);
        memory.fail_from = 0;
        assert_ok(gas_tag_table_freeze(table));
        assert_string_equal(all_names(table), status == GAS_OK ? "A, A.B" : "");
        gas_tag_table_destroy(table);
        assert_int_equal(memory.bytes, 0);
    }
}

TEST(public_projects_give_their_expected_counts) {
    FILE *expected = fopen(public_data("tags/expected.tsv"), "r");
    char line[256];
    size_t files = 0;
    assert_non_null(fgets(line, sizeof line, expected));
    for (; fgets(line, sizeof line, expected); files++) {
        char name[300];
        (void)snprintf(name, sizeof name, "tags/%s", strtok(line, "\t"));
        gas_tag_table *table = new_table(NULL);
        assert_ok(gas_tag_table_load_ini(table, public_data(name)));
        assert_ok(gas_tag_table_freeze(table));
        assert_int_equal(gas_tag_table_count(table), strtoul(strtok(NULL, "\t"), NULL, 10));
        assert_int_equal(gas_tag_table_redirect_count(table),
                         strtoul(strtok(NULL, "\t"), NULL, 10));
    }
    (void)fclose(expected);
    assert_true(files > 0);
}
