# What Strata takes from conda-forge, on a Linux with no apt. docs/platforms.md gives the commands.
name: strata
channels: [conda-forge]
dependencies:
  # To build
  - c-compiler
  - cxx-compiler
  - cmake
  - make
  - ninja
  - pkg-config
  - python
  # For tools/complete_conda, which adds cglm, libspng and glad
  - jinja2
  - meson
  - pip
  - setuptools
  # Windows and drawing. Mesa is for a computer that has no driver of its own.
  - glfw
  - libegl-devel
  - mesalib
  # Formats
  - assimp
  - draco
  - expat
  - libjpeg-turbo
  - libwebp
  - libzip
  - meshoptimizer
  - openexr
  - xxhash
  - yajl
  - zlib
  - zstd
  # Text
  - font-ttf-dejavu
  - fontconfig
  - freetype
  - fribidi
  - glib # whose headers HarfBuzz names
  - harfbuzz
  # To test
  - binutils
  - check
  - numpy
  - parallel
  - pillow
  - pytest
  - python-xlib
variables:
  # There is no package of stb, so TGA and BMP are refused, with that reason. The policy is for backslashes in assimp.pc.
  STRATA_CMAKE_OPTIONS: -DSTRATA_WITH_STB=OFF -DSTRATA_PYTHON:STRING=python3 -DCMAKE_POLICY_DEFAULT_CMP0219=NEW
