//===- Pointer.cpp - What the driver knows of an address ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Toolkit/Driver.h"
#include "nvvmify/Runtime.h"

using namespace llvm;
using namespace nvvmify;
using Key = cuda::PointerAttribute;

Expected<PointerAttributes> PointerAttributes::get(uint64_t Address) {
  if (Error E = Device::current().takeError())
    return E;
  const Driver &CUDA = Driver::loaded();
  PointerAttributes Info;
  unsigned Type = 0, IsManaged = 0;
  Key Keys[] = {Key::MemoryType, Key::IsManaged, Key::DeviceOrdinal,
                Key::RangeStart, Key::RangeSize};
  void *Values[] = {&Type, &IsManaged, &Info.Ordinal, &Info.Base, &Info.Size};
  if (Error E = CUDA.check(
          CUDA.PointerGetAttributes(std::size(Keys), Keys, Values, Address),
          "query the address 0x" + Twine::utohexstr(Address)))
    return E;
  if (IsManaged)
    Info.Kind = MemoryKind::Managed;
  else if (Type == cuda::DeviceMemory)
    Info.Kind = MemoryKind::Device;
  else if (Type == cuda::HostMemory)
    Info.Kind = MemoryKind::PinnedHost;
  else
    return PointerAttributes();
  return Info;
}

static Expected<uint64_t> query(Key Which, uint64_t Address, StringRef Noun,
                                unsigned Since = 0) {
  if (Error E = Device::current().takeError())
    return E;
  const Driver &CUDA = Driver::loaded();
  std::string Action =
      ("get the " + Noun + " of address 0x" + Twine::utohexstr(Address)).str();
  if (Error E = CUDA.require(Since, Action))
    return E;
  uint64_t Value = 0;
  cuda::Result R = CUDA.PointerGetAttribute(&Value, Which, Address);
  if (R != cuda::Result::Success)
    return CUDA.error(
        R, Action,
        R == cuda::Result::InvalidValue
            ? "give an address that CUDA has allocated or registered"
            : "");
  return Value;
}

Expected<uint64_t> PointerAttributes::mappingBase(uint64_t Address) {
  return query(Key::MappingBase, Address, "mapping's base");
}

Expected<uint64_t> PointerAttributes::mappingSize(uint64_t Address) {
  return query(Key::MappingSize, Address, "mapping's size");
}

Expected<uint64_t> PointerAttributes::memoryBlockID(uint64_t Address) {
  return query(Key::MemoryBlockID, Address, "memory block");
}

Expected<bool>
PointerAttributes::allowsHardwareDecompression(uint64_t Address) {
  return query(Key::HardwareDecompression, Address, "support for decompression",
               /*Since=*/12080);
}
