// Landlock rule sets: which files a program may read and write.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <list>
#include <vector>

#include "keeper/wire.hpp"
#include "os/fd.hpp"

namespace harness::inline keeper {

struct RuleSet {
    wire::Paths paths;
    std::vector<ino_t> inodes;  // rules bind to files, so a replaced file needs a new set
    Fd fd;                      // none where there is no Landlock
    std::uint64_t serial = 0;
};

class FileRules {
public:
    // Made once, and reused while the paths name the same files. Valid until the next call.
    const RuleSet& rules_for(const wire::Paths& paths);

private:
    std::list<RuleSet> recent_;
    std::uint64_t made_ = 0;
};

}  // namespace harness::inline keeper
