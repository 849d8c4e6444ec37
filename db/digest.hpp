// Hashes and secrets, as lower-case hexadecimal text.
#pragma once

#include <string>
#include <string_view>

namespace benchline::db {

[[nodiscard]] std::string sha256(std::string_view bytes);

/// 256 bits from the system's secure generator.
[[nodiscard]] std::string random_secret();

}  // namespace benchline::db
