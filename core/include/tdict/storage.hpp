// The memory that tensors view, and the device that it is on.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iosfwd>

#include "tdict/detail/ref.hpp"

namespace tdict {

struct Device {
  enum class Type : std::uint8_t { Cpu, Cuda };

  Type type = Type::Cpu;
  std::uint8_t index = 0;

  [[nodiscard]] static constexpr Device cpu() { return {}; }
  [[nodiscard]] static constexpr Device cuda(std::uint8_t index = 0) { return {Type::Cuda, index}; }
  bool operator==(const Device&) const = default;
};

/// Whether tensors can be moved to `device`. Only the CPU has a back end.
[[nodiscard]] bool is_available(Device device);

/// Writes `cpu` or `cuda:0`.
std::ostream& operator<<(std::ostream& out, Device device);

/// Whether a move between devices finishes before the call returns.
enum class Transfer : std::uint8_t { Blocking, NonBlocking };

/// A block of memory, released with the last tensor that views it. Each subclass knows one way to get it.
class Storage : public detail::Counted {
 public:
  [[nodiscard]] std::byte* data() const { return data_; }
  [[nodiscard]] std::int64_t size() const { return size_; }
  [[nodiscard]] Device device() const { return device_; }
  /// Equal for two storages that map the same file.
  [[nodiscard]] std::uint64_t identity() const { return identity_; }
  /// Whether other processes that map the same memory see writes to it.
  [[nodiscard]] virtual bool is_shared() const { return false; }

 protected:
  Storage(void* data, std::int64_t size, Device device = {})
      : device_(device), data_(static_cast<std::byte*>(data)), size_(size) {}

  std::uint64_t identity_ = reinterpret_cast<std::uintptr_t>(this);

 private:
  Device device_;
  std::byte* data_;
  std::int64_t size_;
};

}  // namespace tdict
