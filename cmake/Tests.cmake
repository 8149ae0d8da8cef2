# One Check suite per folder of tests/. Each STEM_test.c in it defines STEM_tests(TCase *) and becomes a test case.
# Each test_STEM.py is a unittest module, which drives a program from outside; but tests/python/ is for pytest.
if(NOT TARGET strata_check)
    pkg_check_modules(STRATA_CHECK IMPORTED_TARGET check)
    if(NOT STRATA_CHECK_FOUND)
        message(STATUS "The tests are left out, since Check is not installed")
        return()
    endif()
    add_library(strata_check ALIAS PkgConfig::STRATA_CHECK)
endif()
enable_testing()

# Tests find the programs and the source's fixtures through these.
set(test_environment STRATA=${PROJECT_BINARY_DIR}/bin/strata STRATA_BIN=${PROJECT_BINARY_DIR}/bin
    STRATA_SOURCE=${PROJECT_SOURCE_DIR} PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/system/cli PYTHONDONTWRITEBYTECODE=1)

strata_find_sources(support_sources tests/support/*.c)
add_library(strata_test_support STATIC ${support_sources})
target_include_directories(strata_test_support PUBLIC ${PROJECT_SOURCE_DIR} ${STRATA_GENERATED})
target_compile_definitions(strata_test_support PUBLIC _GNU_SOURCE SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
target_compile_options(strata_test_support PUBLIC -Wall -Wextra $<$<NOT:$<BOOL:${WIN32}>>:-ffunction-sections> $<$<CONFIG:Release>:-O1>)
target_link_libraries(strata_test_support PUBLIC strata_internal strata_dependencies strata_check)

if(WIN32)
    target_link_options(strata_test_support PUBLIC LINKER:--wrap=_tcase_add_test,--undefined=__wrap__tcase_add_test)
    target_sources(strata_test_support INTERFACE $<TARGET_OBJECTS:strata_manifest>)
    # A test may stand in for a function of GLFW, which is no shared library here.
    target_link_options(strata_test_support PUBLIC LINKER:--allow-multiple-definition)
    target_compile_options(strata_test_support PUBLIC -include ${PROJECT_SOURCE_DIR}/tests/support/windows/posix_calls.h)
    set_target_properties(strata_test_support PROPERTIES EXCLUDE_FROM_ALL ON)
    add_custom_target(suites) # The zip does not wait for them.
    configure_file(tests/system/cli/windows/strata.in bin/strata @ONLY)
else()
    pkg_check_modules(STRATA_EGL REQUIRED IMPORTED_TARGET egl) # The tests play a host with it.
    target_link_libraries(strata_test_support PUBLIC PkgConfig::STRATA_EGL)
    add_library(gl_spy MODULE tests/support/gl_spy.c tests/support/posix/gl_interposer.c tests/support/webgl_rules.c)
    target_include_directories(gl_spy PRIVATE ${PROJECT_SOURCE_DIR} api_layer/include)
    target_compile_definitions(gl_spy PRIVATE _GNU_SOURCE)
    target_link_libraries(gl_spy PRIVATE strata_dependencies PkgConfig::STRATA_EGL)
    list(APPEND test_environment STRATA_GL_SPY=${PROJECT_BINARY_DIR}/libgl_spy.so)
endif()

# Usage: strata_add_suite(NAME SOURCE...)
function(strata_add_suite suite)
    set(declarations "")
    set(cases "")
    foreach(source ${ARGN})
        if(source MATCHES "([^/]*)_test\\.c$")
            string(APPEND declarations "void ${CMAKE_MATCH_1}_tests(TCase *tests);\n")
            string(APPEND cases "{\"${CMAKE_MATCH_1}\", ${CMAKE_MATCH_1}_tests}, ")
        endif()
    endforeach()
    configure_file(tests/support/suite_main.c.in ${STRATA_GENERATED}/tests/${suite}_main.c @ONLY)
    add_executable(test_${suite} ${ARGN} ${STRATA_GENERATED}/tests/${suite}_main.c)
    set_target_properties(test_${suite} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    target_link_libraries(test_${suite} PRIVATE strata_test_support)
    add_test(NAME ${suite} COMMAND test_${suite})
    set_tests_properties(${suite} PROPERTIES ENVIRONMENT "${test_environment}" LABELS suite)
    if(WIN32)
        set_target_properties(test_${suite} PROPERTIES EXCLUDE_FROM_ALL ON)
        add_dependencies(suites test_${suite})
    endif()
endfunction()

strata_find_sources(test_files tests/*_test.c)
list(TRANSFORM test_files REPLACE "(/posix|/windows)?/[^/]*$" "" OUTPUT_VARIABLE suite_folders)
list(REMOVE_DUPLICATES suite_folders)
foreach(folder ${suite_folders})
    get_filename_component(suite ${folder} NAME)
    # Two subdomains have contexts of these names.
    if(folder MATCHES "/gl/(overlay|splat)$")
        set(suite gl_${suite})
    endif()
    strata_find_sources(sources ${folder}/*.c)
    strata_add_suite(${suite} ${sources})
endforeach()

if(TARGET strata_python)
    add_test(NAME python COMMAND ${STRATA_PYTHON} -m pytest --quiet WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(python PROPERTIES ENVIRONMENT "PYTHONPATH=${PROJECT_BINARY_DIR}/python;PYTHONDONTWRITEBYTECODE=1")
endif()

file(GLOB public_headers api_layer/include/strata/*.h)
set(misuse ${PROJECT_SOURCE_DIR}/tests/system/robustness)
add_custom_command(OUTPUT ${STRATA_GENERATED}/tests/misuses.c VERBATIM
    DEPENDS ${misuse}/write_misuse.py ${misuse}/optional.txt ${public_headers}
    COMMAND ${STRATA_PYTHON} ${misuse}/write_misuse.py ${STRATA_GENERATED}/tests/misuses.c)
target_sources(test_robustness PRIVATE ${STRATA_GENERATED}/tests/misuses.c)
set_source_files_properties(${STRATA_GENERATED}/tests/misuses.c PROPERTIES COMPILE_OPTIONS -O0)

strata_find_sources(test_modules tests/test_*.py)
list(FILTER test_modules EXCLUDE REGEX "/tests/python/[^/]*$")
if(WIN32)
    list(FILTER test_modules INCLUDE REGEX "/windows/test_[^/]*$")
endif()
foreach(module ${test_modules})
    string(REGEX MATCH "^(.*/([^/]*))/(test_([^/]*))\\.py$" parts ${module})
    set(name ${CMAKE_MATCH_2}.${CMAKE_MATCH_4})
    add_test(NAME ${name} COMMAND ${STRATA_PYTHON} -m unittest ${CMAKE_MATCH_3} WORKING_DIRECTORY ${CMAKE_MATCH_1})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "${test_environment}" LABELS ${CMAKE_MATCH_2})
    if(WIN32)
        set_tests_properties(${name} PROPERTIES RUN_SERIAL ON) # Wine has one display, with one keyboard.
    endif()
endforeach()

if(CMAKE_CROSSCOMPILING)
    return()
endif()

include(cmake/Tour.cmake)

# tools/check_package builds this against the installed library. Here it is only listed, for clang-tidy.
add_library(host_with_glad OBJECT EXCLUDE_FROM_ALL tests/package/host_with_glad.c)
target_link_libraries(host_with_glad PRIVATE strata_test_support)

# The files that macOS gets in place of Linux's are compiled too, so that they stay sound and clang-tidy knows them.
file(GLOB stand_ins RELATIVE ${PROJECT_SOURCE_DIR} CONFIGURE_DEPENDS api_layer/cli/system/linux/*.c
    infrastructure_layer/external/*/linux/*.c infrastructure_layer/external/platform/desktop/glfw/*.c)
list(TRANSFORM stand_ins REPLACE /linux/ /posix/)
add_library(strata_stand_ins OBJECT ${stand_ins})
target_include_directories(strata_stand_ins PRIVATE ${PROJECT_SOURCE_DIR} api_layer/include)
target_compile_definitions(strata_stand_ins PRIVATE _GNU_SOURCE)
target_compile_options(strata_stand_ins PRIVATE ${STRATA_WARNINGS})
target_link_libraries(strata_stand_ins PRIVATE strata_dependencies)

# For tests/system/growth/test_growth.py, which is skipped without it.
find_path(STRATA_VALGRIND_HEADERS valgrind/callgrind.h)
if(STRATA_VALGRIND_HEADERS)
    file(GLOB growth_sources CONFIGURE_DEPENDS tests/system/growth/*.c)
    add_executable(count_growth ${growth_sources})
    set_target_properties(count_growth PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    target_include_directories(count_growth PRIVATE ${PROJECT_SOURCE_DIR})
    target_link_libraries(count_growth PRIVATE strata_static)
endif()

# For tools/check_conversion, which looks for it beside the command.
strata_add_program(save_scene strata_static tools/save_scene.c)

# Each tests/fuzz/STEM_fuzzer.c is a libFuzzer target, linked with the other C files of that folder.
if(STRATA_FUZZ)
    target_compile_options(strata_layers PRIVATE -fsanitize=fuzzer-no-link)
    file(GLOB fuzzers CONFIGURE_DEPENDS tests/fuzz/*_fuzzer.c)
    file(GLOB fuzz_support CONFIGURE_DEPENDS tests/fuzz/*.c)
    list(FILTER fuzz_support EXCLUDE REGEX "_(fuzzer|test)\\.c$")
    foreach(fuzzer ${fuzzers})
        get_filename_component(stem ${fuzzer} NAME_WE)
        add_executable(${stem} ${fuzzer} ${fuzz_support})
        set_target_properties(${stem} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/fuzz)
        target_compile_options(${stem} PRIVATE -fsanitize=fuzzer)
        target_link_options(${stem} PRIVATE -fsanitize=fuzzer)
        target_link_libraries(${stem} PRIVATE strata_test_support)
    endforeach()
endif()
