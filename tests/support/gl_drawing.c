#include "tests/support/gl_drawing.h"

const char COVER_VERTEX[] = "#version 330 core\n"
                            "out vec2 uv;\n"
                            "void main() {\n"
                            "    uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;\n"
                            "    gl_Position = vec4(uv * 2.0 - 1.0, 0, 1);\n"
                            "}\n";

const char COLOR_FRAGMENT[] = "#version 330 core\n"
                              "uniform vec4 u_color0;\n"
                              "out vec4 color;\n"
                              "void main() { color = u_color0; }\n";

const char PICTURE_FRAGMENT[] = "#version 330 core\n"
                                "uniform sampler2D u_picture;\n"
                                "in vec2 uv;\n"
                                "out vec4 color;\n"
                                "void main() { color = texture(u_picture, uv); }\n";

const char PLACED_VERTEX[] = "#version 330 core\n"
                             "in vec3 a_position;\n"
                             "uniform mat4 u_mMatrix, u_vMatrix, u_pMatrix;\n"
                             "out vec2 uv;\n"
                             "void main() {\n"
                             "    uv = a_position.xy * vec2(0.5, -0.5) + 0.5;\n"
                             "    gl_Position = u_pMatrix * u_vMatrix * u_mMatrix * vec4(a_position, 1);\n"
                             "}\n";

Cover cover_create(const char *fragment_source)
{
    const strata_program program =
        strata_program_create(gl_engine, &(strata_program_desc){"cover", COVER_VERTEX, fragment_source});
    return (Cover){program, strata_vertex_array_create(
                                gl_engine, &(strata_vertex_array_desc){.name = "cover", .program = program})};
}

strata_status cover_draw(Cover cover, strata_target target)
{
    return strata_gl_draw(gl_engine, &(strata_draw_desc){.vertex_array = cover.array, .target = target, .count = 3});
}

Cover cover_create_plain(strata_color color)
{
    const Cover cover = cover_create(COLOR_FRAGMENT);
    assert_gl_ok(strata_program_set_floats(gl_engine, cover.program, "u_color0",
                                           (float[]){color.r, color.g, color.b, color.a}, 4));
    return cover;
}

strata_scene stage_create(void)
{
    assert_gl_ok(strata_shader_add_glsl(gl_engine, "plain", PLACED_VERTEX, COLOR_FRAGMENT));
    const strata_scene stage = strata_scene_create(gl_engine, "stage");
    strata_scene_add_camera(
        gl_engine, stage,
        &(strata_camera_desc){.name = "camera", .eye = {0, 0, 5}, .orthographic_height = 2, .far_distance = 100});
    return stage;
}

strata_geometry stage_create_square(const char *name)
{
    return strata_geometry_create_plane(gl_engine, &(strata_plane_desc){.name = name, .width = 2, .height = 2});
}

static strata_node add_and_release(strata_scene stage, strata_geometry geometry, strata_material material)
{
    const strata_node node =
        strata_scene_add_mesh(gl_engine, stage, &(strata_mesh_desc){.geometry = geometry, .material = material});
    assert_gl_ok(strata_material_release(gl_engine, material));
    return node;
}

strata_node stage_add(strata_scene stage, strata_geometry geometry, strata_color color)
{
    return add_and_release(
        stage, geometry,
        strata_material_create_glsl(gl_engine, &(strata_glsl_material_desc){.shader = "plain", .colors = {color}}));
}

strata_node stage_add_built_in(strata_scene stage, strata_geometry geometry, const strata_material_desc *material)
{
    return add_and_release(stage, geometry, strata_material_create(gl_engine, material));
}

strata_material_desc stage_unlit(strata_color color)
{
    strata_material_desc material = strata_material_default();
    material.base_color = color;
    material.unlit = true;
    return material;
}

strata_frame_stats stage_draw(void)
{
    strata_frame_stats stats = {0};
    assert_gl_ok(strata_director_draw(gl_engine));
    assert_gl_ok(strata_graphics_get_stats(gl_engine, &stats));
    return stats;
}
