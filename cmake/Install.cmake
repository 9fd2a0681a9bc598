# What `cmake --install` puts where. docs/installation.md lists it.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/solve)
set(module_dir ${CMAKE_INSTALL_LIBDIR}/solve)
set(header_dir ${CMAKE_INSTALL_INCLUDEDIR}/solve)

set_target_properties(solve_engine PROPERTIES EXPORT_NAME engine)
set_target_properties(solve_cli PROPERTIES EXPORT_NAME cli)
install(TARGETS solve_engine solve_cli EXPORT solveTargets
        ARCHIVE COMPONENT library INCLUDES DESTINATION ${header_dir})
install(TARGETS solve_http DESTINATION ${module_dir} COMPONENT program)
target_link_options(solve_cli INTERFACE
  "$<INSTALL_INTERFACE:-Wl$<COMMA>-rpath$<COMMA>$<INSTALL_PREFIX>/${module_dir}>")
# Only the headers that writing a game, registering it and asking about it take.
install(DIRECTORY solver DESTINATION ${header_dir} COMPONENT library FILES_MATCHING PATTERN *.hpp
        REGEX "/solver/(conformance|matrix)$" EXCLUDE)
foreach(header program register_game cli/game_entry cli/action input/arguments
               input/list_notation format/json_fwd)
  cmake_path(GET header PARENT_PATH folder)
  install(FILES tools/${header}.hpp DESTINATION ${header_dir}/tools/${folder} COMPONENT library)
endforeach()
install(EXPORT solveTargets NAMESPACE solve:: DESTINATION ${package_dir} COMPONENT library)
configure_package_config_file(cmake/solveConfig.cmake.in solveConfig.cmake
                              INSTALL_DESTINATION ${package_dir})
write_basic_package_version_file(solveConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/solveConfig.cmake ${PROJECT_BINARY_DIR}/solveConfigVersion.cmake
        DESTINATION ${package_dir} COMPONENT library)

if(NOT SOLVE_BUILD_PROGRAM)
  return()
endif()

file(RELATIVE_PATH to_module ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/solve)
set_target_properties(solve PROPERTIES INSTALL_RPATH "$ORIGIN/${to_module}")
install(TARGETS solve COMPONENT program)
install(DIRECTORY schemas DESTINATION ${CMAKE_INSTALL_DATADIR}/solve COMPONENT program)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright COMPONENT program)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT program)
# The manual links to all of these.
install(DIRECTORY docs examples schemas stubs tables DESTINATION ${CMAKE_INSTALL_DOCDIR}
        COMPONENT program PATTERN build* EXCLUDE)
install(PROGRAMS scripts/check_proof.py DESTINATION ${CMAKE_INSTALL_DOCDIR}/scripts COMPONENT program)
# Debian's tools look for the changelog under this name.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS CHANGELOG.md)
file(ARCHIVE_CREATE OUTPUT ${PROJECT_BINARY_DIR}/changelog.gz
     PATHS ${PROJECT_SOURCE_DIR}/CHANGELOG.md FORMAT raw COMPRESSION GZip COMPRESSION_LEVEL 9)
install(FILES ${PROJECT_BINARY_DIR}/changelog.gz DESTINATION ${CMAKE_INSTALL_DOCDIR}
        COMPONENT program)

# Installs what the program writes when it is run with the further arguments.
function(solve_install_output file destination)
  set(path ${PROJECT_BINARY_DIR}/documents/${file})
  add_custom_command(OUTPUT ${path} COMMAND solve ${ARGN} -o ${path} DEPENDS solve VERBATIM)
  target_sources(solve_documents PRIVATE ${path})
  install(FILES ${path} DESTINATION ${destination} COMPONENT program)
endfunction()

if(NOT CMAKE_CROSSCOMPILING)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/documents)
  add_custom_target(solve_documents ALL)
  solve_install_output(solve.1 ${CMAKE_INSTALL_MANDIR}/man1 manual)
  solve_install_output(solve ${CMAKE_INSTALL_DATADIR}/bash-completion/completions completion bash)
  solve_install_output(_solve ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions completion zsh)
  solve_install_output(solve.fish ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d
                       completion fish)
endif()
