#include "tdict/error.hpp"

#include <utility>

namespace tdict {

Error::Error(std::string_view operation, std::string reason)
    : operation_(operation), reason_(std::move(reason)), message_(operation_ + ": " + reason_) {}

void Error::add_outer_key(std::string_view key) {
  key_ = key_.empty() ? std::string(key) : std::string(key) + "." + key_;
  message_ = operation_ + " at \"" + key_ + "\": " + reason_;
}

}  // namespace tdict
