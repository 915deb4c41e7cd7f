# rigscope_embed(TARGET FUNCTION files...) compiles files into TARGET without Qt, as
#     std::span<const rigscope::EmbeddedFile> rigscope::FUNCTION();
# The same file, run as a script, writes that function.
if(NOT CMAKE_SCRIPT_MODE_FILE)
    function(rigscope_embed target function)
        set(output "${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp")
        add_custom_command(OUTPUT "${output}"
            COMMAND ${CMAKE_COMMAND} -DFUNCTION=${function} "-DOUTPUT=${output}" "-DFILES=${ARGN}"
                    -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
            DEPENDS ${ARGN} "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
            VERBATIM)
        target_sources(${target} PRIVATE "${output}")
    endfunction()

    # The same for every file of a folder. The folder's own date tells when one is added; a glob that checks itself
    # would make every build, even with nothing to do, run a command.
    function(rigscope_embed_folder target function folder)
        file(GLOB files "${folder}/*")
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${folder}")
        rigscope_embed(${target} ${function} ${files})
    endfunction()
    return()
endif()

set(entries "")
foreach(path IN LISTS FILES)
    cmake_path(GET path FILENAME name)
    file(SIZE "${path}" size)
    file(READ "${path}" bytes HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
    string(APPEND entries "        {\"${name}\", {\"${bytes}\", ${size}}},\n")
endforeach()
file(WRITE "${OUTPUT}" "#include \"engine/core/embedded_file.h\"
namespace rigscope {
std::span<const EmbeddedFile> ${FUNCTION}() {
    static constexpr EmbeddedFile files[] = {
${entries}    };
    return files;
}
}
")
