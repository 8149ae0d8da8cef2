#include "domain_layer/structure/identity/slot_table.h"
#include "domain_layer/structure/store.h"
#include "tests/support/engine_fixture.h"

static Id issue(SlotTable *table)
{
    Id id;
    if (slot_table_issue(table, engine->store, ID_FONT, &id) != RESULT_OK)
        ck_abort_msg("no id was issued");
    return id;
}

START_TEST(an_id_holds_its_four_parts)
{
    const Id id = id_make(4095, ID_SCOPE, ID_LAST_GENERATION, ID_SLOT_LIMIT - 1);
    ck_assert(id_tag(id) == 4095 && id_kind(id) == ID_SCOPE);
    ck_assert(id_generation(id) == ID_LAST_GENERATION && id_slot(id) == ID_SLOT_LIMIT - 1);
    ck_assert(!id_equal(id, ID_INVALID));
}
END_TEST

START_TEST(a_slot_is_reused_but_an_id_never_is)
{
    SlotTable table = {0};
    const Id first = issue(&table);
    Id latest = first;
    for (int i = 0; i < ID_LAST_GENERATION + 10; i++) {
        slot_table_retire(&table, id_slot(latest));
        latest = issue(&table);
        if (slot_table_holds(&table, first))
            ck_abort_msg("the first id came back after %d others", i);
    }
    ck_assert(slot_table_holds(&table, latest));
    ck_assert_uint_le(table.slots.count, 3);
    slot_table_free(&table, store_allocator(engine->store));
}
END_TEST

START_TEST(each_kind_of_bad_id_has_its_own_message)
{
    strata_engine *other = strata_engine_create(NULL);
    const strata_scene foreign = strata_scene_create(other, NULL), stale = strata_scene_create(engine, NULL);
    assert_ok(strata_scene_destroy(engine, stale));
    const strata_node node = strata_scene_add_node(engine, scene, NULL);
    assert_refused(strata_scene_reset(engine, stale), STRATA_ERROR_INVALID_ID, "stale");
    assert_refused(strata_scene_reset(engine, foreign), STRATA_ERROR_INVALID_ID, "another engine");
    assert_refused(strata_scene_reset(engine, (strata_scene){0}), STRATA_ERROR_INVALID_ID, "zero");
    assert_refused(strata_scene_reset(engine, (strata_scene){node.id}), STRATA_ERROR_INVALID_ID, "node");
    assert_refused(strata_scene_reset(engine, (strata_scene){STRATA_INVALID_ID}), STRATA_ERROR_INVALID_ID, "failed");
    strata_engine_destroy(other);
}
END_TEST

void slot_table_tests(TCase *tests)
{
    engine_fixture_add(tests);
    tcase_add_test(tests, an_id_holds_its_four_parts);
    tcase_add_test(tests, a_slot_is_reused_but_an_id_never_is);
    tcase_add_test(tests, each_kind_of_bad_id_has_its_own_message);
}
