// Which containment this kernel gives.
#pragma once

#include <string>
#include <vector>

namespace harness::inline process {

struct ContainmentFeature {
    std::string name;  // what it guards: "files", "network"...
    bool available = false;
    std::string detail;  // how it is enforced, or why it is not
    std::string remedy;
};

// Probed once, and quick enough for every command.
const std::vector<ContainmentFeature>& containment_features();

}  // namespace harness::inline process
