#include <ostream>

#include "tdict/storage.hpp"

namespace tdict {

bool is_available(Device device) { return device == Device::cpu(); }

std::ostream& operator<<(std::ostream& out, Device device) {
  if (device.type == Device::Type::Cpu) return out << "cpu";
  return out << "cuda:" << static_cast<int>(device.index);
}

}  // namespace tdict
