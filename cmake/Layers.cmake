# strata_layers: the four layers, compiled once. Products.cmake makes the libraries of them.
strata_find_sources(library_sources api_layer/library/*.c application_layer/*.c domain_layer/*.c infrastructure_layer/*.c)
if(NOT STRATA_WITH_ZIP)
    list(FILTER library_sources EXCLUDE REGEX "/external/(zip|3mf)/")
endif()
if(NOT STRATA_WITH_ASSIMP)
    list(FILTER library_sources EXCLUDE REGEX "/external/assimp/")
endif()
if(STRATA_WITH_DRACO)
    file(GLOB_RECURSE draco_shim CONFIGURE_DEPENDS infrastructure_layer/*.cpp)
endif()

file(GLOB_RECURSE shaders CONFIGURE_DEPENDS domain_layer/*.glsl)
foreach(shader ${shaders})
    get_filename_component(stem ${shader} NAME_WE)
    set(header ${STRATA_GENERATED}/glsl/${stem}.h)
    set(fetched OFF)
    if(EMSCRIPTEN AND shader MATCHES "/(shading/fragment|shading/hooks|gl/splat|loop/render)/")
        set(fetched ON)
        list(APPEND fetched_shader_headers ${header})
    endif()
    add_custom_command(OUTPUT ${header} DEPENDS ${shader} VERBATIM
        COMMAND ${CMAKE_COMMAND} -DSOURCE=${shader} -DHEADER=${header} -DSTRIP=${EMSCRIPTEN} -DFETCHED=${fetched}
            -P ${CMAKE_CURRENT_LIST_DIR}/EmbedGlsl.cmake)
    list(APPEND shader_headers ${header})
endforeach()

file(GLOB public_headers CONFIGURE_DEPENDS api_layer/include/strata/*.h)
set(enum_twins ${STRATA_GENERATED}/enum_twins.c)
add_custom_command(OUTPUT ${enum_twins} DEPENDS ${public_headers} ${CMAKE_CURRENT_LIST_DIR}/EnumTwins.cmake VERBATIM
    COMMAND ${CMAKE_COMMAND} -DHEADERS=${PROJECT_SOURCE_DIR}/api_layer/include/strata -DSOURCE=${enum_twins}
        -P ${CMAKE_CURRENT_LIST_DIR}/EnumTwins.cmake)

set(STRATA_CODE_OPTIONS -fno-math-errno -ffunction-sections -fdata-sections)
if(WIN32)
    set(STRATA_CODE_OPTIONS -fno-math-errno) # MinGW's linker takes a time that grows as the square of the sections.
elseif(EMSCRIPTEN)
    set(enum_twins) # Some twins are GLFW's.
elseif(NOT APPLE)
    list(APPEND STRATA_CODE_OPTIONS -fno-semantic-interposition)
endif()
# Where the processor can, clang fuses a multiply with an add, which gives other bits. In ISO C, gcc does not.
if(CMAKE_C_COMPILER_ID MATCHES Clang AND NOT EMSCRIPTEN)
    list(APPEND STRATA_CODE_OPTIONS -ffp-contract=off)
endif()
add_library(strata_layers STATIC EXCLUDE_FROM_ALL ${library_sources} ${draco_shim} ${shader_headers} ${enum_twins}
    ${glad_folder}/src/gl.c)
set_source_files_properties(${glad_folder}/src/gl.c PROPERTIES COMPILE_OPTIONS -w)
set_source_files_properties(${draco_shim} PROPERTIES COMPILE_OPTIONS -ffp-contract=off) # In C++, gcc does too.
set_target_properties(strata_layers PROPERTIES
    POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden CXX_STANDARD 17)
target_include_directories(strata_layers PUBLIC api_layer/include PRIVATE ${PROJECT_SOURCE_DIR} ${STRATA_GENERATED})
target_compile_definitions(strata_layers PRIVATE _GNU_SOURCE)
target_compile_options(strata_layers PRIVATE ${STRATA_WARNINGS} ${STRATA_CODE_OPTIONS})
target_link_libraries(strata_layers PRIVATE strata_dependencies)
set_source_files_properties(api_layer/library/engine_api.c PROPERTIES COMPILE_DEFINITIONS STRATA_VERSION="${PROJECT_VERSION}")
