add_executable(rigscope-benchmarks main.cpp)
target_link_libraries(rigscope-benchmarks PRIVATE rigscope::test_support)
target_precompile_headers(rigscope-benchmarks REUSE_FROM test_pch)
