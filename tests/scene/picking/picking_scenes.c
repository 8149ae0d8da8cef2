#include "tests/scene/picking/picking_scenes.h"

#include <stdlib.h>

enum { MOST_NODES = 1024, MOST_HITS = 1024, MOST_PARTS = 32, MOST_INSTANCES = 64 };

strata_node add_mesh(strata_mesh_desc desc)
{
    const strata_node node = strata_scene_add_mesh(engine, scene, &desc);
    ck_assert_msg(node.id != STRATA_INVALID_ID, "%s", strata_engine_last_error(engine));
    return node;
}

strata_geometry geometry_of_points(strata_topology topology, const strata_vec3 *points, size_t count)
{
    const strata_attribute positions = {"a_position", 3, .data = points};
    return strata_geometry_create(
        engine, &(strata_geometry_desc){
                    .topology = topology, .vertex_count = count, .attributes = &positions, .attribute_count = 1});
}

strata_ray ray_down_at(double x, double y)
{
    return (strata_ray){{x, y, 10}, {0, 0, -1}};
}

strata_hit nearest_in_scene(strata_ray ray)
{
    strata_hit hit;
    assert_ok(strata_pick_nearest(engine, &(strata_pick_desc){.scene = scene}, &ray, &hit));
    return hit;
}

size_t count_hits(strata_pick_desc desc, strata_ray ray)
{
    size_t count;
    assert_ok(strata_pick_all(engine, &desc, &ray, NULL, 0, &count));
    return count;
}

strata_dvec3 random_point(Random *random, double radius)
{
    const double x = random_between(random, -radius, radius), y = random_between(random, -radius, radius);
    return (strata_dvec3){x, y, random_between(random, -radius, radius)};
}

strata_quat random_rotation(Random *random)
{
    const strata_dvec3 axis = random_point(random, 1);
    return strata_quat_from_axis_angle(axis, random_between(random, 0, 360));
}

typedef struct {
    Ray ray;
    double tolerance;
    double distances[MOST_HITS];
    size_t count;
} BruteForce;

/* Möller and Trumbore's test, which shares no step with the engine's. Negative for a miss. */
static double distance_to_triangle(const Ray *ray, const Dvec3 corners[3])
{
    const Dvec3 first = dvec3_subtract(corners[1], corners[0]), second = dvec3_subtract(corners[2], corners[0]);
    const Dvec3 offset = dvec3_subtract(ray->origin, corners[0]);
    const Dvec3 p = dvec3_cross(ray->direction, second), q = dvec3_cross(offset, first);
    const double determinant = dvec3_dot(first, p);
    const double u = dvec3_dot(offset, p) / determinant, v = dvec3_dot(ray->direction, q) / determinant;
    return u >= 0 && v >= 0 && u + v <= 1 ? dvec3_dot(second, q) / determinant : -1;
}

static double distance_to_line(const Ray *ray, Dvec3 start, Dvec3 end, double tolerance)
{
    const Dvec3 offset = dvec3_subtract(start, ray->origin), along = dvec3_subtract(end, start);
    const Dvec3 a = dvec3_cross(offset, ray->direction), b = dvec3_cross(along, ray->direction);
    const double share = dvec3_is_zero(b) ? 0 : scalar_clamp(-dvec3_dot(a, b) / dvec3_dot(b, b), 0, 1);
    const bool is_near = dvec3_length(dvec3_add_scaled(a, b, share)) <= tolerance;
    return is_near ? dvec3_dot(dvec3_add_scaled(offset, along, share), ray->direction) : -1;
}

static void try_geometry(BruteForce *search, strata_geometry geometry, const Affine *world)
{
    strata_geometry_info info;
    assert_ok(strata_geometry_get_info(engine, geometry, &info));
    for (size_t number = 0; number < info.primitive_count; number++) {
        strata_primitive primitive;
        assert_ok(strata_geometry_get_primitive(engine, geometry, number, &primitive));
        Dvec3 corners[3];
        for (int i = 0; i < 3; i++)
            corners[i] = affine_point(world, dvec3_from_vec3(vec3_from_api(primitive.positions[i])));
        const double distance = primitive.corner_count == 3
                                    ? distance_to_triangle(&search->ray, corners)
                                    : distance_to_line(&search->ray, corners[0], corners[1], search->tolerance);
        if (distance >= 0 && search->count < MOST_HITS)
            search->distances[search->count++] = distance;
    }
}

static void try_node(BruteForce *search, strata_node node)
{
    strata_node_info info;
    strata_dmat4 matrix;
    strata_mesh_part parts[MOST_PARTS];
    strata_transform instances[MOST_INSTANCES] = {0};
    size_t part_count, instance_count;
    assert_ok(strata_node_get_info(engine, node, &info));
    assert_ok(strata_node_get_world_matrix(engine, node, &matrix));
    assert_ok(strata_node_get_mesh(engine, node, parts, MOST_PARTS, &part_count));
    assert_ok(strata_node_list_instances(engine, node, instances, MOST_INSTANCES, &instance_count));
    for (size_t instance = 0; info.shown && (instance == 0 || instance < instance_count); instance++) {
        const Transform local = transform_from_api(&instances[instance]);
        const Affine of_node = affine_from_columns(matrix.m), of_instance = transform_to_affine(&local);
        const Affine world = affine_multiply(&of_node, &of_instance);
        for (size_t part = 0; part < part_count; part++)
            try_geometry(search, parts[part].geometry, &world);
    }
}

static int compare_distances(const void *first, const void *second)
{
    const double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

/* Lines that meet at a corner give one hit there, so a distance counts once. */
static void sort_distinct(BruteForce *search)
{
    qsort(search->distances, search->count, sizeof *search->distances, compare_distances);
    size_t kept = 0;
    for (size_t i = 0; i < search->count; i++)
        if (kept == 0 || search->distances[i] - search->distances[kept - 1] > 1e-10)
            search->distances[kept++] = search->distances[i];
    search->count = kept;
}

size_t assert_scene_picks_as_brute_force(strata_ray ray, double tolerance)
{
    static strata_node nodes[MOST_NODES];
    static strata_hit hits[MOST_HITS];
    BruteForce expected = {ray_from_api(&ray), tolerance, .count = 0}, found = {.count = 0};
    expected.ray.direction = dvec3_normalize(expected.ray.direction);
    size_t node_count;
    assert_ok(strata_scene_list_nodes(engine, scene, STRATA_COMPONENT_MESH, nodes, MOST_NODES, &node_count));
    for (size_t i = 0; i < node_count; i++)
        try_node(&expected, nodes[i]);
    sort_distinct(&expected);

    const strata_pick_desc desc = {.scene = scene, .tolerance = tolerance};
    strata_hit nearest, any;
    assert_ok(strata_pick_nearest(engine, &desc, &ray, &nearest));
    assert_ok(strata_pick_any(engine, &desc, &ray, &any));
    assert_ok(strata_pick_all(engine, &desc, &ray, hits, MOST_HITS, &found.count));
    bool agree = nearest.found == (expected.count > 0) && any.found == nearest.found;
    for (size_t i = 0; i < found.count; i++) {
        found.distances[i] = hits[i].distance;
        agree &= i == 0 ? hits[0].distance == nearest.distance : hits[i - 1].distance <= hits[i].distance;
    }
    sort_distinct(&found);
    agree &= found.count == expected.count;
    for (size_t i = 0; agree && i < found.count; i++)
        agree = fabs(found.distances[i] - expected.distances[i]) < 1e-7;
    ck_assert_msg(agree, "%zu hits, and brute force finds %zu", found.count, expected.count);
    return expected.count;
}
