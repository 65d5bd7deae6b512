// Packages from before 2020 hold Python 2 under plain .py names.
#pragma once

#include "model/source.hpp"

namespace harness::inline problem {

// The file or folder, set to Python 2 if its text can mean nothing else.
Source with_python_version(Source source);

}  // namespace harness::inline problem
