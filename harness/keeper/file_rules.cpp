#include "keeper/file_rules.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <string>

#include "keeper/folder_entries.hpp"
#include "keeper/landlock.hpp"

namespace harness::inline keeper {
namespace {

constexpr std::size_t rule_sets_kept = 8;

constexpr std::array system_folders = {
    "/usr",           "/bin",          "/sbin", "/lib",       "/lib32",
    "/lib64",         "/etc",          "/proc", "/nix/store", "/sys/devices/system",
    "/sys/kernel/mm", "/sys/fs/cgroup"};
constexpr std::array harmless_devices = {"/dev/null", "/dev/zero", "/dev/full", "/dev/random",
                                         "/dev/urandom"};

// Empty if there is no such file.
std::string real_path(const std::string& path) {
    std::error_code missing;
    return std::filesystem::canonical(path, missing);
}

class RuleBuilder {
public:
    explicit RuleBuilder(const wire::Words& hidden) {
        const int abi = landlock::abi();
        handled_ = landlock::first_rights | (abi >= 2 ? landlock::refer : 0) |
                   (abi >= 3 ? landlock::truncate : 0);
        const landlock::RulesetAttributes attributes{
            .files = handled_,
            .scopes = abi >= landlock::scopes_abi ? landlock::sockets_and_signals_scope : 0};
        rules_ = Fd(static_cast<int>(
            syscall(SYS_landlock_create_ruleset, &attributes, sizeof attributes, 0)));
        if (!rules_) throw_errno("make a Landlock rule set");
        for (const std::string& path : hidden) {
            if (std::string real = real_path(path); !real.empty()) hidden_.push_back(real + "/");
        }
    }

    void allow_writing(const std::string& path) { allow(path, ~landlock::make_device); }

    void allow_reading(const std::string& path) {
        if (const std::string real = real_path(path); !real.empty()) allow_around_hidden(real);
    }

    Fd take() { return std::move(rules_); }

private:
    // Landlock can only allow, so a folder that holds a hidden one is allowed entry by entry.
    void allow_around_hidden(const std::string& path) {
        const std::string prefix = path == "/" ? path : path + "/";
        const auto inside = [&](const std::string& other) { return other.starts_with(prefix); };
        if (std::none_of(hidden_.begin(), hidden_.end(), inside)) {
            allow(path, landlock::execute | landlock::read_file | landlock::read_folder,
                  O_NOFOLLOW);
        } else if (std::find(hidden_.begin(), hidden_.end(), prefix) == hidden_.end()) {
            for (const FolderEntry& entry : folder_entries(open_folder(path))) {
                allow_around_hidden(prefix + entry.name);
            }
        }
    }

    void allow(const std::string& path, std::uint64_t rights, int flags = 0) {
        const Fd file(open(path.c_str(), O_PATH | O_CLOEXEC | flags));
        struct stat status {};
        if (!file || fstat(file.get(), &status) != 0 || S_ISLNK(status.st_mode)) return;
        if (!S_ISDIR(status.st_mode)) {
            rights &=
                landlock::execute | landlock::read_file | landlock::write_file | landlock::truncate;
        }
        const landlock::PathRule rule{.rights = rights & handled_, .fd = file.get()};
        // EBADFD is a pipe or the like, which needs no rule.
        if (syscall(SYS_landlock_add_rule, rules_.get(), landlock::path_rule, &rule, 0) != 0 &&
            errno != EBADFD) {
            throw_errno("allow access to '" + path + "'");
        }
    }

    Fd rules_;
    std::uint64_t handled_ = 0;
    wire::Words hidden_;  // real paths, each ending in a slash
};

Fd build_rules(const wire::Paths& paths) {
    if (landlock::abi() == 0) return {};
    RuleBuilder builder(paths.hidden);
    for (const char* folder : system_folders) builder.allow_reading(folder);
    for (const char* device : harmless_devices) builder.allow_writing(device);
    for (const std::string& path : paths.readable) builder.allow_reading(path);
    for (const std::string& path : paths.writable) builder.allow_writing(path);
    return builder.take();
}

std::vector<ino_t> inodes_of(const wire::Paths& paths) {
    std::vector<ino_t> inodes;
    for (const wire::Words* list : {&paths.readable, &paths.writable}) {
        for (const std::string& path : *list) {
            struct stat status {};
            inodes.push_back(stat(path.c_str(), &status) == 0 ? status.st_ino : 0);
        }
    }
    return inodes;
}

}  // namespace

const RuleSet& FileRules::rules_for(const wire::Paths& paths) {
    std::vector<ino_t> inodes = inodes_of(paths);
    const auto known = std::find_if(recent_.begin(), recent_.end(), [&](const RuleSet& rules) {
        return rules.inodes == inodes && rules.paths == paths;
    });
    if (known != recent_.end()) {
        recent_.splice(recent_.begin(), recent_, known);
    } else {
        recent_.push_front({paths, std::move(inodes), build_rules(paths), ++made_});
        if (recent_.size() > rule_sets_kept) recent_.pop_back();
    }
    return recent_.front();
}

}  // namespace harness::inline keeper
