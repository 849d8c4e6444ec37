// The names of JMH's benchmarks, which imported history must share.
#pragma once

#include <string>
#include <string_view>

#include <nlohmann/json_fwd.hpp>

namespace benchline {

/// `method(a=1, b=2) [avgt, 4 threads]`. JMH's defaults, `thrpt` and one thread, are left out.
[[nodiscard]] std::string jmh_name(std::string_view method, const nlohmann::json& parameters,
                                   std::string_view mode, double threads);

}  // namespace benchline
