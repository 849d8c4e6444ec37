#include "db/digest.hpp"

#include <array>

#include <fmt/format.h>
#include <openssl/rand.h>
#include <openssl/sha.h>

#include "analysis/error.hpp"

namespace benchline::db {

std::string sha256(std::string_view bytes) {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), digest.data());
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

std::string random_secret() {
  std::array<unsigned char, 32> bytes{};
  if (RAND_bytes(bytes.data(), bytes.size()) != 1) throw Error("the system's random generator failed");
  return fmt::format("{:02x}", fmt::join(bytes, ""));
}

}  // namespace benchline::db
