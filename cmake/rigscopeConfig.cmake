include("${CMAKE_CURRENT_LIST_DIR}/EngineDependencies.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/rigscopeTargets.cmake")
