/* Three triangles, drawn with two shaders of our own. With `-o OUT.png` it needs no display. */
#include <strata/strata.h>

#include <stdio.h>
#include <string.h>

static const char PLACE[] = "#version 330 core\n"
                            "in vec3 a_position;\n"
                            "uniform mat4 u_mMatrix, u_vMatrix, u_pMatrix;\n"
                            "void main() { gl_Position = u_pMatrix * u_vMatrix * u_mMatrix * vec4(a_position, 1); }\n";

static const char ONE_COLOR[] = "#version 330 core\n"
                                "uniform vec3 u_color0;\n"
                                "out vec4 color;\n"
                                "void main() { color = vec4(u_color0, 1); }\n";

static const char TWO_COLORS[] = "#version 330 core\n"
                                 "uniform vec3 u_color0, u_color1;\n"
                                 "out vec4 color;\n"
                                 "void main() { color = vec4(u_color0 * u_color1, 1); }\n";

static const struct {
    strata_glsl_material_desc material;
    strata_dvec3 position;
} TRIANGLES[] = {
    {{.name = "red", .shader = "one colour", .colors = {{1, 0, 0, 1}}}, {0.75, 0, 0}},
    {{.name = "green", .shader = "two colours", .colors = {{0, 0.8F, 0, 1}, {0, 0.5F, 0, 1}}}, {0, 0, 0.5}},
    {{.name = "blue", .shader = "one colour", .colors = {{0, 0, 1, 1}}}, {-0.5, 0, -2}},
};

int main(int argc, char **argv)
{
    const char *picture = argc == 3 && strcmp(argv[1], "-o") == 0 ? argv[2] : NULL;
    if (argc > 1 && !picture) {
        fprintf(stderr, "Usage: %s [-o OUT.png]\n", argv[0]);
        return 2;
    }
    strata_engine *engine = strata_engine_create(&(strata_engine_desc){.log = strata_log_to_stderr});
    strata_canvas_set(engine, &(strata_canvas_desc){.kind = picture ? STRATA_CANVAS_HEADLESS : STRATA_CANVAS_WINDOW,
                                                    .width = 400,
                                                    .height = 400,
                                                    .title = "Three triangles"});
    strata_graphics_set_clear_color(engine, (strata_color){0, 0, 0, 1});
    strata_shader_add_glsl(engine, "one colour", PLACE, ONE_COLOR);
    strata_shader_add_glsl(engine, "two colours", PLACE, TWO_COLORS);

    const strata_scene scene = strata_scene_create(engine, "demo");
    const strata_geometry triangle = strata_geometry_create_triangle(engine);
    for (size_t i = 0; i < sizeof TRIANGLES / sizeof *TRIANGLES; i++) {
        const strata_material material = strata_material_create_glsl(engine, &TRIANGLES[i].material);
        strata_scene_add_mesh(
            engine, scene,
            &(strata_mesh_desc){.geometry = triangle, .material = material, .position = TRIANGLES[i].position});
    }
    strata_scene_add_camera(
        engine, scene,
        &(strata_camera_desc){.eye = {0, 0, 5}, .fovy_degrees = 30, .near_distance = 1, .far_distance = 100});

    if (strata_engine_status(engine) == STRATA_OK && strata_director_start(engine, NULL) == STRATA_OK && picture)
        strata_canvas_save(engine, picture);
    const int status = strata_engine_status(engine) == STRATA_OK ? 0 : 1;
    strata_engine_destroy(engine);
    return status;
}
