// Lists who accepted which regression, and why.
#pragma once

#include <span>
#include <string>

#include "analysis/history/record.hpp"
#include "analysis/render/render.hpp"

namespace benchline {

[[nodiscard]] std::string render_acceptances(std::span<const history::Record> records, Output output);

}  // namespace benchline
