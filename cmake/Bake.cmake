# What the library would otherwise compute at every start: the built-in studio and the BRDF look-up table.

# Usage: strata_bake(NAME SOURCE...)
function(strata_bake name)
    set(header ${STRATA_GENERATED}/baked/${name}.h)
    set(sources tools/bake/bake_${name}.c ${ARGN})
    if(CMAKE_CROSSCOMPILING)
        set(STRATA_HOST_COMPILER cc CACHE STRING "The C compiler for tools that run during the build")
        set(tool ${STRATA_GENERATED}/bake_${name})
        add_custom_command(OUTPUT ${tool} DEPENDS ${sources} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} VERBATIM
            COMMAND ${STRATA_HOST_COMPILER} -O2 -D_GNU_SOURCE -I. -o ${tool} ${sources} -pthread -lm)
    else()
        find_package(Threads REQUIRED)
        set(tool bake_${name})
        add_executable(${tool} ${sources})
        set_target_properties(${tool} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tools)
        target_include_directories(${tool} PRIVATE ${PROJECT_SOURCE_DIR})
        target_compile_definitions(${tool} PRIVATE _GNU_SOURCE)
        target_compile_options(${tool} PRIVATE ${STRATA_WARNINGS})
        target_link_libraries(${tool} PRIVATE Threads::Threads m)
    endif()
    add_custom_command(OUTPUT ${header} DEPENDS ${tool} VERBATIM
        COMMAND ${CMAKE_COMMAND} -E make_directory ${STRATA_GENERATED}/baked
        COMMAND ${tool} ${header})
    set(baked_headers ${baked_headers} ${header} PARENT_SCOPE)
endfunction()

strata_bake(brdf_lut)
strata_bake(studio
    domain_layer/scene/environment/environment_filter_service.c
    domain_layer/scene/environment/panorama_value.c
    domain_layer/structure/container/allocator.c
    domain_layer/structure/container/blob.c
    infrastructure_layer/external/process/posix/process.c
    infrastructure_layer/external/process/posix/threading.c
    infrastructure_layer/external/process/workers.c)
target_sources(strata_layers PRIVATE ${baked_headers})
