# llama.cpp's own CPU backends, as libraries. build.rs sets LLAMA_SOURCE and BACKENDS.
cmake_minimum_required(VERSION 3.14)
project(backends C CXX)

set(BUILD_SHARED_LIBS ON CACHE BOOL "")
set(GGML_BACKEND_DL ON CACHE BOOL "")
set(GGML_CPU_ALL_VARIANTS ON CACHE BOOL "")
set(GGML_NATIVE OFF CACHE BOOL "")
set(GGML_CCACHE OFF CACHE BOOL "")
# OpenMP's threads go to sleep when they have waited long. ggml's own spin for ever.
set(GGML_OPENMP ON CACHE BOOL "")

# Each backend finds libggml-base.so beside itself.
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)
set(CMAKE_PLATFORM_NO_VERSIONED_SONAME ON)
add_link_options(-s)

add_subdirectory("${LLAMA_SOURCE}" llama)

foreach(backend IN LISTS BACKENDS)
  target_sources(${backend} PRIVATE prefetch.c)
  foreach(kind q4_K q5_K q6_K)
    target_link_options(${backend} PRIVATE LINKER:--wrap=ggml_vec_dot_${kind}_q8_K)
  endforeach()
endforeach()
