#include "checker/cli/model_builder.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/BinaryFormat/Magic.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Program.h>
#include <unistd.h>

#include <csignal>
#include <deque>
#include <fstream>
#include <optional>
#include <stdexcept>
#include <system_error>
#include <thread>

#include "checker/abi/verdict.h"
#include "checker/instrument/instrument.h"

namespace poolproof {
namespace {

namespace fs = std::filesystem;

constexpr llvm::StringLiteral kCompiler = "clang++-22";

volatile std::sig_atomic_t interrupted = 0;

// While this lasts, Ctrl-C fails the build rather than ending the process, so that it is removed.
class ScratchFolder {
 public:
  ScratchFolder() {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP})
      std::signal(signal, [](int) { interrupted = 1; });
    llvm::SmallString<128> created;
    if (const std::error_code error = llvm::sys::fs::createUniqueDirectory("poolproof", created)) {
      throw std::system_error(error, "cannot create a temporary folder");
    }
    path_ = created.str().str();
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ~ScratchFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }

  fs::path operator/(const std::string& name) const { return path_ / name; }

 private:
  fs::path path_;
};

// The folder above the one that holds this executable.
fs::path Installation() { return fs::read_symlink("/proc/self/exe").parent_path().parent_path(); }

llvm::sys::ProcessInfo Start(llvm::StringRef name, llvm::StringRef package,
                             const std::vector<std::string>& arguments,
                             std::optional<llvm::StringRef> output = std::nullopt) {
  const llvm::ErrorOr<std::string> program = llvm::sys::findProgramByName(name);
  if (!program) {
    throw std::runtime_error(fmt::format("{} is not on the PATH: install the Debian package {}",
                                         name.str(), package.str()));
  }
  std::vector<llvm::StringRef> command = {*program};
  command.insert(command.end(), arguments.begin(), arguments.end());
  return llvm::sys::ExecuteNoWait(*program, command, std::nullopt, {std::nullopt, output, output});
}

llvm::sys::ProcessInfo StartCompiler(const std::vector<std::string>& arguments,
                                     std::optional<llvm::StringRef> output = std::nullopt) {
  return Start(kCompiler, "clang-22", arguments, output);
}

bool Succeeds(const llvm::sys::ProcessInfo& process) {
  return process.Pid != 0 && llvm::sys::Wait(process, std::nullopt).ReturnCode == 0;
}

void Require(bool holds, const std::string& problem) {
  if (interrupted != 0) throw std::runtime_error("interrupted while building");
  if (!holds) throw std::runtime_error(problem);
}

// Also requires the right compiler: another's bitcode may load and yet mean something else.
std::vector<std::string> FindLibraryFolders(const ScratchFolder& scratch) {
  const std::string answer = scratch / "compiler";
  const bool runs = Succeeds(StartCompiler({"-v", "-E", "-x", "c++", "/dev/null"}, answer));
  std::ifstream lines(answer);
  std::string version;
  std::getline(lines, version);
  Require(runs && version.contains("clang version 22."),
          fmt::format("{} on the PATH is not Clang 22 (its version is `{}`): install the Debian "
                      "package clang-22",
                      kCompiler.str(), version));
  // The search list is indented, and has the C library's folders too.
  std::vector<std::string> folders;
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with(" /") && line.contains("/include/c++")) {
      folders.push_back(line.substr(1));
    }
  }
  Require(!folders.empty(), "the compiler finds no C++ library: install GCC 16");
  return folders;
}

std::vector<std::string> CompileCommand(const ModelSources& sources, const std::string& file,
                                        const std::string& output) {
  const bool is_c = file.ends_with(".c");
  std::vector<std::string> command = {"-isystem", Installation() / "lib/poolproof/overlay",
                                      is_c ? "-std=gnu23" : "-std=gnu++20"};
  for (const std::string& flag : sources.flags) {
    if (!is_c || !flag.contains("++")) command.push_back(flag);
  }
  for (const llvm::StringRef flag : llvm::split(POOLPROOF_BITCODE_FLAGS, ' ')) {
    command.push_back(flag.str());
  }
  command.insert(command.end(), {"-I", Installation() / "include", "-Qunused-arguments", "-x",
                                 is_c ? "c" : "c++", "-c", "-o", output, "--", file});
  return command;
}

std::vector<std::string> Compile(const ModelSources& sources, const ScratchFolder& scratch) {
  std::vector<std::string> bitcode;
  std::deque<llvm::sys::ProcessInfo> running;
  bool compiled = true;
  const auto wait_until_below = [&](size_t count) {
    for (; running.size() >= count; running.pop_front()) compiled &= Succeeds(running.front());
  };
  for (const std::string& file : sources.files) {
    if (interrupted != 0) break;
    llvm::file_magic magic;
    if (!llvm::identify_magic(file, magic) && magic == llvm::file_magic::bitcode) {
      bitcode.push_back(file);
      continue;
    }
    bitcode.push_back(scratch / fmt::format("{}.bc", bitcode.size()));
    running.push_back(StartCompiler(CompileCommand(sources, file, bitcode.back())));
    wait_until_below(std::max(std::thread::hardware_concurrency(), 1U));
  }
  wait_until_below(1);
  Require(compiled, "the program does not compile");
  return bitcode;
}

void Build(const ModelSources& sources, const fs::path& executable, const ScratchFolder& scratch) {
  Require(__builtin_cpu_supports("x86-64-v3"), "the checker needs a processor with AVX2");
  const std::vector<std::string> library_folders = FindLibraryFolders(scratch);
  const fs::path library = Installation() / "lib/poolproof";
  const fs::path object = scratch / "program.o";
  instrument::Instrument({Compile(sources, scratch), library / "intercept.bc", object,
                          sources.for_debugger, sources.optimise, library_folders});
  std::vector<std::string> command = {
      "-fuse-ld=lld",          "-no-pie", object,    library / "runtime.o", "-lfmt",
      "-l:libboost_context.a", "-o",      executable};
  if (!sources.for_debugger) command.emplace_back("-Wl,--strip-debug");
  Require(Succeeds(StartCompiler(command)), "the program does not link");
}

}  // namespace

void BuildModel(const ModelSources& sources, const fs::path& executable) {
  Build(sources, executable, ScratchFolder());
}

int BuildAndDebugModel(const ModelSources& sources, const std::vector<std::string>& arguments) {
  const ScratchFolder scratch;
  Build(sources, scratch / "model", scratch);
  std::vector<std::string> command = {"--quiet", "--eval-command=run", "--eval-command=backtrace",
                                      "--args",  scratch / "model",    "--trap"};
  command.insert(command.end(), arguments.begin(), arguments.end());
  return Succeeds(Start("gdb", "gdb", command)) ? 0 : kExitError;
}

void BuildAndRunModel(const ModelSources& sources, const std::vector<std::string>& arguments) {
  int model = -1;
  {
    const ScratchFolder scratch;
    Build(sources, scratch / "model", scratch);
    model = open((scratch / "model").c_str(), O_RDONLY | O_CLOEXEC);
  }
  std::vector<const char*> command = {"poolproof"};
  for (const std::string& argument : arguments) command.push_back(argument.c_str());
  command.push_back(nullptr);
  fexecve(model, const_cast<char**>(command.data()), environ);
  throw std::system_error(errno, std::generic_category(), "cannot run the model");
}

}  // namespace poolproof
