// Text files as Windows editors and shells save them.
#pragma once

#include <string>

namespace harness {

// Drops a BOM, and converts from UTF-16 if that is what the BOM says. Other bytes, and UTF-16
// that is not valid, come back as they are.
std::string as_utf8(std::string bytes);

}  // namespace harness
