//===- Repeat.cpp - Timing compiles within one process --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// nvvmify-repeat COUNT FILE OUTPUT-KIND [OPTION...] compiles a file from memory
// that many times, and prints a JSON array with each compile's seconds and
// report.
//
//===----------------------------------------------------------------------===//

#include "nvvmify/nvvmify.h"

#include <chrono>
#include <fstream>
#include <iostream>
#include <iterator>
#include <string>

static void check(nvvmify_status Status) {
  if (Status == NVVMIFY_SUCCESS)
    return;
  std::cerr << nvvmify_error_message() << '\n';
  std::exit(1);
}

int main(int Argc, char **Argv) {
  std::ifstream File(Argc >= 4 ? Argv[2] : "", std::ios::binary);
  if (!File) {
    std::cerr << "usage: nvvmify-repeat COUNT FILE OUTPUT-KIND [OPTION...]\n";
    return 2;
  }
  std::string Data(std::istreambuf_iterator<char>(File), {});

  std::cout << '[';
  for (long Left = std::strtol(Argv[1], nullptr, 10); Left > 0; --Left) {
    auto Start = std::chrono::steady_clock::now();
    nvvmify_program Program;
    nvvmify_artifact Artifact;
    check(nvvmify_program_create(Argv + 4, Argc - 4, &Program));
    check(nvvmify_program_add(Program, Argv[2], Data.data(), Data.size(),
                              nullptr, 0));
    check(nvvmify_program_compile(Program, Argv[3], &Artifact));
    check(nvvmify_program_destroy(Program));
    std::chrono::duration<double> Took =
        std::chrono::steady_clock::now() - Start;

    const nvvmify_artifact_info *Info;
    check(nvvmify_artifact_get_info(Artifact, &Info));
    std::cout << R"({"seconds": )" << Took.count() << R"(, "hit": )"
              << Info->from_cache << R"(, "report": )" << Info->report
              << (Left > 1 ? "}," : "}");
    check(nvvmify_artifact_destroy(Artifact));
  }
  std::cout << "]\n";
}
