rigscope_pch(engine_pch)
rigscope_pch(json_pch HEADERS <nlohmann/json.hpp>)

# Each folder is a library, and uses only those before it.
foreach(folder IN ITEMS core anim model io inspect crowd scene render)
    add_subdirectory(${folder})
endforeach()
