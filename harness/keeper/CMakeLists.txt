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

# Building spar alone must still give a spar that works.
cmake_language(DEFER DIRECTORY ${PROJECT_SOURCE_DIR} CALL add_dependencies spar spar-keeper)
