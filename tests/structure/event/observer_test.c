#include "tests/support/engine_fixture.h"

typedef struct {
    int calls;
    strata_event last;
    strata_observer silenced;
} Witness;

static void witness(strata_engine *source, const strata_event *event, void *user)
{
    Witness *self = user;
    self->calls++;
    self->last = *event;
    if (self->silenced.id)
        strata_event_unsubscribe(source, self->silenced);
}

static void destroy_newcomer(strata_engine *source, const strata_event *event, void *user)
{
    (void)user;
    strata_node_destroy(source, event->node);
}

START_TEST(each_node_and_mesh_of_a_subtree_is_reported_coming_and_going)
{
    Witness seen[STRATA_EVENT_SCENE_RESTORED + 1] = {0};
    for (strata_event_kind kind = 0; kind <= STRATA_EVENT_SCENE_RESTORED; kind++)
        strata_event_subscribe(engine, kind, witness, &seen[kind]);
    const strata_node root = strata_scene_add_node(engine, scene, NULL);
    const strata_node box = strata_scene_add_mesh(
        engine, scene, &(strata_mesh_desc){.parent = root, .geometry = strata_geometry_create_box(engine, NULL)});
    assert_ok(strata_history_checkpoint(engine, scene));
    strata_node_clone(engine, root, root);
    ck_assert(seen[STRATA_EVENT_NODE_ADDED].calls == 4 && seen[STRATA_EVENT_MESH_ADDED].calls == 2);
    assert_ok(strata_node_remove_components(engine, box, STRATA_COMPONENT_MESH));
    ck_assert_uint_eq(seen[STRATA_EVENT_MESH_REMOVED].last.node.id, box.id);
    assert_ok(strata_node_destroy(engine, root));
    ck_assert(seen[STRATA_EVENT_NODE_REMOVED].calls == 4 && seen[STRATA_EVENT_MESH_REMOVED].calls == 2);
    assert_ok(strata_history_undo(engine, scene));
    ck_assert(seen[STRATA_EVENT_SCENE_RESTORED].calls == 1 && seen[STRATA_EVENT_NODE_ADDED].calls == 4);
}
END_TEST

START_TEST(an_observer_may_unsubscribe_itself_or_the_next)
{
    Witness first = {0}, second = {0}, third = {0};
    first.silenced = strata_event_subscribe(engine, STRATA_EVENT_NODE_ADDED, witness, &first);
    strata_event_subscribe(engine, STRATA_EVENT_NODE_ADDED, witness, &second);
    second.silenced = strata_event_subscribe(engine, STRATA_EVENT_NODE_ADDED, witness, &third);
    strata_scene_add_node(engine, scene, NULL);
    second.silenced.id = 0;
    strata_scene_add_node(engine, scene, NULL);
    ck_assert(first.calls == 1 && second.calls == 2 && third.calls == 0);
}
END_TEST

START_TEST(an_observer_may_change_the_scene)
{
    Witness removed = {0};
    strata_event_subscribe(engine, STRATA_EVENT_NODE_ADDED, destroy_newcomer, NULL);
    strata_event_subscribe(engine, STRATA_EVENT_NODE_REMOVED, witness, &removed);
    const strata_node node = strata_scene_add_node(engine, scene, NULL);
    ck_assert(!strata_node_exists(engine, node) && removed.last.node.id == node.id);
}
END_TEST

START_TEST(a_call_that_fails_reports_nothing)
{
    Witness added = {0};
    strata_event_subscribe(engine, STRATA_EVENT_NODE_ADDED, witness, &added);
    assert_not_made(strata_scene_add_mesh(engine, scene, &(strata_mesh_desc){0}), "geometry");
    strata_scene_add_node(engine, scene, NULL);
    ck_assert_int_eq(added.calls, 1);
}
END_TEST

START_TEST(input_is_reported_by_the_update)
{
    Witness key = {0};
    strata_event_subscribe(engine, STRATA_EVENT_INPUT, witness, &key);
    assert_ok(strata_input_send(engine, &(strata_input_event){STRATA_INPUT_KEY_DOWN, .code = STRATA_KEY_J}));
    ck_assert_int_eq(key.calls, 0);
    assert_ok(strata_director_update(engine, 0));
    ck_assert(key.calls == 1 && key.last.input.code == STRATA_KEY_J);
}
END_TEST

void observer_tests(TCase *tests)
{
    engine_fixture_add(tests);
    tcase_add_test(tests, each_node_and_mesh_of_a_subtree_is_reported_coming_and_going);
    tcase_add_test(tests, an_observer_may_unsubscribe_itself_or_the_next);
    tcase_add_test(tests, an_observer_may_change_the_scene);
    tcase_add_test(tests, a_call_that_fails_reports_nothing);
    tcase_add_test(tests, input_is_reported_by_the_update);
}
