//===- Roots.cpp - The folders that may hold CUDA -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Starting Python takes longer than a small compile, so its package folders are
// worked out from where its executable lies. Only a shim script is run.
//
//===----------------------------------------------------------------------===//

#include "Toolkit/Roots.h"
#include "Support/Fork.h"
#include "Support/OwnFile.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

#include <cstdio>

using namespace llvm;
using namespace nvvmify;

using Paths = std::vector<std::string>;

static std::string environment(const char *Name) {
  const char *Value = std::getenv(Name);
  return Value ? Value : "";
}

static Paths splitPaths(StringRef List, char Separator) {
  SmallVector<StringRef> Parts;
  List.split(Parts, Separator, /*MaxSplit=*/-1, /*KeepEmpty=*/false);
  return {Parts.begin(), Parts.end()};
}

static std::string realPath(const std::string &Path) {
  SmallString<128> Real;
  return sys::fs::real_path(Path, Real) ? Path : std::string(Real);
}

/// "/a" for "/a/bin/program".
static std::string prefixOf(StringRef Program) {
  return sys::path::parent_path(sys::path::parent_path(Program)).str();
}

Paths nvvmify::listFolder(const Twine &Dir, StringRef Prefix) {
  Paths Result;
  std::error_code EC;
  for (sys::fs::directory_iterator It(Dir, EC), End; !EC && It != End;
       It.increment(EC))
    if (sys::path::filename(It->path()).starts_with(Prefix))
      Result.push_back(It->path());
  sort(Result);
  return Result;
}

static void sortNewestFirst(Paths &List) {
  sort(List, [](StringRef A, StringRef B) { return A.compare_numeric(B) > 0; });
}

/// \p Python is a name such as "python3.12", or just "python3" for any version.
static void addPackageDirs(Paths &Dirs, const Twine &Prefix, StringRef Python) {
  for (const char *Lib : {"/local/lib", "/lib", "/lib64"}) {
    Paths Versions = listFolder(Prefix + Lib, Python);
    sortNewestFirst(Versions);
    for (const std::string &Version : Versions)
      for (const char *Name : {"/site-packages", "/dist-packages"})
        if (sys::fs::is_directory(Version + Name))
          Dirs.push_back(Version + Name);
  }
}

static bool isScript(const std::string &Path) {
  auto Start = MemoryBuffer::getFileSlice(Path, /*MapSize=*/2, /*Offset=*/0);
  return Start && (*Start)->getBuffer() == "#!";
}

static Paths askPython() {
  // NOLINTNEXTLINE(bugprone-command-processor): the command is constant.
  FILE *Pipe = popen("python3 -c 'import sys; print(*sys.path, sep=\"\\n\")' "
                     "</dev/null 2>/dev/null",
                     "re");
  if (!Pipe)
    return {};
  std::string Output;
  for (int C = 0; (C = std::fgetc(Pipe)) != EOF;)
    Output += static_cast<char>(C);
  pclose(Pipe);
  Paths Dirs = splitPaths(Output, '\n');
  erase_if(Dirs, [](StringRef Dir) {
    return !Dir.ends_with("-packages") && !sys::fs::exists(Dir + "/nvidia");
  });
  return Dirs;
}

static Paths activePackageDirs() {
  std::string Python = environment("VIRTUAL_ENV");
  if (!Python.empty()) {
    Python += "/bin/python3";
  } else if (ErrorOr<std::string> OnPath = sys::findProgramByName("python3")) {
    if (isScript(*OnPath))
      return askPython();
    Python = *OnPath;
  }

  Paths Dirs = splitPaths(environment("PYTHONPATH"), ':');
  if (Python.empty())
    return Dirs;
  std::string Real = realPath(Python);
  StringRef Name = sys::path::filename(Real);
  if (!Name.starts_with("python3."))
    Name = "python3";

  auto Config = MemoryBuffer::getFile(prefixOf(Python) + "/pyvenv.cfg");
  if (Config || !environment("VIRTUAL_ENV").empty()) {
    addPackageDirs(Dirs, prefixOf(Python), "python3");
    if (!Config || !(*Config)->getBuffer().contains_insensitive(
                       "include-system-site-packages = true"))
      return Dirs;
  }
  addPackageDirs(Dirs, environment("HOME") + "/.local", Name);
  addPackageDirs(Dirs, prefixOf(Real), Name);
  return Dirs;
}

/// The nearest folder above nvvmify's own file that holds \p Mark, or "". By
/// it, an environment need not be active for its nvvmify to find its CUDA.
static std::string installedIn(StringRef Mark) {
  for (StringRef Dir = ownFolder(); !Dir.empty();
       Dir = sys::path::parent_path(Dir))
    if (sys::fs::exists(Dir + "/" + Mark))
      return Dir.str();
  return "";
}

static Paths packageDirs(const Options &Opts) {
  if (!Opts.SitePackages.empty())
    return Opts.SitePackages;
  // A piece that is missing is looked for at each compile, and a shim is slow.
  static std::pair<std::string, Paths> *Last = nullptr;
  std::string Settings = rootSettings(Opts);
  if (ProcessLock Guard(SharedState::Locations);
      Last && Last->first == Settings)
    return Last->second;
  Paths Dirs = activePackageDirs();
  if (std::string Own = installedIn("nvvmify/__init__.py"); !Own.empty())
    Dirs.push_back(Own);
  ProcessLock Guard(SharedState::Locations);
  delete std::exchange(Last, new std::pair(Settings, Dirs));
  return Dirs;
}

static Paths wheelRoots(const Options &Opts) {
  Paths Roots;
  for (const std::string &Dir : packageDirs(Opts)) {
    // From CUDA 13 on, the wheels share a folder such as nvidia/cu13.
    Paths Shared = listFolder(Dir + "/nvidia", "cu");
    erase_if(Shared, [](StringRef Path) { return !isDigit(Path.back()); });
    sortNewestFirst(Shared);
    append_range(Roots, Shared);
    Roots.push_back(Dir + "/nvidia");
  }
  return Roots;
}

static Paths compilerRoots() {
  ErrorOr<std::string> NVCC = sys::findProgramByName("nvcc");
  if (!NVCC)
    return {};
  return {prefixOf(realPath(*NVCC)), prefixOf(*NVCC)};
}

static Paths systemRoots() {
  if (const char *Given = std::getenv("NVVMIFY_SYSTEM_PREFIXES"))
    return splitPaths(Given, ':');
  Paths Roots = listFolder("/usr/local", "cuda-");
  sortNewestFirst(Roots);
  Roots.insert(Roots.begin(), "/usr/local/cuda");
  Roots.insert(Roots.end(), {"/opt/cuda", "/usr"});
  return Roots;
}

void nvvmify::forEachRoot(const Options &Opts,
                          function_ref<bool(const Root &)> Visit) {
  Paths Seen;
  auto Try = [&](const Paths &List, StringRef FoundBy, bool IsChosen = false) {
    return any_of(List, [&](const std::string &Path) {
      if (Path.empty() || is_contained(Seen, Path))
        return false;
      Seen.push_back(Path);
      SmallString<128> Absolute(Path);
      if (sys::fs::make_absolute(Absolute))
        Absolute = Path;
      sys::path::remove_dots(Absolute);
      return Visit({std::string(Absolute), FoundBy.str(), IsChosen});
    });
  };

  if (!Opts.CudaPath.empty()) {
    Try({Opts.CudaPath}, "--cuda-path");
    return;
  }
  if (Try({environment("CUDA_HOME")}, "CUDA_HOME", /*IsChosen=*/true) ||
      Try({environment("CUDA_PATH")}, "CUDA_PATH", /*IsChosen=*/true) ||
      Try(wheelRoots(Opts), "pip") ||
      Try({environment("CONDA_PREFIX")}, "CONDA_PREFIX") ||
      Try({installedIn("conda-meta")}, "nvvmify's conda environment") ||
      Try(compilerRoots(), "nvcc on PATH"))
    return;
  Try(systemRoots(), "system prefix");
}

std::string nvvmify::rootSettings(const Options &Opts) {
  // This runs for each cache hit, so it copies each value just once.
  SmallString<1024> Settings;
  bool HasRelativePath = false;
  auto Add = [&](StringRef Value) {
    HasRelativePath |= !Value.empty() && Value.front() != '/';
    Settings += Value;
    Settings += '\0';
  };
  for_each(Opts.SitePackages, Add);
  Add(Opts.CudaPath);
  for (const char *Name :
       {"CUDA_HOME", "CUDA_PATH", "VIRTUAL_ENV", "PYTHONPATH", "HOME", "PATH",
        "CONDA_PREFIX", "NVVMIFY_SYSTEM_PREFIXES"})
    Add(std::getenv(Name));
  if (SmallString<128> Current;
      HasRelativePath && !sys::fs::current_path(Current))
    Settings += Current;
  return std::string(Settings);
}
