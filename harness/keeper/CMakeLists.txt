# The keeper's memory is the floor of every measurement, and its start is part of every command.
# So it has its own unsanitized copy of the little that it needs from os/, and links statically
# where the machine has static libraries.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(spar-keeper ${sources} ../os/fd.cpp ../os/files.cpp ../os/folders.cpp)
target_include_directories(spar-keeper PRIVATE ..)
target_compile_options(spar-keeper PRIVATE -fno-sanitize=all -ffunction-sections)
target_link_options(spar-keeper PRIVATE -fno-sanitize=all -Wl,--gc-sections)

include(CheckLinkerFlag)
check_linker_flag(CXX -static SPAR_CAN_LINK_STATICALLY)
if(SPAR_CAN_LINK_STATICALLY)
    target_link_options(spar-keeper PRIVATE -static)
endif()

add_library(spar-shortcut MODULE preload/shortcut_library.c)
set_source_files_properties(preload/shortcut_library.c PROPERTIES LANGUAGE CXX)
set_target_properties(spar-shortcut PROPERTIES
    PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} CXX_VISIBILITY_PRESET hidden
    UNITY_BUILD OFF)  # so that the linter reads it as the C that it is
target_compile_options(spar-shortcut PRIVATE -fno-sanitize=all -fno-exceptions)
target_link_options(spar-shortcut PRIVATE -fno-sanitize=all -Wl,--as-needed,-z,now,-Bsymbolic)

# Building spar alone must still give a spar that works.
cmake_language(DEFER DIRECTORY ${PROJECT_SOURCE_DIR}
    CALL add_dependencies spar spar-keeper spar-shortcut)
