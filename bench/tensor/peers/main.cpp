// libtorch-peer: tdict's tensor operations beside libtorch's, in one process.
#include <ATen/Context.h>
#include <c10/core/InferenceMode.h>

#include <iostream>

#include "operations.hpp"

int main(int argc, char** argv) {
  // libtorch at its fastest: without any of autograd's bookkeeping.
  const c10::InferenceMode inference;
  at::manual_seed(0);
  const std::string_view command = argc > 1 ? argv[1] : "";
  if (command == "check") return peer::check_values();
  if (command == "time") return peer::time_operations(argc > 2 ? argv[2] : "");
  std::cerr << "usage: libtorch-peer check | time [PART-OF-A-NAME]\n";
  return 2;
}
