# `cpack` in the build folder writes a .deb and a tarball of all that is installed.

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_VENDOR "the solve authors")
set(CPACK_PACKAGE_CONTACT "the solve authors" CACHE STRING "The packages' maintainer")
set(CPACK_PACKAGE_DESCRIPTION
"Proves who wins a board game, how fast, and how much room there is for error.
It also plays, writes reports as web pages, and checks a designer's claims.
The engine comes as a CMake package, for games of your own.")
set(CPACK_PACKAGE_FILE_NAME solve-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_IGNORE_FILES /[.]git ${PROJECT_SOURCE_DIR}/build)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
# What the program needs is read from the program. What a game of your own needs is suggested.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Game files are compiled with cc and ld.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "gcc, binutils")
set(suggested cmake g++ pkg-config libboost1.81-dev libfmt-dev nlohmann-json3-dev libtbb-dev
              coinor-libclp-dev libzstd-dev libxxhash-dev libcsv-dev libicu-dev)
if(SOLVE_WITH_MPI AND OpenMpi_FOUND)
  list(APPEND suggested libopenmpi-dev openmpi-bin)
endif()
list(JOIN suggested ", " CPACK_DEBIAN_PACKAGE_SUGGESTS)

include(CPack)
