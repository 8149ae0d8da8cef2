# strata_shared and strata_static: the libraries, which show only strata_* symbols.
# strata_internal: the same code with every symbol in reach, for the tests of this repository.

# The layers are first joined into one object, so that link-time optimisation is paid for once, not by each program.
set(joined ${STRATA_GENERATED}/strata_joined.o)
set(join_options -r -nostdlib -Wl,--force-group-allocation)
set(joined_objects $<TARGET_OBJECTS:strata_layers>)
set(sealing --localize-hidden --wildcard --keep-global-symbol=strata_*)
if(WIN32)
    # Windows' objects have no hidden symbols, and C++ does not survive being joined, so Draco's shim stays apart.
    set(join_options -r -nostdlib -mcmodel=small -Wa,-muse-unaligned-vector-move
        -T ${CMAKE_CURRENT_LIST_DIR}/windows_join.ld)
    set(joined_objects $<FILTER:$<TARGET_OBJECTS:strata_layers>,EXCLUDE,cpp\\.obj$>)
    set(apart $<FILTER:$<TARGET_OBJECTS:strata_layers>,INCLUDE,cpp\\.obj$>)
    set(sealing --wildcard --keep-global-symbol=!strata_glad_* --keep-global-symbol=strata_*)
    target_compile_options(strata_layers PRIVATE -mcmodel=small)
endif()
set(STRATA_DROP_UNUSED LINKER:--gc-sections,--as-needed)
if(APPLE)
    set(STRATA_DROP_UNUSED LINKER:-dead_strip)
endif()
add_library(strata_internal INTERFACE)
if(STRATA_LTO AND NOT APPLE AND CMAKE_C_COMPILER_ID STREQUAL "GNU" AND CMAKE_BUILD_TYPE MATCHES "Rel")
    separate_arguments(user_flags UNIX_COMMAND "${CMAKE_C_FLAGS}")
    list(APPEND join_options ${user_flags} ${STRATA_CODE_OPTIONS} -fPIC -flto=auto -flinker-output=nolto-rel)
    target_compile_options(strata_layers PRIVATE $<$<COMPILE_LANGUAGE:C>:-flto>)
    add_library(strata_joined STATIC EXCLUDE_FROM_ALL ${joined} ${apart})
    set_target_properties(strata_joined PROPERTIES LINKER_LANGUAGE C)
    add_dependencies(strata_joined strata_sealing)
    target_link_libraries(strata_joined PRIVATE strata_dependencies)
    target_link_libraries(strata_internal INTERFACE strata_joined)
else()
    target_link_libraries(strata_internal INTERFACE strata_layers)
endif()
target_include_directories(strata_internal INTERFACE api_layer/include)
target_link_options(strata_internal INTERFACE ${STRATA_DROP_UNUSED})

# Hidden visibility does not hide anything in an archive. Made local, no name of ours can clash with a host's.
# That takes GNU's binutils, so on macOS the libraries are made of the objects as they are.
if(APPLE)
    set(sealed ${joined_objects})
    add_custom_target(strata_sealing DEPENDS strata_layers)
else()
    set(sealed ${STRATA_GENERATED}/strata.o)
    add_custom_command(OUTPUT ${joined} ${sealed} DEPENDS strata_layers COMMAND_EXPAND_LISTS VERBATIM
        COMMENT "Joining the layers"
        COMMAND ${CMAKE_C_COMPILER} ${join_options} -o ${joined} ${joined_objects}
        COMMAND ${CMAKE_OBJCOPY} ${sealing} ${joined} ${sealed})
    add_custom_target(strata_sealing DEPENDS ${sealed})
endif()

foreach(kind static shared)
    string(TOUPPER ${kind} type)
    add_library(strata_${kind} ${type} ${sealed} ${apart})
    add_dependencies(strata_${kind} strata_sealing)
    set_target_properties(strata_${kind} PROPERTIES
        OUTPUT_NAME strata LINKER_LANGUAGE C EXCLUDE_FROM_ALL $<NOT:$<BOOL:${STRATA_INSTALL}>>
        ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
    target_include_directories(strata_${kind} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/api_layer/include>)
    target_link_libraries(strata_${kind} PRIVATE $<BUILD_INTERFACE:strata_dependencies>)
endforeach()
foreach(library ${STRATA_LINKED_LIBRARIES})
    target_link_libraries(strata_static INTERFACE $<INSTALL_INTERFACE:${library}>)
endforeach()
set_target_properties(strata_shared PROPERTIES
    VERSION ${STRATA_SOVERSION}.${PROJECT_VERSION_MINOR}.${PROJECT_VERSION_PATCH} SOVERSION ${STRATA_SOVERSION} EXPORT_NAME strata)
target_link_options(strata_shared PRIVATE ${STRATA_DROP_UNUSED})
if(NOT APPLE)
    target_link_options(strata_shared PRIVATE LINKER:--version-script=${CMAKE_CURRENT_LIST_DIR}/exports.map)
endif()
if(WIN32)
    set_target_properties(strata_shared PROPERTIES PREFIX "")
    target_link_options(strata_shared PRIVATE LINKER:--export-all-symbols)
endif()

# Inside another project, strata::strata follows that project's choice.
add_library(strata::strata_static ALIAS strata_static)
if(BUILD_SHARED_LIBS)
    add_library(strata::strata ALIAS strata_shared)
else()
    add_library(strata::strata ALIAS strata_static)
endif()
