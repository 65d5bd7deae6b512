// --watch: does a job again whenever one of its files is saved.
#pragma once

#include <functional>

#include "model/exit_status.hpp"
#include "os/file_watch.hpp"

namespace harness::cli {

// Until Ctrl-C. An error in the first round ends it; later ones are shown, and can be mended.
ExitStatus repeat_on_save(FileWatch& files, const std::function<ExitStatus()>& job);

}  // namespace harness::cli
