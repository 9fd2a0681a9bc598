# scripts/packages.txt names the Debian package of each.

find_package(Boost 1.81 REQUIRED CONFIG)
find_package(fmt 9 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(TBB 2021 REQUIRED)
find_package(CLI11 2.1 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(Clp REQUIRED IMPORTED_TARGET GLOBAL clp)
pkg_check_modules(Zstd REQUIRED IMPORTED_TARGET GLOBAL libzstd)
pkg_check_modules(XxHash REQUIRED IMPORTED_TARGET GLOBAL libxxhash)
if(SOLVE_WITH_MPI)
  pkg_check_modules(OpenMpi IMPORTED_TARGET GLOBAL ompi-c)
endif()
