# cmake -DSOURCE=x.glsl -DHEADER=x.h -P EmbedGlsl.cmake
# Writes bytes, since ISO C promises string literals of only 4095 characters.
get_filename_component(stem ${SOURCE} NAME_WE)
file(READ ${SOURCE} bytes HEX)
string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${bytes}")
file(WRITE ${HEADER} "#pragma once\nstatic const char glsl_${stem}[] = {${bytes}0};\n")
