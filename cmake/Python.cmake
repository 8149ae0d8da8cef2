# strata_python: the Python package, laid out in python/strata as a wheel holds it.
set(python_source ${PROJECT_SOURCE_DIR}/api_layer/python)
set(python_package ${PROJECT_BINARY_DIR}/python/strata)
file(GLOB python_modules CONFIGURE_DEPENDS ${python_source}/strata/*.py ${python_source}/strata/py.typed)
file(GLOB public_headers api_layer/include/strata/*.h)

add_custom_command(OUTPUT ${python_package}/raw.py VERBATIM
    DEPENDS ${python_modules} ${public_headers} strata_shared strata_cli
        ${python_source}/tools/c_headers.py ${python_source}/tools/generate_bindings.py
    COMMENT "Laying out the Python package"
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${python_package}
    COMMAND ${CMAKE_COMMAND} -E make_directory ${python_package}
    COMMAND ${CMAKE_COMMAND} -E copy ${python_modules} $<TARGET_FILE:strata_cli> ${python_package}
    COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:strata_shared> ${python_package}/libstrata.so
    COMMAND ${STRATA_PYTHON} -B ${python_source}/tools/generate_bindings.py ${PROJECT_SOURCE_DIR}/api_layer/include/strata
        ${python_package})
add_custom_target(strata_python ALL DEPENDS ${python_package}/raw.py)
