#include <tdict/tdict.hpp>

int main() {
  const tdict::TensorDict dict({2}, {{"x", tdict::ones({2, 3})}});
  return sum(tdict::stack({dict, dict + 1})["x"]).item<int>() == 18 ? 0 : 1;
}
