# The build for browsers, under `emcmake`. strata::strata carries all that a program needs to link; strata::web is the same
# library for a module that JavaScript calls, with no main loop of its own. find_package(strata) finds both in this build.
set(STRATA_WEB_FOLDER ${PROJECT_SOURCE_DIR}/build-web CACHE PATH "Holds the codecs for WebAssembly, and gets the site")
set(STRATA_WEB_FONTS
    /usr/share/fonts/truetype/dejavu/DejaVuSans.ttf /usr/share/fonts/truetype/dejavu/DejaVuSans-Bold.ttf
    /usr/share/fonts/truetype/dejavu/DejaVuSerif.ttf /usr/share/fonts/truetype/dejavu/DejaVuSerif-Bold.ttf
    /usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf /usr/share/fonts/truetype/dejavu/DejaVuSansMono-Bold.ttf
    /usr/share/fonts/truetype/wqy/wqy-microhei.ttc CACHE STRING "The fonts that a page may fetch")
set(codecs ${STRATA_WEB_FOLDER}/codecs)
set(browser ${PROJECT_SOURCE_DIR}/infrastructure_layer/external/platform/browser)
set(draco ${PROJECT_SOURCE_DIR}/node_modules/draco3d/draco_decoder)
if(NOT EXISTS ${codecs}/libcodecs.a OR NOT EXISTS ${draco}.wasm)
    message(FATAL_ERROR "The codecs for WebAssembly are missing: run `./run web` once in ${PROJECT_SOURCE_DIR}")
endif()

include(${CMAKE_CURRENT_LIST_DIR}/WebCompiler.cmake)
add_library(strata_dependencies INTERFACE)
target_include_directories(strata_dependencies SYSTEM INTERFACE ${codecs}/include)
target_link_libraries(strata_dependencies INTERFACE ${codecs}/libcodecs.a)
set(STRATA_WITH_ASSIMP OFF)
set(STRATA_WITH_DRACO OFF) # No C++ shim: browser/draco_bridge.c takes its place.
target_compile_definitions(strata_dependencies INTERFACE STRATA_WITH_DRACO=1 XXH_INLINE_ALL STRATA_WITH_OPENEXR=0)
foreach(feature JPEG WEBP ZSTD STB MESHOPT ZIP ASSIMP TEXT)
    target_compile_definitions(strata_dependencies INTERFACE STRATA_WITH_${feature}=$<BOOL:${STRATA_WITH_${feature}}>)
endforeach()
include(${CMAKE_CURRENT_LIST_DIR}/Glad.cmake)

# Each of these has its counterpart in platform/browser.
set(STRATA_OTHER_PLATFORMS
    "/(desktop|linux|windows)/|/(font_catalogue|gl_owner|process/(workers|posix/process)|threading|scratch_file|shared_library|(png|jpeg|webp)_encoder)\\.c")
include(${CMAKE_CURRENT_LIST_DIR}/Layers.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/Bake.cmake)
set_target_properties(strata_layers PROPERTIES POSITION_INDEPENDENT_CODE OFF)

# A page pays for every byte, so all is built for size, but for the code that runs for each node or vertex.
set(optimised $<NOT:$<CONFIG:Debug>>)
target_compile_options(strata_layers PRIVATE $<${optimised}:-Oz>)
list(FILTER library_sources INCLUDE REGEX "/(structure|scene_graph|batch|pose|picking|geometry|json)/|/(node|transform|boundary)[a-z_]*\\.c")
set_source_files_properties(${library_sources} PROPERTIES COMPILE_OPTIONS $<${optimised}:-Os>)

# Each GL function that is linked brings its JavaScript, so only those that external/opengl calls are listed.
file(GLOB gl_callers ${PROJECT_SOURCE_DIR}/infrastructure_layer/external/opengl/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${gl_callers})
execute_process(COMMAND cat ${gl_callers} OUTPUT_VARIABLE gl_calls COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "(->|gl\\.)[A-Z][A-Za-z0-9_]*" gl_calls "${gl_calls}")
list(TRANSFORM gl_calls REPLACE "^(->|gl\\.)" "")
list(REMOVE_DUPLICATES gl_calls)
list(REMOVE_ITEM gl_calls MapBufferRange UnmapBuffer) # OpenGL ES has these, and WebGL does not.
file(READ ${EMSCRIPTEN_ROOT_PATH}/system/include/GLES3/gl3.h gles3)
foreach(call ${gl_calls})
    if(gles3 MATCHES " gl${call} \\(")
        string(APPEND webgl_functions "WEBGL_FUNCTION(${call})\n")
    endif()
endforeach()
file(CONFIGURE OUTPUT ${STRATA_GENERATED}/baked/webgl_functions.h CONTENT "${webgl_functions}")

# The studio would be half of a small program, so it is a file that only lit scenes fetch.
add_custom_command(OUTPUT ${STRATA_GENERATED}/baked/studio_layout.h ${STRATA_GENERATED}/studio.zlib VERBATIM
    DEPENDS ${STRATA_GENERATED}/baked/studio.h ${STRATA_GENERATED}/baked/brdf_lut.h tools/bake/pack_studio.py
    COMMAND python3 ${PROJECT_SOURCE_DIR}/tools/bake/pack_studio.py ${STRATA_GENERATED}/baked/studio.h
            ${STRATA_GENERATED}/baked/brdf_lut.h ${STRATA_GENERATED}/baked/studio_layout.h ${STRATA_GENERATED}/studio.zlib)
list(TRANSFORM fetched_shader_headers APPEND .txt OUTPUT_VARIABLE shader_texts)
add_custom_command(OUTPUT ${STRATA_GENERATED}/shaders.txt DEPENDS ${fetched_shader_headers} VERBATIM
    COMMAND ${CMAKE_COMMAND} -E cat ${shader_texts} > ${STRATA_GENERATED}/shaders.txt)
target_sources(strata_layers PRIVATE ${STRATA_GENERATED}/baked/studio_layout.h ${STRATA_GENERATED}/shaders.txt)

add_library(strata_web INTERFACE)
target_link_libraries(strata_web INTERFACE strata_layers)
target_link_options(strata_web INTERFACE $<${optimised}:-Oz>
    -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sALLOW_MEMORY_GROWTH
    -sMAXIMUM_MEMORY=2GB -sTOTAL_STACK=1MB -sABORTING_MALLOC=0 -sTEXTDECODER=2 -sGL_POOL_TEMP_BUFFERS=0 -sMALLOC=emmalloc
    -sJS_MATH -sFORCE_FILESYSTEM -sEXPORTED_RUNTIME_METHODS=FS
    --extern-pre-js=${browser}/page_canvas.js)
set_target_properties(strata_web PROPERTIES INTERFACE_LINK_DEPENDS ${browser}/page_canvas.js)

# Asyncify lets a blocking loop give the browser its turn, by unwinding the C stack and later winding it back. It rewrites each
# function that may be on the stack then, which is far fewer if the program promises STRATA_DIRECT_LOOP: see docs/web.md.
add_library(strata_web_program INTERFACE)
target_link_libraries(strata_web_program INTERFACE strata_web)
target_link_options(strata_web_program INTERFACE -sASYNCIFY -sASYNCIFY_IMPORTS=strata_page_wait -sASYNCIFY_STACK_SIZE=65536
    -sASYNCIFY_IGNORE_INDIRECT=$<BOOL:$<TARGET_PROPERTY:STRATA_DIRECT_LOOP>> -sEXIT_RUNTIME)
add_library(strata::strata ALIAS strata_web_program)
add_library(strata::web ALIAS strata_web)

# Draco's makers publish its decoder as a script, which one more line makes a module.
file(READ ${draco}_nodejs.js draco_script)
file(WRITE ${STRATA_GENERATED}/draco_decoder.js "${draco_script}\nexport default DracoDecoderModule;\n")

set_target_properties(strata_web_program PROPERTIES EXPORT_NAME strata)
set_target_properties(strata_web PROPERTIES EXPORT_NAME web)
export(TARGETS strata_web_program strata_web strata_layers strata_dependencies NAMESPACE strata:: FILE strata-targets.cmake)
set(support_files ${PROJECT_SOURCE_DIR}/api_layer/web/program.js ${STRATA_GENERATED}/studio.zlib ${STRATA_GENERATED}/shaders.txt
    ${STRATA_GENERATED}/draco_decoder.js ${draco}.wasm ${STRATA_WEB_FONTS})
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/strata-support.cmake @ONLY CONTENT [[
# Usage: strata_add_web_support(TARGET)
# Fills strata/, beside the program, with its launcher and what the library fetches when it needs it.
function(strata_add_web_support target)
    set(files "@support_files@")
    add_custom_target(${target}_support ALL VERBATIM
        COMMAND ${CMAKE_COMMAND} -E make_directory $<TARGET_FILE_DIR:${target}>/strata
        COMMAND ${CMAKE_COMMAND} -E copy_if_different ${files} $<TARGET_FILE_DIR:${target}>/strata)
    add_dependencies(${target}_support ${target})
endfunction()
]])
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/strata-config.cmake @ONLY CONTENT [[
include(${CMAKE_CURRENT_LIST_DIR}/strata-targets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/strata-support.cmake)
]])
include(${PROJECT_BINARY_DIR}/strata-support.cmake)

if(STRATA_BUILD_DEMOS)
    include(${CMAKE_CURRENT_LIST_DIR}/Site.cmake)
endif()
