#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdlib>

#include "commands/replay/export_input.hpp"
#include "commands/replay/lone_game.hpp"
#include "commands/replay/recorded_problem.hpp"
#include "commands/replay/replay.hpp"
#include "os/files.hpp"
#include "os/folders.hpp"
#include "text/words.hpp"

namespace harness::commands::replay {
namespace {

void require_machine_code(const Program& program, const ReplayRequest& request) {
    // Anything else is an interpreter or a virtual machine, with its arguments.
    if (program.argv.size() == 1 && read_file(program.argv.front(), 4) == "\177ELF") return;
    throw Error(
        "gdb cannot step through '" + program.name + "', which is not compiled to machine code",
        "write the judge's lines to a file for its own debugger: spar replay " +
            shell_quoted(request.log) + " --export-input input.txt");
}

// gdb's `run` passes this to a shell.
std::string debugged_arguments(const RecordedCalls& calls, const std::string& input) {
    std::string words;
    if (calls.solution_takes_pipes) words = shell_quoted(input) + " /dev/stdout ";
    for (const std::string& word : calls.solution_arguments) words += shell_quoted(word) + " ";
    return words + "< " + shell_quoted(input);
}

// Deep recursion must have the stack that it had in the game, and endless recursion must end.
void set_debugged_stack(const Limits& limits) {
    rlimit stack{};
    getrlimit(RLIMIT_STACK, &stack);
    stack.rlim_cur = std::min<rlim_t>(stack.rlim_max, std::max<rlim_t>(limits.memory_mib, 8) * mib);
    setrlimit(RLIMIT_STACK, &stack);
}

[[noreturn]] void become_gdb(std::vector<std::string> words) {
    for (const int ignored : {SIGPIPE, SIGXFSZ}) std::signal(ignored, SIG_DFL);
    std::vector<char*> argv;
    argv.reserve(words.size() + 1);
    for (std::string& word : words) argv.push_back(word.data());
    argv.push_back(nullptr);
    execvp(argv.front(), argv.data());
    if (errno != ENOENT) throw_errno("start gdb");
    throw Error("gdb is not installed", "install it, or use --export-input with another debugger");
}

}  // namespace

Report replay_in_debugger(const ReplayRequest& request, std::size_t pass, const Settings& settings,
                          Sink& sink) {
    const LoadedLog log = load_log_to_replay(request.log, PicksKept::first, sink);
    if (log.header.calls.solution_processes > 1) {
        throw Error("--debug cannot play a game with several solution processes", "use --live");
    }
    const std::string path = solution_path(log, request.solution, sink);
    Settings debugged = with_recorded_build(log, path, settings, sink);
    debugged.building.options.debug = true;
    LoneGame lone("replay", solution_side_problem(log, request.problem), path, debugged, sink);
    if (auto failed = lone.compile_error({})) return *failed;
    const Program& program = *lone.solution();
    require_machine_code(program, request);

    const std::string& named = lone.session().panel.calls.input_file;
    const auto folder = std::filesystem::absolute(make_state_folder() / "debug" / log.path.stem());
    const auto input = folder / (named.empty() ? "stdin.txt" : named);
    export_input(log, pass, input);
    if (differs_from_recorded(log, "solution", program) && log.header.interactive) {
        sink.on(Warning{{{path},
                         "this is not the recorded solution, and gets the recorded replies "
                         "whatever it asks"}});
    }
    sink.on(Notice{"the judge's lines are on its input: type `run`, or `start` and then `next`"});
    tell_if_unseeded(log, program, sink);
    if (log.header.seed)
        setenv("SPAR_SEED", std::to_string(recorded_seed(log, pass - 1)).c_str(), 1);
    set_debugged_stack(lone.session().panel.limits);
    become_gdb({"gdb", "-q", "-ex", "set cwd " + folder.string(), "-ex",
                "set args " + debugged_arguments(log.header.calls, input), program.argv.front()});
}

}  // namespace harness::commands::replay
