#include "domain_layer/scene/overlay/debug_node_service.h"

#include "domain_layer/scene/picking/drawn_mesh_entity.h"
#include "domain_layer/scene/picking/measure_service.h"
#include "domain_layer/scene/pose/skin_entity.h"
#include "domain_layer/scene/scene_graph/world_entity.h"

static const Color CYAN = {0.2f, 0.85f, 1, 1}, GREEN = {0.4f, 1, 0.5f, 1};

enum { NORMALS_TO_A_DIAGONAL = 50 };

static Dvec3 vertex_in_world(const DrawnPiece *piece, uint32_t vertex)
{
    Vec3 position = attribute_read_vec3(geometry_attribute(piece->geometry, SEMANTIC_POSITION, 0), vertex);
    if (piece->pose)
        pose_value_positions(piece->pose, piece->geometry, (VertexRange){vertex, 1}, &position);
    return affine_point(&piece->world, dvec3_from_vec3(position));
}

static uint32_t triangle_count(const DrawnPiece *piece)
{
    return topology_corner_count(piece->geometry->topology) == 3 ? geometry_primitive_count(piece->geometry) : 0;
}

static void triangle_in_world(const DrawnPiece *piece, uint32_t number, Dvec3 corners[3])
{
    const Primitive triangle = geometry_primitive(piece->geometry, number);
    for (size_t i = 0; i < 3; i++)
        corners[i] = vertex_in_world(piece, triangle.corners[i]);
}

static Result draw_edges(const DebugPen *pen, const DrawnPiece *piece)
{
    for (uint32_t number = 0, count = triangle_count(piece); number < count; number++) {
        Dvec3 corners[3];
        triangle_in_world(piece, number, corners);
        for (size_t i = 0; i < 3; i++)
            TRY(debug_shape_service_line(pen, corners[i], corners[(i + 1) % 3], GREEN));
    }
    return RESULT_OK;
}

static Result draw_face_normals(const DebugPen *pen, const DrawnPiece *piece, double length)
{
    /* A mirrored transform reverses the winding, so the cross product below would point inward. */
    length = copysign(length, affine_determinant(&piece->world));
    for (uint32_t number = 0, count = triangle_count(piece); number < count; number++) {
        Dvec3 at[3];
        triangle_in_world(piece, number, at);
        const Dvec3 centre = dvec3_lerp(at[0], dvec3_lerp(at[1], at[2], 0.5), 2.0 / 3);
        const Dvec3 normal = dvec3_normalize(dvec3_cross(dvec3_subtract(at[1], at[0]), dvec3_subtract(at[2], at[0])));
        TRY(debug_shape_service_line(pen, centre, dvec3_add_scaled(centre, normal, length), CYAN));
    }
    return RESULT_OK;
}

static Result draw_normals(const DebugPen *pen, const DrawnPiece *piece, double length)
{
    const Attribute *normals = geometry_attribute(piece->geometry, SEMANTIC_NORMAL, 0);
    if (!normals)
        return draw_face_normals(pen, piece, length);
    for (uint32_t vertex = 0; vertex < piece->geometry->vertex_count; vertex++) {
        const Dvec3 foot = vertex_in_world(piece, vertex);
        const Dvec3 normal = piece->pose ? pose_value_normal(piece->pose, piece->geometry, vertex)
                                         : dvec3_from_vec3(attribute_read_vec3(normals, vertex));
        TRY(debug_shape_service_line(pen, foot, dvec3_add_scaled(foot, affine_normal(&piece->world, normal), length),
                                     CYAN));
    }
    return RESULT_OK;
}

/* Draws a subtree's normals at `normal_length` or, if that is 0, its wireframe. */
static Result draw_pieces(const DebugPen *pen, Node top, double normal_length)
{
    for (uint32_t slot = top.slot; slot; slot = node_entity_next(top.scene, top.slot, slot)) {
        DrawnMesh mesh;
        if (!drawn_mesh_entity_find(pen->store, top.scene, slot, &mesh))
            continue;
        for (size_t number = 0; number < drawn_mesh_entity_piece_count(&mesh); number++) {
            const DrawnPiece piece = drawn_mesh_entity_piece(pen->store, &mesh, number);
            TRY(normal_length > 0 ? draw_normals(pen, &piece, normal_length) : draw_edges(pen, &piece));
        }
    }
    return RESULT_OK;
}

static Result draw_all_normals(const DebugPen *pen, Node top, double length)
{
    if (length == 0) {
        Measure measure;
        TRY(measure_service_measure(pen->store, top, MEASURE_SUBTREE, &measure));
        length = 2 * dvec3_length(box_half_size(&measure.bounds)) / (double)NORMALS_TO_A_DIAGONAL;
    }
    return length > 0 && isfinite(length) ? draw_pieces(pen, top, length) : RESULT_OK;
}

static Result draw_bounds(const DebugPen *pen, Node top)
{
    Measure measure;
    TRY(measure_service_measure(pen->store, top, MEASURE_SUBTREE, &measure));
    return debug_shape_service_box(pen, &measure.bounds);
}

static Result draw_axes(const DebugPen *pen, Node node, double length)
{
    const Affine world = world_entity_matrix(node.scene, node.slot);
    return debug_shape_service_axes(pen, &world, length > 0 ? length : 1);
}

static void mark_joints(Node top, DirtySet *joints)
{
    for (uint32_t slot = top.slot; slot; slot = node_entity_next(top.scene, top.slot, slot)) {
        const Attachment *skin = skin_entity_get(top.scene, slot);
        if (!skin || !world_entity_is_visible(top.scene, slot))
            continue;
        const NodeRef *references = blob_data(skin->nodes);
        for (size_t i = 0; i < skin->nodes->size / sizeof *references; i++)
            if (node_entity_exists(top.scene, references[i]))
                dirty_set_mark(joints, references[i].slot);
    }
}

/* A bone runs to each joint from its parent, if that is a joint too. Meshes that share joints share their bones. */
static Result draw_bones(const DebugPen *pen, const Scene *scene, const DirtySet *joints)
{
    DebugPen on_top = *pen;
    on_top.style.on_top = true;
    for (uint32_t slot = 0; dirty_set_seek(joints, &slot); slot++) {
        const uint32_t parent = node_entity_links(scene, slot)->parent;
        const Dvec3 joint = world_entity_matrix(scene, slot).translation;
        TRY(debug_shape_service_bone(
            &on_top, dirty_set_has(joints, parent) ? world_entity_matrix(scene, parent).translation : joint, joint));
    }
    return RESULT_OK;
}

static Result draw_skeleton(const DebugPen *pen, Node top)
{
    DirtySet joints = {0};
    TRY(dirty_set_reserve(&joints, store_allocator(pen->store), scene_entity_slot_count(top.scene)));
    mark_joints(top, &joints);
    const Result result = draw_bones(pen, top.scene, &joints);
    dirty_set_free(&joints, store_allocator(pen->store));
    return result;
}

Result debug_node_service_draw(const DebugPen *pen, Node top, DebugSubject subject, double length)
{
    TRY(pose_entity_refresh(pen->store, top.scene));
    switch (subject) {
    case DEBUG_BOUNDS:
        return draw_bounds(pen, top);
    case DEBUG_AXES:
        return draw_axes(pen, top, length);
    case DEBUG_NORMALS:
        return draw_all_normals(pen, top, length);
    case DEBUG_SKELETON:
        return draw_skeleton(pen, top);
    default:
        return draw_pieces(pen, top, 0);
    }
}
