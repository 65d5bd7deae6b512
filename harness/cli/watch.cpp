#include "cli/watch.hpp"

#include <unistd.h>

#include "os/interrupt.hpp"
#include "report/console.hpp"

namespace harness::cli {

ExitStatus repeat_on_save(FileWatch& files, const std::function<ExitStatus()>& job) {
    job();
    while (!interrupted()) {
        Console err(STDERR_FILENO);
        err.line(err.paint(Tone::faint, "watching for changes; Ctrl-C stops"));
        const std::string changed = files.wait();
        err.line();
        err.line(err.paint(Tone::strong, "--- " + printable(changed) + " changed ---"));
        try {
            job();
        } catch (const StreamError&) {
            throw;
        } catch (const Error& error) {
            print_diagnostic(err, Tone::bad, "error", error.diagnostic());
        }
    }
    return ExitStatus::interrupted;
}

}  // namespace harness::cli
