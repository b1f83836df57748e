//===- Device.cpp - GPUs in C ---------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Handles.h"
#include "nvvmify/Runtime.h"

using namespace llvm;
using namespace nvvmify;
using namespace nvvmify::capi;

namespace {
struct DeviceObject {
  using Handle = nvvmify_device;
  static constexpr StringLiteral Noun = "device";

  explicit DeviceObject(std::pair<Device, std::string> Named)
      : Value(Named.first), Name(std::move(Named.second)) {
    if (std::optional<Arch> Known = expectedToOptional(Value.arch()))
      ArchName = Known->str();
    Info = {Value.handle(), Name.c_str(), ArchName.c_str(), Value.ordinal()};
  }

  const Device Value;
  std::string Name, ArchName;
  nvvmify_device_info Info;
};

using Devices = Handles<DeviceObject>;
} // namespace

nvvmify_status nvvmify_select_device(unsigned Ordinal) {
  return guard([&] { return Device::select(Ordinal).takeError(); });
}

nvvmify_status nvvmify_synchronize() {
  return guard([] {
    Expected<Device> GPU = Device::current();
    return GPU ? GPU->synchronize() : GPU.takeError();
  });
}

nvvmify_status nvvmify_device_count(unsigned *Out) {
  return guard([&] { return give(Out, Device::count()); });
}

nvvmify_status nvvmify_device_get_current(nvvmify_device *Out) {
  return Devices::create(Out, []() -> Expected<std::pair<Device, std::string>> {
    Expected<Device> GPU = Device::current();
    Expected<std::string> Name = GPU ? GPU->name() : GPU.takeError();
    if (!Name)
      return Name.takeError();
    return std::pair(*GPU, *Name);
  });
}

nvvmify_status nvvmify_device_get_info(nvvmify_device Handle,
                                       const nvvmify_device_info **Out) {
  return Devices::getInfo(Handle, Out);
}

nvvmify_status nvvmify_device_get_attribute(nvvmify_device Handle, int Which,
                                            int *Out) {
  return Devices::call(Handle, [&](DeviceObject &D) {
    return give(Out, D.Value.attribute(Which));
  });
}

nvvmify_status nvvmify_device_synchronize(nvvmify_device Handle) {
  return Devices::call(Handle,
                       [](DeviceObject &D) { return D.Value.synchronize(); });
}

nvvmify_status nvvmify_device_destroy(nvvmify_device Handle) {
  return Devices::destroy(Handle);
}

nvvmify_status nvvmify_enable_core_dump(const char *Path, unsigned Flags) {
  return guard([&] {
    return Path ? Device::enableCoreDump(Path, Flags) : nullArgument("path");
  });
}

nvvmify_status nvvmify_get_core_dump_flags(unsigned *Out) {
  return guard([&] { return give(Out, Device::coreDumpFlags()); });
}
