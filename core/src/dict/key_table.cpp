#include "dict/key_table.hpp"

#include <bit>

namespace tdict::detail {

std::size_t KeyTable::slot_of(std::string_view key) const {
  const std::size_t mask = slots_.size() - 1;
  std::size_t slot = std::hash<std::string_view>()(key) & mask;
  while (slots_[slot] != kAbsent && keys_[slots_[slot]] != key) slot = (slot + 1) & mask;
  return slot;
}

void KeyTable::rebuild_slots() {
  slots_.assign(std::bit_ceil(std::size_t{4} * keys_.size()), kAbsent);
  for (int position = 0; position < keys_.size(); ++position) slots_[slot_of(keys_[position])] = position;
}

void KeyTable::push_back(std::string_view key) {
  keys_.emplace_back(key);
  if (std::size_t{2} * keys_.size() <= slots_.size()) {
    slots_[slot_of(key)] = keys_.size() - 1;
  } else if (keys_.size() > kMostScanned) {
    rebuild_slots();
  }
}

}  // namespace tdict::detail
