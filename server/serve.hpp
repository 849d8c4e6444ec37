// Puts the service together: the routes on a database, behind a socket.
#pragma once

#include <filesystem>
#include <string>

namespace benchline::server {

/// Returns after SIGINT or SIGTERM. Throws Error if the database can't be opened or the address is taken.
void serve(const std::filesystem::path& database, const std::string& address);

}  // namespace benchline::server
