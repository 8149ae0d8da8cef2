# cmake -DHEADERS=api_layer/include/strata -DSOURCE=enum_twins.c -P EnumTwins.cmake
#
# Entry points cast a public enum to its twin in the domain, and key codes go to GLFW as they are. This reads the public
# headers and writes a C file that compiles only if each pair agrees, enumerator by enumerator, and the twin has no
# others. A public enum with no row below fails the build.
cmake_minimum_required(VERSION 3.21)

file(GLOB headers ${HEADERS}/*.h)
foreach(header ${headers})
    file(READ ${header} text)
    string(REGEX REPLACE "/\\*([^*]|\\*+[^*/])*\\*+/" "" text "${text}")
    string(REGEX MATCHALL "enum strata_[a-z0-9_]+ {[^}]*}" enums "${text}")
    foreach(enum ${enums})
        string(REGEX MATCH "strata_[a-z0-9_]+" name "${enum}")
        string(REGEX MATCHALL "STRATA_[A-Z0-9_]+" ${name} "${enum}")
        list(APPEND unchecked ${name})
    endforeach()
endforeach()
set(code "#include <strata/strata.h>\n#pragma GCC diagnostic error \"-Wswitch\"\n")

# twin(PUBLIC HEADER TYPE FROM TO [FROM TO]...) gives each enumerator's twin by replacing each FROM with its TO.
# TYPE is - for constants of no named type. ALSO lists what only the twin has, BUT what only the public enum has, and
# OFFSET is what the cast adds.
function(twin public header type)
    cmake_parse_arguments(PARSE_ARGV 3 row "" "OFFSET" "ALSO;BUT")
    if(NOT ${public})
        message(FATAL_ERROR "${public} is in no public header: remove its row from ${CMAKE_CURRENT_LIST_FILE}")
    endif()
    string(APPEND code "#include <${header}>\n")
    list(REMOVE_ITEM ${public} ${row_BUT})
    set(cases ${row_ALSO})
    foreach(enumerator ${${public}})
        set(twin ${enumerator})
        set(renamings ${row_UNPARSED_ARGUMENTS})
        while(renamings)
            list(POP_FRONT renamings from to)
            string(REGEX REPLACE ${from} ${to} twin ${twin})
        endwhile()
        string(APPEND code "_Static_assert((int)${enumerator} + 0${row_OFFSET} == (int)${twin}, \"${enumerator} is ${twin}\");\n")
        list(APPEND cases ${twin})
    endforeach()
    if(NOT type STREQUAL "-")
        list(JOIN cases ": case " cases)
        string(APPEND code "void covers_${public}(${type} twin);\n"
            "void covers_${public}(${type} twin) { switch (twin) { case ${cases}: break; } }\n")
    endif()
    no_twin(${public})
    set(unchecked ${unchecked} PARENT_SCOPE)
    set(code "${code}" PARENT_SCOPE)
endfunction()

macro(no_twin)
    list(REMOVE_ITEM unchecked ${ARGN})
endmacro()

set(kernel domain_layer/structure)
twin(strata_status ${kernel}/container/result.h Result "STRATA(_ERROR)?" RESULT)
twin(strata_event_kind ${kernel}/event/event_queue.h EventKind STRATA_EVENT EVENT ALSO EVENT_KIND_COUNT)
twin(strata_topology ${kernel}/vertex/vertex_layout.h Topology STRATA_TOPOLOGY TOPOLOGY ALSO TOPOLOGY_COUNT)
twin(strata_number_type ${kernel}/vertex/vertex_layout.h ComponentType STRATA_NUMBER COMPONENT ALSO COMPONENT_TYPE_COUNT)
twin(strata_index_type ${kernel}/vertex/vertex_layout.h IndexType STRATA_INDEX INDEX)

set(material domain_layer/resource/material/material_value.h)
twin(strata_pixel_type domain_layer/resource/image/image_value.h PixelType STRATA_PIXEL PIXEL)
twin(strata_wrap ${material} TextureWrap STRATA TEXTURE)
twin(strata_filter ${material} TextureFilter STRATA TEXTURE)
twin(strata_mipmaps ${material} TextureMipmaps STRATA TEXTURE)
twin(strata_texture_slot ${material} TextureSlot "STRATA_TEXTURE(_SLOT)?" TEXTURE_SLOT)
twin(strata_alpha_mode ${material} AlphaMode STRATA_ALPHA ALPHA_MODE)

set(stroke domain_layer/resource/geometry/stroke_value.h)
twin(strata_facing ${stroke} Facing STRATA_FACING FACING)
twin(strata_stroke_unit ${stroke} StrokeUnit STRATA_STROKE STROKE OFFSET 1 ALSO STROKE_NONE)
twin(strata_stroke_join ${stroke} StrokeJoin STRATA_JOIN JOIN)
twin(strata_stroke_cap ${stroke} StrokeCap STRATA_CAP CAP)

set(scene domain_layer/scene)
twin(strata_component ${scene}/scene_graph/scene_value.h Component STRATA_COMPONENT COMPONENT ALSO COMPONENT_ALL)
twin(strata_projection ${scene}/camera/camera_value.h CameraKind STRATA_PROJECTION CAMERA)
twin(strata_light_kind ${scene}/light/light_value.h LightKind STRATA_LIGHT LIGHT)
twin(strata_studio ${scene}/environment/environment_value.h StudioMode STRATA_STUDIO STUDIO)
twin(strata_sky_kind ${scene}/environment/environment_value.h SkyKind STRATA_SKY SKY)
twin(strata_tone_map ${scene}/environment/environment_value.h ToneMap STRATA_TONE TONE ALSO TONE_MAP_COUNT)
twin(strata_interpolation ${scene}/animation/clip_value.h Interpolation STRATA_INTERPOLATION INTERPOLATION)
twin(strata_text_align ${scene}/text/text_value.h TextAlign STRATA_ALIGN ALIGN)
twin(strata_text_direction ${scene}/text/text_value.h TextDirection STRATA_DIRECTION DIRECTION)
twin(strata_anchor ${scene}/text/text_value.h TextAnchor STRATA_ANCHOR ANCHOR BUT STRATA_ANCHOR_DEFAULT)
twin(strata_gizmo_handle ${scene}/gizmo/gizmo_value.h GizmoHandle STRATA_GIZMO GIZMO)

twin(strata_image_state domain_layer/asset/import/document_value.h ImageState STRATA_IMAGE IMAGE)
twin(strata_up_axis domain_layer/asset/import/axis_value.h Axis STRATA_UP AXIS)
twin(strata_compression domain_layer/asset/import/document_value.h Compression STRATA_COMPRESSION COMPRESSION)

set(input domain_layer/canvas/input/input_value.h)
twin(strata_canvas_api domain_layer/canvas/canvas/canvas_value.h CanvasApi STRATA_CANVAS CANVAS)
twin(strata_canvas_kind domain_layer/canvas/canvas/canvas_value.h CanvasKind STRATA_CANVAS CANVAS OFFSET 1 ALSO CANVAS_NONE)
twin(strata_input_kind ${input} InputKind STRATA_INPUT INPUT ALSO INPUT_KIND_COUNT)
twin(strata_modifier ${input} - STRATA_MODIFIER MODIFIER)
twin(strata_button ${input} - STRATA_BUTTON BUTTON BUT STRATA_BUTTON_BACK STRATA_BUTTON_FORWARD)
string(APPEND code "_Static_assert((int)STRATA_KEY_ESCAPE == (int)KEY_ESCAPE, \"KEY_ESCAPE\");\n")

string(APPEND code "#define GLFW_INCLUDE_NONE\n")
twin(strata_key GLFW/glfw3.h - STRATA GLFW KEYPAD KP GRAVE GRAVE_ACCENT)
twin(strata_modifier GLFW/glfw3.h - STRATA_MODIFIER GLFW_MOD)
twin(strata_button GLFW/glfw3.h - STRATA GLFW_MOUSE BACK 4 FORWARD 5)
twin(strata_gamepad_button GLFW/glfw3.h - STRATA_GAMEPAD GLFW_GAMEPAD_BUTTON STICK THUMB
    "_(UP|RIGHT|DOWN|LEFT)$" "_DPAD_\\1" BUTTON_COUNT LAST+1)
twin(strata_gamepad_axis GLFW/glfw3.h - STRATA GLFW_GAMEPAD COUNT LAST+1)

twin(strata_blend domain_layer/gl/named_object/gpu_value.h GpuBlend STRATA GPU NONE OFF ALSO GPU_BLEND_SUM
    GPU_BLEND_SCREEN)
twin(strata_object_kind domain_layer/gl/named_object/gpu_value.h GpuKind STRATA_OBJECT GPU_KIND ALSO GPU_KIND_COUNT)

twin(strata_pass_stage domain_layer/loop/render/frame_value.h PassStage STRATA_PASS PASS)
twin(strata_edges domain_layer/loop/render/frame_value.h EdgeMode STRATA_EDGES EDGES)
twin(strata_sight domain_layer/loop/explain/explanation_value.h Sight STRATA_SIGHT SIGHT)

# These are never cast: their entry points compare them, or look them up in a table.
no_twin(strata_log_level strata_feature strata_keep strata_channel_path strata_texture_format strata_image_format
    strata_model_format strata_color_map)

if(unchecked)
    message(FATAL_ERROR "${unchecked}: each public enum needs a row in ${CMAKE_CURRENT_LIST_FILE}")
endif()
file(WRITE ${SOURCE} "${code}")
