# A user's project, in C alone. tools/check_package copies it, with the first demo, out of the checkout.
cmake_minimum_required(VERSION 3.21)
project(consumer C)

if(STRATA_URL)
    include(FetchContent)
    FetchContent_Declare(strata GIT_REPOSITORY ${STRATA_URL} GIT_TAG main)
    FetchContent_MakeAvailable(strata)
else()
    find_package(strata 1.0 REQUIRED)
endif()

add_executable(with_strata three_triangles.c)
target_link_libraries(with_strata PRIVATE strata::strata)

add_executable(with_static three_triangles.c)
target_link_libraries(with_static PRIVATE strata::strata_static)
