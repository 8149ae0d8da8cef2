/* What the calls that write_misuse.py writes are made with. */
#pragma once

#include "tests/support/gl_drawing.h"

#include <math.h>

/* One of each thing that has an id. The node has every component, a clip and an orbit. */
typedef struct {
    strata_scene scene;
    strata_node node, other_node, root;
    strata_geometry geometry, points, cloud, splats;
    strata_material material, glsl, effect;
    strata_image image;
    strata_snapshot snapshot;
    strata_observer observer;
    strata_asset asset;
    strata_environment environment;
    strata_font font;
    strata_buffer buffer;
    strata_program program;
    strata_vertex_array vertex_array;
    strata_texture texture;
    strata_target target;
    strata_scope scope;
    strata_document *document;
    strata_recording *recording;
} Things;

/* A good value of each struct that a call takes. */
typedef struct {
    strata_aim_desc aim_desc;
    strata_bounds bounds;
    strata_box_desc box_desc;
    strata_buffer_desc buffer_desc;
    strata_camera_desc camera_desc;
    strata_canvas_desc canvas_desc;
    strata_capsule capsule;
    strata_capture_desc capture_desc;
    strata_clip_desc clip_desc;
    strata_color color;
    strata_cone_desc cone_desc;
    strata_cylinder_desc cylinder_desc;
    strata_debug_style debug_style;
    strata_director_desc director_desc;
    strata_dmat4 dmat4;
    strata_draw_desc draw_desc;
    strata_dvec3 dvec3;
    strata_emitter_desc emitter_desc;
    strata_lod lod;
    strata_rect rect;
    strata_splats_desc splats_desc;
    strata_stroke stroke;
    strata_engine_desc engine_desc;
    strata_environment_desc environment_desc;
    strata_explain_desc explain_desc;
    strata_export_desc export_desc;
    strata_font_desc font_desc;
    strata_geometry_desc geometry_desc;
    strata_gizmo_desc gizmo_desc;
    strata_glsl_material_desc glsl_material_desc;
    strata_grid_desc grid_desc;
    strata_ground_desc ground_desc;
    strata_effect_desc effect_desc;
    strata_image_desc image_desc;
    strata_image_region image_region;
    strata_input_event input_event;
    strata_label_desc label_desc;
    strata_lens lens;
    strata_light light;
    strata_light_desc light_desc;
    strata_lighting lighting;
    strata_lines_desc lines_desc;
    strata_marker marker;
    strata_mat4 mat4;
    strata_material_desc material_desc;
    strata_mesh_desc mesh_desc;
    strata_mesh_part mesh_part;
    strata_node_desc node_desc;
    strata_orbit orbit;
    strata_outline_desc outline_desc;
    strata_overlay_line_desc overlay_line_desc;
    strata_overlay_rect_desc overlay_rect_desc;
    strata_pass_desc pass_desc;
    strata_pick_desc pick_desc;
    strata_pixels pixels;
    strata_place_desc place_desc;
    strata_plane_desc plane_desc;
    strata_play_desc play_desc;
    strata_program_desc program_desc;
    strata_quat quat;
    strata_ray ray;
    strata_ik_desc ik_desc;
    strata_read_desc read_desc;
    strata_retarget_desc retarget_desc;
    strata_pick_region pick_region;
    strata_sampler sampler;
    strata_save_desc save_desc;
    strata_section section;
    strata_skin_desc skin_desc;
    strata_sphere_desc sphere_desc;
    strata_target_desc target_desc;
    strata_text_style text_style;
    strata_texture_desc texture_desc;
    strata_torus_desc torus_desc;
    strata_transform transform;
    strata_vec2 vec2;
    strata_vec3 vec3;
    strata_vertex_array_desc vertex_array_desc;
    strata_view_desc view_desc;
    strata_walk_desc walk_desc;
} Samples;

enum { ROOM = 64 * 64 * 4 };

extern Things good, stale, foreign;
extern Samples sample;
extern void *room;
extern const void *zeros;
extern char scratch_picture[];

void a_event_callback(strata_engine *source, const strata_event *event, void *user);
void a_trace_callback(const char *line, void *user);
strata_status a_scope_callback(strata_engine *source, void *user);

/* A refusal must leave a message, unless there is no engine to hold one, and the scene as it was. */
void expect_refusal(const char *misuse, bool refused);
void expect_success(const char *function, bool refused);
void tolerate(const char *use, bool refused);

typedef void (*Misuse)(void);
extern const Misuse MISUSES[];
