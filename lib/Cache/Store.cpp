//===- Store.cpp - Results kept in memory and on disk ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// An entry is a file named by its key, which holds the key and then an encoded
// Artifact. It is put in place whole, and its time is that of its last use.
//
// Processes share the folder without locks. To know when to evict without
// listing it at every store, each store appends one byte per block to a tally
// file, whose size is thus the cache's. Eviction sets the tally right again.
//
//===----------------------------------------------------------------------===//

#include "Cache/Store.h"
#include "Formats/Logs.h"
#include "Job/Encoding.h"
#include "Support/Errors.h"
#include "Support/Files.h"
#include "Support/Fork.h"
#include "nvvmify/Cache.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <fcntl.h>
#include <list>
#include <sys/stat.h>
#include <unistd.h>

using namespace llvm;
using namespace nvvmify;

static constexpr uint64_t BlockSize = 4096;

namespace {
/// The entries last used, by path. It can be small, as the disk is behind it.
class MemoryCache {
public:
  static MemoryCache &get() {
    ProcessLock Guard(SharedState::Cache);
    // Never destroyed: other threads may compile while the process exits.
    static auto &Instance = *new MemoryCache;
    return Instance;
  }

  /// \p IsStale is set if the file's time should be brought up to date.
  std::optional<Artifact> load(StringRef Path, bool &IsStale) {
    ProcessLock Guard(SharedState::Cache);
    auto Found = Index.find(Path);
    if (Found == Index.end())
      return std::nullopt;
    Entry &E = *Found->second;
    Entries.splice(Entries.begin(), Entries, Found->second);
    IsStale = Clock::now() - E.Touched > std::chrono::seconds(1);
    if (IsStale)
      E.Touched = Clock::now();
    return E.Result;
  }

  void store(StringRef Path, const Artifact &Result, size_t EncodedSize) {
    constexpr size_t Limit = 8 << 20, Overhead = 1024;
    size_t Size = EncodedSize + Overhead;
    ProcessLock Guard(SharedState::Cache);
    if (Size > Limit || Index.contains(Path))
      return;
    Entries.push_front({Path.str(), Result, Size, Clock::now()});
    Index[Path] = Entries.begin();
    for (Total += Size; Total > Limit; Entries.pop_back()) {
      Total -= Entries.back().Size;
      Index.erase(Entries.back().Path);
    }
  }

  void clear() {
    ProcessLock Guard(SharedState::Cache);
    Entries.clear();
    Index.clear();
    Total = 0;
  }

private:
  using Clock = std::chrono::steady_clock;
  struct Entry {
    std::string Path;
    Artifact Result;
    size_t Size;
    Clock::time_point Touched;
  };

  std::list<Entry> Entries;
  StringMap<std::list<Entry>::iterator> Index;
  size_t Total = 0;
};

struct StoredFile {
  std::string Path;
  uint64_t Size;
  sys::TimePoint<> Used;
  bool IsEntry;
};
} // namespace

static std::string cacheFolder(const Options &Opts) {
  if (!Opts.CacheDir.empty())
    return Opts.CacheDir;
  // The XDG specification says to ignore a relative path.
  const char *XDG = std::getenv("XDG_CACHE_HOME");
  if (XDG && XDG[0] == '/')
    return std::string(XDG) + "/nvvmify";
  SmallString<128> Home;
  return sys::path::home_directory(Home) && !Home.empty()
             ? std::string(Home) + "/.cache/nvvmify"
             : "";
}

/// A folder of our own inside the user's, which may be shared or hold more. The
/// number is that of the folder's layout; each entry tells its own format.
static std::string entryFolder(const Options &Opts) {
  std::string Folder = cacheFolder(Opts);
  return Folder.empty() ? "" : Folder + "/v1";
}

static uint64_t sizeLimit(const Options &Opts) {
  return uint64_t(Opts.CacheLimit.value_or(1024)) << 20;
}

/// Whether nobody else can read entries in \p Folder, or plant them.
static bool isPrivate(const std::string &Folder) {
  struct stat Status = {};
  return !lstat(Folder.c_str(), &Status) && S_ISDIR(Status.st_mode) &&
         Status.st_uid == geteuid() &&
         (!(Status.st_mode & 077) || !chmod(Folder.c_str(), 0700));
}

/// The entries and unfinished files in \p Folder, the least recently used
/// first.
static std::vector<StoredFile> listFiles(const std::string &Folder) {
  std::vector<StoredFile> Files;
  std::error_code EC;
  for (sys::fs::directory_iterator It(Folder, EC, /*follow_symlinks=*/false),
       End;
       !EC && It != End; It.increment(EC)) {
    StringRef Name = sys::path::filename(It->path());
    bool IsEntry =
        Name.size() == 2 * sizeof(CacheKey) && all_of(Name, isHexDigit);
    if (!IsEntry && !Name.starts_with(TemporaryPrefix))
      continue;
    if (ErrorOr<sys::fs::basic_file_status> Status = It->status())
      Files.push_back({It->path(), Status->getSize(),
                       Status->getLastModificationTime(), IsEntry});
  }
  sort(Files, [](const StoredFile &A, const StoredFile &B) {
    return A.Used < B.Used;
  });
  return Files;
}

/// Gives the bytes that are left, counting whole blocks.
static uint64_t evict(const std::string &Folder, uint64_t Limit) {
  std::vector<StoredFile> Files = listFiles(Folder);
  uint64_t Total = 0;
  for (const StoredFile &File : Files)
    Total += alignTo(File.Size, BlockSize);
  // Going below the limit puts off the next eviction.
  uint64_t Goal = Total > Limit ? Limit - Limit / 10 : Limit;
  auto LongAgo = std::chrono::system_clock::now() - std::chrono::hours(1);
  for (const StoredFile &File : Files)
    if (((Total > Goal && &File != &Files.back()) ||
         (!File.IsEntry && File.Used < LongAgo)) &&
        !unlink(File.Path.c_str()))
      Total -= alignTo(File.Size, BlockSize);
  return Total;
}

static void storeOnDisk(const std::string &Folder, const std::string &Path,
                        StringRef Bytes, uint64_t Limit) {
  if (Folder.empty() || Bytes.size() > Limit ||
      sys::fs::create_directories(Folder, /*IgnoreExisting=*/true,
                                  sys::fs::owner_all) ||
      !isPrivate(Folder))
    return;
  int Tally =
      open((Folder + "/tally").c_str(),
           O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC | O_NONBLOCK, 0600);
  if (Tally < 0)
    return;
  // Counting first means that a kill can only make the tally too high.
  size_t Blocks = divideCeil(Bytes.size(), BlockSize);
  if (!writeAll(Tally, std::string(Blocks, '\0')) &&
      !replaceFile(Path, Bytes, 0600)) {
    uint64_t Counted = lseek(Tally, 0, SEEK_END);
    if (Counted == Blocks || Counted * BlockSize > Limit)
      std::ignore = ftruncate(Tally, evict(Folder, Limit) / BlockSize);
  }
  close(Tally);
}

static std::string entryPath(const std::string &Folder, const CacheKey &Key) {
  return Folder + "/" + toHex(Key, /*LowerCase=*/true);
}

std::string nvvmify::loadRecord(const CacheKey &Key, const Options &Opts) {
  std::string Folder = entryFolder(Opts), Path = entryPath(Folder, Key), Bytes;
  if (!isPrivate(Folder) || !sys::fs::is_regular_file(Path) ||
      readFile(Path, MaxInputSize, Bytes) ||
      !StringRef(Bytes).starts_with(toStringRef(Key)))
    return "";
  return Bytes.substr(sizeof(Key));
}

void nvvmify::storeRecord(const CacheKey &Key, StringRef Bytes,
                          const Options &Opts) {
  std::string Folder = entryFolder(Opts);
  storeOnDisk(Folder, entryPath(Folder, Key), (toStringRef(Key) + Bytes).str(),
              sizeLimit(Opts));
}

std::optional<Artifact> nvvmify::loadFromCache(const CacheKey &Key,
                                               const Options &Opts) {
  std::string Folder = entryFolder(Opts);
  std::string Path = entryPath(Folder, Key);
  bool IsStale = true;
  std::optional<Artifact> Result = MemoryCache::get().load(Path, IsStale);
  if (!Result) {
    std::string Bytes = loadRecord(Key, Opts);
    Result = expectedToOptional(decodeArtifact(Bytes));
    if (!Result)
      return std::nullopt;
    MemoryCache::get().store(Path, *Result, Bytes.size());
  }
  if (IsStale)
    utimensat(AT_FDCWD, Path.c_str(), nullptr, AT_SYMLINK_NOFOLLOW);
  Result->FromCache = true;
  return Result;
}

void nvvmify::storeInCache(const CacheKey &Key, Artifact Result,
                           const Options &Opts) {
  // Times are of one run, and that goes for those in the linker's log.
  Result.Times.clear();
  if (Opts.Time)
    for (std::string *Log : {&Result.Log, &Result.Linker.Info})
      *Log = withoutTimes(*Log);

  std::string Bytes = encode(Result);
  MemoryCache::get().store(entryPath(entryFolder(Opts), Key), Result,
                           Bytes.size());
  storeRecord(Key, Bytes, Opts);
}

CacheUsage nvvmify::cacheUsage(const Options &Opts) {
  CacheUsage Usage;
  Usage.Folder = cacheFolder(Opts);
  Usage.Limit = sizeLimit(Opts);
  for (const StoredFile &File : listFiles(entryFolder(Opts))) {
    Usage.Entries += File.IsEntry;
    Usage.Bytes += File.Size;
  }
  return Usage;
}

Error nvvmify::clearCache(const Options &Opts) {
  MemoryCache::get().clear();
  std::string Folder = entryFolder(Opts);
  for (const StoredFile &File : listFiles(Folder))
    if (std::error_code EC = sys::fs::remove(File.Path))
      return fail(FailureKind::Input,
                  "can't remove " + quote(File.Path) + ": " + EC.message(),
                  "check the owner and the permissions of the cache's folder");
  if (!Folder.empty())
    unlink((Folder + "/tally").c_str());
  return Error::success();
}
