# Compiles a file into a target, as the string `name`.
function(embed target name file)
  cmake_path(ABSOLUTE_PATH file BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${name}.c)
  file(CONFIGURE OUTPUT ${source} CONTENT "const char ${name}[] = {\n#embed \"${file}\"\n, 0};\n")
  set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS ${file})
  target_sources(${target} PRIVATE ${source})
endfunction()

# The same for an OpenCL entry point, with all that it includes.
function(embed_kernels target name entry)
  file(GLOB_RECURSE kernels CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/kernels/*)
  set(flat ${CMAKE_CURRENT_BINARY_DIR}/${name}.cl)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/flatten.cmake)
  add_custom_command(
    OUTPUT ${flat}
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DENTRY=${entry} -DOUTPUT=${flat} -P ${script}
    DEPENDS ${kernels} ${script}
    VERBATIM)
  embed(${target} ${name} ${flat})
endfunction()
