# What Dependencies.cmake gives, for Windows: the outside libraries are those that tools/build_windows has built.
set(STRATA_WINDOWS_FOLDER ${PROJECT_SOURCE_DIR}/build-windows CACHE PATH "Holds the codecs for Windows, and their sources")
set(codecs ${STRATA_WINDOWS_FOLDER}/codecs)
if(NOT EXISTS ${codecs}/libcodecs.a)
    message(FATAL_ERROR "The codecs for Windows are missing: run `./run windows` once in ${PROJECT_SOURCE_DIR}")
endif()
enable_language(CXX RC)
set(STRATA_WITH_ASSIMP OFF)
set(STRATA_WITH_OPENEXR OFF)

set(STRATA_LINKED_LIBRARIES stdc++ pthread opengl32 gdi32 dwrite)
set(STRATA_SYSTEM_NOTICES libcglm-dev libxxhash-dev libstb-dev mingw-w64-common gcc-mingw-w64-base)
add_library(strata_modules INTERFACE)
target_include_directories(strata_modules SYSTEM INTERFACE ${codecs}/include)
target_compile_definitions(strata_modules INTERFACE WIN32_LEAN_AND_MEAN NOMINMAX _WIN32_WINNT=0x0A00)
target_link_libraries(strata_modules INTERFACE ${codecs}/libcodecs.a ${STRATA_LINKED_LIBRARIES})
list(PREPEND STRATA_LINKED_LIBRARIES strata_codecs)

add_library(strata_dependencies INTERFACE)
target_link_libraries(strata_dependencies INTERFACE strata_modules)
target_compile_definitions(strata_dependencies INTERFACE XXH_INLINE_ALL SPNG_STATIC XML_STATIC FRIBIDI_LIB_STATIC)
foreach(feature ${STRATA_FEATURES})
    target_compile_definitions(strata_dependencies INTERFACE STRATA_WITH_${feature}=$<BOOL:${STRATA_WITH_${feature}}>)
endforeach()
include(${CMAKE_CURRENT_LIST_DIR}/Glad.cmake)

add_library(strata_check INTERFACE)
target_link_libraries(strata_check INTERFACE ${codecs}/libcheck.a)

# MinGW's isfinite and its kin narrow their argument in a branch that is not taken.
list(APPEND STRATA_WARNINGS -Wno-float-conversion)
# gcc cannot align the stack to 32 bytes on Windows, yet spills AVX registers as if it had.
add_compile_options($<$<COMPILE_LANGUAGE:C>:-Wa,-muse-unaligned-vector-move>)
# Nothing needs a DLL of MinGW's, and the stack is as large as on Linux.
add_link_options(-static LINKER:--stack,8388608)
# CMake would name libgcc's DLL for a library that holds C++, which is Draco's shim, and is linked as C.
list(REMOVE_ITEM CMAKE_CXX_IMPLICIT_LINK_LIBRARIES gcc_s)

add_library(strata_manifest OBJECT packaging/windows/strata.rc)
target_include_directories(strata_manifest PRIVATE packaging/windows)
