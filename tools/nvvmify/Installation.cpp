//===- Installation.cpp - Where nvvmify's own files are -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Installation.h"
#include "Errors.h"
#include "Support/OwnFile.h"
#include "Toolkit/Roots.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace nvvmify;
using namespace nvvmify::tool;

using Paths = std::vector<std::string>;

/// \p Folders start from this program's own.
static std::string findFirst(ArrayRef<std::string> Folders, StringRef File) {
  for (const std::string &Folder : Folders) {
    SmallString<128> Path(ownFolder());
    sys::path::append(Path, Folder, File);
    sys::path::remove_dots(Path, /*remove_dot_dot=*/true);
    if (sys::fs::exists(Path))
      return std::string(Path);
  }
  return "";
}

std::vector<InstalledPart> tool::installedParts() {
  // A build tree and a wheel have the first of each, whatever the install has.
  Paths Lib = {"../lib", NVVMIFY_TO_LIBDIR};
  Paths Share = {"../share", NVVMIFY_TO_DATADIR};
  // In a wheel, in a build tree, and in a conda environment.
  Paths Package = {"..", "../python/nvvmify"};
  for (const std::string &Python :
       listFolder(ownFolder() + "/../lib", "python3"))
    Package.push_back("../lib/" + sys::path::filename(Python).str() +
                      "/site-packages/nvvmify");
  return {{"command", sys::fs::getMainExecutable(nullptr, nullptr)},
          {"library", findFirst(Lib, "libnvvmify.so.1")},
          {"plugin", findFirst(Lib, "nvvmify-plugin.so")},
          {"clang.cfg", findFirst(Share, "nvvmify/clang.cfg")},
          {"clang-adapt.cfg", findFirst(Share, "nvvmify/clang-adapt.cfg")},
          {"stand-in", findFirst(Lib, "nvvmify/libnvvm.so.4")},
          {"rust-linker", findFirst({"."}, "nvvmify-rust-linker")},
          {"numba", findFirst(Package, "numba")},
          {"triton", findFirst(Package, "triton")}};
}

Expected<std::string> tool::installedPath(StringRef Name) {
  SmallVector<StringRef> Names;
  for (InstalledPart &Part : installedParts()) {
    if (Names.emplace_back(Part.Name) != Name)
      continue;
    if (!Part.Path.empty())
      return std::move(Part.Path);
    return failure(FailureKind::Toolkit,
                   "the installation in '" +
                       sys::path::parent_path(ownFolder()) + "' lacks '" +
                       Name + "'",
                   "the wheel and a full build have every part");
  }
  return usageError("unknown part '" + Name + "'",
                    "the parts are " + join(Names, ", "));
}

/// The folder at or under \p Root that clang takes for a toolkit, or "". conda
/// keeps that in "targets".
static std::string clangToolkit(const std::string &Root) {
  if (!sys::fs::can_execute(Root + "/bin/ptxas"))
    return "";
  Paths Folders = listFolder(Root + "/targets", "");
  Folders.insert(Folders.begin(), Root);
  for (const std::string &Folder : Folders)
    // clang's own CUDA header includes this one of cuRAND.
    if (sys::fs::exists(Folder + "/nvvm/libdevice") &&
        sys::fs::exists(Folder + "/include/curand_mtgp32_kernel.h"))
      return Folder;
  return "";
}

Expected<Paths> tool::clangFlags(const Options &Opts) {
  Expected<std::string> Config =
      installedPath(Opts.Adapt ? "clang-adapt.cfg" : "clang.cfg");
  if (!Config)
    return Config.takeError();

  std::string Toolkit, Programs, Tried;
  forEachRoot(Opts, [&](const Root &R) {
    Tried += "\n    " + R.Path + " (" + R.FoundBy + ")";
    Programs = R.Path + "/bin";
    Toolkit = clangToolkit(R.Path);
    if (Toolkit.empty() && R.IsChosen)
      errs() << "warning: passing over " << R.Path << " (" << R.FoundBy
             << "), which lacks ptxas, libdevice or cuRAND's headers\n";
    return !Toolkit.empty();
  });
  if (Toolkit.empty())
    return failure(FailureKind::Toolkit,
                   "can't find a toolkit for clang, with ptxas, libdevice and "
                   "cuRAND's headers; tried:" +
                       Tried,
                   "point CUDA_HOME to a full CUDA toolkit, or install "
                   "conda-forge's cuda-nvcc-impl, cuda-cccl and libcurand-dev");

  std::string Lib =
      Toolkit + (sys::fs::exists(Toolkit + "/lib64") ? "/lib64" : "/lib");
  return Paths{"--config=" + *Config,
               "-Wno-unknown-cuda-version",
               "--start-no-unused-arguments",
               "--cuda-path=" + Toolkit,
               "-B" + Programs,
               "-isystem" + Toolkit + "/include",
               "-isystem" + Toolkit + "/include/cccl",
               "-L" + Lib,
               "-L" + Lib + "/stubs",
               "--end-no-unused-arguments"};
}
