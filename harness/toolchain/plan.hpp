// One build, worked out in full before anything runs: what goes in, and so the cache key.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "toolchain/build.hpp"
#include "toolchain/bundle.hpp"
#include "toolchain/cache.hpp"
#include "toolchain/flags.hpp"
#include "toolchain/installed.hpp"

namespace harness::inline toolchain {

struct BuildPlan {
    BuildJob job;
    Layout layout;
    BuildFlags flags;
    Bundle bundle;
    std::string command = "compile";         // the language's key that builds it
    std::shared_ptr<const BuildPlan> hooks;  // keeper/runtime's, to be linked in
    Hasher key;

    const Language& language() const;  // one with no keys, for scripts
    bool confined() const { return job.options.sandbox && !job.source.package_root.empty(); }
};

// For sources and scripts. Throws Error if the toolchain is not installed.
BuildPlan plan_build(const BuildJob& job, Layout layout);

Hasher key_of(const BuildPlan& plan);

// The language and the exact tools, as part of a key.
void add_toolchain(Hasher& key, const Language& language);

// A whole word `{name}` becomes all of that list; inside a word, its first item.
using Placeholders = std::map<std::string, Words>;
Words expanded(const Words& words, const Placeholders& values);
Placeholders placeholders_for(const BuildPlan& plan, const CacheEntry& entry);

}  // namespace harness::inline toolchain
