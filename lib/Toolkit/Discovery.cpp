//===- Discovery.cpp - Finding the pieces of CUDA -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A root is a folder that may hold a toolkit. NVIDIA's installer, conda, pip
// and Debian lay one out differently, so each root is searched for all their
// layouts. The first root with both libNVVM and libdevice is the toolkit. Any
// other piece comes from there too or, failing that, from the first root that
// has it.
//
//===----------------------------------------------------------------------===//

#include "Toolkit/Discovery.h"
#include "Support/Errors.h"
#include "Support/Fork.h"
#include "Toolkit/Roots.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

#include <sys/stat.h>

using namespace llvm;
using namespace nvvmify;

namespace {
struct PieceInfo {
  StringRef Name;
  /// The file's name, to which a library may add a version.
  StringRef File;
  /// The folder of its CUDA 12 wheel, under site-packages/nvidia.
  StringRef WheelDir;
  StringRef CondaPackage, Wheel13, Wheel12;
};
} // namespace

static const PieceInfo &infoOf(Piece P) {
  static constexpr PieceInfo All[] = {
      {"libNVVM", "libnvvm.so", "cuda_nvcc", "cuda-nvvm-impl cuda-nvvm-tools",
       "nvidia-nvvm", "nvidia-cuda-nvcc-cu12"},
      {"libdevice", "libdevice.10.bc", "cuda_nvcc", "cuda-nvvm-tools",
       "nvidia-nvvm", "nvidia-cuda-nvcc-cu12"},
      {"nvJitLink", "libnvJitLink.so", "nvjitlink", "libnvjitlink",
       "nvidia-nvjitlink", "nvidia-nvjitlink-cu12"},
      {"NVRTC", "libnvrtc.so", "cuda_nvrtc", "cuda-nvrtc", "nvidia-cuda-nvrtc",
       "nvidia-cuda-nvrtc-cu12"},
      {"nvFatbin", "libnvfatbin.so", "nvfatbin", "libnvfatbin",
       "nvidia-nvfatbin", "nvidia-nvfatbin-cu12"},
      {"headers", "cuda_fp16.h", "cuda_runtime", "cuda-cudart-dev cuda-cccl",
       "nvidia-cuda-runtime", "nvidia-cuda-runtime-cu12"}};
  return All[static_cast<int>(P)];
}

StringRef nvvmify::pieceName(Piece P) { return infoOf(P).Name; }

std::string nvvmify::fileIdentity(StringRef Path) {
  SmallString<128> Real;
  sys::fs::file_status Status;
  if (sys::fs::status(Path, Status))
    return "missing";
  if (sys::fs::real_path(Path, Real))
    Real = Path;
  return formatv("{0} {1} {2}", Real, Status.getSize(),
                 Status.getLastModificationTime().time_since_epoch().count());
}

#ifdef __aarch64__
static constexpr StringLiteral TargetLib = "targets/sbsa-linux/lib",
                               TargetInclude = "targets/sbsa-linux/include",
                               MultiarchLib = "lib/aarch64-linux-gnu";
#else
static constexpr StringLiteral TargetLib = "targets/x86_64-linux/lib",
                               TargetInclude = "targets/x86_64-linux/include",
                               MultiarchLib = "lib/x86_64-linux-gnu";
#endif

static SmallVector<StringRef, 8> foldersOf(Piece P) {
  if (P == Piece::LibDevice)
    return {"nvvm/libdevice", "lib/nvidia-cuda-toolkit/libdevice",
            "lib/cuda/nvvm/libdevice", "lib"};
  if (P == Piece::Headers)
    return {"include", TargetInclude};
  return {"nvvm/lib64", "lib64", "lib", TargetLib, MultiarchLib};
}

/// Whether \p Path is nvvmify's own libnvvm.so, which would compile by calling
/// itself. A library's first bytes hold the names that it exports.
static bool isStandIn(const std::string &Path) {
  std::string Start(32 << 10, '\0');
  if (std::optional<sys::fs::file_t> File =
          expectedToOptional(sys::fs::openNativeFileForRead(Path))) {
    consumeError(sys::fs::readNativeFile(*File, {Start.data(), Start.size()})
                     .takeError());
    std::ignore = sys::fs::closeFile(*File);
  }
  return StringRef(Start).contains("NVVMifyStandIn");
}

/// The newest "File.N" in \p Dir, or else "File". The name without a version
/// comes last because it may be a stub for the static linker.
static std::optional<std::string> findLibrary(const std::string &Dir,
                                              StringRef File) {
  std::optional<std::string> Best;
  for (std::string &Path : listFolder(Dir, File))
    if ((!Best || StringRef(Path).compare_numeric(*Best) > 0) &&
        StringRef(Path).rsplit(File).second.ltrim(".0123456789").empty() &&
        sys::fs::is_regular_file(Path) && !isStandIn(Path))
      Best = std::move(Path);
  return Best;
}

static std::string companionsOf(Piece P, const std::string &Dir) {
  std::string Identities;
  if (P == Piece::NVRTC)
    for (const std::string &Path : listFolder(Dir, "libnvrtc-builtins.so"))
      Identities += fileIdentity(Path);
  return Identities;
}

static std::optional<Location> findIn(const Root &R, Piece P) {
  const PieceInfo &Info = infoOf(P);
  for (const std::string &Base : {R.Path, R.Path + "/" + Info.WheelDir.str()}) {
    for (StringRef Folder : foldersOf(P)) {
      std::string Dir = Base + "/" + Folder.str();
      std::optional<std::string> Path = Dir + "/" + Info.File.str();
      if (Info.File.ends_with(".so"))
        Path = findLibrary(Dir, Info.File);
      if (Path && sys::fs::is_regular_file(*Path))
        return Location{P == Piece::Headers ? Dir : *Path,
                        R.Path,
                        R.FoundBy,
                        fileIdentity(*Path),
                        companionsOf(P, Dir),
                        {}};
    }
  }
  return std::nullopt;
}

static std::string describe(const Root &R, const Twine &Lack) {
  return formatv("{0} ({1}): {2}", R.Path, R.FoundBy,
                 sys::fs::is_directory(R.Path) ? "has no " + Lack.str()
                                               : "is not a folder");
}

static Error notFound(Piece P, ArrayRef<std::string> Tried,
                      const Options &Opts) {
  const PieceInfo &Info = infoOf(P);
  std::string Message = "can't find " + Info.Name.str() + "; tried:";
  for (const std::string &Place : Tried)
    Message += "\n    " + Place;
  return fail(
      FailureKind::Toolkit, Message,
      formatv("{0}, or install one of: CUDA 12.2 or later; conda-forge's {1}; "
              "pip's {2} (CUDA 13) or {3} (CUDA 12). With nvvmify's wheel, "
              "pip install 'nvvmify[cu13]' brings every piece",
              Opts.CudaPath.empty()
                  ? "point CUDA_HOME or --cuda-path to a toolkit"
                  : "change or drop --cuda-path, which rules out other places",
              Info.CondaPackage, Info.Wheel13, Info.Wheel12));
}

/// Finds libNVVM or libdevice, in the first root that has both.
static Expected<Location> searchToolkit(Piece P, const Options &Opts) {
  std::optional<Location> Found;
  std::vector<std::string> Tried;
  std::vector<Diagnostic> Warnings;
  forEachRoot(Opts, [&](const Root &R) {
    std::optional<Location> NVVM = findIn(R, Piece::NVVM);
    std::optional<Location> LibDevice = findIn(R, Piece::LibDevice);
    if (NVVM && LibDevice) {
      Found = P == Piece::NVVM ? NVVM : LibDevice;
      return true;
    }
    Tried.push_back(
        describe(R, infoOf(NVVM ? Piece::LibDevice : Piece::NVVM).File));
    if (R.IsChosen)
      Warnings.push_back(diagnose(Severity::Warning,
                                  "passing over " + Tried.back(),
                                  "correct or unset " + R.FoundBy));
    return false;
  });
  if (!Found)
    return notFound(P, Tried, Opts);
  for (Diagnostic &Warning : Warnings)
    Warning.Message += "; using " + Found->Root + " (" + Found->FoundBy + ")";
  Found->Warnings = std::move(Warnings);
  return *Found;
}

static Expected<Location> search(Piece P, const Options &Opts) {
  if (P == Piece::NVVM || P == Piece::LibDevice)
    return searchToolkit(P, Opts);

  std::optional<Location> Toolkit =
      expectedToOptional(locate(Piece::NVVM, Opts));
  std::optional<Location> Found;
  if (Toolkit)
    Found = findIn({Toolkit->Root, Toolkit->FoundBy}, P);
  if (Found) {
    Found->Warnings = Toolkit->Warnings;
    return *Found;
  }
  std::vector<std::string> Tried;
  forEachRoot(Opts, [&](const Root &R) {
    Found = findIn(R, P);
    Tried.push_back(describe(R, infoOf(P).File));
    return Found.has_value();
  });
  if (!Found)
    return notFound(P, Tried, Opts);
  return *Found;
}

/// Changes when the file at \p Path does, or when the path leads to another. It
/// costs one system call, where fileIdentity costs one for each folder.
static auto stampOf(const std::string &Path) {
  struct stat Status = {};
  stat(Path.c_str(), &Status);
  return std::tuple(Status.st_dev, Status.st_ino, Status.st_size,
                    Status.st_mtim.tv_sec, Status.st_mtim.tv_nsec);
}

namespace {
struct Remembered {
  std::shared_ptr<const Location> Where;
  decltype(stampOf("")) Stamp;
  bool IsKept = false;
};
using Memory = std::map<std::string, std::map<Piece, Remembered>>;
} // namespace

/// By settingsOf. Never destroyed: threads may compile during an exit.
static Memory &memory(const ProcessLock &) {
  static auto &Known = *new Memory;
  return Known;
}

/// A worker is not bound to what its parent has loaded.
static std::string settingsOf(const Options &Opts) {
  return rootSettings(Opts) + (Opts.Isolate.value_or(false) ? 'w' : 'p');
}

static Expected<std::shared_ptr<const Location>>
recallOrSearch(Piece P, const Options &Opts, const std::string &Settings) {
  Remembered Known = memory(ProcessLock(SharedState::Locations))[Settings][P];
  if (Known.Where) {
    if (Known.IsKept || Known.Stamp == stampOf(Known.Where->Path))
      return Known.Where;
    // The other pieces were chosen to go with the old one.
    forgetLocations();
  }
  Expected<Location> Found = search(P, Opts);
  if (!Found)
    return Found.takeError();
  Known = {std::make_shared<Location>(*Found), stampOf(Found->Path)};
  memory(ProcessLock(SharedState::Locations))[Settings][P] = Known;
  return Known.Where;
}

void nvvmify::keepLocation(Piece P, const Options &Opts,
                           const Location &Where) {
  if (Opts.Isolate.value_or(false))
    return;
  ProcessLock Guard(SharedState::Locations);
  Remembered &Known = memory(Guard)[settingsOf(Opts)][P];
  Known.IsKept |= Known.Where && Known.Where->Identity == Where.Identity;
}

void nvvmify::forgetLocations() {
  ProcessLock Guard(SharedState::Locations);
  for (auto &[Settings, Pieces] : memory(Guard))
    for (auto &[P, Known] : Pieces)
      if (!Known.IsKept)
        Known = {};
}

Expected<Location> nvvmify::locate(Piece P, const Options &Opts) {
  auto Found = recallOrSearch(P, Opts, settingsOf(Opts));
  if (!Found)
    return Found.takeError();
  return **Found;
}

std::vector<std::shared_ptr<const Location>>
nvvmify::locateAll(ArrayRef<Piece> Pieces, const Options &Opts) {
  std::string Settings = settingsOf(Opts);
  std::vector<std::shared_ptr<const Location>> All;
  for (Piece P : Pieces)
    All.push_back(expectedToOptional(recallOrSearch(P, Opts, Settings))
                      .value_or(nullptr));
  return All;
}

std::vector<std::string> nvvmify::toolkitIncludeDirs(const Options &Opts) {
  std::optional<Location> Headers =
      expectedToOptional(locate(Piece::Headers, Opts));
  if (!Headers)
    return {};
  std::vector<std::string> Dirs = {Headers->Path, Headers->Path + "/cccl",
                                   Headers->Root + "/cuda_cccl/include",
                                   Headers->Root + "/cuda_nvcc/include"};
  erase_if(Dirs, [](StringRef Dir) { return !sys::fs::is_directory(Dir); });
  return Dirs;
}
