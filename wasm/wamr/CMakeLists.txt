# The WAMR host. build.sh fetches the runtime's source and runs this.

cmake_minimum_required(VERSION 3.19)
project(twiddle-wamr C CXX)
set(CMAKE_BUILD_TYPE Release)
set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_FLAGS_RELEASE "-O1 -DNDEBUG")
get_filename_component(ROOT ../.. ABSOLUTE)

find_library(ASMJIT asmjit)
include(CMakeDependentOption)
cmake_dependent_option(TWIDDLE_JIT "Use WAMR's fast JIT" ON "ASMJIT;CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64" OFF)

# The module has no imports, and uses no SIMD.
foreach(feature AOT LIBC_BUILTIN LIBC_WASI SIMD)
  set(WAMR_BUILD_${feature} 0)
endforeach()
if(TWIDDLE_JIT)
  set(WAMR_BUILD_FAST_JIT 1)
  # engine.cpp says why.
  add_link_options(LINKER:--wrap=os_thread_create)
  # With its default of 64 entries, the classic interpreter keeps searching the code for the ends of blocks.
  add_compile_definitions(BLOCK_ADDR_CACHE_SIZE=1024)
  # An empty project in the place of asmjit's makes WAMR use the installed library, and not clone it.
  set(FETCHCONTENT_SOURCE_DIR_ASMJIT ${CMAKE_BINARY_DIR}/no-asmjit)
  file(WRITE ${FETCHCONTENT_SOURCE_DIR_ASMJIT}/CMakeLists.txt "")
endif()
add_subdirectory(${WAMR_SOURCE} runtime EXCLUDE_FROM_ALL)

add_executable(twiddle-wamr arguments.cpp board_choice.cpp call.cpp elf_file.cpp engine.cpp exec.cpp files.cpp
               machine.cpp main.cpp options.cpp program.cpp text.cpp)
# One translation unit reads the standard headers once, which is most of the work.
set_target_properties(twiddle-wamr PROPERTIES CXX_STANDARD 20 UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(twiddle-wamr PRIVATE ${ROOT})
target_compile_options(twiddle-wamr PRIVATE -Wall -Wextra)
target_link_libraries(twiddle-wamr PRIVATE vmlib embedded-module $<$<BOOL:${TWIDDLE_JIT}>:${ASMJIT}>)

# Apart from the rest, so that a new emulator costs only a link.
set(MODULE ${ROOT}/wasm/prebuilt/emulator.wasm)
add_library(embedded-module OBJECT module.cpp)
set_source_files_properties(module.cpp PROPERTIES COMPILE_DEFINITIONS MODULE_PATH="${MODULE}" OBJECT_DEPENDS ${MODULE})
