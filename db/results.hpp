// The benchmarks of one stored measurement, kept exactly and in their order.
#pragma once

#include <span>
#include <vector>

#include "analysis/results.hpp"
#include "db/sqlite.hpp"

namespace benchline::db {

enum class Side { head, paired_base };

void insert_results(Database& database, Id suite, Id measurement, Side side,
                    std::span<const Benchmark> benchmarks);

[[nodiscard]] std::vector<Benchmark> load_results(Database& database, Id measurement, Side side);

}  // namespace benchline::db
