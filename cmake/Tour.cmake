# The suite `tour`: the feature that docs/tour.md adds, built from that page. Its objects take the place of the
# library's own, which link-time optimisation does not allow, and it is left out once a reader has added the feature.
file(STRINGS docs/tour.md tour_files REGEX "^--- ")
list(TRANSFORM tour_files REPLACE "^--- " "")
list(REMOVE_DUPLICATES tour_files)
file(STRINGS infrastructure_layer/data/clear_color_po.h tour_is_applied REGEX flash)
if(TARGET strata_joined OR tour_is_applied)
    return()
endif()

set(tour ${STRATA_GENERATED}/tour)
list(TRANSFORM tour_files PREPEND ${tour}/ OUTPUT_VARIABLE tour_copies)
list(FILTER tour_files EXCLUDE REGEX "^tests/")
add_custom_command(OUTPUT ${tour_copies} DEPENDS docs/tour.md tools/apply_tour ${tour_files} VERBATIM
    COMMAND ${STRATA_PYTHON} ${PROJECT_SOURCE_DIR}/tools/apply_tour ${tour})
strata_add_suite(tour ${tour_copies} infrastructure_layer/data/store.c)
target_include_directories(test_tour BEFORE PRIVATE ${tour} ${tour}/api_layer/include)
